"""Whole games, played on the board alone."""

import pytest

from tests.browser.board_page import DESKTOP, PHONE, expect
from tests.browser.host import edition, verified
from tests.browser.ordering import ask_every_question, play_phase

pytestmark = pytest.mark.browser


def play_out(host, board, id):
    board.put_down()
    while not board.await_turn()["is_over"]:
        play_phase(board, lambda: host.game(id))
    expect(board.status).to_have_text("Game over")
    return verified(host.record(id))


@pytest.mark.parametrize(
    ("scenario", "side", "width"),
    [
        ("tet-1968", "communist", PHONE),
        ("i-corps", "allied", PHONE),
        pytest.param("tet-1968", "allied", DESKTOP, marks=pytest.mark.soak),
        pytest.param("nine-villages", "allied", PHONE, marks=pytest.mark.soak),
        pytest.param("nine-villages", "allied", DESKTOP, marks=pytest.mark.soak),
        pytest.param("ia-drang", "allied", PHONE, marks=pytest.mark.soak),
        pytest.param("ia-drang", "communist", DESKTOP, marks=pytest.mark.soak),
    ],
)
def test_a_whole_game(host, open_board, scenario, side, width):
    id = host.against_computer(edition(scenario), side)
    board = open_board(host.link(id), width)
    board.put_down()
    board.await_turn()
    ask_every_question(board)
    record = play_out(host, board, id)
    tapped = {each["order"]["verb"] for each in board.sent}
    assert {"move", "attack", "suggest", "done"} <= tapped and "auto" not in tapped
    assert tapped & {"retreat", "lose", "stand", "fire"} and record.draws


@pytest.mark.parametrize("width", [PHONE, DESKTOP])
def test_the_toy_plays_to_its_end(toy, host, open_board, width):
    id = host.against_computer(toy)
    record = play_out(host, open_board(host.link(id), width), id)
    own = [each.text.split()[0] for each in record.orders if each.side == "communist"]
    assert own == ["challenge", "done", "answer"] * 2
