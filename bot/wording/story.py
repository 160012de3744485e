"""Events as a story in Discord's markdown."""

from collections.abc import Iterable

from bot.message import plain
from bot.wording.dice import hashed_text, proof, shell_checks, worked
from engine.core.events import Event
from engine.core.ruleset import Line, Ruleset
from engine.core.text import counted, number

__all__ = ["hashed_text", "proof", "shell_checks", "told", "worked"]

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
