"""Making an event, and entering or leaving one."""

import secrets

from engine.core.errors import Refused
from engine.core.text import counted
from engine.table.club import rounds, swiss
from engine.table.club.tournament import MOST_ENTRANTS, Entrant, Format, Leg, Pairing, Stage, Terms, Tournament
from engine.table.matches.announcements import Bulletin
from engine.table.matches.notices import Date, Person, Piece, Thread
from engine.table.people.seats import FORGOTTEN

MOST_DAYS_AHEAD = 180


def found(guild: str, channel: str, title: str, organiser: str, terms: Terms, closes: float, now: float) -> Tournament:
    """A new event, or Refused."""
    most, format = MOST_ENTRANTS[terms.format], terms.format
    if terms.places > most:
        raise Refused(f"A {format} event is limited to {most} entrants.")
    if format == Format.SWISS and not swiss.is_available():
        raise Refused("This bot's host lacks py4swiss, so it cannot pair a Swiss. Choose another format.")
    if closes <= now:
        raise Refused("That date has gone by. Give a later one, or a time from now, such as 3 days.")
    if closes > now + MOST_DAYS_AHEAD * 86400:
        raise Refused(f"An event can close at most {MOST_DAYS_AHEAD} days from now.")
    id = f"event-{secrets.token_hex(3)}"
    event = Tournament(id, guild, channel, title, organiser, terms, secrets.token_hex(32), closes, excused=now)
    if format == Format.SOLITAIRE:
        event.stage, event.rounds, event.total_rounds = Stage.RUNNING, [[]], 1
    if format != Format.MATCH:
        until = Date(int(closes), exact=True)
        line: tuple[Piece, ...] = f"🏆 {title} ({format}, {terms.scenario}): join in ", Thread(channel), " by ", until
        event.bulletins.append(Bulletin("", (*line, "."), to_club=True, unless_in=channel))
    return event


def is_open(event: Tournament, now: float) -> bool:
    """Whether people may still enter by themselves."""
    stage = Stage.RUNNING if event.terms.format == Format.SOLITAIRE else Stage.SIGN_UP
    return event.stage == stage and now < event.closes and len(event.entrants) < event.terms.places


def join(event: Tournament, holder: str, now: float) -> None:
    if (known := event.entrant(holder)) is not None:
        raise Refused("You have withdrawn from this event." if known not in event.active else "You are already in.")
    if event.invited not in ("", holder):
        raise Refused("That challenge is for somebody else. /game new starts a game of your own.")
    if not is_open(event, now):
        full = f"all {counted(event.terms.places, 'place')} are taken"
        why = "it is over" if event.is_over else full if len(event.entrants) >= event.terms.places else "it has closed"
        raise Refused(f"You cannot join this event, since {why}.")
    enter(event, holder)


def enter(event: Tournament, holder: str) -> int:
    event.entrants.append(Entrant(holder))
    entrant = len(event.entrants) - 1
    if event.terms.format == Format.SOLITAIRE:
        event.current.append(Pairing(entrant, legs=[Leg()]))
    return entrant


def leave(event: Tournament, holder: str) -> None:
    """Of their own accord."""
    if event.stage == Stage.SIGN_UP and event.invited and holder in (event.invited, event.organiser):
        rounds.cancel(event, [Person(holder), " declines." if holder == event.invited else " takes it back."])
    else:
        remove(event, holder, [Person(holder), " withdraws."], quietly=True)


def remove(event: Tournament, holder: str, words: list[Piece], *, quietly: bool = False) -> None:
    """Before the start it leaves no trace, and `quietly` it is not then announced."""
    entrant = event.entrant(holder)
    if entrant is None or entrant not in event.active:
        raise Refused("That person is not in this event." if not quietly else "You are not in this event.")
    if event.is_over:
        raise Refused("That event is over.")
    if event.stage == Stage.SIGN_UP:
        del event.entrants[entrant]
    else:
        rounds.withdraw(event, entrant)
    if event.stage != Stage.SIGN_UP or not quietly:
        event.announce(words)


def forget(event: Tournament, holder: str) -> None:
    entrant = event.entrant(holder)
    if event.stage == Stage.SIGN_UP and event.invited and holder in (event.invited, event.organiser):
        rounds.cancel(event, ["it is called off."])
    elif entrant in event.active and not event.is_over:
        remove(event, holder, ["a player has had their data deleted, and so withdraws."], quietly=True)
    for each in event.entrants:
        each.holder = FORGOTTEN if each.holder == holder else each.holder
    event.organiser, event.invited = (
        FORGOTTEN if each == holder else each for each in (event.organiser, event.invited)
    )
