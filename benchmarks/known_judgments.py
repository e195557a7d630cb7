"""How well a story or a question finds the judgment that it was written from, and the `fit` marks.

    python benchmarks/known_judgments.py COLLECTION [QUERIES.jsonl]

COLLECTION is the one that accuracy.py builds as WORK/all. Without a file, the queries are those of
known-judgments.tsv. They are model-written, and the ranker's settings were compared on them. A file
has on each line the `ids` of one judgment, and any of `client`, `question`, `hindi` and `hinglish`.
"""

import csv
import json
import sys
from pathlib import Path
from statistics import fmean
from unittest.mock import patch

from nazeer import Collection
from nazeer.index import encoder

FORMS = ("client", "oblique", "question", "hindi", "hinglish")
TAX = "Section 10 of the Income-tax Act, 1922"


def read_queries(path=None):
    if path:
        return list(map(json.loads, Path(path).read_text(encoding="utf-8").splitlines()))
    with Path(__file__).with_name("known-judgments.tsv").open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [row | {"ids": [row["id"]]} for row in rows]


def rank(collection, text, ids, ranker):
    """Copies share a place, as in `search`."""
    cases = collection.run(text, "cases", ranker, 100)
    own = [score for id, score in cases if id in ids]
    return len({score for _, score in cases if score >= own[0]}) if own else float("inf")


def found(collection, queries, form, ranker):
    ranks = [rank(collection, q[form], q["ids"], ranker) for q in queries if q.get(form)]
    return f"{fmean(1 / r for r in ranks):.2f}; {fmean(r <= 10 for r in ranks):.0%}"


def fits(collection, queries):
    """How often the right case is marked close, and all are loose where only tax cases pass."""
    right, tax = [], []
    for each in queries:
        cases = collection.search(each["client"]).cases
        right += [c.fit == "close" for c in cases if {c.id, *c.copies} & set(each["ids"])]
        if "tax" not in each["question"]:
            cases = collection.search(each["client"], provision=TAX).cases
            tax.append(all(case.fit == "loose" for case in cases))
    return f"{fmean(right):.0%}; {fmean(tax):.0%}"


def without_encoder(measure, *arguments):
    with patch.object(encoder, "installed", bool):
        return measure(*arguments)


def print_table(collection, queries):
    print("| MRR; in the top ten | Queries | `default` | Without the encoder | `bm25` |")
    print("|---|--:|--:|--:|--:|")
    for form in FORMS:
        if count := sum(bool(each.get(form)) for each in queries):
            cells = (
                found(collection, queries, form, "default"),
                without_encoder(found, collection, queries, form, "default"),
                found(collection, queries, form, "bm25"),
            )
            print(f"| {form} | {count} |", " | ".join(cells), "|", flush=True)
    cells = fits(collection, queries), without_encoder(fits, collection, queries)
    print("| The right case is close; only tax cases are all loose | |", " | ".join(cells), "| |")


if __name__ == "__main__":
    if not 2 <= len(sys.argv) <= 3:
        raise SystemExit(__doc__)
    print_table(Collection(sys.argv[1]), read_queries(*sys.argv[2:]))
