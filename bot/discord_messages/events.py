"""An event's one message, which is its sign-up and then its standings; and the replies to its buttons."""

from bot.discord_messages import dice, teamwork
from bot.interactions.control_ids import control
from bot.message import Attachment, Button, Card, Message, plain
from bot.wording import events as wording
from bot.wording.rolls import hashed_text
from engine.core.text import counted, listed
from engine.table.club import entries, lots, standings
from engine.table.club.tournament import MOST_ENTRANTS, Format, Lots, Pairing, Stage, Tournament

PICTURE = "standings.jpg"
_MOST_NAMED, _MOST_PAIRINGS = 32, 16
_GOLD = "#d9a400"


def _who(event: Tournament, entrant: int | None) -> str:
    return "nobody" if entrant is None else teamwork.who(event.entrants[entrant].holder)


def _when(time: float) -> str:
    return f"<t:{int(time)}:f> (<t:{int(time)}:R>)"


def _rules(event: Tournament) -> list[str]:
    return [f"**{heading}.** {plain(text)}" for heading, text in wording.rules(event)]


def message(event: Tournament, now: float, picture: Attachment | None = None) -> Message:
    """Its footer is the event's id, by which it is found again."""
    is_open, is_match = entries.is_open(event, now), event.terms.format == Format.MATCH
    lines = [f"-# {plain(wording.summary(event))}", *_course(event)]
    if is_open:
        lines += ["", *_rules(event)]
    if event.stage == Stage.SIGN_UP and not is_match:
        lines.append(
            f"-# Organised by {teamwork.who(event.organiser)}. Commitment for lots: `{lots.commitment(event)}`"
        )
    labels = {"enter": "Accept" if is_match else "Join"} if is_open else {}
    labels |= {"my-game": "My game"} if event.stage == Stage.RUNNING else {}
    labels |= {} if event.is_over else {"leave": "Decline" if is_match and is_open else "Leave"}
    labels |= {"event-table": "Table"} if event.rounds and not is_match else {}
    labels |= {} if is_open else {"event-rules": "Rules"}
    labels |= {"lots": "Check the lots"} if event.lots else {}
    buttons = [
        Button(label, control(action, "", event.id), "success" if action == "enter" else "secondary")
        for action, label in labels.items()
    ]
    called = f"<@{event.invited}>, you are challenged to a match." if is_match and is_open else ""
    card = Card(f"🏆 {plain(event.title)}", "\n".join(lines), event.id, _GOLD)
    return Message(called, [card], [picture] if picture else [], [buttons])


def _course(event: Tournament) -> list[str]:
    count, format = len(event.entrants), event.terms.format
    if event.stage == Stage.CANCELLED:
        return ["**Called off.**"]
    if event.stage == Stage.SIGN_UP and format == Format.MATCH:
        return [f"{_who(event, 0)} challenges {teamwork.who(event.invited)}, until {_when(event.closes)}."]
    if event.stage == Stage.SIGN_UP:
        names = [_who(event, n) for n in range(count)[:_MOST_NAMED]]
        names += [f"{count - _MOST_NAMED} more"] if count > _MOST_NAMED else []
        sooner = (
            f", or when its {event.terms.places} places are full" if event.terms.places < MOST_ENTRANTS[format] else ""
        )
        return [
            f"**Starts {_when(event.closes)}**{sooner}.",
            f"{count} in so far: {listed(names)}." if count else "Nobody has joined yet.",
        ]
    if event.is_over:
        lines = [f"**🥇 {_who(event, event.winner)} wins.**" if event.winner is not None else "**It has no winner.**"]
    else:
        due = (
            event.closes if format == Format.SOLITAIRE else max((leg.due for *_, leg in event.unfinished()), default=0)
        )
        lines = [f"**{wording.state(event)}**" + (f", until {_when(due)}" if due else "")]
        lines += [f"⚠️ Some games must wait. {plain(event.trouble)}"] if event.trouble else []
    if format == Format.SOLITAIRE:
        return [*lines, f"{counted(count, 'entrant')}."]
    shown = [each for each in event.current if each.players]
    more = [f"… and {len(shown) - _MOST_PAIRINGS} more. Press My game for yours."] if shown[_MOST_PAIRINGS:] else []
    return [*lines, *(_pairing(event, each) for each in shown[:_MOST_PAIRINGS]), *more]


def _pairing(event: Tournament, pairing: Pairing) -> str:
    first, second = _who(event, pairing.first), _who(event, pairing.second)
    threads = "".join(f" <#{leg.thread}>" for leg in pairing.legs if leg.thread)
    if pairing.is_bye:
        return f"💤 {first} {'has a bye' if pairing.winner is not None else 'does not play'}"
    if not pairing.points:
        return f"⏳ {first} v {second}{threads or ' (not open yet)'}"
    was_late = any(leg.outcome and leg.outcome.was_late for leg in pairing.legs)
    how = f" ({pairing.how or 'a game was not finished in time'})" if pairing.how or was_late else ""
    if (winner := pairing.winner) is None:
        return f"🤝 {first} and {second} {'drew' if any(pairing.points) else 'both forfeit'}{how}"
    return f"✅ **{_who(event, winner)}** beat {_who(event, pairing.opponent(winner))}{how}"


def rules(event: Tournament) -> Message:
    organiser = f"-# Organised by {teamwork.who(event.organiser)}."
    return Message(
        "\n".join([f"**{plain(event.title)}** · {plain(wording.summary(event))}", *_rules(event), organiser])
    )


def whole_table(event: Tournament) -> Message:
    def line(rank: int, row: standings.Row) -> str:
        note = " · withdrawn" if row.entrant not in event.active else ""
        if event.terms.format in (Format.SWISS, Format.ROUND_ROBIN):
            note += f" · tie-breaks {', '.join(f'{each:g}' for each in row.tie_breaks)}"
        record = f"won {row.won}, drawn {row.drawn}, lost {row.lost}"
        if event.terms.format == Format.KNOCK_OUT:
            return f"{_who(event, row.entrant)} · won {row.won}{note or (' · out' if row.lost else '')}"
        return f"{rank}\\. {_who(event, row.entrant)} **{row.points}** · {record}{note}"

    lines = [line(*each) for each in enumerate(standings.table(event), 1)]
    return Message("\n".join([f"**{plain(event.title)}** · {wording.state(event)}", *lines]))


def own_games(event: Tournament, holder: str) -> Message:
    entrant = event.entrant(holder)
    if entrant is None or entrant not in event.active:
        return Message("You are not in this event." if entrant is None else "You have withdrawn from this event.")
    lines = []
    for _, pairing, number, leg in event.unfinished():
        for side in (side for side, n in event.sides(pairing, number).items() if n == entrant):
            against = "" if pairing.second is None else f" against {_who(event, pairing.opponent(entrant))}"
            where = f"in <#{leg.thread}>" if leg.thread else "as soon as its thread is open"
            due = f", by {_when(leg.due)}" if leg.due else ""
            lines.append(f"You play the {event.terms.names.adjective(side)} side{against} {where}{due}.")
    return Message("\n".join(lines) or _why_no_game(event, entrant))


def _why_no_game(event: Tournament, entrant: int) -> str:
    last = next((each for round in reversed(event.rounds) for each in round if entrant in each.players), None)
    if event.terms.format == Format.KNOCK_OUT and last and last.points and last.winner != entrant:
        return "You are out of this knock-out."
    if event.stage != Stage.RUNNING or len(event.rounds) == event.total_rounds:
        return "You have no game left to play in this event." if event.rounds else "The event has not begun."
    state = (
        "You have a bye"
        if last and last.is_bye and last in event.current
        else "You have nothing left to play in this round"
    )
    return f"{state}. You will be called to your next game once the round is over."


def lots_explained(event: Tournament) -> Message:
    lines = [
        "Lots are drawn with the same dice as a game's. Each die has a face for each person who is left, in the order"
        " given, and picks the next. The SHA-256 of a draw's key is the key before it or, for the first, the sign-up's"
        f" commitment: `{lots.commitment(event)}`."
    ]
    for each in event.lots:
        lines += ["", *_lots(event, each)]
    return Message("\n".join(lines), rows=[[Button("Check it without the bot", control("checker", ""))]])


def _lots(event: Tournament, drawn: Lots) -> list[str]:
    faces = ", ".join(f"{roll.dice[0]} of {roll.sides}" for roll in drawn.draw.rolls)
    return [
        f"**Draw {drawn.draw.n}: {drawn.purpose}**",
        f"Among: {', '.join(_who(event, n) for n in drawn.among)}",
        f"Dice: {faces}",
        f"Order: {', '.join(_who(event, n) for n in lots.order(drawn))}",
        f"Die K, from 0, comes from `{hashed_text(event.id, drawn.draw)}K`. The first:",
        *dice.worked(event.id, drawn.draw, 0),
    ]
