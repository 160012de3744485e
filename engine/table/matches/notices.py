"""A notice's words. The people, threads and dates in them are data, which each front end shows in its own way."""

import re
from collections.abc import Callable, Iterable

from msgspec import Struct


class Person(Struct, frozen=True, tag="person"):
    holder: str


class Thread(Struct, frozen=True, tag="thread"):
    id: str


class Date(Struct, frozen=True, tag="date", omit_defaults=True):
    time: int
    """Seconds since 1970."""
    exact: bool = False
    """The time of day matters too."""


Piece = str | Person | Thread | Date


def joined(pieces: Iterable[Piece]) -> tuple[Piece, ...]:
    """
    >>> joined(["The computer", " takes over from ", Person("7"), "."])
    ('The computer takes over from ', Person(holder='7'), '.')
    """
    found: list[Piece] = []
    for piece in pieces:
        if isinstance(piece, str) and found and isinstance(found[-1], str):
            found[-1] += piece
        else:
            found.append(piece)
    return tuple(found)


def worded(
    pieces: Iterable[Piece],
    person: Callable[[str], str],
    thread: Callable[[str], str],
    date: Callable[[int], str],
    text: Callable[[str], str] = str,
    moment: Callable[[int], str] | None = None,
) -> str:
    """`text` escapes the words between the rest, which may hold users' text. `moment` words an exact date."""

    def word(piece: Piece) -> str:
        if isinstance(piece, Person):
            return person(piece.holder)
        if isinstance(piece, Thread):
            return thread(piece.id)
        if isinstance(piece, Date):
            return (moment if moment and piece.exact else date)(piece.time)
        return text(piece)

    return "".join(map(word, pieces))


# The first release had only `Post.text`. These two keep that form good, for its stored posts and for its callers.


def from_released_text(text: str) -> tuple[Piece, ...]:
    """
    >>> from_released_text("<@7> is away until <t:86400:D>.")
    (Person(holder='7'), ' is away until ', Date(time=86400, exact=False), '.')
    """
    pieces: list[Piece] = []
    for words, holder, thread, time in re.findall(r"(?s)(.*?)(?:<@(\d+)>|<#(\d+)>|<t:(\d+):D>|\Z)", text):
        if words:
            pieces.append(words)
        if holder:
            pieces.append(Person(holder))
        elif thread:
            pieces.append(Thread(thread))
        elif time:
            pieces.append(Date(int(time)))
    return tuple(pieces)


def as_released_text(pieces: Iterable[Piece]) -> str:
    return worded(pieces, "<@{}>".format, "<#{}>".format, "<t:{}:D>".format)
