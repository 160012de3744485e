"""Each side's chance of winning through a game, and what moved it. Lengths are in the pixels of a phone's screen."""

import math
from collections.abc import Mapping, Sequence

from PIL import Image

from engine.core.chances import percent
from engine.core.computer.outlook import Outlook
from engine.core.geometry.hexes import Point
from engine.core.side_names import USUAL, SideNames
from engine.core.sides import ALLIED, COMMUNIST
from render import style
from render.pen import Pen

_WIDTH, _SCALE = 390, 2.2
_LEFT, _TOP, _RIGHT, _BOTTOM = 12, 76, 378, 246
_DRAWN, _UNPLAYED = "#cfc6a9", "#ebe4cc"
_BADGE = 11


def chances_chart(
    points: Sequence[tuple[float, Outlook]],
    turns: int,
    title: str,
    turning: Sequence[int] = (),
    names: SideNames = USUAL,
) -> Image.Image:
    """The Communist's chance rises from the foot, and the Allies' hangs from the top. A draw's lies between.

    Each point has its time in turns. `turning` are the indexes of those that end a swing worth a number.
    """
    pen = Pen((0, 0, _WIDTH, 276), _SCALE, style.PAPER)
    pen.text((_WIDTH / 2, 19), title, 21, weight="Bold", fit=_RIGHT - _LEFT)

    def at(time: float, chance: float) -> Point:
        return _LEFT + (_RIGHT - _LEFT) * time / turns, _BOTTOM - (_BOTTOM - _TOP) * chance

    last_time, last = points[-1]
    # A game that has only begun still shows a sliver.
    shown = points if last_time > points[0][0] else [(last_time, last), (last_time + turns / 40, last)]
    lower = [at(time, each.communist) for time, each in shown]
    upper = [at(time, 1 - each.allied) for time, each in shown]
    start, end = lower[0][0], lower[-1][0]
    pen.rectangle((_LEFT, _TOP, _RIGHT, _BOTTOM), _UNPLAYED)
    pen.rectangle((start, _TOP, end, _BOTTOM), _DRAWN)
    pen.polygon([(start, _BOTTOM), *lower, (end, _BOTTOM)], _tint(names.colour(COMMUNIST)))
    pen.polygon([(start, _TOP), *upper, (end, _TOP)], _tint(names.colour(ALLIED)))
    _grid(pen, turns, end)
    for edge in (lower, upper):
        pen.line(edge, style.PAPER, 1.6)
    _key(pen, last, any(each.draw >= 0.05 for _, each in points), names)
    badges: list[Point] = []
    for count, index in enumerate(turning, 1):
        (x0, y0), (x1, y1) = ((lower[n][0], (lower[n][1] + upper[n][1]) / 2) for n in (index - 1, index))
        badges.append(_clear_of(badges, ((x0 + x1) / 2, (y0 + y1) / 2)))
        pen.disc(badges[-1], _BADGE, style.BLAST, style.INK, 1.5)
        pen.text(badges[-1], str(count), 16, weight="Bold")
    return pen.finish()


def _tint(colour: str) -> str:
    """A pale colour is left whole, or it would be lost in the paper."""
    return style.mix(colour, style.PAPER, 0.22) if style.ink_on(colour) == style.WHITE else colour


def _grid(pen: Pen, turns: int, end: float) -> None:
    every, width = math.ceil(turns / 10), (_RIGHT - _LEFT) / turns
    for turn in range(every, turns + 1, every):
        x = _LEFT + width * turn
        if turn < turns:
            pen.line([(x, _TOP), (x, _BOTTOM)], "#ffffff50" if x < end else "#23201a20", 1)
        pen.text((min(x - width / 2, _RIGHT - 8), _BOTTOM + 14), f"Turn {turn}" if turns <= 7 else str(turn), 15)
    if turns > 7:
        pen.text((_LEFT, _BOTTOM + 14), "Turn" if every > 1 else "", 13, style.FAINT, anchor="lm")
    middle = (_TOP + _BOTTOM) / 2
    for x in range(_LEFT, _RIGHT - 3, 8):
        pen.line([(x, middle), (x + 4, middle)], "#ffffffb0" if x < end else "#23201a50", 1)
    if end < _RIGHT - 40:
        pen.text((_RIGHT - 5, middle - 10), "Even", 14, style.FAINT, anchor="rm")


def _key(pen: Pen, last: Outlook, with_draw: bool, names: SideNames) -> None:
    """With the present figures, unless the game is over."""
    entries = [
        (names.people(COMMUNIST), last.communist, names.colour(COMMUNIST)),
        ("Draw", last.draw, _DRAWN),
        (names.people(ALLIED), last.allied, names.colour(ALLIED)),
    ]
    is_over = 1 in (last.communist, last.allied, last.draw)
    entries = entries if with_draw else entries[::2]
    texts = [name if is_over else f"{name} {percent(chance)}" for name, chance, _ in entries]
    wanted = [1 if is_over else pen.measure(text, 17, "Bold") + 16 for text in texts]
    share, left = (_RIGHT - _LEFT - 5 * (len(texts) - 1)) / sum(wanted), float(_LEFT)
    for text, width, (_, _, colour) in zip(texts, wanted, entries, strict=True):
        pen.rectangle((left, 40, left + width * share, 68), colour, radius=6)
        ink = style.ink_on(colour)
        pen.text((left + width * share / 2, 54), text, 17, ink, "Bold", fit=width * share - 8)
        left += width * share + 5


def _clear_of(others: Sequence[Point], wanted: Point) -> Point:
    """The nearest spot above or below that is on the chart, and on no other badge."""
    x = max(_LEFT + _BADGE, min(_RIGHT - _BADGE, wanted[0]))
    spots = [(x, float(y)) for y in range(_TOP + _BADGE, _BOTTOM - _BADGE + 1)]
    free = (spot for spot in spots if all(math.dist(spot, other) > 2 * _BADGE for other in others))
    return min(free, key=lambda spot: abs(spot[1] - wanted[1]))


def causes_chart(dice: float, causes: Mapping[str, float], names: SideNames = USUAL) -> Image.Image:
    """The dice's share of all the swings, and a bar for what each cause added to the Communist's chance in the end."""
    row, top, middle = 42, 140, _WIDTH / 2
    pen = Pen((0, 0, _WIDTH, top + row * len(causes) + 8), _SCALE, style.PAPER)
    pen.text((middle, 19), "What made the ups and downs", 21, weight="Bold")
    pen.rectangle((_LEFT, 58, _RIGHT, 76), style.INK)
    if dice:
        pen.rectangle((_LEFT, 58, _LEFT + (_RIGHT - _LEFT) * dice, 76), style.BLAST, style.INK, 1)
    pen.text((_LEFT, 46), f"Dice {dice:.0%}", 17, weight="Bold", anchor="lm")
    pen.text((_RIGHT, 46), f"Decisions {1 - dice:.0%}", 17, weight="Bold", anchor="rm")
    pen.text((middle, 102), "Whom they helped, on balance", 21, weight="Bold")
    left, right = (style.on_paper(names.colour(side)) for side in (COMMUNIST, ALLIED))
    pen.text((_LEFT, 128), names.people(COMMUNIST), 16, left, "Bold", "lm")
    pen.text((_RIGHT, 128), names.people(ALLIED), 16, right, "Bold", "rm")
    scale = (middle - _LEFT - 58) / max(0.25, *map(abs, causes.values()))
    for n, (name, gain) in enumerate(causes.items()):
        y, way, colour = top + row * (n + 0.5), -1 if gain > 0 else 1, left if gain > 0 else right
        tip, outward, inward = middle + way * max(1, abs(gain) * scale), *(("rm", "lm") if gain > 0 else ("lm", "rm"))
        pen.rectangle((_LEFT, y - 19, _RIGHT, y + 19), _UNPLAYED, radius=6)
        pen.rectangle((min(middle, tip), y - 12, max(middle, tip), y + 12), colour)
        pen.text((tip + way * 6, y), f"+{abs(gain):.0%}", 18, colour, "Bold", outward)
        pen.text((middle - way * 9, y), name, 18, anchor=inward, fit=middle - _LEFT - 16)
        pen.line([(middle, y - 19), (middle, y + 19)], style.INK, 1.2)
    return pen.finish()
