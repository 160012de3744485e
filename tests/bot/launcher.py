"""The `hexumpire` command, with Discord at $LOOPBACK_DISCORD. It can connect only to that and to its relays."""

import os
import sys

import discord
from yarl import URL

from bot.cli.main import main

DISCORD = URL(os.environ["LOOPBACK_DISCORD"])
ALLOWED = {("127.0.0.1", url.port) for url in (DISCORD, URL(os.environ["HEXUMPIRE_RELAYS"]))}


def keep_to_loopback(event, arguments):
    """A local socket, such as the planners use, has a path for its address."""
    address = {"socket.connect": arguments[1:2], "socket.getaddrinfo": (arguments[:2],)}.get(event)
    if address and isinstance(address[0], tuple) and address[0] not in ALLOWED:
        raise RuntimeError(f"The bot tried to reach {address[0]}")


sys.addaudithook(keep_to_loopback)
discord.http.Route.BASE = str(DISCORD)
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = DISCORD / "gateway"

if __name__ == "__main__":
    main()
