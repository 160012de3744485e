"""Who last stood in each place that is fought for, so that a change of hands can be told."""

from engine.bayonet.play import Play
from engine.bayonet.theatre import Theatre
from engine.core.hexes import Hex
from engine.core.sides import ALLIED, SIDES, Side


def first_holder(theatre: Theatre, hex: Hex) -> Side:
    return next((theatre.side_of[id] for id, start in theatre.scenario.fixed.items() if start == hex), ALLIED)


def note_captures(play: Play) -> None:
    state, position = play.state, play.position()
    for hex in play.theatre.objectives:
        for side in SIDES:
            there = position.face_up(position.stack(side, hex))
            if there and side != (state.holders.get(hex) or first_holder(play.theatre, hex)):
                state.holders = {**state.holders, hex: side}
                play.tell("captured", side, {"hex": hex})
