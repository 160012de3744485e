"""Runs the staff away from the event loop. Threads would not do: their work slows every transaction."""

import multiprocessing
import signal
from collections.abc import Collection, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor

from engine.core.events import Event
from engine.core.orders import Order
from engine.core.views import View
from engine.table.catalogue import edition_from


def process_pool(workers: int = 1) -> Executor:
    # Ctrl-C is the parent's to handle.
    ignore_interrupt = (signal.SIGINT, signal.SIG_IGN)
    return ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), signal.signal, ignore_interrupt)


def plan(setup: str, view: View, history: Sequence[Event], seed: str, units: Collection[str] | None) -> list[Order]:
    return list(edition_from(setup).rules.decide(view, history, seed, units))
