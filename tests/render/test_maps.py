from itertools import combinations

from PIL import ImageChops

from engine.core.views import Counter, Mark
from render import counters, framing
from render.maps import atlas
from render.pen import overlap
from tests.games import hot_seat


def test_no_two_names_or_numbers_collide(tet):
    geography = atlas(tet.scenario).geography
    assert not [(a.place.name, b.place.name) for a, b in combinations(geography.names, 2) if overlap(a.box, b.box)]
    assert all(
        geography.number_at(hex) for hex in tet.scenario.board.neighbours if hex not in tet.scenario.board.places
    )


def test_a_close_up_changes_only_where_something_happened(tet):
    view, maps = hot_seat(tet).match.view("spectator"), atlas(tet.scenario)
    quiet = maps.close_up(view.picture([]), ["1909"])
    battle = maps.close_up(view.picture([Mark("attack", "communist", ("1809", "1909"), "Dr")]), ["1909"])
    left, top, right, bottom = ImageChops.difference(quiet, battle).getbbox()
    assert left < quiet.width / 2 < right < left + 250 and bottom - top < 250


def test_every_counter_of_a_stack_is_named(tet):
    stack = [Counter("communist", "1809", id, "nva", values="1-1") for id in ("304", "416", "d1", "s1", "s2", "ds1")]
    assert [face.label for face in counters.faces(stack, tet.scenario.forces)] == ["304", "416", "D1", "S1", "S2 DS1"]


def test_close_ups_go_where_the_fighting_was(tet):
    marks = [
        Mark("move", "allied", ("0655", "0555")),
        *(Mark("attack", "communist", (hex,)) for hex in ("1909", "1707", "1445")),
    ]
    view = hot_seat(tet).match.view("spectator").picture(marks)
    assert framing.scenes(tet.scenario.board.grid, view, 2) == [["1707", "1909"], ["1445"]]
