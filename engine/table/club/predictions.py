"""Spectators' calls of the winner, and of a roll that is still to come. A call is secret until it is settled."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.core.errors import Refused
from engine.core.events import dice_of, typed
from engine.core.ruleset import DRAW
from engine.core.sides import SIDES, SPECTATOR
from engine.core.text import counted
from engine.core.views import ComingRoll, Result
from engine.table.game import Game
from engine.table.matches.endings import Ending
from engine.table.matches.notices import Person, Piece
from engine.table.people.settings import Prediction

WINNER = "winner"
MOST_FORECASTERS = 200
_MOST_NAMED = 10


class Question(NamedTuple):
    subject: str
    words: str
    answers: dict[str, str]
    """Each with its label."""
    points: int


class Settled(NamedTuple):
    holder: str
    subject: str
    points: int
    """0 if it was wrong."""


def questions(game: Game) -> list[Question]:
    """Those that can be answered now. They rest on what a spectator knows."""
    match, found = game.match, list[Question]()
    view, turns = match.view(SPECTATOR), match.edition.setup.turns
    if view.result:
        return []
    if view.turn < max(2, turns):
        answers: dict[str, str] = {side: game.names.people(side) for side in SIDES}
        worth = 3 - 3 * max(0, view.turn - 1) // turns
        found.append(Question(WINNER, "Who will win?", answers | {"draw": "A draw"}, worth))
    if hasattr(match.rules, "coming_roll") and (roll := match.rules.coming_roll(view)):
        words = f"What will turn {roll.turn}'s {roll.event} roll come to, on {counted(roll.dice, 'die', 'dice')}?"
        answers = {f"{low}-{high}": f"{low} to {high}" for low, high in _bands(roll)}
        found.append(Question(f"{roll.event} {roll.turn}", words, answers, 1))
    return found


def _bands(roll: ComingRoll) -> list[tuple[int, int]]:
    """Low, middling and high totals, about equally likely.

    >>> _bands(ComingRoll("activation", 1, 3, 6)), _bands(ComingRoll("activation", 2, 4, 6))
    ([(3, 9), (10, 11), (12, 18)], [(4, 12), (13, 15), (16, 24)])
    """
    least, most = roll.dice, roll.dice * roll.sides
    spread = (roll.dice * (roll.sides**2 - 1) / 12) ** 0.5
    low = int((least + most) / 2 - 0.43 * spread)
    high = least + most - low
    return [(least, low), (low + 1, high - 1), (high, most)]


def check_spectator(game: Game, holder: str) -> None:
    if holder in game.affairs.seen:
        raise Refused("Predictions are for spectators, and you have played in this game.")


def predict(game: Game, holder: str, subject: str, answer: str) -> None:
    """A new answer takes the place of an old one, at what it is worth now."""
    affairs = game.affairs
    check_spectator(game, holder)
    question = next((each for each in questions(game) if each.subject == subject and answer in each.answers), None)
    if not question or game.match.awaiting == DRAW:
        raise Refused("It is too late for that prediction, or the dice are falling. Press Predict to see what is open.")
    if any((each.holder, each.subject, each.answer) == (holder, subject, answer) for each in affairs.predictions):
        return
    others = [each for each in affairs.predictions if (each.holder, each.subject) != (holder, subject)]
    if len({holder, *(each.holder for each in others)}) > MOST_FORECASTERS:
        raise Refused(f"A game takes predictions from {MOST_FORECASTERS} people at most.")
    affairs.predictions = (*others, Prediction(holder, subject, answer, question.points))


def settle(game: Game, result: Result | None) -> list[Settled]:
    """Those that the chapters just sealed have answered. Once the game is over, any that are left are void."""
    if not game.affairs.predictions:
        return []
    settled = []
    for event in (each for chapter in game.match.chapters for each in chapter.events if dice_of(each)):
        subject, total = f"{typed(event)['type']} {typed(event)['turn']}", sum(dice_of(event))
        calls = _taken(game, subject)
        right = [each for each in calls if int(each.answer.split("-")[0]) <= total <= int(each.answer.split("-")[1])]
        settled += _told(game, f"the {typed(event)['type']} roll of {total}", calls, right)
    if result and game.match.progress.ending != Ending.ABANDONED:
        calls = _taken(game, WINNER)
        settled += _told(game, "the result", calls, [each for each in calls if each.answer == result.winner])
    if result:
        game.affairs.predictions = ()
    return settled


def _taken(game: Game, subject: str) -> list[Prediction]:
    """Those of anybody who has since taken a seat are void."""
    all, affairs = game.affairs.predictions, game.affairs
    affairs.predictions = tuple(each for each in all if each.subject != subject)
    return [each for each in all if each.subject == subject and each.holder not in affairs.seen]


def _told(game: Game, what: str, calls: Sequence[Prediction], right: Sequence[Prediction]) -> list[Settled]:
    if calls:
        names: list[Piece] = [piece for each in right[:_MOST_NAMED] for piece in (", ", Person(each.holder))]
        more = [" and others"] if len(right) > _MOST_NAMED else []
        lead = f"🔮 {len(right)} of {counted(len(calls), 'spectator')} called {what}{': ' if right else ''}"
        game.announce([lead, *names[1:], *more, ". /ratings has the table of forecasters."])
    return [Settled(each.holder, each.subject, each.points if each in right else 0) for each in calls]
