"""What a player might regret leaving as they end the phase."""

from engine.core.hints import Hint
from engine.core.rules.advice import still_to_attack
from engine.core.sides import COMMUNIST
from engine.core.text import counted
from engine.tet import aftermath, bombardment, combat, deployment, movement
from engine.tet.model.position import Position
from engine.tet.model.state import (
    ALLIED_COMBAT,
    ALLIED_MOVEMENT,
    BOMBARDMENT,
    COMMUNIST_COMBAT,
    COMMUNIST_MOVEMENT,
    SETUP,
)


def reminders(position: Position, *, brief: bool = False) -> list[Hint]:
    state, name, found = position.state, position.board.name, []
    if state.phase == SETUP and (ids := deployment.waiting(position)):
        found.append(
            (f"{counted(len(ids), 'counter')} still to set up.", "".join(deployment.sites(position, ids[0])[:1]))
        )
    for id in deployment.due(position) if state.phase in (COMMUNIST_MOVEMENT, ALLIED_MOVEMENT) else ():
        for hex in deployment.sites(position, id)[:1]:
            found.append((f"{id.upper()} is not placed, and will arrive at {name(hex)}.", hex))
    if state.phase in (COMMUNIST_MOVEMENT, ALLIED_MOVEMENT) and (ids := movement.unmoved(position)):
        counters = counted(min(len(ids), movement.moves_left(position)), "more counter")
        found.append((f"{counters} could move.", position.hex(max(ids, key=position.attack))))
    if state.phase == BOMBARDMENT and (hexes := bombardment.targets(position)):
        air, naval = bombardment.air_left(position), bombardment.naval_left(position)
        strongest = max(hexes, key=lambda hex: sum(map(position.attack, position.fighters(COMMUNIST, hex))))
        found.append((f"{counted(air, 'air point')} and {counted(naval, 'naval counter')} are unused.", strongest))
    if state.battle and aftermath.advancers(position):
        found.append((f"You could still advance into {name(state.battle.hex)}.", state.battle.hex))
    hints = [Hint("unused", text, hex or None) for text, hex in found]
    if state.phase in (COMMUNIST_COMBAT, ALLIED_COMBAT) and (hexes := combat.targets(position)):
        hints.append(still_to_attack(position.board, hexes, brief=brief))
    return hints
