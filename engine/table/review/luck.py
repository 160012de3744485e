"""What a roll was worth, beside what else might have been rolled."""

from collections.abc import Iterable
from statistics import fmean, pvariance
from typing import NamedTuple

from engine.core.computer.models import model_for
from engine.core.computer.outlook import Outlook, final_margin, outlook, scattered
from engine.core.dice import Dice, Draw
from engine.core.ruleset import Ruleset, State
from engine.core.setup import sha256
from engine.core.sides import UMPIRE
from engine.core.views import View


class Luck(NamedTuple):
    """In the units of `forecast`."""

    gain: float = 0
    """What the dice gave, less what they give on average."""
    variance: float = 0


def total(lucks: Iterable[Luck]) -> Luck:
    return Luck(*map(sum, zip(Luck(), *lucks, strict=True)))


def forecast(rules: Ruleset, view: View) -> float:
    """The final margin to expect or, with no model, the present score."""
    if not (model := model_for(rules.scenario)):
        return view.score.points
    reading = rules.reading(view)
    return reading.margin if view.result else final_margin(model, reading, view.turn, view.phase)


class _Loaded(Dice):
    """Its first die shows a given face."""

    def __init__(self, n: int, face: int) -> None:
        super().__init__("review", n, sha256(str(face)), "0")
        self._first = face

    def _face(self, k: int, sides: int) -> int:
        return super()._face(k, sides) if k else 1 + self._first % sides


def of_draw(rules: Ruleset, before: State, after: State, draw: Draw, tries: int) -> Luck:
    """A single die is tried on each of its faces, and more dice `tries` times."""
    sides = [roll.sides for roll in draw.rolls for _ in roll.dice]
    if len(sides) == 1:
        others: list[Dice] = [_Loaded(draw.n, face) for face in range(sides[0])]
    else:
        others = [Dice("review", draw.n, sha256(str(n)), "0") for n in range(tries if sides else 0)]
    values = [forecast(rules, rules.view(rules.resolve(before, dice).state, UMPIRE)) for dice in others]
    return Luck(forecast(rules, rules.view(after, UMPIRE)) - fmean(values), pvariance(values)) if values else Luck()


def without(rules: Ruleset, view: View, luck: Luck) -> Outlook | None:
    """The chances that a phase's orders had earned before its dice fell. `view` is as the phase ended."""
    model, actual = model_for(rules.scenario), outlook(rules, view)
    if not model or not actual or not luck.variance:
        return actual
    doubt = 0 if view.result else model.spread(view.turn, view.phase) ** 2
    margin = forecast(rules, view) - luck.gain
    return scattered(margin, (doubt + luck.variance) ** 0.5, rules.reading(view).drawn, actual.points)
