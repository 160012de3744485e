"""Who meets whom in a round robin and in a knock-out. In each pair, the first is the Communist."""

from collections.abc import Sequence

Slot = int | None
Pair = tuple[Slot, Slot]


def circle(order: Sequence[int]) -> list[Slot]:
    """The slots of a round robin. Whoever meets the empty one rests."""
    return [*order, None] if len(order) % 2 else [*order]


def round_robin(slots: Sequence[Slot], round: int) -> list[Pair]:
    """Rounds count from 0. All but the last slot stand in a ring, and each is the Communist to half of the ring.

    >>> [round_robin([0, 1, 2, 3], round) for round in range(3)]
    [[(2, 1), (0, 3)], [(0, 2), (3, 1)], [(1, 0), (2, 3)]]
    """
    *ring, last = slots
    pairs: list[Pair] = []
    for step in range(1, len(slots) // 2):
        ahead, behind = ring[(round + step) % len(ring)], ring[(round - step) % len(ring)]
        pairs.append((behind, ahead) if step % 2 else (ahead, behind))
    return [*pairs, (last, ring[round]) if round % 2 else (ring[round], last)]


def bracket(order: Sequence[int]) -> list[Slot]:
    """The slots of a knock-out. The first to be drawn get the byes, which are spread so that no two meet.

    >>> bracket([0, 1, 2, 3, 4])
    [0, None, 3, 4, 1, None, 2, None]
    """
    seeds = [0]
    while len(seeds) < len(order):
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) - 1 - seed)]
    return [order[seed] if seed < len(order) else None for seed in seeds]


def in_twos(slots: Sequence[Slot]) -> list[Pair]:
    return list(zip(slots[::2], slots[1::2], strict=True))
