"""An Excel workbook -> each sheet's rows, with cells as text."""

import io
import os
import warnings
import zipfile
from datetime import date
from itertools import zip_longest

from nazeer.errors import ReadError
from nazeer.read import limits
from nazeer.read.text import read_bytes
from nazeer.text.dates import shows_order

_WIDEST = 256
"""Columns. One stray cell far to the right would otherwise pad every row."""


def sheets(path: str | os.PathLike[str]) -> list[list[list[str]]]:
    """The message of its ReadError begins with the path."""
    try:
        found = _values(read_bytes(path, limits.FILE_BYTES))
        for rows in found:
            _refuse_swapped_dates(rows)
    except ReadError as error:
        raise ReadError(f"{path}: {error}") from error
    return [[[_text(value) for value in row] for row in rows] for rows in found]


def _values(data: bytes) -> list[list[tuple[object, ...]]]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > limits.FILE_BYTES:
                raise limits.too_large(limits.FILE_BYTES)
        # It warns of every feature that it would not save again.
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            for sheet in shown:
                sheet.reset_dimensions()  # some programs state them wrongly
            return [[row[:_WIDEST] for row in sheet.iter_rows(values_only=True)] for sheet in shown]
    except ReadError:
        raise
    except Exception as error:  # it lets through whatever its zip and XML parsers raise
        raise ReadError("not an Excel (.xlsx) file, or a damaged or encrypted one") from error


def _refuse_swapped_dates(rows: list[tuple[object, ...]]) -> None:
    """An American Excel takes 01/02/1971 for 2 January, and leaves 25/03/1971 as text."""
    for column in zip_longest(*rows):
        taken = [value for value in column if isinstance(value, date)]
        if all(day.day <= 12 for day in taken) and any(day.day != day.month for day in taken):
            for value in column:
                if isinstance(value, str) and "/" in value and shows_order(value):
                    raise ReadError(
                        f"Excel left {value!r} as text, so it may have swapped the day and month "
                        "of the other dates; write them as 1971-03-25"
                    )


def _text(value: object) -> str:
    if isinstance(value, date):
        return value.isoformat()[:10]
    return "" if value is None else str(value)
