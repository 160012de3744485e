"""Plays a record again, to find what its events do not hold: the true states, and the worth of each roll."""

from typing import NamedTuple

from engine.core.events import Event
from engine.core.ruleset import DRAW
from engine.table.catalogue import Edition
from engine.table.matches.log import Identity
from engine.table.matches.match import TAKE_BACK, Match
from engine.table.records import origins
from engine.table.records.record import Record
from engine.table.review import luck
from engine.table.review.luck import Luck

_TRIES, _FEWEST_TRIES, _MOST_TRIES = 600, 6, 24
"""How many other outcomes are rolled in a whole game, and for one draw."""


class Retraced(NamedTuple):
    starts: dict[str, Match]
    """By step, the match as a side was first to choose in it."""
    lucks: list[Luck]
    """One for each draw."""
    opening: list[Event]
    """The events that each of those matches has sealed. The rest are in its open chapter."""
    tries: int


def is_possible(edition: Edition, record: Record) -> bool:
    return record.can_be_replayed(edition.rules.revision)


def retrace(edition: Edition, record: Record) -> Retraced:
    match = origins.begin(edition, Identity(record.game, record.secret or "", "", record.seeded), record.origin)
    tries = max(_FEWEST_TRIES, min(_MOST_TRIES, _TRIES // (len(record.draws) or 1)))
    found, draws, step = Retraced({}, [], match.chapters[0].events, tries), iter(record.draws), ""

    def roll() -> None:
        while match.awaiting == DRAW and (draw := next(draws, None)):
            found.lucks.append(roll_and_weigh(match, draw.key, draw.salt, tries))

    for logged in record.orders:
        roll()
        if match.step != step:
            found.starts[match.step] = match.copy()
        step = match.step
        match.replay(logged)
        if logged.text == TAKE_BACK:
            step = match.step
    roll()
    return found


def roll_and_weigh(match: Match, key: str, salt: str, tries: int) -> Luck:
    before, after = match.published, match.draw(key, salt).state
    return luck.of_draw(match.rules, before, after, match.progress.chapter.draws[-1], tries)
