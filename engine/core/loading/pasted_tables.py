"""A results table as a block of text, typed or copied from a spreadsheet, made into `columns` and `results`."""

import csv
import re
from dataclasses import replace
from itertools import dropwhile

from engine.core.errors import ScenarioError
from engine.core.loading import spelling
from engine.core.loading.documents import Node
from engine.core.text import clipped, counted

KEY = "table"
MOST_CHARACTERS = 20_000

_RULED = re.compile(r"[\s|:+]*(?:[-=]{3,}[\s|:+]*)+")
_JOINED = re.compile(
    r"(?<=\d)\s+(?=to\s+\d|or\s+[a-z]+|:\s)|(?<=\d\sto)\s+|(?<=\d\sor)\s+|(?<=\d\s:)\s+|(?<=[<>≤≥])\s+", re.I
)
"""The spaces inside `1 to 2`, `1 : 2`, `0 or less` and `≤ 0`."""
_HEADING = re.compile(r"[<>≤≥=]*\s*\d(?!d\d)", re.IGNORECASE)
_COLUMN = re.compile(r"(?<![\w.])\d++(?!d\d)", re.IGNORECASE)
"""A line above the table that has none is a title."""
_ROLLS = re.compile(r"[<>≤≥=]*(-?\d{1,2})(?:(?:-|to|,)(\d{1,2}))?(?:[-+]|or[a-z]+)?")


def expanded(tables: Node) -> Node:
    """Every table of one file's `tables`."""
    found = {name: _expanded(each) for name, each in tables.entries.items() if each.text(KEY).strip()}
    return replace(tables, value=tables.entries | found) if found else tables


def _expanded(table: Node) -> Node:
    block = table.entries[KEY]
    if twice := [key for key in ("columns", "results", "first_roll") if key in table.entries]:
        raise ScenarioError(table.entries[twice[0]].says(f"`table` gives `{twice[0]}` already. Leave one of them out."))
    heading, *rows = _lines(block)
    columns = heading.items[next((n for n, each in enumerate(heading.items) if _is_heading(each)), 0) :]
    if not rows:
        raise ScenarioError(block.says("`table: |` needs a row of headings under it, and then a row for each roll."))
    has_rolls = len(columns) < len(heading.items) or 2 * sum(len(row.items) > len(columns) for row in rows) > len(rows)
    for row in rows:
        if len(row.items) != len(columns) + has_rolls:
            found = (
                f"This row has {counted(len(row.items) - has_rolls, 'result')}{' after its roll' if has_rolls else ''}"
            )
            cause = f"{found}, and there are {len(columns)} columns. Write - for no effect, and no space in a result."
            raise ScenarioError(row.says(cause))
    first_roll, rows = _by_roll(rows) if has_rolls else (replace(block, value="null", null=True), rows)
    parts = {
        "columns": replace(heading, value=columns),
        "results": replace(block, value=rows),
        "first_roll": first_roll,
    }
    return replace(table, value=table.without(KEY).entries | parts)


def _lines(block: Node) -> list[Node]:
    """Each line that holds cells. They are split by tabs, bars, semicolons or commas, or else by spaces."""
    text = str(block.value)
    if len(text) > MOST_CHARACTERS:
        raise ScenarioError(block.says(f"A pasted table is limited to {MOST_CHARACTERS:,} characters."))
    lines = [(n, each) for n, each in enumerate(text.splitlines(), block.line + 1) if not _RULED.fullmatch(each)]
    lines = [(n, each.strip(" ")) for n, each in lines if each.strip(" \t\xa0;,|")]
    lines = list(dropwhile(lambda each: not _COLUMN.search(each[1]), lines))
    if not lines:
        return [replace(block, value=[])]
    separator = next((each for each in "\t|;," if all(each in line for _, line in lines)), None)

    def cells(line: str) -> list[str]:
        if not separator:
            return _JOINED.sub("", line).split()
        line = line.removeprefix("|").removesuffix("|")
        return [each.strip() for each in next(csv.reader([line], delimiter=separator, skipinitialspace=True))]

    split = [(n, cells(line)) for n, line in lines]
    # A spreadsheet's selection may be wider than the table. A short row is not filled, since any cell may be missing.
    width = max((n for n, each in enumerate(split[0][1], 1) if each), default=0)
    if separator and not _HEADING.match("".join(split[0][1][:1])):
        split = [(n, row[:width] + [each for each in row[width:] if each]) for n, row in split]
    return [replace(block, line=n, value=[replace(block, line=n, value=each) for each in row]) for n, row in split]


def _is_heading(cell: Node) -> bool:
    """Of a column, and not of the rolls."""
    return bool(_HEADING.match(str(cell.value)))


def _by_roll(rows: list[Node]) -> tuple[Node, list[Node]]:
    """The first roll, and a row for that and each after it. They may be printed from the highest down."""
    found: dict[int, Node] = {}
    for row in rows:
        label = str(row.items[0].value)
        if not (rolls := _ROLLS.fullmatch("".join(spelling.plain(label).lower().split()))):
            raise ScenarioError(
                row.says(f"A row starts with its roll, as in 7, 3-4 or 12+, not {clipped(label, 20)!r}.")
            )
        low, high = sorted((int(rolls[1]), int(rolls[2] or rolls[1])))
        for roll in range(low, high + 1):
            if roll in found:
                raise ScenarioError(row.says(f"A roll of {roll} has a row already, on line {found[roll].line}."))
            found[roll] = replace(row, value=row.items[1:])
    for roll in sorted(found)[:-1]:
        if roll + 1 not in found:
            raise ScenarioError(found[roll].says(f"This row is for {roll}, and there is none for {roll + 1}."))
    return replace(found[min(found)], value=str(min(found))), [found[roll] for roll in sorted(found)]
