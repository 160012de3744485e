import json
import re

import pytest

pytestmark = pytest.mark.browser


def settled(page):
    """The simulator takes no input until the bot has answered, and its pictures move the page as they load."""
    page.wait_for_function("() => window.simcordPreview?.ready")
    page.locator("button[aria-label$='in image preview']:disabled").first.wait_for(state="detached")


def command(page, name, **options):
    settled(page)
    page.get_by_role("textbox", name="Message", exact=True).click()
    page.keyboard.type(f"/{name}")
    page.get_by_role("option").filter(has_text=f"/{name}").first.click()
    for option, typed in options.items():
        page.get_by_role("combobox", name=f"{option}, required").click()
        page.keyboard.type(typed)
        page.get_by_role("listbox").get_by_role("option").filter(has_text=typed).first.click()
    page.get_by_role("button", name="Send", exact=True).click()


def shown(page, text):
    page.get_by_role("article").get_by_text(text).last.wait_for()


def test_a_turn_by_slash_commands(trial, open_page, tmp_path):
    with trial() as url:
        page = open_page(url, 1100)
        command(page, "place", units="324B", at="1809")
        shown(page, "324B in 1809")
        command(page, "auto")
        shown(page, "Communist set-up ends")
        command(page, "done")
        shown(page, "Communist movement ends")
        command(page, "attack", target="Hue", units="324B")
        latest(page).get_by_role("button", name="Roll", exact=True).click()
        page.locator(".embed-card small").filter(has_text="1909 · ").wait_for()
        settled(page)
        page.screenshot(path=tmp_path / "attack.png")
        command(page, "done")
        shown(page, "Turn 2 · Communist movement")


def latest(page):
    """The newest private message, scrolled into view."""
    settled(page)
    message = page.get_by_role("article").filter(has=page.get_by_role("button", name="More", exact=True)).last
    message.scroll_into_view_if_needed()
    return message


def choose(page, prompt, option):
    latest(page).get_by_role("combobox").filter(has_text=prompt).click()
    page.get_by_role("option").filter(has_text=option).first.click()


@pytest.mark.parametrize("width", [390, 1100])
def test_the_panel(trial, open_page, tmp_path, width):
    with trial() as url:
        page = open_page(url, width)
        settled(page)
        page.get_by_role("button", name="Play", exact=True).last.click()
        latest(page).get_by_role("button", name="Suggest").click()
        latest(page).get_by_role("button", name="End phase").click()
        shown(page, "Communist set-up ends")
        choose(page, "Area", "Quang Tri")
        # An option's label runs on into its note, so that a 0-4 in hex 1610 has "416" in it too.
        choose(page, "which units", re.compile(r"^416 "))
        latest(page).screenshot(path=tmp_path / "destinations.png")
        choose(page, "Where to go", "A: ")
        shown(page, "✓ 416 to")
        latest(page).screenshot(path=tmp_path / "moved.png")


@pytest.mark.parametrize("scenario", ["duc-co", "nine-villages"])
def test_silver_bayonet(trial, open_page, tmp_path, scenario):
    with trial(scenario) as url:
        page = open_page(url, 390)
        settled(page)
        page.get_by_role("button", name="Play", exact=True).last.click()
        latest(page).get_by_role("button", name="Suggest").click()
        latest(page).get_by_role("button", name="End phase").click()
        shown(page, " ends")
        latest(page).screenshot(path=tmp_path / "panel.png")


def orders(page, text):
    settled(page)
    page.get_by_role("textbox", name="Message", exact=True).click()
    page.keyboard.type("/orders")
    page.get_by_role("option").filter(has_text="/orders").first.click()
    page.get_by_role("option").filter(has_text="text").first.click()
    page.keyboard.insert_text(text)
    page.get_by_role("button", name="Send", exact=True).click()


def test_a_select_forgets_the_last_screens_choice(trial, open_page):
    with trial("--level", "novice") as url:
        page = open_page(url, 390)
        orders(page, "auto; auto; auto")
        settled(page)
        opening = page.locator(".channel-message").filter(has_text=re.compile(r"#1 \d{4}:"))
        opening.get_by_role("button", name="Verify", exact=True).last.click()
        sent = []
        page.on("request", lambda request: '"kind":"select"' in (request.post_data or "") and sent.append(request))
        for _ in range(2):
            settled(page)
            select = page.get_by_role("combobox").filter(has_text="Another roll")
            select.scroll_into_view_if_needed()
            page.wait_for_timeout(500)  # The page undoes a scroll that it has not yet noticed.
            select.click()
            page.get_by_role("option").filter(has_text="2. attack").first.click()
            shown(page, "· draw 2")
        settled(page)
        assert len(sent) == 2


def broken_pictures(page):
    settled(page)
    blank = page.locator("article img").evaluate_all("all => all.filter(each => !each.naturalWidth).length")
    return blank + page.locator(".media-unavailable").count()


@pytest.mark.parametrize(
    ("scenario", "widest"),
    [
        ("tutorial", 800),
        pytest.param("tet-1968", 2000, marks=pytest.mark.soak),
        pytest.param("nine-villages", 2000, marks=pytest.mark.soak),
    ],
)
def test_a_whole_game_keeps_its_pictures_and_ends_with_its_record(trial, open_page, tmp_path, scenario, widest):
    with trial(scenario, "--level", "novice") as url:
        page = open_page(url, 390)
        finale = page.locator(".channel-message").filter(has_text="The fog lifts")
        for _ in range(60):
            orders(page, "auto")
            assert not broken_pictures(page)
            if finale.count():
                break
        assert max(finale.locator("img").evaluate_all("all => all.map(each => each.naturalWidth)")) > widest
        finale.screenshot(path=tmp_path / "finale.png")
        with page.expect_download() as download:
            finale.get_by_role("button", name=re.compile(r"Download .*\.json")).click()
        assert json.loads(download.value.path().read_text())["result"]["level"]
        page.reload()
        finale.wait_for()
        assert not broken_pictures(page)


def test_the_thread_links_to_the_board_and_shows_what_is_done_there(trial, open_page):
    with trial("duc-co", "--level", "novice") as url:
        page = open_page(url, 390)
        settled(page)
        page.get_by_role("button", name="Board", exact=True).last.click()
        address, _, token = page.get_by_role("link", name="Open the board").get_attribute("href").partition("#t=")
        page.request.post(f"{address}api/enter", data={"token": token})
        step = page.request.get(f"{address}api/state").json()["step"]
        assert page.request.post(f"{address}api/order", data={"key": "a", "salt": "1", "step": step, "text": "auto"}).ok
        shown(page, "Communist set-up ends")
