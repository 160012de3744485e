"""A game as one viewer has it now, and what a player may do in it."""

from itertools import islice

from bot.board import composing, scenes
from bot.board.protocol import DraftLine, Seat, Spot, StandingOrder, State
from bot.wording import phrases, situation
from engine.core.errors import Malformed
from engine.core.geometry.hexes import Hex
from engine.core.hints import adviser_of
from engine.core.orders import Order
from engine.core.ruleset import DRAW
from engine.core.sides import SIDES, Viewer
from engine.core.text import counted, listed
from engine.core.views import View
from engine.table.game import Game
from engine.table.matches.match import Match
from engine.table.people.teams import Teammate, command_name
from engine.table.session import Session, StoredSession

_MOST_ANSWERS = 40


def state(match: Match, viewer: Viewer, session: Session | None, *, paused: bool = False, thread: str = "") -> State:
    """`session` is the viewer's own, if they are playing."""
    view = match.picture(viewer)
    return State(
        viewer=viewer,
        step=view.step,
        acting=view.acting,
        status="Paused" if paused and not view.result else _status(match, view, session),
        purpose=view.purpose,
        is_over=view.result is not None,
        chapters=match.progress.seals,
        scene=scenes.scene(match.edition.scenario, view, session.seat.units if session else None),
        seat=_seat(session) if session and not view.result else None,
        thread=thread,
    )


def stored_state(game: Game, holder: str, viewer: Viewer, thread: str) -> State:
    session = StoredSession(game, holder) if game.match.awaiting and viewer in SIDES else None
    return state(game.match, viewer, session, paused=game.affairs.pace.paused, thread=thread)


def spot(match: Match, viewer: Viewer, hex: Hex) -> Spot:
    rules, board, view = match.rules, match.edition.scenario.board, match.view(viewer)
    if hex not in board.grid:
        raise Malformed("There is no such hex on this map.")
    contents = situation.stack(match.edition.scenario, view, hex).removeprefix(f"{board.whereabouts(hex)}: ")
    lines = [f"{board.terrain[hex].name.capitalize()}, in {board.area[hex].name}: {contents}."]
    lines += filter(None, [board.terrain[hex].note])
    units = {each.id: list(rules.explain_unit(view, each.id)) for each in view.stack(hex) if each.id}
    return Spot(board.whereabouts(hex), [*lines, *rules.explain_hex(view, hex)], units)


def _status(match: Match, view: View, session: Session | None) -> str:
    if view.result:
        return view.level
    if match.awaiting == DRAW:
        return "The dice are falling"
    if not session or not session.is_turn:
        return f"The {view.names.people(view.acting)} are to play" if view.acting else ""
    if isinstance(session.seat, Teammate) and session.seat.holder in session.seat.team.ready:
        return "Ready, and waiting for your team"
    return "Your choice" if session.is_question else "Your move"


def _seat(session: Session) -> Seat:
    adviser, verbs = adviser_of(session.rules), session.verbs() if session.is_turn else []
    answers = (each for verb in verbs if session.is_question for each in session.completions(Order(verb.name)))
    return Seat(
        side=session.seat.side,
        is_turn=session.is_turn,
        is_question=session.is_question,
        openings={verb.name: session.openings(verb) for verb in verbs},
        answers=[composing.compose(session, each) for each in islice(answers, _MOST_ANSWERS)],
        draft=_draft(session),
        last=session.last,
        end_label="Ready" if session.in_team else "End phase",
        team=_team(session) if isinstance(session, StoredSession) else [],
        standing=_standing_orders(session),
        attention=list(adviser.attention(session.view)),
    )


def _draft(session: Session) -> list[DraftLine]:
    return [
        DraftLine(
            phrases.sentence(session.edition, _as_meant(session, order)),
            session.verb(order).units_in(order),
            session.named(order),
            drafted.seat == session.seat.seat,
        )
        for drafted in session.match.draft(session.seat.side)
        for order in drafted.orders
    ]


def _as_meant(session: Session, order: Order) -> Order:
    """Without what the referee has spelled out, such as a route."""
    for slot in session.verb(order).slots:
        order = order.without(slot) if slot.rare else order
    return order


def _team(session: StoredSession) -> list[str]:
    game, seat, lines = session.game, session.seat, []
    if isinstance(seat, Teammate):
        lines.append(f"You hold: {listed(dict.fromkeys(command_name(game, each) for each in seat.commands))}.")
        if session.is_turn and session.awaited:
            lines.append(f"Not yet ready: {counted(len(session.awaited), 'teammate')}.")
        if session.is_turn and seat.team.shares:
            shares = (f"{seat.allowance(session.view, each.name)} {each.name}" for each in session.view.tracks)
            lines.append(f"Yours to use: {listed(shares)}.")
    return [*lines, *(f"📝 {note.text}" for note in game.team(seat.side).notes)]


def _standing_orders(session: Session) -> list[StandingOrder]:
    """A standing order names a choice, and then its answer."""
    verbs = (verb for verb in session.rules.verbs if verb.anytime and verb.name in session.open)
    others: dict[str, dict[str, Order]] = {}
    for order in (order for verb in verbs for order in session.standing_orders(verb)):
        choice, *answer = map(str, order.args.values())
        others.setdefault(choice, {})[" ".join(answer)] = order
    return [
        StandingOrder(choice, answer, {key: order for key, order in others.get(choice, {}).items() if key != answer})
        for choice, answer in session.view.standing.items()
    ]
