"""Both set-ups, their special rules and their victory conditions, against the source."""

import pytest

from engine.bayonet import victory
from engine.core.errors import Illegal
from engine.core.orders import Order
from tests.bayonet.lab import Lab
from tests.games import finished, hot_seat

VILLAGES = {
    "966/32": ("Plei Gong", "2421"),
    "334/32": ("Plei Ngoc", "3017"),
    "635/32": ("Plei Loung", "2116"),
    "1/33": ("Thanh Binh", "2812"),
    "2/33": ("Plei Dan Ngoi", "2308"),
    "3/33": ("Plei Pan Lan", "1508"),
    "7/66": ("Plei Ya Krel", "0715"),
    "8/66": ("Plei Mok Den", "1017"),
    "9/66": ("Plei Ya Tong", "1519"),
}


def stacks(edition):
    found = {}
    for counter in hot_seat(edition).match.view("spectator").counters:
        found.setdefault(counter.hex, set()).add(counter.id)
    return found


def test_every_hex_in_the_source_is_at_its_place(duc_co):
    others = {
        "Doc Co": "1614",
        "Plei Mei": "3228",
        "LZ Falcon": "1312",
        "The Tea Plantation": "3310",
        "1st Cav HQ": "3702",
        "Old Pleiku": "3803",
    }
    for name, hex in (*VILLAGES.values(), *others.items()):
        assert duc_co.parser.names.hex(name) == hex


def test_duc_co_sets_up(duc_co):
    found, scenario = stacks(duc_co), duc_co.scenario
    assert (found["1614"], found["2812"]) == ({"cidg1", "cidg2", "sf1", "sf2"}, {"1/42"})
    assert set(scenario.zones) == {*(f"{c}/{b}/32" for c in "abcd" for b in (635, 966)), "a/32art", "b/32art"}
    assert {scenario.board.grid.distance(hex, "1614") for hex in scenario.zones["a/32art"]} == {0, 1, 2, 3}
    with pytest.raises(Illegal, match="within 3 hexes of Duc Co"):
        hot_seat(duc_co, "place 996/32 at 2014")


def test_duc_co_runs_four_turns_with_its_air_points_and_reinforcements(duc_co):
    events = finished(duc_co, "1", "idle", "idle").record().events
    phases = ["communist-movement", "communist-combat", "allied-movement", "allied-combat"]
    assert [each["phase"] for each in events if each["type"] == "phase"] == phases * 4
    assert [each["points"] for each in events if each["type"] == "air-points"] == [10, 15, 20, 20]
    arrivals = [
        (each["turn"], each["unit"], each["to"]) for each in events if each["type"] == "placed" and each["turn"]
    ]
    assert arrivals == [
        (2, "2/42", "2812"),
        (2, "2/1ab", "1312"),
        (2, "2/2ab", "1312"),
        (3, "3/42", "2812"),
        (3, "delta", "1312"),
    ]


def test_the_owner_chooses_an_entry_and_a_held_one_gives_way():
    lab = Lab("allied-movement", "a/635/32 2812", "duc-co", turn=2)
    assert "LZ Falcon, Plei Mok Den or Plei Loung" in lab.refusal("place 2/1ab at 1614")
    assert "turn 3" in lab.refusal("place delta at 1312")
    lab.do("place 2/1ab at plei mok den; place 2/2ab at plei loung; move 2/2ab to 1816; done")
    assert lab.edition.scenario.board.grid.distance(lab.where("2/42"), "2812") == 1


def offered(lab, *ids):
    return list(lab.rules.options(lab.view(lab.state.side), Order("place", {"units": ids}), "at"))


def test_each_reinforcement_has_the_sources_entries():
    lab = Lab("allied-movement", "", "duc-co", turn=3)
    assert [offered(lab, id) for id in ("2/1ab", "2/2ab", "delta")] == [["1312", "1017", "2116"]] * 3
    assert [offered(lab, id) for id in ("2/42", "3/42")] == [["2812"]] * 2


def test_no_other_hex_serves_while_a_listed_entry_is_open():
    lab = Lab("allied-movement", "a/635/32 1312", "duc-co", turn=2)
    assert offered(lab, "2/1ab") == ["1017", "2116"]
    assert "comes on at Plei Mok Den or Plei Loung" in lab.refusal("place 2/1ab at 1212")
    assert lab.do("done").where("2/1ab") == "1017"


def test_with_every_entry_closed_any_of_the_nearest_hexes_serves():
    lab = Lab("allied-movement", "a/635/32 1312, b/635/32 1017, c/635/32 2116", "duc-co", turn=2)
    theatre = lab.rules.theatre
    assert set(offered(lab, "2/1ab")) == theatre.board.around(frozenset({"1312", "1017", "2116"})) & theatre.home


def test_a_party_is_offered_only_what_each_of_it_may_take():
    lab = Lab("allied-movement", "sf1 1312, sf2 1312, cidg1 1312", "duc-co", turn=2)
    assert offered(lab, "2/1ab", "2/2ab") == ["1017", "2116"]


@pytest.mark.parametrize("level", [None, "novice", "staff"])
def test_the_66th_fills_its_entries_and_the_rest_come_on_beside_them(level):
    lab, entries = Lab("communist-movement", "cidg1 3228", "pleiku", turn=14), ("0927", "1028", "1129")
    if level:
        for advice in lab.rules.advise(lab.view("communist"), [], "1", level=level)[:-1]:
            lab.do(lab.edition.parser.write(advice.order))
    lab.do("done")
    theatre = lab.rules.theatre
    hexes = [each["to"] for each in lab.seen("placed") if each["unit"] not in theatre.weightless]
    # Twelve companies and three batteries, and each entry holds four.
    assert sorted(hexes[:12]) == sorted(entries * 4) and len(hexes) == 15
    assert set(hexes[12:]) <= theatre.board.around(frozenset(entries))


def test_a_full_entry_in_cambodia_gives_way_to_its_neighbours_there(tmp_path):
    path = tmp_path / "far.yaml"
    path.write_text(
        'format: 1\nid: far\ninclude: [ia-drang.yaml]\nredeploy: [{units: [20art], turn: 7, entries: ["0230"]}]'
    )
    lab = Lab("communist-movement", ", ".join(f"{c}/1/33 0230" for c in "abcd"), str(path), turn=7)
    assert offered(lab, "a/20art") == ["0130", "0131", "0229", "0231", "0330", "0331"]
    assert lab.do("done").where("a/20art") == "0130"


@pytest.mark.parametrize(("turn", "recovered"), [(1, []), (2, ["a/635/32"]), (3, [])])
def test_in_duc_co_fatigue_passes_only_as_turn_three_opens_and_away_from_the_enemy(turn, recovered):
    lab = Lab("allied-combat", "a/635/32! 2020, b/635/32! 1613, sf1! 1614", "duc-co", turn).do("done")
    assert [each["unit"] for each in lab.seen("recovered")] == recovered


@pytest.mark.parametrize(
    ("units", "winner", "points"),
    [("sf1 1614", "allied", -5), ("a/635/32 1614", "communist", 5), ("sf1 1613", "draw", 0)],
)
def test_duc_co_is_worth_five(units, winner, points):
    result = Lab("allied-combat", units, "duc-co", turn=4).do("done").state.result
    assert (result.winner, result.points) == (winner, points)


def test_each_step_is_worth_two():
    lab = Lab("allied-combat", "a/635/32 2020, b/635/32 1614", "duc-co", turn=4, air=3).do(
        "bombard 2020 with 3 air; done", 4
    )
    assert lab.state.result.as_json() == {
        "winner": "communist",
        "level": "Communist victory",
        "points": 1,
        "communist_points": 5,
        "allied_points": 4,
    }


def test_the_nine_villages_set_up(villages):
    found, theatre = stacks(villages), villages.rules.theatre
    assert found["3310"] == {"b/h15", "c/h15", "d/h15", "lfart", ""}
    assert (found["3309"], found["3311"], found["3410"]) == ({"a/h15", "lf1"}, {"lf2"}, {"lf3"})
    for battalion, (_, hex) in VILLAGES.items():
        (gun,) = found[hex] - {f"c/{battalion}", f"d/{battalion}", ""}
        assert len(found[hex]) == 4 and gun.endswith(f"/{battalion[-2:]}art")
        around = [near for near in theatre.board.neighbours[hex] if near in theatre.home]
        best = max(theatre.ground[near].defence for near in around)
        assert found[min(near for near in around if theatre.ground[near].defence == best)] == {
            f"a/{battalion}",
            f"b/{battalion}",
        }
    assert [found[hex] for hex in ("1614", "3228", "3702", "3803")] == [
        {"cidg1"},
        {"cidg2"},
        {"d/1/9"},
        {"1/42", "2/42", "3/42"},
    ]
    # 24 rifle companies, 3 scout troops, 9 batteries, 3 headquarters, and 11 ARVN and CIDG companies.
    assert len(found[None]) == 50
    assert sorted(hot_seat(villages).match.published.blanks.values()) == [
        *(f"blank{n}" for n in range(1, 7)),
        "hospital",
        "hq32",
        "hq33",
        "hq66",
    ]


def test_it_runs_seven_turns_with_the_allies_first_and_doing_nothing_is_a_decisive_defeat(villages):
    record = finished(villages, "1", "idle", "idle").record()
    phases = ["allied-movement", "allied-combat", "communist-movement", "communist-combat"]
    assert [each["phase"] for each in record.events if each["type"] == "phase"] == phases * 7
    first, *later = (each for each in record.events if each["type"] == "air-points")
    assert (first["points"], first["dice"]) == (30, [])
    assert [each["points"] for each in later] == [30 - 5 * ((each["dice"][0] - 1) // 2) for each in later]
    assert record.result.items() >= {"level": "Decisive Defeat", "villages": 0, "captured": 0, "steps_lost": 0}.items()


def test_refugees_slow_the_roads():
    for scenario, foot, vehicle in (("duc-co", "1 of", "½ of"), ("nine-villages", "2 of", "1 of")):
        lab = Lab("allied-movement", "sf1 2212, 1/42 2212", scenario)
        assert f": {foot}" in lab.preview("move sf1 to 2113").summary
        assert f": {vehicle}" in lab.preview("move 1/42 to 2113").summary
    assert ": 2 of" in Lab("allied-movement", "sf1 2112").preview("move sf1 to 2113").summary


def test_a_fort_has_cover_three_until_an_allied_unit_enters_that_hex():
    lab = Lab("allied-movement", "a/1/7 2420", forts=["2421", "3017"])
    assert "Cover 3" in lab.rules.explain_hex(lab.view("allied"), "2421")[1]
    lab.do("move a/1/7 to 2422 via 2421")
    assert "Cover 2" in lab.rules.explain_hex(lab.view("allied"), "2421")[1]
    assert lab.state.forts == {"3017"}


def test_only_hexes_within_two_of_a_friend_can_be_bombarded():
    lab = Lab("allied-combat", "a/1/7 2010, a/1/33 2012, b/1/33 2013", air=9)
    assert lab.allows("bombard 2012 with 3 air")
    assert "within 2 hexes" in lab.refusal("bombard 2013 with 3 air")
    assert Lab("allied-combat", "sf1 1614, a/635/32 2013", "duc-co", air=9).allows("bombard 2013 with 3 air")


@pytest.mark.parametrize(
    ("units", "orders", "dice"),
    [
        ("a/1/7 2420", "move a/1/7 to 2421; done", ()),
        ("a/1/7 2420", "move a/1/7 to 2422 via 2421; done", ()),
        ("", "lift a/1/7 to 2421; done", ()),
        ("lf1 2422", "lift a/1/7 to 2421; done", (10, 1)),
    ],
)
def test_a_unit_that_enters_an_empty_village_ends_its_fort_and_captures_its_blank(units, orders, dice):
    lab = Lab("allied-movement", units, forts=["2421", "3017"], blanks={"2421": "hq32", "3017": "hq33"})
    first, last = orders.split("; ")
    assert lab.do(first).seen("revealed") == [], "an order that can be undone shows no secret"
    assert (lab.do(last, *dice).state.forts, lab.state.seized) == ({"3017"}, ("hq32",))


def test_a_lift_that_is_turned_back_into_a_fort_ends_it_and_one_turned_back_from_a_fort_does_not():
    # Its own hex has filled, and the jungle leaves Plei Gong as the nearest landing.
    jungle = dict.fromkeys(("2419", "2320", "2321", "2520", "2521"), "light")
    units = "a/1/7 2420, b/1/7 2420, c/1/7 2420, a/2/7 2420, b/2/7 2419, lf1 3018"
    lab = Lab("allied-movement", units, terrain=jungle, forts=["2421", "3017"])
    lab.do("lift a/1/7 to 3017; move b/2/7 to 2420; done", 1, 2)
    assert (lab.where("a/1/7"), lab.state.forts) == ("2421", {"3017"})


def test_a_quiet_landing_is_not_told_under_a_hot_one():
    lab = Lab("allied-movement", "lf1 2011", forts=["2421"]).do("lift a/1/7 to 2010; lift b/1/7 to 2421; done", 10, 1)
    assert "scene" not in lab.last("unfortified")


@pytest.mark.parametrize(
    ("orders", "dice", "seized"),
    [
        ("bombard 2421 with 6 air", (1,), ()),
        ("bombard 2421 with 1 gunships", (10, 1), ()),
        ("bombard 2421 with a/1/21", (1,), ()),
        ("bombard 2421 with 6 air; attack 2421 with a/1/7 no advance", (1,), ()),
        ("bombard 2421 with 6 air; attack 2421 with a/1/7", (1,), ("hq32",)),
        ("attack 2421 with a/1/7 no advance", (1,), ("hq32",)),
        ("attack 2421 with a/1/7 by assault", (10, 1), ("hq32",)),
    ],
)
def test_a_blank_is_captured_by_a_unit_and_never_by_fire_alone(orders, dice, seized):
    units = "a/1/7 2420, a/1/21 2417, c/966/32- 2421"
    lab = Lab("allied-combat", units, air=30, forts=["2421"], blanks={"2421": "hq32"}).do(f"{orders}; done", *dice)
    assert (lab.where("c/966/32"), lab.state.seized) == (None, seized)
    assert ("" in [each.id for each in lab.view("allied").stack("2421")]) == (not seized)


def test_a_blank_stays_while_any_of_its_garrison_does():
    lab = Lab("allied-combat", "a/1/7 2420, c/966/32- 2421, d/966/32- 2421", forts=["2421"], blanks={"2421": "hq32"})
    assert (len(lab.do("attack 2421 with a/1/7; done", 1).hit()), lab.state.seized) == (1, ())


LEVELS = [
    "Decisive Defeat",
    "Substantial Defeat",
    "Marginal Defeat",
    "Marginal Victory",
    "Substantial Victory",
    "Decisive Victory",
]


def test_every_boundary_of_the_victory_levels(villages):
    def level(*counts):
        return LEVELS.index(victory.level(villages.rules.theatre.special.villages, *counts).name)

    assert [level(hexes, 0, 0) for hexes in range(11)] == [0, 0, 1, 1, 2, 2, 3, 4, 4, 5, 5]
    assert [level(4, captured, 0) for captured in range(5)] == [2, 2, 3, 3, 4]
    assert [level(6, 0, steps) for steps in (14, 15, 24, 25)] == [3, 2, 2, 1]
    assert (level(10, 4, 15), level(0, 2, 25), level(9, 4, 25)) == (5, 0, 5)


@pytest.mark.parametrize(
    ("steps", "level", "winner"),
    [
        (14, "Marginal Victory", "allied"),
        (15, "Marginal Defeat", "communist"),
        (24, "Marginal Defeat", "communist"),
        (25, "Substantial Defeat", "communist"),
    ],
)
def test_steps_lost_lower_the_result(steps, level, winner):
    six = "a/1/7 2421, b/1/7 3017, c/1/7 2116, a/2/7 2812, b/2/7 2308, c/2/7 1508"
    result = Lab("communist-combat", six, turn=7, steps_lost={"allied": steps}).do("done").state.result
    assert (result.level, result.winner) == (level, winner)


def test_only_occupied_villages_count_and_the_last_turn_warns_of_empty_ones():
    units = "a/1/7 2421, a/1/21 3310, b/1/7 2115, a/1/33 2812"
    assert not any("empty" in each for each in Lab("allied-movement", units, turn=6).preview("done").warnings)
    lab = Lab("allied-movement", units, turn=7, seized=("hq32", "blank1", "hospital"))
    assert "Plei Loung" in lab.preview("done").warnings[0] and "Thanh Binh" not in lab.preview("done").warnings[0]
    assert (
        lab.do("done; done; done; done").state.result.as_json().items()
        >= {"villages": 2, "captured": 2, "level": "Marginal Defeat"}.items()
    )
