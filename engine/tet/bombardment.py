"""Air and naval bombardment."""

from bisect import bisect_right
from collections.abc import Sequence

from msgspec import structs

from engine.core.actions import Action
from engine.core.chances import possible
from engine.core.dice import Dice
from engine.core.errors import Illegal
from engine.core.geometry.hexes import Hex
from engine.core.narration import modified
from engine.core.orders import Order
from engine.core.rules.results_table import Effect
from engine.core.ruleset import Preview
from engine.core.sides import ALLIED, COMMUNIST
from engine.core.text import counted, number
from engine.tet import aftermath, hidden, odds, victory
from engine.tet.model import events, verbs
from engine.tet.model.position import Position
from engine.tet.model.state import BOMBARDMENT, Strike
from engine.tet.model.tables import Bombardment
from engine.tet.model.transition import Transition
from engine.tet.report import wording


def air_left(position: Position) -> int:
    return position.tables.bombardment.air_points - position.state.air


def naval_left(position: Position, hex: Hex | None = None) -> int:
    in_range = hex is None or hex in position.theatre.coast
    return position.tables.bombardment.naval_counters - position.state.naval if in_range else 0


def points(position: Position, strike: Strike) -> int:
    return strike.air + strike.naval * position.tables.bombardment.naval_points


def cover(position: Position, hex: Hex) -> dict[str, int]:
    terrain = position.board.terrain[hex].name
    if hex in position.theatre.towns or terrain in position.tables.combat.terrain_shifts:
        return {"town" if hex in position.theatre.towns else terrain: position.tables.bombardment.cover_shift}
    return {}


def modifiers(position: Position, hex: Hex) -> dict[str, int]:
    table = position.tables.bombardment.modifiers
    return {cause: table[cause] for cause in odds.ground(position, hex) if table.get(cause)}


def falls(position: Position, strike: Strike) -> list[Effect]:
    """What each fall of the dice would do. A strike that is off the table has none."""
    table, index = position.tables.bombardment, column(position, strike)
    modifier = sum(modifiers(position, strike.hex).values())
    return list(map(table.effect, table.falls(index, modifier))) if index >= 0 else []


def column(position: Position, strike: Strike) -> int:
    """Below 0, the strike falls off the table."""
    columns = position.tables.bombardment.columns
    base = bisect_right(columns, points(position, strike)) - 1
    if base < 0 or not (shifts := cover(position, strike.hex)):
        return base
    return min(len(columns) - 1, base + sum(shifts.values()))


def heading(table: Bombardment, index: int) -> str:
    columns = table.columns
    return f"{columns[index]}-{columns[index + 1] - 1}" if index + 1 < len(columns) else f"{columns[index]}+"


def targets(position: Position) -> list[Hex]:
    hexes = sorted((position.hexes(COMMUNIST) & position.theatre.home) - position.state.struck)
    air, table = air_left(position), position.tables.bombardment
    if bisect_right(table.columns, air) - 1 + min(0, table.cover_shift) >= 0:
        return hexes  # The air points alone are enough, whatever the cover.
    return [hex for hex in hexes if column(position, Strike(hex, air, naval_left(position, hex))) >= 0]


def _check(position: Position, order: Order) -> Strike:
    strike, table = Strike(order.one("target"), order.number("air"), order.number("naval")), position.tables.bombardment
    name = position.board.name(strike.hex)
    if strike.hex not in position.theatre.home:
        raise Illegal(f"{name} is outside {position.tables.home}, where no strike is made.")
    if strike.hex in position.state.struck:
        raise Illegal(f"{name} has already been bombarded this turn. Choose another hex.")
    if strike.hex not in position.hexes(COMMUNIST):
        raise Illegal(f"There is no enemy counter in {name}. Choose a hex with one, face up or down.")
    if strike.air > air_left(position):
        raise Illegal(f"You have {counted(air_left(position), 'air point')} left this turn. Use no more than that.")
    if strike.naval and strike.hex not in position.theatre.coast:
        raise Illegal(f"{name} is more than {table.naval_range} hexes from the sea. Use air points alone.")
    if strike.naval > naval_left(position):
        raise Illegal(
            f"You have {counted(naval_left(position), 'naval counter')} left this turn. Use no more than that."
        )
    if not points(position, strike):
        raise Illegal("Choose how many air points or naval counters to use.")
    if column(position, strike) < 0:
        least = table.columns[min(len(table.columns) - 1, max(0, -sum(cover(position, strike.hex).values())))]
        raise Illegal(f"So weak a strike on {name} falls off the table. It needs {least} points or more.")
    return strike


def _declare(play: Transition, strike: Strike) -> None:
    state = play.state
    state.air, state.naval, state.roll = state.air + strike.air, state.naval + strike.naval, strike
    state.struck |= {strike.hex}
    play.binding = True
    play.emit({"type": "declared", "side": ALLIED, "hex": strike.hex, "air": strike.air, "naval": strike.naval})


def roll(play: Transition, strike: Strike, dice: Dice) -> None:
    position, table, hex = play.position(), play.tables.bombardment, strike.hex
    index = column(position, strike)
    thrown, added = dice.roll(f"bombardment of {hex}", table.throw.count, table.throw.sides), modifiers(position, hex)
    result = table.row(sum(thrown) + sum(added.values()))[index]
    blow = events.Bombardment(
        type="bombardment",
        side=ALLIED,
        hex=hex,
        air=strike.air,
        naval=strike.naval,
        shifts=cover(position, hex),
        column=heading(table, index),
        dice=list(thrown),
        draw=dice.n,
        result=result,
    )
    if added:
        blow["modifiers"] = added
    play.emit(blow)
    if hex in play.theatre.towns:
        victory.score(play, f"{position.board.name(hex)} bombarded", play.tables.victory.town_bombarded)
    if not (harm := table.effect(result).defender):
        return
    hidden.reveal_hex(play, hex)
    position = play.position()
    stack, fighters = position.stack(COMMUNIST, hex), position.fighters(COMMUNIST, hex)
    for id in stack if harm.disrupted else ():
        aftermath.disrupt(play, id)
    victims = fighters or (stack if harm.hits_all else stack[: harm.count])
    losses = aftermath.suffer(play, COMMUNIST, victims, structs.replace(harm, disrupted=False))
    play.state.tasks = (*losses, *aftermath.retreat_tasks(play, COMMUNIST, fighters, harm))
    if play.state.tasks:
        aftermath.carry_on(play)


def _options(position: Position, partial: Order, slot: str) -> Sequence[str]:
    hex = partial.one("target")
    if slot == "target":
        return targets(position)
    if hex not in position.board:
        return []
    naval = naval_left(position, hex)
    if slot == "air":
        return [str(n) for n in range(1, air_left(position) + 1) if column(position, Strike(hex, n, naval)) >= 0]
    return [str(n) for n in range(1, naval + 1) if column(position, Strike(hex, partial.number("air"), n)) >= 0]


def _preview(position: Position, strike: Strike) -> Preview:
    table, hex, index = position.tables.bombardment, strike.hex, column(position, strike)
    name, fire = position.board.name(hex), counted(points(position, strike), "point")
    harms, stack = [each.defender for each in falls(position, strike)], position.stack(COMMUNIST, hex)
    loss, disrupts, retreats = (
        sum(bool(getattr(each, what)) for each in harms) / len(harms)
        for what in ("takes_losses", "disrupted", "retreat")
    )
    unseen = hex in position.state.contacts
    # A division at full strength survives a loss, and any other counter does not.
    alone = not unseen and len(stack) == 1
    frail = alone and (stack[0] not in position.theatre.divisions or position.is_battlegroup(stack[0]))
    caveat = "" if stack else ", unless all are dummies"
    chances = (
        (f"the enemy suffers a loss{f', which empties {name}' if frail else caveat}", loss),
        (f"the enemy is disrupted{caveat}", disrupts),
        *possible((f"the enemy must retreat{caveat}", retreats)),
    )
    faces = " ".join(row[index] for row in table.results)
    by = "By the die" if table.throw.count == table.first == 1 else f"By {table.throw.name}, from {table.first}"
    added = modified(modifiers(position, hex))
    details = (
        "Disrupted units defend at half strength this turn. In their next they move at half and cannot attack.",
        *(["A hit turns the face-down counters up, and removes dummies."] if unseen else []),
        f"{fire}{wording.shifts(cover(position, hex))}: column {heading(table, index)}. {by}{added}: {faces}",
    )
    price = f"{name} is a town: the Communist scores {number(position.tables.victory.town_bombarded)}, hit or miss."
    costs = (price,) if hex in position.theatre.towns else ()
    return Preview(f"Bombard {name} with {fire}.", chances, costs=costs, details=details)


BOMBARD = Action(verbs.BOMBARD, (BOMBARDMENT,), _check, _declare, _options, _preview)
