"""Users' scenario files and corrections: checked until they are known to play."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct, structs

from engine.core.computer.playouts import DeadEnd
from engine.core.errors import MOST_MISTAKES, Faults, ScenarioError
from engine.core.loading import countermix, files, limits, shapes, totals
from engine.core.loading.documents import Node, parse
from engine.core.rules import doubts
from engine.core.ruleset import DRAW
from engine.core.setup import MOST_CHANGES, Setup
from engine.core.text import clipped, counted, fold, listed
from engine.table.catalogue import Edition, edition_of
from engine.table.matches.log import Identity
from engine.table.matches.match import Match
from engine.table.players import idle
from engine.table.registry import rulesets

_ONCE_FREE = frozenset({"i-corps"})
"""Ids of built-ins that an earlier release let a server take. There, the server's own file goes first."""


class Upload(Struct, frozen=True):
    """A file that a guild keeps."""

    name: str
    """A scenario's id, or the game or scenario that the file corrects."""
    title: str
    is_correction: bool
    data: bytes


class Receipt(NamedTuple):
    upload: Upload
    changes: tuple[str, ...]
    warnings: tuple[str, ...]
    setup: Setup | None
    """The scenario that it makes, unless it corrects several."""


class Examined(NamedTuple):
    """A file that can be played."""

    editions: list[Edition]
    """Its scenario, or each built-in one that it corrects."""
    warnings: list[str]
    """What in it has no effect or is seldom meant, each with its file and line."""
    upload: Upload | None = None

    @property
    def changes(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(change for each in self.editions for change in each.setup.changes))


def _assemble(
    document: Node,
    folder: Path | None = None,
    corrections: Sequence[Node] = (),
    unused: list[Node] | None = None,
    *,
    first_reading: bool = False,
) -> files.Source:
    types = {name: rules.tables_type for name, rules in rulesets().items() if hasattr(rules, "tables_type")}
    return files.assemble(document, folder, corrections, unused, types, first_reading=first_reading)


def checked(source: files.Source, options: Sequence[str] = (), *, limited: bool = True) -> Edition:
    """Mistakes are named in rounds: sizes, the shape of every value, the map and units, and then the game's needs.

    What a server has already stored is not `limited`, so that a new limit never shuts it out.
    """
    faults, root = Faults(), source.root
    rules = rulesets().get(root.text("game"))
    shape = getattr(rules, "tables_type", None)
    if limited:
        _check_sizes(source.written or root, shape)
    with files.locating(root):
        with faults.at():
            setup = source.setup()
        if shape:
            with faults.at():
                shapes.convert(root.plain().get("tables", {}), shape, "tables")
        faults.check()
        if limited:
            totals.check(setup)
        setup = rules.as_loaded(setup) if rules and hasattr(rules, "as_loaded") else setup
        edition = edition_of(setup)
        if source.custom or source.changes:
            _set_up(edition)
    return edition_of(files.with_options(setup, options)) if options else edition


def _check_sizes(written: Node, tables_type: type | None) -> None:
    found = chain(
        limits.breaches(written, Setup),
        limits.breaches(written, countermix.Parts),
        limits.breaches(written.at(("tables",)), tables_type, ("tables",)) if "tables" in written.entries else (),
    )
    if mistakes := list(islice(found, MOST_MISTAKES + 1)):
        with files.locating(written):
            raise ScenarioError.of(mistakes)


def _set_up(edition: Edition) -> None:
    match = Match.begin(edition, Identity.from_seed(edition.setup.game, "1"))
    try:
        while (side := match.awaiting) and side != DRAW and not (view := match.view(side)).turn:
            for order in idle(edition.rules, view, (), ""):
                match.give(side, order)
    except DeadEnd:
        zones = edition.scenario.zones
        id = next((each.id for each in view.counters if not each.hex and each.id in zones), None)
        if id is None:
            raise ScenarioError("The set-up cannot be finished.", "units") from None
        cause = (
            f"there is no room left for {id.upper()} in its zone, which has {counted(len(zones[id]), 'hex', 'hexes')}"
        )
        raise ScenarioError(
            f"The set-up cannot be finished: {cause}. Widen the zone, or set up fewer units there.",
            *edition.scenario.route(id),
            "zone",
        ) from None


def load(name: str, options: Sequence[str] = (), *, limited: bool = True) -> Edition:
    document, folder = files.read(name)
    if "corrects" in document.entries:
        raise ScenarioError(
            f"{document.file} holds corrections, which are for a server. To play with them here, put an `id`, a "
            "`title` and the scenario, as in `include: [i-corps.yaml]`, in place of `corrects`."
        )
    return checked(_assemble(document, folder), options, limited=limited)


def examine(name: str, options: Sequence[str] = ()) -> Examined:
    """A scenario or a file of corrections, by its id or path."""
    document, folder = files.read(name)
    if "corrects" in document.entries:
        return _examine_corrections(document, ())
    source = _assemble(document, folder)
    edition = checked(source, options)
    return Examined([edition], doubts.warnings(source, edition.rules))


def corrected(correction: Node, others: Sequence[Node] = ()) -> list[Edition]:
    """Every built-in scenario that a file of corrections is aimed at, as it would then be."""
    return _examine_corrections(correction, others).editions


def _examine_corrections(correction: Node, others: Sequence[Node]) -> Examined:
    target, scenarios = correction.text("corrects"), {id: files.load(id).game for id in files.built_in()}
    ids = [id for id, game in scenarios.items() if fold(target) in (fold(id), fold(game))]
    if not ids:
        known = listed([*sorted(set(scenarios.values())), *scenarios], "or")
        raise ScenarioError(correction.at(("corrects",)).says(f"`corrects` should be {known}."))
    if correction.text("format") != "1":
        raise ScenarioError(correction.at(("format",)).says("`format` should be 1."))
    if foreign := [key for key in ("id", "game", "include") if key in correction.entries]:
        raise ScenarioError(correction.entries[foreign[0]].says(f"A file of corrections has no `{foreign[0]}`."))
    unused: list[Node] = []
    sources = [_assemble(files.shipped(id), None, [*others, correction], unused) for id in ids]
    editions = list(map(checked, sources))
    misses = Counter((node.file, node.line, node.size) for node in unused)
    lost = [
        node for node in unused if node.file == correction.file and misses[node.file, node.line, node.size] >= len(ids)
    ]
    if lost:
        cause = (
            "The files that this game's scenarios share have no such key. Check its spelling, or correct one scenario."
        )
        raise ScenarioError("\n".join(dict.fromkeys(node.says(cause) for node in lost)))
    # What one of a game's scenarios has no use for, another may have.
    first, *rest = map(doubts.warnings, sources, [each.rules for each in editions])
    warnings = [each for each in first if each.startswith(correction.file) and all(each in other for other in rest)]
    for key in files.NOT_CORRECTED:
        if key in correction.entries:
            warnings.append(
                correction.entries[key].says(f"`{key}` has no effect here. It needs a scenario of your own.")
            )
    return Examined(editions, warnings)


def vet(filename: str, data: bytes, kept: Sequence[Upload]) -> tuple[Upload, tuple[str, ...]]:
    """An upload, with the built-in values that it changes."""
    found = _examine_upload(filename, data, kept)
    assert found.upload
    return found.upload, found.changes


def receive(filename: str, data: bytes, kept: Sequence[Upload]) -> Receipt:
    """The same, with all that its sender is told."""
    found = _examine_upload(filename, data, kept)
    assert found.upload
    shown = found.editions[0].setup if len(found.editions) == 1 else None
    return Receipt(found.upload, found.changes, tuple(found.warnings), shown)


def _examine_upload(filename: str, data: bytes, kept: Sequence[Upload]) -> Examined:
    document = parse(filename, data)
    if "corrects" in document.entries:
        name = fold(document.text("corrects"))
        found = _examine_corrections(document, _corrections([each for each in kept if fold(each.name) != name]))
        target = next(each for each in (found.editions[0].setup.game, found.editions[0].setup.id) if fold(each) == name)
        title = clipped(" ".join(document.text("title").split()), 80) or f"Corrections to {target}"
        return found._replace(upload=Upload(target, title, True, data))
    source = _assemble(document, None, _corrections(kept))
    edition = checked(source)
    setup = edition.setup
    if fold(setup.id) in map(fold, {*files.built_in(), *rulesets()} - _ONCE_FREE):
        raise ScenarioError(document.at(("id",)).says(f"The id {setup.id} is taken by a built-in. Give yours its own."))
    return Examined([edition], doubts.warnings(source, edition.rules), Upload(setup.id, setup.title, False, data))


def for_guild(id: str, kept: Sequence[Upload]) -> Setup:
    """A built-in scenario or one of a guild's own, with the guild's corrections."""
    own = next((each for each in kept if each.name == id and not each.is_correction), None)
    document = parse(f"{id}.yaml", own.data) if own else files.shipped(id)
    corrections = _corrections(kept)
    try:
        return checked(_assemble(document, None, corrections), limited=False).setup
    except ScenarioError:
        with suppress(ScenarioError):
            return _as_first_read(document, corrections)
        raise


def _as_first_read(document: Node, corrections: Sequence[Node]) -> Setup:
    """The first release kept files whose changes to units make no sense, and ignored those. They play as they did."""
    source = _assemble(document, None, corrections, first_reading=True)
    note = "units: some changes cannot be made, and are left out. Upload the file again to see why"
    setup = structs.replace(source.setup(), changes=(note, *source.changes)[:MOST_CHANGES])
    _set_up(edition_of(setup))
    return setup


def _corrections(kept: Sequence[Upload]) -> list[Node]:
    return [parse(f"the corrections to {each.name}", each.data) for each in kept if each.is_correction]
