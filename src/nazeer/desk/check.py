"""A draft's citations and quotations, against the collection."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from msgspec.structs import replace

from nazeer.cite.match import choose
from nazeer.cite.scan import scan
from nazeer.desk.citator import merged
from nazeer.desk.held import cases_of
from nazeer.desk.provision import cited_provisions
from nazeer.desk.quotes import Quote, quotes_in
from nazeer.desk.results import Case, CheckedCase, CitedProvision, DraftCheck, Quotation
from nazeer.desk.wording import Comparison, Wording, compare
from nazeer.errors import UsageError
from nazeer.find.excerpts import Excerpts, excerpts_of
from nazeer.index.resolve import trace
from nazeer.index.store import Store
from nazeer.index.terms import pair_keys, tokens
from nazeer.rank import present
from nazeer.rank.filters import NO_FILTERS
from nazeer.rank.search import LONGEST_SITUATION
from nazeer.records import Header, Reference
from nazeer.results import Results

_FOUND = ("exact", "repunctuated", "abridged")
_MOST_SOURCES = 5
"""Words that more judgments hold are a stock phrase, and have no one source."""
_TELLING_WORDS = 8
"""So many words together are not met by chance."""


def check(store: Store, search: Callable[[str, int], Results], text: str, top: int) -> DraftCheck:
    if len(text) > LONGEST_SITUATION:
        raise UsageError(f"The draft is longer than {LONGEST_SITUATION:,} characters.")
    if not text.strip():
        raise UsageError("The draft is empty.")
    if top < 0:
        raise UsageError(f"The number of authorities must be at least 0, not {top}.")
    found = scan(text)
    cases = _cases(store, found.references)
    provisions = cited_provisions(store, found.provisions)
    mentions = sorted((span, at) for at, case in enumerate(cases) for span in case.spans)
    checker = _Quotations(store, text, cases)
    checked = [(quote, checker(quote)) for quote in quotes_in(text, mentions)]
    quotations = tuple(quotation for _, quotation in checked if quotation)
    others = tuple((q.start, q.end) for q, quotation in checked if q.marked and not quotation)
    results = Results((), (), present.scope(store, NO_FILTERS))
    if top:
        results = _uncited(search, text, cases, provisions, top)
    return DraftCheck(
        cases, quotations, others, provisions, results.cases, results.statutes, results.scope,
        results.notes,
    )  # fmt: skip


def _cases(store: Store, references: Sequence[Reference]) -> tuple[CheckedCase, ...]:
    """Each is traced whole, then by its citation alone and its name alone, which should agree."""
    docs = trace(store, references, Header())
    by_citation = trace(store, [replace(each, name=None) for each in references], Header())
    by_name = trace(
        store, [replace(each, citations=(), year=None) for each in references], Header()
    )
    held = cases_of(store, filter(None, docs + by_citation + by_name))
    groups: dict[int, list[Reference]] = {}
    doubts: dict[int, str] = {}
    for at, reference in enumerate(references):
        doc, reported, namesake = docs[at], by_citation[at], by_name[at]
        if doc and doc == reported and not _could_name(store, reference, doc):
            doc = None
        key = doc or -at
        if reported and reported != doc:
            doubts[key] = f"In this collection that citation belongs to {_held(held[reported])}."
        elif namesake and not doc:
            doubts[key] = f"{_held(held[namesake])} has that name, but the citation does not fit."
        groups.setdefault(key, []).append(reference)
    found = []
    for key, group in groups.items():
        each, case = merged(group), held.get(key)
        id, warnings = (case.id, case.warnings) if case else (None, ())
        found.append(
            CheckedCase(id, each.name, each.citations, each.spans, case, warnings, doubts.get(key))
        )
    return tuple(found)


def _held(case: Case) -> str:
    known = [str(case.date or ""), *case.citations[:1]]
    return ", ".join(filter(None, [case.title or "Untitled", *known])) + f" [{case.id}]"


def _could_name(store: Store, reference: Reference, doc: int) -> bool:
    """Whether the name fits, granted that the citation is right. A short name always may."""
    cards = store.cards([doc, *store.cards([doc])[doc].copies]).values()
    granted = [replace(card.header, citations=reference.citations) for card in cards]
    return " v. " not in (reference.name or "") or bool(choose(reference, Header(), granted))


class _Quotations:
    def __init__(self, store: Store, text: str, cases: Sequence[CheckedCase]) -> None:
        self._store, self._text, self._cases = store, text, cases
        self._docs = store.lookup([case.id for case in cases if case.id])
        self._read = lru_cache(maxsize=16)(self._load)

    def __call__(self, quote: Quote) -> Quotation | None:
        """None for words that are neither given as a case's nor found in one."""
        if not quote.cases:
            return None
        words = self._text[quote.start : quote.end]
        near = [self._cases[at] for at in quote.cases]
        unchecked = Quotation(words, quote.start, quote.end, _name(near[0]), "not held", None)
        held = [(case, self._docs[case.id]) for case in near if case.id]
        if not quote.ascribed:
            for case, doc in held:
                best = self._compare(words, doc)
                if best[0].verdict != "not found" and len(words.split()) >= _TELLING_WORDS:
                    return self._result(replace(unchecked, case=_name(case)), *best)
            return None
        if not near[0].id:
            return unchecked
        best = self._compare(words, held[0][1])
        if best[0].verdict == "not found":
            for doc in dict.fromkeys([*(doc for _, doc in held[1:]), *self._sources(words)]):
                other, source = self._compare(words, doc)
                if other.verdict in _FOUND:
                    return self._result(unchecked, other._replace(verdict="elsewhere"), source)
        return self._result(unchecked, *best)

    def _compare(self, words: str, doc: int) -> tuple[Comparison, int]:
        """With the best of the judgment's copies."""
        copies = sorted(self._store.cards(self._copies(doc)).values(), key=lambda c: c.digest)
        tried = [(compare(words, self._read(d)[0]), d) for d in (doc, *(c.doc for c in copies))]
        return max(tried, key=lambda each: (each[0].likeness, each[0].verdict == "exact"))

    def _copies(self, doc: int) -> Sequence[int]:
        return self._store.cards([doc])[doc].copies

    def _sources(self, words: str) -> list[int]:
        """The few judgments that may hold these words, the earliest first."""
        pairs = pair_keys(tokens(words).terms)[:_TELLING_WORDS].tolist()
        docs = self._store.having([[key] for key in pairs]).tolist() if len(pairs) > 2 else []
        cards = self._store.cards(docs).values() if len(docs) <= _MOST_SOURCES else ()
        return [card.doc for card in sorted(cards, key=present.by_date)]

    def _result(self, quotation: Quotation, comparison: Comparison, doc: int) -> Quotation:
        span = comparison.span
        return replace(
            quotation,
            verdict=comparison.verdict,
            found=comparison.verdict in _FOUND,
            id=self._store.ids([doc])[0],
            passage=self._read(doc)[1].around(*span, [span]) if span else None,
            differences=comparison.differences,
        )

    def _load(self, doc: int) -> tuple[Wording, Excerpts]:
        excerpts = excerpts_of(self._store, self._store.cards([doc]).values())[doc]
        return Wording(excerpts.text), excerpts


def _name(case: CheckedCase) -> str:
    return case.name or "; ".join(case.citations)


def _uncited(
    search: Callable[[str, int], Results], text: str, cases: Sequence[CheckedCase],
    provisions: Sequence[CitedProvision], top: int,
) -> Results:  # fmt: skip
    ids = {case.id for case in cases}
    names = {(each.act, each.number) for each in provisions}
    names |= {(other.act, other.number) for each in provisions for other in each.corresponds_to}
    results = search(text, top + max(len(cases), len(names)))
    missed = [c for c in results.cases if not c.named and ids.isdisjoint((c.id, *c.copies))]
    statutes = [each for each in results.statutes if (each.act, each.number) not in names]
    return replace(
        results,
        cases=tuple(replace(case, passages=tuple(case.passages)) for case in missed[:top]),
        statutes=tuple(statutes[:top]),
    )
