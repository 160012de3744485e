"""The picture of a scenario's set-up, for `check --map` and the reply to an upload."""

from functools import partial

from bot.delivery.images import MapPicture
from engine.core.sides import UMPIRE
from engine.table.catalogue import Edition
from render import setup_map
from render.maps import atlas


def of(edition: Edition) -> tuple[MapPicture, str]:
    """The picture, and the same in words."""
    rules, scenario = edition.rules, edition.scenario
    starts = setup_map.starts(scenario, rules.entries() if hasattr(rules, "entries") else scenario.entries)
    view = rules.view(rules.start("").state, UMPIRE).picture(())
    words = f"Set-up of {scenario.setup.title}. {' '.join(f'{each.mark}, {each.words}.' for each in starts)}"
    return MapPicture(scenario, partial(setup_map.draw, view, starts), atlas(scenario).bounds), words
