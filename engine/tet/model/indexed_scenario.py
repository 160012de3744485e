"""What never changes during a game: the scenario, indexed for these rules."""

from functools import lru_cache
from itertools import filterfalse

from engine.core.geometry.bitboards import Links
from engine.core.geometry.census import CensusTaker
from engine.core.geometry.hexes import Hex
from engine.core.geometry.paths import Network, networks_kept
from engine.core.geometry.step_table import StepTable
from engine.core.geometry.unit_index import Roster
from engine.core.rules.indexed_scenario import BaseIndexedScenario
from engine.core.scenario import Scenario
from engine.core.sides import ALLIED, COMMUNIST, SIDES, Side
from engine.tet.model import validation
from engine.tet.model.state import Piece
from engine.tet.model.tables import Prize, Tables

Steps = dict[Hex, dict[Hex, float]]


class IndexedScenario(BaseIndexedScenario):
    def __init__(self, scenario: Scenario) -> None:
        self.tables = tables = scenario.tables(Tables)
        validation.check(scenario, tables)
        super().__init__(scenario, tables.home, tables.movement.stacking, tables.stacking_strength)
        board = self.board
        self.towns = frozenset(hex for hex, place in board.places.items() if place.kind == "town")
        self.centres = tuple(hex for hex, place in board.places.items() if place.kind == "supply centre")
        prizes = tables.victory.places.items()
        self.places: dict[Hex, Prize] = {
            board.place(name).hex: each for name, each in prizes if not board.leaves_out(name)
        }
        """The towns and bases."""
        self.garrisons = frozenset(hex for hex, prize in self.places.items() if prize.defence)
        self.regions = {
            name: points
            for name, points in tables.victory.regions.items()
            if any(board.area[hex].name == name for hex in self.places)
        }
        self.capital = tuple(hex for hex in self.places if board.area[hex].name == tables.victory.capital)
        self.entries = tuple(
            board.place(name).hex for name in tables.movement.reserve_entry if not board.leaves_out(name)
        )
        timed = [id for id, unit in self.units.items() if scenario.setup.timetable or not validation.once_untimed(unit)]
        self.own_entries = {
            id: scenario.entries[id] for id in timed if scenario.entries[id] and id not in scenario.fixed
        }
        """Where a unit comes on, if not at a supply centre or with the other reserves."""
        sea = [hex for hex in board.grid.hexes if board.terrain[hex].name == "sea"]
        self.coast = frozenset(near for hex in sea for near in board.grid.within(hex, tables.bombardment.naval_range))

        self.supplies = self._of_kind("supply")
        self.dummies = self._of_kind("dummy", "dummy-supply")
        self.supply_class = self.weightless = self._of_kind("supply", "dummy-supply")
        self.fighters = frozenset(self.units) - self.dummies - self.supplies
        """The real combat units of both sides."""
        self.divisions = frozenset(id for id in self._of_kind("division") if self.side_of[id] == COMMUNIST)
        self.outsiders = frozenset(id for id in self.divisions if self.home.isdisjoint(self._starts(id)))
        """The divisions that cost a point to bring in."""

        self.steps: dict[Side, Steps] = {side: StepTable(self._steps(side)) for side in SIDES}
        """What each step costs each side, before zones of control."""
        self.home_roads = {hex: [n for n in near if n in self.home] for hex, near in board.road_links.items()}
        outlying = self.towns.difference(self.capital)
        self.capital_roads = {hex: near for hex, near in self.home_roads.items() if hex not in outlying}
        """They end at the first town outside the capital."""
        self.links = {side: Links(board.bitboard, self.steps[side]) for side in SIDES}
        self.road_links = Links(board.bitboard, self.home_roads)
        self.reserves = [id for id, unit in self.units.items() if unit.reserve]
        self.released = {id: self.units[id].turn for id in timed if self.units[id].reserve}
        """The turn from which a reserve can be called in."""
        self.reinforcements = [id for id in self.rosters[ALLIED] if id in self.own_entries and id not in self.reserves]
        """The Allied units that come on in their turn, at no price."""
        self.arrivals: dict[int, list[str]] = {}
        """The Communist counters that come on in each turn."""
        for id in self.rosters[COMMUNIST]:
            self.arrivals.setdefault(self.units[id].turn, []).append(id)
        self.immobile = frozenset(id for id, unit in self.units.items() if not unit.movement)
        self.airmobile = frozenset(id for id, unit in self.units.items() if "air" in unit.traits)
        self.standing_garrisons = lru_cache(maxsize=16)(self.garrisons.difference)
        self.place_hexes = frozenset(self.places)
        self.places_besides = lru_cache(maxsize=16)(self.place_hexes.difference)
        self.open_zone = lru_cache(maxsize=128)(self._open_zone)
        self.census_taker = CensusTaker({side: self._roster(side) for side in SIDES})
        self.network = lru_cache(maxsize=networks_kept(board))(self._network)

    def _roster(self, side: Side) -> Roster:
        def mans(id: str, piece: Piece) -> bool:
            return not piece.hidden and (side == ALLIED or id in self.fighters)

        return Roster(self.board, self.rosters[side], lambda id, piece: True, mans)

    def _open_zone(self, id: str, allied: frozenset[Hex]) -> tuple[Hex, ...]:
        """A counter's set-up zone, without the places and the hexes of Allied units."""
        return tuple(filterfalse(allied.union(self.places).__contains__, self.scenario.zones.get(id, ())))

    def _network(self, side: Side, closed: frozenset[Hex], zoc: frozenset[Hex]) -> Network:
        costs, is_rigid = self.tables.movement, self.tables.zones_of_control == "rigid"
        return Network(self.steps[side], closed, zoc, costs.enter_zoc, costs.leave_zoc, halts=is_rigid)

    def _starts(self, id: str) -> tuple[Hex, ...]:
        return self.scenario.zones.get(id) or self.own_entries.get(id) or (self.scenario.fixed.get(id, ""),)

    def _steps(self, side: Side) -> Steps:
        board, costs = self.board, self.tables.movement

        def cost(origin: Hex, hex: Hex) -> float:
            if (origin, hex) in board.roads:
                return float(getattr(costs.road, side))
            ground = costs.place if hex in self.places else costs.terrain[board.terrain[hex].name]
            return float(getattr(ground, side) + getattr(costs.river, side) * ((origin, hex) in board.rivers))

        return {
            origin: {hex: cost(origin, hex) for hex in near if side == COMMUNIST or hex in self.home}
            for origin, near in board.neighbours.items()
        }
