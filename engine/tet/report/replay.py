"""Looking back over a game's events: the map as they left it, and how the dice fell."""

from collections.abc import Sequence

from msgspec import structs

from engine.core.events import Event, unit_of
from engine.core.ruleset import Fortune
from engine.core.sides import COMMUNIST, UMPIRE, Side, Viewer
from engine.core.views import LedgerLine
from engine.tet.model.events import typed
from engine.tet.model.indexed_scenario import IndexedScenario
from engine.tet.model.state import Piece, State
from engine.tet.report import calculations


def recall(theatre: IndexedScenario, events: Sequence[Event], viewer: Viewer) -> State:
    state, sees_all = State(pieces={}), viewer in (COMMUNIST, UMPIRE)
    out_of_sight: dict[str, Piece] = {}
    for event in map(typed, events):
        id, pieces = unit_of(event), state.pieces
        if event["type"] in ("revealed", "removed") and id not in pieces:
            _turn_over(theatre, state, id, event["hex"])
            pieces[id] = out_of_sight.pop(id, Piece(event["hex"]))
        match event["type"]:
            case "phase":
                state.turn, state.phase = event["turn"], event["phase"]
            case "placed":
                pieces[id] = Piece(event["to"], hidden="audience" in event)
            case "moved" | "retreated" | "advanced":
                pieces[id] = structs.replace(pieces[id], hex=event["to"])
            case "revealed":
                # The owner has seen the whole move, of which this hex may be only a step.
                hex = pieces[id].hex if sees_all else event["hex"]
                pieces[id] = structs.replace(pieces[id], hidden=False, hex=hex)
            case "concealed" if sees_all:
                pieces[id] = structs.replace(pieces[id], hidden=True)
            case "concealed":
                out_of_sight[id] = pieces.pop(id)
            case "contacts" if not sees_all:
                state.contacts = {hex: (count["combat"], count["supply"]) for hex, count in event["hexes"].items()}
            case "reduced":
                pieces[id] = structs.replace(pieces[id], reduced=True)
            case "disrupted":
                pieces[id] = structs.replace(pieces[id], disrupted=event.get("until", event["turn"]))
            case "eliminated" | "removed":
                del pieces[id]
                state.gone |= {id}
            case "captured":
                hex = event["hex"]
                state.held = state.held | {hex} if event["side"] == COMMUNIST else state.held - {hex}
                state.taken |= {hex}
            case "garrison-destroyed":
                state.fallen |= {event["hex"]}
            case "score":
                state.ledger += (LedgerLine(event["turn"], event["reason"], event["points"]),)
    return state


def _turn_over(theatre: IndexedScenario, state: State, id: str, hex: str) -> None:
    combat, supply = state.contacts.get(hex, (0, 0))
    left = (combat, max(0, supply - 1)) if id in theatre.supply_class else (max(0, combat - 1), supply)
    state.contacts = {**state.contacts, hex: left}


def fortunes(theatre: IndexedScenario, events: Sequence[Event]) -> list[tuple[Side, Fortune]]:
    found, garrisons = [], set(theatre.garrisons)
    for event in map(typed, events):
        if event["type"] == "garrison-destroyed":
            garrisons.discard(event["hex"])
        garrisoned = event["type"] == "attack" and event.get("hex") in garrisons
        if roll := fortune(theatre, event, garrisoned=garrisoned):
            found.append((event["side"], roll))
    return found


def fortune(theatre: IndexedScenario, event: Event, *, garrisoned: bool = False) -> Fortune | None:
    """An attack is won if it empties the hex, and a garrison does not retreat."""
    event = typed(event)
    if event["type"] == "activation":
        return Fortune("Activations rolled", event["limit"], 3.5 * len(event["dice"]))
    if event["type"] != "bombardment" and not (event["type"] == "attack" and "column" in event):
        return None
    table = calculations.table_of(theatre, event)

    def is_good(code: str) -> bool:
        effect = table.effect(code)
        if event["type"] == "bombardment":
            return bool(effect.defender)
        return effect.defender.hits_all or bool(effect.defender.retreat and not (garrisoned or effect.attacker.retreat))

    falls, what = (
        calculations.falls(theatre, event),
        "Attacks won" if event["type"] == "attack" else "Bombardments that hit",
    )
    return Fortune(what, is_good(event["result"]), sum(map(is_good, falls)) / len(falls))
