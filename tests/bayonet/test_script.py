"""Each clause of the NVA's script. Plei Gong is 2421, and its neighbours are 2420, 2422, 2321, 2322, 2521 and 2522."""

from tests.bayonet.lab import Lab

QUIET = {"allied refusal": "never", "allied fire": "never"}
GARRISON = "c/966/32 2421, d/966/32 2421"


def rules_followed(lab):
    return [each["rule"] for each in lab.seen("scripted")]


def test_the_script_takes_no_orders():
    lab = Lab("communist-movement", GARRISON)
    assert "The orders now are done" in lab.refusal("move c/966/32 to 2420")
    assert "script" in lab.refusal("standing refusal always")


def test_1_a_garrison_never_moves_refuses_or_retreats():
    assert Lab("communist-movement", GARRISON).do("done").seen("moved") == []
    lab = Lab("allied-combat", f"{GARRISON}, a/1/7 2420, b/1/7 2420, c/1/7 2420, a/2/7 2420")
    # 16 to 8 is 2:1, and efficiency makes it 3:1. A 5 is D2R: one step in cover 2.
    lab.do("attack 2421 with 2420; done", 5)
    assert (lab.last("attack")["result"], lab.seen("refusal"), lab.seen("retreated"), len(lab.hit())) == (
        "D2R",
        [],
        [],
        1,
    )


def test_1_the_most_efficient_neighbour_reacts_if_there_is_room():
    others = "a/966/32 2321, a/7/66 2322, a/1/7 2420"
    assert (
        Lab("allied-combat", f"{GARRISON}, {others}").do("attack 2421 with a/1/7; done", 6, 4).where("a/7/66") == "2421"
    )
    full = Lab("allied-combat", f"{GARRISON}, b/966/32 2421, lf1 2421, {others}")
    assert full.do("attack 2421 with a/1/7; done", 4).seen("reaction") == []


def test_2_others_make_for_the_nearest_held_village_and_stop_beside_a_full_one():
    lab = Lab(
        "communist-movement", f"{GARRISON}, c/32art 2421, a/966/32 2419, b/966/32 2419, a/1/33 2812, lf1 2117"
    ).do("done")
    # Plei Loung is next to the local force, but is empty.
    assert [lab.where(id) for id in ("lf1", "a/966/32", "b/966/32")] == ["2421", "2420", "2420"]
    assert rules_followed(lab) == [1, 2]


def test_2_a_far_unit_goes_as_fast_as_it_can_and_with_no_village_stands_still():
    lab = Lab("communist-movement", f"{GARRISON}, a/966/32 3735").do("done")
    assert lab.edition.scenario.board.grid.distance(lab.where("a/966/32"), "3735") == 9
    assert Lab("communist-movement", "a/966/32 3735").do("done").where("a/966/32") == "3735"


def test_3_a_garrison_attacks_only_at_4_to_1_by_maneuver_and_does_not_advance():
    assert Lab("communist-combat", f"{GARRISON}, sf1 2420").do("done").seen("attack") == []
    lab = Lab("communist-combat", f"{GARRISON}, sf1- 2420", standing=QUIET).do("done", 5)
    assert ([each["kind"] for each in lab.seen("attack")], lab.where("sf1"), lab.seen("advanced")) == (
        ["maneuver"],
        None,
        [],
    )
    assert rules_followed(lab) == [3]


def test_4_others_maneuver_at_4_to_1_and_advance():
    lab = Lab("communist-combat", "a/966/32 2010, b/966/32 2010, sf1- 2011", standing=QUIET).do("done", 5)
    assert (lab.where("a/966/32"), lab.where("b/966/32"), rules_followed(lab)) == ("2011", "2011", [4])


def test_4_and_assault_at_2_to_1():
    lab = Lab("communist-combat", "a/966/32 2010, b/966/32 2010, a/1/7 2011", standing=QUIET)
    assert [each["kind"] for each in lab.do("done", 10, 10, 10, 10).seen("attack")] == ["assault"]
    assert rules_followed(Lab("communist-combat", "a/966/32 2010, b/966/32- 2010, a/1/7 2011").do("done")) == [0]


def test_5_batteries_shell_cover_of_1_or_2_until_their_shots_are_gone():
    units = f"{GARRISON}, c/32art 2421, a/1/7 2219, b/1/7 2418, c/1/7 2419, a/2/7 2619, b/2/7 2415"
    lab = Lab("communist-combat", units, terrain={"2219": "heavy", "2418": "light"}).do("done", 10, 10)
    assert [each["hex"] for each in lab.seen("bombardment")] == ["2418", "2419"]


def test_5_batteries_support_attacks_and_defend_any_unit_in_range():
    attack = Lab("communist-combat", f"{GARRISON}, c/32art 2421, sf1- 2420", terrain={"2420": "heavy"}, standing=QUIET)
    assert [each["side"] for each in attack.do("done", 10, 10).seen("support")] == ["communist"]
    defence = Lab("allied-combat", "c/32art 2421, a/966/32 2419, a/1/7 2418").do(
        "attack 2419 with a/1/7 by both; done", 10, 4, 10, 10, 10, 10, 10
    )
    assert [each["rule"] for each in (*defence.seen("support"), *defence.seen("defensive-fire"))] == [5, 5]


def test_6_air_defence_fires_whenever_it_may():
    def shots(units, air, *dice):
        return len(
            Lab("allied-combat", f"a/1/7 2419, {units}", air=30)
            .do(f"bombard 2421 with {air} air; done", *dice)
            .seen("air-defence")
        )

    assert (shots(GARRISON, 3, 10, 10), shots(GARRISON, 4, 10), shots(f"{GARRISON}, c/32art 2422", 30, 10, 10)) == (
        1,
        0,
        1,
    )
