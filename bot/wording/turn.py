"""A player's turn in words: whose move it is, chances, and the staff's reasons."""

from bot.wording import situation
from bot.wording.style import Style
from engine.core.actions import labels
from engine.core.views import View
from engine.table.matches.batch import Batch


def next_step(view: View, style: Style) -> str:
    if view.result:
        return f"{style.strong(view.level)}. {style.text(situation.score(view))}."
    whose = "your move" if view.acting == view.viewer else f"the {view.acting_name} side is to play"
    left = situation.tracks(view)
    return f"{style.strong(view.heading)}: {whose}." + (f" {style.strong(f'{left}.')}" if left else "")


def percent(chance: float) -> str:
    """Rounding never makes an outcome look certain, or impossible.

    >>> percent(0.002), percent(0.5), percent(0.998), percent(1)
    ('<1%', '50%', '>99%', '100%')
    """
    return "<1%" if 0 < round(chance, 9) <= 0.005 else ">99%" if 0.995 <= round(chance, 9) < 1 else f"{chance:.0%}"


def reasons(batch: Batch, style: Style) -> list[str]:
    return [f"{style.strong(labels(ids))}: {style.text(why)}" if ids else style.text(why) for ids, why in batch.reasons]
