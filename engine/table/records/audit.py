"""Checks a record: its draws and dice, its seals, and that its orders lead to its events."""

import re
from itertools import zip_longest

import msgspec
from msgspec import Struct

from engine.core import beacon
from engine.core.dice import CHAIN_LINKS, Draw, die
from engine.core.errors import UserError
from engine.core.ruleset import DRAW
from engine.core.setup import Setup, canonical, sha256
from engine.core.sides import SPECTATOR
from engine.core.text import clipped, counted
from engine.table.catalogue import Edition, edition_of
from engine.table.matches import log
from engine.table.matches.log import Chapter, Identity
from engine.table.matches.match import RESTORED
from engine.table.records import origins
from engine.table.records.record import Record

_OPENING = "the setup, with its map and tables, and the first placements"


class Fault(Exception):
    """The first thing wrong with a record."""


class Verdict(Struct, frozen=True):
    checked: tuple[str, ...]
    unchecked: tuple[str, ...] = ()


def verify(record: Record, beacon_key: str = beacon.QUICKNET) -> Verdict:
    source = "the beacon's signatures" if record.dice.mode == "beacon" else "the commitment"
    dice = f"{_draws_and_dice(len(record.draws), _check_draws(record, beacon_key))} follow from {source}."
    restored = tuple(
        f"The host restored a backup after draw {each.get('draws')}. What had followed is void, and is not here."
        for each in record.events
        if each.get("type") == RESTORED
    )
    if record.viewer and record.result is None and record.secret is None:
        return Verdict((dice,), (*restored, "The game is not over, so its seals and orders cannot be checked yet."))
    if record.viewer or record.secret is None or sha256(record.secret) != record.secret_commitment:
        raise Fault(
            "The secret is not the one that the game committed to, or the record claims to be of a game in play."
        )
    # An edited table would otherwise be blamed on the first event that it changes.
    _check_seals(record, record.secret, only_first=True)
    if record.scenario != record.setup.get("id"):
        raise Fault("The scenario's name is not that of the setup.")
    seals = f"{len(record.seals)} seals cover every order, draw and event."
    try:
        edition = edition_of(msgspec.convert(record.setup, Setup))
    except (msgspec.ValidationError, UserError) as error:
        raise Fault(f"The setup cannot be played: {error}") from None
    if not record.can_be_replayed(edition.rules.revision):
        _check_seals(record, record.secret)
        why = f"The game began under rules revision {record.rules}, and this release has {edition.rules.revision}."
        return Verdict((dice, seals), (*restored, f"{why} The orders were not replayed."))
    # The replay goes first because it can point to one order or event, where a seal can only point to a chapter.
    _replay(record, edition, record.secret)
    _check_seals(record, record.secret)
    replayed = f"{len(record.orders)} orders replay to the same {len(record.events)} events and result."
    if record.origin:
        source = f"It is played on from {clipped(record.origin.game, 60)}, whose own record proves the earlier dice."
        return Verdict((dice, seals, replayed), (*restored, source))
    return Verdict((dice, seals, replayed), restored)


def _draws_and_dice(draws: int, dice: int) -> str:
    return f"{counted(draws, 'draw')} and {'its' if draws == 1 else 'their'} {counted(dice, 'die', 'dice')}"


def _check_draws(record: Record, beacon_key: str) -> int:
    by_beacon, count = record.dice.mode == "beacon", 0
    if by_beacon != (record.dice.commitment == beacon_key):
        raise Fault("Beacon dice, and no others, have the pinned key of drand's quicknet as their commitment.")
    restored = {
        str(each.get("draws")): each.get("commitment") for each in record.events if each.get("type") == RESTORED
    }
    previous, links = Draw(0, record.dice.commitment, "0", ()), 0
    for n, draw in enumerate(record.draws, 1):
        if draw.n != n:
            raise Fault(f"Draw {n} is missing: draw {draw.n} stands in its place.")
        if not re.fullmatch("0" if record.seeded else "[0-9]{1,20}", draw.salt):
            raise Fault(f"Draw {n}: its salt is not one that this game could have.")
        if by_beacon:
            _check_signed(draw, previous, beacon_key)
        else:
            _check_link(draw, previous, links, restored.get(str(n - 1)))
        shown = [(roll.sides, face) for roll in draw.rolls for face in roll.dice]
        for k, (sides, face) in enumerate(shown):
            if sides < 1 or face != die(record.game, n, draw.key, draw.salt, k, sides):
                raise Fault(f"Draw {n}, die {k}: it shows {face}, which is not what its key gives.")
        previous, count, links = draw, count + len(shown), 1 if draw.commitment else links + 1
    return count


def _check_link(draw: Draw, previous: Draw, links: int, restored: object) -> None:
    if (draw.commitment != restored) if restored else (draw.commitment is not None) != (links == CHAIN_LINKS):
        raise Fault(f"Draw {draw.n}: a new chain begins after {CHAIN_LINKS} draws or a restored backup, and only then.")
    is_link = re.fullmatch("[0-9a-f]{64}", draw.key) and sha256(draw.key) == (draw.commitment or previous.key)
    if not is_link or (draw.round, draw.signature) != (None, None):
        raise Fault(f"Draw {draw.n}: its key is not the next link of the chain.")


def _check_signed(draw: Draw, previous: Draw, public_key: str) -> None:
    if draw.round != beacon.round_for(draw.salt) or int(draw.salt) <= int(previous.salt) or draw.commitment:
        raise Fault(f"Draw {draw.n}: its round is not the one that its declaration fixed.")
    if not beacon.is_signed(draw.round, draw.signature or "", public_key):
        raise Fault(f"Draw {draw.n}: its signature is not the beacon's for round {draw.round}.")
    if draw.key != beacon.key_of(draw.signature or ""):
        raise Fault(f"Draw {draw.n}: its key is not the hash of its signature.")


def _check_seals(record: Record, secret: str, *, only_first: bool = False) -> None:
    totals = len(record.orders), len(record.draws), len(record.events)
    covered = only_first or tuple(map(sum, zip(*record.sealed, strict=True))) == totals
    if not record.seals or len(record.sealed) != len(record.seals) or not covered:
        raise Fault("The seals do not cover exactly the orders, draws and events that the record holds.")
    previous, o, d, e = "", 0, 0, 0
    commitments = {"dice": record.dice.commitment, "secret": record.secret_commitment}
    for number, (seal, (orders, draws, events)) in enumerate(zip(record.seals, record.sealed, strict=True), 1):
        chapter = Chapter(record.orders[o : o + orders], record.draws[d : d + draws], record.events[e : e + events])
        chapter.origin = record.origin if record.origin and number == 1 else msgspec.UNSET
        extra = log.opening(record.game, record.setup, record.rules, commitments, record.seeded) if number == 1 else {}
        if number == len(record.seals):
            extra["result"] = record.result
        if min(orders, draws, events) < 0 or log.seal_of(chapter, number, previous, secret, extra) != seal:
            span = f"orders {o + 1} to {o + orders} and events {e + 1} to {e + events}"
            raise Fault(f"Seal {number} does not match what it covers: {_OPENING if number == 1 else span}.")
        if only_first:
            return
        previous, o, d, e = seal, o + orders, d + draws, e + events


def _replay(record: Record, edition: Edition, secret: str) -> None:
    try:
        match = origins.begin(edition, Identity(record.game, secret, "", record.seeded), record.origin)
    except UserError as error:
        raise Fault(f"Its origin cannot be replayed: {error}") from None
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
    # No order leads to a restored backup. The seals cover those events.
    told = ((number, each) for number, each in enumerate(record.events, 1) if each.get("type") != RESTORED)
    for ours, numbered in zip_longest(events + chapter.events, told):
        number, theirs = numbered or (len(record.events) + 1, None)
        if ours != theirs:
            raise Fault(
                f"Event {number} does not follow from the orders and dice. "
                f"The record has {clipped(canonical(theirs), 300)}, and the rules give {clipped(canonical(ours), 300)}."
            )
    result = match.view(SPECTATOR).result
    if not result or result.as_json() != record.result:
        raise Fault("The result is not the one that the orders lead to.")
