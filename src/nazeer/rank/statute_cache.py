"""What the provision ranker derives from the stored statutes, once for each version of a store."""

from collections import defaultdict
from functools import cached_property

import numpy as np

from nazeer.cache import cached_arrays
from nazeer.index import encoder
from nazeer.index.hash_table import Table
from nazeer.kernels import F32, I64
from nazeer.rank.catalogue_index import catalogue
from nazeer.records import Statute
from nazeer.results import StatuteResult
from nazeer.store.protocol import Store

_MOST_ENCODED = 5000
"""Beyond this many statutes outside the catalogue, they are found by their words alone."""
_ENCODED_CHARACTERS = 400


class StoredStatutes:
    def __init__(self, store: Store) -> None:
        self.version = store.version
        self.provision_ids: I64 = np.sort(np.fromiter(store.statutes(), np.int64))
        self.table = Table(self.provision_ids)
        self.described: dict[int, StatuteResult] = {}
        """Provisions as results show them, before a search adds its score and reasons."""
        self._encoded: tuple[I64, F32] | None = None

    @cached_property
    def renumbered(self) -> tuple[I64, I64]:
        """Pairs of ids: an old section, and a stored one of the 2023 codes that replaces it."""
        if not len(self.provision_ids):
            return self.provision_ids, self.provision_ids
        stored = self.table.find(catalogue().new) >= 0
        return catalogue().old[stored], catalogue().new[stored]

    def vectors(self, store: Store) -> tuple[I64, F32]:
        """The ids and the encoder's vectors of the statutes that are not in the catalogue."""
        if self._encoded is None:
            ids = np.setdiff1d(
                self.provision_ids, np.r_[catalogue().provision_ids, catalogue().new]
            )
            ids = ids if len(ids) <= _MOST_ENCODED else ids[:0]
            self._encoded = ids, _encode(store, ids)
        return self._encoded


class StatuteCache:
    """A Collection has one of these. It keeps the StoredStatutes of the latest version read."""

    def __init__(self) -> None:
        self._latest: StoredStatutes | None = None

    def get(self, store: Store) -> StoredStatutes:
        latest = self._latest
        if not latest or latest.version != store.version:
            latest = self._latest = StoredStatutes(store)
        return latest


def _encode(store: Store, provision_ids: I64) -> F32:
    """Vectors are cached on disk by Act, so that adding one Act does not encode the rest again."""
    groups = [store.statutes()[provision_id] for provision_id in provision_ids.tolist()]
    infos = store.doc_infos([doc for group in groups for doc in group])
    docs = [min(group, key=lambda doc: infos[doc].digest) for group in groups]
    texts, by_act = store.texts(docs), defaultdict[str | None, dict[int, str]](dict)
    for row, doc in enumerate(docs):
        if isinstance(statute := infos[doc].document, Statute):
            opening = texts[doc].decode()[:_ENCODED_CHARACTERS]
            by_act[statute.act][row] = f"{statute.heading or ''}. {opening}"
    vectors = np.zeros((len(docs), encoder.DIMENSIONS), np.float32)
    for openings in by_act.values():
        vectors[list(openings)] = _cached_vectors(list(openings.values()))
    return vectors


def _cached_vectors(texts: list[str]) -> F32:
    recipe = repr((encoder.MODEL, encoder.WEIGHTS, texts)).encode()
    return cached_arrays("statutes", recipe, lambda: {"vectors": encoder.encode(texts)})["vectors"]
