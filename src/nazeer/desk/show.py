"""One held document, ready to read."""

from nazeer.cite.scan import scan
from nazeer.desk import citator
from nazeer.desk.held import cards_of, cases_of, page_of
from nazeer.desk.provision import cited_provisions, show_statute
from nazeer.desk.results import ShownJudgment, ShownProvision
from nazeer.find.excerpts import excerpts_of
from nazeer.index.store import Store
from nazeer.rank import present
from nazeer.rank.filters import NO_FILTERS
from nazeer.read.paragraphs import paragraphs
from nazeer.records import Statute


def show(store: Store, id: str, offset: int, limit: int) -> ShownJudgment | ShownProvision:
    page = page_of(offset, limit)
    [card] = cards_of(store, [id])
    if isinstance(card.document, Statute):
        return show_statute(store, card, offset, limit)
    header, excerpts = card.header, excerpts_of(store, [card])[card.doc]
    text, body = excerpts.text, excerpts.body
    cited, citers = citator.cited(store, card, excerpts), citator.citers(store, card.original)
    return ShownJudgment(
        id=id,
        title=header.title,
        court=header.court,
        date=header.date,
        citations=header.citations,
        warnings=cases_of(store, [card.doc])[card.doc].warnings,
        judges=header.judges,
        case_number=header.case_number,
        status=header.status,
        cited_as=citator.cited_as(store, card, citers),
        copies=tuple(sorted(store.ids(card.copies))),
        head=text[:body],
        paragraphs=tuple(paragraphs(text, body)),
        cites=tuple(each.id for each in cited if each.id),
        cited_by=tuple(store.ids([links[0].citing for links in citers])),
        cited=cited,
        citing=citator.citing(store, citers[page]),
        offset=offset,
        provisions=cited_provisions(store, scan(text, header, body).provisions),
        scope=present.scope(store, NO_FILTERS),
    )
