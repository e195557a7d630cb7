"""Whether each case and authority fits the situation closely, or is only the best that there is."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np
from msgspec.structs import replace

from nazeer.index.hash_table import is_among
from nazeer.kernels import I64, Mask
from nazeer.rank.contract import Ranking
from nazeer.rank.retrieve import Evidence
from nazeer.results import CaseResult, RankedAuthority
from nazeer.store.protocol import Edges, Store

R = TypeVar("R", bound=CaseResult | RankedAuthority)


def are_close(evidence: Evidence, docs: I64) -> Mask:
    """A fair match is close if the collection has few better, whatever a filter leaves of them.

    A strong match is close anyway, and a weak one never is.
    """
    settings = evidence.settings
    kind = "own words" if evidence.is_own_words else evidence.kind.name.lower()
    strength = evidence.words.scores(docs) / np.float32(evidence.word_unit)
    fair, strong = (np.full(len(docs), each) for each in settings.close_by_words[kind])
    if evidence.meaning:
        excess = evidence.meaning.excess(docs)
        encoded = ~np.isnan(excess)
        strength[encoded] += settings.close_meaning * excess[encoded]
        fair[encoded], strong[encoded] = settings.close_by_both[kind]
    leading = is_among(docs, evidence.voters[: settings.close_voters])
    close: Mask = strength >= np.where(leading, fair, strong)
    return close


def close_authorities(evidence: Evidence, numbers: I64, docs: I64, cited: Edges) -> set[int]:
    """Those whose stored text, in `docs`, is close, and those that a close voter cites."""
    stored = docs > 0
    own = numbers[stored][are_close(evidence, docs[stored])]
    from_close = are_close(evidence, evidence.voters).repeat(np.diff(cited.starts))
    return {*own.tolist(), *cited.targets[from_close].tolist()}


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
