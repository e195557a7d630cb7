"""An Act kept as records, one for each section."""

import io
import re

from nazeer.errors import ReadError
from nazeer.read.acts.amendment_notes import without_marks
from nazeer.read.acts.detect import refuse_judgment
from nazeer.read.acts.sections import Section
from nazeer.read.headers.parse import read_header
from nazeer.read.sources import records
from nazeer.read.sources.columns import (
    COLUMNS,
    TEXT_COLUMNS,
    UNKNOWN,
    first_cell,
    has_parts,
    section_text,
)
from nazeer.read.sources.records import Record

_NUMBERS = (*COLUMNS["number"], "sec_no", "art_no", "sec", "rule", "no", "id")
_HEADINGS = ("section_title", "article_title", "heading", "title", "section_name", "name")


def sections_in(suffix: str, data: bytes) -> list[Section]:
    """A section for each row. One bad row refuses the whole Act, so as to leave no gap in it."""
    found = list(records.records(suffix, io.BytesIO(data)))
    columns = {name for record in found for name in record.cells}
    if columns and columns.isdisjoint(TEXT_COLUMNS) and not has_parts(columns):
        raise records.no_text_column(columns)
    if columns and columns.isdisjoint(_NUMBERS):
        raise ReadError("no 'section', 'article' or 'number' field gives the sections' numbers")
    sections = []
    for record in found:
        try:
            sections += _section(record)
        except ReadError as error:
            raise ReadError(f"{record.place}: {error}") from error
    return sections


def _section(record: Record) -> list[Section]:
    if record.fault:
        raise ReadError(record.fault)
    cells = records.decoded(record.cells, record.cells)
    number = first_cell(cells, _NUMBERS) or ""
    heading = " ".join((first_cell(cells, _HEADINGS) or "").split()).rstrip(" .—–-")
    text = section_text(cells)
    refuse_judgment(read_header(text)[0])
    if not text and not (number and heading):
        return []
    if number in ("", "0") and heading.lower() == "preamble":
        number = "Preamble"
    if (
        not number
        or number.lower() in UNKNOWN
        or (number.startswith("#") and number.endswith(("!", "?")))
    ):
        raise ReadError("the section has no number")
    # "IPC_302" and "239 A A".
    number = re.sub(r"^[A-Za-z]+_(?=\d)|(?<= [A-Z]) (?=[A-Z]\b)", "", number)
    if "order" in cells and "rule" in cells:
        number = f"Order {cells['order']} Rule {cells['rule']}"
    lines = (" ".join(line.split()) for line in without_marks(text).splitlines())
    return [Section(number, heading or None, "\n".join(filter(None, lines)), _act(cells))]


def _act(cells: dict[str, str]) -> str | None:
    """The Act that a row names. A serial number such as "45 of 1860" is not a name."""
    act = first_cell(cells, COLUMNS["act"]) or ""
    is_nameless = act.lower() in UNKNOWN or re.fullmatch(r"(?i)(?:act|no|of|[\d\W])*", act)
    return None if is_nameless else act
