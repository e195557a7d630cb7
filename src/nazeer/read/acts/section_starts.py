"""Which of an Act's numbered lines begin its sections.

A table of contents, a list, a wrapped cross-reference and a quoted amendment all look like one.
The sections are the likeliest run of lines whose numbers rise.
"""

import re
from bisect import bisect_left, bisect_right
from itertools import pairwise, takewhile
from statistics import median_low

from msgspec import Struct
from msgspec.structs import replace

from nazeer.law.acts import figure_of
from nazeer.read.acts.contents import (
    ENTRY,
    Contents,
    heading_end,
    is_listed_as,
    is_repealed,
    misprinted_heading_end,
    number_of,
)

_NUMBER = re.compile(
    r"(?:\d{0,2}\*? ?\[ ?){0,3}(?:\d?\*)?(?P<word>(?i:section|sec\.|article|art\.|rule) ?|§ ?)?"
    r"(?P<digits>[1-9][0-9]{0,2})(?P<letters>(?:-?[A-Z]{1,3}){0,2}| [A-Z](?=\.))"
    r"(?:(?: to |[-–])\d{1,3}[A-Z]?(?=\. ?(?:\[|Rep|$)))?"
    r"(?:(?P<stop> ?[.:],?(?!\d(?!\*?\[))(?: ?[-–—](?= ))?| ?[-–—](?= )|$) ?| )"
    r"(?=[A-Z(\[\"“‘'*]|\d\*?\[|$|(?<=\. )\w.{0,200}\. ?[-–—―])"
)
_DASH = r"(?:[—–―⎯‒─]+|--+)"
_HEADING = re.compile(
    rf"(?P<heading>[^(].{{1,350}}?)(?:[.:;](?P<close>[\"”’\]]?) ?(?:{_DASH}|-(?!\d))"
    rf"|(?<![,;: ]) ?{_DASH}(?= ?[A-Z(]))",
    re.S,
)
_NOT_A_HEADING = re.compile(
    r"(?:\n|\. )(?:Explanation|Exception|Illustration|Provided)\b|\n\(\w{1,4}\) |[;:]\n"
    r"|[a-z]{4}\.\n|\b(?:namely|follows|following|say|shall\b.*) ?:"
)
_REPEALED = re.compile(
    r"\n?\[?(?P<heading>[^\[\]]{2,300}?)\.? ?\][\s.—–-]{0,4}(?=\[?(?:Rep\b|Repealed|[Oo]mitted))",
    re.S,
)
_NEXT = re.compile(r"(?:\d*\[)?\d{1,3}[A-Z]{0,3}\. ?[A-Z\[]")
_MARKED = re.compile(r"(\d{1,2} ?\d{1,3})[A-Z]{0,3}\. ?(?=[A-Z\[])")
_REFERS = re.compile(r"(?:\b(?:sections?|articles?|rules?|and|or|to|of|ss?\.|No\.)|,)$")
_ENACTED = re.compile(r"(?i)be it enacted|.{0,200}\bit is (?:hereby )?enacted as follows")
_OPENS_ACT = re.compile(r"(?i)short title|be (?:called|cited)\b|\benacted\b")
_VERB = re.compile(r"\b(?:means?|includes?|shall|may|must|is|are|has|have)\b")
_CLOSED = r"(?s).{5,250}?(?:[—–―:]|- |-\n|[\s-]\(1\)|\. [A-Z])"
"""A heading, and any of the things that end one."""
_HEADING_LINES = 6
_LONGEST_ENTRY = 250
_FARTHEST = 500
"""How many lines are searched for a section that has lost its number."""

_LISTED = 1
HEADED = 5
_IN_CONTENTS = 50
"""The weights of a likely item in a list, of a line laid out as a section, and of a listed one."""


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
    starts: list[Start] = []
    for (at, found), end in zip(numbered, ends, strict=False):
        opening = "\n".join(line[:500] for line in lines[at : min(end, at + _HEADING_LINES)])
        heading, taken = _heading(opening[found.end() :])
        digits, above = int(found["digits"]), lines[at - 1][-12:] if at else ""
        before = starts[-1] if starts else None
        is_next_item = above.endswith(";") and before and before.weight == _LISTED
        if heading and not lines[at].isdecimal():
            weight = HEADED
        elif _REFERS.search(above) or is_next_item or not (found["word"] or found["stop"]):
            continue
        elif before and not found["word"] and _is_listed(digits, above, before):
            weight = _LISTED
        else:
            weight = 2 + (end - at > 1) + bool(found["word"])
        letters = re.sub(r"\W", "", found["letters"])
        start = Start(at, digits, letters, weight, heading, found.end() + taken)
        if before and _is_echo(before, start, lines):
            skip = sum(len(line) + 1 for line in lines[before.line : at]) + start.skip
            start = replace(starts.pop(), weight=weight, heading=heading, skip=skip)
        starts.append(start)
    return starts


def _is_listed(digits: int, above: str, before: Start) -> bool:
    if digits == 1:
        return above.endswith((":", "—", "-", "–"))
    return before.weight == _LISTED and digits == before.digits + 1


def _is_echo(first: Start, second: Start, lines: list[str]) -> bool:
    """Whether two starts are one section, printed as number, heading, then both again."""
    gap = second.line - first.line
    if gap > _HEADING_LINES or not re.fullmatch(r"\d+[A-Z]*(?: to \w+)?\.", lines[first.line]):
        return False
    if first.number == second.number:
        return gap == 1 or second.heading is not None
    return gap > 1 and _letters(lines[first.line + 1]) == _letters(second.heading or "")


def _letters(line: str) -> str:
    return re.sub("[^a-z]", "", line[:60].lower())[:20]


def without_leading_marks(lines: list[str]) -> list[str]:
    """Drops a footnote's mark from a section's number, as in "131D." between 31C and 32."""
    headed = [start for start in candidates(lines) if start.weight == HEADED]
    places, bare = [start.line for start in headed], list(lines)
    for at, line in enumerate(lines):
        above, below = bisect_left(places, at) - 1, bisect_right(places, at)
        if above < 0 or below == len(headed) or not (marked := _MARKED.match(line)):
            continue
        before, after, printed = headed[above], headed[below], marked[1]
        if printed.isdecimal() and int(printed) <= after.digits:
            continue
        for figure in map(str, range(before.digits, min(before.digits + 1, after.digits) + 1)):
            if printed.endswith(figure) and 0 < len(printed.removesuffix(figure).strip()) < 3:
                own = line[len(printed) - len(figure) :]
                start = next(iter(candidates([own, *lines[at + 1 : at + _HEADING_LINES]])), None)
                is_headed = start and start.line == 0 and start.weight == HEADED
                if start and is_headed and _order(before) < _order(start) < _order(after):
                    bare[at] = own
    return bare


def _order(start: Start) -> tuple[int, str]:
    return start.digits, start.letters


def after_contents(lines: list[str]) -> int:
    """The line where the Act itself begins, if a list of its sections comes first."""
    starts = candidates(lines)
    again = _second_opening(starts, lines)
    begin = next((at for at, line in enumerate(lines) if _ENACTED.match(line)), 0)
    if not begin or (again and any(s.weight == HEADED for s in starts if again <= s.line < begin)):
        begin = again
    listed = [start for start in starts if start.line < begin]
    if len(listed) < 2 or len(listed) == len(starts):
        return 0
    lengths = [sum(map(len, lines[one.line : other.line])) for one, other in pairwise(listed)]
    is_bare = sum(start.weight == HEADED for start in listed) * 2 < len(listed)
    return begin if is_bare and median_low(lengths) < _LONGEST_ENTRY else 0


def _second_opening(starts: list[Start], lines: list[str]) -> int:
    """Where a section 1 comes again, with the same first words."""
    seen = set()
    for start in starts:
        if start.number == "1" and (words := _letters(lines[start.line])[:10]):
            if words in seen:
                return start.line
            seen.add(words)
    return 0


def section_starts(lines: list[str], contents: Contents) -> list[Start]:
    listed = _listed_starts(lines, contents)
    if len(listed) * 2 > len(contents):
        return _guided(listed, lines)
    starts = _outside_state_amendments(_outside_lists(candidates(lines), lines), lines)
    rising = _heaviest_rising_run(starts)
    has_dashes = sum(starts[index].weight == HEADED for index in rising) * 2 > len(rising)

    def is_repeat(index: int) -> bool:
        beside = [at for at in (index - 1, index + 1) if 0 <= at < len(starts)]
        is_twin = any(starts[at].number == starts[index].number for at in beside)
        return is_twin and rising.issuperset(beside) and starts[index].weight != _LISTED

    # A section that is repeated or out of order is still a section.
    return [
        start
        for index, start in enumerate(starts)
        if index in rising or start.weight == HEADED or (not has_dashes and is_repeat(index))
    ]


def _listed_starts(lines: list[str], contents: Contents) -> list[Start]:
    """The lines that open with the number and the heading of an entry in the contents."""
    found: list[Start] = []
    usual = {start.line: start for start in candidates(lines)} if contents else {}
    for at, line in enumerate(lines if contents else ()):
        if (entry := ENTRY.match(line)) and (number := number_of(entry)) in contents:
            rest = _opening(lines, at)[entry.end() :]
            if is_listed_as(rest, contents[number]):
                start = _as_listed(at, number, contents[number], rest, entry.end())
                is_plain = at in usual and usual[at].heading and usual[at].skip <= start.skip + 60
                start = replace(usual[at], weight=_IN_CONTENTS) if is_plain else start
                # Some editions print the number and the heading twice.
                if found and found[-1].number == number and at - found[-1].line < 4:
                    first = found.pop().line
                    skip = sum(len(line) + 1 for line in lines[first:at]) + start.skip
                    start = replace(start, line=first, skip=skip)
                found.append(start)
    return sorted(found + _misnumbered(lines, contents, found), key=lambda start: start.line)


def _opening(lines: list[str], at: int) -> str:
    """The lines that a heading could fill, which end at the next numbered one."""
    below = takewhile(lambda line: not _NEXT.match(line), lines[at + 1 : at + _HEADING_LINES])
    return "\n".join(each[:500] for each in (lines[at], *below))


def _as_listed(at: int, number: str, listed: str, rest: str, skip: int) -> Start:
    """`rest` is the text after the number, which takes `skip` characters."""
    heading, taken = _heading(rest)
    # Without a dash, or with the wrong one, the contents tell where the heading ends.
    end = heading_end(rest, listed)
    if not heading and (not end or re.match(r" \w", rest[end:])):
        end = misprinted_heading_end(rest, listed) or end
    if end and (not heading or len(heading) > end + 60):
        closing = re.match(r"[\s.:\]”\"]*[-—–―⎯‒─_]*", rest[end:])
        heading, taken = rest[:end], end + (closing.end() if closing else 0)
    letters = number.lstrip("0123456789")
    return Start(at, figure_of(number), letters, _IN_CONTENTS, heading, skip + taken)


def _misnumbered(lines: list[str], contents: Contents, listed: list[Start]) -> list[Start]:
    """Sections whose number is misprinted or lost, found by heading between their neighbours."""
    places = {start.number: start.line for start in reversed(listed)}
    numbers, found, begin = list(contents), [], 0
    for index, number in enumerate(numbers if len(listed) * 3 > len(contents) else ()):
        if number in places or is_repealed(contents[number]):
            begin = places.get(number, begin - 1) + 1
            continue
        end = next((places[each] for each in numbers[index:] if each in places), len(lines))
        for at in range(begin, min(end, begin + _FARTHEST)):
            lead = re.match(r"[\W\d]*(?:[A-Z]\. )?", lines[at])
            skip = lead.end() if lead else 0
            rest = _opening(lines, at)[skip:]
            is_headed = rest[:1].isupper() and re.match(_CLOSED, rest)
            if is_headed and not lines[at].isupper() and is_listed_as(rest, contents[number]):
                found.append(_as_listed(at, number, contents[number], rest, skip))
                begin = at + 1
                break
    return found


def _guided(listed: list[Start], lines: list[str]) -> list[Start]:
    """The starts that the contents confirm, and any that fit the gaps: contents have slips too."""
    known = {start.line for start in listed}
    others = _outside_state_amendments(candidates(lines), lines)
    last = max(start.digits for start in listed)
    confirmed = {start.number for start in listed}
    others = [each for each in others if each.number not in confirmed and each.digits <= last + 3]
    starts = [*listed, *others]
    starts.sort(key=lambda start: start.line)
    rising = _heaviest_rising_run(starts, earliest=True)
    numbers = {starts[index].number for index in rising}
    kept = []
    for index, start in enumerate(starts):
        # Letters do not always run in the order of the alphabet: 25-O, 25AA.
        if index in rising or (start.line in known and start.number not in numbers):
            kept.append(start)
            numbers.add(start.number)
    return kept


def _heading(rest: str) -> tuple[str | None, int]:
    """The heading that a dash or a note of repeal closes, and its length with that."""
    if repealed := _REPEALED.match(rest):
        return repealed["heading"], repealed.end()
    found = _HEADING.match(rest)
    if not found or _NOT_A_HEADING.search(found[0]) or found["heading"].lstrip().startswith("("):
        return None, 0
    return found["heading"] + (found["close"] or ""), found.end()


def _outside_lists(starts: list[Start], lines: list[str]) -> list[Start]:
    """The starts, without the items of a list that a section numbers from 1."""
    kept: list[Start] = []
    at = 0
    while at < len(starts):
        end = at
        while end < len(starts) and starts[end].number == str(end - at + 1):
            end += 1
        run, after = starts[at : max(end, at + 1)], starts[end : end + 1]
        items = _items(run, kept[-1], after, lines) if kept and end > at else 0
        kept += run[items : items + 1] if items else run[:1]
        at += min(items + 1, len(run))
    return kept


def _items(run: list[Start], owner: Start, after: list[Start], lines: list[str]) -> int:
    """How many of the lines numbered 1, 2, 3 ... are a list in the section above them."""
    first, next_section = run[0], str(owner.digits + 1)
    opening = " ".join(lines[max(owner.line, first.line - 3) + 1 : first.line + 2])
    if first.weight == owner.weight == HEADED or _OPENS_ACT.search(opening):
        return 0
    look = _look(owner, lines)
    differs = _look(first, lines) != look
    if differs and len(run) > owner.digits and _look(run[owner.digits], lines) == look:
        return owner.digits
    if after and after[0].number in (next_section, f"{owner.digits}A"):
        return len(run)
    if not after and any(look) and all(_look(each, lines) != look for each in run):
        return len(run)
    # The list runs into the sections that follow, or the contents into the Act.
    return owner.digits if len(run) > owner.digits > 1 else 0


def _look(start: Start, lines: list[str]) -> tuple[bool, bool, bool]:
    """Whether a dash closes its heading, "Section" opens it, and its line is no sentence."""
    line = lines[start.line]
    is_headed = start.weight == HEADED
    # With a full stop, only the text below it tells a heading from an item such as "A raft."
    has_text = not any(map(_NUMBER.match, lines[start.line + 1 : start.line + 2] or ["1."]))
    has_list = "".join(lines[start.line + 1 : start.line + 2]).startswith("1. ")
    is_stopped = line.endswith(".") and (has_text or has_list) and not _VERB.search(line)
    is_caption = len(line) < 70 and (line[-1].isalpha() or is_stopped)
    return is_headed, line[0].isalpha(), is_caption and not is_headed


def _outside_state_amendments(starts: list[Start], lines: list[str]) -> list[Start]:
    """The starts, without the sections that a State's amendment sets out under the Act's own."""
    blocks = [at for at, line in enumerate(lines) if re.fullmatch(r"STATE AMENDMENTS?", line)]
    kept: list[Start] = []
    for start in starts:
        if kept and bisect_left(blocks, start.line) > bisect_right(blocks, kept[-1].line):
            # Parliament's own insertions carry a footnote's bracket, or follow the note in
            # brackets that closes the amendment.
            is_central = "[" in lines[start.line][:5] or "]" in lines[start.line - 1][-2:]
            is_inserted = start.letters and not is_central
            if is_inserted or (start.digits, start.letters) <= (kept[-1].digits, kept[-1].letters):
                continue
        kept.append(start)
    return kept


def _heaviest_rising_run(starts: list[Start], earliest: bool = False) -> set[int]:
    """The indexes of the strictly rising run with the most weight, by a Fenwick tree."""
    order = sorted({(start.digits, start.letters) for start in starts})
    ranks = {number: rank for rank, number in enumerate(order, 1)}
    # Ties go to the later line, since a list inside a section comes before the next section.
    # Where the contents vouch for both, the later is a State's version of the earlier.
    best = [(0.0, -1)] * (len(order) + 1)
    before = []
    for index, start in enumerate(starts):
        rank = ranks[start.digits, start.letters]
        found, at = (0.0, -1), rank - 1
        weight = start.weight - earliest * index / len(starts) ** 2
        while at:
            found, at = max(found, best[at]), at & (at - 1)
        before.append(found[1])
        while rank < len(best):
            best[rank] = max(best[rank], (found[0] + weight, index))
            rank += rank & -rank
    run, index = set(), max(best)[1]
    while index >= 0:
        run.add(index)
        index = before[index]
    return run
