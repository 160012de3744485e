"""Section 2 of the variant."""

import pytest

from tests.games import finished
from tests.tet.lab import Lab


def test_the_game_lasts_five_turns(tet):
    events = finished(tet, "1", "idle", "idle").record().events
    phases = ["communist-movement", "communist-combat", "allied-movement", "allied-bombardment", "allied-combat"]
    opened = [(each["turn"], each["phase"]) for each in events if each["type"] == "phase"]
    assert opened == [(turn, phase) for turn in range(1, 6) for phase in phases]


@pytest.mark.parametrize(("target", "post", "column"), [("hue", "0910", "4-1"), ("khe sanh", "0410", "6-1")])
def test_turn_one_attacks_on_a_garrison_shift_two_columns(target, post, column):
    # 5 against Hue's 2 is 2-1; against Khe Sanh's 1 it is 5-1, and the table ends at 6-1.
    attack = Lab("communist-combat", f"324b {post}", turn=1).do(f"attack {target} with 324b", 3).last("attack")
    assert (attack["shifts"], attack["column"]) == ({"surprise": 2}, column)


def test_no_other_attack_is_shifted():
    later = Lab("communist-combat", "324b 0910, s1 0910", turn=2).do("attack hue with 324b", 3)
    in_the_field = Lab("communist-combat", "324b 1212, 196 1312", turn=1).do("attack 1312 with 324b", 3)
    no_garrison = Lab("communist-combat", "324b 0910, 196 1010", turn=1, fallen=["1010"]).do("attack hue with 324b", 3)
    allied = Lab("allied-combat", "416 1010, 196 0910", turn=1, fallen=["1010"]).do("attack hue with 196", 3)
    assert [lab.last("attack")["shifts"] for lab in (later, in_the_field, no_garrison, allied)] == [{}] * 4


@pytest.mark.parametrize(
    ("unit", "turn", "arrives"),
    [("416", 1, True), ("5nlf", 1, True), ("d1", 1, True), ("31nva", 1, False), ("416", 2, False)],
)
def test_only_the_nlf_ignores_zones_and_only_on_turn_one(unit, turn, arrives):
    # Five clear hexes. Two are next to the brigade, and each adds 2 to enter and 1 to leave: 11 in all.
    lab = Lab("communist-movement", f"{unit}? 1013, 196 1312", turn=turn)
    assert lab.allows(f"move {unit} to 1513 via 1113, 1213, 1313, 1413") == arrives


def test_everyone_is_in_attack_supply_on_turn_one():
    far = "2nva 1515, 196 1615"
    assert Lab("communist-combat", far, turn=1).do("attack 1615 with 2nva", 4).last("attack")["attack"] == 4
    assert "unsupplied" in Lab("communist-combat", far, turn=2).refusal("attack 1615 with 2nva")
    lasting = Lab("communist-combat", far, turn=4, options=["lasting-supply"])
    assert lasting.do("attack 1615 with 2nva", 4).last("attack")["attack"] == 4


def test_no_supply_is_spent_on_turn_one():
    lab = Lab("communist-combat", "2nva 1515, s1 1515, 196 1615", turn=1)
    assert "none is spent" in lab.refusal("attack 1615 with 2nva using s1")


ARMY = "196 0606, 198 0706, 199 0806, 173 0906, 1/4 1106, 2/4 1206"


@pytest.mark.parametrize(("turn", "dice"), [(1, (1, 2, 1)), (2, (1, 1, 1, 1))])
def test_the_activation_dice_limit_allied_moves(turn, dice):
    lab = Lab("communist-combat", ARMY, turn=turn).do("done", *dice)
    assert lab.last("activation")["limit"] == 4
    lab.do("move 196 to 0607").do("fly 173 to hue").do("reserve 3/82 at da nang")
    assert [(track.left, track.total) for track in lab.view("allied").tracks if track.name == "moves"] == [(1, 4)]
    assert "1 move left of 4" in lab.refusal("move 198, 199 to 0807")
    lab.do("move 198 to 0707")
    for order in ("move 199 to 0807", "reserve 27mar at da nang"):
        assert "allowed 4 units" in lab.refusal(order)


@pytest.mark.parametrize("turn", [3, 4, 5])
def test_later_turns_have_no_limit(turn):
    lab = Lab("communist-combat", ARMY, turn=turn).do("done")
    for id, hex in map(str.split, ARMY.split(", ")):
        lab.do(f"move {id} to {hex[:2]}07")
    assert (len(lab.seen("moved")), lab.seen("activation")) == (6, [])


def test_attacks_and_bombardment_are_never_limited():
    lab = Lab("communist-combat", f"{ARMY}, 416 1207", turn=1).do("done", 1, 1, 1)
    lab.do("move 196 to 0607").do("move 198 to 0707").do("move 199 to 0807").do("done")
    lab.do("bombard 1207 with 15 air", 1).do("done").do("attack 1207 with 1/4, 2/4", 6)
    assert lab.where("416") is None


def test_allied_units_have_zones_on_turn_one():
    assert (
        "3 of 6 points"
        in Lab("communist-movement", "31nva? 1112, 196 1312", turn=1).preview("move 31nva to 1212").summary
    )
