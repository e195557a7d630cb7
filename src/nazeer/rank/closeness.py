"""Whether each case and authority fits the situation closely, or is only the best that there is."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np
from msgspec.structs import replace

from nazeer.kernels import I64, Mask
from nazeer.rank.contract import Ranking
from nazeer.rank.retrieve import Evidence
from nazeer.results import CaseResult, RankedAuthority
from nazeer.store.protocol import Store

R = TypeVar("R", bound=CaseResult | RankedAuthority)


def are_close(evidence: Evidence, docs: I64) -> Mask:
    """By measures that do not depend on what else the collection has, or what a filter leaves."""
    settings = evidence.settings
    words = evidence.words.scores(docs) / np.float32(evidence.word_unit)
    close: Mask = words >= settings.close_by_words
    if evidence.meaning:
        excess = evidence.meaning.excess(docs)
        by_both = excess + settings.close_word_share * words >= settings.close_by_both
        close = np.where(np.isnan(excess), close, by_both)
    return close


def with_fit(store: Store, ranking: Ranking, results: Sequence[R]) -> tuple[R, ...]:
    """A result is close if it is named, is like the situation, or is cited by one that is."""
    if not ranking.are_close:
        return tuple(results)
    ids = {id for each in results for id in (each.id, *each.cited_by_similar) if id}
    infos = store.doc_infos(store.lookup(list(ids)).values()).values()
    are_close = ranking.are_close(np.array([info.original for info in infos], np.int64))
    close = {info.document.id for info, is_close in zip(infos, are_close, strict=True) if is_close}
    return tuple(
        replace(
            each,
            fit="close"
            if each.named or not close.isdisjoint((each.id, *each.cited_by_similar))
            else "loose",
        )
        for each in results
    )
