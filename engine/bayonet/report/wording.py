"""Phases, results and events in words."""

import math

from engine.bayonet import chits, odds
from engine.bayonet.model import places
from engine.bayonet.model.events import BayonetEvent, Maneuver, Volley, rule_of, typed
from engine.bayonet.model.indexed_scenario import IndexedScenario
from engine.core import narration
from engine.core.actions import labels
from engine.core.event_kinds import Captured
from engine.core.events import Event, unit_of
from engine.core.ruleset import Line
from engine.core.text import counted, listed

_SCRIPT = {
    0: "The NVA has neither the odds to attack nor a target to shell (script rules 3 to 5)",
    1: "The garrisons stay in their villages (script rule 1)",
    2: "Making for the nearest village: {units} (script rule 2)",
    3: "{units} attack {hex} from their village, at 4-1 (script rule 3)",
    4: "{units} have the odds to attack {hex} (script rule 4)",
    5: "{units} shell {hex}, which has little cover (script rule 5)",
}
_COORDINATION = {
    "coordinated": "all go in together",
    "no support": "the support fire is lost",
    "disordered": "the support fire is lost, and any assault is disordered",
    "piecemeal": "it falls apart, and at most one stack assaults",
}
_CHECKS = {
    "refusal": ("The defenders try to slip away", "and do", "and are caught"),
    "reaction": ("{unit} tries to join the defence", "and does", "too late"),
    "landing": ("{unit} lands", "well", "badly"),
    "second-round": ("{side} nerve", "holds", "fails"),
}
_SIGHTED = {
    "contact": "Contact in",
    "patrol": "A patrol finds, in",
    "flight": "An observer finds, in",
    "fire": "Guns open fire from",
    "reaction": "Troops break cover in",
    "retreat": "The retreat uncovers",
    "exposure": "In the open at",
}
modified = narration.modified
_INTERRUPTIONS = {
    "": "No die had been rolled in it, so it is fought from its start",
    "step": "All that was posted stands, the step that was waiting is given up, and the rest is fought",
    "phase": "All that was posted stands, and the rest of its fighting is called off",
}
_FIRE = {"bombardment": "Bombardment", "support": "{side} support fire", "defensive-fire": "Defensive bombardment"}


def maneuver_sums(attack: int, defence: int, base: str, shift: int, column: str) -> str:
    return narration.odds_text(attack, defence, base, {"efficiency": shift} if shift else {}, column)


def maneuver_effect(result: str, cover: int, last_ditch: bool) -> str:
    effect = odds.effect(result)
    if effect.loser != "D":
        return f"attackers lose {counted(effect.hits, 'step')}" if effect.hits else "fatigue, and no loss"
    steps = math.ceil(effect.hits / cover)
    retreat = ", with a retreat" if effect.retreat and not last_ditch else ""
    return f"defenders lose {counted(steps, 'step')}{retreat}"


def maneuver_code(theatre: IndexedScenario, result: str) -> str:
    """An owner's result comes with its meaning."""
    table = theatre.tables.maneuver
    if not table.defines(result):
        return result
    return f"{result} ({table.effect(result).words('step loss')})" if table.is_own(result) else "no effect"


def fire_effect(result: str, cover: int) -> str:
    steps = int(result[0]) // cover
    effects = [counted(steps, "step")] if steps else []
    if "F" in result:
        effects.append("fatigue")
    return listed(effects) or "no effect"


def capture(theatre: IndexedScenario, event: Captured) -> str:
    retaken = event["side"] == places.first_holder(theatre, event["hex"])
    return narration.capture_text(theatre.board, event, retaken=retaken)


def sums(theatre: IndexedScenario, event: BayonetEvent) -> str:
    """The small print of one step of a fight: its strengths, dice and codes."""
    side, dice = event["side"].title(), narration.rolled(event)
    match event["type"]:
        case "bombardment" | "support" | "defensive-fire":
            what = _FIRE[event["type"]].format(side=side)
            what = what if event["type"] == "support" else what.lower()
            return f"{what} of {event['fire']} {dice} gives {event['result']} in cover {event['cover']}"
        case "attack" if event["kind"] == "maneuver":
            result = maneuver_code(theatre, event["result"])
            return f"maneuver, {_odds(event)}, {dice}{modified(event['modifiers'])} gives {result}"
        case "volley":
            return _volley(event)
        case "air-defence":
            return f"flak {dice} against {event['needs']}"
        case "second-round":
            return f"{side} nerve {dice} against {event['needs']}"
        case "coordination" | "observation" | "refusal" | "reaction" | "landing":
            return f"{event['type']} {dice} against {event['needs']}"
    return ""


def _odds(event: Maneuver) -> str:
    return narration.odds_text(event["attack"], event["defence"], event["odds"], event["shifts"], event["column"])


def _volley(event: Volley) -> str:
    roll = f"{narration.rolled(event)}{modified(event['modifiers'])}"
    return f"{event['side'].title()} fire of {event['strength']} {roll} {counted(event['steps'], 'step')}"


def describe(theatre: IndexedScenario, event: Event) -> Line | None:
    event = typed(event)
    if not (said := _say(theatre, event)):
        return None
    rule, missed = rule_of(event), event["type"] == "air-defence" and event["result"] == "miss"
    cited = rule is not None and event["type"] != "scripted" and not missed
    return Line(f"{said.text} (script rule {rule})" if cited else said.text, said.role, event.get("scene", ""))


def _say(theatre: IndexedScenario, event: BayonetEvent) -> Line | None:
    name, side, unit = theatre.board.name, event["side"].title(), unit_of(event).upper()
    rolled = narration.rolled(event)
    match event["type"]:
        case "refusal" | "reaction" | "second-round" | "landing":
            what, success, failure = _CHECKS[event["type"]]
            outcome = success if event["result"] == "pass" else failure
            return Line(f"{what.format(unit=unit, side=side)} {rolled}/{event['needs']} {outcome}")
        case "bombardment" | "support" | "defensive-fire":
            sums = f"{event['result']} in cover {event['cover']}"
            return Line(f"{_FIRE[event['type']].format(side=side)} of {event['fire']}: {rolled}, {sums}", "step")
        case "declared":
            ids = list(dict.fromkeys([*event["maneuver"], *event["assault"]]))
            how = f"attacked by {labels(ids)}" if ids else "bombarded"
            return Line(f"{name(event['hex'])}: {how}", "headline")
        case "hot-landing":
            return Line(f"{name(event['hex'])}: a hot landing", "headline", icon="🚁")
        case "air-defence":
            return Line(f"Flak at {event['target']} {rolled} {event['result']}")
        case "coordination":
            return Line(f"Coordination {rolled}/{event['needs']}: {_COORDINATION[event['result']]}", "step")
        case "attack" if event["kind"] == "maneuver":
            roll = f"{rolled}{modified(event['modifiers'])}"
            return Line(f"Maneuver, {_odds(event)}: {roll}, {event['result']}", "step")
        case "attack":
            return Line("The assault clears the hex" if event["result"] == "won" else "The defenders hold")
        case "assault":
            return Line(f"{labels(event['units'])} assault", "step")
        case "volley":
            return Line(_volley(event))
        case "air-points":
            lost = f", less {event['lost']} shot down" if event["lost"] else ""
            roll = f" ({rolled}{lost})" if event["dice"] else ""
            return Line(f"Turn {event['turn']}: {event['points']} air points{roll}", "headline")
        case "readiness":
            return Line(f"{event['flight']} {rolled} {event['result']}")
        case "scripted":
            target = name(event.get("hex", ""))
            return Line(_SCRIPT[event["rule"]].format(units=labels(event["units"]), hex=target), "step")
        case "placed" if "audience" not in event:
            return Line(f"{unit} {'lands' if 'by' in event else 'arrives'} at {name(event['to'])}", "routine")
        case "moved":
            return narration.move_line(theatre.board, event)
        case "recovered":
            return Line(f"{unit} recovers", "routine")
        case "reduced" | "eliminated" | "fatigued":
            return Line(f"{unit} is {event['type']}")
        case "advanced" if event["to"] in theatre.villages and theatre.special.fortified:
            return Line(f"{unit} advances into {name(event['to'])}", "routine")
        case "advanced":
            return Line(f"{unit} advances into {name(event['to'])}")
        case "retreated":
            return Line(f"{unit} retreats to {name(event['to'])}")
        case "returned":
            return Line(f"{unit} is flown back to {name(event['to']) if event['to'] else 'Pleiku'}")
        case "trapped":
            return Line("They cannot retreat")
        case "stood-firm":
            return Line("They will not retreat")
        case "unfortified":
            return Line(f"The fortifications of {name(event['hex'])} are razed")
        case "interrupted":
            return Line(f"The rules were corrected during this phase. {_INTERRUPTIONS[event['lost']]}", "step")
        case "captured":
            return Line(capture(theatre, event), "news")
        case "observation":
            what = "A patrol looks into" if event["by"] == "patrol" else "An observer flies over"
            return Line(f"{what} {name(event['hex'])} {rolled}/{event['needs']} {event['result']}", "routine")
        case "sighted":
            return Line(f"{_SIGHTED[event['by']]} {name(event['hex'])}: {labels(event['units'])}", "step")
        case "cleared":
            return Line(f"{_SIGHTED[event['by']]} {name(event['hex'])}: only a dummy", "step")
        case "removed":
            return Line(f"{unit} goes back into your hand", "routine")
        case "concealed":
            return Line(f"{unit} hides in {name(event['hex'])}", "routine")
        case "replaced":
            return Line(f"{unit} regains a step", "step")
        case "withdrawn":
            return Line(f"{unit} is withdrawn")
        case "passed":
            return Line(f"{side} combat passes quietly", "step")
        case "chits":
            return Line(f"{side} chits: {'; '.join(chits.words(theatre, id) for id in event['chits'])}", "step")
        case "chits-drawn":
            drawn = (f"{'✓' if id in event['met'] else '✗'} {chits.words(theatre, id)}" for id in event["chits"])
            return Line(f"{side} chits {rolled}: {' · '.join(drawn)}", "step")
        case "revealed" if event["unit"] in theatre.blanks:
            if event["unit"] in theatre.staffs:
                return Line(f"The Allies capture {theatre.units[event['unit']].name} in {name(event['hex'])}", "news")
            return Line(f"The face-down counter in {name(event['hex'])} was a dummy")
        case "score":
            return narration.score_line(event)
        case "asked":
            return Line(f"The {side} side is asked about {event['choice']}")
        case "standing":
            return Line(f"For {event['choice']}: {event['answer']}")
    return None
