"""Cutting a finished game's record at a turn, to play on from there."""

from msgspec import structs

from engine.core.errors import Refused
from engine.core.sides import SPECTATOR
from engine.table.catalogue import Edition
from engine.table.matches.log import Origin
from engine.table.records import origins
from engine.table.records.record import Record

MOST_GENERATIONS = 5


def at_turn(edition: Edition, record: Record, turn: int) -> Origin:
    """As a side was first to choose in that turn."""
    if not record.result or not record.secret:
        raise Refused("You can play on from a game only once it is over.")
    if not record.can_be_replayed(edition.rules.revision):
        raise Refused("That game was played under older rules, so it cannot be set up again.")
    if record.origin and _generations(record.origin) >= MOST_GENERATIONS:
        raise Refused(f"That game comes of {MOST_GENERATIONS} others already. Play on from one of those.")
    whole = Origin(record.game, record.secret, record.seeded, record.orders, record.draws, record.origin)
    for given, match in enumerate(origins.replayed(edition, whole)):
        if match.awaiting and (now := match.view(SPECTATOR).turn) >= turn:
            if now > turn:
                raise Refused(f"That game has no choice to make in turn {turn}. Try turn {now}.")
            return structs.replace(whole, orders=record.orders[:given], draws=record.draws[: match.progress.draws])
    raise Refused(f"That game was over before anybody moved in turn {turn}.")


def _generations(origin: Origin | None) -> int:
    return 1 + _generations(origin.origin) if origin else 0
