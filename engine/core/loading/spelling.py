"""Values as people write them, put as their types need them: `+2`, `.5`, `yes`, `~`, and odds such as `1 to 2`.

YAML alone cannot do this, since it would also read the hex 0715 as a number and the town No as false. A value that
needs no help is left exactly as it was written.
"""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any, Literal, get_args, get_origin

import msgspec
from msgspec import Meta
from yaml.constructor import SafeConstructor

from engine.core.loading.documents import Node
from engine.core.loading.shapes import unwrapped
from engine.core.text import fold

_NUMBER = r"\d{1,4}(?:\.\d{1,2})?"
_ODDS = re.compile(rf"[<>≤≥=]*({_NUMBER})(?:[-:/]|to)({_NUMBER})(?::00)?(?:[-+]|or[a-z]+)?")
ODDS_AS_WRITTEN = r"^[<>≤≥=]*\s*[0-9.½]+\s*([-–:/]|to)\s*[0-9.½]+"
_DASHES = str.maketrans(dict.fromkeys("−–—‐‑", "-") | {"⁄": "/"})
_NO_EFFECT = ("", "-", "--", "•", "·", ".")


def spelled_by(speller: Callable[[str], str], written: str = "", **limits: Any) -> Meta:
    """For a type that has other spellings. `written` is their pattern, for the JSON Schema."""
    return Meta(extra={"speller": speller}, extra_json_schema={"pattern": written} if written else None, **limits)


def plain(text: str) -> str:
    """
    >>> plain(" 1½ "), plain("−2"), plain("1–2")
    ('1.5', '-2', '1-2')
    """
    halves = re.sub(
        r"(\d*)\s*([½¼¾])", lambda found: f"{int(found[1][:9] or 0) + unicodedata.numeric(found[2]):g}", text
    )
    return halves.translate(_DASHES).strip()


def number(text: str) -> str:
    """
    >>> [number(each) for each in ("+2", "06", "010", ".5", "1/2", "−1", "two")]
    ['2', '6', '10', '0.5', '0.5', '-1', 'two']
    """
    top, _, bottom = plain(text).partition("/")
    try:
        return f"{float(top) / float(bottom or 1):.12g}"
    except (ValueError, ZeroDivisionError):
        return text


def odds(text: str, joiner: str = "-") -> str:
    """
    >>> [odds(each) for each in ("1:2", "1 to 2", "1–2", "1½-1", "6:1+", "01:02", "even")]
    ['1-2', '1-2', '1-2', '1.5-1', '6-1', '1-2', 'even']
    """
    found = _ODDS.fullmatch("".join(plain(text).lower().split()))
    return joiner.join(map(number, found.groups())) if found else text


def least(text: str) -> str:
    """A column of strengths is named by the least that earns it.

    >>> [least(each) for each in ("4-6", "4 to 6", "10+", "≥10", "07")]
    ['4', '4', '10', '10', '7']
    """
    found = re.fullmatch(r"[≥>=]*(\d{1,4})(?:(?:-|to)\d+|\+|or[a-z]+)?", "".join(plain(text).lower().split()))
    return number(found[1]) if found else text


def result(text: str, nothing: str = "-") -> str:
    """
    >>> result("—"), result("", "0"), result("Dr")
    ('-', '0', 'Dr')
    """
    return nothing if plain(text) in _NO_EFFECT else text


def respelled(node: Node, shape: Any) -> Node:
    """One file's values, each in the spelling of its type. What cannot be made out is left for `shapes` to name."""
    if not isinstance(node.value, str):
        return _with_children(node, shape, respelled)
    bare, meta = unwrapped(shape)
    if speller := (meta.extra or {}).get("speller"):
        return replace(node, value=speller(node.value))
    if bare is str or node.null or _fits(node.value, bare):
        return node
    if bare is bool:
        return replace(node, value=str(SafeConstructor.bool_values.get(node.value.lower(), node.value)).lower())
    if get_origin(bare) is Literal:
        choices = {fold(str(each)): str(each) for each in get_args(bare)}
        return replace(node, value=choices.get(fold(number(node.value)), node.value))
    return replace(node, value=number(node.value)) if bare in (int, float) else node


def without_nulls(node: Node, shape: Any) -> Node:
    """A key that is null is not given. Where text must be given, the null is the text, as `~` is for a terrain."""
    if not node.has_null:
        return node
    bare, kept = unwrapped(shape)[0], {}
    for key, each in node.entries.items():
        inner = _shape_of(bare, key)
        kind = unwrapped(inner)[0]
        is_needed = get_origin(bare) is dict or key in _required(bare)
        if not each.null or kind is Any or (kind is str and is_needed and (get_origin(bare) or not _fits("", inner))):
            kept[key] = each
        elif get_origin(bare) is dict and not each.removes and _fields(kind):
            kept[key] = replace(each, value={})
        elif key in _required(bare) and (get_origin(kind) or kind) in (str, tuple, dict):
            kept[key] = replace(each, value=(list if get_origin(kind) is tuple else get_origin(kind) or str)())
        elif key in _required(bare):
            kept[key] = replace(each, value="")
    return _with_children(replace(node, value=kept) if node.entries else node, shape, without_nulls)


def _with_children(node: Node, shape: Any, change: Callable[[Node, Any], Node]) -> Node:
    bare = unwrapped(shape)[0]
    if bare is Any or isinstance(node.value, str):
        return node
    if isinstance(node.value, list):
        return replace(node, value=[change(each, _shape_of(bare, "")) for each in node.value])
    return replace(node, value={key: change(each, _shape_of(bare, key)) for key, each in node.value.items()})


def _shape_of(bare: Any, key: str) -> Any:
    """A mapping may also stand for single items of a list."""
    origin = get_origin(bare)
    if origin in (tuple, dict):
        return get_args(bare)[origin is dict]
    return _fields(bare)[key].type if key in _fields(bare) else Any


@cache
def _fields(bare: Any) -> dict[str, msgspec.structs.FieldInfo]:
    is_struct = isinstance(bare, type) and issubclass(bare, msgspec.Struct)
    return {each.encode_name: each for each in msgspec.structs.fields(bare)} if is_struct else {}


@cache
def _required(bare: Any) -> set[str]:
    return {key for key, each in _fields(bare).items() if each.required}


def _fits(text: str, shape: Any) -> bool:
    try:
        msgspec.convert(text, shape, strict=False)
    except msgspec.ValidationError:
        return False
    return True
