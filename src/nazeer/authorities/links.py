"""Keeping copies and citation links right as judgments come and go.

The outcome depends only on what is stored, never on the order of adding. Each step takes a batch
from one queue, may add to later queues, and is safe to repeat or to run beside its own kind.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from nazeer.authorities.duplicates import are_copies
from nazeer.authorities.resolve import resolve
from nazeer.cite.cases.match import may_warn
from nazeer.records import Progress
from nazeer.store.entry import Cite, DocInfo, Parse, citation_key, seeker_key
from nazeer.store.protocol import Link, Queue, Writer

_BATCH = 4000
_BOILERPLATE = 40
"""A band that more judgments share than this comes from a form of words, not from a copy."""


def link(writer: Writer, progress: Progress) -> None:
    """Do all the work that is queued."""
    waiting, done = writer.stats().unlinked, 0
    for queue, (step, size) in STEPS.items():
        for batch in writer.queued(queue, size):
            step(writer, batch)
            done += len(batch) if queue == "documents" else 0
            progress("Linking citations", done, max(waiting, done))
        writer.clear(queue)


def withdraw(writer: Writer, docs: Sequence[int]) -> None:
    """Queue what must be looked at again once these documents are removed or replaced."""
    parses, infos = writer.parses(docs), writer.doc_infos(docs)
    writer.enqueue("copies", {copy for info in infos.values() for copy in info.copies})
    writer.enqueue("titles", {key for parse in parses.values() for key in parse.titles})
    incoming = writer.links_to(docs)
    citing = writer.parses({link.citing for link in incoming})
    cites = [cite for parse in parses.values() for cite in parse.cites]
    cites += [citing[link.citing].cites[link.position] for link in incoming]
    citations = {each for cite in cites for each in cite.reference.citations}
    writer.enqueue("citations", citations)
    # A replaced judgment keeps its doc, so its aliases may not change though links were lost.
    aliases = writer.citation_aliases(citations)
    writer.enqueue("aliases", {each for each, doc in aliases.items() if doc in infos})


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
    writer.enqueue("titles", {key for doc in originals for key in parses[doc].titles})
    writer.enqueue("documents", moved)
    writer.set_originals(moved)


def _shortcomings(info: DocInfo, parse: Parse) -> tuple[int, int, str, str]:
    """Sorts the copy with the fullest header first. The id only orders identical texts."""
    header = info.header
    unknown = sum(not each for each in (header.title, header.court, header.date, header.citations))
    return unknown, -len(parse.cites), info.digest, info.document.id


def _link_by_title(writer: Writer, titles: Sequence[int]) -> None:
    keys = set(titles)
    docs = writer.linked_postings(map(seeker_key, keys))
    _relink(writer, docs, lambda cite, _: not keys.isdisjoint(cite.keys))


def _link_documents(writer: Writer, docs: Sequence[int]) -> None:
    _relink(writer, docs, lambda _cite, _link: True)


def _settle_aliases(writer: Writer, citations: Sequence[str]) -> None:
    alias_votes, before = writer.alias_votes(citations), writer.citation_aliases(citations)
    after = {each: _agreed(alias_votes.get(each, {})) for each in citations}
    changed = {each: doc for each, doc in after.items() if before.get(each) != doc}
    writer.enqueue("aliases", changed)
    writer.set_citation_aliases(changed)


def _agreed(votes: Mapping[int, int]) -> int | None:
    """Citations are misprinted, so it takes two thirds of the courts that name a case."""
    return next((doc for doc, n in votes.items() if 3 * n >= 2 * sum(votes.values())), None)


def _link_by_alias(writer: Writer, citations: Sequence[str]) -> None:
    changed = set(citations)
    _relink(
        writer,
        writer.linked_postings(map(citation_key, changed)),
        lambda cite, old: (
            not ((old and old.direct) or changed.isdisjoint(cite.reference.citations))
        ),
    )


def _relink(
    writer: Writer, citing: Iterable[int], wanted: Callable[[Cite, Link | None], bool]
) -> None:
    docs = sorted(citing)
    for start in range(0, len(docs), _BATCH):
        parses = writer.parses(docs[start : start + _BATCH])
        old = {(link.citing, link.position): link for link in writer.links_from(parses)}
        work = [
            (doc, position, cite)
            for doc, parse in parses.items()
            for position, cite in enumerate(parse.cites)
            if wanted(cite, old.get((doc, position)))
        ]
        infos = writer.doc_infos({doc for doc, _, _ in work})
        targets = resolve(writer, [(infos[doc].header, cite) for doc, _, cite in work])
        against = writer.doc_infos(
            {to.original for (*_, cite), to in zip(work, targets, strict=True) if to and cite.quote}
        )
        links, gone, touched = [], [], set[str]()
        for (doc, position, cite), target in zip(work, targets, strict=True):
            reference, was, new = cite.reference, old.get((doc, position)), None
            # A link too doubtful for its warning is dropped, lest it should vote instead.
            if (
                target
                and target.original != infos[doc].original
                and (
                    not cite.quote
                    or may_warn(reference, cite.quote, against[target.original].header)
                )
            ):
                kind = reference.treatment.kind if reference.treatment else None
                new = Link(doc, position, *target, len(reference.spans), kind, cite.quote)
            if new == was:
                continue
            if new:
                links.append((new, reference.citations if new.direct else ()))
            else:
                gone.append((doc, position))
            if (new and new.direct) or (was and was.direct):
                touched.update(reference.citations)
        writer.enqueue("citations", touched)
        writer.set_links(links, gone)


STEPS: dict[Queue, tuple[Callable[[Writer, Sequence[Any]], None], int]] = {
    "copies": (_group_copies, _BATCH),
    "titles": (_link_by_title, 20 * _BATCH),
    "documents": (_link_documents, _BATCH),
    "citations": (_settle_aliases, 20 * _BATCH),
    "aliases": (_link_by_alias, 20 * _BATCH),
}
"""Each queue's step and batch size, in the order in which they must run."""
