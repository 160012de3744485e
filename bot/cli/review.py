"""`hexumpire review`."""

import asyncio
import json
from collections.abc import Collection
from pathlib import Path
from typing import Any

import msgspec

from bot.cli.inspection import read_record
from bot.wording import chances
from bot.wording import review as wording
from engine.core.computer.outlook import Outlook
from engine.core.errors import UserError
from engine.core.scenario import Scenario
from engine.core.setup import Setup
from engine.core.side_names import SideNames
from engine.core.sides import Side
from engine.table.catalogue import edition_of
from engine.table.records import audit
from engine.table.review import report, retracing
from engine.table.review.report import Review
from engine.table.review.second_opinion import ADVISER, Opinion


def print_review(path: Path, sides: Collection[Side], as_json: bool, out: Path | None) -> None:
    record = read_record(path)
    if not record.result:
        raise UserError("That game is not over. Its whole record, which a review needs, is posted when it ends.")
    try:
        audit.verify(record)
    except audit.Fault as fault:
        raise UserError(f"That record does not pass its checks. {fault}") from None
    edition = edition_of(msgspec.convert(record.setup, Setup))
    if not retracing.is_possible(edition, record):
        raise UserError(
            f"That game began under rules revision {record.rules}, and this release has {edition.rules.revision}. "
            "A review plays a game again, so it needs the same rules. `hexumpire replay` can still step through it."
        )
    review = report.review(edition, record, [side for side in sides if edition.setup.solitaire in (None, side)])
    if out:
        asyncio.run(_draw(edition.scenario, review, out))
    if as_json:
        print(json.dumps({"game": record.game, "result": record.result} | _as_json(edition.scenario, review)))
        return
    for section in wording.sections(edition.scenario, review):
        course = _course(review, edition.names) if section.title == wording.TITLE else []
        print(
            "\n".join([section.title, *(f"  {line}" for line in (*section.lines, *course, section.note) if line), ""])
        )
    if out:
        print(f"The pictures are in {out}.")


def _course(review: Review, names: SideNames) -> list[str]:
    width = max(len(each.heading) for each in review.phases)
    return [f"{each.heading:{width}}  {chances.figures(each.outlook, names)}" for each in review.phases if each.outlook]


async def _draw(scenario: Scenario, review: Review, out: Path) -> None:
    from bot.delivery.images import Studio
    from bot.delivery.reviews import pictures

    studio = Studio()
    try:
        drawn = await pictures(studio, scenario, review)
    finally:
        studio.close()
    await asyncio.to_thread(out.mkdir, parents=True, exist_ok=True)
    for each in drawn:
        await asyncio.to_thread((out / each.name).write_bytes, each.data)


def _as_json(scenario: Scenario, review: Review) -> dict[str, Any]:
    phases = [
        {"turn": turn, "phase": id, "chances": _chances(each.outlook), "points": each.points}
        for each in review.phases
        for turn, id in each.steps
    ]
    turning_points = [
        {
            "turn": (phase := review.phases[each.index]).steps[0][0],
            "phase": phase.steps[0][1],
            "swing": phase.swing,
            "dice": phase.dice,
            "hexes": each.account.hexes,
            "headlines": each.account.headlines,
        }
        for each in review.turning_points
    ]
    return {
        "phases": phases,
        "no_chances": chances.missing(scenario) or None,
        "turning_points": turning_points,
        "split": msgspec.to_builtins(review.split),
        "second_opinions": {side: each and _opinion(each) for side, each in review.opinions.items()},
    }


def _chances(outlook: Outlook | None) -> dict[str, float] | None:
    return {"communist": outlook.communist, "allied": outlook.allied, "draw": outlook.draw} if outlook else None


def _opinion(opinion: Opinion) -> dict[str, Any]:
    turn, _, phase = opinion.step.partition(".")
    plans = {
        name: {"deeds": plan.deeds, "more": plan.more, "chances": _chances(plan.earned)}
        for name, plan in (("played", opinion.played), ("advised", opinion.advised))
    }
    return {
        "turn": int(turn),
        "phase": phase,
        "level": ADVISER,
        "hexes": opinion.hexes,
        "reason": opinion.reason,
    } | plans
