"""The numbers that a certified copy or a paper book prints beside every line, or every fifth."""

import re
from collections import Counter

_SIDES = (re.compile(r"^ ?(\d{1,5})(?: +|$)"), re.compile(r" (\d{1,5}) ?$"))
_FEWEST = {1: 10, 5: 3}
"""For numbers so many lines apart, how many on the first page show them to be line numbers."""
_SHARE = 0.75
"""How much of a page they must span. A numbered list of parties, or a table, spans less."""


def without_line_numbers(pages: list[str]) -> list[str]:
    """A text has them only if its first page does, and most of the others."""
    for step, fewest in _FEWEST.items():
        if pages and _without(pages[0], step, fewest) is not None:
            bare = [_without(page, step, 2) for page in pages]
            # The last page may be too short to tell.
            if sum(each is not None for each in bare) >= _SHARE * (len(pages) - 1):
                return [p if each is None else each for each, p in zip(bare, pages, strict=True)]
    return pages


def _without(page: str, step: int, fewest: int) -> str | None:
    """The page without numbers that are `step` lines apart, or None if it has none."""
    lines = page.split("\n")
    column = _column(lines, step)
    if len(column) >= max(fewest, _SHARE * (len(lines) - len(column)) // step):
        return "\n".join(lines[: column.start] + lines[column.stop :])
    for side in _SIDES:
        numbers = {
            at: int(found[1]) for at, line in enumerate(lines) if (found := side.search(line))
        }
        leads = Counter(number - at for at, number in numbers.items() if number % step == 0)
        for lead, count in leads.most_common(1):
            if count >= max(fewest, _SHARE * len(lines) // step):
                return "\n".join(
                    side.sub("", line, 1)
                    if numbers.get(at) == at + lead and (at + lead) % step == 0
                    else line
                    for at, line in enumerate(lines)
                )
    return None


def _column(lines: list[str], step: int) -> range:
    """The longest run of lines that only count, as where the margin was drawn apart."""
    longest, start, due = range(0), 0, None
    for at, line in enumerate(map(str.strip, lines)):
        number = int(line) if line.isdecimal() and len(line) < 6 else None
        if number is not None:
            start = start if number == due else at
            longest = max(longest, range(start, at + 1), key=len)
        due = None if number is None else number + step
    return longest
