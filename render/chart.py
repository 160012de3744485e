"""The score, turn by turn, against the levels of victory."""

import math
from itertools import accumulate, pairwise

from PIL import Image

from engine.core.side_names import SideNames
from engine.core.sides import ALLIED, COMMUNIST
from engine.core.text import number
from engine.core.views import Score, View
from render import style
from render.pen import Pen

_LEFT, _TOP, _RIGHT, _BOTTOM = 0.2, 0.85, 4.35, 3.7
_LINE = 0.2
"""The height of a line of a band's name."""


def score_chart(view: View, turns: int) -> Image.Image:
    score, played = view.score, max(1, view.turn)
    by_turn = (sum(line.points for line in score.ledger if line.turn == turn) for turn in range(1, played + 1))
    totals = dict(enumerate(score.history or accumulate(by_turn), 1))
    names, edges = _bands(score, view.names)
    low, high = min([*totals.values(), *edges]), max([*totals.values(), *edges])
    low, high = low - 1 - (high - low) / 6, high + 1 + (high - low) / 6

    def at(turn: float, points: float) -> tuple[float, float]:
        x = _LEFT + (_RIGHT - _LEFT) * (turn - 0.5) / turns
        return x, _BOTTOM - (_BOTTOM - _TOP) * (points - low) / (high - low)

    pen = Pen((0, 0, 6, 4.5), 140, style.PAPER)
    pen.text((3, 0.27), score.headline, 0.32, weight="Bold", fit=5.6)
    measure = "The lead in points" if score.two_sided else score.name
    pen.text((3, 0.6), f"{measure}, had the game ended after each turn", 0.2, style.FAINT, fit=5.6)
    room = _BOTTOM + _LINE / 2
    for index, (name, (floor, ceiling)) in enumerate(zip(names, pairwise([low, *edges, high]), strict=False)):
        top, bottom = at(0, ceiling)[1], at(0, floor)[1]
        pen.rectangle((_LEFT, top, 5.95, bottom), ("#e3dcc4", "#efe9d5")[index % 2])
        room = min((top + bottom) / 2, room - _LINE)
        pen.text((_RIGHT + 0.05, room), name, 0.17, style.INK, "Italic", "lm", fit=1.52)
    every = math.ceil(turns / 10)
    for turn in range(every, turns + 1, every):
        pen.text((at(turn, 0)[0], _BOTTOM + 0.2), str(turn), 0.22)
    pen.text((_RIGHT + 0.05, _BOTTOM + 0.2), "Turn", 0.22, style.FAINT, anchor="lm")
    if _is_moved(score):
        note = f"The bands go by this count alone. Other rules make it: {score.standing}."
        pen.text((3, _BOTTOM + 0.55), note, 0.19, fit=5.8)
    if len(totals) > 1:
        pen.line([at(turn, total) for turn, total in totals.items()], style.INK, 0.04, round_ends=True)
    for turn, total in totals.items():
        if turn == played or (turn % every == 0 and played - turn >= every):
            x, y = at(turn, total)
            leader = view.names.colour(COMMUNIST if total > 0 else ALLIED)
            ink = style.on_paper(leader) if score.two_sided and total else style.INK
            pen.disc((x, y), 0.07, ink)
            pen.text(
                (x, y - 0.2), number(abs(total) if score.two_sided else total), 0.24, ink, "Bold", halo=style.PAPER
            )
    return pen.finish()


def _bands(score: Score, names: SideNames) -> tuple[list[str], list[float]]:
    """Their names from the lowest, and the edges between them. A score that only just earns a level is inside it."""
    if score.two_sided:
        return [f"{names.people(ALLIED)} lead", f"{names.people(COMMUNIST)} lead"], [0]
    limits = [most for _, most in score.levels if most is not None]
    step = 1 if all(limit == int(limit) for limit in limits) else 0.5
    return [name for name, _ in score.levels], [limit + step / 2 for limit in limits]


def _is_moved(score: Score) -> bool:
    return score.level_by_points not in ("", score.standing)
