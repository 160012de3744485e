"""Slash commands, one module to a family."""
