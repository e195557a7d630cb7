"""The warnings against an authority."""

import datetime
from collections.abc import Iterable

from nazeer.results import CaseWarning
from nazeer.store.authorities import AuthorityInfo, Link
from nazeer.store.protocol import Store


def warnings(store: Store, infos: Iterable[AuthorityInfo]) -> dict[int, tuple[CaseWarning, ...]]:
    """For those that have any: the publisher's note, then the courts' words by date."""
    authorities = list(infos)
    found: dict[int, dict[tuple[str, int], CaseWarning]] = {}
    numbers = {each.doc: each.number for each in authorities if each.doc}
    for doc, info in store.doc_infos(numbers).items():
        for each in (info, *store.doc_infos(info.copies).values()) if info.copies else (info,):
            if (status := each.header.status) and status.lower().startswith("negative"):
                note = CaseWarning("negative treatment, says the publisher", None, status)
                found[numbers[doc]] = {("", 0): note}
    if links := store.adverse_to_authorities([each.number for each in authorities]):
        citing = store.doc_infos({link.citing for link in links})

        def order(link: Link) -> tuple[datetime.date, str, str, int]:
            info = citing[link.citing]
            return (
                info.header.date or datetime.date.max,
                info.digest,
                info.document.id,
                link.position,
            )

        for link in sorted(links, key=order):
            info, kind = citing[link.citing], link.kind or ""
            by = info.header
            warning = CaseWarning(
                kind, info.document.id, link.quote or "", by.title, by.court, by.date
            )
            found.setdefault(link.authority, {}).setdefault((kind, info.original), warning)
    return {number: tuple(each.values()) for number, each in found.items()}
