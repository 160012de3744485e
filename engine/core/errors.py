"""Failures that a person caused and can mend. Their text is written to be shown as it is."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

MOST_MISTAKES = 20

Route = tuple[str | int, ...]
"""The keys and indexes that lead to a value in a scenario."""


class UserError(Exception):
    """Bad input of any kind."""


class OrderError(UserError):
    """An order that was not carried out."""


class Malformed(OrderError):
    """The order could not be read."""


class Ambiguous(OrderError):
    """The order could mean more than one thing."""


class Illegal(OrderError):
    """The order is clear, and the rules forbid it."""


class Mistake(NamedTuple):
    route: Route
    cause: str


class ScenarioError(UserError):
    """A scenario that cannot be played."""

    def __init__(self, cause: str, *route: str | int) -> None:
        super().__init__(cause)
        self.mistakes = [Mistake(route, cause)]

    @classmethod
    def of(cls, mistakes: Sequence[Mistake]) -> "ScenarioError":
        kept = list(mistakes[:MOST_MISTAKES])
        if len(mistakes) > MOST_MISTAKES:
            kept.append(Mistake((), "There are more mistakes. Mend these first."))
        error = cls("\n".join(each.cause for each in kept))
        error.mistakes = kept
        return error


class Faults:
    """Gathers a scenario's mistakes, so that one check names them all."""

    def __init__(self) -> None:
        self._found: list[Mistake] = []

    def add(self, cause: str, *route: str | int) -> None:
        self._found.append(Mistake(route, cause))

    def add_all(self, mistakes: Iterable[Mistake], *route: str | int) -> None:
        self._found += (Mistake((*route, *each.route), each.cause) for each in mistakes)

    @contextmanager
    def at(self, *route: str | int, about: str = "") -> Iterator[None]:
        try:
            yield
        except ScenarioError as error:
            self._found += (Mistake((*route, *each.route), about + each.cause) for each in error.mistakes)

    def check(self) -> None:
        if self._found:
            raise ScenarioError.of(self._found)


class Refused(UserError):
    """A request that this person may not make, or not now."""
