"""The points on which wargames usually differ, as values that any game's `tables` can have."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal

from msgspec import Meta

from engine.core.errors import Mistake
from engine.core.setup import Data


class RuleChoices(Data, frozen=True, kw_only=True):
    zones_of_control: Literal["rigid", "fluid"] | None = None
    """A unit stops on entering a rigid zone, and pays to go through a fluid one. Each game has its own default."""
    attacks: Literal["voluntary", "compulsory"] = "voluntary"
    stacking_strength: Annotated[int, Meta(ge=1, le=40)] | None = None
    """The strength that a hex holds. If it is given, units are not counted."""

    def too_heavy(self, strengths: Mapping[str, int]) -> Iterator[Mistake]:
        """A unit that no hex can hold could never move."""
        id = max(strengths, key=strengths.__getitem__, default="")
        if id and self.stacking_strength and strengths[id] > self.stacking_strength:
            cause = f"A hex would hold {self.stacking_strength} strength points, and {id} alone has {strengths[id]}."
            yield Mistake(("tables", "stacking_strength"), cause)
