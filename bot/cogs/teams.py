"""/team: sharing a side."""

from collections.abc import Callable, Sequence
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.seats import holder_of
from bot.interactions import actions, autocomplete, team_threads
from bot.interactions.context import Interaction, RequestContext
from bot.message import Choice, Message, plain
from engine.core.language.order_lists import Typed
from engine.core.orders import UNDO
from engine.table.game import Game
from engine.table.people import seating, teams

Words = app_commands.Range[str, 1, 300]

_lendable = partial(teams.units_to_hand_over, lasting=False)
_transferable = partial(teams.units_to_hand_over, lasting=True)


@autocomplete.in_game
def _assignable(desk: RequestContext, game: Game, typed: str) -> autocomplete.Choices:
    """Only a person can be the chief's equal."""
    named = "person" in desk.interaction.namespace
    open = (each for each in seating.assignable(game, desk.holder) if named or not teams.is_chief(each))
    return autocomplete.named_commands(game, open, typed)


def _receivers(gifts: Callable[[Game, str], Sequence[object]]) -> autocomplete.Completer:
    """The commands that are held on a person's side, if that person has anything to give them."""

    def offer(desk: RequestContext, game: Game, typed: str) -> autocomplete.Choices:
        held = teams.held_commands(game, game.side_of(desk.holder))
        return autocomplete.named_commands(game, held if gifts(game, desk.holder) else (), typed)

    return autocomplete.in_game(offer)


@autocomplete.in_game
def _tracks(desk: RequestContext, game: Game, typed: str) -> autocomplete.Choices:
    tracks = teams.tracks_to_share(game, desk.holder)
    return autocomplete.matching((Choice(each.name, each.name, f"{each.total} in all") for each in tracks), typed)


def _units(gifts: Callable[[Game, str], Sequence[str]]) -> autocomplete.Completer:
    def offer(desk: RequestContext, game: Game, typed: str) -> autocomplete.Choices:
        edition, side = game.match.edition, game.side_of(desk.holder)
        view, (before, typed) = game.match.view(side), autocomplete.list_so_far(typed)
        chosen = edition.parser.partial(UNDO.name, {"units": before}, side, view).many("units")
        left = set(gifts(game, desk.holder)).difference(chosen)
        ids = [each.id for each in view.counters if each.id in left]
        return autocomplete.matching(
            autocomplete.typable(edition.scenario, view, UNDO.slot("units"), ids), typed, before
        )

    return autocomplete.in_game(offer)


async def _hand_over(interaction: Interaction, units: str, to: str, *, lasting: bool) -> None:
    def change(game: Game, holder: str) -> str:
        side = game.side_of(holder)
        named = game.match.edition.parser.parse(Typed(UNDO.name, fields={"units": units}), side, game.match.view(side))
        ids = list(named.many("units"))
        name = teams.hand_over(game, holder, ids, to, lasting=lasting)
        return f"{name} commands {', '.join(ids).upper()} {'from now on' if lasting else 'for this phase'}."

    async def work(desk: RequestContext) -> Message:
        return Message(plain(await desk.arrange(lambda game: change(game, desk.holder))))

    await RequestContext(interaction).answer(work)


class Teams(commands.GroupCog, group_name="team", group_description="Share a side with others"):
    @app_commands.command(description="As chief, offer a command to a person, or give it to the computer")
    @app_commands.describe(
        command="A command, or Chief for an equal", person="Who is to hold it (the computer, unless you say)"
    )
    @app_commands.autocomplete(command=_assignable)
    async def assign(self, interaction: Interaction, command: Words, person: discord.User | None = None) -> None:
        async def work(desk: RequestContext) -> Message:
            await desk.arrange(lambda game: seating.assign(game, desk.holder, command, holder_of(person)))
            return Message("They are asked in the thread." if person else "The computer has that command.")

        await RequestContext(interaction).answer(work)

    @app_commands.command(description="Lend units to another command for this phase, as for a joint attack")
    @app_commands.describe(units="Which units", to="Which command")
    @app_commands.autocomplete(units=_units(_lendable), to=_receivers(_lendable))
    async def lend(self, interaction: Interaction, units: Words, to: Words) -> None:
        await _hand_over(interaction, units, to, lasting=False)

    @app_commands.command(description="As chief, move units to another command for good")
    @app_commands.describe(units="Which units", to="Which command")
    @app_commands.autocomplete(units=_units(_transferable), to=_receivers(_transferable))
    async def transfer(self, interaction: Interaction, units: Words, to: Words) -> None:
        await _hand_over(interaction, units, to, lasting=True)

    @app_commands.command(description="As chief, set aside some of this phase's moves or air points for a command")
    @app_commands.describe(command="Which command", what="Such as moves or air points", amount="How many")
    @app_commands.autocomplete(command=_receivers(teams.tracks_to_share), what=_tracks)
    async def share(
        self, interaction: Interaction, command: Words, what: Words, amount: app_commands.Range[int, 0, 999]
    ) -> None:
        async def work(desk: RequestContext) -> Message:
            return Message(
                plain(await desk.arrange(lambda game: teams.share(game, desk.holder, command, what, amount)))
            )

        await RequestContext(interaction).answer(work)

    @app_commands.command(description="Leave a note that only your side can read, or read its notes")
    @app_commands.describe(text="What to say")
    async def note(self, interaction: Interaction, text: Words = "") -> None:
        await RequestContext(interaction).answer(lambda desk: actions.note(desk, text))

    @app_commands.command(description="Get a private thread for your side, with its own map each turn")
    async def thread(self, interaction: Interaction) -> None:
        await RequestContext(interaction).answer(team_threads.ask)
