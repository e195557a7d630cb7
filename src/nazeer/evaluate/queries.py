"""Sets of queries: `id||text` lines, a table, JSON records, or a folder of files."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

import msgspec

from nazeer.errors import ReadError
from nazeer.evaluate.trec import filled, first_of, id_shape
from nazeer.read import limits
from nazeer.read.documents import text_of
from nazeer.read.formats import SUFFIXES
from nazeer.read.sources.tables import NamedRow, Row, column_name, named_rows, rows
from nazeer.read.text import read_bytes, read_text

_IDS = ("id", "query_id", "queryid", "qid", "q_id", "topic_id")
_TEXTS = ("text", "query", "query_text", "querytext", "situation", "facts", "question", "title")

_TITLE_WORDS = 20
_FORMS = "give 'id||text' lines, a table of id and text, JSON records, or a folder of files"
_DOUBLE_BAR = re.compile(r'([^|\t",;]{1,300})\|\|(?=[^|]*[^|\s])')


def read_queries(path: str | os.PathLike[str]) -> dict[str, str]:
    """Each query's text by its id, in the order given. A file in a folder is named by its stem."""
    path = Path(path)
    if path.is_dir():
        return _from_files(_visible_files(path), path)
    if path.suffix.lower() in SUFFIXES - {".txt", ".text"}:
        return _from_files([path], path.parent)
    return parse_queries(read_text(path), str(path))


def parse_queries(text: str, name: str) -> dict[str, str]:
    """The queries in one file's text. Errors begin with the name."""
    queries: dict[str, str] = {}
    try:
        for place, query, content in _entries(text):
            content = content.replace("\N{NO-BREAK SPACE}", " ")
            if not query or not content:
                raise ReadError(f"{place} has no {'text' if query else 'id'}")
            if queries.setdefault(query, content) != content:
                raise ReadError(f"{place} uses the id {query} a second time")
        if not queries:
            raise ReadError(f"there are no queries in it; {_FORMS}")
    except ReadError as error:
        raise ReadError(f"{name}: {error}") from error
    return queries


def format_queries(queries: Mapping[str, str]) -> str:
    """`id||text` lines."""
    return "".join(f"{query}||{' '.join(text.split())}\n" for query, text in queries.items())


def _visible_files(folder: Path) -> list[Path]:
    return sorted(
        file
        for file in folder.rglob("*")
        if file.is_file()
        and file.suffix.lower() in {*SUFFIXES, ""}
        and not any(part.startswith((".", "~$")) for part in file.relative_to(folder).parts)
    )


def _from_files(files: Iterable[Path], folder: Path) -> dict[str, str]:
    queries: dict[str, str] = {}
    for file in files:
        if file.stem in queries:
            raise ReadError(f"{file}: another file already gives the id {file.stem}; rename one")
        try:
            data = read_bytes(file, limits.FILE_BYTES)
        except ReadError as error:
            raise ReadError(f"{file}: {error}") from error
        queries[file.stem] = text_of(str(file), data)
    if not queries:
        raise ReadError(f"{folder}: there are no text, PDF, Word or HTML files in it")
    return queries


def _entries(text: str) -> Iterator[tuple[str, str, str]]:
    """Each query's place in the file, id and text."""
    if re.match(r"\s*(?:\[\s*)?\{", text):
        return _from_json(text)
    with suppress(ReadError):
        # "id||text" lines have no quoting, so they must not be read as a table.
        if not re.search(r"(?i)\b(?:id|qid|query_?id) ?\|\|", text[:2000]):
            return _from_named(named_rows(text, _IDS, _TEXTS))
    if any(_DOUBLE_BAR.match(line) for line in text.split("\n")):
        lines = enumerate(text.split("\n"), 1)
        return _from_pairs(Row(at, _cut(line)) for at, line in lines)
    return _from_pairs(rows(text))


def _cut(line: str) -> list[str]:
    query, _, content = line.partition("||")
    content = content.strip("| \t")
    # A spreadsheet that saves these lines puts its own quotes around the text.
    if re.fullmatch(r'"(?:[^"]|"")*+"', content):
        content = content[1:-1].replace('""', '"')
    return [query.strip("| \t"), content.strip()]


def _from_named(table: Iterable[NamedRow]) -> Iterator[tuple[str, str, str]]:
    for row in table:
        if row.fault:
            raise ReadError(f"line {row.line}: {row.fault}")
        yield f"line {row.line}", first_of(row.cells, _IDS), first_of(row.cells, _TEXTS)


def _from_pairs(found: Iterable[Row]) -> Iterator[tuple[str, str, str]]:
    """Rows of id and text, under any title and header."""
    table = list(filled(found))
    shape = id_shape(table[-1].cells[0]) if table and table[-1].cells else ""
    begun = False
    for row in table:
        if row.fault:
            raise ReadError(f"line {row.line}: {row.fault}")
        if not begun and row is not table[-1] and _is_heading(row.cells, shape):
            continue
        begun = True
        # A long "id" is the start of a sentence with a comma in it.
        if len(row.cells) != 2 or _is_prose(row.cells[0]):
            raise ReadError(f"line {row.line} is not one id and one text; {_FORMS}")
        if " " in row.cells[0] and re.fullmatch(r"(?i)(?:\w*q(?:uery)?[_-]?)\d+", row.cells[1]):
            raise ReadError(f"line {row.line} has its id last; put it first, or add a header row")
        yield f"line {row.line}", row.cells[0], row.cells[1]


def _is_heading(cells: list[str], shape: str) -> bool:
    if id_shape(re.split(r"[\s|,;:]", cells[0])[0]) == shape or id_shape(cells[0]) == shape:
        return False
    if len(cells) == 1:
        return len(cells[0].split()) <= _TITLE_WORDS and "|" not in cells[0]
    return column_name(cells[0]) in _IDS or column_name(cells[-1]) in _TEXTS


def _is_prose(cell: str) -> bool:
    return len(cell.split()) > 3 and not re.search(r"(?i)\d|\bvs?\b", cell)


def _from_json(text: str) -> Iterator[tuple[str, str, str]]:
    try:
        values = msgspec.json.Decoder().decode_lines(text)
    except msgspec.DecodeError as error:
        offset = re.search(r"byte (\d+)", str(error))
        line = text.encode()[: int(offset[1]) if offset else None].rstrip().count(b"\n") + 1
        raise ReadError(f"line {line} is not valid JSON") from error
    records = values[0] if len(values) == 1 and isinstance(values[0], list) else values
    for number, record in enumerate(records, 1):
        if not isinstance(record, dict):
            raise ReadError(f"record {number} is not an object with an id and a text")
        cells = {
            column_name(key): str(value).strip()
            for key, value in record.items()
            if isinstance(value, str | int)
        }
        yield f"record {number}", first_of(cells, _IDS), first_of(cells, _TEXTS)
