"""A game that belongs to an event: its date, and how it is settled if that passes."""

from engine.core.sides import COMMUNIST, SIDES, Side
from engine.core.text import counted
from engine.table.game import Game
from engine.table.matches.endings import Ending
from engine.table.matches.match import ABANDON, FORFEIT
from engine.table.matches.notices import Date, Person, Piece
from engine.table.people import seats
from engine.table.people.settings import HOUR


def _people(game: Game) -> tuple[str, ...]:
    return tuple(each for side in SIDES for each in seats.people(game.seats, side))


def _who(game: Game, side: Side) -> Piece:
    return next(map(Person, seats.people(game.seats, side)), f"the {game.names.adjective(side)} side")


def _waited(game: Game, side: Side) -> float:
    pace = game.affairs.pace
    return pace.used.get(side, 0) + (game.now - pace.since if side == pace.side else 0)


def slower(game: Game) -> Side:
    """The side that has kept the game waiting longer or, with nothing in it, the one that is to move."""
    manned = [side for side in SIDES if side not in seats.held_by(game.seats, seats.COMPUTER)]
    return max(manned or SIDES, key=lambda side: (_waited(game, side), side == game.acting))


def tell_date(game: Game, due: float) -> None:
    """As the game opens, and whenever the date has changed."""
    fixture = game.affairs.fixture
    if not fixture or not game.match.awaiting or fixture.due == due:
        return
    is_first, fixture.due = fixture.due is None, due
    words: list[Piece] = [f"This game is part of {fixture.title}."] if is_first else []
    if due:
        words += [" Finish it by " if is_first else "This game must now be finished by ", Date(int(due), exact=True)]
        alone = len(_people(game)) == 1
        words.append(", or it is lost." if alone else ", or whoever has kept it waiting longer loses.")
    game.announce(words, _people(game) if is_first else ())


def remind(game: Game, due: float) -> None:
    fixture = game.affairs.fixture
    if not fixture or not game.match.awaiting or fixture.reminded == due:
        return
    fixture.reminded, side = due, slower(game)
    hours = counted(round(_waited(game, side) / HOUR), "hour")
    risk = [". As it stands ", _who(game, side), f" would then lose, having kept it waiting for {hours}."]
    game.announce(["This game must be finished by ", Date(int(due), exact=True), *risk], _people(game), "turn")


def settle_overdue(game: Game) -> None:
    if game.match.awaiting:
        side = slower(game)
        words = ["The event's date has passed, and ", _who(game, side), " has kept this game waiting longer."]
        game.announce(words, _people(game))
        game.match.conclude(side, FORFEIT, ending=Ending.OVERDUE)


def close(game: Game, loser: Side | None, why: str) -> None:
    """With no loser, it is abandoned."""
    if game.match.awaiting:
        game.announce(why, _people(game))
        if loser:
            game.match.conclude(loser, FORFEIT, ending=Ending.WITHDRAWN)
        else:
            game.match.conclude(COMMUNIST, ABANDON)
