"""/team: sharing a side."""

import discord
from discord import app_commands
from discord.ext import commands

from bot import completion
from bot.cogs.seats import holder_of
from bot.desk import Desk, Interaction
from bot.message import Choice, Message, plain
from bot.wording import teamwork
from engine.core.errors import UserError
from engine.core.script import Typed
from engine.table import seating, teams
from engine.table.game import Game

Words = app_commands.Range[str, 1, 300]


async def _tracks(interaction: Interaction, typed: str) -> completion.Choices:
    desk = Desk(interaction)
    try:
        game = await desk.game()
    except UserError:
        return []
    return completion.matching(
        (Choice(each.name, each.name) for each in game.match.view(game.viewer(desk.holder)).tracks), typed
    )


async def _hand_over(interaction: Interaction, units: str, to: str, *, lasting: bool) -> None:
    def change(game: Game, holder: str) -> str:
        side = game.side_of(holder)
        named = game.match.edition.parser.parse(Typed("undo", fields={"units": units}), side, game.match.view(side))
        ids = list(named.many("units"))
        name = teams.hand_over(game, holder, ids, to, lasting=lasting)
        return f"{name} commands {', '.join(ids).upper()} {'from now on' if lasting else 'for this phase'}."

    async def work(desk: Desk) -> Message:
        return Message(plain(await desk.arrange(lambda game: change(game, desk.holder))))

    await Desk(interaction).answer(work)


class Teams(commands.GroupCog, group_name="team", group_description="Share a side with others"):
    @app_commands.command(description="As chief, offer a command to a person, or give it to the computer")
    @app_commands.describe(
        command="A command, or Chief for an equal", person="Who is to hold it (the computer, unless you say)"
    )
    @app_commands.autocomplete(command=completion.commands)
    async def assign(self, interaction: Interaction, command: Words, person: discord.User | None = None) -> None:
        async def work(desk: Desk) -> Message:
            await desk.arrange(lambda game: seating.assign(game, desk.holder, command, holder_of(person)))
            return Message("They are asked in the thread." if person else "The computer has that command.")

        await Desk(interaction).answer(work)

    @app_commands.command(description="Lend units to another command for this phase, as for a joint attack")
    @app_commands.describe(units="Which units", to="Which command")
    @app_commands.autocomplete(to=completion.commands)
    async def lend(self, interaction: Interaction, units: Words, to: Words) -> None:
        await _hand_over(interaction, units, to, lasting=False)

    @app_commands.command(description="As chief, move units to another command for good")
    @app_commands.describe(units="Which units", to="Which command")
    @app_commands.autocomplete(to=completion.commands)
    async def transfer(self, interaction: Interaction, units: Words, to: Words) -> None:
        await _hand_over(interaction, units, to, lasting=True)

    @app_commands.command(description="As chief, set aside some of this phase's moves or air points for a command")
    @app_commands.describe(command="Which command", what="Such as moves or air points", amount="How many")
    @app_commands.autocomplete(command=completion.commands, what=_tracks)
    async def share(
        self, interaction: Interaction, command: Words, what: Words, amount: app_commands.Range[int, 0, 999]
    ) -> None:
        async def work(desk: Desk) -> Message:
            return Message(
                plain(await desk.arrange(lambda game: teams.share(game, desk.holder, command, what, amount)))
            )

        await Desk(interaction).answer(work)

    @app_commands.command(description="Leave a note that only your side can read, or read its notes")
    @app_commands.describe(text="What to say")
    async def note(self, interaction: Interaction, text: Words = "") -> None:
        async def work(desk: Desk) -> Message:
            team = await desk.arrange(lambda game: teams.note(game, desk.holder, text))
            return Message("\n".join(teamwork.notes(team.notes)) or "Your side has no notes.")

        await Desk(interaction).answer(work)
