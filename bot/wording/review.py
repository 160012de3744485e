"""The after-action review, in words."""

from typing import NamedTuple

from bot.wording import chances
from engine.core.chances import percent
from engine.core.computer.outlook import Outlook
from engine.core.scenario import Scenario
from engine.core.side_names import SideNames
from engine.core.sides import ALLIED, COMMUNIST, SIDES, UMPIRE, Side
from engine.core.text import number
from engine.table.review.report import Phase, Review, Split, TurningPoint
from engine.table.review.second_opinion import ADVISER, Opinion, Plan

TITLE = "After-action review"
FAILED = "The review of this game could not be made. The result stands, and the host's log says what went wrong."
CHART, SPLIT = "chances.jpg", "dice-or-decisions.jpg"
_WORTH_TELLING, _A_LEAP = 0.02, 0.2
_CHART_KEY = "In the chart, the more of a side's colour, the likelier its win. Its numbers are the turning points."
_KEY = "Only what differs is listed, and the map shows the chief part. A “?” marks an attack or a bombardment."


class Section(NamedTuple):
    title: str
    lines: list[str]
    note: str = ""
    """Small print."""
    picture: str = ""
    """The name of the one that goes with it."""
    side: Side | None = None
    chapter: int | None = None
    """The last of the phase that it is about."""


def turning_picture(number: int) -> str:
    return f"turning-point-{number}.jpg"


def plan_pictures(side: Side) -> tuple[str, str]:
    return f"{side}-played.jpg", f"{side}-advised.jpg"


def sections(scenario: Scenario, review: Review) -> list[Section]:
    names = SideNames.of(scenario.setup)
    return [
        _overview(scenario, review, names),
        *(_turning_point(review, point, n, names) for n, point in enumerate(review.turning_points, 1)),
        *([_dice_or_decisions(review, review.split, names)] if review.split else []),
        *(
            section
            for side, opinion in review.opinions.items()
            for section in _second_opinion(review, side, opinion, names)
        ),
    ]


def _overview(scenario: Scenario, review: Review, names: SideNames) -> Section:
    lines = [f"{names.reword(review.result.level)}."]
    if not review.is_retraced:
        lines.append("The rules have changed since this game began, so its dice and plans cannot be tried again.")
    if not review.trend:
        return Section(TITLE, [*lines, chances.missing(scenario), "So this review goes by the score."])
    if review.is_cut_short:
        before = review.before(len(review.phases) - 1).outlook
        lines += [f"When it was cut short: {chances.figures(before, names)}."] if before else []
    else:
        lines += [*_course(review, names), *_last_blow(review)]
    return Section(TITLE, lines, f"{_CHART_KEY} {chances.basis(scenario, UMPIRE)}", CHART)


def _course(review: Review, names: SideNames) -> list[str]:
    """The winner's worst moment, and when the game was settled."""
    winner = next((side for side in SIDES if side == review.result.winner), None)
    if not winner:
        return []
    course = [(_chance(each.outlook, winner), each) for each in review.phases[:-1] if each.outlook]
    lines = []
    lowest, then = min(course, key=lambda each: each[0], default=(1, review.start))
    if lowest < 0.35 and then.steps[0][0]:
        lines.append(
            f"The {names.people(winner)} were down to a chance of {percent(lowest)} after {_when(then.heading)}."
        )
    doubtful = [n for n, (chance, _) in enumerate(course) if chance < 0.9]
    if doubtful and doubtful[-1] + 1 < len(course):
        return [*lines, f"After {_when(course[doubtful[-1] + 1][1].heading)}, the winner was never in much doubt."]
    return [*lines, "It was open until the last phase."] if doubtful else lines


def _last_blow(review: Review) -> list[str]:
    if not (blow := review.last_blow):
        return []
    phase, news = review.phases[blow.index], "".join(f" {each}." for each in blow.account.headlines[:1])
    old, new = number(review.before(blow.index).points), number(phase.points)
    return [f"The last big blow was {_when(phase.heading)}, which took the score from {old} to {new}.{news}"]


def _when(heading: str) -> str:
    """
    >>> _when("Turn 2 · Allied combat")
    'Allied combat in turn 2'
    """
    turn, _, name = heading.partition(" · ")
    return f"{name} in {turn.lower()}" if name else heading


def _chance(outlook: Outlook, side: Side) -> float:
    return outlook.communist if side == COMMUNIST else outlook.allied


def _turning_point(review: Review, point: TurningPoint, count: int, names: SideNames) -> Section:
    phase, earlier = review.phases[point.index], review.before(point.index)
    gainer: Side | None = None
    if (before := earlier.outlook) and (after := phase.outlook):
        gainer = COMMUNIST if phase.swing > 0 else ALLIED
        side = max(
            SIDES, key=lambda side: (round(abs(_chance(after, side) - _chance(before, side)), 1), side == gainer)
        )
        old, new = (percent(_chance(each, side)) for each in (before, after))
        change = f"The {names.possessive(side)} chance of winning went from {old} to {new}"
        leapt = abs(after.draw - before.draw) >= _A_LEAP
        change += f", and that of a draw from {percent(before.draw)} to {percent(after.draw)}." if leapt else "."
    else:
        change = f"{review.score_name} went from {number(earlier.points)} to {number(phase.points)}."
    told = point.account.headlines or ["There was no fighting: what changed was where the units stood"]
    lines = [f"{change} {_cause(phase)}" if review.is_retraced else change, *(f"{each}." for each in told)]
    lines += [f"It was not all one way. {point.account.exception}."] if point.account.exception else []
    return Section(f"Turning point {count}: {phase.heading}", lines, "", turning_picture(count), gainer, phase.chapter)


def _cause(phase: Phase) -> str:
    share = phase.dice / phase.swing
    if share > 2 / 3:
        return "That was mostly the dice."
    if share > 1 / 3:
        return "That was part dice and part decisions."
    return "That was decisions, in spite of the dice." if share < -1 / 3 else "That was mostly decisions."


def dice_share(split: Split) -> float:
    """It deserves no more than one figure."""
    return round(split.share_of_dice, 1)


def split_headline(split: Split) -> str:
    return (
        f"Of all the ups and downs, about {dice_share(split):.0%} were dice and {1 - dice_share(split):.0%} decisions."
    )


def _dice_or_decisions(review: Review, split: Split, names: SideNames) -> Section:
    title, headline = "Dice or decisions?", split_headline(split)
    if not review.trend:
        causes = {"the dice": split.dice} | {f"{names.adjective(side)} orders": split.orders[side] for side in SIDES}
        moved = ", ".join(f"{number(round(2 * n) / 2, signed=True)} from {cause}" for cause, n in causes.items())
        return Section(
            title, [headline, f"{review.score_name}: {moved}."], "Dice count for what they gave beyond an average roll."
        )
    lucky = names.possessive(COMMUNIST if split.dice > 0 else ALLIED)
    lines = [
        headline,
        f"Over the whole game, the dice added {abs(split.dice):.0%} to the {lucky} chance."
        if abs(split.dice) >= _WORTH_TELLING
        else "Good and bad rolls evened out.",
    ]
    for side in SIDES:
        gain = split.orders[side] if side == COMMUNIST else -split.orders[side]
        effect = f"added {gain:.0%} to their own chance" if gain > 0 else f"took {-gain:.0%} off their own chance"
        lines.append(
            f"The {names.possessive(side)} orders {effect if abs(gain) >= _WORTH_TELLING else 'came out about even'}."
        )
    note = (
        "Dice count for what they gave beyond an average roll. Every other change counts as a decision, so that part is"
        " rough. A draw counts as half a win."
    )
    return Section(title, lines, note, SPLIT)


def _second_opinion(review: Review, side: Side, opinion: Opinion | None, names: SideNames) -> list[Section]:
    title = f"A second opinion for the {names.people(side)}"
    if not opinion:
        return [Section(title, ["In each phase that it looked at, the computer would have done the same."], side=side)]
    chapter = next(each.chapter for each in review.phases if each.heading == opinion.heading)
    lead = f"The computer would have played {_when(opinion.heading)} most differently. The {names.people(side)} chose:"
    advised = [
        *_deeds(opinion.advised, "The same, but without those orders"),
        *([f"Its reason: {opinion.reason}"] if opinion.reason else []),
    ]
    played_picture, advised_picture = plan_pictures(side)
    return [
        Section(
            title,
            [lead, *_deeds(opinion.played, "The same as the computer, but without the orders below")],
            _KEY,
            played_picture,
            side,
            chapter,
        ),
        Section(
            f"What the computer's {ADVISER} would have done",
            [*advised, *_verdict(opinion, names)],
            "",
            advised_picture,
            side,
        ),
    ]


def _deeds(plan: Plan, otherwise: str) -> list[str]:
    lines = [f"• {deed}" for deed in plan.deeds or [otherwise]]
    return [*lines, f"• And {plan.more} more"] if plan.more else lines


def _verdict(opinion: Opinion, names: SideNames) -> list[str]:
    played, advised, people = opinion.played.earned, opinion.advised.earned, names.people(opinion.side)
    if not played or not advised:
        return []
    if abs(opinion.gain) < _WORTH_TELLING:
        return ["Luck aside, the two plans were about as good."]
    theirs, ours = (percent(_chance(each, opinion.side)) for each in (played, advised))
    praise = " Theirs was the better plan." if opinion.gain < 0 else ""
    return [f"Luck aside, this leaves the {people} a chance of {ours}, against {theirs} as played.{praise}"]
