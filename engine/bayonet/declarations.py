"""Declaring attacks and bombardments. Nothing is rolled until the phase is ended."""

from collections.abc import Sequence

from engine.bayonet import fire, odds
from engine.bayonet.model import verbs
from engine.bayonet.model.position import Position
from engine.bayonet.model.state import COMBAT, Attack, Fire
from engine.bayonet.model.transition import Transition
from engine.bayonet.report import previews
from engine.core.actions import Action, allowed, labels
from engine.core.errors import Illegal
from engine.core.geometry.hexes import Hex
from engine.core.orders import Order
from engine.core.rules.position import listed_once
from engine.core.ruleset import Preview
from engine.core.sides import ALLIED, opponent
from engine.core.text import listed

Strike = tuple[Hex, Fire]
Cancellation = tuple[Hex, Sequence[str]]
"""A hex, and what is called off there."""
strongest = odds.strongest


def check_attacker(position: Position, id: str) -> Hex:
    origin, name = position.own(id), id.upper()
    if id not in position.theatre.fighters:
        raise Illegal(f"{name} never attacks. Leave it out.")
    if position.is_fatigued(id) or id in position.state.grounded:
        raise Illegal(
            f"{name} is {'fatigued' if position.is_fatigued(id) else 'done for the turn'}, and cannot attack."
        )
    if any(id in attack.units for attack in position.state.attacks):
        raise Illegal(f"{name} already has a target. Leave it out, or cancel that attack.")
    return origin


def attackers(position: Position, hex: Hex) -> list[str]:
    return [id for id in position.beside(position.side, hex) if allowed(check_attacker, position, id)]


@listed_once
def targets(position: Position) -> list[Hex]:
    if not (touching := position.touching(position.side, position.census[opponent(position.side)].stacks)):
        return []
    free = set(touching).difference([attack.hex for attack in position.state.attacks])
    return [hex for hex in sorted(free) if attackers(position, hex)]


@listed_once
def strike_targets(position: Position) -> list[Hex]:
    free = sorted(position.census[opponent(position.side)].hexes.difference(position.state.strikes))
    return [hex for hex in fire.within_range(position, position.side, free) if fire.is_spotted(position, hex)]


def owed(position: Position) -> tuple[Attack, ...]:
    """Where attacks are compulsory, those that ending the phase would add: every unit that is in an enemy zone of
    control, and can attack a hex that casts it, does so by maneuver. The script keeps to its own rules."""
    theatre, side = position.theatre, position.state.side
    if (
        position.tables.attacks != "compulsory"
        or position.state.phase != COMBAT
        or (theatre.scripted and side != ALLIED)
    ):
        return ()
    attacks, busy = [], set[str]()
    for hex in targets(position):
        ids = tuple(id for id in position.face_up(attackers(position, hex)) if id not in busy)
        if ids and not theatre.fighters.isdisjoint(position.stack(opponent(side), hex)):
            attacks.append(Attack(hex, ids, (), ids if hex in position.board.places else ()))
            busy.update(ids)
    return tuple(attacks)


def _check_enemy(position: Position, hex: Hex) -> str:
    if position.side == ALLIED and hex in position.markers:
        raise Illegal(
            f"{position.board.name(hex)} holds only a marker. Reveal it first, by moving next to it or by a search."
        )
    if hex not in position.stacks[opponent(position.side)]:
        raise Illegal(f"There is no enemy in {position.board.name(hex)}. Choose a hex with one.")
    return position.board.name(hex)


def _check_attack(position: Position, order: Order) -> Attack:
    hex, ids, how, support = (
        order.one("target"),
        order.many("units"),
        order.one("how") or "maneuver",
        fire.of_order(order),
    )
    name, most = _check_enemy(position, hex), position.tables.assault.most_units
    if any(attack.hex == hex for attack in position.state.attacks):
        raise Illegal(f"An attack on {name} is already declared. Cancel it to declare another.")
    for id in ids:
        if check_attacker(position, id) not in position.board.neighbours[hex]:
            raise Illegal(
                f"{id.upper()} is not next to {name}. These are: {labels(attackers(position, hex)) or 'none'}."
            )
    if how == "assault" and len(ids) > most:
        raise Illegal(f"At most {most} units assault one hex. Choose fewer, or attack by both.")
    if how == "assault" and support:
        raise Illegal("Fire supports only a maneuver combat. Bombard the hex instead, or attack by both.")
    fire.check(position, hex, support)
    advance = order.one("advance") == "advance" or (not order.one("advance") and hex in position.board.places)
    return Attack(
        hex, () if how == "assault" else ids, () if how == "maneuver" else ids, ids if advance else (), support
    )


def _declare_attack(play: Transition, attack: Attack) -> None:
    play.state.attacks += (attack,)


def _attack_options(position: Position, partial: Order, slot: str) -> Sequence[str]:
    hex, chosen = partial.one("target"), partial.many("units")
    if slot == "target":
        return targets(position)
    if slot == "advance":
        return verbs.ATTACK.slot(slot).choices
    if slot == "how":
        can_storm = len(chosen) <= position.tables.assault.most_units and not fire.of_order(partial)
        return [how for how in verbs.ATTACK.slot(slot).choices if how != "assault" or can_storm]
    if hex not in targets(position):
        return []
    if slot == "units":
        return [id for id in attackers(position, hex) if id not in chosen]
    return [] if partial.one("how") == "assault" else fire.options(position, hex, partial, slot)


def _check_strike(position: Position, order: Order) -> Strike:
    hex, shells = order.one("target"), fire.of_order(order)
    name = _check_enemy(position, hex)
    if hex in position.state.strikes:
        raise Illegal(f"A bombardment of {name} is already declared. Cancel it to declare another.")
    if not fire.is_spotted(position, hex):
        raise Illegal(
            f"Nobody can see {name}: it needs a unit of yours within {position.theatre.spotting_range} hexes."
        )
    if not shells:
        raise Illegal("Choose what fires: air points, gunships or batteries.")
    fire.check(position, hex, shells)
    return hex, shells


def _declare_strike(play: Transition, strike: Strike) -> None:
    play.state.strikes = {**play.state.strikes, strike[0]: strike[1]}


def _strike_options(position: Position, partial: Order, slot: str) -> Sequence[str]:
    if slot == "target":
        return strike_targets(position)
    return (
        fire.options(position, partial.one("target"), partial, slot) if partial.one("target") in position.board else []
    )


def declared(position: Position) -> list[Hex]:
    return sorted({*position.state.strikes, *(attack.hex for attack in position.state.attacks)})


def _declared_against(position: Position, hex: Hex) -> list[str]:
    state = position.state
    found = {"attack": any(attack.hex == hex for attack in state.attacks), "bombardment": hex in state.strikes}
    return [kind for kind, is_declared in found.items() if is_declared]


def _check_cancel(position: Position, order: Order) -> Cancellation:
    hex, only = order.one("target"), order.one("only")
    kinds, name = _declared_against(position, hex), position.board.name(hex)
    if not kinds:
        raise Illegal(f"Nothing is declared against {name}.")
    if only and only not in kinds:
        raise Illegal(f"No {only} is declared against {name}. You can call off the {kinds[0]}.")
    return hex, [only] if only else kinds


def _cancel(play: Transition, cancellation: Cancellation) -> None:
    (hex, kinds), state = cancellation, play.state
    if "attack" in kinds:
        (called_off,) = (attack for attack in state.attacks if attack.hex == hex)
        play.revoked.append(
            Order("attack", {"target": hex, "units": called_off.units, "guns": called_off.support.guns})
        )
        state.attacks = tuple(attack for attack in state.attacks if attack.hex != hex)
    if "bombardment" in kinds:
        play.revoked.append(Order("bombard", {"target": hex, "guns": state.strikes[hex].guns}))
        state.strikes = {other: shells for other, shells in state.strikes.items() if other != hex}


def _cancel_options(position: Position, partial: Order, slot: str) -> Sequence[str]:
    return declared(position) if slot == "target" else _declared_against(position, partial.one("target"))


def _preview_cancel(position: Position, cancellation: Cancellation) -> Preview:
    hex, kinds = cancellation
    kept = "".join(f" The {kind} stays declared." for kind in _declared_against(position, hex) if kind not in kinds)
    return Preview(f"Call off the {listed(kinds)} on {position.board.name(hex)}.{kept}")


ATTACK = Action(verbs.ATTACK, (COMBAT,), _check_attack, _declare_attack, _attack_options, previews.attack)
BOMBARD = Action(verbs.BOMBARD, (COMBAT,), _check_strike, _declare_strike, _strike_options, previews.strike)
CANCEL = Action(verbs.CANCEL, (COMBAT,), _check_cancel, _cancel, _cancel_options, _preview_cancel)
