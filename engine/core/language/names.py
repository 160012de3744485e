"""Units and hexes by the names that people give them. A near miss gets a suggestion, and is never guessed at."""

import re
from collections.abc import Iterable, Mapping

from rapidfuzz import fuzz, process

from engine.core.errors import Ambiguous, Illegal, Malformed
from engine.core.geometry.hexes import Hex
from engine.core.language.order_lists import field
from engine.core.language.punctuation import DASHES, is_harmless, plain
from engine.core.scenario import OFF_THE_MAP, Scenario
from engine.core.sides import SIDES, Side
from engine.core.text import clipped, fold, listed
from engine.core.text import quoted as quoted
from engine.core.views import Counter, View

_BETWEEN_DIGITS = re.compile(r"(?<=\d)[\W_]+(?=\d)")
_RANGE = re.compile(rf"\d[a-zA-Z]*[{DASHES}]\w")


class Names:
    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self._board = scenario.board
        self._units: dict[Side, dict[str, list[str]]] = {side: {} for side in SIDES}
        for unit in scenario.units.values():
            for key in dict.fromkeys(map(fold, (unit.name, *unit.aliases))):
                self._units[scenario.side_of[unit.id]].setdefault(key, []).append(unit.id)
        for id, side in scenario.side_of.items():
            self._units[side][fold(id)] = [id]
        formations = scenario.formations
        renamed = {old: formations[new] for old, new in scenario.setup.formation_aliases.items() if new in formations}
        self._formations = {fold(name): ids for name, ids in (formations | renamed).items()}
        places = self._board.places
        known = [
            *(name for unit in scenario.units.values() for name in (unit.id, unit.name, *unit.aliases)),
            *(name for place in places.values() for name in (place.name, *place.aliases)),
            *(area.name for area in scenario.setup.map.areas.values()),
            *formations,
            *renamed,
        ]
        self.spellings = spellings(known) | {self._board.whereabouts(hex): fold(places[hex].name) for hex in places}
        """Names that answer with their own punctuation, such as `Hue (1909)`."""
        self._breaks = {(fold(name), at) for name in known for at in _breaks(name)}

    def hex(self, name: str) -> Hex:
        if found := self._hex(name):
            self._check_digits(name)
            return found
        key, places = fold(name), self._board.place_names
        if key.isdigit():
            first, last = self._board.hexes[0], self._board.hexes[-1]
            several = " Give one hex." if _BETWEEN_DIGITS.search(name) else ""
            hint = _range_hint(name) or f"{several} Hexes run from {first} to {last}: column, then row."
            raise Malformed(f"There is no hex {clipped(name.strip(), 20)}.{hint}")
        if len(halves := {place.name for known, place in places.items() if key and known.startswith(key)}) == 2:
            raise Ambiguous(f"{quoted(name)} could be {listed(sorted(halves), 'or')}. Say which.")
        hint = suggestion(key, {known: place.name for known, place in places.items()})
        raise Malformed(f"There is no place called {quoted(name)}. {hint or 'Give a place or a hex number.'}")

    def units(self, name: str, side: Side, view: View) -> tuple[str, ...]:
        """One of a side's units or, given a hex, those of its stack that can still act."""
        key, hex = fold(name), self._hex(name)
        if hex or key in self._formations or key in self._units[side]:
            self._check_digits(name)
        if ids := self._units[side].get(key):
            if len(ids) > 1:
                choices = (f"{id} ({self._scenario.units[id].name})" for id in ids)
                raise Ambiguous(f"{quoted(name)} could be {listed(choices, 'or')}. Use the id on the counter.")
            return (ids[0],)
        members = [each for each in view.counters if each.id in self._formations.get(key, ()) and each.side == side]
        if members:
            return _ready_or_all(members)
        if stack := [counter for counter in view.stack(hex or "none") if counter.side == side]:
            return _ready_or_all(stack)
        if any(key in names for names in self._units.values()):
            raise Illegal(f"{quoted(name)} is an enemy unit. Order one of your own.")
        if hex:
            raise Illegal(f"You have no unit in {self._board.name(hex)}. Name a unit by the id on its counter.")
        hint = suggestion(key, {known: ids[0] for known, ids in self._units[side].items()})
        hint = (hint or "Use the id on its counter.") + _range_hint(name)
        raise Malformed(f"You have no unit called {quoted(name)}. {hint}")

    def could_be_units(self, name: str) -> bool:
        """If not, `units` would refuse it, at the cost of a search for what was meant."""
        key = fold(name)
        return key in self._formations or any(key in names for names in self._units.values()) or bool(self._hex(name))

    def area(self, name: str) -> str:
        areas = {fold(self._board.area[hex].name): self._board.area[hex].name for hex in self._board.neighbours}
        areas[fold(OFF_THE_MAP)] = OFF_THE_MAP
        key = fold(name).removeprefix("the").removesuffix("region")
        if found := areas.get(fold(name)) or areas.get(key):
            return found
        hint = suggestion(key, areas) or f"The regions are: {'; '.join(areas.values())}."
        raise Malformed(f"There is no region called {quoted(name)}. {hint}")

    def visible(self, name: str, view: View) -> Counter:
        """A unit of either side that this viewer can see. The answer never tells whether an unseen one exists."""
        key, seen = fold(name), {each.id: each for each in view.counters if each.id}
        if ids := [id for names in self._units.values() for id in names.get(key, ()) if id in seen]:
            return seen[ids[0]]
        hint = suggestion(key, {fold(id): id for id in seen}) or "Use the id on a counter that is face up to you."
        raise Malformed(f"You can see no unit called {quoted(name)}. {hint}")

    def locate(self, name: str, view: View) -> Hex:
        """The hex of a place, or of any unit that this viewer can see."""
        key = fold(name)
        ids = {id for names in self._units.values() for id in names.get(key, ())}
        seen = sorted((c.side != view.viewer, c.hex) for c in view.counters if c.id in ids and c.hex)
        if seen:
            return seen[0][1]
        if ids and not (len(key) == 4 and self._hex(name)):
            raise Illegal(f"{quoted(name)} is nowhere that you can see. Give a place or a hex number.")
        return self.hex(name)

    def _check_digits(self, name: str) -> None:
        """`d1-2` is not D12, nor `1/96` the 196th: a mark may part digits only where the name itself has one."""
        key = fold(name)
        if any((key, at) not in self._breaks for at in _breaks(name.replace(" ", ""))):
            mend = f"Write {key} if you mean that, or else name each one in full, with commas between."
            raise Malformed(f"The punctuation in {quoted(name)} could make it a range or a list. {mend}")

    def _hex(self, name: str) -> Hex | None:
        key = fold(name).removeprefix("hex")
        if len(key) in (3, 4) and key.zfill(4) in self._board.grid:
            return key.zfill(4)
        place = self._board.place_names.get(fold(name))
        return place.hex if place else None


def spellings(names: Iterable[str]) -> dict[str, str]:
    """A plain form for each name whose own punctuation would be refused in an order."""
    return {plain(name): fold(name) for name in names if not is_harmless(plain(name))}


def key_in(text: str, names: Iterable[str]) -> str:
    """The folded name that a slash command's field holds, where one of some names is expected."""
    return fold(field(text, spellings(names)))


def _ready_or_all(counters: list[Counter]) -> tuple[str, ...]:
    ready = [each for each in counters if each.ready]
    return tuple(each.id for each in ready or counters)


def _breaks(name: str) -> set[int]:
    """Where punctuation parts a name's digits, counted in letters of the folded name."""
    return {len(fold(name[: found.start()])) for found in _BETWEEN_DIGITS.finditer(name)}


def _range_hint(name: str) -> str:
    return " A dash is not read as a range: name each one, with commas between." if _RANGE.search(name) else ""


def suggestion(key: str, shown: Mapping[str, str]) -> str:
    """`Did you mean ...?` for a folded name, given what to show for each name that is known."""
    close = process.extract(key, list(shown), scorer=fuzz.ratio, limit=4, score_cutoff=65)
    names = [shown[known] for known, score, _ in close if score >= close[0][1] - 5]
    names = names or [name for known, name in shown.items() if len(key) > 2 and known.startswith(key)][:3]
    return f"Did you mean {listed(dict.fromkeys(names), 'or')}?" if names else ""
