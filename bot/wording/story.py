"""Events as a story in Discord's markdown."""

from collections.abc import Iterable

from bot.message import plain
from bot.wording.dice import hashed_text, proof, shell_checks, worked
from engine.core.events import Event, blow
from engine.core.narration import TAKEN, narrated
from engine.core.ruleset import Line, Ruleset

__all__ = ["hashed_text", "proof", "shell_checks", "told", "worked"]

_MOST_ROUTINE = 6
_ICONS = {"attack": "⚔️", "bombardment": "💥", "activation": "🚚", "hot-landing": "🚁"}
SMALL = "-# "
"""Opens a line of small print."""
_OF_A_STORY = ("consequence", "working")
_FORMS = {
    "headline": "{icon} **{text}**",
    "news": "🚩 **{text}**",
    "consequence": "{text}.",
    "step": "{text}.",
    "working": SMALL + "{text}",
    "routine": "*{text}*",
    "score": "⭐ {text}.",
}


def told(rules: Ruleset, events: Iterable[Event], *, routine: bool = True) -> list[str]:
    """Each story as a headline, a paragraph and its small print. Many routine lines are left to the map."""
    story = [(event, line) for event, line in narrated(rules, events) if line.text]
    tell_routine = routine and sum(line.role == "routine" for _, line in story) <= _MOST_ROUTINE
    lines: list[str] = []
    before = ""
    for event, line in story:
        first, *rest = map(plain, line.text.splitlines())
        if line.role == "routine" and not tell_routine:
            continue
        if line.role == "consequence" and before == "consequence":
            lines[-1] += f" {first}."
            continue
        opens = line.role in ("headline", "news", "score") or (before in _OF_A_STORY and line.role not in _OF_A_STORY)
        if lines and opens:
            lines.append("")
        lines += [_FORMS[line.role].format(icon=_icon(event, line), text=first), *rest]
        before = line.role
    return lines


def _icon(event: Event, line: Line) -> str:
    return "🚩" if line.outcome == TAKEN else _ICONS.get(blow(event) or event["type"], "▸")
