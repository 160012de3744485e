"""The `hexumpire` command. Each subcommand imports what it needs, so that `run` never loads the simulator."""

import asyncio
import io
import json
import logging
import os
import sqlite3
import sys
from enum import StrEnum
from importlib import metadata
from pathlib import Path
from typing import Annotated

import platformdirs
import typer
from typer import Argument, Option

from bot.cli import hosting
from engine.core.errors import UserError
from engine.core.loading import files
from engine.core.sides import SIDES
from engine.table import authoring
from engine.table.catalogue import Edition

app = typer.Typer(
    help="A referee for hex-and-counter wargames, in Discord or in a terminal.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.add_typer(hosting.app)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"hexumpire {metadata.version('hexumpire')}")
        raise typer.Exit


@app.callback()
def _common_flags(
    version: Annotated[
        bool, Option("--version", help="Print the version, and exit.", callback=_print_version, is_eager=True)
    ] = False,
) -> None:
    pass


class Side(StrEnum):
    communist = "communist"
    allied = "allied"
    both = "both"


class Viewer(StrEnum):
    communist = "communist"
    allied = "allied"
    spectator = "spectator"
    umpire = "umpire"


class Level(StrEnum):
    general = "general"
    staff = "staff"
    novice = "novice"


class Player(StrEnum):
    general = "general"
    staff = "staff"
    novice = "novice"
    random = "random"
    idle = "idle"


Scenario = Annotated[
    str, Argument(metavar="SCENARIO", help="A built-in id, such as tet-1968, or the path of a YAML file.")
]
Seed = Annotated[str | None, Option(help="Gives the game's id and all its dice, so that one seed gives one game.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]
AsSide = Annotated[Side, Option("--as", case_sensitive=False, help="The side that you play.")]
Opponent = Annotated[Level, Option(case_sensitive=False, help="How well the computer plays.")]
Variants = Annotated[list[str] | None, Option("--option", help="Switch a variant rule on. May be repeated.")]


def _edition(scenario: str, options: list[str] | None = None) -> Edition:
    """The limits guard a shared bot. On one's own machine only `check` applies them, so that older files still play."""
    return authoring.load(scenario, options or (), limited=False)


def _keep_ground() -> None:
    from render.background import ground_store

    ground_store.keep_in(platformdirs.user_cache_path("hexumpire") / "ground")


def _own_side(edition: Edition, side: Side | None) -> str:
    """Where one side follows a script, `both` can only mean the other."""
    only = edition.setup.solitaire
    if only and side not in (None, Side.both, Side(only)):
        raise UserError(f"In {edition.setup.title} the enemy follows a script. Play it with --as {only}.")
    return only or (side or Side.communist).value


@app.command()
def run() -> None:
    """Connect to Discord with DISCORD_TOKEN, keeping games in HEXUMPIRE_DB."""
    from bot.cli.run import serve

    asyncio.run(serve(os.environ))


@app.command("try")
def try_it(
    scenario: Annotated[
        str | None,
        Argument(metavar="SCENARIO", help=f"A built-in id, or the path of a YAML file. By default, {files.DEFAULT}."),
    ] = None,
    side: Annotated[Side | None, Option("--as", case_sensitive=False, help="The side that you play.")] = None,
    port: Annotated[int, Option(min=0, max=65535, help="The loopback port. By default, any that is free.")] = 0,
    browser: Annotated[bool, Option(help="Open the page in your browser.")] = True,
    option: Variants = None,
    level: Opponent = Level.staff,
    keep: Annotated[
        Path | None, Option(dir_okay=False, help="Keep the game in this file, or go on with the one that it holds.")
    ] = None,
    board_port: Annotated[int, Option(min=0, max=65535, help="The board's loopback port. By default, any.")] = 0,
) -> None:
    """Play the computer in your browser, on the board or through the real bot, with no token."""
    from bot.cli.trial import serve

    edition = _edition(scenario or files.DEFAULT, option)
    _keep_ground()
    if keep:
        # Until a kept game has been given a new thread, the poster would warn that its old one is gone.
        logging.getLogger("bot.delivery").setLevel(logging.ERROR)
    own = _own_side(edition, side)
    asyncio.run(
        serve(edition, own, port, browser, level.value, keep=keep, any_scenario=not scenario, board_port=board_port)
    )


@app.command()
def demo(
    out: Annotated[Path, Option(file_okay=False, help="The folder for the page, its images and the record.")],
    scenario: Scenario = files.DEFAULT,
    seed: Annotated[str, Option(help="One seed gives one game.")] = "1968",
    option: Variants = None,
) -> None:
    """Play a whole game through the slash commands on a simulated Discord, and save its thread as a page."""
    from bot.cli.demo import play_through

    _keep_ground()
    asyncio.run(play_through(_edition(scenario, option), seed, out))


@app.command()
def play(
    scenario: Scenario,
    side: AsSide,
    seed: Seed = None,
    as_json: AsJson = False,
    option: Variants = None,
    record: Annotated[Path | None, Option(dir_okay=False, help="Save the game's record here.")] = None,
    level: Opponent = Level.staff,
) -> None:
    """Play the computer in this terminal, one order on each line."""
    from bot.cli.terminal import Terminal

    edition = _edition(scenario, option)
    Terminal(edition, _own_side(edition, side), seed, as_json, level.value).run(sys.stdin.buffer, record)


@app.command()
def simulate(
    scenario: Scenario,
    games: Annotated[int, Option(min=1, max=1_000_000, help="How many games to play.")],
    seed: Annotated[str, Option(help="The first game's seed. Later games count on from it.")] = "1",
    communist: Annotated[Player, Option(case_sensitive=False)] = Player.staff,
    allied: Annotated[Player, Option(case_sensitive=False)] = Player.staff,
    records: Annotated[Path | None, Option(file_okay=False, help="Save each game's record in this folder.")] = None,
    jobs: Annotated[
        int | None, Option(min=1, max=256, help="How many processes. By default, one for each core.")
    ] = None,
    as_json: AsJson = False,
    option: Variants = None,
    plots: Annotated[
        Path | None, Option(file_okay=False, help="Draw the scores, and where places fell, in this folder.")
    ] = None,
) -> None:
    """Play computer against computer."""
    from bot.cli.simulate import Series, report

    report(
        Series(_edition(scenario, option).text, communist.value, allied.value, records),
        seed,
        games,
        jobs,
        as_json,
        plots,
    )


@app.command()
def check(
    scenario: Scenario,
    as_json: AsJson = False,
    option: Variants = None,
    map: Annotated[
        Path | None, Option(metavar="FILE", help="Draw the set-up, with its zones and entries, in this .png or .jpg.")
    ] = None,
) -> None:
    """Validate a scenario, and print its set-up; or validate a file of corrections, and print what it changes."""
    from bot.cli.inspection import draw_setup, print_corrections, print_setup

    found = authoring.examine(scenario, option or ())
    if "corrects" in files.read(scenario)[0].entries:
        print_corrections(found.editions, as_json, found.warnings)
    else:
        print_setup(found.editions[0], as_json, found.warnings)
    if map:
        draw_setup(found.editions[0], map)


@app.command()
def schema() -> None:
    """Print the JSON Schema of a scenario file, for an editor to use."""
    from engine.table.json_schema import scenario_schema

    print(json.dumps(scenario_schema(), indent=1))


@app.command()
def verify(
    record: Annotated[Path, Argument(exists=True, dir_okay=False, help="A game's record.")],
    seal: Annotated[str | None, Option(help="Fail unless this seal, copied from the thread, is in the record.")] = None,
) -> None:
    """Check every draw, die and seal of a record, and replay its orders."""
    from bot.cli.inspection import print_verdict

    raise typer.Exit(0 if print_verdict(record, seal) else 1)


@app.command()
def replay(
    record: Annotated[Path, Argument(exists=True, dir_okay=False, help="A finished game's record.")],
    viewer: Annotated[
        Viewer, Option("--as", case_sensitive=False, help="Whose knowledge to show. The umpire sees all.")
    ],
    out: Annotated[Path, Option(file_okay=False, help="The folder for index.html and replay.gif.")],
) -> None:
    """Step through a game phase by phase, as a page and an animated GIF."""
    from bot.cli.replay import write_replay

    write_replay(record, viewer.value, out)


@app.command()
def review(
    record: Annotated[Path, Argument(exists=True, dir_okay=False, help="A finished game's record.")],
    as_json: AsJson = False,
    side: Annotated[
        Side, Option("--for", case_sensitive=False, help="The side that gets a second opinion on its play.")
    ] = Side.both,
    out: Annotated[Path | None, Option(file_okay=False, help="Draw the charts and close-ups in this folder.")] = None,
) -> None:
    """Review a finished game: its chances phase by phase, its turning points, and dice against decisions."""
    from bot.cli.review import print_review

    if out:
        _keep_ground()
    print_review(record, [each for each in SIDES if side in (each, Side.both)], as_json, out)


StaffGames = Annotated[int | None, Option(min=1, max=1_000_000, help="How many games between staffs to play first.")]
FirstSeed = Annotated[str, Option(help="The first game's seed. Later games count on from it.")]
Jobs = Annotated[int | None, Option(min=1, max=256, help="How many processes. By default, one for each core.")]
Records = Annotated[
    Path | None, Option(file_okay=False, help="Use every record in this folder, and keep new games there.")
]


@app.command()
def fit(
    scenario: Scenario,
    games: StaffGames = None,
    seed: FirstSeed = "500001",
    jobs: Jobs = None,
    records: Records = None,
    option: Variants = None,
    out: Annotated[
        Path | None, Option(dir_okay=False, help="Write the weights here, and not where the bot reads them.")
    ] = None,
) -> None:
    """Fit a scenario's model of each side's chance of winning."""
    from bot.cli import corpus, fit

    fit.fit(_edition(scenario, option), corpus.Corpus(games, seed, jobs, records), out)


@app.command()
def calibrate(
    scenario: Scenario,
    games: StaffGames = None,
    seed: FirstSeed = "900001",
    jobs: Jobs = None,
    records: Records = None,
    option: Variants = None,
) -> None:
    """Measure how often a scenario's chances come true, in games that they were not fitted to."""
    from bot.cli import corpus, fit

    fit.calibrate(_edition(scenario, option), corpus.Corpus(games, seed, jobs, records))


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        app()
    except UserError as error:
        _leave(str(error))
    except OSError as error:
        _leave(f"{error.filename}: {error.strerror}." if error.filename else f"{error}.")
    except Exception as error:
        if os.environ.get("HEXUMPIRE_DEBUG"):
            raise
        if getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_CORRUPT:
            _leave("The database is damaged. `hexumpire backup FILE` copies all that can be read, and says what to do.")
        _leave(f"This is a fault in the program: {error!r}. Set HEXUMPIRE_DEBUG=1 to see where.", 1)


def _leave(message: str, status: int = 2) -> None:
    print(f"hexumpire: {message}", file=sys.stderr)
    sys.exit(status)
