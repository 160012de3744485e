"""Limits that a new scenario file must keep. What is already stored is read without them, so that it still opens.

Each is written in the type of its value, from which both `breaches` and the JSON Schema take it. A limit that msgspec
itself enforces, such as `max_length`, binds stored games too, and so can never be lowered.
"""

from collections.abc import Iterator
from functools import cache
from typing import Any, get_args, get_origin

import msgspec
from msgspec import Meta

from engine.core.errors import Mistake, Route
from engine.core.loading.documents import Node
from engine.core.loading.shapes import named, unwrapped

_WORDS = {"maxItems": "items", "maxProperties": "keys", "maxLength": "characters"}


def items(most: int, *, least: int | None = None) -> Meta:
    return Meta(min_length=least, extra_json_schema={"maxItems": most})


def keys(most: int) -> Meta:
    return Meta(extra_json_schema={"maxProperties": most})


def characters(most: int) -> Meta:
    return Meta(extra_json_schema={"maxLength": most})


def up_to(most: int, *, least: int = 0, stored: int = 99) -> Meta:
    return Meta(ge=least, le=stored, extra_json_schema={"maximum": most})


def past(what: str, found: float, noun: str, most: float) -> str:
    """
    >>> past("`land`", 150_000, "points", 3000)
    '`land` has 150,000 points, and the limit is 3,000.'
    """
    return f"{what} has {found:,.0f} {noun}, and the limit is {most:,}."


def breaches(node: Node, shape: Any, route: Route = ()) -> Iterator[Mistake]:
    """Every value that is past its limit. One of the wrong type is left for `shapes.convert` to name."""
    bare, meta = unwrapped(shape)
    origin, args = get_origin(bare), get_args(bare)
    for kind, most in (meta.extra_json_schema or {}).items():
        if kind == "maximum":
            if (number := _number(node)) > most:
                yield Mistake(route, f"{named(route)} is {number:g}, and the limit is {most}.")
        elif (
            kind in _WORDS
            and isinstance(node.value, {tuple: list, dict: dict}.get(origin, str))
            and len(node.value) > most
        ):
            yield Mistake(route, past(_subject(route), len(node.value), _WORDS[kind], most))
            return
    if origin is dict:
        for key, each in node.entries.items():
            for mistake in breaches(Node(key, node.file, node.line), args[0], route):
                yield Mistake((*route, key), f"A key of {mistake.cause}")
            yield from breaches(each, args[1], (*route, key))
    elif origin is tuple:
        for n, each in enumerate(node.items):
            yield from breaches(each, args[0], (*route, n))
    elif isinstance(bare, type) and issubclass(bare, msgspec.Struct):
        for key, each in node.entries.items():
            if key in _fields(bare):
                yield from breaches(each, _fields(bare)[key], (*route, key))


def _subject(route: Route) -> str:
    return named(route).replace("an item", "An item", 1)


def _number(node: Node) -> float:
    try:
        return msgspec.convert(node.value, float, strict=False)
    except msgspec.ValidationError:
        return 0


@cache
def _fields(shape: type[msgspec.Struct]) -> dict[str, Any]:
    return {each.encode_name: each.type for each in msgspec.structs.fields(shape)}
