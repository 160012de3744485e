"""Events as stories: what any ruleset's telling of them shares."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Final, TypeVar

from engine.core.actions import labels
from engine.core.event_kinds import Attack, Captured, Fatigued, Loss, Moved, Scored
from engine.core.events import Event, blow, dice_of, typed
from engine.core.geometry.board import Board
from engine.core.geometry.hexes import Hex
from engine.core.ruleset import Line, Ruleset
from engine.core.sides import PEOPLE
from engine.core.text import counted, listed, number
from engine.core.views import Mark, marks_of

AnyKind = TypeVar("AnyKind", bound=Event)

Told = tuple[Event, Line]
"""A line, and the event that it springs from."""

LOSSES: Final = ("eliminated", "reduced", "fatigued")
"""The types of event that harm a unit, the worst first."""

TAKEN = "taken"
"""The outcome of a fight in which the attacker took the hex."""

_VERBS = {"eliminated": "destroys", "reduced": "weakens", "fatigued": "exhausts"}
_MOST_SCORES = 8


def narrated(rules: Ruleset, events: Iterable[Event]) -> Sequence[Told]:
    events = list(events)
    return rules.narrate(events) if hasattr(rules, "narrate") else _one_by_one(rules, events)


def _one_by_one(rules: Ruleset, events: Sequence[Event]) -> list[Told]:
    """Within a phase, each topic's lines are gathered where its first line falls. The points scored come last."""
    told: list[Told] = []
    for phase in phases(events):
        groups: dict[object, list[Told]] = {}
        for index, event in enumerate(phase):
            if line := rules.describe(event):
                groups.setdefault(line.topic or index, []).append((event, line))
        told += (each for group in groups.values() for each in group)
    scores = [each for each in told if each[1].role == "score"]
    if len(scores) > 1:
        # A ruleset may score by a kind of its own, so long as that has `points`.
        total = sum(event["points"] for event, _ in scores)
        reasons = [line.text for _, line in scores]
        why = " · ".join(reasons) if len(reasons) <= _MOST_SCORES else f"{counted(len(reasons), 'line')} in /score"
        scores = [(scores[0][0], Line(f"{number(total, signed=True)} in all: {why}", "score"))]
    return [*(each for each in told if each[1].role != "score"), *scores]


def marks(rules: Ruleset, events: Iterable[Event]) -> list[Mark]:
    """The marks for some events, each blow with the outcome of its fight."""
    events = list(events)
    if not any(map(blow, events)):
        return marks_of(events)
    outcomes = {id(event): line.outcome for event, line in narrated(rules, events) if line.outcome}
    return marks_of({**each, "outcome": outcomes[id(each)]} if id(each) in outcomes else each for each in events)


def phases(events: Iterable[AnyKind]) -> Iterator[list[AnyKind]]:
    """The events of each phase. One that has ended closes with the event that opens the next."""
    phase: list[AnyKind] = []
    for event in events:
        phase.append(event)
        if typed(event)["type"] == "phase":
            yield phase
            phase = []
    if phase:
        yield phase


def place(board: Board, hex: Hex) -> str:
    """A hex as a headline names it: `Hue`, or `hex 1809 (west of Hue)`."""
    if hex in board.places:
        return board.name(hex)
    bearing = board.whereabouts(hex).partition(", ")[2].lstrip("0123456789 ")
    return f"hex {hex} ({bearing})" if bearing else f"hex {hex}"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def rolled(event: Event) -> str:
    """
    >>> rolled({"dice": [5, 2]})
    '🎲5 🎲2'
    """
    return " ".join(f"🎲{die}" for die in dice_of(event))


def harm(cause: str, losses: Sequence[Loss | Fatigued], name: Callable[[str], str] = str.upper) -> str:
    """What one cause did, with only the worst that befell each unit.

    >>> hits = [("reduced", "a"), ("eliminated", "a"), ("reduced", "b")]
    >>> harm("The assault", [{"type": type, "unit": id} for type, id in hits])
    'The assault destroys A and weakens B'
    """
    worst: dict[str, str] = {}
    for type in LOSSES:
        worst = {each["unit"]: type for each in losses if each["type"] == type} | worst
    units = {type: [name(id) for id in sorted(worst) if worst[id] == type] for type in LOSSES}
    deeds = [f"{_VERBS[type]} {listed(names)}" for type, names in units.items() if names]
    joiner = ", and " if any(len(names) > 1 for names in units.values()) else " and "
    return f"{cause} {', '.join(deeds[:-1])}{joiner}{deeds[-1]}" if len(deeds) > 1 else f"{cause} {deeds[0]}"


def doing(ids: Sequence[str], verb: str, name: Callable[[str], str] = str.upper) -> str:
    """
    >>> doing(["416"], "retreat"), doing(["416", "324b"], "advance")
    ('416 retreats', '416 and 324B advance')
    """
    return f"{listed(map(name, ids))} {verb}{'s' if len(ids) == 1 else ''}"


def as_step(line: Line) -> Line:
    """Outside a fight, a consequence has no headline to follow, and so stands by itself."""
    return Line(line.text, "step" if line.role == "consequence" else line.role)


def move_line(board: Board, move: Moved) -> Line:
    verb = "flies" if "by" in move else "moves"
    return Line(f"{move['unit'].upper()} {verb} from {board.name(move['from'])} to {board.name(move['to'])}", "routine")


def score_line(scored: Scored) -> Line:
    return Line(f"{number(scored['points'], signed=True)} {scored['reason']}", "score")


def capture_text(board: Board, capture: Captured, *, retaken: bool) -> str:
    name, people = board.name(capture["hex"]), PEOPLE[capture["side"]]
    return f"The {people} retake {name}" if retaken else f"{name} falls to the {people}"


def adjustments(amounts: Mapping[str, int]) -> list[str]:
    """
    >>> adjustments({"surprise": 2, "rough": 0, "river": -1})
    ['surprise +2', 'river −1']
    """
    return [f"{reason} {number(amount, signed=True)}" for reason, amount in amounts.items() if amount]


def odds_text(attack: float, defence: float, odds: str, shifts: Mapping[str, int], column: str) -> str:
    """
    >>> odds_text(7, 5, "1-1", {"surprise": 2}, "3-1")
    '7 to 5 is 1-1, surprise +2: column 3-1'
    """
    ratio = f"{number(attack)} to {number(defence)} is {odds}"
    return f"{ratio}, {', '.join(adjustments(shifts))}: column {column}" if any(shifts.values()) else ratio


def odds_lines(board: Board, event: Attack, attack: float, defence: float, odds: str) -> list[str]:
    """How an attack came to its odds, for whoever checks a roll."""
    return [
        f"{labels(event['units'])} attack {board.name(event['hex'])}.",
        f"Strengths: {number(attack)} against {number(defence)}.",
        f"Odds, rounded for the defender: {odds}.",
    ]


def modified(modifiers: Mapping[str, int]) -> str:
    """What follows the dice.

    >>> modified({"river": -1}), modified({})
    (' (river −1)', '')
    """
    return f" ({', '.join(adjustments(modifiers))})" if modifiers else ""


def shift_lines(shifts: Mapping[str, int]) -> list[str]:
    return [f"Shift for {reason}: {number(n, signed=True)}." for reason, n in shifts.items() if n] or ["No shift."]


def cells(column: Iterable[object], first_roll: int) -> str:
    """
    >>> cells(["Ar", "Dr"], 1)
    '1: Ar · 2: Dr'
    """
    return " · ".join(f"{roll}: {cell}" for roll, cell in enumerate(column, first_roll))
