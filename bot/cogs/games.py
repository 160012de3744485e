"""/game: starting, joining, listing and leaving games."""

from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs import scenarios
from bot.cogs.seats import person_of
from bot.delivery import poster, threads
from bot.discord_messages import replies, summaries
from bot.interactions import actions, autocomplete, challenges, events
from bot.interactions.context import Interaction, RequestContext
from bot.interactions.control_ids import control
from bot.message import Attachment, Button, Choice, Message, plain
from engine.core.computer.plans import STAFF, Level
from engine.core.errors import Refused
from engine.core.language.order_lists import field
from engine.table.game import Game
from engine.table.people import seats
from engine.table.people.new_game import NewGame
from engine.table.storage.store import Listing


async def _is_stranded(desk: RequestContext, game: Game) -> bool:
    """A thread that was locked on purpose is not for a player to escape from, but one that is gone is."""
    if not seats.held_by(game.seats, desk.holder):
        return False
    found_gone = desk.bot.poster.troubles.get(game.id) == poster.GONE
    return found_gone or await threads.is_gone(desk.interaction, game.venue.thread)


def _may_be_stranded(desk: RequestContext, game: Listing) -> bool:
    """It is this person's game, and its thread is deleted or archived."""
    return bool(seats.held_by(game.seats, desk.holder)) and not desk.bot.get_channel(int(game.thread))


async def _game_to_move(desk: RequestContext) -> str:
    """This thread's, or else the player's one game that has lost its thread."""
    store = desk.referee.store
    if here := await store.in_thread(str(desk.interaction.channel_id)):
        return here
    own = [each for each in await store.listings(desk.guild) if _may_be_stranded(desk, each)]
    stranded = [each.id for each in own if await threads.is_gone(desk.interaction, each.thread)]
    if len(stranded) != 1:
        raise Refused("No game is played here. Choose the one to move with `game`.")
    return stranded[0]


async def _open_games(interaction: Interaction, typed: str) -> autocomplete.Choices:
    desk, moderates = RequestContext(interaction), interaction.permissions.manage_threads
    listings = await desk.referee.store.listings(desk.guild)
    movable = (each for each in listings if moderates or _may_be_stranded(desk, each))
    return autocomplete.matching((Choice(each.id, each.id, each.title) for each in movable), typed)


class Games(commands.GroupCog, group_name="game", group_description="Start, join and leave games"):
    @app_commands.command(description="Start a game, in a thread of its own")
    @app_commands.describe(
        scenario="What to play",
        side="The side that you take (Communist, unless you say)",
        opponent_kind="Leave the other seat open for a person, or play the computer",
        options="Variant rules to switch on, split by commas",
        teams="Let anyone join either side, as an equal or with a command",
        quiet="Playing alone, see each result in your panel, and give the thread one post a turn",
        clock="Each side's hours for the whole game. A side that runs out loses",
        patience="Hours of silence before a player counts as absent (72, unless you say)",
        title="A name for the thread",
        channel="The text or forum channel for the thread (this one, unless you say)",
        dice="Chain dice are instant. Beacon dice take a few seconds, and not even the host can foresee them",
        level="How well the computer plays: the novice is gentle, the staff plans ahead, and the general is strongest",
        against="Challenge this person, and keep the other seat for them",
        match="With `against`, play two games at once, with sides swapped",
    )
    @app_commands.rename(opponent_kind="opponent")
    @app_commands.autocomplete(scenario=scenarios.complete, options=scenarios.complete_options)
    async def new(
        self,
        interaction: Interaction,
        scenario: str | None = None,
        side: Literal["communist", "allied", "both"] | None = None,
        opponent_kind: Literal["person", "computer"] = "person",
        options: app_commands.Range[str, 1, 200] = "",
        teams: bool = False,
        quiet: bool = False,
        clock: app_commands.Range[int, 0, 2000] = 0,
        patience: app_commands.Range[int, 1, 720] = 72,
        title: app_commands.Range[str, 1, 80] = "",
        channel: discord.TextChannel | discord.ForumChannel | None = None,
        dice: Literal["chain", "beacon"] | None = None,
        level: Level = STAFF,
        against: discord.Member | None = None,
        match: bool = False,
    ) -> None:
        async def work(desk: RequestContext) -> Message:
            setup = await scenarios.with_options(desk, scenario, options)
            wanted = NewGame(
                setup,
                desk.holder,
                side,
                against_computer=opponent_kind == "computer",
                level=level,
                teams=teams,
                quiet=quiet,
                clock=clock,
                patience=patience,
                dice=dice,
                by_host=desk.bot.is_host(interaction.user),
                against=person_of(against) if against else "",
            )
            if match:
                return await events.challenge_to_match(desk, wanted, channel, title)
            game = await actions.start(desk, wanted, channel, title)
            invite = " Others take a seat with the buttons at the top of it." if seats.vacant(game.seats) else ""
            invite = f" <@{against.id}> is asked there to accept." if against else invite
            words = f"**{plain(setup.title)}** ({game.id}) is set up in <#{game.venue.thread}>.{invite}"
            return Message(f"{words} {game.names.key}".rstrip())

        await RequestContext(interaction).answer(work)

    @app_commands.command(description="Take an open seat in this thread's game")
    @app_commands.describe(side="The side that you want", command="In a team game, a command such as II Corps")
    @app_commands.autocomplete(command=autocomplete.commands)
    async def join(
        self,
        interaction: Interaction,
        side: Literal["communist", "allied"] | None = None,
        command: app_commands.Range[str, 1, 100] = "",
    ) -> None:
        await RequestContext(interaction).answer(lambda desk: actions.sit(desk, side or "", command))

    @app_commands.command(description="Play this thread's finished game again, with sides swapped")
    async def rematch(self, interaction: Interaction) -> None:
        await RequestContext(interaction).answer(challenges.rematch)

    @app_commands.command(description="Give a game a new thread, as a moderator, or as a player if its thread is gone")
    @app_commands.describe(game="Which game (this thread's, unless you say)", channel="Where (here, unless you say)")
    @app_commands.autocomplete(game=_open_games)
    async def move(
        self,
        interaction: Interaction,
        game: app_commands.Range[str, 1, 100] = "",
        channel: discord.TextChannel | discord.ForumChannel | None = None,
    ) -> None:
        async def work(asked: RequestContext) -> Message:
            desk = asked.at(field(game, {}).strip().lower() or await _game_to_move(asked))
            found = await desk.game()
            if not await _is_stranded(desk, found):
                desk.check_moderator()
            await desk.bot.poster.settle(found)
            venue = await threads.open_thread(interaction, channel, found.venue.title)

            def move(game: Game) -> None:
                if game.venue.thread != found.venue.thread:
                    raise Refused("Someone else has just moved that game. /game list shows where.")
                game.move(venue)

            async with threads.cleared_on_failure(interaction, venue.thread, venue.board):
                await desk.arrange(move)
            desk.bot.poster.troubles.pop(found.id, None)
            desk.bot.poster.chores.hurry(found.id)
            return Message(f"The game goes on in <#{venue.thread}>.")

        await RequestContext(interaction).answer(work)

    @app_commands.command(description="This server's table of results")
    async def results(self, interaction: Interaction) -> None:
        async def work(desk: RequestContext) -> Message:
            return Message("\n".join(summaries.results(await desk.referee.store.finished(desk.guild))))

        await RequestContext(interaction).answer(work)

    @app_commands.command(name="list", description="List this server's games")
    @app_commands.describe(finished="Show the games that are over instead")
    async def list_games(self, interaction: Interaction, finished: bool = False) -> None:
        async def work(desk: RequestContext) -> Message:
            return replies.games(await desk.referee.store.listings(desk.guild, over=finished), desk.holder)

        await RequestContext(interaction).answer(work)

    @app_commands.command(description="Concede this thread's game")
    async def resign(self, interaction: Interaction) -> None:
        async def work(desk: RequestContext) -> Message:
            game = await desk.game()
            if not seats.held_by(game.seats, desk.holder) or not game.match.awaiting:
                raise Refused("Only a player can resign, and only while the game goes on.")
            confirm = Button("Resign", control("resign", game.id), "danger")
            return Message("Resigning ends the game at once as a win for the other side.", rows=[[confirm]])

        await RequestContext(interaction).answer(work)

    @app_commands.command(description="Get this game's record, as far as you may know it")
    async def record(self, interaction: Interaction) -> None:
        async def work(desk: RequestContext) -> Message:
            record = await desk.referee.record((await desk.game()).id, desk.holder)
            scope = "Everything is in it." if record.result else "Until the game ends, it holds only what you know."
            file = Attachment(f"{record.game}.json", record.to_json())
            return Message(f"{scope} Check it with `hexumpire verify {file.name}`.", files=[file])

        await RequestContext(interaction).answer(work)
