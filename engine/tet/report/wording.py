"""Phases, results and events in words."""

from collections.abc import Mapping

from engine.core.actions import labels
from engine.core.events import Event, unit_of
from engine.core.narration import adjustments, modified, move_line, odds_text, rolled, score_line
from engine.core.rules.results_table import TableWithEffects
from engine.core.ruleset import Line
from engine.core.text import listed
from engine.tet.model import state
from engine.tet.model.events import Attack, Bombardment, typed
from engine.tet.model.indexed_scenario import IndexedScenario

PHASES = {
    state.SETUP: ("Communist set-up", "Place every counter in secret, each in its region and outside towns and bases."),
    state.COMMUNIST_MOVEMENT: ("Communist movement", "Move next to what you mean to attack, or slip out of sight."),
    state.COMMUNIST_COMBAT: ("Communist combat", "Attack adjacent hexes, one at a time. Every attack scores."),
    state.ALLIED_MOVEMENT: ("Allied movement", "Move or fly units next to the enemy, and into places that need them."),
    state.BOMBARDMENT: ("Allied bombardment", "Spend air points and naval guns. A hit halves the hex's defence."),
    state.ALLIED_COMBAT: ("Allied combat", "Attack adjacent hexes, one at a time, and take the towns back."),
    state.OVER: ("Game over", "The game has ended."),
}
_RESULTS = {
    "Ae": "every attacker takes a loss",
    "Ar": "attackers retreat",
    "Br": "both retreat",
    "Dr": "defenders retreat",
    "Ex": "exchange",
    "De": "every defender takes a loss",
    "D": "disrupted",
    "L": "disrupted, with a loss",
}


def result(code: str, table: TableWithEffects | None = None) -> str:
    meaning = table.effect(code).words() if table and table.is_own(code) else _RESULTS.get(code.capitalize())
    return f"{code} ({meaning})" if meaning else "no effect"


def thrown(blow: Attack | Bombardment) -> str:
    return f"{rolled(blow)}{modified(blow.get('modifiers', {}))}"


def shifts(columns: Mapping[str, int]) -> str:
    return "".join(f", {each}" for each in adjustments(columns))


def working(attack: float, defence: float, odds: str, shifted: Mapping[str, int], column: str) -> str:
    return odds_text(attack, defence, odds, shifted, column)


def sums(blow: Attack | Bombardment) -> str:
    """How an attack or a bombardment came to its column."""
    if blow["type"] == "attack":
        return odds_text(blow["attack"], blow["defence"], blow["odds"], blow["shifts"], blow["column"])
    fire = listed(f"{n} {arm}" for n, arm in ((blow["air"], "air"), (blow["naval"], "naval")) if n)
    return f"{fire}{shifts(blow['shifts'])}: column {blow['column']}"


def code(blow: Attack | Bombardment) -> str:
    return "no effect" if blow["result"] == "-" else blow["result"]


def describe(theatre: IndexedScenario, event: Event) -> Line | None:
    event, name, id = typed(event), theatre.board.name, unit_of(event)
    unit, full = id.upper(), theatre.units[id].name if id else ""
    match event["type"]:
        case "placed" if event["turn"]:
            is_reserve = event["side"] == "allied"
            return Line(f"{unit} arrives at {name(event['to'])}", "headline" if is_reserve else "routine")
        case "placed":
            return Line(f"{unit} sets up in {name(event['to'])}", "routine")
        case "moved":
            return move_line(theatre.board, event)
        case "activation":
            dice = " + ".join(map(str, event["dice"]))
            return Line(f"Activation: {dice} = {event['limit']} Allied units may move this turn", "headline", icon="🚚")
        case "attack" if event["result"] == "overrun":
            return Line(
                f"{name(event['hex'])}: {labels(event['units'])} overrun it, meeting no combat unit", "headline"
            )
        case "attack":
            outcome = f"{thrown(event)} gives {result(event['result'], theatre.tables.combat)}"
            return Line(
                f"{name(event['hex'])}: attacked by {labels(event['units'])}\n{sums(event)}; {outcome}", "headline"
            )
        case "bombardment":
            outcome = f"{thrown(event)} gives {result(event['result'], theatre.tables.bombardment)}"
            return Line(f"{name(event['hex'])}: bombarded\n{sums(event)}; {outcome}", "headline")
        case "revealed":
            return Line(f"{full} is seen in {name(event['hex'])}", "routine")
        case "concealed":
            return Line(f"{unit} slips out of sight", "routine")
        case "removed" if event["why"] == "dummy":
            return Line(f"A counter in {name(event['hex'])} was a dummy")
        case "spent":
            return Line(f"{unit} is spent from {name(event['hex'])}", "routine")
        case "garrison-destroyed":
            return Line("The garrison is destroyed")
        case "stood-firm":
            return Line("The garrison stands, so no defender retreats")
        case "reduced":
            return Line(f"{full} is reduced to a battlegroup")
        case "eliminated":
            return Line(f"{full} is eliminated")
        case "trapped":
            return Line(f"{unit} cannot retreat")
        case "retreated":
            return Line(f"{unit} retreats to {name(event['to'])}")
        case "advanced":
            captures = event["to"] in theatre.places
            return Line(f"{unit} advances into {name(event['to'])}", "routine" if captures else "consequence")
        case "captured":
            fate = "falls to the Communists" if event["side"] == "communist" else "is retaken"
            return Line(f"{name(event['hex'])} {fate}", "news")
        case "score":
            return score_line(event)
        case "asked":
            return Line(f"The {event['side'].title()} side must choose {event['choice']} for {labels(event['units'])}")
        case "standing":
            how = "you will be asked" if event["answer"] == "ask" else "the referee follows the default"
            return Line(f"For {event['choice']}, {how}")
    return None
