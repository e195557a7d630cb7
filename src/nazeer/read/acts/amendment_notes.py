"""What a publisher adds to an Act's text: footnotes on amendments, their marks, and rules."""

import re
from itertools import pairwise

_NUMBERED = re.compile(r"(\d{1,2})(?:[.,] ?| (?=[A-Z]))(?=\S)|\*\.? ?(?=\w)")
_OPENS_A_NOTE = re.compile(
    r"(?:Subs|Ins|Rep|Cf|Cls?|Ss?|Sch)\.|(?:Subs|Ins|Added|Inserted|Substituted|Renumbered),? by\b"
    r"|Omitted by\b.{0,90}\bs\. ?\d|See\b|Vide\b"
)
_IN_A_NOTE = re.compile(
    r"\b(?:subs|ins|rep)\.,? (?:by|ibid)|\bibid\b|w\. ?e\. ?f|\bvide\b|see (?:the )?Gazette"
    r"|\b(?:omitted|added|inserted|substituted|amended|re-?numbered|re-?lettered|repealed|extended)"
    r"\b.{0,120}?\bby (?:s\. ?\d|the A\. ?O|(?:\w+\.? ){0,2}(?:Act|Reg\.?) \d|the .{0,60}\bs\. ?\d)"
    r"|^Th(?:is|e) (?:Act|Code|.{0,30} Code) has been "
)
_HEADED = re.compile(r"\[|[^\"“]{2,200}?\. ?(?:[—–―]|--)")
_UNFINISHED = re.compile(r"(?:[^.)\]]|\b(?:ss?|Sch|No|Pt|Reg|p|f|subs|ins|rep|cl|A|art)\.)$")
_CLAUSE = re.compile(r"\(\w{1,4}\) |(?:Explanation|Illustration|Provided|CHAPTER)|\d{1,3}\w?\.$")
_RULE = re.compile(r"[-_—–= ]{5,}")
_MARK = re.compile(
    r"(?<![\w)])\d{1,2}(?:\*? (?=\[)(?<=\* )|\*?(?=\[)|(?=\*\*|\* \*)|\*(?=[A-Za-z(]))"
)
_LONGEST_NOTE = 12


def without_footnotes(pages: list[list[str]]) -> list[str]:
    """The lines that are the Act's own."""
    pages = [[line for line in page if not _RULE.fullmatch(line)] for page in pages]
    feet = [
        next((at for at in range(len(page)) if _is_note(page, at)), len(page)) for page in pages
    ]
    is_clear = [not any(map(_is_enacted, page[at:])) for page, at in zip(pages, feet, strict=True)]
    noted = sum(at < len(page) for page, at in zip(pages, feet, strict=True))
    # In an edition reset on other paper, the notes fall in mid-page.
    are_at_foot = len(pages) > 1 and is_clear.count(False) * 5 <= noted
    kept = []
    for page, at, clear in zip(pages, feet, is_clear, strict=True):
        kept += page[:at]
        while at < len(page) and not (are_at_foot and clear):
            if _is_note(page, at):
                at = _end_of_notes(page, at)
            else:
                kept.append(page[at])
                at += 1
    return kept


def _is_enacted(line: str) -> bool:
    return bool(_CLAUSE.match(line) or _HEADED.match(line))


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
