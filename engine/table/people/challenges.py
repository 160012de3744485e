"""A seat that is kept for somebody, a rematch, and who has won two games with sides swapped."""

import math
from collections.abc import Sequence

from engine.core.errors import Refused
from engine.core.sides import ALLIED, COMMUNIST, SIDES, SPECTATOR, UMPIRE, Side, opponent
from engine.table.game import Game
from engine.table.matches.endings import Ending
from engine.table.matches.log import CHIEF
from engine.table.matches.match import ABANDON
from engine.table.matches.notices import Person, Piece
from engine.table.people import seats
from engine.table.people.seats import COMPUTER, FORGOTTEN, Seat
from engine.table.people.settings import Invitation, Outcome, Pace, Settings
from engine.table.people.teams import is_chief

_LATE = Ending.OVERDUE, Ending.ABSENT, Ending.OUT_OF_TIME


def kept(affairs: Settings, invited: Sequence[Seat]) -> Settings:
    """The settings of a new game in which only some people may take the open seats."""
    affairs.invitations, affairs.kept_for = tuple(map(Invitation, invited)), tuple(each.holder for each in invited)
    return affairs


def issue(game: Game, challenger: str) -> None:
    if invited := game.affairs.kept_for:
        names: list[Piece] = [piece for each in invited for piece in (", ", Person(each))]
        what = "a rematch, with sides swapped" if game.affairs.key else "a game"
        side = game.names.adjective(game.affairs.invitations[0].seat.side)
        seat = f" The {side} seat is kept for them." if len(invited) == 1 else " Their seats are kept for them."
        game.announce([Person(challenger), " challenges ", *names[1:], f" to {what}.{seat}"], invited, "challenge")


def decline(game: Game, holder: str) -> None:
    """If that leaves a side with nobody to come, the game is called off. The challenger can call it off too."""
    game.check_open()
    affairs, is_invited = game.affairs, holder in game.affairs.kept_for
    if not affairs.kept_for or not (is_invited or (seats.vacant(game.seats) and seats.held_by(game.seats, holder))):
        raise Refused("That challenge is not yours to answer, or has been answered.")
    affairs.invitations = tuple(each for each in affairs.invitations if each.seat.holder != holder)
    awaited = {each.seat.side for each in affairs.invitations}
    if is_invited and awaited.issuperset(seats.vacant(game.seats)):
        affairs.kept_for = tuple(each for each in affairs.kept_for if each != holder)
        game.announce([Person(holder), " declines."])
        return
    others = tuple(each.holder for each in game.seats if each.holder not in (holder, COMPUTER))
    game.announce([Person(holder), f" {'declines' if is_invited else 'takes the challenge back'}."], others)
    game.match.conclude(COMMUNIST, ABANDON)


def rematch(game: Game, holder: str) -> tuple[list[Seat], Settings]:
    """The seats taken from the start, and the settings. Commands differ by side, so teammates come as equals."""
    old, solitaire = game.affairs, game.match.edition.setup.solitaire
    if game.match.awaiting:
        raise Refused("This game is not over yet.")
    if not (held := seats.held_by(game.seats, holder)):
        raise Refused("Only this game's players can ask for a rematch. /game new starts a game of your own.")
    affairs = Settings(open_teams=old.open_teams, quiet=old.quiet, level=old.level, key=rematch_key(game))
    affairs.pace, taken, invited = Pace(old.pace.patience, old.pace.clock), list[Seat](), list[Seat]()
    for side in SIDES:
        ranked = sorted(game.seats, key=lambda seat: (seat.holder != holder, not is_chief(seat.command)))
        people = [each for each in seats.people(ranked, side) if each != FORGOTTEN]
        if not people and side not in seats.held_by(game.seats, COMPUTER):
            raise Refused("The other side's players have left this game. /game new starts another.")
        for n, each in enumerate(people or [COMPUTER], 1):
            seat = Seat(side if solitaire else opponent(side), f"{CHIEF}-{n}" if n > 1 else CHIEF, each)
            (taken if each in (holder, COMPUTER) else invited).append(seat)
    is_first_of_two = not (old.first_game or old.fixture or old.is_continued or solitaire or len(held) > 1)
    if is_first_of_two and game.match.progress.ending != Ending.ABANDONED:
        affairs.first_game = outcome_of(game)
    return taken, kept(affairs, invited)


def rematch_key(game: Game) -> str:
    return f"rematch {game.id}"


def outcome_of(game: Game) -> Outcome:
    """Of a game that is over."""
    match, ending = game.match, game.match.progress.ending
    result = match.view(SPECTATOR).result
    assert result
    has_reading = hasattr(match.rules, "reading")
    return Outcome(
        result.winner,
        result.level,
        match.rules.reading(match.view(UMPIRE)).margin if has_reading else result.points,
        result.points,
        conceded=ending not in (Ending.PLAYED, Ending.AGREED),
        was_late=ending in _LATE,
        waited={side: game.affairs.pace.used.get(side, 0) for side in SIDES},
        idle=tuple(side for side in SIDES if not match.progress.given.get(side)),
        finished=game.now,
    )


def decide(games: Sequence[Outcome]) -> tuple[int, str]:
    """1 if the player who was the Communist in the first game did better, −1 if the other did, or 0; and how.

    A game that was given up is a heavier defeat than any that was played out. Its score would otherwise be whatever
    its loser had chosen to stop at.
    """
    signs: dict[str, int] = {COMMUNIST: 1, ALLIED: -1}
    wins = [signs.get(each.winner, 0) * (-1) ** n for n, each in enumerate(games)]
    if sum(wins) or len(games) == 1:
        return _sign(sum(wins)), ""
    if given_up := [won for won, each in zip(wins, games, strict=True) if each.conceded]:
        return _sign(sum(given_up)), "the other game was given up" if sum(given_up) else ""
    lead = games[0].margin - games[1].margin
    return _sign(lead), "on the combined score" if lead else ""


def _sign(value: float) -> int:
    return int(math.copysign(1, value)) if value else 0


def tell_match(game: Game) -> None:
    """As a rematch ends, say who has won the two games together."""
    first, affairs = game.affairs.first_game, game.affairs
    if first and not affairs.match_told and game.match.progress.ending != Ending.ABANDONED:
        lead, how = decide([first, outcome_of(game)])
        side: Side = ALLIED if lead > 0 else COMMUNIST
        names: list[Piece] = [piece for each in seats.people(game.seats, side) for piece in (" and ", Person(each))]
        verdict = (
            ["goes to ", *(names[1:] or ["the computer"]), f" ({how})." if how else "."] if lead else ["is level."]
        )
        game.announce(["Over both games, with sides swapped, the match ", *verdict])
        affairs.match_told = True
