"""A base for a game's adviser, and the turns of phrase that every game's hints share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import zip_longest
from math import ceil
from typing import Generic, NamedTuple, TypeVar

from msgspec import structs

from engine.core.chances import percent
from engine.core.geometry.board import Board
from engine.core.geometry.hexes import Hex
from engine.core.hints import Hint, Overlay, Route, Shade
from engine.core.orders import Order
from engine.core.rules.position import BasePosition
from engine.core.rules.state import MapState
from engine.core.rules.tables import odds_column, ratios, within
from engine.core.ruleset import Adjudicator
from engine.core.sides import SIDES, Side
from engine.core.text import clipped, listed, number
from engine.core.views import View

S = TypeVar("S", bound=MapState)
P = TypeVar("P", bound=BasePosition)
Topic = Sequence[Hint]
"""Hints of one sort, the most pressing first."""

SURROUNDINGS = 2
"""How far from its hex a unit can stand and still bear on a fight, by joining it or by barring a retreat."""
NOBODY = "no unit that can attack is next to it yet"
MOST_HINTS = 6
_MOST_OF_A_TOPIC = 3
_MOST_NAMED = 2
_KINDS = "danger", "chance", "unused"


class BaseAdviser(ABC, Generic[S, P]):
    gathering: tuple[str, ...]
    """The verbs that bring units to a fight, and need no dice."""

    def __init__(self, rules: Adjudicator[S], position_of: Callable[[View[S]], P]) -> None:
        self._rules, self._position_of = rules, position_of

    def attention(self, view: View[S]) -> Sequence[Hint]:
        if view.viewer not in SIDES or view.result:
            return ()
        return shortlist(self._concerns(self._position_of(view), view.viewer))

    def prospects(self, view: View[S], order: Order | None = None) -> Sequence[Hint]:
        """An order whose units have all acted is taken to be the one just given, and is answered as they now stand."""
        if "done" not in (open := self._rules.open_verbs(view)):
            return ()
        position = self._position_of(view)
        if not order:
            return self._odds(position, None)
        if order.verb not in open or order.verb not in (*self.gathering, "attack"):
            return ()
        verb = next(verb for verb in self._rules.verbs if verb.name == order.verb)
        ids = verb.units_in(order)
        if order.verb == "attack" or (ids and view.known.acted.issuperset(ids)):
            return self._odds(position, order)
        is_whole = all(slot.optional or slot.name in order.args for slot in verb.slots)
        if not is_whole or self._rules.refusal(view, order):
            return self._odds(position, order) if order.one("target") and not ids else ()
        after = self._rules.apply(view.known, position.side, order).state
        return self._odds(self._position_of(structs.replace(view, known=after)), order)

    def routes(self, view: View[S], partial: Order) -> Mapping[Hex, Route]:
        """Given a destination, the route to that alone. Of a stack, that of the unit with the least to spare."""
        verb = next((verb for verb in self._rules.verbs if verb.name == partial.verb), None)
        if not verb or not any(slot.name == "to" and not slot.optional for slot in verb.slots):
            return {}
        goals = [hex for hex in self._rules.options(view, partial, "to") if partial.one("to") in ("", hex)]
        return self._routes(self._position_of(view), partial, goals) if goals else {}

    @abstractmethod
    def overlays(self, view: View[S]) -> Sequence[Overlay]: ...

    @abstractmethod
    def _concerns(self, position: P, side: Side) -> Iterable[Topic]:
        """The most pressing first. The side need not be the one that is to act."""

    @abstractmethod
    def _odds(self, position: P, order: Order | None) -> Sequence[Hint]:
        """Of the acting side's attacks. An order that moves units has been carried out, if it could be."""

    @abstractmethod
    def _routes(self, position: P, partial: Order, goals: Sequence[Hex]) -> Mapping[Hex, Route]: ...


def shortlist(topics: Iterable[Topic]) -> list[Hint]:
    """Each topic has a line before any has two, and what is unused always has one."""
    rounds = zip_longest(*(topic[:_MOST_OF_A_TOPIC] for topic in topics))
    hints = [hint for each in rounds for hint in each if hint]
    unused = [hint for hint in hints if hint.kind == "unused"][:1]
    kept = [*unused, *(hint for hint in hints if hint not in unused)][:MOST_HINTS]
    return sorted(kept, key=lambda hint: _KINDS.index(hint.kind))


def still_to_attack(board: Board, hexes: Sequence[Hex], *, brief: bool) -> Hint:
    if brief:
        hexes = sorted(hexes, key=lambda hex: hex not in board.places)
    names = [board.name(hex) for hex in hexes]
    if brief and len(names) > _MOST_NAMED + 1:
        names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED} more"]
    return Hint("unused", f"You could still attack {clipped(listed(names), 200)}.", hexes[0])


def spot(board: Board, hex: Hex) -> str:
    """`Hue`, or `1809 (west of Hue)`."""
    name, _, bearing = board.whereabouts(hex).partition(", ")
    return board.name(hex) if hex in board.places or not bearing else f"{name} ({bearing})"


def near(board: Board, hex: Hex, others: Iterable[Hex], radius: int) -> list[Hex]:
    distance = board.grid.distance
    return [other for other in others if distance(hex, other) <= radius]


def joined(position: BasePosition, order: Order | None, targets: Sequence[Hex]) -> list[Hex]:
    """The targets that an order bears on. With none, all of them."""
    if not order:
        return list(targets)
    if order.one("target"):
        return [order.one("target")] if order.one("target") in position.board else []
    beside = _beside(position, (*order.many("units"), order.one("unit")))
    return [hex for hex in targets if hex in beside]


def _beside(position: BasePosition, ids: Iterable[str]) -> frozenset[Hex]:
    pieces = position.state.pieces
    return position.board.around(frozenset(pieces[id].hex for id in ids if id in pieces))


class Verdict(NamedTuple):
    """On an attack."""

    words: str
    chance: float = 0

    def between(self, before: str, after: str) -> "Verdict":
        return Verdict(f"{before}{self.words}{after}", self.chance)


def likeliest_first(position: BasePosition, verdicts: Mapping[Hex, Verdict]) -> list[Hint]:
    """What the draft has approached leads, and places come before open country."""
    board, approached = position.board, _beside(position, position.state.acted)
    ranked = sorted(verdicts, key=lambda hex: (hex not in approached, hex not in board.places, -verdicts[hex].chance))
    return [Hint("chance", f"{spot(board, hex)}: {verdicts[hex].words}", hex) for hex in ranked]


def odds_line(
    columns: tuple[str, ...], attack: float, defence: float, shifts: Mapping[str, int], chance: float, aim: str
) -> str:
    """The column, the chance, and how much more strength would earn a better column.

    >>> odds_line(("1-1", "2-1", "3-1"), 8, 6, {}, 1 / 3, "take it")
    '8 to 6, 1-1, 33% to take it; 4 more for 2-1'
    >>> odds_line(("1-1", "2-1", "3-1"), 8, 6, {"river": -1}, 0, "take it")
    '8 to 6, 1-1 (river −1), 0% to take it; 10 more for 2-1'
    """
    least, shift = ratios(columns), sum(shifts.values())

    def column(strength: float) -> int:
        return within(columns, odds_column(least, strength, defence) + shift)

    reasons = ", ".join(f"{reason} {number(by, signed=True)}" for reason, by in shifts.items() if by)
    why = f" ({reasons})" if reasons else ""
    line = f"{number(attack)} to {number(defence)}, {columns[column(attack)]}{why}, {percent(chance)} to {aim}"
    wanted = (ceil(round(ratio * defence - attack, 6)) for ratio in least)
    more = next((more for more in wanted if more > 0 and column(attack + more) > column(attack)), 0)
    return f"{line}; {more} more for {columns[column(attack + more)]}" if more else line


def shaded(hexes: Iterable[Hex], side: Side | None = None) -> tuple[Shade, ...]:
    return tuple(Shade(hex, side) for hex in sorted(hexes))


def zones_of_control(position: BasePosition, effects: Mapping[Side, str]) -> list[Overlay]:
    """`effects` says what each side's zones do to the other."""
    return [
        Overlay(f"{side.title()} zones of control", effects[side], shaded(position.zoc(side), side)) for side in SIDES
    ]
