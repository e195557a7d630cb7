"""Builds the view of one stored document: its text, what it cites and what cites it."""

from msgspec.structs import asdict, replace

from nazeer.authorities.lookup import the_case
from nazeer.authorities.statements import SHOWN_STATEMENTS, Citers
from nazeer.citator import citing
from nazeer.citator.authority import show_authority
from nazeer.citator.opening import opening
from nazeer.citator.provision import cited_provisions, show_statute
from nazeer.citator.results import Shown, ShownJudgment
from nazeer.citator.stored import cases_of, infos_of, page_of
from nazeer.citator.treatment import cautions
from nazeer.cite.scan import scan
from nazeer.find.excerpts import excerpts_of
from nazeer.rank import build_results
from nazeer.rank.filters import NO_FILTERS
from nazeer.read.paragraphs import paragraphs
from nazeer.read.report_pages import page_at
from nazeer.records import Statute
from nazeer.store.protocol import Store


def show(store: Store, id: str, offset: int, limit: int) -> Shown:
    """By a document's id, or else by a key, citation or name that fits one case."""
    page = page_of(offset, limit)
    if not store.lookup([id]):
        number = the_case(store, id)
        doc = store.authorities([number])[number].doc
        if not (id := store.ids([doc])[0] if doc else ""):
            return show_authority(store, number, page)
    [info] = infos_of(store, [id])
    if isinstance(info.document, Statute):
        return show_statute(store, info, offset, limit)
    header, excerpts = info.header, excerpts_of(store, [info])[info.doc]
    text, body = excerpts.text, excerpts.body
    cited, citers = citing.cited(store, info, excerpts), citing.citers(store, info.original)
    authority = citing.authority_info(store, info)
    said = Citers(store, authority.number) if authority else None
    return ShownJudgment(
        **asdict(cases_of(store, [info.doc])[info.doc]),
        judges=header.judges,
        case_number=header.case_number,
        status=header.status,
        cited_as=citing.cited_as(store, info),
        copies=tuple(sorted(store.ids(info.copies))),
        head=text[:body],
        paragraphs=tuple(
            replace(each, page=page_at(excerpts.pages, each.start))
            for each in paragraphs(text, body)
        ),
        opinions=tuple(excerpts.opinions),
        voices=tuple(excerpts.voices),
        **opening(store, excerpts, citers)._asdict(),
        cites=tuple(each.id for each in cited if each.id),
        cited_by=tuple(store.ids([links[0].citing for links in citers])),
        cited=cited,
        cautions=cautions(cited, header.date),
        citing=citing.citing(store, citers[page]),
        offset=offset,
        provisions=cited_provisions(store, scan(text, header, body).provisions, header.date),
        scope=build_results.scope(store, NO_FILTERS),
        key=authority.key if authority else None,
        statements=said.statements(SHOWN_STATEMENTS) if said else (),
        pinpoints=said.pinpoints() if said else (),
        citations_by_year=citing.by_year(store, citers),
    )
