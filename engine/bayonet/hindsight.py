"""Looking back over a game's events: the map as they left it, and how the dice fell."""

from collections.abc import Sequence

from msgspec import structs

from engine.bayonet import fire, odds
from engine.bayonet.play import DIE
from engine.bayonet.position import Position
from engine.bayonet.state import Piece, State
from engine.bayonet.theatre import Theatre
from engine.core.events import Event
from engine.core.ruleset import Fortune
from engine.core.sides import UMPIRE, Viewer
from engine.core.views import LedgerLine


def recall(theatre: Theatre, events: Sequence[Event], viewer: Viewer) -> State:
    forts = frozenset(theatre.villages if theatre.special.fortified else ())
    state = State(pieces={}, forts=forts, blanks=dict.fromkeys(theatre.villages if theatre.blanks else (), ""))
    for event in events:
        id, side, pieces = event.get("unit", ""), event["side"], state.pieces
        if event["type"] in ("reduced", "eliminated"):
            state.steps_lost = {**state.steps_lost, side: state.steps_lost.get(side, 0) + 1}
        match event["type"]:
            case "phase":
                state.turn, state.side, state.phase = event["turn"], side, event["phase"].partition("-")[2]
            case "placed" if id in theatre.blanks:
                state.blanks[event["to"]] = id if viewer == UMPIRE else ""
            case "placed":
                pieces[id] = Piece(event["to"], reduced=id in state.worn)
            case "returned" if not event["to"]:
                state.worn |= {id} if pieces.pop(id).reduced else set()
            case "moved" | "retreated" | "advanced" | "reacted" | "returned":
                pieces[id] = structs.replace(pieces[id], hex=event["to"])
            case "reduced":
                pieces[id] = structs.replace(pieces[id], reduced=True)
            case "fatigued" | "recovered":
                pieces[id] = structs.replace(pieces[id], fatigued=event["type"] == "fatigued")
            case "eliminated":
                del pieces[id]
                state.gone |= {id}
            case "revealed":
                del state.blanks[event["hex"]]
                state.seized += (id,)
            case "unfortified":
                state.forts -= {event["hex"]}
            case "score":
                state.ledger += (LedgerLine(event["turn"], event["reason"], event["points"]),)
    return state


def fortune(theatre: Theatre, event: Event) -> Fortune | None:
    position, faces = Position(theatre, State()), range(1, DIE + 1)
    drm = sum(event.get("modifiers", {}).values())
    if "fire" in event:
        return Fortune(
            "Hits by bombardment",
            int(event["result"][0]),
            sum(int(each[0]) for each in fire.column(position, event["fire"])) / DIE,
        )
    if event["type"] == "volley":
        mean = sum(odds.assault_steps(position, event["strength"], die + drm) for die in faces) / DIE
        return Fortune("Steps by assault fire", event["steps"], mean)
    if event["type"] == "attack" and "column" in event:
        column = theatre.tables.maneuver.columns.index(event["column"])
        wins = sum(odds.maneuver_result(position, column, die + drm)[0] == "D" for die in faces)
        return Fortune("Maneuver combats won", event["result"][0] == "D", wins / DIE)
    if event.get("result") in ("pass", "fail"):
        return Fortune("Efficiency checks passed", event["result"] == "pass", event["needs"] / DIE)
    return None
