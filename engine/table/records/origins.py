"""A game that is played on from a turn of a finished one. Its first chapter holds all that had happened by then."""

from collections.abc import Iterator

from engine.core.dice import Draw
from engine.core.errors import Illegal
from engine.core.ruleset import DRAW
from engine.table.catalogue import Edition
from engine.table.matches.log import Identity, Origin
from engine.table.matches.match import Match, still_standing
from engine.table.matches.progress import Progress

MOST_GENERATIONS = 5


def check_generations(origin: Origin | None) -> None:
    for _ in range(MOST_GENERATIONS):
        origin = origin.origin if origin else None
    if origin:
        raise Illegal(f"A game can be played on from a line of {MOST_GENERATIONS} others at most.")


def begin(edition: Edition, identity: Identity, origin: Origin | None = None) -> Match:
    """`Match.begin`, for a game that may have an origin. Its own draws are numbered from 1."""
    if not origin:
        return Match.begin(edition, identity)
    check_generations(origin)
    *_, old = replayed(edition, origin)
    if old.awaiting in (None, DRAW) or old.progress.draft or old.progress.draws != len(origin.draws):
        raise Illegal("The game that it is played on from does not stop where a side has to choose.")
    revision, events = edition.rules.revision, [*old.chapters[0].events, *old.progress.chapter.events]
    match = Match(edition, identity, Progress(revision, revision), old.published, old.published)
    match.progress.chapter.origin = origin
    match.progress.chapter.events += (each for kept in still_standing([[each] for each in events]) for each in kept)
    match.seal()
    return match


def replayed(edition: Edition, origin: Origin) -> Iterator[Match]:
    """One match, as it stands before each order and after the last, with any dice rolled."""
    match = begin(edition, Identity(origin.game, origin.secret, "", origin.seeded), origin.origin)
    draws = iter(origin.draws)
    for logged in (*origin.orders, None):
        while match.awaiting == DRAW and (draw := next(draws, None)):
            _roll(match, draw)
        yield match
        if logged:
            match.replay(logged)


def _roll(match: Match, draw: Draw) -> None:
    match.draw(draw.key, draw.salt)
    if match.progress.chapter.draws[-1].rolls != draw.rolls:
        raise Illegal(f"Draw {draw.n} of the game that it is played on from does not give the dice that it shows.")
