"""The score in words: who leads, by how much, and why."""

from bot.wording import situation
from bot.wording.style import Style
from engine.core.text import number
from engine.core.views import View


def standing(view: View, style: Style) -> str:
    """One line for the top of a post."""
    score = view.score
    split = f" ({score.split})" if score.split else ""
    now = "" if view.result else f" If it ended now: {score.standing}."
    return f"📊 {style.strong(score.headline)}{style.text(split)}.{style.text(now)}"


def ending(view: View, style: Style) -> str:
    assert view.result
    level, headline = view.level, view.score.headline
    return f"🏁 {style.strong(level)}." + (f" {style.text(headline)}." if headline != level else "")


def why(view: View, style: Style) -> list[str]:
    return [style.text(reason) for reason in view.score.reasons]


def scale(view: View) -> str:
    levels = (f"{name}: {'more' if most is None else f'up to {number(most)}'}" for name, most in view.score.levels)
    return f"{view.score.name}. {' · '.join(levels)}" if view.score.levels else ""


def as_text(view: View) -> str:
    score = view.score
    lines = [*situation.ledger(view), *situation.goals(view), situation.score(view), *score.reasons]
    return "\n".join(lines if view.result else [*lines, f"If it ended now: {score.standing}."])
