"""Scores each judgment's bench size and outcome against labels.

    python benchmarks/benches.py COLLECTION [ROWS.jsonl ...]

A row has `id`, `bench` (null if the copy does not say) and `outcome`: allowed, partly allowed,
dismissed or other. Without files, the rows are labelled/benches.jsonl, which are model-labelled,
as is labelled/benches-unseen.jsonl. Write no rule from that one.
"""

import argparse
import json
from pathlib import Path

from nazeer.collection import Collection

LABELS = Path(__file__).parent / "labelled" / "benches.jsonl"
MAIN_OUTCOMES = ("allowed", "partly allowed", "dismissed")


def report(name, pairs):
    """Each pair is an id, what was given and the label. Unknown counts as wrong."""
    wrong = [each for each in pairs if each[1] != each[2]]
    right, given = len(pairs) - len(wrong), sum(each[1] is not None for each in pairs)
    print(f"{name}: {right} of {len(pairs)} right ({right / len(pairs):.1%}); {given} given")
    for id, found, label in wrong:
        print(f"  {id}: {found}, labelled {label}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("collection")
    parser.add_argument("rows", nargs="*", type=Path, default=[LABELS])
    arguments = parser.parse_args()
    lines = [line for path in arguments.rows for line in path.read_text("utf-8").splitlines()]
    rows = {row["id"]: row for row in map(json.loads, lines)}
    cases = Collection(arguments.collection).graph(list(rows)).cases
    report(
        "Bench size", [(c.id, c.bench, rows[c.id]["bench"]) for c in cases if rows[c.id]["bench"]]
    )
    outcomes = {c.id: c.outcome if c.outcome in MAIN_OUTCOMES else "other" for c in cases}
    report("Outcome", [(id, outcome, rows[id]["outcome"]) for id, outcome in outcomes.items()])


if __name__ == "__main__":
    main()
