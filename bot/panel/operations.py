"""What each tap on the panel does. Every one ends by drawing the panel again, on the present state."""

from collections.abc import Sequence
from dataclasses import replace

from bot.completion import FORMATION
from bot.desk import Desk
from bot.message import CHOICES_LIMIT, Message
from bot.panel.lists import MORE
from bot.panel.pose import Pose
from bot.panel.screens import Panel, Screen
from bot.wording import replies
from engine.core.errors import Illegal, Refused
from engine.core.hexes import Hex
from engine.core.orders import Order
from engine.core.script import Typed
from engine.core.views import marks_of
from render import framing
from render.maps import Highlights


async def _panel(desk: Desk) -> Panel:
    return Panel(await desk.game(), desk.holder)


async def show(desk: Desk, pose: Pose | None = None) -> Message:
    panel = await _panel(desk)
    return await _drawn(desk, panel, panel.build(pose or Pose()))


async def confirm(desk: Desk, typed: Typed) -> Message:
    """An order that rolls, with its chances, for the player to confirm."""
    panel = await _panel(desk)
    order = panel.match.edition.parser.parse(typed, panel.seat.side, panel.view)
    if why := panel.rules.refusal(panel.view, order) or panel.seat.refusal(panel.match, order):
        raise Illegal(why)
    return await _drawn(desk, panel, panel.build(Pose(order=order)))


async def tap(desk: Desk, detail: str, values: list[str]) -> Message:
    if not detail:
        return await show(desk)
    panel = await _panel(desk)
    head, _, packed = detail.partition("|")
    (operation, _, argument), pose = head.partition(" "), panel.packer.unpack(packed)
    if turn := next((int(value[1:]) for value in values if value.startswith(MORE)), 0):
        page = (turn - 1) * (CHOICES_LIMIT - 1) + 1 if operation == "group" else turn
        screen = panel.more if operation in ("retract", "advise", "typed") else panel.build
        return await _drawn(desk, panel, screen(pose.turned(page)))
    match operation:
        case "show" | "back":
            screen_pose = pose
        case "area":
            screen_pose = replace(pose, area=values[0])
        case "verb":
            screen_pose = Pose(pose.area, Order(values[0]))
        case "group":
            screen_pose = pose.turned(int(values[0]))
        case "more":
            return await _drawn(desk, panel, panel.more(pose))
        case "fill" | "all":
            return await _fill(desk, panel, pose, argument, values)
        case "end" if argument == panel.view.step and panel.is_turn and panel.unused():
            return await _drawn(desk, panel, panel.build(pose, warned=True), Message("Press again to end the phase."))
        case _:
            return await _order(desk, panel, pose, operation, argument, values)
    return await _drawn(desk, panel, panel.build(screen_pose))


async def _fill(desk: Desk, panel: Panel, pose: Pose, name: str, values: Sequence[str]) -> Message:
    assert pose.order
    order, verb = pose.order, panel.verb(pose.order)
    slot = verb.slot(name)
    formations = panel.scenario.formations
    for value in values or panel.options(order, slot):
        for each in formations.get(value.removeprefix(FORMATION), ()) if value.startswith(FORMATION) else [value]:
            if not (slot.is_list and each in order.many(name)):
                order = order.plus(slot, each)
    pose = Pose(pose.area, order)
    complete = not panel.next_slot(order) and not verb.confirm and not slot.optional
    if complete and not panel.seat.refusal(panel.match, order):
        return await _order(desk, panel, pose, "give", "", [])
    if order.verb not in panel.open:
        raise Illegal(panel.rules.refusal(panel.view, order))
    return await _drawn(desk, panel, panel.build(pose))


async def _order(desk: Desk, panel: Panel, pose: Pose, operation: str, argument: str, values: Sequence[str]) -> Message:
    texts = {
        "give": panel.match.edition.parser.write(pose.order) if pose.order else "",
        "undo": "undo",
        "retract": f"undo {''.join(values)}",
        "suggest": "suggest",
        "advise": f"suggest {''.join(values)}",
        "typed": "".join(values),
        "end": "done",
        "done": "done",
        "auto": "auto",
    }
    if operation not in texts:
        raise Refused("That panel is from another release of the bot. Open a fresh one with /turn.")
    step, last = ("", argument) if operation == "undo" else (argument, "")
    batch = await desk.submit([Typed(texts[operation])], step=step, last=last)
    after = await _panel(desk)
    # What a result calls for comes first; otherwise the player goes on with the same kind of order.
    onward = Pose(pose.area) if any(verb.follows for verb in after.verbs()) else pose.home()
    onward = Pose(order=batch.advised) if batch.advised else onward if after.view.step == panel.view.step else Pose()
    rolled = after.match.progress.draws > panel.match.progress.draws
    screen = after.build(onward, warned=operation == "suggest" and not batch.advised, rolled=rolled)
    if operation in ("give", "suggest", "advise") and not batch.advised:
        touched = [hex for mark in marks_of(batch.events) for hex in mark.hexes]
        touched = touched or [each["to"] for each in batch.events if "to" in each]
        screen.focus = (
            touched
            if touched and (rolled or operation != "give" or not screen.focus)
            else [*screen.focus, *touched[-1:]]
        )
    return await _drawn(desk, after, screen, replies.outcome(after.game, batch))


async def _drawn(desk: Desk, panel: Panel, screen: Screen, news: Message | None = None) -> Message:
    view, scenario = panel.match.picture(panel.seat.side), panel.scenario
    focus: Sequence[Hex] = screen.focus or next(iter(framing.scenes(scenario.board.grid, view, 1)), [])
    focus = focus or [each.hex for each in view.counters if each.hex and each.side == view.viewer][:1]
    highlights = Highlights(screen.shaded, screen.lettered, screen.chosen)
    picture = await desk.bot.studio.close_up(scenario, view, focus or scenario.board.grid.hexes, highlights=highlights)
    news = news or Message()
    return Message("\n".join([news.text, *screen.lines]).strip(), news.cards, [picture, *news.files], screen.rows)
