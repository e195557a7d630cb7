"""The order of an exact search's matches. It depends on nothing but what is stored."""

from typing import NamedTuple

import numpy as np

from nazeer.find.plan import in_titles
from nazeer.find.results import Sort
from nazeer.index.analyser import analyser, pair_keys
from nazeer.index.bm25 import Query
from nazeer.index.exact import Node, Not, Phrase, TooBroadError, parts_of
from nazeer.kernels import F32, I64, Mask
from nazeer.records import Task
from nazeer.store.protocol import Store

_TITLE_WEIGHT, _CITER_WEIGHT = 3.0, 0.1
_WORD_IN_PHRASE = 0.2
"""Against each of its pairs of words."""
_ENDINGS = ("", "e", "y", "al", "ent", "ion", "ate")
"""Stems are hashed, so those of a prefix are guessed: "terminat*" has that of "terminate"."""


class Page(NamedTuple):
    total: int
    docs: I64
    scores: F32


def page_of(store: Store, kind: Task, node: Node, docs: I64, sort: Sort, page: slice) -> Page:
    """Of the copies of a judgment, or the texts of a provision, only one is counted and shown."""
    if not len(docs):
        return Page(0, docs, np.empty(0, np.float32))
    docs, originals = _one_copy_each(store, docs) if kind == "cases" else (docs, docs)
    ties, citers = store.doc_features(originals)
    scores = store.match(kind, _query(node)).scores(originals) + np.float32(1e-6)
    scores *= 1 + _CITER_WEIGHT * np.log1p(citers)
    if len(titled := _titled(store, kind, node)):
        scores[_among(docs, titled)] *= _TITLE_WEIGHT
    if kind == "statutes":
        return _provisions(store, docs, ties, scores, page)
    leading = -scores if sort == "relevance" else _key(store, docs, sort)
    if len(docs) > 4 * page.stop:
        kept = leading <= np.partition(leading, page.stop)[page.stop]
    else:
        kept = np.ones(len(docs), np.bool_)
    order = np.lexsort((ties[kept], -scores[kept], leading[kept]))[page]
    return Page(len(docs), docs[kept][order], scores[kept][order])


def cited_by(store: Store, docs: I64) -> F32:
    return store.authority_features(store.authority_of(docs)).citers


def _provisions(store: Store, docs: I64, provisions: I64, scores: F32, page: slice) -> Page:
    """A provision has the score of its best text, and is shown in its most current one."""
    from nazeer.authorities.provision_texts import read_texts

    order = np.lexsort((provisions, -scores))
    best = order[np.sort(np.unique(provisions[order], return_index=True)[1])]
    groups = [docs[provisions == each].tolist() for each in provisions[best[page]]]
    shown = np.array([texts[0].doc for texts in read_texts(store, groups)], np.int64)
    return Page(len(best), shown, scores[best[page]])


def _one_copy_each(store: Store, docs: I64) -> tuple[I64, I64]:
    """One doc of each group of copies, its original if that matched, and all their originals."""
    originals = store.originals(docs)
    if not len(copies := np.flatnonzero(docs != originals)):
        return docs, originals
    kept = docs == originals
    if len(copies := copies[~_among(originals[copies], docs)]):
        copies = copies[store.doc_features(docs[copies]).ties.argsort()]
        kept[copies[np.unique(originals[copies], return_index=True)[1]]] = True
    return docs[kept], originals[kept]


def _among(docs: I64, ordered: I64) -> Mask:
    found: Mask = ordered.take(ordered.searchsorted(docs), mode="clip") == docs
    return found


def _key(store: Store, docs: I64, sort: Sort) -> F32:
    """Undated judgments come last either way."""
    if sort == "cited":
        return -cited_by(store, docs)
    days = store.days(docs).astype(np.float32)
    return -days if sort == "newest" else np.where(days > 0, days, np.inf)


def _titled(store: Store, kind: Task, node: Node) -> I64:
    try:
        return store.exact(kind, in_titles(node))
    except TooBroadError:
        return np.empty(0, np.int64)


def _query(node: Node) -> Query:
    """The stems of the words sought, and the pairs within phrases, for the index that ranks."""
    weights: dict[int, float] = {}
    for phrase in _sought(node):
        weight, row = 1.0 if len(phrase.words) == 1 else _WORD_IN_PHRASE, list[int]()
        for word in phrase.words:
            forms = [word.text + ending for ending in (_ENDINGS if word.prefix else ("",))]
            terms = [term for term in analyser().terms_of(forms) if term]
            weights |= {term: max(weight, weights.get(term, 0)) for term in terms}
            row += terms[:1]
        if len(row) > 1:
            weights |= dict.fromkeys(pair_keys(np.array(row, np.uint32)).tolist(), 1.0)
    return Query(np.fromiter(weights, np.uint32), np.fromiter(weights.values(), np.float32))


def _sought(node: Node) -> list[Phrase]:
    if isinstance(node, Phrase):
        return [node] if node.field != "judge" else []
    return [] if isinstance(node, Not) else [p for part in parts_of(node) for p in _sought(part)]
