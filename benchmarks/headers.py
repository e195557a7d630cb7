"""How rightly headers are read: labelled preambles, and files of High Courts and tribunals.

    python benchmarks/headers.py preambles PREAMBLE_BIO.txt [--dev]
    python benchmarks/headers.py files JUDGMENTS benchmarks/labelled/headers.csv

Unknown counts as wrong. A party is right if it has most of the words of the first name labelled
on its side, and at most ten more. Judges are right if none is missing and none is extra.

A quarter of the preambles (Kalamkar et al., NLLP 2022) are set aside by the hash of their text, and
a third of the files by that of their names. The files' labels are model-labelled.
"""

import argparse
import csv
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from nazeer.read.formats import extract
from nazeer.read.judgment import read_judgment
from nazeer.records import Header
from nazeer.training.preambles import Preamble, read_preambles

REASONS = "\n1. The facts are not in dispute, and we have heard both sides.\n2. It is allowed.\n"
RENDERINGS = {
    "with line breaks": {},
    "a space round every token": {"spaced": True},
    "on one line": {"lines": False},
}
FILLERS = {"the", "and", "shri", "sri", "smt", "mrs", "justice", "ors", "anr", "others", "another"}


def words(name: str) -> set[str]:
    found = set(re.findall(r"[a-z]+", name.lower())) - FILLERS
    return {word for word in found if len(word) > 2} or found


def is_same(given: str, labelled: str) -> bool:
    own, wanted = words(given), words(labelled)
    return len(own & wanted) * 2 > len(wanted) and len(own - wanted) <= 10


def has_parties(title: str | None, first: str, second: str) -> bool:
    sides = re.split(r" (?:v|[Vv][Ss])\.? ", title or "", maxsplit=1)
    return len(sides) == 2 and is_same(sides[0], first) and is_same(sides[1], second)


def has_judges(given: Sequence[str], labelled: Sequence[str]) -> bool:
    fits = [[is_same(g, name) or is_same(name, g) for g in given] for name in labelled]
    return all(map(any, fits)) and all(map(any, zip(*fits, strict=True)))


def score(preamble: Preamble, **rendering: bool) -> tuple[Header, dict[str, tuple[bool, bool]]]:
    """The header, and for each labelled field whether it is given and whether it is right."""
    text, entities = preamble.rendered(**rendering)
    header, names, scores = read_judgment("", text + REASONS).header, {}, {}
    for label, start, end in entities:
        names.setdefault(label, []).append(text[start:end])
    if "PETITIONER" in names and "RESPONDENT" in names:
        right = has_parties(header.title, names["PETITIONER"][0], names["RESPONDENT"][0])
        scores["both parties"] = bool(header.title), right
    if "JUDGE" in names:
        scores["all judges"] = bool(header.judges), has_judges(header.judges, names["JUDGE"])
    return header, scores


def preambles(path: Path, dev: bool) -> None:
    chosen = [each for each in read_preambles(path) if each.set_aside != dev]
    for name, rendering in RENDERINGS.items():
        scores = [score(each, **rendering)[1] for each in chosen]
        for field in ("both parties", "all judges"):
            given, right = zip(*(each[field] for each in scores if field in each), strict=True)
            print(
                f"{name}, {field}: {sum(right) / len(right):.1%} of {len(right)};"
                f" {sum(right) / max(sum(given), 1):.1%} of those given"
            )


def files(folder: Path, labels: Path) -> None:
    counts = Counter[tuple[str, str]]()
    with labels.open(encoding="utf-8") as table:
        rows = list(csv.DictReader(table))
    for row in rows:
        path = folder / row["file"]
        header = read_judgment("", extract(path.suffix, path.read_bytes())).header
        checks = {
            "title": has_parties(header.title, *row["title"].split(" v ")),
            "court": is_same(header.court or "", row["court"])
            if row["court"]
            else not header.court,
            "date": str(header.date) == row["date"],
            "judges": has_judges(header.judges, row["judges"].split("; ")),
        }
        if wrong := [field for field, right in checks.items() if not right]:
            print(row["file"], {field: getattr(header, field) for field in wrong})
        for field, right in (*checks.items(), ("all four", not wrong), ("files", True)):
            counts[row["split"], field] += right
    for (split, field), count in sorted(counts.items()):
        print(split, field, count)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", choices=["preambles", "files"])
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--dev", action="store_true", help="the preambles that were trained on")
    given = parser.parse_args()
    preambles(given.paths[0], given.dev) if given.set == "preambles" else files(*given.paths)
