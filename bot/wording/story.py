"""Events as a story in Discord's markdown."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from bot.message import plain
from engine.core.dice import Draw
from engine.core.events import Event
from engine.core.ruleset import Line, Ruleset
from engine.core.setup import sha256
from engine.core.text import counted, number

_MOST_ROUTINE = 6
_ICONS = {"attack": "⚔️", "bombardment": "💥", "activation": "🎲", "declared": "⚔️", "hot-landing": "🚁"}


def told(rules: Ruleset, events: Iterable[Event], *, routine: bool = True) -> list[str]:
    """Each headline with its consequences, then the points scored. Many routine lines are left to the map."""
    lines: list[str] = []
    small: list[str] = []
    points: list[float] = []
    reasons: list[str] = []
    in_story = False
    for event, line in _by_topic(rules, events):
        if not line:
            in_story &= event["type"] != "phase"
            continue
        first, *rest = map(plain, line.text.splitlines())
        if line.role == "headline":
            lines += [*[""] * bool(lines), f"{_ICONS.get(event['type'], '▸')} **{first}**", *rest]
            in_story = True
        elif line.role == "step":
            lines.append(first)
        elif line.role == "score":
            points.append(event["points"])
            reasons.append(first)
        elif line.role == "routine":
            small.append(first)
        else:
            text = f"🚩 **{first}**" if line.role == "news" else first
            if in_story and lines[-1].startswith("↳ "):
                lines[-1] += f" · {text}"
            else:
                lines.append(f"↳ {text}" if in_story else text)
    if routine and len(small) <= _MOST_ROUTINE:
        lines += [f"*{text}*" for text in small]
    lines += [""] * (bool(points) and len(lines) > 4)
    if len(points) == 1:
        lines.append(f"⭐ {reasons[0]}")
    elif points:
        why = " · ".join(reasons) if len(reasons) <= 8 else f"{counted(len(reasons), 'line')} in /score"
        lines.append(f"⭐ **{number(sum(points), signed=True)} in all**: {why}")
    return lines


def _by_topic(rules: Ruleset, events: Iterable[Event]) -> list[tuple[Event, Line | None]]:
    """Within a phase, each topic's lines are gathered where its first line falls."""
    groups: dict[object, list[tuple[Event, Line | None]]] = {}
    phase = 0
    for index, event in enumerate(events):
        line, phase = rules.describe(event), phase + (event["type"] == "phase")
        groups.setdefault((phase, line.topic) if line and line.topic else index, []).append((event, line))
    return [each for group in groups.values() for each in group]


def hashed_text(game: str, draw: Draw) -> str:
    """All but the number of the die, which ends the text."""
    return f"{game}|{draw.n}|{draw.key}|{draw.salt}|"


def _is_long(draw: Draw) -> bool:
    """Too many rolls to name one by one."""
    return len(draw.rolls) > 4


def _runs(draw: Draw) -> list[tuple[int, list[int]]]:
    """A draw's dice in order, with those of one kind that come together as one run."""
    runs = groupby(draw.rolls, key=lambda roll: roll.sides)
    return [(sides, [face for roll in rolls for face in roll.dice]) for sides, rolls in runs]


def proof(game: str, draws: Sequence[Draw]) -> list[str]:
    """The least that lets anyone check these rolls."""
    lines = []
    for draw in draws:
        rolls = ", ".join(
            f"{plain(roll.purpose)}: {' '.join(map(str, roll.dice))} (d{roll.sides})" for roll in draw.rolls
        )
        if _is_long(draw):
            rolls = "as rolled, " + ", ".join(f"d{sides}: {' '.join(map(str, faces))}" for sides, faces in _runs(draw))
        source = f", from beacon round {draw.round}" if draw.round else ""
        lines.append(f"Draw {draw.n}, {rolls} `{hashed_text(game, draw)}K`{source}")
    how = "Die K, from 0: the first 15 hex digits of that text's SHA-256, modulo the die's sides, plus 1. See /dice."
    return [*lines, how] if lines else []


def shell_checks(game: str, draw: Draw) -> list[str]:
    faces = [(roll, face) for roll in draw.rolls for face in roll.dice]
    if _is_long(draw):
        lines, first = [], 0
        for sides, run in _runs(draw):
            die = f"0x$(printf %s '{hashed_text(game, draw)}'$k | sha256sum | cut -c1-15) % {sides} + 1"
            loop = f"for k in $(seq {first} {first + len(run) - 1}); do echo $(( {die} )); done"
            lines.append(f"{loop}  # {' '.join(map(str, run))}")
            first += len(run)
        return lines
    return [
        f"echo $(( 0x$(printf %s '{hashed_text(game, draw)}{k}' | sha256sum | cut -c1-15) % {roll.sides} + 1 ))"
        f"  # {roll.purpose}: {face}"
        for k, (roll, face) in enumerate(faces)
    ]


def worked(game: str, draw: Draw, k: int = 0) -> list[str]:
    """One of a draw's dice, step by step, for someone with only a phone and any SHA-256 page."""
    if not (dice := [(roll, face) for roll in draw.rolls for face in roll.dice]):
        return []
    (roll, face), text = dice[k], f"{hashed_text(game, draw)}{k}"
    digest = sha256(text)
    value = int(digest[:15], 16)
    return [
        f"The SHA-256 of `{text}`",
        f"begins `{digest[:15]}`, which is {value} in decimal.",
        f"Divide by {roll.sides}: the remainder is {value % roll.sides}.",
        f"Add 1: **{face}** ({plain(roll.purpose)}).",
    ]
