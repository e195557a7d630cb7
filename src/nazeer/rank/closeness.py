"""Whether each case and authority fits the situation closely, or is only the best that there is."""

from collections.abc import Iterable, Sequence

import numpy as np

from nazeer.index.hash_table import is_among
from nazeer.kernels import I64, Mask
from nazeer.rank.contract import Ranking
from nazeer.rank.retrieve import Evidence
from nazeer.results import Fit
from nazeer.store.protocol import Edges, Store


def are_close(evidence: Evidence, docs: I64) -> Mask:
    """A fair match is close if the collection has few better, whatever a filter leaves of them.

    A strong match is close anyway, and a weak one never is.
    """
    settings = evidence.settings
    kind = "own words" if evidence.is_own_words else evidence.kind.name.lower()
    strength = evidence.words.scores(docs) / np.float32(evidence.word_unit)
    leading = is_among(docs, evidence.voters[: settings.close_voters])
    least = np.where(leading, *settings.close_by_words[kind])
    if evidence.meaning:
        excess = evidence.meaning.excess(docs)
        encoded = ~np.isnan(excess)
        strength[encoded] += settings.close_meaning * excess[encoded]
        least[encoded] = np.where(leading[encoded], *settings.close_by_both[kind])
    close: Mask = strength >= least
    return close


def close_authorities(evidence: Evidence, numbers: I64, docs: I64, cited: Edges) -> set[int]:
    """Those whose stored text, in `docs`, is close, and those that a close voter cites."""
    stored = docs > 0
    own = numbers[stored][are_close(evidence, docs[stored])]
    from_close = are_close(evidence, evidence.voters).repeat(np.diff(cited.starts))
    return {*own.tolist(), *cited.targets[from_close].tolist()}


class Fits:
    """A result is close if it is named, is like the situation, or is cited by one that is."""

    def __init__(self, store: Store, ranking: Ranking, voters: I64, shown: Iterable[int]) -> None:
        """`shown` are the originals of the results that have a text."""
        self._docs: set[int] | None = None
        if ranking.are_close:
            docs = np.concatenate([voters, np.fromiter(shown, np.int64)])
            close = docs[ranking.are_close(docs)].tolist()
            self._docs, self._ids = set(close), set(store.ids(close))

    def __call__(self, doc: int | None, citers: Sequence[str], *, named: bool) -> Fit | None:
        if self._docs is None:
            return None
        is_close = named or doc in self._docs or not self._ids.isdisjoint(citers)
        return "close" if is_close else "loose"
