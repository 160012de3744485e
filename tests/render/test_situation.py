"""The situation map, and the score at the head of every picture."""

from itertools import product
from random import Random

import pytest
from msgspec import structs
from PIL import ImageColor

from engine.core.scenario import Scenario
from engine.core.setup import Place
from engine.core.views import Mark, Marker, Result, Score
from engine.table.authoring import load
from render import situation, style
from render.maps import atlas
from render.pen import contains, lettering, shifted
from tests.games import hot_seat

SCORE = Score("Communist lead", -15, "Allied victory", leader="allied", lead="Allies lead by 15", split="9 at stake")


def opening(edition, **changes):
    return structs.replace(hot_seat(edition).match.view("spectator"), **changes)


def labels(stamps):
    """The words on the map itself, which is the first thing to be stamped on."""
    stamped = next(iter(stamps.values()))
    return {text: (sprite, shifted(box, at)) for sprite, at in stamped for text, box in lettering(sprite)}


def test_it_names_every_place_in_its_holders_colour_and_type_that_a_phone_can_show(tet, stamps):
    view = opening(tet, marks=(Mark("attack", "communist", ("1809", "1909"), "De", outcome="taken"),))
    markers = [Marker(each.hex, "communist" if each.hex == "1909" else "allied") for each in view.markers]
    picture = atlas(tet.scenario).situation(structs.replace(view, markers=tuple(markers)))
    found, page = labels(stamps), (0, 0, *picture.size)
    assert picture.width == 780 and picture.height < 2 * picture.width and len(markers) == 28
    for marker in markers:
        sprite, box = found[tet.scenario.board.name(marker.hex)]
        ground = max(sprite.crop((0, 0, 40, 28)).getcolors(10**4))[1][:3]
        assert ground == ImageColor.getrgb(style.HELD[marker.side][0])
        assert contains(page, box) and (box[3] - box[1]) / situation.SCALE >= 9
    assert found["taken"][0] is found["Hue"][0] and "De" not in found


def test_it_shows_only_the_part_of_the_map_that_is_in_use(stamps):
    edition = load("duc-co")
    atlas(edition.scenario).situation(opening(edition))
    assert "Duc Co" in labels(stamps) and "Plei Me" not in labels(stamps)


@pytest.mark.parametrize(("columns", "rows", "count"), [(5, 4, 0), (64, 4, 12), (4, 64, 12), (20, 20, 40)])
def test_it_can_be_drawn_for_a_map_of_any_shape(toy, stamps, columns, rows, count):
    hexes = [f"{column:02}{row:02}" for column in range(1, columns + 1) for row in range(1, rows + 1)]
    held = Random(1).sample([hex for hex in hexes if hex != "0303"], count)
    places = (*toy.setup.map.places, *(Place(name=f"Place {hex}", hex=hex, kind="town") for hex in held))
    field = structs.replace(toy.setup.map, columns=columns, rows=rows, terrain_grid=f"{'c ' * columns}\n" * rows)
    scenario = Scenario(structs.replace(toy.setup, map=structs.replace(field, places=places)))
    picture = atlas(scenario).situation(opening(toy, markers=tuple(Marker(hex, "allied") for hex in held)))
    assert picture.width == 780 and picture.height < 1560
    assert {f"Place {hex}" for hex in held} <= set(labels(stamps))


@pytest.mark.parametrize(
    ("id", "kind"), [*product(["tutorial"], ["situation", "whole", "close_up"]), ("tet-1968", "whole")]
)
def test_every_picture_says_who_leads(written, id, kind):
    edition = load(id)
    # A score that no other picture has had, so that no band is one that was kept.
    view = opening(edition, score=structs.replace(SCORE, split=f"{len(id + kind)} at stake"))
    getattr(atlas(edition.scenario), kind)(view, *([["0303"]] if kind == "close_up" else []))
    text = " ".join(written)
    assert all(each in text for each in ("Allies lead by 15", "Allied victory", view.score.split))
    assert "Communist lead" not in text


def test_a_resignation_is_told_ahead_of_the_score(toy, written):
    atlas(toy.scenario).situation(opening(toy, score=SCORE, result=Result("communist", "The Allies resign", -15)))
    assert written.index("The Allies resign") < written.index("Allies lead by 15")
    assert not any("Allied victory" in line for line in written)
