"""A memo as Word, Markdown or CSV. In each, a judgment's words are escaped as text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from nazeer.citator.results import ShownProvision
from nazeer.errors import UsageError
from nazeer.formatting import printable
from nazeer.memo.authorities import Authority, Chosen, authorities
from nazeer.memo.outline import Block, outline, scope_of, successors_of, warning_of
from nazeer.rank import build_results
from nazeer.rank.search import LONGEST_SITUATION
from nazeer.records import Filters
from nazeer.store.protocol import Store

_MARKUP = re.compile(r"[\\`*_\[\]<>|~$]|&(?=#?\w+;)|^[#+=-]|#(?=#*$)")
_LIST_NUMBER = re.compile(r"^(\d{1,9})([.)])(?=\s|$)")
_MARKS = {"title": "# ", "section": "## ", "heading": "### "}
_COLUMNS = (
    "id", "kind", "title", "court", "date", "citations", "cited by later courts as",
    "paragraph (as in this copy)", "quotation", "warnings", "corresponds to", "scope", "voice",
)  # fmt: skip


def memo(
    store: Store,
    ids: Sequence[str],
    format: str,
    situation: str | None,
    passages: Chosen,
    provisions: Sequence[str],
    title: str | None,
    filters: Filters,
) -> bytes:
    format = format.lower().lstrip(".").replace("markdown", "md")
    if format not in ("docx", "md", "csv"):
        raise UsageError(f"A memo is docx, md or csv, not '{format[:20]}'.")
    if not ids and not provisions:
        raise UsageError("A memo needs at least one authority.")
    if len(situation or "") > LONGEST_SITUATION:
        raise UsageError(f"The situation is longer than {LONGEST_SITUATION:,} characters.")
    situation = situation and situation.strip()
    cases, shown = authorities(store, ids, situation, passages, provisions)
    scope = scope_of(build_results.scope(store, filters), filters, cases)
    if format == "csv":
        return _csv(_rows(cases, shown, scope))
    blocks = [
        block._replace(text=printable(block.text))
        for block in outline(title, situation, cases, shown, scope)
    ]
    if format == "md":
        return ("\n\n".join(map(_markdown, blocks)) + "\n").encode()
    from nazeer.memo.word import word

    return word(blocks)


def _markdown(block: Block) -> str:
    if block.kind == "quotation":
        lines = [_escaped(line.strip()) for line in block.text.split("\n") if line.strip()]
        return "\n>\n".join(f"> {line}" for line in lines)
    text = " ".join(block.text.split())
    if block.kind in _MARKS:
        return _MARKS[block.kind] + _MARKUP.sub(r"\\\g<0>", text)
    text = _escaped(text)
    return f"*{text}*" if block.kind == "source" else f"**{block.lead}** " * bool(block.lead) + text


def _escaped(line: str) -> str:
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", line))


def _rows(
    cases: Sequence[Authority], provisions: Sequence[ShownProvision], scope: str
) -> Iterator[list[str]]:
    """One row for each quotation."""
    for each in cases:
        case = each.case
        known = [case.id, "case", case.title or "", case.court or "", str(case.date or "")]
        known += ["; ".join(case.citations), "; ".join(each.cited_as)]
        warnings = "\n".join(f"{warning_of(x)}: “{x.quote}”" for x in case.warnings)
        quoted: list[tuple[str, str, str]] = [
            (q.paragraph or "", q.text, q.voice or "not clear") for q in each.quotations
        ]
        for number, text, voice in quoted or [("", "", "")]:
            yield [*known, number, text, warnings, "", scope, voice]
    for shown in provisions:
        known = [shown.id or "", "provision", shown.title, "", "", "", "", ""]
        yield [*known, shown.text or "", "", successors_of(shown), scope, ""]


def _csv(rows: Iterable[Sequence[str]]) -> bytes:
    """The file starts with a byte-order mark, without which Excel misreads UTF-8."""
    out = io.StringIO()
    table = csv.writer(out, quoting=csv.QUOTE_ALL)
    table.writerow(_COLUMNS)
    table.writerows([_as_text(printable(cell)) for cell in row] for row in rows)
    return out.getvalue().encode("utf-8-sig")


def _as_text(cell: str) -> str:
    """Quote a cell that starts like a formula, which a spreadsheet would run."""
    return f"'{cell}" if cell.lstrip().startswith(tuple("=+-@＝＋－＠")) else cell
