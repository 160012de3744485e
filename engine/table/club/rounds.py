"""An event's course: its start, each round's pairings and results, and its end."""

from collections.abc import Sequence

from engine.core.sides import ALLIED, COMMUNIST, SIDES, opponent
from engine.core.text import counted
from engine.table.club import lots, schedules, standings, swiss
from engine.table.club.schedules import Pair, Slot
from engine.table.club.tournament import DRAWN, LOSS, WIN, Closure, Format, Leg, Pairing, Stage, Tournament
from engine.table.matches.notices import Piece
from engine.table.people import challenges
from engine.table.people.settings import Outcome

_POINTS = {1: (WIN, LOSS), 0: (DRAWN, DRAWN), -1: (LOSS, WIN)}
"""By whether the first player did better."""


def start(event: Tournament, now: float) -> None:
    """Close the sign-up. The first round is paired as any other is."""
    terms, count = event.terms, len(event.entrants)
    if count < 2:
        why = "the challenge was not accepted" if event.invited else "fewer than two people joined"
        cancel(event, [f"it is called off, since {why}."])
        return
    order = event.active if terms.format == Format.MATCH else lots.draw(event, "the order of entrants", event.active)
    event.stage, event.excused = Stage.RUNNING, now
    if terms.format == Format.SWISS:
        event.slots = [*order]
        event.total_rounds = min(terms.rounds or swiss.usual_rounds(count), swiss.most_rounds(count))
        if event.total_rounds < terms.rounds:
            event.announce([f"with {count} players it will have {counted(event.total_rounds, 'round')}."])
    elif terms.format == Format.KNOCK_OUT:
        event.slots = schedules.bracket(order)
        event.total_rounds = len(event.slots).bit_length() - 1
    else:
        event.slots = schedules.circle(order)
        event.total_rounds = len(event.slots) - 1


def is_between_rounds(event: Tournament) -> bool:
    return event.stage == Stage.RUNNING and all(each.points for each in event.current)


def has_another_round(event: Tournament) -> bool:
    goes_on = len(event.active) > 1 or event.terms.format == Format.KNOCK_OUT
    return goes_on and len(event.rounds) < event.total_rounds


def scheduled(event: Tournament) -> list[Pair]:
    """The next round of any event but a Swiss."""
    if event.terms.format != Format.KNOCK_OUT:
        return schedules.round_robin(event.slots, len(event.rounds))
    left = [each.winner for each in event.current] if event.rounds else event.slots
    return [balanced(event, *each) for each in schedules.in_twos(left)]


def balanced(event: Tournament, one: Slot, other: Slot) -> Pair:
    """Whoever has had the Communist side less takes it now."""
    met = [each for round in event.rounds for each in round if each.second is not None and each.points]
    one_lean, other_lean = (sum((n == each.first) - (n == each.second) for each in met) for n in (one, other))
    return (other, one) if other_lean < one_lean else (one, other)


def swiss_history(event: Tournament) -> tuple[swiss.History, list[int]]:
    """What `swiss.pair` needs. It knows each entrant by their slot."""
    slot = {entrant: n for n, entrant in enumerate(event.slots)}
    history = [[swiss.Played()] * len(event.rounds) for _ in event.slots]
    for number, round in enumerate(event.rounds):
        for pairing in round:
            for n in pairing.players:
                other = slot.get(pairing.opponent(n))
                history[slot[n]][number] = swiss.Played(other, n == pairing.first, pairing.points_of(n))
    return history, [slot[n] for n, each in enumerate(event.entrants) if each.withdrawn]


def from_slots(event: Tournament, pairs: Sequence[Pair]) -> list[Pair]:
    def entrant(slot: Slot) -> Slot:
        return None if slot is None else event.slots[slot]

    return [(entrant(one), entrant(other)) for one, other in pairs]


def begin_round(event: Tournament, pairs: Sequence[Pair]) -> None:
    event.rounds.append([paired(event, *each) for each in pairs])
    games = len(list(event.unfinished()))
    if not games or event.terms.format == Format.MATCH:
        return
    byes = [each.first for each in event.current if each.is_bye and each.first in event.active]
    words: list[Piece] = [f"{counted(games, 'game')} in {_the(event.round_name(len(event.rounds)))}."]
    if len(byes) == 1 and byes[0] is not None:
        words += [" ", event.who(byes[0]), " rests." if event.terms.format == Format.ROUND_ROBIN else " has a bye."]
    elif byes:
        words.append(f" {len(byes)} players have byes.")
    event.announce([*words, " Players are called to their threads."], to_club=True)


def _the(round_name: str) -> str:
    return round_name if round_name.startswith("round") else f"the {round_name}"


def paired(event: Tournament, one: Slot, other: Slot, version: int = 0) -> Pairing:
    """One that needs no game is decided at once."""
    first, second = (other, one) if one is None else (one, other)
    if second is None:
        scores = first in event.active and event.terms.format != Format.ROUND_ROBIN
        return Pairing(first, points=(WIN if scores else LOSS, LOSS), how="bye", version=version)
    pairing = Pairing(first, second, [Leg() for _ in range(event.terms.legs)], version=version)
    if not set(pairing.players) <= set(event.active):
        walk_over(event, pairing)
    return pairing


def walk_over(event: Tournament, pairing: Pairing) -> None:
    """Decide a pairing against whoever has withdrawn from it."""
    first, second = (WIN if each in event.active else LOSS for each in (pairing.first, pairing.second))
    pairing.points, pairing.how = (first, second), "walkover"
    for number, leg in enumerate(pairing.legs):
        gone = [side for side, n in event.sides(pairing, number).items() if n not in event.active]
        if leg.game and not leg.outcome:
            why = "A player has withdrawn from the event."
            event.closures.append(Closure(leg.game, gone[0] if len(gone) == 1 else None, why))


def call_off(event: Tournament, pairing: Pairing, why: str) -> None:
    event.closures += [Closure(leg.game, None, why) for leg in pairing.legs if leg.game and not leg.outcome]


def withdraw(event: Tournament, entrant: int) -> None:
    event.entrants[entrant].withdrawn = True
    for pairing in event.current if event.stage == Stage.RUNNING else ():
        if entrant in pairing.players and not pairing.points:
            walk_over(event, pairing)


def record(event: Tournament, pairing: Pairing, leg: Leg, outcome: Outcome) -> None:
    """Note how a game has ended and, if it was a pairing's last, decide that."""
    leg.outcome = outcome
    outcomes = [each.outcome for each in pairing.legs if each.outcome]
    if pairing.points or len(outcomes) < len(pairing.legs):
        return
    if event.terms.format == Format.SOLITAIRE:
        is_drawn = outcome.winner == "draw" and not outcome.conceded
        pairing.points = WIN if outcome.winner == event.terms.side else DRAWN if is_drawn else LOSS, LOSS
        return
    lead, pairing.how = challenges.decide(outcomes)
    if not lead and event.terms.format == Format.KNOCK_OUT:
        lead, pairing.how = _break_tie(event, pairing, outcomes)
    pairing.points = _POINTS[lead]
    for n in pairing.players if event.terms.format != Format.MATCH else ():
        sides = SIDES if n == pairing.first else SIDES[::-1]
        own = list(zip(outcomes, sides, strict=False))
        never_moved = all(side in each.idle for each, side in own)
        if never_moved and any(each.was_late and each.winner == opponent(side) for each, side in own):
            event.entrants[n].withdrawn = True
            event.announce([event.who(n), " made no move in the round, and is withdrawn."])


def _break_tie(event: Tournament, pairing: Pairing, outcomes: Sequence[Outcome]) -> tuple[int, str]:
    quicker = sum((each.waited[ALLIED] - each.waited[COMMUNIST]) * (-1) ** n for n, each in enumerate(outcomes))
    if abs(quicker) >= 60:
        return (1 if quicker > 0 else -1), "on time"
    through, out = lots.draw(event, f"a tie in {_the(event.round_name(len(event.rounds)))}", pairing.players)
    event.announce([event.who(through), " and ", event.who(out), " are level, and the lot falls to the first."])
    return (1 if through == pairing.first else -1), "by lot"


def finish(event: Tournament) -> None:
    """Name the winner. After a correction, it is named again only if it has changed."""
    winner, how = _winner(event)
    if event.stage == Stage.FINISHED and winner == event.winner:
        return
    event.stage, event.winner = Stage.FINISHED, winner
    if winner is None:
        event.announce(["it ends level." if how else "it ends with no winner."], to_club=True)
    else:
        event.announce([event.who(winner), f" wins{how}!"], [winner], to_club=True)


def _winner(event: Tournament) -> tuple[int | None, str]:
    format = event.terms.format
    if format in (Format.KNOCK_OUT, Format.MATCH):
        final = event.current[0]
        is_level = final.points == (DRAWN, DRAWN)
        return final.winner, " level" if is_level else f" ({final.how})" if final.how not in ("", "bye") else ""
    rows = [each for each in standings.table(event) if each.entrant in event.active]
    if format == Format.SOLITAIRE:
        rows = [each for each in rows if each.points or each.tie_breaks[0] > 0]
        return (rows[0].entrant if rows else None), ""
    if not rows:
        return None, ""
    is_tied = len(rows) > 1 and rows[0].points == rows[1].points
    return rows[0].entrant, f" with {counted(rows[0].points, 'point')}{', on the tie-break' if is_tied else ''}"


def cancel(event: Tournament, words: Sequence[Piece]) -> None:
    for pairing in event.current:
        call_off(event, pairing, "The event has been called off.")
    event.stage = Stage.CANCELLED
    event.announce(words, to_club=True)
