"""A file's records, each as a Source."""

import json
from collections import Counter
from collections.abc import Iterator
from itertools import chain

from msgspec.structs import replace

from nazeer.errors import ReadError
from nazeer.read import limits
from nazeer.read.acts.bare_act import is_provision, statute_id
from nazeer.read.sources import bulk, records
from nazeer.read.sources.columns import (
    COLUMNS,
    ID_COLUMNS,
    TEXT_COLUMNS,
    fields_of,
    first_cell,
    further_text,
    has_parts,
    id_of,
    is_page,
    text_column,
)
from nazeer.read.sources.options import Options, distinct_key
from nazeer.read.sources.records import Record
from nazeer.read.sources.source import Source
from nazeer.read.text import decode, encode
from nazeer.records import Skipped
from nazeer.text import dates

_LOOK_AHEAD = 200
_LONGEST_LABEL = 100
_RECORD_BYTES = 500
"""About what holding a record costs, besides its cells."""


def sources_of_records(
    stem: str, key: str, found: Iterator[Record], options: Options
) -> Iterator[Source | Skipped]:
    head, rest = _look_ahead(found)
    _check_head(head)
    if _is_bare_act(head, options):
        yield options.source(key, stem, ".json", _as_json(chain(head, rest)))
        return
    dates.check_day_first(first_cell(record.cells, COLUMNS["date"]) or "" for record in head)
    seen: Counter[str] = Counter()
    month_first, labels = None, _labels(head)
    doubt = dates.doubt_of_order(first_cell(each.cells, COLUMNS["date"]) or "" for each in head)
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
        record_key = distinct_key(key, f"#{id}", seen) if id else f"{key}[{number}]"
        id = id or _made_id(fields, options) or (stem if len(head) == 1 else f"{stem}-{number}")
        source = options.source(
            record_key, id, ".html" if is_html else ".txt", data, fields, key, further
        )
        if doubt and dates.is_either_way(day):
            source, doubt = replace(source, doubt=doubt), ""
        yield source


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


def _check_head(head: list[Record]) -> None:
    """One message for a fault of the whole file, instead of one for each record."""
    if not head:
        raise ReadError("the file holds no records")
    columns = {name for record in head for name in record.cells}
    if columns and columns.isdisjoint(TEXT_COLUMNS) and not has_parts(columns):
        raise records.no_text_column(columns)
    if bulk.is_listing(columns):
        raise ReadError("this describes a bulk set's PDFs; add those, and give it as --metadata")


def _is_bare_act(head: list[Record], options: Options) -> bool:
    """Whether the records are sections that only the Act as a whole can name."""
    columns = {name for record in head for name in record.cells}
    names_sections = not columns.isdisjoint(("section", "article", "section_title"))
    stands_alone = (*COLUMNS["act"], *COLUMNS["court"], *COLUMNS["date"], *ID_COLUMNS)
    return names_sections and options.kind != "cases" and columns.isdisjoint(stands_alone)


def _as_json(found: Iterator[Record]) -> bytes:
    """The records as one file again, since the one that they came from may not rewind."""
    rows, size = [], 0
    for record in found:
        if record.fault:
            raise ReadError(f"{record.place}: {record.fault}")
        rows.append(json.dumps(record.cells))
        if (size := size + len(rows[-1])) > limits.TEXT_BYTES:
            raise limits.too_large(limits.TEXT_BYTES)
    return f"[{','.join(rows)}]".encode()


def _made_id(fields: dict[str, str], options: Options) -> str | None:
    if is_provision(fields, options.kind) and "act" in fields and "number" in fields:
        return statute_id(fields["act"], fields["number"])
    return None
