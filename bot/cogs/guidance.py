"""/help, /rules and /setup."""

import asyncio
from urllib.parse import urlsplit

import discord
from discord import app_commands
from discord.ext import commands

from bot import manual, permissions, rules_in_force
from bot.cogs import scenarios
from bot.delivery import threads
from bot.interactions import actions, autocomplete
from bot.interactions.context import Interaction, RequestContext
from bot.message import CARD_LIMIT, Card, Choice, Message, plain
from engine.core.errors import Refused
from engine.core.orders import AUTO, SUGGEST, UNDO
from engine.core.setup import Setup
from engine.core.side_names import SideNames
from engine.core.text import clipped, listed
from engine.table.catalogue import Edition, edition_of
from engine.table.runtime.relays import Relays

_HELP = """\
I referee hex-and-counter wargames. I keep each side's secrets, enforce the rules, and roll dice that anyone can check.

**Start.** `/game new` makes a thread for a game, against a person or the computer. `/game join` in that thread takes \
the open seat; `/game list` finds games.
**Learn.** `/tutorial` takes five minutes.
**Play.** `/turn` opens a panel that plays a whole turn by taps. Each order below is also a command, and `/orders` \
takes many at once. Moves are a private draft, which `/undo` takes back, until you roll or end the phase.
**Look.** `/map`, `/status`, `/score`, `/chances`, `/unit`, `/hex`, `/dice` and `/rules`. Only you see the answers.
**Company.** `/team` shares a side, `/seat` hands yours on, `/pace` sets reminders and time away, and `/offer` \
asks for a draw, a pause or a take-back.
**Watch.** `/watch` for pings, and `/catchup` for what you missed.
**Club.** `/game new against:` challenges somebody, `/event new` runs a cup, and `/ratings` says who is best."""
_BOARD = "\n**In your browser.** `/board` gives you a live map, to play on by taps or to watch."


async def _edition(desk: RequestContext) -> Edition:
    """The one played in this thread, or else the one that /game new would start."""
    try:
        return (await desk.game()).match.edition
    except Refused:
        return edition_of(await scenarios.find(desk, None))


async def _rules_text(desk: RequestContext) -> tuple[Setup, dict[str, str]]:
    edition = await _edition(desk)
    return edition.setup, await asyncio.to_thread(rules_in_force.chapters, edition)


async def _topics(interaction: Interaction, typed: str) -> autocomplete.Choices:
    setup, found = await _rules_text(RequestContext(interaction))
    return autocomplete.offered(Choice(title, title) for title in manual.search(setup.game, typed, setup.title, found))


def _members_check(channel: threads.Parent) -> tuple[bool, list[str]]:
    if not (roles := permissions.roles_without_commands(channel)):
        return True, ["✓ Members can Use Application Commands"]
    everyone = any(role.is_default() for role in roles)
    who = "Members" if everyone else f"Members with the role {listed(plain(role.name) for role in roles)}"
    return False, [
        f"✗ {who} lack Use Application Commands here, unless another role gives it. Players need it for every"
        " slash command: allow it under Edit Channel, Permissions."
    ]


async def _beacon_check(relays: Relays | None) -> tuple[bool, list[str]]:
    """One relay is enough. An address may hold its host's key, so only the relay's name is shown."""
    if not relays:
        return True, ["This bot has no beacon, so its games use chain dice."]
    tested = [(plain(urlsplit(url).hostname or "A relay"), plain(fault)) for url, fault in await relays.test()]
    lines = ["The beacon's relays:", *(f"✗ {name}: {fault}" if fault else f"✓ {name}" for name, fault in tested)]
    if any(not fault for _, fault in tested):
        return True, lines
    return False, [*lines, "No relay answers, so beacon dice would wait. Tell the bot's host, or use `dice: chain`."]


async def _choose_club(desk: RequestContext, channel: discord.TextChannel | None) -> Message:
    actions.check_manager(desk)
    if channel and (lacking := threads.lacking(desk.interaction, channel)):
        raise Refused(permissions.complaint(lacking))
    await desk.referee.store.bulletins.set_club_channel(desk.guild, str(channel.id) if channel else "")
    if not channel:
        return Message("This server has no club channel now.")
    return Message(f"{channel.mention} will hear of open seats, results and events, in one line each.")


async def _club_lines(desk: RequestContext, parent: threads.Parent) -> list[str]:
    """Games need neither of these."""
    club = await desk.referee.store.bulletins.club_channel(desk.guild)
    is_there = bool(club and desk.bot.get_channel(int(club)))
    lines = [f"The club channel is <#{club}>." if is_there else "There is no club channel. `club` chooses one."]
    if isinstance(parent, discord.TextChannel) and not parent.permissions_for(parent.guild.me).create_private_threads:
        lines.append("With Create Private Threads, the bot could also give each side a thread of its own.")
    return lines


class Guidance(commands.Cog):
    @app_commands.command(description="How to play here")
    async def help(self, interaction: Interaction) -> None:
        async def work(desk: RequestContext) -> Message:
            edition = await _edition(desk)
            lines = (f"`{verb.example}`\n{verb.help}" for verb in (*edition.rules.verbs, UNDO, SUGGEST, AUTO))
            return Message(
                _HELP + _BOARD if desk.bot.board else _HELP,
                [Card(f"Orders in {plain(edition.setup.title)}", "\n".join(lines))],
            )

        await RequestContext(interaction).answer(work)

    @app_commands.command(description="Read the rules as they are played here")
    @app_commands.describe(topic="A chapter, or a word or abbreviation to look for, such as stacking or ZOC")
    @app_commands.autocomplete(topic=_topics)
    async def rules(self, interaction: Interaction, topic: app_commands.Range[str, 1, 100] = "") -> None:
        async def work(desk: RequestContext) -> Message:
            setup, found = await _rules_text(desk)
            title, text = manual.look_up(setup.game, topic, setup.title, found)
            others = manual.search(setup.game, topic, setup.title, found)[1:] if topic else []
            footer = f"{'See also' if others else 'Topics'}: {' · '.join(others or found)}"
            caveat = (
                "These are this game's values. /scenario changes lists those that are not ours."
                if setup.changes
                else ""
            )
            return Message(
                f"{caveat} {SideNames.of(setup).key}".strip(),
                [Card(title, clipped(manual.for_discord(text), CARD_LIMIT), footer)],
            )

        await RequestContext(interaction).answer(work)

    @app_commands.command(description="Check the permissions and the beacon, or choose the club channel")
    @app_commands.describe(
        channel="The channel to check (this one, unless you say)",
        club="With Manage Server: the channel that is to hear of open seats, results and events",
        no_club="With Manage Server: have no such channel",
    )
    async def setup(
        self,
        interaction: Interaction,
        channel: discord.TextChannel | discord.ForumChannel | None = None,
        club: discord.TextChannel | None = None,
        no_club: bool = False,
    ) -> None:
        async def work(desk: RequestContext) -> Message:
            if club or no_club:
                return await _choose_club(desk, None if no_club else club)
            parent = threads.parent_of(interaction, channel)
            lacking = threads.lacking(interaction, parent)
            needed = permissions.needed(in_forum=isinstance(parent, discord.ForumChannel)).values()
            lines = [f"Permissions in {parent.mention}:"]
            lines += [f"{'✗' if name in lacking else '✓'} {name}" for name in needed]
            lines += [permissions.complaint(lacking)] if lacking else []
            checks = _members_check(parent), await _beacon_check(desk.referee.relays)
            lines += [line for _, found in checks for line in found]
            if not lacking and all(passed for passed, _ in checks):
                lines.append("All is in order. Start a game with /game new.")
            return Message("\n".join([*lines, *await _club_lines(desk, parent)]))

        await RequestContext(interaction).answer(work)
