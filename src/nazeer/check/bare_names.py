"""Cases that a draft speaks of by one name, as in "the ratio of Alpha", and never cites in full."""

import re
from collections.abc import Iterable, Iterator

from nazeer.check.doubts import Doubt
from nazeer.check.results import Level
from nazeer.check.spans import Spans
from nazeer.law.courts import high_court_over
from nazeer.law.tables import speech_cues, word_list
from nazeer.text.words import WORD

_NAME = r"(?P<name>(?:[A-Z]\.[ ]?){0,3}[A-Z][a-z]{2,20}(?:[ ][A-Z][a-z]{2,20}){0,3})(?![\w-])"
_A_COURT = r"(?:th(?:e|is) (?:[A-Z][\w'’]{1,12} ){0,3}(?:Court|Bench)|an? [\w -]{0,25}Bench|it was)"
_RULING = r"(?:case|judge?ment|decision|ruling|verdict|dictum|ratio)"
_DID = r"(?:followed|approved|overruled|distinguished|reiterated)"
_SURE = (
    rf"\b[Ii]n (?:the case of )?{_NAME}(?:['’]s case| \(\d{{4}}\))?,? {_A_COURT} "
    rf"(?:\w+ ){{0,2}}(?:{speech_cues('court')})\b",
    rf"\b(?:[Aa]s (?:was )?(?:held|observed|decided)|laid down|{_DID}|ratio|dictum) "
    rf"(?:in|of) {_NAME}",
    rf"\b(?:[Ss]ee(?: also)?|(?:reli(?:es|ed|ance is placed)|rely) (?:up)?on) {_NAME}['’]s case\b",
    rf"\b{_NAME}(?:['’]s case| case)? \([Ss]upra\)",
    rf"\b{_NAME}(?:['’]s case)? "
    rf"(?:lays down|is (?:an )?authority for|(?:was|has been|stands) {_DID} in)\b",
)
_POSSIBLE = (
    rf"\b(?:held|observed|{_RULING}|principles?|test|law|rule) in {_NAME}",
    rf"\b{_NAME}(?:['’]s {_RULING}| (?:{_RULING}|guidelines|principle|doctrine))\b"
    r"(?! (?:that|[Nn]o))",
    rf"\b{_NAME} (?:holds|held|laid down|ruled) that\b",
    rf"\b{_NAME} \((?:19|20)\d\d\)(?! ?\d)",
    rf"\b(?:See(?: also)?|see also|Cf\.|cf\.) {_NAME}(?=[.,;)]| and )",
)
_PATTERNS: tuple[tuple[Level, tuple[str, ...]], ...] = (
    ("confirm", _SURE),
    ("unchecked", _POSSIBLE),
)
_JUSTICE = re.compile(r"Justice [A-Z. ]{0,9}$")
_MESSAGES = {
    "confirm": "No case of this name is cited in full in the draft.",
    "unchecked": "If this names a case, it is not cited in full in the draft.",
}


def bare_names(text: str, read: Spans, known: Iterable[str]) -> Iterator[Doubt]:
    """`read` is what was read as a case or a quotation; `known` names cases and parties."""
    seen = {word.lower() for name in known for word in WORD.findall(name)}
    openers = word_list("before a party") | word_list("before an act")
    for level, patterns in _PATTERNS:
        for found in (each for pattern in patterns for each in re.finditer(pattern, text)):
            words = [x for x in re.findall(r"\w{2,}", found["name"].lower()) if x not in openers]
            if not words or seen.issuperset(words) or read.touches(*found.span("name")):
                continue
            if _is_a_name(words) and not _is_a_judges(text, found.start("name")):
                seen.update(words)
                yield Doubt("unread", level, found.span("name"), _MESSAGES[level])


def _is_a_judges(text: str, start: int) -> bool:
    return bool(_JUSTICE.search(text, max(start - 20, 0), start))


def _is_a_name(words: list[str]) -> bool:
    is_a_place = high_court_over(" ".join(words), alone=True)
    return word_list("no case's name").isdisjoint(words) and not is_a_place
