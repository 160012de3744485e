"""The score in words."""

from bot.message import Attachment, Message, plain
from bot.wording import situation
from engine.core.text import number
from engine.core.views import View


def in_full(view: View) -> Message:
    levels = " · ".join(
        f"{name}: {'more' if most is None else f'up to {number(most)}'}" for name, most in view.score.levels
    )
    verdict = view.result.level if view.result else f"If it ended on this total: {view.score.standing}"
    head, ledger = [f"**{situation.score(view)}**. {plain(verdict)}.", f"-# {plain(levels)}"], situation.ledger(view)
    head += map(plain, situation.goals(view))
    lines = [plain(line.strip()) if line.startswith(" ") else f"**{line}**" for line in ledger]
    if len("\n".join([*head, *lines])) < 1500:
        return Message("\n".join([*head, *(lines or ["No points have been scored yet."])]))
    totals = [line for line in lines if line.startswith("**")]
    return Message("\n".join([*head, *totals]), files=[Attachment("ledger.txt", "\n".join(ledger).encode())])


def as_text(view: View) -> str:
    return "\n".join([*situation.ledger(view), situation.score(view)])
