"""What each button, select and form does."""

from collections.abc import Awaitable, Callable
from typing import Any

import discord

from bot.controls import Control
from bot.desk import Desk, Interaction
from bot.message import Message
from engine.core.errors import Refused
from engine.core.script import Typed, split

Handler = Callable[[Desk, str, list[str]], Awaitable[Message]]
"""Given the detail in the control's id, and what was chosen or typed."""

HANDLERS: dict[str, Handler] = {
    "map": lambda desk, detail, values: desk.map(),
    "status": lambda desk, detail, values: desk.status(),
    "undo": lambda desk, last, values: desk.give([Typed("undo")], last=last),
    "done": lambda desk, step, values: desk.give([Typed("done")], step=step),
    "auto": lambda desk, step, values: desk.give([Typed("auto")], step=step),
    "resign": lambda desk, detail, values: desk.give([Typed("resign")]),
    "orders": lambda desk, step, values: desk.give(split("\n".join(values)), step=step),
}
_REPLACING = ("undo", "done", "auto", "resign")


async def route(interaction: Interaction) -> None:
    data: Any = interaction.data or {}
    kinds = (discord.InteractionType.component, discord.InteractionType.modal_submit)
    if interaction.type not in kinds or not (control := Control.read(data.get("custom_id", ""))):
        return

    async def work(desk: Desk) -> Message:
        if control.action not in HANDLERS:
            raise Refused("That button is from another release of the bot. Use /status for fresh ones.")
        return await HANDLERS[control.action](desk, control.detail, _values(data))

    private = bool(interaction.message and interaction.message.flags.ephemeral)
    await Desk(interaction, control.game).answer(work, in_place=private and control.action in _REPLACING)


def _values(data: dict[str, Any]) -> list[str]:
    children = [*data.get("components", ()), *([data["component"]] if "component" in data else ())]
    own = [data["value"]] if "value" in data else data.get("values", [])
    return [*own, *(value for child in children for value in _values(child))]
