"""A closing date, as an organiser types it."""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from engine.core.errors import Refused
from engine.core.text import quoted

_HOURS = {"h": 1, "d": 24, "w": 168}
_DAYS = "%Y %m %d", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y"


def read(typed: str, now: float) -> float:
    """A time from now, or a date with a time in UTC. A day with no time lasts to its end.

    >>> read(" In 3 Days", 0), read("1970-01-02", 0), read("2nd January 6:30", 0)
    (259200, 172740.0, 109800.0)
    """
    text = " ".join(unicodedata.normalize("NFKC", typed).casefold().split()).removesuffix("utc").strip(" .")
    if span := re.fullmatch(r"(?:in )?(\d{1,4}) ?(h|hours?|d|days?|w|weeks?)", text):
        return now + int(span[1]) * _HOURS[span[2][0]] * 3600
    timed = re.fullmatch(r"(.+?)(?:t|,? (?:at )?)([01]?\d|2[0-3]):([0-5]\d)z?", text)
    day, hours, minutes = (timed[1], int(timed[2]), int(timed[3])) if timed else (text, 23, 59)
    day = " ".join(re.sub(r"(?<=\d)(st|nd|rd|th)\b|[-/.,–]", " ", day).split())
    this_year = datetime.fromtimestamp(now, UTC).year
    found = []
    for words in (day, *(f"{day} {this_year + n}" for n in (-1, 0, 1))):
        for form in _DAYS:
            with suppress(ValueError):
                start = datetime.strptime(words, form).replace(tzinfo=UTC)
                found.append((start + timedelta(hours=hours, minutes=minutes)).timestamp())
    if not found:
        raise Refused(f"{quoted(typed)} is not a date that I can read. Write 3 days, 15 January or 2027-01-15 18:00.")
    # With no year it is the nearest such day, so that last week's is refused, and not taken for next year's.
    return min(found, key=lambda time: abs(time - now))
