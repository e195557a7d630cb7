"""A provision: its text, its counterparts, and the leading cases that apply it."""

from collections.abc import Iterable, Sequence
from datetime import date

import numpy as np

from nazeer.authorities.provision_standing import discussions, standing
from nazeer.authorities.provision_texts import (
    Text,
    clause_of,
    is_current,
    is_partial,
    other_texts,
    read_texts,
    texts_of,
)
from nazeer.citator.results import CitedProvision, EarlierHeading, ShownProvision
from nazeer.citator.stored import page_of
from nazeer.cite.prefilter import find_anchors
from nazeer.cite.provisions.mentions import find_provisions, parse_provision
from nazeer.errors import UsageError
from nazeer.find.excerpts import excerpts_of
from nazeer.find.search import listed
from nazeer.index.provisions import counterparts, filter_keys, provision_id
from nazeer.law import catalogue
from nazeer.law.acts import canonical_act, label, normal_number, split_year, with_clause
from nazeer.law.codes import CRPC, EVIDENCE, IPC, corresponds_to
from nazeer.rank import build_results
from nazeer.rank.filters import NO_FILTERS
from nazeer.rank.leading import applying
from nazeer.rank.search import leading_authorities
from nazeer.records import Provision, Statute
from nazeer.results import Passage, RankedAuthority
from nazeer.store.entry import DocInfo
from nazeer.store.protocol import NO_FILTER, IndexFilter, Scored, Store

_REPLACED = (IPC, CRPC, EVIDENCE)
_MOST_LEADING = 10
_DISCUSSION = 1500
"""Mentions within this many characters are taken as one discussion of a provision."""


def named(text: str, act: str | None = None, number: str | None = None) -> Provision:
    if act and number:
        return Provision(canonical_act(act), *normal_number(number))
    first, *others = parse_provision(text or number or "")
    if any((each.act, each.number) != (first.act, first.number) for each in others):
        raise UsageError(f"'{text[:60]}' names several provisions. Give one.")
    if not first.act:
        raise UsageError(f"{label(None, first.number)} of which Act? Write it as '498A IPC'.")
    return first


def show_provision(store: Store, provision: Provision, offset: int, limit: int) -> ShownProvision:
    texts = texts_of(store, provision.act, provision.number)
    return _shown(store, provision, texts[0] if texts else None, texts, offset, limit)


def show_statute(store: Store, info: DocInfo, offset: int, limit: int) -> ShownProvision:
    statute = info.document
    assert isinstance(statute, Statute)
    provision = Provision(statute.act, statute.number or "")
    [[own]], texts = read_texts(store, [[info.doc]]), texts_of(store, statute.act, statute.number)
    return _shown(store, provision, own, texts, offset, limit)


def cited_provisions(
    store: Store, mentions: Iterable[Provision], on: date | None = None
) -> tuple[CitedProvision, ...]:
    """The distinct provisions in order of first mention, with the headings that they had `on`."""
    groups: dict[int | str, list[Provision]] = {}
    for each in mentions:
        key = provision_id(each.act, each.number) if each.act else each.number
        groups.setdefault(key, []).append(each)
    found = []
    for group in groups.values():
        act, number = group[0].act, group[0].number
        clauses = dict.fromkeys(each.clause for each in group)
        others = (
            [x for c in clauses for x in build_results.counterparts(act, number, c)] if act else []
        )
        texts = texts_of(store, act, number)
        statute = texts[0].statute if texts else None
        heading = getattr(statute, "heading", None) or catalogue.heading_of(act, number)
        earlier = _earlier_heading(act, number)
        found.append(
            CitedProvision(
                statute.id if statute else None,
                act,
                number,
                earlier.heading if earlier and on and on < earlier.until else heading,
                tuple(filter(None, clauses)),
                tuple((each.start, each.end) for each in group),
                tuple(dict.fromkeys(others)),
                act in _REPLACED,
            )
        )
    return tuple(found)


def _earlier_heading(act: str | None, number: str) -> EarlierHeading | None:
    found = catalogue.earlier_heading(act, number)
    return EarlierHeading(*found) if found else None


def _shown(
    store: Store,
    provision: Provision,
    text: Text | None,
    texts: Sequence[Text],
    offset: int,
    limit: int,
) -> ShownProvision:
    act, number, clause = provision.act, provision.number, provision.clause
    statute, earlier = text.statute if text else None, _earlier_heading(act, number)
    entry = next((e for e in catalogue.entries() if (e.act, e.number) == (act, number)), None)
    heading = (statute and statute.heading) or catalogue.heading_of(act, number)
    name = label(act, with_clause(number, clause)) if number else act
    (docs, scores), via_counterpart = applying(store, provision)
    # Judgments from before the section changed its subject are not its leading cases.
    in_time = IndexFilter(after=earlier.until) if earlier else NO_FILTER
    is_in_time = np.ones(len(docs), np.bool_)
    if earlier:
        is_in_time = np.isin(docs, store.docs_matching([filter_keys(provision)], in_time))
        order = np.argsort(~is_in_time, kind="stable")
        docs, scores, via_counterpart = docs[order], scores[order], via_counterpart[order]
    page = page_of(offset, limit)
    infos = store.doc_infos(docs[page].tolist())
    passages = {doc: _discussion(store, each, provision) for doc, each in infos.items()}
    notes = standing(store, provision, [text, *texts] if text else [])
    return ShownProvision(
        id=statute.id if statute else None,
        title=": ".join(filter(None, [name, heading])) or "Unnamed provision",
        act=act,
        number=number or None,
        clause=clause,
        heading=heading,
        text=text.words if text else None,
        identified=bool(statute and statute.identified),
        copies=tuple(
            each.statute.id for each in texts if statute and each.statute.id != statute.id
        ),
        plain_words=entry.plain if entry and (not statute or is_current(statute)) else None,
        corresponds_to=build_results.counterparts(act, number, clause) if act and number else (),
        replaced=act in _REPLACED,
        cited_count=int((~via_counterpart).sum()),
        counterpart_count=int(via_counterpart.sum()),
        cited_by=tuple(store.ids(docs.tolist())),
        cases=listed(store, Scored(docs[page], scores[page]), passages),
        via_counterpart=tuple(store.ids(docs[page][via_counterpart[page]].tolist())),
        offset=offset,
        scope=build_results.scope(store, NO_FILTERS),
        authorities=_authorities(store, provision, min(limit, _MOST_LEADING), in_time)
        if is_in_time.any() and limit and not offset
        else (),
        standing=notes,
        discussions=tuple(
            each for each in discussions(store, provision) if all(each.by != x.by for x in notes)
        ),
        as_of=statute.as_of if statute else None,
        history=statute.history if statute else (),
        cut_off=bool(text and is_partial(text, texts)),
        clause_text=clause_of(text.words, clause) if text else None,
        other_texts=other_texts(text, texts) if text else (),
        earlier_heading=earlier,
    )


def _authorities(
    store: Store, provision: Provision, top: int, within: IndexFilter
) -> tuple[RankedAuthority, ...]:
    """Courts cite older cases beside a provision, but those construed an earlier Act's."""
    acts = [provision.act, *(x.act for x in corresponds_to(provision.act, provision.number))]
    first = min(split_year(act or "")[1] or 0 for act in acts)
    found = leading_authorities(store, provision, top, within)
    return tuple(each for each in found if (each.year or first) >= first)


def _discussion(store: Store, info: DocInfo, provision: Provision) -> list[Passage]:
    """The passage where the judgment mentions the provision most densely."""
    excerpts = excerpts_of(store, [info])[info.doc]
    wanted = provision_id(provision.act or "", provision.number)
    anchors = find_anchors(excerpts.text, excerpts.body)
    spans = [
        (each.start, each.end)
        for each in find_provisions(excerpts.text, anchors, info.header.date)
        if each.act
        and (
            provision_id(each.act, each.number) == wanted
            or wanted in counterparts(each.act, each.number, each.clause)
        )
    ]
    if not spans:
        return []
    starts = np.sort([start for start, _ in spans])
    nearby = starts.searchsorted(starts + _DISCUSSION) - starts.searchsorted(starts - _DISCUSSION)
    return [excerpts.around(*sorted(spans)[int(nearby.argmax())], spans)]
