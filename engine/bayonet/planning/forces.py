"""One side's units in a fight, as they would stand after losses that are taken in the default order."""

from collections.abc import Collection, Iterable
from functools import lru_cache

from msgspec import Struct, structs

from engine.bayonet import odds
from engine.bayonet.model.position import Position
from engine.bayonet.model.results import Toll
from engine.core.geometry.hexes import Hex


class Troop(Struct, frozen=True, order=True, cache_hash=True):
    """A unit, led by the fields of its `LossRank` so that it sorts by them."""

    staff: bool
    gun: bool
    last_step: bool
    efficiency: int
    strength: int
    hex: Hex
    id: str
    reduced_strength: int
    fatigued: bool

    @property
    def steps(self) -> int:
        return 1 if self.last_step else 2


class Force(Struct, frozen=True, cache_hash=True):
    troops: tuple[Troop, ...]
    lost: int = 0
    """The steps lost in this fight."""
    tired: bool = False
    """A unit has been fatigued in this fight."""

    @property
    def ids(self) -> list[str]:
        return [troop.id for troop in self.troops]

    @property
    def strength(self) -> int:
        return sum(troop.strength for troop in self.troops)

    @property
    def efficiency(self) -> int:
        return max(troop.efficiency for troop in self.troops)

    @property
    def is_weary(self) -> bool:
        tired = sum(troop.steps for troop in self.troops if troop.fatigued)
        return odds.is_weary(tired, sum(troop.steps for troop in self.troops))

    def only(self, ids: Collection[str]) -> "Force":
        return Force(tuple(troop for troop in self.troops if troop.id in ids), self.lost, self.tired)

    def joined_by(self, troop: Troop) -> "Force":
        return Force(tuple(sorted((*self.troops, troop))), self.lost, self.tired)

    def abandoning(self, ids: Collection[str]) -> "Force":
        steps = sum(troop.steps for troop in self.troops if troop.id in ids)
        return Force(tuple(troop for troop in self.troops if troop.id not in ids), self.lost + steps, self.tired)


def troop(position: Position, id: str, hex: Hex) -> Troop:
    reduced = position.theatre.units[id].ratings.get("reduced", 0)
    return Troop(*position.loss_rank(id), hex, id, reduced, position.is_fatigued(id))


def of(position: Position, ids: Iterable[str]) -> Force:
    return Force(tuple(sorted(troop(position, id, position.hex(id)) for id in ids)))


@lru_cache(maxsize=2048)
def worn(force: Force, steps: int) -> Force:
    if not steps or not force.troops:
        return force
    first, *rest = force.troops
    if not first.last_step:
        rest.append(structs.replace(first, last_step=True, strength=first.reduced_strength))
    return worn(Force(tuple(sorted(rest)), force.lost + 1, force.tired), steps - 1)


@lru_cache(maxsize=512)
def fatigued(force: Force, count: int) -> Force:
    tiring = [each for each in force.troops if not each.fatigued][:count]
    troops = (
        structs.replace(each, fatigued=True, efficiency=each.efficiency - 1) if each in tiring else each
        for each in force.troops
    )
    return Force(tuple(sorted(troops)), force.lost, force.tired or bool(tiring))


def paid(force: Force, toll: Toll, cover: int) -> Force:
    """After the losses and fatigue of a maneuver result."""
    if toll.each:
        left = (troop for each in force.troops for troop in worn(Force((each,)), 1).troops)
        force = Force(tuple(sorted(left)), force.lost + len(force.troops), force.tired)
    return fatigued(worn(force, toll.shared(cover)), toll.fatigue)
