"""/whatif: the way to a player's sand table, or typed orders tried on a fresh one."""

import asyncio

from discord import app_commands
from discord.ext import commands

from bot.discord_messages import replies, story
from bot.interactions.context import Interaction, RequestContext
from bot.message import Button, Message, plain
from engine.core.language import order_lists
from engine.table.game import Game
from engine.table.sand_table import SandTable
from engine.table.storage.passes import LIFE, Kind
from engine.table.what_if import WhatIf

_MARKED = "🏖️ **Sand table: this counts for nothing.**"


class SandTables(commands.Cog):
    @app_commands.command(description="Try a plan on a sand table, with dice that count for nothing")
    @app_commands.describe(orders="Orders to try here, split by semicolons. Without them, you get a link to the board")
    async def whatif(self, interaction: Interaction, orders: str = "") -> None:
        async def work(desk: RequestContext) -> Message:
            game = await desk.game()
            game.side_of(desk.holder)
            game.check_open()
            return await (_tried(desk, game, orders) if orders.strip() else _way_in(desk, game))

        await RequestContext(interaction).answer(work)


async def _way_in(desk: RequestContext, game: Game) -> Message:
    if not desk.bot.board:
        verbs = game.match.rules.verbs
        example = next((verb for verb in verbs if verb.confirm), verbs[0]).example
        return Message(
            f"{_MARKED}\nThis bot serves no board, so type what to try, as in `/whatif orders: {example}`. "
            "Out of turn, it skips ahead to your own phase."
        )
    link = await desk.bot.board.link(game, desk.holder, "&sand")
    lines = [
        _MARKED,
        "Move both sides, roll, and copy the moves that you like to your draft.",
        f"<{link}>",
        f"-# The link works once, within {LIFE[Kind.LINK] // 60} minutes. It opens your real seat too, so keep it to "
        "yourself.",
    ]
    return Message("\n".join(lines), rows=[[Button("Open the sand table", "", url=link)]])


async def _tried(desk: RequestContext, game: Game, orders: str) -> Message:
    table = await asyncio.to_thread(SandTable, game.match, game.side_of(desk.holder))
    trial = WhatIf(table, order_lists.split(orders), desk.referee.offload)
    await trial.play()

    def words() -> str:
        batch, lines = trial.batch, [_MARKED]
        for done in batch.done:
            lines += [f"{'✗' if done.skipped else '✓'} {plain(done.text)}", *replies.cautions(done.warnings)]
        lines += [*replies.reasons(batch), *story.told(table.match.rules, batch.events, routine=False)]
        if table.session.is_question:
            lines.append(f"It stops at a question: {plain(table.session.view.purpose)}")
        if result := table.session.view.result:
            lines.append(f"The game would end: {plain(table.edition.names.reword(result.level))}.")
        lines += replies.cautions(table.guesses_in(batch.events))
        small = [*table.caveats(), "Your real game and draft are as they were. The real dice are not these."]
        return "\n".join([*lines, *replies.small_print(small)])

    message, scenario = Message(await asyncio.to_thread(words)), table.edition.scenario
    picture = await asyncio.to_thread(lambda: table.session.picture)
    if hexes := trial.hexes or [mark.hexes[-1] for mark in picture.marks[-1:]]:
        heading = "Sand table: this counts for nothing"
        message.files.append(await desk.bot.studio.close_up(scenario, picture, hexes, heading, "sand-table.jpg"))
    return message
