"""The years that a user asks for from a bulk set."""

import datetime
import re
from collections.abc import Iterable
from itertools import groupby

from nazeer.errors import UsageError

FIRST_YEAR = 1950


def this_year() -> int:
    return datetime.date.today().year


def parse_years(text: str) -> list[int]:
    """The years in "2024", "2020-2024", "2020-24", "1973, 2020-2024" or "all"."""
    latest = this_year()
    if text.strip().lower() == "all":
        return list(range(FIRST_YEAR, latest + 1))
    years: set[int] = set()
    for part in re.split(r"[,;\s]+", re.sub(r"\s*(?:[-–—]|to|\.\.)\s*", "-", text.strip(" ,;"))):
        if not (found := re.fullmatch(r"(\d\d)(\d\d)(?:-(\d\d)?(\d\d))?", part)):
            raise UsageError(f"--years takes a year or a range, such as 2020-2024, not '{text}'.")
        first = int(found[1] + found[2])
        last = int((found[3] or found[1]) + (found[4] or found[2]))
        if not FIRST_YEAR <= first <= last <= latest:
            raise UsageError(f"Years run forwards from {FIRST_YEAR} to {latest}; {part} does not.")
        years.update(range(first, last + 1))
    return sorted(years)


def format_years(years: Iterable[int]) -> str:
    """Such as "1973, 2020-2024"."""
    runs = groupby(enumerate(sorted(years)), key=lambda pair: pair[1] - pair[0])
    spans = ([year for _, year in run] for _, run in runs)
    return ", ".join(f"{span[0]}-{span[-1]}" if span[1:] else str(span[0]) for span in spans)
