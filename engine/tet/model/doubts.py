"""What a scenario may say that these rules make no use of, or that is seldom meant."""

from collections.abc import Iterator

from engine.core.errors import Mistake
from engine.core.rules.doubts import of_units, unknown, unknown_name
from engine.core.rules.results_table import disordered
from engine.core.sides import ALLIED, COMMUNIST
from engine.tet.model.indexed_scenario import IndexedScenario
from engine.tet.model.tables import HISTORICAL, LASTING

_KINDS = ("division", "brigade", "regiment", "battalion", "supply", "dummy", "dummy-supply")


def of(theatre: IndexedScenario) -> Iterator[Mistake]:
    scenario, tables = theatre.scenario, theatre.tables
    yield from of_units(scenario, ["air"], [])
    yield from unknown(scenario.setup.options, [LASTING, HISTORICAL], "an option of Tet", "options")
    yield from _of_units(theatre)
    for name, table in (("combat", tables.combat), ("bombardment", tables.bombardment)):
        for route, cause in (*table.doubts(name), *disordered(table.columns)):
            yield Mistake(("tables", name, *route), cause)
    terrains = {*(each.name for each in scenario.setup.map.terrain.values())}
    yield from unknown(tables.movement.terrain, terrains, "a terrain of the map", "tables", "movement", "terrain")
    yield from unknown(
        tables.combat.terrain_shifts, terrains, "a terrain of the map", "tables", "combat", "terrain_shifts"
    )
    yield from unknown_name(
        tables.surprise.infiltrators, scenario.forces, "a force", "tables", "surprise", "infiltrators"
    )
    yield from unknown_name(tables.supply.foragers, scenario.forces, "a force", "tables", "supply", "foragers")
    areas = {each.name for each in scenario.setup.map.areas.values()}
    yield from unknown_name(tables.victory.capital, areas, "an area", "tables", "victory", "capital")
    turns, by_turn = (
        scenario.setup.turns,
        {
            ("surprise", "activation_dice"): tables.surprise.activation_dice,
            ("victory", "seizure_by_turn"): tables.victory.seizure_by_turn,
        },
    )
    for route in (route for route, figures in by_turn.items() if len(figures) > turns):
        yield Mistake(("tables", *route), f"The game ends with turn {turns}, so later figures have no effect.")
    if tables.stacking_strength:
        yield Mistake(("tables", "movement", "stacking"), "`stacking` has no effect beside `stacking_strength`.")
    if HISTORICAL not in scenario.setup.options:
        yield Mistake(("tables", "offensive"), f"`offensive` has no effect without an option named `{HISTORICAL}`.")
    yield Mistake(("map", "art", "trays_box"), "Tet has nothing to show in a `trays_box`.")


def _of_units(theatre: IndexedScenario) -> Iterator[Mistake]:
    for id, unit in theatre.units.items():
        side, causes = theatre.side_of[id], {}
        if unit.kind not in _KINDS:
            causes["kind"] = f"Tet has no kind {unit.kind!r}, so it fights as a regiment does."
        if side == COMMUNIST and unit.reserve:
            causes["reserve"] = "only Allied units are reserves. Give it a `turn`."
        if side == COMMUNIST and "air" in unit.traits:
            causes["traits"] = "only Allied units fly."
        if side == ALLIED and unit.zone and not unit.turn:
            causes["zone"] = "only the Communist side sets up in zones."
        if id in theatre.supplies:
            causes |= {
                key: f"supply never fights, so its `{key}` has no effect."
                for key in ("attack", "defence")
                if getattr(unit, key)
            }
        for key, cause in causes.items():
            yield Mistake((*theatre.scenario.route(id), key), f"Unit {id}: {cause}")
