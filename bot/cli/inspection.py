"""`hexumpire check` and `hexumpire verify`."""

import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import msgspec
from rich.console import Console
from rich.table import Table

from engine.core.errors import UserError
from engine.core.loading import shapes
from engine.core.rules.results_table import ResultsTable, TableWithEffects
from engine.core.scenario import Scenario, describe_start
from engine.core.setup import Setup
from engine.core.side_names import SideNames
from engine.core.text import counted, listed
from engine.table.catalogue import Edition
from engine.table.records import audit, record


def print_setup(edition: Edition, as_json: bool, warnings: Sequence[str] = ()) -> None:
    scenario, summary = edition.scenario, edition.scenario.summary()
    if as_json:
        print(json.dumps(summary | _warned(warnings), indent=1))
        return
    _show(_units(scenario))
    sizes = (
        counted(summary["turns"], "turn"),
        counted(len(summary["units"]), "counter"),
        counted(len(summary["places"]), "place"),
    )
    print(f"Map: {scenario.setup.map.name}, {counted(len(scenario.board.neighbours), 'hex', 'hexes')} in play.")
    for change in scenario.setup.changes:
        print(f"Changed: {change}")
    _show(*_changed_tables(edition))
    if edition.names.key:
        print(edition.names.key)
    print(f"{scenario.setup.id} is valid: {', '.join(sizes)}.")
    _warn(warnings)


def print_corrections(editions: Sequence[Edition], as_json: bool, warnings: Sequence[str] = ()) -> None:
    changes = {each.setup.id: each.setup.changes for each in editions}
    if as_json:
        print(json.dumps({"changes": changes} | _warned(warnings), indent=1))
        return
    for change in dict.fromkeys(change for each in changes.values() for change in each):
        print(f"Changed: {change}")
    _show(*_changed_tables(editions[0]))
    print(f"The corrections are valid. They change {listed(id for id in changes if changes[id]) or 'nothing'}.")
    _warn(warnings)


def _show(*tables: Table) -> None:
    console = Console(markup=False, emoji=False, highlight=False, width=None if sys.stdout.isatty() else 200)
    for table in tables:
        console.print(table)


def _units(scenario: Scenario) -> Table:
    is_rated = all(unit.ratings for unit in scenario.units.values())
    table = Table("Id", "Name", "Force", "Att", "Ratings" if is_rated else "Def", "Move", "Starts", box=None)
    for unit in scenario.units.values():
        more = ", ".join(f"{name} {n}" for name, n in unit.ratings.items()) if is_rated else str(unit.defence)
        start = describe_start(scenario, unit)
        table.add_row(unit.id, unit.name, unit.force, str(unit.attack), more, str(unit.movement), start)
    return table


def _changed_tables(edition: Edition) -> Iterator[Table]:
    """Each as it was read, to be proofread against the printed one."""
    shape = getattr(edition.rules, "tables_type", None)
    tables = msgspec.structs.asdict(shapes.convert(edition.setup.tables, shape, "tables")) if shape else {}
    for name, each in tables.items():
        changed = tuple(f"tables.{name}.{key}" for key in ("results", "columns", "dice", "effects"))
        if isinstance(each, ResultsTable) and any(line.startswith(changed) for line in edition.setup.changes):
            headings = map(str, edition.setup.tables[name]["columns"])
            effects = each.effects if isinstance(each, TableWithEffects) else {}
            table = Table(f"{name.title()}, {each.throw.name}", *headings, box=None)
            for roll, row in zip(each.rolls, each.rows, strict=True):
                table.add_row(str(roll), *map(str, row))
            yield table
            meanings = Table(box=None, show_header=False)
            for code, effect in effects.items():
                meanings.add_row(code, effect.words())
            yield meanings


def _warned(warnings: Sequence[str]) -> dict[str, Any]:
    return {"warnings": warnings} if warnings else {}


def _warn(warnings: Sequence[str]) -> None:
    for each in warnings:
        print(f"Warning: {each}")


def draw_setup(edition: Edition, path: Path) -> None:
    from bot import setup_picture

    if path.suffix.lower() not in (".png", ".jpg", ".jpeg", ".webp"):
        raise UserError(
            f"The picture's name should end in .png or .jpg, and {path.name!r} does not. Nothing is written."
        )
    setup_picture.of(edition)[0]().save(path)
    print(f"The set-up is drawn in {path}.", file=sys.stderr)


def read_record(path: Path) -> record.Record:
    with path.open("rb") as file:
        return record.read(file.read(record.MAX_BYTES + 1))


def _outcome(game: record.Record) -> str:
    if game.result is None:
        return "still in play"
    return SideNames.of(msgspec.convert(game.setup, Setup)).reword(str(game.result.get("level")))


def print_verdict(path: Path, seal: str | None) -> bool:
    game = read_record(path)
    try:
        verdict = audit.verify(game)
        if seal is not None and seal.strip().lower() not in game.seals:
            raise audit.Fault("That seal is not in this record. Copy all 64 digits from a post's footer.")
    except audit.Fault as fault:
        print(f"FAILED: {fault}")
        return False
    print(f"OK: {game.game}, {_outcome(game)}")
    seeded = ["The game was seeded, so anyone who knew the seed could foresee its dice."] if game.seeded else []
    for line in (*verdict.checked, *verdict.unchecked, *seeded):
        print(f"  {line}")
    print(f"Compare with the thread:\n  commitment {game.dice.commitment}\n  last seal  {''.join(game.seals[-1:])}")
    return True
