"""/scenario: a server's own scenarios and corrections."""

import asyncio
import logging
from collections import Counter
from concurrent.futures import BrokenExecutor

import discord
from discord import app_commands
from discord.ext import commands

from bot import balance, setup_picture
from bot.interactions import autocomplete
from bot.interactions.context import Interaction, RequestContext
from bot.message import Attachment, Choice, Message, plain
from bot.wording import situation
from bot.wording.balance import report as balance_report
from engine.core.errors import Refused, ScenarioError, UserError
from engine.core.language.names import key_in, spellings
from engine.core.language.order_lists import field
from engine.core.loading import files
from engine.core.loading.documents import MAX_BYTES
from engine.core.setup import MOST_CHANGES, Setup, canonical
from engine.core.side_names import SideNames
from engine.core.text import clipped, counted, fold, listed
from engine.table.authoring import Upload
from engine.table.catalogue import edition_of

logger = logging.getLogger(__name__)

Name = app_commands.Range[str, 1, 100]


async def _listed(desk: RequestContext) -> list[Upload]:
    return await desk.referee.shelf.uploads(desk.guild, whole=False)


def _titles(desk: RequestContext, uploads: list[Upload]) -> dict[str, str]:
    own = {each.name: each.title for each in uploads if not each.is_correction}
    return {id: each.title for id, each in desk.bot.scenarios.items()} | own


async def find(desk: RequestContext, name: str | None) -> Setup:
    """A scenario by its id or title, as this server plays it."""
    uploads = await _listed(desk)
    titles = _titles(desk, uploads)
    key = key_in(name or files.DEFAULT, [*titles, *titles.values()])
    ids = [*(id for id in titles if fold(id) == key), *(id for id, title in titles.items() if fold(title) == key)]
    if name and not ids:
        raise Refused(f"There is no such scenario. Choose {listed(titles, 'or')}.")
    id = (ids or list(titles))[0]
    corrected = any(each.is_correction for each in uploads)
    is_own = any(each.name == id and not each.is_correction for each in uploads)
    if id in desk.bot.scenarios and not is_own and not (corrected and id in files.built_in()):
        return desk.bot.scenarios[id]
    return await desk.referee.shelf.setup(desk.guild, id)


async def with_options(desk: RequestContext, name: str | None, options: str) -> Setup:
    setup = await find(desk, name)
    return files.with_options(setup, filter(fold, field(options, spellings(setup.options)).split(",")))


async def complete_options(interaction: Interaction, typed: str) -> autocomplete.Choices:
    try:
        setup = await find(RequestContext(interaction), interaction.namespace.scenario)
    except UserError:
        return []
    before, typed = autocomplete.list_so_far(typed)
    chosen = set(map(fold, before.split(",")))
    choices = (Choice(id, id, option.help) for id, option in setup.options.items() if fold(id) not in chosen)
    return autocomplete.matching(choices, typed, before)


def _choices(titles: list[tuple[str, str]], typed: str) -> autocomplete.Choices:
    """Each by its title or, where that could be taken for another's title or id, by its id."""
    taken = Counter(key for id, title in titles for key in {fold(id), fold(title)})
    choices = (
        Choice(title, id) if fold(title) and taken[fold(title)] == 1 else Choice(id, id, title) for id, title in titles
    )
    return autocomplete.matching(choices, typed)


async def complete(interaction: Interaction, typed: str) -> autocomplete.Choices:
    desk = RequestContext(interaction)
    return _choices(list(_titles(desk, await _listed(desk)).items()), typed)


async def _kept(interaction: Interaction, typed: str) -> autocomplete.Choices:
    return _choices([(each.name, each.title) for each in await _listed(RequestContext(interaction))], typed)


async def _removable(interaction: Interaction, typed: str) -> autocomplete.Choices:
    return await _kept(interaction, typed) if interaction.permissions.manage_threads else []


async def _upload_called(desk: RequestContext, name: str) -> Upload:
    uploads = await desk.referee.shelf.uploads(desk.guild)
    key = key_in(name, (known for each in uploads for known in (each.name, each.title)))
    for each in (each for part in ("name", "title") for each in uploads if fold(getattr(each, part)) == key):
        return each
    raise Refused(f"This server keeps no such file. It has {listed(each.name for each in uploads) or 'none'}.")


async def _pictures(desk: RequestContext, setup: Setup) -> list[Attachment]:
    """The file is kept by now, so its sender must hear that even if it cannot be drawn."""
    try:
        picture, words = await asyncio.to_thread(lambda: setup_picture.of(edition_of(setup)))
        return [await desk.bot.studio.draw("set-up.jpg", words, picture)]
    except (TimeoutError, BrokenExecutor):
        logger.exception("The set-up of an upload could not be drawn.")
        return []


class Scenarios(commands.GroupCog, group_name="scenario", group_description="This server's scenarios and corrections"):
    def __init__(self) -> None:
        self._testing: set[str] = set()

    @app_commands.command(description="As a moderator, add a scenario, or corrections from a printed copy of a game")
    @app_commands.describe(file="A YAML file, as the manual describes")
    async def upload(self, interaction: Interaction, file: discord.Attachment) -> None:
        async def work(desk: RequestContext) -> Message:
            desk.check_moderator()
            name = clipped(file.filename, 60)
            if file.size > MAX_BYTES:
                raise ScenarioError(f"{name} is over the limit of {MAX_BYTES:,} bytes.")
            upload, changes, warnings, setup = await desk.referee.shelf.receive(desk.guild, name, await file.read())
            use = "New games use them" if upload.is_correction else f"Start it with /game new scenario: {upload.name}"
            lines = [f"✓ **{plain(upload.title)}** is kept. {use}. Games under way are not affected."]
            lines += filter(None, [SideNames.of(setup).key if setup else ""])
            lines += (plain(f"⚠ {each}") for each in warnings)
            lines += [f"{counted(len(changes), 'built-in value')} changed:"] if changes else []
            lines += (plain(f"• {each}") for each in changes)
            return Message("\n".join(lines), files=await _pictures(desk, setup) if setup else [])

        await RequestContext(interaction).answer(work)

    @app_commands.command(
        description="As a moderator, have the computer play a scenario against itself, to test its balance"
    )
    @app_commands.describe(
        scenario="Which scenario", games=f"How many games to play ({balance.USUAL_GAMES}, unless you say)"
    )
    @app_commands.autocomplete(scenario=complete)
    async def test(
        self,
        interaction: Interaction,
        scenario: Name,
        games: app_commands.Range[int, 1, balance.MOST_GAMES] = balance.USUAL_GAMES,
    ) -> None:
        async def work(desk: RequestContext) -> Message:
            desk.check_moderator()
            setup = await find(desk, scenario)
            if desk.guild in self._testing:
                raise Refused("This server has a test under way. Ask again when it has reported.")
            self._testing.add(desk.guild)
            try:
                trial = await balance.trial(await asyncio.to_thread(canonical, setup), games, desk.referee.offload)
            finally:
                self._testing.discard(desk.guild)
            verdict, *lines = map(plain, balance_report(setup, trial))
            return Message("\n".join([f"**{plain(setup.title)}.** {verdict}", *lines]))

        await RequestContext(interaction).answer(work)

    @app_commands.command(name="list", description="List what can be played here, and this server's corrections")
    async def list_all(self, interaction: Interaction) -> None:
        async def work(desk: RequestContext) -> Message:
            uploads = await _listed(desk)
            own = {each.name for each in uploads if not each.is_correction}
            lines = [
                f"`{id}` {plain(each.title)}, {counted(each.turns, 'turn')}"
                for id, each in desk.bot.scenarios.items()
                if id not in own
            ]
            return Message("\n".join([*lines, *(f"🛠️ `{each.name}` {plain(each.title)}" for each in uploads)]))

        await RequestContext(interaction).answer(work)

    @app_commands.command(description="Get one of this server's files, as it was uploaded")
    @app_commands.describe(name="Which file")
    @app_commands.autocomplete(name=_kept)
    async def download(self, interaction: Interaction, name: Name) -> None:
        async def work(desk: RequestContext) -> Message:
            upload = await _upload_called(desk, name)
            return Message(plain(upload.title), files=[Attachment(f"{upload.name}.yaml", upload.data)])

        await RequestContext(interaction).answer(work)

    @app_commands.command(description="As a moderator, remove one of this server's files")
    @app_commands.describe(name="Which file")
    @app_commands.autocomplete(name=_removable)
    async def remove(self, interaction: Interaction, name: Name) -> None:
        async def work(desk: RequestContext) -> Message:
            desk.check_moderator()
            upload = await _upload_called(desk, name)
            await desk.referee.shelf.remove(desk.guild, upload)
            text = f"**{plain(upload.title)}** is removed, and here is a copy. Games under way are not affected."
            return Message(text, files=[Attachment(f"{upload.name}.yaml", upload.data)])

        await RequestContext(interaction).answer(work)

    @app_commands.command(description="List every value in which this thread's game differs from the built-in ones")
    async def changes(self, interaction: Interaction) -> None:
        async def work(desk: RequestContext) -> Message:
            lines = situation.changes((await desk.game()).match.edition.setup, MOST_CHANGES)
            return Message(plain("\n".join(lines)) or "This game uses the built-in values throughout.")

        await RequestContext(interaction).answer(work)
