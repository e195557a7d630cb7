"""What one open file holds: itself, its members or its records, each as a Source."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import chain
from typing import IO, TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace
from xxhash import xxh3_128_hexdigest

from nazeer.errors import ReadError
from nazeer.read import bulk, dates, formats, limits, records
from nazeer.read.acts import is_provision, provision_id
from nazeer.read.cells import (
    COLUMNS,
    ID_COLUMNS,
    TEXT_COLUMNS,
    first_cell,
    further_text,
    has_parts,
    is_page,
    text_column,
)
from nazeer.read.metadata import Metadata, fields_of, id_of
from nazeer.read.records import Record
from nazeer.read.source import Source
from nazeer.read.text import decode, encode, read_whole
from nazeer.records import Skipped, Task

if TYPE_CHECKING:
    from nazeer.read.archives import Unpacker

_ARCHIVES = (".zip", ".tar")
_COMPRESSED = (".gz", ".bz2", ".xz", ".zst")
_SHORT_FORMS = {".tgz": ".gz", ".tbz": ".bz2", ".tbz2": ".bz2", ".txz": ".xz", ".tzst": ".zst"}
_CLUTTER = frozenset({"__macosx", "thumbs.db", "desktop.ini", "$recycle.bin", "icon\r"})
_ADVICE = dict.fromkeys((".doc", ".rtf", ".odt"), "save it as DOCX or PDF")
_ADVICE |= dict.fromkeys((".xls", ".xlsx", ".ods"), "save it as 'CSV UTF-8'")
_ADVICE |= dict.fromkeys((".rar", ".7z"), "unpack it first")
_ADVICE |= dict.fromkeys((".jpg", ".jpeg", ".png", ".tif", ".tiff"), "save a scan as PDF")
_LOOK_AHEAD = 200
_LONGEST_LABEL = 100
_RECORD_BYTES = 500
"""About what holding a record costs, besides its cells."""


class Options(Struct, frozen=True):
    """What applies to everything in a file."""

    kind: Task | None = None
    act: str | None = None
    metadata: Metadata | None = None
    listing: Mapping[str, dict[str, str]] = {}
    """A bulk set's own metadata, from `bulk.read_listing`."""

    def is_whole(self, suffix: str) -> bool:
        """Whether a file of this format is one Source."""
        return suffix in formats.SUFFIXES or (self.act is not None and suffix in records.SUFFIXES)

    def source(
        self,
        key: str,
        id: str,
        suffix: str,
        content: bytes | tuple[str, int, str],
        own: dict[str, str] | None = None,
        within: str | None = None,
        further: str = "",
    ) -> Source:
        """The content is the bytes, or a plain file's path, size and times.

        A record brings fields of its `own`, the key of the file that it is `within`, and any
        `further` text.
        """
        fields = self.listing.get(id, {}) | (own or {})
        if self.metadata:
            fields |= self.metadata.fields_for(id, key)
        if isinstance(content, bytes):
            path, data, size, version = None, content, len(content), xxh3_128_hexdigest(content)
        else:
            (path, size, version), data = content, None
        said = ascii((further or None, None, sorted(fields.items())))
        stamp = f"{size}:{version}:{xxh3_128_hexdigest(said.encode())[:16]}"
        source = Source(
            key,
            id,
            stamp,
            size,
            suffix,
            path,
            data,
            fields,
            is_record=own is not None,
            within=within,
            further=further,
        )
        return source.told(self.kind, self.act) if self.kind or self.act else source


def sources_in(
    name: str,
    key: str,
    opened_file: IO[bytes],
    *,
    kind: Task | None = None,
    act: str | None = None,
    metadata: Metadata | None = None,
    listing: Mapping[str, dict[str, str]] | None = None,
) -> Iterator[Source | Skipped]:
    """Everything in a binary file, which need not be local or able to seek.

    The name gives its format and its id, and every key begins with `key`.
    """
    from nazeer.read.archives import ExpansionError, Unpacker

    unpacker = Unpacker(opened_file)
    options = Options(kind, act, metadata, listing or {})
    try:
        yield from _inside(name, key, unpacker.outermost, options, unpacker, 0)
    except ExpansionError as error:
        yield Skipped(key, str(error))


def split_name(name: str) -> tuple[str, str]:
    """A file's stem, and its suffix in lower case."""
    stem, dot, suffix = name.rpartition("/")[2].rpartition(".")
    if not stem:
        return dot + suffix, ""
    if (suffix := dot + suffix.lower()) in _SHORT_FORMS:
        return f"{stem}.tar", _SHORT_FORMS[suffix]
    return stem, suffix


def check_format(suffix: str) -> None:
    known = (formats.SUFFIXES, records.SUFFIXES, _ARCHIVES, _COMPRESSED)
    if not any(suffix in each for each in known):
        named = f"{suffix} files" if re.fullmatch(r"\.\w{1,10}", suffix) else "files with no suffix"
        advice = _ADVICE.get(suffix, "use PDF, DOCX, HTML, .txt, JSON, CSV, Parquet, zip or tar")
        raise ReadError(f"{named} are not supported; {advice}")


def is_clutter(name: str) -> bool:
    """Whether a file or folder is hidden, or was left by a program rather than a person."""
    return (name.startswith((".", "~$")) and name not in (".", "..")) or name.lower() in _CLUTTER


def is_side_file(path: str) -> bool:
    """Whether it only accompanies a data set's documents, as BEIR's queries and labels do."""
    beir = r"[/\\](?:queries|qrels)(?:[/\\][^/\\]*)?\.(?:jsonl|tsv|parquet)(?:\.\w+)?$"
    return (("queries" in path or "qrels" in path) and bool(re.search(beir, path))) or (
        bulk.is_side_file(path)
    )


def printable(name: str) -> str:
    """A file's name may hold bytes that are not text, which could not be stored or shown."""
    return name if name.isascii() else name.encode(errors="backslashreplace").decode()


def _inside(
    name: str, key: str, opened: IO[bytes], options: Options, unpacker: "Unpacker", depth: int
) -> Iterator[Source | Skipped]:
    stem, suffix = split_name(name)
    try:
        check_format(suffix)
        if options.is_whole(suffix):
            yield options.source(key, stem, suffix, read_whole(opened, limits.size_limit(suffix)))
        elif suffix in records.SUFFIXES:
            yield from _records(stem, key, records.records(suffix, opened), options)
        elif depth >= limits.NESTING:
            raise ReadError(f"archives are nested over the limit of {limits.NESTING} deep")
        elif suffix in _COMPRESSED:
            inner = unpacker.decompress(suffix, opened)
            yield from _inside(stem, key, inner, options, unpacker, depth + 1)
        else:
            yield from _members(suffix, key, opened, options, unpacker, depth + 1)
    except ReadError as error:
        yield Skipped(key, str(error))


def _members(
    suffix: str, key: str, opened: IO[bytes], options: Options, unpacker: "Unpacker", depth: int
) -> Iterator[Source | Skipped]:
    seen: Counter[str] = Counter()
    listings = bulk.PackedListings()
    for member in unpacker.members(suffix, opened, bulk.is_listing_file):
        parts = [part for part in re.split(r"[/\\]", member.name) if part not in ("", ".")]
        name = printable("/".join(parts))
        if any(map(is_clutter, parts)):
            continue
        if is_side_file(f"/{name}"):
            try:
                if bulk.is_listing_file(name):
                    listings.keep(name, member.open())
            except ReadError as error:
                yield Skipped(f"{key}!/{name}", str(error))
            continue
        inner_key = _distinct(key, f"!/{name}", seen)
        inner_suffix = split_name(name)[1]
        try:
            if options.is_whole(inner_suffix) and member.size > limits.size_limit(inner_suffix):
                raise limits.too_large(limits.size_limit(inner_suffix))
            inner = member.open()
        except ReadError as error:
            yield Skipped(inner_key, str(error))
        else:
            listed = replace(options, listing=listings.about(name) or options.listing)
            yield from _inside(name, inner_key, inner, listed, unpacker, depth)
    if not seen:
        raise ReadError("the archive holds no documents")


def _distinct(key: str, part: str, seen: Counter[str]) -> str:
    """The key of a member or record. A name that comes again must not replace the first."""
    seen[part] += 1
    return key + part if seen[part] == 1 else f"{key}[{seen[part]}]{part}"


def _records(
    stem: str, key: str, found: Iterator[Record], options: Options
) -> Iterator[Source | Skipped]:
    head, rest = _look_ahead(found)
    _check_head(head, options)
    seen: Counter[str] = Counter()
    month_first, labels = None, _labels(head)
    for number, record in enumerate(chain(head, rest), 1):
        day = first_cell(record.cells, COLUMNS["date"]) or ""
        month_first = day if dates.is_month_first(day) else month_first
        try:
            if month_first and dates.is_either_way(day):
                raise dates.month_first(month_first)
            id, data, further, fields = _parts(record, labels, options)
            if is_html := is_page(data):
                # The mark overrules any encoding that the page declared before it was a record.
                data = decode(data).encode("utf-8-sig")
        except ReadError as error:
            yield Skipped(f"{key}, {record.place}", str(error))
            continue
        record_key = _distinct(key, f"#{id}", seen) if id else f"{key}[{number}]"
        id = id or _made_id(fields, options) or (stem if len(head) == 1 else f"{stem}-{number}")
        yield options.source(
            record_key, id, ".html" if is_html else ".txt", data, fields, key, further
        )


def _parts(
    record: Record, labels: set[str], options: Options
) -> tuple[str, bytes, str, dict[str, str]]:
    """Its own id, or else nothing; its text and any further text; and its metadata."""
    if record.fault:
        raise ReadError(record.fault)
    cells = records.decoded(record.cells, chain(ID_COLUMNS, *COLUMNS.values()))
    fields, column = fields_of(cells), text_column(record.cells) or ""
    text, further = record.cells.get(column, ""), further_text(record.cells)
    if not text and is_provision(fields, options.kind):
        text, further = further, ""
    if not text or (column in labels and len(text) < _LONGEST_LABEL):
        raise ReadError("the record has no text")
    if len(data := encode(text)) > limits.TEXT_BYTES:
        raise limits.too_large(limits.TEXT_BYTES)
    return id_of(cells), data, further and decode(encode(further)), fields


def _labels(head: list[Record]) -> set[str]:
    """Columns that only ever stand beside a longer text, and so cannot stand in for a lost one."""
    shorter, longest = set[str](), set[str | None]()
    for record in head:
        if len(names := record.cells.keys() & TEXT_COLUMNS) > 1:
            shorter |= names
            longest.add(text_column(record.cells))
    return shorter - longest


def _look_ahead(found: Iterator[Record]) -> tuple[list[Record], Iterator[Record]]:
    """The first records, by which the file is judged, and the others. Damage is raised last."""
    head: list[Record] = []
    size, doubtful, settled = 0, False, False
    try:
        for record in found:
            head.append(record)
            size += sum(map(len, record.cells.values())) + _RECORD_BYTES
            # In a file sorted by date, many records can go by before a day above 12.
            day = first_cell(record.cells, COLUMNS["date"]) or ""
            doubtful = doubtful or dates.is_either_way(day)
            settled = settled or dates.shows_order(day)
            if size > limits.TEXT_BYTES or (len(head) >= _LOOK_AHEAD and (settled or not doubtful)):
                break
    except ReadError as error:
        if not head:
            raise
        return head, _failing(error)
    return head, found


def _failing(error: ReadError) -> Iterator[Record]:
    yield from ()
    raise error


def _check_head(head: list[Record], options: Options) -> None:
    """One message for a fault of the whole file, instead of one for each record."""
    if not head:
        raise ReadError("the file holds no records")
    columns = {name for record in head for name in record.cells}
    if columns and columns.isdisjoint(TEXT_COLUMNS) and not has_parts(columns):
        raise records.no_text_column(columns)
    if bulk.is_listing(columns):
        raise ReadError("this describes a bulk set's PDFs; add those, and give it as --metadata")
    names_sections = not columns.isdisjoint(("section", "article", "section_title"))
    stands_alone = (*COLUMNS["act"], *COLUMNS["court"], *COLUMNS["date"], *ID_COLUMNS)
    if names_sections and options.kind != "cases" and columns.isdisjoint(stands_alone):
        raise ReadError("this is a bare Act; add it with --as statutes --act NAME")
    dates.check_day_first(first_cell(record.cells, COLUMNS["date"]) or "" for record in head)


def _made_id(fields: dict[str, str], options: Options) -> str | None:
    if is_provision(fields, options.kind) and "act" in fields and "number" in fields:
        return provision_id(fields["act"], fields["number"])
    return None
