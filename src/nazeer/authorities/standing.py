"""Whether an authority still stands: the warnings against it.

A judgment's words against a case are taken at no more than its court's power allows. What is not
known, such as a bench's size, never weakens a warning.
"""

import datetime
from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np
from msgspec.structs import replace

from nazeer.authorities.referrals import with_answers
from nazeer.authorities.resolve import identify
from nazeer.cite.treatment.citator_info import notes_in
from nazeer.law.courts import SUPREME_COURT, level_of
from nazeer.records import BAD_LAW, TREATMENT_KINDS, Reference, Treatment, TreatmentKind
from nazeer.results import CaseWarning
from nazeer.store.authorities import AuthorityInfo, Link
from nazeer.store.entry import DocInfo
from nazeer.store.protocol import Store

PUBLISHERS_NOTE = "negative treatment, says the publisher"
_ORDER: tuple[str, ...] = (*TREATMENT_KINDS, PUBLISHERS_NOTE)


def warnings(store: Store, infos: Iterable[AuthorityInfo]) -> dict[int, tuple[CaseWarning, ...]]:
    """For those that have any: the most adverse first, and a court's own act before reports."""
    authorities = {each.number: each for each in infos}
    found: dict[int, list[CaseWarning]] = {}
    for number, warning in (*_by_courts(store, authorities), *_by_publishers(store, authorities)):
        found.setdefault(number, []).append(warning)
    ordered = {
        number: sorted((_with_its_limit(x, each) for x in each), key=_gravity)
        for number, each in found.items()
    }
    return {
        number: tuple(with_answers(store, authorities[number], each))
        for number, each in ordered.items()
    }


def within_its_power(
    treatment: Treatment, doer: AuthorityInfo | None, case: AuthorityInfo
) -> TreatmentKind:
    """Only a higher court, or a larger bench of the same court, can overrule.

    An equal's disagreement is disapproval, and a lower court's is doubt.
    """
    kind, ours, theirs = (
        treatment.kind,
        level_of(doer.court) if doer else None,
        level_of(case.court),
    )
    if not doer or ours is None or theirs is None or ours > theirs or kind == "superseded":
        return kind
    if ours < theirs:
        return "doubted"
    if kind not in ("overruled", "reversed"):
        return kind
    if doer.court != case.court:
        return "disapproved"
    # A report is taken at its word, since the sizes of absent cases' benches are hearsay.
    is_no_larger = doer.bench and case.bench and doer.bench <= case.bench
    return (
        "disapproved" if kind == "overruled" and is_no_larger and not treatment.reported else kind
    )


def _with_its_limit(report: CaseWarning, others: Sequence[CaseWarning]) -> CaseWarning:
    """Reports often leave out a limit. The doer's own words decide, or else any report with one."""
    if not report.reported or report.partly or report.kind not in BAD_LAW:
        return report
    kinds = (report.kind, "disapproved") if report.kind == "overruled" else (report.kind,)
    if report.overruler_key:
        same = [x for x in others if x.kind in kinds and x.overruler_key == report.overruler_key]
    else:
        same = [x for x in others if x.kind == report.kind and not report.overruler]
    if own := [each for each in same if not each.reported]:
        return replace(report, partly=all(each.partly for each in own))
    return replace(report, partly=any(each.partly for each in same))


def _gravity(warning: CaseWarning) -> tuple[bool, int, bool, bool, datetime.date]:
    """What undoes the whole case comes before all that is limited."""
    stands = warning.kind not in BAD_LAW or warning.partly
    day = warning.date or datetime.date.max
    return stands, _ORDER.index(warning.kind), warning.reported, not warning.overruler, day


def _by_courts(
    store: Store, authorities: Mapping[int, AuthorityInfo]
) -> Iterator[tuple[int, CaseWarning]]:
    """One from each citing judgment. Its copies count as one."""
    links = store.adverse_to_authorities(list(authorities))
    if not links:
        return
    citing = store.doc_infos({link.citing for link in links})

    def order(link: Link) -> tuple[int, bool, str, str, int]:
        info, is_reported = citing[link.citing], bool(link.treatment and link.treatment.reported)
        kind = _ORDER.index(link.kind or PUBLISHERS_NOTE)
        return kind, is_reported, info.digest, info.document.id, link.position

    chosen: dict[tuple[int, int], Link] = {}
    for link in sorted((each for each in links if each.citing in citing), key=order):
        chosen.setdefault((link.authority, citing[link.citing].original), link)
    links = list(chosen.values())
    for link, doer in zip(links, _doers(store, links), strict=True):
        if warning := _warning(link, citing[link.citing], doer, authorities[link.authority]):
            yield link.authority, warning


def _doers(store: Store, links: Sequence[Link]) -> list[AuthorityInfo | None]:
    """The case that did each: the citing judgment itself, or the one that it names."""
    docs = np.array([link.citing for link in links], np.int64)
    numbers: list[int] = store.authority_of(docs).tolist()
    reports = {
        at: x.treatment for at, x in enumerate(links) if x.treatment and x.treatment.reported
    }
    naming = {links[at].citing for at, each in reports.items() if each.overruler is not None}
    cited = {(each.citing, each.position): each.authority for each in store.links_from(naming)}
    for at, each in reports.items():
        numbers[at] = (
            0 if each.overruler is None else cited.get((links[at].citing, each.overruler), 0)
        )
    infos = store.authorities(filter(None, numbers))
    return [infos.get(number) for number in numbers]


def _warning(
    link: Link, citing: DocInfo, doer: AuthorityInfo | None, case: AuthorityInfo
) -> CaseWarning | None:
    treatment, by = link.treatment, citing.header
    if not treatment or (treatment.by_lower_court and case.court == SUPREME_COURT):
        return None
    if treatment.kind == "recalled" and not _may_recall(doer, case, link.quote or ""):
        return None
    if treatment.reported and doer:
        # A case neither overrules itself nor a later one, so one of the two names was mistaken.
        if doer.number == case.number:
            return None
        if doer.date and case.date and doer.date < case.date:
            return None
        if doer.year and case.year and doer.year < case.year - 1:
            return None
    return CaseWarning(
        within_its_power(treatment, doer, case),
        citing.document.id,
        link.quote or "",
        by.title,
        by.court,
        by.date,
        treatment.reported,
        treatment.partly,
        (doer.name or next(iter(doer.citations), None)) if doer else None,
        doer.key if doer else None,
    )


def _may_recall(doer: AuthorityInfo | None, case: AuthorityInfo, quote: str) -> bool:
    """A court recalls only its own judgment, and the same parties may have had several."""
    from nazeer.cite.treatment.recalls import day_recalled

    if doer and doer.court and case.court and doer.court != case.court:
        return False
    return not case.date or day_recalled(quote) in (None, case.date)


def _by_publishers(
    store: Store, authorities: Mapping[int, AuthorityInfo]
) -> Iterator[tuple[int, CaseWarning]]:
    """From the notes in a stored judgment's own header, or in its copies'."""
    numbers = {each.doc: each.number for each in authorities.values() if each.doc}
    for doc, info in store.doc_infos(numbers).items():
        copies = (info, *store.doc_infos(info.copies).values()) if info.copies else (info,)
        statuses = sorted({each.header.status for each in copies if each.header.status})
        if negative := [each for each in statuses if each.lower().startswith("negative")]:
            yield numbers[doc], CaseWarning(PUBLISHERS_NOTE, None, negative[0], reported=True)
        for note in {x.citation: x for each in statuses for x in notes_in(each)}.values():
            [number] = identify(store, [Reference(None, (note.citation,), ())])
            later = store.authorities([number]).get(number) if number else None
            name, key = (later.name, later.key) if later else (None, None)
            yield (
                numbers[doc],
                CaseWarning(
                    note.kind,
                    None,
                    note.quote,
                    reported=True,
                    overruler=name or note.citation,
                    overruler_key=key,
                ),
            )
