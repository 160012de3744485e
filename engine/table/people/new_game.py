"""The rules for creating a game: who sits where, and on what terms."""

from typing import Literal

from msgspec import Struct

from engine.core.computer.plans import STAFF, Level
from engine.core.errors import Refused
from engine.core.setup import Setup
from engine.core.side_names import SideNames
from engine.core.sides import COMMUNIST, SIDES, Side, opponent
from engine.table.matches.log import CHIEF
from engine.table.people import challenges
from engine.table.people.seats import COMPUTER, Seat, vacant
from engine.table.people.settings import Pace, Settings

BOTH: Literal["both"] = "both"


class NewGame(Struct, frozen=True):
    """What a person asks for."""

    setup: Setup
    holder: str
    side: Side | Literal["both"] | None = None
    against_computer: bool = False
    level: Level = STAFF
    teams: bool = False
    quiet: bool = False
    clock: int = 0
    patience: int = Pace().patience
    dice: Literal["chain", "beacon"] | None = None
    by_host: bool = False
    """They host the bot, and so could foresee chain dice."""
    against: str = ""
    """The person for whom the other seat is kept."""

    def seats(self) -> list[Seat]:
        """Those that are taken from the start, or Refused."""
        scripted = self.setup.solitaire
        own = scripted or self.side or COMMUNIST
        if scripted and self.side not in (None, scripted):
            name = SideNames.of(self.setup).adjective(scripted)
            raise Refused(f"In {self.setup.title} the enemy follows a script, and people play only the {name} side.")
        taken = [Seat(side, CHIEF, self.holder) for side in SIDES if own in (side, BOTH)]
        if self.against == self.holder:
            raise Refused("Challenge somebody other than yourself. To play both sides, use `side: both`.")
        if self.against and (self.against_computer or scripted or own == BOTH):
            why = "its enemy follows a script" if scripted else "both sides are spoken for"
            raise Refused(f"You cannot challenge a person to this game, since {why}.")
        if not (self.against_computer or scripted):
            return taken
        if own == "both":
            raise Refused("With both sides yours, the computer has none. Choose one side.")
        return [*taken, Seat(opponent(own), CHIEF, COMPUTER)]

    def settings(self) -> Settings:
        pace = Pace(self.patience, self.clock)
        affairs = Settings(open_teams=self.teams and self.side != BOTH, pace=pace, quiet=self.quiet, level=self.level)
        return challenges.kept(
            affairs, [Seat(side, CHIEF, self.against) for side in vacant(self.seats()) if self.against]
        )

    def uses_beacon(self, *, reachable: bool) -> bool:
        """A host's game uses the beacon if it can, unless they ask for chain dice."""
        return self.dice == "beacon" if self.dice else self.by_host and reachable
