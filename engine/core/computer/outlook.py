"""Each side's chance of winning, from what one viewer knows. docs/review.md gives the method."""

from math import exp
from typing import TYPE_CHECKING

from msgspec import Struct

from engine.core.computer.models import Model, Reading, model_for
from engine.core.sides import ALLIED, COMMUNIST, Side
from engine.core.views import Result, View

if TYPE_CHECKING:
    from engine.core.ruleset import Ruleset

_LIKE_A_BELL = 1.7
"""With this slope the logistic curve follows the normal one in the middle, and allows for more upsets at the ends."""
_SUREST = 12.0
_FOR_THE_MARGIN = 0.15
"""What it is worth to move the margin by its standard deviation at the start, beside 1 for a win."""
_UNFITTED_SPREAD = 20.0


class Outlook(Struct, frozen=True):
    communist: float
    allied: float
    draw: float
    points: float
    """The final score to expect, on the scale of the scenario's own."""

    def share(self, side: Side) -> float:
        """A side's chance of winning, with a draw counted as half.

        >>> Outlook(0.5, 0.25, 0.25, 14).share("allied")
        0.375
        """
        return (self.communist if side == COMMUNIST else self.allied) + self.draw / 2

    @classmethod
    def of(cls, result: Result) -> "Outlook":
        communist, allied, draw = (float(result.winner == each) for each in (COMMUNIST, ALLIED, "draw"))
        return cls(communist, allied, draw, result.points)


def outlook(rules: "Ruleset", view: View) -> Outlook | None:
    """None if no model has been fitted to this scenario's values. The view must not be a mere picture."""
    model = model_for(rules.scenario)
    if not model:
        return None
    return Outlook.of(view.result) if view.result else foresee(model, rules.reading(view), view.turn, view.phase)


def merit(rules: "Ruleset", view: View, side: Side) -> float:
    """What the general plays for: its chance of winning, and a little for the margin, which decides when that is sure.

    With no model it goes by the game's own first guesses, or else by the score, taken as the Communist's.
    """
    sign, model = 1 if side == COMMUNIST else -1, model_for(rules.scenario)
    won = Outlook.of(view.result).share(side) if view.result else None
    if not hasattr(rules, "reading"):
        return (0.5 if won is None else won) + sign * _FOR_THE_MARGIN * view.score.points / _UNFITTED_SPREAD
    reading, spread = rules.reading(view), model.spread(view.turn, view.phase) if model else _UNFITTED_SPREAD
    margin = reading.margin
    if won is None:
        margin = final_margin(model, reading, view.turn, view.phase)
        won = scattered(margin, spread, reading.drawn, margin).share(side)
    return won + sign * _FOR_THE_MARGIN * margin / (max(model.spreads.values()) if model else spread)


def final_margin(model: Model | None, reading: Reading, turn: int, phase: str) -> float:
    """What to expect of a game that is not over. With no model, each feature counts as its game first guessed."""
    to_come = model.margin.to_come(reading.features, turn, phase) if model else sum(reading.features.values())
    return reading.margin + to_come


def foresee(model: Model, reading: Reading, turn: int, phase: str) -> Outlook:
    margin = final_margin(model, reading, turn, phase)
    points = reading.points + model.points.to_come(reading.features, turn, phase) if model.points else margin
    return scattered(margin, model.spread(turn, phase), reading.drawn, points)


def scattered(margin: float, spread: float, drawn: tuple[float, float], points: float) -> Outlook:
    """The chances, if the final margin is scattered about a forecast."""
    allied, not_communist = (_below((edge - margin) / spread) for edge in drawn)
    return Outlook(1 - not_communist, allied, not_communist - allied, points)


def _below(deviations: float) -> float:
    return 1 / (1 + exp(-max(-_SUREST, min(_SUREST, _LIKE_A_BELL * deviations))))
