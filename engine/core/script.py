"""From what was typed, pasted or attached to a list of plain orders."""

import re
import unicodedata

from msgspec import Struct

from engine.core.errors import Malformed

MAX_ORDERS = 200
MAX_BYTES = 32_000
MAX_ORDER_LENGTH = 400

_FENCE = re.compile(r"```(?:\w+[ \t]*(?=[\r\n]))?")
_BULLET = re.compile(r"^(?:\(?\d{1,3}[.):]|\[[ xX]?\]|[\W_])+")
_ARROW = re.compile(r"[-–—−=]*[>→⇒➔➜➝➞➡⟶⮕]+")


class Typed(Struct, frozen=True):
    """One order as a person gave it: a line of text, or a verb with the fields of its slash command."""

    text: str
    line: int = 1
    fields: dict[str, str] | None = None

    def __str__(self) -> str:
        return " ".join([self.text, *(self.fields or {}).values()])


def decode(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Malformed("The orders are not UTF-8 text. Save them as plain text in UTF-8.") from None


def split(script: str) -> list[Typed]:
    """
    >>> [order.text for order in split("1. Move 196 → Hue  # quickly\\n\\n• undo; done")]
    ['Move 196 to Hue', 'undo', 'done']
    """
    if len(script) > MAX_BYTES:
        raise Malformed(f"Orders are limited to {MAX_BYTES:,} characters at a time. Send them in parts.")
    if "\0" in script:
        raise Malformed("The orders are not UTF-8 text. Save them as plain text in UTF-8.")
    orders = [
        Typed(text, number)
        for number, line in enumerate(_FENCE.sub("", plain(script)).splitlines(), 1)
        for part in line.partition("#")[0].split(";")
        if (text := " ".join(_ARROW.sub(" to ", _BULLET.sub("", part.strip())).split()))
    ]
    if len(orders) > MAX_ORDERS:
        raise Malformed(f"That is {len(orders)} orders, and the limit is {MAX_ORDERS} at a time. Send them in parts.")
    return orders


def plain(text: str) -> str:
    """Without the look-alike and invisible characters that keyboards and clipboards add."""
    return "".join(c for c in unicodedata.normalize("NFKC", text) if unicodedata.category(c) != "Cf")
