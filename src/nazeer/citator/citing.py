"""What a judgment cites and what cites it. Copies count once, and none cites itself."""

import datetime
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import asdict

from nazeer.authorities.resolve import resolve
from nazeer.citator.results import CitedCase, CitingCase, Span
from nazeer.citator.stored import cases_of
from nazeer.cite.cases.reporters import report_of
from nazeer.find.excerpts import Excerpts, excerpts_of
from nazeer.records import Reference
from nazeer.results import Passage
from nazeer.store.entry import DocInfo
from nazeer.store.protocol import Link, Store

_MAX_CITERS = 200
"""This many citing judgments are enough to show which reporter citations are in use."""


def cited(store: Store, info: DocInfo, excerpts: Excerpts) -> tuple[CitedCase, ...]:
    cites = store.parses([info.doc])[info.doc].cites
    targets = {link.position: link.cited for link in store.links_from([info.doc])}
    # The linker drops a reference to the judgment itself, which then looks like one not stored.
    unlinked = [at for at in range(len(cites)) if at not in targets]
    resolved = resolve(store, [(info.header, cites[at]) for at in unlinked])
    own = {
        at for at, to in zip(unlinked, resolved, strict=True) if to and to.original == info.original
    }
    groups: dict[int, list[Reference]] = {}
    for at, cite in enumerate(cites):
        if at not in own:
            groups.setdefault(targets.get(at, -at), []).append(cite.reference)
    stored = cases_of(store, targets.values())
    found = []
    for doc, references in groups.items():
        reference, case = merged(references), stored.get(doc)
        found.append(
            CitedCase(
                case.id if case else None,
                reference.name,
                reference.citations,
                case,
                reference.treatment.kind if reference.treatment else None,
                _passage(excerpts, reference),
                reference.spans,
            )
        )
    return tuple(found)


def citers(store: Store, original: int) -> list[list[Link]]:
    """The links from each citing judgment: adverse ones first, then the latest first."""
    by_doc: dict[int, list[Link]] = {}
    for link in store.links_to([original]):
        by_doc.setdefault(link.citing, []).append(link)
    infos = store.doc_infos(by_doc)

    def order(doc: int) -> tuple[bool, int, bool, str, str]:
        info = infos[doc]
        day = (info.header.date or datetime.date.min).toordinal()
        approves = not any(link.kind for link in by_doc[doc])
        return approves, -day, doc != info.original, info.digest, info.document.id

    chosen: dict[int, list[Link]] = {}
    for doc in sorted(by_doc, key=order):
        chosen.setdefault(infos[doc].original, by_doc[doc])
    return list(chosen.values())


def citing(store: Store, groups: Sequence[Sequence[Link]]) -> tuple[CitingCase, ...]:
    docs = [links[0].citing for links in groups]
    cases, parses, infos = cases_of(store, docs), store.parses(docs), store.doc_infos(docs)
    found = []
    for doc, links in zip(docs, groups, strict=True):
        positions = sorted(link.position for link in links)
        reference = merged([parses[doc].cites[at].reference for at in positions])
        passage = _passage(excerpts_of(store, [infos[doc]])[doc], reference)
        treatment = reference.treatment.kind if reference.treatment else None
        case, mentions = asdict(cases[doc]), len(reference.spans)
        found.append(CitingCase(**case, treatment=treatment, mentions=mentions, passage=passage))
    return tuple(found)


def cited_as(store: Store, info: DocInfo, groups: Sequence[Sequence[Link]]) -> tuple[str, ...]:
    """The citations that courts use for a judgment, commonest first, where they agree on it."""
    links = [link for links in groups[:_MAX_CITERS] for link in links]
    parses = store.parses({link.citing for link in links})
    uses = Counter(
        citation
        for link in links
        for citation in parses[link.citing].cites[link.position].reference.citations
    )
    agreed = {each for each, doc in store.citation_aliases(uses).items() if doc == info.original}
    return _one_per_series(sorted(agreed, key=lambda each: (-uses[each], each)), info)


def _one_per_series(citations: Sequence[str], info: DocInfo) -> tuple[str, ...]:
    """Keep one citation for each series of reports, since a second is a misprint."""
    by_series: dict[str, str] = {}
    for citation in (*info.header.citations, *citations):
        by_series.setdefault(report_of(citation).series, citation)
    return tuple(each for each in by_series.values() if each not in info.header.citations)


def merged(references: Sequence[Reference]) -> Reference:
    """Merge several references to the same case into one."""
    return Reference(
        next((each.name for each in references if each.name), None),
        tuple(dict.fromkeys(citation for each in references for citation in each.citations)),
        tuple(sorted(span for each in references for span in each.spans)),
        next((each.treatment for each in references if each.treatment), None),
        next((each.year for each in references if each.year), None),
    )


def _passage(excerpts: Excerpts, reference: Reference) -> Passage:
    treatment = reference.treatment
    span: Span = (treatment.start, treatment.end) if treatment else reference.spans[0]
    return excerpts.around(*span, reference.spans)
