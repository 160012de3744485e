"""An event's table, and its tie-breaks."""

from typing import NamedTuple

from engine.core.sides import COMMUNIST
from engine.table.club.tournament import DRAWN, LOSS, WIN, Format, Pairing, Tournament

_BY_LOT = "the order of the opening lots"
TIE_BREAKS = {
    Format.ROUND_ROBIN: f"the results between those tied, the points of the opponents that each beat, then {_BY_LOT}",
    Format.SWISS: f"the points of each one's opponents, the points of those that each beat, then {_BY_LOT}",
    Format.KNOCK_OUT: "whoever kept the other waiting less, then the drawing of lots",
    Format.SOLITAIRE: "the better score, then whoever finished first",
}


class Row(NamedTuple):
    entrant: int
    points: int
    won: int
    drawn: int
    lost: int
    tie_breaks: tuple[float, ...]
    """The higher the better."""


def table(event: Tournament) -> list[Row]:
    """The leader first, and those who have withdrawn last."""
    played: dict[int, list[Pairing]] = {n: [] for n in range(len(event.entrants))}
    for pairing in (each for round in event.rounds for each in round if each.points):
        for entrant in pairing.players:
            played[entrant].append(pairing)
    points = {n: sum(each.points_of(n) for each in pairings) for n, pairings in played.items()}
    drawn_at = {entrant: n for n, entrant in enumerate(event.slots)}

    def tie_breaks(n: int) -> tuple[float, ...]:
        if event.terms.format == Format.SOLITAIRE:
            return _against_the_computer(event, played[n])
        met = [(other, each.points_of(n)) for each in played[n] if (other := each.opponent(n)) is not None]
        beaten = sum(points[other] for other, got in met if got == WIN)
        if event.terms.format == Format.SWISS:
            return sum(points[other] for other, _ in met), beaten
        return sum(got for other, got in met if points[other] == points[n]), beaten

    def row(n: int) -> Row:
        got = [each.points_of(n) for each in played[n] if not each.is_bye or event.terms.format == Format.SWISS]
        return Row(n, points[n], got.count(WIN), got.count(DRAWN), got.count(LOSS), tie_breaks(n))

    def merit(each: Row) -> tuple[object, ...]:
        is_in, lot = not event.entrants[each.entrant].withdrawn, drawn_at.get(each.entrant, len(drawn_at))
        return is_in, each.points, each.tie_breaks, -lot, -each.entrant

    return sorted(map(row, played), key=merit, reverse=True)


def _against_the_computer(event: Tournament, played: list[Pairing]) -> tuple[float, ...]:
    """Games that were played out come first, then those that are not over, and last those that were given up."""
    outcome = played[0].legs[0].outcome if played else None
    if not outcome or outcome.conceded or (played[0].how and played[0].winner is None):
        return -1 if played else 0, 0, 0
    return 1, outcome.margin if event.terms.side == COMMUNIST else -outcome.margin, -outcome.finished
