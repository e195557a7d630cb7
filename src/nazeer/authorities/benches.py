"""The bench of a stored judgment that does not give its own: from a copy, or citing courts."""

from collections.abc import Iterable

import numpy as np

from nazeer.kernels import I64
from nazeer.store.entry import DocInfo, name_key
from nazeer.store.protocol import BenchFilter, Store

LARGEST_BENCH = 33
"""No filter looks for a larger one."""


def bench_sizes(store: Store, infos: Iterable[DocInfo]) -> dict[int, int | None]:
    sizes = {info.doc: info.header.bench for info in infos}
    if unknown := [doc for doc, size in sizes.items() if not size]:
        stated = _stated(store, np.array(unknown, np.int64)).tolist()
        sizes |= {doc: size or None for doc, size in zip(unknown, stated, strict=True)}
    return sizes


def bench_filter(store: Store, least: int) -> BenchFilter:
    keys = [name_key("bench", str(size)) for size in range(least, LARGEST_BENCH + 1)]
    unknown = store.docs_matching([[name_key("bench", "0")]])
    return BenchFilter(
        least, tuple(keys), tuple(unknown[_stated(store, unknown) >= least].tolist())
    )


def _stated(store: Store, docs: I64) -> I64:
    """The size of each judgment's authority's bench, or 0."""
    return store.authority_features(store.authority_of(docs)).benches if len(docs) else docs
