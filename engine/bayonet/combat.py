"""Fighting what has been declared, in the rulebook's order."""

from collections.abc import Callable, Sequence

from msgspec import structs

from engine.bayonet import defence, fire, losses, odds
from engine.bayonet.model import places
from engine.bayonet.model.events import AtHex
from engine.bayonet.model.results import Verdict
from engine.bayonet.model.state import Agenda, Attack, Fire
from engine.bayonet.model.transition import Transition
from engine.core.geometry.hexes import Hex
from engine.core.sides import Side, opponent


def fight(play: Transition) -> None:
    """Every bombardment, and then every attack's refusal, reaction, coordination, maneuver and assault in turn."""
    state = play.state
    if not (state.agenda or state.strikes or state.attacks):
        play.scene, play.rest = "", Agenda()
        return
    agenda = state.agenda or _declare(play)
    state.strikes, state.attacks, state.agenda = {}, (), None
    for hex, shells in agenda.strikes.items():
        later = {other: each for other, each in agenda.strikes.items() if other > hex}
        play.scene, play.rest = hex, structs.replace(agenda, strikes=later)
        fire.bombard(play, hex, shells)
        if hex not in agenda.attacked:
            _is_over(play, hex)
    attacks, disordered = {each.hex: each for each in agenda.attacks}, set(agenda.disordered)

    def coordinate(attack: Attack) -> None:
        attacks[attack.hex], disorder = _coordinate(play, attack)
        if disorder:
            disordered.add(attack.hex)

    stages: list[Callable[[Attack], None]] = [
        lambda attack: defence.refuse(play, attack),
        lambda attack: defence.react(play, attack, agenda.attacked),
        coordinate,
        lambda attack: _maneuver(play, attack),
        lambda attack: _assault(play, attack, attack.hex in disordered),
    ]
    for number, stage in enumerate(stages):
        for hex in [hex for hex in attacks if (number, hex) > (agenda.stage, agenda.done)]:
            play.scene = hex
            play.rest = Agenda({}, tuple(attacks.values()), number, hex, agenda.attacked, frozenset(disordered))
            if play.position().stack(opponent(state.side), hex):
                stage(attacks[hex])
            if _is_over(play, hex):
                losses.advance(play, attacks.pop(hex).advancing, hex)
                places.note_captures(play)
    play.scene, play.rest = "", Agenda()


def _declare(play: Transition) -> Agenda:
    state = play.state
    attacks = {each.hex: each for each in sorted(state.attacks, key=lambda attack: attack.hex)}
    for hex in sorted({*state.strikes, *attacks}):
        play.scene, attack = hex, attacks.get(hex, Attack(hex, (), (), ()))
        play.emit(
            {
                "type": "declared",
                "side": state.side,
                "hex": hex,
                "maneuver": list(attack.maneuver),
                "assault": list(attack.assault),
            }
        )
    return Agenda(dict(sorted(state.strikes.items())), tuple(attacks.values()), attacked=frozenset(attacks))


def _is_over(play: Transition, hex: Hex) -> bool:
    """Whether the defenders are gone, which is then told."""
    enemy = opponent(play.state.side)
    if play.position().stack(enemy, hex):
        return False
    play.emit({"type": "emptied", "side": enemy, "hex": hex})
    return True


def _coordinate(play: Transition, attack: Attack) -> tuple[Attack, bool]:
    """The attack as it goes in, and whether it is so disordered that the assault rolls suffer."""
    position, ids = play.position(), attack.units
    origins = sorted({position.hex(id) for id in ids})
    if len(origins) == 1:
        return attack, False
    needs = odds.coordination(position, ids)
    die = play.roll("coordination")
    result = "coordinated" if die < needs else ("no support", "disordered", "piecemeal")[min(2, die - needs)]
    play.emit(
        {
            "type": "coordination",
            "side": play.state.side,
            "hex": attack.hex,
            "needs": needs,
            "dice": [die],
            "result": result,
        }
    )
    if result == "piecemeal":
        return Attack(attack.hex, (), odds.lead_stack(position, attack.assault, origins), attack.advancing), True
    return (attack if result == "coordinated" else structs.replace(attack, support=Fire())), result == "disordered"


def _maneuver(play: Transition, attack: Attack) -> None:
    ids, hex, side = attack.maneuver, attack.hex, play.state.side
    if not ids:
        return
    enemy, table = opponent(side), play.tables.maneuver
    origins = sorted({play.state.pieces[id].hex for id in ids})
    ours = fire.support(play, side, hex, attack.support)
    theirs = fire.support(
        play, enemy, min(origins, key=play.position().cover), fire.in_defence(play, enemy, hex, "support fire")
    )
    position = play.position()
    defenders = position.stack(enemy, hex)
    found = odds.maneuver(position, hex, ids, defenders, origins)
    modifiers = {
        reason: n for reason, n in {**found.modifiers, "support": -ours, "defender's support": theirs}.items() if n
    }
    dice, modifiers = play.throw("maneuver", table), odds.as_printed(table, modifiers)
    result = table.result(found.column, sum(dice) + sum(modifiers.values()))
    play.emit(
        {
            "type": "attack",
            "side": side,
            "hex": hex,
            "units": list(ids),
            "from": origins,
            "kind": "maneuver",
            "shifts": found.shifts,
            "attack": found.attack,
            "defence": found.defence,
            "odds": table.columns[found.base],
            "column": table.columns[found.column],
            "cover": position.cover(hex),
            "firm": position.is_last_ditch(hex),
            "modifiers": modifiers,
            "dice": dice,
            "result": result,
        }
    )
    _apply(play, attack, defenders, table.verdict(result))


def _apply(play: Transition, attack: Attack, defenders: Sequence[str], verdict: Verdict) -> None:
    """A maneuver result falls on the attacker, the defender, or both."""
    ids, hex, side, enemy = attack.maneuver, attack.hex, play.state.side, opponent(play.state.side)
    cover, theirs = play.position().cover(hex), play.position().strength(defenders)
    losses.pay(play, ids, verdict.attacker, cover)
    losses.pay(play, defenders, verdict.defender, cover)
    if verdict.exchange:
        owed = verdict.exchange.owed(theirs - play.position().strength(play.alive(defenders)))
        left = play.position().strength(play.alive(ids)) - owed
        while play.alive(ids) and play.position().strength(play.alive(ids)) > left:
            losses.lose_steps(play, ids, 1)
    if verdict.defender.retreat and play.alive(defenders):
        if play.position().is_last_ditch(hex):
            play.emit(play.cite(AtHex(type="stood-firm", side=enemy, hex=hex), 1))
        else:
            losses.retreat(play, enemy, hex, losses.Flight(hex, verdict.defender.retreat))
    for origin in sorted(set(map(play.position().hex, play.alive(ids)))) if verdict.attacker.retreat else ():
        losses.retreat(play, side, origin, losses.Flight(hex, verdict.attacker.retreat, ids))


def _assault(play: Transition, attack: Attack, disordered: bool) -> None:
    hex, side, position = attack.hex, play.state.side, play.position()
    beside = [id for id in play.alive(attack.assault) if position.hex(id) in position.board.neighbours[hex]]
    ids = odds.strongest(position, [id for id in beside if not position.is_fatigued(id)])
    if not ids:
        if attack.assault:
            play.emit(
                {
                    "type": "lapsed",
                    "side": side,
                    "hex": hex,
                    "why": "exhausted" if beside else "retreated" if play.alive(attack.assault) else "destroyed",
                }
            )
        return
    enemy, origins = opponent(side), sorted({position.hex(id) for id in ids})
    forces: dict[Side, Sequence[str]] = {side: ids, enemy: position.stack(enemy, hex)}
    muddle = {side: {"disorder": 1}, enemy: {"disorder": -1}} if disordered else {side: {}, enemy: {}}
    play.emit({"type": "assault", "side": side, "hex": hex, "units": list(ids)})

    def both_stand() -> bool:
        return all(play.alive(force) for force in forces.values())

    def shoot(firer: Side) -> int:
        ground = odds.assault_modifiers(play.position(), hex, origins) if firer == side else {}
        return _volley(play, firer, hex, play.alive(forces[firer]), {**ground, **muddle[firer]})

    fire.break_up(play, enemy, hex, ids)
    for firer in (enemy, side):
        if both_stand():
            losses.lose_steps(play, forces[opponent(firer)], shoot(firer))
    if both_stand():
        steady = [firer for firer in (enemy, side) if _presses_on(play, firer, play.alive(forces[firer]))]
        for firer, steps in [(firer, shoot(firer)) for firer in steady]:
            losses.lose_steps(play, forces[opponent(firer)], steps)
    taken = not play.alive(forces[enemy])
    play.emit(
        {
            "type": "attack",
            "side": side,
            "hex": hex,
            "units": list(ids),
            "from": origins,
            "kind": "assault",
            "shifts": {},
            "result": "won" if taken else "held",
        }
    )
    if taken:
        losses.advance(play, ids, hex)


def _volley(play: Transition, side: Side, hex: Hex, ids: Sequence[str], modifiers: dict[str, int]) -> int:
    position = play.position()
    if not (strength := position.strength(ids)):
        return 0
    table = play.tables.assault
    modifiers, dice = (
        odds.as_printed(table, modifiers | odds.weariness(position, ids)),
        play.throw("assault fire", table),
    )
    steps = table.steps(strength, sum(dice) + sum(modifiers.values()))
    play.emit(
        {
            "type": "volley",
            "side": side,
            "hex": hex,
            "strength": strength,
            "modifiers": modifiers,
            "dice": dice,
            "steps": steps,
        }
    )
    return steps


def _presses_on(play: Transition, side: Side, ids: Sequence[str]) -> bool:
    return defence.passes(play, "second-round", side, play.position().best_efficiency(ids), {})
