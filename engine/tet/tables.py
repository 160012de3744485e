"""The shape of a Tet scenario's `tables`."""

from datetime import date
from typing import Annotated, Literal

from msgspec import Meta

from engine.core.setup import Data, Name, Rating

Cost = Annotated[float, Meta(gt=0, le=99, multiple_of=0.25)]
Extra = Annotated[float, Meta(ge=0, le=99, multiple_of=0.25)]
Points = Annotated[float, Meta(ge=-999, le=999, multiple_of=0.5)]
Shift = Annotated[int, Meta(ge=-9, le=9)]
Count = Annotated[int, Meta(ge=1, le=20)]
Odds = Annotated[str, Meta(pattern="^[1-9][0-9]?-[1-9][0-9]?$")]
CombatResult = Literal["Ae", "Ar", "Br", "Dr", "Ex", "De"]
StrikeResult = Literal["-", "D", "L"]


class Costs(Data, frozen=True):
    communist: Cost
    allied: Cost


class Movement(Data, frozen=True):
    terrain: dict[str, Costs]
    place: Costs
    road: Costs
    river: Costs
    enter_zoc: Extra
    leave_zoc: Extra
    stacking: Count
    flights: Rating
    flight_range: Rating
    reserve_entry: tuple[Name, ...]


class Surprise(Data, frozen=True):
    shift: Shift
    infiltrators: str
    activation_dice: tuple[Count, ...]


class Supply(Data, frozen=True):
    attack_range: Rating
    general_range: Rating
    allied_range: Rating
    foragers: str


class Battlegroup(Data, frozen=True):
    strength: Count
    movement: Rating


class Combat(Data, frozen=True):
    columns: Annotated[tuple[Odds, ...], Meta(min_length=1)]
    results: Annotated[tuple[tuple[CombatResult, ...], ...], Meta(min_length=2)]
    terrain_shifts: dict[str, Shift]
    river_shift: Shift
    town_multiplier: Count
    battlegroup: Battlegroup


class Bombardment(Data, frozen=True):
    air_points: Rating
    naval_counters: Rating
    naval_points: Rating
    naval_range: Rating
    cover_shift: Shift
    columns: Annotated[tuple[Count, ...], Meta(min_length=1)]
    results: Annotated[tuple[tuple[StrikeResult, ...], ...], Meta(min_length=2)]


class Prize(Data, frozen=True):
    defence: Rating
    held: Points
    taken: Points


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
    capital: str
    capital_isolated: Points
    places: dict[str, Prize]
    regions: dict[str, Points]
    levels: Annotated[tuple[Level, ...], Meta(min_length=1)]
    scored_if_cut_short: bool = False
    """A game that ends early, as by resignation, scores its turn and its places as they stand."""


class Tables(Data, frozen=True):
    home: Name
    first_day: date
    days_a_turn: Count
    movement: Movement
    surprise: Surprise
    supply: Supply
    combat: Combat
    bombardment: Bombardment
    victory: Victory
