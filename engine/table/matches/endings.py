"""The ways in which a game can end. Their values are stored."""

from enum import StrEnum


class Ending(StrEnum):
    PLAYED = "played"
    """By its own rules."""
    RESIGNED = "resigned"
    OUT_OF_TIME = "out of time"
    ABSENT = "absent"
    """Claimed from a side that had stopped playing, or had left."""
    AWARDED = "awarded"
    """By a moderator."""
    FORFEITED = "forfeited"
    """On time or by a moderator, in a database that did not say which."""
    OVERDUE = "overdue"
    """It was not finished by its event's date."""
    WITHDRAWN = "withdrawn"
    """A player left its event."""
    AGREED = "agreed"
    ABANDONED = "abandoned"
