"""One fight or hot landing in words: how it ended, then what happened and why, then its dice and codes."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from engine.bayonet.model.events import BayonetEvent, Maneuver, rule_of
from engine.bayonet.model.indexed_scenario import IndexedScenario
from engine.bayonet.report import wording
from engine.core.event_kinds import Fatigued, Loss
from engine.core.events import unit_of
from engine.core.narration import LOSSES, TAKEN, Told, doing, harm, place, sentence
from engine.core.ruleset import Line
from engine.core.sides import ALLIED, PEOPLE, Side, opponent
from engine.core.text import counted, listed

_BY_THE_ATTACKER = ("declared", "bombardment", "coordination", "attack", "assault", "advanced", "lapsed")
_BY_THE_DEFENDER = ("refusal", "reaction", "defensive-fire", "retreated", "stood-firm", "trapped", "emptied")
_MOST_NAMED = 3
_MUDDLES = {
    "no support": "The attack is badly timed, and loses any supporting fire",
    "disordered": "The attack is badly timed: it loses any supporting fire, and its assault is disordered",
    "piecemeal": "The attack falls apart, and only an assault by one stack can go in",
}
_UNSTORMED = {"disordered": _MUDDLES["no support"], "piecemeal": "The attack falls apart, and lapses"}
"""The same, for an attack that has no assault in it."""
_LAPSES = {
    "exhausted": "its units are exhausted",
    "destroyed": "its units are gone",
    "retreated": "its units have retreated",
}
_FLAK = {"shot down": "shoots down", "turned back": "turns back"}


def attacker(events: Sequence[BayonetEvent]) -> Side:
    """A report that begins after a question has no declaration to say whose phase it is."""
    for event in events:
        if event["type"] in (*_BY_THE_ATTACKER, *_BY_THE_DEFENDER):
            return event["side"] if event["type"] in _BY_THE_ATTACKER else opponent(event["side"])
    return ALLIED


def tell(theatre: IndexedScenario, events: Sequence[BayonetEvent], side: Side, *, over: bool) -> Iterator[Told]:
    """`side` is the attacker. A fight is not `over` while its phase waits for a die or an answer."""
    fight = _Fight(theatre, [each for each in events if each["type"] != "score"], side, over)
    if not fight.events:
        return
    headline, outcome = fight.verdict()
    yield (
        fight.lead,
        Line(sentence(headline), "headline", outcome=outcome, icon="🚁" if fight.of("hot-landing") else ""),
    )
    yield from ((event, Line(sentence(text))) for event, text in fight.course() if text)
    if sums := [text for each in fight.events if (text := wording.sums(theatre, each))]:
        if rules := sorted({rule for rule in map(rule_of, fight.events) if rule is not None}):
            sums.append(f"script {'rule' if len(rules) == 1 else 'rules'} {listed(map(str, rules))}")
        yield fight.lead, Line(f"{fight.hex} · {'; '.join(sums)}", "working")
    # Every blow of the fight carries its outcome to the map.
    yield from ((each, Line("", "routine", outcome=outcome)) for each in fight.of("attack", "bombardment"))


class _Fight:
    def __init__(self, theatre: IndexedScenario, events: Sequence[BayonetEvent], side: Side, over: bool) -> None:
        self.theatre, self.events, self.side, self.enemy, self.over = theatre, events, side, opponent(side), over
        self.hex = next((each["scene"] for each in events if "scene" in each), "")
        self.declared = [each for each in events if each["type"] == "declared"]
        named = self.declared[0]["maneuver"] + self.declared[0]["assault"] if self.declared else []
        self.units = list(dict.fromkeys(named))
        self.is_attack = bool(self.units or self.of("attack", "assault", "coordination", "refusal", "reaction"))

    def of(self, *types: str) -> list[BayonetEvent]:
        return [each for each in self.events if each["type"] in types]

    @property
    def lead(self) -> BayonetEvent:
        """The event that says what kind of story it is."""
        kinds = ("hot-landing", "attack", "declared") if self.is_attack else ("hot-landing", "bombardment", "declared")
        return next((each for kind in kinds for each in self.of(kind)), self.events[0])

    def suffered(self, side: Side) -> bool:
        return any(each["side"] == side for each in self.of("reduced", "eliminated"))

    def verdict(self) -> tuple[str, str]:
        """The headline, and one word for the map."""
        where, us, them = place(self.theatre.board, self.hex), PEOPLE[self.side], PEOPLE[self.enemy]
        if self.of("hot-landing"):
            if self.of("returned", "reduced", "eliminated"):
                return f"Helicopters are hit as they land at {where}", ""
            return f"The Allies land under fire at {where}", ""
        if captured := [each for each in self.events if each["type"] == "captured"]:
            return wording.capture(self.theatre, captured[0]), TAKEN
        if self.of("advanced"):
            is_named = self.hex in self.theatre.board.places
            return f"{where} falls to the {us}" if is_named else f"The {us} take {where}", TAKEN
        if any(each["side"] == self.enemy for each in self.of("retreated")):
            if any(each["result"] == "pass" for each in self.events if each["type"] == "refusal"):
                return f"The {them} slip away from {where}", "evaded"
            return f"The {them} are driven from {where}", "cleared"
        if self.of("emptied") or any(each["result"] == "won" for each in self.events if each["type"] == "attack"):
            return f"The {them} in {where} are wiped out", "cleared"
        if not self.over:
            return f"The fight for {where} {'begins' if self.declared else 'goes on'}", ""
        if not self.is_attack:
            if any(each["side"] == self.enemy for each in self.of(*LOSSES)):
                return f"{self.side.title()} fire hits {where}", "hit"
            return f"{self.side.title()} fire on {where} does nothing", "miss"
        if self.suffered(self.enemy):
            return f"The {them} hold {where}, with losses", "held"
        return f"The {self.side.title()} attack on {where} fails", "held"

    def course(self) -> Iterator[tuple[BayonetEvent, str]]:
        """In order. The losses that have one cause share a sentence, and so do units that move together."""
        for (kind, cause), group in groupby(self._keyed(), key=lambda pair: pair[0]):
            alike = [each for _, each in group]
            losses = [each for each in alike if each["type"] in LOSSES]
            yield alike[0], self._loss(cause, losses) if kind == "loss" else self._happening(alike)
        if safe := [each["unit"] for each in self.events if each["type"] == "landing" and each["result"] == "pass"]:
            yield self.lead, f"{self._force(safe)} {'lands' if len(safe) == 1 else 'land'} in good order"

    def _keyed(self) -> Iterator[tuple[tuple[str, str], BayonetEvent]]:
        """Each event that is worth telling, with what its neighbours must match to share its sentence."""
        last = ""
        for event in self.events:
            match event["type"]:
                case "reduced" | "eliminated" if "cause" in event:
                    yield ("loss", event["cause"]), event
                case "reduced" | "eliminated" | "fatigued":
                    yield ("loss", self._cause(last, event["side"])), event
                case "retreated" | "advanced" | "returned":
                    yield (event["type"], event["to"] or event["unit"]), event
                case _ if self._happening([event]):
                    subject = event["target"] if event["type"] == "air-defence" else unit_of(event)
                    yield (event["type"], subject), event
            if "dice" in event or event["type"] in ("retreated", "trapped"):
                last = event["type"]

    def _cause(self, last: str, loser: Side) -> str:
        """`last` is the type of the roll or the retreat that the loss follows."""
        firer = opponent(loser).title()
        if last == "attack":
            return self._cost_of_attacking() if loser == self.side else "The attack"
        return {
            "bombardment": f"The {firer} bombardment",
            "defensive-fire": f"{firer} shellfire on the assault",
            "volley": f"{firer} fire at close quarters",
            "retreated": "Retreating past the enemy",
            "trapped": "Having nowhere to retreat",
            "air-defence": "The crash",
            "landing": "A bad landing",
        }.get(last, f"{firer} fire")

    def _cost_of_attacking(self) -> str:
        """An owner's result may cost an attacker who wins."""
        table = self.theatre.tables.maneuver
        codes = (each["result"] for each in self.events if each["type"] == "attack" and each["kind"] == "maneuver")
        effect = next((table.effect(code) for code in codes if table.is_own(code)), None)
        if effect and effect.defender:
            return "The exchange" if effect.exchange else "The fighting"
        return "Being thrown back"

    def _loss(self, cause: str, losses: Sequence[Loss | Fatigued]) -> str:
        if cause != "abandoned":
            unseen = any("uncounted" in each for each in losses)
            return harm(cause, losses) + ", but scores nothing with no troops near" * unseen
        ids = list(dict.fromkeys(each["unit"].upper() for each in losses))
        return f"{listed(ids)} cannot be moved, and {'is' if len(ids) == 1 else 'are'} lost in the retreat"

    def _force(self, ids: Sequence[str]) -> str:
        return listed(map(str.upper, ids)) if len(ids) <= _MOST_NAMED else f"{len(ids)} units"

    def _happening(self, alike: Sequence[BayonetEvent]) -> str:
        event, name = alike[0], self.theatre.board.name
        ids = [unit_of(each) for each in alike]
        match event["type"]:
            case "declared" if self.units:
                return f"The {PEOPLE[self.side]} attack with {self._force(self.units)}"
            case "bombardment" if self.is_attack and not self._is_followed_by_loss(event):
                return "The bombardment does nothing"
            case "air-defence" if event["result"] in _FLAK:
                if event["target"] == "air strike":
                    return f"Ground fire {_FLAK[event['result']]} part of the air strike"
                return f"Ground fire {_FLAK[event['result']]} {counted(len(alike), 'helicopter flight')}"
            case "returned":
                return f"The helicopters take {self._force(ids)} back to {name(event['to'] or 'Pleiku')}"
            case "captured" if self.hex in self.theatre.prizes:
                return f"It is worth {self.theatre.prizes[self.hex]} points to the side that holds it at the end"
            case "refusal" if event["result"] == "fail":
                return "The defenders try to slip away, and are caught"
            case "reaction":
                joins = "joins the defence" if event["result"] == "pass" else "tries to join the defence, too late"
                return f"{ids[0].upper()} {joins}"
            case "coordination":
                assaulting = any(each["assault"] for each in self.declared) or self.of("assault")
                return (_MUDDLES if assaulting else _MUDDLES | _UNSTORMED).get(event["result"], "")
            case "attack" if event["kind"] == "maneuver" and not self._has_effect(event):
                return "The attack makes no headway"
            case "assault":
                return f"The {PEOPLE[self.side]} try an assault at close quarters"
            case "attack" if event["kind"] == "assault" and event["result"] == "held":
                return "The assault is beaten off"
            case "lapsed":
                return f"The assault is called off: {_LAPSES[event['why']]}"
            case "emptied" if self.units and not self.of("attack") and self.over:
                return "The attack lapses, with nobody left to fight"
            case "stood-firm":
                return "The defenders will not retreat"
            case "retreated":
                who = (
                    doing(ids, "retreat")
                    if len(ids) <= _MOST_NAMED
                    else f"The {'attackers' if event['side'] == self.side else 'defenders'} retreat"
                )
                return f"{who} to {name(event['to'])}"
            case "advanced":
                return doing(ids, "advance") if len(ids) <= _MOST_NAMED else f"{len(ids)} units advance"
            case "sighted":
                return f"The fight uncovers {self._force(event['units'])} in {name(event['hex'])}"
            case "revealed" if ids[0] in self.theatre.staffs and ids[0] in self.theatre.blanks:
                return f"The Allies capture {self.theatre.units[ids[0]].name}"
            case "revealed" if ids[0] in self.theatre.blanks:
                return "The face-down counter there was a dummy"
            case "asked" if event is self.events[-1] and not self.over:
                return f"The {PEOPLE[event['side']]} have a choice to make"
        return ""

    def _after(self, event: BayonetEvent) -> list[BayonetEvent]:
        """What a roll brought about: all that follows it, up to the next."""
        start = next(index for index, each in enumerate(self.events) if each is event) + 1
        end = next((n for n in range(start, len(self.events)) if "dice" in self.events[n]), len(self.events))
        return list(self.events[start:end])

    def _is_followed_by_loss(self, event: BayonetEvent) -> bool:
        waits = ("asked",) if not self.over else ()
        return any(each["type"] in (*LOSSES, *waits) for each in self._after(event))

    def _has_effect(self, event: Maneuver) -> bool:
        return self._is_followed_by_loss(event) or bool(
            self.theatre.tables.maneuver.verdict(event["result"]).defender.retreat
        )
