"""The two sides, and who may be looking."""

from typing import Final, Literal

Side = Literal["communist", "allied"]
Viewer = Literal["communist", "allied", "spectator", "umpire"]

COMMUNIST: Final = "communist"
ALLIED: Final = "allied"
SIDES: Final[tuple[Side, Side]] = (COMMUNIST, ALLIED)

PEOPLE: Final[dict[Side, str]] = {COMMUNIST: "Communists", ALLIED: "Allies"}
"""Each side, as the subject of a sentence."""

SPECTATOR: Final = "spectator"
"""Sees what both sides know."""

UMPIRE: Final = "umpire"
"""Sees everything. The table hands out this view only once a game is over."""


def opponent(side: Side) -> Side:
    return ALLIED if side == COMMUNIST else COMMUNIST
