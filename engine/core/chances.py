"""Chances in words, for the previews of any game."""

from collections.abc import Iterable

Chances = tuple[tuple[str, float], ...]


def percent(chance: float) -> str:
    """Only what is impossible is 0%, and only what is certain is 100%.

    >>> percent(0), percent(0.001), percent(1 / 3), percent(0.999), percent(1)
    ('0%', 'under 1%', '33%', 'over 99%', '100%')
    """
    return "under 1%" if 0 < chance < 0.01 else "over 99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def in_a_line(chances: Iterable[tuple[str, float]]) -> str:
    """
    >>> in_a_line([("you take Hue", 0.5), ("you suffer a loss", 0)])
    '50% you take Hue, 0% you suffer a loss'
    """
    return ", ".join(f"{percent(chance)} {outcome}" for outcome, chance in chances)


def possible(*chances: tuple[str, float]) -> Chances:
    return tuple(each for each in chances if each[1])
