"""Cutting a finished game's record at a turn, to play on from there."""

from msgspec import structs

from engine.core.errors import Refused
from engine.core.sides import SPECTATOR
from engine.table.catalogue import Edition
from engine.table.matches.log import Origin
from engine.table.records import origins
from engine.table.records.record import Record


def at_turn(edition: Edition, record: Record, turn: int) -> Origin:
    """As a side was first to choose in that turn."""
    if not record.result or not record.secret:
        raise Refused("You can play on from a game only once it is over.")
    if not record.can_be_replayed(edition.rules.revision):
        raise Refused("That game was played under older rules, so it cannot be set up again.")
    whole = Origin(record.game, record.secret, record.seeded, record.orders, record.draws, record.origin)
    origins.check_generations(whole)
    for given, match in enumerate(origins.replayed(edition, whole)):
        if match.awaiting and (now := match.view(SPECTATOR).turn) >= turn:
            if now > turn:
                raise Refused(f"That game has no choice to make in turn {turn}. Try turn {now}.")
            return structs.replace(whole, orders=record.orders[:given], draws=record.draws[: match.progress.draws])
    raise Refused(f"That game was over before anybody moved in turn {turn}.")
