"""The posts that a match makes of itself."""

from engine.core import narration
from engine.core.computer.outlook import outlook
from engine.core.dice import commitment
from engine.core.events import seen_by, typed
from engine.core.ruleset import Ruleset
from engine.core.sides import SPECTATOR
from engine.core.views import View
from engine.table.matches import chains
from engine.table.matches.announcements import Post
from engine.table.matches.endings import Ending
from engine.table.matches.log import Chapter, Identity
from engine.table.matches.progress import Progress


def of_chapter(rules: Ruleset, identity: Identity, progress: Progress, chapter: Chapter, view: View) -> Post:
    """Report the chapter just sealed, and note in `progress` what the public now knows. `view` is a spectator's."""
    public = [] if chapter.origin else progress.retold + seen_by(SPECTATOR, chapter.events)
    is_first, phase_ended = progress.seals == 1, view.step != progress.step
    reopened = any(typed(each)["type"] == "taken-back" for each in public)
    commitments = identity.commitments if is_first else {}
    if next_chain := chains.coming(identity, progress):
        commitments["next chain"] = next_chain
    new_marks = narration.marks(rules, public)
    phase_marks = [*progress.marks, *new_marks]
    post = Post(
        kind="opening" if is_first else "phase" if phase_ended and not reopened else "news",
        seal=chapter.seal,
        view=view.picture(phase_marks if phase_ended else new_marks),
        heading="Taken back, by agreement" if reopened else progress.heading,
        events=tuple(public),
        draws=(*progress.unshown, *chapter.draws),
        handover=view.acting if view.acting != progress.acting else None,
        commitments=commitments,
        ends_turn=_turn_ended(progress, view) if not is_first else 0,
        chances=outlook(rules, view) if phase_ended and view.turn and not view.result else None,
    )
    progress.retold, progress.unshown = [], []
    progress.marks = [] if phase_ended else phase_marks
    progress.step, progress.heading, progress.acting = view.step, view.heading, view.acting
    return post


def _turn_ended(progress: Progress, view: View) -> int:
    """Since the last post. A game that is cut short ends no turn."""
    if view.result:
        return view.turn if progress.ending == Ending.PLAYED else 0
    turn = progress.step.partition(".")[0]
    return view.turn - 1 if turn.isdecimal() and 0 < int(turn) < view.turn else 0


def of_declaration(progress: Progress, chapter: Chapter) -> Post:
    told = tuple(seen_by(SPECTATOR, chapter.events))
    return Post("declaration", chapter.seal, events=told, declares=progress.declared)


def of_restoration(identity: Identity, progress: Progress, root: str) -> Post:
    words = (
        f"The host has restored a backup. Play goes on from {progress.heading}, and anything posted since is void, "
        f"with every roll after draw {progress.draws}. /status shows where things stand."
    )
    promises = {} if identity.beacon else {"new chain": commitment(root)}
    return Post("notice", progress.seal, text=words, commitments=promises, asks="turn")
