"""Cases as a document to hand in names them: in one style, with one citation, and no ids."""

import datetime
from collections import defaultdict
from collections.abc import Iterable

from msgspec.structs import replace

from nazeer.authorities.describe import describe
from nazeer.authorities.keys import citation_order
from nazeer.citator import citing
from nazeer.citator.results import ShownProvision
from nazeer.citator.stored import cases_of
from nazeer.formatting import day, verdict_of
from nazeer.law.acts import label, with_clause
from nazeer.results import Authority, CaseWarning, Passage
from nazeer.store.entry import DocInfo
from nazeer.store.protocol import Store
from nazeer.text.titles import tidy_name, title_of

_UNTITLED = "Untitled judgment"


def authority_of(store: Store, info: DocInfo) -> Authority:
    """A stored judgment under its usual name, since a header's title may be misspelt or cut."""
    case, known = cases_of(store, [info.doc])[info.doc], citing.authority_info(store, info)
    if known:
        authority = describe(store, [known.number])[known.number]
    else:
        citations = tuple(sorted(case.citations, key=citation_order))
        authority = Authority("", None, None, citations, None, case.court, case.bench, 0)
    return replace(
        authority,
        id=case.id,
        name=authority.name or (case.title and tidy_name(case.title)),
        date=case.date or authority.date,
        warnings=case.warnings,
    )


def name_of(case: Authority) -> str:
    return case.name or (_UNTITLED if case.id else "Unnamed case")


def citation_of(case: Authority) -> str:
    """The citation that a lawyer would give first. With none known, its court and date."""
    if case.citations:
        return case.citations[0]
    return _decided(case.court, case.date) or str(case.year or "")


def cited(case: Authority, place: str = "") -> str:
    """As in "Alpha v. Beta, (2004) 1 SCC 3, para 5"."""
    return ", ".join(filter(None, [name_of(case), citation_of(case), place]))


def place_of(passage: Passage) -> str:
    if passage.paragraph:
        return f"para {passage.paragraph}"
    return f"page {passage.page}" if passage.page else ""


def joined_places(places: Iterable[str]) -> str:
    """As in "paras 2, 5; footnote 3", from "para 2", "footnote 3" and "para 5"."""
    numbers = defaultdict(list)
    for kind, number in (each.split(" ", 1) for each in dict.fromkeys(places) if each):
        numbers[kind].append(number)
    return "; ".join(f"{kind}{'s' * (len(n) > 1)} {', '.join(n)}" for kind, n in numbers.items())


def provision_name(provision: ShownProvision) -> str:
    """Without its heading."""
    if not provision.act or not provision.number:
        return provision.title
    return label(provision.act, with_clause(provision.number, provision.clause))


def warning_of(warning: CaseWarning) -> str:
    """The warning's kind and source, without its quotation."""
    title = title_of(warning.title, "an untitled judgment")
    decided = _decided(warning.court, warning.date)
    overruler = warning.overruler and tidy_name(warning.overruler)
    source = f"{title} ({decided})" if decided else title
    words = verdict_of(replace(warning, overruler=overruler), source)
    return words[:1].upper() + words[1:]


def _decided(court: str | None, date: datetime.date | None) -> str:
    return ", ".join(filter(None, [court, day(date, "")]))
