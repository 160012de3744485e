"""Giving plain data its types. Where that fails, every mistake is found, with its route and in a player's words."""

from collections.abc import Iterator
from itertools import islice
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

import msgspec
from rapidfuzz import fuzz, process

from engine.core.errors import MOST_MISTAKES, Mistake, Route, ScenarioError
from engine.core.text import clipped, fold, listed

T = TypeVar("T")

_NOUNS = {
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "str": "text",
    "date": "a date, as in 1965-10-19",
}


def convert(value: Any, shape: type[T], *route: str | int) -> T:
    try:
        return msgspec.convert(value, shape, strict=False)
    except msgspec.ValidationError:
        raise ScenarioError.of(list(islice(_mistakes(value, shape, route), MOST_MISTAKES + 1))) from None


def _mistakes(value: Any, shape: Any, route: Route) -> Iterator[Mistake]:
    try:
        msgspec.convert(value, shape, strict=False)
    except msgspec.ValidationError as error:
        found = False
        for mistake in _within(value, unwrapped(shape)[0], route):
            found = True
            yield mistake
        if not found:
            yield Mistake(route, _complaint(value, shape, route, error))


def unwrapped(shape: Any) -> tuple[Any, msgspec.Meta]:
    """A type without its `| None`, and its limits."""
    if get_origin(shape) in (Union, UnionType):
        shape = next(each for each in get_args(shape) if each is not NoneType)
    return (get_args(shape)[0], get_args(shape)[-1]) if get_origin(shape) is Annotated else (shape, msgspec.Meta())


def _within(value: Any, shape: Any, route: Route) -> Iterator[Mistake]:
    origin, args = get_origin(shape), get_args(shape)
    if isinstance(value, dict) and isinstance(shape, type) and issubclass(shape, msgspec.Struct):
        fields = {each.encode_name: each for each in msgspec.structs.fields(shape)}
        meant = set()
        for key, item in value.items():
            if key in fields:
                yield from _mistakes(item, fields[key].type, (*route, key))
                continue
            close = process.extractOne(key, list(fields), scorer=fuzz.ratio, processor=fold, score_cutoff=70)
            meant.add(close and close[0])
            hint = f"Did you mean `{close[0]}`?" if close else f"The keys here are {listed(fields)}."
            yield Mistake((*route, key), f"There is no key {clipped(key, 40)!r} in {named(route)}. {hint}")
        if missing := [f"`{key}`" for key, each in fields.items() if each.required and key not in {*value, *meant}]:
            yield Mistake(route, f"{listed(missing)} must be given in {named(route)}.")
    elif isinstance(value, dict) and origin is dict:
        for key, item in value.items():
            yield from _mistakes(key, args[0], (*route, key))
            yield from _mistakes(item, args[1], (*route, key))
    elif isinstance(value, list) and origin in (tuple, list):
        shapes = args if origin is tuple and args[-1] is not ... else args[:1] * len(value)
        for n, (item, each) in enumerate(zip(value, shapes, strict=False)):
            yield from _mistakes(item, each, (*route, n))


def named(route: Route) -> str:
    """
    >>> named(("map", "roads", 0, "name")), named(("tables", "results", 2, 0))
    ('`name`', 'an item of `results`')
    """
    keys = [step for step in route if isinstance(step, str)]
    if not keys:
        return "the file"
    if keys[0] == "tables" and keys[-1] == "columns" and isinstance(route[-1], int):
        return f"the heading of column {route[-1] + 1}"
    key = f"`{clipped(keys[-1], 40)}`"
    return f"an item of {key}" if isinstance(route[-1], int) else key


def _complaint(value: Any, shape: Any, route: Route, error: msgspec.ValidationError) -> str:
    if isinstance(error.__cause__, ValueError):
        return f"{error.__cause__}."
    bare, limits = unwrapped(shape)
    origin, args, most = get_origin(bare), get_args(bare), limits.max_length
    if origin is Literal:
        wanted = listed(map(str, args), "or")
    elif origin in (tuple, list):
        exact = len(args) if origin is tuple and args[-1] is not ... else None
        wanted = "a list, as in [a, b]" + _range(exact or limits.min_length, exact or most, ", with ", " items")
    elif origin is dict or issubclass(bare, msgspec.Struct):
        wanted = "a mapping of keys to values" + _range(None, most, ", with ", " keys")
    else:
        wanted = _NOUNS[bare.__name__] + _range(limits.min_length, most, " of ", " characters")
        wanted += _range(limits.ge, limits.le, ", ", "")
        wanted += f", above {limits.gt}" if limits.gt is not None else ""
        wanted += f", in steps of {limits.multiple_of}" if limits.multiple_of else ""
    subject = named(route)
    return f"{subject[0].upper()}{subject[1:]} is {_found(value)}, and should be {limits.description or wanted}."


def _found(value: object) -> str:
    if isinstance(value, list):
        return f"a list of {len(value)}"
    if isinstance(value, dict):
        return f"a mapping of {len(value)}"
    return repr(clipped(str(value), 40)) if value else "empty"


def _range(least: float | None, most: float | None, before: str, after: str) -> str:
    if least is None and most is None:
        return ""
    if most is None:
        span = f"at least {least}"
    elif least is None:
        span = f"at most {most}"
    else:
        span = str(least) if least == most else f"{least} to {most}"
    return before + span + after
