"""A server's ratings, by openskill's Plackett-Luce model. They follow from its results alone."""

from collections import Counter as Tally
from collections.abc import Iterable, Sequence
from statistics import fmean

from msgspec import Struct
from openskill.models import PlackettLuce

from engine.core.setup import canonical, sha256
from engine.core.sides import SIDES, Side, opponent
from engine.table.people.seats import COMPUTER, FORGOTTEN
from engine.table.records.results import Finished

SETTLED_AFTER = 5
"""Games. Until then a rating is provisional."""
_MODEL = PlackettLuce()


class Rating(Struct, frozen=True):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    games: int = 0

    @property
    def points(self) -> int:
        """On a chess player's scale.

        >>> Rating().points
        1500
        """
        return round(1500 + 40 * (self.mu - _MODEL.mu))


class Ratings(Struct, frozen=True):
    by_holder: dict[str, Rating] = {}
    games: int = 0
    digest: str = ""
    """How many rated games they follow from, and which."""

    def ranked(self) -> list[tuple[str, Rating]]:
        return sorted(self.by_holder.items(), key=lambda each: (-each[1].mu, each[0]))


def people(game: Finished, side: Side) -> list[str]:
    """Whoever has held a seat takes its side's loss. A win or a draw goes to those who stayed to the end."""
    stayed = (each for each in game.tenures if game.winner == opponent(side) or each.until is None)
    return sorted({each.holder for each in stayed if each.side == side} - {COMPUTER})


def worked_out(finished: Iterable[Finished], kept: Ratings | None = None) -> Ratings:
    """From results in the order of their ends. Those `kept` save the work, unless an earlier result has changed."""
    rated = [each for each in finished if each.is_rated]
    if not kept or kept.digest != _digest(rated[: kept.games]):
        kept = Ratings()
    found = dict(kept.by_holder)
    for game in rated[kept.games :]:
        found |= _after(game, found)
    return Ratings(found, len(rated), _digest(rated))


def _digest(games: Sequence[Finished]) -> str:
    return sha256(canonical([[each.game, each.winner, [people(each, side) for side in SIDES]] for each in games]))


def _after(game: Finished, before: dict[str, Rating]) -> dict[str, Rating]:
    """A team plays one side, and so is as strong as its average member, however many it has. Each member moves by
    what the team's result is worth, and by more the less is known of them. Someone forgotten counts as a newcomer."""
    teams = {side: {holder: before.get(holder, Rating()) for holder in people(game, side)} for side in SIDES}
    means = {side: _mean([*teams[side].values()] or [Rating()]) for side in SIDES}
    found = {}
    for side in SIDES:
        ours, theirs = means[side], means[opponent(side)]
        ranks = [float(game.winner == each) for each in (opponent(side), side)]
        for holder, own in teams[side].items():
            pair = [[_MODEL.rating(ours.mu, own.sigma)], [_MODEL.rating(theirs.mu, theirs.sigma)]]
            new = _MODEL.rate(pair, ranks=ranks)[0][0]
            found[holder] = Rating(own.mu + new.mu - ours.mu, new.sigma, own.games + 1)
    found.pop(FORGOTTEN, None)
    return found


def _mean(team: Sequence[Rating]) -> Rating:
    return Rating(fmean(each.mu for each in team), fmean(each.sigma**2 for each in team) ** 0.5)


def record_of(finished: Iterable[Finished], holder: str) -> dict[tuple[str, str, Side], Tally[str]]:
    """Games `won`, `drawn` and `lost`, by kind, scenario and side.

    The kind is `rated`, `unrated` or the computer's level. A game that somebody played from both sides is left out.
    """
    found: dict[tuple[str, str, Side], Tally[str]] = {}
    for game in (each for each in finished if not each.is_abandoned):
        if len(sides := [side for side in SIDES if holder in people(game, side)]) == 1:
            kind = "rated" if game.is_rated else game.computer or "unrated"
            how = {sides[0]: "won", "draw": "drawn"}.get(game.winner, "lost")
            found.setdefault((kind, game.scenario, sides[0]), Tally())[how] += 1
    return dict(sorted(found.items()))
