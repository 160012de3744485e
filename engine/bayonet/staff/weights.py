"""The staff's judgements that no table gives. They were fitted by playing games with each set at random."""

from typing import NamedTuple

from engine.bayonet.model.indexed_scenario import IndexedScenario
from engine.core.computer.plans import USUALLY, Manner
from engine.core.sides import ALLIED, COMMUNIST, SIDES, Side


class Weights(NamedTuple):
    hope: float
    """How much of what an attack would gain now will still be there when the units arrive."""
    boldness: float = 1.25
    """A step taken counts for more than one lost, since the danger of standing there is counted apart."""
    use: float = 0.045
    """What a point of strength adds to the worth of a step, for each of the next few turns."""
    fatigue: float = 0.15
    """What it costs to have a unit fatigued, in steps."""
    gunnery: float = 0.6
    patrols: float = 1
    """These two scale what a battery and a patrol are worth with the enemy in range."""
    lift: float = 0.08
    """The steps that a lift must gain."""
    shelled: float = 0.65
    """How much of the fire that could fall on a stack does."""
    attacked: float = 0.75
    attacked_unseen: float = 0.2
    """How often the enemy makes an attack that would pay him, given that he has others to make."""
    exposure: float = 0
    """The steps that he risks by coming into the open to make it."""
    searched: float = 0.35
    """How often a marker has an observer sent over it."""
    victory: float = 24
    """What it is worth, in steps, to meet a side's last chit, or where villages decide the game, to have one."""


TEMPERS: dict[tuple[str, Side], Weights] = {
    ("battle", COMMUNIST): Weights(0.5, fatigue=0.3, shelled=0.5),
    ("battle", ALLIED): Weights(0.9, fatigue=0.55, gunnery=0.4, shelled=0.4, exposure=0.7),
    ("campaign", COMMUNIST): Weights(
        0.75,
        boldness=1.15,
        use=0.01,
        gunnery=0.7,
        shelled=0.85,
        attacked=0.85,
        attacked_unseen=0.45,
        exposure=0.7,
        victory=28,
    ),
    ("campaign", ALLIED): Weights(1, boldness=1.05, gunnery=0.7, shelled=1, attacked_unseen=0.2, exposure=0.4),
    ("villages", COMMUNIST): Weights(0.25, victory=7),
    ("villages", ALLIED): Weights(0.8, boldness=1, fatigue=0.4, shelled=0.7, attacked=0.1, victory=12),
}


_IN_BATTLE = {"boldness": 0.75, "attacked": 0.8, "hope": 1.2}
_AMONG_VILLAGES = {"boldness": 1.35, "victory": 1.7, "fatigue": 0.5, "shelled": 0.7}
_GENERALS: dict[tuple[str, Side], dict[str, float]] = {
    **{("battle", side): _IN_BATTLE for side in SIDES},
    **{("villages", side): _AMONG_VILLAGES for side in SIDES},
    ("campaign", COMMUNIST): {"shelled": 0.5, "searched": 1.7, "victory": 1.4, "fatigue": 0.6, "attacked_unseen": 1.3},
    ("campaign", ALLIED): {"boldness": 0.88, "gunnery": 0.45, "fatigue": 0.5, "shelled": 1.6},
}
"""The general's own temper, as multiples of the staff's weights."""
_SHADES: tuple[dict[str, float], ...] = (
    {},
    {"boldness": 1.45, "attacked": 0.6, "shelled": 0.6},
    {"boldness": 0.8, "attacked": 1.4, "shelled": 1.8},
    {"hope": 0.4, "gunnery": 1.8},
    {"hope": 2, "victory": 1.5},
    {"fatigue": 0.3, "use": 0.3},
)
"""Those that it also tries, as multiples of its own."""


def of(theatre: IndexedScenario, side: Side, manner: Manner = USUALLY) -> Weights:
    kind = "villages" if theatre.special.villages else "campaign" if theatre.campaign else "battle"
    weights = TEMPERS[kind, side]
    for multiples in manner.pick([], [[_GENERALS[kind, side], shade] for shade in _SHADES]):
        weights = weights._replace(**{name: getattr(weights, name) * n for name, n in multiples.items()})
    return weights
