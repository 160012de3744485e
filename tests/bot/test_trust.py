"""Verify, beacon dice, limits, moving, damage and deletion, as people meet them."""

import logging
import re

import discord
import pytest

from bot.cli import settings, upkeep
from bot.client import ShardedUmpire
from bot.discord_messages import proofs
from bot.interactions.rate_limits import Limits
from bot.wording import rolls
from engine.core import beacon
from engine.core.errors import UserError
from engine.core.setup import sha256
from engine.table import authoring
from tests.bot.club import Club, words
from tests.bot.test_campaign import upload
from tests.core.loading.test_files import BAYONET
from tests.games import finished
from tests.loopback import TEST_KEY, signed

pytestmark = pytest.mark.usefixtures("no_pictures")

ATTACK = "place 635/32 at 1613; auto; done"


async def test_verify_takes_a_spectator_from_the_strengths_to_the_die(server):
    club = await Club(server).start(scenario="duc-co")
    await club.order(club.blue, "standing fire never")
    await club.order(club.red, ATTACK)
    await club.order(club.red, "attack duc co with 1613; done")
    reply = await club.press(club.fan, club.posts()[-1], "Verify")
    # Four companies of 4 against 1, 1, 3 and 3, with equal efficiency.
    assert (
        "16 against 8" in reply.content and "No shift" in reply.content and "Column 2:1 reads 0: D3RF1" in reply.content
    )
    text, die = re.search(r"SHA-256 of `(.*?)`", reply.content)[1], re.search(r"The die is (\d+)", reply.content)[1]
    assert int(sha256(text)[:15], 16) % 10 + 1 == int(die) and f"Add 1: **{die}**" in reply.content
    page = await club.press(club.fan, reply, "Check it without the bot")
    assert b"crypto.subtle" in await page.attachments[0].read()


@pytest.mark.parametrize(
    ("scenario", "options"), [("tet-1968", ()), ("nine-villages", ()), ("ia-drang", ("solitaire",))]
)
def test_every_die_of_a_game_is_explained(scenario, options):
    match = finished(authoring.load(scenario, options), "2").match
    throws = proofs.throws(match.chapters, 1, match.progress.draws)
    assert len(throws) > 20 and all(rolls.working(match.rules, each.event) for each in throws)


class Signer:
    """Stands in for the relays, which the simulator's clock cannot wait on."""

    public_key = TEST_KEY

    async def signature(self, round):
        return signed(round)


async def test_the_host_gets_beacon_dice_whose_salt_is_the_declarations_id(server, monkeypatch):
    club = Club(server)
    assert "no way to reach" in (await server.command(club.red, server.channel, "game new", dice="beacon")).content
    server.relays = Signer()
    await server.restart()
    monkeypatch.setattr(server.bot, "is_host", lambda person: person.id == club.red.id)
    await club.start(scenario="duc-co")
    await club.order(club.red, ATTACK)
    reply = await club.order(club.red, "attack duc co with 1613; done")
    declaration, result = club.posts()[-2:]
    (draw,) = (await server.bot.referee.record((await club.game()).id)).draws
    assert (
        "Draw 1 is declared" in words(declaration)
        and "attack with 4 units" in words(declaration)
        and "🎲" not in words(declaration)
    )
    assert (draw.salt, draw.round) == (str(declaration.id), beacon.round_for(str(declaration.id)))
    assert "🎲" in words(result) and "🎲" in words(reply) and declaration.edited_at is None
    assert f"round {draw.round}" in (await club.press(club.fan, result, "Verify")).content
    club.thread = await server.new_game(club.blue, scenario="duc-co")
    await club.say(club.red, "game join")
    assert "could foresee" in words(club.posts()[-1])


async def test_limits_on_games_and_requests(club):
    server = club.server
    server.bot.limits = Limits(games=1, requests=3)
    assert "limit of 1 unfinished" in (await server.command(club.blue, server.channel, "game new")).content
    replies = [(await club.say(club.red, "place", units="324b", at=hex)).content for hex in ("1809", "1810") * 2]
    assert ["over 3 requests" in each for each in replies] == [False, False, False, True]
    assert "✗" not in (await club.say(club.fan, "status")).content and len(server.channel.threads) == 1
    server.now += 60
    assert "✗" not in (await club.say(club.red, "status")).content


async def test_a_moderator_moves_a_game_and_a_player_only_if_its_thread_is_gone(club):
    server, id = club.server, (await club.game()).id
    assert "Manage Threads" in (await club.say(club.red, "game move")).content
    server.env.inject_error("POST", f"/channels/{club.thread.id}/messages", status=404, code=10003, times=None)
    await club.order_while_posts_fail(club.red, "auto")
    assert "thread is gone" in (await club.say(club.red, "status")).content
    await server.command(club.red, server.channel, "game move", game=id.upper())
    club.thread = server.channel.threads[-1]
    assert [bool(post.attachments) for post in club.posts()] == [True, False] and "has moved" in words(club.posts()[1])
    assert "Communist movement" in club.board().content
    assert "goes on in" in (await club.say(club.moderator, "game move")).content


async def test_a_damaged_game_holds_up_no_other_and_can_be_abandoned(club):
    server, id = club.server, (await club.game()).id
    await server.bot.referee.store.database.write(("UPDATE games SET snapshot = '{', has_work = 1 WHERE id = ?", (id,)))
    await server.restart()
    await club.wait(30)
    other = await Club(server).start(scenario="duc-co")
    await other.order(other.red, "auto")
    assert "damaged" in (await club.say(club.red, "status")).content
    assert "given up" in (await club.say(club.moderator, "moderate end", winner="nobody")).content
    assert "Abandoned" in (await club.say(club.fan, "game list", finished=True)).content


def on_disk(server):
    return b"".join(each.read_bytes() for each in server.path.parent.glob("games.db*") if each.is_file())


async def test_a_person_is_forgotten_but_cannot_then_change_sides(club):
    await club.say(club.red, "team note", text="Go for Khe Sanh")
    await club.say(club.red, "pace reminders", hours=5)
    traces = (str(club.red.id).encode(), b"Go for Khe Sanh", b"1968: Red")
    assert all(each in on_disk(club.server) for each in traces)
    await club.press(club.red, await club.say(club.red, "forget me"), "Forget me")
    assert not any(each in on_disk(club.server) for each in traces)
    await club.say(club.blue, "seat leave")
    assert "secrets" in (await club.say(club.red, "game join", side="allied")).content
    assert "You play the Communist" in (await club.say(club.fan, "game join", side="communist")).content


async def test_a_server_is_forgotten_by_its_manager_alone(club):
    server = club.server
    await upload(club, BAYONET)
    assert "Manage Server" in (await club.say(club.moderator, "forget server")).content
    role = server.guild.create_role("Owners", permissions=discord.Permissions(manage_guild=True))
    manager = server.guild.add_member(server.env.create_user("Manager"), roles=[role])
    await club.press(manager, await club.say(manager, "forget server"), "Delete everything")
    assert not any(each in on_disk(server) for each in (str(club.red.id).encode(), b"Mok Den", b"Khe Sanh"))
    assert "No game is played here" in (await club.say(club.red, "status")).content


NASTY = "@everyone **b** <#1> <script>x</script> ../ [a](http://b)"


async def test_a_scenarios_names_stay_text_everywhere(server):
    club, quoted = Club(server), f'"{NASTY}"'
    text = BAYONET.replace("Dawn at Plei Mok Den", quoted).replace("briefing: One", f"briefing: {quoted} #")
    text += f"map: {{places: {{Plei Mok Den: {{name: {quoted}, aliases: [Plei Mok Den]}}}}}}\n"
    text += f"countermix: {{rgr1: {{name: {quoted}}}}}\nlessons: [{{phase: setup, text: {quoted}}}]\n"
    text += f"commands: {{odd: {{name: {quoted}, units: [rangers]}}}}\n"
    said = [await upload(club, text, name="../**x**.yaml"), await upload(club, "turns: [", name="@everyone **x**.yaml")]
    await club.start(scenario="mok-den", title=NASTY, teams=True)
    said += [await club.say(club.fan, "game join", side="allied", command="odd"), await club.say(club.red, "turn")]
    said += [
        await club.say(club.red, "team note", text=NASTY),
        await club.say(club.red, "orders", text="auto; auto; auto"),
    ]
    for name, options in (("status", {}), ("catchup", {}), ("unit", {"unit": "rgr1"}), ("hex", {"hex": "1017"})):
        said.append(await club.say(club.blue, name, **options))
    said += [await club.say(club.blue, name) for name in ("help", "score", "scenario list", "scenario changes")]
    shown = "\n".join(map(words, [*said, club.board(), *club.posts()]))
    assert shown.count("script") > 12 and not re.search(r"@everyone|\*\*[bx]\*\*|(?<!\\)<#1>|(?<!\\)\[a\]", shown)
    assert not any("/" in each.filename for message in (*said, *club.posts()) for each in message.attachments)


def test_the_log_holds_no_token_or_secret():
    try:
        raise ValueError(f"Bot a.b.c at /webhooks/1/abc, with {sha256('')}")
    except ValueError as error:
        entry = logging.LogRecord("x", logging.ERROR, "", 1, "Game %s: a.b.c", ("tet-7",), (ValueError, error, None))
    line = upkeep.Discreet("a.b.c").format(entry)
    assert "tet-7" in line and line.count("[withheld]") == 4


async def test_a_crash_loop_is_slowed(server):
    store = server.bot.referee.store
    assert [await upkeep.pause_before_login(store) for _ in range(7)] == [0] * 5 + [120] * 2
    server.now += 3600
    assert await upkeep.pause_before_login(store) == 0


async def test_a_process_takes_its_share_of_the_shards(server):
    ids, count = settings.shards({"HEXUMPIRE_SHARDS": " 2-3 / 4"})
    bot = ShardedUmpire(server.bot.referee, shard_ids=ids, shard_count=count)
    assert (bot.shard_ids, bot.shard_count, bot.is_connected()) == ([2, 3], 4, False)
    for bad in ("0", "4/4", "3-1/4", "two"):
        with pytest.raises(UserError, match="HEXUMPIRE_SHARDS"):
            settings.shards({"HEXUMPIRE_SHARDS": bad})
