"""Guessing what the face-down counters are, from the set-up zones and all that the Allied side has been told."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from random import Random

from msgspec import structs

from engine.core.events import Event
from engine.core.geometry.hexes import Grid, Hex
from engine.core.sides import COMMUNIST
from engine.tet.model.events import typed
from engine.tet.model.indexed_scenario import IndexedScenario
from engine.tet.model.position import Position
from engine.tet.model.state import Piece

GUESSES = 12
_ROUNDS = 6


def whereabouts(theatre: IndexedScenario, history: Sequence[Event]) -> dict[str, frozenset[Hex]]:
    """Where each Communist counter can be: no report of contacts finds it more than a move from the last."""
    scenario = theatre.scenario
    found = {
        id: frozenset(
            [scenario.fixed[id]]
            if id in scenario.fixed
            else scenario.zones.get(id) or theatre.own_entries.get(id, theatre.centres)
        )
        for id in theatre.units
        if theatre.side_of[id] == COMMUNIST
    }
    face_up: set[str] = set()

    def seen(id: str, hex: Hex) -> None:
        if id in found:
            found[id] = frozenset([hex])
            face_up.add(id)

    # The first report comes before the set-up, and shows only the counters whose hexes are fixed.
    opening = next((event for event in map(typed, history) if event["type"] == "contacts"), None)
    for event in map(typed, history):
        if event["type"] == "contacts" and event is not opening:
            counts = event["hexes"].items()
            stacks = (
                frozenset(hex for hex, n in counts if n["combat"]),
                frozenset(hex for hex, n in counts if n["supply"]),
            )
            for id, last in found.items():
                unit, supply = theatre.units[id], id in theatre.supply_class
                if id in face_up or unit.turn > event["turn"]:
                    continue
                reach = unit.movement if event["turn"] else 0
                found[id] = _within_reach(theatre.board.grid, last, reach, stacks[supply])
        elif event["type"] == "revealed":
            seen(event["unit"], event["hex"])
        elif event["type"] == "moved" or event["type"] == "retreated" or event["type"] == "advanced":
            seen(event["unit"], event["to"])
        elif event["type"] == "concealed":
            face_up.discard(event["unit"])
    return found


@lru_cache(maxsize=1024)
def _within_reach(grid: Grid, last: frozenset[Hex], reach: int, stacks: frozenset[Hex]) -> frozenset[Hex]:
    distance = grid.distance
    near = (hex for hex in stacks if hex in last or (reach and any(distance(hex, each) <= reach for each in last)))
    return frozenset(near) or last


def likelihoods(
    possible: Mapping[str, frozenset[Hex]], counts: Mapping[Hex, int], ids: Sequence[str]
) -> dict[str, dict[Hex, float]]:
    """Even chances over each counter's hexes, scaled by turns until each stack expects as many as it holds."""
    chances = {id: dict.fromkeys([hex for hex in counts if hex in possible[id]] or counts, 1.0) for id in ids}
    for _ in range(_ROUNDS):
        expected = dict.fromkeys(counts, 0.0)
        for row in chances.values():
            total = sum(row.values())
            for hex in row:
                row[hex] /= total
                expected[hex] += row[hex]
        for row in chances.values():
            for hex in row:
                row[hex] *= counts[hex] / expected[hex]
    return chances


def guesses(position: Position, history: Sequence[Event], rng: Random, count: int = GUESSES) -> list[Position]:
    """Positions with a counter dealt to every face-down one, each about as often as it is likely."""
    theatre, state = position.theatre, position.state
    if not state.contacts:
        return [position]
    possible = whereabouts(theatre, history)
    reduced = {each["unit"] for each in map(typed, history) if each["type"] == "reduced"}
    unseen = [id for id in possible if id not in state.pieces and id not in state.gone]
    hands = [dict(state.pieces) for _ in range(count)]
    for supply in (False, True):
        counts = {hex: n[supply] for hex, n in state.contacts.items() if n[supply]}
        ids = [id for id in unseen if (id in theatre.supply_class) == supply and theatre.units[id].turn <= state.turn]
        chances = likelihoods(possible, counts, ids if counts else [])
        for pieces in hands:
            left = Counter(counts)
            for id in sorted(chances, key=lambda id: len(chances[id]) + 2 * rng.random()):
                open = {hex: chance * left[hex] / counts[hex] for hex, chance in chances[id].items() if left[hex]}
                if open := open or dict(+left):
                    (hex,) = rng.choices(list(open), list(open.values()))
                    left[hex] -= 1
                    pieces[id] = Piece(hex, hidden=True, reduced=id in reduced)
    return [Position(theatre, structs.replace(state, pieces=pieces, contacts={})) for pieces in hands]
