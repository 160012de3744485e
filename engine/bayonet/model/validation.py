"""What a scenario must have before these rules can play it."""

from collections import Counter as Tally

from engine.bayonet.model import results
from engine.bayonet.model.tables import Campaign, Tables
from engine.core.errors import Faults
from engine.core.rules.results_table import undefined, unknown_causes
from engine.core.scenario import Scenario
from engine.core.sides import ALLIED, COMMUNIST, SIDES

_UNSTACKED = ("headquarters", "hospital", "dummy")


def check(scenario: Scenario, tables: Tables) -> None:
    faults = Faults()
    _tables(scenario, tables, faults)
    _units(scenario, tables, faults)
    if tables.scenario.campaign:
        _campaign(scenario, tables.scenario.campaign, faults)
    faults.check()


def _tables(scenario: Scenario, tables: Tables, faults: Faults) -> None:
    board, special = scenario.board, tables.scenario
    if special.first_day.year > 9000:
        faults.add("That date leaves no room for the game's turns.", "tables", "scenario", "first_day")
    if all(board.area[hex].country != tables.home for hex in board.neighbours):
        mend = "Allied units stay in that country: give it to your areas, or name yours in `tables.home`."
        faults.add(f"No area of the map has the country {tables.home!r}. {mend}", "map", "areas")
    for name in sorted({board.terrain[hex].name for hex in board.neighbours} - set(tables.terrain)):
        faults.add(f"The terrain table has no line for {name}.", "tables", "terrain")
    for name, table in (("fire", tables.fire), ("maneuver", tables.maneuver), ("assault", tables.assault)):
        faults.add_all(table.mistakes(name, len(table.columns)), "tables", name)
    maneuver = tables.maneuver
    codes = undefined(
        maneuver,
        "maneuver",
        lambda code: maneuver.defines(code) or results.of_code(code),
        ["a code such as BF, A1F2 or D2RF1"],
    )
    faults.add_all(
        [*codes, *unknown_causes("shifts", maneuver.shifts, [*tables.terrain, "river"])], "tables", "maneuver"
    )
    faults.add_all(
        tables.too_heavy({id: each.attack for id, each in scenario.units.items() if each.kind not in _UNSTACKED})
    )
    if bool(special.points) == bool(special.villages) or (special.campaign and not special.points):
        cause = "A scenario is won either on `points` or on `villages`, and a campaign on points. Give one of them."
        faults.add(cause, "tables", "scenario")
    for name in special.points.places if special.points else ():
        with faults.at("tables", "scenario", "points", "places", name):
            board.whole.locate(name)
    if scenario.setup.solitaire == COMMUNIST or (scenario.setup.solitaire and special.campaign):
        faults.add(
            "Only the NVA has a script, and not for a campaign. Leave this out, or make it `allied`.", "solitaire"
        )


def _units(scenario: Scenario, tables: Tables, faults: Faults) -> None:
    board, crowds, sides = scenario.board, Tally[str](), dict[str, str]()
    villages = sum(place.kind in ("village", "plantation") for place in board.places.values())
    if (blanks := sum("blank" in unit.traits for unit in scenario.units.values())) and blanks != villages:
        faults.add(f"There are {villages} villages, and each needs one blank counter.", "units")
    for id, unit in scenario.units.items():
        side, hex, causes = scenario.side_of[id], scenario.fixed.get(id), {}
        needs = ("efficiency", "fire", "range") if unit.kind == "artillery" else ("efficiency",)
        if lacking := [rating for rating in needs if rating not in unit.ratings]:
            causes["ratings"] = f"its `ratings` lack {lacking[0]}."
        elif "leaves" in unit.ratings and side == COMMUNIST:
            causes["ratings"] = "only Allied units can be withdrawn."
        if side == ALLIED and (unit.kind == "dummy" or "blank" in unit.traits):
            causes["kind"] = "only the Communist side has dummies and blank counters."
        later = scenario.entries[id] and (unit.turn or unit.reserve)
        if not (hex or (unit.zone and side == COMMUNIST) or later or unit.kind == "dummy" or "blank" in unit.traits):
            causes["zone"] = "give it `at`, a Communist `zone`, or `entries` with `turn` or `reserve`."
        if (hex and unit.turn) or ((hex or unit.zone) and unit.reserve):
            causes["turn"] = (
                "it starts on the map, so it has no `turn` or `reserve`. One that comes later needs `entries`."
            )
        if unit.reserve and side == COMMUNIST:
            causes["reserve"] = "only Allied units wait in the Ready box. Give it a `turn`."
        starts = [hex] if hex else scenario.entries[id]
        if side == ALLIED and any(board.area[each].country != tables.home for each in starts):
            causes["at" if hex else "entries"] = f"Allied units never leave {tables.home}."
        if hex:
            weight = max(1, unit.attack) if tables.stacking_strength else 1
            crowds[hex] += 0 if unit.kind in _UNSTACKED else weight
            if sides.setdefault(hex, side) != side:
                causes["at"] = f"the enemy starts in {board.name(hex)} too."
            elif crowds[hex] > (tables.stacking_strength or tables.stacking):
                holds = (
                    f"{tables.stacking_strength} strength points"
                    if tables.stacking_strength
                    else f"{tables.stacking} units"
                )
                causes["at"] = f"a hex holds {holds}, and {board.name(hex)} is full."
        for key, cause in causes.items():
            faults.add(f"Unit {id}: {cause}", *scenario.route(id), key)


def _campaign(scenario: Scenario, campaign: Campaign, faults: Faults) -> None:
    route, most = ("tables", "scenario", "campaign", "chits"), max(campaign.chits_drawn, campaign.solitaire.chits_drawn)
    for side in SIDES if campaign.chits else ():
        if sum(chit.side == side for chit in campaign.chits.values()) < most:
            faults.add(f"The {side.title()} side needs at least {most} chits to draw from.", *route)
    for id, chit in campaign.chits.items():
        with faults.at(*route, id):
            for name in (*chit.hold, *chit.road):
                scenario.board.locate(name)
        for force in set(chit.forces) - set(scenario.forces):
            faults.add(f"There is no force called {force!r}.", *route, id, "forces")
