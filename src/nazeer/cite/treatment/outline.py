"""Reduces a sentence to its outline, in which each case is one "§".

A name full of commas and small words cannot then be read as prose, and one pattern covers every
way to refer to a case: in full, by a short name, or as "that decision".
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import Literal, TypeAlias, cast

from msgspec import Struct

from nazeer.cite.cases.references import Case, Cases
from nazeer.cite.treatment.by_court import COURTS_RULING, rulings_of
from nazeer.cite.treatment.short_names import BareNames
from nazeer.cite.treatment.verdicts import ADVERB
from nazeer.text.sentences import sentence_around

Anaphor: TypeAlias = Literal["decision", "decisions", "view", "it", "they", "former", "latter"]
"""Words that stand for a case named earlier."""


class Described(Struct, frozen=True):
    """A case that is referred to only by its court."""

    case: Case


Slot: TypeAlias = Case | Anaphor | Described | None
"""What a "§" stands for. None is a case that the text never names in full."""

# While an outline is made, a slot is the private-use character that has its number.
_FIRST_MARK = 0xE000
_MARK = r"[\ue000-\uf8ff]"

_UNKNOWN_CASE = re.compile(
    r"\b(?!(?:The|In|This|That|No|Any?|Each|Every|Such)\b)"
    r"[A-Z][\w.]{1,30}(?:\s[A-Z][\w.]{0,30}){0,5}"
    r"(?:(?:['’]s?)?\s[Cc]ase\b|\s?\([Ss]upra\))"
)
_ASIDE_WORD = (
    r"(?:Judges?,\s[a-z]+|[A-Z][a-z]+|[^a-z()\[\]]|\b[a-z]{1,3}\b|supra|judges?|paras?|pages?)"
)
_DEBRIS = (
    # "'s case", "(supra)", a footnote's number, an alias, a pinpoint, or an unread citation
    rf"['’]s?(?!\w)|\.?\s?[Cc]ases?\b|\s?[Ss]upra\b|\.?,?\s?[(\[]{_ASIDE_WORD}{{0,120}}+[)\]]|"
    r"\s?\[[^\[\]a-z]{0,12}\([^\[\]]{0,40}\]|\s?\]|"
    rf"-\s[a-z]{{2,12}}(?:\s{_MARK})?|\s\.{_MARK}|"  # a name that a line's end broke
    r"\s\{[^{}]{0,40}\}|\sas\ssuch|\s\)|\s?[(\[](?:reported\s(?:in|"
    r"as)\s)?[\ue000-\uf8ff]\s?[)\]]|/\d{2,4}|\s(?:of\s\d{4}\s)?(?:dated|dt\.|"
    r"decided\son)\s[\d./-]{6,10}|\sI{1,3}\b(?!\s(?:am|h|w|th))|"
    r",?\s?\((?:(?:cited\s)?[Ss]upra|hereinafter[^()]{0,60}|for\sshort[^()]{0,60}|"
    r"[A-Z][^()]{0,30})\)|"
    r"\s(?:and|&)\s(?:[Oo]rs|[Aa]nr|[Oo]thers|[Aa]nother)\b\.?|,?\setc\b\.?|-I{1,3}\b|\.?\d{1,4}\b|"
    r",?\s(?:at\s)?(?:pp?\.|pages?|paras?\.?)\s?\d+|\sat\s\d+|"
    rf"[\s:=]{{1,3}}{_MARK}|,?\sreported\s(?:in|as)\s{_MARK}|"
    r",?\s(?:(?:[A-Z][A-Za-z]{0,9}\.?|[(\[]?\d{1,4}[)\]]?)\s?){1,8}(?<=\d)\b|"
    r"\s(?!(?:The|In|It|This|That|We|I|There|But)\b)[A-Z][A-Za-z]{0,20}\b|[\"”]|\.(?=,|\s[a-z(])"
)
_WITH_DEBRIS = re.compile(rf"[\"“‘]?({_MARK})(?:{_DEBRIS}){{0,12}}")
_NOTE_NUMBER = re.compile(r"(?:\(\s?\d\d?\s?\)|\[\d{1,3}\]|\s\d{1,3})\s{1,2}$")
_POINTER = (
    r"(?:[Tt]hat|[Tt]his|[Tt]he\s(?:said|aforesaid|above|aforementioned|above-?\s?mentioned))"
)
_QUALITY = (
    r"(?:(?:earlier|unreported|Full|Division|Constitution|Bench|majority|\w+[- ][Jj]udges?)\s){0,3}"
)
_CASE = r"(?:case|decision|judge?ment)"
_UNNAMED_RULING = re.compile(
    rf"{COURTS_RULING}(?=(?:,? {ADVERB})?,? (?:(?:is|are|was|were|ha[sd]|have|do|does|must|can|"
    r"cannot|could|stands?)\b|to the contrary [a-h]))|"
    rf"(?:(?<=overrule )|(?<=overruled )|(?<=overruling )){COURTS_RULING}(?=\.| and [a-z]+ed\b)"
)
_THAT_REMARK = re.compile(rf"(?:{_POINTER}|[Tt]h[eo]se)\s(?:proposition|dictum|observation)")
_ANAPHOR = re.compile(
    r"\b(?:(?!this\s(?:case|judg\w+)\b(?!\s(?:was|(?:has|"
    r"appears\sto\shave)\sbeen)\s(?:\w+\s)?(?:overr|"
    r"disapp))(?!\s(?:also\s)?(?:does|was|ha[sd])\s(?:also\s)?(?:not\s(?:been\s)?correctly|"
    r"not\slay|(?:been\s)?wrongly\sdecided)))"
    rf"(?P<decision>{_POINTER}\s{_QUALITY}(?:decision|judge?ment|case|"
    r"ruling|authority)|[Tt]he\s(?:earlier|previous)\s(?:decision|judge?ment)(?!\sof)|"
    rf"(?:[Tt]he\s)?relied\s(?:up)?on\s{_CASE}|"
    rf"[Tt]he\s{_CASE}\srelied\s(?:up)?on\sby\sthe(?:\s[A-Z]\w+){{1,2}}(?=\s(?:was|has)\s)|"
    r"therein)"
    r"|(?P<decisions>(?:[Bb]oth\s|[Aa]ll\s)?(?:[Tt]h[eo]se|such|[Tt]he\s(?:said|aforesaid|above)|"
    rf"(?:its|the)\s(?:previous|earlier))\s(?:two\s|three\s)?{_QUALITY}"
    r"(?:decisions|judge?ments|cases|rulings|authorities))"
    rf"|(?P<former>[Tt]he\sformer\s{_CASE})|(?P<latter>[Tt]he\slatter\s{_CASE})"
    rf"|(?P<view>(?:{_POINTER}|[Tt]h[eo]se)\s{_QUALITY}(?:view|proposition|dictum|observations?|"
    r"ratio|position|principle|approach|interpretation|reasoning)|"
    r"[Tt]he\s(?:judge?ment|view|decision)\sof\sthe\smajority))\b"
    r"(?!(?:\s(?:taken|expressed|made|laid\sdown|rendered|reported|(?:of|by)\s(?:the|this|"
    rf"that)(?:\s(?:same|[A-Z]\w+|and|&)){{1,6}})){{0,2}}"
    rf"\s(?:[Ii]n|of)\s(?:the\scases?\sof\s)?(?:[Tt]he\s)?{_MARK})"
    r"(?!\sof\sthe\smatter|\sunder\s(?:appeal|challenge))"
)


class Outline(Struct, frozen=True):
    text: str
    slots: list[Slot]
    """One for each "§"."""
    start: int
    """Where the sentence stands in the judgment."""
    end: int
    names_a_remark: bool = False
    """It says "this proposition" or "those observations", which are less than the whole case."""

    def slots_in(self, start: int, end: int) -> list[Slot]:
        first = self.text.count("§", 0, start)
        return self.slots[first : first + self.text.count("§", start, end)]


class Outliner:
    """Outlines the sentences of one text."""

    def __init__(self, text: str, cases: Cases) -> None:
        self._text = text
        self._cases = cases
        self._bare_names = BareNames(text, cases)

    def at(self, offset: int) -> Outline:
        return self.of(*sentence_around(self._text, offset, reach=900, unbroken=self._cases.spans))

    def before(self, offset: int) -> Iterator[Outline]:
        """The sentences before an offset, the nearest first."""
        while lead := self._text[max(offset - 40, 0) : offset].rstrip(" \n0123456789.()"):
            last = max(offset - 40, 0) + len(lead) - 1
            start, end = sentence_around(self._text, last, unbroken=self._cases.spans)
            yield self.of(start, min(end, offset))
            offset = start

    def of(self, start: int, end: int) -> Outline:
        slots: list[Slot] = []

        def mark(slot: Slot) -> str:
            slots.append(slot)
            return chr(_FIRST_MARK + len(slots) - 1)

        def ruling(found: re.Match[str]) -> str:
            meant = rulings_of(found[0], self._text, start, self._cases)
            return " and ".join(mark(Described(each)) for each in meant) or found[0]

        pieces, at = [], start
        for first, last, case, is_note in self._names(start, end):
            words = _plain(self._text[at:first])
            pieces += [_NOTE_NUMBER.sub(" ", words)] if is_note else [words, mark(case)]
            at = last
        words = _tidy("".join([*pieces, _plain(self._text[at:end])]))
        words = _UNNAMED_RULING.sub(ruling, words)
        if "ase" in words or "upra" in words:
            words = _UNKNOWN_CASE.sub(lambda _: mark(None), words)
        words = _WITH_DEBRIS.sub(lambda found: _known(found[0], slots), words)
        names_a_remark = bool(_THAT_REMARK.search(words))
        words = _ANAPHOR.sub(lambda found: mark(cast(Anaphor, found.lastgroup)), words)
        kept = [slots[ord(each) - _FIRST_MARK] for each in re.findall(_MARK, words)]
        # The full stop of "Ltd." or "Ors." may have ended a sentence too.
        words = re.sub(rf"{_MARK}(?=\s(?:The|This|That|In|It|We|There|But)\s[^§])", "§.", words)
        return Outline(re.sub(_MARK, "§", words), kept, start, end, names_a_remark)

    def _names(self, start: int, end: int) -> Iterator[tuple[int, int, Case | None, bool]]:
        """The span and case of each name, and whether it is a footnote in mid-sentence."""
        cases = self._cases
        for index in range(
            bisect_left(cases.spans, (start, 0)), bisect_left(cases.spans, (end, 0))
        ):
            first, last = cases.spans[index]
            yield from ((*each, False) for each in self._bare_names.within(start, first))
            numbered = _NOTE_NUMBER.search(self._text, max(first - 8, 0), first)
            is_note = bool(numbered and not cases.mentions[index].name)
            yield first, last, cases.owners[index], is_note
            start = last
        yield from ((*each, False) for each in self._bare_names.within(start, end))


def _known(words: str, slots: list[Slot]) -> str:
    """Of the marks in a name and its debris, the first that stands for a known case."""
    marks: list[str] = re.findall(_MARK, words)
    return next((each for each in marks if slots[ord(each) - _FIRST_MARK]), marks[0])


def _plain(words: str) -> str:
    return re.sub(rf"§|{_MARK}", " ", words)


def _tidy(words: str) -> str:
    """Joins words that a line's end broke, and spells the words of treatment one way."""
    words = re.sub(r"\s?\([^()\ue000-\uf8ff]{1,80}JJ?\.?\)", "", " ".join(words.split()))
    words = re.sub(r"(?<=[a-z]{2})- (?=[a-z]{2})", "", words).replace(" ,", ",")
    words = re.sub(r"(?<=[a-z]) \d{2,4} (?=over-? ?rul|per inc|disapp)", " ", words)  # A page.
    words = re.sub(r"(?<=[a-z] )(?:Was|Is|Has)(?= [a-z])", lambda found: found[0].lower(), words)
    words = re.sub(r"^There (?=it was )", "In that case ", words)
    words = re.sub(r"(?i)\bover[- ]{0,2}(rul\w+)", lambda found: f"over{found[1].lower()}", words)
    return re.sub(r"(?i)['\"‘“]?\bper[- ]?incur\w+['\"’”]?", "per incuriam", words)
