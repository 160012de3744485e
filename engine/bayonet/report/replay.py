"""Looking back over a game's events: the map as they left it, and how the dice fell."""

from collections.abc import Sequence

from msgspec import structs

from engine.bayonet.model.events import ChitsDrawn, Maneuver, typed
from engine.bayonet.model.indexed_scenario import IndexedScenario
from engine.bayonet.model.results import Toll
from engine.bayonet.model.state import Piece, State
from engine.bayonet.model.transition import DIE
from engine.core.events import Event, unit_of
from engine.core.ruleset import Fortune
from engine.core.sides import COMMUNIST, UMPIRE, Side, Viewer
from engine.core.views import LedgerLine


def recall(theatre: IndexedScenario, events: Sequence[Event], viewer: Viewer) -> State:
    forts = frozenset(theatre.villages if theatre.special.fortified else ())
    state = State(
        pieces={},
        gone=frozenset() if theatre.hiding else theatre.dummies,
        forts=forts,
        blanks=dict.fromkeys(theatre.villages if theatre.blanks else (), ""),
    )
    drawn: dict[Side, ChitsDrawn] = {}
    for event in map(typed, events):
        id, side, pieces = unit_of(event), event["side"], state.pieces
        if event["type"] in ("reduced", "eliminated") and "uncounted" not in event:
            state.steps_lost = {**state.steps_lost, side: state.steps_lost.get(side, 0) + 1}
            force = theatre.units[id].force
            state.lost_by_force = {**state.lost_by_force, force: state.lost_by_force.get(force, 0) + 1}
        match event["type"]:
            case "phase":
                state.turn, state.side, state.phase = event["turn"], side, event["phase"].partition("-")[2]
            case "placed" if id in theatre.blanks:
                state.blanks[event["to"]] = id if viewer == UMPIRE else ""
            case "placed":
                pieces[id] = Piece(event["to"], reduced=id in state.worn, hidden="audience" in event)
            case "moved" | "retreated" | "advanced" | "reacted" | "returned":
                if goal := event["to"]:
                    pieces[id] = structs.replace(pieces[id], hex=goal)
                elif pieces.pop(id).reduced:
                    state.worn |= {id}
            case "reduced" | "replaced":
                pieces[id] = structs.replace(pieces[id], reduced=event["type"] == "reduced")
            case "fatigued" | "recovered":
                pieces[id] = structs.replace(pieces[id], fatigued=event["type"] == "fatigued")
            case "eliminated":
                del pieces[id]
                state.gone |= {id}
            case "withdrawn":
                pieces.pop(id, None)
                state.gone, state.departed = state.gone | {id}, state.departed | {id}
            case "chits":
                state.chits = {**state.chits, side: tuple(event["chits"])}
            case "chits-drawn":
                drawn[side] = event
            case "contacts" if viewer not in (COMMUNIST, UMPIRE):
                state.markers = frozenset(event["hexes"])
            case "sighted" | "cleared":
                state.markers -= {event["hex"]}
            case "concealed" if viewer in (COMMUNIST, UMPIRE):
                pieces[id] = structs.replace(pieces[id], hidden=True)
            case "concealed":
                state.markers |= {pieces.pop(id).hex}
            case "removed":
                del pieces[id]
            case "revealed" if id not in theatre.blanks:
                pieces[id] = Piece(event["hex"], event["reduced"], event["fatigued"])
            case "revealed":
                del state.blanks[event["hex"]]
                state.seized += (id,)
            case "unfortified":
                state.forts -= {event["hex"]}
            case "score":
                state.ledger += (LedgerLine(event["turn"], event["reason"], event["points"]),)
    if sum(each["met"] == each["chits"] for each in drawn.values()) == 1:
        state.chits = {side: tuple(each["chits"]) for side, each in drawn.items()}
    return state


def fortune(theatre: IndexedScenario, event: Event) -> Fortune | None:
    event, tables = typed(event), theatre.tables
    match event["type"]:
        case "bombardment" | "support" | "defensive-fire":
            hits = [int(each[0]) for each in tables.fire.column(event["fire"])]
            return Fortune("Hits by bombardment", int(event["result"][0]), sum(hits) / len(hits))
        case "volley":
            modifier = sum(event["modifiers"].values())
            steps = [tables.assault.steps(event["strength"], each + modifier) for each in tables.assault.throw.totals]
            return Fortune("Steps by assault fire", event["steps"], sum(steps) / len(steps))
        case "attack" if event["kind"] == "maneuver":
            table = tables.maneuver
            falls = table.falls(table.columns.index(event["column"]), sum(event["modifiers"].values()))
            got, *wins = (_tells(table.verdict(each).defender, event) for each in (event["result"], *falls))
            return Fortune("Maneuver combats that hurt or moved the enemy", got, sum(wins) / len(wins))
        case "observation":
            return Fortune("Searches that found", event["result"] == "found", event["needs"] / DIE)
        case "refusal" | "reaction" | "second-round" | "landing":
            return Fortune("Efficiency checks passed", event["result"] == "pass", event["needs"] / DIE)
    return None


def _tells(toll: Toll, attack: Maneuver) -> bool:
    """A retreat is worth nothing against defenders who ignore it."""
    return bool(toll.about(1, 1) or (toll.retreat and not attack.get("firm")))
