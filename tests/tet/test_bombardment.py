import pytest

from tests.tet.lab import Lab


def lab(units="416 1212, thua 1812, 1nlf 1814", **more):
    return Lab("allied-bombardment", units, **more)


@pytest.mark.parametrize(
    ("points", "column"), [(1, "-----D"), (2, "-----D"), (4, "---DDL"), (5, "--DDLL"), (7, "-DDLLL")]
)
def test_the_table(points, column):
    results = (lab().do(f"bombard 1212 with {points} air", die).last("bombardment")["result"] for die in range(1, 7))
    assert "".join(results) == column


def test_fifteen_air_points_and_two_naval_counters_each_turn():
    game = lab().do("bombard 1212 with 14 air", 1)
    assert "1 air point left" in game.refusal("bombard 1812 with 2 air")
    assert "2 naval counters left" in game.refusal("bombard 1812 with 3 naval")
    assert game.do("bombard 1812 with 1 air, 2 naval", 1).last("bombardment")["column"] == "7+"
    assert not game.allows("bombard 1814 with 1 naval")
    assert game.do("done").until("allied-bombardment").allows("bombard 1814 with 15 air, 2 naval")


@pytest.mark.parametrize(
    ("units", "order", "cause"),
    [
        ("416 1712", "bombard 1712 with 1 naval", "2 hexes from the sea"),
        ("416 1010", "bombard hue with 2 air", "falls off the table. It needs 3"),
        ("416 1003", "bombard 1003 with 9 air", "outside South Vietnam"),
        ("416 1212", "bombard 1313 with 9 air", "no enemy counter"),
        ("416 1212", "bombard 1212", "Choose how many"),
    ],
)
def test_refusals(units, order, cause):
    assert cause in lab(units).refusal(order)


def test_one_roll_for_each_hex_and_cover_shifts_it():
    game = lab(terrain={"1212": "rough"}).do("bombard 1212 with 7 air", 2)
    assert (game.last("bombardment")["column"], game.last("bombardment")["result"]) == ("5-6", "-")
    assert "already been bombarded" in game.refusal("bombard 1212 with 7 air")


def test_a_miss_reveals_nothing_and_a_hit_reveals_all():
    units = "304? 1212, d1? 1212"
    assert lab(units).do("bombard 1212 with 7 air", 1).view("allied").stack("1212")[0].id == ""
    assert [each.id for each in lab(units).do("bombard 1212 with 7 air", 2).view("allied").stack("1212")] == ["304"]


def test_disruption_halves_defence_now_and_movement_next_turn_and_then_passes():
    game = lab("2nva 1210, 196 1110", options=["lasting-supply"]).do("bombard 1210 with 7 air", 2).do("done")
    assert "4 to 2 is" in game.preview("attack 1210 with 196").details[0]
    assert "has 3 (halved)" in game.do("done").refusal("move 2nva to 1510")
    assert "bombarded last turn" in game.do("done").refusal("attack 1110 with 2nva")
    assert "4 to 4 is" in game.until("allied-combat").preview("attack 1210 with 196").details[0]
    assert game.until("communist-combat").allows("attack 1110 with 2nva")


def test_a_loss_falls_on_the_weakest_combat_unit_or_else_on_supply():
    assert [
        e["unit"] for e in lab("304 1212, 416 1212, s1 1212").do("bombard 1212 with 7 air", 6).seen("eliminated")
    ] == ["416"]
    assert [e["unit"] for e in lab("s1? 1212, s2? 1212").do("bombard 1212 with 7 air", 6).seen("eliminated")] == ["s1"]
