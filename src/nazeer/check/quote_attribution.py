"""Finds the cases to which a draft attributes each quotation, by the rules in docs/desk.md."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from nazeer.check.footnotes import MOST_SOURCES, CitingNote, citing_notes
from nazeer.check.quote_match import blanked
from nazeer.check.quotes import Quote, quotes_in
from nazeer.check.spans import Spans
from nazeer.check.speakers import CASE, is_anothers, is_the_courts
from nazeer.text.sentences import Span, sentence_spans, sentences

_MOST_NEAR = 4
_REACH = 1200
"""How far from a quotation its case may be named."""
_REFERRING = (
    r"referring\sto|following|relying\s(?:up)?on|considering|citing|including|contrary\sto|despite|"
    r"in\sspite\sof|notwithstanding|ignoring|overlooking|distinguishing|unlike"
)
_THE_DECISION = r"(?:the\s(?:decision|judgment|ruling|law|case)\s(?:laid\sdown\s)?(?:in|of)\s)?"
_ONLY_REFERRED_TO = re.compile(rf"(?i)\b(?:{_REFERRING})\s{_THE_DECISION}$")
_WHEREIN = re.compile(r"\W{0,12}(?:where(?:in)?|(?:in\s)?which)\b")
_LISTED = re.compile(
    r"(?i)\s*(?:\(?(?:at\s)?(?:para|p)\w*\.?\s?\d+\)?)?[\s,;]*(?:(?:and|or|&|as\swell\sas)\s)?"
    r"(?:(?:which\swas|as|again|also|later|see)\s){0,2}"
    r"(?:(?:followed|approved|affirmed|reiterated|following|citing|relying\s(?:up)?on)\s)?"
    rf"(?:in\s)?{_THE_DECISION}"
)
_SOURCE = re.compile(r"(?i)[\s,;:–—-]{0,4}(?:(?:see|per|vide)\s)?|\.?\s(?:see\s|per\s)?")
_BRACKETED_SOURCE = re.compile(
    r"(?i)[\s.,;:]{0,4}[(\[]\s?(?:(?:see|per|vide)\b[^()\[\]\n]{0,40}|the\s)?"
)
_SAID_IN = re.compile(
    r"(?i),?\s(?:(?!(?:and|but|while|whereas|yet)\b)[\w’']+\s){0,7}in\s(?:the\scase\sof\s)?"
)
_NEW_SENTENCE_GOES_ON = re.compile(r",?\s+[a-z]")
_WRAPPED = re.compile(r"(?<=[\w,]) ?\r?\n(?=[a-z]+\b(?![.)]))")
_BRACKET = re.compile(r"[.,]?\s{0,80}[(\[](?:[^()\[\]\n]|\([^()\n]{0,20}\)){1,200}[)\]]")
_MARKS = "\"“”'‘’> \t\r\n"


class Attribution(NamedTuple):
    quote: Quote
    words: str
    """Without footnote markers."""
    sources: tuple[int, ...]
    """The cases to which the draft plainly attributes it. It is a fault if it is in none."""
    near: tuple[int, ...]
    """The other cases named near it, the likeliest first."""
    lead: Span
    """The sentence that brings it in."""
    tail: Span
    """The rest of its sentence, or a bracket that follows it."""
    source: Span
    """The footnote that gives its source, or else from its case's name to its sentence."""

    def moved(self, by: int) -> "Attribution":
        lead, tail, source = ((a + by, b + by) for a, b in (self.lead, self.tail, self.source))
        return self._replace(quote=self.quote.moved(by), lead=lead, tail=tail, source=source)


class _Mention(NamedTuple):
    start: int
    end: int
    cases: tuple[int, ...]
    marker: bool = False
    note: Span = (0, 0)


def attribute_quotes(
    text: str, mentions: Sequence[tuple[Span, int]], courts: Sequence[str | None]
) -> list[Attribution]:
    """Each quotation in the text, with its cases.

    `mentions` are in order, each with the number of its case; `courts` are by that number.
    The body is read with its notes' cases at their markers, and then each note by itself.
    """
    notes = citing_notes(text, mentions)
    body = blanked(text, [span for note in notes for span in (note.marker, note.span)])
    named = [_Mention(*span, (case,)) for span, case in mentions]
    in_body = [each for each in named if body[each.start] == text[each.start]]
    in_body = sorted(in_body + _markers(body, notes, in_body))
    caseless = Spans(note.marker for note in notes if not note.cases)
    found = _Passage(body, in_body, courts, caseless).attributions()
    for start, end in dict.fromkeys(note.span for note in notes):
        own = named[bisect_left(named, (start,)) : bisect_left(named, (end,))]
        moved = [_Mention(each.start - start, each.end - start, each.cases) for each in own]
        passage = _Passage(text[start:end], moved, courts, Spans(()))
        found += [each.moved(start) for each in passage.attributions()]
    return sorted(found, key=lambda each: each.quote)


def _markers(body: str, notes: Sequence[CitingNote], named: Sequence[_Mention]) -> list[_Mention]:
    """A mention for each footnote marker, placed before its sentence's full stop.

    A marker straight after the name of the case that its note cites is left out.
    """
    markers = []
    for (start, _), note, cases in notes:
        before = bisect_left(named, (start,))
        name = named[before - 1] if before else None
        if cases and not (name and start - name.end < 3 and name.cases[0] in cases):
            start -= body[start - 1] == "."
            markers.append(_Mention(start, start, cases, marker=True, note=note))
    return markers


class _Passage:
    def __init__(
        self, text: str, mentions: list[_Mention], courts: Sequence[str | None], caseless: Spans
    ) -> None:
        """`caseless` are the markers of footnotes that cite no case."""
        self._caseless = caseless
        self._text, self._mentions, self._courts = text, mentions, courts
        quotes = quotes_in(text)
        self._quotes = [each for each in quotes if not each.is_short]
        self._short = [each for each in quotes if each.is_short]

    def attributions(self) -> list[Attribution]:
        """A quotation on the line below another, with no source of its own, goes on with it."""
        found: list[Attribution] = []
        for each in map(self._attribute, self._quotes):
            if found and not each.sources:
                between = self._text[found[-1].quote.end : each.quote.start]
                if "\n" in between and not between.strip(f"{_MARKS}.…"):
                    each = each._replace(sources=found[-1].sources)
            found.append(each)
        taken = Spans([x[:2] for x in self._mentions] + [x[:2] for x in self._quotes])
        short = (self._attribute(each) for each in self._short if not taken.touches(*each[:2]))
        return found + [each for each in short if each.sources]

    def _attribute(self, quote: Quote) -> Attribution:
        text, mentions = self._text, self._mentions
        words = text[quote.start : quote.end]
        # A marker may stand just inside the closing quotation mark.
        end = quote.start + len(words[: quote.sure_until - quote.start or None].rstrip(" ."))
        first, last = bisect_left(mentions, (quote.start,)), bisect_left(mentions, (end,))
        near = mentions[max(first - _MOST_NEAR, 0) : first][::-1]
        sources = self._named_before(first - 1, quote) if first else []
        is_closed = quote.sure_until == quote.end or "\n" not in words
        if is_closed and last < len(mentions) and mentions[last].start - end < _REACH:
            sources = self._named_after(last, quote, sources)
            if "\n" not in text[end : mentions[last].start]:
                near.append(mentions[last])
        given, around = _cases(sources), _cases(near)
        others = tuple(case for case in around if case not in given)
        lead = quote.start - len(self._sentence_to(quote.start)), quote.start
        source = self._source(sources, lead[0])
        return Attribution(quote, words, given, others, lead, self._tail(quote), source)

    def _source(self, sources: Sequence[_Mention], lead: int) -> Span:
        if note := next((each.note for each in sources if each.marker), None):
            return note
        start = min([lead, *(each.start for each in sources)])
        is_first = bisect_left(self._quotes, (start,)) == bisect_left(self._quotes, (lead,))
        return (start, lead) if is_first else (lead, lead)

    def _tail(self, quote: Quote) -> Span:
        end = quote.end + quote.marked
        if bracket := _BRACKET.match(self._text, end):
            return end, bracket.end()
        is_over = not quote.marked or self._text[quote.end - 1] == "."
        return end, end if is_over else end + len(self._sentence_from(end - 1)) - 1

    def _listed(self, at: int, way: int) -> list[_Mention]:
        """A mention, and those joined to it as in "A, B and C"."""
        listed = [self._mentions[at]]
        while len(listed) < MOST_SOURCES and 0 <= (at := at + way) < len(self._mentions):
            left, right = sorted((listed[-1], self._mentions[at]))
            between = self._text[left.end : min(right.start, left.end + 80)]
            if len(between) == 80 or "\n" in between or not _LISTED.fullmatch(between):
                break
            listed.append(self._mentions[at])
        return listed

    def _named_before(self, at: int, quote: Quote) -> list[_Mention]:
        """The cases named before a quotation, if the words between give it as theirs."""
        text, listed = self._text, self._listed(at, -1)
        first, named = listed[-1].start, listed[0].end
        referred = _ONLY_REFERRED_TO.search(text, max(first - 60, 0), first)
        if quote.start - named > _REACH or (referred and not _WHEREIN.match(text, named)):
            return []
        if listed[0].marker and self._caseless.touches(named, quote.start):
            return []
        # The full stop of "& Ors." may also end the sentence.
        between = _WRAPPED.sub(" ", text[named - (text[named - 1] == ".") : quote.start])
        paragraphs = [line for line in between.rstrip(_MARKS).split("\n") if line.strip()]
        following = [sentence for paragraph in paragraphs for sentence in sentences(paragraph)]
        court = self._courts[listed[0].cases[0]]
        if len(following) > 1:
            # The rule for 'A applies. The Court observed "…"'.
            lead, most = following[-1], 1 if listed[0].marker else 3
            leads = len(paragraphs) <= most and is_the_courts(lead)
        else:
            # The rule for 'In A it was held "…"'.
            lead, leads = f"{self._sentence_to(first)}{CASE}{''.join(paragraphs)}", True
            if lead.endswith("."):
                lead = self._sentence_from(quote.end + 1)
        return listed[::-1] if leads and not is_anothers(lead, court) else []

    def _named_after(self, at: int, quote: Quote, earlier: list[_Mention]) -> list[_Mention]:
        """The sources of a quotation, given the case named next and those that lead up to it."""
        text, listed, end = self._text, self._listed(at, 1), quote.end + quote.marked
        mention, lead = listed[0], self._sentence_to(quote.start)
        between = text[end : mention.start]
        beside = [r for r in earlier if not r.marker and quote.start - r.end <= len(lead)]
        if mention.marker:
            # The rule for '"…".[1]', with A in note 1.
            own = not between.strip(" .,;:") or (
                is_the_courts(lead) and len(between) <= len(self._sentence_from(end))
            )
            own = own and not is_anothers(lead, self._courts[mention.cases[0]])
            return listed + beside if own else earlier
        if len(between) > 80:
            return earlier
        if _BRACKETED_SOURCE.fullmatch(between):
            # The rule for '"…" (see A)'.
            return listed
        closed = "." in text[end - 2 : end + 1] or "\n" in between
        if closed and (earlier or _NEW_SENTENCE_GOES_ON.match(text, mention.end)):
            return earlier
        if earlier and self._has_its_own_quotation(listed[-1]):
            return earlier
        if _SOURCE.fullmatch(between):
            # The rule for '"…": A'.
            return listed
        # The rule for '"…", as was said in A'.
        return beside + listed if _SAID_IN.fullmatch(between) else earlier

    def _has_its_own_quotation(self, mention: _Mention) -> bool:
        following = bisect_left(self._quotes, (mention.end,))
        if following == len(self._quotes):
            return False
        rest, reach = self._sentence_from(mention.end), self._quotes[following].start - mention.end
        return reach <= len(rest) and bool(re.search(r"\b(?!and\b)[a-z]", rest[:reach]))

    def _sentence_to(self, end: int) -> str:
        """The sentence that leads up to an offset, which may be the one just ended."""
        before = self._text[max(end - _REACH, 0) : end]
        lead = before.rstrip(_MARKS)
        starts = [start for start, _ in sentence_spans(lead, lead.rfind("\n") + 1)]
        return before[starts[-1] if starts else len(lead) :]

    def _sentence_from(self, start: int) -> str:
        """The rest of the sentence from an offset."""
        line = self._text[start : start + _REACH].partition("\n")[0]
        return line[: next(sentence_spans(line), (0, 0))[1]]


def _cases(mentions: Sequence[_Mention]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(case for each in mentions for case in each.cases))[:MOST_SOURCES]
