"""Scores rulings on a provision's validity, on the model-labelled sentences in validity.csv.

    python benchmarks/labelled/validity.py irled-2017.zip

The sentences are drawn at random from those in IRLeD's prior cases that have a section or rule and
a word such as "unconstitutional", "ultra vires", "struck down" or "read down". A row is "yes" if it
says that the Supreme Court struck down or read down a numbered provision. Each warning in all the
prior cases is printed too, so that its precision can be judged.
"""

import csv
import sys
import zipfile
from collections import Counter
from functools import cache, partial
from pathlib import Path

from nazeer.cite.provisions.validity import rulings
from nazeer.cite.scan import scan
from nazeer.law.acts import label
from nazeer.read.judgment import read_judgment
from nazeer.voices.tag import voices

WARNINGS = {"struck down", "read down"}


def main():
    with Path(__file__).with_suffix(".csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    counts = Counter()
    with zipfile.ZipFile(sys.argv[1]) as archive:
        for name in (each for each in archive.namelist() if "prior_case_" in each):
            judgment = read_judgment(name, archive.read(name).decode(errors="replace"))
            text, body = judgment.text, judgment.body
            spans = cache(partial(voices, text, body))
            mentions = scan(text, judgment.header, body, spans).provisions
            found = rulings(text, mentions, spans, judgment.header.date)
            for each in (each for each in found if each.kind in WARNINGS):
                provision = label(each.provision.act, each.provision.number)
                print(name, each.kind, provision, repr(text[each.start : each.end][:300]))
            for row in (each for each in rows if each["file"] == name):
                start, end = int(row["start"]), int(row["end"])
                kinds = {each.kind for each in found if each.start < end and start < each.end}
                result = "warning" if kinds & WARNINGS else max(kinds, default="nothing")
                counts[row["ruling"], result] += 1
    for (ruling, result), count in sorted(counts.items()):
        print(f"ruling: {ruling}, found: {result}, sentences: {count}")


if __name__ == "__main__":
    main()
