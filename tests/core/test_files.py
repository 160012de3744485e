from pathlib import Path

import pytest

from engine.core import files
from engine.core.errors import ScenarioError
from engine.table.catalogue import edition_of

FIXTURE = Path(__file__).parents[1] / "fixtures" / "scenario-1.yaml"


def load(tmp_path, text, encoding="utf-8"):
    (tmp_path / "mine.yaml").write_bytes(text.encode(encoding))
    return edition_of(files.load(str(tmp_path / "mine.yaml")))


def test_a_format_1_file_can_change_one_value_of_what_it_includes():
    edition = edition_of(files.load(str(FIXTURE)))
    bombardment = edition.rules.theatre.tables.bombardment
    assert (edition.setup.turns, bombardment.air_points, bombardment.naval_counters) == (2, 10, 2)


def test_an_unquoted_hex_is_not_octal(toy):
    assert toy.scenario.fixed == {"fox": "0202", "hound": "0303"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_loads_the_same(tmp_path, encoding):
    assert load(tmp_path, FIXTURE.read_text().replace("\n", "\r\n"), encoding).setup == files.load(str(FIXTURE))


@pytest.mark.parametrize(
    ("addition", "cause"),
    [
        ("turnz: 3", "unknown field `turnz`"),
        ("game: chess", "no rules for a game called 'chess'"),
        ("tables: {movement: {stacking: many}}", r"\$.tables.movement.stacking"),
        ("tables: {combat: {results: [[Ae], [De]]}}", "needs 8 results"),
        ("map: {rows: 59}", "59 rows"),
        ("map: {roads: [{name: Bad, hexes: 0101 0909}]}", "not neighbours"),
        ("map: {art: {land: [oops]}}", "outline"),
        ("a: &a [1]\nb: *a", "aliases"),
        ("a: " + "[" * 50, "deep"),
        ("a: [", r"line \d+"),
        ("#" * 1_000_000, "limit"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_named(tmp_path, addition, cause):
    kept = [line for line in FIXTURE.read_text().splitlines() if not line.startswith(addition.split(":")[0] + ":")]
    with pytest.raises(ScenarioError, match=cause):
        load(tmp_path, "\n".join([*kept, addition]))
