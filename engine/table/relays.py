"""Fetches the beacon's rounds. Relays are not trusted: only a signature that verifies is believed."""

import asyncio
import json
import logging
from collections.abc import Callable, Sequence
from time import time

import aiohttp

from engine.core import beacon

logger = logging.getLogger(__name__)

_MOST_BYTES = 2000


class Relays:
    def __init__(
        self,
        urls: Sequence[str],
        public_key: str = beacon.QUICKNET,
        clock: Callable[[], float] = time,
        patience: float = 5,
    ) -> None:
        """`patience` is the seconds that a relay has to answer. Pauses between tries grow to six times that."""
        self.urls, self.public_key, self._clock, self._patience = urls, public_key, clock, patience

    async def signature(self, round: int) -> str:
        """Waits as long as it takes. With any other round or source, a host could fake an outage to roll again."""
        await asyncio.sleep(min(2 * beacon.PERIOD, max(0, beacon.due(round) - self._clock())))
        pause = self._patience / 10
        while not (found := await self._ask_all(round)):
            if pause >= self._patience:
                logger.warning("No relay has given beacon round %d. The roll waits for it.", round)
            await asyncio.sleep(pause)
            pause = min(2 * pause, 6 * self._patience)
        return found

    async def _ask_all(self, round: int) -> str | None:
        async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(self._patience)) as session:
            asked = [asyncio.create_task(self._ask(session, url, round)) for url in self.urls]
            try:
                for answer in asyncio.as_completed(asked):
                    if found := await answer:
                        return found
            finally:
                for each in asked:
                    each.cancel()
                await asyncio.gather(*asked, return_exceptions=True)
        return None

    async def _ask(self, session: aiohttp.ClientSession, url: str, round: int) -> str | None:
        try:
            address = f"{url.rstrip('/')}/{beacon.CHAIN}/public/{round}"
            async with session.get(address, raise_for_status=True, allow_redirects=False) as response:
                body = b""
                while len(body) < _MOST_BYTES and (more := await response.content.read(_MOST_BYTES)):
                    body += more
            signature = str(json.loads(body)["signature"])
        except (aiohttp.ClientError, TimeoutError, ValueError, LookupError, TypeError, RecursionError):
            return None
        if beacon.is_signed(round, signature, self.public_key):
            return signature
        logger.warning("The relay %s gave a false signature for round %d.", url, round)
        return None
