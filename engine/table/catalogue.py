"""A set-up joined to its game's rules."""

from functools import lru_cache

import msgspec

from engine.core.errors import ScenarioError
from engine.core.language.parser import Parser
from engine.core.scenario import Scenario
from engine.core.setup import Setup, canonical
from engine.core.side_names import SideNames, check_sides
from engine.core.side_names.renamed_rules import renamed
from engine.core.text import listed
from engine.table.registry import rulesets


class Edition:
    """One setup with its rules and its parser. Every game of that setup shares it."""

    def __init__(self, setup: Setup) -> None:
        games = rulesets()
        if setup.game not in games:
            raise ScenarioError(
                f"There are no rules for a game called {setup.game!r}. Use {listed(games, 'or')}.", "game"
            )
        self.text = canonical(setup)
        # The rules see it only as it is stored, with its keys sorted, so that no die depends on the order of a mapping.
        self.setup = msgspec.json.decode(self.text, type=Setup)
        self.scenario = Scenario(self.setup)
        check_sides(self.setup)
        self.names = SideNames.of(self.setup)
        self.rules = renamed(games[setup.game](self.scenario), self.names)
        self.parser = Parser(self.scenario, self.rules.verbs)


def edition_of(setup: Setup) -> Edition:
    return edition_from(canonical(setup))


@lru_cache(maxsize=32)
def edition_from(text: str) -> Edition:
    return Edition(msgspec.json.decode(text, type=Setup))
