"""What the provision ranker needs to know of one version of a collection's statutes."""

from functools import cached_property

import numpy as np

from nazeer.compiled import F32, I64
from nazeer.index.store import Store
from nazeer.index.table import Table
from nazeer.rank import encoder
from nazeer.rank.plain import catalogue
from nazeer.records import Statute
from nazeer.results import StatuteResult

_MOST_ENCODED = 5000
"""Beyond this many statutes outside the catalogue, they are found by their words alone."""
_OPENING = 400
_known: dict[str, "Held"] = {}


class Held:
    def __init__(self, store: Store) -> None:
        self.handles: I64 = np.sort(np.fromiter(store.statutes(), np.int64))
        self.table = Table(self.handles)
        self.described: dict[int, StatuteResult] = {}
        """Provisions as results show them, before a situation adds its reasons."""
        self._others: tuple[I64, F32] | None = None

    @cached_property
    def renumbered(self) -> tuple[I64, I64]:
        """Pairs of handles: an old section, and a held one of the 2023 codes that replaces it."""
        if not len(self.handles):
            return self.handles, self.handles
        held = self.table.find(catalogue().new) >= 0
        return catalogue().old[held], catalogue().new[held]

    def vectors(self, store: Store) -> tuple[I64, F32]:
        """The handles and vectors of the statutes that the catalogue does not speak for."""
        if self._others is None:
            handles = np.setdiff1d(self.handles, np.r_[catalogue().handles, catalogue().new])
            handles = handles[: len(handles) * (len(handles) <= _MOST_ENCODED)]
            self._others = handles, encoder.remembered(_openings(store, handles))
        return self._others


def held(store: Store) -> Held:
    if (found := _known.get(store.version)) is None:
        if len(_known) > 8:
            _known.clear()
        found = _known[store.version] = Held(store)
    return found


def _openings(store: Store, handles: I64) -> list[str]:
    groups = [store.statutes()[handle] for handle in handles.tolist()]
    cards = store.cards([doc for group in groups for doc in group])
    docs = [min(group, key=lambda doc: cards[doc].digest) for group in groups]
    texts = store.texts(docs)
    return [
        f"{statute.heading or ''}. {texts[doc].decode()[:_OPENING]}"
        for doc in docs
        if isinstance(statute := cards[doc].document, Statute)
    ]
