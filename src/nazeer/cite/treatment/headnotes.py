"""Reads the lists in a law report's headnote: "Alpha v. Beta and Gamma v. Delta, overruled."."""

import re
from bisect import bisect_left

from msgspec import Struct

from nazeer.cite.cases.references import Case, Cases
from nazeer.records import TreatmentKind

_LABELS: dict[TreatmentKind, str] = {
    "overruled": r"over[-\s]{0,2}ruled",
    "reversed": r"reversed",
    "per incuriam": r"per\sincuri[au]m",
    "disapproved": r"dis-?\s?ap-?\s?prove(?:d|s(?=\.))|not\sapproved|dissented(?:\sfrom)?|"
    r"(?:not|no\slonger)\s(?:a\s)?good\slaw|"
    r"(?:wrongly|not\scorrectly)\sdecided|not\scorrect\slaw",
    "doubted": r"doubted|not\sfollowed",
    "distinguished": r"distin-?\s?guished|inapplicable|not\sapplicable",
    "followed": r"followed|applied|approved|(?:re-?)?affirmed|relied(?:\s(?:up)?on)?",
}
_PART = r"partly|partially|in\spart"
_LABEL = re.compile(
    rf"(?i)(?:(?:held|found|to\sbe|referred\sto\sas|{_PART}|impliedly|[a-z]+ed\sand)\s){{0,3}}(?:"
    + "|".join(_LABELS.values())
    + rf")(?P<limit>,?\s(?:{_PART}|to\s(?:the|th\w+|an?)\s(?:\w+\s)?extent|"
    r"in\s?so\s?far|on\s(?:this|that|the)\s(?:point|question|aspect))[^.\n]{0,200})?"
    r"(?=\s?(?:[.;,:\[\n]|$|&|and\s|(?-i:[A-Z\d])))\.?"
)
_IN_A_NAME = (
    r"and|of|the|vs?|others?|another|ors|anr|etc|at|pp?|pages?|paras?|in|re|cases?|supra|dated|"
    r"decided|on|"
    r"contra|parte|ex|for|by|nd|rd|th|st|dt|tax|to|also|reported|judgment|decision|observations?|"
    r"dicta|view|majority|s|one|two|three|its|through|represented"
)
_PROSE = re.compile(
    rf"(?<![\w.'’-])(?!(?:{_IN_A_NAME})\b)(?:[a-z]{{3,}}|is|be|as|we|We|Held|HELD)\b|"
    r"\[\s?\d+\s?-?[A-H]\b"
)
_OF_A_SENTENCE = re.compile(
    r"(?i)\w+(?:ed|ing|ly|s)|\[.*|is|be|as|we|held|was|were|are|ha[dv]e?|been|not|but|that|which|"
    r"where\w*|when|while|with|from|see|than|upon|under|thus|hence|however|therefore|stood|took|"
    r"said|laid|did|can|may|must|should|would|since|after|before|until|being|later|now|both|all"
)
_A_SUBJECT = re.compile(r"\b(?:and|to|also)\s$|\b(?:[Tt]he|This)\s(?:\w+\s){1,4}$")
_IN_A_SENTENCE = re.compile(
    r"\b(?!and\b|the\b|followed|approved|applied|"
    r"distinguished)(?<!, referred )(?<!, relied )(?:[a-z]{2,}|(?<!\()In)\s$"
)
_A_REMARK = re.compile(
    r"(?i)(?:observations?|dicta|view|contra(?:ry)?)\s(?:of\s[^;:]{1,40}J\.,?\s)?in\s$"
)
_A_RULING = re.compile(
    r"[.\]]\s(?:Decisions?|(?:Full|Division)\sBench\sdecisions?)\s(?:of\s[\w\s]{1,40}\s)?in\s$"
)
_AFTER_A_POINT = re.compile(r"[A-H]\s?\]\s(?:\S+\s){0,3}$")
"""A point of a headnote ends in the pages on which it rests: "[401 B-D]"."""
_HEADING = re.compile(
    r"\b(?:Per|PER|per(?=\s[A-Z]))\b(?:(?!\b[Pp]er\b)[^\n]){0,110}|\bJJ?\.?,?\s?\([Dd]issenting\)|"
    r"JUDGMENT\s?:"
)
_DISSENTS = re.compile(
    r"(?i)^(?!.*majority)(?!.*\bJJ\b.*\bJ\b)[^:]{0,90}\b(?:dissenting|contra|minority\s(?:view|"
    r"opinion))\b|^per\sminority"
)
_LONGEST_HEADNOTE = 40_000
_LONGEST_QUALIFIER = 40
_LONGEST_GAP = 160
"""So much of a name or citation may have gone unread."""


class Listed(Struct, frozen=True):
    kind: TreatmentKind
    cases: list[Case]
    reported: bool
    partly: bool
    start: int
    end: int


def list_at(text: str, cue: int, cases: Cases) -> Listed | None:
    """The list that ends in the label at an offset, if there is one."""
    spans = cases.spans
    last = bisect_left(spans, (cue, 0)) - 1
    if last < 0 or cue - spans[last][1] > _LONGEST_GAP:
        return None
    if not (label := _label_at(text, min(spans[last][1], cue), cue)):
        return None
    first = last
    while first and (
        _joins(text[spans[first - 1][1] : spans[first][0]]) or _is_cut_in_two(text, cases, first)
    ):
        first -= 1
    before = text[max(spans[first][0] - 80, 0) : spans[first][0]]
    is_a_remark = bool(_A_REMARK.search(before))
    opens_the_list = is_a_remark or _AFTER_A_POINT.search(before) or _A_RULING.search(before)
    if _IN_A_SENTENCE.search(before) and not opens_the_list:
        # The first case ends the sentence before the list, or else there is no list.
        if first == last or "." not in text[spans[first][1] - 1 : spans[first + 1][0]]:
            return None
        first += 1
    kind = next(kind for kind, words in _LABELS.items() if re.search(f"(?i){words}", label[0]))
    partly = is_a_remark or bool(label["limit"] or re.search(f"(?i){_PART}", label[0]))
    reported = label[0].startswith(("referred", "found"))
    return Listed(
        kind, cases.owners[first : last + 1], reported, partly, spans[first][0], label.end()
    )


def is_in_a_dissent(text: str, offset: int) -> bool:
    """Whether a place in a headnote comes under a heading such as "Per Omega, J. (dissenting)"."""
    headings = list(_HEADING.finditer(text, max(offset - _LONGEST_HEADNOTE, 0), offset))
    return bool(headings and _DISSENTS.search(headings[-1][0]))


def _label_at(text: str, after: int, cue: int) -> re.Match[str] | None:
    """The label at a cue, if no prose stands between it and the case that ends at `after`."""
    if _is_prose(text[after : max(cue - _LONGEST_QUALIFIER, after)]):
        return None
    label = next(
        (each for each in _LABEL.finditer(text, after, cue + 260) if each.end() > cue), None
    )
    if not label or label.start() > cue:
        return None
    gap = text[after : label.start()]
    if _is_prose(gap) or _A_SUBJECT.search(gap):
        return None
    if not label[0].endswith("."):
        # "Alpha overruled Gamma" is a sentence.
        following = text[label.end() : label.end() + 9]
        is_set_off = gap.rstrip().endswith((",", ";", "–"))
        if re.match(r",?\s(?!and\s[A-Z]|because)[a-z]", following) or (
            re.match(r" [A-Z]", following) and not is_set_off
        ):
            return None
    return label


def _is_prose(gap: str) -> bool:
    """One odd word among a name's capitals and figures is a misprint, as in "State of orissa"."""
    words = _PROSE.findall(gap)
    if len(words) == 1 and re.search(r"[A-Z\d]", gap):
        return bool(_OF_A_SENTENCE.fullmatch(words[0]))
    return bool(words)


def _is_cut_in_two(text: str, cases: Cases, index: int) -> bool:
    """Whether a stray full stop parts a name from its citation: "Alpha v. Beta. Pune, 9 ITR 1"."""
    name, rest = cases.mentions[index - 1], cases.mentions[index]
    return (
        text[name.end : rest.start].strip() == "."
        and not (name.citations or name.short)
        and not re.search(r"\b[vV]s?\b|\bre\b", text[rest.start : rest.end])
    )


def _joins(gap: str) -> bool:
    is_full_stop = re.fullmatch(r"\.\s+(?:\d{1,3}\.\s+)?", gap)
    return (
        len(gap) < _LONGEST_GAP
        and not is_full_stop
        and not _is_prose(gap)
        and not _LABEL.search(gap)
    )
