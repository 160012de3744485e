"""What never changes during a game: the scenario, indexed for these rules."""

from functools import cache

from engine.bayonet.tables import Ground, Tables
from engine.core.errors import ScenarioError
from engine.core.hexes import Hex
from engine.core.scenario import Scenario
from engine.core.sides import ALLIED, COMMUNIST, Side, opponent


class Theatre:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario, self.board, self.units, self.side_of = scenario, scenario.board, scenario.units, scenario.side_of
        self.tables = tables = scenario.tables(Tables)
        self.special, board = tables.scenario, self.board
        self.sides: tuple[Side, Side] = self.special.first_side, opponent(self.special.first_side)
        self.scripted = scenario.setup.solitaire == ALLIED
        self.home = frozenset(hex for hex in board.neighbours if board.area[hex].country == tables.home)
        self.ground_names = {
            hex: place.kind
            if (place := board.places.get(hex)) and place.kind in tables.terrain
            else board.terrain[hex].name
            for hex in board.neighbours
        }
        self.entries = {id: tuple(map(board.locate, unit.entries)) for id, unit in self.units.items()}
        self.guns = self._of_kind("artillery")
        self.staffs = self._of_kind("headquarters", "hospital")
        """They are free in stacking, and only targets."""
        self.blanks = tuple(id for id, unit in self.units.items() if "blank" in unit.traits)
        self.fighters = frozenset(self.units) - self.guns - self.staffs - set(self.blanks)
        self.villages = tuple(
            sorted(hex for hex, place in board.places.items() if place.kind in ("village", "plantation"))
        )
        self.prizes = (
            {board.locate(name): n for name, n in self.special.points.places.items()} if self.special.points else {}
        )
        self.objectives = tuple(self.prizes) if self.special.points else self.villages
        self._check()
        self.ground: dict[Hex, Ground] = {hex: tables.terrain[name] for hex, name in self.ground_names.items()}
        marked = {hex for hex, place in board.places.items() if place.kind == "landing zone"}
        self.landings = frozenset(hex for hex in self.home if self.ground[hex].landing or hex in marked)
        self.helicopters = {
            f"{kind}{n}": kind for kind, count in self.special.helicopters.items() for n in range(1, count + 1)
        }
        self.steps = cache(self._steps)

    def _of_kind(self, *kinds: str) -> frozenset[str]:
        return frozenset(id for id, unit in self.units.items() if unit.kind in kinds)

    def is_cm(self, id: str) -> bool:
        return "cm" in self.units[id].traits

    def _steps(self, side: Side, cm: bool) -> dict[Hex, dict[Hex, float]]:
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

        return {
            origin: {
                hex: price for hex in near if (side == COMMUNIST or hex in self.home) and (price := cost(origin, hex))
            }
            for origin, near in board.neighbours.items()
        }

    def _check(self) -> None:
        tables, scenario = self.tables, self.scenario
        if missing := set(self.ground_names.values()) - set(tables.terrain):
            raise ScenarioError(f"The terrain table has no line for {min(missing)}.")
        for name, table in (("fire", tables.fire), ("maneuver", tables.maneuver), ("assault", tables.assault)):
            if any(len(row) != len(table.columns) for row in table.results):
                raise ScenarioError(f"Each row of the {name} table needs {len(table.columns)} results.")
        if bool(self.special.points) == bool(self.special.villages):
            raise ScenarioError("A scenario is won either on `points` or on `villages`. Give one of them.")
        if self.blanks and len(self.blanks) != len(self.villages):
            raise ScenarioError(f"There are {len(self.villages)} villages, and each needs one blank counter.")
        for id, unit in self.units.items():
            needs = ("efficiency", "fire", "range") if id in self.guns else ("efficiency",)
            if lacking := [rating for rating in needs if rating not in unit.ratings]:
                raise ScenarioError(f"Unit {id}: its `ratings` lack {lacking[0]}.")
            set_up = id in scenario.fixed or (id in scenario.zones and self.side_of[id] == COMMUNIST)
            if not (set_up or id in self.blanks or (unit.entries and (unit.turn or unit.reserve))):
                raise ScenarioError(
                    f"Unit {id}: give it `at`, a Communist `zone`, or `entries` with `turn` or `reserve`."
                )
