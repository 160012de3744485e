"""The board in a browser, worked by a finger."""

import re
from functools import cached_property
from pathlib import Path

from playwright.sync_api import expect

PHONE, DESKTOP = 390, 1280
PATIENCE_MS = 60_000
DOUBLE_TAP_MS = 350
SAND_IS_NEW = "status of 410 .*api/sand/state"
"""The page asks for the player's last sand table before it sets a new one."""

expect.set_options(timeout=PATIENCE_MS)


def screen(width, **more):
    """The options of a browser context. Both widths have a touch screen."""
    size = {"width": width, "height": 740 if width == PHONE else 800}
    return {"viewport": size, "has_touch": True, "is_mobile": width == PHONE, **more}


class BoardPage:
    """It has its own cookies and storage. Whatever goes wrong in it is listed in `faults`."""

    def __init__(self, browser, link, width, number=1, **options):
        self.origin, self.faults, self.sent, self._last_hex = re.match("http://[^/]+/", link)[0], [], [], ""
        self.context = browser.new_context(**screen(width, **{"reduced_motion": "reduce", **options}))
        self.context.add_init_script(f"window.browserNumber = {number}")
        self.context.add_init_script(path=Path(__file__).with_name("watch.js"))
        self.page = self.context.new_page()
        self.page.set_default_timeout(PATIENCE_MS)
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._note_message)
        self.page.on("request", self._note_request)
        self._loading = set()
        for ending in ("requestfinished", "requestfailed"):
            self.page.on(ending, lambda request: self._loading.discard(request))
        self.visit(link)

    def _note_message(self, message):
        if message.type == "error":
            self.faults.append(f"{message.text} {message.location['url']}")

    def _note_request(self, request):
        if request.resource_type in ("image", "font"):
            self._loading.add(request)
        if not request.url.startswith(self.origin):
            self.faults.append(f"A request to {request.url}")
        elif request.url.endswith("/order"):
            self.sent.append(request.post_data_json)

    def excuse(self, pattern):
        """Faults that the test has provoked, such as the browser's own note of a request that was refused."""
        self.settle()
        self.faults[:] = [each for each in self.faults if not re.search(pattern, each)]

    def leave(self):
        self.page.goto("about:blank")
        self._loading.clear()

    def visit(self, link):
        self.leave()
        self.page.goto(link)
        self.page.locator(".board, .cover h1:not(:has-text('Laying out'))").wait_for()
        self.settle()

    def settle(self):
        self.page.evaluate("patience => watch.settled(patience)", PATIENCE_MS)

    def await_pictures(self):
        self.settle()
        while self._loading:
            self.settle()

    def fetch(self, route):
        return self.page.evaluate("route => fetch(`api/${route}`).then(r => r.text()).then(JSON.parse)", route)

    @cached_property
    def table(self):
        return self.fetch("table")

    @property
    def taps(self):
        return self.page.evaluate("watch.taps")

    @property
    def status(self):
        return self.page.locator("header .status")

    @property
    def heading(self):
        return self.page.get_by_role("heading", level=1)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def region(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    def entries(self, name):
        return self.page.get_by_role("list", name=name, exact=True).get_by_role("listitem")

    def stack(self, hex):
        return self.page.locator(f'image[data-hex="{hex}"]')

    def hexes(self, kind):
        """Those that are marked on the map as `reach`, `target` or `wash`."""
        return self.page.locator(f".{kind}[data-hex]").evaluate_all("all => all.map(each => each.dataset.hex)")

    def tap(self, control):
        control.tap()
        self.settle()

    def press(self, *names):
        for name in names:
            self.tap(self.button(name).first)

    def unfold(self, title):
        if (summary := self.page.locator("details:not([open]) > summary", has_text=title)).count():
            self.tap(summary)

    def locate(self, hex):
        (x, y), (right, bottom) = self.table["centres"][hex], self.table["size"]
        left, top = self.table.get("corner") or (0, 0)
        point = [(x - left) / (right - left), (y - top) / (bottom - top)]
        return self.page.evaluate("point => watch.locate(point)", point)

    def bring_into_sight(self, hex):
        """Drag the map until a finger can reach the hex, and say where it is."""
        for _ in range(40):
            if (spot := self.locate(hex))["isClear"]:
                return spot["x"], spot["y"]
            box, mouse = spot["map"], self.page.mouse
            x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
            mouse.move(x, y)
            mouse.down()
            mouse.move(x + max(-x, min(x, x - spot["x"])), y + max(-y, min(y, y - spot["y"])), steps=2)
            mouse.up()
            self.settle()
        raise AssertionError(f"Hex {hex} cannot be brought into sight.")

    def tap_hex(self, hex):
        if hex == self._last_hex:
            self.page.wait_for_function("gap => performance.now() - watch.lastTap > gap", arg=DOUBLE_TAP_MS + 50)
        self._last_hex = hex
        self.page.touchscreen.tap(*self.bring_into_sight(hex))
        self.settle()

    def has_order_in_hand(self):
        return self.button("Back").or_(self.button("Not now")).count() > 0

    def put_down(self):
        """Leave any order that is in hand, and any playback."""
        for name in ("Skip", "Back", "Not now", "Close"):
            if self.button(name).count():
                self.press(name)

    def await_turn(self):
        """The state, once the page has been told that this player must act or that the game is over."""
        self.page.locator("header .status.yours, header .status:has-text('Game over')").wait_for()
        self.settle()
        return self.fetch("state")

    def end_phase(self):
        self.put_down()
        label = "Ready" if self.button("Ready").count() else "End phase"
        self.press(label, label)
