"""A record's values -> cells of text, and which of those make up its document."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from nazeer.read import limits
from nazeer.read.sources import tables
from nazeer.text.dates import parse_date

TEXT_COLUMNS = (
    *("text", "full_text", "fulltext", "judgment_text", "judgement_text", "judgment", "judgement"),
    *("case_text", "section_text", "article_text", "content", "contents", "page_content", "body"),
    *("doc", "document", "paragraphs", "section_desc", "article_desc", "section_description"),
    *("desc", "description"),
)
"""The names that a record's text goes by, likeliest first."""

ID_COLUMNS = ("id", "doc_id", "docid", "document_id", "case_id", "file", "filename", "file_name")

COLUMNS = {
    "title": ("title", "case_title", "case_name", "heading", "section_title", "article_title"),
    "court": ("court_name", "court"),
    "date": ("date", "decision_date", "judgment_date", "judgement_date", "date_of_judgment"),
    "judges": ("judges", "judge", "coram"),
    "citations": ("citations", "citation", "equivalent_citations"),
    "case_number": ("case_number", "case_no"),
    "act": ("act", "act_name"),
    "number": (
        *("section_number", "section_no", "article_number", "article_no"),
        *("number", "section", "article"),
    ),
}
"""Each field, and the names of the columns that give it."""

UNKNOWN = frozenset({"-", "--", "?", "na", "n/a", "#n/a", "nan", "nat", "none", "null", "unknown"})

_PART = (
    r"(?:(?:sub_?)?clause|sub_?(?:section|rule|article)|proviso"
    r"|(?P<label>exception|explanation|illustration))s?(?:_?\d+|_text)?"
)
_PART_NUMBERS = ("number", "no", "num", "label", "clause", "subsection", "sub_section", "id")
_OPENS_PAGE = rb"(?i)<(?:!doctype|html|body|div|p|h\d|pre)[\s>]"
_OPENS_MARKUP = rb"(?i)<(?:!--|\?xml|[a-z][\w:]*(?:\s*/?>|\s+[\w:-]+\s*=))"
_BREAK = rb"(?i)<br\s*/?>|</(?:p|div|tr|li|h\d|center|pre|blockquote)>"

column_name = lru_cache(maxsize=1024)(tables.column_name)


def first_cell(cells: dict[str, str], names: Iterable[str]) -> str | None:
    return next((cells[name] for name in names if name in cells), None)


def text_column(cells: dict[str, str]) -> str | None:
    """The longest of those that could be the text: "judgment" may hold only "Allowed"."""
    names = [name for name in TEXT_COLUMNS if name in cells]
    return max(names, key=lambda name: len(cells[name]), default=None)


def has_full_text(columns: Iterable[str]) -> bool:
    """Whether there is more than a "description", which may be about something else."""
    return any(name in TEXT_COLUMNS and name != "description" for name in columns)


@lru_cache(maxsize=1024)
def part_label(name: str) -> str | None:
    """For a column with more of a section's text, what an Act prints before it, if anything."""
    found = re.fullmatch(_PART, name)
    return (found["label"] or "").capitalize() if found else None


def section_text(cells: dict[str, str]) -> str:
    return f"{_main_text(cells)}\n{further_text(cells)}".strip()


def _main_text(cells: dict[str, str]) -> str:
    return _plain(cells.get(text_column(cells) or "", ""))


def has_parts(columns: Iterable[str]) -> bool:
    return any(part_label(name) is not None for name in columns)


def further_text(cells: dict[str, str]) -> str:
    """Each clause, proviso and the like of a section that its main text does not already hold."""
    if not has_parts(cells):
        return ""
    main, pieces = " ".join(_main_text(cells).split()), []
    for name, cell in cells.items():
        if (label := part_label(name)) is None or cell.lower() in UNKNOWN | {"[]"}:
            continue
        if " ".join((cell := _plain(cell)).split()) not in main:
            is_labelled = cell.lower().startswith(label.lower())
            pieces.append(cell if is_labelled else f"{label}.—{cell}")
    return "\n".join(pieces)


def is_page(data: bytes) -> bool:
    """Whether a record's text is HTML, and not plain text that has a tag in it."""
    if b"<" not in (top := data[:20_000]):
        return False
    breaks = len(re.findall(_BREAK, top))
    if re.match(_OPENS_MARKUP, top) and (breaks or re.search(rb"</\w+>$", data[-20:])):
        return True
    return bool(re.match(_OPENS_PAGE, top)) or breaks > top.count(b"\n") + 1


def _plain(cell: str) -> str:
    if not is_page(cell.encode(errors="replace")):
        return cell
    from nazeer.read.html import text_of_html

    return text_of_html(cell)


def cells_of(record: dict[str, Any]) -> dict[str, str]:
    """Those that are not empty, by `column_name`, with any under "metadata"."""
    cells: dict[str, str] = {}
    nested = [each for name, each in record.items() if name.lower() in ("metadata", "meta")]
    for level in (record, *nested):
        for heading, each in level.items() if isinstance(level, dict) else ():
            name = column_name(heading)
            if part_label(name) is not None:
                cell = _part(each)
            else:
                cell = _cell(each, "\n" if name in TEXT_COLUMNS else "; ")
            if cell:
                cells.setdefault(name, cell)
    return cells


def _cell(value: Any, joiner: str, depth: int = 0) -> str:
    if isinstance(value, dict):
        value = {column_name(name): each for name, each in value.items()}
        value = first_cell(value, (*TEXT_COLUMNS, "name", "oid"))
    if isinstance(value, list) and depth < limits.NESTING:
        return joiner.join(filter(None, (_cell(each, joiner, depth + 1) for each in value)))
    if isinstance(value, bytes):
        return value.decode(errors="surrogateescape").strip()
    if isinstance(value, float):
        # A column of numbers with a gap in it is saved as 1.0, NaN, 3.0.
        return "" if value != value else str(value).removesuffix(".0")
    if value is None or isinstance(value, list | dict):
        return ""
    return str(value).replace("\0", "").strip()


def _part(value: object, depth: int = 0) -> str:
    """The words of [{"number": "a", "text": ..., "clauses": [...]}] or {"a": ...}, a line each."""
    if depth > 2 * limits.NESTING or isinstance(value, bool):
        return ""
    if isinstance(value, list):
        return "\n".join(filter(None, (_part(each, depth + 1) for each in value)))
    if not isinstance(value, dict):
        return _cell(value, "\n")
    said = {column_name(name): text for name in value if (text := _part(value[name], depth + 1))}
    number = next((name for name in _PART_NUMBERS if 0 < len(said.get(name, "")) < 8), "")
    label = said.pop(number, "")
    lines = (_numbered(name if len(name) < 4 else "", text) for name, text in said.items())
    return _numbered(label, "\n".join(lines))


def _numbered(number: str, text: str) -> str:
    number = f"({number})" if number.isalnum() else number
    return text if text.startswith(number) else f"{number} {text}".strip()


def id_of(cells: dict[str, str]) -> str:
    """A row's id, or nothing. A column of numbers with a gap in it is saved as 1.0, 2.0."""
    id = " ".join((first_cell(cells, ID_COLUMNS) or "").split())
    return id.removesuffix(".0") if re.fullmatch(r"\d+\.0", id) else id


def fields_of(cells: dict[str, str]) -> dict[str, str]:
    """A row's metadata, with its date in ISO form. Raises ReadError for a date that is not one."""
    fields = {}
    for field, names in COLUMNS.items():
        if (cell := first_cell(cells, names)) and cell.lower() not in UNKNOWN:
            fields[field] = " ".join(cell.replace("\n", "; " if field[-1] == "s" else " ").split())
    if "date" in fields:
        fields["date"] = parse_date(fields["date"]).isoformat()
    return fields
