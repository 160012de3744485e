"""A whole combat, from bombardment to the last volley, summed over every fall of the dice.

It leaves out reactions, air defence and the disorder that a near miss in coordination brings.
"""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from engine.bayonet import odds
from engine.bayonet.model.results import EVERY, Verdict
from engine.bayonet.model.tables import Tables
from engine.bayonet.model.transition import DIE

_KEPT = 15_000
_UNCOUNTED = 0.25
"""What is left of a step's worth if it does not score."""


class Profile(NamedTuple):
    """A unit, in fields that sort as the default order of losses does."""

    rank: int
    """0 for a company, 1 for a battery, 2 for a headquarters."""
    last_step: bool
    efficiency: int
    strength: int
    reduced: int
    fatigued: bool
    worth: float
    """Of each step, to the enemy."""
    bounty: float
    """What he gains besides by its last step."""


Units = tuple[Profile, ...]


class Force(NamedTuple):
    strengths: tuple[int, ...]
    """After no loss, one loss, and so on."""
    worths: tuple[float, ...]
    """Of each loss in turn."""
    efficiency: int
    weary: bool

    def less(self, steps: int) -> "Force":
        return Force(self.strengths[steps:], self.worths[steps:], self.efficiency, self.weary) if steps else self


class Site(NamedTuple):
    """All about a fight but the units in it."""

    cover: int
    maneuver: int
    assault: int
    last_ditch: bool = False
    cornered: bool = False
    """A retreat costs a step."""
    refuses: bool = False
    """The defender tries to slip away from twice his strength."""
    support: int = 0
    shells: int = 0
    """His fire in support, and against an assault."""
    our_cover: int = 2
    shift: int = 0
    """Of the maneuver column, for the ground."""


class Attackers(NamedTuple):
    units: Units
    lead: Units = ()
    """Of an attack from several hexes, the stack that goes in alone if coordination fails."""
    coordination: int = DIE


class Result(NamedTuple):
    given: float
    lost: float
    cleared: float
    fatigued: float


def blend(parts: Iterable[tuple[float, tuple[float, float, float, float]]]) -> Result:
    """A part may be a plain tuple, which is quicker to make than a Result."""
    given = lost = cleared = fatigued = 0.0
    for chance, (gives, loses, clears, tires) in parts:
        given += chance * gives
        lost += chance * loses
        cleared += chance * clears
        fatigued += chance * tires
    return Result(given, lost, cleared, fatigued)


@lru_cache(maxsize=_KEPT)
def force(units: Units) -> Force:
    left, strengths, worths = sorted(units), [], []
    while left:
        strengths.append(sum(unit.strength for unit in left))
        unit = left.pop(0)
        worths.append(unit.worth + unit.bounty * unit.last_step)
        if not unit.last_step:
            left = sorted([*left, unit._replace(last_step=True, strength=unit.reduced)])
    weary = odds.is_weary(sum(2 - unit.last_step for unit in units if unit.fatigued), len(strengths))
    return Force(tuple(strengths), tuple(worths), max((unit.efficiency for unit in units), default=0), weary)


def uncounted(units: Units) -> Units:
    """The same units under fire that scores nothing. It still weakens them, and may still meet a chit by a kill."""
    return tuple(unit._replace(worth=_UNCOUNTED * unit.worth) for unit in units)


def _chances(steps: Iterable[int]) -> tuple[tuple[int, float], ...]:
    """From the steps lost on each fall of the dice."""
    falls = Counter(steps)
    return tuple((n, count / falls.total()) for n, count in falls.items())


@lru_cache(maxsize=1024)
def _totals(worths: tuple[float, ...]) -> list[list[float]]:
    """After each number of losses, the worth of no more, of the next, of the next two, and so on."""
    return [list(accumulate(worths[down:], initial=0)) for down in range(len(worths) + 1)]


class Battles:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        remember = lru_cache(maxsize=_KEPT)
        self.shelling, self._volley = remember(self._shelling_steps), remember(self._volley_steps)
        self._effects, self._assault = remember(self._maneuver_effects), remember(self._assault_result)
        self.fight = remember(self._fight)

    def battle(self, ours: Attackers, theirs: Force, site: Site, how: str, fire: int = 0, support: int = 0) -> Result:
        parts = []
        for steps, chance in self.shelling(fire, site.cover):
            shelled = sum(theirs.worths[:steps])
            if steps >= len(theirs.strengths):
                parts.append((chance, (shelled, 0.0, 1.0, 0.0)))
            else:
                given, lost, cleared, tired = self.fight(ours, theirs.less(steps), site, how, support)
                parts.append((chance, (shelled + given, lost, cleared, tired)))
        return blend(parts)

    def bombarded(self, theirs: Force, cover: int, fire: int) -> float:
        return sum(chance * sum(theirs.worths[:steps]) for steps, chance in self.shelling(fire, cover))

    def _shelling_steps(self, points: int, cover: int) -> tuple[tuple[int, float], ...]:
        return _chances(odds.fire_steps(result, cover) for result in self.tables.fire.column(points))

    def _volley_steps(self, strength: int, modifier: int) -> tuple[tuple[int, float], ...]:
        return _chances(self.tables.assault.chances(strength, modifier))

    def _maneuver_effects(self, column: int, site: Site, support: int) -> tuple[tuple[Verdict, float], ...]:
        tables, found = self.tables, dict[str, float]()
        for ours, p in self.shelling(support, site.cover):
            for theirs, q in self.shelling(site.support, site.our_cover):
                modifier = site.maneuver - tables.fire.support(ours) + tables.fire.support(theirs)
                falls = tables.maneuver.chances(column, modifier)
                for result in falls:
                    found[result] = found.get(result, 0) + p * q / len(falls)
        return tuple((tables.maneuver.verdict(result), chance) for result, chance in found.items())

    def _fight(self, ours: Attackers, theirs: Force, site: Site, how: str, support: int) -> Result:
        outnumbered = sum(unit.strength for unit in ours.units) >= odds.OUTNUMBERED * theirs.strengths[0]
        stands = 1 - odds.chance_to_pass(theirs.efficiency) if site.refuses and outnumbered else 1
        together = odds.chance_to_go_in(ours.coordination)
        whole = self._storm(ours.units, theirs, site) if how == "assault" else None
        parts = [
            (1 - stands, Result(0, 0, 1, 0)),
            (stands * together, whole or self._maneuver(ours.units, theirs, site, support, how == "both")),
        ]
        if together < 1 and how != "maneuver":
            parts.append((stands * (1 - together), self._storm(ours.lead, theirs, site, disorder=1)))
        return blend(parts)

    def _maneuver(self, units: Units, theirs: Force, site: Site, support: int, storms: bool) -> Result:
        ours, table, parts = force(units), self.tables.maneuver, []
        *_, column = table.column(
            ours.strengths[0], theirs.strengths[0], ours.efficiency - theirs.efficiency, site.shift
        )
        our_totals, their_totals, most = _totals(ours.worths)[0], _totals(theirs.worths)[0], len(theirs.strengths)
        for (own, blow, exchange), chance in self._effects(column, site, support):
            cleared: float = bool(blow.retreat) and not site.last_ditch
            steps = min(most, blow.about(site.cover, (most + 1) // 2) + bool(cleared and site.cornered))
            tired, paid = min(own.fatigue, len(units)), own.about(site.cover, len(units))
            if exchange:
                spared = ours.strengths[0] - exchange.owed(theirs.strengths[0] - (*theirs.strengths, 0)[steps])
                paid += sum(strength > spared for strength in ours.strengths)
            lost = our_totals[min(paid, len(ours.worths))]
            given, cleared = their_totals[steps], cleared or steps >= most
            if storms and not cleared and tired < len(units) and not own.retreat and own.steps != EVERY:
                after = self._storm(units[tired:], theirs.less(steps), site)
                given, lost, cleared = given + after.given, lost + after.lost, after.cleared
            parts.append((chance, (given, lost, cleared, tired)))
        return blend(parts)

    def _storm(self, units: Units, theirs: Force, site: Site, disorder: int = 0) -> Result:
        if len(units) > (most := self.tables.assault.most_units):
            units = tuple(sorted(sorted(units, key=lambda unit: unit.strength)[-most:]))
        return self._assault(
            force(units),
            theirs,
            site.assault + disorder,
            (odds.WEARINESS if theirs.weary else 0) - disorder,
            site.shells,
        )

    def _assault_result(self, ours: Force, theirs: Force, our_roll: int, their_roll: int, shells: int) -> Result:
        losses: dict[int, float] = {}
        for shelled, p in self.shelling(shells, self.tables.fire.defensive_cover):
            for shot, q in self._volley(theirs.strengths[0], their_roll):
                losses[shelled + shot] = losses.get(shelled + shot, 0) + p * q
        given = lost = cleared = 0.0
        we_stay, they_stay = odds.chance_to_pass(ours.efficiency), odds.chance_to_pass(theirs.efficiency)
        our_totals, their_totals = _totals(ours.worths), _totals(theirs.worths)
        our_steps, their_steps = len(ours.strengths), len(theirs.strengths)
        for down, p in losses.items():
            if down >= our_steps:
                lost += p * our_totals[0][-1]
                continue
            lost += p * our_totals[0][down]
            volley, prices, left = self._volley(ours.strengths[down], our_roll), our_totals[down], our_steps - down
            for hit, q in volley:
                both = p * q
                if hit >= their_steps:
                    given += both * their_totals[0][-1]
                    cleared += both
                    continue
                given += both * their_totals[0][hit]
                gains, standing = their_totals[hit], their_steps - hit
                for more, r in volley:
                    chance = both * r * we_stay
                    if more >= standing:
                        given += chance * gains[-1]
                        cleared += chance
                    else:
                        given += chance * gains[more]
                for more, r in self._volley(theirs.strengths[hit], their_roll):
                    lost += both * r * they_stay * prices[more if more < left else left]
        return Result(given, lost, cleared, 0)
