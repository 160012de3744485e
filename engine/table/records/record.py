"""A game as one JSON file. docs/formats.md describes it."""

import json
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Any, Literal

import msgspec
from msgspec import Struct

from engine.core.dice import Draw
from engine.core.errors import UserError
from engine.core.events import Event, seen_by
from engine.core.sides import SPECTATOR, Viewer
from engine.table.matches.log import Chapter, Logged, Origin
from engine.table.matches.match import Match

FORMAT = 1
MAX_BYTES = 32_000_000


class DiceSource(Struct, frozen=True):
    mode: Literal["chain", "beacon"]
    commitment: str
    """The end of the first chain, or the beacon's public key."""


class Record(Struct, frozen=True, kw_only=True, omit_defaults=True):
    format: int
    game: str
    scenario: str
    rules: int
    seeded: bool = False
    viewer: Viewer | None = None
    """Whose knowledge it holds, while the game goes on."""
    setup: dict[str, Any]
    secret: str | None
    secret_commitment: str
    seals: list[str]
    sealed: list[tuple[int, int, int]] = []
    """How many orders, draws and events each seal covers. Kept back until the end."""
    dice: DiceSource
    origin: Origin | None = None
    """Of a game that is played on from another."""
    draws: list[Draw]
    orders: list[Logged]
    events: list[Event]
    result: dict[str, Any] | None

    def chapters(self) -> list[list[Event]]:
        """A finished game's events, seal by seal."""
        ends = list(accumulate(events for _, _, events in self.sealed))
        return [self.events[start:end] for start, end in pairwise([0, *ends])]

    def can_be_replayed(self, revision: int) -> bool:
        """We keep no old rules."""
        return self.rules == revision and all(each.get("type") != "revised" for each in self.events)

    def to_json(self) -> bytes:
        """One line for each order, draw and event, so that it can be read and compared."""
        fields = []
        for key, value in msgspec.to_builtins(self).items():
            text = json.dumps(value)
            if isinstance(value, list) and value and key != "sealed":
                text = "[\n" + ",\n".join(f"  {json.dumps(each)}" for each in value) + "\n ]"
            fields.append(f' "{key}": {text}')
        return ("{\n" + ",\n".join(fields) + "\n}\n").encode()


def write(match: Match, chapters: Sequence[Chapter], viewer: Viewer = SPECTATOR) -> Record:
    """Everything, once the game is over. Until then, only what the viewer may know."""
    identity, result = match.identity, match.view(SPECTATOR).result
    orders = [order for chapter in chapters for order in chapter.orders]
    events = [each for chapter in chapters for each in chapter.events]
    return Record(
        format=FORMAT,
        game=identity.game,
        scenario=match.edition.setup.id,
        rules=match.progress.first_revision,
        seeded=identity.seeded,
        viewer=None if result else viewer,
        setup=json.loads(match.edition.text),
        secret=identity.secret if result else None,
        secret_commitment=identity.commitments["secret"],
        seals=[chapter.seal for chapter in chapters],
        sealed=[(len(each.orders), len(each.draws), len(each.events)) for each in chapters] if result else [],
        dice=DiceSource("beacon" if identity.beacon else "chain", identity.commitments["dice"]),
        origin=chapters[0].origin or None if chapters else None,
        draws=[draw for chapter in chapters for draw in chapter.draws],
        orders=orders if result else [order for order in orders if order.side == viewer],
        events=events if result else seen_by(viewer, events),
        result=result.as_json() if result else None,
    )


def read(data: bytes) -> Record:
    if len(data) > MAX_BYTES:
        raise UserError(f"A record is limited to {MAX_BYTES:,} bytes.")
    try:
        document = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise UserError(f"This is not a record, which is a JSON file: {error}.") from None
    if isinstance(document, dict) and isinstance(format := document.get("format"), int) and format != FORMAT:
        raise UserError(f"This record has format {format}, and this release reads format {FORMAT}. Upgrade hexumpire.")
    try:
        # What cannot be written out again cannot be hashed.
        msgspec.json.encode(document)
        return msgspec.convert(document, Record)
    except (msgspec.ValidationError, RecursionError, UnicodeError) as error:
        raise UserError(f"This is not a whole record: {error}.") from None
