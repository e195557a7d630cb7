"""What is printed on pages but is no part of the judgment: heads, page numbers and stamps."""

import re
from collections import Counter
from itertools import pairwise
from typing import TypeAlias

from nazeer.law.courts import SUPREME_COURT, court_named
from nazeer.read.copied_heads import without_copied_heads
from nazeer.read.headers.fields import is_prose, is_title
from nazeer.read.line_numbers import without_line_numbers

_KANOON = "Indian Kanoon - http"
_KANOON_FOOT = re.compile(r"\S{0,80}[ \t]*\d{0,4}[ \t]*[\n\f]{0,3}")
_KANOON_TITLE = re.compile(r" on \d\d? [A-Z][a-z]+, \d{4} ?$")
_SIGNED = (
    r"(?:Signature Not Verified\s{0,3})?Digitally\s[Ss]igned\s{1,3}[Bb]y\b:?[^\"“]{0,90}?"
    r"(?:Signing )?Date ?: ?[\d./-]{8,10}(?:\s{1,3}[\d:]{5,8})?(?: ?(?:IST|[+-][\d':]{4,6}))?"
    r"(?:\s{1,3}Reason:(?: I attest[^.]{0,70}?document\.?)?)?"
)
# Each pattern is tried only on a text that contains its cue, since a plain search is far quicker.
_STAMPS = (
    ("Digitally", _SIGNED),
    ("Not Verified", r"Signature Not Verified"),
    (
        ":::",
        r"::: ?(?:Up|Down)loaded on\W{1,3}[\d/-]{8,10}(?: [\d:]{8})?(?: ?:::(?! ?Down)(?:CIS)?)?",
    ),
    ("JUDIS.NIC", r"http://JUDIS\.NIC\.IN(?:\s+SUPREME COURT OF INDIA)?(?:\s+Page \d+ of \d+)?"),
    (
        "DHC Server",
        r"This is a digitally signed order\.[^\"]{0,260}?DHC Server on [\d/]+ at [\d:]+",
    ),
)
_MARGIN = "A\nB\nC\nD\nE\nF\nG\nH\n"
"""A page of the Supreme Court Reports opens with the letters from its margin."""
_PAGE_NUMBER = re.compile(
    r"(?:.{0,110}\s)?Page\s?(?:No\.?|#)?\s?(\d{1,4})(?:\s?(?:of|/)\s?\d{1,4})?(?:\s.{0,80})??"
    r"|[\W_]{0,4}(\d{1,4})(?:\s?(?:of|/)\s?\d{1,4}|\s?\|\s?P ?a ?g ?e)?[\s\])}:_–—-]{0,4}"
)
_ALWAYS = re.compile(
    r"""PART[ ][A-Z](?:[ ]?[&,-][ ]?[A-Z]){0,3}
    | (?i: (?:certified|true)[ ](?:true[ ])?copy\b.{0,20} | scanned[ ](?:by|with)[ ]\w+ )
    | https?://\S+""",
    re.VERBOSE,
)
_OWN_CITATION = re.compile(
    r"(?:Neutral Citation[^\d]{0,12}|NC: ?)?\d{4}[: /]{1,2}[A-Z-]{2,10}[: /]{1,2}\d{1,7}(?:-[DF]B)?"
)
_NUMBER = re.compile(r"\d{1,4}")
_RAISED = re.compile(r"\n(?<=\d\n)(?=(?:st|nd|rd|th)\b)")
"""The line end that a PDF puts before the raised letters of "1st"."""
_EDGE = 7

_Key: TypeAlias = str | tuple[str, int]


def without_page_headers(pages: list[str]) -> list[str]:
    """The pages without headers and footers. Any that name the judgment stay once, at the top."""
    first = pages[0] if pages else ""
    if is_from_kanoon(pages):
        whole = without_stamps(_without_kanoon_feet("\f".join(pages)))
        # A copy from the Supreme Court's database never had pages.
        return [whole if "PETITIONER:\n" in first else without_copied_heads(whole)]
    names = [SUPREME_COURT.upper()] if "JUDIS.NIC" in first else []
    split = [_lines(page, number) for number, page in enumerate(without_line_numbers(pages), 1)]
    keys = [_edge_keys(lines, number) for number, lines in enumerate(split, 1)]
    common = _common(keys)
    bare = []
    for number, (lines, page) in enumerate(zip(split, keys, strict=True), 1):
        running = {at for at, line in page.items() if not common.isdisjoint(line)}
        if len(running) == len(page):
            # The whole page recurs, so it is the text that is repeated.
            running = set()
        top = _depth(lines, range(len(lines)), running, number)
        foot = len(lines) - _depth(lines, range(len(lines) - 1, top - 1, -1), running, number)
        if number == 1:
            names += [
                line.strip() for line in lines[:top] + lines[foot:] if _names_it(line.strip())
            ]
        bare.append("\n".join(lines[top:foot]))
    if bare and names:
        bare[0] = "\n".join([*dict.fromkeys(names), bare[0]])
    return ["\n".join(bare)] if "JUDIS.NIC" in first else bare


def is_from_kanoon(pages: list[str]) -> bool:
    return any(_KANOON in page for page in pages[:2])


def has_page_headers(text: str) -> bool:
    """Whether a text is plainly a PDF's pages, from a look at its first few."""
    return text.find("\f", 0, 12_000) >= 0 or any(
        text.find(cue, 0, 6000) >= 0 for cue in (_KANOON, "JUDIS.NIC", "Page 2 of ", _MARGIN)
    )


def pages_of(text: str) -> list[str]:
    """The text split at form feeds, or else at lines that count "Page 2 of 9", "Page 3 of 9"."""
    if "\f" in text or _KANOON in text or "JUDIS.NIC" in text:
        return text.split("\f")
    if _MARGIN in text:
        return text.removeprefix(_MARGIN).split(_MARGIN)
    starts = [0]
    for match in re.finditer(r"Page (\d{1,4}) of \d+ *$", text, re.M):
        if int(match[1]) == len(starts) + 1:
            starts.append(text.rfind("\n", 0, match.start()) + 1)
    return [text[start:end] for start, end in pairwise([*starts, len(text)])]


def without_stamps(text: str) -> str:
    # A stamp that is anywhere is on the first pages or the last.
    ends = text if len(text) < 8000 else text[:6000] + text[-2000:]
    for cue, stamp in _STAMPS:
        if cue in ends:
            text = re.sub(rf"(?:{stamp})[ \t]*\n?", "", text)
    return text


def _without_kanoon_feet(text: str) -> str:
    """The text without the title and web address that Indian Kanoon prints on each page."""
    kept = []
    for index, piece in enumerate(text.split(_KANOON)):
        foot = _KANOON_FOOT.match(piece) if index else None
        page = piece[foot.end() if foot else 0 :].rstrip()
        above, _, last = page.rpartition("\n")
        if _KANOON_TITLE.search(last, max(len(last) - 26, 0)):
            page = above
        elif index and _KANOON_TITLE.search((parts := page.lstrip().partition("\n"))[0][-26:]):
            page = parts[2]
        kept.append(page)
    return "\n".join(filter(None, kept)).replace("\f", "\n")


def _lines(page: str, number: int) -> list[str]:
    """A page's lines, without stamps or its "Page 3 of 9", which a PDF may put anywhere."""
    lines = _RAISED.sub("", without_stamps(page)).strip().split("\n")
    if f"Page {number} of " not in page:
        return lines
    return [
        line for line in lines if "Page " not in line or not _is_page_number(line.strip(), number)
    ]


def _edge_keys(lines: list[str], page: int) -> dict[int, list[_Key]]:
    """For each line near an edge, what its twins on other pages would have in common with it.

    A twin is the same line, or the same but for a number that goes up with the page.
    """
    keys: dict[int, list[_Key]] = {}
    for at in {*range(min(_EDGE, len(lines))), *range(max(len(lines) - _EDGE, 0), len(lines))}:
        line = lines[at].strip()
        if not line or lines.count(lines[at]) > 1:
            continue
        keys[at] = [line] if len(line) > 4 else []
        if numbers := _NUMBER.findall(line):
            shape = _NUMBER.sub("", line).strip()
            keys[at] += [(shape, int(number) - page) for number in numbers]
    return keys


def _common(keys: list[dict[int, list[_Key]]]) -> set[_Key]:
    """The keys that recur enough to be a header. Prose must recur on nearly every page."""
    seen = Counter(key for page in keys for key in set().union(*page.values()))
    often, always = max(2, min(len(keys) * 0.3, 8)), max(3, len(keys) * 0.9)
    return {
        key
        for key, count in seen.items()
        if count >= often and (count >= always or not (isinstance(key, str) and is_prose(key)))
    }


def _depth(lines: list[str], inward: range, running: set[int], page: int) -> int:
    """How many lines at this edge of the page are its header or footer."""
    depth = 0
    for step, at in enumerate(inward[:_EDGE], 1):
        line = lines[at].strip()
        names = None
        if page == 1:
            # At the foot, a neutral citation is the court's stamp, unless a note's number is above.
            is_stamp = step == 1 and ":" in line and not lines[at - 1].strip().isdigit()
            names = (inward.step > 0 or is_stamp) and _OWN_CITATION.fullmatch(line)
        recurs = at in running and not _is_text(line)
        if names or recurs or _is_page_number(line, page) or _ALWAYS.fullmatch(line):
            depth = step
        elif line:
            break
    return depth


def _is_page_number(line: str, page: int) -> bool:
    match = _PAGE_NUMBER.fullmatch(line) if len(line) < 200 else None
    return match is not None and int(match[1] or match[2]) == page and not is_prose(line)


def _is_text(line: str) -> bool:
    """Whether it is a numbered paragraph or "versus", which can recur without being a header."""
    return re.match(r"\d{1,3}\. +[A-Za-z]|(?i:versus|with|through:)", line) is not None


def _names_it(line: str) -> bool:
    if _OWN_CITATION.fullmatch(line):
        return True
    return not _NUMBER.search(line) and bool(line) and (is_title(line) or bool(court_named(line)))
