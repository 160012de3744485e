"""Keys of a scenario that have no effect in any game. Files with them have always loaded, so they are warned of."""

from collections.abc import Collection, Iterable, Iterator
from itertools import chain
from typing import get_args, get_type_hints

from engine.core.errors import MOST_MISTAKES, Mistake, Route
from engine.core.loading.documents import Node
from engine.core.loading.files import Source
from engine.core.ruleset import Ruleset
from engine.core.scenario import Scenario
from engine.core.setup import SYMBOLS, Unit
from engine.core.text import clipped, listed
from engine.core.views import Mark

SET_BY_THE_LOADER = ("custom", "changes", "timetable")


def warnings(source: Source, rules: Ruleset) -> list[str]:
    """Each with its file and line."""
    scenario, own = rules.scenario, rules.doubts() if hasattr(rules, "doubts") else ()
    found = _told(source.root, chain(_of_setup(scenario, source.root), _of_lessons(scenario, rules), own))
    found += _of_countermix(scenario, source.written or source.root)
    return [*found[:MOST_MISTAKES], *([f"And {len(found) - MOST_MISTAKES} more."] if found[MOST_MISTAKES:] else [])]


def _told(root: Node, doubts: Iterable[Mistake]) -> list[str]:
    """Those that are about a value in a user's file, each with its line. A value that many units share is told once."""
    found: dict[object, str] = {}
    for route, cause in doubts:
        node = root.at(route)
        own = next((leaf for leaf in node.leaves() if not leaf.built_in), None)
        if own and node is not root.at(route[:-1]):
            found.setdefault((own.file, own.line, route[-1]), own.says(cause))
    return list(found.values())


def unknown(names: Iterable[str], known: Collection[str], what: str, *route: str | int) -> Iterator[Mistake]:
    """For the keys of a mapping, or the items of a list, that name nothing."""
    there = f" There {'is' if len(known) == 1 else 'are'} {listed(sorted(known))}." if 0 < len(known) <= 12 else ""
    for n, name in enumerate(names):
        if name not in known:
            step = name if isinstance(names, dict) else n
            yield Mistake((*route, step), f"{clipped(name, 40)!r} is not {what}, so it has no effect.{there}")


def unknown_name(name: str, known: Collection[str], what: str, *route: str | int) -> Iterator[Mistake]:
    return (Mistake(route, each.cause) for each in unknown([name] if name else [], known, what))


def _of_setup(scenario: Scenario, root: Node) -> Iterator[Mistake]:
    setup, map = scenario.setup, scenario.setup.map
    for key in SET_BY_THE_LOADER:
        yield Mistake((key,), f"`{key}` is worked out by the program, so it has no effect here.")
    for n, unit in enumerate(setup.units):
        yield from _of_unit(scenario, unit, root, ("units", n))
    areas = {area.name for area in map.areas.values()}
    for id, command in setup.commands.items():
        yield from unknown(command.areas, areas, "an area", "commands", id, "areas")
        yield from unknown(command.units, {*scenario.units, *scenario.formations}, "in play", "commands", id, "units")
    for alias, name in setup.formation_aliases.items():
        yield from unknown_name(name, scenario.formations, "a formation in play", "formation_aliases", alias)
    yield from unknown_name(
        map.art.home, {area.country for area in map.areas.values()}, "a country", "map", "art", "home"
    )
    yield from unknown(map.art.symbols, {each.kind for each in map.places}, "a kind of place", "map", "art", "symbols")
    if map.areas and not map.area_grid:
        yield Mistake(("map", "areas"), "`areas` has no effect without an `area_grid`.")
    for key in () if map.art.legend_box else ("credit", "garrisons"):
        yield Mistake(
            ("map", "art", key), f"`{key}` is shown in the legend, so it has no effect without a `legend_box`."
        )
    if map.art.trays_box and not map.art.status_box:
        yield Mistake(("map", "art", "trays_box"), "`trays_box` has no effect without a `status_box`.")


def _of_countermix(scenario: Scenario, written: Node) -> list[str]:
    """Changes to our types and counters that are not in play. A user's own may be kept in hand."""
    counters, causes = written.entries.get("countermix", written).items, dict[int, str]()
    in_play = [each for each in counters if each.text("id") in scenario.units]
    types = written.entries["types"].entries if "types" in written.entries else {}
    used = {*(each.text("type") for each in in_play), *(each.text("type") for each in written.at(("redeploy",)).items)}
    idle = [(each, f"No counter of this type is in play: {name}.") for name, each in types.items() if name not in used]
    idle += [(each, f"{each.text('id')} is not in play.") for each in counters if each.text("id") not in scenario.units]
    for node, cause in idle:
        if own := next((leaf for leaf in node.leaves() if node.built_in and not leaf.built_in), None):
            causes.setdefault(own.line, own.says(f"{cause} So this has no effect."))
    return list(causes.values())


def _of_lessons(scenario: Scenario, rules: Ruleset) -> Iterator[Mistake]:
    phases = [*rules.editor.phases, "setup", "over", "any"] if hasattr(rules, "editor") else None
    marks, verbs = get_args(get_type_hints(Mark)["kind"]), [verb.name for verb in rules.verbs]
    for n, lesson in enumerate(scenario.setup.lessons):
        yield from unknown_name(lesson.phase, phases or [lesson.phase], "a phase", "lessons", n, "phase")
        yield from unknown_name(lesson.until, marks, "a kind of mark", "lessons", n, "until")
        yield from unknown_name(lesson.offers, verbs, "an order", "lessons", n, "offers")


def _of_unit(scenario: Scenario, unit: Unit, root: Node, route: Route) -> Iterator[Mistake]:
    causes, turns = {}, scenario.setup.turns
    if unit.at and unit.zone:
        causes["zone"] = "it has `at` too, so its `zone` has no effect."
    if unit.turn and unit.entries and unit.zone:
        causes["zone"] = "it has `entries` too, so its `zone` has no effect."
    if unit.entries and (unit.at or not (unit.turn or unit.reserve)):
        causes["entries"] = "it starts on the map, so its `entries` have no effect. Give it a `turn`, and no `at`."
    if unit.turn > turns:
        causes["turn"] = f"the game ends with turn {turns}, so it never arrives."
    if unit.id not in scenario.units:
        cutter = root.at(("map", "part")).file
        own = [key for key in ("at", "zone", "entries") if root.at((*route, key)).file == cutter]
        causes = dict.fromkeys(own, "it starts outside the map's `part`, so it is left out.")
    for key, cause in causes.items():
        yield Mistake((*route, key), f"Unit {unit.id}: {cause}")
    if unit.zone and not unit.zone.next_to:
        yield Mistake((*route, "zone", "within"), "`within` has no effect without `next_to`.")
    if unit.symbol not in SYMBOLS:
        cause = f"There is no symbol {unit.symbol!r}, so an empty box is drawn. There are {listed(SYMBOLS)}."
        yield Mistake((*route, "symbol"), cause)


def of_units(scenario: Scenario, traits: Collection[str], ratings: Collection[str]) -> Iterator[Mistake]:
    """Given the traits and ratings that a game reads."""
    for n, unit in enumerate(scenario.setup.units):
        yield from unknown(unit.traits, traits, "a trait in this game", "units", n, "traits")
        yield from unknown(unit.ratings, ratings, "a rating in this game", "units", n, "ratings")
