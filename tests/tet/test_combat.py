import pytest

from engine.tet import odds
from tests.tet.lab import Lab

TABLE = """
1-3 Ae Ae Ar Ar Ar Br | 1-2 Ae Ar Ar Ar Br Dr | 1-1 Ar Ar Br Dr Dr Ex | 2-1 Ar Br Dr Dr Ex De
3-1 Br Dr Dr Dr Ex De | 4-1 Br Dr Dr Ex De De | 5-1 Dr Dr Ex De De De | 6-1 Dr De De De De De"""
FREE = {"options": ["lasting-supply"]}


def test_the_table(tet):
    table = tet.rules.theatre.tables.combat
    expected = [column.split() for column in TABLE.strip().replace("\n", "|").split("|")]
    assert [list(column) for column in zip(table.columns, *table.results, strict=True)] == expected


@pytest.mark.parametrize(
    ("attack", "defence", "shift", "column"),
    [(5, 2, 0, "2-1"), (2, 5, 0, "1-3"), (2.5, 5, 0, "1-2"), (1, 9, 2, "1-1"), (20, 1, -1, "5-1"), (1, 3, -1, "1-3")],
)
def test_odds_round_for_the_defender_and_are_held_before_and_after_shifts(tet, attack, defence, shift, column):
    table = tet.rules.theatre.tables.combat
    assert table.columns[odds.on_table(table, attack, defence, {"any": shift}).column] == column


def test_rough_shifts_except_in_a_town():
    rough = dict.fromkeys(["1210", "1010", "0510"], "rough")
    lab = Lab("communist-combat", "304 1110, 324b 1110, 416 0410, 196 1210", terrain=rough, **FREE)
    lab.do("attack 1210 with 304", 5).do("attack hue with 324b", 4).do("attack khe sanh with 416", 5)
    assert [each["shifts"] for each in lab.seen("attack")] == [{"rough": -1}, {}, {"rough": -1}]


def test_a_river_shifts_only_if_every_attacker_is_across_it():
    lab = Lab("allied-combat", "196 1110, 198 1211, 416 1210", rivers="1110/1210")
    assert "river −1" in lab.preview("attack 1210 with 196").details[0]
    assert "river" not in lab.preview("attack 1210 with 196, 198").details[0]


def test_communists_are_doubled_in_a_town_and_not_in_a_base():
    places = ["1010", "0510"]
    lab = Lab("allied-combat", "304 1010, 324b 0510, 1mar 1110, 3mar 0410", held=places, fallen=places)
    lab.do("attack hue with 1mar", 4).do("attack khe sanh with 3mar", 2)
    assert [each["defence"] for each in lab.seen("attack")] == [10, 5]


def test_units_and_hexes_fight_once_in_a_phase():
    lab = Lab("communist-combat", "304 1110, 324b 1110, 196 1210", **FREE).do("attack hue with 304", 4)
    assert "already been attacked" in lab.refusal("attack hue with 324b")
    assert "already attacked" in lab.refusal("attack 1210 with 304")


def test_nobody_attacks_across_the_border():
    units = "304 1003, 196 1004"
    assert "only from a hex in South Vietnam" in Lab("communist-combat", units, **FREE).refusal("attack 1004 with 304")
    assert "outside South Vietnam" in Lab("allied-combat", units).refusal("attack 1003 with 196")


def test_a_standing_garrison_ignores_retreats():
    lab = Lab("communist-combat", "304 1110, 1arvn 1010", **FREE).do("attack hue with 304", 5)  # 5 to 5, Dr
    assert (lab.where("1arvn"), lab.where("304"), lab.state.fallen) == ("1010", "1110", set())
    sally = Lab("allied-combat", "304 1110, 1arvn 1010").do("attack 1110 with 1arvn", 3)  # 1-2, Ar
    assert (sally.last("attack")["result"], sally.where("1arvn")) == ("Ar", "1010")


def test_a_destroyed_garrison_stays_destroyed_and_the_attackers_advance():
    lab = Lab("communist-combat", "304 1110, 416 1110", **FREE).do("attack hue with 304, 416", 6)  # 3-1, De
    assert (lab.where("304"), lab.where("416"), lab.state.held) == ("1010", "1010", {"1010"})
    retaken = Lab("allied-movement", "196 0910", held=["1010"], fallen=["1010"]).do("move 196 to hue")
    assert [(m.side, m.defence) for m in retaken.view("spectator").markers if m.hex == "1010"] == [("allied", 0)]


def test_an_advance_can_be_withheld_given_later_and_lapses():
    units = "304 1110, 416 1110, thua 1110, 324b 0910, 1nlf 0410"
    lab = Lab("communist-combat", units, **FREE).do("attack hue with 1110, 324b no advance", 6)
    assert not lab.state.held
    assert "holds 3" in lab.refusal("advance 304, 416, thua, 324b")
    assert lab.do("advance 416").state.held == {"1010"}
    assert "No advance is open" in lab.do("attack khe sanh with 1nlf", 1).refusal("advance 304")


def test_a_beaten_division_becomes_a_battlegroup_and_retreats():
    lab = Lab("communist-combat", "304 1212, 416 1212, 1mar 1312", **FREE).do("attack 1312 with 304, 416", 1)  # 1-1, Ae
    counter = next(each for each in lab.view("allied").counters if each.id == "304")
    assert (counter.values, counter.force, counter.hex, lab.where("416")) == ("1-6", "nva", "1112", None)


def test_an_exchange_costs_the_printed_defence_weakest_first():
    # 14 against the garrison's 2 and the division's 3 is 2-1. Two regiments pay 4 of the 5, so a division pays too.
    lab = Lab("communist-combat", "416 1110, thua 1110, 304 0910, 324b 0910, 1arvn 1010", **FREE)
    lab.do("attack hue with 1110, 0910", 6)
    assert [each["unit"] for each in lab.seen("eliminated")] == ["1arvn", "416", "thua"]
    assert [each["unit"] for each in lab.seen("reduced")] == ["304"]
    assert lab.where("304") == lab.where("324b") == "1010"


def test_in_br_the_defender_goes_first_and_nobody_advances():
    lab = Lab("allied-combat", "1mar 1110, 304 1210").do("attack 1210 with 1mar", 4)
    assert [(each["unit"], each["to"]) for each in lab.seen("retreated")] == [("304", "1309"), ("1mar", "1010")]
    assert not lab.allows("advance")


def test_zones_trap_allied_units_and_not_communists():
    allied = Lab("communist-combat", "304 1112, 416 1312, 196 1212", **FREE).do("attack 1212 with 304", 5)
    communist = Lab("allied-combat", "196 1110, 198 1310, 416 1210").do("attack 1210 with 196", 2)
    assert allied.where("196") is None
    assert communist.where("416") == "1209"


def test_the_palace_guard_attacks_and_never_advances():
    alone = Lab("allied-combat", "pg 1018, 416 1118").do("attack 1118 with pg advance", 6)  # 1-2, Dr
    assert alone.where("pg") == "1018" and alone.where("416") != "1118" and not alone.allows("advance")
    helped = Lab("allied-combat", "pg 1018, 196 1018, 416 1118").do("attack 1118 with pg, 196 advance", 6)
    assert (helped.where("pg"), helped.where("196")) == ("1018", "1118")


def test_the_palace_guard_dies_rather_than_retreat_once_its_garrison_is_gone():
    units = "pg 1018, 416 1118"
    assert Lab("allied-combat", units).do("attack 1118 with pg", 3).where("pg") == "1018"  # 1-2, Ar
    assert Lab("allied-combat", units, fallen=["1018"]).do("attack 1118 with pg", 3).where("pg") is None
    assert Lab("communist-combat", units, fallen=["1018"], **FREE).do("attack 1018 with 416", 4).where("pg") is None


def test_an_owner_who_asks_chooses_his_retreat():
    lab = Lab("allied-combat", "196 1110, 416 1210").do("standing retreats ask", side="communist")
    assert lab.do("attack 1210 with 196", 2).rules.awaiting(lab.state) == "communist"
    assert "Communist side is to act" in lab.refusal("done", "allied")
    assert "cannot retreat to 1110" in lab.refusal("retreat 416 to 1110")
    assert lab.do("retreat 416 to 1211").do("advance").where("196") == "1210"
    assert lab.seen("standing", "allied") == []


def test_an_owner_who_asks_chooses_his_loss():
    lab = Lab("communist-combat", "304 1110, 416 1110", **FREE).do("standing losses ask")
    lab.do("attack hue with 1110", 5)  # 3-1, Ex
    assert "paid without 416" in lab.refusal("lose 304, 416")
    assert lab.do("lose 304").where("416") == "1010"
