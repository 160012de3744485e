"""Reading names as people type them, and small turns of phrase."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_NOT_A_NAME = re.compile(r"[\W_]+")
_NOTE = re.compile(r"(?<=[^\s,]) ‹[^‹›]*›(?=(\w)?)")


@lru_cache(maxsize=8192)
def fold(name: str) -> str:
    """Reduce a name to what identifies it: no case, accents, spaces or punctuation.

    >>> fold("Đà Nẵng"), fold("1/1 Cav.")
    ('danang', '11cav')
    """
    return _NOT_A_NAME.sub("", unicodedata.normalize("NFKD", name).casefold().replace("đ", "d"))


def listed(items: Iterable[str], joiner: str = "and") -> str:
    """
    >>> listed(["Hue", "Da Nang", "Dalat"], "or")
    'Hue, Da Nang or Dalat'
    """
    *first, last = [*items] or [""]
    return f"{', '.join(first)} {joiner} {last}" if first else last


def counted(count: int, noun: str, plural: str = "") -> str:
    """
    >>> counted(1, "hex", "hexes"), counted(3, "move")
    ('1 hex', '3 moves')
    """
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def number(value: float, *, signed: bool = False) -> str:
    """Write a number as a wargame does, with halves and quarters as fractions.

    >>> number(6.5), number(0.5, signed=True), number(-3), number(0)
    ('6½', '+½', '−3', '0')
    """
    whole, part = divmod(abs(value), 1)
    fraction = {0: "", 0.25: "¼", 0.5: "½", 0.75: "¾"}.get(part)
    digits = f"{abs(value):g}" if fraction is None else f"{int(whole) if whole or not part else ''}{fraction}"
    return ("−" if value < 0 else "+" if signed else "") + digits


def clipped(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def quoted(words: str) -> str:
    return f"“{clipped(words.strip(), 40)}”"


def annotated(name: str, note: str, limit: int) -> str:
    """A name with a note that `without_notes` can take off again. Only the note is ever clipped.

    >>> annotated("Hue", "1909 · town", 100), annotated("Hue", "1909 · town", 14), annotated("Hue", "1909 · town", 8)
    ('Hue ‹1909 · town›', 'Hue ‹1909 · …›', 'Hue')
    """
    room, note = limit - len(f"{name} ‹›"), re.sub("[‹›]", "", note)
    return f"{name} ‹{clipped(note, room)}›" if note and room > 3 else name


def without_notes(text: str) -> str:
    """
    >>> without_notes("320 ‹5-6 · 0701, west of Vinh›, 341 ‹5-6›")
    '320, 341'
    """
    return _NOTE.sub(lambda note: " " if note[1] else "", text)
