"""The running text of an Act -> its sections, each with its number and heading."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from nazeer.law.acts import figure_of, schedule_number
from nazeer.read.acts.amendment_notes import Line, without_footnotes, without_marks
from nazeer.read.acts.contents import Contents, absent, read_contents
from nazeer.read.acts.schedules import limitation_articles
from nazeer.read.acts.section_starts import (
    Start,
    after_contents,
    candidates,
    section_starts,
    without_leading_marks,
)
from nazeer.read.hyphens import mend
from nazeer.read.page_headers import without_page_headers
from nazeer.read.reflow import is_wrapped, reflow

_BRACKET = r"(?:\d{0,2}\*?\[)?"
_ANNEX = re.compile(
    rf"{_BRACKET}(?:(?:THE |The )?(?:[A-Z][A-Za-z]{{2,10}}(?:ST|ND|RD|TH|st|nd|rd|th) )?"
    r"(?:SCHEDULE|Schedule(?!\.))(?:[ -]+[IVX\dA-D]{1,4})?|(?:APPENDIX|ANNEXURE)(?:[ -]+\w{1,4})?"
    r"|Amending Act [IVX\d]{1,4}(?= -)"
    r"|STATEMENT OF OBJECTS AND REASONS)[.\]\d*]{0,4}(?: ?[—–―-].{0,120}| ?[(\[]See .{0,60})?"
)
_ORDER = re.compile(rf"{_BRACKET}ORDER ([IVXL]{{1,8}}|\d\d?)[ -]?([AB]?)\b[^a-z]*")
_DIVISION = re.compile(
    rf"[\uf020-\uf0ff]?{_BRACKET}"
    r"(?:(?:C ?H ?A ?P ?T ?E ?R|PART)[ -]{0,3}[IVXLC\d]{1,8}[ -]?[A-Z]?\b.{0,120}"
    r"|(?:Chapter|Part) [IVXLC\d]{1,8}[A-Z]?(?: ?[-–—:] ?[A-Z].{0,100})?)"
)
_ORDINAL = re.compile(r"(?i)\w(?:st|nd|rd|th) schedule")
_FORM = re.compile(rf"{_BRACKET}FORM (?:1|I|A)\]?")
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
_COMMENTARY = re.compile(
    r"(?i:s\wort\W{1,3}notes?|comment(?:s|ary)|case\W?(?:laws?|notes?)|annotations?)\W{0,3}"
    r"|COMMENT|NOTES"
)
"""The title of what a private publisher prints below a section."""
_CITES_A_CASE = re.compile(
    r" [Vv]s?\.? [A-Z]|\b(?:AIR|Air)\W{1,2}\d{4}|\b\d{4}\W{1,3}(?:\d+\W{1,2})?[A-Z]{2,5}\b"
)
_REPEALED_TITLE = re.compile(r"(?:\[[^a-z\]]{4,80}\]|THE SCHEDULE\. \[.{4,80}\])\.? ?Rep\. by ")
_STRAY = re.compile(r"[\d ]*\[[\d ]*|[—•]+")
"""An ornament, or the bracket that opens the next section."""


class Section(Struct, frozen=True):
    number: str
    heading: str | None
    text: str
    act: str | None = None
    """The Act that its record names."""
    history: tuple[str, ...] = ()
    is_missing: bool = False
    """The contents list it, but its text was not found."""


class _Draft(Struct):
    number: str
    heading: str | None
    lines: list[str]
    above: str
    """The line before it, which in some layouts is its heading."""
    printed: list[Line]


class _Part(NamedTuple):
    """The body, an Order, which numbers its rules afresh, or a schedule."""

    name: str
    lines: list[Line]


def sections(pages: list[str]) -> list[Section]:
    """The sections, then the rules of any Orders, and the schedules. Forms are left out."""
    lines = _own_lines(pages)
    texts = [line.text for line in lines]
    begin = after_contents(texts)
    text = "\n".join(texts[begin:])
    wrapped = len(pages) > 1 or is_wrapped(text, 0) or is_wrapped(text, len(text) // 2)
    parts = list(_parts(lines[begin:]))
    contents = {"": read_contents(list(takewhile(_is_no_annex, texts[:begin])))}
    last = {part.name: part for part in parts}
    has_orders = any(name.startswith("Order") for name in last)
    found: list[Section] = []
    for part in parts:
        texts = [line.text for line in part.lines]
        if part.name.startswith("Schedule"):
            # The Orders are themselves a schedule, of which only the title is left here.
            if found and not (has_orders and len(texts) < 5):
                found += _schedule(part, wrapped)
        elif part is not last[part.name] and _is_contents(texts):
            contents[part.name] = read_contents(texts)
        else:
            found += _numbered(part, contents.get(part.name, {}), wrapped)
    return found


def _own_lines(pages: list[str]) -> list[Line]:
    """Without footnotes, running heads and page numbers."""
    noted = without_footnotes(pages)
    texts = ["\n".join(line.text for line in page) for page in noted]
    # A number alone on a line is a page's or a footnote's, wherever the PDF has put it.
    numbers = [int(each) for each in re.findall(r"(?m)^\d{1,4}$", texts[0])] if texts else []
    is_paged = len(pages) > 1 or sum(b - a == 1 for a, b in pairwise(numbers)) > 10
    lines = []
    for page, text in zip(noted, _without_heads(texts), strict=True):
        notes = {line.text: line.notes for line in page if line.notes}
        for line in filter(None, map(str.strip, text.split("\n"))):
            if not (is_paged and len(line) < 5 and line.isdecimal()):
                lines.append(Line(line, notes.get(line, ())))
    return lines


def _without_heads(pages: list[str]) -> list[str]:
    if len(pages) < 2:
        return pages
    kept = []
    for page, bare in zip(pages, without_page_headers(pages), strict=True):
        # Titles such as "ORDER IX" open many pages, and so look like running heads.
        titles = [line for line in page.split("\n", 3)[:3] if not _is_no_annex(line)]
        kept.append("\n".join([*(each for each in titles if each not in bare.split("\n")), bare]))
    return kept


def _is_no_annex(line: str) -> bool:
    return not (_ANNEX.fullmatch(line) or _ORDER.fullmatch(line))


def _is_contents(lines: list[str]) -> bool:
    starts = candidates(lines)
    is_short = sum(map(len, lines)) < 250 * max(len(starts), 1)
    return is_short and sum(start.heading is not None for start in starts) * 2 <= len(starts)


def _squeezed(line: str) -> str:
    return " ".join(line.split())


def _parts(lines: list[Line]) -> Iterator[_Part]:
    texts = [line.text for line in lines]
    starts = candidates(texts)
    name: str | None = ""
    begin, is_appended = 0, False
    for at, line in enumerate(texts):
        order = _ORDER.fullmatch(line)
        is_end = _ANNEX.fullmatch(line) if name != "" else None
        if not (order or is_end or _ends_sections(texts, at, starts)):
            continue
        # An appendix may set out another Act, with schedules of its own.
        is_appended = is_appended or bool(
            re.search("APPENDIX|ANNEXURE|OBJECTS|^Amending", line[:30])
        )
        following = f"Order {order[1]}{order[2]} Rule " if order else schedule_number(line)
        # A schedule may hold a form with a "SCHEDULE 1" of its own.
        is_inner = (
            name and following and not order and _ORDINAL.search("".join(texts[begin : begin + 1]))
        )
        if (name and following == name) or (is_inner and not _ORDINAL.search(line)):
            continue
        if name is not None:
            signer = bool(_SIGNED.fullmatch(line)) and texts[at - 1].isupper()
            yield _Part(name, lines[begin : at - signer])
        name, begin = None if is_appended else following, at + bool(order)
    if name is not None:
        yield _Part(name, lines[begin:])


def _numbered(part: _Part, contents: Contents, wrapped: bool) -> list[Section]:
    """Its sections, and an empty one for each entry of the contents that was not found."""
    split = _second_version(part)
    drafts = list(_drafts(part.lines[:split], contents))
    _find_headings(drafts)
    found = [_finished(part.name, draft, wrapped) for draft in drafts]
    found = _with_version(found, _Part(part.name, part.lines[split:]), wrapped)
    # A row of asterisks stands for sections that were repealed.
    stars = [figure_of(each.number) for each in drafts if "* * *" in "".join(each.lines[-4:])]
    missing = absent(contents, {draft.number for draft in drafts}, has_no_gaps=not part.name)
    for figure in map(figure_of, missing):
        stars += [figure] if figure - 1 in stars else []
    missing = [each for each in missing if figure_of(each) not in stars]
    return found + [Section(part.name + each, None, "", is_missing=True) for each in missing]


def _second_version(part: _Part) -> int:
    """Where an Order is set out again from rule 1, as it applies to some kind of suit."""
    texts = [line.text for line in part.lines]
    for at, line in enumerate(texts if part.name else ()):
        is_inserted = at and "[" in line[:4] and _ORDER.fullmatch(line)
        if is_inserted and any(each.startswith("1. ") for each in texts[at : at + _DIVISION_LINES]):
            return at
    return len(texts)


def _with_version(rules: list[Section], version: _Part, wrapped: bool) -> list[Section]:
    """Each rule of a second version goes, under that version's title, below its namesake."""
    if not version.lines:
        return rules
    above = takewhile(lambda line: not line.text.startswith("1. "), version.lines)
    title = without_marks(" ".join(line.text for line in above))
    found = list(rules)
    places = {rule.number: at for at, rule in enumerate(rules)}
    for draft in _drafts(version.lines, {}):
        other = _finished(version.name, draft, wrapped)
        heading = f"{other.heading}.—" if other.heading else ""
        text = f"{title}\n{draft.number}. {heading}{other.text}]"
        if (at := places.get(other.number)) is None:
            found.append(replace(other, text=text))
        else:
            own = found[at]
            found[at] = replace(
                own, text=f"{own.text}\n{text}", history=own.history + other.history
            )
    return found


def _schedule(part: _Part, wrapped: bool) -> list[Section]:
    if articles := limitation_articles(part.lines):
        return [Section(*each[:3], history=each[3]) for each in articles]
    text = without_marks("\n".join(line.text for line in part.lines))
    history = tuple(dict.fromkeys(note for line in part.lines for note in line.notes))
    return [Section(part.name, None, reflow(text) if wrapped else text, history=history)]


def _ends_sections(lines: list[str], at: int, starts: list[Start]) -> bool:
    if not any(each.fullmatch(lines[at]) for each in (_ANNEX, _SIGNED, _FORM)):
        return False
    index = bisect_left(starts, at, key=lambda start: start.line)
    is_wrapped_word = "Schedule" in lines[at] and lines[at - 1][-1].islower()
    # A section may set out a schedule of its own, or of an Act that it amends.
    goes_on = 0 < index < len(starts) and 0 < starts[index].digits - starts[index - 1].digits <= 1
    return index > 0 and not is_wrapped_word and not goes_on


def _drafts(noted: list[Line], contents: Contents) -> Iterator[_Draft]:
    lines = without_leading_marks([line.text for line in noted])
    starts = section_starts(lines, contents)
    for start, end in zip(starts, [*(each.line for each in starts[1:]), len(lines)], strict=False):
        text = "\n".join(lines[start.line : end])[start.skip :].strip()
        above = lines[start.line - 1] if start.line else ""
        first = start.line - bool(_STRAY.fullmatch(above))
        yield _Draft(start.number, start.heading, text.split("\n"), above, noted[first:end])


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
    line = re.sub(r"^\d{0,2}\*?\[([^\]]*)\]?$", r"\1", line)
    is_title = line[:1].isupper() and (line[-1].isalpha() or line.isupper())
    return is_title and len(line) < 120 and not _ENACTS.search(line)


def _finished(prefix: str, draft: _Draft, wrapped: bool) -> Section:
    lines = draft.lines
    end = _own_end(lines)
    text = without_marks("\n".join(lines[:end]))
    heading = _squeezed(mend(without_marks(draft.heading or ""), "\n")).rstrip(" .")
    if heading.count("[") != heading.count("]"):
        heading = re.sub(r"[\[\]]", "", heading)
    own = draft.printed[: len(draft.printed) - (len(lines) - end)]
    return Section(
        prefix + draft.number,
        heading or None,
        reflow(text).strip() if wrapped else text,
        history=tuple(dict.fromkeys(note for line in own for note in line.notes)),
    )


def _own_end(lines: list[str]) -> int:
    """Where a section stops: before any commentary, and the titles of those that follow it."""
    end = next((at for at in range(1, len(lines)) if _is_commentary(lines, at)), len(lines))
    last = range(max(end - _DIVISION_LINES, 1), end)
    end = next((at for at in last if _is_division(lines[at:end])), end)
    while end > 1 and _STRAY.fullmatch(lines[end - 1]):
        end -= 1
    for at in (end - 1, end - 2):
        if at > 0 and lines[at - 1].endswith((".", "]", "*")) and _is_title(lines[at:end]):
            return at
    return end


def _is_commentary(lines: list[str], at: int) -> bool:
    """An Act may have notes of its own, but they cite no case."""
    return bool(_COMMENTARY.fullmatch(lines[at]) and _CITES_A_CASE.search(" ".join(lines[at:])))


def _is_division(lines: list[str]) -> bool:
    is_titled = _DIVISION.fullmatch(lines[0]) or _REPEALED_TITLE.match(lines[0])
    return bool(is_titled) and not any(map(_ENACTS.search, lines))


def _is_title(lines: list[str]) -> bool:
    title = re.sub(r"^\([A-Z]\) ", "", " ".join(lines))
    # A sentence that has lost its full stop may fill two lines too, but has few capitals.
    capitals = sum(word[0].isupper() for word in title.split())
    return _is_caption(title) and (len(lines) == 1 or capitals * 2 >= len(title.split()))
