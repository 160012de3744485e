"""Slow games: reminders, absence and the clock. Only what is public moves these, so they betray no draft."""

from engine.core.errors import Refused
from engine.core.text import counted
from engine.table import seats
from engine.table.affairs import HOUR
from engine.table.game import Game
from engine.table.match import FORFEIT

REMINDER_HOURS, REMINDERS = 24, 2
MOST_DAYS_AWAY = 30


def observe(game: Game, moved_on: bool) -> None:
    """Start the wait afresh if play has moved on, or a different side is now awaited."""
    pace = game.affairs.pace
    running = not pace.paused and not seats.vacant(game.seats) and seats.people(game.seats, game.acting)
    side = game.acting if running else None
    if moved_on or side != pace.side:
        if pace.side:
            pace.used[pace.side] = pace.used.get(pace.side, 0) + game.now - pace.since
        pace.side, pace.since, pace.reminded = side, game.now, {}


def _alarms(game: Game) -> list[tuple[float, str, str]]:
    pace, alarms = game.affairs.pace, []
    if not pace.side:
        return []
    if pace.clock:
        alarms.append((game.now + pace.seconds_left(pace.side, game.now), "flag", ""))
    for holder in game.awaited_people():
        if holder not in pace.absent:
            start, sent = max(pace.since, pace.away.get(holder, 0)), pace.reminded.get(holder, 0)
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
        game.announce(f"The {side.title()} side has run out of time.")
        game.match.conclude(side, FORFEIT)
        return
    absent = tuple(holder for kind, holder in due if kind == "absent")
    late = tuple(holder for kind, holder in due if kind == "remind" and holder not in absent)
    heading = game.match.progress.heading
    for holder in late:
        waited = game.now - max(pace.since, pace.away.get(holder, 0))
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
        game.announce(
            f"{', '.join(f'<@{holder}>' for holder in absent)}: no word for {counted(pace.patience, 'hour')}. "
            "A teammate may now give these orders, and an opponent may open the seat or hand it to the computer.",
            tuple(dict.fromkeys(unmuted)),
            "claim",
        )


def heard_from(game: Game, holder: str) -> None:
    """An order ends an absence, and starts that person's wait afresh."""
    pace = game.affairs.pace
    if pace.is_missing(holder, game.now):
        pace.absent = tuple(each for each in pace.absent if each != holder)
        pace.away[holder] = game.now


def set_reminders(game: Game, holder: str, hours: int) -> None:
    game.side_of(holder)
    game.affairs.pace.reminders[holder] = hours


def go_away(game: Game, holder: str, days: int) -> None:
    """Hold a person's reminders and absence off. The clock, if there is one, runs on."""
    game.check_open()
    game.side_of(holder)
    pace = game.affairs.pace
    unused = max(0, int((pace.away.get(holder, 0) - game.now) // (24 * HOUR)))
    taken = pace.days_away.get(holder, 0) - unused
    if taken + days > MOST_DAYS_AWAY:
        raise Refused(
            f"You have {counted(MOST_DAYS_AWAY - taken, 'day')} away left in this game. For longer, /offer a pause."
        )
    heard_from(game, holder)
    pace.away[holder], pace.days_away[holder] = game.now + days * 24 * HOUR, taken + days
    until = f"is away until <t:{int(pace.away[holder])}:D>" if days else "is back"
    game.announce(f"<@{holder}> {until}.")
