"""How a scenario goes between two staffs, as a first test of its balance."""

import math
import time
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from engine.core.sides import SIDES
from engine.core.views import Result
from engine.table.catalogue import edition_from
from engine.table.local import LocalGame
from engine.table.matches.log import Identity
from engine.table.players import staff
from engine.table.runtime.planning import Lengthy

USUAL_GAMES, MOST_GAMES = 20, 100
MOST_SECONDS = 120
"""No game is begun after this."""


class Trial(NamedTuple):
    results: list[Result]
    cut_short: bool


def play(setup: str, seed: str) -> Result:
    """The same game as `hexumpire simulate` plays from that seed."""
    edition = edition_from(setup)
    game = LocalGame(edition, Identity.from_seed(edition.setup.game, seed), dict.fromkeys(SIDES, staff))
    game.run_computers()
    result = game.match.view(SIDES[0]).result
    assert result
    return result


async def trial(
    setup: str, games: int, offload: Callable[..., Awaitable[Any]], clock: Callable[[], float] = time.monotonic
) -> Trial:
    """A game at a time, so that other work takes its turn between them."""
    results, end = list[Result](), clock() + MOST_SECONDS
    try:
        while len(results) < games and clock() < end:
            results.append(await offload(Lengthy(play), setup, str(len(results) + 1)))
    except TimeoutError:
        pass
    return Trial(results, len(results) < games)


def interval(successes: int, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval, which holds for few games and for rates near 0 or 1.

    >>> interval(5, 10), interval(0, 10)
    ((0.237, 0.763), (0.0, 0.278))
    """
    z, share = 1.96, successes / trials
    middle, spread = share + z * z / (2 * trials), z * math.sqrt((share * (1 - share) + z * z / (4 * trials)) / trials)
    low, high = (round((middle + sign * spread) / (1 + z * z / trials), 3) for sign in (-1, 1))
    return abs(low), high
