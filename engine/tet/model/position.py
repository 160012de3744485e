"""Questions about a state: who stands where, zones of control, and what each counter is worth now."""

from itertools import filterfalse

from engine.caching import last_answer, lazy, union
from engine.core.errors import Illegal
from engine.core.geometry.bitboards import Rings
from engine.core.geometry.hexes import Hex
from engine.core.rules.position import BasePosition
from engine.core.sides import ALLIED, COMMUNIST, Side, opponent
from engine.tet.model.indexed_scenario import IndexedScenario
from engine.tet.model.state import PHASING, State


@last_answer
def _with_contacts(seen: frozenset[Hex], contacts: dict[Hex, tuple[int, int]]) -> frozenset[Hex]:
    return seen.union(contacts)


class Position(BasePosition):
    theatre: IndexedScenario
    state: State

    def __init__(self, theatre: IndexedScenario, state: State) -> None:
        super().__init__(theatre.census_taker)
        self.theatre, self.state = theatre, state
        self.board, self.tables = theatre.board, theatre.tables
        self.landings: dict[str, list[Hex]] = {}
        self.front: dict[Hex, list[str]] | None = None
        self.supply_lines: dict[tuple[str, ...], Rings] = {}
        self.supply_blocks: dict[Side, int] = {}

    @lazy
    def side(self) -> Side:  # type: ignore[override]
        return self.state.tasks[0].side if self.state.tasks else PHASING[self.state.phase]

    def _how_to_enter(self, id: str) -> str:
        return "Bring it in from the reserve first." if self.theatre.units[id].reserve else "Place it first."

    @lazy
    def occupied(self) -> dict[Side, frozenset[Hex]]:
        return {COMMUNIST: self.hexes(COMMUNIST), ALLIED: self.hexes(ALLIED)}

    def hexes(self, side: Side) -> frozenset[Hex]:
        """Those with a counter of a side, face up or down."""
        seen, contacts = self.census[side].hexes, self.state.contacts
        return _with_contacts(seen, contacts) if contacts and side == COMMUNIST else seen

    @lazy
    def garrisoned(self) -> frozenset[Hex]:
        return self.theatre.standing_garrisons(self.state.fallen)

    def closed(self, side: Side) -> frozenset[Hex]:
        """The hexes that the enemy bars to a side."""
        return self.hexes(COMMUNIST) if side == ALLIED else union(self.census[ALLIED].hexes, self.garrisoned)

    def places(self, side: Side) -> list[Hex]:
        held = self.state.held.__contains__
        return list(filter(held, self.theatre.places) if side == COMMUNIST else filterfalse(held, self.theatre.places))

    def fighters(self, side: Side, hex: Hex) -> list[str]:
        return [id for id in self.census[side].stacks.get(hex, ()) if id in self.theatre.fighters]

    def attack(self, id: str) -> int:
        """Printed attack strength. The next two are printed values too."""
        piece = self.state.pieces.get(id)
        return self.tables.combat.battlegroup.strength if piece and piece.reduced else self.theatre.units[id].attack

    def defence(self, id: str) -> int:
        piece = self.state.pieces.get(id)
        return self.tables.combat.battlegroup.strength if piece and piece.reduced else self.theatre.units[id].defence

    def movement(self, id: str) -> int:
        piece = self.state.pieces.get(id)
        return self.tables.combat.battlegroup.movement if piece and piece.reduced else self.theatre.units[id].movement

    def is_battlegroup(self, id: str) -> bool:
        return id in self.state.pieces and self.state.pieces[id].reduced

    def is_shaken(self, id: str) -> bool:
        """Disrupted since its side's last turn: it moves at half and cannot attack."""
        hit = self.state.pieces[id].disrupted
        return bool(hit) and hit == self.state.turn - (self.theatre.side_of[id] == COMMUNIST)

    def _stacking_strength(self, id: str) -> int:
        return max(self.attack(id), self.defence(id))

    hex_of = BasePosition.own

    def check_entry(self, side: Side, hex: Hex) -> None:
        name = self.board.name(hex)
        if hex not in self.board:
            raise Illegal(f"{name} is {self.board.area[hex].name}, which is not in play. Choose another hex.")
        if side == ALLIED and hex not in self.theatre.home:
            raise Illegal(f"{name} is in {self.board.area[hex].country}. Allied units stay in {self.tables.home}.")
        if hex in self.hexes(opponent(side)):
            raise Illegal(f"{name} holds an enemy counter. Move next to it, and attack it in your combat phase.")
        if side == COMMUNIST and hex in self.garrisoned:
            raise Illegal(f"The garrison of {name} still stands. Move next to it, and attack it in your combat phase.")

    def check_room(self, ids: tuple[str, ...], hex: Hex) -> None:
        if not self.fits(ids, hex):
            limit, room = self.theatre.capacity("combat counters"), self.room(self.side, hex)
            left = f"has room for {room} more" if room > 0 else "is full"
            raise Illegal(f"A hex holds {limit}, and {self.board.name(hex)} {left}. Try a hex beside it.")
