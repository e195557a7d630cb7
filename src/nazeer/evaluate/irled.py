"""The IRLeD 2017 set (Mandal et al., FIRE 2017): whole judgments as queries."""

import os

from msgspec import Struct

from nazeer.errors import ReadError
from nazeer.evaluate.dataset import text_files
from nazeer.evaluate.trec import Labels, parse_labels

MARKER = "[?CITATION?]"
"""Stands where a citation was. No user's draft has these, so no ranker is shown them."""


class Irled(Struct, frozen=True):
    """Texts by id. Six of the published prior cases are empty."""

    cases: dict[str, str]
    queries: dict[str, str]
    labels: Labels


def read_irled(source: str | os.PathLike[str]) -> Irled:
    """Read the set from its zip, or from a folder that contains it at any depth."""
    found = Irled({}, {}, {})
    for path, data in text_files(source, lambda path: True).items():
        # One of the published queries has a few bytes that are not UTF-8.
        text = data.decode("utf-8-sig", errors="replace")
        if path.parent.name.lower() == "prior_cases":
            found.cases[path.stem] = text
        elif path.parent.name.lower() == "current_cases":
            found.queries[path.stem] = text.replace(MARKER, " ")
        elif "qrel" in path.name.lower():
            found.labels.update(parse_labels(text, f"{source}: {path}"))
    if not (found.cases and found.queries and found.labels):
        raise ReadError(
            f"{source}: not the IRLeD set; it needs Prior_Cases, Current_Cases and qrels.txt"
        )
    return found
