"""Events on paper: with results made up, and no game played."""

from engine.table.club import entries, rounds, swiss
from engine.table.club.tournament import MOST_ENTRANTS, Format, Stage, Terms
from engine.table.people.settings import Outcome


def outcome(winner, margin=0, waited=(0, 0), **more):
    return Outcome(winner, "A level", margin, waited=dict(zip(("communist", "allied"), waited, strict=True)), **more)


def begun(format, entrants, seed=0, **terms):
    """The holders are p0, p1 and so on."""
    format = Format(format)
    event = entries.found("1", "2", "Cup", "boss", Terms(format, "Tet", MOST_ENTRANTS[format], **terms), 100, 0)
    event.id, event.secret = "event-1", str(seed)
    for n in range(entrants):
        entries.join(event, f"p{n}", 0)
    if format != Format.SOLITAIRE:
        rounds.start(event, 0)
        go_on(event)
    return event


def go_on(event):
    while rounds.is_between_rounds(event):
        if not rounds.has_another_round(event):
            rounds.finish(event)
        elif event.terms.format == Format.SWISS:
            rounds.begin_round(event, rounds.from_slots(event, swiss.pair(*rounds.swiss_history(event))))
        else:
            rounds.begin_round(event, rounds.scheduled(event))


def play_round(event, result):
    """`result` is given each game's entrants by side."""
    for _, pairing, number, leg in list(event.unfinished()):
        rounds.record(event, pairing, leg, result(event.sides(pairing, number)))
    go_on(event)


def play_out(event, result):
    while event.stage == Stage.RUNNING:
        play_round(event, result)
    return event


def lowest_wins(sides):
    return outcome(min(sides, key=sides.get))
