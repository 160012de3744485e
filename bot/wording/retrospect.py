"""Looking back: a catch-up, each side's luck, and a server's results."""

from collections import Counter as Tally
from collections.abc import Mapping, Sequence

from bot.message import plain
from engine.core.events import Event, blow
from engine.core.narration import TAKEN, narrated
from engine.core.ruleset import Ruleset
from engine.core.sides import PEOPLE, SIDES
from engine.core.text import counted, listed, number
from engine.core.views import Score
from engine.table import hindsight, seats
from engine.table.match import ABANDONED
from engine.table.store import Listing

_MOST_FIGHTS = 5


def catch_up(
    rules: Ruleset, events: Sequence[Event], since: int, scores: Mapping[int, Score] | None = None
) -> list[str]:
    """Turn by turn: who led as it ended, each side's fights and losses, and each place that changed hands."""
    lines = []
    for turn, happened in hindsight.turns(events).items():
        if turn >= max(1, since) and (happened or scores):
            lead = f": {plain(scores[turn].headline)}" if scores and turn in scores else ""
            lines += [f"**Turn {turn}**{lead}", *_turn_in_brief(rules, happened)]
    return lines or ["Nothing has happened since then."]


def _turn_in_brief(rules: Ruleset, events: Sequence[Event]) -> list[str]:
    headlines = [(event, line) for event, line in narrated(rules, events) if line.role in ("headline", "news")]
    kinds = Tally((event["side"], blow(event)) for event, _ in headlines)
    losses = Tally(each["side"] for each in events if each["type"] in ("reduced", "eliminated"))
    lines = []
    for side in SIDES:
        deeds = [counted(kinds[side, kind], kind) for kind in ("attack", "bombardment") if kinds[side, kind]]
        if deeds or losses[side]:
            lines.append(f"{PEOPLE[side]}: {listed([*deeds, counted(losses[side], 'loss', 'losses')])}.")
    news = [line for _, line in headlines if line.role == "news" or line.outcome == TAKEN]
    fights = [line for event, line in headlines if line in news or blow(event) == "attack"]
    if told := fights if len(fights) <= _MOST_FIGHTS else news:
        lines.append(" ".join(f"{'🚩 ' if line in news else ''}{plain(line.text)}." for line in told))
    return lines


def luck(rules: Ruleset, events: Sequence[Event]) -> list[str]:
    return [
        f"{side.title()} · {plain(each.what)}: {number(each.got)}, against {each.expected:.1f} expected"
        for side, fortunes in sorted(hindsight.luck(rules, events).items(), reverse=True)
        for each in fortunes
    ]


def results(finished: Sequence[Listing]) -> list[str]:
    """Games between people count, at 2 points for a win and 1 for a draw."""
    tallies: dict[str, Tally[str]] = {}
    for game in finished:
        teams = [seats.people(game.seats, side) for side in SIDES]
        if all(teams) and set(teams[0]).isdisjoint(teams[1]) and game.level != ABANDONED:
            for side, team in zip(SIDES, teams, strict=True):
                for holder in set(team) - {seats.FORGOTTEN}:
                    tallies.setdefault(holder, Tally())[
                        {side: "won", "draw": "drawn"}.get(game.winner or "", "lost")
                    ] += 1
    ranked = sorted(
        tallies.items(), key=lambda each: (-2 * each[1]["won"] - each[1]["drawn"], each[1]["lost"], each[0])
    )
    return [
        f"{rank}. <@{holder}> **{2 * tally['won'] + tally['drawn']}** · "
        + ", ".join(f"{how} {tally[how]}" for how in ("won", "drawn", "lost"))
        for rank, (holder, tally) in enumerate(ranked, 1)
    ] or ["No game between people has finished here yet."]
