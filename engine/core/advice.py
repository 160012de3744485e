"""What the computer proposes, and how well it plays."""

from typing import Final, Literal

from msgspec import Struct

from engine.core.orders import Order

Level = Literal["novice", "staff"]
NOVICE: Final = "novice"
STAFF: Final = "staff"


class Advice(Struct, frozen=True):
    order: Order
    reason: str = ""
    """One line. Orders that serve one end share it. The novice gives none."""
