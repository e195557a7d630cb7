"""A draft's citations and quotations, against the collection."""

from collections.abc import Sequence
from contextlib import nullcontext
from functools import lru_cache

from msgspec.structs import replace

from nazeer.check.cases import checked_cases
from nazeer.check.quote_attribution import Attribution, attribute_quotes
from nazeer.check.quote_match import Comparison, Wording, blanked, compare
from nazeer.check.results import CheckedCase, DraftCheck, Quotation
from nazeer.check.voices import caution
from nazeer.citator.provision import cited_provisions
from nazeer.cite.scan import scan
from nazeer.errors import UsageError
from nazeer.find.excerpts import Excerpts, excerpts_of
from nazeer.index.analyser import pair_keys, tokens
from nazeer.rank import build_results
from nazeer.rank.authority_results import read_now
from nazeer.rank.contract import Depth, Ranker, Ranking, Situation
from nazeer.rank.filters import NO_FILTERS
from nazeer.rank.search import LONGEST_SITUATION, search
from nazeer.rank.statute_cache import StatuteCache
from nazeer.results import Results
from nazeer.store.protocol import Store

_FOUND = ("exact", "repunctuated", "abridged")
_MOST_SOURCES = 5
"""Words that occur in more judgments than this are a stock phrase, with no one source."""
_DISTINCTIVE_WORDS = 8
"""A run of this many words does not match by chance."""


def check(
    store: Store, statute_cache: StatuteCache, ranker: Ranker, text: str, top: int
) -> DraftCheck:
    """The draft's cases, quotations and provisions, and the `top` authorities that it omits."""
    if len(text) > LONGEST_SITUATION:
        raise UsageError(f"The draft is longer than {LONGEST_SITUATION:,} characters.")
    if not text.strip():
        raise UsageError("The draft is empty.")
    if top < 0:
        raise UsageError(f"The number of authorities must be at least 0, not {top}.")
    found = scan(text)
    cases = checked_cases(store, found.references)
    provisions = cited_provisions(store, found.provisions)
    mentions = sorted((span, at) for at, case in enumerate(cases) for span in case.spans)
    checker = _Quotations(store, text, cases)
    courts = [case.held.court if case.held else None for case in cases]
    checked = [(each.quote, checker(each)) for each in attribute_quotes(text, mentions, courts)]
    quotations = tuple(quotation for _, quotation in checked if quotation)
    others = tuple((q.start, q.end) for q, quotation in checked if q.marked and not quotation)
    results = Results((), (), build_results.scope(store, NO_FILTERS))
    if top:

        def rank(store: Store, situation: Situation, depth: Depth) -> Ranking:
            return ranker(store, situation._replace(cites=found), depth)

        cited = {(each.act, each.number) for each in provisions}
        cited |= {(other.act, other.number) for each in provisions for other in each.corresponds_to}
        wanted = top + max(len(cases), len(cited))
        results = search(
            store, lambda: nullcontext(store), statute_cache, rank, text, wanted, NO_FILTERS, ()
        )
        results = _uncited(results, {case.id for case in cases}, cited, top)
    return DraftCheck(
        cases,
        quotations,
        others,
        provisions,
        results.cases,
        results.statutes,
        results.scope,
        results.notes,
        results.authorities,
    )


class _Quotations:
    def __init__(self, store: Store, text: str, cases: Sequence[CheckedCase]) -> None:
        self._store, self._text, self._cases = store, text, cases
        self._docs = store.lookup([case.id for case in cases if case.id])
        self._read = lru_cache(maxsize=16)(self._load)
        self._read_courts = lru_cache(maxsize=4)(self._load_courts)

    def __call__(self, attribution: Attribution) -> Quotation | None:
        """The checked quotation, or None if it is neither attributed to a case nor found in one."""
        (start, end, _), words, sources, near = attribution

        def given_to(case: int) -> Quotation:
            name = _name(self._cases[case])
            return Quotation(self._text[start:end], start, end, name, "not held", None)

        if not sources:
            for case, doc in self._stored(near).items():
                best = self._compare(words, doc)
                if best[0].verdict != "not found" and len(words.split()) >= _DISTINCTIVE_WORDS:
                    return self._result(given_to(case), *best)
            return None
        tried = {case: self._compare(words, doc) for case, doc in self._stored(sources).items()}
        case = max(tried, key=lambda case: tried[case][0].rank, default=sources[0])
        if tried and tried[case][0].verdict != "not found":
            return self._cautioned(self._result(given_to(case), *tried[case]))
        if missing := [each for each in sources if each not in tried]:
            return given_to(missing[0])
        for doc in dict.fromkeys([*self._stored(near).values(), *self._sources(words)]):
            other, source = self._compare(words, doc)
            if other.verdict in _FOUND:
                return self._result(given_to(case), other._replace(verdict="elsewhere"), source)
        return self._result(given_to(case), *tried[case])

    def _stored(self, cases: Sequence[int]) -> dict[int, int]:
        return {case: self._docs[id] for case in cases if (id := self._cases[case].id)}

    def _compare(self, words: str, doc: int) -> tuple[Comparison, int]:
        """The best comparison with any of the judgment's copies, and that copy."""
        copies = sorted(self._store.doc_infos(self._copies(doc)).values(), key=lambda c: c.digest)
        tried = [(self._best_in(words, d), d) for d in (doc, *(c.doc for c in copies))]
        return max(tried, key=lambda each: (each[0].rank, self._is_courts(*each)))

    def _best_in(self, words: str, doc: int) -> Comparison:
        """A headnote, or counsel, often has the very words that the court goes on to use."""
        first = compare(words, self._read(doc)[0])
        if first.verdict == "not found" or self._is_courts(first, doc):
            return first
        courts = compare(words, self._read_courts(doc))
        is_as_good = courts.rank >= first.rank or courts.verdict in _FOUND
        return courts if is_as_good and self._is_courts(courts, doc) else first

    def _is_courts(self, comparison: Comparison, doc: int) -> bool:
        return comparison.span is not None and self._read(doc)[1].voice(*comparison.span) == "court"

    def _cautioned(self, quotation: Quotation) -> Quotation:
        start, end, passage = quotation.start, quotation.end, quotation.passage
        return replace(quotation, caution=passage and caution(self._text, start, end, passage))

    def _copies(self, doc: int) -> Sequence[int]:
        return self._store.doc_infos([doc])[doc].copies

    def _sources(self, words: str) -> list[int]:
        """The few judgments that may contain these words, the earliest first."""
        pairs = pair_keys(tokens(words).terms)[:_DISTINCTIVE_WORDS].tolist()
        docs = (
            self._store.docs_matching([[key] for key in pairs]).tolist() if len(pairs) > 2 else []
        )
        infos = self._store.doc_infos(docs).values() if len(docs) <= _MOST_SOURCES else ()
        return [info.doc for info in sorted(infos, key=build_results.by_date)]

    def _result(self, quotation: Quotation, comparison: Comparison, doc: int) -> Quotation:
        span = comparison.span
        passage = self._read(doc)[1].around(*span, [span]) if span else None
        return replace(
            quotation,
            verdict=comparison.verdict,
            found=comparison.verdict in _FOUND,
            id=self._store.ids([doc])[0],
            passage=passage,
            voice=passage.voice if passage and comparison.verdict != "not found" else None,
            differences=comparison.differences,
        )

    def _load(self, doc: int) -> tuple[Wording, Excerpts]:
        excerpts = excerpts_of(self._store, self._store.doc_infos([doc]).values())[doc]
        return Wording(excerpts.text, [at for at, _ in excerpts.numbers]), excerpts

    def _load_courts(self, doc: int) -> Wording:
        excerpts = self._read(doc)[1]
        others = [(each.start, each.end) for each in excerpts.voices if each.voice != "court"]
        text = blanked(excerpts.text, [(0, excerpts.body), *others])
        return Wording(text, [at for at, _ in excerpts.numbers])


def _name(case: CheckedCase) -> str:
    return case.name or "; ".join(case.citations)


def _uncited(
    results: Results, ids: set[str | None], names: set[tuple[str | None, str]], top: int
) -> Results:
    """The best results that are not among these cases and provisions, with their passages read."""
    missed = [c for c in results.cases if not c.named and ids.isdisjoint((c.id, *c.copies))]
    statutes = [each for each in results.statutes if (each.act, each.number) not in names]
    authorities = [each for each in results.authorities if not each.named]
    return replace(
        results,
        authorities=tuple(map(read_now, authorities[:top])),
        cases=tuple(replace(case, passages=tuple(case.passages)) for case in missed[:top]),
        statutes=tuple(statutes[:top]),
    )
