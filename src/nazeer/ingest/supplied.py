"""Keeping what the user supplied: across adds, through corrections, and out of format 1."""

import re
from collections.abc import Sequence
from itertools import combinations

from msgspec.structs import replace
from xxhash import xxh3_128_hexdigest

from nazeer.read.acts.bare_act import statute_id
from nazeer.read.documents import read_again, with_fields
from nazeer.read.sources.bulk import listing_folder
from nazeer.read.sources.source import SOME_JUDGES, Source, Supplied
from nazeer.records import Document, Judgment, Statute


def merged(old: Supplied, new: Supplied) -> Supplied:
    """All of both. A correction gives way only to metadata that has changed since it was made."""
    changed = dict(new.metadata.items() - old.metadata.items())
    return Supplied(
        old.columns | new.columns,
        old.metadata | new.metadata,
        {name: value for name, value in old.corrections.items() if name not in changed},
        new.kind or old.kind,
        new.act or (old.act if new.kind != "cases" else None),
        old.uncorrected,
    )


def remembered(source: Source, stored: Sequence[Supplied]) -> tuple[Source, bool]:
    """The source with what was supplied for its documents, and whether it brings anything new."""
    if not stored:
        return source, False
    new = source.supplied
    # Of an Act's sections, only what they all share was said of the file.
    shared = dict(set.intersection(*(set(each.metadata.items()) for each in stored)))
    old = replace(stored[0], metadata=shared)
    both = merged(old, new)
    is_news = (both.metadata, both.kind, both.act) != (old.metadata, old.kind, old.act)
    columns = new.columns if source.is_record else both.columns
    # Format 1 could not tell metadata from a record's columns. One that agrees is the record's.
    metadata = dict(both.metadata.items() - columns.items()) | new.metadata
    fields = columns | metadata
    return replace(source, fields=fields, metadata=metadata, kind=both.kind, act=both.act), is_news


def described(document: Document, supplied: Supplied) -> tuple[Document, Supplied]:
    """A stored document, parsed again and overridden by what was supplied."""
    if isinstance(document, Judgment):
        return read_again(document, supplied.fields), supplied
    document = with_fields(document, supplied.uncorrected)
    before = fields_in(document)
    is_identified = isinstance(document, Statute) and document.identified
    uncorrected = {name: before.get(name, "") for name in supplied.corrections}
    if is_identified and not uncorrected.keys().isdisjoint(("act", "number")):
        uncorrected |= {"act": "", "number": ""}
    return with_fields(document, supplied.corrections), replace(supplied, uncorrected=uncorrected)


def fields_in(document: Document) -> dict[str, str]:
    """Its known fields, as a row of --metadata would give them."""
    if isinstance(document, Statute):
        named = {} if document.identified else {"act": document.act, "number": document.number}
        fields = {"title": document.heading, **named}
    else:
        header = document.header
        fields = {
            "title": header.title,
            "court": header.court,
            "date": header.date.isoformat() if header.date else None,
            "judges": "; ".join(header.judges),
            "citations": "; ".join(header.citations),
            "case_number": header.case_number,
        }
    return {name: value for name, value in fields.items() if value}


def from_format_1(document: Document, source: str, stamp: str) -> Supplied:
    """What the user must have supplied for a document that format 1 stored."""
    supplied = _from_stamp(document, stamp)
    listing, metadata = listing_folder(source), dict(supplied.metadata)
    if listing and "court=" not in listing and "judges" in metadata:
        metadata[SOME_JUDGES] = metadata.pop("judges")  # from the Supreme Court's listing
    return replace(supplied, metadata=metadata)


def _from_stamp(document: Document, stamp: str) -> Supplied:
    """What a source's stamp shows to have been supplied.

    Its source's stamp was "size:version:HASH kind act", with a hash of the supplied fields. If
    some of the stored values give that hash (usually, none at all), the rest were parsed.
    Otherwise every value that today's parser does not give is kept as the user's.
    """
    head, kind, act, *_ = *stamp.split(" ", 2), "", ""
    options = Supplied(kind="cases" if kind == "cases" else "statutes" if kind else None)
    options, fields = replace(options, act=act or None), fields_in(document)
    for count in range(len(fields) + 1):
        for some in combinations(sorted(fields.items()), count):
            if head.endswith(xxh3_128_hexdigest(ascii(("", list(some))).encode())[:16]):
                return replace(options, metadata=dict(some))
    if isinstance(document, Judgment):
        parsed = fields_in(read_again(Judgment(document.id, document.text), {}))
        fields = dict(fields.items() - parsed.items())
        if "judges" in parsed and _has_printed_judges(document):
            fields.pop("judges", None)
    elif not stamp and {"act", "number"} <= fields.keys():
        # Removing one section dropped its Act's stamp, but the others' ids show the Act.
        section = re.escape(statute_id(fields["act"], fields["number"]))
        if re.fullmatch(rf"{section}(-[0-9a-f]{{8}})?", document.id):
            return Supplied(kind="statutes", act=fields["act"])
    return replace(options, metadata=fields)


def _has_printed_judges(judgment: Judgment) -> bool:
    """Whether its judges were read from its header or signatures, in the spelling of that day."""
    printed = (judgment.text[: judgment.body] + judgment.text[-1500:]).casefold()
    words = re.findall(r"\w{3,}", " ".join(judgment.header.judges).casefold())
    return all(word in printed for word in words)
