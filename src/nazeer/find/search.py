"""One exact search of a store, from the expression to results."""

import re
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import chain, pairwise

import numpy as np
from msgspec.structs import replace

from nazeer.errors import UsageError
from nazeer.find.candidates import Candidates
from nazeer.find.excerpts import Excerpts
from nazeer.find.expression import parse, written
from nazeer.find.results import Found
from nazeer.find.verify import Outcome, Verifier
from nazeer.find.words import END, FIRST, LABEL, START, TEXT_SHIFT
from nazeer.index.bm25 import K1, B, idf
from nazeer.kernels import F32, F64, I64
from nazeer.rank import build_results
from nazeer.rank.contract import Ranking
from nazeer.rank.filters import NO_FILTERS, index_filter_of
from nazeer.rank.snippets import PASSAGES
from nazeer.records import Document, Filters, Judgment
from nazeer.results import CaseResult, Passage
from nazeer.store.entry import DocInfo
from nazeer.store.protocol import Scored, Store

_BATCH = 64
_MEAN_LENGTH = 20_000
"""Of a judgment, in bytes."""
_TITLE_WORDS, _TITLE_WEIGHT = 12, 20
_CITER_WEIGHT = 0.1
_WINDOW = 260
"""The most bytes from a passage's first hit to its last."""
_SMALL_OPERATOR = re.compile(r'"[^"]*"|“[^”]*”|(?<=\s)(or|not)(?=\s)')


def find(store: Store, expression: str, top: int, offset: int, filters: Filters) -> Found:
    if top < 1:
        raise UsageError(f"The number of results must be at least 1, not {top}.")
    if offset < 0:
        raise UsageError(f"The offset must be at least 0, not {offset}.")
    verifier = Verifier(parse(expression))
    index_filter, notes = index_filter_of(store, filters)
    if not store.stats().cases:
        notes += ("The collection has no judgments. Add some with: nazeer add PATH",)
    if small := next(filter(None, _SMALL_OPERATOR.findall(expression)), None):
        notes += (f'"{small}" was sought as a word. The operator is {small.upper()}.',)
    docs, scores = _ranked(store, *_matches(store, verifier, store.docs_matching((), index_filter)))
    page = Scored(docs[offset : offset + top], scores[offset : offset + top])
    passages: dict[int, Sequence[Passage]] = {}
    for doc, info in store.doc_infos(page.docs.tolist()).items():
        data = store.texts([doc])[doc]
        passages[doc] = _passages(data, info.document, _verify(store, verifier, {doc: data}).hits)
    cases, scope = listed(store, page, passages), build_results.scope(store, filters)
    return Found(len(docs), cases, offset, written(verifier.node), scope, notes)


def listed(
    store: Store, ranked: Scored, passages: Mapping[int, Sequence[Passage]]
) -> tuple[CaseResult, ...]:
    """Results for exactly these docs. One that is a copy gets its original's warnings."""
    docs = ranked.docs.tolist()
    infos = store.doc_infos(docs)
    originals = store.doc_infos({info.original for info in infos.values()})
    against = build_results.warnings(store, originals)
    cases = build_results.cases(store, Ranking(ranked), NO_FILTERS, lambda doc, _: passages[doc])
    return tuple(
        replace(case, passages=tuple(case.passages), warnings=against.get(infos[doc].original, ()))
        for doc, case in zip(docs, cases, strict=True)
    )


def originals_of(store: Store, docs: I64) -> I64:
    if not store.stats().copies:
        return docs
    infos = store.doc_infos(docs.tolist())
    return np.array([infos[doc].original for doc in docs.tolist()], np.int64)


def _matches(store: Store, verifier: Verifier, docs: I64) -> tuple[I64, F64]:
    """Those of the docs that meet the expression, each with a BM25 of its literal hits."""
    candidates = Candidates(store, docs)
    met, possible = candidates.bounds(verifier.node)
    doc_freqs = np.array([candidates.possible(each).sum() for each in verifier.phrases], np.int64)
    weights, scores = idf(doc_freqs, len(docs)), np.zeros(len(docs))
    unread = np.flatnonzero(possible & ~met)
    batches = [unread[start : start + _BATCH] for start in range(0, len(unread), _BATCH)]
    read = _read(store, [docs[batch].tolist() for batch in batches])
    for places, found in zip(batches, read, strict=True):
        texts = {doc: found[doc] for doc in docs[places].tolist()}
        outcome = _verify(store, verifier, texts)
        met[places] = outcome.met
        scores[places] = _bm25(outcome.hits, np.array(list(map(len, texts.values()))), weights)
    return docs[met], scores[met]


def _read(store: Store, batches: Sequence[list[int]]) -> Iterator[Mapping[int, bytes]]:
    """Unpacking texts takes nearly as long as scanning them, so it runs one batch ahead."""
    with ThreadPoolExecutor(1) as pool:
        futures = (pool.submit(store.texts, batch) for batch in batches)
        for future, _ in pairwise(chain(futures, [None])):
            assert future
            yield future.result()


def _verify(store: Store, verifier: Verifier, texts: Mapping[int, bytes]) -> Outcome:
    docs = list(texts)
    infos = cache(lambda: store.doc_infos(docs))
    return verifier(list(texts.values()), lambda at: _body(infos()[docs[at]]))


def _body(info: DocInfo) -> int:
    return info.document.body if isinstance(info.document, Judgment) else 0


def _bm25(hits: I64, sizes: I64, weights: F32) -> F64:
    texts, positions = np.divmod(hits[:, FIRST], 1 << TEXT_SHIFT)
    gains = np.where(positions <= _TITLE_WORDS, _TITLE_WEIGHT, 1)
    cells = texts * len(weights) + hits[:, LABEL]
    counts = np.bincount(cells, gains, len(sizes) * len(weights)).reshape(len(sizes), -1)
    norms = K1 * (1 - B + B * sizes / _MEAN_LENGTH)
    scores: F64 = (counts / (counts + norms[:, None]) * weights).sum(axis=1)
    return scores


def _ranked(store: Store, docs: I64, scores: F64) -> Scored:
    """Order by score, boosted by citation count. Of a judgment's copies, only the best is kept."""
    originals = originals_of(store, docs)
    citers = store.doc_features(originals).citers
    scores = (scores + 1e-6) * (1 + _CITER_WEIGHT * np.log1p(citers))
    order = np.lexsort((docs != originals, store.doc_features(docs).ties, -scores))
    order = order[np.sort(np.unique(originals[order], return_index=True)[1])]
    return Scored(docs[order], scores[order].astype(np.float32))


def _passages(data: bytes, document: Document, hits: I64) -> list[Passage]:
    """The windows with the most distinct phrases, favouring those that are not yet shown."""
    excerpts = Excerpts.of(document, data.decode())
    hits = hits[hits[:, START].argsort(kind="stable")]
    starts, labels = hits[:, START], np.unique(hits[:, LABEL], return_inverse=True)[1]
    lines = np.append(np.flatnonzero(np.frombuffer(data, np.uint8) == 10), len(data))
    ends = starts.searchsorted(np.minimum(starts + _WINDOW, lines[lines.searchsorted(starts)]))
    every = np.arange(len(hits))
    places = [np.flatnonzero(labels == label) for label in range(labels.max(initial=-1) + 1)]
    present_in = [own.searchsorted(ends) > own.searchsorted(every) for own in places]
    usable = np.where(starts < len(excerpts.text[: excerpts.body].encode()), 0.01, 1.0)
    gains, passages = np.ones(len(places)), list[Passage]()
    while len(passages) < PASSAGES and usable.any():
        at = int((usable * (gains @ present_in + 0.01 * (ends - every))).argmax())
        near = hits[(abs(starts - starts[at]) < 3 * _WINDOW)]
        origin = int(near[0, START])
        before = len(data[:origin].decode())
        first, last, *marks = (
            before + len(data[origin:offset].decode())
            for offset in (starts[at], hits[at : ends[at], END].max(), *near[:, START:LABEL].flat)
        )
        passage = excerpts.around(first, last, zip(marks[::2], marks[1::2], strict=True))
        if all(passage.end <= other.start or passage.start >= other.end for other in passages):
            passages.append(passage)
        gains[labels[at : ends[at]]] = 0.2
        usable[(starts > starts[at] - _WINDOW) & (every < ends[at])] = 0
    return passages
