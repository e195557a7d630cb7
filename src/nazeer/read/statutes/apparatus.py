"""What a publisher adds to an Act's text: footnotes on amendments, their marks, and rules."""

import re

_NUMBERED = re.compile(r"(\d{1,2})(?:\. ?| (?=[A-Z]))(?=\S)|\*\.? ?(?=\w)")
_OPENS_A_NOTE = re.compile(
    r"(?:Subs|Ins|Rep|Cf|Cls?|Ss?|Sch)\.|(?:Subs|Ins|Added|Inserted|Substituted|Renumbered) by\b"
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
_MARK = re.compile(r"(?<![\w)])\d{1,2}\*? ?(?=\[)(?<! )|(?<![\w)])\d{1,2}\*?(?=\*\*|\* \*)")
_LONGEST_NOTE = 8


def without_footnotes(lines: list[str]) -> list[str]:
    """The lines of one page, or of a text without pages, that are the Act's own."""
    lines = [line for line in lines if not _RULE.fullmatch(line)]
    kept, at = [], 0
    while at < len(lines):
        if _is_note(lines, at):
            at = _end_of_notes(lines, at)
        else:
            kept.append(lines[at])
            at += 1
    return kept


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
    for line in lines[at + 1 : at + 3]:
        if not _UNFINISHED.search(text[-8:]) or _NUMBERED.match(line):
            break
        text += f" {line[:200]}"
    cue = _IN_A_NOTE.search(text)
    return cue is not None and not _HEADED.match(text) and "[" not in text[max(cue.start() - 1, 0)]


def _end_of_notes(lines: list[str], at: int) -> int:
    """Notes may lie in mid-page, so one runs on only while there is a sign that it does."""
    number = _NUMBERED.match(lines[at])
    following = f"{int(number[1]) + 1}." if number and number[1] else None
    for end in range(at + 1, min(at + _LONGEST_NOTE, len(lines))):
        line = lines[end]
        if _is_note(lines, end):
            if following and line.startswith(following):
                return end
            break
        if _CLAUSE.match(line) or _HEADED.match(line):
            break
    for end in range(at + 1, min(at + _LONGEST_NOTE, len(lines))):
        line = lines[end]
        runs_on = _UNFINISHED.search(lines[end - 1][-8:]) and len(lines[end - 1]) > 50
        if _is_note(lines, end) or _CLAUSE.match(line) or _HEADED.match(line):
            return end
        if not (runs_on or re.match(r"\(w\. ?e|\d+ of \d{4}", line)):
            return end
    return min(at + _LONGEST_NOTE, len(lines))
