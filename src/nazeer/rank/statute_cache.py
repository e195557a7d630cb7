"""What the provision ranker needs to know of one version of a collection's statutes."""

from functools import cached_property

import numpy as np

from nazeer.index.hash_table import Table
from nazeer.kernels import F32, I64
from nazeer.rank import encoder
from nazeer.rank.catalogue_index import catalogue
from nazeer.records import Statute
from nazeer.results import StatuteResult
from nazeer.store.protocol import Store

_MOST_ENCODED = 5000
"""Beyond this many statutes outside the catalogue, they are found by their words alone."""
_OPENING = 400
_known: dict[str, "Held"] = {}


class Held:
    def __init__(self, store: Store) -> None:
        self.provision_ids: I64 = np.sort(np.fromiter(store.statutes(), np.int64))
        self.table = Table(self.provision_ids)
        self.described: dict[int, StatuteResult] = {}
        """Provisions as results show them, before a situation adds its reasons."""
        self._others: tuple[I64, F32] | None = None

    @cached_property
    def renumbered(self) -> tuple[I64, I64]:
        """Pairs of handles: an old section, and a held one of the 2023 codes that replaces it."""
        if not len(self.provision_ids):
            return self.provision_ids, self.provision_ids
        held = self.table.find(catalogue().new) >= 0
        return catalogue().old[held], catalogue().new[held]

    def vectors(self, store: Store) -> tuple[I64, F32]:
        """The handles and vectors of the statutes that the catalogue does not speak for."""
        if self._others is None:
            provision_ids = np.setdiff1d(
                self.provision_ids, np.r_[catalogue().provision_ids, catalogue().new]
            )
            provision_ids = provision_ids[
                : len(provision_ids) * (len(provision_ids) <= _MOST_ENCODED)
            ]
            self._others = provision_ids, encoder.remembered(_openings(store, provision_ids))
        return self._others


def held(store: Store) -> Held:
    if (found := _known.get(store.version)) is None:
        if len(_known) > 8:
            _known.clear()
        found = _known[store.version] = Held(store)
    return found


def _openings(store: Store, provision_ids: I64) -> list[str]:
    groups = [store.statutes()[provision_id] for provision_id in provision_ids.tolist()]
    infos = store.doc_infos([doc for group in groups for doc in group])
    docs = [min(group, key=lambda doc: infos[doc].digest) for group in groups]
    texts = store.texts(docs)
    return [
        f"{statute.heading or ''}. {texts[doc].decode()[:_OPENING]}"
        for doc in docs
        if isinstance(statute := infos[doc].document, Statute)
    ]
