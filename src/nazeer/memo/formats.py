"""Blocks as Word or Markdown, and rows as CSV. In each, a judgment's words are escaped as text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import cast, get_args

from nazeer.citator.results import MemoFormat
from nazeer.errors import UsageError
from nazeer.formatting import printable
from nazeer.memo.blocks import Block, Table

_MARKUP = re.compile(r"[\\`*_\[\]<>|~$]|&(?=#?\w+;)|^[#+=-]|#(?=#*$)")
_LIST_NUMBER = re.compile(r"^(\d{1,9})([.)])(?=\s|$)")
_MARKS = {"title": "# ", "section": "## ", "heading": "### "}


def format_named(typed: str) -> MemoFormat:
    format = typed.lower().lstrip(".").replace("markdown", "md")
    if format not in get_args(MemoFormat):
        raise UsageError(f"The format is docx, md or csv, not '{format[:20]}'.")
    return cast(MemoFormat, format)


def document(parts: Iterable[Block | Table], format: MemoFormat) -> bytes:
    clean = list(map(_printable, parts))
    if format == "md":
        return ("\n\n".join(map(_markdown, clean)) + "\n").encode()
    from nazeer.memo.word import word

    return word(clean)


def spreadsheet(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> bytes:
    """The file starts with a byte-order mark, without which Excel misreads UTF-8."""
    out = io.StringIO()
    table = csv.writer(out, quoting=csv.QUOTE_ALL)
    table.writerow(columns)
    table.writerows([_as_text(printable(cell)) for cell in row] for row in rows)
    return out.getvalue().encode("utf-8-sig")


def _printable(part: Block | Table) -> Block | Table:
    if isinstance(part, Table):
        return part._replace(rows=[list(map(printable, row)) for row in part.rows])
    return part._replace(text=printable(part.text))


def _markdown(part: Block | Table) -> str:
    if isinstance(part, Table):
        head, *rows = ([_inline(cell) for cell in row] for row in (part.columns, *part.rows))
        return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))
    if part.kind == "quotation":
        lines = [_escaped(line.strip()) for line in part.text.split("\n") if line.strip()]
        return "\n>\n".join(f"> {line}" for line in lines)
    if part.kind in _MARKS:
        return _MARKS[part.kind] + _inline(part.text)
    text = _escaped(" ".join(part.text.split()))
    return f"*{text}*" if part.kind == "source" else f"**{part.lead}** " * bool(part.lead) + text


def _inline(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def _escaped(line: str) -> str:
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", line))


def _as_text(cell: str) -> str:
    """Quote a cell that starts like a formula, which a spreadsheet would run."""
    return f"'{cell}" if cell.lstrip().startswith(tuple("=+-@＝＋－＠")) else cell
