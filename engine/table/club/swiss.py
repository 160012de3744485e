"""Swiss pairing, by py4swiss. It follows FIDE's Dutch system, with the Communist as White.

It is imported only here, and only when it is used, since it is not built for every machine.
"""

from collections.abc import Collection, Sequence
from importlib.util import find_spec
from itertools import combinations
from typing import NamedTuple

from engine.table.club.schedules import Pair
from engine.table.club.tournament import DRAWN, LOSS, WIN

_RESULTS = {WIN: "1", DRAWN: "=", LOSS: "0"}
_UNEVEN, _REPEAT, _SECOND_BYE, _ANY = 2**11, 2**18, 2**25, 2**26
"""What a flaw takes off a pair's weight. Each outweighs all the lesser ones in a round of 256."""


class Played(NamedTuple):
    """One entrant's round. With no opponent it is a bye or, if it gave no points, a round that they missed."""

    opponent: int | None = None
    as_communist: bool = False
    points: int = LOSS


History = Sequence[Sequence[Played]]
"""For each entrant, in the order of the lots. Entrants are known here by their places in it."""


def is_available() -> bool:
    return find_spec("py4swiss") is not None


def usual_rounds(entrants: int) -> int:
    """Enough to leave one player unbeaten.

    >>> [usual_rounds(n) for n in (2, 5, 8, 256)]
    [1, 3, 3, 8]
    """
    return (entrants - 1).bit_length()


def most_rounds(entrants: int) -> int:
    """Past this, people might have to meet twice."""
    return max(usual_rounds(entrants), entrants // 2)


def pair(history: History, absent: Collection[int] = ()) -> list[Pair]:
    """The next round, from the top table down, with any bye last."""
    from py4swiss.engines.common import PairingError

    try:
        return dutch(history, absent)
    except PairingError:
        return _least_flawed(history, [n for n in range(len(history)) if n not in absent])


def dutch(history: History, absent: Collection[int] = ()) -> list[Pair]:
    from py4swiss.engines.dutch import Engine
    from py4swiss.trf import ParsedTrf
    from py4swiss.trf.codes import PlayerCode
    from py4swiss.trf.results import ColorToken, ResultToken, RoundResult
    from py4swiss.trf.sections import PlayerSection, XSection

    def result(played: Played) -> RoundResult:
        if played.opponent is None:
            return RoundResult(id=0, color=ColorToken("-"), result=ResultToken("U" if played.points else "Z"))
        colour = ColorToken("w" if played.as_communist else "b")
        return RoundResult(id=played.opponent + 1, color=colour, result=ResultToken(_RESULTS[played.points]))

    players = [
        PlayerSection(
            code=PlayerCode("001"),
            starting_number=n,
            points_times_ten=5 * sum(each.points for each in rounds),
            rank=n,
            results=[*map(result, rounds)],
        )
        for n, rounds in enumerate(history, 1)
    ]
    # It is never told that a round is the last, in which it would let the leaders' sides fall three apart.
    terms = XSection(number_of_rounds=len(history[0]) + 2, zeroed_ids={n + 1 for n in absent})
    found = Engine.generate_pairings(ParsedTrf(player_sections=players, x_section=terms))
    return [(each.white - 1, each.black - 1 if each.black else None) for each in found]


def _least_flawed(history: History, present: Sequence[int]) -> list[Pair]:
    """For a round that the Dutch rules cannot pair, as when they would give somebody one side three times running."""
    from py4swiss.dynamicuint import DynamicUint
    from py4swiss.matching_computer import ComputerDutchOptimality

    points = [sum(each.points for each in rounds) for rounds in history]
    lean = [sum(1 if each.as_communist else -1 for each in rounds if each.opponent is not None) for rounds in history]

    def weight(one: int, other: int | None) -> int:
        met = any(each.opponent == other and (other is not None or each.points) for each in history[one])
        if other is None:
            return _ANY - _SECOND_BYE * met - min(15, points[one])
        uneven = min(lean[one], lean[other]) >= 2 or max(lean[one], lean[other]) <= -2
        return _ANY - _REPEAT * met - _UNEVEN * uneven - min(15, abs(points[one] - points[other]))

    slots: list[int | None] = [*present, None] if len(present) % 2 else [*present]
    matcher = ComputerDutchOptimality(len(slots), DynamicUint(_ANY))
    for _ in slots:
        matcher.add_vertex()
    for one, other in combinations(range(len(slots)), 2):
        matcher.set_edge_weight(one, other, DynamicUint(weight(present[one], slots[other])))
    matcher.compute_matching()
    found = [(present[n], slots[mate]) for n, mate in enumerate(matcher.get_matching()) if n < mate]
    found.sort(key=lambda each: (each[1] is None, -points[each[0]]))
    return [(other, one) if other is not None and lean[other] < lean[one] else (one, other) for one, other in found]
