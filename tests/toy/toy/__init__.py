"""A game as unlike Tet as can be. A challenge rolls a d10; the defender stands or ducks; a second d10 settles it."""

from msgspec import Struct
from msgspec.structs import replace

from engine.core.errors import Illegal
from engine.core.events import event
from engine.core.orders import DONE, Order, Slot, Verb
from engine.core.ruleset import Fortune, Line, Outcome, Preview
from engine.core.sides import SIDES, opponent
from engine.core.views import Counter, Result, Score, View

CHALLENGE = Verb("challenge", "Call a foe out", "challenge mill", (Slot("foe", "hex", "Where he stands"),))
ANSWER = Verb(
    "answer", "Meet it", "answer duck", (Slot("how", "choice", "How", choices=("stand", "duck")),), follows=True
)


class State(Struct, frozen=True):
    phase: int = 0
    stage: str = "open"  # then thrust, answer, stand or duck, and spent
    thrust: int = 0
    points: int = 0
    result: Result | None = None

    @property
    def side(self):
        return SIDES[self.phase % 2]

    @property
    def turn(self):
        return self.phase // 2 + 1


class Rules:
    revision, verbs, state_type = 1, (CHALLENGE, ANSWER, DONE), State

    def __init__(self, scenario):
        self.scenario = scenario
        self.hexes = {scenario.side_of[id]: hex for id, hex in scenario.fixed.items()}

    def start(self, secret):
        return Outcome(State())

    def awaiting(self, state):
        if state.result:
            return None
        return {"open": state.side, "spent": state.side, "answer": opponent(state.side)}.get(state.stage, "draw")

    def step(self, state):
        return f"{state.turn}.{'over' if state.result else state.side}"

    def apply(self, state, side, order):
        if why := self.refusal(self.view(state, side), order):
            raise Illegal(why)
        if order.verb != "done":
            return Outcome(replace(state, stage=order.one("how") or "thrust"), (), [order], True)
        if state.phase + 1 < 2 * self.scenario.setup.turns:
            return Outcome(replace(state, phase=state.phase + 1, stage="open"), (), [order], True)
        winner = "draw" if not state.points else SIDES[state.points < 0]
        return replace(self.stop(state, winner, f"Honour to {winner}"), orders=[order])

    def resolve(self, state, dice):
        (die,) = dice.roll(state.stage, 1, 10)
        told = [event(state.turn, "rolled", state.side, {"die": die})]
        if state.stage == "thrust":
            return Outcome(replace(state, stage="answer", thrust=die), told)
        hit = state.thrust > die + 2 * (state.stage == "duck")
        return Outcome(replace(state, stage="spent", points=state.points + hit * (-1) ** state.phase), told)

    def stop(self, state, winner, level):
        return Outcome(replace(state, result=Result(winner, level, state.points)), binding=True)

    def view(self, state, viewer):
        units, side_of, acting = self.scenario.units, self.scenario.side_of, self.awaiting(state)
        return View(
            viewer=viewer,
            turn=state.turn,
            date="Dawn",
            phase=self.step(state)[2:],
            phase_name=f"{state.side} challenge",
            purpose="Settle it.",
            acting=state.side if acting == "draw" else acting,
            counters=tuple(
                Counter(side_of[id], hex, id, units[id].force, "cavalry", "", "1-0")
                for id, hex in self.scenario.fixed.items()
            ),
            score=Score("Honour", state.points, "undecided"),
            result=state.result,
            known=state,
        )

    def open_verbs(self, view):
        verbs = {"open": ["challenge", "done"], "answer": ["answer"], "spent": ["done"]}.get(view.known.stage, [])
        return verbs if view.viewer == view.acting else []

    def options(self, view, partial, slot):
        if partial.verb not in self.open_verbs(view):
            return []
        return ["stand", "duck"] if slot == "how" else [self.hexes[opponent(view.viewer)]]

    def refusal(self, view, order):
        if order.verb not in self.open_verbs(view):
            return "Not now."
        return "Nobody is there." if order.one("foe") not in ("", self.hexes[opponent(view.viewer)]) else None

    def preview(self, view, order):
        if why := self.refusal(view, order):
            raise Illegal(why)
        return Preview(order.verb)

    def describe(self, event):
        return Line(f"The d10 shows {event['die']}", "headline") if event["type"] == "rolled" else None

    def explain_unit(self, view, id):
        return []

    def explain_hex(self, view, hex):
        return []

    def fortune(self, event):
        return Fortune("Pips", event["die"], 5.5) if event["type"] == "rolled" else None

    def recall(self, events, viewer):
        return self.view(State(phase=2 * events[-1]["turn"] - 2 if events else 0), viewer)

    def imagine(self, view, rng):
        return view.known

    def decide(self, view, history, seed, units=None):
        verb = self.open_verbs(view)[0]
        return [
            Order(
                verb, {"challenge": {"foe": self.hexes[opponent(view.viewer)]}, "answer": {"how": "duck"}}.get(verb, {})
            )
        ]
