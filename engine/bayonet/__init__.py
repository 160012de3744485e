"""Silver Bayonet: the Ia Drang, 1965. One module to a chapter of scenarios/bayonet/rules.md."""

from engine.bayonet.rules import Rules

__all__ = ["Rules"]
