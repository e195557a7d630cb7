"""Scores treatment on the model-labelled sentences in treatment.csv, each in its whole judgment.

    python benchmarks/labelled/treatment.py COLLECTION [--errors SAMPLE]

The collection is as docs/citations.md describes; rows whose judgment it lacks are left out. A row
gives a judgment's id, a sentence's offsets in its stored text, and a case. A row with `bad_law`
"yes" is found if the judgment gives that case any adverse treatment. Any other row is a trap: it is
passed if the case has none or, where the row names no case, if no adverse treatment rests on the
sentence.
"""

import argparse
import csv
from collections import Counter, defaultdict
from pathlib import Path

from nazeer.cite.cases.name_similarity import compare_names
from nazeer.collection import Collection

SAME_NAME = 0.7


def concerns(row, reference):
    if not row["case"] and not row["citations"]:
        passage = reference.treatment
        return passage.start < int(row["end"]) and int(row["start"]) < passage.end
    if not set(row["citations"].split(";")).isdisjoint(reference.citations):
        return True
    names = row["case"], reference.name
    return all(names) and compare_names(*names).worst >= SAME_NAME


def adverse_treatments(store, row):
    doc = store.lookup([row["id"]])[row["id"]]
    references = [cite.reference for cite in store.parses([doc])[doc].cites]
    adverse = [each for each in references if each.treatment and each.treatment.adverse]
    return [each.treatment for each in adverse if concerns(row, each)]


def tally(collection, errors=None):
    """For each sample, how many rows there are of each (is bad law, was found)."""
    with Path(__file__).with_suffix(".csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    counts = defaultdict(Counter)
    with collection.reading() as store:
        stored = store.lookup([row["id"] for row in rows])
        for row in (each for each in rows if each["id"] in stored):
            found, is_bad = adverse_treatments(store, row), row["bad_law"] == "yes"
            count = counts[row["sample"]]
            count[is_bad, bool(found)] += 1
            if is_bad and found:
                count["reported"] += found[0].reported == (row["reported"] == "yes")
                count["partly"] += found[0].partly == (row["partly"] == "yes")
            if is_bad != bool(found) and row["sample"] == errors:
                print("Missed:" if is_bad else "Trapped:", row["id"], row["start"], row["case"])
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("collection")
    parser.add_argument("--errors", metavar="SAMPLE", help="list that sample's wrong rows")
    arguments = parser.parse_args()
    for sample, count in tally(Collection(arguments.collection), arguments.errors).items():
        found, passed = count[True, True], count[False, False]
        bad, traps = found + count[True, False], passed + count[False, True]
        print(
            f"{sample}: found {found / bad:.3f} ({found}/{bad}), "
            f"traps passed {passed / traps:.3f} ({passed}/{traps}); of those found, "
            f"`reported` right in {count['reported']} and `partly` in {count['partly']}"
        )


if __name__ == "__main__":
    main()
