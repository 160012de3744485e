"""A drand relay with a test key, and as much of Discord's HTTP API as the poster uses. Both listen on loopback."""

import asyncio
import json
import time
from contextlib import asynccontextmanager

from aiohttp import web
from py_arkworks_bls12381 import G2Point, Scalar

from engine.core import beacon
from engine.table.relays import Relays

SECRET = Scalar(19651114)
TEST_KEY = (G2Point() * SECRET).to_compressed_bytes().hex()
BOT = {"id": "99", "username": "hexumpire", "discriminator": "0", "avatar": None}


def signed(round):
    return (beacon.point_for(round) * SECRET).to_compressed_bytes().hex()


def relays_at(*urls, patience=0.3):
    """Their clock is far ahead, so no round is waited for."""
    return Relays(urls, TEST_KEY, lambda: 2**40, patience)


@asynccontextmanager
async def serving(service):
    app = web.Application(client_max_size=2**25)
    app.router.add_route("*", "/{path:.*}", service.handle)
    runner = web.AppRunner(app, shutdown_timeout=0.1, access_log=None)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    service.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
    try:
        yield service
    finally:
        await runner.cleanup()


class Relay:
    def __init__(self, mood="honest"):
        self.mood, self.asked = mood, []

    async def handle(self, request):
        chain, _, round = request.path.strip("/").split("/")
        assert chain == beacon.CHAIN
        self.asked.append(int(round))
        mood = self.mood
        await asyncio.sleep(5 if mood == "slow" else 0)
        if mood in ("down", "garbled"):
            return web.Response(status=503 if mood == "down" else 200, text="<html>" * 9999)
        return web.json_response({"round": int(round), "signature": signed(int(round) + (mood == "lying"))})


def _json(value, status=200):
    headers = {"Content-Type": "application/json", "Via": "1.1 test"}
    return web.Response(body=json.dumps(value).encode(), status=status, headers=headers)


class Discord:
    """It ignores nonces, as Discord does once a few minutes have passed, unless `nonces` is set."""

    def __init__(self):
        self.threads, self.faults, self.nonces, self.lag, self._last = {}, {}, False, 0, 0

    def posts(self, thread):
        return [each for each in self.threads.get(thread, []) if each["author"] == BOT]

    def numbers(self, thread):
        return [int(each["embeds"][-1]["footer"]["text"].split(" · ")[1][5:]) for each in self.posts(thread)]

    def add(self, thread, payload, author=BOT):
        self._last = max(self._last + 1, (int(time.time() * 1000) - 1420070400000) << 22)
        blank = {"attachments": [], "mentions": [], "mention_roles": [], "pinned": False, "mention_everyone": False}
        blank |= {"edited_timestamp": None, "type": 0, "tts": False, "content": "", "embeds": [], "components": []}
        kept = {key: payload[key] for key in ("content", "embeds", "nonce") if payload.get(key)}
        self.threads.setdefault(thread, []).append(
            blank | kept | {"id": str(self._last), "channel_id": thread, "author": author}
        )
        return self.threads[thread][-1]

    async def handle(self, request):
        path = request.path.strip("/").split("/")
        if path[0] == "users":
            return _json(BOT)
        if path[0] == "oauth2":
            about = {"name": "", "description": "", "icon": None, "bot_public": False, "verify_key": ""}
            return _json({"id": "99", "owner": BOT, "bot_require_code_grant": False, **about})
        if path[0] == "applications":
            return _json([])
        messages = self.threads.setdefault(path[1], [])
        if request.method == "GET":
            later = [each for each in messages if int(each["id"]) > int(request.query["after"])]
            return _json(later[: int(request.query["limit"])][::-1])
        try:
            form = await request.post()
            payload = json.loads(form["payload_json"]) if form else await request.json()
        except (ConnectionResetError, ValueError):
            return _json({"message": "The sender died halfway"}, 400)
        fault = (self.faults.get(path[1]) or [None]).pop(0)
        if isinstance(fault, tuple):
            return _json({"code": fault[1], "message": "No", "retry_after": 0.01, "global": False}, fault[0])
        twin = next((each for each in messages if self.nonces and each.get("nonce") == payload["nonce"]), None)
        message = twin or self.add(path[1], payload)
        await asyncio.sleep(self.lag)
        if fault == "hung up":
            request.transport.close()
        return _json({"message": "Gateway"}, fault) if isinstance(fault, int) else _json(message)
