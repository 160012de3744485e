"""An event's terms and rules, in words."""

from engine.core.text import counted, listed
from engine.table.club.standings import TIE_BREAKS
from engine.table.club.tournament import Format, Stage, Tournament

_FORMATS = {
    Format.ROUND_ROBIN: "Everybody meets everybody. A win is 2 points, and a draw 1.",
    Format.SWISS: "Each round you meet somebody on about your score. A win or a bye is 2 points, and a draw 1.",
    Format.KNOCK_OUT: "The winner of each pairing goes through.",
    Format.MATCH: "",
}
_MATCHES = (
    "Two games at once, with sides swapped: most wins, and then the combined score. A game that is given up counts as"
    " the heavier defeat."
)


def summary(event: Tournament) -> str:
    terms = event.terms
    parts = [terms.format.capitalize(), terms.scenario + (f" with {listed(terms.options)}" if terms.options else "")]
    parts += [f"{counted(terms.round_hours // 24, 'day')} a round"] if terms.round_hours else []
    parts += [f"{terms.clock} hours on each clock"] if terms.clock else []
    return " · ".join([*parts, "rated" if terms.is_rated else "unrated"])


def rules(event: Tournament) -> list[tuple[str, str]]:
    """Each with its heading."""
    terms, ties = event.terms, TIE_BREAKS.get(event.terms.format)
    if terms.format == Format.SOLITAIRE:
        enemy = f"the computer's {terms.level}" if terms.level else "the script"
        return [
            ("Play", f"Join opens your one game, as the {terms.names.adjective(terms.side)} side against {enemy}."),
            ("Ranking", f"A win before a draw, and then {ties}."),
            ("Late", "A game that is not finished by the date is lost. One that is given up ranks last."),
        ]
    found = [("Play", " ".join(filter(None, [_FORMATS[terms.format], _MATCHES if terms.legs > 1 else ""])))]
    if terms.format == Format.MATCH:
        return found
    return [
        *found,
        ("Ties", f"Broken by {ties}."),
        (
            "Late",
            "A game that is not finished in its round is lost by whoever has kept it waiting longer. Before that, one"
            f" can be claimed from a player who has been silent for {terms.patience} hours.",
        ),
        (
            "Dropping out",
            "Whoever leaves the event or the server, or loses a round without making a move, forfeits the rest.",
        ),
    ]


def state(event: Tournament) -> str:
    """In a few words, with no name in them."""
    if event.stage != Stage.RUNNING:
        return {Stage.SIGN_UP: "Sign-up", Stage.FINISHED: "Final result", Stage.CANCELLED: "Called off"}[event.stage]
    if event.terms.format in (Format.SOLITAIRE, Format.MATCH) or not event.rounds:
        return "Under way"
    name = event.round_name(len(event.rounds)).capitalize()
    return f"{name} of {event.total_rounds}" if name.startswith("Round") else name
