"""Keeping copies and citation links right as judgments come and go.

The outcome depends only on what is stored, never on the order of adding. Each step takes a batch
from one queue, may add to later queues, and is safe to repeat.
"""

import gc
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple

from nazeer.authorities import join, variants
from nazeer.authorities.duplicates import are_copies
from nazeer.authorities.resolve import precedes
from nazeer.cite.cases.match import may_warn
from nazeer.processes import Team
from nazeer.records import Header, Progress
from nazeer.store.authorities import AuthorityInfo, Link, Variant
from nazeer.store.entry import Cite, DocInfo, Parse
from nazeer.store.protocol import Queue, Writer

_BATCH = 4000
_BOILERPLATE = 40
"""A band that more judgments share than this comes from a form of words, not from a copy."""


class Step(NamedTuple):
    run: Callable[[Writer, Sequence[Any]], None]
    batch: int
    parallel: bool = False
    """It is safe to run beside its own kind."""


def link(writer: Writer, progress: Progress) -> None:
    """Do all the work that is queued."""
    waiting, done = writer.stats().unlinked, 0
    with Team() as team:
        for queue, step in steps(team).items():
            for batch in writer.queued(queue, step.batch):
                with _without_garbage_collection():
                    step.run(writer, batch)
                done += len(batch) if queue == "links" else 0
                progress("Linking citations", done, max(waiting, done))
            writer.clear(queue)


@contextmanager
def _without_garbage_collection() -> Iterator[None]:
    """A step needs most of its objects until it ends, so looking for cycles sooner is wasted."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def withdraw(writer: Writer, docs: Sequence[int]) -> None:
    """Queue what must be looked at again once these documents are removed or replaced."""
    parses, infos = writer.parses(docs), writer.doc_infos(docs)
    copies = {copy for info in infos.values() for copy in info.copies}
    writer.enqueue("copies", copies)
    writer.enqueue("documents", {*copies, *parses})
    writer.enqueue("links", {*copies, *(link.citing for link in writer.links_to(docs))})
    printed = ((doc, each) for doc in parses for each in _variants_of(infos[doc], parses[doc]))
    writer.enqueue("withdrawn", {f"{doc} {variants.number(each)}" for doc, each in printed})


def _group_copies(writer: Writer, docs: Sequence[int]) -> None:
    infos: dict[int, DocInfo] = {}
    parses: dict[int, Parse] = {}
    near: dict[int, list[Sequence[int]]] = {}

    def load(wanted: Iterable[int]) -> None:
        if missing := {doc for doc in wanted if doc not in parses}:
            parses.update(found := writer.parses(missing))
            infos.update(writer.doc_infos(found))

    def find_near(wanted: Iterable[int]) -> None:
        bands = {doc: parses[doc].bands for doc in wanted if doc in parses and doc not in near}
        postings = writer.postings(set().union(*bands.values())) if bands else {}
        shared = {band: sharing for band, sharing in postings.items() if len(sharing) > 1}
        for doc, own in bands.items():
            near[doc] = [
                shared[band]
                for band in shared.keys() & own
                if band == own[0] or len(shared[band]) <= _BOILERPLATE
            ]
        load({other for doc in bands for others in near[doc] for other in others})

    load(docs)
    find_near(docs)
    originals: dict[int, int] = {}
    for first in docs:
        if first in originals or first not in infos:
            continue
        group, seen = [first], {first}
        for doc in group:
            if others := set().union(*near[doc]) - seen:
                twins = [
                    o for o in others if are_copies(infos[doc], infos[o], parses[doc], parses[o])
                ]
                group += twins
                seen.update(twins)
                find_near(twins)
        best = min(group, key=lambda doc: _shortcomings(infos[doc], parses[doc]))
        originals.update(dict.fromkeys(group, best))
    moved = {doc: to for doc, to in originals.items() if infos[doc].original != to}
    writer.enqueue("documents", moved)
    writer.enqueue("links", moved)
    writer.set_originals(moved)


def _shortcomings(info: DocInfo, parse: Parse) -> tuple[int, int, str, str]:
    """Sorts the copy with the fullest header first. The id only orders identical texts."""
    header = info.header
    unknown = sum(not each for each in (header.title, header.court, header.date, header.citations))
    return unknown, -len(parse.cites), info.digest, info.document.id


def _variants_of(info: DocInfo, parse: Parse) -> list[Variant]:
    """Its own header, and each of its references."""
    return [variants.of_judgment(info), *map(variants.of_cite, parse.cites)]


def _forget_variants(writer: Writer, withdrawn: Sequence[str]) -> None:
    docs: dict[int, dict[int, int | None]] = defaultdict(dict)
    for doc, number in map(str.split, withdrawn):
        docs[int(number)][int(doc)] = None
    join.record(writer, {row.variant: docs[row.number] for row in writer.variants_with(docs)})


def _record_variants(writer: Writer, docs: Sequence[int], team: Team) -> None:
    parses = writer.parses(docs)
    infos = writer.doc_infos(parses)
    originals = writer.doc_infos({info.original for info in infos.values()})
    printed: dict[Variant, dict[int, int | None]] = defaultdict(dict)
    copy_of = {}
    for doc, info in infos.items():
        header, *_ = own = _variants_of(info, parses[doc])
        for variant in own:
            printed[variant][doc] = info.original
        if header != (original := variants.of_judgment(originals[info.original])):
            copy_of[header] = variants.number(original)
    join.record(writer, printed, copy_of, team)


def _link_judgments(writer: Writer, docs: Sequence[int]) -> None:
    parses = writer.parses(docs)
    infos = writer.doc_infos(parses)
    numbers = {
        doc: [variants.number(variants.of_cite(cite)) for cite in parse.cites]
        for doc, parse in parses.items()
    }
    rows = variants.by_number(writer, set().union(*numbers.values()))
    authorities = writer.authorities({row.authority for row in rows.values()})
    links: dict[int, list[Link]] = {}
    for doc, info in infos.items():
        links[doc] = []
        for position, (cite, number) in enumerate(
            zip(parses[doc].cites, numbers[doc], strict=True)
        ):
            cited = authorities.get(rows[number].authority) if number in rows else None
            if cited and cited.doc != info.original and precedes(cited, info.header):
                spans, treatment = cite.reference.spans, cite.reference.treatment
                new = Link(
                    doc,
                    position,
                    cited.number,
                    cited.doc,
                    spans,
                    treatment,
                    cite.quote,
                    cite.reference.aside,
                )
                # A link too doubtful to carry its warning is dropped, so that it cannot vote.
                if not new.adverse or _may_warn(cite, cited):
                    links[doc].append(new)
    writer.set_links(links)


def _may_warn(cite: Cite, cited: AuthorityInfo) -> bool:
    """Where a case has a header, that is the test. Citing courts' other citations may be wrong."""
    citations = cited.own_citations if cited.doc or cited.listed else cited.citations
    headers = (Header(name, cited.court, citations=citations) for name in cited.names or [None])
    return any(may_warn(cite.reference, cite.quote or "", header) for header in headers)


def steps(team: Team = join.ALONE) -> dict[Queue, Step]:
    """Each queue's step, in the order in which they must run."""
    return {
        "copies": Step(_group_copies, _BATCH, parallel=True),
        "withdrawn": Step(_forget_variants, 20 * _BATCH),
        "documents": Step(partial(_record_variants, team=team), 3 * _BATCH),
        "affected": Step(partial(join.join_affected, team=team), 50 * _BATCH),
        "variants": Step(partial(join.join_new, team=team), 15 * _BATCH),
        "authorities": Step(join.drop_unused, 20 * _BATCH),
        "links": Step(_link_judgments, _BATCH, parallel=True),
    }
