"""A hyphen at a line's end: the printer's ("convic-tion"), or the word's own ("sub-section")."""

import re
from itertools import pairwise

_COMPOUND_START = re.compile(
    r"non|sub|co|cross|self|well|post|ante|anti|semi|vice|quasi|ill|so|half|one|two|three|twenty"
    r"|thirty|forty|fifty|sixty|seventy|eighty|ninety|accused|appellant|respondent|petitioner"
    r"|plaintiff|defendant"
)
_COMPOUND_END = re.compile(r"in|of|by|up|off|on|out|law|cum|chief|wise")
_ENDING = re.compile(
    r"(?:[a-z]{0,4}[ts]ions?(?:al|ed|ers?)?|[a-z]?ings?|[a-z]?ments?|[a-z]{0,3}[ae]n(?:ts?|ces?)"
    r"|[a-z]?e[dr]s?|[a-z]{0,3}ly|[a-z]{0,3}(?:ty|ties|tives?|tures?|tory|ous)|[a-z]?[ai]ble|ness)"
)
_WHOLE_WORD = re.compile(r"section|sections|tenant|tenants|agent|only|duty|party|parties")
_ONE_WORD = re.compile(
    r"sub(?:mi|sta|sti|ject|seq|scr|sid|sis|ord|ver)|co[nm][^ao]|so[cl]|illeg|postp"
)
_LAST_WORD = re.compile(r"[A-Za-z]{1,30}$")
_FIRST_WORD = re.compile(r"[a-z]{1,30}")
_NEARBY = 8000


def mend(text: str, wrap: str) -> str:
    """Join up each word that is split by a hyphen and then `wrap`, the mark of a wrapped line.

    With no dictionary to ask, the evidence is the word's shape and the text around it.
    """
    pieces = text.split("-" + wrap)
    if len(pieces) == 1:
        return text
    verdicts, at = [], 0
    for before, after in pairwise(pieces):
        at += len(before) + 2
        verdicts.append(_joint(before, after, text, at))
    # A word processor never splits words, so a text with no clear case of it has none.
    doubtful = "" if "" in verdicts or len(verdicts) < 3 else "-"
    joints = [doubtful if verdict is None else verdict for verdict in verdicts]
    return "".join(map(str.__add__, pieces, [*joints, ""]))


def _joint(before: str, after: str, text: str, at: int) -> str | None:
    """What stands between the halves, or None if it is in doubt."""
    if not before[-1:].isalnum():
        return "- "
    left = _LAST_WORD.search(before[-16:])
    right = _FIRST_WORD.match(after)
    if not left or not right:
        capitals = left and left[0].isupper() and re.match(r"[A-Z]{2,20}\b", after)
        return "" if left and capitals and _nearby(left[0] + capitals[0], text, at) else "-"
    head, tail = left[0], right[0]
    if len(head) == 1 or (_COMPOUND_END.fullmatch(tail) and not _nearby(head + tail, text, at)):
        return "-"
    compound = _COMPOUND_START.fullmatch(head.lower())
    if not compound and not _WHOLE_WORD.fullmatch(tail) and _ENDING.fullmatch(tail):
        return ""
    if _nearby(f"{head}-{tail}", text, at):
        return "-"
    if _nearby(head[1:] + tail, text, at):
        return ""
    if compound and not _ONE_WORD.match(head.lower() + tail):
        return "-"
    return "-" if len(head) > 3 and len(tail) > 3 and _nearby(f" {tail} ", text, at) else None


def _nearby(word: str, text: str, at: int) -> bool:
    return text.find(word, max(at - _NEARBY, 0), at + _NEARBY) >= 0
