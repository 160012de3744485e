"""`hexumpire check` and `hexumpire verify`."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec
from rich.console import Console
from rich.table import Table

from engine.core.errors import UserError
from engine.core.scenario import describe_start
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
    table = Table("Id", "Name", "Force", "Att", "Def", "Move", "Starts", box=None)
    for unit in scenario.units.values():
        start = describe_start(scenario, unit)
        table.add_row(unit.id, unit.name, unit.force, str(unit.attack), str(unit.defence), str(unit.movement), start)
    Console(markup=False, emoji=False, highlight=False).print(table)
    sizes = (
        counted(summary["turns"], "turn"),
        counted(len(summary["units"]), "counter"),
        counted(len(summary["places"]), "place"),
    )
    print(f"Map: {scenario.setup.map.name}, {counted(len(scenario.board.neighbours), 'hex', 'hexes')} in play.")
    for change in scenario.setup.changes:
        print(f"Changed: {change}")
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
    print(f"The corrections are valid. They change {listed(id for id in changes if changes[id]) or 'nothing'}.")
    _warn(warnings)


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
