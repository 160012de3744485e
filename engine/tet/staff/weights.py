"""The staff's judgements that no table gives and that bear most on a game's shape. They are fitted with the tables."""

from typing import NamedTuple

from engine.core.computer.plans import Manner


class Weights(NamedTuple):
    lasting: float = 0.45
    """How often a place that the Communist holds through one turn is still his after the next."""
    use: float = 0.01
    """What a point of strength earns its side in a turn, for each multiple at which places then score."""
    supply: float = 0.5
    """What a supply unit is worth while there are turns to come."""
    dread: float = 1
    """How much a Communist loss counts, against its points."""
    spread: float = 0.7
    """What is left of that in the last two turns. The look ahead takes each stack for the Allies' only target, and by
    then they are spread over the whole country."""

    hope: float = 0.16
    """How much of a prize that is in the Communist's reach now will be won next turn."""
    spared: float = 0.72
    """How much of the Allied strength that could come against a hex is not needed elsewhere."""
    staying: float = 0.6
    """How his chance of keeping a place falls from turn to turn, as more of the enemy comes up."""
    stranded: float = 0.22
    """What a stack that cannot leave the country next turn loses then, if the Allies are by then free to move."""

    chosen: float = 0.25
    """How often the Communist makes an attack that would pay him, given that he has others to make."""
    walked_into: float = 0.375
    """How often he enters an empty place that he can reach."""
    kept: float = 0.5
    """How often a place that he takes survives the Allies' reply."""
    reserve: float = 0.02
    """What a point of a reserve's strength earns in each later turn."""

    hasty: bool = False


USUAL = Weights()
_OWN = Weights(
    lasting=0.25,
    use=0.005,
    supply=0.4,
    dread=0.84,
    spread=0.88,
    hope=0.045,
    staying=0.38,
    stranded=0.15,
    chosen=0.14,
    walked_into=0.65,
)
_TEMPERS = (
    _OWN,
    _OWN._replace(dread=0.65, chosen=0.04),
    _OWN._replace(dread=1.1, chosen=0.25),
    _OWN._replace(lasting=0.5, staying=0.65, hope=0.18),
    _OWN._replace(spared=0.45, reserve=0.06, use=0.02),
    _OWN._replace(spread=1, walked_into=0.3, kept=0.8),
)
"""The general's. Its own, the first, is bolder at the outset than the staff's, and keeps fewer units back on guard."""


def of(manner: Manner) -> Weights:
    return manner.pick(USUAL, _TEMPERS)._replace(hasty=manner.hasty)
