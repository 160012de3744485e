"""An owner's tables and choices of rule. Each result is read from `SEVENTIES` by hand."""

from collections import Counter
from itertools import product

import pytest

from engine.core.orders import Order
from tests.printed import SEVENTIES, with_choices, with_table
from tests.tet.lab import Lab, Loaded

SUPPLIED = {"options": ["lasting-supply"]}


def lab(units, phase="communist-combat", more="", choices=None, **state):
    return with_table(Lab(phase, units, **SUPPLIED, **state), "combat", SEVENTIES + more, **choices or {})


def chosen(units, phase, movement=None, **choices):
    found = Lab(phase, units, **SUPPLIED)
    return with_choices(found, movement=found.edition.setup.tables["movement"] | (movement or {}), **choices)


def last(game, type):
    return [each for each in game.events if each["type"] == type][-1]


@pytest.mark.parametrize(("attackers", "column"), [("2nva 1414", "1-1"), ("325c 1414", "3-2"), ("416 1414", "1-2")])
def test_a_three_to_two_column(attackers, column):
    game = lab(f"{attackers}, 196 1514").do(f"attack 1514 with {attackers.split()[0]}", 3, 4)
    assert (last(game, "attack")["column"], last(game, "attack")["dice"]) == (column, [3, 4])


def test_no_effect_leaves_everybody_where_they_were():
    game = lab("2nva 1414, 196 1514").do("attack 1514 with 2nva", 3, 4)
    assert (last(game, "attack")["result"], game.where("2nva"), game.where("196")) == ("-", "1414", "1514")
    assert "No advance is open" in game.refusal("advance")
    assert game.rules.narrate(game.events)[0][1].text.endswith("fails")


def test_a_retreat_of_two_hexes_ends_two_from_the_fight():
    game = lab("2nva 1414, 196 1514").do("attack 1514 with 2nva advance", 5, 6)
    grid, retreat = game.edition.scenario.board.grid, last(game, "retreated")
    assert grid.distance("1514", game.where("196")) == 2 and grid.distance("1514", *retreat["via"]) == 1
    assert game.where("2nva") == "1514"


def test_a_unit_that_cannot_go_the_whole_way_takes_a_loss():
    # From the map's corner the only first steps are 0219 and 0220, and each is in the attacker's zone or holds him.
    game = lab("2nva 0119, 416 0220, 196 0120").do("attack 0120 with 2nva", 5, 6)
    assert last(game, "trapped")["unit"] == "196" and game.where("196") is None


def test_an_owner_who_asks_chooses_among_the_ends_of_the_retreat():
    game = lab("2nva 1414, 196 1514", asking=["allied retreats"]).do("attack 1514 with 2nva", 5, 6)
    ends = game.rules.options(game.view("allied"), Order("retreat", {"unit": "196"}), "to")
    assert {game.edition.scenario.board.grid.distance("1514", hex) for hex in ends} == {2}
    assert "cannot retreat to 1614" in game.refusal("retreat 196 to 1614")
    assert game.do("retreat 196 to 1714").where("196") == "1714"


@pytest.mark.parametrize(("ratio", "left"), [("1/2", 3), ("1", 2), ("1.5", 1), ("0.1", 3)])
def test_an_exchange_costs_its_share_of_the_defence_rounded_up(ratio, left):
    # Four regiments of 2 attack a brigade of 4, at 2-1. They owe 2, 4, 6 and 1.
    ids = ["416", "thua", "1nlf", "31nva"]
    game = Lab("communist-combat", "416 1414, thua 1414, 1nlf 1414, 31nva 1614, 196 1514", **SUPPLIED)
    with_table(game, "combat", SEVENTIES.replace("1/2", ratio)).do(f"attack 1514 with {', '.join(ids)}", 5, 5)
    assert game.where("196") is None and sum(map(bool, map(game.where, ids))) == left


def test_all_eliminates_a_division_that_a_loss_would_only_reduce():
    game = lab("2nva 1414, 196 1514").do("attack 1514 with 2nva", 1, 1)
    assert game.where("2nva") is None and [line.points for line in game.state.ledger] == [0.5, -3, -1]


@pytest.mark.parametrize(("guard", "falls"), [("51arvn 1010", True), ("51arvn 1010, 1sf 1010", False)])
def test_a_garrison_takes_the_loss_that_its_units_leave(guard, falls):
    game = lab(f"325c 0910, 304 0910, 324b 0910, {guard}").do("attack Hue with 325c, 304, 324b", 4, 5)
    assert last(game, "attack")["result"] == "D2" and game.where("51arvn") is None
    assert ("1010" in game.state.fallen) == falls


def test_a_disrupted_defender_misses_his_next_attack_and_no_more():
    game = lab("2nva 1414, 196 1514").do("attack 1514 with 2nva", 4, 4)
    assert "disrupted" in game.view("spectator").stack("1514")[0].notes
    assert "is disrupted" in game.until("allied-combat").refusal("attack 1414 with 196")
    assert not game.do("done").view("spectator").stack("1514")[0].notes
    assert game.until("allied-combat").allows("attack 1414 with 196")


def test_a_disrupted_attacker_misses_his_next_turn():
    game = lab("2nva 1210, 196 1110", "allied-combat").do("attack 1210 with 196", 1, 2).do("done")
    assert "disrupted" in game.view("spectator").stack(game.where("196"))[0].notes
    reach = game.until("allied-movement").rules.options(game.view("allied"), Order("move", {"units": ("196",)}), "to")
    assert max(game.edition.scenario.board.grid.distance(game.where("196"), hex) for hex in reach) == 3


@pytest.mark.parametrize(("dice", "result"), [((4, 5), "-"), ((6, 6), "Dr"), ((1, 1), "Ae")])
def test_a_modifier_moves_the_roll_and_stops_at_the_end_of_the_table(dice, result):
    game = lab("2nva 1414, 196 1514", more="modifiers: {swamp: -2}\n", terrain={"1514": "swamp"})
    attack = last(game.do("attack 1514 with 2nva", *dice), "attack")
    assert (attack["result"], attack["modifiers"]) == (result, {"swamp": -2})
    assert "Added for swamp: −2." in game.rules.working(attack)


def test_the_chances_shown_are_a_count_of_the_table():
    # At 3-2: Dr on 7 and 8, Dr2 on 9, HEx on 10 and 11, D2 on 12; a loss on 10 to 12; Ar2 on 2, Ar on 3; DD on 6.
    shown = dict(lab("325c 1414, 196 1514").preview("attack 1514 with 325c advance").chances)
    assert shown == pytest.approx(
        {
            "you take 1514": 21 / 36,
            "you suffer a loss": 5 / 36,
            "the enemy suffers a loss": 6 / 36,
            "you are driven back": 3 / 36,
            "you are disrupted": 1 / 36,
            "the enemy is disrupted": 5 / 36,
        }
    )


@pytest.mark.parametrize("modifier", [0, -3, 2])
@pytest.mark.parametrize(
    ("units", "order"),
    [
        ("325c 0910, 304 1110, 1arvn 1010", "attack Hue with 325c, 304"),
        ("416 1414, thua 1614, 196 1514", "attack 1514 with 416, thua advance"),
        ("2nva 0119, 416 0220, 196 0120", "attack 0120 with 2nva, 416 advance"),
    ],
)
def test_the_chances_shown_agree_with_all_36_rolls(units, order, modifier):
    game = lab(units, more=f"modifiers: {{clear: {modifier}, town: {modifier}}}\n")
    shown, seen = [chance for _, chance in game.preview(order).chances[:3]], Counter()
    declared = game.rules.apply(game.state, *game._read(order, None)).state
    for dice in product(range(1, 7), repeat=2):
        events = game.rules.resolve(declared, Loaded(dice)).events
        seen["taken"] += any(each["type"] == "advanced" for each in events)
        seen.update(
            {each["side"] for each in events if each["type"] in ("reduced", "eliminated", "garrison-destroyed")}
        )
    assert shown == pytest.approx([seen[key] / 36 for key in ("taken", "communist", "allied")])


def test_a_bombardment_on_two_dice_with_results_of_its_own():
    text = """\
dice: 2d6
table: |
  Roll   1-4  5+
  2-9    -    -
  10-12  -    Rout
effects: {Rout: {defender: {losses: each, retreat: 2}}}
modifiers: {clear: +1}
"""
    game = with_table(Lab("allied-bombardment", "2nva 1414, 416 1414"), "bombardment", text)
    assert dict(game.preview("bombard 1414 with 5 air").chances)["the enemy suffers a loss"] == pytest.approx(10 / 36)
    game.do("bombard 1414 with 5 air", 4, 5)
    assert game.where("416") is None and game.state.pieces["2nva"].reduced and not game.state.pieces["2nva"].disrupted
    assert game.edition.scenario.board.grid.distance("1414", game.where("2nva")) == 2


@pytest.mark.parametrize(("zones", "passes"), [("fluid", True), ("rigid", False)])
def test_a_rigid_zone_stops_a_unit(zones, passes):
    game = chosen(
        "2nva 1414, 196 1613", "allied-movement", {"enter_zoc": "0", "leave_zoc": "0"}, zones_of_control=zones
    )
    assert game.allows("move 196 to 1513")
    assert game.allows("move 196 to 1512 via 1513") == passes


def test_ending_the_phase_makes_the_attacks_that_are_compulsory():
    game = chosen("2nva 1414, 416? 1614, 196 1514, 304 0509", "communist-combat", attacks="compulsory")
    assert game.preview("done").costs == ("Attacks are compulsory, so 2NVA attacks 1514 first. 4 to 4 is 1-1.",)
    game.do("done", 4)
    assert last(game, "attack")["units"] == ["2nva"] and game.state.phase == "allied-movement"


def test_a_compulsory_attack_waits_for_its_choices_and_then_the_phase_ends():
    game = chosen("2nva 1414, 196 1514", "communist-combat", attacks="compulsory")
    game.do("standing retreats ask", side="allied").do("done", 5)
    assert (game.state.phase, game.rules.awaiting(game.state)) == ("communist-combat", "allied")
    assert game.do("retreat 196 to 1614").state.phase == "allied-movement"


def test_nobody_is_made_to_attack_a_face_down_counter():
    game = chosen("2nva? 1414, 196 1514", "allied-combat", attacks="compulsory")
    assert not game.preview("done").costs and game.do("done").state.turn == 4


def test_stacking_by_strength():
    game = chosen(
        "26mar 1414, 196 1514, 1sf 1514, 51arvn 1514, 2arvn 1514, 1mar 1614", "allied-movement", stacking_strength="10"
    )
    assert game.allows("move 1mar to 1414") and game.allows("move 1sf, 51arvn, 2arvn to 1414")
    assert "A hex holds 10 strength points, and 1414 has room for 5 more" in game.refusal("move 196, 1sf to 1414")
    assert "1514" not in game.rules.options(game.view("allied"), Order("move", {"units": ("1mar",)}), "to")
