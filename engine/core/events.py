"""What happened, and who may know it.

An event is a JSON object with `turn`, `type` and `side`. One with an `audience` is that side's secret.
"""

from collections.abc import Iterable
from typing import Any

from engine.core.setup import canonical
from engine.core.sides import UMPIRE, Side, Viewer

Event = dict[str, Any]

REVELATIONS = ("revealed", "removed", "disclosed")
"""The types of event that show a side something it did not know."""


def event(turn: int, type: str, side: Side, details: dict[str, Any], *, secret: bool = False) -> Event:
    return {"turn": turn, "type": type, "side": side, **details, **({"audience": side} if secret else {})}


def disclosure(turn: int, secret: Event) -> Event:
    """Make an earlier secret public. Those who were kept from it are now given the event itself."""
    return event(turn, "disclosed", secret["side"], {"event": {k: v for k, v in secret.items() if k != "audience"}})


def blow(event: Event) -> str:
    """`attack` or `bombardment`, if the event is one or declares one."""
    if event["type"] == "declared":
        return "attack" if any(event.get(key) for key in ("units", "maneuver", "assault")) else "bombardment"
    return str(event["type"]) if event["type"] in ("attack", "bombardment") else ""


def seen_by(viewer: Viewer, events: Iterable[Event]) -> list[Event]:
    """The events that a viewer may know. A secret leaves nothing in its place."""
    seen = []
    for each in events:
        knew = viewer in (each["side"], UMPIRE)
        if each["type"] == "disclosed":
            if not knew:
                seen.append(each["event"])
        elif knew or "audience" not in each:
            seen.append(each)
    return seen


def unsequenced(events: Iterable[Event]) -> list[Event]:
    """Put a draft's events in an order that does not tell in what sequence its orders were given.

    Each unit's own events stay in sequence.
    """
    return sorted(events, key=lambda each: (0, each["unit"]) if "unit" in each else (1, canonical(each)))
