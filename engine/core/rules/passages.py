"""The parts of a game's rules text that state its values, as any game words them.

A ruleset's `passages` are the same sentences for any scenario. Those of the scenario that the text was written for are
in it word for word, so that another's can take their place. One whose name starts with `## ` is a whole chapter.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import TypeVar

from engine.core.rules.indexed_scenario import BaseIndexedScenario
from engine.core.rules.results_table import ResultsTable, TableWithEffects
from engine.core.scenario import Scenario, describe_start
from engine.core.text import listed, number

Key = TypeVar("Key", int, float)
Item = TypeVar("Item", int, str)

CHAPTER = "## "
_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def literal(text: str) -> str:
    """A user's words, as Markdown that shows them as they are.

    >>> print(literal("Hill *875*"))
    Hill \\*875\\*
    """
    return re.sub(r"[\\*_~|`\[<@]", r"\\\g<0>", " ".join(text.split()))


def grouped(pairs: Iterable[tuple[Key, Item]]) -> dict[Key, list[Item]]:
    """
    >>> grouped([(2, "b"), (1, "c"), (2, "a")])
    {1: ['c'], 2: ['a', 'b']}
    """
    found: dict[Key, list[Item]] = {}
    for key, item in sorted(pairs):
        found.setdefault(key, []).append(item)
    return found


def in_words(count: int, noun: str = "", plural: str = "") -> str:
    """
    >>> in_words(1, "hex", "hexes"), in_words(3, "column"), in_words(12)
    ('one hex', 'three columns', '12')
    """
    word = _WORDS[count] if 0 <= count < len(_WORDS) else str(count)
    return f"{word} {noun if count == 1 else plural or noun + 's'}" if noun else word


def shift(columns: int) -> str:
    """
    >>> shift(-1), shift(2), shift(0)
    ('one column left', 'two columns right', 'no columns')
    """
    return f"{in_words(abs(columns), 'column')} {'left' if columns < 0 else 'right' if columns else ''}".strip()


def signed(value: float) -> str:
    return number(value, signed=True)


def grid(rows: Sequence[Sequence[object]]) -> str:
    """A table in Markdown. Its first row is the heading."""
    cells = ((" ".join(re.sub("[|`]", "'", str(cell)).split()) for cell in row) for row in rows)
    heading, *lines = ("|" + "".join(f" {cell} |" if cell else " |" for cell in row) for row in cells)
    return "\n".join([heading, f"{'|---' * len(rows[0])}|", *lines])


def ranges(thresholds: Sequence[int]) -> list[str]:
    """
    >>> ranges([1, 2, 4])
    ['1', '2-3', '4+']
    """
    pairs = pairwise(thresholds)
    return [*(f"{low}-{high - 1}" if high > low + 1 else str(low) for low, high in pairs), f"{thresholds[-1]}+"]


def results(table: ResultsTable, headings: Iterable[str], corner: str = "") -> str:
    """A row that only a modified roll can reach stands for all beyond it."""
    least, most, rolls = table.throw.totals[0], table.throw.totals[-1], list(map(str, table.rolls))
    if table.rolls[0] < least:
        rolls[0], rolls[-1] = f"{rolls[0]}-", f"{rolls[-1]}+"
    elif table.rolls[-1] > most:
        rolls[-1] += "+"
    corner = table.throw.name if table.dice or not corner else corner
    text = grid([[corner, *headings], *([roll, *row] for roll, row in zip(rolls, table.rows, strict=True))])
    own = table.effects.items() if isinstance(table, TableWithEffects) else ()
    meanings = "\n".join(f"- **{literal(code)}**: {literal(effect.words())}." for code, effect in own)
    return f"{text}\n\n{meanings}" if meanings else text


def adjustments(what: str, amounts: Mapping[str, int]) -> str:
    """A sentence to follow another, or nothing.

    >>> adjustments("Add to the roll", {"river": -1})
    ' Add to the roll: −1 for river.'
    """
    return (
        f" {what}: {listed(f'{signed(by)} for {literal(cause)}' for cause, by in amounts.items())}." if amounts else ""
    )


def compulsory(how: str = "") -> str:
    return (
        "Attacks are **compulsory**: when the phase is ended, each face-up unit that could still attack an enemy whose"
        f" zone of control it is in does so{how}."
    )


def advancing(theatre: BaseIndexedScenario) -> str:
    return theatre.capacity("") if theatre.stacks_by_strength else in_words(theatre.stacking, "attacker")


def arrivals(scenario: Scenario) -> list[str]:
    """A line for each group of units that come on alike."""
    groups: dict[str, list[str]] = {}
    for unit in sorted(scenario.units.values(), key=lambda unit: unit.turn):
        if unit.turn or unit.reserve:
            groups.setdefault(describe_start(scenario, unit), []).append(unit.id.upper())
    return [f"- {listed(ids)}: {literal(start)}." for start, ids in groups.items()]
