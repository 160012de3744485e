"""YAML as a tree that remembers the file and line of every value, and one such tree laid over another."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import yaml
from yaml.composer import Composer

from engine.core.errors import Route, ScenarioError
from engine.core.text import clipped, fold

MAX_BYTES = 1_000_000
MAX_DEPTH = 12
MAX_VALUES = 50_000

_ADVICE = (
    "Use ordinary spaces, never tabs or no-break spaces. Leave out any ``` fence, "
    "indent every line of a pasted table, and put quotes round text that holds a colon or a bracket."
)
_NULL, _MERGE = "tag:yaml.org,2002:null", "tag:yaml.org,2002:merge"
_PASTED = re.compile(rb"(?<=[ \n]table:)( +\|)(?=[ \t]*(?:#.*)?\r?$)", re.MULTILINE)
"""YAML takes a block's indent from its first line, which a table's empty corner throws out. So the indent is stated."""


@dataclass(frozen=True)
class Node:
    value: "str | list[Node] | dict[str, Node]"
    """A scalar stays text until its schema gives it a type, so the hex 0715 never becomes octal."""
    file: str
    line: int
    built_in: bool = False
    null: bool = False
    """It is `~`, `null` or nothing at all, with no quotes. The value is what was written."""

    @property
    def entries(self) -> "dict[str, Node]":
        return self.value if isinstance(self.value, dict) else {}

    @property
    def items(self) -> "list[Node]":
        return self.value if isinstance(self.value, list) else []

    @property
    def removes(self) -> bool:
        return self.null and bool(self.value)

    def text(self, key: str) -> str:
        value = self.entries[key].value if key in self.entries else ""
        return value if isinstance(value, str) else ""

    def plain(self) -> Any:
        if isinstance(self.value, dict):
            return {key: node.plain() for key, node in self.value.items()}
        return [node.plain() for node in self.value] if isinstance(self.value, list) else self.value

    @cached_property
    def size(self) -> int:
        """About as many characters as it takes to write out."""
        if isinstance(self.value, str):
            return len(self.value) + 4
        return 4 + sum(map(len, self.entries)) + sum(each.size for each in (*self.entries.values(), *self.items))

    @cached_property
    def has_null(self) -> bool:
        return self.null or any(each.has_null for each in (*self.entries.values(), *self.items))

    def leaves(self) -> "list[Node]":
        return [leaf for node in self.entries.values() for leaf in node.leaves()] or [self]

    def without(self, *keys: str) -> "Node":
        return replace(self, value={key: node for key, node in self.entries.items() if key not in keys})

    def at(self, route: Route) -> "Node":
        """The value at the end of a route or, if that is missing, the last one on the way."""
        node = self
        for step in route:
            children: dict[Any, Node] = node.entries or dict(enumerate(node.items))
            if step not in children:
                break
            node = children[step]
        return node

    def says(self, cause: str) -> str:
        return f"{self.file}, line {self.line}: {cause}"


def parse(name: str, data: bytes, *, built_in: bool = False) -> Node:
    if len(data) > MAX_BYTES:
        raise ScenarioError(f"{name} is over the limit of {MAX_BYTES:,} bytes.")
    try:
        documents = _Reader(name, built_in, _PASTED.sub(rb"\g<1>1", data)).documents()
    except yaml.MarkedYAMLError as error:
        marks = [mark.line + 1 for mark in (error.problem_mark, error.context_mark) if mark] or [1]
        since = f" ({error.context}, from line {marks[-1]})" if marks[-1] != marks[0] else ""
        raise ScenarioError(f"{name}, line {marks[0]}: {error.problem}{since}. {_ADVICE}") from None
    except yaml.YAMLError:
        raise ScenarioError(f"{name} is not plain text in UTF-8. Save it as UTF-8.") from None
    if len(documents) != 1 or not documents[0].entries:
        raise ScenarioError(f"{name} must be one YAML mapping, of keys such as `id` and `title`.")
    return documents[0]


class _Reader(Composer, yaml.CSafeLoader):
    """PyYAML's own composer, made to meet each limit before any work is done beyond it. An alias counts as a copy."""

    def __init__(self, name: str, built_in: bool, data: bytes) -> None:
        yaml.CSafeLoader.__init__(self, data)
        Composer.__init__(self)
        self._name, self._built_in = name, built_in
        self._values = self._characters = self._depth = self._deepest = 0
        self._sizes: dict[yaml.Node, tuple[int, int, int]] = {}
        """The values, characters and depth of each anchor that is complete."""

    def documents(self) -> list[Node]:
        return [self._tree(self.get_node()) for _ in iter(self.check_node, False)]

    def compose_node(self, parent: yaml.Node | None, index: yaml.Node | int | None) -> yaml.Node:
        event: Any = self.peek_event()
        if self.check_event(yaml.AliasEvent):
            if (node := self.anchors.get(event.anchor)) not in self._sizes:
                cause = (
                    f"*{clipped(event.anchor, 40)} needs a whole value marked &{clipped(event.anchor, 40)} above it."
                )
                raise self._mistake(event, f"{cause} If the star is just text, put quotes round it.")
            self._count(event, *self._sizes[node])
            return super().compose_node(parent, index)
        self.anchors.pop(event.anchor, None)
        values, characters, deepest = self._values, self._characters, self._deepest
        self._deepest, is_collection = 0, not isinstance(event, yaml.ScalarEvent)
        self._count(event, 1, 0 if is_collection else len(event.value), is_collection)
        self._depth += 1
        node = super().compose_node(parent, index)
        self._depth -= 1
        if event.anchor:
            self._sizes[node] = self._values - values, self._characters - characters, self._deepest - self._depth
        self._deepest = max(deepest, self._deepest)
        return node

    def compose_mapping_node(self, anchor: Any) -> yaml.MappingNode:
        node, lines = super().compose_mapping_node(anchor), dict[str, int]()
        for key, _ in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise self._mistake(key, "a key must be plain text.")
            if key.value in lines and key.tag != _MERGE:
                raise self._mistake(
                    key, f"`{clipped(key.value, 40)}` is given twice: it is also on line {lines[key.value]}."
                )
            lines[key.value] = key.start_mark.line + 1
        self.flatten_mapping(node)
        return node

    def _count(self, event: yaml.Event, values: int, characters: int, depth: int) -> None:
        self._values, self._characters = self._values + values, self._characters + characters
        self._deepest = max(self._deepest, self._depth + depth)
        copies = " An alias counts as all that it stands for." if self._sizes else ""
        if self._values > MAX_VALUES:
            raise self._mistake(event, f"a file is limited to {MAX_VALUES:,} keys and values.{copies}")
        if self._characters > MAX_BYTES:
            raise self._mistake(event, f"a file is limited to {MAX_BYTES:,} characters.{copies}")
        if self._deepest > MAX_DEPTH:
            raise self._mistake(event, f"nested more than {MAX_DEPTH} deep.{copies}")

    def _mistake(self, where: Any, cause: str) -> ScenarioError:
        return ScenarioError(f"{self._name}, line {where.start_mark.line + 1}: {cause}")

    def _tree(self, node: Any, key: yaml.Node | None = None) -> Node:
        """A value is on the line of its key."""
        value = node.value
        if isinstance(node, yaml.MappingNode):
            value = {name.value: self._tree(each, name) for name, each in value}
        elif isinstance(node, yaml.SequenceNode):
            value = list(map(self._tree, value))
        is_null = node.tag == _NULL and isinstance(value, str)
        return Node(value, self._name, (key or node).start_mark.line + 1, self._built_in, is_null)


def position_of(items: list[Node], key: str) -> int | None:
    """A list's item, named by its `id` or `name`, or else by its number from 1."""
    return finder(items)(key)


def finder(items: list[Node]) -> Callable[[str], int | None]:
    """`position_of`, for asking many times about one list."""
    named = {fold(item.text(key)): n for n, item in reversed(list(enumerate(items))) for key in ("id", "name")}
    numbers = {str(n + 1): n for n in range(len(items))}
    return lambda key: named.get(fold(key), numbers.get(key)) if fold(key) else None


def overlaid(base: Node | None, over: Node, changes: list[str], route: tuple[str, ...] = ()) -> Node:
    """Mappings merge key by key. A list is replaced by a list, and has single items changed by a mapping.

    A key with nothing after it leaves a mapping or a list as it is, and `~` takes an item out of a list.
    Each built-in value that a user's file alters is added to `changes`.
    """
    if base and over.null and not over.value and not isinstance(base.value, str):
        return base
    if base and isinstance(over.value, dict) and isinstance(base.value, dict):
        merged = {
            key: overlaid(base.entries.get(key), node, changes, (*route, key)) for key, node in over.value.items()
        }
        if base.built_in and not over.built_in and (len(route) > 1 or route == ("tables",)):
            new = (key for key, node in merged.items() if key not in base.value and not node.null)
            changes += (f"{'.'.join((*route, key))}: {_shown(merged[key])} (new)" for key in new)
        return replace(over, value=base.value | merged, built_in=base.built_in)
    if base and base.items and over.entries:
        items, find = list(base.items), finder(base.items)
        for key, node in over.entries.items():
            if (n := find(key)) is None:
                cause = f"{'.'.join(route)} has no item with the id, name or number `{clipped(key, 40)}`."
                raise ScenarioError(node.says(cause))
            items[n] = overlaid(items[n], node, changes, (*route, key))
        gone = {find(key) for key, node in over.entries.items() if node.removes}
        return replace(base, value=[each for n, each in enumerate(items) if n not in gone])
    if base and base.built_in and not over.built_in and base.plain() != over.plain():
        changes.append(f"{'.'.join(route)}: {_shown(over)} (was {_shown(base)})")
    return over


def _shown(node: Node) -> str:
    return "none" if node.removes else clipped(" ".join(str(node.plain()).replace("'", "").split()), 60)
