import pytest

from tests.tet.lab import Lab


def strength(units, order="attack 1615 with 2nva", **more):
    return Lab("communist-combat", f"196 1615, {units}", **more).do(order, 4).last("attack")["attack"]


def test_general_supply_halves_an_attack_within_six_hexes_of_supply():
    assert strength("2nva 1515, s1 0915") == 2
    assert "unsupplied" in Lab("communist-combat", "196 1615, 2nva 1515, s1 0815").refusal("attack 1615 with 2nva")


def test_dummy_supply_gives_none():
    lab = Lab("communist-combat", "196 1615, 2nva 1515, ds1? 1515, 416 1515")
    assert "unsupplied" in lab.refusal("attack 1615 with 2nva")
    assert "gives no supply" in lab.refusal("attack 1615 with 416 using ds1")


def test_nlf_regiments_are_always_in_general_supply_and_nlf_divisions_are_not():
    assert strength("416 1515", "attack 1615 with 416") == 1
    assert not Lab("communist-combat", "196 1615, 5nlf 1515").allows("attack 1615 with 5nlf")


def test_a_spent_unit_serves_every_attack_within_three_and_is_then_removed():
    lab = Lab("communist-combat", "196 1615, 2nva 1515, s1? 1215, 416 1213, 51arvn 1313, s2? 1115")
    assert "no open path of 3" in lab.refusal("attack 1615 with 2nva using s2")
    lab.do("attack 1615 with 2nva using s1", 4).do("attack 1313 with 416", 4)
    assert [each["attack"] for each in lab.seen("attack")] == [4, 2]
    assert (lab.where("s1"), lab.do("done").where("s1"), lab.where("s2")) == ("1215", None, "1115")


def test_a_centre_gives_attack_supply_within_three():
    lab = Lab("communist-combat", "2nva 0104, 196 0105").do("attack 0105 with 2nva", 4)
    assert lab.last("attack")["attack"] == 4


def test_zones_cut_a_path_unless_a_friend_stands_in_them():
    # The only three-hex path runs along row 15, and the second brigade's zone covers 1315.
    units = "196 1615, 198 1214, 2nva 1515, s1 1215"
    assert not Lab("communist-combat", units).allows("attack 1615 with 2nva using s1")
    assert not Lab("communist-combat", f"{units}, d1? 1315").allows("attack 1615 with 2nva using s1")
    assert Lab("communist-combat", f"{units}, 416 1315").allows("attack 1615 with 2nva using s1")


def test_an_unsupplied_unit_moves_at_half_as_judged_when_the_phase_opens():
    lab = Lab("allied-combat", "2nva? 1515, s1? 0615, 1nva? 1502").do("done").do("move s1 to 1015")
    assert "has 3 (halved)" in lab.refusal("move 2nva to 1915")
    assert lab.allows("move 1nva to 0902")


@pytest.mark.parametrize(
    ("hex", "more", "attack"),
    [
        ("1410", {}, 4),
        ("1514", {}, 2),
        ("1514", {"roads": ["1010 1110 1210 1310 1410"]}, 4),
        ("1410", {"held": ["1010"]}, 2),
    ],
)
def test_allied_supply_runs_four_hexes_from_a_place_or_its_road(hex, more, attack):
    target = f"{int(hex[:2]) + 1}{hex[2:]}"
    lab = Lab("allied-combat", f"196 {hex}, 416 {target}", **more)
    assert lab.do(f"attack {target} with 196", 4).last("attack")["attack"] == attack


def test_a_face_down_counter_blocks_a_road():
    lab = Lab("communist-combat", "196 1514, d1? 1210", roads=["1010 1110 1210 1310 1410"]).do("done")
    assert "(halved)" in lab.refusal("move 196 to 1914")


def test_one_supply_unit_arrives_each_turn_at_a_centre():
    lab = Lab("communist-movement", "", turn=2, gone=[])
    assert "supply centre" in lab.refusal("place s6 at 0505")
    assert "turn 3" in lab.refusal("place s7 at depot")
    assert lab.do("place s6 at depot").do("move s6 to 0501").where("s6") == "0501"
    assert Lab("communist-movement", "", turn=3, gone=[]).do("done").where("s7") == "0101"


def test_supply_is_lost_when_its_last_guard_is_driven_off():
    lab = Lab("allied-combat", "196 1110, 416 1210, s1? 1210").do("attack 1210 with 196", 2)  # 4-1, Dr
    assert lab.where("416") not in (None, "1210")
    assert lab.where("s1") is None
