"""The sentences in which a judgment states or quotes the rule of a case that it cites."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from nazeer.law.tables import speech_cues
from nazeer.text.sentences import Span, sentence_around, sentence_spans

_SHORTEST, _LONGEST = 70, 900
"""In characters. The shortest is of the words that state the rule, without the case's name."""
_ENOUGH = 160
"""A shorter quoted sentence is given with the next."""
_FOLLOWING, _QUOTED = 4, 8
"""How many sentences are looked at after a mention, and in a quotation."""
_REACH = 4000

_DECIDED = (
    r"held|holds|holding|laid down|lays down|ruled|observed|opined|declared|explained|clarified|"
    r"reiterated|emphasi[sz]ed|concluded|pointed out|decided|stated|said|cautioned|recogni[sz]ed|"
    r"(?:taken|took|expressed) the view|of the (?:view|opinion)|(?:proposition|principle|effect)"
)
_STATES = re.compile(
    rf"\b(?P<verb>{_DECIDED})\b(?:[^.:\n]|\.(?! (?:The|It|In|This)\b)){{0,160}}?"
    r"(?:\bthat\b|(?=[\"“‘]\w))"
)
_FIRM = re.compile(r"held|hold|la[iy]|ruled|declared|reiterated|proposition|principle")
_GOES_ON = re.compile(
    r"(?:(?:In (?:that|the said|this) (?:case|decision|judgment)|There(?:in)?|Further|Thus),? )?"
    r"(?:[Ii]t (?:was|has|is)|[Tt]h(?:e|is) (?:\w+ ){0,2}(?:Court|Bench|majority|Judges?)|"
    r"[Tt]heir Lordships)\b"
)
_LEADS_IN = re.compile(
    r"(?i)(?:[:\-—–]|\b(?:as (?:under|follows)|thus)\.?)\s*(?:[(\[][^()\n]{3,70}[)\]]\W{0,3})?$"
)
_ANNOUNCES = re.compile(
    rf"(?i)\b(?:{_DECIDED}|observations?|paras?|paragraphs?|extract\w*|summ\w+|following|thus)\b"
)
_NOT_ITS_WORDS = re.compile(
    r"(?i)\b(?:section|rule|article|clause|provision)\b[^.]{0,60}\b(?:reads?|provides?|runs)\b|"
    r"\b(?:questions?|issues?|facts)\b[^.]{0,40}$"
)
# "After referring to A, the Court held" gives the words of the court that referred to A.
_MERELY_USED = re.compile(
    r"(?i)\b(?:refer\w+ to|(?:rel[iy]\w+|reliance)(?: \w+){0,6} (?:up)?on|following|considering|"
    r"noticing|noting|citing|quoting|approving|distinguishing|overruling|in the light of)\b"
    r"(?:(?!\b(?:this Court|we|principles?|propositions?),? (?:in|laid)\b)[^.;:]){0,70}$|"
    r"\b(?:after|while|having) \w+(?:ed|ing)\b[^,;:]{0,90}$"
)
_IN_THE_PASSIVE = re.compile(
    r"\b(?:was|were|been) (?:\w+ly )?(?:followed|approved|considered|referred|relied|explained|"
    r"distinguished|overruled|noticed|cited|quoted|affirmed)\b"
)
_WHERE = re.compile(r"\b(?:where(?:in)?|in which|which)\b")
_SEE = re.compile(r"(?i)[(\[]?\s*(?:(?:see|vide|ref\w*)\b[\s:,.-]*(?:also\b[\s:,]*)?|(?<=[(\[]))$")
_ITEMS = re.compile(r"(?:\n\((?:[ivx]{1,4}|[a-h]|\d)\) [^\n]+(?=\n)){2,}")
"""The court's own list of a case's propositions."""
_CLOSES = re.compile(r"[\"”][.\s]*(?:\(emphasis[^)]*\))?$")
_NO_RULE = re.compile(
    r"\(\d\d?\) ?[(\[](?:1[89]|20)\d\d[)\]]|^\W*(?:Provided|Explanation)\b|"
    r"\b[Ww]e (?:would like to|propose to|(?:may|shall|will) now)\b"
)
"""An old report's footnote run into the text, a statute's proviso, or a signpost."""
_GENERAL = re.compile(
    r"\b(?:must|cannot|can|should|ought|shall|may|only|unless|ordinarily|is|are|does|would)\b"
)
_PARTICULAR = re.compile(
    r"(?i)\b(?:(?:present|instant|this) (?:case|appeal)|(?:the )?(?:appellants?|respondents?)|"
    r"question|whether|\d\d?[./-]\d\d?[./-]\d{2,4}|Rs\b|p\.?w\.?[ -]?\d|learned (?:single )?judge)"
)
_NOT_THE_COURT = re.compile(
    r"(?i)\b(?:counsel|advocate|solicitor general|attorney general|tribunal|"
    r"trial (?:court|judge)|single judge|"
    r"division bench of the|(?<!of the )high court(?! in\b)|"
    r"it (?:is|was) (?:\w+ )?(?:argu|contend|submit|urg)\w+)\b"
)


class StatedRule(NamedTuple):
    start: int
    end: int
    mention: Span
    """The mention of the case that ties the words to it."""
    quoted: bool
    strength: float
    """How plainly the words give a general rule, from 0 to about 1."""


def stated_rules(
    text: str, mentions: Sequence[Span], others: Sequence[Span], most: int
) -> list[StatedRule]:
    """From up to `most` mentions that have any. `others` are those of other cases, in order."""
    names = sorted([*mentions, *others])
    each = (list(_Mention(text, span, others, names).rules()) for span in mentions[: 4 * most])
    return list(
        {rule[:2]: rule for rules in islice(filter(None, each), most) for rule in rules}.values()
    )


class _Mention:
    def __init__(self, text: str, span: Span, others: Sequence[Span], names: Sequence[Span]):
        self._text, self._span, self._others, self._names = text, span, others, names

    def rules(self) -> Iterator[StatedRule]:
        text, (first, last) = self._text, self._span
        start, end = sentence_around(text, first, reach=_LONGEST, unbroken=self._names)
        if not _is_whole(text, start, end) or _is_anothers(text[start:first]):
            return
        if supported := self._supported(start, end):
            yield from self._rule(*supported, 0.7)
            return
        if self._is_anothers_source(start, end):
            return
        listed = self._others_in(start, end)
        strength = 1 / (1 + listed)
        stated = _STATES.search(text, start, end)
        if stated and not _is_anothers(text[last : stated.end()]) and self._is_meant(stated, end):
            firm = 1 if _FIRM.match(stated["verb"]) else 0.8
            if end - stated.end() >= _SHORTEST and not _LEADS_IN.search(text, end - 80, end):
                yield from self._rule(start, end, strength * firm)
        if not listed:
            yield from self._following(start, end)

    def _is_anothers_source(self, start: int, end: int) -> bool:
        """Whether the sentence tells what some other court did with the case."""
        text, (first, last) = self._text, self._span
        if _WHERE.search(text, last, min(last + 15, end)):
            return False
        return bool(
            _MERELY_USED.search(text, start, first) or _IN_THE_PASSIVE.search(text, last, end)
        )

    def _is_meant(self, stated: re.Match[str], end: int) -> bool:
        """Whether the verb is this case's: "In A it was held that", or "held in A that"."""
        first, last = self._span
        if first > stated.end() or re.search(
            r"\b[Ww]e (?:\w+ ){0,2}$", self._text[last : stated.start()]
        ):
            return False
        between = self._text[last : stated.start()]
        return not (self._others_in(last, stated.end()) and len(between) > 250)

    def _supported(self, start: int, end: int) -> Span | None:
        """The proposition before "(See A v. B)" or a closing "[A v. B]"."""
        text, first = self._text, self._span[0]
        see = _SEE.search(text, max(first - 16, start), first)
        if not see:
            return None
        if not see[0].strip("([ ") and see.start() > start:
            # A name just before the bracket makes it that case's footnote.
            is_footnote = bisect_left(self._names, (start, 0)) < bisect_left(
                self._names, self._span
            )
            if is_footnote or text[self._span[1] : end].strip(".)] "):
                return None
        if see.start() - start >= _SHORTEST:
            return start, start + len(text[start : see.start()].rstrip())
        if see.start() > start or "\n" in text[max(start - 2, 0) : start]:
            return None
        before = sentence_around(text, max(start - 4, 0), reach=_LONGEST, unbroken=self._names)
        is_alone = before[1] <= start and not self._others_in(*before)
        return before if is_alone and _is_whole(text, *before) else None

    def _following(self, start: int, end: int) -> Iterator[StatedRule]:
        """What the next sentences go on to say of the case, until another is named."""
        text = self._text
        later = sentence_spans(text, end, end + _REACH, unbroken=self._names)
        for _ in range(_FOLLOWING):
            if _LEADS_IN.search(text, max(end - 80, start), end):
                lead = text[start:end]
                is_its = not _NOT_ITS_WORDS.search(lead) and not _is_anothers(lead[-150:])
                if is_its and _ANNOUNCES.search(lead):
                    items = _ITEMS.match(text, end, start + _LONGEST)
                    if items and not self._others_in(end, items.end()):
                        yield from self._rule(start, items.end(), 1.2)
                    else:
                        yield from self._quotation(later)
                return
            previous, (start, end) = end, next(later, (0, 0))
            if not end or self._others_in(start, end) or "\n" in text[previous:start]:
                return
            stated = _GOES_ON.match(text, start) and _STATES.search(text, start, end)
            if stated and end - stated.end() >= _SHORTEST and stated.start() - start < 120:
                if _is_anothers(lead := text[start : stated.end()]) or " we " in lead:
                    return
                if not _LEADS_IN.search(text, end - 80, end):
                    yield from self._rule(start, end, 0.9 if _FIRM.match(stated["verb"]) else 0.7)

    def _quotation(self, sentences: Iterator[Span]) -> Iterator[StatedRule]:
        """Its sentences, to its closing mark or the end of its first block that has prose."""
        text, pending, previous = self._text, None, 0
        strength = 0.95  # a court begins its quotation where the point is made
        for start, end in islice(sentences, _QUOTED):
            if (previous and "\n" in text[previous:start]) or self._others_in(start, end):
                return
            first = start if pending is None else pending
            closed = _CLOSES.search(text, max(end - 30, start), end)
            is_prose = end - start > 25 and not _LEADS_IN.search(text, max(end - 3, start), end)
            pending = first if is_prose and end - first < _ENOUGH and not closed else None
            if is_prose and pending is None and _is_whole(text, start, end):
                yield from self._rule(first, end, strength, quoted=True)
                strength = 0.75
            if closed:
                return
            previous = end if is_prose else 0

    def _rule(
        self, start: int, end: int, strength: float, quoted: bool = False
    ) -> Iterator[StatedRule]:
        words = self._text[start:end]
        if _SHORTEST <= len(words) <= _LONGEST and not _NO_RULE.search(words):
            general = min(len(_GENERAL.findall(words)), 3)
            strength *= (0.55 + 0.15 * general) * 0.6 ** len(_PARTICULAR.findall(words))
            yield StatedRule(start, end, self._span, quoted, strength)

    def _others_in(self, start: int, end: int) -> int:
        return bisect_left(self._others, (end, 0)) - bisect_left(self._others, (start, 0))


def _is_whole(text: str, start: int, end: int) -> bool:
    """False for a sentence that was cut short for its length."""
    return end - start <= _LONGEST or not text[end - 1].isalnum()


def _is_anothers(words: str) -> bool:
    """Whether these words give what follows to counsel or to the court below."""
    return bool(_NOT_THE_COURT.search(words) or _argues().search(words))


@cache
def _argues() -> re.Pattern[str]:
    return re.compile(
        rf"{speech_cues('counsel')}|\b(?i:reliance (?:is|was|has been) \w* ?placed)\b"
    )
