"""From everyday wording to the matters that it raises, and from those to provisions."""

from functools import cache

import numpy as np

from nazeer.cache import Arrays
from nazeer.index import encoder
from nazeer.index.bm25 import Query
from nazeer.index.hash_table import Table
from nazeer.index.postings import Postings
from nazeer.index.provisions import provision_id
from nazeer.index.segment import Segment
from nazeer.kernels import F32, I64, U32, Mask
from nazeer.law.catalogue import entries
from nazeer.law.matters import Matter, matters
from nazeer.rank.catalogue_index import bm25_scores, cached_from_tables, postings_arrays


class MatterIndex:
    def __init__(self) -> None:
        arrays = cached_from_tables("matters", _index)
        self.provision_ids: I64 = arrays["provision_ids"]
        self.table = Table(self.provision_ids)
        self.cites: F32 = arrays["cites"]
        """A row for each matter: how likely an adviser is to cite each provision for it."""
        self.log_commonness: F32 = arrays["log_commonness"]
        self._postings = Postings([Segment(arrays)], len(self.cites))

    def by_words(self, query: Query) -> F32:
        return bm25_scores(self._postings, query)

    def knows(self, keys: U32) -> Mask:
        return self._postings.doc_freqs(keys) > 0

    def by_meaning(self, vectors: F32) -> F32:
        """Each vector's cosine with each matter: half by its best phrasing, half by their mean."""
        arrays = _vectors()
        nearest = np.maximum.reduceat(vectors @ arrays["phrasings"].T, arrays["starts"], axis=1)
        return np.array((nearest + vectors @ arrays["means"].T) / 2, np.float32)


@cache
def matter_index() -> MatterIndex:
    return MatterIndex()


@cache
def _vectors() -> Arrays:
    return cached_from_tables(f"matter-vectors-{encoder.WEIGHTS}", _encode)


def _index() -> Arrays:
    cited = [[provision_id(*each) for each in matter.provisions] for matter in matters()]
    provision_ids = np.unique(np.concatenate(cited))
    cites = np.zeros((len(cited), len(provision_ids)), np.float32)
    for row, ids in zip(cites, cited, strict=True):
        row[provision_ids.searchsorted(ids)] = 1 / (1 + 0.7 * np.arange(len(ids)))
    return {
        **postings_arrays(list(map(_words_of, matters())), equal_lengths=False),
        "provision_ids": provision_ids,
        "cites": cites,
        "log_commonness": np.log([each.commonness for each in matters()], dtype=np.float32),
    }


def _words_of(matter: Matter) -> str:
    """Its own phrasings, and what the catalogue says of its first provision."""
    first = (each for each in entries() if (each.act, each.number) == matter.provisions[0])
    said = [text for each in first for text in (each.heading, each.plain or "", *each.examples)]
    return "\n".join([matter.name, *matter.phrasings, *said])


def _encode() -> Arrays:
    phrasings = encoder.encode([text for each in matters() for text in each.phrasings])
    starts = np.cumsum([0, *(len(each.phrasings) for each in matters()[:-1])])
    sums = np.add.reduceat(phrasings, starts)
    means = sums / np.linalg.norm(sums, axis=1, keepdims=True)
    return {"phrasings": phrasings, "starts": starts, "means": means}
