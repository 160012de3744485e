"""`hexumpire play`."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path

from bot import manual, rules_in_force
from bot.wording import chances, questions, scoring, situation, stories, turn
from bot.wording.style import PLAIN
from engine.core.computer.plans import STAFF
from engine.core.errors import UserError
from engine.core.events import Event
from engine.core.language import comments, order_lists
from engine.core.orders import TABLE_VERBS
from engine.core.sides import SIDES
from engine.core.text import fold
from engine.core.views import View
from engine.table.catalogue import Edition
from engine.table.local import LocalGame
from engine.table.matches.authority import Authority
from engine.table.matches.log import Identity
from engine.table.players import PLAYERS
from engine.table.review import trend
from engine.table.session import Session

_QUESTIONS = {"hex": "NAME", "map": "NAME", "unit": "NAME", "odds": "ORDER", "rules": "TOPIC"}


def _percents(outcomes: Iterable[tuple[str, float]]) -> list[str]:
    return [f"{chance:.0%} {outcome}" for outcome, chance in outcomes]


def _word(line: str) -> str:
    return fold(comments.without_comments(line))


class Terminal:
    def __init__(self, edition: Edition, side: str, seed: str | None, as_json: bool, level: str = STAFF) -> None:
        game = edition.setup.game
        identity = Identity.fresh(game) if seed is None else Identity.from_seed(game, seed)
        self.edition, self.as_json = edition, as_json
        self.sides = [each for each in SIDES if side in (each, "both")]
        self.game = LocalGame(edition, identity, {each: PLAYERS[level] for each in SIDES if each not in self.sides})

    def run(self, lines: Iterable[bytes], record: Path | None) -> None:
        self.game.run_computers()
        unread = list(self.game.history(self.sides[0]))
        if not self.as_json:
            also = "help, map, hex NAME, unit NAME, odds ORDER, rules TOPIC, score, chances or quit"
            self._show(
                f"{self.edition.setup.title}. Besides orders, type {also}. {self.edition.names.key}".rstrip(), unread
            )
            unread = []
        opener = ""
        for line in lines:
            try:
                text, opener = comments.left_open(opener + order_lists.decode(line))
                if _word(text) in ("quit", "exit") and not self.as_json:
                    break
                ok, (message, events) = True, self._answer(text)
            except UserError as error:
                ok, message, events = False, str(error), []
            if self.as_json:
                view = self._session().view
                result = {"result": view.result.as_json()} if view.result else {}
                reply = {
                    "ok": ok,
                    "message": message,
                    "turn": view.turn,
                    "phase": view.phase,
                    "events": unread + events,
                    "score": _score(view),
                }
                print(json.dumps(reply | result), flush=True)
                unread = []
            else:
                self._show(message if ok else f"✗ {message}", events)
                if self._session().view.result:
                    break
        if record:
            record.write_bytes(self.game.record(self._session().view.viewer).to_json())

    def _session(self) -> Session:
        """Someone who plays both sides looks through the eyes of the one that is to act."""
        match = self.game.match
        return Session(match, Authority(next((side for side in self.sides if side == match.awaiting), self.sides[0])))

    def _answer(self, text: str) -> tuple[str, list[Event]]:
        word, orders = _word(text), order_lists.split(text)
        if word == "help":
            return "\n".join(f"{verb.example:34} {verb.help}" for verb in (*self.edition.rules.verbs, *TABLE_VERBS)), []
        if word in ("map", "status"):
            return situation.map_as_text(self.edition.scenario, self._session().view), []
        if word == "score":
            return scoring.as_text(self._session().view), []
        if word == "chances":
            return self._chances(), []
        if not orders:
            return "", []
        if answer := self._question(*comments.without_comments(text).split(maxsplit=1)):
            return answer, []
        batch = self.game.submit(orders)
        lines = []
        for done in batch.done:
            lines += [done.text, *_percents(done.chances), *done.details, *done.warnings]
        return "\n".join([*lines, *turn.reasons(batch, PLAIN)]), batch.events

    def _question(self, word: str = "", about: str = "") -> str:
        """Nothing, if the line is no question."""
        session, word, about = self._session(), fold(word), about.strip()
        if word not in _QUESTIONS or word in self.edition.parser.verbs:
            return ""
        if not about:
            raise UserError(f"Say what you are asking about, as in `{word} {_QUESTIONS[word]}`.")
        if word == "rules":
            setup = self.edition.setup
            return "\n\n".join(manual.look_up(setup.game, about, setup.title, rules_in_force.chapters(self.edition)))
        if word == "odds":
            preview = session.preview(self.edition.parser.parse(about, session.seat.side, session.view))
            lines = preview.summary, *_percents(preview.chances), *preview.details, *preview.warnings
            return "\n".join([*lines, "Nothing has been ordered."])
        answer = (questions.on_unit if word == "unit" else questions.on_hex)(self.edition, session.view, about)
        return "\n".join([answer.title, *answer.facts])

    def _chances(self) -> str:
        scenario, view = self.edition.scenario, self._session().view
        chapters = [chapter.events for chapter in self.game.match.chapters]
        points = trend.so_far(self.edition.rules, chapters, view.viewer, view.result)
        if why := chances.missing(scenario):
            return why
        lines = [*chances.by_turn(points, view.names), chances.against_the_score(points[-1].outlook, view)]
        return "\n".join([*filter(None, lines), chances.basis(scenario, view.viewer)])

    def _show(self, message: str, events: Sequence[Event]) -> None:
        view = self._session().view
        lines = stories.written(stories.stories(self.edition.rules, events, routine=False), PLAIN)
        if view.result:
            lines += [scoring.ending(view, PLAIN), *scoring.why(view, PLAIN)]
        else:
            lines += [scoring.standing(view, PLAIN) if events else "", turn.next_step(view, PLAIN)]
        print("\n".join(filter(None, [message, *lines])), flush=True)


def _score(view: View) -> dict[str, object]:
    score = view.score
    at_stake = sum(line.points for line in score.at_stake)
    return {"points": score.points, "standing": score.standing, "lead": score.headline, "at_stake": at_stake}
