"""Requests that both a command and a button can make."""

import asyncio
from functools import partial
from importlib.resources import files

import discord

from bot.delivery import threads
from bot.discord_messages import summaries, teamwork
from bot.discord_messages.score import in_full
from bot.interactions import gallery
from bot.interactions.context import RequestContext
from bot.interactions.control_ids import control
from bot.message import Attachment, Button, Choice, Menu, Message, plain
from bot.wording import chances as forecasts
from bot.wording import situation
from engine.core.errors import Refused
from engine.core.events import Event
from engine.core.sides import SIDES, SPECTATOR, opponent
from engine.core.text import counted
from engine.core.views import View
from engine.table.club import team_talk
from engine.table.game import Game
from engine.table.matches.notices import Person
from engine.table.people import challenges, offers, privacy, seating
from engine.table.people.new_game import NewGame
from engine.table.records import replay
from engine.table.review import trend


async def start(
    desk: RequestContext,
    wanted: NewGame,
    channel: discord.TextChannel | discord.ForumChannel | None = None,
    title: str = "",
) -> Game:
    """A new game, in a thread of its own. One that would be refused gets no thread."""
    interaction, referee, taken = desk.interaction, desk.referee, wanted.seats()
    if by_beacon := wanted.uses_beacon(reachable=bool(referee.relays)):
        referee.beacon_key()
    name = " ".join(title.split()) or f"{wanted.setup.title}: {interaction.user.display_name}"
    venue = await threads.for_new_game(interaction, channel, name)
    async with threads.cleared_on_failure(interaction, venue.thread, venue.board):
        issue, affairs = partial(challenges.issue, challenger=desk.holder), wanted.settings()
        return await referee.create(
            wanted.setup, venue, taken, desk.bot.seed, affairs, by_beacon=by_beacon, prepare=issue
        )


async def offer_seats(desk: RequestContext, side: str) -> Message:
    """Take the one seat that is open, or choose among several."""
    game = await desk.game()
    open = [seat for seat in seating.open_to(game, desk.holder) if side in ("", seat.side)]
    invited = any(each.seat in open for each in game.affairs.invitations)
    if len(open) <= 1 or invited:
        return await sit(desk, side)
    choices = [Choice(seating.title(game, seat).removeprefix("the "), f"{seat.side} {seat.command}") for seat in open]
    return Message(
        "A command is a part of a side. The chief and their equals hold the rest.",
        rows=[Menu("Take which seat?", control("sit", game.id), choices[:25])],
    )


async def sit(desk: RequestContext, side: str, command: str = "") -> Message:
    wanted = next((each for each in SIDES if each == side), None)
    is_host = desk.bot.is_host(desk.interaction.user)

    def join(game: Game) -> None:
        seat = seating.join(game, desk.holder, wanted, command)
        if desk.is_moderator and opponent(seat.side) in game.affairs.talks:
            raise Refused("You have Manage Threads, and so could read the other side's private thread.")
        if is_host and not game.match.identity.beacon:
            warning = " hosts this bot, and so could foresee this game's dice. Beacon dice prevent that."
            game.announce([Person(desk.holder), warning])

    await desk.arrange(join)
    return await briefing(desk)


async def briefing(desk: RequestContext) -> Message:
    """All that someone who has just taken a seat needs: the state, the story so far, their side's notes and its map."""
    game = await desk.game()
    side = game.side_of(desk.holder)
    message, view = await desk.status(), game.match.view(side)
    story = await _story_so_far(desk, game, view, 1) if view.turn else []
    message.text = "\n".join(
        [
            f"**You play the {game.names.adjective(side)} side.**",
            message.text,
            *teamwork.notes(game.team(side).notes[:-2]),
            *story,
        ]
    )
    message.files += (await desk.map()).files
    return message


async def _log(desk: RequestContext, game: Game) -> list[Event]:
    chapters = (await desk.referee.store.chapters(game.id))[: game.match.progress.seals]
    return [each for chapter in (*chapters, game.match.progress.chapter) for each in chapter.events]


async def _story_so_far(desk: RequestContext, game: Game, view: View, since: int) -> list[str]:
    rules, log = game.match.rules, await _log(desk, game)

    def tell() -> list[str]:
        events = replay.as_seen(log, view.viewer)
        return summaries.catch_up(rules, events, since, replay.scores(rules, view, events))

    return await asyncio.to_thread(tell)


async def catch_up(desk: RequestContext, since: int) -> Message:
    return await gallery.catch_up(desk, since)


async def note(desk: RequestContext, text: str = "") -> Message:
    team = await desk.arrange(lambda game: team_talk.note(game, desk.holder, text))
    return Message("\n".join(teamwork.notes(team.notes)) or "Your side has no notes.")


async def claim(desk: RequestContext, *, for_computer: bool) -> Message:
    await desk.arrange(lambda game: seating.claim(game, desk.holder, for_computer=for_computer))
    return Message("The computer has the seat." if for_computer else "The seat is open.")


async def ask_forfeit(desk: RequestContext) -> Message:
    game = await desk.game()
    side = seating.check_forfeit(game, desk.holder)
    confirm = Button("Claim the win", control("forfeit", game.id, "sure"), "danger")
    return Message(
        f"This ends the game at once, as a loss for the {game.names.adjective(side)} side.", rows=[[confirm]]
    )


async def claim_forfeit(desk: RequestContext) -> Message:
    await desk.arrange(lambda game: seating.claim_forfeit(game, desk.holder))
    return Message("The game is yours, by forfeit.")


async def watch(desk: RequestContext) -> Message:
    starting = await desk.arrange(lambda game: seating.watch(game, desk.holder))
    return Message(
        "You will be pinged as each side's turn ends. /watch again stops it." if starting else "No more pings."
    )


async def put_offer(desk: RequestContext) -> Message:
    game = await desk.game()
    game.side_of(desk.holder)
    token = offers.token(game)
    answers = [
        Button("Accept", control("accept", game.id, token), "success"),
        Button("Decline", control("decline", game.id, token)),
    ]
    return Message(offers.describe(game), rows=[answers])


async def answer_offer(desk: RequestContext, token: str, *, accept: bool) -> Message:
    def answer(game: Game) -> None:
        offers.answer(game, desk.holder, token, accept=accept)

    await desk.arrange(answer)
    return Message("Agreed." if accept else "Declined.")


async def in_words(desk: RequestContext, step: str) -> Message:
    """The text equivalent of a posted map: the one that was posted as `step` began, or else the present one."""
    game = await desk.game()
    view, heading = game.match.view(SPECTATOR), ""
    if step and not (view.result and step == view.step):
        chapters = [chapter.events for chapter in await desk.referee.store.chapters(game.id)]
        if not (then := await asyncio.to_thread(replay.frame_at, game.match.rules, chapters, SPECTATOR, step)):
            raise Refused("That phase was taken back. /map with `text` describes the present map.")
        view, heading = then.view, then.heading
    words = situation.map_as_text(game.match.edition.scenario, view, heading)
    return Message("That map, in words.", files=[Attachment("map.txt", words.encode())])


async def score(desk: RequestContext) -> Message:
    game = await desk.game()
    view, rules = game.match.view(game.viewer(desk.holder)), game.match.rules
    charted = await asyncio.to_thread(replay.charted, rules, view, await _log(desk, game))
    message = in_full(view)
    message.files.insert(0, await desk.bot.studio.chart(charted, rules.scenario.setup.turns))
    return message


async def chances(desk: RequestContext) -> Message:
    game = await desk.game()
    rules, viewer, result = game.match.rules, game.viewer(desk.holder), game.match.view(SPECTATOR).result
    if why := forecasts.missing(rules.scenario):
        return Message(f"{plain(why)} /score says who leads.")
    chapters = [each.events for each in await desk.referee.store.chapters(game.id)][: game.match.progress.seals]
    points = await asyncio.to_thread(trend.so_far, rules, chapters, viewer, result)
    chart = await desk.bot.studio.chances(points, rules.scenario.setup.turns, "Chance of winning", names=game.names)
    figures = forecasts.figures(points[-1].outlook, game.names)
    now = f"🏁 **{plain(game.names.reword(result.level))}**" if result else f"🔮 **{figures}**"
    why = forecasts.against_the_score(points[-1].outlook, game.match.view(viewer))
    return Message("\n".join(filter(None, [now, why, f"-# {forecasts.basis(rules.scenario, viewer)}"])), files=[chart])


async def checker(desk: RequestContext) -> Message:
    page = files("bot") / "templates" / "check-a-roll.html"
    words = "Open this page in a browser, and paste a roll into it. It works offline."
    return Message(words, files=[Attachment(page.name, page.read_bytes())])


def check_manager(desk: RequestContext) -> None:
    if not desk.interaction.permissions.manage_guild:
        raise Refused("That needs the Manage Server permission.")


async def forget_me(desk: RequestContext) -> Message:
    count = await privacy.forget_person(desk.referee, desk.holder)
    return Message(f"Done: you are gone from {counted(count, 'game')}. The host's backups keep you until they expire.")


async def forget_server(desk: RequestContext) -> Message:
    check_manager(desk)
    count = await privacy.forget_guild(desk.referee, desk.guild)
    return Message(f"Deleted {counted(count, 'game')}. The host's backups keep them until they expire.")
