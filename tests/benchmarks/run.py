"""`make bench`: the speed figures in docs/development.md. Name some parts to run only those."""

import sys
from importlib import import_module
from importlib.util import find_spec

PARTS = ("maps", "rules", "planning", "page", "load", "neighbours", "restart", "event")

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"There is no part called {min(unknown)}. The parts are: {', '.join(PARTS)}.")
    peers = import_module("tests.benchmarks.peers") if find_spec("diplomacy") else None
    if not peers:
        print("The peers are left out. Install the `peers` extra to have them.")
    for part in sys.argv[1:] or PARTS:
        module = import_module(f"tests.benchmarks.{part}")
        print(module.__doc__.splitlines()[0], flush=True)
        module.report(peers)
