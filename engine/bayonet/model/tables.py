"""The shape of a Silver Bayonet scenario's `tables`, and how the three combat tables are read."""

from bisect import bisect_right
from collections.abc import Iterator
from datetime import date
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, field

from engine.bayonet.model import results as meanings
from engine.core.errors import Mistake
from engine.core.loading import spelling
from engine.core.loading.limits import items, keys, up_to
from engine.core.rules.results_table import (
    MOST_ROWS,
    Adjustments,
    Code,
    ResultsTable,
    TableWithEffects,
    Threshold,
    odds_pattern,
)
from engine.core.rules.rule_choices import RuleChoices
from engine.core.rules.tables import odds_column, ratios, within
from engine.core.setup import Data, Name, Names, Rating, Slug, Text
from engine.core.sides import Side

Cost = Annotated[float, Meta(gt=0, le=99, multiple_of=0.25)]
Count = Annotated[int, Meta(ge=1, le=99)]
Stack = Annotated[int, up_to(8, least=1)]
Counts = Annotated[tuple[Count, ...], items(99)]
Thresholds = Annotated[tuple[Threshold, ...], items(20, least=1)]
Hits = Annotated[
    str,
    spelling.spelled_by(
        lambda text: spelling.result(text, "0").upper(),
        "^([0-9][Ff]?|[-–—•])$",
        pattern="^[0-9]F?$",
        description="a number of hits, with F for fatigue, as in 2F",
    ),
]
Steps = Annotated[
    int, spelling.spelled_by(lambda text: spelling.number(spelling.result(text, "0")), "^[-–—•]$", ge=0, le=99)
]
Ratio = Annotated[
    str,
    spelling.spelled_by(
        lambda text: spelling.odds(text, ":"),
        spelling.ODDS_AS_WRITTEN,
        pattern=odds_pattern(":"),
        description="odds, as in 3:1 or 1:1.5",
    ),
]
ManeuverResult = Code
Helicopter = Literal["huey", "chinook", "gunship", "observer"]


class Ground(Data, frozen=True):
    foot: Cost
    cm: Cost | None = None
    defence: Count = 1
    maneuver: Rating = 0
    assault: Rating = 0
    landing: bool = False


class Fire(ResultsTable, frozen=True):
    usual_sides: ClassVar[int] = 10

    shots: Rating
    gunship: Rating
    most_support: Rating
    defensive_cover: Count
    defensive_air: Rating
    air_points: Annotated[tuple[Rating, ...], Meta(min_length=10, max_length=10)]
    columns: Thresholds
    results: Annotated[tuple[Annotated[tuple[Hits, ...], items(20)], ...], items(MOST_ROWS, least=2)]

    def column(self, points: int) -> list[str]:
        """The result for each way that the dice can fall."""
        index = bisect_right(self.columns, points) - 1
        return self.falls(index) if index >= 0 else ["0"] * len(self.throw.totals)

    def result(self, points: int, roll: int) -> str:
        index = bisect_right(self.columns, points) - 1
        return str(self.row(roll)[index]) if index >= 0 else "0"

    def mistakes(self, name: str, width: int) -> Iterator[Mistake]:
        yield from super().mistakes(name, width)
        if not self.dice and self.first_roll is None and len(self.results) != self.usual_sides:
            cause = f"The fire table has {len(self.results)} rows, and a d10 needs 10."
            yield Mistake(("results",), f"{cause} If it has other dice, name them, as in `dice: 2d6`.")

    def support(self, hits: int) -> int:
        """How far the hits that get through shift a maneuver roll."""
        return min(self.most_support, hits)


BestRoll = Literal["low", "high"]
"""Our modifiers are written for a table on which the attacker wants a low roll. With `high`, each is turned round."""


class Maneuver(TableWithEffects, frozen=True):
    usual_sides: ClassVar[int] = 10
    usual_first: ClassVar[int] = 0

    most_shift: Rating
    columns: Annotated[tuple[Ratio, ...], items(20, least=1)]
    results: Annotated[tuple[Annotated[tuple[Code, ...], items(20)], ...], items(MOST_ROWS, least=2)]
    best_roll: BestRoll = "low"
    shifts: Adjustments = field(default_factory=dict)
    """Columns to the right, for a terrain or `river`."""

    def column(self, attack: float, defence: float, lead: int, ground: int = 0) -> tuple[int, int, int]:
        """The column for the odds, the shift for the attacker's lead in efficiency, and the column that results."""
        base = odds_column(ratios(self.columns), attack, defence)
        shift = max(-self.most_shift, min(self.most_shift, lead))
        return base, shift, within(self.columns, base + shift + ground)

    def result(self, column: int, roll: int) -> str:
        return str(self.row(roll)[column])

    def chances(self, column: int, hindrance: int) -> list[str]:
        """The result for each way that the dice can fall. `hindrance` is the sum of our modifiers."""
        return self.falls(column, as_printed(self, hindrance))

    def verdict(self, code: str) -> meanings.Verdict:
        found = None if self.defines(code) else meanings.of_code(code)
        return found or meanings.of_effect(self.effect(code))


class Assault(ResultsTable, frozen=True):
    usual_sides: ClassVar[int] = 10
    usual_first: ClassVar[int] = 0

    most_units: Stack
    columns: Thresholds
    results: Annotated[tuple[Annotated[tuple[Steps, ...], items(20)], ...], items(MOST_ROWS, least=2)]
    best_roll: BestRoll = "low"

    def steps(self, strength: int, roll: int) -> int:
        """What one volley costs the enemy."""
        index = bisect_right(self.columns, strength) - 1
        return int(self.row(roll)[index]) if index >= 0 else 0

    def chances(self, strength: int, hindrance: int) -> list[int]:
        """The same for each way that the dice can fall. `hindrance` is the sum of our modifiers."""
        index = bisect_right(self.columns, strength) - 1
        return self.falls(index, as_printed(self, hindrance)) if index >= 0 else [0] * len(self.throw.totals)


def as_printed(table: Maneuver | Assault, hindrance: int) -> int:
    """What is added to the roll on a table."""
    return -hindrance if table.best_roll == "high" else hindrance


class Aviation(Data, frozen=True):
    missions: Count
    ready_on: Rating
    hit_on: Rating
    hit_on_with_artillery: Rating
    air_turned_back: Annotated[tuple[Rating, ...], items(10)]
    helicopter_turned_back: Rating


class Points(Data, frozen=True):
    step: Rating
    places: Annotated[dict[Text, Rating], keys(200)] = field(default_factory=dict)
    forces: Annotated[dict[Slug, Rating], keys(20)] = field(default_factory=dict)
    """What a step of some force is worth, where that is not `step`."""
    body_count_range: Count | None = None
    """A step lost to Allied bombardment counts, for points and for chits, only this near to an Allied unit."""
    head_start: Rating = 0
    """The points that the Communists are given as turn 1 opens."""


class Level(Data, frozen=True):
    name: Name
    least: Rating
    wins: bool = False


class Villages(Data, frozen=True):
    levels: Annotated[tuple[Level, ...], items(20, least=1)]
    captures: Counts
    steps_lost: Counts


class Hiding(Data, frozen=True):
    markers: Count
    patrol_range: Rating
    found_on: Rating


class Chit(Data, frozen=True):
    """One aim: `steps` of some `forces`, some `units` of a `kind`, a place to `hold`, or a `road` to open."""

    side: Side
    steps: Count | None = None
    forces: Annotated[tuple[Slug, ...], items(20)] = ()
    units: Count | None = None
    kind: Slug | None = None
    hold: Names = ()
    """Any one of these."""
    road: Names = ()
    """From the first to all the others."""

    def __post_init__(self) -> None:
        if sum(map(bool, (self.steps, self.units, self.hold, self.road))) != 1 or bool(self.units) != bool(self.kind):
            raise ValueError("A chit has one of `steps`, `units` with a `kind`, `hold` and `road`")


class Solitaire(Data, frozen=True):
    spotting_range: Count
    replacements: Rating
    chits_drawn: Count


class Campaign(Data, frozen=True):
    hiding: Hiding
    replacements: Rating
    chits_drawn: Count
    chits: Annotated[dict[Slug, Chit], Meta(max_length=20)]
    solitaire: Solitaire


class Special(Data, frozen=True):
    """A scenario's own rules. It is won either on `points` or on `villages`."""

    first_day: date
    first_side: Side
    air_points: Annotated[tuple[Rating, ...], items(99)] = ()
    recovery_turns: Counts | None = None
    refugees: bool = False
    helicopters: Annotated[dict[Helicopter, Annotated[int, up_to(20)]], keys(4)] = field(default_factory=dict)
    air_defence: bool = False
    spotting_range: Count | None = None
    fortified: Count | None = None
    points: Points | None = None
    villages: Villages | None = None
    campaign: Campaign | None = None


class Tables(RuleChoices, frozen=True):
    home: Name
    terrain: Annotated[dict[Text, Ground], keys(40)]
    road: Ground
    river: Ground
    stacking: Stack
    communist_zoc_cost: Rating
    fire: Fire
    maneuver: Maneuver
    assault: Assault
    aviation: Aviation
    scenario: Special
