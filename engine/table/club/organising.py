"""What an organiser may do. Each act is announced under their name."""

from engine.core.errors import Refused
from engine.core.text import counted
from engine.table.club import entries, rounds
from engine.table.club.tournament import DRAWN, LOSS, MOST_ENTRANTS, WIN, Format, Pairing, Stage, Tournament
from engine.table.matches.notices import Date, Person, Piece

_UNPLAYED = "bye", "walkover"
_RESULTS = {WIN: "a win", DRAWN: "a draw", LOSS: "a loss"}


def _check_open(event: Tournament) -> None:
    if event.is_over:
        raise Refused("That event is over.")


def start(event: Tournament, by: str, now: float) -> None:
    if event.stage != Stage.SIGN_UP:
        raise Refused("That event is over." if event.is_over else "That event has begun already.")
    if len(event.entrants) < 2:
        raise Refused(f"An event needs two entrants, and this has {len(event.entrants)}. The sign-up stays open.")
    event.announce([Person(by), " closes the sign-up."])
    rounds.start(event, now)


def add(event: Tournament, by: str, holder: str) -> None:
    _check_open(event)
    format = event.terms.format
    if (known := event.entrant(holder)) is not None:
        raise Refused("That person is in already." if known in event.active else "Nobody returns after withdrawing.")
    if len(event.entrants) >= MOST_ENTRANTS[format]:
        raise Refused(f"A {format} event is limited to {MOST_ENTRANTS[format]} entrants.")
    is_late = event.stage == Stage.RUNNING and format != Format.SOLITAIRE
    slot = _slot_for_a_latecomer(event) if is_late else 0
    entrant = entries.enter(event, holder)
    words: list[Piece] = [Person(by), " adds ", Person(holder)]
    if is_late:
        replaced = event.slots[slot] if slot < len(event.slots) else None
        event.slots[slot : slot + 1] = [entrant]
        words.append(", who plays from " + ("this round" if _fit_in(event, entrant, slot, replaced) else "the next"))
    event.announce([*words, "."], [entrant])


def _slot_for_a_latecomer(event: Tournament) -> int:
    """A Swiss makes a new one. Otherwise it is an empty one, or that of somebody who has withdrawn."""
    format = event.terms.format
    free = [n for n, each in enumerate(event.slots) if each not in event.active]
    if format == Format.SWISS:
        if len(event.rounds) == event.total_rounds and not any(each.is_bye for each in event.current):
            raise Refused("This is the last round, and everybody in it has an opponent.")
        return len(event.slots)
    if format == Format.KNOCK_OUT and len(event.rounds) > 1:
        raise Refused("Nobody can join a knock-out after its first round.")
    if format == Format.KNOCK_OUT and event.rounds:
        free = [n for n in free if event.current[n // 2].how in _UNPLAYED]
    if not free:
        raise Refused(f"A {format} that has begun can take a player only in place of a bye, or of one who withdrew.")
    return free[0]


def _fit_in(event: Tournament, entrant: int, slot: int, replaced: int | None) -> bool:
    """Give a latecomer this round's game against whoever is without one, if there is such a player."""
    for table, pairing in enumerate(event.current):
        if event.terms.format == Format.KNOCK_OUT:
            is_theirs = table == slot // 2
        else:
            is_theirs = pairing.is_bye if replaced is None else replaced in pairing.players
        others = [each for each in pairing.players if each in event.active]
        if is_theirs and (others or event.terms.format == Format.KNOCK_OUT):
            if pairing.how not in _UNPLAYED:
                return False
            pair = rounds.balanced(event, next(iter(others), None), entrant)
            event.current[table] = rounds.paired(event, *pair, pairing.version + 1)
            return True
    return False


def withdraw(event: Tournament, by: str, holder: str) -> None:
    entries.remove(event, holder, [Person(by), " withdraws ", Person(holder), "."])


def extend(event: Tournament, by: str, days: int, now: float) -> None:
    """The round or, before the start, the sign-up."""
    _check_open(event)
    legs, more = [leg for *_, leg in event.unfinished() if leg.due], days * 86400
    if event.stage == Stage.SIGN_UP or event.terms.format == Format.SOLITAIRE:
        what, until = "the sign-up" if event.stage == Stage.SIGN_UP else "the event", event.closes + more
    elif legs:
        what, until = "the round", max(leg.due for leg in legs) + more
    else:
        raise Refused("No game of this round is open yet. Each gets the whole length of a round once it is.")
    if until > now + entries.MOST_DAYS_AHEAD * 86400:
        raise Refused(f"Nothing can be put off to more than {entries.MOST_DAYS_AHEAD} days from now.")
    put_off(event, more)
    event.announce([Person(by), f" extends {what} by {counted(days, 'day')}, to ", Date(int(until), exact=True), "."])


def put_off(event: Tournament, seconds: float) -> None:
    event.closes += seconds
    for *_, leg in event.unfinished():
        leg.due += seconds if leg.due else 0


def correct(event: Tournament, by: str, holder: str, points: int, round: int = 0) -> None:
    """Set a player's result, in their latest round unless one is named. A game that is still going is called off."""
    entrant, format = event.entrant(holder), event.terms.format
    if event.stage == Stage.CANCELLED:
        raise Refused("That event was called off.")
    theirs = [
        (number, table, each)
        for number, pairings in enumerate(event.rounds, 1)
        for table, each in enumerate(pairings)
        if entrant in each.players and not each.is_bye and round in (0, number)
    ]
    if entrant is None or not theirs:
        raise Refused(f"That person has no game in {f'round {round} of ' if round else ''}this event.")
    # The result that is in doubt is seldom that of a game which has only just been opened.
    number, table, pairing = next((each for each in reversed(theirs) if each[2].points), theirs[-1])
    if pairing.points and pairing.points_of(entrant) == points:
        raise Refused(f"That is {_RESULTS[points]} for them in round {number} already. Name another with `round`.")
    if format == Format.KNOCK_OUT:
        _check_bracket(event, number, table, points)
    rounds.call_off(event, pairing, "The organiser has set this game's result for the event.")
    own, other = points, LOSS if format == Format.SOLITAIRE else WIN - points
    pairing.points, pairing.how = (own, other) if entrant == pairing.first else (other, own), "corrected"
    words: list[Piece] = [Person(by), f" corrects round {number} to {_RESULTS[points]} for ", Person(holder)]
    if (opponent := pairing.opponent(entrant)) is not None:
        words += [" against ", event.who(opponent)]
    if format == Format.KNOCK_OUT and opponent is not None:
        words += [", which puts ", event.who(entrant if points == LOSS else opponent), " out"]
    event.announce([*words, "."], pairing.players, to_club=True)
    if format == Format.KNOCK_OUT and number < len(event.rounds):
        _pair_again(event, table // 2)
    if event.stage == Stage.FINISHED:
        rounds.finish(event)


def _check_bracket(event: Tournament, number: int, table: int, points: int) -> None:
    if points == DRAWN:
        raise Refused("A knock-out needs a winner. Give a win or a loss.")
    if number < len(event.rounds) and (
        event.is_over or number + 1 < len(event.rounds) or _was_played(event.current[table // 2])
    ):
        raise Refused("Its winner's next result is in, so the bracket cannot be changed that far back.")


def _was_played(pairing: Pairing) -> bool:
    return any(leg.outcome for leg in pairing.legs)


def _pair_again(event: Tournament, table: int) -> None:
    old, (one, other) = event.current[table], event.rounds[-2][2 * table : 2 * table + 2]
    rounds.call_off(event, old, "The organiser has corrected the last round, so these two no longer meet.")
    event.current[table] = rounds.paired(event, *rounds.balanced(event, one.winner, other.winner), old.version + 1)


def move(event: Tournament, by: str, channel: str) -> None:
    event.channel = channel
    event.announce([Person(by), " moves it here, since its channel is gone."])


def cancel(event: Tournament, by: str) -> None:
    _check_open(event)
    rounds.cancel(event, [Person(by), " calls it off."])
