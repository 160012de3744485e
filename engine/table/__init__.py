"""Runs games of any ruleset: drafts, draws, seals, seats, storage and records."""
