"""Gives each of a draft's quotations its verdict, or says that there was nothing to compare."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from nazeer.check.cases import DraftCase
from nazeer.check.quote_attribution import Attribution, attribute_quotes
from nazeer.check.quotes import is_long_enough, paragraphs_of
from nazeer.check.results import CheckedProvision, Quotation
from nazeer.check.sources import FOUND, Match, Sources
from nazeer.check.speakers import is_a_precedents, is_a_provisions
from nazeer.check.voices import caution
from nazeer.law.acts import label
from nazeer.store.protocol import Store
from nazeer.text.sentences import Span

_DISTINCTIVE_WORDS = 8
"""A run of this many words does not match by chance."""
_LONG_PASSAGE = 20
"""Words. Fewer, if they only resemble some text that is named nearby, may be from anywhere."""
_MOST_PROVISIONS = 3
_BEST_FIRST = (*FOUND, "altered", "not held", "not found")


class DraftQuote(NamedTuple):
    attribution: Attribution
    span: Span
    """Of the whole quotation, or of one of its paragraphs."""
    words: str
    checked: Quotation | None
    """None where it is tied to no source."""
    lacks_source: bool = False
    """It is given as a court's words, yet no case is cited for it."""


class Quotations:
    def __init__(
        self,
        store: Store,
        sources: Sources,
        text: str,
        cases: Sequence[DraftCase],
        provisions: Sequence[CheckedProvision],
    ) -> None:
        self._store, self._sources, self._text, self._cases = store, sources, text, cases
        self._provisions = sorted(
            ((start, each) for each in provisions if each.id for start, _ in each.spans),
            key=lambda each: each[0],
        )

    def __iter__(self) -> Iterator[DraftQuote]:
        cases = self._cases
        mentions = sorted((span, at) for at, x in enumerate(cases) for span in x.checked.spans)
        courts = [case.info.court if case.info else None for case in cases]
        done = 0
        for attribution in attribute_quotes(self._text, mentions, courts):
            if attribution.quote.start >= done:
                for each in self._by_paragraph(attribution):
                    done = each.span[1] if each.checked else done
                    yield each

    def _by_paragraph(self, attribution: Attribution) -> list[DraftQuote]:
        """The quotation whole if that fits, since paragraphs may be left out between others."""
        quote, words = attribution.quote, attribution.words
        if quote.is_short:
            return self._unless_found(attribution)
        whole = self._part(attribution, (0, len(words))) if quote.sure_until == quote.end else None
        spans = [span for span in paragraphs_of(words) if is_long_enough(words[slice(*span)])]
        if whole and (len(spans) < 2 or (whole.checked and whole.checked.found)):
            return [whole]
        parts: list[DraftQuote] = []
        for span in spans:
            part = self._part(attribution, span)
            if part.span[0] >= quote.sure_until and not part.checked:
                # It may be the draft's own prose. If it may not, it must not pass in silence.
                return parts + [part] * self._may_be_quoted(attribution, parts)
            parts.append(part)
        is_telling = any(each.checked and _has_source(each.checked) for each in parts)
        return [whole] if whole and not is_telling else parts

    def _unless_found(self, attribution: Attribution) -> list[DraftQuote]:
        """A few words need only be in the case. They have no one place, voice or origin."""
        span, words = attribution.quote[:2], attribution.words
        tried = [self._in_case(span, words, case) for case in attribution.sources]
        if any(each.found for each in tried):
            return []
        if any(each.secondhand or each.found is None for each in tried):
            return [DraftQuote(attribution, span, words, None)]
        missing = replace(tried[0], verdict="not found", passage=None, voice=None, differences=())
        return [DraftQuote(attribution, span, words, missing)]

    def _may_be_quoted(self, attribution: Attribution, above: Sequence[DraftQuote]) -> bool:
        """Whether words that match nothing stand where a case's words might."""
        lead = self._text[slice(*attribution.lead)]
        is_led = above or attribution.quote.set_off or ":" in lead[-80:]
        return attribution.quote.marked or bool(attribution.sources and is_led)

    def _part(self, attribution: Attribution, within: Span) -> DraftQuote:
        quote, sources, near = attribution.quote, attribution.sources, attribution.near
        span, words = (quote.start + within[0], quote.start + within[1]), attribution.words
        words = words[slice(*within)]
        is_sure = span[0] < quote.sure_until
        checked = self._ascribed(span, words, sources, near) if is_sure and sources else None
        if not (checked and _has_source(checked)):
            checked = self._from_provision(span, words, attribution.lead, is_sure) or checked
        lead = self._text[slice(*attribution.lead)]
        if not checked and not is_a_provisions(lead):
            checked = self._recognised(span, words, sources, near)
        if checked and checked.passage and checked.voice and checked.cited in sources:
            checked = replace(
                checked, caution=caution(self._text, quote.start, quote.end, checked.passage)
            )
        lacks_source = is_sure and not checked and is_a_precedents(lead)
        return DraftQuote(attribution, span, words, checked, lacks_source)

    def _ascribed(
        self, span: Span, words: str, sources: Sequence[int], near: Sequence[int]
    ) -> Quotation:
        tried = [self._in_case(span, words, case) for case in sources]
        best = min(tried, key=lambda each: _BEST_FIRST.index(each.verdict))
        if best.verdict != "not found":
            return best
        nearby = (info.doc for case in near if (info := self._cases[case].info) and info.doc)
        for doc in dict.fromkeys([*nearby, *self._sources.origins(words)]):
            comparison, copy = self._sources.in_copies(words, doc)[0]
            if comparison.verdict in FOUND:
                return self._filled(best, Match(comparison._replace(verdict="elsewhere"), copy))
        return best

    def _recognised(
        self, span: Span, words: str, sources: Sequence[int], near: Sequence[int]
    ) -> Quotation | None:
        """Words that are not plainly given as a case's, if they are too like its own for chance."""
        size = len(words.split())
        for case in (*sources, *near) if size >= _DISTINCTIVE_WORDS else ():
            tried = self._in_case(span, words, case)
            if tried.found or (_has_source(tried) and (case in sources or size >= _LONG_PASSAGE)):
                return tried
        return None

    def _in_case(self, span: Span, words: str, case: int) -> Quotation:
        cited, info = self._cases[case].checked, self._cases[case].info
        name = cited.name or "; ".join(cited.citations)
        unread = Quotation(self._text[slice(*span)], *span, name, "not held", None, cited=case)
        if info and info.doc and cited.id:
            own = self._sources.in_copies(words, info.doc)[0]
            if mended := self._sources.as_courts_quote(words, own, info.number):
                return replace(self._filled(unread, mended), voice=None, secondhand=True)
            return self._filled(unread, own)
        if info and (quoted := self._sources.quoted_from(words, info.number)):
            return replace(self._filled(unread, quoted[0]), voice=None, secondhand=True)
        return unread

    def _from_provision(
        self, span: Span, words: str, lead: Span, is_sure: bool
    ) -> Quotation | None:
        """The words as those of a stored provision that is named just before them."""
        first, last = (bisect_left(self._provisions, at, key=lambda x: x[0]) for at in lead)
        for _, provision in self._provisions[first:last][::-1][:_MOST_PROVISIONS]:
            [doc] = self._store.lookup([provision.id or ""]).values()
            match = self._sources.compare(_below_heading(words, provision.heading), doc)
            # Acts are amended, so a wording that judgments have is not called altered.
            is_altered = is_sure and match.comparison.verdict == "altered"
            is_altered &= len(words.split()) >= _DISTINCTIVE_WORDS
            if match.comparison.verdict in FOUND or (
                is_altered and not self._sources.containing(words)
            ):
                name = label(provision.act, provision.number)
                unread = Quotation(self._text[slice(*span)], *span, name, "not held", None)
                found = self._filled(unread, match)
                passage = found.passage and replace(found.passage, paragraph=None, voice=None)
                return replace(found, voice=None, passage=passage)
        return None

    def _filled(self, quotation: Quotation, match: Match) -> Quotation:
        comparison, passage = match.comparison, self._sources.passage(match)
        return replace(
            quotation,
            verdict=comparison.verdict,
            found=comparison.verdict in FOUND,
            id=self._store.ids([match.doc])[0],
            passage=passage,
            voice=passage.voice if passage and comparison.verdict != "not found" else None,
            differences=comparison.differences,
        )


def _below_heading(words: str, heading: str | None) -> str:
    """A stored provision keeps its number and heading apart from its text."""
    at = words.lower().find(heading.lower().rstrip("."), 0, len(heading) + 20) if heading else -1
    return words[at + len((heading or "").rstrip(".")) :] if at >= 0 else words


def _has_source(quotation: Quotation) -> bool:
    """Whether the words, or nearly these, are in the source that the draft gives."""
    return quotation.verdict in (*FOUND, "altered")
