"""A server's ratings, a person's card, and the table of forecasters."""

from collections import Counter as Tally
from collections.abc import Sequence

from bot.interactions.control_ids import control
from bot.message import Button, Message, plain
from engine.core.text import counted
from engine.table.club import ratings
from engine.table.club.ratings import SETTLED_AFTER, Rating, Ratings
from engine.table.records.results import Finished
from engine.table.storage.rankings import Forecaster

_MOST_SHOWN = 20
_VIEWS = {"table": "Ratings", "card": "My card", "forecasters": "Forecasters"}


def _message(lines: Sequence[str], shown: str) -> Message:
    buttons = [Button(label, control("ratings", "", view)) for view, label in _VIEWS.items() if view != shown]
    return Message("\n".join(lines), rows=[buttons])


def _top(lines: dict[str, str], asker: str) -> list[str]:
    """The leaders, and whoever asks."""
    ranked = enumerate(lines.items(), 1)
    return [f"{n}\\. <@{holder}> {line}" for n, (holder, line) in ranked if n <= _MOST_SHOWN or holder == asker]


def _rating(rating: Rating) -> str:
    return f"**{rating.points}{'?' if rating.games < SETTLED_AFTER else ''}** · {counted(rating.games, 'game')}"


def table(found: Ratings, asker: str) -> Message:
    lines = _top({holder: _rating(each) for holder, each in found.ranked()}, asker)
    note = f"-# Everybody starts at 1500. A “?” marks a rating from fewer than {SETTLED_AFTER} games between people."
    return _message(["**Ratings**", *(lines or ["No rated game has finished here yet."]), note], "table")


def card(found: Ratings, finished: Sequence[Finished], holder: str, asker: str) -> Message:
    ranked = [each for each, _ in found.ranked()]
    rank = (
        f"{_rating(found.by_holder[holder])} · ranked {ranked.index(holder) + 1} of {len(ranked)}"
        if holder in ranked
        else ""
    )
    sections: dict[str, list[str]] = {"Rated games": [], "Unrated games": [], "Against the computer": []}
    for (kind, scenario, side), tally in ratings.record_of(finished, holder).items():
        section = {"rated": "Rated games", "unrated": "Unrated games"}.get(kind)
        against = "" if section else f", v the {kind}"
        line = f"{plain(scenario) or 'An unknown scenario'}, as {side.title()}{against}: {_record(tally)}"
        sections[section or "Against the computer"].append(line)
    lines = [line for name, each in sections.items() if each for line in (f"**{name}**", *each)]
    lines = [f"<@{holder}>: {rank or 'no rating yet'}", *(lines or ["No finished game here yet."])]
    return _message(lines, "card" if holder == asker else "")


def _record(tally: Tally[str]) -> str:
    return ", ".join(f"{how} {tally[how]}" for how in ("won", "drawn", "lost") if tally[how])


def forecasters(found: Sequence[Forecaster], asker: str) -> Message:
    lines = _top({each.holder: f"**{each.points}** · {each.right} right of {each.calls}" for each in found}, asker)
    nobody = "No prediction has been settled here yet. Press Predict in a game that you are watching."
    return _message(["**Forecasters**", *(lines or [nobody])], "forecasters")
