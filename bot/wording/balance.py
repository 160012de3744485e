"""What some computer games say of a scenario's balance."""

from collections import Counter

from bot.balance import MOST_SECONDS, Trial, interval
from engine.core.setup import Setup
from engine.core.side_names import SideNames
from engine.core.sides import SIDES, opponent
from engine.core.text import counted, listed, number

_ENOUGH = 40
"""With fewer decided games, an even result may hide a lean of two to one."""


def report(setup: Setup, trial: Trial) -> list[str]:
    """The verdict comes first."""
    results, names = trial.results, SideNames.of(setup)
    if not results:
        return ["One game of it takes longer than is allowed here. The command hexumpire simulate has no limit."]
    wins, levels = Counter[str](each.winner for each in results), Counter(names.reword(each.level) for each in results)
    tally = [f"{names.people(side)} won {wins[side]}" for side in SIDES]
    points = sorted(each.points for each in results)
    mean, spread = number(round(2 * sum(points) / len(points)) / 2), f"{number(points[0])} to {number(points[-1])}"
    return [
        _verdict(names, wins),
        f"In {counted(len(results), 'game')}: {listed([*tally, *([f'{n} drawn'] if (n := wins['draw']) else [])])}.",
        *(f"• {count} × {level}" for level, count in levels.most_common()),
        f"The final score averaged {mean}, and ran from {spread}.",
        *([f"It stopped there, at its limit of {MOST_SECONDS // 60} minutes."] if trial.cut_short else []),
        "The computer's staff played both sides. People may well find what it does not.",
    ]


def _verdict(names: SideNames, wins: Counter[str]) -> str:
    if not (decided := sum(wins[side] for side in SIDES)):
        return "Every game was drawn."
    leader = max(SIDES, key=wins.__getitem__)
    low, high = interval(wins[leader], decided)
    likely = f"The {names.people(leader)} would win {low:.0%} to {high:.0%} of decided games."
    if low > 0.5:
        return f"It favours the {names.people(leader)}. {likely}"
    if wins[leader] > 1.5 * wins[opponent(leader)]:
        return f"It may favour the {names.people(leader)}, but this could be luck. {likely}"
    return f"It looks even{'' if decided >= _ENOUGH else ', as far as so few games can tell'}. {likely}"
