"""An event at a simulated server, seen and played as its people would."""

import discord

from tests.bot.club import Club, words

NAMES = "Ann", "Bob", "Chi", "Dev", "Eve", "Fay", "Gus", "Hoa"


class Cup(Club):
    def __init__(self, server, entrants):
        super().__init__(server)
        self.players, self.channel = [server.person(name) for name in NAMES[:entrants]], server.channel
        self.thread = self.channel
        self.boss = server.guild.add_member(
            server.env.create_user("Boss"),
            roles=[server.guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))],
        )

    async def with_club_channel(self):
        self.lobby = self.server.guild.create_text_channel("club")
        await self.server.env.settle()
        assert "will hear" in await self.ask(self.boss, "setup", club=self.lobby)
        return self

    async def ask(self, person, name, /, **options):
        return (await self.server.command(person, self.channel, name, **options)).content

    async def found(self, format, joining=None, **options):
        options = {"title": "Cup", "scenario": "duc-co"} | options
        assert "is posted" in await self.ask(self.boss, "event new", format=format, **options)
        for each in self.players if joining is None else joining:
            assert "You are in" in (await self.press(each, self.message(), "Join")).content
        return self

    def said(self, channel=None):
        """The bot's lines there."""
        return [each.content for each in self._public(channel) if not each.embeds and not each.is_system()]

    def _public(self, channel=None):
        return [each for each in (channel or self.channel).history(viewer=self.fan) if not each.flags.ephemeral]

    def message(self, channel=None):
        (only,) = [each for each in self._public(channel) if each.embeds]
        return only

    def shown(self):
        return words(self.message())

    async def event(self):
        events = self.server.bot.referee.store.tournaments
        return await events.load((await events.listings(str(self.server.guild.id)))[0].id)

    async def games(self):
        """Each open game's thread, and its players by side."""
        people, channels = {str(each.id): each for each in self.players}, self.server.guild.channels.values()
        threads = {str(each.id): each for channel in channels for each in channel.threads}
        listings = await self.server.bot.referee.store.listings(str(self.server.guild.id))
        return [
            (threads[each.thread], {seat.side: people[seat.holder] for seat in each.seats if seat.holder in people})
            for each in sorted(listings, key=lambda each: each.title)
        ]

    async def concede(self, thread, loser):
        reply = await self.server.command(loser, thread, "orders", text="resign")
        assert "✗" not in reply.content, reply.content

    async def draw(self, thread, sides):
        await self.server.command(sides["communist"], thread, "offer", what="draw")
        offer = await self.press(sides["allied"], self._public(thread)[-1], "Answer")
        assert (await self.press(sides["allied"], offer, "Accept")).content == "Agreed."

    async def play_out(self):
        """Whoever is earlier in the alphabet wins."""
        while games := await self.games():
            thread, sides = games[0]
            await self.concede(thread, max(sides.values(), key=lambda each: each.name))
