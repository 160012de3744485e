"""What both sides must agree to: a draw, a take-back, a pause, or a change of patience."""

from engine.core.errors import Refused
from engine.core.sides import Side, opponent
from engine.table.game import Game
from engine.table.matches.match import AGREED_DRAW
from engine.table.matches.notices import Person
from engine.table.people import seats
from engine.table.people.settings import Offer
from engine.table.people.teams import Teammate

DRAW, TAKE_BACK, PAUSE, PATIENCE = "draw", "take-back", "pause", "patience"


def _words(offer: Offer) -> str:
    return {
        DRAW: "a draw",
        TAKE_BACK: "to take back the phase that it has just ended",
        PAUSE: "to pause the game",
        PATIENCE: f"to wait {offer.hours} hours before a player counts as absent",
    }[offer.kind]


def _spokesman(game: Game, holder: str) -> Side:
    game.check_open()
    side = game.side_of(holder)
    if not Teammate(game, side, holder).is_chief:
        raise Refused("That is for your side's chief to decide.")
    return side


def propose(game: Game, holder: str, kind: str, hours: int = 0) -> bool:
    """Make an offer, and say whether it took effect at once, for want of anybody to ask."""
    side = _spokesman(game, holder)
    if kind == TAKE_BACK:
        game.match.check_take_back(*seats.held_by(game.seats, holder))
    if kind == PATIENCE and not hours:
        raise Refused("Say how many hours.")
    offer = Offer(side, kind, game.match.progress.seal, hours)
    others = tuple(each for each in seats.people(game.seats, opponent(side)) if each != holder)
    if others:
        game.affairs.offer = offer
        game.announce(f"The {game.names.adjective(side)} side offers {_words(offer)}.", others, "offer")
        return False
    if kind == DRAW and opponent(side) in seats.held_by(game.seats, seats.COMPUTER):
        raise Refused("The computer plays on. You can resign with /game resign.")
    _enact(game, offer)
    return True


def standing(game: Game) -> Offer:
    offer = game.affairs.offer
    if not offer or offer.seal != game.match.progress.seal:
        raise Refused("No offer stands: it has been answered, or play has moved on.")
    return offer


def describe(game: Game) -> str:
    offer = standing(game)
    return f"The {game.names.adjective(offer.side)} side offers {_words(offer)}."


def token(game: Game) -> str:
    """Names the offer that stands, so that an old button cannot accept a newer one."""
    offer = standing(game)
    return f"{offer.kind}.{offer.hours}.{offer.seal[:8]}"


def answer(game: Game, holder: str, meant: str, *, accept: bool) -> None:
    side, offer = _spokesman(game, holder), standing(game)
    if side == offer.side:
        raise Refused("That offer is for the other side to answer.")
    if meant != token(game):
        raise Refused("That offer has been replaced by another. Use the button on the latest one.")
    game.affairs.offer = None
    if accept:
        _enact(game, offer)
    else:
        game.announce(f"The {game.names.adjective(side)} side declines.")


def _enact(game: Game, offer: Offer) -> None:
    if offer.kind == DRAW:
        game.match.conclude(offer.side, AGREED_DRAW)
    elif offer.kind == TAKE_BACK:
        game.match.take_back()
    elif offer.kind == PAUSE:
        game.affairs.pace.paused = True
        game.announce("The game is paused. Either side can take it up again with /pace resume.")
    else:
        game.affairs.pace.patience = offer.hours
        game.announce(f"A player now counts as absent after {offer.hours} hours.")


def resume(game: Game, holder: str) -> None:
    game.side_of(holder)
    if not game.affairs.pace.paused:
        raise Refused("The game is not paused.")
    game.affairs.pace.paused = False
    game.announce([Person(holder), " takes the game up again."], seats.people(game.seats, game.acting), "turn")
