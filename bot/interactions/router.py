"""What each button, select and form does."""

from collections.abc import Awaitable, Callable
from typing import Any

import discord

from bot.interactions import actions, board_links, challenges, events, gallery, team_threads
from bot.interactions.context import Interaction, RequestContext
from bot.interactions.control_ids import Control
from bot.message import Message
from bot.panel import taps
from engine.core.errors import Refused
from engine.core.language.order_lists import Typed, split
from engine.core.sides import SIDES

Handler = Callable[[RequestContext, str, list[str]], Awaitable[Message]]
"""Given the detail in the control's id, and what was chosen or typed."""


async def _panel(desk: RequestContext, detail: str, values: list[str]) -> Message:
    """A spectator who presses Play is shown where things stand."""
    if not detail and (await desk.game()).viewer(desk.holder) not in SIDES:
        return await desk.status()
    return await taps.tap(desk, detail, values)


HANDLERS: dict[str, Handler] = {
    "map": lambda desk, detail, values: desk.map(),
    "status": lambda desk, detail, values: desk.status(),
    "dice": lambda desk, detail, values: desk.dice(),
    "verify": lambda desk, draws, values: desk.verify(draws, "".join(values)),
    "checker": lambda desk, detail, values: actions.checker(desk),
    "forget-me": lambda desk, detail, values: actions.forget_me(desk),
    "forget-server": lambda desk, detail, values: actions.forget_server(desk),
    "words": lambda desk, step, values: actions.in_words(desk, step),
    "watch": lambda desk, detail, values: actions.watch(desk),
    "board": lambda desk, detail, values: board_links.own(desk),
    "spectate": lambda desk, detail, values: board_links.for_spectators(desk),
    "sign-out": lambda desk, detail, values: board_links.sign_out(desk),
    "panel": _panel,
    "pick": lambda desk, detail, values: taps.show(desk.at(values[0])),
    "resign": lambda desk, detail, values: desk.give([Typed("resign")]),
    "orders": lambda desk, step, values: desk.give(split("\n".join(values)), step=step),
    "seat": lambda desk, side, values: actions.offer_seats(desk, side),
    "sit": lambda desk, detail, values: actions.sit(desk, *values[0].split(" ")),
    "briefing": lambda desk, detail, values: actions.briefing(desk),
    "vacate": lambda desk, detail, values: actions.claim(desk, for_computer=False),
    "automate": lambda desk, detail, values: actions.claim(desk, for_computer=True),
    "forfeit": lambda desk, sure, values: actions.claim_forfeit(desk) if sure else actions.ask_forfeit(desk),
    "offer": lambda desk, detail, values: actions.put_offer(desk),
    "accept": lambda desk, token, values: actions.answer_offer(desk, token, accept=True),
    "decline": lambda desk, token, values: actions.answer_offer(desk, token, accept=False),
    "take-up": lambda desk, detail, values: challenges.accept(desk),
    "turn-down": lambda desk, detail, values: challenges.decline(desk),
    "rematch": lambda desk, detail, values: challenges.rematch(desk),
    "notes": lambda desk, detail, values: actions.note(desk),
    "team-thread": lambda desk, detail, values: team_threads.ask(desk, is_sure=True),
    "catch-up": lambda desk, detail, values: gallery.catch_up(desk, 1),
    "dispatch": lambda desk, turn, values: gallery.catch_up(desk, int(turn)),
    "play-on": lambda desk, detail, values: gallery.play_on(desk, detail),
    "predictions": lambda desk, detail, values: gallery.prediction_form(desk),
    "predict": lambda desk, detail, values: gallery.predict(desk, detail),
    "ratings": lambda desk, view, values: gallery.ratings(desk, view),
    "enter": lambda desk, event, values: events.enter(desk, event),
    "leave": lambda desk, event, values: events.leave(desk, event),
    "withdraw": lambda desk, event, values: events.leave(desk, event, is_sure=True),
    "call-off": lambda desk, event, values: events.call_off(desk, event),
    "my-game": lambda desk, event, values: events.look(desk, event, "my-game"),
    "event-table": lambda desk, event, values: events.look(desk, event, "event-table"),
    "event-rules": lambda desk, event, values: events.look(desk, event, "event-rules"),
    "lots": lambda desk, event, values: events.look(desk, event, "lots"),
}
_REPLACING = (
    *("panel", "pick", "resign", "forfeit", "sit", "accept", "decline", "verify", "forget-me", "forget-server"),
    *("team-thread", "dispatch", "play-on", "predict", "ratings", "withdraw", "call-off"),
)


async def route(interaction: Interaction) -> None:
    data: Any = interaction.data or {}
    kinds = (discord.InteractionType.component, discord.InteractionType.modal_submit)
    if interaction.type not in kinds or not (control := Control.read(data.get("custom_id", ""))):
        return

    async def work(desk: RequestContext) -> Message:
        if control.action not in HANDLERS:
            raise Refused("That button is from another release of the bot. Use /status for fresh ones.")
        return await HANDLERS[control.action](desk, control.detail, _values(data))

    private = bool(interaction.message and interaction.message.flags.ephemeral)
    await RequestContext(interaction, control.game).answer(work, in_place=private and control.action in _REPLACING)


def _values(data: dict[str, Any]) -> list[str]:
    children = [*data.get("components", ()), *([data["component"]] if "component" in data else ())]
    own = [data["value"]] if "value" in data else data.get("values", [])
    return [*own, *(value for child in children for value in _values(child))]
