"""A document to an entry: all the work of indexing that needs no other document."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from nazeer.authorities import duplicates
from nazeer.cite.cases.benches import stated_bench
from nazeer.cite.cases.match import title_keys
from nazeer.cite.provisions.validity import rulings
from nazeer.cite.scan import Scan, scan
from nazeer.index.analyser import Analyser, Bag, bag, key_groups
from nazeer.index.provisions import provision_id, ruling_key, summarise
from nazeer.read.reading import Reading
from nazeer.records import Document, Judgment, Reference, Statute, VoiceSpan, voice_at
from nazeer.store.entry import (
    Cite,
    Entry,
    Layout,
    Parse,
    compress,
    digest_of,
    name_key,
    pack,
)


def prepare(document: Document, analyser: Analyser) -> Entry:
    return prepare_all([document], analyser)[0]


def prepare_all(documents: Sequence[Document], analyser: Analyser) -> list[Entry]:
    """Each step is done for all before the next, so that its tables stay in the CPU's cache."""
    texts = [each.text.encode(errors="replace") for each in documents]
    digests, stored = list(map(digest_of, texts)), list(map(compress, texts))
    documents = [_named(each) if isinstance(each, Statute) else each for each in documents]
    terms = [
        analyser.tokens(_heading(each) + text).terms
        for each, text in zip(documents, texts, strict=True)
    ]
    bags = list(map(bag, terms))
    judgments = {at: each for at, each in enumerate(documents) if isinstance(each, Judgment)}
    sketches = {at: duplicates.sketch(terms[at]) for at in judgments}
    layouts = {at: _layout(each) for at, each in judgments.items()}
    scans = {at: _scan(each, layouts[at].voices) for at, each in judgments.items()}
    parses = {
        at: _parse(each, scans[at], layouts[at].voices, sketches[at], digests[at])
        for at, each in judgments.items()
    }
    entries = []
    for at, document in enumerate(documents):
        parse, extra_keys = parses.get(at) or (Parse(), set())
        entries.append(
            Entry(
                replace(document, text=""),
                stored[at],
                digests[at],
                _tie(document, digests[at]),
                len(terms[at]),
                *_postings(bags[at], extra_keys),
                parse,
                layout=pack(layouts[at]) if at in layouts else b"",
            )
        )
    return entries


def _heading(document: Document) -> bytes:
    heading = f"{document.heading or ''}\n" if isinstance(document, Statute) else ""
    return heading.encode(errors="replace")


def _layout(judgment: Judgment) -> Layout:
    reading = Reading(judgment.text, judgment.body)
    return Layout(reading.voices, reading.opinions, reading.numbers)


def _parse(
    judgment: Judgment, found: Scan, voices: list[VoiceSpan], sketch: bytes, digest: str
) -> tuple[Parse, set[int]]:
    """Its parse, and the keys by which filters and the linker will find it."""
    applied, extra_keys = summarise(found.provisions)
    ruled = rulings(judgment.text, found.provisions, lambda: voices, judgment.header.date)
    extra_keys |= {ruling_key(each.provision, each.group) for each in ruled}
    titles = title_keys(judgment.header)
    parse = Parse(
        sketch,
        duplicates.bands(sketch, digest, judgment.header.date, titles),
        tuple([_cite(reference, judgment.text) for reference in found.references]),
        applied,
    )
    return parse, _lookup_keys(judgment, parse) | extra_keys


def _postings(terms: Bag, extra_keys: set[int]) -> tuple[bytes, bytes]:
    extra_keys = {key for group in key_groups([extra_keys]) for key in group}
    keys = terms.keys.tobytes() + np.fromiter(extra_keys, np.uint32, len(extra_keys)).tobytes()
    return keys, terms.counts.tobytes() + b"\1" * len(extra_keys)


def _tie(document: Document, digest: str) -> int:
    if isinstance(document, Statute):
        if document.act and document.number:
            return provision_id(document.act, document.number)
        digest = digest_of(f"{document.heading}{digest}".encode(errors="replace"))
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


def _scan(judgment: Judgment, voices: list[VoiceSpan]) -> Scan:
    """With those references marked that only counsel or a dissent makes."""
    found = scan(judgment.text, judgment.header, judgment.body, lambda: voices)
    references = [
        replace(each, aside=True)
        if all(voice_at(voices, start) in ("counsel", "dissent") for start, _ in each.spans)
        else each
        for each in found.references
    ]
    return replace(found, references=references)


def _cite(reference: Reference, text: str) -> Cite:
    treatment = reference.treatment
    return Cite(
        reference,
        text[treatment.start : treatment.end] if treatment and treatment.adverse else None,
        stated_bench(text, reference.spans),
    )


def _lookup_keys(judgment: Judgment, parse: Parse) -> set[int]:
    header = judgment.header
    extra_keys = set(parse.bands)
    extra_keys.update(name_key("judge", judge) for judge in header.judges)
    extra_keys.add(name_key("bench", str(header.bench or 0)))
    if header.outcome:
        extra_keys.add(name_key("outcome", header.outcome))
    if header.court:
        extra_keys.add(name_key("court", header.court))
    return extra_keys
