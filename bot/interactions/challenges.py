"""Answering a challenge, and asking for a rematch."""

from functools import partial

from bot.delivery import threads
from bot.interactions import actions
from bot.interactions.context import RequestContext
from bot.message import Message
from engine.core.errors import Refused
from engine.table.people import challenges


async def accept(desk: RequestContext) -> Message:
    if desk.holder not in (await desk.game()).affairs.kept_for:
        raise Refused("That challenge is not yours to accept, or has been answered.")
    return await actions.sit(desk, "")


async def decline(desk: RequestContext) -> Message:
    await desk.arrange(lambda game: challenges.decline(game, desk.holder))
    return Message("Declined.")


async def rematch(desk: RequestContext) -> Message:
    """Whoever asks second accepts the first one's challenge."""
    old, referee = await desk.game(), desk.referee
    taken, affairs = challenges.rematch(old, desk.holder)
    async with referee.store.tournaments.lock(affairs.key):
        if made := await referee.store.keyed(affairs.key):
            other = await (there := desk.at(made[0])).game()
            if not other.match.awaiting:
                raise Refused("This game's rematch is over, or was declined. /game new starts another.")
            if desk.holder in other.affairs.kept_for:
                await actions.sit(there, "")
            return Message(f"The rematch is in <#{made[1]}>.")
        setup, by_beacon = old.match.edition.setup, bool(old.match.identity.beacon and referee.relays)
        title = f"Rematch: {old.venue.title.removeprefix('Rematch: ')}"
        venue = await threads.for_new_game(desk.interaction, None, title)
        issue = partial(challenges.issue, challenger=desk.holder)
        async with threads.cleared_on_failure(desk.interaction, venue.thread, venue.board):
            await referee.create(setup, venue, taken, desk.bot.seed, affairs, by_beacon=by_beacon, prepare=issue)
    swapped = "" if setup.solitaire else ", with sides swapped,"
    return Message(f"The rematch{swapped} is set up in <#{venue.thread}>.")
