"""The fights, or the news, that mattered most in a phase."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from engine.core.events import Event, blow, place_of
from engine.core.geometry.hexes import Hex
from engine.core.narration import narrated
from engine.core.ruleset import Ruleset
from engine.core.sides import UMPIRE
from engine.table.review.luck import forecast

_MOST_FIGHTS = 3
_LEAST_SHARE = 0.25
"""Of the weightiest fight's effect, for another to be told beside it."""


class Account(NamedTuple):
    hexes: list[Hex]
    """Where the fights that did most for the swing were, the weightiest first, or else where the phase's news was."""
    headlines: list[str]
    exception: str = ""
    """The headline of the weightiest fight that went the other way."""


def account(rules: Ruleset, earlier: Sequence[Event], events: Sequence[Event], swing: float) -> Account:
    """How a phase came to swing, in a few of its own headlines."""
    told = [(place_of(event), line) for event, line in narrated(rules, events) if line.role in ("headline", "news")]
    last = {hex: line.text for hex, line in told if line.role == "headline"}
    effects = {hex: effect * swing for hex, effect in _effects(rules, earlier, events).items() if hex in last}
    if not effects:
        news = told[:_MOST_FIGHTS]
        return Account(list(dict.fromkeys(hex for hex, _ in news if hex)), [line.text for _, line in news])
    first, *rest = sorted(effects, key=lambda hex: -effects[hex])
    least = max(0, _LEAST_SHARE * effects[first])
    hexes = [first, *(hex for hex in rest if effects[hex] >= least)][:_MOST_FIGHTS]
    exception = last[rest[-1]] if rest and effects[rest[-1]] < -least else ""
    return Account(hexes, [last[hex] for hex in hexes], exception)


def _effects(rules: Ruleset, earlier: Sequence[Event], events: Sequence[Event]) -> dict[Hex, float]:
    """How far the fighting in each hex moved the forecast."""
    starts = [n for n, event in enumerate(events) if event["type"] == blow(event)]
    if not starts:
        return {}
    end = next((n for n in range(starts[-1], len(events)) if events[n]["type"] == "phase"), len(events))
    values = [forecast(rules, rules.recall([*earlier, *events[:n]], UMPIRE)) for n in (*starts, end)]
    moved: dict[Hex, float] = defaultdict(float)
    for n, (before, after) in zip(starts, pairwise(values), strict=True):
        moved[events[n]["hex"]] += after - before
    return moved
