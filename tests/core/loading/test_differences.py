"""A scenario as its difference from another: units added, removed, moved and delayed, and a part of the map."""

import pytest
from msgspec import structs

from engine.core.errors import Illegal, ScenarioError
from engine.core.language.order_lists import split
from engine.table import authoring
from engine.table.catalogue import edition_of
from engine.table.players import idle
from tests.games import hot_seat
from tests.printed import edition, variant, warnings

NEW = {
    "i-corps": "{name: New, force: us, kind: regiment, attack: 3, defence: 3, movement: 6, at: Hue}",
    "duc-co": "{name: New, type: us-rifle, at: LZ Falcon}",
}
BOTH = pytest.mark.parametrize(("base", "id", "place"), [("i-corps", "5mar", "Hue"), ("duc-co", "1/42", "LZ Falcon")])


def units(base, text):
    return edition(variant(base, f"units: {{{text}}}"))


def until(game, step):
    while game.match.step != step:
        view = game.match.view(game.match.awaiting)
        game.submit(split(game.match.edition.parser.write(idle(game.match.rules, view, (), "")[0])))
    return game


def where(game, id):
    side = game.match.edition.scenario.side_of[id]
    return next((each.hex for each in game.match.view(side).counters if each.id == id), None)


@BOTH
def test_add_remove_and_move(base, id, place):
    hex = edition(variant(base)).scenario.board.locate(place)
    added, removed, moved = (
        units(base, each) for each in (f"33: {NEW[base]}", f"{id}: ~", f"{id.upper()}: {{at: {place}}}")
    )
    assert (added.scenario.fixed["33"], added.setup.changes) == (hex, ("units.33: added",))
    assert id not in removed.scenario.units and removed.setup.changes == (f"units.{id}: removed",)
    assert moved.scenario.fixed[id] == hex and len(moved.setup.changes) == 1


@BOTH
def test_a_delayed_unit_comes_on_where_it_would_have_started(base, id, place):
    game, start = hot_seat(units(base, f"{id}: {{turn: 2}}")), edition(variant(base)).scenario.fixed[id]
    until(game, "1.allied-movement")
    with pytest.raises(Illegal, match=r"arrives on turn 2|cannot place"):
        game.submit(split(f"place {id} at {start}"))
    assert where(until(game, "2.allied-movement"), id) is None
    assert where(until(game, "2.allied-combat"), id) == start
    assert (
        game.match.view("umpire").score.ledger
        == until(hot_seat(edition(variant(base))), "2.allied-combat").match.view("umpire").score.ledger
    )


@BOTH
def test_a_reinforcement_is_placed_at_an_entry_and_may_then_move(base, id, place):
    played = units(base, f"{id}: {{turn: 1, entries: [{place}]}}")
    game, board = until(hot_seat(played), "1.allied-movement"), played.scenario.board
    game.submit(split(f"place {id} at {place}"))
    assert (
        where(game, id) == board.locate(place)
        and next(each for each in game.match.view("allied").counters if each.id == id).ready
    )


@pytest.mark.parametrize(("base", "id"), [("i-corps", "324b"), ("duc-co", "a/635/32")])
def test_a_delayed_unit_comes_on_in_its_zone(base, id):
    game, zone = hot_seat(units(base, f"{id}: {{turn: 2}}")), edition(variant(base)).scenario.zones[id]
    assert where(until(game, "2.communist-movement"), id) is None
    assert where(until(game, "2.communist-combat"), id) in zone


def test_a_delayed_communist_comes_on_face_down():
    game = until(hot_seat(units("i-corps", "320: {turn: 2, entries: [1411]}")), "2.communist-combat")
    assert [(each.id, each.concealed) for each in game.match.view("allied").stack("1411")] == [("", True)]


def test_a_delayed_communist_is_listed_for_his_own_side_alone():
    match = hot_seat(units("i-corps", "320: {turn: 2, entries: [1411]}")).match
    waiting = {
        side: {each.id for each in match.view(side).counters if not each.hex} for side in ("communist", "allied")
    }
    assert "320" in waiting["communist"] - waiting["allied"]


def test_what_a_scenario_does_without_is_not_shown():
    tables = "tables: {bombardment: {air_points: 0, naval_counters: 0}, surprise: {shift: 0}}"
    game = hot_seat(edition(variant("i-corps", tables)))
    game.submit(split("place 416 at 1809; auto"))
    until(game, "1.communist-combat")
    assert "surprise" not in str(game.submit(split("attack hue with 416")).done)
    view = until(game, "1.allied-bombardment").match.view("allied")
    assert not view.tracks and "no air points" in view.purpose


def test_a_blocked_entry_gives_way_to_the_nearest_hex():
    played = units("i-corps", "416: {turn: 1, entries: [Hue]}")
    assert played.scenario.board.grid.distance(where(until(hot_seat(played), "1.communist-combat"), "416"), "1909") == 1


def test_a_delayed_reserve_waits_for_its_turn_and_still_has_its_price():
    game = until(hot_seat(units("tet-1968", "3/82: {turn: 2}")), "1.allied-movement")
    with pytest.raises(Illegal, match="3/82 cannot be called in before turn 2"):
        game.submit(split("reserve 3/82 at Da Nang"))
    until(game, "2.allied-movement").submit(split("reserve 3/82 at Da Nang"))
    assert game.match.view("allied").score.ledger[-1].points == 1


def test_a_game_that_was_stored_with_an_ignored_delay_goes_on_ignoring_it():
    stored = structs.replace(units("i-corps", "3/82: {turn: 2}").setup, timetable=False)
    game = until(hot_seat(edition_of(stored)), "1.allied-movement")
    game.submit(split("reserve 3/82 at Da Nang"))
    assert where(game, "3/82") == "2212"


def test_a_formation_is_changed_together_and_a_counter_is_brought_from_the_countermix():
    played = units("duc-co", "635/32: ~, 966/32: {attack: 5}, rangers: {at: LZ Falcon}, 2/42: {turn: 3}").scenario
    assert "635/32" not in played.formations and {played.units[id].attack for id in played.formations["966/32"]} == {5}
    assert played.units["a/966/32"].zone and played.formations["rangers"][0] in played.fixed
    assert (played.units["2/42"].turn, played.units["2/42"].entries) == (3, ("Thanh Binh",))


def test_a_new_start_takes_the_place_of_the_old():
    played = units("i-corps", "320: {zone: {next_to: Hue}}, 324b: {at: 1411}, 27mar: {at: Hue}, 5mar: {reserve: yes}")
    assert "320" in played.scenario.zones and played.scenario.fixed["324b"] == "1411"
    assert played.rules.theatre.reserves == ["5mar", "3/82"]


def test_redeploy_serves_tet_too():
    played = edition(variant("tet-1968", "redeploy: [{units: [3/82, 26mar], turn: 4, entries: [Hue]}]"))
    assert played.rules.theatre.reinforcements == ["26mar", "3/82"] and played.setup.changes


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("26marr: {turn: 2}", "line 5: There is no unit or formation '26marr'. Did you mean 26mar"),
        ("zulu: {attack: 2}", "line 5: There is no unit or formation 'zulu'. To add one"),
        ("zulu: {force: us, at: Hue}", "line 5: `name` and `kind` must be given"),
        ("26mar: gone", "line 5: 26mar needs keys, as in {at: 0715}, or a ~ to remove it"),
        ("26mar: {turn: 2, entries: [Nowhere]}", "line 5: Unit 26mar: There is no place called 'Nowhere'"),
        ("26mar: {turn: 2, entries: [1411]}", "Unit 26mar: an Allied unit .* in South Vietnam"),
        ("26mar: {tern: 2}", "line 5: There is no key 'tern' in an item of `units`. Did you mean `turn`"),
    ],
)
def test_a_mistake_in_a_change_is_named(text, cause):
    with pytest.raises(ScenarioError, match=cause):
        units("i-corps", text)


def test_a_part_keeps_its_numbers_and_drops_what_lies_outside():
    whole, part = edition(variant("tet-1968")), edition(variant("tet-1968", "map: {part: [2314, 1404]}"))
    board = part.scenario.board
    assert all("14" <= hex[:2] <= "23" and "04" <= hex[2:] <= "14" for hex in board.neighbours)
    assert part.scenario.fixed == {id: hex for id, hex in whole.scenario.fixed.items() if hex in board}
    assert sorted(map(board.name, part.rules.theatre.places)) == ["Da Nang", "Hue", "Khe Sanh", "Quang Tri"]
    assert list(part.rules.theatre.regions) == ["Quang Nam", "Quang Tri"] and not board.map.art.status_box
    assert "33nva" not in part.scenario.units and set(part.scenario.zones["d1"]) < set(whole.scenario.zones["d1"])


def test_a_part_of_silver_bayonets_map_is_played():
    played = edition(variant("duc-co", "map: {part: [1210, 2218]}"))
    assert "1/42" not in played.scenario.units and len(played.scenario.entries["delta"]) == 2
    until(hot_seat(played), "4.allied-combat")


def test_a_unit_of_ones_own_outside_the_part_is_warned_of():
    assert warnings(variant("tet-1968", "map: {part: [1404, 2314]}\nunits: {26mar: {at: Pleiku}}")) == [
        "mine.yaml, line 6: Unit 26mar: it starts outside the map's `part`, so it is left out."
    ]


def test_a_part_must_be_on_the_map():
    with pytest.raises(ScenarioError, match="line 5: '9999' is not a hex of the map"):
        edition(variant("tet-1968", "map: {part: [1404, 9999]}"))


@pytest.mark.parametrize(
    ("base", "change", "id", "hex"),
    [("tet-1968", "196: {zone: {area: Quang Nam}}", "196", "2214"), ("duc-co", "nobody: {at: 1815}", "cidg1", "1614")],
)
def test_a_kept_file_whose_change_was_once_ignored_still_plays(base, change, id, hex):
    data = f"format: 1\nid: mine\ntitle: Mine\ninclude: [{base}.yaml]\nunits: {{{change}}}\n".encode()
    with pytest.raises(ScenarioError, match="line 5"):
        authoring.receive("mine.yaml", data, [])
    setup = authoring.for_guild("mine", [authoring.Upload("mine", "Mine", False, data)])
    assert edition_of(setup).scenario.fixed[id] == hex and "left out" in setup.changes[0]
