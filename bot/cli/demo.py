"""`hexumpire demo`: two players, who play as the novice would, and a spectator."""

from collections.abc import Sequence
from pathlib import Path

from bot.cli.transcript import Answer, Transcript
from bot.discord_messages import proofs
from bot.interactions.control_ids import Control
from bot.pages import turn_in
from bot.simulator import Channel, Person, Server, simulated
from bot.wording import situation
from engine.core.computer.plans import NOVICE
from engine.core.orders import Order
from engine.core.sides import ALLIED, COMMUNIST, SPECTATOR, Side
from engine.table.catalogue import Edition
from engine.table.matches.log import Chapter, Identity
from engine.table.records import replay

_ONE_BY_ONE = 2
"""In each phase of the first turn, this many orders go by their own commands. The rest go together."""


class _Demo:
    def __init__(
        self, server: Server, edition: Edition, players: dict[Side, Person], thread: Channel, transcript: Transcript
    ) -> None:
        self.server, self.edition, self.players, self.thread = server, edition, players, thread
        self.transcript = transcript

    async def command(self, person: Person, name: str, /, **options: object) -> None:
        reply = await self.server.command(person, self.thread, name, **options)
        if reply.content.startswith("✗"):
            raise RuntimeError(f"The demo's /{name} was refused: {reply.content}")
        self.transcript.asked[reply.id] = (
            person.name,
            " ".join([f"/{name}", *(f"{k}: {v}" for k, v in options.items())]),
        )

    async def play_phase(self, id: str, side: Side) -> None:
        referee, person = self.server.bot.referee, self.players[side]
        game = await referee.store.load(id)
        step, singly = game.match.step, _ONE_BY_ONE if game.match.view(side).turn <= 1 else 0
        while (game.match.step, game.match.awaiting) == (step, side):
            orders = await referee.plan(game, side, level=NOVICE)
            count = 1 if len(orders) == 1 else singly
            for order in orders[:count]:
                at_once = {"now": True} if self.edition.parser.verbs[order.verb].confirm else {}
                await self.command(person, order.verb, **_fields(order), **at_once)
            singly, rest = max(0, singly - len(orders)), orders[count:]
            if rest:
                await self.command(person, "orders", text="; ".join(map(self.edition.parser.write, rest)))
            game = await referee.store.load(id)


def _fields(order: Order) -> dict[str, object]:
    return {
        name: ", ".join(value) if isinstance(value, tuple) else value for name, value in order.args.items() if value
    }


class _Answers:
    """What a spectator's press of Verify or In words would bring, for a page that has no bot behind it."""

    def __init__(
        self, edition: Edition, commitment: str, chapters: Sequence[Chapter], frames: Sequence[replay.Frame]
    ) -> None:
        self._edition, self._keys = edition, [commitment, *(draw.key for each in chapters for draw in each.draws)]
        self._throws = proofs.throws(chapters, 1, len(self._keys))
        self._frames = frames

    def __call__(self, pressed: Control) -> Answer | None:
        if pressed.action == "words":
            then = next((each for each in self._frames[:-1] if each.view.step == pressed.detail), None)
            view, heading = (then.view, then.heading) if then else (self._frames[-1].view, "")
            return Answer(words=situation.map_as_text(self._edition.scenario, view, heading))
        if pressed.action == "verify":
            first, last = map(int, pressed.detail.split("-"))
            rolls = [
                (each.purpose, proofs.explained(self._edition.rules, pressed.game, each, self._keys))
                for each in self._throws
                if first <= each.draw.n <= last
            ]
            return Answer(rolls=rolls)
        return None


async def play_through(edition: Edition, seed: str, out: Path) -> None:
    id = Identity.from_seed(edition.setup.game, seed).game
    transcript = Transcript(out)
    async with simulated({edition.setup.id: edition.setup}, seed, timers=False) as server:
        players: dict[Side, Person] = {COMMUNIST: server.person("Red player"), ALLIED: server.person("Blue player")}
        spectator = server.person("Spectator")
        solo, title = edition.setup.solitaire, f"{edition.setup.title}: demo"
        thread = await server.new_game(players[solo or COMMUNIST], title=title)
        demo, referee, turn = _Demo(server, edition, players, thread, transcript), server.bot.referee, 0
        if not solo:
            await demo.command(players[ALLIED], "game join")
        while side := (view := (await referee.store.load(id)).match.view(SPECTATOR)).acting:
            if view.turn != turn:
                turn = view.turn
                print(f"Turn {turn} of {edition.setup.turns}", flush=True)
                await demo.command(spectator, "dice" if turn == 2 else "status")
            await demo.play_phase(id, side)
        await demo.command(spectator, "score")
        people = [*players.values(), spectator]
        messages = {message.id: message for person in people for message in thread.history(viewer=person)}
        names = {person.id: person.name for person in people}
        record, chapters = await referee.record(id), await referee.store.chapters(id)
        frames = replay.frames(edition.rules, record.chapters(), SPECTATOR, view.result)
        await transcript.write(
            thread.name or "",
            [messages[key] for key in sorted(messages)],
            names,
            {turn_in(frame.heading): frame.view.score for frame in frames},
            _Answers(edition, record.dice.commitment, chapters, frames),
        )
    (out / "record.json").write_bytes(record.to_json())
    assert view.result
    print(f"{view.level}. {view.score.headline}.")
    print(f"Open {out / 'index.html'}, and check the game with: hexumpire verify {out / 'record.json'}")
