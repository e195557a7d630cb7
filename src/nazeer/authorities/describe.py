"""Authorities as results name them."""

import datetime
from collections.abc import Iterable

import numpy as np

from nazeer.authorities import standing
from nazeer.law.forum import current_forum
from nazeer.results import Authority
from nazeer.store.protocol import Store


def describe(
    store: Store, numbers: Iterable[int], before: datetime.date | None = None
) -> dict[int, Authority]:
    """In the order given, without statements. With a date, only earlier citers are counted."""
    wanted = list(numbers)
    found = store.authorities(wanted)
    infos = [found[number] for number in wanted if number in found]
    citers = store.authority_features(np.array([i.number for i in infos], np.int64), before).citers
    warnings = standing.warnings(store, infos)
    ids = iter(store.ids([info.doc for info in infos if info.doc]))
    texts, forum = store.doc_infos([info.doc for info in infos if info.doc]), current_forum()
    return {
        info.number: Authority(
            key=info.key,
            id=(next(ids) or None) if info.doc else None,
            name=info.name,
            citations=info.citations,
            year=info.year,
            court=info.court,
            bench=info.bench,
            cited_by_count=int(count),
            warnings=warnings.get(info.number, ()),
            date=info.date,
            listed=info.listed,
            outcome=texts[info.doc].header.outcome if info.doc else None,
            binding=forum.binding(info.court),
        )
        for info, count in zip(infos, citers.tolist(), strict=True)
    }
