"""Two games that differ only in the Communist's secrets must look the same to everyone else."""

import random
from types import SimpleNamespace

import pytest

from bot import simulator
from bot.delivery.poster import Poster
from bot.discord_messages import posts
from bot.simulator import simulated
from engine.core.orders import Order
from engine.table.club import entries
from engine.tet import hidden
from tests.bot.club import Club, everything_in
from tests.bot.cup import Cup
from tests.games import hot_seat


def scripts(tet):
    """The staff's set-up and a few moves; and the same with counters swapped, orders shuffled, and second thoughts."""
    game = hot_seat(tet, "auto")
    pieces = game.match.published.pieces
    hexes = {id: pieces[id].hex for id in tet.scenario.zones}
    disguise = {"d1": "416", "416": "d1", "s1": "ds1", "ds1": "s1", "304": "325c", "325c": "304"}
    hexes["d1"] = "1711"
    moves = {"1nva": None, "320": "1304", "341": "1403", "416": None, "s1": None}
    view = game.match.view("communist")
    moves = {id: to or tet.rules.options(view, Order("move", {"units": (id,)}), "to")[0] for id, to in moves.items()}
    plain = [[f"place {id} at {hex}" for id, hex in hexes.items()], [f"move {id} to {to}" for id, to in moves.items()]]
    other = [
        [f"place {disguise.get(id, id)} at {hex}" for id, hex in hexes.items()],
        [f"move {disguise.get(id, id)} to {to}" for id, to in moves.items()],
    ]
    for phase in other:
        random.Random(1).shuffle(phase)
    other[0][:0] = ["place d2 at 0557", "standing losses ask"]
    other[1][:0] = ["move 7nva to 1137", "undo"]
    return plain, other


async def seen_by_others(script):
    async with simulated(seed="7") as server:
        club, seen = await Club(server).start(), []

        async def look(*commands):
            for person in (club.blue, club.fan):
                for name, options in commands:
                    seen.append(await everything_in(await club.say(person, name, **options)))
                seen.append(await person.autocomplete(club.thread, "map", "around", "3"))

        glance = [
            ("status", {}),
            ("score", {}),
            ("chances", {}),
            ("game list", {}),
            ("map", {"text": True}),
            ("dice", {}),
            ("catchup", {}),
            ("turn", {}),
            ("hex", {"hex": "1711"}),
            ("unit", {"unit": "416"}),
        ]
        pictures = [("map", {}), ("map", {"around": "1711"}), ("map", {"around": "416"}), ("map", {"around": "d1"})]
        for phase in script:
            # Both take the same number of commands, so that Discord's own ids match.
            await club.order(club.red, "; ".join(phase))
            await look(*glance)
            await club.order(club.red, "done")
        await club.order(club.red, "done")
        await look(
            *glance, *pictures, ("move", {"units": "2ab", "to": "1711"}), ("fly", {"units": "173", "to": "1712"})
        )
        seen.append(await club.blue.autocomplete(club.thread, "move", "to", "", units="2ab"))
        await club.order(club.blue, "done")
        await look(("bombard", {"target": "1711", "air": 99}))
        seen.append(await club.blue.autocomplete(club.thread, "bombard", "target", ""))
        record = await server.bot.referee.record((await club.game()).id, str(club.blue.id))
        return [
            *seen,
            *[await everything_in(post) for post in (club.board(), *club.posts())],
            record.events,
            record.orders,
            record.sealed,
        ]


async def test_every_message_and_image_is_the_same(tet):
    plain, other = scripts(tet)
    assert await seen_by_others(plain) == await seen_by_others(other)


async def seen_in_a_club(script):
    """An event's game through its first turn, with a forecaster, and then given up."""
    async with simulated(seed="7") as server:
        cup = await (await Cup(server, 2).with_club_channel()).found("round robin", scenario="tet-1968", places=2)
        ((cup.thread, sides),), seen = await cup.games(), []
        red, blue = sides["communist"], sides["allied"]

        async def look():
            form = await cup.press(cup.fan, cup.board(), "Predict")
            asked = [await cup.say(each, "catchup") for each in (cup.fan, blue)]
            asked += [await cup.press(cup.fan, form, "Allies"), await cup.say(cup.fan, "event show")]
            seen.extend([await everything_in(each) for each in (*asked, cup.message())])

        for phase in script:
            await cup.order(red, "; ".join(phase))
            await look()
            await cup.order(red, "done")
        await cup.order(red, "done")
        await cup.order(blue, "done; done; done")
        await look()
        dispatch = cup.posts()[-1]
        assert "Dispatch: turn 1" in dispatch.embeds[0].title
        seen.append(await everything_in(dispatch))
        await cup.order(blue, "resign")
        return [*seen, await everything_in(cup.message()), cup.said(), cup.said(cup.lobby)]


async def test_no_dispatch_prediction_standing_or_club_line_varies_with_a_secret(tet, monkeypatch):
    monkeypatch.setattr(entries, "secrets", SimpleNamespace(token_hex=lambda size: "ab" * size))
    monkeypatch.setattr(simulator, "time", lambda: 1_800_000_000)
    monkeypatch.setattr(Poster, "_compose", without_the_ending(Poster._compose))
    plain, other = scripts(tet)
    assert await seen_in_a_club(plain) == await seen_in_a_club(other)


def without_the_ending(compose):
    """The finale and the review are slow to draw, and hide nothing."""

    async def quicker(poster, game, letter):
        is_ending = letter.post.kind in ("finale", "review")
        return posts.in_brief(letter) if is_ending else await compose(poster, game, letter)

    return quicker


async def test_a_planted_leak_is_caught(tet, monkeypatch, no_pictures):
    honest = hidden.contacts

    def careless(theatre, state):
        """Counts dummy supply as combat-class."""
        counts = honest(theatre, state)
        if piece := state.pieces.get("ds1"):
            counts[piece.hex] = (counts[piece.hex][0] + 1, counts[piece.hex][1] - 1)
        return counts

    plain, other = scripts(tet)
    monkeypatch.setattr(hidden, "contacts", careless)
    monkeypatch.setattr(hidden, "imagine", lambda theatre, state, rng: state)
    assert await seen_by_others(plain) != await seen_by_others(other)


@pytest.mark.parametrize("label", ["My map", "Play"])
async def test_a_spectators_commands_and_presses_change_and_reveal_nothing(club, label):
    await club.order(club.red, "place 324b at 1809")
    before = (await club.game()).match.dump()
    shown = await everything_in(await club.press(club.fan, club.posts()[0], label))
    own = await everything_in(await club.press(club.red, club.posts()[0], label))
    assert "324" not in shown[0] and shown != own
    for name in ("done", "auto", "undo"):
        assert "not playing in this game" in (await club.say(club.fan, name)).content
    assert "Only a player" in (await club.say(club.fan, "game resign")).content
    assert (await club.game()).match.dump() == before
