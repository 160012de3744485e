"""A side's private thread, and how its notes reach its members."""

from engine.core.errors import Refused
from engine.core.sides import Side
from engine.table.game import Game
from engine.table.matches.announcements import Bulletin
from engine.table.matches.notices import Person, Piece, Thread
from engine.table.people import seats, teams
from engine.table.people.seats import FORGOTTEN
from engine.table.people.settings import Talk, Team


def check(game: Game, holder: str) -> Side:
    """The side for which a person may open a thread."""
    game.check_open()
    side = game.side_of(holder)
    if len(seats.held_by(game.seats, holder)) > 1:
        raise Refused("You play both sides, so there is nothing to keep from anybody.")
    return side


def begin(game: Game, holder: str, thread: str) -> None:
    side = check(game, holder)
    if side in game.affairs.talks:
        raise Refused("A teammate has just opened your side's thread. /team thread shows where.")
    game.affairs.talks[side] = Talk(thread)
    words: tuple[Piece, ...] = (
        f"This is the {game.names.adjective(side)} side's thread for ",
        Thread(game.venue.thread),
        ". Its members follow the seats. Anyone with Manage Threads can read it. Give orders with Play, or in the"
        " game's thread.",
    )
    game.bulletins.append(Bulletin(thread, words, game=game.id, side=side))


def end(game: Game, side: Side, thread: str) -> None:
    """Its notes go by the game's thread again."""
    if (talk := game.affairs.talks.get(side)) and talk.thread == thread:
        del game.affairs.talks[side]


def note(game: Game, holder: str, text: str) -> Team:
    """Leave a note, and read the others. With no thread, teammates who had none waiting are called to read it."""
    side, team = game.side_of(holder), teams.note(game, holder, text)
    team.unread = tuple(each for each in team.unread if each != holder)
    others = tuple(each for each in seats.people(game.seats, side) if each != holder)
    if not text.strip() or not others:
        return team
    if talk := game.affairs.talks.get(side):
        words = "📝 ", Person(holder), f": {team.notes[-1].text}"
        game.bulletins.append(Bulletin(talk.thread, words, others, game=game.id, side=side))
    elif called := tuple(each for each in others if each not in team.unread):
        team.unread += called
        game.announce(f"There is a note for the {game.names.adjective(side)} side.", called, "notes")
    return team


def observe(game: Game) -> None:
    """Bring each thread into line with the game that is being stored."""
    for side, talk in game.affairs.talks.items():
        people, sent = tuple(each for each in seats.people(game.seats, side) if each != FORGOTTEN), list[Bulletin]()
        if set(people) != set(talk.members):
            joining = tuple(each for each in people if each not in talk.members)
            leaving = tuple(each for each in talk.members if each not in people)
            sent.append(Bulletin(talk.thread, kind="members", ping=joining, leaving=leaving, game=game.id, side=side))
            talk.members = people
        if game.acting and game.match.progress.acting != side:
            talk.has_map = False
        if game.acting == side == game.match.progress.acting and not talk.has_map:
            sent.append(Bulletin(talk.thread, kind="map", game=game.id, side=side))
            talk.has_map = True
        awaited = game.awaited_people() if game.acting == side and len(people) > 1 else []
        if len(awaited) == 1 and talk.nudged != (game.match.step, awaited[0]):
            words = (f"everyone else is Ready in {game.match.progress.heading}.",)
            sent.append(Bulletin(talk.thread, (Person(awaited[0]), ": ", *words), (*awaited,), game=game.id, side=side))
            talk.nudged = game.match.step, awaited[0]
        game.bulletins += sent
