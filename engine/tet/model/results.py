"""What our own results mean, and how the computer weighs an owner's by them."""

from functools import cache

from engine.core.rules.results_table import EACH, Effect, Harm

_BEATEN, _BACK = Harm(EACH, retreat=1), Harm(retreat=1)
COMBAT = {
    "Ae": Effect(attacker=_BEATEN),
    "Ar": Effect(attacker=_BACK),
    "Br": Effect(attacker=_BACK, defender=_BACK),
    "Dr": Effect(defender=_BACK),
    "Ex": Effect(defender=_BEATEN, exchange=1),
    "De": Effect(defender=_BEATEN),
}
BOMBARDMENT = {"D": Effect(defender=Harm(disrupted=True)), "L": Effect(defender=Harm("1", disrupted=True))}

_ATTACKERS, _DEFENDERS, _DISRUPTION = 3, 2, 0.15
"""About how many units each side has in a fight, and how much of a loss it is to be disrupted."""


def _share(harm: Harm, units: int) -> float:
    return 1 if harm.hits_all else min(1, harm.count / units + _DISRUPTION * harm.disrupted)


@cache
def likeness(effect: Effect) -> dict[str, float]:
    """A combat result as a blend of ours. One that leaves both sides where they are counts as Ar.

    >>> likeness(COMBAT["Ex"]), likeness(Effect(defender=Harm("all"), exchange=0.5)), likeness(Effect())
    ({'Ex': 1}, {'Ex': 0.5, 'De': 0.5}, {'Ar': 1.0})
    """
    theirs, ours = _share(effect.defender, _DEFENDERS), _share(effect.attacker, _ATTACKERS)
    both = min(theirs, max(ours, effect.exchange))
    heavier = max(0, ours - theirs) + min(1, max(0, effect.exchange - 1) / _ATTACKERS)
    rest = "Ar" if not effect.defender.retreat else "Br" if effect.attacker.retreat else "Dr"
    blend = {"Ex": both, "De": theirs - both, "Ae": heavier, rest: 1 - max(ours, theirs)}
    return {code: share for code, share in blend.items() if share}


def strike_like(effect: Effect) -> str:
    """The one of our bombardment results that is nearest to it."""
    return "L" if effect.defender.takes_losses else "D" if effect.defender else "-"
