"""Declaring attacks and bombardments. Nothing is rolled until the phase is ended."""

from collections import Counter
from collections.abc import Sequence

from engine.bayonet import fire, odds, verbs, wording
from engine.bayonet.play import DIE, Play
from engine.bayonet.position import Position
from engine.bayonet.state import COMBAT, Attack, Fire
from engine.core.actions import Action, allowed, labels
from engine.core.errors import Illegal
from engine.core.hexes import Hex
from engine.core.orders import Order
from engine.core.ruleset import Preview
from engine.core.sides import ALLIED, opponent
from engine.core.text import counted

Strike = tuple[Hex, Fire]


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


def targets(position: Position) -> list[Hex]:
    free = set(position.stacks[opponent(position.side)]) - {attack.hex for attack in position.state.attacks}
    return [hex for hex in sorted(free) if attackers(position, hex)]


def strike_targets(position: Position) -> list[Hex]:
    free = sorted(set(position.stacks[opponent(position.side)]) - set(position.state.strikes))
    return [hex for hex in free if fire.is_spotted(position, hex) and fire.available(position, position.side, hex)]


def _check_enemy(position: Position, hex: Hex) -> str:
    if position.side == ALLIED and hex in position.markers:
        raise Illegal(f"{position.board.name(hex)} holds only a marker. It must be revealed first: see /rules hidden.")
    if hex not in position.stacks[opponent(position.side)]:
        raise Illegal(f"There is no enemy in {position.board.name(hex)}. Choose a hex with one.")
    return position.board.name(hex)


def strongest(position: Position, ids: Sequence[str]) -> tuple[str, ...]:
    """Those that lead an assault."""
    return tuple(sorted(ids, key=lambda id: -position.strength([id]))[: position.tables.assault.most_units])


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
        raise Illegal(f"At most {most} units assault one hex. Name fewer, or attack by both.")
    if how == "assault" and support:
        raise Illegal("Fire supports only a maneuver combat. Bombard the hex instead, or attack by both.")
    fire.check(position, hex, support)
    advance = order.one("advance") == "advance" or (not order.one("advance") and hex in position.board.places)
    return Attack(
        hex, () if how == "assault" else ids, () if how == "maneuver" else ids, ids if advance else (), support
    )


def _declare_attack(play: Play, attack: Attack) -> None:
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


def _preview_attack(position: Position, attack: Attack) -> Preview:
    hex, ids, table = attack.hex, attack.units, position.tables.maneuver
    defenders, origins = position.stack(opponent(position.side), hex), [position.hex(id) for id in ids]
    parts, chances = (
        [f"{labels(ids)} against {position.board.name(hex)}, in cover {position.cover(hex)}."],
        Counter[str](),
    )
    if attack.maneuver:
        found = odds.maneuver(position, hex, ids, defenders, origins)
        sums = wording.maneuver_sums(
            found.attack, found.defence, table.columns[found.base], found.shift, table.columns[found.column]
        )
        parts.append(f"Maneuver: {sums}{wording.modified(found.modifiers)}.")
        for hits in fire.column(position, fire.total(position, attack.support)):
            drm = sum(found.modifiers.values()) - min(
                position.tables.fire.most_support, int(hits[0]) // position.cover(hex)
            )
            for die in range(1, DIE + 1):
                result = odds.maneuver_result(position, found.column, die + drm)
                chances[wording.maneuver_effect(result, position.cover(hex), position.is_last_ditch(hex))] += 1
    if attack.assault:
        ours, theirs = position.strength(strongest(position, ids)), position.strength(defenders)
        modifiers = odds.assault_modifiers(position, hex, origins)
        given = [odds.assault_steps(position, ours, die + sum(modifiers.values())) for die in range(1, DIE + 1)]
        taken = [
            odds.assault_steps(position, theirs, die + sum(odds.weariness(position, defenders).values()))
            for die in range(1, DIE + 1)
        ]
        parts.append(
            f"Assault: {ours} against {theirs}{wording.modified(modifiers)}. In each round of fire, expect to lose "
            f"{sum(taken) / DIE:.1f} steps and then to inflict up to {sum(given) / DIE:.1f}."
        )
        if not attack.maneuver:
            chances.update(f"first round inflicts {counted(steps, 'step')}" for steps in given)
    warnings = ["From several hexes, it must roll for coordination."] * (len(set(origins)) > 1)
    shares = tuple((result, count / chances.total()) for result, count in chances.items())
    return Preview(" ".join(parts), shares, (*warnings, "The defender may refuse, react or fire first."))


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
        raise Illegal(f"Say what fires, as in: {verbs.BOMBARD.example}")
    fire.check(position, hex, shells)
    return hex, shells


def _declare_strike(play: Play, strike: Strike) -> None:
    play.state.strikes = {**play.state.strikes, strike[0]: strike[1]}


def _strike_options(position: Position, partial: Order, slot: str) -> Sequence[str]:
    if slot == "target":
        return strike_targets(position)
    return (
        fire.options(position, partial.one("target"), partial, slot) if partial.one("target") in position.board else []
    )


def _preview_strike(position: Position, strike: Strike) -> Preview:
    (hex, shells), cover = strike, position.cover(strike[0])
    points = fire.total(position, shells)
    results = Counter(wording.fire_effect(result, cover) for result in fire.column(position, points))
    chances = tuple((result, count / DIE) for result, count in results.items())
    return Preview(f"Fire of {points} on {position.board.name(hex)}, in cover {cover}.", chances)


def declared(position: Position) -> list[Hex]:
    return sorted({*position.state.strikes, *(attack.hex for attack in position.state.attacks)})


def _check_cancel(position: Position, order: Order) -> Hex:
    if order.one("target") not in declared(position):
        raise Illegal(f"Nothing is declared against {position.board.name(order.one('target'))}.")
    return order.one("target")


def _cancel(play: Play, hex: Hex) -> None:
    play.state.attacks = tuple(attack for attack in play.state.attacks if attack.hex != hex)
    play.state.strikes = {other: shells for other, shells in play.state.strikes.items() if other != hex}


ATTACK = Action(verbs.ATTACK, (COMBAT,), _check_attack, _declare_attack, _attack_options, _preview_attack)
BOMBARD = Action(verbs.BOMBARD, (COMBAT,), _check_strike, _declare_strike, _strike_options, _preview_strike)
CANCEL = Action(
    verbs.CANCEL,
    (COMBAT,),
    _check_cancel,
    _cancel,
    lambda position, partial, slot: declared(position),
    lambda position, hex: Preview(f"Nothing is now declared against {position.board.name(hex)}."),
)
