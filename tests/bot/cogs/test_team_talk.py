import discord
import pytest

from tests.bot.club import Club, words

pytestmark = pytest.mark.usefixtures("no_pictures")


@pytest.fixture
async def three(server):
    """Blue and Navy against Red."""
    club = await Club(server).start(teams=True, scenario="tutorial")
    club.navy = server.person("Navy")
    await club.say(club.navy, "game join", side="allied")
    return club


async def opened(club):
    warning = await club.say(club.blue, "team thread")
    assert "Anyone with Manage Threads can read" in warning.content and len(club.server.channel.threads) == 1
    await club.press(club.blue, warning, "Open our thread")
    return club.server.channel.threads[-1]


def members(club, thread):
    return set(club.server.env.backend.channels[thread.id].thread_members) - {club.server.bot.user.id}


async def test_a_sides_thread_follows_its_seats_and_gets_its_map_and_its_notes(three):
    thread = await opened(three)
    assert members(three, thread) == {three.blue.id, three.navy.id}
    assert thread.mention in (await three.say(three.navy, "team thread")).content
    await three.server.restart()
    await three.order(three.red, "done; done; done")
    shown = thread.history(viewer=three.blue)[-1]
    assert "Allied movement" in shown.content and [each.filename for each in shown.attachments] == [
        "situation.jpg",
        "map.jpg",
    ]

    public = len(three.posts())
    await three.say(three.blue, "team note", text="Hold **Hue** @everyone")
    await three.order(three.blue, "done")
    note, nudge = thread.history(viewer=three.navy)[-2:]
    assert "Blue: Hold \\*\\*Hue" in note.content and "everyone else is Ready" in nudge.content
    assert [each.id for each in nudge.mentions] == [three.navy.id] and len(three.posts()) == public

    await three.say(three.navy, "seat leave")
    await three.say(three.fan, "game join", side="allied")
    assert members(three, thread) == {three.blue.id, three.fan.id}
    assert sum(bool(each.attachments) for each in thread.history(viewer=three.blue)) == 1


async def test_no_opponent_with_manage_threads_gets_to_read_it(three):
    thread = await opened(three)
    assert "could read the other side's" in (await three.say(three.moderator, "game join", side="communist")).content
    await three.say(three.moderator, "moderate replace", player=three.red, substitute=three.moderator)
    await three.order(three.moderator, "done; done; done")
    posts = thread.history(viewer=three.blue)
    assert "An opponent can now read" in posts[-1].content and not any(each.attachments for each in posts)
    assert "An opponent has Manage Threads" in (await three.say(three.blue, "team thread")).content


async def test_without_a_thread_a_note_calls_teammates_once_and_only_they_can_read_it(server):
    barred = {server.guild.me: discord.PermissionOverwrite(create_private_threads=False)}
    server.channel = server.guild.create_text_channel("plain", overwrites=barred)
    club, navy = await Club(server).start(teams=True, scenario="tutorial"), server.person("Navy")
    await club.say(navy, "game join", side="allied")
    refusal = (await club.say(club.blue, "team thread")).content
    assert "Create Private Threads" in refusal and "/team note still works" in refusal
    for text in ("Hold Hue", "And Quang Tri"):
        await club.say(club.blue, "team note", text=text)
    (call,) = [each for each in club.posts() if "a note for" in words(each)]
    assert [each.id for each in call.mentions] == [navy.id] and "Hue" not in words(call)
    assert (
        "Hue"
        not in (await club.press(club.red, call, "Read it")).content
        + (await club.press(club.fan, call, "Read it")).content
    )
    assert "And Quang Tri" in (await club.press(navy, call, "Read it")).content


async def test_a_deleted_thread_gives_way_to_notes(three):
    three.server.env.backend.delete_channel((await opened(three)).id)
    for text in ("One", "Two"):
        await three.say(three.blue, "team note", text=text)
    assert "a note for the Allied side" in words(three.posts()[-1])
