"""Which of an Act's numbered lines begin its sections.

A table of contents, a list, a wrapped cross-reference and a quoted amendment all look like one.
The sections are the likeliest run of lines whose numbers rise.
"""

import re
from bisect import bisect_left, bisect_right

from msgspec import Struct
from msgspec.structs import replace

_NUMBER = re.compile(
    r"(?P<mark>(?:\d{0,2}\*? ?\[ ?){0,3})\*?(?P<word>(?i:section|sec\.|article|art\.|rule) ?|§ ?)?"
    r"(?P<digits>[1-9][0-9]{0,2})(?P<letters>(?:-?[A-Z]{1,3}){0,2}| [A-Z](?=\.))"
    r"(?:(?: to |[-–])\d{1,3}[A-Z]?(?=\. ?\[| ?\.? Rep))?"
    r"(?:(?P<stop> ?[.:](?!\d)(?: ?[-–—](?= ))?| ?[-–—](?= )|$) ?| )(?=[A-Z(\[\"“‘'*]|\d\*?\[|$)"
)
_DASH = r"(?:[—–―⎯‒─]+|--+)"
_HEADING = re.compile(
    rf"(?P<heading>[^(].{{1,350}}?)(?:[.:](?P<close>[\"”’\]]?) ?(?:{_DASH}|-(?!\d))"
    rf"|(?<![,;: ]) ?{_DASH}(?= ?[A-Z(]))",
    re.S,
)
_NOT_A_HEADING = re.compile(
    r"\n(?:Explanation|Exception|Illustration|Provided|\(\w{1,4}\) )|[;:]\n"
)
_REPEALED = re.compile(
    r"\[?(?P<heading>[^\[\]]{2,300}?)\.? ?\][ .—–-]{0,4}(?=\[?(?:Rep\b|Repealed|Omitted))", re.S
)
_REFERS = re.compile(r"(?:\b(?:sections?|articles?|rules?|and|or|to|of|ss?\.|No\.)|\d\w?,)$")
_HEADING_LINES = 6
_LONGEST_ENTRY = 250

HEADED = 4
"""The weight of a line whose layout leaves no doubt."""


class Start(Struct, frozen=True):
    line: int
    digits: int
    letters: str
    weight: int
    heading: str | None
    skip: int
    """The characters, from the line's start, that the number and the heading take."""

    @property
    def number(self) -> str:
        return f"{self.digits}{self.letters}"


def candidates(lines: list[str]) -> list[Start]:
    """Every line that could begin a section."""
    numbered = [(at, found) for at, line in enumerate(lines) if (found := _NUMBER.match(line))]
    ends = [*(at for at, _ in numbered[1:]), len(lines)]
    starts = []
    for (at, found), end in zip(numbered, ends, strict=False):
        opening = lines[at : min(end, at + _HEADING_LINES)]
        rest = "\n".join(line[:500] for line in opening)[found.end() :]
        heading, taken = _heading(rest)
        if heading is None:
            is_reference = at > 0 and _REFERS.search(lines[at - 1][-12:])
            is_plain_number = not found["word"] and not found["stop"]
            if is_reference or is_plain_number or (found["stop"] is None and len(lines[at]) > 120):
                continue
        weight = HEADED if heading else 1 + (len(opening) > 1) + bool(found["word"])
        letters = re.sub(r"\W", "", found["letters"])
        starts.append(
            Start(at, int(found["digits"]), letters, weight, heading, found.end() + taken)
        )
    return starts


def after_contents(lines: list[str]) -> int:
    """The line where the sections begin again, if the first run of them is only a list."""
    starts = candidates(lines)

    def opening(start: Start) -> str:
        return re.sub("[^a-z]", "", lines[start.line][:60].lower())[:12]

    for index, start in enumerate(starts[2:], 2):
        if start.number == starts[0].number and opening(start).startswith(
            opening(starts[0]) or "-"
        ):
            listed = starts[:index]
            lengths = sorted(
                sum(map(len, lines[one.line : other.line]))
                for one, other in zip(listed, starts[1:], strict=False)
            )
            is_bare = sum(each.weight == HEADED for each in listed) * 2 < index
            if is_bare and lengths[index // 2 - 1] < _LONGEST_ENTRY:
                return start.line
            break
    return 0


def section_starts(lines: list[str]) -> list[Start]:
    starts = _outside_state_amendments(candidates(lines), lines)
    rising = _heaviest_rising_run(starts)
    is_headed = sum(starts[index].weight == HEADED for index in rising) * 2 > len(rising)
    chosen = []
    for index, start in enumerate(starts):
        is_alone = index - 1 in rising and (index + 1 in rising or index + 1 == len(starts))
        is_repeat = is_alone and start.number == starts[index - 1].number
        is_repeat |= index + 1 in rising and start.number == starts[index + 1].number
        # A section that is repeated or out of order is still a section.
        if index in rising or start.weight == HEADED or (is_repeat and not is_headed):
            chosen.append(start)
        elif is_repeat and start.skip == len(lines[start.line]) and index + 1 in rising:
            # Some editions print the number and the heading once more, above the section.
            if starts[index + 1].line - start.line <= _HEADING_LINES:
                chosen.append(replace(start, weight=0))
    return chosen


def _heading(rest: str) -> tuple[str | None, int]:
    """The heading that a dash or a note of repeal closes, and its length with that."""
    found = _REPEALED.match(rest) or _HEADING.match(rest)
    if not found or _NOT_A_HEADING.search(found[0]) or found["heading"].lstrip().startswith("("):
        return None, 0
    return found["heading"] + (found.groupdict().get("close") or ""), found.end()


def _outside_state_amendments(starts: list[Start], lines: list[str]) -> list[Start]:
    """A State's amendment, printed under a section, may set out sections that are not the Act's."""
    blocks = [at for at, line in enumerate(lines) if re.fullmatch(r"STATE AMENDMENTS?", line)]
    kept: list[Start] = []
    for start in starts:
        if kept and bisect_left(blocks, start.line) > bisect_right(blocks, kept[-1].line):
            # Parliament's own insertions carry the bracket of a footnote.
            is_inserted = start.letters and "[" not in lines[start.line][:5]
            if is_inserted or (start.digits, start.letters) <= (kept[-1].digits, kept[-1].letters):
                continue
        kept.append(start)
    return kept


def _heaviest_rising_run(starts: list[Start]) -> set[int]:
    """The indexes of the strictly rising run with the most weight, by a Fenwick tree."""
    order = sorted({(start.digits, start.letters) for start in starts})
    ranks = {number: rank for rank, number in enumerate(order, 1)}
    # Ties go to the later line, since a list inside a section comes before the next section.
    best = [(0, -1)] * (len(order) + 1)
    before = []
    for index, start in enumerate(starts):
        rank = ranks[start.digits, start.letters]
        found, at = (0, -1), rank - 1
        while at:
            found, at = max(found, best[at]), at & (at - 1)
        before.append(found[1])
        while rank < len(best):
            best[rank] = max(best[rank], (found[0] + start.weight, index))
            rank += rank & -rank
    run, index = set(), max(best)[1]
    while index >= 0:
        run.add(index)
        index = before[index]
    return run
