"""What a maneuver result does to each side, whether it is in the game's own code or an owner defined it."""

import re
from functools import cache
from typing import NamedTuple

from engine.core.rules.results_table import ALL, EACH, Effect, Harm

CODE = re.compile(r"(BF)|([AD])(\d?)((?<=D)R|(?<=D\d)R)?(?:F(\d))?")
EVERY = 99
"""More steps, or units, than any side has in a fight."""


class Toll(NamedTuple):
    steps: int = 0
    hits: int = 0
    """Steps too, once they are divided by the cover and rounded up."""
    each: bool = False
    """Every unit loses one step."""
    retreat: int = 0
    fatigue: int = 0

    def shared(self, cover: int) -> int:
        """The steps that the owner shares out."""
        return self.steps - (-self.hits // cover)

    def about(self, cover: int, units: int) -> int:
        """All the steps, for an estimate."""
        return self.shared(cover) + self.each * units


class Verdict(NamedTuple):
    attacker: Toll = Toll()
    defender: Toll = Toll()
    exchange: Effect | None = None
    """An owner's result that has one."""


@cache
def of_code(code: str) -> Verdict | None:
    """
    >>> of_code("D2RF1").defender, of_code("a1f2").attacker.steps, of_code("Ex")
    (Toll(steps=0, hits=2, each=False, retreat=1, fatigue=1), 1, None)
    """
    if not (found := CODE.fullmatch(code.upper())):
        return None
    hits, fatigue = int(found[3] or 0), int(found[5] or 0)
    if found[1]:
        return Verdict(Toll(fatigue=1), Toll(fatigue=1))
    if found[2] == "A":
        return Verdict(attacker=Toll(hits, fatigue=fatigue))
    return Verdict(defender=Toll(hits=hits, retreat=int(bool(found[4])), fatigue=fatigue))


@cache
def of_effect(effect: Effect) -> Verdict:
    """Its losses are whole steps, whatever the cover, and to be disrupted is to be fatigued."""

    def toll(harm: Harm) -> Toll:
        steps = EVERY if harm.losses == ALL else harm.count
        return Toll(steps, 0, harm.losses == EACH, harm.retreat, EVERY if harm.disrupted else 0)

    return Verdict(toll(effect.attacker), toll(effect.defender), effect if effect.exchange else None)
