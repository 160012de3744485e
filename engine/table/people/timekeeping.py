"""Slow games: reminders, absence and the clock. Only what is public moves these, so they betray no draft."""

import math
from collections.abc import Iterable

from engine.core.errors import Refused
from engine.core.text import counted
from engine.table.game import Game
from engine.table.matches.endings import Ending
from engine.table.matches.match import FORFEIT
from engine.table.matches.notices import Date, Person, Piece
from engine.table.people import seats
from engine.table.people.settings import HOUR

Outage = tuple[float, float]

REMINDER_HOURS, REMINDERS = 24, 2
MOST_DAYS_AWAY = 30
GRACE_HOURS = 24
"""How long someone who comes back from an absence has to make a move, at most. It is given once in each wait."""


def observe(game: Game, moved_on: bool) -> None:
    """Charge the clock, and start the wait afresh if play has moved on or has been held up by somebody else."""
    pace, acting = game.affairs.pace, game.acting
    in_hand = bool(seats.people(game.seats, acting)) and not game.staff_turn()
    side = acting if in_hand and not pace.paused and not seats.vacant(game.seats) else None
    if moved_on or side != pace.side:
        pace.begun = pace.waiting_since()
        if pace.side:
            pace.used[pace.side] = pace.used.get(pace.side, 0) + game.now - pace.since
        if moved_on or (side and side != pace.deserted):
            begin_wait(game)
        pace.side, pace.since = side, game.now
    if moved_on:
        pace.absent, pace.back = tuple(each for each in pace.absent if each not in pace.back), ()
    pace.deserted = None if in_hand or pace.paused else acting


def begin_wait(game: Game) -> None:
    game.affairs.pace.begun, game.affairs.pace.reminded = game.now, {}


def excuse(game: Game, outages: Iterable[Outage]) -> None:
    """Take the times in which nobody could play off the clock, and off every wait."""
    pace, spells = game.affairs.pace, sorted(outages)
    if not spells:
        return

    def later(start: float) -> float:
        lost, reached = 0.0, max(start, pace.excused)
        for since, until in spells:
            lost += max(0, min(until, game.now) - max(since, reached))
            reached = max(reached, until)
        return start + lost

    pace.since, pace.begun = later(pace.since), later(pace.waiting_since())
    pace.away, pace.excused = {holder: later(until) for holder, until in pace.away.items()}, game.now


def _alarms(game: Game) -> list[tuple[float, str, str]]:
    pace, alarms = game.affairs.pace, []
    if not pace.side:
        return []
    if pace.clock:
        alarms.append((game.now + pace.seconds_left(pace.side, game.now), "flag", ""))
    for holder in game.awaited_people():
        if holder not in pace.absent:
            start, sent = pace.waiting_since(holder), pace.reminded.get(holder, 0)
            alarms.append((start + pace.patience * HOUR, "absent", holder))
            if sent < REMINDERS and (hours := pace.reminders.get(holder, REMINDER_HOURS)):
                alarms.append((start + (sent + 1) * hours * HOUR, "remind", holder))
    return alarms


def next_alarm(game: Game) -> float | None:
    return min((due for due, _, _ in _alarms(game)), default=None)


def ring(game: Game) -> None:
    """Act on whatever is due. After a long outage, only the gravest alarm for each person is heard."""
    pace, side = game.affairs.pace, game.acting
    due = [(kind, holder) for when, kind, holder in _alarms(game) if when <= game.now]
    if side and ("flag", "") in due:
        game.announce(f"The {game.names.adjective(side)} side has run out of time.")
        game.match.conclude(side, FORFEIT, ending=Ending.OUT_OF_TIME)
        return
    absent = tuple(holder for kind, holder in due if kind == "absent")
    late = tuple(holder for kind, holder in due if kind == "remind" and holder not in absent)
    heading = game.match.progress.heading
    for holder in late:
        waited = game.now - pace.waiting_since(holder)
        pace.reminded[holder] = int(waited // (pace.reminders.get(holder, REMINDER_HOURS) * HOUR))
    if late:
        game.announce(
            f"A reminder: the game waits for you in {heading}. /pace tunes these, or says that you are away.",
            late,
            "turn",
        )
    if absent:
        pace.absent += absent
        unmuted = (
            seat.holder for seat in game.seats if pace.reminders.get(seat.holder, 1) and seat.holder != seats.COMPUTER
        )
        names: list[Piece] = [Person(absent[0])]
        for holder in absent[1:]:
            names += [", ", Person(holder)]
        silence, pinged = f": no word for {counted(pace.patience, 'hour')}.", tuple(dict.fromkeys(unmuted))
        if game.affairs.fixture:
            game.announce([*names, f"{silence} Their opponent may now claim the game, or wait."], pinged, "forfeit")
            return
        words = (
            f"{silence} A teammate may now give these orders. "
            "An opponent may open the seat, hand it to the computer or, if the whole side is absent, claim the game."
        )
        game.announce([*names, words], pinged, "claim")


def heard_from(game: Game, holder: str) -> None:
    """An order ends time away. It ends an absence too, but one that moves nothing on does so only once, and briefly."""
    pace = game.affairs.pace
    if pace.away.get(holder, 0) > game.now:
        pace.away[holder] = game.now
    if holder in pace.absent and holder not in pace.back:
        pace.absent, pace.back = tuple(each for each in pace.absent if each != holder), (*pace.back, holder)
        pace.away[holder] = game.now - max(0, pace.patience - GRACE_HOURS) * HOUR
        pace.reminded[holder] = REMINDERS


def set_reminders(game: Game, holder: str, hours: int) -> None:
    game.side_of(holder)
    game.affairs.pace.reminders[holder] = hours


def go_away(game: Game, holder: str, days: int) -> None:
    """Hold a person's reminders and absence off. The clock, if there is one, runs on."""
    game.check_open()
    game.side_of(holder)
    pace = game.affairs.pace
    left = (pace.away.get(holder, 0) - game.now) / (24 * HOUR)
    if not days and left <= 0:
        raise Refused("You are not away. If you count as absent, give your orders, and that will end it.")
    # Coming back starts the wait afresh, so a day that has begun is spent.
    taken = pace.days_away.get(holder, 0) - max(0, math.floor(left) if days else math.ceil(left) - 1)
    if taken + days > MOST_DAYS_AWAY:
        raise Refused(
            f"You have {counted(MOST_DAYS_AWAY - taken, 'day')} away left in this game. For longer, /offer a pause."
        )
    pace.absent = tuple(each for each in pace.absent if each != holder)
    pace.away[holder], pace.days_away[holder] = game.now + days * 24 * HOUR, taken + days
    if days:
        game.announce([Person(holder), " is away until ", Date(int(pace.away[holder])), "."])
    else:
        game.announce([Person(holder), " is back."])
