"""Whole games on a part of the map, whose edge cuts through ranges, zones and retreats."""

from random import Random

import pytest

from engine.core.errors import ScenarioError
from engine.core.geometry.hexes import hex_at
from engine.table.players import PLAYERS
from engine.table.records import audit, record
from tests.core.test_hints import every_hint
from tests.games import finished
from tests.printed import edition, variant

AIRMOBILE = """\
units: {1/7: {reserve: yes, entries: [Duc Co]}, a/1/21: {reserve: yes, entries: [Duc Co]}}
tables: {scenario: {helicopters: {huey: 2, chinook: 1, gunship: 1}}}
"""


def tet(rng):
    return variant("tet-1968", f"turns: 3\nmap: {{part: [1404, {hex_at(rng.randint(19, 25), rng.randint(11, 20))}]}}")


def bayonet(rng):
    """Duc Co is in 1614."""
    one, other = (hex_at(16 + way * rng.randint(2, 5), 14 + way * rng.randint(2, 5)) for way in (-1, 1))
    return variant("duc-co", f"{AIRMOBILE}map: {{part: [{one}, {other}]}}")


def hinted(level):
    def play(rules, view, history, seed):
        if level != "random":
            every_hint(rules, view)
        return PLAYERS[level](rules, view, history, seed)

    return play


@pytest.mark.parametrize("text", [tet, bayonet])
@pytest.mark.parametrize("games", [3, pytest.param(100, marks=pytest.mark.soak)])
def test_games_on_a_part_end_cleanly(text, games):
    refusals = []
    for seed in range(games):
        rng = Random(seed)
        try:
            played = edition(text(rng))
        except ScenarioError as error:
            refusals.append(str(error))
            continue
        game = finished(played, str(seed), *map(hinted, rng.choices(["staff", "novice", "novice", "random"], k=2)))
        assert audit.verify(record.read(game.record().to_json())).checked
        assert all(each.hex in played.scenario.board for each in game.match.view("umpire").counters if each.hex)
    assert all("no room left" in each for each in refusals)
    assert len(refusals) <= games // 10
