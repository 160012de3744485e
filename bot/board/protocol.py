"""What the page and the server say to each other, as JSON. client/src/protocol.ts is written from this file.

A game's page is at `g/GAME/`, and these routes lie under it. A position on the map is in hex widths from its top left.

    POST api/enter          Entry -> nothing, and a session cookie
    GET  api/table          Table
    GET  api/state          State
    GET  api/live           a stream of server-sent events: `change` when the state should be fetched again, which it
                            sends at once, and `closed`, with a Failure, when the access has ended
    GET  api/hex/HEX        Spot
    GET  api/overlays       a list of Overlay
    GET  api/prospects      a list of Hint: the odds that a player's units are gathering for, which can be slow to come
    POST api/compose        Order, which may be partial -> Composed
    POST api/order          Submission -> Reply
    GET  api/history        History
    GET  api/phase/N        Frame
    GET  api/chances        Chances
    GET  api/review         Review, once the game is over. It can be slow to come. Its pictures lie under it

Once the game is over, `state`, `hex`, `overlays`, `history`, `phase` and `chances` take `?as=VIEWER`.
A player's sand table has `state`, `hex`, `overlays`, `prospects`, `compose` and `order` under `api/sand/`, and also:

    POST api/sand/new       nothing -> State, forked afresh from the game
    POST api/sand/edit      Edit -> State
    POST api/sand/copy      Submission, with neither order nor text -> Reply, with the real game's state

Any route may answer with a status of 400 or more, and a Failure.
"""

from typing import Literal

from msgspec import Struct

from engine.core.geometry.hexes import Hex, Point
from engine.core.hints import Hint, Overlay, Route
from engine.core.orders import Order, Verb
from engine.core.ruleset import Preview, Role
from engine.core.sides import Side, Viewer
from engine.core.views import Goal, Mark, Track

__all__ = ["Overlay"]


class Failure(Struct):
    code: Literal["bad", "illegal", "stale", "link", "closed", "limit", "fault"]
    """A request that cannot be read; an order that is refused; one for a state that has passed; a link that is used up,
    or no session; access that has ended; too much or too many; the server's own failing. Only the last may have done
    anything, and it can be sent again under the same key."""
    message: str


class Entry(Struct, forbid_unknown_fields=True):
    token: str
    """From the link's fragment, `#t=TOKEN`, which no browser sends anywhere by itself."""


class Tiles(Struct):
    src: str
    """Relative to the page, with `{scale}`, `{x}` and `{y}` to be filled in."""
    size: int
    """Pixels to a side."""
    scales: list[int]
    """Pixels to a hex, each twice the last."""


class Look(Struct):
    """How a side is shown, in a scenario that has its own names or colours."""

    adjective: str
    ink: str
    """For lettering on its colour."""
    line: str
    """Its colour, dark enough for lettering and lines on paper."""


class Table(Struct, omit_defaults=True):
    """What never changes in a game."""

    game: str
    title: str
    briefing: str
    key: list[str]
    """How to read the map."""
    turns: int
    size: Point
    centres: dict[Hex, Point]
    corners: list[Point]
    """Of any hex, from its centre."""
    places: dict[Hex, str]
    tiles: Tiles
    sprite_scales: list[int]
    colours: dict[Side, str]
    verbs: list[Verb]
    sides: dict[Side, Look] = {}
    corner: Point | None = None
    """The top left of a scenario's part of the map, of which `size` is then the bottom right."""


class Sprite(Struct):
    """Something that the renderer stamps on the map: a stack, its tab, or the name of a place."""

    src: str
    """Relative to the page, with `{scale}` to be filled in."""
    hex: Hex
    kind: Literal["stack", "tab", "name"]
    centre: Point
    size: Point


class Piece(Struct):
    id: str
    """Empty for an enemy counter that is face down."""
    side: Side
    hex: Hex | None
    label: str
    """In words, as in `324B 6-4 (disrupted)`."""
    name: str
    ready: bool
    """This person can still give it an order."""
    src: str
    """The counter alone, in a square one hex wide. It has `{scale}` to be filled in."""


class Box(Struct):
    """Counters that are off the map."""

    name: str
    pieces: list[Piece]


class Standing(Struct):
    headline: str
    split: str
    level: str
    """What the game would end on now, or has ended on."""
    leader: Side | Literal["draw"] | None
    reasons: list[str]
    goals: list[Goal]
    ledger: list[str]
    """A line that starts with a space is an item of the heading above it."""


class Scene(Struct):
    """A position, ready to draw."""

    heading: str
    date: str
    turn: int
    pieces: list[Piece]
    """Those on the map."""
    boxes: list[Box]
    sprites: list[Sprite]
    """From the bottom up."""
    seized: dict[Hex, Side]
    """Places to be ringed in a side's colour."""
    marks: list[Mark]
    tracks: list[Track]
    score: Standing


class Option(Struct):
    value: str
    label: str
    note: str
    hex: Hex | None
    """Where it is."""


class Choices(Struct):
    """One slot of an order."""

    slot: str
    chosen: list[Option]
    options: list[Option]
    """What may replace what is chosen or, in a list, be added to it."""
    hexes: list[Hex]
    """The same, for a slot of hexes, which has no `options`."""


class Composed(Struct):
    order: Order
    words: str
    slots: list[Choices]
    """Those that are filled, the next that is needed, and the optional ones once none is."""
    next: str | None
    """The slot that must be filled next."""
    refusal: str | None
    """Why a whole order cannot be given."""
    preview: Preview | None
    terms: str
    """To be sent with the order, once its preview has been shown."""
    must_confirm: bool
    """It has a price, or cannot be undone. Any other whole order may be sent at once, with no terms."""
    routes: dict[Hex, Route]
    """To each hex that the next slot offers or, for a whole order, to its destination."""
    prospects: list[Hint]


class DraftLine(Struct):
    words: str
    units: list[str]
    hexes: list[Hex]
    own: bool
    """It is this person's and not a teammate's, so `undo` of its units takes it back."""


class StandingOrder(Struct):
    choice: str
    answer: str
    others: dict[str, Order]
    """Each answer that it could be changed to."""


class Seat(Struct):
    """What one player may do now."""

    side: Side
    is_turn: bool
    is_question: bool
    """Play waits for an answer, and the phase cannot be ended. `State.purpose` is the question."""
    openings: dict[str, list[str]]
    """Each verb that can be begun, the most usual first, with what may go in its first slot. If that is optional,
    the bare verb may be a whole order."""
    answers: list[Composed]
    """Of a question, every answer that can be listed. Any other is composed from `openings`."""
    draft: list[DraftLine]
    last: str
    """To be sent with Undo. It is empty if there is nothing to undo."""
    end_label: str
    """`End phase`, or `Ready` in a team. Composing `done` gives its warnings, or why it is refused."""
    team: list[str]
    standing: list[StandingOrder]
    attention: list[Hint]


class Sand(Struct):
    phases: dict[str, str]
    """Those to which the table can be set, by id, with their names. It is empty if the game offers no free changes."""
    copyable: list[str]
    """The orders that Copy would add to the real draft."""


class State(Struct):
    viewer: Viewer
    step: str
    acting: Side | None
    status: str
    """Whose move it is, or what is being waited for, in a few words."""
    purpose: str
    is_over: bool
    chapters: int
    """It grows whenever there is more history."""
    scene: Scene
    seat: Seat | None
    """None for a spectator, and once the game is over."""
    thread: str
    """The address of the game's thread, if it has one that can be opened."""
    sand: Sand | None = None


class Spot(Struct):
    """What the rules make of a hex, and of each unit that can be seen in it."""

    name: str
    lines: list[str]
    units: dict[str, list[str]]


class Submission(Struct, forbid_unknown_fields=True):
    key: str
    """Made afresh for each order, and kept when it is sent again: up to 64 letters, digits and dashes."""
    salt: str
    """A random number of up to 20 digits, for any dice that it rolls."""
    step: str
    order: Order | None = None
    """It may also be `undo`, `suggest`, `auto`, `done` or `resign`. The last three need terms."""
    text: str = ""
    """In place of `order`, orders as they are typed. They are given at once."""
    terms: str = ""
    last: str = ""


class Edit(Struct, forbid_unknown_fields=True):
    """Put some units in a hex, or set the phase."""

    units: list[str] = []
    to: Hex | None = None
    phase: str = ""


class Passage(Struct):
    role: Role
    text: str
    icon: str


class Story(Struct):
    side: Side
    hex: Hex | None
    chapter: int
    """It is new to a page that had seen fewer chapters than this."""
    passages: list[Passage]


class Receipt(Struct):
    """What became of one order."""

    text: str
    warnings: list[str]
    skipped: bool


class Job(Struct):
    """A part of the staff's suggestion. It has been drafted, and `undo` of its units drops it."""

    units: list[str]
    reason: str
    hexes: list[Hex]


class Reply(Struct):
    state: State
    receipts: list[Receipt] = []
    stories: list[Story] = []
    jobs: list[Job] = []
    confirm: Composed | None = None
    """An order that has NOT been given, to be shown: it needs terms, they have changed, or the staff advises it."""
    is_duplicate: bool = False
    """This key had been carried out already, so nothing more was done."""


class Phase(Struct):
    heading: str
    turn: int
    chapter: int
    """Its last, so far."""


class History(Struct):
    phases: list[Phase]
    """The last may still be going on."""
    own_chapter: int
    """The last in which this viewer gave an order: where to begin playing back, for a page with no memory."""


class Roll(Struct):
    """Dice, with all that is needed to check them.

    Die N is the first 15 hex digits of the SHA-256 of `text` followed by `first + N`, modulo `sides`, plus 1.
    """

    hex: Hex | None
    chapter: int
    purpose: str
    working: list[str]
    faces: list[int]
    sides: int
    draw: int
    first: int
    text: str
    key: str
    salt: str
    before: str
    """For chain dice, the SHA-256 of the key, as it was posted before the roll."""
    round: int | None
    signature: str | None
    """For beacon dice, the key is the SHA-256 of this signature's bytes."""


class Frame(Struct):
    """One phase, as the viewer knew it when it ended."""

    heading: str
    scene: Scene
    stories: list[Story]
    rolls: list[Roll]


class Forecast(Struct):
    time: float
    """In turns played."""
    communist: float
    allied: float
    """What is left is the chance of a draw."""


class Chances(Struct):
    """Of winning, as the viewer knew the game at its start and as its phases ended."""

    forecasts: list[Forecast]
    """Empty if the scenario has no such figure."""
    latest: str
    note: str
    """What they rest on, or why there are none."""


class Section(Struct):
    title: str
    lines: list[str]
    note: str
    side: Side | None
    src: str
    """Of its picture, if it has one, relative to the page."""
    alt: str
    chapter: int | None
    """The last of the phase that it is about."""


class Review(Struct):
    sections: list[Section]
