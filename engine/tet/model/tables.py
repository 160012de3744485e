"""The shape of a Tet scenario's `tables`."""

from collections.abc import Mapping
from datetime import date
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, field

from engine.core.loading import spelling
from engine.core.loading.limits import items, keys, up_to
from engine.core.rules.results_table import (
    MOST_ROWS,
    Adjustments,
    Code,
    Effect,
    TableWithEffects,
    Threshold,
    odds_pattern,
)
from engine.core.rules.rule_choices import RuleChoices
from engine.core.setup import Allowance, Data, Name, Rating, Text
from engine.tet.model import results as usual

Cost = Annotated[float, Meta(gt=0, le=99, multiple_of=0.25)]
Extra = Annotated[float, Meta(ge=0, le=99, multiple_of=0.25)]
Points = Annotated[float, Meta(ge=-999, le=999, multiple_of=0.5)]
Shift = Annotated[int, Meta(ge=-9, le=9)]
Rent = Annotated[float, Meta(ge=0, le=99, multiple_of=0.5)]
Walls = Annotated[int, Meta(ge=-9, le=0, description="0 to -9, since a shift that helps the defender is negative")]
Multiple = Annotated[int, Meta(ge=0, le=9)]
Count = Annotated[int, Meta(ge=1, le=20)]
Odds = Annotated[
    str,
    spelling.spelled_by(
        spelling.odds, spelling.ODDS_AS_WRITTEN, pattern=odds_pattern("-"), description="odds, as in 3-1 or 3:2"
    ),
]
Results = Annotated[tuple[Annotated[tuple[Code, ...], items(20)], ...], items(MOST_ROWS, least=2)]
CombatResult = Literal["Ae", "Ar", "Br", "Dr", "Ex", "De"]
StrikeResult = Literal["-", "D", "L"]
"""These two are our own results. A table may have others."""
HISTORICAL = "historical"
"""The option that puts `Tables.offensive` to use."""
LASTING = "lasting-supply"


class Costs(Data, frozen=True):
    communist: Cost
    allied: Cost


class Movement(Data, frozen=True):
    terrain: Annotated[dict[Text, Costs], keys(40)]
    place: Costs
    road: Costs
    river: Costs
    enter_zoc: Extra
    leave_zoc: Extra
    stacking: Annotated[int, up_to(8, least=1, stored=20)]
    flights: Rating
    flight_range: Allowance
    reserve_entry: Annotated[tuple[Name, ...], items(40)]


class Surprise(Data, frozen=True):
    shift: Shift
    infiltrators: Text
    activation_dice: Annotated[tuple[Count, ...], items(99)]


class Supply(Data, frozen=True):
    attack_range: Rating
    general_range: Rating
    allied_range: Rating
    foragers: Text


class Battlegroup(Data, frozen=True):
    strength: Count
    movement: Allowance


class Combat(TableWithEffects, frozen=True):
    usual_effects: ClassVar[Mapping[str, Effect]] = usual.COMBAT

    columns: Annotated[tuple[Odds, ...], items(20, least=1)]
    results: Results
    terrain_shifts: Annotated[dict[Text, Shift], keys(40)]
    river_shift: Shift
    town_multiplier: Count
    battlegroup: Battlegroup
    modifiers: Adjustments = field(default_factory=dict)
    """Added to the roll, for a terrain, `town`, `base`, `river` or `surprise`."""


class Bombardment(TableWithEffects, frozen=True):
    usual_effects: ClassVar[Mapping[str, Effect]] = usual.BOMBARDMENT

    air_points: Rating
    naval_counters: Rating
    naval_points: Rating
    naval_range: Annotated[int, up_to(6)]
    cover_shift: Shift
    columns: Annotated[tuple[Threshold, ...], items(20, least=1)]
    results: Results
    modifiers: Adjustments = field(default_factory=dict)
    """Added to the roll, for a terrain, `town` or `base`."""


class Prize(Data, frozen=True):
    defence: Rating
    held: Points
    taken: Points
    each_turn: Rent | None = None
    """What it scores for each turn that it is held, in place of `town_each_turn`."""
    citadel: Walls = 0
    """The shift on an Allied attack on it."""


class Level(Data, frozen=True):
    name: Name
    winner: Literal["communist", "allied", "draw"]
    up_to: Points | None = None


class Victory(Data, frozen=True):
    attack: Points
    reserve: Points
    town_bombarded: Points
    division_committed: Points
    division_lost: Points
    regiment_lost: Points
    town_each_turn: Points
    capital: Text
    capital_isolated: Points
    places: Annotated[dict[Text, Prize], keys(200)]
    regions: Annotated[dict[Text, Points], keys(60)]
    levels: Annotated[tuple[Level, ...], items(20, least=1)]
    scored_if_cut_short: bool = False
    """A game that ends early, as by resignation, scores its turn and its places as they stand."""
    seizure_by_turn: Annotated[tuple[Multiple, ...], items(99)] = ()
    """If given, a place scores its `taken` at once each time it is seized, times this turn's figure (or the last).
    Otherwise it scores that once, at the end."""


class Tables(RuleChoices, frozen=True):
    home: Name
    first_day: date
    days_a_turn: Count
    movement: Movement
    surprise: Surprise
    supply: Supply
    combat: Combat
    bombardment: Bombardment
    victory: Victory
    offensive: Annotated[tuple[Annotated[tuple[Name, ...], items(200)], ...], items(99)] = ()
    """For each turn, the places that the Communist computer strikes with the `historical` option, the chief first."""
