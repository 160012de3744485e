"""Fewer posts: a report that can wait is held back, and told with the first that cannot."""

from typing import TYPE_CHECKING

from msgspec import structs

from engine.core import narration
from engine.core.views import View, marks_of
from engine.table.matches.announcements import Post
from engine.table.people import seats

if TYPE_CHECKING:
    from engine.table.game import Game


def release(game: "Game", post: Post) -> Post | None:
    """What to send in a post's place, or None if it is held back."""
    held, view = game.affairs.held, post.view
    if not view or post.kind == "opening":
        return post
    post = _merged(held, post) if held else post
    first_heading = held.heading if held else post.heading
    first_turn = post.events[0]["turn"] if post.events else view.turn
    if _can_wait(game, post, view, first_turn):
        game.affairs.held = structs.replace(post, view=None, heading=first_heading, handover=None)
        return None
    game.affairs.held = None
    if game.is_quiet:
        heading = f"Turn {first_turn}" if first_turn else post.heading
        return structs.replace(post, kind="phase", view=_picture(game, post, view), heading=heading, handover=None)
    if held and post.kind == "phase":
        since = f"Since {first_heading}." if first_heading != post.heading else ""
        return structs.replace(post, view=_picture(game, post, view), text=since)
    return post


def _merged(held: Post, post: Post) -> Post:
    events, draws = held.events + post.events, held.draws + post.draws
    commitments, ends_turn = held.commitments | post.commitments, post.ends_turn or held.ends_turn
    return structs.replace(post, events=events, draws=draws, commitments=commitments, ends_turn=ends_turn)


def _picture(game: "Game", post: Post, view: View) -> View:
    return structs.replace(view, marks=tuple(narration.marks(game.match.rules, post.events)))


def _can_wait(game: "Game", post: Post, view: View, first_turn: int) -> bool:
    """A quiet game has one post a turn. In another, one waits if nobody was fired on and nobody needs it to play on."""
    if view.result:
        return False
    if game.is_quiet:
        return view.turn == first_turn
    if not game.match.edition.setup.merge_reports or post.kind != "phase" or seats.vacant(game.seats):
        return False
    if any(mark.kind in ("attack", "strike") for mark in marks_of(post.events)):
        return False
    is_solo = len({seat.holder for seat in game.seats}) == 1
    if is_solo and view.turn == max(1, first_turn):
        return True
    # A lone player who goes on to another phase knows it. Their teammates, or the other side, must be told.
    next_up = seats.people(game.seats, view.acting)
    return not next_up or (len(next_up) == 1 and not post.handover)
