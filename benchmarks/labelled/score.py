"""Scores citation parsing on the model-labelled samples in this folder.

    python benchmarks/labelled/score.py AILA_FOLDER [--judgments FILE.jsonl]

Offsets count the characters of a file as published, read as UTF-8 with "\\n" for line ends.

The provision labels are corrections of the parser's output, made from the surrounding words and the
Acts that the judgment names. The link labels were chosen among titles found by word overlap, which
misses badly garbled names. Links by name and year need no labels: the stored judgments' citations
are hidden, and then judge the links. That counts only references to stored cases, so its precision
leaves out false links from the rest.
"""

import argparse
import csv
import gc
import json
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from msgspec.structs import replace

from nazeer.authorities.resolve import trace
from nazeer.cite.cases.match import choose, reference_keys, title_keys
from nazeer.cite.scan import scan
from nazeer.collection import Collection
from nazeer.read.judgment import read_judgment
from nazeer.read.text import read_text


def labels(name):
    with (Path(__file__).parent / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def report(name, right, given, wanted):
    """Prints the precision and the recall, and returns them."""
    print(
        f"{name}: precision {right / given:.3f} ({right}/{given}), "
        f"recall {right / wanted:.3f} ({right}/{wanted})"
    )
    return right / given, right / wanted


def scan_as_published(folder, id):
    text = (folder / f"{id}.txt").read_text(encoding="utf-8")
    header = read_judgment(id, text).header
    return header, scan(text, header, text.index("\n"))


def judgments_in(folder):
    return [read_judgment(path.stem, read_text(path)) for path in sorted(folder.glob("*.txt"))]


def speed(judgments):
    gc.set_threshold(50_000)  # As the workers of `nazeer add` do.
    began = time.process_time()
    for judgment in judgments:
        for reference in scan(judgment.text, judgment.header, judgment.body).references:
            reference_keys(reference)
    print(f"Scanning {len(judgments):,} judgments: {time.process_time() - began:.2f} CPU-seconds")


def provisions(folder):
    right = given = wanted = 0
    for row in labels("provisions.csv"):
        offset = int(row["offset"])
        found = scan_as_published(folder, row["id"])[1].provisions
        first = next((p for p in found if p.start <= offset < p.end), None)
        wanted += bool(row["number"])
        if first and first.act:
            given += 1
            right += first.number == row["number"] and row["act"] in first.act
    return report("Provisions", right, given, wanted)


def links(folder):
    right = given = wanted = 0
    with tempfile.TemporaryDirectory() as place:
        collection = Collection(place)
        collection.add(folder)
        with collection.reading() as store:
            for row in labels("links.csv"):
                offset = int(row["offset"])
                header, found = scan_as_published(folder, row["id"])
                cases = [c for c in found.references if any(a <= offset < b for a, b in c.spans)]
                stored = store.ids([doc for doc in trace(store, cases, header) if doc])
                wanted += bool(row["cited"])
                given += bool(stored)
                right += row["cited"] in stored
    return report("Links", right, given, wanted)


def judgments_of(file):
    with file.open(encoding="utf-8") as lines:
        return [read_judgment(row["id"], row["text"]) for row in map(json.loads, lines)]


def names_alone(judgments):
    """Hides the judgments' own citations, links by name and year, and checks against them."""
    bare = [replace(judgment.header, citations=()) for judgment in judgments]
    by_key, by_citation = defaultdict(set), defaultdict(set)
    for index, judgment in enumerate(judgments):
        for key in title_keys(bare[index]):
            by_key[key].add(index)
        for citation in judgment.header.citations:
            by_citation[citation].add(index)
    right = given = wanted = 0
    for index in range(1, len(judgments), 2):
        judgment = judgments[index]
        for case in scan(judgment.text, judgment.header, judgment.body).references:
            truth = set().union(*(by_citation[citation] for citation in case.citations)) - {index}
            if case.name and truth:
                near = list(set().union(*(by_key[key] for key in reference_keys(case))) - {index})
                chosen = choose(case, judgment.header, [bare[each] for each in near])
                wanted += 1
                given += bool(chosen)
                right += any(near[each] in truth for each in chosen)
    return report("Links by name and year alone", right, given, wanted)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("aila", type=Path, help="AILA 2019, unpacked")
    parser.add_argument("--judgments", type=Path, help="JSONL with the id and text of judgments")
    arguments = parser.parse_args()
    folder = arguments.aila / "Object_casedocs"
    aila = judgments_in(folder)
    speed(aila)
    provisions(folder)
    links(folder)
    others = judgments_of(arguments.judgments) if arguments.judgments else []
    if others:
        names_alone(others)


if __name__ == "__main__":
    main()
