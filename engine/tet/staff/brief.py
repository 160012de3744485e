"""What the staff starts each plan from: the position, and what units and places are worth, in victory points."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from random import Random
from typing import NamedTuple

from engine.core.events import Event
from engine.core.geometry.hexes import Hex
from engine.core.rules.tables import odds_column, ratios, within
from engine.core.sides import ALLIED, Side
from engine.tet import odds, victory
from engine.tet.model import results
from engine.tet.model.position import Position
from engine.tet.model.tables import HISTORICAL
from engine.tet.staff import intelligence
from engine.tet.staff.weights import USUAL, Weights

_DUTY, _FIRST_DUTY = 1.5, 8
"""In points: for every place that was attacked, and besides for the first in the list. The next get less and less."""


class Chances(NamedTuple):
    """One column of the combat results table. An owner's results count as blends of ours."""

    name: str
    ae: float
    ar: float
    br: float
    dr: float
    ex: float
    de: float


class Brief:
    def __init__(
        self,
        position: Position,
        history: Sequence[Event],
        rng: Random,
        units: Collection[str],
        weights: Weights = USUAL,
    ) -> None:
        self.position, self.history, self.rng, self.units, self.weights = position, history, rng, units, weights
        self.theatre, self.board, self.tables = position.theatre, position.board, position.tables
        self.turn = max(1, position.state.turn)
        self.turns_left = self.theatre.scenario.setup.turns - self.turn
        self._future = sum(victory.multiple(self.tables.victory, self.turn + 1 + n) for n in range(self.turns_left))
        self._losses: dict[str, float] = {}
        table = self.tables.combat
        self.ratios = ratios(table.columns)
        self.columns = self._columns(0)
        self._modified = {0: self.columns}

    def _columns(self, modifier: int) -> list[Chances]:
        table, found = self.tables.combat, []
        for column, name in enumerate(table.columns):
            falls, shares = Counter(table.falls(column, modifier)), dict.fromkeys(results.COMBAT, 0.0)
            for code, count in falls.items():
                for like, share in results.likeness(table.effect(code)).items():
                    shares[like] += count * share
            found.append(Chances(name, *(each / falls.total() for each in shares.values())))
        return found

    def at(self, position: Position) -> "Brief":
        return Brief(position, self.history, self.rng, self.units, self.weights)

    def work(self, usual: int) -> int:
        """What may be spent on bettering a first plan."""
        return 0 if self.weights.hasty else usual

    @cached_property
    def guesses(self) -> list[Position]:
        return intelligence.guesses(
            self.position, self.history, self.rng, 2 if self.weights.hasty else intelligence.GUESSES
        )

    def chances(self, attack: float, defence: float, shift: int, modifier: int = 0) -> Chances:
        columns = self._modified.get(modifier) or self._modified.setdefault(modifier, self._columns(modifier))
        return columns[within(columns, odds_column(self.ratios, attack, defence) + shift)]

    def modifier(self, side: Side, hex: Hex, origins: Iterable[Hex] = ()) -> int:
        """What is added to a side's roll against a hex. With no origins, no river is crossed."""
        if not self.tables.combat.modifiers:
            return 0
        return sum(odds.modifiers(self.position, side, hex, list(origins) or [hex]).values())

    def cover(self, hex: Hex) -> int:
        """The shift that the ground gives."""
        shifts = self.tables.combat.terrain_shifts
        return 0 if hex in self.theatre.towns else shifts.get(self.board.terrain[hex].name, 0)

    def citadel(self, hex: Hex) -> int:
        """The shift that a Communist defender has there besides."""
        return prize.citadel if (prize := self.theatre.places.get(hex)) else 0

    def river(self, hex: Hex, origins: Iterable[Hex]) -> int:
        return self.tables.combat.river_shift if self.board.is_across_river(hex, origins) else 0

    def loss(self, id: str, position: Position | None = None) -> float:
        """What a loss to a unit costs its side: points now, and its use in the turns to come."""
        if position:
            return self._loss(id, position)
        if id not in self._losses:
            self._losses[id] = self._loss(id, self.position)
        return self._losses[id]

    def _loss(self, id: str, position: Position) -> float:
        theatre, table, weights = self.theatre, self.tables.victory, self.weights
        use = weights.use * position.attack(id) * self._future
        if theatre.side_of[id] == ALLIED:
            return 0.05 + use / 2
        if id not in theatre.fighters:
            return (weights.supply if id in theatre.supplies else 0.1) * bool(self.turns_left)
        whole = id in theatre.divisions and not position.is_battlegroup(id)
        dread = weights.dread * (weights.spread if self.turns_left < 2 < self.turn else 1)
        return dread * (use - (table.division_lost if whole else table.regiment_lost))

    def first_fall(self, hex: Hex, later: int = 0) -> float:
        """What the Communist gains by entering a place, however briefly, in this turn or a later one."""
        state = self.position.state
        if hex not in self.theatre.places or (hex in state.held and not later):
            return 0
        return victory.seizure(self.theatre, hex, self.turn + later, state.taken)

    def duty(self, hex: Hex) -> float:
        """What it is worth, besides any points, to attack a place as was done in 1968."""
        if not self.theatre.scenario.option(HISTORICAL) or self.turn > len(self.tables.offensive):
            return 0
        targets = [
            self.board.place(name).hex
            for name in self.tables.offensive[self.turn - 1]
            if not self.board.leaves_out(name)
        ]
        return _DUTY + _FIRST_DUTY * 0.75 ** targets.index(hex) if hex in targets else 0

    def tenure(self, hex: Hex, later: int = 0, lasting: float | None = None) -> float:
        """What it is worth to him to hold a place when this turn ends, or a later one."""
        prize, table = self.theatre.places.get(hex), self.tables.victory
        if not prize or later > self.turns_left:
            return 0
        region = table.regions.get(self.board.area[hex].name, 0) * (hex in self._keystones)
        rent, lasting = victory.rent(self.theatre, hex), self.weights.lasting if lasting is None else lasting
        worth = rent + prize.held - prize.taken + region
        for _ in range(self.turns_left - later):
            worth = rent + lasting * worth
        return worth

    @cached_property
    def _keystones(self) -> set[Hex]:
        """The places with which the Communist would have a whole region."""
        area, allied = self.board.area, self.position.places(ALLIED)
        return {
            hex for hex in self.theatre.places if all(area[each] is not area[hex] for each in allied if each != hex)
        }

    def nearest_place(self, hex: Hex) -> str:
        return self.board.name(min(self.theatre.places or [hex], key=lambda each: self.board.grid.distance(each, hex)))
