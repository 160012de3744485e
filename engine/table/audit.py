"""Checks a record: its draws and dice, its seals, and that its orders lead to its events."""

import re
from itertools import zip_longest

import msgspec
from msgspec import Struct

from engine.core.dice import CHAIN_LINKS, die
from engine.core.errors import UserError
from engine.core.ruleset import DRAW
from engine.core.setup import Setup, canonical, sha256
from engine.core.sides import SPECTATOR
from engine.core.text import clipped
from engine.table import log
from engine.table.catalogue import Edition, edition_of
from engine.table.log import Chapter, Identity
from engine.table.match import Match
from engine.table.record import Record


class Fault(Exception):
    """The first thing wrong with a record."""


class Verdict(Struct, frozen=True):
    checked: tuple[str, ...]
    unchecked: tuple[str, ...] = ()


def verify(record: Record) -> Verdict:
    dice = f"{len(record.draws)} draws and their {_check_draws(record)} dice follow from the commitment."
    if record.viewer and record.result is None and record.secret is None:
        return Verdict((dice,), ("The game is not over, so its seals and orders cannot be checked yet.",))
    if record.secret is None or sha256(record.secret) != record.secret_commitment:
        raise Fault("The secret is not the one that the game committed to.")
    if record.scenario != record.setup.get("id"):
        raise Fault("The scenario's name is not that of the setup.")
    seals = f"{len(record.seals)} seals cover every order, draw and event."
    try:
        edition = edition_of(msgspec.convert(record.setup, Setup))
    except (msgspec.ValidationError, UserError) as error:
        raise Fault(f"The setup cannot be played: {error}") from None
    if record.rules != edition.rules.revision or any(each.get("type") == "revised" for each in record.events):
        _check_seals(record, record.secret)
        why = f"The game began under rules revision {record.rules}, and this release has {edition.rules.revision}."
        return Verdict((dice, seals), (f"{why} The orders were not replayed.",))
    # The replay goes first because it can point to one order or event, where a seal can only point to a chapter.
    _replay(record, edition, record.secret)
    _check_seals(record, record.secret)
    return Verdict(
        (dice, seals, f"{len(record.orders)} orders replay to the same {len(record.events)} events and result.")
    )


def _check_draws(record: Record) -> int:
    previous, count = record.dice.commitment, 0
    for n, draw in enumerate(record.draws, 1):
        if draw.n != n:
            raise Fault(f"Draw {n} is missing: draw {draw.n} stands in its place.")
        if (draw.commitment is not None) != (n > 1 and n % CHAIN_LINKS == 1):
            raise Fault(f"Draw {n}: a new chain begins after every {CHAIN_LINKS} draws, and only then.")
        if not re.fullmatch("[0-9a-f]{64}", draw.key) or sha256(draw.key) != (draw.commitment or previous):
            raise Fault(f"Draw {n}: its key is not the next link of the chain.")
        if not re.fullmatch("0" if record.seeded else "[0-9]{1,30}", draw.salt):
            raise Fault(f"Draw {n}: its salt is not one that this game could have.")
        shown = [(roll.sides, face) for roll in draw.rolls for face in roll.dice]
        for k, (sides, face) in enumerate(shown):
            if sides < 1 or face != die(record.game, n, draw.key, draw.salt, k, sides):
                raise Fault(f"Draw {n}, die {k}: it shows {face}, which is not what its key gives.")
        previous, count = draw.key, count + len(shown)
    return count


def _check_seals(record: Record, secret: str) -> None:
    totals = len(record.orders), len(record.draws), len(record.events)
    if len(record.sealed) != len(record.seals) or tuple(map(sum, zip(*record.sealed, strict=True))) != totals:
        raise Fault("The seals do not cover exactly the orders, draws and events that the record holds.")
    previous, o, d, e = "", 0, 0, 0
    commitments = {"dice": record.dice.commitment, "secret": record.secret_commitment}
    for number, (seal, (orders, draws, events)) in enumerate(zip(record.seals, record.sealed, strict=True), 1):
        chapter = Chapter(record.orders[o : o + orders], record.draws[d : d + draws], record.events[e : e + events])
        extra = log.opening(record.game, record.setup, record.rules, commitments, record.seeded) if number == 1 else {}
        if number == len(record.seals):
            extra["result"] = record.result
        if min(orders, draws, events) < 0 or log.seal_of(chapter, number, previous, secret, extra) != seal:
            span = f"orders {o + 1} to {o + orders} and events {e + 1} to {e + events}"
            raise Fault(f"Seal {number} does not match what it covers: {'the setup' if number == 1 else span}.")
        previous, o, d, e = seal, o + orders, d + draws, e + events


def _replay(record: Record, edition: Edition, secret: str) -> None:
    match = Match.begin(edition, Identity(record.game, secret, "", record.seeded))
    draws, chapter = iter(record.draws), match.progress.chapter
    events = match.chapters[0].events

    def roll() -> None:
        while match.awaiting == DRAW and (draw := next(draws, None)):
            match.draw(draw.key, draw.salt)
            if chapter.draws[-1].rolls != draw.rolls:
                raise Fault(f"Draw {draw.n}: its rolls are not those that the orders call for.")

    for number, logged in enumerate(record.orders, 1):
        roll()
        try:
            match.replay(logged)
        except UserError as error:
            raise Fault(f"Order {number} ({clipped(logged.text, 60)}) cannot be carried out: {error}") from None
    roll()
    if extra := next(draws, None):
        raise Fault(f"Draw {extra.n}: no order calls for it.")
    for number, (ours, theirs) in enumerate(zip_longest(events + chapter.events, record.events), 1):
        if ours != theirs:
            raise Fault(
                f"Event {number} does not follow from the orders and dice. "
                f"The record has {clipped(canonical(theirs), 300)}, and the rules give {clipped(canonical(ours), 300)}."
            )
    result = match.view(SPECTATOR).result
    if not result or result.as_json() != record.result:
        raise Fault("The result is not the one that the orders lead to.")
