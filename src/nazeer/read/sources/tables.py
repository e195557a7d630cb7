"""Delimited files as people save them: any usual separator, empty rows, a title on top.

Each reader takes a file's text, or its lines with their line feeds.
"""

import csv
import io
import re
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice

from msgspec import Struct

from nazeer.errors import ReadError
from nazeer.read import limits

SEPARATORS = "\t,;|"

_HEAD_LINES = 50


class Row(Struct, frozen=True):
    line: int
    """Where it starts, from 1."""
    cells: list[str]
    """Stripped, and without the empty ones at the end."""
    fault: str | None = None
    """Why the cells cannot be trusted."""


class NamedRow(Struct, frozen=True):
    line: int
    cells: dict[str, str]
    """The cells that are not empty, by `column_name`."""
    fault: str | None = None


def column_name(heading: str) -> str:
    """One spelling for "Section Title", "sectionTitle" and " SECTION_TITLE"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", heading)
    return "_".join(re.findall(r"[^\W_]+", spaced.lower()))


def rows(file: str | Iterable[str], separator: str | None = None) -> Iterator[Row]:
    """Every row that is not empty, any title and header included. Check each one's `fault`."""
    head, rest, declared = _begin(file)
    chosen = separator or declared or max(SEPARATORS, key=lambda each: _fit(head, each))
    return _split(chain(head, rest), chosen)


def named_rows(file: str | Iterable[str], *needed: Collection[str]) -> Iterator[NamedRow]:
    """The rows under the header: the first row with a column from each group in `needed`.

    Raises ReadError at once if there is no such row. Check each row's `fault`.
    """
    head, rest, declared = _begin(file)
    headers = [
        # A lone cell is more likely a title than a header.
        (len(row.cells) == 1, row.line, -len(row.cells), separator)
        for separator in declared or SEPARATORS
        for row in _split(head, separator)
        if _has_columns(row, needed)
    ]
    if not headers:
        raise _no_header(needed)
    _, line, _, separator = min(headers)
    return _name(_split(chain(head[line - 1 :], rest), separator, line))


def sheet_rows(
    sheets: Iterable[Iterable[list[str]]], *needed: Collection[str]
) -> Iterator[NamedRow]:
    """As `named_rows`, for the first of a workbook's sheets that has such a header."""
    for sheet in sheets:
        found = (row for line, cells in enumerate(sheet, 1) if (row := _row(line, cells)).cells)
        for row in islice(found, _HEAD_LINES):
            if _has_columns(row, needed):
                return _name(chain([row], found))
    raise _no_header(needed)


def _no_header(needed: tuple[Collection[str], ...]) -> ReadError:
    wanted = " and ".join(f"'{next(iter(group))}'" for group in needed)
    return ReadError(f"no header row names the {wanted} column{'s' * (len(needed) > 1)}")


def _has_columns(row: Row, needed: Iterable[Collection[str]]) -> bool:
    names = {column_name(cell[:100]) for cell in row.cells}
    return not any(names.isdisjoint(group) for group in needed)


def _name(found: Iterator[Row]) -> Iterator[NamedRow]:
    header = next(found).cells
    names = [column_name(cell) for cell in header]
    for row in found:
        if row.cells == header:
            continue
        fault = row.fault
        if len(row.cells) > len(names):
            fault = "more cells than the header has; put quotes around a cell with a separator"
        cells: dict[str, str] = {}
        for name, cell in zip(names, row.cells, strict=False):
            if name and cell and cells.setdefault(name, cell) != cell:
                fault = f"two columns are named '{name}' and they differ; remove one"
        yield NamedRow(row.line, cells, fault)


def _begin(file: str | Iterable[str]) -> tuple[list[str], Iterator[str], str | None]:
    """The first lines, the others, and the separator that Excel's sep= line declares."""
    lines = iter(io.StringIO(file, newline=None) if isinstance(file, str) else file)
    head = list(islice(lines, _HEAD_LINES))
    if head and (declared := re.fullmatch(r'(?i)"?sep=(.)"?[\s,;]*', head[0])):
        return ["\n", *head[1:]], lines, declared[1]
    return head, lines, None


def _fit(head: list[str], separator: str) -> float:
    """The share of rows in which this is the first separator. Later ones may be prose."""
    found = list(_split(head, separator))
    fitting = sum(len(row.cells) > 1 and set(SEPARATORS).isdisjoint(row.cells[0]) for row in found)
    divided = sum(len(row.cells) > 1 for row in found)
    return (fitting + divided / 10) / max(len(found), 1)


def _split(lines: Iterable[str], separator: str, line: int = 1) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.TEXT_BYTES))
    taken: list[str] = []

    def noted() -> Iterator[str]:
        for each in lines:
            taken.append(each)
            yield each

    reader = csv.reader(noted(), delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        try:
            found = [_row(line, next(reader))]
        except StopIteration:
            return
        except csv.Error:
            found = _misquoted(taken, separator, line)
        yield from (row for row in found if row.cells or row.fault)
        line += len(taken)
        taken.clear()


def _misquoted(lines: list[str], separator: str, line: int) -> list[Row]:
    if separator == "\t":
        # Programs write tab-separated text without quoting, so these quotes are part of it.
        return [_row(number, each.split("\t")) for number, each in enumerate(lines, line)]
    if len(lines) == 1 and lines[0].count('"') % 2 == 0 and len(lines[0]) < limits.TEXT_BYTES:
        return [_row(line, next(csv.reader(lines, delimiter=separator, skipinitialspace=True)))]
    last = line + len(lines) - 1
    return [Row(line, [], f"a quotation mark opens a cell and is not closed by line {last}")]


def _row(line: int, cells: list[str]) -> Row:
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return Row(line, cells)
