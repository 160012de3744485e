"""What a scenario calls its sides, and their colours. Orders, records and files always say `communist` and `allied`."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Final

from msgspec import Struct

from engine.core.errors import ScenarioError
from engine.core.setup import Setup, SideStyle
from engine.core.sides import ALLIED, COMMUNIST, PEOPLE, SIDES, Side, opponent
from engine.core.text import fold

_USUAL_WORD = re.compile(r"\b(?:Communists?|Allie[sd]|NVA)\b")
_MENTION = r"""
    (?P<the>\b[Tt]he\ )(?P<one>Communist|NVA)(?=['’]s\b|\ (?:scores|seizes|follows|has|is)\b)
  | \b(?P<people>Communists|Allies)\b(?P<whose>['’](?!\w))?
  | (?P<article>\b[Aa]n?\ )?\b(?P<adjective>Communist|Allied)\b
"""
_VOWEL_SOUND = re.compile(r"[AEFHILMNORSX][A-Z0-9]{0,2}\b|(?i:(?!eu|uni|u[bgkrst][aeiour]|u[a-z]?\b|one\b)[aeiou])")


class _Named(Struct, frozen=True):
    people: str
    adjective: str
    colour: str


class SideNames(Struct, frozen=True, cache_hash=True):
    """
    >>> names = SideNames(allied=_Named("Royalists", "Royalist", "#ffffff"), kept=("Allied HQ",))
    >>> names.reword("The Allies' turn: an Allied unit joins Allied HQ.")
    "The Royalists' turn: a Royalist unit joins Allied HQ."
    """

    communist: _Named = _Named(PEOPLE[COMMUNIST], "Communist", "#b3141b")
    allied: _Named = _Named(PEOPLE[ALLIED], "Allied", "#1c4f9c")
    kept: tuple[str, ...] = ()
    """The scenario's own names that have a usual word in them, such as a unit's."""

    @classmethod
    def of(cls, setup: Setup) -> "SideNames":
        if not setup.sides:
            return USUAL
        first, second = (_styled(USUAL._named(side), setup.sides.get(side, SideStyle())) for side in SIDES)
        own = {first.people, first.adjective, second.people, second.adjective, *_own_names(setup)}
        kept = (name for name in own if _USUAL_WORD.search(name) and not _USUAL_WORD.fullmatch(name))
        return cls(first, second, tuple(sorted(kept, key=lambda name: (-len(name), name))))

    def _named(self, side: Side) -> _Named:
        return self.communist if side == COMMUNIST else self.allied

    def people(self, side: Side) -> str:
        """As in `the Allies attack`."""
        return self._named(side).people

    def possessive(self, side: Side) -> str:
        """As in `the Allies' orders`."""
        people = self.people(side)
        return f"{people}'" if people.endswith("s") else f"{people}'s"

    def adjective(self, side: Side) -> str:
        """As in `Allied movement`."""
        return self._named(side).adjective

    def colour(self, side: Side) -> str:
        """As in `#1c4f9c`."""
        return self._named(side).colour

    def own_colour(self, side: Side) -> str | None:
        """None if it is the usual one, of which each front end has its own shades."""
        return None if self.colour(side) == USUAL.colour(side) else self.colour(side)

    def is_renamed(self, side: Side) -> bool:
        return (self.people(side), self.adjective(side)) != (USUAL.people(side), USUAL.adjective(side))

    def side_called(self, name: str) -> Side | None:
        """The side that a person means by its id, or by either of the scenario's words for it."""
        called = (side for side in SIDES if fold(name) in map(fold, (side, self.people(side), self.adjective(side))))
        return next(called, None)

    @property
    def key(self) -> str:
        """Which value of a command's `side` is which, or nothing if the sides have their usual names."""
        meanings = (f"`{side}` means the {self.people(side)}" for side in SIDES if self.is_renamed(side))
        return f"In commands, {words}." if (words := " and ".join(meanings)) else ""

    def reword(self, text: str) -> str:
        """One of the games' own sentences, in these names. Never pass it what a person wrote."""
        if self is USUAL or not _USUAL_WORD.search(text):
            return text
        return _mentions(self.kept).sub(self._renamed, text)

    def _renamed(self, mention: re.Match[str]) -> str:
        word = mention["one"] or mention["people"] or mention["adjective"]
        side: Side = ALLIED if word in ("Allies", "Allied") else COMMUNIST
        if not word or not self.is_renamed(side):
            return mention[0]
        if mention["people"]:
            return self.possessive(side).replace("'", mention["whose"]) if mention["whose"] else self.people(side)
        adjective = self.adjective(side)
        if mention["one"]:
            return f"{mention['the']}{adjective} {'side' if word == 'NVA' else 'player'}"
        if mention["article"]:
            return f"{mention['article'][0]}{'n' if _VOWEL_SOUND.match(_unaccented(adjective)) else ''} {adjective}"
        return adjective


USUAL: Final = SideNames()


def check_sides(setup: Setup) -> None:
    """Raise ScenarioError unless a person can tell the sides apart, by name and by colour."""
    names = SideNames.of(setup)
    for side, style in reversed(setup.sides.items()):
        other = opponent(side)
        for key, word in ("name", style.name), ("adjective", names.adjective(side)):
            at = "sides", side, key if style.adjective else "name"
            if word and fold(word) in (fold(names.people(other)), fold(names.adjective(other))):
                if style.name or style.adjective:
                    raise ScenarioError(f"Both sides are called {word!r}. Give each its own {key}.", *at)
            elif word and USUAL.side_called(word) == other:
                raise ScenarioError(f"{word!r} means the `{other}` side in commands. Choose another {key}.", *at)
        if style.colour and names.colour(side) == names.colour(other):
            raise ScenarioError(f"Both sides are {style.colour}. Give each its own colour.", "sides", side, "colour")


def _styled(usual: _Named, style: SideStyle) -> _Named:
    people = style.name or usual.people
    adjective = style.adjective or (usual.adjective if people == usual.people else people.removesuffix("s") or people)
    return _Named(people, adjective, (style.colour or usual.colour).lower())


def _own_names(setup: Setup) -> Iterator[str]:
    map = setup.map
    yield from (setup.title, map.name, *(area.country for area in map.areas.values()))
    yield from (unit.formation for unit in setup.units)
    for named in (setup.units, setup.forces, map.places, map.roads, map.rivers):
        yield from (each.name for each in named)
    for table in (map.areas, map.terrain, setup.commands):
        yield from (each.name for each in table.values())
    yield from (terrain.note for terrain in map.terrain.values())


def _unaccented(word: str) -> str:
    return word if word.isascii() else fold(word)


@lru_cache(maxsize=64)
def _mentions(kept: tuple[str, ...]) -> re.Pattern[str]:
    """A kept name matches first, with any article before it, and so hides the usual word inside it."""
    own = "".join(rf"(?:\b(?:[Aa]n?|[Tt]he)\ )?(?<!\w){re.escape(name)}(?!\w) | " for name in kept)
    return re.compile(own + _MENTION, re.VERBOSE)
