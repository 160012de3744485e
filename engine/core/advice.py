"""What the computer proposes, and how well it plays."""

from collections.abc import Callable, Collection, Sequence
from typing import Final, Literal

from msgspec import Struct

from engine.core.events import Event
from engine.core.orders import Order
from engine.core.views import View

Level = Literal["novice", "staff"]
NOVICE: Final = "novice"
STAFF: Final = "staff"


class Advice(Struct, frozen=True):
    order: Order
    reason: str = ""
    """One line. Orders that serve one end share it. The novice gives none."""


class Advising:
    """A base for a ruleset that has `advise`, from which its `decide` follows."""

    advise: Callable[..., Sequence[Advice]]

    def decide(
        self, view: View, history: Sequence[Event], seed: str, units: Collection[str] | None = None
    ) -> Sequence[Order]:
        return [each.order for each in self.advise(view, history, seed, units)]
