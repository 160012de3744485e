from importlib.resources import files

import pytest

from bot.wording import story
from engine.core import beacon
from engine.core.dice import Dice, Draw
from engine.table import authoring
from tests.games import finished
from tests.table.test_beacon import ROUND_1000, message_at

pytestmark = pytest.mark.soak

# The protocol's own test vectors.
COMMITMENT = "fb7bd6318349e805994fe4aa5b84f1a605b789902ad844ea991f6f9ba55394f7"
SECOND = "Draw 2, activation: 4 6 4 3 (d6), fire at 1614: 9 (d10) `tet-7|2|50d858e0985ecc7f60418aaf0cc5ab587f42c2570a884095a9e8ccacd0f6545c|0|K`"  # noqa: E501


def test_the_page_checks_pasted_rolls_by_itself(open_page, tmp_path):
    from playwright.sync_api import expect

    page = open_page((files("bot") / "templates" / "check-a-roll.html").as_uri(), 390)

    def check(text, earlier, *says):
        page.fill("#earlier", earlier)
        page.fill("#roll", text)
        for words in says:
            expect(page.locator("#verdict")).to_contain_text(words)

    check(SECOND, COMMITMENT.upper(), "✓ The dice", "link 2 after", "Die 4")
    page.screenshot(path=tmp_path / "checker.png", full_page=True)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    check(SECOND.replace("4 6 4 3", "4 6 4 6"), "0" * 64, "✗ The dice", "3, and not 6", "does not lead back")
    check("<script>alert(1)</script>", "", "There is no roll there")

    record = finished(authoring.load("ia-drang", ["solitaire"]), "1").record()
    draw = next(each for each in record.draws if len({roll.sides for roll in each.rolls}) > 1)
    last = f"Die {len(draw.rolls) - 1}:"
    check(
        "\n".join(story.proof(record.game, [draw])), record.dice.commitment, "✓ The dice", f"link {draw.n} after", last
    )

    key, salt = beacon.key_of(ROUND_1000), message_at(beacon.GENESIS + 2995)
    dice = Dice("tet-7", 1, key, salt)
    dice.roll("attack", 1, 6)
    check(
        "\n".join(story.worked("tet-7", Draw(1, key, salt, tuple(dice.rolls)))), ROUND_1000, "✓ The dice", "round 1000:"
    )
