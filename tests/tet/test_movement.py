import pytest

from tests.tet.lab import PLACES, Lab

ROW = " ".join(f"{column:02}12" for column in range(1, 20))


@pytest.mark.parametrize(
    ("ground", "communist", "allied"),
    [
        ({}, "1", "1"),
        ({"terrain": {"1312": "swamp"}}, "1", "2"),
        ({"terrain": {"1312": "rough"}}, "1", "3"),
        ({"terrain": {"1312": "rough"}, "roads": [ROW]}, "1", "½"),
        ({"rivers": "1212/1312"}, "2", "3"),
        ({"rivers": "1212/1312", "roads": [ROW]}, "1", "½"),
    ],
)
def test_the_cost_of_a_step(ground, communist, allied):
    assert f": {communist} of 6" in Lab("communist-movement", "416 1212", **ground).preview("move 416 to 1312").summary
    assert f": {allied} of 6" in Lab("allied-movement", "196 1212", **ground).preview("move 196 to 1312").summary


def test_a_town_costs_one_whatever_it_stands_on():
    assert (
        ": 1 of 6" in Lab("allied-movement", "196 0910", terrain={"1010": "rough"}).preview("move 196 to hue").summary
    )


def test_the_route_is_found_and_spelled_out():
    lab = Lab("allied-movement", "196 0212", roads=[ROW])
    assert "needs 6½ movement points to reach 1512 and has 6; it can reach 1412" in lab.refusal("move 196 to 1512")
    assert lab.do("move 196 to 0612").orders == ["move 196 to 0612 via 0312, 0412, 0512"]
    assert "already moved" in lab.refusal("move 196 to 0712")


def test_a_stack_moves_by_its_hex():
    lab = Lab("allied-movement", "196 0212, 198 0212, 199 0412, 173 0412")
    assert "has room for 1 more" in lab.refusal("move 0212 to 0412")
    assert lab.do("move 0212 to 0312").orders == ["move 196 to 0312", "move 198 to 0312"]


def test_supply_does_not_count_towards_stacking_and_dummies_do():
    lab = Lab("communist-movement", "416 0212, 304 0212, d1? 0212, thua 0312, s1 0312")
    assert lab.allows("move s1 to 0212")
    assert "is full" in lab.refusal("move thua to 0212")


def test_a_unit_may_always_move_one_hex():
    # Rough 3, river 2, and 2 to enter a zone: 7 for a unit with 6.
    lab = Lab("allied-movement", "196 1212, 416 1412", terrain={"1312": "rough"}, rivers="1212/1312")
    assert "7 of 6" in lab.preview("move 196 to 1312").summary


def test_only_face_up_combat_units_have_zones():
    for enemy, cost in (("416", 3), ("416?", 1), ("s1", 1)):
        assert f": {cost} of 6" in Lab("allied-movement", f"196 1212, {enemy} 1412").preview("move 196 to 1312").summary
    assert ": 2 of 6" in Lab("allied-movement", "196 1312, 416 1412").preview("move 196 to 1212").summary


@pytest.mark.parametrize(
    ("phase", "units", "order", "cause"),
    [
        ("allied", "196 1912", "move 196 to 2012", "not in play"),
        ("allied", "196 1004", "move 196 to 1003", "stay in South Vietnam"),
        ("allied", "196 1212, d1? 1312", "move 196 to 1312", "enemy counter"),
        ("allied", "pg 1018", "move pg to 1118", "never moves"),
        ("communist", "416 0910", "move 416 to hue", "garrison of Hue still stands"),
    ],
)
def test_closed_hexes(phase, units, order, cause):
    assert cause in Lab(f"{phase}-movement", units).refusal(order)


def test_dummies_and_supply_enter_only_held_places():
    lab = Lab("communist-movement", "d1? 0910, s1? 0910, 416? 0910", fallen=["1010"])
    assert not lab.allows("move d1 to hue") and not lab.allows("move s1 to hue")
    lab.do("move 416 to hue").do("move s1 to hue").do("move d1 to hue")
    assert (lab.state.held, lab.where("s1"), lab.where("d1")) == ({"1010"}, "1010", None)


def test_a_hidden_unit_is_routed_round_places_unless_told():
    lab = Lab("communist-movement", "416? 0910, thua? 0910", fallen=["1010"]).do("move 416 to 1110")
    assert not lab.state.held
    assert lab.do("move thua to 1110 via hue").state.held == {"1010"}


@pytest.mark.parametrize(
    ("units", "order", "points", "hidden"),
    [
        ("320? 0503", "move 320 to 0505", -1, True),  # It must enter, and still goes round Hue.
        ("320? 0303", "move 320 to 0604 via 0304", -1, True),
        ("320? 0303", "move 320 to 0804 via 0304", -1, False),  # Six hexes leave nothing for a way round.
        ("320? 1003", "move 320 to 1203", 0, True),
        ("320 1003", "move 320 to 1203", 0, False),
        ("320? 0903", "move 320 to 1203 via 1003", 0, True),
    ],
)
def test_the_automatic_route_keeps_the_point_and_the_secret_each_on_its_own(monkeypatch, units, order, points, hidden):
    # Rivers make the way through Hue, and the way through South Vietnam, the cheapest.
    monkeypatch.setitem(PLACES, "Hue", ("0504", "town"))
    rivers = "0503/0404 1003/1103 1103/1203 1003/1002 1102/1203"
    lab = Lab("communist-movement", units, fallen=["0504"], rivers=rivers).do(order)
    assert (sum(each["points"] for each in lab.seen("score")), lab.state.pieces["320"].hidden) == (points, hidden)


def test_a_move_shows_what_it_gives_up_as_costs():
    lab = Lab("communist-movement", "320? 1003, 416? 0910, d1? 0910", held=["1010"], fallen=["1010"])
    previews = [lab.preview(f"move {order}") for order in ("320 to 1004", "416, d1 to hue", "416 to 1110")]
    assert not any(each.warnings for each in previews)
    assert [each.costs for each in previews] == [
        ("Bringing 320 into South Vietnam scores −1 victory point.",),
        ("Entering Hue shows 416 to the enemy.", "Entering Hue removes D1, a dummy."),
        (),
    ]


@pytest.mark.parametrize(
    ("phase", "order", "die", "event"),
    [
        ("communist-combat", "attack 1110 with 320 advance", 6, "advanced"),  # 5 to 1 is De.
        ("allied-combat", "attack 1210 with 51arvn, 196", 6, "retreated"),  # 5 to 5 is Dr.
    ],
)
def test_an_outside_division_pays_however_it_enters_a_hex_of_south_vietnam(phase, order, die, event):
    lab = Lab(phase, "320 1210, 51arvn 1110, 196 1211", options=["lasting-supply"]).do(order, die)
    paid = [each["points"] for each in lab.seen("score") if "enters South Vietnam" in each["reason"]]
    assert (lab.last(event)["unit"], paid) == ("320", [-1])


def test_flight():
    lab = Lab("allied-movement", "173 0212, 196 0212, 1/101 0312, d1? 0612")
    assert lab.allows("fly 173 to da nang") and lab.allows("fly 173 to 1012")
    assert "9 hexes" in lab.refusal("fly 173 to 1112")
    assert "enemy counter" in lab.refusal("fly 173 to 0612")
    assert "not air-transportable" in lab.refusal("fly 196 to hue")
    assert "already moved" in lab.do("fly 173 to hue").refusal("move 173 to 1110")


def test_flight_leaves_a_zone_only_from_a_place_and_needs_supply():
    lab = Lab("communist-combat", "173 1010, 1/101 1111, 416 1110, 3/101 1714").do("done")
    assert lab.allows("fly 173 to da nang")
    assert "zone of control" in lab.refusal("fly 1/101 to da nang")
    assert "out of supply" in lab.refusal("fly 3/101 to da nang")


def test_six_flights_a_turn():
    fliers = ["173", "1/101", "3/101", "1ab", "2ab", "1sf", "2sf"]
    lab = Lab("allied-movement", ", ".join(f"{id} {n + 1:02}12" for n, id in enumerate(fliers)))
    for n, id in enumerate(fliers[:6]):
        lab.do(f"fly {id} to {n + 1:02}14")
    assert "6 flights a turn" in lab.refusal("fly 2sf to hue")


def test_a_reserve_enters_at_a_friendly_port_and_may_attack():
    lab = Lab("allied-movement", "416 1706", held=["1018"])
    assert "Da Nang" in lab.refusal("reserve 3/82 at saigon east")
    assert "already moved" in lab.do("reserve 3/82 at da nang").refusal("move 3/82 to 1807")
    assert lab.until("allied-combat").allows("attack 1706 with 3/82")
