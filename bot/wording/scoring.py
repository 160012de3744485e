"""The score in words: who leads, by how much, and why."""

from bot.message import Attachment, Message, plain
from bot.wording import situation
from engine.core.text import number
from engine.core.views import View

_MOST_IN_A_MESSAGE = 1800


def standing(view: View) -> str:
    """One line for the top of a post."""
    score = view.score
    split = f" ({score.split})" if score.split else ""
    now = "" if view.result else f" If it ended now: {score.standing}."
    return f"📊 **{plain(score.headline)}**{plain(split)}.{plain(now)}"


def ending(view: View) -> str:
    assert view.result
    level, headline = view.result.level, view.score.headline
    return f"🏁 **{plain(level)}**." + (f" {plain(headline)}." if headline != level else "")


def why(view: View) -> list[str]:
    return [plain(reason) for reason in view.score.reasons]


def scale(view: View) -> str:
    levels = (f"{name}: {'more' if most is None else f'up to {number(most)}'}" for name, most in view.score.levels)
    return f"{view.score.name}. {' · '.join(levels)}" if view.score.levels else ""


def in_full(view: View) -> Message:
    """The ledger goes into a file if it is long, and only its totals are shown."""
    head = [ending(view) if view.result else standing(view), *why(view), *map(plain, situation.goals(view))]
    head += [f"-# {plain(scale(view))}"] if view.score.levels else []
    ledger = situation.ledger(view)
    lines = [plain(line.strip()) if line.startswith(" ") else f"**{plain(line)}**" for line in ledger]
    if len(text := "\n".join([*head, *lines])) <= _MOST_IN_A_MESSAGE:
        return Message(text)
    text = "\n".join([*head, *(line for line in lines if line.startswith("**"))])
    shown = text if len(text) <= _MOST_IN_A_MESSAGE else "\n".join(head)
    return Message(shown, files=[Attachment("ledger.txt", as_text(view).encode())])


def as_text(view: View) -> str:
    score = view.score
    lines = [*situation.ledger(view), *situation.goals(view), situation.score(view), *score.reasons]
    return "\n".join(lines if view.result else [*lines, f"If it ended now: {score.standing}."])
