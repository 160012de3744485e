"""What never changes during a game: the scenario, indexed for these rules."""

from functools import cache, lru_cache

from engine.bayonet.model import validation
from engine.bayonet.model.state import Piece
from engine.bayonet.model.tables import Ground, Tables
from engine.core.geometry.census import CensusTaker
from engine.core.geometry.hexes import Hex
from engine.core.geometry.paths import Network, networks_kept
from engine.core.geometry.step_table import StepTable
from engine.core.geometry.unit_index import Roster
from engine.core.rules.indexed_scenario import BaseIndexedScenario
from engine.core.scenario import Scenario
from engine.core.sides import ALLIED, SIDES, Side, opponent


class IndexedScenario(BaseIndexedScenario):
    def __init__(self, scenario: Scenario) -> None:
        self.tables = tables = scenario.tables(Tables)
        validation.check(scenario, tables)
        super().__init__(scenario, tables.home, tables.stacking, tables.stacking_strength)
        self.special, board = tables.scenario, self.board
        self.sides: tuple[Side, Side] = self.special.first_side, opponent(self.special.first_side)
        self.scripted = scenario.setup.solitaire == ALLIED
        self.ground_names = {
            hex: place.kind
            if (place := board.places.get(hex)) and place.kind in tables.terrain
            else board.terrain[hex].name
            for hex in board.neighbours
        }
        self.entries = scenario.entries
        self.guns = self._of_kind("artillery")
        self.staffs = self._of_kind("headquarters", "hospital")
        """They are only targets."""
        self.blanks = tuple(id for id, unit in self.units.items() if "blank" in unit.traits)
        self.dummies = self._of_kind("dummy") - set(self.blanks)
        self.weightless = self.staffs | self.dummies
        self.fighters = frozenset(self.units) - self.guns - self.weightless - set(self.blanks)
        self.patrols = frozenset(id for id, unit in self.units.items() if "patrol" in unit.traits)
        self._choose_campaign_rules()
        self.villages = tuple(
            sorted(hex for hex, place in board.places.items() if place.kind in ("village", "plantation"))
        )
        places = self.special.points.places if self.special.points else {}
        self.prizes = {board.locate(name): n for name, n in places.items() if not board.leaves_out(name)}
        self.chit_places = {id: tuple(map(board.locate, (*chit.hold, *chit.road))) for id, chit in self.chits.items()}
        held = (hex for id, chit in self.chits.items() if chit.hold for hex in self.chit_places[id])
        self.objectives = tuple(dict.fromkeys((*self.prizes, *held))) if self.special.points else self.villages
        self.ground: dict[Hex, Ground] = {hex: tables.terrain[name] for hex, name in self.ground_names.items()}
        marked = {hex for hex, place in board.places.items() if place.kind == "landing zone"}
        self.landings = frozenset(hex for hex in self.home if self.ground[hex].landing or hex in marked)
        self.landings_in_order = sorted(self.landings)
        self.helicopters = {
            f"{kind}{n}": kind
            for kind, count in self.special.helicopters.items()
            if kind != "observer" or self.hiding
            for n in range(1, count + 1)
        }
        self.steps = cache(self._steps)
        self.network = lru_cache(maxsize=networks_kept(board))(self._network)
        self.census_takers = {whole: CensusTaker(self._rosters(whole)) for whole in (False, True)}
        """By whether hidden units are in their stacks."""
        self.immobile = frozenset(id for id, unit in self.units.items() if not unit.movement)
        self.departures = {id: unit.ratings["leaves"] for id, unit in self.units.items() if "leaves" in unit.ratings}
        self.mechanized = frozenset(id for id, unit in self.units.items() if "cm" in unit.traits)

    def _choose_campaign_rules(self) -> None:
        """The `solitaire` option does away with hiding, and brings three values of its own."""
        campaign = self.campaign = self.special.campaign
        self.solitaire = bool(campaign and self.scenario.option("solitaire"))
        self.hiding = campaign.hiding if campaign and not self.solitaire else None
        values = campaign and (campaign.solitaire if self.solitaire else campaign)
        self.replacements, self.chits_drawn = (values.replacements, values.chits_drawn) if values else (0, 0)
        self.spotting_range = (
            campaign.solitaire.spotting_range if campaign and self.solitaire else self.special.spotting_range
        )
        self.chits = campaign.chits if campaign else {}

    def chits_of(self, side: Side) -> list[str]:
        return sorted(id for id, chit in self.chits.items() if chit.side == side)

    def is_cm(self, id: str) -> bool:
        return id in self.mechanized

    def stays_home(self, id: str) -> bool:
        """Allied units never cross the border. Nor do headquarters and the hospital, or none could be caught."""
        return self.side_of[id] == ALLIED or id in self.staffs

    def steps_of(self, id: str) -> dict[Hex, dict[Hex, float]]:
        return self.steps(self.stays_home(id), self.is_cm(id))

    def worth(self, id: str) -> int:
        """The points that the enemy scores for one of its steps."""
        points = self.special.points
        return points.forces.get(self.units[id].force, points.step) if points else 0

    def halts(self, side: Side) -> bool:
        """Whether a side's units stop on entering a zone of control, or else pay more. By default, the Allies' do."""
        return self.tables.zones_of_control == "rigid" if self.tables.zones_of_control else side == ALLIED

    def _rosters(self, whole: bool) -> dict[str, Roster]:
        def stacked(id: str, piece: Piece) -> bool:
            return not piece.hidden or (whole and id not in self.dummies)

        def mans(id: str, piece: Piece) -> bool:
            return id in self.fighters and not piece.hidden

        return {side: Roster(self.board, self.rosters[side], stacked, mans) for side in SIDES}

    def _network(self, side: Side, stays_home: bool, cm: bool, barred: frozenset[Hex], zoc: frozenset[Hex]) -> Network:
        toll = 0 if self.halts(side) else self.tables.communist_zoc_cost
        return Network(self.steps(stays_home, cm), barred, zoc, toll, halts=self.halts(side))

    def _steps(self, stays_home: bool, cm: bool) -> dict[Hex, dict[Hex, float]]:
        """What each step costs, before zones of control. One that is barred is left out."""
        board, tables = self.board, self.tables
        road = (tables.road.cm if cm else None) or tables.road.foot

        def cost(origin: Hex, hex: Hex) -> float | None:
            if (origin, hex) in board.roads:
                return road
            price = self.ground[hex].cm if cm else self.ground[hex].foot
            river = (tables.river.cm if cm else tables.river.foot) if (origin, hex) in board.rivers else 0
            if price is None or river is None:
                return None
            return max(price, road * (self.special.refugees and hex in board.road_links)) + river

        def exits(origin: Hex) -> dict[Hex, float]:
            near = (hex for hex in board.neighbours[origin] if hex in self.home or not stays_home)
            return {hex: price for hex in near if (price := cost(origin, hex))}

        return StepTable({origin: exits(origin) for origin in board.neighbours})
