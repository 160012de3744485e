"""A resolved scenario: everything that a game needs, and keeps, from the day it is created."""

import hashlib
import json
import re
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from engine.core.geometry.hexes import Layout
from engine.core.geometry.outlines import MOST_OUTLINES
from engine.core.loading.limits import characters, items, keys, up_to
from engine.core.sides import Side

MOST_CHANGES = 200
MOST_CAPTIONS, MOST_AREAS = 60, 60

Colour = Annotated[str, Meta(pattern="^#[0-9a-fA-F]{6}$", description='a colour in quotes, as in "#a61c1c"')]
Slug = Annotated[
    str,
    Meta(pattern="^[a-z0-9][a-z0-9-]{0,39}$", description="an id, in up to 40 lower-case letters, digits and dashes"),
]
UnitId = Annotated[
    str,
    Meta(
        pattern="^[a-z0-9][a-z0-9/-]{0,9}$",
        description="an id, in up to 10 lower-case letters, digits, dashes and slashes",
    ),
]
Length = Annotated[float, Meta(ge=-20, le=99)]
Spot = tuple[Length, Length]
Name = Annotated[str, Meta(min_length=1, max_length=80)]
SideName = Annotated[
    str,
    Meta(
        pattern=r"^[^\W\d_](?:[^\W_]|[ '’-]){0,19}(?!\n)$",
        description="up to 20 letters, digits, spaces and hyphens",
        extra_json_schema={"pattern": "^.{1,20}$"},
    ),
]
Text = Annotated[str, characters(80)]
Location = Annotated[str, characters(160)]
Names = Annotated[tuple[Name, ...], items(20)]
UnitIds = Annotated[tuple[UnitId, ...], items(20)]
Sentence = Annotated[str, characters(300)]
LetterGrid = Annotated[str, characters(20_000)]
Chain = Annotated[str, characters(20_000)]
Outlines = Annotated[tuple[Annotated[str, characters(50_000)], ...], items(MOST_OUTLINES)]
Rating = Annotated[int, Meta(ge=0, le=99)]
Allowance = Annotated[int, up_to(24)]
Box = tuple[Length, Length, Length, Length]
"""Left, top, right and bottom, in the units of `Grid.centre`."""
PlaceSymbol = Literal["town", "village", "base", "red-star", "helipad", "dot"]

SYMBOLS = (
    *("infantry", "marine", "airborne", "airmobile", "ranger", "mechanised", "armour", "cavalry", "artillery"),
    *("headquarters", "hospital", "helicopter", "supply", "dummy", "dummy-supply"),
)
"""Those that can be drawn on a counter."""

_USUAL_SYMBOLS: dict[str, PlaceSymbol] = {
    "town": "town",
    "village": "village",
    "plantation": "village",
    "base": "base",
    "camp": "base",
    "supply centre": "red-star",
    "landing zone": "helipad",
}
"""The format's defaults. Stored set-ups rely on them, and their seals forbid writing them in."""


class Data(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    """Something read from a scenario file, where a misspelt key is a mistake."""


class Terrain(Data, frozen=True):
    name: Name
    colour: Colour
    pattern: Literal["none", "hills", "reeds", "scrub", "trees"] = "none"
    in_play: bool = True
    note: Sentence = ""


class Area(Data, frozen=True):
    """A region or a country."""

    name: Name
    country: Name
    label: Spot | None = None


class Place(Data, frozen=True):
    name: Name
    hex: Text
    kind: Name
    aliases: Annotated[tuple[Name, ...], items(8)] = ()


class Road(Data, frozen=True):
    name: Name
    hexes: Chain
    """A chain of neighbouring hexes, split by spaces."""


class River(Data, frozen=True):
    name: Name
    hexsides: Chain
    """Pairs of neighbouring hexes, as in `1049/1048 1149/1048`."""


class Caption(Data, frozen=True):
    text: Name
    at: Spot
    style: Literal["country", "water", "feature"] = "feature"


class Art(Data, frozen=True):
    """What is drawn but has no effect on play. An outline is `x,y x,y ...` in the units of `Grid.centre`."""

    home: Text = ""
    """The country in which the game is fought. Others are drawn paler."""
    land: Outlines = ()
    lakes: Outlines = ()
    captions: Annotated[tuple[Caption, ...], items(MOST_CAPTIONS)] = ()
    status_box: Box | None = None
    legend_box: Box | None = None
    trays_box: Box | None = None
    key: Sentence = ""
    """How to read a counter."""
    garrisons: bool = False
    credit: Sentence = ""
    symbols: Annotated[dict[Name, PlaceSymbol], keys(40)] = {}
    """How each kind of place is drawn."""

    def symbol_of(self, kind: str) -> PlaceSymbol:
        return self.symbols.get(kind) or _USUAL_SYMBOLS.get(kind, "dot")

    def __post_init__(self) -> None:
        for outline in (*self.land, *self.lakes):
            points = outline.split()
            if len(points) < 3 or not all(
                re.fullmatch(r"-?\d{1,3}(\.\d+)?,-?\d{1,3}(\.\d+)?", each) for each in points
            ):
                raise ValueError("An outline is three or more points, as in `1,2 3.5,4 2,6`")
        for box in filter(None, (self.status_box, self.legend_box, self.trays_box)):
            if not (2 <= box[2] - box[0] <= 20 and 2 <= box[3] - box[1] <= 20):
                raise ValueError("A box is left, top, right and bottom, and from 2 to 20 hexes each way")


class Map(Data, frozen=True):
    name: Name
    layout: Layout
    columns: Annotated[int, Meta(ge=1, le=64)]
    rows: Annotated[int, Meta(ge=1, le=64)]
    terrain: Annotated[dict[Text, Terrain], keys(20)]
    terrain_grid: LetterGrid
    terrain_at: Annotated[dict[Text, Text], keys(4096)] = {}
    """Single hexes whose letter is not the grid's."""
    areas: Annotated[dict[Text, Area], keys(MOST_AREAS)] = {}
    area_grid: LetterGrid = ""
    places: Annotated[tuple[Place, ...], items(200)] = ()
    roads: Annotated[tuple[Road, ...], items(100)] = ()
    rivers: Annotated[tuple[River, ...], items(100)] = ()
    art: Art = Art()
    part: Annotated[tuple[Text, ...], Meta(min_length=2, max_length=2)] | None = None
    """Two opposite corners. Only the hexes between them are used, and they keep their numbers."""


class Force(Data, frozen=True):
    id: Slug
    name: Name
    side: Side
    colour: Colour
    ink: Colour


class SideStyle(Data, frozen=True):
    """A scenario's own name and colour for a side. Orders, records and files still say `communist` and `allied`."""

    name: SideName | None = None
    """Its people, as in `Royalists`."""
    adjective: SideName | None = None
    """As in `Royalist movement`. Without it, this is the name less a final s."""
    colour: Colour | None = None


class Zone(Data, frozen=True):
    """Where the owner may set a unit up. Every condition that is given must hold."""

    area: Text = ""
    next_to: Location = ""
    within: Annotated[int, Meta(ge=1, le=20)] = 1
    """How near counts as `next_to`."""
    north_of: Location = ""
    away_from: Annotated[dict[Name, Rating], Meta(max_length=20)] = {}
    """Places, each with the distance that must be kept from it."""

    def __hash__(self) -> int:
        return hash((self.area, self.next_to, self.within, self.north_of, frozenset(self.away_from.items())))


class Unit(Data, frozen=True):
    id: UnitId
    name: Name
    force: Slug
    kind: Slug
    attack: Rating = 0
    defence: Rating = 0
    movement: Allowance = 0
    symbol: Slug = "infantry"
    traits: Annotated[tuple[Slug, ...], items(8)] = ()
    aliases: Annotated[tuple[Name, ...], items(8)] = ()
    at: Location = ""
    """A fixed location, as a hex, a place or an offset such as `2 hexes NW of Qui Nhon`."""
    zone: Zone | None = None
    turn: Rating = 0
    reserve: bool = False
    entries: Names = ()
    """Where it may come onto the map."""
    formation: Text = ""
    """A name by which it is ordered together with others."""
    ratings: Annotated[dict[Slug, Rating], keys(12)] = {}
    """Any further values that its game uses."""


class Option(Data, frozen=True):
    """A variant rule that whoever creates a game can switch."""

    help: Name
    on: bool = False


class Command(Data, frozen=True):
    """A part of a side that one member of a team can hold: the units that start in some areas, and any listed."""

    name: Name
    areas: Annotated[tuple[Name, ...], items(MOST_AREAS)] = ()
    units: Annotated[tuple[Name, ...], items(500)] = ()


class Lesson(Data, frozen=True):
    """A tutorial's advice. The panel shows the first lesson whose conditions all hold."""

    phase: Slug
    """A phase's id, or `any`."""
    text: Annotated[str, Meta(max_length=600)]
    until: Text = ""
    """A kind of mark that the map must not yet have."""
    ready: UnitIds = ()
    """Units that can all still be given an order."""
    beside: Annotated[dict[Name, UnitIds], keys(20)] = {}
    """Places, each with units that are all in it or next to it."""
    holds: Names = ()
    """Places that the player's side holds."""
    offers: Text = ""
    """A verb that the panel offers."""
    waiting: bool = False
    """It is for when the player has no move: in the enemy's turn, or once the game is over."""


class Setup(Data, frozen=True):
    format: Literal[1]
    id: Slug
    title: Name
    game: Slug
    turns: Annotated[int, Meta(ge=1, le=99)]
    map: Map
    forces: Annotated[tuple[Force, ...], items(20)]
    units: Annotated[tuple[Unit, ...], Meta(max_length=500)]
    tables: Annotated[dict[Text, Any], keys(40)] = {}
    options: Annotated[dict[Slug, Option], keys(20)] = {}
    commands: Annotated[dict[Slug, Command], Meta(max_length=12)] = {}
    formation_aliases: Annotated[dict[Name, Name], keys(100)] = {}
    solitaire: Side | None = None
    """The only side that people play, where the other follows a script."""
    lessons: Annotated[tuple[Lesson, ...], items(100)] = ()
    briefing: Annotated[str, Meta(max_length=1000)] = ""
    merge_reports: bool = False
    """A phase with no fighting that nobody is waiting on is posted with the next."""
    custom: bool = False
    """It is a user's scenario. The loader sets this, and the next."""
    changes: tuple[str, ...] = ()
    """Each built-in value that has been overridden."""
    sides: Annotated[dict[Side, SideStyle], keys(2)] = {}
    timetable: bool = False
    """A game that once ignored some units' `turn` and `entries` obeys them. The loader sets it, and so a set-up that
    was stored without it plays as it did."""

    @property
    def is_built_in(self) -> bool:
        """No user's file had a part in it."""
        return not (self.custom or self.changes)

    def __post_init__(self) -> None:
        ids, names = {unit.id for unit in self.units}, {place.name for place in self.map.places}
        for lesson in self.lessons:
            units = {*lesson.ready, *(id for ids in lesson.beside.values() for id in ids)}
            places = {*lesson.beside, *lesson.holds}
            unknown = (units - ids) | (places - names)
            if unknown:
                raise ValueError(f"A lesson names {min(unknown)!r}, which is not a unit's id or a place's name")


def canonical(value: object) -> str:
    """JSON with sorted keys and no spaces: the form in which anything is hashed.

    Whole numbers lose their `.0`, as they do in most programs that rewrite JSON.

    >>> canonical({"b": 1.0, "a": [0.5]})
    '{"a":[0.5],"b":1}'
    """
    plain = json.loads(msgspec.json.encode(value), parse_float=_number)
    return json.dumps(plain, sort_keys=True, separators=(",", ":"))


def _number(text: str) -> float:
    value = float(text)
    return int(value) if value.is_integer() else value


def sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
