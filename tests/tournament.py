"""Series of seeded games on every core. A series is played once, however many tests ask for it."""

import os
from collections import Counter
from functools import cache, partial
from typing import NamedTuple

from engine.table.authoring import load
from engine.table.runtime.planning import process_pool
from tests.games import finished
from tests.tricks import TRICKS

_TOLD = ("attack", "captured", "score", "reduced", "eliminated")


class Played(NamedTuple):
    result: dict
    turns: int
    events: list

    @property
    def standing(self):
        """Higher is better for the Communist: who won, and then the points."""
        return ("allied", "draw", "communist").index(self.result["winner"]), self.result["points"]


@cache
def _edition(scenario, options):
    return load(scenario, options)


def play(edition, communist, allied, seed):
    """Each player is a name, or a function."""
    record = finished(edition, str(seed), *(TRICKS.get(each, each) for each in (communist, allied))).record()
    return Played(record.result, record.events[-1]["turn"], [each for each in record.events if each["type"] in _TOLD])


def _play(scenario, options, communist, allied, seed):
    return play(_edition(scenario, options), communist, allied, seed)


@cache
def series(scenario, games, communist="staff", allied="staff", options=(), first=1):
    with process_pool(min(games, os.cpu_count())) as pool:
        return list(pool.map(partial(_play, scenario, options, communist, allied), range(first, first + games)))


def winners(games):
    return Counter(game.result["winner"] for game in games)


def pairs(scenario, games, one="staff", other="novice", first=1):
    """Each seed's two games between two levels: with the first as the Communist, and with the second."""
    ours, theirs = (series(scenario, games, *levels, first=first) for levels in ((one, other), (other, one)))
    return list(zip(ours, theirs, strict=True))
