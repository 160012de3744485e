"""People at a simulated server."""

import re
from functools import cached_property

import discord


class Club:
    def __init__(self, server):
        self.server = server
        self.red, self.blue, self.fan = map(server.person, ("Red", "Blue", "Fan"))

    @cached_property
    def moderator(self):
        guild = self.server.guild
        role = guild.create_role("Mods", permissions=discord.Permissions(manage_threads=True))
        return guild.add_member(self.server.env.create_user("Mod"), roles=[role])

    async def start(self, **options):
        self.thread = await self.server.new_game(self.red, **options)
        if "opponent" not in options:
            await self.say(self.blue, "game join")
        return self

    async def say(self, person, name, /, **options):
        reply = await self.server.command(person, self.thread, name, **options)
        assert reply.ephemeral
        return reply

    async def order_while_posts_fail(self, person, text):
        """The reply tells of the failure too, if a post has been tried by then."""
        reply = await self.say(person, "orders", text=text)
        assert "✗" not in reply.content.replace("✗ The game's posts are held back.", ""), reply.content

    async def order(self, person, text):
        reply = await self.say(person, "orders", text=text)
        assert "✗" not in reply.content, reply.content
        return reply

    async def press(self, person, message, label):
        """What the press shows: a new private message, or the pressed one as it now stands."""
        result = await person.click(message, label=label)
        return result.followups[-1] if result.followups else result.response or message

    async def game(self):
        store = self.server.bot.referee.store
        return await store.load(await store.in_thread(str(self.thread.id)))

    def posts(self):
        return [message for message in self.thread.history(viewer=self.fan) if not message.flags.ephemeral][1:]

    def board(self):
        return self.thread.history(viewer=self.fan)[0]

    async def wait(self, hours):
        self.server.now += hours * 3600
        await self.server.env.advance_time(121)


def words(message):
    cards = (f"{each.title} {each.description} {each.footer.text}" for each in message.embeds)
    return "\n".join([message.content, *cards])


async def everything_in(message):
    """All that a message shows or holds, but for its seal."""
    files = [(each.filename, each.description, await each.read()) for each in message.attachments]
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return re.sub(r"seal \w{64}", "seal", words(message)), files, rows
