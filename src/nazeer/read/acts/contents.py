"""An Act's table of contents, which tells what sections it must have and how each begins."""

import re
from itertools import zip_longest
from typing import TypeAlias

from rapidfuzz import fuzz

from nazeer.law.acts import figure_of

Contents: TypeAlias = dict[str, str]
"""Each section's number and heading, in order."""

ENTRY = re.compile(
    r"(?:\d{0,2}[*\uf020-\uf0ff]* ?\[ ?){0,3}[*\uf020-\uf0ff“]* ?"
    r"(?:Section (?!\w+ of ))?"
    r"(?P<digits>[1-9]\d{0,2})"
    r"(?P<letters>(?:[ -]?[A-Z]{1,3}){1,2}(?= ?\]?\.)|[A-Z]{0,3})"
    r"(?: ?\]?\.[ .,—]*| ?[-–] ?| |(?=\[))(?!\d+\W)"
)
_REPEALED = re.compile(r"(?i)\b(?:repealed|omitted|rep\.)(?![ a-z]{4})|^[\W\d]*$")
_RUNNING_HEAD = re.compile(r".{5,100}\d{4} (?:Contents|CONTENTS)(?: \.| [ivx]+)?")
_CLOSES = re.compile(r"\s*[-:]+(?=[\s(])|\.\s|\s(?=\(1\))")
_COMPARED = 40
"""How many letters of a heading are compared."""


def number_of(entry: re.Match[str]) -> str:
    return entry["digits"] + re.sub(r"\W", "", entry["letters"])


def read_contents(lines: list[str]) -> Contents:
    contents: Contents = {}
    number, last = None, 0
    unnumbered: list[str] = []
    for line in lines:
        if line.startswith("APPENDI"):
            break
        if _RUNNING_HEAD.fullmatch(line) or line.removesuffix(".") in contents:
            continue
        # A page number closes an entry as a full stop does.
        line = re.sub(r"(?<=[a-z.\]] )[ .•]*\d{1,3}$", ".", line)
        if entry := ENTRY.match(line):
            number, figure = number_of(entry), int(entry["digits"])
            # What came before was a list of amending Acts.
            if number == "1" and len(contents) < 100:
                contents = {}
            # A scan loses some of the numbers.
            if contents:
                first = last if contents.get(str(last)) == "" else last + 1
                contents |= _numbered_as(range(first, figure), unnumbered)
            last, unnumbered = figure, []
            if number in contents:
                number = None
            else:
                contents[number] = line[entry.end() :]
        elif number and _continues(contents[number], line) and not line.isupper():
            contents[number] += f" {line}"
        else:
            number = None
            if unnumbered and line[0].islower():
                unnumbered[-1] += f" {line}"
            elif line[0].isupper() and not line.isupper():
                unnumbered.append(line)
    return contents


def _numbered_as(figures: range, lines: list[str]) -> Contents:
    """The entries for a gap in the numbers, if there are just enough to fill it."""
    joined: list[str] = []
    for line in lines:
        if joined and _continues(joined[-1], line):
            joined[-1] += f" {line}"
        else:
            joined.append(line)
    fitting = next((each for each in (joined, lines) if len(each) == len(figures)), [])
    return dict(zip(map(str, figures), fitting, strict=False))


def _continues(entry: str, line: str) -> bool:
    """A page number may stand after the first line of an entry that has two."""
    return not entry.endswith((".", "]")) or line[0].islower()


def absent(contents: Contents, found: set[str], has_no_gaps: bool) -> list[str]:
    """The sections that were not found, of those that the contents list or that a gap implies."""
    wanted: list[str] = []
    for (number, heading), following in zip_longest(contents.items(), list(contents)[1:]):
        if not is_repealed(heading):
            gap = range(figure_of(number) + 1, figure_of(following or ""))
            is_lost = has_no_gaps and following and not is_repealed(contents[following])
            wanted += [number, *map(str, gap if is_lost and len(gap) < 10 else ())]
    return [number for number in wanted if number not in found]


def is_repealed(heading: str) -> bool:
    return bool(_REPEALED.search(heading))


def is_listed_as(text: str, heading: str) -> bool:
    """Whether a text opens with this heading, but for misprints."""
    if is_repealed(heading):
        return bool(re.match(r"(?is)\[.{0,300}?\b(?:rep\b|repealed|omitted)|rep\b|omitted", text))
    wanted = _letters(heading)[:_COMPARED]
    return fuzz.ratio(wanted, _letters(text[:200])[: len(wanted)]) >= 80


def heading_end(text: str, heading: str) -> int | None:
    """Where the heading ends, in a text that opens with its very letters."""
    wanted = _letters(heading)
    # The contents may drop a word's last letters.
    places = [word.end() for word in re.finditer("[A-Za-z]+", text) for _ in word[0]]
    return places[len(wanted) - 1] if wanted and _letters(text).startswith(wanted) else None


def misprinted_heading_end(text: str, heading: str) -> int | None:
    """The stop, hyphen or colon before which a text is most like the heading, if like enough."""
    wanted = _letters(heading)
    ends = (close.start() for close in _CLOSES.finditer(text, 0, 2 * len(heading) + 20))
    likeness = {end: fuzz.ratio(wanted, _letters(text[:end])) for end in ends}
    return max(
        (end for end in likeness if likeness[end] >= 85), key=likeness.__getitem__, default=None
    )


def _letters(text: str) -> str:
    return re.sub("[^A-Za-z]", "", text).lower()
