"""Runs and relevance labels, in the files that trec_eval and BEIR use."""

import math
import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Generic, TypeAlias, TypeVar
from urllib.parse import quote, unquote

import numpy as np

from nazeer.errors import NazeerError, ReadError
from nazeer.formatting import UNPRINTABLE
from nazeer.read.sources.tables import Row, named_rows, rows
from nazeer.read.text import read_text

Labels: TypeAlias = dict[str, dict[str, int]]
"""Query id -> document id -> grade. A grade above 0 is relevant."""

Run: TypeAlias = dict[str, dict[str, float]]
"""Query id -> document id -> score."""

_QUERY_COLUMNS = ("query_id", "queryid", "qid", "q_id", "topic_id", "topic", "query")
_DOCUMENT_COLUMNS = ("corpus_id", "doc_id", "docid", "docno", "document_id", "document", "doc")

_SAMPLE = 50
_ITERATION = re.compile(r"(?i)Q?\d+(?:\.\d+)?")
_UNSAFE = re.compile(rf"\s|{UNPRINTABLE.pattern}")
_ESCAPE = re.compile(r"%[0-7][0-9A-F]|%(?:C2|D8)%[0-9A-F]{2}|%E[1-3F](?:%[0-9A-F]{2}){2}")

_Value = TypeVar("_Value", int, float)


def format_run(query: str, ranking: Iterable[tuple[str, float]], tag: str = "nazeer") -> str:
    """One query's lines of a TREC run, best first."""
    scores = falling((_escape(document), score) for document, score in ranking)
    query, tag = _escape(query), _escape(tag)
    return "".join(
        f"{query} Q0 {document} {rank} {score:.9g} {tag}\n"
        for rank, (document, score) in enumerate(scores.items(), 1)
    )


def falling(ranking: Iterable[tuple[str, float]]) -> dict[str, float]:
    """A ranking as one query's part of a Run, with scores that keep its order.

    trec_eval ignores ranks. It sorts by score in single precision and breaks ties by id, and
    AILA's ids give away its labels.
    """
    scores: dict[str, float] = {}
    last = math.inf
    for document, score in ranking:
        if math.isnan(score):
            raise NazeerError(f"The ranker gave {document} a score that is not a number.")
        single = float(np.float32(max(-1e30, min(score, 1e30))))
        if single >= last:
            single = float(np.float32(last - max(abs(last) * 1e-6, 1e-12)))
        last = single
        scores.setdefault(document, single)
    return scores


def format_labels(labels: Mapping[str, Mapping[str, int]]) -> str:
    return "".join(
        f"{_escape(query)} 0 {_escape(document)} {grade}\n"
        for query, grades in labels.items()
        for document, grade in grades.items()
    )


def read_labels(path: str | os.PathLike[str]) -> Labels:
    return parse_labels(read_text(path), str(path))


def parse_labels(text: str, name: str) -> Labels:
    """Rows of `query 0 document grade` or `query document grade`. Errors begin with the name."""
    labels = _parse(text, name, _LABELS)
    if not labels:
        raise ReadError(f"{name}: there are no labels in it")
    return labels


def read_run(path: str | os.PathLike[str]) -> Run:
    """Rows of `query Q0 document rank score tag`. An empty file is a run that found nothing."""
    return _parse(read_text(path), str(path), _RUN)


def _grade(cell: str) -> int:
    grade = _score(cell)
    # A large number is the year at the end of a title.
    if not grade.is_integer() or abs(grade) >= 1000:
        raise ValueError(cell)
    return int(grade)


def _score(cell: str) -> float:
    # No program groups the digits of a score, so a comma is a spreadsheet's decimal mark.
    score = float(cell.replace(",", "."))
    if math.isnan(score):
        raise ValueError(cell)
    return score


@dataclass(frozen=True)
class _Form(Generic[_Value]):
    """The rows of one kind of file. Each gives a query, a document and a value."""

    description: str
    places: dict[int, tuple[int, int]]
    """Where the document and the value stand, by the number of cells in the row."""
    value_columns: tuple[str, ...]
    value: Callable[[str], _Value]

    def entry(self, row: Row) -> tuple[str, str, _Value] | None:
        cells = row.cells
        if row.fault or len(cells) not in self.places:
            return None
        document, value = self.places[len(cells)]
        if not all(cells) or (document == 2 and not _ITERATION.fullmatch(cells[1])):
            return None
        try:
            return _unescape(cells[0]), _unescape(cells[document]), self.value(cells[value])
        except ValueError:
            return None

    def detected(self, text: str) -> tuple["_Form[_Value]", Iterator[Row]]:
        """This form narrowed to the file's commonest row width, and the rows split to suit."""
        with suppress(ReadError):
            return replace(self, places={3: (1, 2)}), _under_header(text, self.value_columns)
        tables = [filled(rows(text)), filled(_spaced(text, max(self.places)))]
        # A tab after every "query 0" is one more blank, not the file's separator.
        opening = text[:5000]
        if 2 * len(re.findall(r"(?m)^[^\t\n]* Q?0\t", opening)) > opening.count("\n"):
            tables.reverse()
        heads = [list(islice(table, _SAMPLE)) for table in tables]
        widths = [Counter(len(row.cells) for row in head if self.entry(row)) for head in heads]
        best = int(widths[1].total() > widths[0].total())
        places = {width: self.places[width] for width, _ in widths[best].most_common(1)}
        return replace(self, places=places), chain(heads[best], tables[best])


_LABELS = _Form(
    "'query 0 document grade' or 'query document grade', with a whole number for the grade",
    {3: (1, 2), 4: (2, 3)},
    ("relevance", "rel", "label", "grade", "score"),
    _grade,
)
_RUN = _Form("'query Q0 document rank score tag'", {5: (2, 4), 6: (2, 4)}, ("score",), _score)


def _parse(text: str, name: str, kind: _Form[_Value]) -> dict[str, dict[str, _Value]]:
    form, table = kind.detected(text)
    found: dict[str, dict[str, _Value]] = {}
    above: list[Row] = []

    def refusal(row: Row) -> ReadError:
        return ReadError(f"{name}: line {row.line} is not {form.description}")

    for row in table:
        if entry := form.entry(row):
            query, document, value = entry
            if found.setdefault(query, {}).setdefault(document, value) != value:
                raise ReadError(
                    f"{name}: line {row.line} gives {document} a second value for {query}"
                )
        elif found or len(above) == _SAMPLE:
            raise refusal(row if found else above[0])
        else:
            above.append(row)
    for row in above:
        # A title or header may stand above the rows, but a damaged row must not be taken for one.
        if not found or _is_damaged(row, found):
            raise refusal(row)
    return found


def _is_damaged(row: Row, found: Mapping[str, Mapping[str, object]]) -> bool:
    cells = row.cells if len(row.cells) > 1 else "".join(row.cells).split()
    if not cells or id_shape(cells[0]) in map(id_shape, found):
        return True
    documents = (id_shape(each) for values in found.values() for each in values)
    return cells[1:2] in (["0"], ["Q0"]) or (len(cells) > 1 and id_shape(cells[1]) in documents)


def id_shape(query: str) -> str:
    """The pattern of an id, which is the same for "Q7" and "Q42"."""
    return re.sub(r"\d+", "0", query)


def _under_header(text: str, value_columns: tuple[str, ...]) -> Iterator[Row]:
    """Query, document and value, in whatever order a header puts them."""
    groups = _QUERY_COLUMNS, _DOCUMENT_COLUMNS, value_columns
    return (
        Row(row.line, [first_of(row.cells, group) for group in groups], row.fault)
        for row in named_rows(text, *groups)
    )


def filled(table: Iterable[Row]) -> Iterator[Row]:
    """The rows without their empty cells, and without # comments or a Markdown fence."""
    for row in table:
        cells = [cell for cell in row.cells if cell]
        if row.fault or (cells and not re.match("#(?![0-9])|```", cells[0])):
            yield Row(row.line, cells, row.fault)


def first_of(cells: Mapping[str, str], columns: Iterable[str]) -> str:
    return next((cells[column] for column in columns if column in cells), "")


def _spaced(text: str, width: int) -> Iterator[Row]:
    """Rows divided by blanks. Ids may contain blanks too, since "Q0" and the numbers bound them."""
    for line, content in enumerate(text.split("\n"), 1):
        cells = content.split()
        marks = (at for at, cell in enumerate(cells) if at and cell.upper() in ("0", "Q0"))
        if len(cells) > width and "\t" not in content and (mark := next(marks, None)):
            end = len(cells) - (width - 3)
            cells = [
                " ".join(cells[:mark]),
                cells[mark],
                " ".join(cells[mark + 1 : end]),
                *cells[end:],
            ]
        if cells:
            yield Row(line, cells)


def _escape(name: str) -> str:
    """Percent-encode blanks, which would split a column, and whatever a terminal would obey."""
    return _UNSAFE.sub(lambda found: quote(found[0], errors="replace"), name)


def _unescape(name: str) -> str:
    """Undo only `_escape`: a downloaded file's name may contain other escapes of its own."""
    if "%" not in name:
        return name
    return _ESCAPE.sub(
        lambda code: letter if _UNSAFE.fullmatch(letter := unquote(code[0])) else code[0], name
    )
