"""Where the records are in a JSON value: in a list, under their ids, or column by column."""

import re
from collections.abc import Iterator
from typing import Any

from nazeer.errors import ReadError
from nazeer.read import limits
from nazeer.read.sources.columns import (
    COLUMNS,
    ID_COLUMNS,
    TEXT_COLUMNS,
    column_name,
    has_full_text,
    part_label,
)
from nazeer.text.words import VERSUS

_OF_AN_ACT = frozenset({"sections", "articles", "provisions", "rules", "chapters", "parts"})
_OF_A_SET = frozenset(
    {"cases", "judgments", "judgements", "documents", "docs", "records", "data", "items", "rows"}
    | {"results", "acts", "statutes", "orders", *_OF_AN_ACT}
)
_OF_A_RECORD = r"cit(?:e|ation|ing)|refer|relat|note|judge|coram|bench|amendment"
_MARKS_OF_A_RECORD = frozenset(
    {*COLUMNS["judges"], *COLUMNS["citations"], *COLUMNS["case_number"], *COLUMNS["number"]}
) - {"number"}
_KEYS = (*ID_COLUMNS, *COLUMNS["title"], *COLUMNS["date"], *COLUMNS["court"], *COLUMNS["number"])
"""The fields of which one record has only one."""


def unwrap(value: object, depth: int = 0) -> Iterator[object]:
    """The records in [...], {"cases": [...]}, {"chapters": [{"sections": [...]}]}, {id: {...}}.

    A ReadError stands in the place of a value whose layout is in doubt.
    """
    if depth > limits.NESTING or not isinstance(value, list | dict):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from unwrap(item, depth + 1)
    elif not any(isinstance(each, list | dict) for each in value.values()):
        yield value
    else:
        try:
            yield from _in_object(value, depth)
        except ReadError as error:
            yield error


def _in_object(value: dict[str, Any], depth: int) -> Iterator[object]:
    named = {column_name(name): each for name, each in value.items() if each not in (None, "")}
    if rows := _rows(named):
        yield from rows
    elif lists := [name for name in value if _holds_records(column_name(name), value[name], named)]:
        act = {name: named[name] for name in COLUMNS["act"] if isinstance(named.get(name), str)}
        for name in lists:
            for each in unwrap([value[name]], depth + 1):
                is_of_act = column_name(name) in _OF_AN_ACT
                yield each | act | each if is_of_act and isinstance(each, dict) else each
    elif not _has_text(value) and all(map(_has_text, value.values())):
        yield from ({"id": name} | each for name, each in value.items())
    else:
        yield value


def _rows(table: dict[str, Any]) -> list[dict[str, Any]]:
    """The rows of a table that was saved by its columns, as pandas and `datasets` save one."""
    names, data = table.get("columns"), table.get("data")
    if isinstance(names, list) and isinstance(data, list):
        if not all(isinstance(row, list) for row in data):
            return []
        return [dict(zip(map(str, names), row, strict=False)) for row in data]
    texts = next((table[name] for name in TEXT_COLUMNS if name in table), None)
    if isinstance(texts, dict) and not _has_text(texts):
        if any(not isinstance(c, dict) or c.keys() != texts.keys() for c in table.values()):
            return []
        return [
            ({} if index.isdecimal() else {"id": index}) | {n: c[index] for n, c in table.items()}
            for index in texts
        ]
    key = next((name for name in _KEYS if name in table), "")
    if not (isinstance(texts, list) and isinstance(table.get(key), list) and len(table[key]) > 1):
        return []
    if any(isinstance(each, list) and len(each) != len(texts) for each in table.values()):
        raise ReadError("the JSON is laid out in columns, and they differ in length")
    return [
        {name: each[at] if isinstance(each, list) else each for name, each in table.items()}
        for at in range(len(texts))
    ]


def _holds_records(name: str, value: object, parent: dict[str, Any]) -> bool:
    """A "description" may be that of a set of records, or the text of one that has a list."""
    if not (isinstance(value, list) and value and isinstance(value[0], dict)):
        return False
    if name in TEXT_COLUMNS or has_full_text(parent):
        return False
    own = {name for name, each in parent.items() if not isinstance(each, list)}
    if part_label(name) is not None:
        return own.isdisjoint(("description", *COLUMNS["number"], *ID_COLUMNS))
    if "description" not in parent:
        return True
    title = next((parent[name] for name in COLUMNS["title"] if name in parent), "")
    is_record = own & _MARKS_OF_A_RECORD or re.search(rf" {VERSUS}\.? ", str(title))
    if is_record or re.search(_OF_A_RECORD, name) or not _leads_to_text(value):
        return False
    if name in _OF_A_SET or own.isdisjoint(_KEYS):
        return True
    raise ReadError(
        f"both its 'description' and the items under '{name}' could be the documents; "
        "name the one 'text', or the other 'records'"
    )


def _leads_to_text(value: object, depth: int = 0) -> bool:
    if depth > limits.NESTING or not isinstance(value, list | dict):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return _has_text(value) or any(_leads_to_text(each, depth + 1) for each in inner)


def _has_text(value: object) -> bool:
    return isinstance(value, dict) and any(column_name(name) in TEXT_COLUMNS for name in value)
