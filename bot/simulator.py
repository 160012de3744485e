"""The real bot on a simulated Discord. This is the only module that touches simcord."""

import asyncio
import dbm.dumb
import sys
from collections.abc import AsyncIterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from time import time
from typing import Any, cast

import simcord
from simcord.backend.models import Interaction, User
from simcord.components import walk_components
from simcord.preview import Preview, _markdown
from simcord.preview._server import PreviewServer

from bot.board.guards import UNHURRIED
from bot.board.server import Address, serving
from bot.client import Umpire
from bot.interactions.rate_limits import Limits
from engine.core.setup import Setup
from engine.table.referee import KeySource, chain_keys, open_table
from engine.table.runtime.relays import Relays

Person = simcord.MemberActor
Channel = simcord.ChannelHandle
Reply = simcord.ResponseMessage

KEPT_GUILD = 1_000_000_000_000_000_001
"""The guild's id whenever its database outlives it."""


_STYLE = b"""
.channel-message { display: flex; flex-direction: column; }
.channel-message > :is(.embed-card, .message-components) { order: 1; }
.embed-card { overflow-wrap: anywhere; }
"""
"""A loose picture goes above a message's cards and buttons, where a post's situation map belongs, and a seal wraps."""


class _RestyledServer(PreviewServer):
    async def _static(self, request: Any) -> Any:
        response = await super()._static(request)
        if request.path == "/preview.css":
            response.body += _STYLE
        return response


class BrowserPreview(Preview):
    """simcord's look-alike of Discord, made to last a whole game."""

    _MAX_MEDIA_BYTES = sys.maxsize
    """A page holds only the files of the fifty messages that it shows, and that is limit enough."""
    _component_ids = count(1)

    def __init__(self, channel: Channel, viewer: Person, env: simcord.Env, port: int) -> None:
        # simcord would show a card's small print and mentions as they are typed.
        _markdown._FIELD_POLICIES["embed_description"].update(subtext=True, mentions=True)
        super().__init__(
            env,
            channel,
            (viewer,),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=port,
        )
        self._server = _RestyledServer(self, port)
        self._current: set[str] = set()
        """The pages that show all that has been posted."""
        env.backend.subscribers.append(lambda event, payload: self._current.clear())

    def _page_payload(self, page: Any) -> dict[str, Any]:
        """simcord redraws a page only after its own actions, but orders given on the board are posted too."""
        if page.id not in self._current and page.pinned_snapshot is None and not self.env._operation_task:
            self._publish(page, reason="refresh")
        return super()._page_payload(page)

    def _initial_target(self, viewer: Any, channel_id: int) -> int:
        """The page opens at the foot of the thread, where the Play button is."""
        return max(self.env.backend.messages[channel_id])

    async def _prepare_asset(self, context_id: str | None, asset_id: str, **how: Any) -> tuple[str, bytes, str]:
        """The bot's pictures are served as they are. simcord would take seconds to make each ten times the size."""
        return await super()._prepare_asset(context_id, asset_id, download=True)

    def _on_dispatch(self, interaction: Interaction) -> None:
        """A select that has been used starts afresh, even if the bot leaves its message as it was."""
        super()._on_dispatch(interaction)
        if message := self.env.backend.messages[self.channel.id].get(interaction.source_message_id or 0):
            for component in walk_components(message.components):
                component["id"] = 0

    def _publish(self, page: Any, **why: Any) -> None:
        """The browser remembers a select's choice by its id, or else by its row. An edit leaves every id at 0."""
        if page.id == "python" and page.revision:
            return  # simcord keeps a page for scripts, which nobody reads, and which would double the wait.
        for message in self.env.backend.messages[self.channel.id].values():
            for component in walk_components(message.components):
                if "options" in component and not component["id"]:
                    component["id"] = next(self._component_ids)
        self._current.add(page.id)
        super()._publish(page, **why)


class _Simulated(Umpire):
    server: "Server"

    async def pause(self, seconds: float) -> None:
        """The simulator has no rate limits."""

    async def _await_tick(self) -> None:
        """simcord holds back every reply while a real timer is nearly due, so only its own clock moves this one."""
        tick = super()._await_tick() if self.server.timers else asyncio.Event().wait()
        await self.server.env.external_wait(tick, reason="the next look at the timers")


class Server:
    """One guild with one channel, and the bot in it."""

    def __init__(self, path: Path, scenarios: dict[str, Setup] | None, seed: str | None, planners: Executor) -> None:
        self.path, self._scenarios, self._seed, self._planners = path, scenarios, seed, planners
        self._table = AsyncExitStack()
        self.relays: Relays | None = None
        self.limits = Limits(requests=10**6)
        """The clock stands still, so there is no limit by the minute."""
        self.timers = True
        """Whether the bot looks at its timers. They matter only if the clock is moved."""
        self.now = time()
        """The bot's clock, which stands still unless it is moved."""
        self.board_address: Address | None = None
        self.board_limits = UNHURRIED
        self.thread_url = ""
        """Where the board's way back to the thread leads."""

    async def boot(self, keys: KeySource = chain_keys) -> Umpire:
        referee = await self._table.enter_async_context(
            open_table(self.path, self._planners, keys, lambda: self.now, self.relays)
        )
        self.bot = _Simulated(referee, self._scenarios, self._seed, self.limits)
        self.bot.server = self
        self._table.push_async_callback(self.bot.stop_work)
        if self.board_address:
            await self.serve_board(self.board_address)
        return self.bot

    async def serve_board(self, address: Address | None = None) -> None:
        """From now on, and at the same address after a restart. By default it is on any free port of loopback."""
        bot, address = self.bot, address or Address()
        bot.board = await self._table.enter_async_context(
            serving(
                bot.referee, bot.studio, address, self.board_limits, lambda game: self.thread_url, reviews=bot.reviews
            )
        )
        self.board_address = replace(address, port=bot.board.port)

    def furnish(self, env: simcord.Env, guild: int | None = None) -> None:
        self.env = env
        self.guild = env.create_guild("Wargames club", id=guild)
        self.channel = self.guild.create_text_channel("wargames")

    async def halt(self) -> None:
        await self._table.aclose()

    async def restart(self, keys: KeySource = chain_keys) -> None:
        """Stop the bot and start another, which has nothing but the database."""
        await self.halt()
        await self.env.restart_bot(await self.boot(keys))

    def person(self, name: str, id: int = 0) -> Person:
        if not id:
            return self.guild.add_member(self.env.create_user(name))
        user = self.env.backend.users[id] = User(id=id, name=name)
        return self.guild.add_member(simcord.UserHandle(self.env, user))

    async def command(self, person: Person, channel: Channel, name: str, /, **options: Any) -> Reply:
        reply = (await person.slash(channel, name, **options)).response
        assert reply, f"/{name} was not answered"
        return reply

    def preview(self, channel: Channel, viewer: Person, port: int = 0) -> BrowserPreview:
        return BrowserPreview(channel, viewer, self.env, port)

    async def new_game(self, person: Person, **options: Any) -> Channel:
        before = {thread.id for thread in self.channel.threads}
        reply = await self.command(person, self.channel, "game new", **options)
        made = [thread for thread in self.channel.threads if thread.id not in before]
        assert made, reply.content
        return made[0]


async def _start_afresh(server: Server) -> None:
    """To a kept database this is a new Discord, which has no commands yet, and must repeat none of the last one's ids.

    simcord makes its ids from a clock that always starts at the same moment, and stands still.
    """
    store = server.bot.referee.store
    sittings = int(await store.setting("sittings") or 0) + 1
    await store.set_setting("sittings", str(sittings))
    await store.set_setting("commands", "")
    server.env.backend.advance_clock(60 * sittings)


@asynccontextmanager
async def simulated(
    scenarios: dict[str, Setup] | None = None,
    seed: str | None = None,
    planners: Executor | None = None,
    *,
    timers: bool = True,
    keep: Path | None = None,
) -> AsyncIterator[Server]:
    """`keep` is a database to use in place of a temporary one. Threads and messages are forgotten all the same."""
    with (
        TemporaryDirectory() as folder,
        dbm.dumb.open(f"{folder}/attachments") as attachments,
        planners or ThreadPoolExecutor(1) as pool,
    ):
        server = Server(keep or Path(folder) / "games.db", scenarios, seed, pool)
        server.timers = timers
        try:
            running = simcord.run(await server.boot(), settle_timeout=60)
            # The bot sets its timer as it logs in, which is before simcord hands this over.
            server.env = running._env
            if keep:
                await _start_afresh(server)
            async with running as env:
                # simcord keeps every file that was ever sent, so they go to disk.
                env.backend.cdn._blobs = cast(dict[str, bytes], attachments)
                server.furnish(env, KEPT_GUILD if keep else None)
                await env.settle()
                yield server
        finally:
            await server.halt()
