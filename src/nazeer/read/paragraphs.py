"""Text with one block a line -> paragraphs, under the numbers that this copy prints.

Quoted sections, lists and other courts' paragraphs start lines with numbers too. So the numbers
are cut into runs that count up by one, and the judgment's own are the runs that take up where
the last one left off.
"""

import re
from bisect import bisect_right
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from nazeer.records import Paragraph

_OPEN = r"""\n[ \t]*(["“‘']{0,2}) ?"""
_DOTTED = re.compile(_OPEN + r"([0-9]{1,4})(?:((?:\.[0-9]{1,2}){1,3})\.?\s| ?\.(?![0-9]))")
_BRACKETED = re.compile(_OPEN + r"[(\[]?([0-9]{1,3})()[)\]]")
_LEADS_IN = (":", "-", "—", "–", "namely,", "viz.", "viz.,", "follows.", "under.", "thus.")
_WIDEST_GAP = 5

_Mark: TypeAlias = tuple[int, str]


class _Run(NamedTuple):
    first: int
    marks: list[_Mark]
    inset: bool
    """Whether it opens with a quotation mark, or after words that lead into one."""


def paragraphs(text: str, start: int = 0) -> list[Paragraph]:
    """Unnumbered lines continue the numbered paragraph above, or else stand alone."""
    marks = numbering(text, start)
    found = []
    for line in text[start : marks[0][0] if marks else None].split("\n"):
        if words := line.strip():
            at = start + line.index(words[0])
            found.append(Paragraph(None, words, at, at + len(words)))
        start += len(line) + 1
    for (at, number), (end, _) in pairwise([*marks, (len(text), "")]):
        words = text[at:end].rstrip()
        found.append(Paragraph(number, words, at, at + len(words)))
    return found


def numbering(text: str, start: int = 0) -> list[tuple[int, str]]:
    """The offset and number of each numbered paragraph, in order."""
    # A pattern that opens with a line end is searched for many times faster than one with "^".
    body = "\n" + text[start:]
    for style in (_DOTTED, _BRACKETED):
        runs, parts = _runs(body, style)
        marks = _own(runs, body)
        if marks and _numbers_the_whole(marks, body):
            return [(start + at - 1, number) for at, number in _with_parts(marks, parts)]
    return []


def _runs(body: str, style: re.Pattern[str]) -> tuple[list[_Run], list[_Mark]]:
    """The runs of whole numbers, and apart from them the parts, such as "5.1"."""
    runs: list[_Run] = []
    parts, marks = [], []
    expected = -1
    for match in style.finditer(body):
        quote, number, part = match.groups()
        at = match.end(1) if match.re is _BRACKETED else match.start(2)
        if part:
            if not quote:
                parts.append((at, number + part))
            continue
        if quote or int(number) != expected:
            marks = []
            runs.append(_Run(int(number), marks, bool(quote) or _led_into(body, at)))
        marks.append((-1 if quote else at, number))
        expected = int(number) + 1
    return runs, parts


def _led_into(body: str, at: int) -> bool:
    return body[max(at - 20, 0) : at].rstrip().endswith(_LEADS_IN)


def _own(runs: list[_Run], body: str) -> list[_Mark]:
    """Follow the judgment's own count through the runs."""
    starting: dict[int, list[int]] = {}
    for index, run in enumerate(runs):
        if run.marks[0][0] >= 0:
            starting.setdefault(run.first, []).append(index)
    own: list[_Mark] = []
    last = 0
    for index, run in enumerate(runs):
        if run.first == last + 1 and run.marks[0][0] >= 0:
            taken = run.marks
        else:
            later = starting.get(last + 1, [])
            after = bisect_right(later, index)
            if after < len(later) and not _outweighs(run, runs[later[after]], last):
                continue
            taken = _irregular(run, last)
            _drop_quoted_tail(own, taken, body)
        if taken:
            own += taken
            last = int(own[-1][1])
    return own


def _outweighs(run: _Run, resumed: _Run, last: int) -> bool:
    """Whether a run that skips a number is a likelier sequel than a later one that does not."""
    if run.inset or not 0 <= run.first - last <= _WIDEST_GAP:
        return False
    return resumed.inset or (run.first > last and len(run.marks) > len(resumed.marks))


def _irregular(run: _Run, last: int) -> list[_Mark]:
    """What belongs to the judgment of a run that does not take up its count."""
    if run.inset:
        # A list that ends on the current number runs straight on into the next paragraph.
        if run.first <= last:
            return run.marks[last + 1 - run.first :]
        skips_one = run.first == last + 2 and run.marks[0][0] >= 0 and len(run.marks) > 2
        return run.marks if skips_one else []
    if 0 <= run.first - last <= _WIDEST_GAP and run.first:
        return run.marks
    # A second opinion starts again from 1, and typists lose count.
    return run.marks if len(run.marks) > (1 if run.first == 1 else 2) else []


def _drop_quoted_tail(own: list[_Mark], taken: list[_Mark], body: str) -> None:
    """Take back quoted matter whose numbers happened to follow on, once the real ones come."""
    if own and taken and taken[0][1] != "1":
        back = int(own[-1][1]) - int(taken[0][1]) + 1
        if 0 < back <= min(len(own), _WIDEST_GAP):
            at, number = own[-back]
            if number == taken[0][1] and _led_into(body, at):
                del own[-back:]


def _numbers_the_whole(marks: list[_Mark], body: str) -> bool:
    """Tell numbered paragraphs from a list inside a judgment that has none."""
    (first, number), last = marks[0], marks[-1][0]
    if body.count("\n", 0, first) <= 3 and int(number) <= 2 and not _led_into(body, first):
        return True
    if _led_into(body, first) and len(marks) < 4:
        return False
    return last - first >= len(body) * 0.4


def _with_parts(marks: list[_Mark], parts: list[_Mark]) -> list[_Mark]:
    """Add "5.1", "5.2" where they stand in paragraph 5."""
    kept = []
    opened = set()
    for at, number in parts:
        above = bisect_right(marks, (at, "")) - 1
        whole, _, rest = number.partition(".")
        if above >= 0 and marks[above][1] == whole and (rest == "1" or above in opened):
            opened.add(above)
            kept.append((at, number))
    return sorted(marks + kept) if kept else marks
