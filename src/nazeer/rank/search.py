"""One search of a store, from the situation's text to results."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property

from nazeer.errors import NazeerError, NotFoundError, UsageError
from nazeer.formatting import NOTHING_CLOSE, count
from nazeer.index import encoder
from nazeer.index.analyser import tokens
from nazeer.index.bm25 import Query
from nazeer.rank import build_results, direct
from nazeer.rank.authority_results import Readers, authorities, read_now
from nazeer.rank.contract import Depth, Ranker, Ranking, Situation
from nazeer.rank.filters import index_filter_of
from nazeer.rank.leading import leading
from nazeer.rank.query import query_of
from nazeer.rank.snippets import PassageFinder
from nazeer.rank.statute_cache import StatuteCache
from nazeer.read.reading import Reading
from nazeer.records import Filters, Judgment, Provision, Task
from nazeer.results import Fit, Passage, RankedAuthority, Results
from nazeer.store.protocol import NO_FILTER, IndexFilter, Store
from nazeer.text.sentences import Span

LONGEST_SITUATION = 5_000_000
"""In characters: twice the longest judgment that we know of."""
_HOW_TO_ADD = "Add judgments with: nazeer add PATH, or nazeer fetch aila"
_ONLY_STORED = "Cases whose text is not in the collection are left out, as the filters need it."
_ALL_CITED = 100_000

OpenStore = Callable[[], AbstractContextManager[Store]]


def search(
    store: Store,
    open_store: OpenStore,
    statute_cache: StatuteCache,
    ranker: Ranker,
    text: str,
    top: int,
    filters: Filters,
    like: Sequence[str],
    *,
    go_direct: bool = False,
) -> Results:
    """`open_store` opens the store again, for passages and statements that are asked for later.

    With `go_direct`, a text that is only a name, a citation or a provision is taken as that.
    """
    if top < 1:
        raise UsageError(f"The number of results must be at least 1, not {top}.")
    index_filter, notes = index_filter_of(store, filters)
    provision = direct.only_provision(text) if go_direct else None
    situation = _situation(store, provision.text if provision else text, index_filter, like)
    ranking = ranker(store, situation, Depth(top, top, top))
    if provision:
        ranking = direct.to_provision(store, ranking, provision, index_filter, top)
    elif go_direct:
        ranking = direct.to_case(store, ranking, text, index_filter, top)
    stats = store.stats()
    if not stats.cases and not stats.statutes:
        if not len(ranking.provisions.docs):
            raise NazeerError(f"The collection is empty. {_HOW_TO_ADD}")
        notes += (f"The collection is empty, so these are built-in suggestions. {_HOW_TO_ADD}",)
    passages = _Passages(open_store, situation, ranking.query)
    cases = build_results.cases(store, ranking, filters, passages)
    # A name says nothing of which of the case's rules is wanted.
    readers = Readers(
        open_store, passages, None if ranking.direct == "case" else passages.relevance
    )
    if ranking.authorities and (filters.judge or filters.provision or filters.outcome):
        notes += (_ONLY_STORED,)
    ranked = authorities(store, ranking, cases, index_filter, top, readers)
    statutes = build_results.statutes(store, statute_cache.get(store), ranking)
    case_fits = {each.fit for each in cases} | {each.fit for each in ranked}
    provision_fits = {each.fit for each in statutes}
    if not ranking.direct and not ranking.notes:  # such a note says better why nothing fits
        notes = _nothing_close(case_fits, provision_fits, index_filter) + notes
    return Results(
        cases,
        statutes,
        build_results.scope(store, filters),
        notes + _notes(store, ranking),
        ranked,
        ranking.direct,
        ranking.understood,
        nothing_close=not ranking.direct and case_fits | provision_fits == {"loose"},
    )


def leading_authorities(
    store: Store, provision: Provision, top: int, within: IndexFilter = NO_FILTER
) -> tuple[RankedAuthority, ...]:
    """With their words read, for use after the store is closed."""
    ranking = leading(store, provision, top, within)

    def open_store() -> AbstractContextManager[Store]:
        return nullcontext(store)

    passages = _Passages(open_store, Situation("", tokens("").terms), ranking.query)
    readers = Readers(open_store, passages, passages.relevance)
    return tuple(map(read_now, authorities(store, ranking, (), within, top, readers)))


def _nothing_close(
    case_fits: set[Fit | None], provision_fits: set[Fit | None], index_filter: IndexFilter
) -> tuple[str, ...]:
    where = "in the collection" if index_filter == NO_FILTER else "that passes the filters"
    kinds = {f"no case {where}": case_fits, "no provision": provision_fits}
    lacking = " and ".join(kind for kind, fits in kinds.items() if fits == {"loose"})
    return (f"{NOTHING_CLOSE} {lacking} fits well. These are only the nearest.",) if lacking else ()


def run(
    store: Store,
    ranker: Ranker,
    text: str,
    task: Task,
    depth: int,
    index_filter: IndexFilter,
    note: Callable[[str], object],
) -> list[tuple[str, float]]:
    """Ids and scores for one task. It lists only stored documents, and every copy of each."""
    if depth < 1:
        raise UsageError(f"The depth must be at least 1, not {depth}.")
    if not getattr(store.stats(), task):
        raise NazeerError(f"The collection has no {task}. Add some with: nazeer add PATH")
    situation = _situation(store, text, index_filter, ())
    ranking = ranker(store, situation, Depth(depth, 0) if task == "cases" else Depth(0, _ALL_CITED))
    for each in _notes(store, ranking):
        note(each)
    if task == "cases":
        docs, scores = ranking.cases
        infos = store.doc_infos(docs.tolist())
        groups = [(doc, *infos[doc].copies) for doc in docs.tolist()]
    else:
        docs, scores = ranking.provisions
        stored = store.statutes()
        groups = [tuple(stored.get(provision_id, ())) for provision_id in docs.tolist()]
    rows = []
    for group, score in zip(groups, scores.tolist(), strict=True):
        if len(group) > 1:
            copies = sorted(
                store.doc_infos(group).values(), key=lambda c: (c.digest, c.document.id)
            )
            group = tuple(info.doc for info in copies)
        rows += [(doc, score) for doc in group]
    ids = store.ids([doc for doc, _ in rows[:depth]])
    return [(id, score) for id, (_, score) in zip(ids, rows, strict=False)]


def _notes(store: Store, ranking: Ranking) -> tuple[str, ...]:
    notes, stats = [], store.stats()
    if stats.unlinked:
        notes.append(
            f"An add has not finished, so the citations of {stats.unlinked:,} judgments are not "
            "yet counted. If it was interrupted, run it again."
        )
    waiting = ranking.are_close and encoder.installed() and stats.cases - store.count_vectors()
    if waiting:
        notes.append(
            f"Not yet encoded, and so found only by their words: {count(waiting, 'judgment')}. "
            "Unless that is under way, run: nazeer fetch model"
        )
    return *notes, *ranking.notes


def _situation(
    store: Store, text: str, index_filter: IndexFilter, like: Sequence[str]
) -> Situation:
    if len(text) > LONGEST_SITUATION:
        raise UsageError(f"The situation is longer than {LONGEST_SITUATION:,} characters.")
    if not like and (not text or text.isspace()):
        raise UsageError("The situation is empty. Describe what happened.")
    docs = []
    for id in like:
        info = next(iter(store.doc_infos(store.lookup([id]).values()).values()), None)
        if not info or not isinstance(info.document, Judgment):
            raise NotFoundError(f"The collection has no judgment {id}.")
        docs.append(info.original)
    return Situation(text, tokens(text).terms, index_filter, tuple(docs))


class _Passages:
    def __init__(self, open_store: OpenStore, situation: Situation, query: Query | None) -> None:
        self._open_store, self._situation, self._query = open_store, situation, query

    @cached_property
    def _finder(self) -> PassageFinder:
        with self._open_store() as store:
            if self._query and len(self._query.keys):
                return PassageFinder(store, self._query)
            terms = self._situation.terms
            if not len(terms):
                liked = store.texts(self._situation.like).values()
                terms = tokens(b"\n".join(liked).decode()).terms
            return PassageFinder(store, query_of(terms))

    def relevance(self, text: str) -> tuple[float, Sequence[Span]]:
        return self._finder.relevance(text)

    def __call__(self, doc: int, digest: str) -> Sequence[Passage]:
        """A judgment's passages, or none if it was removed or changed since the search."""
        with self._open_store() as store:
            info = store.doc_infos([doc]).get(doc)
            if not info or info.digest != digest or not isinstance(info.document, Judgment):
                return ()
            reading = Reading.of(info.document, store.texts([doc])[doc].decode())
            store.layouts([doc])[doc].fill(reading)
            return self._finder(reading)
