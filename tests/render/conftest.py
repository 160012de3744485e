from collections import defaultdict

import pytest

from render.pen import Pen
from render.sheet import Sheet


@pytest.fixture
def stamps(monkeypatch):
    """Every sprite that is stamped and the pixel of its corner, in order, for each picture that it is stamped on."""
    found, stamp = defaultdict(list), Sheet.stamp

    def recording(sheet, sprite, centre):
        found[sheet.box, sheet.scale].append((sprite, sheet.corner(sprite, centre)))
        stamp(sheet, sprite, centre)

    monkeypatch.setattr(Sheet, "stamp", recording)
    return found


@pytest.fixture
def written(monkeypatch):
    """Every line that a pen writes."""
    lines, write = [], Pen.text

    def recording(pen, at, text, *arguments, **more):
        lines.append(text)
        write(pen, at, text, *arguments, **more)

    monkeypatch.setattr(Pen, "text", recording)
    return lines
