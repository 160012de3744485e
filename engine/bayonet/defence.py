"""The defender's refusals and reactions, and his answers when he has asked to be asked."""

from collections.abc import Collection, Sequence

from engine.bayonet import fire, hiding, losses, movement
from engine.bayonet.play import Play
from engine.bayonet.position import Position
from engine.bayonet.state import Attack, Question
from engine.core.actions import labels
from engine.core.errors import Illegal
from engine.core.hexes import Hex
from engine.core.orders import Order
from engine.core.sides import COMMUNIST, Side, opponent
from engine.core.text import listed

ANSWERS = {
    "refusal": ("refuse", "stand"),
    "reaction": ("react", "stand"),
    "fire": ("fire", "stand"),
    "losses": ("lose",),
    "retreats": ("retreat",),
}
POLICIES = {
    "refusal": ("default", "ask", "always", "never"),
    "reaction": ("default", "ask", "always", "never"),
    "fire": ("default", "ask", "always", "never"),
    "retreats": ("default", "ask"),
    "losses": ("default", "ask"),
}


def passes(play: Play, type: str, side: Side, needs: int, details: dict[str, object]) -> bool:
    die = play.roll(type)
    play.tell(type, side, {**details, "needs": needs, "dice": [die], "result": "pass" if die <= needs else "fail"})
    return die <= needs


def refuse(play: Play, attack: Attack) -> None:
    """By default, a stack in the field slips away from twice its strength, if it has somewhere safe to go."""
    position, side, hex = play.position(whole=True), opponent(play.state.side), attack.hex
    ids, hexes, policy = position.stack(side, hex), losses.retreats(position, side, hex), play.policy(side, "refusal")
    pinned = any(id in play.theatre.guns or position.is_fatigued(id) for id in ids)
    if (
        pinned
        or not losses.retreats(hiding.in_public(play), side, hex)
        or (play.theatre.scripted and side == COMMUNIST)
    ):
        return
    outnumbered = position.strength(attack.units) >= 2 * position.strength(ids)
    safe = any(not losses.is_exposed(position, side, each) for each in hexes)
    prudent = outnumbered and hex not in play.theatre.objectives and safe
    tries = (policy == "always" and hexes) or (policy != "never" and prudent)
    words = f"{labels(attack.units)} attack {position.board.name(hex)}. Refuse the combat, or stand?"
    answer = play.decide(
        Question("refusal", side, hex, words, (hex,), Order("refuse" if tries else "stand", {"at": hex}))
    )
    if answer.verb == "refuse" and passes(play, "refusal", side, position.best_efficiency(ids), {"hex": hex}):
        losses.retreat(play, side, hex)


def react(play: Play, attack: Attack, attacked: Collection[Hex]) -> None:
    """By default, the most efficient neighbour comes, unless that would leave an objective."""
    position, theatre, side, hex = play.position(whole=True), play.theatre, opponent(play.state.side), attack.hex
    scripted, policy = theatre.scripted and side == COMMUNIST, play.policy(side, "reaction")
    able = [
        id
        for id in position.beside(side, hex)
        if id in theatre.fighters and not position.is_fatigued(id) and position.hex(id) not in attacked
        if position.fits((id,), hex) and losses.can_enter(position, id, hex)
    ]
    if not able or (scripted and hex not in theatre.villages):
        return
    able.sort(key=lambda id: (-position.efficiency(id), position.hex(id), id))
    willing = [
        id for id in able if policy == "always" or (policy != "never" and position.hex(id) not in theatre.objectives)
    ]
    default = Order("react", {"unit": willing[0]}) if willing else Order("stand", {"at": hex})
    words = f"{position.board.name(hex)} is attacked. One of {labels(able)} may try to join it, or all may stand."
    question = Question("reaction", side, hex, words, tuple(able), default)
    if id := play.decide(question, evident=bool(position.face_up(able))).one("unit"):
        hiding.reveal(play, position.hex(id), "reaction")
        details: dict[str, object] = {"unit": id, "hex": hex, **({"rule": 1} if scripted else {})}
        if passes(play, "reaction", side, position.efficiency(id), details):
            movement.shift(play, "reacted", id, [hex])


def check_answer(position: Position, order: Order) -> None:
    question = position.state.question
    assert question
    if order.verb not in ANSWERS[question.choice]:
        raise Illegal(f"{question.words} Answer with {listed(ANSWERS[question.choice], 'or')}.")
    if order.verb == "fire":
        if not fire.of_order(order):
            raise Illegal("Say what fires, or stand without firing.")
        return fire.check(position, question.hex, fire.of_order(order))
    ((slot, value),) = order.args.items()
    if value not in (open := answer_options(position, order, slot)):
        raise Illegal(f"{question.words} Name {listed((each.upper() for each in open), 'or')}.")
    return None


def answer_options(position: Position, partial: Order, slot: str) -> Sequence[str]:
    question = position.state.question
    assert question
    if partial.verb == "fire":
        return fire.options(position, question.hex, partial, slot)
    return (question.hex,) if slot == "at" else question.options
