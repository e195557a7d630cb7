"""The judgments that cite an authority. Copies count once."""

import datetime
from collections.abc import Iterable

from nazeer.store.authorities import Link
from nazeer.store.protocol import Store


def by_citer(
    store: Store, links: Iterable[Link], before: datetime.date | None = None
) -> list[list[Link]]:
    """One authority's links, by citing judgment: adverse ones first, then the latest first."""
    by_doc: dict[int, list[Link]] = {}
    for link in links:
        by_doc.setdefault(link.citing, []).append(link)
    infos = store.doc_infos(by_doc)

    def order(doc: int) -> tuple[bool, int, bool, str, str]:
        info = infos[doc]
        day = (info.header.date or datetime.date.min).toordinal()
        approves = not any(link.adverse for link in by_doc[doc])
        return approves, -day, doc != info.original, info.digest, info.document.id

    chosen: dict[int, list[Link]] = {}
    for doc in sorted(infos, key=order):
        if not before or (infos[doc].header.date or before) < before:
            chosen.setdefault(infos[doc].original, by_doc[doc])
    return list(chosen.values())
