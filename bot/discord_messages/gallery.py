"""For those who watch: each turn's dispatch, and the form for predictions."""

from functools import partial

from bot.discord_messages import summaries
from bot.interactions.control_ids import control
from bot.message import MARKDOWN, Button, Card, Message, Row, plain
from bot.wording import scoring, situation
from engine.core.ruleset import Ruleset
from engine.core.sides import SIDES
from engine.core.text import clipped, counted, number
from engine.core.views import gain
from engine.table.club import predictions
from engine.table.game import Game
from engine.table.records.dispatches import Dispatch

_LONGEST_LINE = 450


def heading(dispatch: Dispatch) -> str:
    return f"Dispatch: turn {dispatch.turn}" + ("" if dispatch.is_whole else ", so far")


def lines(rules: Ruleset, dispatch: Dispatch) -> list[str]:
    """Who leads, what happened, and why the score stands as it does."""
    view, before = dispatch.picture, dispatch.before
    spell = partial(gain, names=view.names) if view.score.two_sided else number
    change = f" A turn ago it was {spell(before.points)}." if before and before.points != view.score.points else ""
    happened = summaries.turn_in_brief(rules, dispatch.events) or ["There was no fighting."]
    found = [
        (scoring.ending(view, MARKDOWN) if view.result else scoring.standing(view, MARKDOWN)) + change,
        *happened,
        plain(situation.holdings(rules.scenario, view)),
        f"-# {' '.join(scoring.why(view, MARKDOWN))}" if view.score.reasons else "",
    ]
    return [clipped(each, _LONGEST_LINE) for each in found if each]


def card(rules: Ruleset, dispatch: Dispatch) -> Card:
    return Card(f"📰 {heading(dispatch)}", "\n".join(lines(rules, dispatch)))


def turn_buttons(game: Game, turn: int, last: int) -> list[Row]:
    """Under a page of /catchup."""
    paging = [
        Button(label, control("dispatch", game.id, str(to)), enabled=1 <= to <= last)
        for label, to in (("◀ Previous", turn - 1), ("Next ▶", turn + 1))
    ]
    if game.match.awaiting:
        return [[*paging, Button("Predict", control("predictions", game.id))]]
    sides = [side for side in SIDES if game.match.edition.setup.solitaire in (None, side)]
    ids = {side: control("play-on", game.id, f"{turn} {side}") for side in sides}
    return [
        paging,
        [Button(f"Play turn {turn} on as the {game.names.people(side)}", ids[side], "primary") for side in sides],
    ]


def prediction_form(game: Game, holder: str) -> Message:
    """It shows nobody's answers but this person's own."""
    own = {each.subject: each for each in game.affairs.predictions if each.holder == holder}
    words, rows = list[str](), list[Row]()
    for question in predictions.questions(game):
        mine = own.get(question.subject)
        said = f"You say: **{question.answers[mine.answer]}**, for" if mine else "A right answer earns"
        words.append(f"**{question.words}** {said} {counted(mine.points if mine else question.points, 'point')}.")
        rows.append(
            [
                Button(
                    label,
                    control("predict", game.id, f"{answer} {question.subject}"),
                    "success" if mine and mine.answer == answer else "secondary",
                )
                for answer, label in question.answers.items()
            ]
        )
    note = (
        "-# Nobody sees your answer until it is settled. You can change it, but a later call of the winner earns less."
    )
    words = [*words, note] if words else ["Nothing is left to predict in this game."]
    return Message("\n".join(words), rows=[*rows, [Button("Forecasters", control("ratings", "", "forecasters"))]])
