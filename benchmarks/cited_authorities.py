"""How much of what the judgments of 2024 cite a search finds. Prints a Markdown table.

    python benchmarks/cited_authorities.py COLLECTION [--split train]

COLLECTION has AILA's judgments, supreme-court-6000.jsonl.xz and supreme-court-2024.jsonl.xz.
Each query is searched before its source's date. The dev split was not fitted on.
"""

import argparse
import datetime

import numpy as np

from nazeer import Collection
from nazeer.evaluate.mine_authorities import mine_authorities
from nazeer.store.authorities import number_of

FORMS = {
    "facts": "Facts: all that the source cites",
    "question": "The court's question: the same",
    "rule": "A stated rule: its authority",
}


def shares_found(collection, query):
    """The share of its answers in the top ten authorities, in the top ten cases, and knowable."""
    with collection.reading() as store:
        results = collection.search(query.text, before=query.date)
        docs = np.fromiter(store.lookup([case.id for case in results.cases]).values(), np.int64)
        answers = np.array(sorted(query.answers), np.int64)
        known = store.authority_features(answers, query.date)
        return (
            np.isin(answers, [number_of(each.key) for each in results.authorities]).mean(),
            np.isin(answers, store.authority_of(docs)).mean(),
            ((known.citers > 0) | (known.docs > 0)).mean(),
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("collection")
    parser.add_argument("--split", choices=("dev", "train"), default="dev")
    given = parser.parse_args()
    collection, rng = Collection(given.collection), np.random.default_rng(0)
    queries = mine_authorities(collection, datetime.date(2024, 1, 1))
    print("| In the top ten | Queries | `authorities` | `cases` | Stored or cited before |")
    print("|---|--:|---|--:|--:|")
    for form, name in FORMS.items():
        chosen = [each for each in queries if (each.form, each.split) == (form, given.split)]
        shares = np.array([shares_found(collection, each) for each in chosen])
        ours, cases, known = shares.mean(axis=0)
        resampled = rng.choice(shares[:, 0], (2000, len(shares))).mean(axis=1)
        low, high = np.quantile(resampled, [0.025, 0.975])
        figures = f"{ours:.3f} ({low:.2f} to {high:.2f}) | {cases:.3f} | {known:.2f}"
        print(f"| {name} | {len(chosen)} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
