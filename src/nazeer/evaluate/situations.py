"""Situations in lay wording, each with the provisions that would be a right answer."""

import csv
from pathlib import Path
from typing import NamedTuple

from nazeer.index.provisions import provision_id
from nazeer.law.matters import provision_list

_SHORT_NAMES = {
    "Penal|": "IPC|",
    "Evidence|": "Evidence Act|",
    "Negotiable|": "Negotiable Instruments Act|",
    "Motor|": "Motor Vehicles Act, 1988|",
}


class LaySituation(NamedTuple):
    text: str
    provision_ids: frozenset[int]
    split: str
    language: str = "English"


def read_situations(path: Path) -> list[LaySituation]:
    """From a file like the project's benchmarks/situations.csv or stories.csv."""
    with path.open(encoding="utf-8", newline="") as file:
        return [
            LaySituation(
                row["situation"],
                _provision_ids(row["provisions"]),
                row.get("split", "test"),
                row.get("language", "English"),
            )
            for row in csv.DictReader(file)
        ]


def _provision_ids(cell: str) -> frozenset[int]:
    for short, name in _SHORT_NAMES.items():
        cell = cell.replace(short, name)
    return frozenset(provision_id(*each) for each in provision_list(cell))
