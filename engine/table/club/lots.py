"""Drawing lots, by the same dice as a game's. docs/club.md says how to check them."""

from collections.abc import Sequence

from engine.core import dice
from engine.core.dice import Dice, Draw
from engine.table.club.tournament import Lots, Tournament


def commitment(event: Tournament) -> str:
    return dice.commitment(event.secret)


def draw(event: Tournament, purpose: str, among: Sequence[int]) -> list[int]:
    """Put some entrants in an order. Each die has a face for each of those who are left, and picks the next."""
    n = len(event.lots) + 1
    key = dice.chain_key(event.secret, n)
    thrown = Dice(event.id, n, key, "0")
    for left in range(len(among), 1, -1):
        thrown.roll(purpose, 1, left)
    event.lots.append(Lots(purpose, list(among), Draw(n, key, "0", tuple(thrown.rolls))))
    return order(event.lots[-1])


def order(lots: Lots) -> list[int]:
    left = list(lots.among)
    picked = [left.pop(roll.dice[0] - 1) for roll in lots.draw.rolls]
    return [*picked, *left]
