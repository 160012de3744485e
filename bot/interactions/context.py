"""One person's request, whichever command or button it came by."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

import discord

from bot import permissions
from bot.discord_messages import proofs, replies
from bot.discord_messages.board_button import with_board
from bot.message import UNREACHABLE, Attachment, Message, plain
from bot.wording import situation
from engine.core.errors import Refused, UserError
from engine.core.language.order_lists import Typed
from engine.table.game import Game
from engine.table.matches.batch import Batch, Done, Spelling
from engine.table.request import Request

if TYPE_CHECKING:
    from bot.client import Umpire

    Interaction = discord.Interaction[Umpire]
else:
    Interaction = discord.Interaction

logger = logging.getLogger(__name__)

T = TypeVar("T")

_EXPIRED = (401, 404)
"""The request is too old, or its message was dismissed, so that no reply can arrive."""


class RequestContext:
    def __init__(self, interaction: Interaction, game: str = "") -> None:
        self.interaction, self.bot, self.referee = interaction, interaction.client, interaction.client.referee
        self.holder, self.guild = str(interaction.user.id), str(interaction.guild_id)
        self._game = game
        self._loaded: Game | None = None

    async def answer(self, work: Callable[["RequestContext"], Awaitable[Message]], *, in_place: bool = False) -> None:
        """Acknowledge in private, do the work, and reply. `in_place` replaces the private message that was pressed."""
        interaction = self.interaction
        try:
            # The acknowledgement decides who sees the reply. If it is too late, nothing has been done yet.
            await interaction.response.defer(ephemeral=True, thinking=not in_place)
        except discord.HTTPException as error:
            logger.warning("A request could not be acknowledged, and was dropped: %s", error)
            return
        failed, names = True, self.bot.poster.names
        names.learn(self.guild, self.holder, interaction.user.display_name)
        try:
            self.bot.limits.count_request(self.holder, self.referee.store.clock())
            message, failed = await names.written_into(await work(self), self.guild), False
        except UserError as error:
            message = Message(f"✗ {plain(str(error))}")
        except Exception:
            logger.exception("A request failed.")
            message = Message("✗ Something went wrong in the bot, and is in its log. /status shows where things stand.")
        await self._reply([message, *replies.plainer(message, failed=failed)], apart=in_place and failed)

    async def _reply(self, forms: Sequence[Message], *, apart: bool) -> None:
        """Send the first that Discord will take. Until one arrives, it shows that the bot is thinking."""
        for message in forms:
            try:
                if apart:
                    await self.interaction.followup.send(**message.for_discord(), ephemeral=True)
                else:
                    await self.interaction.edit_original_response(**message.for_discord("attachments"))
                return
            except UNREACHABLE as error:
                logger.warning("Discord did not take a reply. What it reported is stored: %r", error)
                if getattr(error, "status", None) in _EXPIRED:
                    return
            except Exception:
                logger.exception("A reply could not be made.")

    async def game(self) -> Game:
        """The game that a button names, or else the one whose thread this is."""
        id = self._game or await self.referee.store.in_thread(str(self.interaction.channel_id))
        if not id:
            raise Refused("No game is played here. Go to a game's thread (/game list), or start one with /game new.")
        game = await self.referee.store.load(id)
        if game.venue.guild != self.guild:
            raise Refused("That game belongs to another server.")
        self._game, self._loaded = id, game
        return game

    async def loaded(self) -> Game:
        """The game as this request last loaded or changed it."""
        return self._loaded or await self.game()

    @property
    def is_moderator(self) -> bool:
        return self.interaction.permissions.manage_threads

    def check_moderator(self) -> None:
        if not self.is_moderator:
            raise Refused("That needs the Manage Threads permission. Ask a moderator.")

    def at(self, game: str) -> "RequestContext":
        """The same request, about a game that is played elsewhere."""
        return RequestContext(self.interaction, game)

    async def arrange(self, change: Callable[[Game], T]) -> T:
        id, self._loaded = (await self.loaded()).id, None
        return await self.referee.arrange(id, change)

    async def submit(
        self, orders: Sequence[Typed], *, step: str = "", last: str = "", terms: str = "", spell: Spelling | None = None
    ) -> Batch:
        game = await self.loaded()
        request = Request(
            self.holder, orders, str(self.interaction.id), "", step or game.match.step, last, terms, spell
        )
        self._loaded, batch = await self.referee.carry_out(game, request)
        here = str(self.interaction.channel_id) == game.venue.thread
        if here and (lacking := permissions.missing(self.interaction.app_permissions, in_thread=True)):
            batch.done.append(Done(f"The game's posts are held back. {permissions.complaint(lacking)}", skipped=True))
        elif trouble := self.trouble():
            batch.done.append(Done(trouble, skipped=True))
        return batch

    def trouble(self) -> str:
        """Why this game's posts are held back. Somebody is looking, so they are tried again at once."""
        if why := self.bot.poster.troubles.get(self._game):
            self.bot.poster.chores.hurry(self._game)
        return f"The game's posts are held back. {why}" if why else ""

    async def give(self, orders: Sequence[Typed], *, step: str = "") -> Message:
        batch = await self.submit(orders, step=step)
        return replies.orders(await self.loaded(), self.holder, batch)

    async def map(self, around: str = "", *, as_text: bool = False) -> Message:
        game = await self.game()
        edition, view = game.match.edition, game.match.picture(game.viewer(self.holder))
        scenario, caption = edition.scenario, replies.next_step(view)
        if as_text:
            return Message(caption, files=[Attachment("map.txt", situation.map_as_text(scenario, view).encode())])
        if not around.strip():
            studio = self.bot.studio
            return Message(caption, files=[await studio.situation(scenario, view), await studio.whole(scenario, view)])
        hex = edition.parser.names.locate(around, view)
        picture = await self.bot.studio.close_up(scenario, view, [hex])
        return Message(plain(situation.stack(scenario, view, hex)), files=[picture])

    async def status(self) -> Message:
        message = replies.status(await self.game(), self.holder)
        message.text = "\n".join(filter(None, [self.trouble(), message.text]))
        return with_board(message, self._game) if self.bot.board else message

    async def verify(self, draws: str, chosen: str) -> Message:
        game = await self.game()
        match, chapters = game.match, await self.referee.store.chapters(game.id)
        return proofs.verified(match.rules, game.id, match.identity.commitments["dice"], chapters, draws, chosen)

    async def dice(self, n: int | None = None) -> Message:
        game = await self.game()
        chapters = await self.referee.store.chapters(game.id)
        return replies.dice(game, [each for chapter in chapters for each in chapter.draws], n)
