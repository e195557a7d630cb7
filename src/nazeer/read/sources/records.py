"""The rows of JSON, JSON Lines, delimited and Parquet files, streamed, with cells as text."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO

from msgspec import Struct

from nazeer.errors import ReadError
from nazeer.read import limits
from nazeer.read.sources import tables
from nazeer.read.sources.columns import TEXT_COLUMNS, cells_of
from nazeer.read.sources.json_shapes import unwrap
from nazeer.read.text import decode, encode, stream_lines, stream_text

SUFFIXES = frozenset({".json", ".jsonl", ".ndjson", ".csv", ".tsv", ".parquet"})

_DECODER = json.JSONDecoder(strict=False)


class Record(Struct, frozen=True):
    place: str
    """As a message names it: "line 7", "record 7"."""
    cells: dict[str, str]
    """The cells that are not empty, by `tables.column_name`."""
    fault: str | None = None


def records(suffix: str, opened: IO[bytes]) -> Iterator[Record]:
    """A bad row has a fault. ReadError ends a file that cannot be read any further."""
    if suffix in (".csv", ".tsv"):
        for row in tables.named_rows(stream_lines(opened), TEXT_COLUMNS):
            yield Record(f"line {row.line}", row.cells, row.fault)
    elif suffix in (".jsonl", ".ndjson"):
        yield from _json_lines(stream_lines(opened))
    else:
        yield from _counted(
            _parquet(opened) if suffix == ".parquet" else _json(stream_text(opened))
        )


def decoded(cells: dict[str, str], names: Iterable[str]) -> dict[str, str]:
    """These cells, fit to store. Raises ReadError for one that is not text."""
    return {name: decode(encode(cells[name])).strip() for name in names if name in cells}


def no_text_column(columns: Iterable[str]) -> ReadError:
    """The message for records without text, which names the columns that they do have."""
    names = sorted(columns)
    if len(names) == 1 and any(names[0].endswith(f"_{each}") for each in TEXT_COLUMNS):
        return ReadError(
            "malformed: each record has one field, whose name is a whole CSV header, so the "
            "columns were never separated; add the CSV file that it was converted from"
        )
    shown = ", ".join(name[:30] for name in names[:8])
    return ReadError(f"no record has a 'text' field; the fields are: {shown}")


def _counted(values: Iterable[object]) -> Iterator[Record]:
    return (_record(f"record {number}", value) for number, value in enumerate(values, 1))


def _json_lines(lines: Iterator[str]) -> Iterator[Record]:
    for number, line in enumerate(lines, 1):
        if line.isspace():
            continue
        if number == 1 and (line.strip() == "{" or line.startswith("[")):
            # Ordinary JSON, under the wrong name.
            yield from _counted(_json(chain([line], lines)))
            return
        try:
            # Files joined end to end keep their byte-order marks.
            value = _DECODER.decode(line.removeprefix("\ufeff").rstrip(", \n"))
        except (ValueError, RecursionError):
            yield Record(f"line {number}", {}, "not valid JSON")
        else:
            yield from (_record(f"line {number}", each) for each in unwrap(value))


def _json(pieces: Iterator[str]) -> Iterator[object]:
    """The items of an outermost array one at a time, or the records in any other values."""
    between = re.compile(r"[\s,]*")
    text, at, lines, in_array, more = "", 0, 1, False, True
    while True:
        at = gap.end() if (gap := between.match(text, at)) else at
        if text.startswith("]" if in_array else "[", at):
            in_array, at = not in_array, at + 1
            continue
        try:
            value, at = _DECODER.raw_decode(text, at)
        except json.JSONDecodeError as error:
            if not more and at == len(text) and not in_array:
                return
            unfinished = error.pos > len(text) - 16 or error.msg.startswith("Unterminated")
            if not (more and unfinished):
                how = "cut short" if unfinished else "not valid"
                raise ReadError(f"the JSON is {how} at line {lines + error.lineno - 1}") from error
            lines += text.count("\n", 0, at)
            text, more = _doubled(text[at:], pieces)
            at = 0
        except (ValueError, RecursionError) as error:
            raise ReadError("the JSON is nested too deeply or holds too long a number") from error
        else:
            yield from unwrap(value)


def _doubled(text: str, pieces: Iterator[str]) -> tuple[str, bool]:
    """Doubling keeps the repeated tries at one long value linear. False once the file ends."""
    if len(text) > limits.FILE_BYTES:
        raise limits.too_large(limits.FILE_BYTES)
    parts, added = [text], 0
    for piece in pieces:
        parts.append(piece)
        added += len(piece)
        if added > min(len(text), limits.FILE_BYTES - len(text)):
            return "".join(parts), True
    return "".join(parts), False


def _parquet(opened: IO[bytes]) -> Iterator[object]:
    import pyarrow
    import pyarrow.parquet

    from nazeer.read.sources.archives import seekable

    try:
        file = pyarrow.parquet.ParquetFile(seekable(opened), buffer_size=1 << 20, pre_buffer=False)
        for batch in file.iter_batches(batch_size=64, use_threads=False):
            if batch.nbytes > limits.FILE_BYTES:
                raise limits.too_large(limits.TEXT_BYTES)
            yield from batch.to_pylist()
    except (pyarrow.ArrowException, OSError, ValueError, OverflowError) as error:
        raise ReadError("not a Parquet file, or damaged") from error


def _record(place: str, value: object) -> Record:
    if isinstance(value, ReadError):
        return Record(place, {}, str(value))
    if not isinstance(value, dict):
        return Record(place, {}, 'not a record such as {"id": ..., "text": ...}')
    return Record(place, cells_of(value))
