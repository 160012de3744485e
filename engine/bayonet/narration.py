"""Events as stories."""

from collections.abc import Sequence

from engine.bayonet import wording
from engine.bayonet.theatre import Theatre
from engine.core.events import Event
from engine.core.ruleset import Line


def narrate(theatre: Theatre, events: Sequence[Event]) -> list[tuple[Event, Line]]:
    return [(event, line) for event in events if (line := wording.describe(theatre, event))]
