"""Catching up by dispatches, predicting, playing on from a finished game, and the ratings."""

import asyncio

from bot.delivery import threads
from bot.discord_messages import gallery, rankings, replies
from bot.interactions.context import RequestContext
from bot.message import MARKDOWN, Message
from bot.wording import scoring
from engine.core.errors import Refused
from engine.core.sides import SIDES, opponent
from engine.table.club import predictions
from engine.table.game import Game
from engine.table.matches.log import CHIEF
from engine.table.matches.notices import Thread
from engine.table.people.seats import COMPUTER, Seat
from engine.table.people.settings import Settings
from engine.table.records import continuing, dispatches
from engine.table.storage import rankings as stored


async def catch_up(desk: RequestContext, turn: int) -> Message:
    """One turn's dispatch, as this person knew it, under a line on how things stand now."""
    game = await desk.game()
    match, view = game.match, game.match.view(game.viewer(desk.holder))
    now = (
        scoring.ending(view, MARKDOWN)
        if view.result
        else f"{scoring.standing(view, MARKDOWN)}\n{replies.next_step(view)}"
    )
    if turn > view.turn:
        return Message(f"{now}\nNothing has happened since then.")
    chapters = (await desk.referee.store.chapters_unread(game.id))[: match.progress.seals]
    dispatch = await asyncio.to_thread(dispatches.of_turn, match.rules, chapters, view, turn)
    heading = gallery.heading(dispatch)
    lines = [f"📰 **{heading}**", *await asyncio.to_thread(gallery.lines, match.rules, dispatch)]
    lines += ["", f"**Now:** {now}"] if turn < view.turn else [] if view.result else ["", replies.next_step(view)]
    picture = await desk.bot.studio.situation(match.edition.scenario, dispatch.picture, heading)
    return Message("\n".join(lines), files=[picture], rows=gallery.turn_buttons(game, turn, view.turn))


async def prediction_form(desk: RequestContext) -> Message:
    game = await desk.game()
    predictions.check_spectator(game, desk.holder)
    return gallery.prediction_form(game, desk.holder)


async def predict(desk: RequestContext, detail: str) -> Message:
    answer, _, subject = detail.partition(" ")
    await desk.arrange(lambda game: predictions.predict(game, desk.holder, subject, answer))
    return await prediction_form(desk)


async def play_on(desk: RequestContext, detail: str) -> Message:
    old, referee, (turn, wanted) = await desk.game(), desk.referee, detail.split(" ")
    edition, side = old.match.edition, next(each for each in SIDES if each == wanted)
    if edition.setup.solitaire not in (None, side):
        raise Refused("In that scenario the other side follows a script.")
    origin = await asyncio.to_thread(continuing.at_turn, edition, await referee.record(old.id), int(turn))
    title = f"{edition.setup.title} from turn {turn}: {desk.interaction.user.display_name}"
    taken = [Seat(side, CHIEF, desk.holder), Seat(opponent(side), CHIEF, COMPUTER)]

    def introduce(game: Game) -> None:
        words = (
            f" as turn {turn} began. It is unrated, since that game's secrets are out. /catchup has the earlier turns."
        )
        game.announce(["This game is played on from ", Thread(old.venue.thread), words])

    venue = await threads.for_new_game(desk.interaction, None, title)
    async with threads.cleared_on_failure(desk.interaction, venue.thread, venue.board):
        await referee.create(edition.setup, venue, taken, desk.bot.seed, Settings(), origin=origin, prepare=introduce)
    name = edition.names.adjective(side)
    return Message(f"You play the {name} side from turn {turn}, against the computer, in <#{venue.thread}>.")


async def ratings(desk: RequestContext, view: str, holder: str = "") -> Message:
    store = desk.referee.store
    if view == "forecasters":
        return rankings.forecasters(await stored.forecasters(store.database, desk.guild), desk.holder)
    found = await stored.ratings_of(store.database, desk.guild)
    if view == "card":
        return rankings.card(found, await store.finished(desk.guild), holder or desk.holder, desk.holder)
    return rankings.table(found, desk.holder)
