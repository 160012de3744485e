"""What never changes during a game, as far as every game indexes it alike."""

from statistics import median

from engine.core.scenario import Scenario
from engine.core.sides import SIDES


class BaseIndexedScenario:
    weightless: frozenset[str]
    """The counters that stack for nothing."""

    def __init__(self, scenario: Scenario, home: str, stacking: int, stacking_strength: int | None = None) -> None:
        """`home` is the country that is fought over. A hex holds `stacking` counters, or else so much strength."""
        self.scenario, self.board, self.units, self.side_of = scenario, scenario.board, scenario.units, scenario.side_of
        self.home = frozenset(hex for hex in self.board.neighbours if self.board.area[hex].country == home)
        self.stacking, self.stacks_by_strength = stacking_strength or stacking, bool(stacking_strength)
        usual = median([unit.attack for unit in self.units.values() if unit.attack] or [1])
        self.stack_size = min(8, max(1, round(stacking_strength / usual))) if stacking_strength else stacking
        """About how many units a hex holds, for the computer's plans."""
        self.rosters = {side: [id for id in self.units if self.side_of[id] == side] for side in SIDES}

    def capacity(self, counters: str) -> str:
        """What a hex holds, for a refusal. `counters` is what the game calls those that are counted."""
        return f"{self.stacking} {'strength points' if self.stacks_by_strength else counters}"

    def _of_kind(self, *kinds: str) -> frozenset[str]:
        return frozenset(id for id, unit in self.units.items() if unit.kind in kinds)
