"""What stands in each hex, from the top down: a tab with its number and result, its counters, and its name.

Each hex keeps to its own cell, a rectangle that touches no other's, so that nothing here can cover anything else.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.core.geometry.hexes import Hex, Point
from engine.core.scenario import Scenario
from engine.core.setup import Box, Force
from engine.core.side_names import SideNames
from engine.core.sides import Side
from engine.core.views import Counter, Mark, Marker, View
from render import style
from render.background.geography import NAME_HEIGHT, TAB_HEIGHT, Name, cell
from render.overlays import counters, marks
from render.overlays.sprites import Burst, ColouredNameplate, Letter, Nameplate, Sprite, Stack, Tab
from render.pen import around, overlap
from render.sheet import Sheet

_TALLEST_TAB = 0.24
_EASY_SQUARE, _EASY_STRIP = 0.52, 0.16
"""The heights below which counters get hard to read, and the tab gives way to them."""


class Stamp(NamedTuple):
    """A sprite, and where it goes."""

    sprite: Sprite
    hex: Hex
    at: Point
    left: float = -math.inf
    right: float = math.inf

    def centre(self, width: float) -> Point:
        """As near to `at` as keeps it between `left` and `right`."""
        return max(self.left + width / 2, min(self.at[0], self.right - width / 2)), self.at[1]


class _Spot(NamedTuple):
    hex: Hex
    centre: Point
    cell: Box
    is_named: bool


def draw(sheet: Sheet, scenario: Scenario, names: Sequence[Name], view: View, letters: Mapping[Hex, str]) -> None:
    for stamp in layout(scenario, names, view, letters, sheet.box):
        picture = stamp.sprite.picture(sheet.scale)
        sheet.stamp(picture, stamp.centre(picture.width / sheet.scale))


def layout(
    scenario: Scenario, names: Sequence[Name], view: View, letters: Mapping[Hex, str], box: Box | None = None
) -> Iterator[Stamp]:
    """What shows on the map, or in a box of it, from the bottom up. It draws nothing."""
    board, sides, invader = scenario.board, view.names, view.conventions.invader
    colours = marks.plate_colours(invader, sides)
    stacks: dict[Hex, list[Counter]] = {}
    for counter in view.counters:
        if counter.hex:
            stacks.setdefault(counter.hex, []).append(counter)
    blows, markers = marks.blows(view), {marker.hex: marker for marker in view.markers}
    taken = {*stacks, *blows, *letters}
    for hex in sorted(taken):
        centre = board.grid.centre(hex)
        if not box or overlap(box, around(centre, 0.6, 0.6)):
            spot, stack = _Spot(hex, centre, cell(board.grid, hex), hex in board.places), tuple(stacks.get(hex, ()))
            yield from _remembered(spot, stack, scenario.setup.forces, blows.get(hex), letters.get(hex, ""), sides)
    for name in names:
        if not box or overlap(box, name.box):
            filled = tuple(each for hex, each in name.cells if hex in taken)
            yield _name(name, markers.get(name.place.hex), filled, invader, colours)


@lru_cache(maxsize=4096)
def _remembered(
    spot: _Spot, stack: tuple[Counter, ...], forces: tuple[Force, ...], blow: Mark | None, letter: str, sides: SideNames
) -> tuple[Stamp, ...]:
    """Few cells change from one view to the next."""
    return tuple(_cell(spot, counters.faces(stack, {force.id: force for force in forces}, sides), blow, letter))


def _cell(spot: _Spot, faces: tuple[counters.Face, ...], blow: Mark | None, letter: str) -> Iterator[Stamp]:
    hex, (x, y), (left, top, right, bottom), named = spot
    lone_letter = letter and not faces
    if lone_letter:
        yield Stamp(Letter(letter), hex, (x, y))
    elif not faces and blow and not named:
        yield Stamp(Burst("strike" if blow.kind == "strike" else "attack"), hex, (x, y + 0.08))
    room = bottom - top - (NAME_HEIGHT if named else 0)
    spare = room - max(_EASY_SQUARE, _EASY_STRIP * len(faces))
    tags = [(letter, style.INK, "#ffffff")] if letter and faces else []
    tags += [(marks.result(blow), style.BLOW[blow.kind], style.INK)] if blow else []
    # A name says which hex it is as well as a number does, so a named hex is numbered only if there is room.
    has_room = not tags and spare >= TAB_HEIGHT - 0.01
    numbered = has_room if named else len(tags) < 2
    if tags or (numbered and faces):
        height = max(TAB_HEIGHT, min(_TALLEST_TAB, spare)) if tags and not lone_letter else TAB_HEIGHT
        tab = Tab(hex if numbered else "", tuple(tags), round(right - left, 3), round(height, 3))
        yield Stamp(tab, hex, (x, top + height / 2))
        top, room = top + height, room - height
    if faces:
        stack = Stack(faces, round(min(0.92, right - left - 0.03), 3), round(room - 0.01, 3))
        yield Stamp(stack, hex, (x, top + counters.height(faces, stack.height) / 2))


@lru_cache(maxsize=1024)
def _name(
    name: Name, marker: Marker | None, filled: tuple[Box, ...], invader: Side, colours: tuple[str, str] | None
) -> Stamp:
    """A long name spreads into the hexes on either side, if they are empty."""
    x = name.at[0]
    left = max([name.box[0], *(each[2] for each in filled if each[2] < x)])
    right = min([name.box[2], *(each[0] for each in filled if each[0] > x)])
    seized, garrison = (marker.is_held_by(invader), marker.defence) if marker else (False, 0)
    parts = name.place.name, seized, garrison, round(right - left, 3), invader
    plate = ColouredNameplate(*parts, colours) if colours else Nameplate(*parts)
    return Stamp(plate, name.place.hex, name.at, left, right)
