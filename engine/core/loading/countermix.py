"""Turns `types`, a `countermix`, what a scenario deploys, and what later files change, into a plain list of units."""

from dataclasses import dataclass, replace
from typing import Annotated, Any

from rapidfuzz import fuzz, process

from engine.core.errors import Faults, Route
from engine.core.loading import shapes
from engine.core.loading.documents import Node, finder, overlaid
from engine.core.loading.limits import items, keys
from engine.core.setup import Data, Text, Unit
from engine.core.text import clipped, fold

KEYS = ("types", "countermix", "deploy", "redeploy")
_MOST_NAMED = 2000
MOST_SIZE = 4_000_000
"""The characters that the deployed units may come to, since each has its own copy of what its type says."""
_START = ("at", "zone", "entries", "reserve", "turn")
_NEEDED = {"name", "force", "kind"}


class Counter(Unit, frozen=True, kw_only=True):
    type: Text


class Entry(Unit, frozen=True, kw_only=True):
    units: Annotated[tuple[Text, ...], items(500)]


class Parts(Data, frozen=True):
    """The keys and limits of what `deployed` reads. Any key of a unit may come from any of its three parts."""

    types: Annotated[dict[Text, Unit], keys(200)]
    countermix: Annotated[tuple[Counter, ...], items(1000)]
    deploy: Annotated[tuple[Entry, ...], items(500)]
    redeploy: Annotated[tuple[Entry, ...], items(500)]


@dataclass(frozen=True)
class Change(Node):
    """One key of a `units` mapping, as an entry of `redeploy`. It leaves alone whatever it does not mention."""

    takes_out: bool = False


def changes_in(units: Node) -> list[Node]:
    found: list[Node] = []
    faults = Faults()
    for name, node in units.entries.items():
        if not (node.null or isinstance(node.value, dict)):
            faults.add(node.says(f"{clipped(name, 40)} needs keys, as in {{at: 0715}}, or a ~ to remove it."))
        named = replace(node, value=[replace(node, value=name, null=False)], null=False)
        found.append(Change(node.entries | {"units": named}, node.file, node.line, node.built_in, False, node.removes))
    faults.check()
    return found


def deployed(root: Node, changes: list[str] | None = None, *, timed: bool = True) -> Node:
    """A unit is its type, then its counter, then its entry in `deploy`, or its last in `redeploy`, then any changes.

    Each built-in value that a user's file alters is added to `changes`. Unless `timed`, an `at` is never an entry.
    """
    root = root.without(*(key for key in (*KEYS, "units") if key in root.entries and root.entries[key].null))
    parts, faults = {key: root.entries.get(key, replace(root, value=[])) for key in (*KEYS, "units")}, Faults()
    for key in KEYS:
        if key in root.entries:
            with faults.at():
                shape = dict[str, dict[str, Any]] if key == "types" else list[dict[str, Any]]
                shapes.convert(parts[key].plain(), shape, key)
    faults.check()
    muster = _Muster(parts, faults, [] if changes is None else changes)
    for key in ("deploy", "redeploy"):
        for n, entry in enumerate(parts[key].items):
            names = entry.at(("units",)).items
            if not names:
                faults.add("An entry needs `units`: a list of ids and formations, as in [1/7, cidg1].", key, n, "units")
            for m, name in enumerate(names):
                muster.take(str(name.plain()), entry, (key, n, "units", m))
    faults.check()
    if not muster.units and not parts["units"].items:
        return root.without(*KEYS)
    units = [_timed(unit) if timed else unit for unit in muster.units.values()]
    listing = replace(parts["deploy" if "deploy" in root.entries else "units"], value=units)
    return replace(root, value=root.without(*KEYS).entries | {"units": listing})


class _Muster:
    """The units so far. A counter's key is its id, and a listed unit's is its place in the list."""

    def __init__(self, parts: dict[str, Node], faults: Faults, changes: list[str]) -> None:
        self._types, self._faults, self._changes = parts["types"].entries, faults, changes
        self.units: dict[str | int, Node] = dict(enumerate(parts["units"].items))
        self._listed, self._room, self._size = finder(parts["units"].items), _MOST_NAMED, 0
        self._named: dict[str, dict[str | int, Node]] = {}
        for n, counter in enumerate(parts["countermix"].items):
            if self._has_type(counter, ("countermix", n)):
                self._name(counter.text("id"), counter)
        self._counters = set(self._named)
        for key, unit in self.units.items():
            self._name(key, unit)

    def take(self, name: str, entry: Node, route: Route) -> None:
        found = self._find(name, entry, route[0] == "deploy")
        if (room := self._room - len(found)) < 0:
            self._refuse(f"No more than {_MOST_NAMED:,} units can be deployed.", route)
        self._room = room
        if not found:
            self._add(name, entry, route)
        for key, counter in found.items():
            if key in self.units and route[0] == "deploy":
                self._faults.add(f"{key} is deployed twice: also on line {self.units[key].line}.", *route)
            if isinstance(entry, Change) and entry.takes_out:
                self._note(entry, self.units.pop(key, None), "removed")
            elif key in self.units and (isinstance(entry, Change) or "type" not in counter.entries):
                self._put(key, self._changed(self.units[key], entry, name, route), route)
            else:
                self._put(key, overlaid(self._typed(counter), entry, []), route)
                self._note(entry, self.units[key], "added")

    def _find(self, name: str, entry: Node, from_countermix: bool) -> dict[str | int, Node]:
        """A change to a formation is to those of it that are in play, if any are."""
        found = self._named.get(name.lower(), {})
        if from_countermix:
            return {key: each for key, each in found.items() if isinstance(key, str)}
        if not found and (n := self._listed(name)) is not None and n in self.units:
            # A whole new unit called 33 is not a change to the thirty-third.
            is_new = name == str(n + 1) and (set(entry.entries) >= _NEEDED or "type" in entry.entries)
            return {} if is_new else {n: self.units[n]}
        in_play = {key: each for key, each in found.items() if key in self.units}
        return in_play if in_play and isinstance(entry, Change) else found

    def _add(self, name: str, entry: Node, route: Route) -> None:
        if isinstance(entry, Change) and ("type" in entry.entries or "force" in entry.entries):
            if "type" not in entry.entries or self._has_type(entry, route[:2]):
                unit = Node(
                    {"id": replace(entry.at(("units", 0)), value=name.lower())} | entry.entries, entry.file, entry.line
                )
                self._put(name.lower(), self._typed(unit), route)
                self._name(name.lower(), unit.without("units"))
                self._note(entry, unit, "added")
            return
        close = process.extractOne(name, list(self._named), scorer=fuzz.ratio, processor=fold, score_cutoff=75)
        alike = f" Did you mean {close[0]}?" if close else ""
        if route[0] == "deploy" or (self._counters and not isinstance(entry, Change)):
            self._faults.add(f"The countermix has no id or formation {clipped(name, 40)!r}.{alike}", *route)
        else:
            new = " To add one, give it a `name`, `force` and `kind` under `units`."
            self._faults.add(f"There is no unit or formation {clipped(name, 40)!r}.{alike or new}", *route)

    def _changed(self, unit: Node, entry: Node, name: str, route: Route) -> Node:
        """A new way to start takes the place of the old."""
        patch = entry.without("units")
        if "type" in patch.entries and self._has_type(entry, route[:2]):
            patch = replace(patch, value=self._typed(patch).entries)
        given = {key for key in _START if key in patch.entries and not patch.entries[key].null}
        waits = patch.text("reserve") in ("true", "1") or _has_turn(overlaid(unit, patch, []))
        if not isinstance(entry, Change):
            old = set(_START) if given else set()
        elif given & {"at", "zone"}:
            old = {"at", "zone", "entries", "reserve"} - given
        else:
            old = {"at", "zone"} if "entries" in given and waits else set()
        changed = overlaid(unit, patch, self._changes if isinstance(entry, Change) else [], ("units", name))
        return overlaid(unit.without(*old), patch, []) if old else changed

    def _typed(self, counter: Node) -> Node:
        return overlaid(self._types.get(counter.text("type")), counter, [])

    def _has_type(self, counter: Node, route: Route) -> bool:
        if counter.text("type") not in self._types:
            self._faults.add(f"`types` does not define {clipped(counter.text('type'), 40)!r}.", *route, "type")
        return counter.text("type") in self._types

    def _name(self, key: str | int, unit: Node) -> None:
        for name in filter(None, map(unit.text, ("id", "formation"))):
            self._named.setdefault(name.lower(), {})[key] = unit

    def _put(self, key: str | int, unit: Node, route: Route) -> None:
        self.units[key] = Node(unit.without("type", "units").value, unit.file, unit.line, unit.built_in)
        self._size += self.units[key].size
        if self._size > MOST_SIZE:
            self._refuse(f"Written out, the deployed units are limited to {MOST_SIZE:,} characters.", route)

    def _note(self, entry: Node, unit: Node | None, what: str) -> None:
        if unit and isinstance(entry, Change) and not entry.built_in:
            self._changes.append(f"units.{unit.text('id')}: {what}")

    def _refuse(self, cause: str, route: Route) -> None:
        self._faults.add(cause, *route[:2])
        self._faults.check()


def _has_turn(unit: Node) -> bool:
    return unit.text("turn").isdigit() and bool(unit.text("turn").strip("0"))


def _timed(unit: Node) -> Node:
    """A unit that comes later comes on where it would have started."""
    waits = _has_turn(unit) or unit.text("reserve") in ("true", "1")
    at = unit.entries.get("at")
    if not (waits and at and unit.text("at") and not at.null) or unit.entries.get("entries", at).items:
        return unit
    return replace(unit, value=unit.without("at").entries | {"entries": replace(at, value=[at])})
