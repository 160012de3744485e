"""Failures that a person caused and can mend. Their text is written to be shown as it is."""


class UserError(Exception):
    """Bad input of any kind."""


class OrderError(UserError):
    """An order that was not carried out."""


class Malformed(OrderError):
    """The order could not be read."""


class Ambiguous(OrderError):
    """The order could mean more than one thing."""


class Illegal(OrderError):
    """The order is clear, and the rules forbid it."""


class ScenarioError(UserError):
    """A scenario that cannot be played."""


class Refused(UserError):
    """A request that this person may not make, or not now."""
