"""Questions about a state: who stands where, and what each unit and hex is worth now."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from engine.bayonet.model.indexed_scenario import IndexedScenario
from engine.bayonet.model.state import State
from engine.caching import lazy, union
from engine.core.errors import Illegal
from engine.core.geometry.hexes import Hex
from engine.core.rules.position import BasePosition
from engine.core.sides import ALLIED, COMMUNIST, Side, opponent


@dataclass
class Bearings:
    """What depends only on where the enemy is, and so holds for a whole movement phase."""

    shelled: set[Hex] | None = None
    to_enemy: dict[Hex, int] | None = None


class LossRank(NamedTuple):
    """Units take losses in this order by default: full ones, then the least efficient, then the weakest.

    Artillery and headquarters go last.
    """

    staff: bool
    gun: bool
    last_step: bool
    efficiency: int
    strength: int


class Position(BasePosition):
    """While the Allied side is choosing, hidden units are in no stack unless the position is asked for `whole`.

    So no rule can let one act, or betray it, by accident. Dummies are never in a stack.
    """

    theatre: IndexedScenario
    state: State

    def __init__(
        self, theatre: IndexedScenario, state: State, bearings: Bearings | None = None, *, whole: bool = False
    ) -> None:
        self.theatre, self.state, self.board, self.tables = theatre, state, theatre.board, theatre.tables
        if bearings:
            self.bearings = bearings
        self.side = state.question.side if state.question else state.side
        self._whole = whole or self.side == COMMUNIST
        super().__init__(theatre.census_takers[self._whole])
        self._barred: dict[Side, frozenset[Hex]] = {}

    @lazy
    def bearings(self) -> Bearings:
        return Bearings()

    def with_hidden(self) -> "Position":
        """With the hidden units that this state holds in their stacks, whoever is choosing."""
        return self if self._whole else Position(self.theatre, self.state, whole=True)

    def _how_to_enter(self, id: str) -> str:
        return "Place it or lift it on first." if self.theatre.helicopters else "Place it first."

    @lazy
    def markers(self) -> frozenset[Hex]:
        """The hexes that hold something hidden."""
        hexes = [piece.hex for piece in self.state.pieces.values() if piece.hidden]
        return self.state.markers.union(hexes) if hexes else self.state.markers

    def barred(self, side: Side) -> frozenset[Hex]:
        """Where the enemy keeps a side out."""
        if side not in self._barred:
            seen = self.census[opponent(side)].hexes
            self._barred[side] = union(seen, self.markers) if side == ALLIED else seen
        return self._barred[side]

    def barred_among(self, side: Side, hexes: frozenset[Hex]) -> frozenset[Hex]:
        """The same within a few hexes, which is quicker while the enemy is on the move."""
        seen = hexes.intersection(self.census[opponent(side)].stacks)
        return seen | (hexes & self.markers) if side == ALLIED else seen

    def policy(self, side: Side, choice: str) -> str:
        """A standing order. In a view, the enemy's are unknown, and so read as the default."""
        return self.state.policy(side, choice)

    def face_up(self, ids: Iterable[str]) -> list[str]:
        return [id for id in ids if not self.state.pieces[id].hidden]

    def beside(self, side: Side, hex: Hex) -> list[str]:
        """A side's units in the six hexes around one."""
        stacks = self.census[side].stacks
        found: list[str] = []
        for near in self.board.neighbours[hex]:
            if near in stacks:
                found += stacks[near]
        return found

    def touching(self, side: Side, hexes: Iterable[Hex]) -> list[Hex]:
        """Those of some hexes that have a unit of a side beside them."""
        clear_of, neighbours = self.census[side].hexes.isdisjoint, self.board.neighbours
        return [hex for hex in hexes if not clear_of(neighbours[hex])]

    def is_fatigued(self, id: str) -> bool:
        return id in self.state.pieces and self.state.pieces[id].fatigued

    def is_reduced(self, id: str) -> bool:
        return self.state.pieces[id].reduced if id in self.state.pieces else id in self.state.worn

    def loss_rank(self, id: str) -> LossRank:
        theatre = self.theatre
        return LossRank(
            id in theatre.staffs, id in theatre.guns, not self.is_full(id), self.efficiency(id), self.strength([id])
        )

    def is_full(self, id: str) -> bool:
        """It has two steps left."""
        return "reduced" in self.theatre.units[id].ratings and not self.is_reduced(id)

    def strength(self, ids: Iterable[str]) -> int:
        units = self.theatre.units
        return sum(units[id].ratings["reduced"] if self.is_reduced(id) else units[id].attack for id in ids)

    def steps(self, ids: Iterable[str]) -> int:
        return sum(1 + self.is_full(id) for id in ids)

    def efficiency(self, id: str) -> int:
        return self.theatre.units[id].ratings["efficiency"] - self.is_fatigued(id)

    def best_efficiency(self, ids: Iterable[str]) -> int:
        return max(map(self.efficiency, ids))

    def cover(self, hex: Hex) -> int:
        """The terrain defence value."""
        return (self.theatre.special.fortified or 0) if hex in self.state.forts else self.theatre.ground[hex].defence

    def is_last_ditch(self, hex: Hex) -> bool:
        """Communist units there ignore retreats: it is a fort, or a village that the script holds to the last man."""
        villages = self.theatre.villages if self.theatre.scripted else ()
        return bool(self.stack(COMMUNIST, hex)) and (hex in self.state.forts or hex in villages)

    def check_destination(self, ids: tuple[str, ...], hex: Hex) -> None:
        name = self.board.name(hex)
        if hex not in self.board or (hex not in self.theatre.home and any(map(self.theatre.stays_home, ids))):
            who = "your units" if self.side == ALLIED else "headquarters and the hospital"
            raise Illegal(f"{name} is in {self.board.area[hex].name}, which {who} cannot enter.")
        if self.side == ALLIED and hex in self.markers:
            raise Illegal(f"{name} holds a marker. Go next to it, and you will see what it hides as movement ends.")
        if hex in self.stacks[opponent(self.side)]:
            raise Illegal(f"{name} holds the enemy. Go next to it, and attack it in your combat phase.")
        if not self.fits(ids, hex):
            room = max(0, self.room(self.side, hex))
            raise Illegal(
                f"A hex holds {self.theatre.capacity('units')}, and {name} has room for {room}. Try a hex beside it."
            )
