"""Requests that both a command and a button can make."""

import asyncio
from importlib.resources import files

from bot.controls import control
from bot.desk import Desk
from bot.message import Attachment, Button, Choice, Menu, Message
from bot.wording import retrospect, scoring, situation, teamwork
from engine.core.errors import Refused
from engine.core.sides import SIDES, SPECTATOR
from engine.core.text import counted
from engine.table import hindsight, offers, privacy, seating
from engine.table.game import Game


async def offer_seats(desk: Desk, side: str) -> Message:
    """Take the one seat that is open, or choose among several."""
    game = await desk.game()
    open = [seat for seat in seating.open_to(game, desk.holder) if side in ("", seat.side)]
    invited = any(each.seat in open for each in game.affairs.invitations)
    if len(open) <= 1 or invited:
        return await sit(desk, side)
    choices = [Choice(seating.title(game, seat).removeprefix("the "), f"{seat.side} {seat.command}") for seat in open]
    return Message(
        "A command is a part of a side. The chief and his equals hold the rest.",
        rows=[Menu("Take which seat?", control("sit", game.id), choices[:25])],
    )


async def sit(desk: Desk, side: str, command: str = "") -> Message:
    wanted = next((each for each in SIDES if each == side), None)
    is_host = desk.bot.is_host(desk.interaction.user)

    def join(game: Game) -> None:
        seating.join(game, desk.holder, wanted, command)
        if is_host and not game.match.identity.beacon:
            game.announce(
                f"<@{desk.holder}> hosts this bot, and so could foresee this game's dice. Beacon dice prevent that."
            )

    await desk.arrange(join)
    return await briefing(desk)


async def briefing(desk: Desk) -> Message:
    """All that someone who has just taken a seat needs: the state, the story so far, his side's notes and its map."""
    game = await desk.game()
    side = game.side_of(desk.holder)
    message, history = await desk.status(), await desk.referee.history(game, side)
    story = retrospect.catch_up(game.match.rules, history, 1) if game.match.view(side).turn else []
    message.text = "\n".join(
        [f"**You play the {side.title()} side.**", message.text, *teamwork.notes(game.team(side).notes[:-2]), *story]
    )
    message.files += (await desk.map()).files
    return message


async def claim(desk: Desk, *, for_computer: bool) -> Message:
    await desk.arrange(lambda game: seating.claim(game, desk.holder, for_computer=for_computer))
    return Message("The computer has the seat." if for_computer else "The seat is open.")


async def watch(desk: Desk) -> Message:
    starting = await desk.arrange(lambda game: seating.watch(game, desk.holder))
    return Message(
        "You will be pinged as each side's turn ends. /watch again stops it." if starting else "No more pings."
    )


async def put_offer(desk: Desk) -> Message:
    game = await desk.game()
    game.side_of(desk.holder)
    token = offers.token(game)
    answers = [
        Button("Accept", control("accept", game.id, token), "success"),
        Button("Decline", control("decline", game.id, token)),
    ]
    return Message(offers.describe(game), rows=[answers])


async def answer_offer(desk: Desk, token: str, *, accept: bool) -> Message:
    def answer(game: Game) -> None:
        offers.answer(game, desk.holder, token, accept=accept)

    await desk.arrange(answer)
    return Message("Agreed." if accept else "Declined.")


async def in_words(desk: Desk, step: str) -> Message:
    """The text equivalent of a posted map: the one that was posted as `step` began, or else the present one."""
    game = await desk.game()
    scenario, view = game.match.edition.scenario, game.match.view(SPECTATOR)
    if step and not (view.result and step == view.step):
        chapters = [chapter.events for chapter in await desk.referee.store.chapters(game.id)]
        views = [frame.view for frame in hindsight.frames(game.match.rules, chapters, SPECTATOR, None)]
        if not (then := next((each for each in views if each.step == step), None)):
            raise Refused("That phase was taken back. /map with `text` describes the present map.")
        view = then
    return Message("That map, in words.", files=[Attachment("map.txt", situation.map_as_text(scenario, view).encode())])


async def score(desk: Desk) -> Message:
    game = await desk.game()
    view, rules = game.match.view(game.viewer(desk.holder)), game.match.rules
    history = await desk.referee.history(game, view.viewer)
    charted = await asyncio.to_thread(hindsight.charted, rules, view, history)
    message = scoring.in_full(view)
    message.files.insert(0, await desk.bot.studio.chart(charted, rules.scenario.setup.turns))
    return message


async def checker(desk: Desk) -> Message:
    page = files("bot") / "templates" / "check-a-roll.html"
    words = "Open this page in a browser, and paste a roll into it. It works offline."
    return Message(words, files=[Attachment(page.name, page.read_bytes())])


def check_manager(desk: Desk) -> None:
    if not desk.interaction.permissions.manage_guild:
        raise Refused("That needs the Manage Server permission.")


async def forget_me(desk: Desk) -> Message:
    count = await privacy.forget_person(desk.referee, desk.holder)
    return Message(f"Done: you are gone from {counted(count, 'game')}. The host's backups keep you until they expire.")


async def forget_server(desk: Desk) -> Message:
    check_manager(desk)
    count = await privacy.forget_guild(desk.referee, desk.guild)
    return Message(f"Deleted {counted(count, 'game')}. The host's backups keep them until they expire.")
