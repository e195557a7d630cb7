"""A document to an entry: all the work of indexing that needs no other document."""

import numpy as np
from msgspec.structs import replace

from nazeer.cite.match import reference_keys, title_keys
from nazeer.cite.scan import scan
from nazeer.index import copies
from nazeer.index.entry import (
    Cite,
    Entry,
    Parse,
    citation_fact,
    compress,
    digest_of,
    name_key,
    seeker_key,
    title_fact,
)
from nazeer.index.provisions import handle, summarise
from nazeer.index.terms import Analyser, bag
from nazeer.records import Document, Judgment, Reference, Statute


def prepare(document: Document, analyser: Analyser) -> Entry:
    text = document.text.encode(errors="replace")
    digest = digest_of(text)
    tie = _tie(digest)
    if isinstance(document, Statute):
        document = _named(document)
        terms = analyser.tokens(f"{document.heading or ''}\n".encode(errors="replace") + text).terms
        parse, facts = Parse(), set[int]()
        if document.act and document.number:
            tie = handle(document.act, document.number)
        else:
            tie = _tie(digest_of(f"{document.heading}{digest}".encode(errors="replace")))
    else:
        terms = analyser.tokens(text).terms
        found = scan(document.text, document.header, document.body)
        applied, provision_facts = summarise(found.provisions)
        sketch = copies.sketch(terms)
        parse = Parse(
            sketch,
            copies.bands(sketch, digest, document.header),
            tuple(sorted(map(title_fact, title_keys(document.header)))),
            tuple(_cite(reference, document.text) for reference in found.references),
            applied,
        )
        facts = _facts(document, parse) | provision_facts
    keys, counts = bag(terms)
    return Entry(
        replace(document, text=""),
        compress(text),
        digest,
        tie,
        len(terms),
        keys.tobytes() + np.fromiter(facts, np.uint32, len(facts)).tobytes(),
        counts.tobytes() + b"\1" * len(facts),
        parse,
    )


def _tie(digest: str) -> int:
    return int(digest[:16], 16) >> 1


def _named(statute: Statute) -> Statute:
    """Let the catalogue name a statute that came with only a heading."""
    if statute.identified:
        statute = replace(statute, act=None, number=None, identified=False)
    if statute.act or statute.number or not statute.heading:
        return statute
    from nazeer.law.catalogue import identify

    name = identify(statute.heading, statute.text)
    return replace(statute, act=name[0], number=name[1], identified=True) if name else statute


def _cite(reference: Reference, text: str) -> Cite:
    treatment = reference.treatment
    return Cite(
        reference,
        tuple(map(title_fact, reference_keys(reference))),
        text[treatment.start : treatment.end] if treatment else None,
    )


def _facts(judgment: Judgment, parse: Parse) -> set[int]:
    header = judgment.header
    facts = {*parse.bands, *parse.titles}
    facts.update(name_key("judge", judge) for judge in header.judges)
    if header.court:
        facts.add(name_key("court", header.court))
    for cite in parse.cites:
        facts.update(map(seeker_key, cite.keys))
        facts.update(map(citation_fact, cite.reference.citations))
    return facts
