"""The reconstructed rules, mostly between two sides that people could be playing."""

import pytest

from tests.bayonet.lab import Lab

STAND = {"allied refusal": "never", "communist refusal": "never"}
TWO = "a/635/32 2010, b/635/32 2010"


def duc_co(phase, units, **more):
    return Lab(phase, units, "duc-co", **{"standing": STAND, **more})


@pytest.mark.parametrize(
    ("ground", "foot", "vehicle"), [("clear", 1, 2), ("light", 2, 4), ("heavy", 3, None), ("mountain", 4, None)]
)
def test_terrain_costs(ground, foot, vehicle):
    lab = duc_co("allied-movement", "sf1 2005, 1/42 2005", terrain={"2006": ground})
    assert f": {foot} of 8" in lab.preview("move sf1 to 2006").summary
    assert (
        f": {vehicle} of 12" in lab.preview("move 1/42 to 2006").summary
        if vehicle
        else not lab.allows("move 1/42 to 2006")
    )


def test_rivers_and_the_border():
    board = duc_co("allied-movement", "").edition.scenario.board
    a, b = min(pair for pair in board.unbridged if pair[0] > "15")
    lab = duc_co("allied-movement", f"sf1 {a}, 1/42 {a}, sf2 0505")
    assert ": 2 of" in lab.preview(f"move sf1 to {b}").summary and not lab.allows(f"move 1/42 to {b} via {b}")
    assert "Cambodia" in lab.refusal("move sf2 to 0405")


def test_zones_stop_the_allies_and_cost_the_communists_one():
    assert not duc_co("allied-movement", "sf1 2003, a/635/32 2105").allows("move sf1 to 2006 via 2004, 2005, 2106")
    assert duc_co("allied-movement", "sf1 2003, a/32art 2105").allows("move sf1 to 2006 via 2004, 2005")
    assert (
        ": 5 of 9"
        in duc_co("communist-movement", "a/635/32 2003, sf1 2105")
        .preview("move a/635/32 to 2006 via 2004, 2005")
        .summary
    )


def test_stacking_and_fatigue():
    lab = Lab("allied-movement", "a/1/7 2005, b/1/7 2005, c/1/7 2005, a/1/21 2005, hq1 2004, a/2/7! 2004")
    assert lab.allows("move hq1 to 2005") and "room for 0" in lab.refusal("move a/2/7 to 2005")
    assert "has 3 (fatigued)" in lab.refusal("move a/2/7 to 2008")
    assert "only by air" in lab.refusal("move a/1/21 to 2006")
    assert "fatigued" in duc_co("allied-combat", f"{TWO}, sf1! 2011").refusal("attack 2010 with sf1")


def test_nothing_is_rolled_until_the_phase_ends_and_then_in_the_rulebooks_order():
    units = f"{TWO}, c/635/32 2111, a/32art 2009, sf1 2011, cidg1 2011, sf2 2012"
    lab = Lab("communist-combat", units, "duc-co", air=10)
    lab.do("attack 2011 with 2010, c/635/32 by both support a/32art; bombard 2011 with a/32art")
    assert lab.events == []
    lab.do("done", 10, 10, 10, 1, 10, 10, 8, 10, 10, 10, 10, 10)
    rolled = [each["type"] for each in lab.events if each.get("dice")]
    assert rolled[:7] == ["bombardment", "refusal", "reaction", "coordination", "support", "support", "attack"]
    assert rolled[7:] == ["defensive-fire", "volley", "volley", "second-round", "second-round"]


@pytest.mark.parametrize(
    ("air", "die", "ground", "steps", "tired"),
    [(2, 1, "clear", 2, 1), (6, 3, "light", 1, 1), (21, 1, "heavy", 2, 1), (10, 5, "heavy", 0, 0)],
)
def test_bombardment_divides_hits_by_cover(air, die, ground, steps, tired):
    lab = duc_co("allied-combat", TWO, air=30, terrain={"2010": ground}).do(f"bombard 2010 with {air} air; done", die)
    assert (len(lab.hit()), len(lab.seen("fatigued"))) == (steps, tired)


def test_a_battery_has_two_shots_and_a_range():
    lab = duc_co("communist-combat", "a/32art 2010, sf1 2011, sf2 2012, cidg1 2013, cidg2 2014")
    assert "reaches only 3" in lab.refusal("bombard 2014 with a/32art")
    assert "no shot left" in lab.do("bombard 2011 with a/32art; bombard 2012 with a/32art").refusal(
        "bombard 2013 with a/32art"
    )
    assert lab.do("cancel 2011").allows("bombard 2013 with a/32art")


def test_maneuver_odds_efficiency_terrain_and_rounding():
    # 8 to 3 is 2:1. A 2, with +2 for the jungle, is D1R: half a step in cover 2, rounded up.
    lab = duc_co("communist-combat", f"{TWO}, sf1 2011", terrain={"2011": "light"})
    assert lab.do("attack 2011 with 2010 advance; done", 2).last("attack")["result"] == "D1R"
    # Efficiency 7 against 3 shifts by no more than two.
    scouts = Lab("allied-combat", "a/1/9 2010, a/h15 2011")
    assert "3 to 2 is 1.5:1, efficiency +2: column 3:1" in " ".join(scouts.preview("attack 2011 with a/1/9").details)
    assert (lab.hit(), lab.where("sf1"), lab.where("a/635/32")) == (["sf1"], "1912", "2011")


def test_support_shifts_the_roll_and_causes_no_loss():
    lab = duc_co("allied-combat", "a/635/32 2010, sf1 2011", air=30).do(
        "attack 2010 with sf1 support 21 air; done", 1, 8
    )
    assert (lab.last("attack")["modifiers"], lab.last("attack")["result"], lab.hit()) == ({"support": -3}, "AF1", [])


@pytest.mark.parametrize(
    ("die", "result", "dice"),
    [(4, "coordinated", (10, 8)), (5, "no support", (8,)), (6, "disordered", (8,)), (7, "piecemeal", ())],
)
def test_coordination(die, result, dice):
    lab = duc_co("communist-combat", "a/635/32 2010, b/635/32 2111, a/32art 2009, sf1 2011")
    assert (
        lab.do("attack 2011 with a/635/32, b/635/32 support a/32art; done", die, *dice).last("coordination")["result"]
        == result
    )


def test_us_and_arvn_together_coordinate_on_the_worst():
    lab = Lab("allied-combat", "a/1/7 2010, 1/42 2111, a/1/33 2011").do("attack 2011 with a/1/7, 1/42; done", 10)
    assert lab.last("coordination")["needs"] == 4


def test_an_assault_round_by_round():
    lab = duc_co("communist-combat", f"{TWO}, sf1 2011")
    # The defender's 3 hits on a 3. The attackers, now 6, hit on a 4.
    # Both pass, and fire at once: 2 hits on a 3, and 6 on a 4.
    lab.do("attack 2011 with 2010 by assault; done", 3, 4, 5, 5, 3, 4)
    assert [each["strength"] for each in lab.seen("volley")] == [3, 6, 2, 6]
    assert (lab.hit(), lab.where("a/635/32")) == (["a/635/32", "sf1", "b/635/32", "sf1"], "2011")


def test_at_most_four_assault():
    lab = duc_co("communist-combat", f"{TWO}, c/635/32 2010, d/635/32 2010, a/966/32 2111, sf1 2011")
    assert "At most 4" in lab.refusal("attack 2011 with 2010, 2111 by assault")


def test_losses_fall_on_full_units_then_the_least_efficient_and_artillery_last():
    lab = Lab(
        "communist-combat",
        "a/32art 2009, a/1/7 2011, b/1/7- 2011, 1/42 2011, a/1/21 2011",
        standing={"allied fire": "never"},
    )
    assert lab.do("done", 1).hit() == ["1/42", "a/1/7"]


def test_refusal_and_its_limits():
    lab = Lab("communist-combat", f"{TWO}, sf1 2011", "duc-co").do("attack 2011 with 2010; done", 5)
    assert (lab.where("sf1"), lab.seen("attack"), lab.hit()) == ("1912", [], [])
    guns = Lab("allied-combat", "a/32art 2010, 1/42 2011", "duc-co", standing={"communist fire": "never"})
    assert guns.do("attack 2010 with 1/42; done", 9).seen("refusal") == []


def test_a_retreat_into_a_zone_costs_a_step_and_a_105_is_lost():
    lab = duc_co("communist-combat", f"{TWO}, c/635/32 2012, sf1 2011").do("attack 2011 with 2010; done", 4)
    assert lab.hit() == ["sf1", "sf1"]
    battery = Lab(
        "communist-combat", "a/635/32 2010, b/635/32 2010, a/1/21 2011", standing={"allied fire": "never"}
    ).do("done", 6)
    assert (battery.last("attack")["result"], battery.where("a/1/21")) == ("D1R", None)
    assert ("cause" in battery.last("reduced"), battery.last("eliminated")["cause"]) == (False, "abandoned")


def test_a_stack_with_nowhere_to_go_stays_and_loses_a_step():
    # Vehicles cannot enter heavy jungle. 8 to 4 is 2:1, and efficiency makes it 3:1, where a 6 is D1R.
    jungle = dict.fromkeys(("2012", "1911", "1912", "2111", "2112"), "heavy")
    lab = duc_co("communist-combat", f"{TWO}, 1/42 2011", terrain=jungle).do("attack 2011 with 2010; done", 6)
    assert (len(lab.seen("trapped")), lab.seen("retreated"), lab.hit()) == (1, [], ["1/42", "1/42"])


def test_a_defender_who_asks_is_asked_at_each_step_and_no_die_is_rolled_twice():
    asks = {f"allied {choice}": "ask" for choice in ("refusal", "reaction", "fire", "retreats", "losses")}
    lab = duc_co("communist-combat", f"{TWO}, c/635/32 2010, sf1 2011, cidg1 2012", standing=asks, air=10)
    assert lab.do("attack 2011 with 2010; done").rules.awaiting(lab.state) == "allied"
    assert "refuse or stand" in lab.refusal("react cidg1")
    lab.do("refuse 2011", 10).do("react cidg1", 1).do("standing losses default")
    assert "10 air points left" in lab.refusal("fire with 11 air")
    lab.do("fire with 1 air", 10, 6).do("lose sf1").do("retreat to 2012")
    assert [each["dice"] for each in lab.events if each.get("dice")] == [[10], [1], [10], [6]]
    assert (lab.where("sf1"), lab.where("cidg1"), lab.state.air, lab.state.phase_id) == (
        "2012",
        "2012",
        9,
        "allied-movement",
    )


def test_one_order_lifts_a_battalion_with_its_battery():
    lab = Lab("allied-movement", "", terrain={"2010": "light", "1312": "light"})
    assert "cannot land in light jungle" in lab.refusal("lift 1/7 to 2010")
    assert "too heavy" in lab.refusal("lift 155mm to 2011")
    lab.do("lift 1/7 to lz falcon")
    assert {lab.where(id) for id in ("a/1/7", "b/1/7", "c/1/7", "a/1/21")} == {"1312"}
    assert "already moved" in lab.refusal("move a/1/7 to 1313")
    lab.do("lift 2/7 to 2011; lift 1/5 to 2012; lift 2/5 to 2013; lift a/2/19, b/2/19 to 2014")
    assert "4 Huey and 0 Chinook" in lab.refusal("lift c/2/19 to 2014")


@pytest.mark.parametrize(
    ("dice", "where", "hit", "fatigued", "back"),
    [
        ((3, 6), "2420", [], False, 0),
        ((3, 7), "2420", [], True, 0),
        ((2, 4), None, [], False, 3),
        ((1, 1), None, ["a/1/7"], False, 999),
    ],
)
def test_a_hot_landing(dice, where, hit, fatigued, back):
    lab = Lab("allied-movement", "c/966/32 2421").do("lift a/1/7 to 2420; done", *dice)
    assert (lab.where("a/1/7"), lab.hit(), bool(lab.seen("fatigued")), lab.state.flights["huey1"].back) == (
        where,
        hit,
        fatigued,
        back,
    )


def test_air_defence_turns_air_points_back_and_can_cost_one_for_good():
    lab = Lab("allied-combat", "a/1/7 2419, c/32art 2421", air=30, forts=["2421"]).do(
        "bombard 2421 with 10 air; done", 3, 1, 10
    )
    assert (lab.last("bombardment")["fire"], lab.state.air_lost) == (6, 1)


@pytest.mark.parametrize(("die", "missions"), [(7, 8), (8, 6)])
def test_a_flight_that_flew_twice_may_need_a_turn(die, missions):
    lab = Lab("allied-combat", "a/1/7 2010, a/1/33 2012, b/1/33 2012", terrain={"2012": "mountain"})
    lab.do("bombard 2012 with 5 gunships; done", *[10] * 6).do("done").do("done", die).do("done")
    assert [track.left for track in lab.view("allied").tracks if "gunship" in track.name] == [missions]


def test_a_raid_drafts_the_lift_the_preparation_and_the_attack():
    lab = Lab("allied-movement", "c/966/32 2421, d/966/32 2421", air=30, forts=["2421"]).do("raid plei gong with 1/7")
    assert [order.split()[0] for order in lab.orders] == ["lift"] * 4 + ["prepare"]
    lab.do("done", *[10, 1] * 3)
    (attack,) = lab.state.attacks
    assert (set(attack.units), lab.state.strikes["2421"].air, lab.state.strikes["2421"].guns) == (
        {"a/1/7", "b/1/7", "c/1/7"},
        21 - 4,
        ("a/1/21",),
    )
    assert lab.view("spectator").marks == ()


def test_a_hot_landing_shows_its_chances_as_a_cost():
    # With a battery the fire hits on 3 in 10. Then 1 in 10 downs the flight, and 3 in 10 turn it back.
    # Of the 88% that land, efficiency 6 fails 4 times in 10, and efficiency 7 fails 3.
    preview = Lab("allied-movement", "c/32art 2421").preview("lift a/1/7, a/1/9 to 2420")
    assert preview.warnings == () and preview.costs == (
        "A landing at 2420 is hot. Each flight: 3% shot down, with a step lost; 9% turned back. "
        "Fatigue: 35% for A/1/7; 26% for A/1/9.",
    )
    lab = Lab("allied-movement", "c/966/32 2421")
    assert "2% shot down, with a step lost; 6% turned back" in lab.preview("lift a/1/7 to 2420").costs[0]
    assert lab.preview("lift a/1/7 to 2419").costs == ()


def test_a_landing_beside_a_marker_costs_the_same_words_whatever_it_hides():
    gun, company = (
        Lab("allied-movement", f"{id}? 2011", "ia-drang").preview("lift a/1/7 to 2010").costs
        for id in ("a/32art", "a/7/66")
    )
    assert gun == company and "next to a marker" in gun[0] and "%" not in gun[0]
