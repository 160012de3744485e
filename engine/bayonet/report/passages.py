"""The sentences and tables of scenarios/bayonet/rules.md that state a value, with a scenario's own values in them."""

from itertools import groupby

from engine.bayonet.model.indexed_scenario import IndexedScenario
from engine.bayonet.model.tables import Ground, as_printed
from engine.core.rules.passages import (
    CHAPTER,
    adjustments,
    advancing,
    arrivals,
    compulsory,
    grid,
    in_words,
    literal,
    ranges,
    results,
    signed,
)
from engine.core.sides import ALLIED, COMMUNIST, PEOPLE
from engine.core.text import counted, listed, number


def of(theatre: IndexedScenario) -> dict[str, str]:
    return {
        **_movement(theatre),
        **_combat(theatre),
        **_aviation(theatre),
        **_campaign(theatre),
        f"{CHAPTER}Counters": _counters(theatre),
        f"{CHAPTER}This scenario": "\n".join(
            [*(f"- {each}" for each in _special(theatre) if each), *arrivals(theatre.scenario)]
        ),
    }


def _movement(theatre: IndexedScenario) -> dict[str, str]:
    tables = theatre.tables

    def row(name: str, ground: Ground, cover: object, sign: str = "") -> list[object]:
        added = as_printed(tables.maneuver, ground.maneuver), as_printed(tables.assault, ground.assault)
        costs = sign + number(ground.foot), sign + number(ground.cm) if ground.cm else "no"
        return [name, *costs, cover, *(signed(each) if each else "" for each in added)]

    places = {each.kind for each in theatre.scenario.setup.map.places}
    names = sorted(tables.terrain, key=lambda name: (name in places, tables.terrain[name].defence, name))
    lines = [row(name.capitalize(), tables.terrain[name], tables.terrain[name].defence) for name in names]
    road = row("Along a road", Ground(tables.road.foot, tables.road.cm or tables.road.foot), "")
    heading: list[object] = ["Terrain", "Foot", "C/M", "Cover", "Man.", "Asslt"]
    allied, communist = (
        "stop on entering one" if theatre.halts(side) else f"pay {tables.communist_zoc_cost} more"
        for side in (ALLIED, COMMUNIST)
    )
    weighed = " A unit counts at its full strength." if theatre.stacks_by_strength else ""
    return {
        "terrain": grid([heading, *lines, road, row("Unbridged river", tables.river, "", "+")]),
        "stacking": f"A hex holds {theatre.capacity('units')}, checked where a unit stops.{weighed}",
        "advance": f"Up to {advancing(theatre)} may advance",
        "zones": f"Allied units {allied}, and Communist units {communist}.",
    }


def _combat(theatre: IndexedScenario) -> dict[str, str]:
    fire, maneuver, assault = theatre.tables.fire, theatre.tables.maneuver, theatre.tables.assault
    faces = (list(each) for _, each in groupby(enumerate(fire.air_points, 1), lambda each: each[1]))
    air = (f"{each[0][0]}{f'-{each[-1][0]}' if each[1:] else ''} gives {each[0][1]}" for each in faces)
    forced = f" {compulsory(', by maneuver')}" if theatre.tables.attacks == "compulsory" else ""
    ground = adjustments("It also shifts", maneuver.shifts)
    high = " On this table the attacker wants a high roll, so each of these modifiers is turned round."
    return {
        "fire": results(fire, ranges(fire.columns)),
        "shots": f"A battery has {in_words(fire.shots, 'shot')} a turn,",
        "support": f"rounded down and at most {fire.most_support},",
        "defensive cover": f"of assaulting units uses cover {fire.defensive_cover},",
        "defensive air": f"a gunship and {counted(fire.defensive_air, 'air point')};",
        "air points": f"Rolled air points: {'; '.join(air)}.",
        "attacks": f"Artillery and headquarters never attack.{forced}",
        "efficiency": f"shifts the column, by {in_words(maneuver.most_shift)} at most.{ground}",
        "maneuver roll": f"for an attack from three hexes or more.{high if maneuver.best_roll == 'high' else ''}",
        "maneuver": results(maneuver, maneuver.columns, "Roll"),
        "assaulters": f"At most {in_words(assault.most_units, 'unit')} assault;",
        "assault": results(assault, ranges(assault.columns), "Roll"),
        "assault roll": f"three hexes or more takes 1 off.{high if assault.best_roll == 'high' else ''}",
    }


def _aviation(theatre: IndexedScenario) -> dict[str, str]:
    table = theatre.tables.aviation
    turned = "; ".join(f"{face} turns back {points}" for face, points in enumerate(table.air_turned_back, 1))
    return {
        "gunships": f"gunships, which fire {theatre.tables.fire.gunship}.",
        "missions": f"Each flies {in_words(table.missions, 'mission')} a turn. After {in_words(table.missions)},",
        "readiness": f"it is ready next turn on 1-{table.ready_on},",
        "flak": f"They hit on 1-{table.hit_on}, or on 1-{table.hit_on_with_artillery} with artillery,",
        "air turned back": f"Against air points, {turned or 'nothing is turned back'}.",
        "helicopters turned back": f"and 2-{table.helicopter_turned_back} turns it back",
    }


def _campaign(theatre: IndexedScenario) -> dict[str, str]:
    if not (campaign := theatre.campaign):
        return {}
    hiding, alone = campaign.hiding, campaign.solitaire
    return {
        "replacements": f"**Replacements.** The NVA has {counted(campaign.replacements, 'point')} a turn,",
        "markers": f"There are {hiding.markers} markers.",
        "too many markers": f"If there are more than {hiding.markers} markers,",
        "patrols": f"search each marker within {in_words(hiding.patrol_range, 'hex', 'hexes')} of",
        "searches": f"the hex's cover is {hiding.found_on} or less.",
        "chits": f"and draws {in_words(campaign.chits_drawn)} in secret.",
        "solitaire spotting": f"but are bombarded only within {in_words(alone.spotting_range, 'hex', 'hexes')} of",
        "solitaire replacements": f"The NVA has {counted(alone.replacements, 'replacement point')} a turn.",
        "solitaire chits": f"each side draws {in_words(alone.chits_drawn, 'chit')}.",
    }


def _counters(theatre: IndexedScenario) -> str:
    alike: dict[tuple[object, ...], list[str]] = {}
    for id, unit in theatre.units.items():
        if "blank" not in unit.traits and id not in theatre.dummies:
            strength = f"{unit.attack}/{unit.ratings['reduced']}" if "reduced" in unit.ratings else unit.attack
            fire = f"{unit.ratings['fire']}/{unit.ratings['range']}" if id in theatre.guns else ""
            key = (
                theatre.scenario.forces[unit.force].name,
                strength,
                unit.ratings["efficiency"],
                unit.movement or "air",
                fire,
            )
            alike.setdefault(key, []).append(id.upper())
    rows = ([f"{key[0]} {ids[0]}{f' +{len(ids) - 1}' if ids[1:] else ''}", *key[1:]] for key, ids in alike.items())
    return (
        f"{grid([['Unit', 'Strength', 'Eff.', 'Move', 'Fire'], *rows])}\n\n"
        "Each line names one unit, and how many more are like it. Strength is full/reduced: a unit with two numbers has"
        " two steps. Eff. is efficiency, its training and morale. Fire is points/range."
    )


def _special(theatre: IndexedScenario) -> list[str]:
    special, name = theatre.special, theatre.board.name
    points, villages = special.points, special.villages
    lines = [
        f"It lasts {counted(theatre.scenario.setup.turns, 'turn')}, and the {PEOPLE[special.first_side]} move first.",
        f"Air points are {listed(map(str, special.air_points))}, and later turns roll." if special.air_points else "",
        f"Helicopters: {listed(f'{n} {kind}' for kind, n in special.helicopters.items())}."
        if special.helicopters
        else "",
        "There is air defence." if special.air_defence else "",
        f"Fatigue is removed only on turn {listed(map(str, special.recovery_turns)) or 'none'}."
        if special.recovery_turns is not None
        else "",
        f"The Allies bombard only within {special.spotting_range} hexes of a unit." if special.spotting_range else "",
        f"Villages are fortified, with cover {special.fortified}." if special.fortified else "",
        "Refugees slow movement on the roads." if special.refugees else "",
    ]
    if points:
        dearer = "".join(
            f", {n} for a {literal(theatre.scenario.forces[force].name)} step"
            for force, n in points.forces.items()
            if force in theatre.scenario.forces
        )
        held = "".join(f", {n} for holding {literal(name(hex))} at the end" for hex, n in theatre.prizes.items())
        lines.append(f"Each side scores {points.step} for an enemy step{dearer}{held}.")
        lines.append(f"The Communists start with {points.head_start}." if points.head_start else "")
        lines.append(
            f"Allied bombardment scores only within {points.body_count_range} of a unit."
            if points.body_count_range
            else ""
        )
    if villages:
        levels = "; ".join(f"{each.least} or more, {literal(each.name)}" for each in villages.levels)
        captures, losses = (listed(map(str, each)) for each in (villages.captures, villages.steps_lost))
        lines.append(f"Villages held at the end: {levels}.")
        lines.append(f"That rises a level at {captures} captures, and falls one at {losses} steps lost.")
    return lines
