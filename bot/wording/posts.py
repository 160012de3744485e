"""The public messages of a game's thread."""

from collections import Counter as Tally

from bot.controls import control
from bot.message import CARD_LIMIT, CARDS_LIMIT, Attachment, Button, Card, Message, plain, shortened, unmarked
from bot.wording import situation, story
from engine.core.ruleset import Ruleset
from engine.core.text import counted, listed, number
from engine.core.views import View
from engine.table.store import Letter
from render.style import SIDE

_NOUNS = {"move": "move", "flight": "flight", "arrival": "arrival", "attack": "attack", "strike": "bombardment"}
_PROMISES = {"dice": "Dice commitment", "secret": "Hash of the game's secret", "next chain": "Next chain of dice"}


def marker(letter: Letter) -> str:
    """Opens a post's footer, so that the post can be found again."""
    return f"{letter.game} · post {letter.number} · "


def compose(rules: Ruleset, letter: Letter) -> Message:
    post, setup, view = letter.post, rules.scenario.setup, letter.post.view
    footer = f"{marker(letter)}seal {post.seal}"
    if view is None:
        return Message(" ".join(f"<@{holder}>" for holder in post.ping), [Card(text=post.text, footer=footer)])
    if post.kind == "opening":
        options = [f"Option: {plain(option.help)}." for option in setup.options.values() if option.on]
        note = "The base game's rules, tables and map are our reconstruction. /rules says which is which."
        title, lines = setup.title, [plain(setup.briefing), *options, note]
    else:
        title, lines = post.heading, story.told(rules, post.events)
    if post.kind == "phase":
        title, lines = f"{title} ends", [_tally(view), *lines, plain(situation.overview(rules.scenario, view))]
    evidence = story.proof(letter.game, post.draws)
    evidence += [f"{_PROMISES[name]}: `{value}`" for name, value in post.commitments.items()]
    side = next((event["side"] for event in post.events), view.acting)
    message = _fitted(Card(title, "\n".join(lines).strip(), colour=SIDE[side or "allied"]), evidence, footer)
    if view.result:
        message.text = (
            f"🏁 **{plain(view.result.level)}**, on {number(view.result.points)} points. /game record has it all."
        )
    elif post.kind != "news" or post.handover:
        who = " ".join(f"<@{holder}>" for holder in post.ping) or f"The {(view.acting or '').title()} side"
        message.text = f"{who} to play: **{plain(view.heading)}**. {plain(view.purpose)}"
    if post.kind != "news" or post.handover:
        message.rows = [
            [Button("My map", control("map", letter.game)), Button("Status", control("status", letter.game))]
        ]
    return message


def _tally(view: View) -> str:
    kinds = Tally(_NOUNS[mark.kind] for mark in view.marks if mark.kind in _NOUNS and not mark.in_combat)
    unseen = sum(not each.id for each in view.counters)
    parts = [counted(count, noun) for noun, count in kinds.items()] or ["Nothing seen to happen"]
    return f"{listed(parts)}." + (f" {counted(unseen, 'counter')} face down." if unseen else "")


def _fitted(report: Card, evidence: list[str], footer: str) -> Message:
    """A report and its evidence as two cards. What does not fit goes whole into a file."""
    proof, files = "\n".join(evidence), []
    room = CARDS_LIMIT - len(report.title) - len(footer)
    if max(len(report.text), len(proof)) > CARD_LIMIT or len(report.text) + len(proof) > room:
        files.append(Attachment("report.txt", unmarked(f"{report.title}\n\n{report.text}\n\n{proof}\n").encode()))
        if len(report.text) > CARD_LIMIT:
            report = Card(
                report.title, shortened(report.text.splitlines(), CARD_LIMIT, "report.txt"), colour=report.colour
            )
        proof = shortened(evidence, min(CARD_LIMIT, room - len(report.text)), "report.txt") if proof else ""
    if not proof:
        return Message(cards=[Card(report.title, report.text, footer, report.colour)], files=files)
    return Message(cards=[report, Card(text=proof, footer=footer)], files=files)
