"""The date down to which an edition of an Act states the law."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime

_STATED = re.compile(
    r"(?im)^\W*(?:(?:modified )?as (?:on|modified up ?to)|last updated?(?: on)?)\W+(?:the )?"
    r"(\d\d?)(?:st|nd|rd|th)?\W+(\d\d?|[a-z]+)\W+(\d{4})"
)
_IN_EFFECT = re.compile(r"w\. ?e\. ?f\W+(\d\d?) ?[-.] ?(\d\d?) ?[-.] ?(\d{4})")


def edition_date(cover: str, notes: Iterable[str]) -> date | None:
    """The date on its cover, or that of the last amendment in its footnotes if that is later."""
    found = []
    for day, month, year in [*_STATED.findall(cover), *_IN_EFFECT.findall(" ".join(notes))]:
        with suppress(ValueError):
            number = int(month) if month.isdecimal() else datetime.strptime(month[:3], "%b").month
            found.append(date(int(year), number, int(day)))
    # A misprinted year must not make an old edition the newest.
    return max((each for each in found if each <= date.today()), default=None)
