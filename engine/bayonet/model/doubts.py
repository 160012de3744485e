"""What a scenario may say that these rules make no use of, or that is seldom meant."""

from collections.abc import Iterator

from engine.bayonet.model.indexed_scenario import IndexedScenario
from engine.bayonet.model.results import Toll
from engine.bayonet.model.tables import Assault, Maneuver
from engine.core.errors import Mistake
from engine.core.rules.doubts import of_units, unknown
from engine.core.rules.results_table import disordered
from engine.core.sides import ALLIED

_KINDS = ("company", "artillery", "headquarters", "hospital", "dummy")


def of(theatre: IndexedScenario) -> Iterator[Mistake]:
    scenario = theatre.scenario
    yield from of_units(scenario, ["cm", "patrol", "blank"], ["efficiency", "reduced", "fire", "range", "leaves"])
    options = ["solitaire"] if theatre.campaign else []
    yield from unknown(scenario.setup.options, options, "an option of this kind of scenario", "options")
    yield from _of_units(theatre)
    for route, cause in _of_tables(theatre):
        yield Mistake(("tables", *route), cause)


def _of_tables(theatre: IndexedScenario) -> Iterator[Mistake]:
    map, tables, special = theatre.scenario.setup.map, theatre.tables, theatre.special
    for name, table in (("fire", tables.fire), ("maneuver", tables.maneuver), ("assault", tables.assault)):
        for route, cause in (*table.doubts(name), *disordered(table.columns)):
            yield Mistake((name, *route), cause)
    for name, end in (("maneuver", _best_end(tables.maneuver)), ("assault", _best_end(tables.assault))):
        if end and end != getattr(tables, name).best_roll:
            cause = f"The {name} table's best results are on {end} rolls, so its modifiers work the wrong way."
            yield Mistake((name, "results"), f"{cause} Say `best_roll: {end}`.")
    grounds = {*(each.name for each in map.terrain.values()), *(each.kind for each in map.places)}
    yield from unknown(tables.terrain, grounds, "a terrain or a kind of place on the map", "terrain")
    for line, keys in (("road", ("defence", "maneuver", "assault", "landing")), ("river", ("defence", "landing"))):
        yield from (Mistake((line, key), f"`{key}` has no effect on a {line}: its hex's counts.") for key in keys)
    forces = special.points.forces if special.points else {}
    yield from unknown(forces, theatre.scenario.forces, "a force", "scenario", "points", "forces")
    if tables.stacking_strength:
        yield Mistake(("stacking",), "`stacking` has no effect beside `stacking_strength`.")
    if tables.zones_of_control == "rigid":
        yield Mistake(("communist_zoc_cost",), "Nobody pays to enter a rigid zone, so this has no effect.")
    if len(special.air_points) > (turns := theatre.scenario.setup.turns):
        yield Mistake(("scenario", "air_points"), f"The game ends with turn {turns}, so later figures have no effect.")
    if not special.campaign:
        yield Mistake(("scenario", "helicopters", "observer"), "Observers have no effect without a `campaign`.")
    for id, chit in theatre.chits.items():
        if not chit.steps:
            yield Mistake(("scenario", "campaign", "chits", id, "forces"), "`forces` has no effect without `steps`.")


def _best_end(table: Maneuver | Assault) -> str:
    """Whether `low` or `high` rolls are better for the side that rolls, if either plainly is."""

    def harm(toll: Toll) -> int:
        return bool(toll.steps or toll.hits or toll.each) + bool(toll.retreat)

    def worth(cell: str | int) -> int:
        if isinstance(table, Assault):
            return int(cell)
        verdict = table.verdict(str(cell))
        return harm(verdict.defender) - harm(verdict.attacker)

    low, high = (sum(map(worth, table.rows[end])) for end in (0, -1))
    return "low" if low > high else "high" if high > low else ""


def _of_units(theatre: IndexedScenario) -> Iterator[Mistake]:
    for id, unit in theatre.units.items():
        route, about = theatre.scenario.route(id), f"Unit {id}:"
        if unit.kind not in _KINDS:
            yield Mistake((*route, "kind"), f"{about} there is no kind {unit.kind!r}, so it fights as a company does.")
        if unit.defence not in (0, unit.attack):
            yield Mistake(
                (*route, "defence"), f"{about} it has one strength, its `attack`, so `defence` has no effect."
            )
        if unit.zone and not unit.turn and theatre.side_of[id] == ALLIED:
            yield Mistake((*route, "zone"), f"{about} only the Communist side sets up in zones.")
        for key in ("fire", "range") if id not in theatre.guns else ():
            yield Mistake((*route, "ratings", key), f"{about} only the kind `artillery` has `{key}`.")
