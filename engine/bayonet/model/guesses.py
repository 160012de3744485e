"""Some state that fits what a viewer knows."""

from random import Random

from msgspec import structs

from engine.bayonet.model.indexed_scenario import IndexedScenario
from engine.bayonet.model.state import SETUP, Piece, Sighting, State
from engine.core.geometry.hexes import Hex
from engine.core.sides import COMMUNIST, SIDES


def imagine(theatre: IndexedScenario, known: State, rng: Random) -> State:
    pile = [id for id in theatre.blanks if id not in known.seized]
    rng.shuffle(pile)
    state = structs.replace(known, blanks=dict(zip(known.blanks, pile, strict=True)))
    if theatre.chits and not theatre.solitaire:
        guessed = {side: tuple(sorted(rng.sample(theatre.chits_of(side), theatre.chits_drawn))) for side in SIDES}
        state.chits = guessed | known.chits
    if known.markers:
        state.pieces, state.markers = known.pieces | _dealt(theatre, known, rng), frozenset()
    return state


def unseen(theatre: IndexedScenario, known: State) -> list[str]:
    """The real units that must be under the markers."""
    arrived = known.turn - (known.side == COMMUNIST and known.phase != SETUP)
    return [
        id
        for id, unit in theatre.units.items()
        if theatre.side_of[id] == COMMUNIST and unit.turn <= max(0, arrived)
        if id not in known.pieces and id not in known.gone and id not in theatre.dummies and id not in theatre.blanks
    ]


def _start(theatre: IndexedScenario, id: str, rng: Random) -> Sighting | None:
    """Somewhere that a unit which has never been seen may have come on."""
    scenario = theatre.scenario
    hexes = scenario.zones.get(id) or theatre.entries[id] or ([scenario.fixed[id]] if id in scenario.fixed else [])
    return Sighting(max(0, theatre.units[id].turn - 1), rng.choice(hexes), False) if hexes else None


def _dealt(theatre: IndexedScenario, known: State, rng: Random) -> dict[str, Piece]:
    """Formations keep together, near where they were last seen or came on. Spare markers get the dummies."""
    groups: dict[str, list[str]] = {}
    for id in unseen(theatre, known):
        groups.setdefault(theatre.units[id].formation or id, []).append(id)
    stacks: dict[Hex, list[str]] = {hex: [] for hex in sorted(known.markers)}
    for ids in sorted(groups.values(), key=lambda ids: (-len(ids), rng.random())):
        last = next((known.sightings[id] for id in ids if id in known.sightings), None) or _start(theatre, ids[0], rng)
        away = {
            hex: rng.random() * 6
            + ((last and theatre.board.grid.distance(hex, last.hex) / (1 + known.turn - last.turn)) or 0)
            for hex in stacks
        }
        for id in ids:
            open = (hex for hex, stack in stacks.items() if len(stack) < theatre.stack_size)
            stacks[min(open, key=away.__getitem__, default=min(stacks))].append(id)
    spare = sorted(theatre.dummies)
    for stack in stacks.values():
        crowded = max(stacks.values(), key=len)
        if not stack and (spare or len(crowded) > 1):
            stack.append((spare or crowded).pop())
    worn = {id for id, seen in known.sightings.items() if seen.reduced}
    return {id: Piece(hex, reduced=id in worn, hidden=True) for hex, stack in stacks.items() for id in stack}
