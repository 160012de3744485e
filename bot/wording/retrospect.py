"""Looking back: a catch-up, each side's luck, and a server's results."""

from collections import Counter as Tally
from collections.abc import Sequence

from bot.message import plain
from engine.core.events import Event
from engine.core.ruleset import Ruleset
from engine.core.sides import SIDES
from engine.core.text import counted, listed, number
from engine.table import hindsight, seats
from engine.table.match import ABANDONED
from engine.table.store import Listing


def catch_up(rules: Ruleset, events: Sequence[Event], since: int) -> list[str]:
    lines = []
    for turn in sorted({each["turn"] for each in events if each["turn"] >= max(1, since)}):
        happened = [each for each in events if each["turn"] == turn]
        kinds = Tally((each["side"], each["type"]) for each in happened)
        points = sum(each["points"] for each in happened if each["type"] == "score")
        lines.append(f"**Turn {turn}** ({number(points, signed=True)} points)")
        for side in SIDES:
            deeds = [counted(kinds[side, kind], kind) for kind in ("attack", "bombardment") if kinds[side, kind]]
            losses = counted(kinds[side, "reduced"] + kinds[side, "eliminated"], "loss", "losses")
            lines.append(f"{side.title()}: {listed([*deeds, losses])}.")
        if news := [plain(line.text) for line in map(rules.describe, happened) if line and line.role == "news"]:
            lines.append(f"🚩 {' · '.join(news)}")
    return lines or ["Nothing has happened since then."]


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
