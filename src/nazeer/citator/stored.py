"""Looks up stored documents by id, and summarises judgments for lists."""

from collections.abc import Iterable, Sequence

from nazeer.authorities.benches import bench_sizes
from nazeer.citator.results import Case
from nazeer.errors import NotFoundError, UsageError
from nazeer.law.forum import current_forum
from nazeer.rank import build_results
from nazeer.store.entry import DocInfo
from nazeer.store.protocol import Store

MOST_IDS = 1000


def infos_of(store: Store, ids: Sequence[str]) -> list[DocInfo]:
    """The documents with these ids, in order and without repeats."""
    ids = [ids] if isinstance(ids, str) else list(dict.fromkeys(ids))
    if len(ids) > MOST_IDS:
        raise UsageError(f"Give at most {MOST_IDS:,} ids at once, not {len(ids):,}.")
    docs = store.lookup(ids)
    if missing := [id for id in ids if id not in docs]:
        raise NotFoundError(f"The collection has no document {', '.join(missing[:5])}.")
    infos = store.doc_infos(docs.values())
    return [infos[docs[id]] for id in ids]


def cases_of(store: Store, docs: Iterable[int]) -> dict[int, Case]:
    """A summary of each judgment. A copy has its original's warnings."""
    infos = store.doc_infos(docs)
    against = build_results.warnings(store, infos)
    benches, forum = bench_sizes(store, infos.values()), current_forum()
    cases = {}
    for doc, info in infos.items():
        header, warnings = info.header, against.get(doc, ())
        cases[doc] = Case(
            info.document.id,
            header.title,
            header.court,
            header.date,
            header.citations,
            warnings,
            benches[doc],
            header.outcome,
            forum.binding(header.court),
        )
    return cases


def page_of(offset: int, limit: int) -> slice:
    if offset < 0 or limit < 0:
        raise UsageError(f"The offset and limit must be at least 0, not {min(offset, limit)}.")
    return slice(offset, offset + limit)
