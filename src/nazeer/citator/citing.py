"""What a judgment cites and what cites it. Copies count once, and none cites itself."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from msgspec.structs import asdict

from nazeer.authorities import variants
from nazeer.authorities.citers import by_citer
from nazeer.authorities.clusters import series_of
from nazeer.authorities.describe import describe
from nazeer.citator.results import CitedCase, CitingCase, YearCount
from nazeer.citator.stored import cases_of
from nazeer.citator.treatment import decisive_passage
from nazeer.find.excerpts import Excerpts, excerpts_of
from nazeer.records import TREATMENT_KINDS, Reference
from nazeer.store.authorities import AuthorityInfo, Link
from nazeer.store.entry import DocInfo
from nazeer.store.protocol import Store


def cited(store: Store, info: DocInfo, excerpts: Excerpts) -> tuple[CitedCase, ...]:
    cites = store.parses([info.doc])[info.doc].cites
    links = {link.position: link for link in store.links_from([info.doc])}
    # The linker drops a reference to the judgment itself, which then looks like an unknown case.
    unlinked = {
        at: variants.number(variants.of_cite(c)) for at, c in enumerate(cites) if at not in links
    }
    rows, itself = variants.by_number(store, unlinked.values()), authority_info(store, info)
    groups: dict[int, list[Reference]] = {}
    for at, cite in enumerate(cites):
        row = rows.get(unlinked.get(at, 0))
        if not (row and itself and row.authority == itself.number):
            groups.setdefault(links[at].authority if at in links else -at, []).append(
                cite.reference
            )
    authorities = describe(store, dict.fromkeys(link.authority for link in links.values()))
    docs = {link.authority: link.cited for link in links.values() if link.cited}
    stored = cases_of(store, docs.values())
    found = []
    for number, references in groups.items():
        reference, case = merged(references), stored.get(docs.get(number, 0))
        found.append(
            CitedCase(
                case.id if case else None,
                reference.name,
                reference.citations,
                case,
                reference.treatment.kind if reference.treatment else None,
                decisive_passage(excerpts, reference),
                reference.spans,
                authorities.get(number),
                bool(reference.treatment and reference.treatment.reported),
                bool(reference.treatment and reference.treatment.partly),
            )
        )
    return tuple(found)


def authority_info(store: Store, info: DocInfo) -> AuthorityInfo | None:
    """A judgment's own authority, unless an unfinished add has yet to make it."""
    [number] = store.authority_of(np.array([info.doc], np.int64)).tolist()
    return store.authorities([number]).get(number)


def citers(store: Store, original: int) -> list[list[Link]]:
    """The links from each citing judgment: adverse ones first, then the latest first."""
    return by_citer(store, store.links_to([original]))


def by_year(store: Store, groups: Sequence[Sequence[Link]]) -> tuple[YearCount, ...]:
    """The earliest first. Undated judgments are left out."""
    infos = store.doc_infos(links[0].citing for links in groups)
    dated = [(day.year, links) for links in groups if (day := infos[links[0].citing].header.date)]
    years = Counter(year for year, _ in dated)
    adverse = Counter(year for year, links in dated if any(link.adverse for link in links))
    return tuple(YearCount(year, years[year], adverse[year]) for year in sorted(years))


def citing(store: Store, groups: Sequence[Sequence[Link]]) -> tuple[CitingCase, ...]:
    docs = [links[0].citing for links in groups]
    cases, parses, infos = cases_of(store, docs), store.parses(docs), store.doc_infos(docs)
    found = []
    for doc, links in zip(docs, groups, strict=True):
        positions = sorted(link.position for link in links)
        reference = merged([parses[doc].cites[at].reference for at in positions])
        passage = decisive_passage(excerpts_of(store, [infos[doc]])[doc], reference)
        treatment = reference.treatment
        found.append(
            CitingCase(
                **asdict(cases[doc]),
                treatment=treatment.kind if treatment else None,
                mentions=len(reference.spans),
                passage=passage,
                reported=bool(treatment and treatment.reported),
                partly=bool(treatment and treatment.partly),
            )
        )
    return tuple(found)


def cited_as(store: Store, info: DocInfo) -> tuple[str, ...]:
    """The citations by which others know a judgment, in series that its own header lacks."""
    authority, own = authority_info(store, info), set(map(series_of, info.header.citations))
    return tuple(c for c in authority.citations if series_of(c) not in own) if authority else ()


def merged(references: Sequence[Reference]) -> Reference:
    """Merge several references to the same case into one, with the most adverse treatment."""
    treatments = [each.treatment for each in references if each.treatment]
    return Reference(
        next((each.name for each in references if each.name), None),
        tuple(dict.fromkeys(citation for each in references for citation in each.citations)),
        tuple(sorted(span for each in references for span in each.spans)),
        min(treatments, key=lambda x: (TREATMENT_KINDS.index(x.kind), x.reported), default=None),
        next((each.year for each in references if each.year), None),
    )
