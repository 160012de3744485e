"""Looking back: a catch-up, each side's luck, and a server's results."""

from collections import Counter as Tally
from collections.abc import Mapping, Sequence

from bot.message import plain
from engine.core.events import Event, blow, typed
from engine.core.narration import TAKEN, narrated
from engine.core.ruleset import Ruleset
from engine.core.side_names import SideNames
from engine.core.sides import SIDES, Side
from engine.core.text import counted, listed, number
from engine.core.views import Score
from engine.table.matches.endings import Ending
from engine.table.matches.match import ABANDONED
from engine.table.people import seats
from engine.table.people.seats import Tenure
from engine.table.records import replay
from engine.table.records.results import Finished, standings
from engine.table.storage.store import Listing

_MOST_FIGHTS = 5


def catch_up(
    rules: Ruleset, events: Sequence[Event], since: int, scores: Mapping[int, Score] | None = None
) -> list[str]:
    """Turn by turn: who led as it ended, each side's fights and losses, and each place that changed hands."""
    lines = []
    for turn, happened in replay.turns(events).items():
        if turn >= max(1, since) and (happened or scores):
            lead = f": {plain(scores[turn].headline)}" if scores and turn in scores else ""
            lines += [f"**Turn {turn}**{lead}", *turn_in_brief(rules, happened)]
    return lines or ["Nothing has happened since then."]


def turn_in_brief(rules: Ruleset, events: Sequence[Event]) -> list[str]:
    headlines = [(event, line) for event, line in narrated(rules, events) if line.role in ("headline", "news")]
    kinds = Tally((typed(event)["side"], blow(event)) for event, _ in headlines)
    losses = Tally(each["side"] for each in map(typed, events) if each["type"] in ("reduced", "eliminated"))
    lines, names = [], SideNames.of(rules.scenario.setup)
    for side in SIDES:
        deeds = [counted(kinds[side, kind], kind) for kind in ("attack", "bombardment") if kinds[side, kind]]
        if deeds or losses[side]:
            lines.append(f"{names.people(side)}: {listed([*deeds, counted(losses[side], 'loss', 'losses')])}.")
    news = [line for _, line in headlines if line.role == "news" or line.outcome == TAKEN]
    fights = [line for event, line in headlines if line in news or blow(event) == "attack"]
    if len(news) > _MOST_FIGHTS and (taken := _places_taken(rules, events)):
        return [*lines, *taken]
    if told := fights if len(fights) <= _MOST_FIGHTS else news:
        lines.append(" ".join(f"{'🚩 ' if line in news else ''}{plain(line.text)}." for line in told))
    return lines


def _places_taken(rules: Ruleset, events: Sequence[Event]) -> list[str]:
    """A line for each side, where there are too many to tell one by one."""
    taken: dict[Side, list[str]] = {}
    for each in map(typed, events):
        if each["type"] == "captured":
            taken.setdefault(each["side"], []).append(rules.scenario.board.name(each["hex"]))
    people = SideNames.of(rules.scenario.setup).people
    return [f"🚩 The {people(side)} take {plain(listed(dict.fromkeys(names)))}." for side, names in taken.items()]


def luck(rules: Ruleset, events: Sequence[Event]) -> list[str]:
    names = SideNames.of(rules.scenario.setup)
    return [
        f"{names.adjective(side)} · {plain(each.what)}: {number(each.got)}, against {each.expected:.1f} expected"
        for side, fortunes in sorted(replay.luck(rules, events).items(), reverse=True)
        for each in fortunes
    ]


def results(finished: Sequence[Finished | Listing]) -> list[str]:
    rows = standings(each if isinstance(each, Finished) else _as_finished(each) for each in finished)
    # Discord would renumber a list, and equal records share a rank.
    return [
        f"{row.rank}\\. <@{row.holder}> **{row.points}** · won {row.won}, drawn {row.drawn}, lost {row.lost}"
        for row in rows
    ] or ["No game between people has finished here yet."]


def _as_finished(game: Listing) -> Finished:
    """A listing knows only who sat at the end."""
    one, other = (set(seats.people(game.seats, side)) for side in SIDES)
    counts = bool(one and other) and one.isdisjoint(other) and game.level != ABANDONED
    tenures = [Tenure(seat.side, seat.command, seat.holder, 0) for seat in game.seats]
    return Finished(game.id, Ending.PLAYED, game.winner or "", game.level or "", None, 0, counts, tenures)
