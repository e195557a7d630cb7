"""Text with one block a line -> paragraphs, under the numbers that this copy prints.

Quoted sections, lists and other courts' paragraphs start lines with numbers too. So the numbers
are cut into runs that count up by one, and the judgment's own are the runs that take up where
the last one left off.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from nazeer.records import Opinion, Paragraph
from nazeer.voices.opinions import opinions

_OPEN = r"""\n[ \t]*(["“‘']{0,2}) ?"""
_DOTTED = re.compile(_OPEN + r"([0-9]{1,4})(?:((?:\.[0-9]{1,2}){1,3})\.?\s| ?\\?\.(?![0-9]))")
_UNDOTTED = re.compile(
    _OPEN + r"([0-9]{1,3}(?:\)|(?=\s+[A-Z](?:[a-z ]|\.?W)))|\([0-9]{1,3}\)|\[[0-9]{1,3}\])"
)
_STRAY = re.compile(r"\n([0-9]{1,3})[.)]? +[A-Z](?:[a-z ]|\.?W)")
_AFTER_HEADNOTE = (
    "JUDGMENT:\n",
    "Court was delivered by",
    "Order of the Supreme Court\n",
    "SUPREME COURT\n",
)
_LEADS_IN = (":", "-", "—", "–", "namely,", "viz.", "viz.,", "follows.", "under.", "thus.")
_WIDEST_GAP = 5

_Mark: TypeAlias = tuple[int, str]
"""An offset and a number. The offset is negative where a quotation mark comes first."""


class _Run(NamedTuple):
    first: int
    marks: list[_Mark]
    inset: bool
    """Whether it opens with a quotation mark, or after words that lead into one."""


def paragraphs(text: str, start: int = 0) -> list[Paragraph]:
    """Unnumbered lines continue the numbered paragraph above in their opinion, or stand alone."""
    parts = opinions(text, start)
    marks, found = numbering(text, start, parts), []
    for first, end in pairwise([start, *(each.start for each in parts[1:]), len(text)]):
        own = [mark for mark in marks if first <= mark[0] < end]
        for line in text[first : own[0][0] if own else end].split("\n"):
            if words := line.strip():
                at = first + line.index(words[0])
                found.append(Paragraph(None, words, at, at + len(words)))
            first += len(line) + 1
        for (at, number), (stop, _) in pairwise([*own, (end, "")]):
            words = text[at:stop].rstrip()
            found.append(Paragraph(number, words, at, at + len(words)))
    return found


def numbering(text: str, start: int = 0, parts: Sequence[Opinion] = ()) -> list[_Mark]:
    """The offset and number of each numbered paragraph. `parts` are the opinions, if known."""
    parts = parts or opinions(text, start)
    through = _numbering(text, max(_after_headnote(text, start), parts[0].start))
    if len(parts) == 1:
        return through
    # An opinion goes on from the last one's count, or keeps its own, perhaps in another style.
    marks = []
    for part in parts:
        shared = [mark for mark in through if part.start <= mark[0] < part.end]
        own = _numbering(text[: part.end], part.start)
        marks += own if len(own) > len(shared) else shared
    return marks


def _numbering(text: str, start: int) -> list[_Mark]:
    # A pattern that opens with a line end is searched for many times faster than one with "^".
    body = "\n" + text[start:]
    wholes, parts = [], []
    for match in _DOTTED.finditer(body):
        quote, number, part = match.groups()
        if not part:
            wholes.append((-1 if quote else match.start(2), number))
        elif not quote:
            parts.append((match.start(2), number + part))
    dotted = _own(wholes, body)
    # A judgment numbered "1)", "(1)" or "1" can quote a run of another's "1." paragraphs.
    opens = dotted and body.count("\n", 0, dotted[0][0]) <= 3
    if opens and not body[: dotted[0][0]].lstrip().startswith(("1 ", "1)", "(1)", "[1] ")):
        marks = dotted
    else:
        marks = max([dotted, *_undotted(body)], key=len)
    marks = _with_strays(marks, body)
    return [(start + at - 1, number) for at, number in _with_parts(marks, parts)]


def _after_headnote(text: str, start: int) -> int:
    """The offset after any headnote, whose numbered points are not the judgment's paragraphs."""
    if text.startswith(("1.", "Leave"), start):
        return start
    for words in _AFTER_HEADNOTE:
        at = text.find(words, start, start + (len(text) - start) * 3 // 4)
        if at >= 0:
            return text.find("\n", at) + 1 or start
    return start


def _undotted(body: str) -> list[list[_Mark]]:
    """Numbering in styles other than "1.". It must start the text, as clauses use them too."""
    styles: dict[str, list[_Mark]] = {}
    for match in _UNDOTTED.finditer(body):
        quote, printed = match.groups()
        mark = (-1 if quote else match.start(2), printed.strip("()[]"))
        styles.setdefault(printed.replace(mark[1], ""), []).append(mark)
    # A footnote's number has been seen before, as its marker.
    if "[]" in styles and body.find(f"[{styles['[]'][0][1]}]") < styles["[]"][0][0]:
        del styles["[]"]
    counts = [_own(marks, body) for marks in styles.values()]
    return [marks for marks in counts if marks and _starts_early(marks, body)]


def _runs(marks: list[_Mark], body: str) -> list[_Run]:
    runs: list[_Run] = []
    members: list[_Mark] = []
    expected = -1
    for mark in marks:
        at, number = mark[0], int(mark[1])
        if number != expected or at < 0:
            members = []
            runs.append(_Run(number, members, at < 0 or _led_into(body, at)))
        members.append(mark)
        expected = number + 1
    return runs


def _led_into(body: str, at: int) -> bool:
    return body[max(at - 20, 0) : at].rstrip().endswith(_LEADS_IN)


def _own(marks: list[_Mark], body: str) -> list[_Mark]:
    """The judgment's own paragraph numbers, without those of lists and quotations."""
    runs = _runs(marks, body)
    starting: dict[int, list[int]] = {}
    for index, run in enumerate(runs):
        if run.marks[0][0] >= 0:
            starting.setdefault(run.first, []).append(index)
    own: list[_Mark] = []
    last = 0
    for index, run in enumerate(runs):
        later = starting.get(last + 1, [])
        after = bisect_left(later, index)
        resumed = runs[later[after]] if after < len(later) else None
        if resumed is run and not _is_list_before_first(run, runs, later[after + 1 : after + 2]):
            own += run.marks
        elif quoted := _quoted_tail(own, run, body) or (0 if resumed else _excursion(own, run)):
            own[-quoted:] = run.marks
        elif resumed is None or _outweighs(run, resumed, last):
            own += _irregular(run, last)
        last = int(own[-1][1]) if own else 0
    return own if own and _numbers_the_whole(own, body) else []


def _is_list_before_first(run: _Run, runs: list[_Run], rival: list[int]) -> bool:
    """Whether an opening 1, 2, 3 is a list, with the first paragraph still to come."""
    return run.first == 1 and run.inset and any(not runs[index].inset for index in rival)


def _outweighs(run: _Run, resumed: _Run, last: int) -> bool:
    """Whether a run that skips a number follows on better than a later one that does not."""
    if run.inset or not 0 <= run.first - last <= _WIDEST_GAP:
        return False
    return resumed.inset or (run.first > last and len(run.marks) > len(resumed.marks))


def _irregular(run: _Run, last: int) -> list[_Mark]:
    """The numbers that are the judgment's own, in a run that does not continue its count."""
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


def _quoted_tail(own: list[_Mark], run: _Run, body: str) -> int:
    """How many of the last numbers were quoted matter that happened to follow on."""
    back = int(own[-1][1]) - run.first + 1 if own and not run.inset and run.first > 1 else 0
    if not 0 < back <= min(len(own), _WIDEST_GAP):
        return 0
    at, number = own[-back]
    return back if int(number) == run.first and _led_into(body, at) else 0


def _excursion(own: list[_Mark], run: _Run) -> int:
    """How many of the last numbers strayed from a count that this run takes up again.

    In "25, 26, 27, 152, 153, 27, 28", the first 27 opened a quotation, which the leap gives away.
    """
    numbers = [int(number) for _, number in own]
    if run.inset or not numbers or not 1 < run.first < numbers[-1]:
        return 0
    below = next((at for at in reversed(range(len(own))) if numbers[at] < run.first), None)
    if below is None or run.first - numbers[below] > 2:
        return 0
    leap = max(after - number for number, after in pairwise(numbers[below:]))
    strayed = len(own) - below - 1
    is_quoted = leap > _WIDEST_GAP or (leap > 2 and len(run.marks) > strayed)
    return strayed if is_quoted and (len(run.marks) > 1 or run.first == numbers[below] + 1) else 0


def _numbers_the_whole(marks: list[_Mark], body: str) -> bool:
    """Whether the numbers cover the judgment, and are not just a list or two inside it."""
    offsets = [at for at, _ in marks]
    if _starts_early(marks, body) and (len(marks) > 3 or body.count("\n", offsets[-1]) < 30):
        return True
    if len(marks) < (4 if _led_into(body, offsets[0]) else 2):
        return False
    widest = max(after - at for at, after in pairwise([0, *offsets, len(body)]))
    return offsets[-1] - offsets[0] >= len(body) * 0.4 and (
        widest < len(body) * 0.3 or len(marks) > 9 or body.count("\n") < len(marks) * 4
    )


def _starts_early(marks: list[_Mark], body: str) -> bool:
    at, number = marks[0]
    return body.count("\n", 0, at) <= 3 and int(number) <= 2 and not _led_into(body, at)


def _with_strays(marks: list[_Mark], body: str) -> list[_Mark]:
    """Fill a gap in the count with numbers that the typist set in another style."""
    strays = []
    for (at, number), (end, after) in pairwise(marks):
        due = int(number) + 1
        if 0 < int(after) - due < _WIDEST_GAP:
            for match in _STRAY.finditer(body, at, end):
                if int(match[1]) == due < int(after) and not _led_into(body, match.start(1)):
                    strays.append((match.start(1), match[1]))
                    due += 1
    return sorted(marks + strays) if strays else marks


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
