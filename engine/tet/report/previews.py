"""Attacks, and the choices that follow them, in words for the player who is about to order one."""

from collections.abc import Iterator, Sequence

from engine.core.actions import labels
from engine.core.chances import Chances, possible
from engine.core.events import Event, unit_of
from engine.core.geometry.hexes import Hex
from engine.core.narration import doing, modified, odds_text
from engine.core.ruleset import Preview
from engine.core.sides import COMMUNIST, opponent
from engine.core.text import counted, listed, number
from engine.tet import aftermath, odds, supply, victory
from engine.tet.model.events import typed
from engine.tet.model.position import Position
from engine.tet.model.state import Battle
from engine.tet.model.transition import Transition
from engine.tet.report import chances, places
from engine.tet.report.chances import Ending

_FATES = {
    "garrison-destroyed": "the garrison is destroyed",
    "stood-firm": "the garrison holds",
    "reduced": "{} reduced to a battlegroup",
    "eliminated": "{} eliminated",
    "trapped": "{} unable to retreat",
    "retreated": "{} driven back",
    "disrupted": "{} disrupted",
}
_DEFAULTS = "This assumes that both sides leave their retreats and losses to the referee."


def attack(position: Position, battle: Battle, using: str) -> Preview:
    name, hex = position.board.name(battle.hex), battle.hex
    summary = f"{labels(battle.units)} against {name}. {_intention(position, battle)}{_prize(position, hex)}"
    halved = [id for id in battle.units if supply.attack_share(position, id, using) < 1]
    warnings = [f"Halved for want of supply: {labels(halved)}."] if halved else []
    spends = using and using not in position.state.spent
    costs = (f"{using.upper()} is spent, and leaves the game when the phase ends.",) if spends else ()
    if unseen := position.state.contacts.get(hex, (0, 0))[0]:
        warnings.append(f"{name} holds {counted(unseen, 'face-down counter')}, so the odds are unknown.")
        shares, details = _at_best_and_worst(position, battle)
        return Preview(summary, shares, tuple(warnings), costs, details)
    ends = chances.endings(position, battle, using)
    enemy = opponent(position.side)
    if not any(each.cleared or each.befalls(enemy, *chances.LOSSES, "disrupted") for each in ends):
        warnings.append("This attack cannot hurt the enemy.")
    shares = (
        _winning(position, battle, ends),
        ("you suffer a loss", chances.of_loss(ends, position.side)),
        ("the enemy suffers a loss", chances.of_loss(ends, enemy)),
        *possible(
            ("you are driven back", chances.share(ends, lambda each: each.befalls(position.side, "retreated"))),
            ("you are disrupted", chances.share(ends, lambda each: each.befalls(position.side, "disrupted"))),
            ("the enemy is disrupted", chances.share(ends, lambda each: each.befalls(enemy, "disrupted"))),
        ),
    )
    details = (_sums(position, battle, using), *_each_result(ends))
    if hex in position.state.contacts:
        details += ("Face-down supply is lost with the hex, and is not counted.",)
    return Preview(summary, shares, tuple(warnings), costs, details)


def compulsory(position: Position, battle: Battle) -> str:
    attack = f"{doing(battle.units, 'attack')} {position.board.name(battle.hex)}"
    sums = "" if battle.hex in position.state.contacts else f" {_sums(position, battle)}"
    return f"Attacks are compulsory, so {attack} first.{sums}"


def _intention(position: Position, battle: Battle) -> str:
    if not any(map(position.movement, battle.units)):
        return "No advance: none of these units can move."
    return "They advance if they win." if battle.advance else "No advance, unless you order one afterwards."


def _prize(position: Position, hex: Hex) -> str:
    """What the side that is choosing would score on the spot by entering a hex."""
    theatre, state = position.theatre, position.state
    is_open = position.side == COMMUNIST and hex in theatre.places and hex not in state.held
    points = victory.seizure(theatre, hex, state.turn) if is_open and position.tables.victory.seizure_by_turn else 0
    return f" Seizing it scores {places.points(points)}." if points else ""


def _winning(position: Position, battle: Battle, ends: Sequence[Ending]) -> tuple[str, float]:
    name = position.board.name(battle.hex)
    if not any(map(position.movement, battle.units)):
        return f"you clear {name}", chances.share(ends, lambda each: each.cleared)
    outcome = f"you take {name}" if battle.advance else f"you win the way into {name}"
    return outcome, chances.share(ends, lambda each: each.taken)


def _at_best_and_worst(position: Position, battle: Battle) -> tuple[Chances, tuple[str, ...]]:
    strong = chances.supposing(position, battle.hex, chances.strongest_unseen(position, battle.hex))
    best, worst = chances.endings(position, battle), chances.endings(strong, battle)
    (outcome, most), (_, least) = _winning(position, battle, best), _winning(position, battle, worst)
    shares = (
        (f"{outcome}, against dummies", most),
        (f"{outcome}, against the strongest unseen", least),
        ("you suffer a loss, against the strongest unseen", chances.of_loss(worst, position.side)),
    )
    sums = (
        f"Against dummies: {_sums(position, battle)}",
        f"Against the strongest units that you have not located: {_sums(strong, battle)}",
    )
    return shares, (*sums, _DEFAULTS)


def _sums(position: Position, battle: Battle, using: str = "") -> str:
    found, columns = odds.of_attack(position, battle.hex, battle.units, using), position.tables.combat.columns
    if not found.defence:
        return "It falls without a roll, since no combat unit is there."
    sums, table = (
        odds_text(found.attack, found.defence, columns[found.base], found.shifts, columns[found.column]),
        position.tables.combat,
    )
    return f"{sums}, on {table.throw.name}{modified(found.modifiers)}." if table.dice or found.modifiers else f"{sums}."


def _each_result(ends: Sequence[Ending]) -> list[str]:
    rolled = [each for each in ends if each.result]
    lines = [
        f"On {listed(map(str, dict.fromkeys(each.faces)), 'or')} ({each.result}): {_fates(each.events)}."
        for each in rolled
    ]
    return [*lines, _DEFAULTS] if lines else []


def _fates(events: Sequence[Event]) -> str:
    units: dict[str, list[str]] = {}
    for each in map(typed, events):
        if each["type"] in _FATES:
            units.setdefault(each["type"], []).append(unit_of(each))
    return "; ".join(_FATES[type].format(labels(ids)) for type, ids in units.items()) or "nothing happens"


def _costs(play: Transition) -> Iterator[str]:
    """What a choice that has been tried out would cost besides: points, and supply that is left unguarded."""
    for each in map(typed, play.events):
        if each["type"] == "score" and each["points"] < 0:
            yield f"{each['reason']}: {number(each['points'], signed=True)} to the Communist's score."
        elif each["type"] == "eliminated" and each["unit"] in play.theatre.supplies:
            yield f"{each['unit'].upper()} is left unguarded, and is lost."
        elif each["type"] == "removed":
            yield f"{each['unit'].upper()} is a dummy left unguarded, and is removed."


def advance(position: Position, ids: tuple[str, ...]) -> Preview:
    assert position.state.battle
    play = Transition(position.theatre, position.state)
    aftermath.advance(play, ids)
    hex = position.state.battle.hex
    summary = f"An advance into {position.board.name(hex)} by {labels(ids)}.{_prize(position, hex)}"
    return Preview(summary, costs=tuple(_costs(play)))


def retreat(position: Position, move: tuple[str, Hex]) -> Preview:
    (id, hex), play = move, Transition(position.theatre, position.state)
    aftermath.retreat(play, id, hex)
    takes = ", and takes it" if any(each["type"] == "captured" for each in map(typed, play.events)) else ""
    exposed = hex in position.zoc(opponent(position.side))
    warnings = (f"{position.board.name(hex)} is next to the enemy.",) if exposed else ()
    summary = f"{id.upper()} retreats to {position.board.whereabouts(hex)}{takes}.{_prize(position, hex)}"
    return Preview(summary, warnings=warnings, costs=tuple(_costs(play)))


def lose(position: Position, ids: tuple[str, ...]) -> Preview:
    play = Transition(position.theatre, position.state)
    for id in ids:
        aftermath.lose(play, id)
    left = play.state.tasks[0]
    owed = f" {left.strength} more attack strength is then owed." if left.units else ""
    fates = _fates([each for each in play.events if unit_of(each) in ids])
    return Preview(f"The loss: {fates}.{owed}", costs=tuple(_costs(play)))
