"""The tables that players get, played at their boundaries. Each expected value is read from the rules page."""

import re
from importlib import resources

import pytest

from engine.core.loading import files
from engine.core.orders import Order
from engine.core.views import LedgerLine
from tests.tet import lab as laboratory
from tests.tet.lab import Lab

LINES = (resources.files("scenarios") / "tet/rules.md").read_text(encoding="utf-8")
PAGE = " ".join(LINES.replace("½", ".5").split())


def said(pattern):
    return re.search(pattern, PAGE).groups()


@pytest.fixture(scope="module")
def shipped():
    return files.load("tet-1968")


@pytest.fixture
def blank_map(monkeypatch, shipped):
    monkeypatch.setattr(laboratory, "_real", lambda: shipped)


@pytest.fixture
def real_map(monkeypatch, tet):
    monkeypatch.setattr(laboratory, "Edition", lambda setup: tet)
    monkeypatch.setattr(laboratory, "_setup", lambda *ground: None)


@pytest.mark.parametrize(
    ("attackers", "defender", "column"),
    [
        ("416", "26mar", "1-3"),  # 2 to 5
        ("416", "196", "1-2"),  # 2 to 4
        ("2nva", "26mar", "1-2"),  # 4 to 5
        ("304", "26mar", "1-1"),  # 5 to 5
        ("304", "1arvn", "1-1"),  # 5 to 3
        ("325c", "1arvn", "2-1"),  # 6 to 3
        ("304", "2arvn", "2-1"),  # 5 to 2
        ("325c", "2arvn", "3-1"),  # 6 to 2
        ("304, 416", "2arvn", "3-1"),  # 7 to 2
        ("2nva", "51arvn", "4-1"),  # 4 to 1
        ("304, 2nva", "2arvn", "4-1"),  # 9 to 2
        ("304", "51arvn", "5-1"),  # 5 to 1
        ("304, 325c", "2arvn", "5-1"),  # 11 to 2
        ("325c", "51arvn", "6-1"),  # 6 to 1
        ("304, 325c", "51arvn", "6-1"),  # 11 to 1
    ],
)
def test_each_combat_column_at_both_its_ends(blank_map, attackers, defender, column):
    head, _, *rows = (
        line.strip("| ").split(" | ")
        for line in re.search(r"\| d6 \| 1-3 \| 1-2.*?\n\n", LINES, re.S)[0].split("\n")[:8]
    )
    units = ", ".join(f"{id} 1414" for id in attackers.split(", "))
    lab = Lab("communist-combat", f"{units}, {defender} 1514", options=["lasting-supply"])
    start = lab.state
    for die, row in enumerate(rows, 1):
        lab.state = start
        attack = lab.do(f"attack 1514 with {attackers}", die).last("attack")
        assert (attack["column"], attack["result"]) == (column, row[head.index(column)])


def west_of(hex, hexes):
    return f"{int(hex[:2]) - hexes:02}{hex[2:]}"


def test_attack_supply_from_a_spent_unit(blank_map):
    reach = int(*said(r"It reaches (\d+) hexes from a supply centre"))
    units = f"196 1615, 2nva 1515, s1 {west_of('1515', reach)}, s2 {west_of('1515', reach + 1)}"
    lab = Lab("communist-combat", units)
    assert not lab.allows("attack 1615 with 2nva using s2")
    assert lab.do("attack 1615 with 2nva using s1", 4).last("attack")["attack"] == 4


@pytest.mark.parametrize(("beyond", "strength"), [(0, 4), (1, 2)])
def test_attack_supply_from_a_centre(blank_map, beyond, strength):
    row = 1 + int(*said(r"It reaches (\d+) hexes from a supply centre")) + beyond
    lab = Lab("communist-combat", f"2nva 01{row:02}, 196 01{row + 1:02}")
    assert lab.do(f"attack 01{row + 1:02} with 2nva", 4).last("attack")["attack"] == strength


@pytest.mark.parametrize(("beyond", "supplied"), [(0, True), (1, False)])
def test_general_supply(blank_map, beyond, supplied):
    away = int(*said(r"It reaches (\d+) hexes from a centre or a supply unit")) + beyond
    by_unit = Lab("communist-combat", f"196 1615, 2nva 1515, s1 {west_of('1515', away)}")
    by_centre = Lab("communist-combat", f"2nva 01{away + 1:02}, 196 01{away + 2:02}")
    assert by_unit.allows("attack 1615 with 2nva") == by_centre.allows(f"attack 01{away + 2:02} with 2nva") == supplied


@pytest.mark.parametrize(("beyond", "strength"), [(0, 4), (1, 2)])
def test_allied_supply(blank_map, beyond, strength):
    column = 10 + int(*said(r"An Allied unit is supplied within (\d+) hexes")) + beyond
    lab = Lab("allied-combat", f"196 {column}10, 416 {column + 1}10", held=["1806"])
    assert lab.do(f"attack {column + 1}10 with 196", 4).last("attack")["attack"] == strength


def test_the_result_on_each_side_of_every_level(real_map):
    limits = map(
        float, said(r"The levels: up to ([\d.]+), .*? up to ([\d.]+), .*? up to ([\d.]+), .*? up to ([\d.]+),")
    )
    levels = [
        ("Allied decisive victory", "allied"),
        ("Allied marginal victory", "allied"),
        ("Draw", "draw"),
        ("Communist marginal victory", "communist"),
        ("Communist decisive victory", "communist"),
    ]
    for n, limit in enumerate(limits):
        for points, level in ((limit, levels[n]), (limit + 0.5, levels[n + 1])):
            result = Lab("allied-combat", "", turn=5, ledger=(LedgerLine(1, "So far", points),)).do("done").state.result
            assert (result.points, result.level, result.winner) == (points, *level)


def regions():
    """Each region's name and points, and its places' names, kinds, garrisons and points."""
    chapter = PAGE[PAGE.index("## Places and regions") : PAGE.index("## The map")]
    for name, points, places in re.findall(r"\*\*([^*]+), (\d+)\*\*: ([^*]+)", chapter):
        yield name, int(points), re.findall(r"(\w[\w ]*?)( \(base\))? (\d+), (\d+)/(\d+)", places)


def final_points(**state):
    return {line.reason: line.points for line in Lab("allied-combat", "", turn=5, **state).do("done").state.ledger}


def test_every_prize(real_map, tet):
    board = tet.scenario.board
    cities, base = map(int, said(r"\+(\d) for Hue, Saigon East or Saigon West; \+(\d) for Khe Sanh"))
    rents = {"Hue": cities, "Saigon East": cities, "Saigon West": cities, "Khe Sanh": base}
    assert {board.locate(name) for _, _, places in regions() for name, *_ in places} == set(tet.rules.theatre.places)
    for region, bonus, places in regions():
        hexes = [board.locate(name) for name, *_ in places]
        held, lost = final_points(held=hexes, taken=hexes), final_points(taken=hexes)
        assert not lost
        assert held[f"{region} region held"] == bonus
        assert f"{region} region held" not in final_points(held=hexes[1:], taken=hexes)
        for name, base, _, whole, seized in places:
            rent = rents.get(name, not base)
            assert held[f"{name} held at the end"] == int(whole) - int(seized)
            assert held.get(f"{name} held this turn", 0) == rent


@pytest.mark.parametrize(("turn", "times"), [(1, 1), (3, 1), (4, 2), (5, 2)])
def test_every_seizure(real_map, tet, turn, times):
    theatre = tet.rules.theatre
    assert said(r"each time and \*\*(\w+) on turns 4 and 5") == ("double",)
    for name, *_, seized in (place for *_, places in regions() for place in places):
        hex = theatre.board.locate(name)
        beside = min(theatre.home.intersection(theatre.board.neighbours[hex]) - set(theatre.places))
        lab = Lab("communist-movement", f"416 {beside}", turn=turn, fallen=[hex], taken=[hex]).do(f"move 416 to {hex}")
        assert [(line.reason, line.points) for line in lab.state.ledger] == [(f"{name} seized", int(seized) * times)]


def test_every_garrison(real_map, tet):
    theatre = tet.rules.theatre
    for name, _, garrison, *_ in (place for *_, places in regions() for place in places):
        hex = theatre.board.locate(name)
        beside = min(theatre.home.intersection(theatre.board.neighbours[hex]) - set(theatre.places))
        lab = Lab("communist-combat", f"416 {beside}").do(f"attack {hex} with 416", 4)
        assert lab.last("attack")["defence"] == int(garrison)


def test_a_reserve_enters_at_the_listed_ports_while_they_are_held(real_map, tet):
    names = re.split(", | or ", *said(r"A reserve enters at (.*?), if the Allies"))
    ports = [tet.scenario.board.locate(name) for name in names]
    for lost in range(len(ports)):
        lab = Lab("allied-movement", "", held=ports[:lost])
        partial = Order("reserve", {"unit": "3/82"})
        assert set(lab.rules.options(lab.view("allied"), partial, "at")) == set(ports[lost:])


def test_a_division_that_is_reduced_and_then_trapped_costs_four(blank_map):
    ring = "196 1110, 198 1310, 199 1209, 173 1309, 1/101 1211, 3/101 1311"
    lab = Lab("allied-combat", f"304 1210, {ring}").do("attack 1210 with 196, 198, 199, 173, 1/101, 3/101", 6)
    assert (lab.where("304"), [each["points"] for each in lab.seen("score")]) == (None, [-3, -1])
