"""A date as someone typed it or a spreadsheet saved it. Numbers are read day first."""

import re
from collections.abc import Iterable
from datetime import date

from nazeer.errors import ReadError

MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)

_TIME = (
    r"(?:(?<=\d)t|,? (?:at )?)\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]\.?m\.?)?"
    r" ?(?:z|utc|gmt|ist)? ?(?:[+-]\d\d(?::?\d\d)?)?$"
)
_FILLER = r"(?<=\d)(?:st|nd|rd|th)|\b(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|the|day|of|dated)\b"
_LONGEST = 80


def parse_date(text: str, last_year: int | None = None) -> date:
    """Read 25/03/1971, 25-Mar-71, March 25th, 1971, 1971-03-25T00:00 and their like.

    A two-digit year is the latest one up to `last_year`, which for a typed date is this year.
    """
    parts = _parts(text)
    if len(parts) == 3:
        first, second, third = parts
        if first.isalpha():
            year, month, day = third, first, second
        elif len(first) == 4:
            year, month, day = first, second, third
        else:
            year, month, day = third, second, first
        if len(year) == 2 and year.isdecimal():
            last_year = last_year or date.today().year
            year = str(last_year - (last_year - int(year)) % 100)
        if found := _date(year, month, day):
            return found
    if is_month_first(text):
        raise month_first(text)
    raise ReadError(
        f"{text.strip()[:_LONGEST]!r} is not a full date; write it as 1971-03-25 or 25/03/1971"
    )


def is_month_first(text: str) -> bool:
    """Whether it is a date only if the month comes first, as 03/25/1971 is."""
    parts = _parts(text)
    if len(parts) != 3 or not all(part.isdecimal() for part in parts):
        return False
    month, day, year = parts
    return int(day) > 12 and _date(year, month, day) is not None


def is_either_way(text: str) -> bool:
    """Whether it would be another date if the month came first, as 01/02/1971 would."""
    parts = _parts(text)
    if len(parts) != 3 or not all(part.isdecimal() for part in parts):
        return False
    first, second, _ = map(int, parts)
    return first != second and max(first, second) <= 12


def shows_order(text: str) -> bool:
    """Whether its numbers tell the day from the month, as 25/03/1971 and 03/25/1971 do."""
    parts = _parts(text)
    if len(parts) != 3 or not all(part.isdecimal() for part in parts):
        return False
    return 12 < max(map(int, parts[:2])) <= 31


def check_day_first(column: Iterable[str]) -> None:
    """Refuse a column with one month-first date, since its 01/02/1971 would be misread."""
    for text in column:
        if is_month_first(text):
            raise month_first(text)


def doubt_of_order(column: Iterable[str]) -> str:
    """What to tell the user if no date in a column shows that its days come first."""
    example = ""
    for text in column:
        if shows_order(text):
            return ""
        example = example or (text if is_either_way(text) else "")
    if not example:
        return ""
    day = parse_date(example)
    return (
        f"no date shows whether the day or the month comes first, so {example!r} was read as "
        f"{day.day} {MONTHS[day.month - 1].title()}; if that is wrong, write dates as 1971-03-25 "
        "and add it again"
    )


def month_first(text: str) -> ReadError:
    return ReadError(
        f"the date {text.strip()!r} has the month first; "
        "write dates as 1971-03-25, or day first as 25/03/1971"
    )


def _parts(text: str) -> list[str]:
    text = " ".join(text.lower().split())
    if len(text) > _LONGEST:
        return []
    text = re.sub(_FILLER, " ", re.sub(_TIME, "", text))
    if compact := re.fullmatch(r"((?:1[89]|20)\d\d)([01]\d)(\d\d)", text):
        return list(compact.groups())
    return re.findall(r"\d+|[^\W\d_]+", text)


def _date(year: str, month: str, day: str) -> date | None:
    if not year.isdecimal() or len(year) not in (2, 4) or len(day) > 2:
        return None
    if len(month) >= 3:
        month = next((str(n) for n, name in enumerate(MONTHS, 1) if name.startswith(month)), "")
    try:
        return date(int(year) + 2000 * (len(year) == 2), int(month), int(day))
    except ValueError:
        return None
