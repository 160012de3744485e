"""Events that are really emitted, or were by a release, have the keys that mypy is told they have."""

import gzip
import json
from functools import cache
from typing import get_args, get_type_hints

import msgspec
import pytest

from engine.bayonet.model.events import BayonetEvent
from engine.core.event_kinds import CoreEvent, Moved
from engine.core.events import stamp
from engine.core.loading import files
from engine.table.catalogue import edition_of
from engine.tet.model.events import TetEvent
from tests.folders import FIXTURES
from tests.games import finished

MOVE = {"turn": 1, "type": "moved", "side": "allied", "unit": "a", "from": "0101", "to": "0102"}


@cache
def kinds_by_type(union):
    found = {}
    for kind in get_args(union):
        for type in get_args(get_type_hints(kind)["type"]):
            found.setdefault(type, []).append(kind)
    return found


def as_kind(event, kind):
    """Without any key that the kind does not declare, or None if one is missing or of the wrong type."""
    try:
        return msgspec.convert(event, kind)
    except msgspec.ValidationError:
        return None


def fits(event, union):
    return any(as_kind(event, kind) == event for kind in kinds_by_type(union).get(event["type"], ()))


def check(events, scenario):
    union = TetEvent if files.load(scenario).game == "tet" else BayonetEvent
    events = [*events, *(each["event"] for each in events if each["type"] == "disclosed")]
    assert events
    assert [each for each in events if not fits(each, union)] == []
    # The core reads a game's event as its own kind of that type, whatever else the game adds.
    shared = [(each, kind) for each in events for kind in kinds_by_type(CoreEvent).get(each["type"], ())]
    assert [each for each, kind in shared if not as_kind(each, kind)] == []


@pytest.mark.parametrize("path", sorted((FIXTURES / "release-1").glob("*.json.gz")), ids=lambda path: path.name)
def test_a_released_record_fits_the_kinds(path):
    check(json.loads(gzip.decompress(path.read_bytes()))["events"], path.name.removesuffix(".json.gz"))


def test_a_record_in_the_first_format_fits_the_kinds():
    check(json.loads((FIXTURES / "record-1.json").read_bytes())["events"], "tet-1968")


@pytest.mark.parametrize(
    ("scenario", "level"),
    [
        ("tutorial", "novice"),
        ("duc-co", "novice"),
        *(pytest.param(scenario, "random", marks=pytest.mark.soak) for scenario in files.built_in()),
    ],
)
def test_a_seeded_game_fits_the_kinds(scenario, level):
    check(finished(edition_of(files.load(scenario)), "7", level, level).record().events, scenario)


def test_a_whole_game_of_tet_fits_the_kinds(played):
    check(played.record().events, "tet-1968")


@pytest.mark.parametrize("change", [{"speed": 3}, {"to": 102}, {"type": "walked"}, {"type": "captured"}])
def test_an_event_that_strays_from_its_kind_is_noticed(change):
    assert fits(MOVE, TetEvent)
    assert not fits(MOVE | change, TetEvent)


def test_a_stamped_event_opens_with_its_turn_type_and_side_however_it_was_written():
    move = Moved({"unit": "a", "from": "0101", "to": "0102", "side": "allied", "type": "moved"})
    assert list(stamp(1, move, secret=True).items()) == [*MOVE.items(), ("audience", "allied")]
