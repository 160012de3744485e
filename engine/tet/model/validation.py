"""What a scenario must have before these rules can play it."""

from engine.core.errors import Faults
from engine.core.geometry.hexes import Hex
from engine.core.rules.results_table import undefined, unknown_causes
from engine.core.scenario import Scenario
from engine.core.setup import Unit
from engine.core.sides import ALLIED
from engine.tet.model.tables import HISTORICAL, Tables

_NOT_FIGHTERS = ("supply", "dummy", "dummy-supply")


def check(scenario: Scenario, tables: Tables) -> None:
    faults = Faults()
    _tables(scenario, tables, faults)
    _places(scenario, tables, faults)
    _units(scenario, tables, faults)
    faults.check()


def once_untimed(unit: Unit) -> bool:
    """Reserves and supply once had their `entries` ignored, and reserves their `turn`. See `Setup.timetable`."""
    return unit.reserve or unit.kind.endswith("supply")


def _tables(scenario: Scenario, tables: Tables, faults: Faults) -> None:
    board = scenario.board
    for name in sorted({board.terrain[hex].name for hex in board.neighbours} - set(tables.movement.terrain)):
        faults.add(f"The movement table has no cost for {name}.", "tables", "movement", "terrain")
    for name, table in (("combat", tables.combat), ("bombardment", tables.bombardment)):
        faults.add_all(table.mistakes(name, len(table.columns)), "tables", name)
        faults.add_all(undefined(table, name, table.defines, table.usual_effects), "tables", name)
        causes = [*tables.movement.terrain, "town", "base", *(("river", "surprise") if name == "combat" else ())]
        faults.add_all(unknown_causes("modifiers", table.modifiers, causes), "tables", name)
    for code, effect in tables.bombardment.effects.items():
        if effect.attacker or effect.exchange:
            faults.add("A bombardment has no attacker to suffer.", "tables", "bombardment", "effects", code)
    fighters = (unit for unit in scenario.units.values() if not unit.kind.endswith("supply"))
    faults.add_all(tables.too_heavy({unit.id: max(unit.attack, unit.defence) for unit in fighters}))
    if tables.first_day.year > 9000:
        faults.add("That date leaves no room for the game's turns.", "tables", "first_day")
    if tables.victory.levels[-1].up_to is not None:
        faults.add(
            "The last victory level takes every higher score, so it has no `up_to`.", "tables", "victory", "levels"
        )
    if scenario.setup.solitaire:
        faults.add("Tet has no script for either side. Leave this out, and play against the computer.", "solitaire")


def _places(scenario: Scenario, tables: Tables, faults: Faults) -> None:
    board, prizes = scenario.board, set[Hex]()
    for name in tables.victory.places:
        with faults.at("tables", "victory", "places", name):
            prizes.add(board.whole.place(name).hex)
    for n, name in enumerate(tables.movement.reserve_entry):
        with faults.at("tables", "movement", "reserve_entry", n):
            board.whole.place(name)
    for turn, names in enumerate(tables.offensive if scenario.option(HISTORICAL) else ()):
        for n, name in enumerate(names):
            with faults.at("tables", "offensive", turn, n):
                board.whole.place(name)
    for n, (hex, place) in enumerate(board.whole.places.items()):
        if (hex in prizes) != (place.kind in ("town", "base")):
            cause = f"{place.name}: every town and base, and nothing else, is listed in victory.places."
            faults.add(cause, "map", "places", n)
    for region in tables.victory.regions:
        if not any(board.area[hex].name == region for hex in prizes):
            faults.add(
                f"victory.regions lists {region!r}, which has no town or base.", "tables", "victory", "regions", region
            )


def _units(scenario: Scenario, tables: Tables, faults: Faults) -> None:
    board, sides = scenario.board, dict[Hex, str]()
    has_centre = any(place.kind == "supply centre" for place in board.places.values())
    for id, unit in scenario.units.items():
        side, hex, fights, route = (
            scenario.side_of[id],
            scenario.fixed.get(id),
            unit.kind not in _NOT_FIGHTERS,
            scenario.route(id),
        )
        comes = bool(unit.turn and scenario.entries[id]) and not hex
        is_timed = scenario.setup.timetable or not once_untimed(unit)
        if side == ALLIED:
            starts = [hex] if hex else scenario.entries[id] if is_timed else ()
            is_home = all(board.area[each].country == tables.home for each in starts)
            placed = fights and (bool(hex and unit.reserve) or (is_home and (unit.reserve or bool(hex) or comes)))
            need = f"an Allied unit is a combat unit, with `reserve`, `at`, or `turn` and `entries`, in {tables.home}"
        else:
            placed = comes or bool(unit.kind.endswith("supply") and has_centre if unit.turn else unit.at or unit.zone)
            need = "a Communist unit needs `at` or `zone`, or `turn` and `entries`; supply may come to a supply centre"
        if not placed:
            faults.add(f"Unit {id}: {need}.", *route)
        if fights and not unit.defence:
            faults.add(f"Unit {id}: a combat unit needs a defence of 1 or more.", *route, "defence")
        if hex and sides.setdefault(hex, side) != side:
            faults.add(f"Unit {id}: the enemy starts in {board.name(hex)} too.", *route, "at")
