"""Deleting a person's or a guild's data."""

import logging
from typing import TYPE_CHECKING

from msgspec import structs

from engine.core.dice import derive
from engine.core.errors import Refused
from engine.table.game import Game
from engine.table.people import seating, seats
from engine.table.people.seats import FORGOTTEN

if TYPE_CHECKING:
    from engine.table.referee import Referee

logger = logging.getLogger(__name__)


async def forget_guild(referee: "Referee", guild: str) -> int:
    """Delete its games and files, and say how many games there were."""
    await referee.store.tournaments.delete_guild(guild)
    count = await referee.store.delete_guild(guild)
    logger.info("Deleted a guild's %d games, on request.", count)
    return count


async def forget_person(referee: "Referee", holder: str) -> int:
    """Take a person out of every game, and say how many there were. The games go on without him."""
    await referee.store.tournaments.forget(holder)
    ids = await referee.store.naming(holder)
    for id in ids:
        try:
            await referee.arrange(id, lambda game: _forget(game, holder))
        except Refused:
            # It is damaged, or was given up for that.
            await referee.store.delete_game(id)
    await referee.store.scrub(holder)
    logger.info("Removed a person from %d games, on request.", len(ids))
    return len(ids)


def _forget(game: Game, holder: str) -> None:
    affairs, pace, held = game.affairs, game.affairs.pace, seats.held_by(game.seats, holder)
    if side := affairs.seen.pop(holder, None):
        # A thread is named after whoever began it, unless he chose a title.
        game.venue = structs.replace(game.venue, title=game.match.edition.setup.title)
        if game.match.awaiting:
            affairs.barred[derive(game.match.identity.dice_secret, holder)] = side
    game.seats = sorted(
        structs.replace(seat, holder=FORGOTTEN) if seat.holder == holder else seat for seat in game.seats
    )
    affairs.tenures = tuple(
        structs.replace(each, holder=FORGOTTEN) if each.holder == holder else each for each in affairs.tenures
    )
    for side in held if game.match.awaiting else ():
        seating.replace(game, side, FORGOTTEN, None)
    for team in affairs.teams.values():
        team.notes = tuple(note for note in team.notes if note.holder != holder)
        team.ready, team.unread = (
            tuple(each for each in names if each != holder) for names in (team.ready, team.unread)
        )
    for talk in affairs.talks.values():
        talk.nudged = ("", "") if holder in talk.nudged else talk.nudged
    affairs.predictions = tuple(each for each in affairs.predictions if each.holder != holder)
    affairs.kept_for = tuple(each for each in affairs.kept_for if each != holder)
    for table in (pace.reminders, pace.reminded, pace.away, pace.days_away):
        table.pop(holder, None)
    pace.absent, pace.back = (tuple(each for each in names if each != holder) for names in (pace.absent, pace.back))
    affairs.watchers = tuple(each for each in affairs.watchers if each != holder)
    affairs.invitations = tuple(
        each for each in affairs.invitations if holder not in (each.seat.holder, each.replacing)
    )
    affairs.auto_queue = [each for each in affairs.auto_queue if each.holder != holder]
