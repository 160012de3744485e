"""A game's log: chapters of orders, draws and events, each closed by a seal."""

import re
import secrets
from typing import Any

from msgspec import UNSET, Struct, UnsetType

from engine.core.dice import Draw, commitment, derive
from engine.core.errors import UserError
from engine.core.events import Event
from engine.core.setup import canonical, sha256
from engine.core.sides import Side

CHIEF = "chief"


class Identity(Struct, frozen=True):
    """A game's name and secrets."""

    game: str
    secret: str
    """Seeds all that is private, and is published at the end."""
    dice_secret: str
    """The root of the hash chains, which is never published."""
    seeded: bool = False
    beacon: str = ""
    """The public key of the beacon from which its dice come, if they do not come from a chain."""

    @classmethod
    def fresh(cls, prefix: str, beacon: str = "") -> "Identity":
        return cls(f"{prefix}-{secrets.token_hex(3)}", secrets.token_hex(32), secrets.token_hex(32), beacon=beacon)

    @classmethod
    def from_seed(cls, prefix: str, seed: str) -> "Identity":
        if not re.fullmatch(r"[A-Za-z0-9_-]{1,40}", seed):
            raise UserError("A seed is up to 40 letters, digits and dashes, such as 7.")
        return cls(f"{prefix}-{seed}", sha256(f"secret|{seed}"), sha256(f"dice|{seed}"), seeded=True)

    @property
    def commitments(self) -> dict[str, str]:
        return {"dice": self.beacon or commitment(self.dice_secret), "secret": sha256(self.secret)}


class Logged(Struct, frozen=True, forbid_unknown_fields=True):
    """An order, as the record keeps it."""

    side: Side
    seat: str
    text: str


class Origin(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The part of a finished game from which another is played on."""

    game: str
    secret: str
    seeded: bool
    orders: list[Logged]
    draws: list[Draw]
    origin: "Origin | None" = None


class Chapter(Struct):
    """All that happened between two seals."""

    orders: list[Logged] = []
    draws: list[Draw] = []
    events: list[Event] = []
    seal: str = ""
    origin: Origin | UnsetType = UNSET
    """Only a game's first can have one."""


def opening(game: str, setup: Any, revision: int, commitments: dict[str, str], seeded: bool) -> dict[str, Any]:
    """What the first seal covers, besides its chapter."""
    return {"game": game, "setup": setup, "rules": revision, "commitments": commitments, "seeded": seeded}


def seal_of(chapter: Chapter, number: int, previous: str, secret: str, extra: dict[str, Any]) -> str:
    """Seals count from 1. The salt keeps anyone from testing guesses at a chapter's secrets."""
    content = {"orders": chapter.orders, "draws": chapter.draws, "events": chapter.events}
    extra = {**extra, "origin": chapter.origin} if chapter.origin else extra
    return sha256(canonical({"previous": previous, "salt": derive(secret, f"seal|{number}"), **content, **extra}))
