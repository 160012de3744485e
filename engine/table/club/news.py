"""What the club channel hears of a game: its open seats, and its result. All of it is public."""

from collections.abc import Sequence

from engine.core.narration import sentence
from engine.core.sides import SIDES, Side, opponent
from engine.core.text import listed
from engine.core.views import Result
from engine.table.game import Game
from engine.table.matches.announcements import Bulletin
from engine.table.matches.endings import Ending
from engine.table.matches.notices import Person, Piece, Thread
from engine.table.people import seats
from engine.table.people.seats import FORGOTTEN, Seat


def of_seats(game: Game, before: Sequence[Seat]) -> list[Bulletin]:
    """A game has begun with room in it, or a side has lost its last player."""
    affairs, setup = game.affairs, game.match.edition.setup
    opened = [side for side in seats.vacant(game.seats) if not before or side not in seats.vacant(before)]
    if not game.match.awaiting or affairs.kept_for or affairs.fixture:
        return []
    if affairs.open_teams and not before:
        what = "Teams are forming"
    elif opened:
        what = f"The {listed(game.names.adjective(side) for side in opened)} seat is open"
    else:
        return []
    against = _team(game, opponent(opened[0])) if opened and seats.people(game.seats, opponent(opened[0])) else []
    words = [f"🪑 {what} in {setup.title}", *([", against ", *against] if against else []), ": "]
    return [Bulletin("", (*words, Thread(game.venue.thread)), to_club=True)]


def of_result(game: Game, result: Result) -> list[Bulletin]:
    """Practice, alone or against the computer, is nobody else's news."""
    one, other = ({each.holder for each in game.affairs.tenures if each.side == side} for side in SIDES)
    is_contest = game.affairs.fixture or (one != other and {seats.COMPUTER} not in (one, other) and one and other)
    if not is_contest or game.match.progress.ending == Ending.ABANDONED:
        return []
    first = next((side for side in SIDES if side == result.winner), SIDES[0])
    verb = " drew with " if result.winner == "draw" else " beat "
    where = f" in {game.match.edition.setup.title} ({game.names.reword(result.level)}): "
    words = [
        "🏁 ",
        *_capitalised(_team(game, first)),
        verb,
        *_team(game, opponent(first)),
        where,
        Thread(game.venue.thread),
    ]
    return [Bulletin("", tuple(words), to_club=True)]


def _capitalised(words: list[Piece]) -> list[Piece]:
    return [sentence(words[0]) if isinstance(words[0], str) else words[0], *words[1:]]


def _team(game: Game, side: Side) -> list[Piece]:
    words: list[Piece] = []
    for holder in (each for each in seats.people(game.seats, side) if each != FORGOTTEN):
        words += [" and ", Person(holder)]
    return words[1:] or [
        "the computer" if side in seats.held_by(game.seats, seats.COMPUTER) else f"the {game.names.people(side)}"
    ]
