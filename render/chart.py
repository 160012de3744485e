"""The score, turn by turn, against the levels of victory."""

from itertools import accumulate, pairwise

from PIL import Image

from engine.core.text import number
from engine.core.views import View
from render import style
from render.pen import Pen

_LEFT, _TOP, _RIGHT, _BOTTOM = 0.75, 0.8, 5.75, 3.7


def score_chart(view: View, turns: int) -> Image.Image:
    score, played = view.score, max(1, view.turn)
    by_turn = (sum(line.points for line in score.ledger if line.turn == turn) for turn in range(1, played + 1))
    totals = [0.0, *(score.history or accumulate(by_turn))]
    limits = [most for _, most in score.levels if most is not None]
    low, high = min(*totals, *limits), max(*totals, *limits)
    low, high = low - 1 - (high - low) / 7, high + 1 + (high - low) / 7

    def at(turn: float, points: float) -> tuple[float, float]:
        return _LEFT + (_RIGHT - _LEFT) * turn / turns, _BOTTOM - (_BOTTOM - _TOP) * (points - low) / (high - low)

    pen = Pen((0, 0, 6, 4.3), 140, style.PAPER)
    pen.text((3, 0.27), score.headline, 0.32, weight="Bold", fit=5.6)
    measure = "The lead" if score.two_sided else score.name
    pen.text((3, 0.6), f"{measure}, had the game ended after each turn", 0.2, style.FAINT, fit=5.6)
    for index, ((name, _), (floor, ceiling)) in enumerate(
        zip(score.levels, pairwise([low, *limits, high]), strict=False)
    ):
        top, bottom = at(0, ceiling)[1], at(0, floor)[1]
        pen.rectangle((_LEFT, top, _RIGHT, bottom), ("#e3dcc4", "#efe9d5")[index % 2])
        pen.text((_LEFT + 0.06, (top + bottom) / 2), name, 0.18, style.FAINT, "Italic", "lm")
    for limit in [0] if score.two_sided else limits:
        pen.text((_LEFT - 0.08, at(0, limit)[1]), number(limit), 0.19, style.FAINT, anchor="rm")
    every = -(-turns // 10)
    for turn in range(every, turns + 1, every):
        pen.text((at(turn, 0)[0], _BOTTOM + 0.2), str(turn), 0.22)
    pen.text((_LEFT, _BOTTOM + 0.2), "Turn", 0.22, style.FAINT)
    pen.line([at(turn, total) for turn, total in enumerate(totals)], style.INK, 0.04, round_ends=True)
    for turn, total in enumerate(totals):
        if turn == played or (turn and turn % every == 0):
            x, y = at(turn, total)
            pen.disc((x, y), 0.07, style.INK)
            pen.text(
                (x, y - 0.2), number(abs(total) if score.two_sided else total), 0.24, weight="Bold", halo=style.PAPER
            )
    return pen.finish()
