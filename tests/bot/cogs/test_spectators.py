import io
import json
from itertools import pairwise

from PIL import Image

from engine.core.orders import Order
from engine.table.people import seating
from tests.bot.club import words


async def test_watchers_are_pinged_at_each_hand_over_and_can_catch_up(no_pictures, club):
    await club.press(club.fan, club.board(), "Watch")
    await club.order(club.red, "auto; auto; auto")
    assert [club.fan.id in [user.id for user in post.mentions] for post in club.posts()[2:]] == [False, False, True]
    assert "Allied movement" in club.board().content
    assert "🚩 The Communists take Hue, " in (await club.say(club.fan, "catchup")).content
    assert "Nothing has happened" in (await club.say(club.fan, "catchup", since=2)).content
    assert "No more pings" in (await club.say(club.fan, "watch")).content


async def test_the_fog_lifts_at_the_end(club):
    await club.order(club.red, "auto; auto; auto")
    await club.order(club.blue, "resign")
    finale = club.posts()[-2]
    files = {each.filename: await each.read() for each in finale.attachments}
    assert list(files) == ["situation.jpg", "revealed.jpg", "score.jpg", "replay.gif", "ledger.txt", "tet-7.json"]
    assert Image.open(io.BytesIO(files["replay.gif"])).n_frames == 5
    events = [each for each in json.loads(files["tet-7.json"])["events"] if each["type"] != "score"]
    attacks = [(each, after) for each, after in pairwise(events) if each["type"] == "attack"]
    won = sum(each["result"] in ("Dr", "Ex", "De") and after["type"] != "stood-firm" for each, after in attacks)
    assert f"Attacks won: {won}, against" in words(finale)
    assert b"D5 0-6" in await (await club.say(club.fan, "map", text=True)).attachments[0].read()
    assert r"1\. Red **2**" in (await club.say(club.fan, "game results")).content


async def test_the_largest_messages_fit(no_pictures, club):
    """The limits themselves are checked on every message, in conftest.py. This builds the biggest ones."""
    server = club.server
    id = (await club.game()).id
    for n in range(seating.MOST_WATCHERS):
        await server.bot.referee.arrange(id, lambda game, n=n: seating.watch(game, str(10**18 + n)))
    assert "limited to 50" in (await club.say(club.fan, "watch")).content
    for _ in range(11):
        await club.say(club.red, "team note", text="_" * 300)
    await club.order(club.red, "place d1 at 0557;" * 199 + "suggest")
    assert "Mend 200 orders" in (await club.say(club.red, "orders", text="move x to y;" * 200)).content
    for name in ("status", "turn", "seat briefing", "help"):
        await club.say(club.red, name)

    await club.order(club.red, "done")
    errands = list(one_unit_to_each_target((await club.game()).match))
    await club.order(club.red, "; ".join([*(f"move {id} to {hex}" for id, hex, _ in errands), "done"]))
    await club.say(club.red, "orders", text="; ".join([*(f"attack {hex} with {id}" for id, _, hex in errands), "auto"]))
    while side := (await club.game()).acting:
        await club.order(club.red if side == "communist" else club.blue, "auto")
    assert any(each.filename == "report.txt" for post in club.posts() for each in post.attachments)
    for n in range(30):
        await server.new_game(club.red, title=f"{n} " + "*" * 77)
    for name in ("score", "catchup", "dice", "game list", "game record", "seat briefing", "turn"):
        assert "✗" not in (await club.say(club.red, name)).content
    for topic in await club.fan.autocomplete(club.thread, "rules", "topic", ""):
        assert not (await club.say(club.fan, "rules", topic=topic["value"])).embeds[0].description.endswith("…")


def one_unit_to_each_target(match):
    """As many attacks as can be: a unit, the hex that it moves to, and the hex that it attacks from there."""
    view, theatre, taken = match.view("communist"), match.rules.theatre, set()
    targets = {each.hex for each in view.counters if each.side == "allied"} | set(theatre.garrisons)
    for id in (id for id in match.rules.options(view, Order("move"), "units") if id in theatre.fighters):
        hexes = set(match.rules.options(view, Order("move", {"units": (id,)}), "to")) & theatre.home - taken
        pairs = ((hex, near) for hex in sorted(hexes) for near in theatre.board.neighbours[hex] if near in targets)
        if pair := next(pairs, None):
            taken.add(pair[0])
            targets.remove(pair[1])
            yield id, *pair


async def test_a_maps_words_name_the_phase_of_that_map(no_pictures, club):
    await club.order(club.red, "auto; auto; auto")
    post = club.posts()[-1]
    text = (await (await club.press(club.fan, post, "In words")).attachments[0].read()).decode()
    assert "Turn 1 · Communist combat ends" in words(post) and "Allied movement" in post.content
    assert text.startswith("Tet 1968. Turn 1 · Communist combat. ")


async def test_every_way_of_asking_names_one_leader(no_pictures, club):
    await club.order(club.red, "auto; auto; auto")
    score = (await club.game()).match.view("spectator").score
    assert score.leader == "communist" and score.points > sum(line.points for line in score.ledger)
    asked = [await club.say(club.fan, name) for name in ("score", "status", "catchup")]
    for message in (*asked, club.posts()[-1], club.board(), await club.say(club.blue, "turn")):
        assert score.headline in words(message)
