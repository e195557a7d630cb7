"""An Act's schedules: their numbers, and the table of articles in a Limitation Act's."""

import re
from typing import NamedTuple

from nazeer.law.acts import limitation_article
from nazeer.read.acts.amendment_notes import Line, without_marks
from nazeer.read.hyphens import mend

_COLUMNS = re.compile(
    r"(?i)(?:description of \w+|period of|limitation|time from which|period|begins|to run| )+"
)
_DIVISION = re.compile(r"\[?(?:PART [IVX]+\b|[A-Z]+ DIVISION)")
_PERIOD = re.compile(
    r" ?(\[?\b(?:One|Two|Three|Six|Ten|Twelve|Twenty|Thirty|Sixty|Ninety) (?:year|month|day)s?\b"
    r"[.\]]*) ?"
)


class Article(NamedTuple):
    number: str
    heading: str
    text: str
    history: tuple[str, ...]


def limitation_articles(lines: list[Line]) -> list[Article]:
    """The rows of a table of periods of limitation, or none if the schedule is something else."""
    if "period of limitation" not in " ".join(line.text for line in lines[:12]).lower():
        return []
    rows: list[list[Line]] = []
    is_title = False
    for line in lines:
        if number := re.match(rf"\[?{len(rows) + 1}(?:\. ?| )(?=[A-Z\[(])", line.text):
            rows.append([line._replace(text=line.text[number.end() :])])
            is_title = False
        elif _DIVISION.match(line.text):
            is_title = True
        elif rows and not is_title and not (_COLUMNS.fullmatch(line.text) and line.text < "a"):
            rows[-1].append(line)
    return [_article(number, row) for number, row in enumerate(rows, 1)]


def _article(number: int, row: list[Line]) -> Article:
    """Each cell goes on its own line, after its column's heading."""
    text = mend(without_marks("\n".join(line.text for line in row)), "\n")
    text = re.sub(r"\n(?!\([a-z]{1,3}\) )|(?<![.;:,—–―-])\n", " ", text)
    heading = _PERIOD.split(re.split(r"\n| Explanation", text)[0])[0].rstrip(" .,:;—–―-")
    text = _PERIOD.sub(r"\nPeriod of limitation: \1\nTime from which period begins to run: ", text)
    history = tuple(note for line in row for note in line.notes)
    return Article(limitation_article(str(number)), heading, text.strip(), history)
