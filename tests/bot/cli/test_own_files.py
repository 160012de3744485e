"""An owner's table and a designer's scenario, on the command line."""

from tests.bot.cli.test_cli import hexumpire
from tests.printed import variant

TABLE = """tables:
  combat:
    dice: 1d3
    table: |
      Roll 1:2 3:2
      1    Ae  -
      2-3  -   Dr2
    effects: {Dr2: {defender: {retreat: 2}}}
sides: {allied: {name: Blues}}
"""


def test_a_table_is_proofread_played_and_verified(tmp_path):
    file, record = tmp_path / "mine.yaml", tmp_path / "game.json"
    file.write_text(variant("i-corps", TABLE))
    status, out, _ = hexumpire("check", file, "--map", tmp_path / "set-up.png")
    assert status == 0 and (tmp_path / "set-up.png").read_bytes().startswith(b"\x89PNG")
    assert "Combat, d3 1-2 3-2 1 Ae - 2 - Dr2 3 - Dr2 Dr2 defenders retreat 2 hexes" in " ".join(out.split())
    orders = b"rules combat\n" + b"auto\n" * 40
    _, out, _ = hexumpire("play", file, "--as", "communist", "--seed", "1", "--record", record, stdin=orders)
    assert "| Dr2 |" in out
    status, out, _ = hexumpire("verify", record)
    assert status == 0 and "Allied" not in out


def test_each_counter_off_the_map_is_listed_once():
    _, out, _ = hexumpire("play", "duc-co", "--as", "communist", "--seed", "1", stdin=b"map\n")
    assert out.count("A/635/32") == out.count("2/42") == 1
    assert "To set up within 3 hexes of Duc Co: A/635/32" in out and "Arriving on turn 2 (Allied): 2/42" in out
