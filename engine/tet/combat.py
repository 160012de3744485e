"""Declaring an attack, and rolling for it."""

from collections.abc import Collection, Sequence

from engine.caching import last_answer
from engine.core.actions import Action, labels
from engine.core.dice import Dice
from engine.core.errors import Illegal
from engine.core.geometry.hexes import Hex
from engine.core.orders import Order
from engine.core.rules.position import listed_once
from engine.core.ruleset import Preview
from engine.core.sides import ALLIED, COMMUNIST, opponent
from engine.core.text import listed
from engine.tet import aftermath, hidden, odds, supply, victory
from engine.tet.model import events, verbs
from engine.tet.model.position import Position
from engine.tet.model.state import ALLIED_COMBAT, COMMUNIST_COMBAT, Battle
from engine.tet.model.transition import Transition
from engine.tet.report import previews

Declaration = tuple[Battle, str]
"""The attack, and the supply unit spent on it, if any."""


def check_attacker(position: Position, id: str) -> Hex:
    origin = position.own(id)
    if cause := _hindrance(position, id):
        raise Illegal(f"{id.upper()} {cause}")
    return origin


def _hindrance(position: Position, id: str) -> str:
    """What keeps one of the acting side's counters on the map from attacking, if anything does."""
    if id not in position.theatre.fighters or not position.attack(id):
        return "never attacks. Leave it out."
    if id in position.state.acted:
        return "has already attacked in this phase. Leave it out."
    if position.state.pieces[id].hex not in position.theatre.home:
        return f"can attack only from a hex in {position.tables.home}. Move it in first."
    if position.is_shaken(id):
        if position.tables.combat.effects:
            return "is disrupted, and cannot attack in this turn. Leave it out."
        return "was bombarded last turn, and cannot attack in this one. Leave it out."
    if position.side == COMMUNIST and not supply.attack_share(position, id):
        reach = position.tables.supply.general_range
        return f"is unsupplied and cannot attack. It needs a supply unit or centre within {reach} hexes."
    return ""


def open_targets(position: Position) -> frozenset[Hex]:
    return _open(position.closed(position.side), position.theatre.home, position.state.struck)


@last_answer
def _open(closed: frozenset[Hex], home: frozenset[Hex], struck: frozenset[Hex]) -> frozenset[Hex]:
    return (closed & home) - struck


def front(position: Position) -> dict[Hex, list[str]]:
    """The units that are able to attack, by their hexes. Those with no open target beside them are left out."""
    if position.front is None:
        open, neighbours = open_targets(position), position.board.neighbours
        position.front = {
            hex: [id for id in stack if not _hindrance(position, id)]
            for hex, stack in position.census[position.side].stacks.items()
            if not open.isdisjoint(neighbours[hex])
        }
    return position.front


def attackers(position: Position, hex: Hex) -> list[str]:
    able = front(position)
    return [id for near in position.board.neighbours.get(hex, ()) for id in able.get(near, ())]


@listed_once
def targets(position: Position) -> list[Hex]:
    beside = {near for hex, ids in front(position).items() if ids for near in position.board.neighbours[hex]}
    return sorted(beside & open_targets(position))


def mobile_attackers(position: Position, units: Collection[str]) -> dict[Hex, list[str]]:
    """Those of some units that could attack each target. One that never moves, and so cannot retreat, is left out."""
    mobile = {hex: [id for id in attackers(position, hex) if position.movement(id)] for hex in targets(position)}
    return {hex: [id for id in ids if id in units] for hex, ids in mobile.items() if ids}


def owed(position: Position) -> list[Battle]:
    """Where attacks are compulsory, those that ending the phase would make: every face-up unit that is in an enemy
    zone of control, and can attack a hex that casts it, does so."""
    if position.tables.attacks != "compulsory" or position.state.phase not in (COMMUNIST_COMBAT, ALLIED_COMBAT):
        return []
    battles, busy, pieces = [], set[str](), position.state.pieces
    for hex in targets(position):
        ids = tuple(id for id in attackers(position, hex) if id not in busy and not pieces[id].hidden)
        if ids and not all(pieces[id].hidden for id in position.fighters(opponent(position.side), hex)):
            battles.append(Battle(hex, ids, hex in position.theatre.places))
            busy.update(ids)
    return battles


def depots(position: Position, ids: Sequence[str]) -> list[str]:
    """The supply units that would reach at least one of these attackers."""
    if position.side == ALLIED or supply.is_free(position):
        return []
    pieces, limit = position.state.pieces, position.tables.supply.attack_range
    return [
        depot
        for depot in position.units(COMMUNIST)
        if depot in position.theatre.supplies
        if any(pieces[id].hex in supply.lines(position, (pieces[depot].hex,), limit) for id in ids)
    ]


def _check(position: Position, order: Order) -> Declaration:
    hex, ids, using = order.one("target"), order.many("units"), order.one("using")
    name = position.board.name(hex)
    if hex in position.state.struck:
        raise Illegal(f"{name} has already been attacked in this phase. Choose another hex.")
    if hex not in position.theatre.home:
        raise Illegal(f"{name} is outside {position.tables.home}, where no attack is made.")
    if hex not in open_targets(position):
        others = listed(map(position.board.name, targets(position)[:6]), "or")
        raise Illegal(f"There is no enemy in {name}. " + (f"You can attack {others}." if others else "End the phase."))
    for id in ids:
        if check_attacker(position, id) not in position.board.neighbours[hex]:
            able = labels(attackers(position, hex))
            raise Illegal(
                f"{id.upper()} is not next to {name}. " + (f"These are: {able}." if able else "No ready unit is.")
            )
    if using:
        _check_supply(position, using, ids)
    advance = order.one("advance") == "advance" or (not order.one("advance") and hex in position.theatre.places)
    return Battle(hex, ids, advance), using


def _check_supply(position: Position, using: str, ids: Sequence[str]) -> None:
    position.own(using)
    if using not in position.theatre.supplies:
        raise Illegal(f"{using.upper()} is not a supply unit, and gives no supply.")
    if supply.is_free(position):
        raise Illegal("Every unit is already in attack supply, so none is spent. Attack without a supply unit.")
    if using not in depots(position, ids):
        reach = position.tables.supply.attack_range
        raise Illegal(f"{using.upper()} has no open path of {reach} hexes to any of these attackers. Leave it out.")


def declare(play: Transition, declaration: Declaration) -> None:
    (battle, using), state = declaration, play.state
    side = play.theatre.side_of[battle.units[0]]
    state.acted |= set(battle.units)
    state.struck |= {battle.hex}
    play.binding = True
    play.emit({"type": "declared", "side": side, "hex": battle.hex, "units": list(battle.units)})
    if side == COMMUNIST:
        for id in battle.units:
            hidden.reveal(play, id)
        if using and using not in state.spent:
            hidden.reveal(play, using)
            state.spent = {**state.spent, using: state.pieces[using].hex}
            play.emit({"type": "spent", "side": side, "unit": using, "hex": state.pieces[using].hex})
    else:
        hidden.reveal_hex(play, battle.hex)
    if odds.defence(play.position(), opponent(side), battle.hex):
        state.roll = battle
    else:
        play.emit(
            {
                "type": "attack",
                "side": side,
                "hex": battle.hex,
                "units": list(battle.units),
                "from": _origins(play, battle),
                "shifts": {},
                "result": "overrun",
            }
        )
        aftermath.overrun(play, battle)


def roll(play: Transition, battle: Battle, dice: Dice) -> None:
    table, side = play.tables.combat, play.theatre.side_of[battle.units[0]]
    found = odds.of_attack(play.position(), battle.hex, battle.units)
    thrown = dice.roll(f"attack on {battle.hex}", table.throw.count, table.throw.sides)
    result = table.row(sum(thrown) + found.modifier)[found.column]
    blow: events.Attack = {
        "type": "attack",
        "side": side,
        "hex": battle.hex,
        "units": list(battle.units),
        "from": _origins(play, battle),
        "attack": found.attack,
        "defence": found.defence,
        "odds": table.columns[found.base],
        "shifts": found.shifts,
        "column": table.columns[found.column],
        "dice": list(thrown),
        "draw": dice.n,
        "result": result,
    }
    if found.modifiers:
        blow["modifiers"] = found.modifiers
    play.emit(blow)
    if side == COMMUNIST:
        victory.score(play, f"Attack on {play.theatre.board.name(battle.hex)}", play.tables.victory.attack)
    aftermath.apply(play, battle, result)


def _origins(play: Transition, battle: Battle) -> list[Hex]:
    return sorted({play.state.pieces[id].hex for id in battle.units})


def _options(position: Position, partial: Order, slot: str) -> Sequence[str]:
    chosen = partial.many("units")
    if slot == "target":
        return targets(position)
    if slot == "units":
        hexes = [partial.one("target")] if partial.one("target") else targets(position)
        open = open_targets(position)
        able = [id for hex in hexes if hex in open for id in attackers(position, hex)]
        return [id for id in dict.fromkeys(able) if id not in chosen]
    if slot == "using":
        present = [id for id in chosen if id in position.state.pieces]
        return [id for id in depots(position, present) if id not in position.state.spent]
    return verbs.ATTACK.slot("advance").choices


def _preview(position: Position, declaration: Declaration) -> Preview:
    return previews.attack(position, *declaration)


ATTACK = Action(verbs.ATTACK, (COMMUNIST_COMBAT, ALLIED_COMBAT), _check, declare, _options, _preview)
