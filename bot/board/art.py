"""The board's pictures: tiles of the printed map, and the sprites that go on it.

A sprite's address is its description, so the server keeps no register, and an address tells no more than its picture.
"""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from functools import lru_cache
from typing import Literal

import msgspec
from aiohttp import web

from bot.board import access, protocol
from bot.board.guards import BoardError
from engine.core.scenario import Scenario
from engine.core.setup import Force
from engine.core.side_names import USUAL, SideNames
from engine.core.views import Counter, View
from render.background import ground_store
from render.background.ground import TILE
from render.maps import atlas
from render.overlays import counters, stacks
from render.overlays.sprites import Burst, ColouredNameplate, Nameplate, Sprite, Stack, Tab
from render.tiles import SCALES, Tile

SPRITE_SCALES = [36, 72, 144, 288, 432]
_KINDS: dict[type[Sprite], Literal["stack", "tab", "name"]] = {
    Stack: "stack",
    Tab: "tab",
    Burst: "tab",
    Nameplate: "name",
    ColouredNameplate: "name",
}
_DECODER = msgspec.msgpack.Decoder(Stack | Tab | Burst | Nameplate | ColouredNameplate)
_FOR_A_YEAR = "private, max-age=31536000, immutable"

routes = web.RouteTableDef()


def tiles(scenario: Scenario) -> protocol.Tiles:
    return protocol.Tiles(f"art/{_tile_version(scenario)}/tile/{{scale}}/{{x}}/{{y}}.webp", TILE, list(SCALES))


def sprites(scenario: Scenario, view: View) -> list[protocol.Sprite]:
    """From the bottom up."""
    return list(map(_placed, stacks.layout(scenario, atlas(scenario).names, view, {})))


def counter_src(scenario: Scenario, counter: Counter, names: SideNames = USUAL) -> str:
    return _counter_src(counter, scenario.forces.get(counter.force), names)


@routes.get(r"/g/{game}/art/{version}/tile/{scale:[0-9]{1,4}}/{x:[0-9]{1,4}}/{y:[0-9]{1,4}}.webp")
async def get_tile(request: web.Request) -> web.Response:
    visit = await access.visit(request)
    scenario, tile = (
        visit.game.match.edition.scenario,
        Tile(*(int(request.match_info[part]) for part in ("scale", "x", "y"))),
    )
    if not tile.is_on(atlas(scenario)):
        raise BoardError("bad", "The map has no such tile.", 404)
    data = await request.app[access.STUDIO].board.tile(scenario, tile, lambda: request.transport is not None)
    return _picture(request, data, _tile_version(scenario))


@routes.get(r"/g/{game}/art/{version}/sprite/{scale:[0-9]{1,4}}/{description}.webp")
async def get_sprite(request: web.Request) -> web.Response:
    await access.visit(request)
    scale = int(request.match_info["scale"])
    try:
        sprite = _DECODER.decode(urlsafe_b64decode(request.match_info["description"] + "=="))
    except ValueError:
        raise BoardError("bad", "There is no such picture.", 404) from None
    if scale not in SPRITE_SCALES:
        raise BoardError("bad", "There is no picture at that scale.", 404)
    data = await request.app[access.STUDIO].board.sprite(sprite, scale, lambda: request.transport is not None)
    return _picture(request, data, _version())


def _picture(request: web.Request, data: bytes, version: str) -> web.Response:
    """A page that was opened before an upgrade gets the new picture, which is not to be kept at the old address."""
    keeping = _FOR_A_YEAR if request.match_info["version"] == version else "no-store"
    return web.Response(body=data, content_type="image/webp", headers={"Cache-Control": keeping})


@lru_cache(maxsize=8192)
def _placed(stamp: stacks.Stamp) -> protocol.Sprite:
    width, height = stamp.sprite.size
    (x, y), kind = stamp.centre(width), _KINDS[type(stamp.sprite)]
    centre, size = (round(x, 3), round(y, 3)), (round(width, 3), round(height, 3))
    return protocol.Sprite(_src(stamp.sprite), stamp.hex, kind, centre, size)


@lru_cache(maxsize=8192)
def _counter_src(counter: Counter, force: Force | None, names: SideNames) -> str:
    return _src(Stack(counters.faces([counter], {force.id: force} if force else {}, names)))


def _src(sprite: Sprite) -> str:
    description = urlsafe_b64encode(msgspec.msgpack.encode(sprite)).decode().rstrip("=")
    return f"art/{_version()}/sprite/{{scale}}/{description}.webp"


def _version() -> str:
    return ground_store.painter()[:4].hex()


def _tile_version(scenario: Scenario) -> str:
    return _version() + scenario.digest[:8]
