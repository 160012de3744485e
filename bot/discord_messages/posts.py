"""The public messages of a game's thread."""

from collections import Counter as Tally
from collections.abc import Sequence
from dataclasses import replace

from msgspec import structs

from bot.discord_messages import dice, review, story, summaries, teamwork
from bot.interactions.control_ids import control
from bot.message import CARD_LIMIT, CARDS_LIMIT, MARKDOWN, Attachment, Button, Card, Message, plain, shortened, unmarked
from bot.wording import chances, scoring, situation
from engine.core.events import Event, typed
from engine.core.ruleset import Ruleset
from engine.core.sides import SIDES, SPECTATOR
from engine.core.text import clipped, counted, listed
from engine.core.views import View
from engine.table.game import Game
from engine.table.matches.announcements import Post
from engine.table.matches.log import CHIEF
from engine.table.matches.notices import Person
from engine.table.people import seating, seats
from engine.table.storage.outbox import Letter

_NOUNS = {
    "move": "move",
    "flight": "flight",
    "arrival": "arrival",
    "attack": "attack",
    "strike": "bombardment",
    "sighting": "sighting",
}
_ASKED = {
    "seat": [("Take the seat", "seat")],
    "briefing": [("Read your briefing", "briefing")],
    "turn": [("Play", "panel")],
    "offer": [("Answer", "offer")],
    "challenge": [("Accept", "take-up"), ("Decline", "turn-down")],
    "forfeit": [("Play", "panel"), ("Claim the game", "forfeit")],
    "notes": [("Read it", "notes")],
    "claim": [
        ("Play", "panel"),
        ("Open the seat", "vacate"),
        ("Hand it to the computer", "automate"),
        ("Claim the game", "forfeit"),
    ],
}
_IN_THE_FILE = "-# The whole report, with every die and what is needed to check it, is in report.txt."
_ROOM_FOR_FRAMES = 200
"""Of a message's limit, for the titles of its pictures."""
_SCORES = (
    "Each post says who would win if the game ended then. Points that are *at stake* are for ground that must still be"
    " held."
)
_CHANCES = "Each side's chance of winning is under a grey bar: tap it to look, or use /chances for a chart."
_PICTURES = (
    "On a close-up, a yellow arrowhead is an attack and a star or “?” is a counter that is face down. The whole map has"
    " the full key."
)
_PROMISES = {
    "dice": "Dice commitment",
    "secret": "Hash of the game's secret",
    "next chain": "Next chain of dice",
    "new chain": "New dice commitment",
}


def footer(letter: Letter) -> str:
    """By this, a post is found again."""
    return f"{letter.game} · post {letter.number} · seal {letter.post.seal}"


def _notice(post: Post) -> str:
    return post.worded("<@{}>".format, "<#{}>".format, "<t:{}:D>".format, plain, "<t:{}:f>".format)


def _promises(post: Post) -> list[str]:
    names = _PROMISES | (
        {"dice": "Dice come from the drand beacon with the key"} if len(post.commitments.get("dice", "")) > 64 else {}
    )
    return [f"-# {names[name]}: `{value}`" for name, value in post.commitments.items()]


def _verify(letter: Letter) -> list[Button]:
    draws = letter.post.draws
    return [Button("Verify", control("verify", letter.game, f"{draws[0].n}-{draws[-1].n}"))] if draws else []


def with_newcomer_pinged(game: Game, letter: Letter) -> Letter:
    """A side whose turn came while its seat was open had nobody to ping, so whoever takes the seat is called then."""
    post = letter.post
    match post.notice:
        case (Person(holder), str(words), *_) if words.startswith(" takes ") and not (post.ping or post.asks):
            if holder in game.awaited_people():
                return structs.replace(letter, post=structs.replace(post, ping=(holder,), asks="turn"))
    return letter


def in_brief(letter: Letter) -> Message:
    """For a post that cannot be sent as it should be."""
    post = letter.post
    if post.kind == "review":
        return review.failed(footer(letter))
    words = f"Draw {post.declares} is declared." if post.declares else "This post could not be shown in full."
    card = Card(
        post.heading, "\n".join([f"{words} /status, /map and /catchup have it all.", *_promises(post)]), footer(letter)
    )
    return Message(
        _mentions(post.ping), [card], rows=[[Button("Play", control("panel", letter.game)), *_verify(letter)]]
    )


def compose(rules: Ruleset, letter: Letter, dispatch: Card | None = None) -> Message:
    post, view = letter.post, letter.post.view
    if post.kind == "declaration":
        rule = "The order is sealed, and cannot be recalled. The time of this message fixes the beacon's round."
        card = Card(f"Draw {post.declares} is declared", "\n".join([*story.told(rules, post.events), f"-# {rule}"]))
        return _fitted(card, [], footer(letter))
    if view is None:
        asked = [Button(label, control(action, letter.game)) for label, action in _ASKED.get(post.asks, ())]
        card = Card(text="\n".join([_notice(post), *_promises(post)]), footer=footer(letter))
        return Message(_mentions(post.ping), [card], rows=[asked])
    title, lines = _report(rules, post, view, has_dispatch=bool(dispatch))
    evidence = [*dice.proof(letter.game, post.draws), *_promises(post)]
    evidence += [f"-# {dice.METHOD}"] if post.kind == "opening" else []
    side = next((event["side"] for event in map(typed, post.events)), view.acting)
    report = Card(title, "\n".join(lines).strip(), colour=view.names.colour(side or "allied"))
    message = _fitted(report, evidence, footer(letter), dispatch)
    buttons: list[Button] = []
    if view.result:
        message.text = "\n".join([scoring.ending(view, MARKDOWN), *scoring.why(view, MARKDOWN)])
    elif post.kind != "news" or post.handover:
        who = _mentions(post.ping) or f"the {view.acting_name} side"
        message.text = f"Next, {who} to play: **{plain(view.heading)}**. {plain(view.purpose)}"
        buttons += [
            Button("Play", control("panel", letter.game), "primary"),
            Button("My map", control("map", letter.game)),
        ]
    if post.kind != "news":
        buttons.append(Button("In words", control("words", letter.game, view.step)))
    message.rows = [buttons + _verify(letter)]
    if dispatch and not view.result:
        message.rows.insert(0, _for_spectators(letter.game))
    if post.watchers:
        message.text += f"\n-# Watching: {_mentions(post.watchers)}"
    return message


def _for_spectators(game: str) -> list[Button]:
    return [Button("Catch up", control("catch-up", game)), Button("Predict", control("predictions", game))]


def _report(rules: Ruleset, post: Post, view: View, *, has_dispatch: bool) -> tuple[str, list[str]]:
    """Who leads comes first, where no cut can lose it. As a turn ends, so does what that rests on."""
    setup = rules.scenario.setup
    if post.kind == "opening":
        options = [
            f"Option: {plain(view.names.reword(option.help))}." for option in setup.options.values() if option.on
        ]
        note = "The base game's rules, tables and map are our reconstruction. /rules says which is which."
        changes, key = map(plain, situation.changes(setup, 8)), " ".join([plain(setup.map.art.key), _PICTURES])
        scored = " ".join([_SCORES, *scoring.why(view, MARKDOWN), plain(chances.missing(rules.scenario)) or _CHANCES])
        return plain(setup.title), [
            plain(setup.briefing),
            *options,
            *changes,
            "",
            scored,
            "",
            f"-# {key.strip()}",
            f"-# {note}",
        ]
    lines = story.told(rules, post.events)
    if post.kind != "phase":
        return post.heading, [*lines, "", scoring.standing(view, MARKDOWN)]
    if has_dispatch:
        return f"{post.heading} ends", [
            *_chances(post, view),
            " ".join(filter(None, [post.text, _tally(view)])),
            "",
            *lines,
        ]
    new_turn = any(each["turn"] < view.turn for each in map(typed, post.events)) or not post.heading.startswith(
        f"Turn {view.turn} "
    )
    reasons = (
        [f"-# {' '.join(scoring.why(view, MARKDOWN))}"] if new_turn and view.score.reasons and not view.result else []
    )
    summary = " ".join(filter(None, [post.text, _tally(view), plain(situation.holdings(rules.scenario, view))]))
    return f"{post.heading} ends", [
        scoring.standing(view, MARKDOWN),
        *reasons,
        *_chances(post, view),
        summary,
        "",
        *lines,
    ]


def _chances(post: Post, view: View) -> list[str]:
    """Behind a spoiler, for those who would rather not know."""
    return [f"🔮 Chance of winning: ||{chances.figures(post.chances, view.names)}||"] if post.chances else []


def board(game: Game, stamp: str = "") -> Message:
    """The thread's first message: the lobby, and then the present state. `stamp` goes unseen in a button's id."""
    view, id = game.match.view(SPECTATOR), game.id
    if view.result:
        state = scoring.ending(view, MARKDOWN)
    else:
        state = f"**{plain(view.heading)}**: the {view.acting_name} side is to play."
    lines = [*teamwork.roster(game), plain(situation.overview(game.match.edition.scenario, view))]
    lines += map(plain, situation.changes(game.match.edition.setup, 0))
    lines += [f"-# {game.names.key}"] if game.names.key and not view.result else []
    playing = [Button("Play", control("panel", id), "primary"), Button("Watch", control("watch", id))]
    buttons = [] if view.result else playing
    buttons += [Button("My map", control("map", id, stamp)), Button("In words", control("words", id))]
    playable = [side for side in SIDES if not view.result and game.match.edition.setup.solitaire in (None, side)]
    open = [side for side in playable if game.affairs.open_teams or seating.unheld(game, side)[0] == CHIEF]
    joining = [
        Button(f"Take a seat: {game.names.adjective(side)}", control("seat", id, side), "success") for side in open
    ]
    if game.affairs.fixture or (game.affairs.kept_for and seats.vacant(game.seats)):
        joining = [] if game.affairs.fixture or view.result else [Button("Accept", control("take-up", id), "success")]
    joining += [] if view.result else _for_spectators(id)
    return Message(state, [Card(plain(game.match.edition.setup.title), "\n".join(lines), id)], rows=[joining, buttons])


def finale(rules: Ruleset, letter: Letter, events: Sequence[Event], view: View | None = None) -> Message:
    lines = [
        *([scoring.ending(view, MARKDOWN), *scoring.why(view, MARKDOWN), ""] if view and view.result else []),
        "Below, in order: the whole map with nothing hidden, the score turn by turn, and the game as a film. "
        "Tap one to enlarge it. The ledger and the record are attached.",
        "",
        "**The dice**",
        *(summaries.luck(rules, events) or ["None was rolled."]),
        "",
        f"`hexumpire verify {letter.game}.json` checks the record, and `hexumpire replay` steps through it.",
    ]
    again = [Button("Rematch", control("rematch", letter.game), "primary")]
    again += [Button("Play on from a turn", control("catch-up", letter.game))] if view and view.turn else []
    return Message(cards=[Card("The fog lifts", "\n".join(lines), footer(letter))], rows=[again])


def _mentions(holders: Sequence[str]) -> str:
    return " ".join(f"<@{holder}>" for holder in holders)


def _tally(view: View) -> str:
    # However a hex is fought for, that is one attack, and the fire that prepared it is part of it.
    attacked = {(mark.side, mark.hexes[-1]) for mark in view.marks if mark.kind == "attack"}
    others = (
        mark
        for mark in view.marks
        if mark.kind in _NOUNS and mark.kind != "attack" and not mark.in_combat
        if mark.kind != "strike" or (mark.side, mark.hexes[-1]) not in attacked
    )
    kinds = Tally({"attack": len(attacked)}) + Tally(_NOUNS[mark.kind] for mark in others)
    unseen = [each.values or "counter" for each in view.counters if not each.id]
    parts = [counted(count, noun) for noun, count in kinds.items()] or ["Nothing seen to happen"]
    return f"{listed(parts)}." + (f" {counted(len(unseen), unseen[0])} face down." if unseen else "")


def _fitted(report: Card, evidence: list[str], footer: str, lead: Card | None = None) -> Message:
    """A report and its evidence as cards. If they do not fit, they go whole into a file, and the story is kept ahead
    of its small print and of the evidence."""
    story_lines, proof = report.text.splitlines(), "\n".join(evidence)
    room, files = CARDS_LIMIT - len(report.title) - len(footer) - _ROOM_FOR_FRAMES, []
    room -= len(lead.title + lead.text) if lead else 0
    if len(proof) > CARD_LIMIT or len(report.text) + len(proof) > room:
        files.append(Attachment("report.txt", unmarked(f"{report.title}\n\n{report.text}\n\n{proof}\n").encode()))
        room -= len(_IN_THE_FILE)
        if len(report.text) > room:
            story_lines = [line for line in story_lines if not line.startswith(story.SMALL)]
        if len("\n".join(story_lines)) > room:
            story_lines = shortened(story_lines, room, "report.txt").splitlines()
        proof = _IN_THE_FILE
    pages = _pages(story_lines)
    cards = [lead] if lead else []
    cards += [Card("" if n else report.title, text, colour=report.colour) for n, text in enumerate(pages)]
    cards += [Card(text=proof)] if proof else []
    return Message(cards=[*cards[:-1], replace(cards[-1], footer=footer)], files=files)


def _pages(lines: Sequence[str]) -> list[str]:
    """Whole stories, in as few cards as will hold them."""
    pages = [""]
    for paragraph in "\n".join(lines).split("\n\n"):
        if pages[-1] and len(pages[-1]) + len(paragraph) + 2 > CARD_LIMIT:
            pages.append("")
        pages[-1] = clipped(f"{pages[-1]}\n\n{paragraph}".strip(), CARD_LIMIT)
    return pages
