"""Finished games: who held each seat, how it ended, and whether it counts. A result is written once, and stands."""

from collections import Counter as Tally
from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct, structs

from engine.core.sides import SIDES, Side
from engine.table.game import Game
from engine.table.matches.endings import Ending
from engine.table.matches.log import CHIEF
from engine.table.people.seats import COMPUTER, FORGOTTEN, Seat, Tenure


class Finished(Struct, frozen=True):
    game: str
    ending: Ending
    winner: str
    level: str
    points: float | None
    finished: float
    counts: bool
    tenures: list[Tenure]
    scenario: str = ""
    """Its title."""
    is_rated: bool = False
    computer: str = ""
    """If the computer alone held a side: its level, or `script`."""

    @property
    def is_abandoned(self) -> bool:
        return self.ending == Ending.ABANDONED


class Standing(NamedTuple):
    rank: int
    holder: str
    points: int
    won: int
    drawn: int
    lost: int


def first_tenures(game: Game) -> tuple[Tenure, ...]:
    """For a game that the first release stored. Those who have left it are known by the secrets that they saw."""
    held = {(seat.holder, seat.side) for seat in game.seats}
    left = (
        Tenure(side, CHIEF, holder, 0, 0) for holder, side in game.affairs.seen.items() if (holder, side) not in held
    )
    return (*left, *(Tenure(seat.side, seat.command, seat.holder, 0) for seat in game.seats))


def note_seats(game: Game) -> None:
    """Bring the tenures into line with the seats."""
    affairs = game.affairs
    open = {Seat(each.side, each.command, each.holder): each for each in affairs.tenures if each.until is None}
    ended = [each for seat, each in open.items() if seat not in game.seats]
    affairs.tenures = (
        *(structs.replace(each, until=game.now) if each in ended else each for each in affairs.tenures),
        *(Tenure(seat.side, seat.command, seat.holder, game.now) for seat in game.seats if seat not in open),
    )
    one, other = (_people(affairs.tenures, side) for side in SIDES)
    affairs.compromised |= bool((one & other) - {FORGOTTEN})


def _people(tenures: Iterable[Tenure], side: Side) -> set[str]:
    return {each.holder for each in tenures if each.side == side} - {COMPUTER}


def counts(game: Game) -> bool:
    """Whether a finished game goes into the standings: people played both sides, fairly, to a result."""
    both_played = all(_people(game.affairs.tenures, side) for side in SIDES)
    is_fair = not (game.affairs.compromised or game.affairs.is_continued)
    return both_played and is_fair and game.match.progress.ending != Ending.ABANDONED


def is_rated(game: Game) -> bool:
    """It counts, was played on unchanged values, and is no event's forfeit by one who never moved."""
    match = game.match
    is_no_show = match.progress.ending in (Ending.OVERDUE, Ending.WITHDRAWN) and len(match.progress.given) < len(SIDES)
    return counts(game) and not (match.edition.setup.changes or is_no_show)


def computer_level(game: Game) -> str:
    alone = (
        side for side in SIDES if {each.holder for each in game.affairs.tenures if each.side == side} == {COMPUTER}
    )
    return "" if not any(alone) else "script" if game.match.edition.setup.solitaire else game.affairs.level


def standings(games: Iterable[Finished]) -> list[Standing]:
    """At 2 points for a win and 1 for a draw, with fewer losses breaking a tie. Equal records share a rank.

    Whoever has held a seat takes its side's loss. A win or a draw goes to those who stayed to the end.
    """
    tallies: dict[str, Tally[str]] = {}
    for game in (each for each in games if each.counts):
        for side in SIDES:
            how = {side: "won", "draw": "drawn"}.get(game.winner, "lost")
            stayed = (each for each in game.tenures if how == "lost" or each.until is None)
            for holder in _people(stayed, side) - {FORGOTTEN}:
                tallies.setdefault(holder, Tally())[how] += 1
    merit = {holder: (-2 * tally["won"] - tally["drawn"], tally["lost"]) for holder, tally in tallies.items()}
    table: list[Standing] = []
    for place, holder in enumerate(sorted(merit, key=lambda holder: (merit[holder], holder)), 1):
        rank, tally = table[-1].rank if table and merit[table[-1].holder] == merit[holder] else place, tallies[holder]
        table.append(Standing(rank, holder, -merit[holder][0], tally["won"], tally["drawn"], tally["lost"]))
    return table
