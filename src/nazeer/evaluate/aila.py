"""The AILA 2019 set (Bhattacharya et al., FIRE 2019; CC BY 4.0), or any set in its layout."""

import os
from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import Literal, TypeAlias, TypeVar

from msgspec import Struct

from nazeer.errors import ReadError
from nazeer.evaluate.dataset import text_files
from nazeer.evaluate.queries import parse_queries
from nazeer.evaluate.trec import Labels, parse_labels
from nazeer.read.text import decode
from nazeer.records import Task

Split: TypeAlias = Literal["train", "test"]

TRAINING_QUERIES = frozenset(f"AILA_Q{number}" for number in range(1, 11))
"""The track gave out the labels of these ten, and scored the other forty."""

_FOLDERS: dict[Task, str] = {"cases": "object_casedocs", "statutes": "object_statutes"}
_QUERIES = "query_doc.txt"
_LABELS: dict[Task, str] = {
    "cases": "relevance_judgments_priorcases.txt",
    "statutes": "relevance_judgments_statutes.txt",
}

_Value = TypeVar("_Value")


class Aila(Struct, frozen=True):
    """Texts by id. A part that the source lacks is empty."""

    documents: dict[Task, dict[str, str]]
    queries: dict[str, str]
    labels: dict[Task, Labels]


def split(by_query: Mapping[str, _Value], part: Split) -> dict[str, _Value]:
    """The training or the test share of queries, labels or a run."""
    training = part == "train"
    return {key: value for key, value in by_query.items() if (key in TRAINING_QUERIES) == training}


def read_aila(source: str | os.PathLike[str]) -> Aila:
    """Read the set from its zip, or from a folder that contains it at any depth."""
    parts: dict[str, dict[str, str]] = {}
    for path, data in text_files(source, _part).items():
        texts = parts.setdefault(_part(path), {})
        try:
            text = decode(data)
        except ReadError as error:
            raise ReadError(f"{source}: {path}: {error}") from error
        if texts.setdefault(path.stem, text) != text:
            raise ReadError(f"{source}: it has two different files named {path.name}")
    documents = {task: parts.get(folder, {}) for task, folder in _FOLDERS.items()}
    if not any(documents.values()):
        raise ReadError(
            f"{source}: not the AILA set; it has no Object_casedocs or Object_statutes with texts"
        )
    queries: dict[str, str] = {}
    for stem, text in parts.get(_QUERIES, {}).items():
        queries |= parse_queries(text, f"{source}: {stem}.txt")
    labels: dict[Task, Labels] = {task: {} for task in _LABELS}
    for task, name in _LABELS.items():
        for stem, text in parts.get(name, {}).items():
            labels[task] |= parse_labels(text, f"{source}: {stem}.txt")
    return Aila(documents, queries, labels)


def _part(path: PurePosixPath) -> str:
    """Which folder or file of the layout this is, if any."""
    if (folder := path.parent.name.lower()) in _FOLDERS.values():
        return folder
    return name if (name := path.name.lower()) in (_QUERIES, *_LABELS.values()) else ""
