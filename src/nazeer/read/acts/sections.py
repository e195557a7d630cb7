"""The running text of an Act -> its sections, each with its number and heading."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from msgspec import Struct

from nazeer.read.acts.amendment_notes import without_footnotes, without_marks
from nazeer.read.acts.section_starts import Start, after_contents, candidates, section_starts
from nazeer.read.hyphens import mend
from nazeer.read.reflow import is_wrapped, reflow

_BRACKET = r"(?:\d{0,2}\*?\[)?"
_ANNEX = re.compile(
    rf"{_BRACKET}(?:(?:THE |The )?(?:[A-Z][A-Za-z]{{2,10}}(?:ST|ND|RD|TH|st|nd|rd|th) )?"
    r"(?:SCHEDULE|Schedule(?!\.))(?:[ -]+[IVX\dA-D]{1,4})?|APPENDIX(?:[ -]+\w{1,4})?"
    r"|STATEMENT OF OBJECTS AND REASONS)[.\]\d*]{0,4}(?: ?[—–-].{0,80}| ?[(\[]See .{0,60})?"
)
_ORDER = re.compile(rf"{_BRACKET}ORDER ([IVXL]{{1,8}}|\d\d?)[ -]?([AB]?)\b[^a-z]*")
_DIVISION = re.compile(
    rf"{_BRACKET}(?:(?:CHAPTER|PART) ?[IVXLC\d]{{1,8}}[ -]?[A-Z]?\b.{{0,120}}"
    r"|(?:Chapter|Part) [IVXLC\d]{1,8}[A-Z]?(?: ?[-–—:] ?[A-Z].{0,100})?)"
)
_SIGNED = re.compile(r".{0,30}Secretary\b.{0,40} to the Gov(?:t\.|ernment) of India\.?")
_OPENS_TEXT = r"(?=[A-Z(\"“‘\[])"
_HEADING_STYLES = (
    re.compile(rf"([^(\n](?:.|\n(?=[a-z])){{1,250}}?)(?<![,;—])[.:]?\n(?:{_OPENS_TEXT}|(?=1\. ))"),
    re.compile(rf"([^(\n][^\n]{{1,200}}?)(?::| -) {_OPENS_TEXT}"),
    re.compile(rf"([^(\n][^\n]{{1,200}}?)\. {_OPENS_TEXT}"),
)
_ENACTS = re.compile(
    r"\b(?:shall|means|is said to|extends to the whole)\b|^Whoever|may be called the"
)
_DIVISION_LINES = 8


class Section(Struct, frozen=True):
    number: str
    heading: str | None
    text: str
    act: str | None = None
    """The Act that its record names."""


class _Draft(Struct):
    number: str
    heading: str | None
    lines: list[str]
    above: str
    """The line before it, which in some layouts is its heading."""


def sections(pages: list[str]) -> list[Section]:
    """The sections, then the rules of any Orders. Other schedules are left out."""
    lines = without_footnotes([[*filter(None, map(_squeezed, page.split("\n")))] for page in pages])
    lines = lines[after_contents(lines) :]
    text = "\n".join(lines)
    wrapped = len(pages) > 1 or is_wrapped(text, 0) or is_wrapped(text, len(text) // 2)
    found = []
    for prefix, part in _parts(lines):
        drafts = list(_drafts(part))
        _find_headings(drafts)
        found += [_finished(prefix, draft, wrapped) for draft in drafts]
    return found


def _squeezed(line: str) -> str:
    return " ".join(line.split())


def _parts(lines: list[str]) -> Iterator[tuple[str, list[str]]]:
    """The body and each Order, which numbers its rules afresh, with the prefix of its numbers."""
    starts = candidates(lines)
    prefix: str | None = ""
    begin = 0
    for at, line in enumerate(lines):
        order = _ORDER.fullmatch(line)
        if order or _ends_sections(lines, at, starts):
            if prefix is not None:
                signer = bool(_SIGNED.fullmatch(line)) and lines[at - 1].isupper()
                yield prefix, lines[begin : at - signer]
            prefix, begin = f"Order {order[1]}{order[2]} Rule " if order else None, at + 1
    if prefix is not None:
        yield prefix, lines[begin:]


def _ends_sections(lines: list[str], at: int, starts: list[Start]) -> bool:
    if not (_ANNEX.fullmatch(lines[at]) or _SIGNED.fullmatch(lines[at])):
        return False
    index = bisect_left(starts, at, key=lambda start: start.line)
    is_wrapped_word = "Schedule" in lines[at] and lines[at - 1][-1].islower()
    # A section may set out a schedule of its own, or of an Act that it amends.
    goes_on = 0 < index < len(starts) and 0 < starts[index].digits - starts[index - 1].digits <= 1
    return index > 0 and not is_wrapped_word and not goes_on


def _drafts(lines: list[str]) -> Iterator[_Draft]:
    starts = section_starts(lines)
    for start, end in zip(starts, [*(each.line for each in starts[1:]), len(lines)], strict=False):
        text = "\n".join(lines[start.line : end])[start.skip :].strip()
        above = lines[start.line - 1] if start.line else ""
        yield _Draft(start.number, start.heading, text.split("\n"), above)


def _find_headings(drafts: list[_Draft]) -> None:
    """Where no dash marks the headings, take the layout that most of the sections fit."""
    bare = [draft for draft in drafts if draft.heading is None]

    is_usual = len(bare) * 2 > len(drafts)
    for style in _HEADING_STYLES if is_usual else _HEADING_STYLES[::2]:
        matches = [style.match("\n".join(draft.lines[:4])) for draft in bare]
        fits = [bool(found and not _ENACTS.search(found[1])) for found in matches]
        if _most(fits):
            for draft, found, fit in zip(bare, matches, fits, strict=True):
                # Among headings that each have a line, one may well say "shall".
                if found and (fit or (is_usual and style is _HEADING_STYLES[0])):
                    draft.heading = found[1]
                    draft.lines = "\n".join(draft.lines)[found.end() :].split("\n")
            return
    fits = [_is_caption(draft.above.removesuffix(".")) for draft in drafts]
    if len(bare) == len(drafts) and _most(fits):
        for before, draft, fit in zip([None, *drafts], drafts, fits, strict=False):
            if fit and (before is None or len(before.lines) > 1):
                draft.heading = draft.above
                if before:
                    before.lines.pop()


def _most(fits: list[bool]) -> bool:
    return sum(fits) > 0.6 * len(fits)


def _is_caption(line: str) -> bool:
    """Whether it reads as a title, such as "Of theft", rather than as part of a sentence."""
    line = re.sub(f"^{_BRACKET}", "", line)
    is_title = line[:1].isupper() and (line[-1].isalpha() or line.isupper())
    return is_title and len(line) < 120 and not _ENACTS.search(line)


def _finished(prefix: str, draft: _Draft, wrapped: bool) -> Section:
    lines = draft.lines
    # The titles that end a section belong to those that follow it.
    last = range(max(len(lines) - _DIVISION_LINES, 1), len(lines))
    end = next((at for at in last if _is_division(lines, at)), len(lines))
    if end > 1 and _is_caption(lines[end - 1]) and lines[end - 2].endswith((".", "]", "*")):
        end -= 1
    text = without_marks("\n".join(lines[:end]))
    heading = _squeezed(mend(without_marks(draft.heading or ""), "\n")).rstrip(" .")
    if heading.count("[") != heading.count("]"):
        heading = re.sub(r"[\[\]]", "", heading)
    return Section(
        prefix + draft.number, heading or None, reflow(text).strip() if wrapped else text
    )


def _is_division(lines: list[str], at: int) -> bool:
    return bool(_DIVISION.fullmatch(lines[at])) and not any(map(_ENACTS.search, lines[at:]))
