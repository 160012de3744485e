"""The fitted models of who will win: what they read, their weights, and which scenario each one serves."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any, Final
from weakref import WeakKeyDictionary

import msgspec
from msgspec import Struct

from engine.core.setup import Setup, canonical, sha256
from engine.core.views import View

if TYPE_CHECKING:
    from engine.core.scenario import Scenario

FOLDER = files("scenarios") / "chances"
BASE: Final = "base"
"""The weight that belongs to no feature."""
STYLES: Final = ("historical",)
"""Options that change how the computer plays, and no rule. One model serves with them or without."""


class Reading(Struct, frozen=True):
    """What a game makes of one view."""

    points: float
    """The view's score."""
    margin: float
    """What would decide the game if it ended now. More is better for the Communist. Often it is just the score."""
    drawn: tuple[float, float]
    """The Allies win with a margin below the first, and the Communist with one above the second."""
    features: dict[str, float]
    """Each is a first guess at how far one thing will yet move the margin. A fit scales it, but keeps its sign."""


class Weights(Struct, frozen=True):
    turns: tuple[int, ...]
    """The turns that have weights of their own. Those between them get a blend."""
    phases: dict[str, dict[str, tuple[float, ...]]]
    """By phase and feature, a weight for each of those turns."""

    def to_come(self, features: Mapping[str, float], turn: int, phase: str) -> float:
        if not (weights := self.phases.get(phase)):
            return 0
        return sum(
            share * (weights[BASE][n] + sum(weights[name][n] * features[name] for name in features if name in weights))
            for n, share in blend(self.turns, turn)
        )


class Model(Struct, frozen=True, omit_defaults=True):
    scenario: str
    fingerprint: str
    games: int
    """How many it was fitted to."""
    margin: Weights
    spreads: dict[str, float]
    """By step, the standard deviation of the final margin about its forecast."""
    points: Weights | None = None
    """Only where the margin is not the score."""
    fitted_to: tuple[str, ...] = ()
    """The ids of those games, which a check of its calls leaves out."""

    def spread(self, turn: int, phase: str) -> float:
        """A step that no game reached is as uncertain as the last that one did."""
        return self.spreads.get(f"{turn}.{phase}") or min(self.spreads.values())


def blend(turns: Sequence[int], turn: int) -> list[tuple[int, float]]:
    """Which of some turns stand for another, and by how much.

    >>> blend((1, 5, 6), 0), blend((1, 5, 6), 2), blend((1, 5, 6), 6)
    ([(0, 1)], [(0, 0.75), (1, 0.25)], [(2, 1)])
    """
    n = max(0, bisect_right(turns, turn) - 1)
    if turn <= turns[n] or n == len(turns) - 1:
        return [(n, 1)]
    share = (turn - turns[n]) / (turns[n + 1] - turns[n])
    return [(n, 1 - share), (n + 1, share)]


def share_left(view: View, turns: int) -> float:
    """How much of the game is still to be played, counting this turn as half."""
    return min(1, (turns - view.turn + 0.5) / turns)


def variants(setup: Setup) -> list[str]:
    return sorted(name for name, option in setup.options.items() if option.on and name not in STYLES)


def fingerprint(setup: Setup) -> str:
    """Names the values that bear on play. Titles, briefings, lessons, colours and art are not among them."""
    chart = setup.map
    values = {
        "game": (setup.game, setup.turns, setup.solitaire, variants(setup), setup.tables),
        "grid": (chart.layout, chart.columns, chart.rows, chart.terrain_grid.split(), chart.area_grid.split()),
        "terrain": (chart.terrain_at, {key: (each.name, each.in_play) for key, each in chart.terrain.items()}),
        "areas": {key: (each.name, each.country) for key, each in chart.areas.items()},
        "places": [(each.name, each.hex, each.kind) for each in chart.places],
        "ways": ([each.hexes.split() for each in chart.roads], [each.hexsides.split() for each in chart.rivers]),
        "forces": {each.id: each.side for each in setup.forces},
        "units": [_without(unit, "name", "symbol", "aliases") for unit in setup.units],
    }
    values |= {"part": chart.part} if chart.part else {}
    return sha256(canonical(values))[:16]


def _without(value: Struct, *keys: str) -> dict[str, Any]:
    return {key: each for key, each in msgspec.to_builtins(value).items() if key not in keys}


@cache
def shipped() -> dict[str, Model]:
    """By fingerprint."""
    texts = (file.read_bytes() for file in sorted(FOLDER.iterdir(), key=str) if file.name.endswith(".json"))
    return {model.fingerprint: model for model in (msgspec.json.decode(text, type=Model) for text in texts)}


_fingerprints: "WeakKeyDictionary[Scenario, str]" = WeakKeyDictionary()


def model_for(scenario: "Scenario") -> Model | None:
    if scenario not in _fingerprints:
        _fingerprints[scenario] = fingerprint(scenario.setup)
    return shipped().get(_fingerprints[scenario])
