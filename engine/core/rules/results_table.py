"""A table as it is printed: its dice, its rows, and results of an owner's own."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import product
from typing import Annotated, Any, ClassVar, Final, NamedTuple

from msgspec import Meta, field

from engine.core.errors import Mistake
from engine.core.loading import spelling
from engine.core.loading.limits import characters, keys
from engine.core.loading.pasted_tables import MOST_CHARACTERS
from engine.core.rules.tables import ratios, within
from engine.core.setup import Data, Name, Text
from engine.core.text import counted, listed, number

MOST_ROWS = 30
NO_EFFECT: Final = "-"
EACH: Final = "each"
ALL: Final = "all"
_USUAL_DICE = (6, 8, 10, 12, 20)


def _dice_name(text: str) -> str:
    name = "".join(text.lower().split())
    return f"1{name}" if name.startswith("d") else name


DiceName = Annotated[
    str,
    spelling.spelled_by(
        _dice_name,
        "^(1?[Dd]([2-9]|1[0-9]|20)|2[Dd]([2-9]|1[0-2])|3[Dd][2-6])$",
        pattern="^(1d([2-9]|1[0-9]|20)|2d([2-9]|1[0-2])|3d[2-6])$",
        description="one die of up to 20 sides, two of up to 12 or three of up to 6, as in 1d10 or 2d6",
    ),
]
Code = Annotated[
    str,
    spelling.spelled_by(
        spelling.result,
        r"^\S{1,6}$",
        pattern=r"^[\w½/+*-]{1,6}$",
        description="a result of up to six letters and digits, or -",
    ),
]
Losses = Annotated[
    str,
    spelling.spelled_by(
        lambda text: spelling.number(text).lower(), pattern="^([0-9]|each|all)$", description="0 to 9, each or all"
    ),
]
Threshold = Annotated[int, spelling.spelled_by(spelling.least, r"^[0-9]+\s*([-–+]|to|or)", ge=1, le=99)]
"""The least strength that earns a column."""
Adjustments = Annotated[dict[Text, Annotated[int, Meta(ge=-9, le=9)]], keys(40)]


def odds_pattern(joiner: str) -> str:
    strength = r"[1-9][0-9]?(\.[0-9]{1,2})?"
    return f"^{strength}{joiner}{strength}$"


class Harm(Data, frozen=True):
    """What a result does to one side."""

    losses: Losses = "0"
    """So many, which the owner shares out; one to `each` unit; or `all` are eliminated."""
    retreat: Annotated[int, Meta(ge=0, le=6)] = 0
    disrupted: bool = False

    @property
    def count(self) -> int:
        return int(self.losses) if self.losses.isdigit() else 0

    @property
    def hits_all(self) -> bool:
        return self.losses in (EACH, ALL)

    @property
    def takes_losses(self) -> bool:
        return self.losses != "0"

    def __bool__(self) -> bool:
        return self.takes_losses or bool(self.retreat) or self.disrupted

    def words(self, who: str, loss: str) -> str:
        losses = {EACH: f"each take a {loss}", ALL: "are eliminated", "0": ""}
        deeds = (
            losses.get(self.losses, f"take {counted(self.count, loss, f'{loss}es')}"),
            "are disrupted" if self.disrupted else "",
            f"retreat {counted(self.retreat, 'hex', 'hexes')}" if self.retreat else "",
        )
        return f"{who} {listed(filter(None, deeds))}" if self else ""


class Effect(Data, frozen=True):
    """What a result does. With no keys, it does nothing."""

    name: Name | None = None
    attacker: Harm = Harm()
    defender: Harm = Harm()
    exchange: Annotated[float, Meta(ge=0, le=9)] = 0
    """The attacker then loses this many times the strength that the defender lost."""

    def __post_init__(self) -> None:
        if self.exchange and not self.defender.hits_all:
            raise ValueError("An `exchange` needs `defender: {losses: all}`, or `each`")

    def owed(self, strength: int) -> int:
        """An exchange is rounded against the attacker. The margin keeps a third of 6 at 2, even written as 0.333334."""
        return math.ceil(self.exchange * strength - 0.001)

    def words(self, loss: str = "loss") -> str:
        """
        >>> Effect(defender=Harm("all"), exchange=0.5).words()
        'defenders are eliminated; attackers lose 50% as much strength'
        >>> Effect("rout", defender=Harm("1", retreat=2)).words(), Effect().words()
        ('rout: defenders take 1 loss and retreat 2 hexes', 'no effect')
        """
        share = "" if self.exchange == 1 else f"{self.exchange:.0%} "
        exchange = f"attackers lose {share}as much strength" if self.exchange else ""
        parts = self.defender.words("defenders", loss), self.attacker.words("attackers", loss), exchange
        meaning = "; ".join(filter(None, parts)) or "no effect"
        return f"{self.name}: {meaning}" if self.name and self.name.lower() != meaning else meaning


Effects = Annotated[dict[Code, Effect], keys(40)]


class Throw(NamedTuple):
    count: int  # type: ignore[assignment]
    sides: int
    totals: tuple[int, ...]
    """One for each way that the dice can fall, from the least. All are equally likely."""

    @property
    def name(self) -> str:
        return f"{self.count if self.count > 1 else ''}d{self.sides}"


@cache
def throw(dice: str) -> Throw:
    """
    >>> throw("2d3")
    Throw(count=2, sides=3, totals=(2, 3, 3, 4, 4, 4, 5, 5, 6))
    """
    count, sides = map(int, dice.split("d"))
    return Throw(count, sides, tuple(sorted(map(sum, product(range(1, sides + 1), repeat=count)))))


class ResultsTable(Data, frozen=True, kw_only=True, dict=True):
    """The base of a game's tables, each of which adds its `columns` and `results`."""

    usual_sides: ClassVar[int] = 0
    """Of the one die that is rolled without `dice`. With 0, it has a face for each row."""
    usual_first: ClassVar[int] = 1
    """The roll that the first row is then for."""

    dice: DiceName | None = None
    first_roll: Annotated[int, Meta(ge=-20, le=20)] | None = None
    """For a table with more rows than its dice have totals, the roll that the first is for."""
    table: Annotated[str, characters(MOST_CHARACTERS)] = ""
    """All of it as a block of text. The loader puts this into `columns`, `results` and `first_roll`."""

    @property
    def rows(self) -> Sequence[Sequence[Any]]:
        return self.results  # type: ignore[attr-defined, no-any-return]

    @cached_property
    def throw(self) -> Throw:
        return throw(self.dice or f"1d{self.usual_sides or len(self.rows)}")

    @cached_property
    def first(self) -> int:
        """The roll that the first row is for. A roll that is off the table uses the row at that end."""
        usual = self.throw.count if self.dice else self.usual_first
        return usual if self.first_roll is None else self.first_roll

    @property
    def rolls(self) -> range:
        """The one that each row is for."""
        return range(self.first, self.first + len(self.rows))

    def row(self, roll: int) -> Sequence[Any]:
        return self.rows[within(self.rows, roll - self.first)]

    def falls(self, column: int, modifier: int = 0) -> list[Any]:
        """A column's result for each way that the dice can fall."""
        return [self.row(total + modifier)[column] for total in self.throw.totals]

    def mistakes(self, name: str, width: int) -> Iterator[Mistake]:
        for n, row in enumerate(self.rows):
            if len(row) != width:
                yield Mistake(("results", n), f"Each row of the {name} table needs {width} results.")
        least, most, last = self.throw.totals[0], self.throw.totals[-1], self.first + len(self.rows) - 1
        has = f"The {name} table has {len(self.rows)} rows"
        if self.first_roll is None and self.dice and last != most:
            more = (
                " If the others are for modified rolls, say with `first_roll` where they start." if last > most else ""
            )
            cause = f"{has}, and {self.dice} needs {most - least + 1}, for {least} to {most}.{more}"
            yield Mistake(("dice",), cause)
        elif self.first_roll is not None and (self.first > least or last < most):
            cause = f"{has}, for rolls of {self.first} to {last}, and {self.throw.name} rolls {least} to {most}."
            lacking = listed(str(roll) for roll in range(least, most + 1) if roll not in self.rolls)
            mend = "Number its rows to fit, or name its dice, as in `dice: 2d6`."
            yield Mistake(("first_roll",), f"{cause} {f'It has no row for {lacking}.' if self.dice else mend}")

    def doubts(self, name: str) -> Iterator[Mistake]:
        """What can be played, but is seldom meant."""
        rows, usual = len(self.rows), range(self.usual_first, self.usual_first + len(self.rows))
        if self.dice or self.first_roll is not None:
            return
        if not self.usual_sides and rows not in _USUAL_DICE:
            cause = f"The {name} table has {rows} rows, so it is rolled on one die with {rows} sides."
        elif self.usual_sides and self.usual_sides not in usual:
            cause = (
                f"The {name} table is rolled on a d{self.usual_sides}, and its rows are for {usual[0]} to {usual[-1]}."
            )
        else:
            return
        likely = {11: "2d6", 16: "3d6", 19: "2d10", 6: "1d6"}.get(rows, "2d6")
        yield Mistake(("results",), f"{cause} If it has other dice, name them, as in `dice: {likely}`.")


class TableWithEffects(ResultsTable, frozen=True, kw_only=True):
    usual_effects: ClassVar[Mapping[str, Effect]] = {}

    effects: Effects = field(default_factory=dict)
    """An owner's results, by their codes."""

    @cached_property
    def _by_code(self) -> dict[str, Effect]:
        """Each under its code in lower case, and an owner's also as it is written, since `DR` and `Dr` may differ."""
        folded = {code.lower(): each for code, each in (*self.usual_effects.items(), *self.effects.items())}
        return {NO_EFFECT: Effect()} | folded | self.effects

    def defines(self, code: str) -> bool:
        return code.lower() in self._by_code

    def is_own(self, code: str) -> bool:
        return code.lower() in map(str.lower, self.effects)

    def effect(self, code: str) -> Effect:
        return self._by_code.get(code) or self._by_code[code.lower()]

    def doubts(self, name: str) -> Iterator[Mistake]:
        yield from super().doubts(name)
        used = {code.lower() for row in self.rows for code in row}
        for code in self.effects:
            if code.lower() not in used:
                yield Mistake(("effects", code), f"No cell of the {name} table has the result {code}.")


def undefined(
    table: ResultsTable, name: str, is_known: Callable[[str], object], known: Iterable[str]
) -> Iterator[Mistake]:
    """Each result that has no meaning, where it is first used."""
    seen = set()
    for n, row in enumerate(table.rows):
        for m, code in enumerate(row):
            if code not in seen and not is_known(code):
                seen.add(code)
                cause = f"{code!r} is not a result of the {name} table. Define it under `effects`, or use"
                yield Mistake(("results", n, m), f"{cause} {listed([*known, 'a dash for no effect'], 'or')}.")


def disordered(columns: Sequence[str] | Sequence[int]) -> Iterator[Mistake]:
    """A column that is no better than the one before can never be earned."""
    odds = tuple(each for each in columns if isinstance(each, str))
    least: Sequence[Any] = ratios(odds) if odds else columns
    for n in range(1, len(columns)):
        if least[n] <= least[n - 1]:
            cause = f"Columns should rise from left to right, and {columns[n]} is no more than {columns[n - 1]}."
            yield Mistake(("columns", n), cause)
            return


def unknown_causes(key: str, given: Iterable[str], known: Sequence[str]) -> Iterator[Mistake]:
    for cause in given:
        if cause not in known:
            yield Mistake((key, cause), f"`{key}` has {cause!r}, and can have {listed(known, 'or')}.")


def rolled_lines(dice: Sequence[int], modifiers: Mapping[str, int]) -> list[str]:
    """How the dice came to a row, for whoever checks a roll.

    >>> rolled_lines([4], {}), rolled_lines([4, 3], {"river": -1})
    (['The die is 4.'], ['Added for river: −1.', 'The dice are 4 + 3, which makes 6.'])
    """
    faces = f"The die is {dice[0]}" if len(dice) == 1 else f"The dice are {' + '.join(map(str, dice))}"
    makes = f", which makes {number(sum(dice) + sum(modifiers.values()))}" if modifiers or dice[1:] else ""
    return [*(f"Added for {reason}: {number(n, signed=True)}." for reason, n in modifiers.items()), f"{faces}{makes}."]
