"""The situation map: who leads, who holds each place, the fights and the forces, made to be read on a phone.

Its lengths are in the pixels of a phone's screen, and not in hexes, so that its lettering never shrinks with the map.
"""

import math
from collections import Counter as Tally
from collections.abc import Iterable
from functools import lru_cache

from PIL import Image

from engine.core.geometry.hexes import Hex, Point
from engine.core.scenario import Scenario
from engine.core.setup import Box
from engine.core.side_names import SideNames
from engine.core.sides import ALLIED, COMMUNIST, SIDES, Side
from engine.core.text import clipped
from engine.core.views import Mark, View
from render import framing, style
from render.background.ground import Ground
from render.overlays import headings, marks
from render.overlays.callouts import PLACE, SIGN, Callouts, Label
from render.pen import Pen, around, contains, middle, stacked, star
from render.sheet import Sheet

WIDTH, SCALE = 390, 2
"""Its width on a phone, and its own pixels to each of the phone's."""

_TALLEST, _SHORTEST = 540, 260
_LEAST_SPAN, _MARGIN, _SNAP = 10, 1, 2
"""In hexes. The frame moves in steps, so that it holds still from one post to the next."""
_TYPE, _LARGE_TYPE = 13.5, 16
_FEW = 6
"""Up to this many places are held, names are larger. Up to twice as many, those that nobody holds are named too."""
_MOST_LABELS = 70
"""A page has no room for more."""
_COUNTED_FROM = 20
"""A hex this wide has room to say how many counters it holds."""
_FORCE: dict[Side, tuple[str, str]] = {COMMUNIST: ("#c4161d", "#ffffff"), ALLIED: ("#9cc3f5", "#10233f")}
_FACE_DOWN: dict[Side, tuple[str, str]] = {COMMUNIST: ("#3d2a2a", "#ffffff"), ALLIED: style.BACK[ALLIED]}


def draw(scenario: Scenario, ground: Ground, view: View, heading: str) -> Image.Image:
    plot = _Plot(scenario, ground, view)
    plot.moves()
    plot.signs()
    plot.labels()
    return stacked(
        headings.scoreboard(view, heading, scenario.setup.turns, WIDTH * SCALE), plot.sheet.image, _key(view)
    )


def _frame(scenario: Scenario, view: View, bounds: Box) -> Box:
    """The part of the map that is in use, widened to the page's shape."""
    used = {
        *scenario.fixed.values(),
        *(counter.hex for counter in view.counters if counter.hex),
        *(marker.hex for marker in view.markers),
        *(mark.hexes[-1] for mark in view.marks),
    }
    xs, ys = zip(*map(scenario.board.grid.centre, used or scenario.board.hexes), strict=True)
    left, top = (math.floor((min(each) - _MARGIN) / _SNAP) * _SNAP for each in (xs, ys))
    right, bottom = (math.ceil((max(each) + _MARGIN) / _SNAP) * _SNAP for each in (xs, ys))
    box = max(left, bounds[0]), max(top, bounds[1]), min(right, bounds[2]), min(bottom, bounds[3])
    height = box[3] - box[1]
    width = max(box[2] - box[0], min(_LEAST_SPAN, bounds[2] - bounds[0]), height * WIDTH / _TALLEST)
    box = framing.inside(around(middle(box), width / 2, max(height, width * _SHORTEST / WIDTH) / 2), bounds)
    # Where the map has a coast, what lies past its edge is drawn as sea: so all the spare room goes to one side.
    spare = max(0, bounds[0] - box[0]) if scenario.board.map.art.land else 0
    return box[0] + spare, box[1], box[2] + spare, box[3]


def _is_journey(mark: Mark) -> bool:
    """An advance is too short to see, and its fight's result tells of it."""
    return mark.kind in marks.TRAVEL and not mark.in_combat


class _Plot:
    def __init__(self, scenario: Scenario, ground: Ground, view: View) -> None:
        self.board, self.view, self.names = scenario.board, view, view.names
        self.box = _frame(scenario, view, ground.geography.bounds)
        self.pitch = WIDTH / (self.box[2] - self.box[0])
        under = ground.sketch(self.box, self.pitch * SCALE)
        self.pen = Pen((0, 0, WIDTH, under.height / SCALE), SCALE, style.PAPER, fine=1)
        self.pen.sheet.paste(under)
        self.sheet = Sheet(self.pen.sheet, self.pen.box, SCALE)
        self.callouts = Callouts(*self.pen.box[2:])
        self.holders = {marker.hex: None if marker.vacant else marker.side for marker in view.markers}
        self.blows = marks.blows(view)
        self.places = [*self.holders, *(self.board.places if len(self.holders) <= 2 * _FEW else ())]
        self.type = _LARGE_TYPE if len(self.holders) <= _FEW else _TYPE
        self.square = round(max(6, min(22, self.pitch * 0.62)))
        self.radius = max(6.5, self.square * 0.9)

    def at(self, hex: Hex) -> Point:
        x, y = self.board.grid.centre(hex)
        return (x - self.box[0]) * self.pitch, (y - self.box[1]) * self.pitch

    def moves(self) -> None:
        for mark in dict.fromkeys(self.view.marks):
            if _is_journey(mark):
                path = (mark.hexes[0], mark.hexes[-1]) if mark.kind == "flight" else mark.hexes
                colour = style.on_paper(self.names.colour(mark.side))
                self.pen.line([self.at(hex) for hex in path], colour + "70", max(2, self.square / 5))

    def signs(self) -> None:
        for hex, mark in self.blows.items():
            radius = self.radius + (4 if hex in self.holders else 2)
            self._sign(
                _burst(mark.side, radius, self.names) if mark.kind == "attack" else _shell(radius - 2), self.at(hex)
            )
        for hex in dict.fromkeys(self.places):
            self._sign(_place(self.holders.get(hex), self.radius, self.names), self.at(hex))
        forces = Tally((each.hex, each.side) for each in self.view.counters if each.hex)
        seen = {(each.hex, each.side) for each in self.view.counters if each.id}
        for (hex, side), count in forces.items():
            x, y = self.at(hex)
            if all((hex, each) in forces for each in SIDES):
                x += self.square / 2 * (1 if side == ALLIED else -1)
            figure = str(count) if self.pitch >= _COUNTED_FROM else ""
            self._sign(_force(side, (hex, side) in seen, figure, self.square, self.names), (x, y))

    def labels(self) -> None:
        """Every held place and every attack is named. A bombardment or an idle place is, if there is room close by."""
        attacked = [hex for hex, mark in self.blows.items() if mark.kind == "attack"]
        named = list(dict.fromkeys((*self.holders, *attacked)))
        if len(named) > _MOST_LABELS:
            named = list(dict.fromkeys((*attacked, *self.holders)))[:_MOST_LABELS]
        needed = {hex: self._label(hex, self.radius + 5, WIDTH) for hex in named}
        for label in needed.values():
            self.callouts.keep_clear(around(label.anchor, self.radius, self.radius), PLACE)
        arranged = self.callouts.arrange(list(needed.values()))
        spots = {hex: arranged.get(label) for hex, label in needed.items()}
        for hex in (*self.blows, *self.places):
            if hex not in spots and contains(self.pen.box, around(self.at(hex), 1, 1)):
                reach = (self.radius + 5, 70) if hex in self.blows else (5, 13)
                spots[hex] = self.callouts.place(self._label(hex, *reach))
        for hex, spot in spots.items():
            if spot and (hex in needed or hex in self.blows):
                self.pen.line([marks.towards(self.at(hex), spot.end, self.radius), spot.end], style.INK, 1.3)
        for hex, spot in spots.items():
            if spot:
                self.sheet.stamp(self._lettered(hex), middle(spot.box))

    def _sign(self, sprite: Image.Image, at: Point) -> None:
        self.sheet.stamp(sprite, at)
        self.callouts.keep_clear(around(at, sprite.width / SCALE / 2 - 1, sprite.height / SCALE / 2 - 1), SIGN)

    def _label(self, hex: Hex, nearest: float, farthest: float) -> Label:
        sprite = self._lettered(hex)
        return Label(self.at(hex), (sprite.width / SCALE, sprite.height / SCALE), nearest, farthest)

    def _lettered(self, hex: Hex) -> Image.Image:
        """A result goes beside its name, or under it if both would not fit between the hex and the page's edge."""
        words, x = tuple(self._words(hex)), self.at(hex)[0]
        level = _chips(words, self.type, False)
        return level if level.width / SCALE + 2 * self.radius < min(x, WIDTH - x) else _chips(words, self.type, True)

    def _words(self, hex: Hex) -> Iterable[marks.Tag]:
        if hex in self.board.places or hex in self.holders:
            name, holder = clipped(self.board.name(hex), 26), self.holders.get(hex)
            yield (name, *style.held(self.names, holder)) if holder else (name, "", style.FAINT)
            if hex in self.holders and not holder and hex not in self.blows:
                yield "empty", style.PAPER, style.INK
        if mark := self.blows.get(hex):
            yield marks.result(mark), style.BLOW[mark.kind], style.INK


@lru_cache(maxsize=512)
def _chips(chips: tuple[marks.Tag, ...], size: float, in_rows: bool) -> Image.Image:
    widths = [style.width(text, size, "Bold" if ground else "Italic") + 5 for text, ground, _ in chips]
    height = size + 1.5
    if in_rows:
        widths = [max(widths)] * len(chips)
        whole = math.ceil(widths[0]), height * len(chips)
    else:
        whole = math.ceil(sum(widths)), height
    pen, left, top = Pen((0, 0, *whole), SCALE), 0.0, 0.0
    for (text, ground, ink), width in zip(chips, widths, strict=True):
        if ground:
            edge = style.mix(ground, style.INK, 0.35)
            pen.rectangle((left, top, left + width - 0.25, top + height - 0.25), ground, edge, 0.5, 2.5)
        pen.text((left + width / 2, top + height / 2), text, size, ink, "Bold" if ground else "Italic")
        left, top = (left, top + height) if in_rows else (left + width, top)
    return pen.finish()


@lru_cache(maxsize=64)
def _place(holder: Side | None, radius: float, names: SideNames) -> Image.Image:
    radius = radius if holder else 3
    pen = Pen(around((0, 0), radius + 1, radius + 1), SCALE, fine=3)
    if holder:
        pen.disc((0, 0), radius, style.held(names, holder)[0], style.on_paper(names.colour(holder)), 1.6)
    else:
        pen.disc((0, 0), radius, style.FAINT)
    return pen.finish()


@lru_cache(maxsize=256)
def _force(side: Side, seen: bool, figure: str, size: float, names: SideNames) -> Image.Image:
    pen = Pen(around((0, 0), size / 2 + 1, size / 2 + 1), SCALE, fine=3)
    if colour := names.own_colour(side):
        ground, ink = (colour, style.ink_on(colour)) if seen else _face_down(colour)
    else:
        ground, ink = _FORCE[side] if seen else _FACE_DOWN[side]
    pen.rectangle(around((0, 0), size / 2 + 0.5, size / 2 + 0.5), ground, ink, 0.9, 1)
    pen.text((0, 0), figure, size * 0.95, ink, "Bold", fit=size - 1)
    return pen.finish()


def _face_down(colour: str) -> tuple[str, str]:
    """So small a sign needs a greater change than a counter's back has."""
    ground = style.mix(colour, "#000000" if style.contrast(colour, "#000000") > 2.5 else style.WHITE, 0.55)
    return ground, style.ink_on(ground)


@lru_cache(maxsize=64)
def _burst(side: Side, radius: float, names: SideNames) -> Image.Image:
    pen = Pen(around((0, 0), radius + 2, radius + 2), SCALE, fine=3)
    pen.polygon(star((0, 0), radius + 1, radius * 0.72, 10), style.BLAST, style.on_paper(names.colour(side)), 1.1)
    return pen.finish()


@lru_cache(maxsize=32)
def _shell(radius: float) -> Image.Image:
    pen = Pen(around((0, 0), radius + 1, radius + 1), SCALE, fine=3)
    pen.disc((0, 0), radius, style.BLOW["strike"], style.INK, 0.6)
    return pen.finish()


@lru_cache(maxsize=8)
def _route(side: Side, names: SideNames) -> Image.Image:
    pen = Pen((0, 0, 16, 2.5), SCALE, style.mix(style.on_paper(names.colour(side)), style.PAPER, 0.5))
    return pen.finish()


def _key(view: View) -> Image.Image:
    """It has only the signs that are on the map."""
    on_map = [each for each in view.counters if each.hex]
    return _drawn_key(
        frozenset(marker.side for marker in view.markers if not marker.vacant),
        frozenset((each.side, bool(each.id)) for each in on_map),
        frozenset((mark.kind, mark.side) for mark in marks.blows(view).values())
        | {("move", mark.side) for mark in view.marks if _is_journey(mark)},
        view.names,
    )


@lru_cache(maxsize=32)
def _drawn_key(
    holders: frozenset[Side], forces: frozenset[tuple[Side, bool]], deeds: frozenset[tuple[str, Side]], names: SideNames
) -> Image.Image:
    entries = [(_place(side, 6, names), f"{names.adjective(side)}-held") for side in sorted(holders)]
    entries += [
        (_force(side, seen, "", 9, names), f"{names.adjective(side)} units" if seen else "Face down")
        for side, seen in sorted(forces)
    ]
    entries += [
        (_burst(side, 7, names), f"{names.adjective(side)} attack") for kind, side in sorted(deeds) if kind == "attack"
    ]
    entries += [(_shell(6), "Bombardment")] if any(kind == "strike" for kind, _ in deeds) else []
    entries += [
        (_route(side, names), f"{names.adjective(side)} move") for kind, side in sorted(deeds) if kind == "move"
    ]
    pen = Pen((0, 0, WIDTH, 8 + 18 * math.ceil(len(entries) / 3)), SCALE, style.PAPER, fine=1)
    sheet = Sheet(pen.sheet, pen.box, SCALE)
    for index, (sprite, text) in enumerate(entries):
        x, y = 15 + 126 * (index % 3), 13 + 18 * (index // 3)
        sheet.stamp(sprite, (x, y))
        pen.text((x + 12, y), text, _TYPE, anchor="lm", fit=101)
    return sheet.image
