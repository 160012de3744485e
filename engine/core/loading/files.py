"""Scenario files: finding them and what they include, and assembling a Setup. docs/scenarios.md gives the format."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

import msgspec

from engine.core.errors import ScenarioError
from engine.core.loading import countermix, pasted_tables, shapes, spelling
from engine.core.loading.documents import MAX_BYTES, Node, finder, overlaid, parse
from engine.core.setup import MOST_CHANGES, Setup
from engine.core.text import clipped, fold, listed

MAX_INCLUDES, MAX_PATH = 20, 199
DEFAULT, TUTORIAL = "tet-1968", "tutorial"

NOT_CORRECTED = ("briefing", "commands", "lessons", "sides")
_HEADINGS = ("format", "id", "title", *NOT_CORRECTED)
"""Keys that make no difference to play."""
_BOXES = ("status_box", "legend_box", "trays_box")


@dataclass(frozen=True)
class Source:
    """A scenario with all that it includes, of which every value can still be traced to its line."""

    root: Node
    changes: tuple[str, ...]
    custom: bool
    written: Node | None = None
    """The same before its units were deployed."""

    def setup(self) -> Setup:
        setup = shapes.convert(self.root.plain(), Setup)
        return msgspec.structs.replace(setup, changes=self.changes, custom=self.custom, timetable=False)


@contextmanager
def locating(root: Node) -> Iterator[None]:
    """Put each mistake's file and line before it. One value that spoils several units is named once."""
    try:
        yield
    except ScenarioError as error:
        found: dict[object, str] = {}
        for mistake in error.mistakes:
            node = root.at(mistake.route)
            found.setdefault((node.file, node.line, mistake.route[-1:] or mistake.cause), node.says(mistake.cause))
        raise ScenarioError("\n".join(found.values())) from None


def built_in() -> dict[str, Traversable]:
    found = (file for file in files("scenarios").iterdir() if file.name.endswith(".yaml"))
    return {file.name.removesuffix(".yaml"): file for file in sorted(found, key=lambda file: file.name)}


@cache
def _shipped() -> dict[str, Traversable]:
    """Every file that an include can name without leaving the product."""
    folders = (each for each in files("scenarios").iterdir() if each.is_dir())
    parts = {f"{folder.name}/{file.name}": file for folder in folders for file in folder.iterdir()}
    return {name.removesuffix(".yaml"): file for name, file in parts.items() if name.endswith(".yaml")} | built_in()


@cache
def shipped(name: str) -> Node:
    return parse(f"{name}.yaml", _shipped()[name].read_bytes(), built_in=True)


def read(name: str) -> tuple[Node, Path | None]:
    """A built-in scenario by its id, or any file by its path, with the folder that it is in."""
    path = Path(name)
    if path.is_file():
        return _read(path), path.parent
    if id := next((id for id in built_in() if fold(id) == fold(name)), None):
        return shipped(id), None
    raise ScenarioError(f"{name!r} is neither a scenario file nor a built-in scenario ({listed(built_in(), 'or')}).")


def load(name: str) -> Setup:
    document, folder = read(name)
    return _built_in_setup(document.file.removesuffix(".yaml")) if document.built_in else _setup(document, folder)


@cache
def _built_in_setup(id: str) -> Setup:
    return _setup(shipped(id), None)


def _setup(document: Node, folder: Path | None) -> Setup:
    source = assemble(document, folder)
    with locating(source.root):
        return source.setup()


def with_options(setup: Setup, names: Iterable[str]) -> Setup:
    """Switch variant rules on."""
    options = dict(setup.options)
    ids = {fold(id): id for id in options}
    for name in names:
        if fold(name) not in ids:
            raise ScenarioError(f"{setup.title} has no option {name!r}. It has: {listed(options) or 'none'}.")
        id = ids[fold(name)]
        options[id] = msgspec.structs.replace(options[id], on=True)
    return msgspec.structs.replace(setup, options=options)


def assemble(
    document: Node,
    folder: Path | None = None,
    corrections: Sequence[Node] = (),
    unused: list[Node] | None = None,
    tables_types: Mapping[str, type] | None = None,
    *,
    first_reading: bool = False,
) -> Source:
    """With no folder, as for an upload, only built-in files can be included.

    A correction for a whole game goes over the files that its scenarios share, and under each scenario's own values.
    What it has that those files do not is left out, and added to `unused`.
    `tables_types` has each game's shape for its `tables`, without which their values must be spelled just so.
    By the first release's reading, a `units` mapping is laid over listed units key by key, and leaves deployed ones be.
    """
    layers = _layers(document, folder, [])
    game = next((layer.text("game") for layer in reversed(layers) if layer.text("game")), "")
    first = next((n for n, layer in enumerate(layers) if "id" in layer.entries or not layer.built_in), len(layers))
    root, changes, moves = replace(document, value={}, built_in=True), list[str](), list[Node]()
    tables_type = (tables_types or {}).get(game)

    def lay(layer: Node) -> Node:
        units, moved = layer.entries.get("units"), layer.entries.get("redeploy")
        if units and isinstance(units.value, list):
            moves[:] = [each for each in moves if not isinstance(each, countermix.Change)]
        if moved and not moved.null:
            moves.extend(moved.items or [moved] * (moved.value != []))
            if not layer.built_in and {"deploy", "units"} & set(root.entries):
                changes.append("redeploy: some units are added or moved")
        if units and isinstance(units.value, dict) and not (first_reading and not layer.built_in):
            moves.extend(countermix.changes_in(units))
            layer = layer.without("units")
        elif units and units.entries and not root.entries.get("units", units).items:
            layer = layer.without("units")
        return overlaid(_unboxed(root, layer), layer.without("include", "redeploy", "corrects"), changes)

    def aimed_at(target: str) -> list[Node]:
        found = (each.without(*_HEADINGS) for each in corrections if fold(each.text("corrects")) == fold(target))
        return [_as_meant(each, tables_type) for each in found]

    for layer in layers[:first]:
        root = lay(layer)
    for each in aimed_at(game):
        root = lay(_shared(each.without("corrects"), root, [] if unused is None else unused))
    for layer in [*(_as_meant(each, tables_type) for each in layers[first:]), *aimed_at(document.text("id"))]:
        root = lay(layer)
    root = replace(root, file=document.file, line=document.line, value={**root.entries})
    if moves:
        root.entries["redeploy"] = Node(moves, moves[0].file, moves[0].line)
    with locating(root):
        written, root = root, countermix.deployed(root, changes, timed=not first_reading)
    if root.has_null:
        root = _each_part(root, tables_type, spelling.without_nulls)
    told = [clipped(each, 200) for each in changes if not each.startswith(_HEADINGS)]
    if len(told) > MOST_CHANGES:
        told[MOST_CHANGES - 1 :] = [f"and {len(told) - MOST_CHANGES + 1} more"]
    return Source(root, tuple(told), not document.built_in, written)


def _as_meant(layer: Node, tables_type: type | None) -> Node:
    """A user's file with its pasted tables taken apart, and its values spelled as their types need."""
    if layer.built_in:
        return layer
    if tables := layer.entries.get("tables"):
        layer = replace(layer, value=layer.entries | {"tables": pasted_tables.expanded(tables)})
    return _each_part(spelling.respelled(layer, countermix.Parts), tables_type, spelling.respelled)


def _each_part(root: Node, tables_type: type | None, change: Callable[[Node, Any], Node]) -> Node:
    if tables_type and "tables" in root.entries:
        root = replace(root, value=root.entries | {"tables": change(root.entries["tables"], tables_type)})
    return change(root, Setup)


def _unboxed(root: Node, layer: Node) -> Node:
    """A part of a map has none of the boxes that were laid out for the whole."""
    map, art = root.at(("map",)), root.at(("map", "art"))
    if "part" not in layer.at(("map",)).entries or "art" not in map.entries:
        return root
    return replace(root, value=root.entries | {"map": replace(map, value=map.entries | {"art": art.without(*_BOXES)})})


def _shared(correction: Node, base: Node, unused: list[Node]) -> Node:
    kept, find = {}, finder(base.items)
    for key, node in correction.entries.items():
        n = find(key)
        under = base.entries.get(key) if n is None else base.items[n]
        if under and node.entries and "results" not in under.entries:
            kept[key] = _shared(node, under, unused)
        elif under or (isinstance(node.value, str) and isinstance(base.value, dict)):
            kept[key] = node
        else:
            unused += node.leaves()
    emptied = [key for key, node in kept.items() if node.value == {}]
    return replace(correction, value=kept).without(*emptied)


def _layers(document: Node, folder: Path | None, seen: list[str]) -> list[Node]:
    """A file's includes, each after its own, and then the file."""
    includes, layers = document.entries.get("include", replace(document, value=[])), []
    if not (isinstance(includes.value, list) or includes.null):
        raise ScenarioError(includes.says("`include` should be a list of file names, as in [duc-co.yaml]."))
    for item in includes.items:
        name = str(item.plain()).replace("\\", "/")
        key = name.lower().removesuffix(".yaml")
        seen.append(name)
        if len(seen) > MAX_INCLUDES:
            raise ScenarioError(item.says(f"More than {MAX_INCLUDES} files are included. Does one include itself?"))
        if folder and len(name) <= MAX_PATH and name.isprintable() and (folder / name).is_file():
            layers += _layers(_read(folder / name), (folder / name).parent, seen)
        elif key in _shipped():
            layers += _layers(shipped(key), None, seen)
        else:
            where = "neither beside this file nor built in" if folder else "not built in"
            known = listed(f"{each}.yaml" for each in sorted(_shipped()))
            raise ScenarioError(item.says(f"{clipped(name, 60)!r} is {where}. The built-in files are {known}."))
    return [*layers, document]


def _read(path: Path) -> Node:
    try:
        with path.open("rb") as stream:
            return parse(path.name, stream.read(MAX_BYTES + 1))
    except OSError as error:
        raise ScenarioError(f"{path.name} cannot be read: {error.strerror}.") from None
