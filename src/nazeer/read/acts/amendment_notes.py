"""What a publisher adds to an Act's text: footnotes on amendments, their marks, and rules."""

import re
from itertools import pairwise, takewhile
from typing import NamedTuple

_NUMBERED = re.compile(r"(\d{1,2})(?: ?[.,] ?| (?=[A-Z]))(?=\S)|[*\uf020-\uf0ff]+\.? ?(?=\w)")
_OPENS_A_NOTE = re.compile(
    r"(?:Subs|Ins|Rep|Cf|Cls?|Ss?|Sch)\.|(?:Subs|Ins|Added|Inserted|Substituted|Renumbered),? by\b"
    r"|(?:Substituted|Inserted|Omitted) vide\b|Came into force\b"
    r"|Omitted by\b.{0,90}\bs\. ?\d|See\b|Vide\b"
)
_IN_A_NOTE = re.compile(
    r"\b(?:subs|ins|rep)\.,? (?:by|ibid)|\bibid\b|w\. ?e\. ?f|\bvide\b|see (?:the )?Gazette"
    r"|\b(?:omitted|added|inserted|substituted|amended|re-?numbered|re-?lettered|repealed|extended)"
    r"\b.{0,120}?\bby (?:s\. ?\d|the A\. ?O|(?:\w+\.? ){0,2}(?:Act|Reg\.?) \d|the .{0,60}\bs\. ?\d)"
    r"|^\d\d?(?:st|nd|rd|th) [A-Z][a-z]+,? \d{4} ?[-–—]"
    r"|^Th(?:is|e) (?:Act|Code|.{0,30} Code) has been "
)
_HEADED = re.compile(r"\[|[^\"“]{2,200}?\. ?(?:[—–―]|--)")
_UNFINISHED = re.compile(r"(?:[^.)\]]|\b(?:ss?|Sch|No|Pt|Reg|p|f|subs|ins|rep|cl|A|art)\.)$")
_CLAUSE = re.compile(r"\(\w{1,4}\) |(?:Explanation|Illustration|Provided|CHAPTER)|\d{1,3}\w?\.$")
_SECTION = re.compile(r"[\d*\[]*\d[A-Z]*\. ?[^\"“]{2,200}?\. ?(?:[—–―]|--)|Section \d+\w* - ")
_RULE = re.compile(r"[-_—–= ]{5,}")
_MARK = re.compile(
    r"(?<![\w)])\d{1,2}(?:\*? (?=\[)(?<=\* )|\*?(?=\[)|(?=\*\*|\* \*)|\*(?=[A-Za-z(]))"
)
_BROKEN_MARK = re.compile(r"((?<!\d)\d{1,2}) ?\n(?= ?(?:\[(?![Ss]ee )|\* *\*))(?<![\d.] \n)")
"""A PDF ends the line after a raised number."""
_BROKEN_NUMBER = re.compile(r"(?m)^(\d{1,2}) ?\n(?=\. ?[A-Z])")
_ENDNOTES = re.compile(r"(?<![^\n\f])[-_]{5,}\s*(?=1\. ?[A-Z])")
_AFTER_ENDNOTES = re.compile(
    r"(?<![^\n\f])[\d*\[]*(?:\d[A-Z]*\. ?[^\"“\n]{2,200}?\. ?(?:[—–―]|--)|Section \d+[\w-]* ?-"
    r"|(?:CHAPTER|PART|(?:THE )?(?:[A-Z]+ )?SCHEDULE)\b"
    r"|(?:Chapter|Part|Schedule|Amending Act) [IVX\d]+\w? ?[-\n])"
)
_SYMBOLS = re.compile(r"[\uf020-\uf0ff]+")
_FEWEST_ENDNOTES = 5
_LONGEST_NOTE = 12
_TOP = 2
"""A PDF may store a page's footnotes before its text, among the first lines."""


class Line(NamedTuple):
    text: str
    notes: tuple[str, ...] = ()
    """The footnotes whose marks stand on it."""


def without_footnotes(pages: list[str]) -> list[list[Line]]:
    """On each page, the lines that are the Act's own."""
    printed = [_lines(page) for page in _without_endnotes(pages)]
    texts = [lines for lines, _ in printed]
    feet = [
        next((at for at in range(len(page)) if _is_note(page, at)), len(page)) for page in texts
    ]
    # The rule above a page's footnotes comes out of a PDF as a blank line.
    rules = [
        next((gap for gap in gaps if _opens_notes(page, gap, at)), None)
        for (page, gaps), at in zip(printed, feet, strict=True)
    ]
    is_clear = [
        not any(map(_SECTION.match if rule else _is_enacted, page[at:]))
        for page, at, rule in zip(texts, feet, rules, strict=True)
    ]
    noted = sum(at < len(page) for page, at in zip(texts, feet, strict=True))
    # In an edition reset on other paper, the notes fall in mid-page.
    are_at_foot = len(pages) > 1 and is_clear.count(False) * 5 <= noted
    found = []
    for page, at, clear, rule in zip(texts, feet, is_clear, rules, strict=True):
        if are_at_foot and (clear or rule) and min(at, rule or at) > _TOP:
            at = rule or at
            found.append(_with_notes(page[:at], page[at:]))
            continue
        kept, notes = page[:at], []
        while at < len(page):
            end = _end_of_notes(page, at) if _is_note(page, at) else None
            notes += page[at : end or at]
            kept += [] if end else [page[at]]
            at = end or at + 1
        found.append(_with_notes(kept, notes if are_at_foot or len(pages) < 3 else []))
    return found


def _without_endnotes(pages: list[str]) -> list[str]:
    """Where notes follow each section under a rule, they may quote old text and cross pages."""
    text = "\f".join(pages)
    blocks = []
    for rule in _ENDNOTES.finditer(text):
        if following := _AFTER_ENDNOTES.search(text, rule.end()):
            blocks.append((rule.start(), following.start()))
    # Notes at a page's foot are followed by a new page, and mostly by the rest of a section.
    notes = [text[start:end] for start, end in blocks]
    plain = sum(
        "\f" not in each and not any(map(_CLAUSE.match, each.split("\n"))) for each in notes
    )
    if plain < max(_FEWEST_ENDNOTES, len(blocks) / 2):
        return pages
    kept, at = [], 0
    for start, end in blocks:
        if start >= at:
            kept += [text[at:start], "\f" * text.count("\f", start, end)]
            at = end
    return "".join([*kept, text[at:]]).split("\f")


def _lines(page: str) -> tuple[list[str], list[int]]:
    """Its lines, and the indexes of those that follow a blank one."""
    lines: list[str] = []
    gaps = []
    for line in _BROKEN_NUMBER.sub(r"\1", _BROKEN_MARK.sub(r"\1", page)).split("\n"):
        # The Symbol font's dash has no meaning outside that font.
        line = " ".join(line.replace("\uf02d", "—").split())
        if line and not _RULE.fullmatch(line):
            lines.append(line)
        else:
            gaps.append(len(lines))
    return lines, [gap for gap in gaps if gap < len(lines)]


def _opens_notes(lines: list[str], at: int, first_note: int) -> bool:
    """Whether the footnotes start here, though perhaps not with one that records an amendment."""
    if at >= first_note:
        return at == first_note
    is_first = re.match(r"1 ?\.? ?[A-Z1-9]|[*\uf020-\uf0ff]", lines[at]) and "* *" not in lines[at]
    is_noted = first_note < len(lines) or bool(_IN_A_NOTE.search(" ".join(lines[at : at + 3])))
    is_noted = is_noted or _bears_symbol(lines[:at], lines[at]) is not None
    is_noted = is_noted or (at > 15 and len(lines) - at < 8)
    return bool(is_first and is_noted) and not _HEADED.match(" ".join(lines[at : at + 2]))


def _bears_symbol(lines: list[str], mark: str) -> int | None:
    """The line that opens with this mark, if the mark is a symbol and not a number."""
    if not _SYMBOLS.fullmatch(mark):
        return None
    opening = (_SYMBOLS.match(line) for line in lines)
    return next((at for at, found in enumerate(opening) if found and found[0] == mark), None)


def _with_notes(lines: list[str], foot: list[str]) -> list[Line]:
    """Ties each note to the line that bears its mark. Marks come in the order of their numbers."""
    notes: list[str] = []
    unnumbered = []
    for line in foot:
        number = re.match(rf"{len(notes) + 1}(?: ?[.,] ?| ?(?=[A-Z]))(?=\S)", line)
        if number:
            notes.append(line[number.end() :])
        elif notes and not line.isdecimal():
            notes[-1] += line if notes[-1].endswith("-") else f" {line}"
        elif not notes:
            unnumbered.append(line)
    found, first = [Line(line) for line in lines], 0
    if unnumbered[1:] and (bearer := _bears_symbol(lines, unnumbered[0])) is not None:
        note = " ".join(takewhile(lambda line: not _SYMBOLS.match(line), unnumbered[1:]))
        found[bearer] = Line(lines[bearer], (note,))
    for index, note in enumerate(notes, 1):
        plain = re.compile(rf"(?<![\d-]){index}(?= ?\*?\[| ?\* ?\*)")
        raised = re.compile(rf"(?:(?<=[a-z]{{2}})|(?<=[a-z]{{2}}[.,;])|(?<=[)\]”])){index}(?!\w)")
        marked = [at for at, line in enumerate(found) if plain.search(line.text)]
        if not marked:
            later = range(first, len(found))
            marked = [at for at in later if raised.search(found[at].text)][:1]
        for at in marked:
            text = found[at].text
            text = plain.sub("", text) if plain.search(text) else raised.sub("", text, 1)
            found[at] = Line(text.strip(), (*found[at].notes, note))
        first = marked[0] if marked else first
    return found


def _is_enacted(line: str) -> bool:
    return bool(_CLAUSE.match(line) or _HEADED.match(line) or _SECTION.match(line))


def without_marks(text: str) -> str:
    """Drop the footnote numbers from 3[amended words] and 4***. The brackets are the Act's."""
    return _MARK.sub("", text)


def _is_note(lines: list[str], at: int) -> bool:
    number = _NUMBERED.match(lines[at])
    if not number:
        return False
    text = lines[at][number.end() :][:300]
    if _OPENS_A_NOTE.match(text):
        return True
    for above, line in pairwise(lines[at : at + 3]):
        if not _runs_on(above) or _NUMBERED.match(line) or _CLAUSE.match(line):
            break
        text += f" {line[:200]}"
    # A section on repeals names amending Acts too, but a note commands nothing.
    commands = re.search(r"\b(?:shall|hereby|may)\b", re.sub(r'["“][^"”]*["”]?', "", text))
    return bool(_IN_A_NOTE.search(text)) and not commands and not _HEADED.match(text)


def _runs_on(line: str) -> bool:
    return len(line) > 50 and bool(_UNFINISHED.search(line[-8:]))


def _end_of_notes(lines: list[str], at: int) -> int:
    """Where notes in mid-page end: at the first line that shows no sign of continuing one."""
    number = _NUMBERED.match(lines[at])
    last = min(at + _LONGEST_NOTE, len(lines))
    stops = (end for end in range(at + 1, last) if _is_note(lines, end) or _is_enacted(lines[end]))
    stop = next(stops, last)
    following = f"{int(number[1] or 0) + 1}." if number else ""
    if stop < last and lines[stop].startswith(following) and _is_note(lines, stop):
        return stop
    for end in range(at + 1, stop):
        if not (_runs_on(lines[end - 1]) or re.match(r"\(w\. ?e|\d+ of \d{4}", lines[end])):
            return end
    return stop
