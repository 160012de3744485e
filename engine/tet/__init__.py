"""Tet 1968, a variant of Year of the Rat. One module to a chapter of scenarios/tet/rules.md."""

from engine.tet.rules import Rules

__all__ = ["Rules"]
