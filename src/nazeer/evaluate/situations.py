"""Situations in lay wording, each with the provisions that would be a right answer."""

import csv
from pathlib import Path
from typing import NamedTuple

from nazeer.index.provisions import provision_id
from nazeer.law.codes import CRPC, IPC

_ACTS = {
    "Penal": IPC,
    "Criminal Procedure": CRPC,
    "Civil Procedure": "Code of Civil Procedure, 1908",
    "Evidence": "Indian Evidence Act, 1872",
    "Constitution": "Constitution of India",
    "Negotiable": "Negotiable Instruments Act, 1881",
    "Motor": "Motor Vehicles Act, 1988",
}


class LaySituation(NamedTuple):
    text: str
    provision_ids: frozenset[int]
    split: str


def read_situations(path: Path) -> list[LaySituation]:
    """From a file like the project's benchmarks/situations.csv."""
    with path.open(encoding="utf-8", newline="") as file:
        return [
            LaySituation(
                row["situation"], _provision_ids(row["provisions"]), row.get("split", "test")
            )
            for row in csv.DictReader(file)
        ]


def _provision_ids(cell: str) -> frozenset[int]:
    pairs = (each.split("|") for each in cell.split(";"))
    return frozenset(provision_id(_ACTS[act], number) for act, number in pairs)
