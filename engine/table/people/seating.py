"""Taking, offering and giving up seats. Whoever has seen one side's secrets never takes the other side."""

import math
from itertools import count

from msgspec import structs

from engine.core.dice import derive
from engine.core.errors import Refused
from engine.core.sides import SIDES, Side, opponent
from engine.core.text import counted, listed
from engine.table.game import Game
from engine.table.matches.endings import Ending
from engine.table.matches.log import CHIEF
from engine.table.matches.match import FORFEIT
from engine.table.matches.notices import Person, Piece
from engine.table.people import seats, timekeeping
from engine.table.people.seats import COMPUTER, Seat
from engine.table.people.settings import HOUR, Invitation
from engine.table.people.teams import Teammate, command_name, commands_called, is_chief

MOST_ON_A_SIDE = 8
MOST_WATCHERS = 50
_UNCOUNTED = "Somebody has seen both sides' secrets, so this game's result will not count."


def title(game: Game, seat: Seat) -> str:
    side = f"the {game.names.adjective(seat.side)} side"
    # This goes into notices, in whose released text an angle bracket opens a mention.
    return side if is_chief(seat.command) else f"{command_name(game, seat.command).replace('<', '‹')} on {side}"


def _who(holder: str) -> Piece:
    return {COMPUTER: "The computer", seats.FORGOTTEN: "A player"}.get(holder) or Person(holder)


def unheld(game: Game, side: Side) -> list[str]:
    """A side's commands that nobody holds, led by a place as its chief or the chief's equal."""
    held = {seat.command for seat in game.seats if seat.side == side}
    equal = next(name for n in count(1) if (name := f"{CHIEF}-{n}" if n > 1 else CHIEF) not in held)
    scenario = game.match.edition.scenario
    manned = {command for id, command in scenario.command_of.items() if scenario.side_of[id] == side}
    return [equal, *(command for command in scenario.setup.commands if command in manned - held)]


def open_to(game: Game, holder: str) -> list[Seat]:
    """The seats that a person may take now."""
    held, seen = seats.held_by(game.seats, holder), game.affairs.seen.get(holder)
    found = [each.seat for each in game.affairs.invitations if each.seat.holder == holder]
    solitaire, affairs = game.match.edition.setup.solitaire, game.affairs
    for side in [solitaire] if solitaire else SIDES:
        if affairs.fixture or (affairs.kept_for and side in seats.vacant(game.seats)):
            continue
        commands = unheld(game, side)
        if seen == side and not held:
            found += [Seat(side, s.command, holder) for s in game.seats if (s.side, s.holder) == (side, COMPUTER)]
        if game.affairs.open_teams and (seats.people(game.seats, side) or side in seats.vacant(game.seats)):
            found += [Seat(side, command, holder) for command in commands if not (held and is_chief(command))]
        elif commands[0] == CHIEF:
            found.append(Seat(side, CHIEF, holder))
    return [seat for seat in dict.fromkeys(found) if seen in (None, seat.side) and seat not in game.seats]


def join(game: Game, holder: str, side: Side | None = None, command: str = "") -> Seat:
    game.check_open()
    open = [seat for seat in open_to(game, holder) if side in (None, seat.side)]
    if command:
        called = commands_called(game, command, [seat.command for seat in open])
        open = [seat for seat in open if seat.command in called]
    elif not any(each.seat in open for each in game.affairs.invitations):
        open.sort(key=lambda seat: seat.side not in seats.vacant(game.seats))
    if not open:
        _refuse(game, holder, side)
    seat = open[0]
    invitation = next((each for each in game.affairs.invitations if each.seat == seat), None)
    if invitation and invitation.replacing:
        replace(game, seat.side, invitation.replacing, holder)
    else:
        _seat(game, seat)
    game.affairs.invitations = tuple(each for each in game.affairs.invitations if each.seat.holder != holder)
    game.affairs.kept_for = tuple(each for each in game.affairs.kept_for if each != holder)
    return seat


def _refuse(game: Game, holder: str, side: Side | None) -> None:
    seen, held = game.affairs.seen.get(holder), seats.held_by(game.seats, holder)
    if seen and (side == opponent(seen) or opponent(seen) in seats.vacant(game.seats)):
        raise Refused(
            f"You have seen the {game.names.adjective(seen)} side's secrets, so you cannot take the other side."
        )
    if held:
        raise Refused(f"You already play the {game.names.adjective(next(iter(held)))} side in this game.")
    check_not_in_event(game)
    if game.affairs.kept_for and seats.vacant(game.seats):
        raise Refused("That seat is kept for the person who was challenged. You can /watch, or start a game.")
    others = listed((title(game, seat) for seat in open_to(game, holder)[:5]), "or")
    raise Refused(
        "That seat is taken. " + (f"You can take {others}." if others else "You can /watch, or start a game.")
    )


def check_not_in_event(game: Game) -> None:
    if game.affairs.fixture:
        raise Refused(
            "This game belongs to an event, so its seats stay as they were paired. To drop out, press Leave on the"
            " event's message. An opponent who is absent forfeits, by /seat claim."
        )


def _has_seen(game: Game, side: Side) -> Refused:
    return Refused(f"That person has seen the {game.names.adjective(side)} side's secrets, and cannot take this one.")


def _admit(game: Game, side: Side, holder: str) -> None:
    affairs = game.affairs
    before = affairs.barred.get(derive(game.match.identity.dice_secret, holder))
    if holder == COMPUTER:
        return
    is_new = not before and holder not in affairs.seen
    if affairs.seen.setdefault(holder, before or side) != side:
        raise _has_seen(game, opponent(side))
    if is_new and side == game.acting:
        timekeeping.begin_wait(game)
    if is_new and affairs.compromised:
        game.announce(_UNCOUNTED)


def _seat(game: Game, seat: Seat) -> None:
    _admit(game, seat.side, seat.holder)
    if len({*seats.people(game.seats, seat.side), seat.holder}) > MOST_ON_A_SIDE:
        raise Refused(f"A side is limited to {MOST_ON_A_SIDE} people.")
    taken = [each for each in game.seats if (each.side, each.command) == (seat.side, seat.command)]
    if any(each.holder != COMPUTER for each in taken):
        raise Refused("Somebody else has taken that seat since it was offered.")
    game.seats = sorted([*(each for each in game.seats if each not in taken), seat])
    game.team(seat.side).ready = ()
    game.announce([_who(seat.holder), f" takes {title(game, seat)}."])


def replace(game: Game, side: Side, leaving: str, arriving: str | None) -> None:
    """Give all of one holder's seats on a side to another, or with nobody arriving, open them."""
    own = [seat for seat in game.seats if (seat.side, seat.holder) == (side, leaving)]
    if not own:
        raise Refused("That person holds no seat on that side any more.")
    if arriving:
        _admit(game, side, arriving)
    handed = [structs.replace(seat, holder=arriving) for seat in own] if arriving else []
    game.seats = sorted([*(seat for seat in game.seats if seat not in own), *handed])
    game.team(side).ready, pace = (), game.affairs.pace
    pace.absent = tuple(each for each in pace.absent if each != leaving)
    what = listed(dict.fromkeys(title(game, seat) for seat in own))
    if arriving:
        pinged = () if arriving == COMPUTER else (arriving,)
        words = [_who(arriving), f" takes over {what} from ", _who(leaving), "."]
        game.announce(words, pinged, "briefing" if pinged else "")
    else:
        warning = f" {_UNCOUNTED}" if game.affairs.compromised else ""
        game.announce(
            [_who(leaving), f" no longer holds {what}.{warning}"], asks="" if game.affairs.fixture else "seat"
        )


def assignable(game: Game, chief: str) -> list[str]:
    """The commands that no person holds, led by a place as the chief's equal."""
    game.check_open()
    check_not_in_event(game)
    side = game.side_of(chief)
    if not Teammate(game, side, chief).is_chief:
        raise Refused("Only your side's chief gives out commands.")
    return [*unheld(game, side), *(s.command for s in game.seats if (s.side, s.holder) == (side, COMPUTER))]


def assign(game: Game, chief: str, command: str, holder: str) -> Seat:
    """The chief gives a command to the computer, or offers it to a person."""
    open, side = assignable(game, chief), game.side_of(chief)
    if not (found := next(iter(commands_called(game, command, open)), None)):
        raise Refused(
            f"Choose a command that no person holds: {listed((command_name(game, each) for each in open), 'or')}."
        )
    seat = Seat(side, found, holder)
    if holder == COMPUTER:
        if is_chief(found):
            raise Refused(
                "The computer cannot be your equal. Give it a command, or your own seat with /seat substitute."
            )
        _seat(game, seat)
    else:
        _invite(game, Invitation(seat), chief)
    return seat


def substitute(game: Game, holder: str, arriving: str | None) -> None:
    """A player gives up his seats: to the computer, to a person who must accept, or to whoever comes."""
    game.check_open()
    check_not_in_event(game)
    side = game.side_of(holder)
    if arriving in (None, COMPUTER):
        replace(game, side, holder, arriving)
    elif arriving:
        _invite(game, Invitation(Seat(side, seats.held_by(game.seats, holder)[side], arriving), holder), holder)


def _invite(game: Game, invitation: Invitation, host: str) -> None:
    seat = invitation.seat
    if seat.holder == host:
        raise Refused("Name somebody other than yourself.")
    if game.affairs.seen.get(seat.holder, seat.side) != seat.side:
        raise _has_seen(game, opponent(seat.side))
    others = (
        each for each in game.affairs.invitations if (each.seat.side, each.seat.command) != (seat.side, seat.command)
    )
    game.affairs.invitations = (*others, invitation)
    game.announce([Person(host), " offers ", Person(seat.holder), f" {title(game, seat)}."], (seat.holder,), "seat")


def claim(game: Game, holder: str, *, for_computer: bool) -> None:
    """The opponent of an absent player opens his seat, or hands it to the computer."""
    game.check_open()
    check_not_in_event(game)
    side, pace = opponent(game.side_of(holder)), game.affairs.pace
    absent = [each for each in seats.people(game.seats, side) if each in pace.absent]
    if not absent:
        raise Refused(f"No opponent has been silent for {pace.patience} hours. /status shows who is awaited.")
    for each in absent:
        replace(game, side, each, COMPUTER if for_computer else None)


def check_forfeit(game: Game, holder: str) -> Side:
    """The side from which a player can claim the game: all its people are absent, or it has left its turn unplayed."""
    game.check_open()
    side, pace = opponent(game.side_of(holder)), game.affairs.pace
    people, was_held = seats.people(game.seats, side), any(each.side == side for each in game.affairs.tenures)
    if pace.paused:
        raise Refused("The game is paused, so nothing can be claimed.")
    if people and set(people) <= set(pace.absent):
        return side
    if side in seats.vacant(game.seats) and was_held:
        hours = math.ceil(pace.patience - (game.now - pace.waiting_since()) / HOUR)
        if side == game.acting and hours <= 0:
            return side
        when = f"in {counted(hours, 'hour')}" if side == game.acting else f"{pace.patience} hours into its turn"
        raise Refused(f"Somebody may yet take that seat. If nobody does, you can claim the game {when}.")
    raise Refused(f"You can claim a game once every opponent has been silent for {pace.patience} hours.")


def claim_forfeit(game: Game, holder: str) -> None:
    side = check_forfeit(game, holder)
    game.announce(
        [Person(holder), f" claims the game, since the {game.names.adjective(side)} side has stopped playing."]
    )
    game.match.conclude(side, FORFEIT, ending=Ending.ABSENT)


def watch(game: Game, holder: str) -> bool:
    """Turn a person's pings on or off, and say which."""
    game.check_open()
    others = tuple(each for each in game.affairs.watchers if each != holder)
    starting = others == game.affairs.watchers
    if starting and len(others) >= MOST_WATCHERS:
        raise Refused(f"Pings are limited to {MOST_WATCHERS} watchers. You can still follow the thread.")
    game.affairs.watchers = (*others, holder) if starting else others
    return starting


def admit_spectators(game: Game, holder: str, *, wanted: bool) -> None:
    """Any player may open the web board to those who hold no seat, or close it."""
    if not seats.held_by(game.seats, holder):
        raise Refused("Only this game's players can open its board to spectators, or close it.")
    if game.affairs.board_spectators != wanted:
        game.affairs.board_spectators = wanted
        game.announce([Person(holder), f" has {'opened' if wanted else 'closed'} the board to spectators."])
