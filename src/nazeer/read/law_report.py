"""The pages of the Supreme Court Reports -> their text, the report's citation and its first page.

The layout has changed several times since 1950, and the older volumes are scans. So a running
head is known by its words and not by its place, and the pages vote on their volume and numbers.
"""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from nazeer.read.headers import reports
from nazeer.read.margin_letters import without_margin_letters

_SERIES = r"(?:Digital )?(?:Supreme Court Reports|SUPR\S{2,5} ?\S{4,6} ?[RH]EP\S{3,6})"
_YEAR = r"[\[({](?P<year>(?:19|20)\d\d)(?: ?\((?P<part>\d)\))?[\])}J]"
_SUPPLEMENT = r"(?i:suppl?)\b"
_SCR = r"(?i:S[.·,]? ?C[.·,]? ?R)\b[.·,]?"
_VOLUME = re.compile(rf"(?<![\w\[])\(?(\d\d?)\)? ?(?:{_SUPPLEMENT}\.? ?)?{_SCR}")
_NAMES_THE_SERIES = re.compile(rf"[^a-z]{{0,30}}{_SERIES}.{{0,36}}")
_CITATION = re.compile(
    rf"(?:\d{{1,4}} +)?{_YEAR} ?(?:{_SUPPLEMENT}|[\d .()]){{0,8}}{_SCR} *(?P<page>\d{{1,4}})?"
    r"(?: \d{1,4})?(?: ?: ?(?P<neutral>\d{4} INSC \d+))?"
)
_PAGE_NUMBER = re.compile(r"^\d{1,4}(?!\d|[.,)]| ?S\.C)|(?<![\d(\[/-])\d{1,4}$")
_AUTHOR = re.compile(r"[\[(][^\[\]()]{3,70}[ ,](?:C\.? ?)?JJ?\.?I?\.?[\])] ?\d{0,4}$")
_VERSUS = re.compile(r"(?:^|[ A-Z.])v[.,](?: |$)")
_WORD = re.compile(r"[^\W\d_]{2,}")
_EDGE = 4
_LAST_YEAR_OF_ONE_VOLUME = 1959
_HEADINGS = (
    r"(?i:Headnotes?†?|Issues? for Consideration|Case Law (?:Reference|Cited)|List of Keywords"
    r"|List of (?:Acts|Citations and Other References)|Books and Periodicals Cited"
    r"|Case Arising From|Appearances(?: for Parties)?|Judgment ?/ ?Order of the Supreme Court) ?:?"
)
_ENDS_A_BLOCK = re.compile(rf"{_HEADINGS}|.* (?:on|to|[a-z]+ed)\.? Paras? [\d., ()]+")
"""A heading, or a row of the table of cases."""
_OPENS_A_BLOCK = re.compile(
    rf"{_HEADINGS}$|HELD ?:|[A-Z/ ]{{5,40}}JURISDICTION ?[:.]|†? ?Headnotes prepared by"
    r"|Result of the [Cc]ase|The (?:following )?(?:Judgments?|Order) of .{,30}w(?:as|ere) [dp]"
    r"|(?:[A-Z][\w.]* ){1,4}(?:Appeals?|Petitions?|SLPs?|Matters?) (?:partly )?"
    r"(?:allowed|dismissed|disposed of)\.?$"
)

_T = TypeVar("_T")


class Report(NamedTuple):
    pages: list[str]
    """Without heads, numbers or margin letters. The first opens with the report's citation."""
    first_page: int | None


def read(printed: list[str]) -> Report | None:
    """None unless these are pages of the Reports."""
    if not any(map(_has_a_head, printed[:4], range(4))):
        return None
    pages = [
        without_margin_letters([line for each in page.split("\n") if (line := each.strip())])
        for page in printed
    ]
    heading = reports.heading_in("\n".join(pages[0]))
    title = " ".join([*heading.first_party, *heading.rest[:3]]) if heading else ""
    heads = [_take_heads(lines, title, is_first=not at) for at, lines in enumerate(pages)]
    first_page = _first_page(heads)
    if first_page:
        for number, lines in enumerate(pages, first_page):
            _take_number(lines, str(number))
    texts = _own_text(["\n".join(lines) for lines in pages])
    citation = _citation(heads, first_page) if heading else None
    texts = [_in_blocks(text) for text in texts]
    texts[0] = f"{citation or 'SUPREME COURT REPORTS'}\n{texts[0]}"
    return Report(texts, first_page)


def _has_a_head(page: str, index: int) -> bool:
    """A judgment may cite the Reports, but does not give a line at a page's edge to their name."""
    if not any(cue in page for cue in ("S.C.R", "COURT REP", "Court Reports")):
        return False
    lines = [line for each in page.split("\n") if len(line := each.strip()) > 1]
    edges = lines[:_EDGE] + lines[-2:]
    if any(map(_NAMES_THE_SERIES.fullmatch, edges)):
        return True
    return not index and any(map(_CITATION.fullmatch, edges)) and bool(reports.heading_in(page))


def _take_heads(lines: list[str], title: str, *, is_first: bool) -> list[str]:
    """Removes the lines that name the volume or the case. Returns them, and any lone numbers."""
    heads = set()
    for at, line in enumerate(lines):
        is_near = at < _EDGE or (is_first and at >= len(lines) - 3)
        if ("REP" in line or is_near) and _NAMES_THE_SERIES.fullmatch(line):
            heads.add(at)
        elif is_near and _CITATION.fullmatch(line):
            # At the top of a page, one that follows the text's first line is the text's own.
            is_outer = all(each in heads or len(lines[each]) < 5 for each in range(at))
            if is_outer or at >= _EDGE:
                heads.add(at)
    if not is_first:
        rest = [at for at in range(len(lines)) if at not in heads and not lines[at].isdigit()]
        heads.update(_running_title(lines, rest, title))
    taken = [lines[at] for at in sorted(heads)]
    lines[:] = [line for at, line in enumerate(lines) if at not in heads]
    return taken + [line for line in {*lines[:2], *lines[-2:]} if line.isdecimal()]


def _running_title(lines: list[str], rest: list[int], title: str) -> list[int]:
    """The lines of "ALPHA v. BETA [GAMMA, J.]", which wraps, and may shorten the names."""
    edges = [rest]
    if _is_in_capitals(title):
        # A title in capitals may also come last, or before a table that was drawn after it.
        signed = [n for n, at in enumerate(rest) if lines[at].endswith("J.]")]
        edges += [rest[::-1], *(rest[n::-1] for n in signed[-1:])]
    for inward in edges:
        found = sorted(inward[: _title_depth([lines[at] for at in inward[:_EDGE]], title)])
        whole = " ".join(lines[at] for at in found)
        if _VERSUS.search(whole) or re.match(r"(?i)\d* ?(?:in )?re\b", whole):
            return found
    return []


def _title_depth(inward: list[str], title: str) -> int:
    """How many of these lines, from a page's edge inward, could be its running title."""
    unused = Counter(_WORD.findall(title.lower()))
    depth = 0
    for step, line in enumerate(inward, 1):
        names = _AUTHOR.sub("", line)
        words = Counter(_WORD.findall(names.lower()))
        is_capitals = _VERSUS.sub(" ", names).isupper()
        if re.search(_YEAR, names) or (words and not is_capitals and _is_in_capitals(title)):
            break  # a footnote or the text, either of which may name the same parties
        shared = (words & unused).total() > words.total() * (0.5 if is_capitals else 0.8)
        unused -= words
        if shared or (not words and names != line) or (is_capitals and _VERSUS.search(names)):
            depth = step
        elif not is_capitals:
            break
    return depth


def _is_in_capitals(title: str) -> bool:
    """As all are before 2024. Without a title to go by, only capitals are taken for one."""
    return sum(map(str.islower, title[:20])) < 3


def _first_page(heads: list[list[str]]) -> int | None:
    """The number that most pages agree on. A lone page has only its own word for it."""
    votes = Counter(
        first
        for index, page in enumerate(heads)
        for first in {int(number) - index for line in page for number in _PAGE_NUMBER.findall(line)}
        if first > 0
    )
    if not votes:
        return None
    first, count = votes.most_common(1)[0]
    return first if count > 1 or len(heads) == len(votes) == 1 else None


def _take_number(lines: list[str], number: str) -> None:
    for edge in (slice(0, 2), slice(-2, None)):
        lines[edge] = [line for line in lines[edge] if line != number]


def _citation(heads: list[list[str]], first_page: int | None) -> str | None:
    """As the first page prints it, or else put together from the running heads."""
    for line in heads[0]:
        if (own := _CITATION.fullmatch(line)) and own["page"]:
            neutral = f" : {own['neutral']}" if own["neutral"] else ""
            return f"[{own['year']}]{line[own.end('year') + 1 : own.end('page')]}{neutral}"
    lines = [line for page in heads for line in page]
    years = [found for line in lines if (found := re.search(_YEAR, line))]
    year = _commonest(found["year"] for found in years)
    volume = _commonest(found["part"] for found in years if found["part"]) or _commonest(
        found[1] for line in lines if (found := _VOLUME.search(line))
    )
    supplement = "Supp." if any(re.search(_SUPPLEMENT, line) for line in lines) else None
    if not year or not first_page:
        return None
    if not volume and not supplement and int(year) > _LAST_YEAR_OF_ONE_VOLUME:
        return None
    return " ".join(filter(None, (f"[{year}]", supplement, volume, "S.C.R.", str(first_page))))


def _commonest(readings: Iterable[_T]) -> _T | None:
    """None if there is a tie, since a scan's figures are often misread."""
    ranked = Counter(readings).most_common(2)
    return ranked[0][0] if ranked and (not ranked[1:] or ranked[0][1] > ranked[1][1]) else None


def _own_text(pages: list[str]) -> list[str]:
    """Early reports start and end in mid-page, so the outer pages hold parts of other cases."""
    if (own := reports.heading_in(pages[0])) and own.first_party:
        pages[0] = pages[0][own.start :]
    if len(pages) > 1 and (following := reports.heading_in(pages[-1])) and following.first_party:
        before = pages[-1][: following.start]
        if re.search(r"(?:allowed|dismissed|accordingly|remanded)\.", before[-300:]):
            pages[-1] = before.rstrip()
    return pages


def _in_blocks(page: str) -> str:
    """With blank lines that keep the reporter's headings, lists and note apart from the prose."""
    lines = []
    for line in page.split("\n"):
        if line[:1] < "a" or line[0] == "†":
            line = "\n" * bool(_OPENS_A_BLOCK.match(line)) + line
            line += "\n" * bool(_ENDS_A_BLOCK.fullmatch(line.lstrip()))
        if line != "* Author":
            lines.append(line)
    return "\n".join(lines)
