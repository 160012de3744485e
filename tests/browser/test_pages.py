import subprocess
import sys

import pytest

pytestmark = pytest.mark.soak


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    for arguments in (
        ["demo", "--out", folder],
        ["replay", folder / "record.json", "--as", "allied", "--out", folder / "replay"],
    ):
        subprocess.run([sys.executable, "-m", "bot", *arguments], check=True)
    return folder


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize("width", [390, 1280])
def test_the_demo_page(pages, open_page, tmp_path, width):
    page = open_page((pages / "index.html").as_uri(), width)
    assert not page.get_by_text("and nobody else sees this").first.is_visible()
    page.get_by_role("checkbox").check()
    assert page.get_by_text("and nobody else sees this").first.is_visible() and fits(page)
    page.get_by_text("The fog lifts").scroll_into_view_if_needed()
    page.wait_for_timeout(500)
    assert page.locator("img[src$='revealed.jpg']").evaluate("picture => picture.naturalWidth") > 2000
    page.screenshot(path=tmp_path / "demo.png")


@pytest.mark.parametrize("width", [390, 1280])
def test_the_replay_page(pages, open_page, tmp_path, width):
    page = open_page((pages / "replay" / "index.html").as_uri(), width)
    for _ in range(4):
        page.get_by_role("button", name="Next").click()
    page.keyboard.press("ArrowLeft")
    assert page.locator("h2:visible").all_inner_texts() == ["Turn 1 · Communist combat"] and fits(page)
    page.screenshot(path=tmp_path / "replay.png")
