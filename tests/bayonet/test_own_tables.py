"""An owner's tables and choices of rule. Each result is read from `SEVENTIES` by hand."""

from collections import Counter
from itertools import product

import pytest

from engine.bayonet.model.state import Attack, Fire
from engine.bayonet.planning.chances import Fight
from tests.bayonet.lab import Lab, Loaded
from tests.printed import SEVENTIES, with_choices, with_table

LEVEL = "most_shift: 0\nbest_roll: high\n"
EVEN = "a/635/32 2010, 1/42 2011"
QUIET = {"standing": {f"allied {choice}": "never" for choice in ("refusal", "reaction", "fire")}}


def lab(units, more="", **options):
    return with_table(
        Lab("communist-combat", units, "duc-co", **QUIET, **options), "maneuver", SEVENTIES + LEVEL + more
    )


def distance(game, one, other):
    return game.edition.scenario.board.grid.distance(one, other)


def test_two_dice_and_no_effect():
    game = lab(EVEN).do("attack 2011 with a/635/32; done", 3, 4)
    attack = game.last("attack")
    assert (attack["column"], attack["dice"], attack["result"], game.hit()) == ("1:1", [3, 4], "-", [])
    assert game.rules.working(attack)[-2:] == ["The dice are 3 + 4, which makes 7.", "The result is no effect."]


def test_a_retreat_of_two_hexes():
    game = lab(EVEN).do("attack 2011 with a/635/32 advance; done", 5, 6)
    assert distance(game, "2011", game.where("1/42")) == 2 and game.where("a/635/32") == "2011" and not game.hit()


def test_an_attacker_who_retreats_is_fatigued_and_makes_no_assault():
    game = lab(EVEN).do("attack 2011 with a/635/32 by both; done", 1, 2)
    assert distance(game, "2011", game.where("a/635/32")) == 3 and game.state.pieces["a/635/32"].fatigued
    assert game.last("lapsed")["why"] == "retreated"
    assert game.rules.narrate(game.events)[0][1].text.endswith("fails")


def test_a_half_exchange():
    # The defender's 4 is gone, so 2 is owed, which one step of a 4/2 pays.
    game = lab(EVEN).do("attack 2011 with a/635/32; done", 6, 6)
    assert game.hit() == ["1/42", "1/42", "a/635/32"]
    assert "The exchange weakens A/635/32" in [line.text for _, line in game.rules.narrate(game.events)]


def test_an_owners_losses_are_whole_steps_in_any_cover():
    game = lab("a/635/32 2010, b/635/32 2010, c/635/32 2010, 1/42 2011", terrain={"2011": "heavy"})
    game.do("attack 2011 with a/635/32, b/635/32, c/635/32; done", 5, 6)
    assert game.last("attack")["modifiers"] == {"heavy jungle": -2}
    assert (game.last("attack")["result"], game.hit()) == ("D2", ["1/42", "1/42"])


def test_a_column_shift_for_the_ground():
    game = lab(EVEN, "shifts: {clear: +2}\n").do("attack 2011 with a/635/32; done", 1, 2)
    assert (game.last("attack")["column"], game.last("attack")["shifts"]) == ("2:1", {"clear": 2})


@pytest.mark.parametrize(
    "units",
    [
        EVEN,
        "a/635/32 2010, b/635/32- 2010, 1/42 2011, cidg1 2011",
        "a/635/32 2010, b/635/32 2010, c/635/32 2010, 1/42- 2011, a/966/32 2013",
        "a/635/32- 2010, 1/42 2011, sf1 2008, sf2 1909",
    ],
)
def test_the_chances_shown_agree_with_all_36_rolls(units):
    ids = [each.split()[0].rstrip("-") for each in units.split(", ") if each.endswith("2010")]
    game, order, seen = lab(units), f"attack 2011 with {', '.join(ids)} advance", Counter()
    found = game.rules._position(game.view("umpire"))
    shown = Fight(found, Attack("2011", tuple(ids), (), tuple(ids))).from_bombardment(Fire())
    game.do(order)
    waiting = game.rules.apply(game.state, *game._read("done")).state
    for dice in product(range(1, 7), repeat=2):
        events = game.rules.resolve(waiting, Loaded(dice)).events
        seen["taken"] += any(each["type"] == "advanced" for each in events)
        losses = [each["side"] for each in events if each["type"] in ("reduced", "eliminated")]
        seen.update([*set(losses), *(f"{side} steps" for side in losses)])
    figures = shown.taken, shown.attacker_loss, shown.defender_loss, shown.attacker_steps, shown.defender_steps
    keys = "taken", "communist", "allied", "communist steps", "allied steps"
    assert figures == pytest.approx([seen[key] / 36 for key in keys])


def test_fire_and_assault_on_other_dice():
    fire = "dice: 2d6\ntable: |\n  Roll 1-2 3+\n  2-8 - 1\n  9-12 1f 2F\n"
    game = with_table(Lab("allied-combat", "1/42 2011, a/635/32 2010", "duc-co", air=10), "fire", fire)
    game.do("bombard 2010 with 3 air; done", 4, 5)
    assert (game.last("bombardment")["result"], game.hit()) == ("2F", ["a/635/32", "a/635/32"])
    assault = "dice: d6\nbest_roll: high\ntable: |\n  Roll 1+\n  1-5 -\n  6 2\n"
    game = with_table(Lab("communist-combat", EVEN, "duc-co", **QUIET), "assault", assault)
    assert game.do("attack 2011 with a/635/32 by assault; done", 5, 6).hit() == ["1/42", "1/42"]


@pytest.mark.parametrize(("zones", "allied", "communist"), [("fluid", True, True), ("rigid", False, False)])
def test_zones_can_be_alike_for_both_sides(zones, allied, communist):
    for side, mover, enemy, passes in (
        ("allied", "sf1", "a/635/32", allied),
        ("communist", "a/635/32", "sf1", communist),
    ):
        game = with_choices(Lab(f"{side}-movement", f"{mover} 2008, {enemy} 2010", "duc-co"), zones_of_control=zones)
        assert game.allows(f"move {mover} to 2009") and game.allows(f"move {mover} to 1909 via 2009") == passes


def test_ending_the_phase_adds_the_attacks_that_are_compulsory():
    game = with_choices(Lab("communist-combat", f"{EVEN}, b/635/32 2020", "duc-co", **QUIET), attacks="compulsory")
    assert game.preview("done").costs == ("Attacks are compulsory, so A/635/32 attacks 2011.",)
    assert game.do("done", 5).last("attack")["units"] == ["a/635/32"]


def test_stacking_by_strength():
    game = with_choices(
        Lab("allied-movement", "1/42 2010, sf1 2011, sf2 2011, cidg1 2011", "duc-co"), stacking_strength="8"
    )
    assert game.allows("move sf1, cidg1 to 2010")
    assert "A hex holds 8 strength points, and 2010 has room for 4" in game.refusal("move sf1, sf2 to 2010")
