"""Teams, seats and pace, in words."""

from collections.abc import Sequence

from bot.message import plain
from engine.core.sides import SIDES, Side
from engine.core.text import clipped, listed
from engine.core.views import View
from engine.table.game import Game
from engine.table.matches.authority import Authority
from engine.table.people.seats import COMPUTER, FORGOTTEN, Seat
from engine.table.people.settings import HOUR, Note
from engine.table.people.teams import Teammate, command_name, is_chief


def who(holder: str) -> str:
    return {COMPUTER: "the computer", FORGOTTEN: "a former player"}.get(holder, f"<@{holder}>")


def holders(taken: Sequence[Seat], side: Side) -> str:
    return listed(dict.fromkeys(who(seat.holder) for seat in taken if seat.side == side)) or "open"


def roster(game: Game) -> list[str]:
    """Who holds what, and how the time stands. All of it is public."""
    pace, lines = game.affairs.pace, []
    for side in SIDES:
        names = []
        for seat in (seat for seat in game.seats if seat.side == side):
            notes = [] if is_chief(seat.command) else [plain(command_name(game, seat.command))]
            if seat.holder == COMPUTER and not game.match.edition.setup.solitaire:
                notes.append(game.affairs.level)
            if pace.is_missing(seat.holder, game.now):
                notes.append("absent" if seat.holder in pace.absent else "away")
            names.append(who(seat.holder) + (f" ({', '.join(notes)})" if notes else ""))
        clock = f" · {max(0, pace.seconds_left(side, game.now)) / HOUR:.0f} hours on the clock" if pace.clock else ""
        invited = [who(each.seat.holder) for each in game.affairs.invitations if each.seat.side == side]
        empty = f"kept for {listed(invited)}" if game.affairs.kept_for and invited else "open"
        lines.append(f"{game.names.adjective(side)}: {listed(names) or empty}{clock}")
    return [*lines, "The game is paused."] if pace.paused else lines


def notes(written: Sequence[Note], length: int = 300) -> list[str]:
    return [f"📝 {who(note.holder)}: {plain(clipped(note.text, length))}" for note in written]


def summary(game: Game, seat: Authority, view: View) -> list[str]:
    """A player's place in their team."""
    lines = []
    if isinstance(seat, Teammate):
        own = listed(dict.fromkeys(plain(command_name(game, command)) for command in seat.commands))
        state = "You are ready. " if seat.holder in seat.team.ready else ""
        waiting = (
            f"Not yet ready: {listed(map(who, seat.awaited()))}." if seat.awaited() else "Your teammates are ready."
        )
        lines.append(f"You hold: {own}. {state}{waiting}" if view.acting == seat.side else f"You hold: {own}.")
        if seat.team.shares and view.acting == seat.side:
            lines.append(
                "Yours to use: "
                + listed(f"{seat.allowance(view, each.name)} {each.name}" for each in view.tracks)
                + "."
            )
    return lines + notes(game.team(seat.side).notes[-2:], 120)
