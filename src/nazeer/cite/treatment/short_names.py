"""Finds the cases that prose calls by a bare name, as in "Alpha is overruled"."""

import re
from collections.abc import Iterator

from nazeer.cite.cases.mentions import Mention
from nazeer.cite.cases.parties import parties_of, word_weight
from nazeer.cite.cases.references import Case, Cases
from nazeer.law.tables import word_list
from nazeer.text.sentences import is_abbreviation

_MOST_MENTIONS = 20
"""A case is introduced within its first so many mentions."""

_WORD = r"(?:[A-Z]\.\s?){0,4}[A-Z][A-Za-z]{1,30}(?:-[A-Za-z]{2,30})?"
_NAME = re.compile(rf"\b{_WORD}(?:\.?\s(?:(?:and|&|of)\s)?{_WORD}){{0,7}}")
_SENTENCE_END = re.compile(r"\b(\w{2,})\.\s")
_TITLE = re.compile(r"\b(?:Mr|Mrs|Ms|Shri|Sri|Justice|Lord|Hon['’]ble)\.?\s$")
_JUDGE = re.compile(r",?\s?(?:C\.?\s?)?JJ?\b")
_LEGAL_WORD = re.compile(
    r"(?i)\b(?:courts?|bench|benches|judges?|justice|lords?|lordships?|privy|act|code|rules?|order|"
    r"sections?|articles?|entry|list|schedule|clause|constitution|parliament|legislature|tribunal|"
    r"amendment|appeals?|appellants?|respondents?|petitioners?|counsel|mr|ms|shri|j|jj|cj|"
    r"minister|house|no|any?|each|every|such|civil|criminal|english|american)\b"
)
_QUALIFIER = re.compile(
    r"\s?[(\[](?:\d\d?[\s-]{0,2}J[^)\]]{0,16}|I{1,3}|No\.?\s?\d)[)\]]|[\s-]I{1,3}\b(?!\s[a-z])"
)
_SAYS_IT_IS_A_CASE = re.compile(r"\.?(?:['’]s?)?\s[Cc]ase\b|\.?\s?\([Ss]upra\)")
_AFTER_A_RULING = re.compile(r"\b(?:decision|judge?ment|ruling)\s(?:of\sthis\sCourt\s)?in\s$")


class BareNames:
    """The bare names in one text."""

    def __init__(self, text: str, cases: Cases) -> None:
        self._text = text
        self._cases = cases
        self._unintroduced: dict[tuple[str, ...], Case] = {}

    def within(self, start: int, end: int) -> Iterator[tuple[int, int, Case | None]]:
        """The span and case of each, in a stretch of text that has no parsed mention.

        The case is None where the name might mean several.
        """
        text = self._text
        for found in _NAME.finditer(text, start, end):
            first, last = found.span()
            if not (_TITLE.search(text, max(first - 9, 0), first) or _JUDGE.match(text, last)):
                yield from self._parts(first, last)

    def _parts(self, start: int, end: int) -> Iterator[tuple[int, int, Case | None]]:
        """Capitalised words are one name ("Iron and Steel"), or several ("In Alpha and Gamma")."""
        name = self._text[start:end]
        opening = re.match(r"[^\W\d]+\b(?!\.)\s?", name)
        stop = next((m for m in _SENTENCE_END.finditer(name) if not is_abbreviation(m[1])), None)
        joint = re.search(r"\s(?:and|&)\s", name)
        if name.endswith(" Case"):
            yield from self._parts(start, end - len(" Case"))
        elif opening and opening[0].strip().lower() in word_list("before a party"):
            yield from self._parts(start + opening.end(), end)
        elif stop:
            yield from self._parts(start, start + stop.end(1))
            yield from self._parts(start + stop.end(), end)
        elif _could_be_a_party(name) and (fitting := self._cases.fitting(name, start, bool(joint))):
            yield start, end, self._chosen(fitting, end)
        elif joint:
            yield from self._parts(start, start + joint.start())
            yield from self._parts(start + joint.end(), end)
        elif _could_be_a_party(name) and self._is_called_a_case(start, end):
            yield start, end, self._new_case(name, start, end)

    def _chosen(self, fitting: list[Case], end: int) -> Case | None:
        """Of cases with one name, "Alpha (7J)" is the one whose full name had "(7J)" after it."""
        if len(fitting) > 1 and (qualifier := _QUALIFIER.match(self._text, end)):
            by_distance = {
                at - each.start: case
                for case in fitting
                for each in case.mentions[:_MOST_MENTIONS]
                if not each.short
                and (at := self._text.find(qualifier[0].strip(), each.start, each.end + 80)) >= 0
            }
            return by_distance[min(by_distance)] if by_distance else None
        return fitting[0] if fitting[0].mentions else None

    def _is_called_a_case(self, start: int, end: int) -> bool:
        return bool(
            _SAYS_IT_IS_A_CASE.match(self._text, end)
            or _AFTER_A_RULING.search(self._text, max(start - 32, 0), start)
        )

    def _new_case(self, name: str, start: int, end: int) -> Case | None:
        """A case that the text knows only by this name. It is no case if it is the text's own."""
        if self._cases.is_own_party(name):
            return None
        case = self._unintroduced.setdefault(parties_of(name)[0].words, Case(start))
        if not case.mentions:
            case.name = " ".join(name.split())
            case.mentions.append(Mention(start, end, case.name, short=True))
        return case


def _could_be_a_party(name: str) -> bool:
    if not name or _LEGAL_WORD.search(name):
        return False
    side = parties_of(name)[0]
    if side.states and len(side.words) < 3 and all(word_weight(each) < 1 for each in side.words):
        return False
    if (len(side.words) > 1 or side.initials) and side.words and not side.public:
        return True
    return any(word_weight(word) >= 1 for word in side.words)
