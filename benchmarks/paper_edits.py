"""Write the phrase edits of an editor who has seen AILA's training queries.

    python benchmarks/paper_edits.py AILA_ZIP OUTPUT_CSV

From each statute that is relevant to two or more of those queries, it removes the half of the
phrases least like them. Give the file to the paper's statute runs as `--option phrases=OUTPUT_CSV`.
"""

import csv
import sys
from collections import Counter
from pathlib import Path

from nazeer.evaluate.aila import read_aila, split
from nazeer.paper.bert import load_bert
from nazeer.paper.entities import remove_entities
from nazeer.paper.phrases import key_phrases


def phrases(text):
    return sorted(key_phrases(remove_entities(text)))


def edits(aila):
    bert = load_bert("google-bert/bert-base-uncased")
    labels = split(aila.labels["statutes"], "train")
    centre = bert.encode([p for query in labels for p in phrases(aila.queries[query])]).mean(axis=0)
    cited = Counter(id for grades in labels.values() for id in grades if grades[id])
    for id, text in aila.documents["statutes"].items():
        if cited[id] > 1:
            own = phrases(text.removeprefix("Title: ").replace("\nDesc:", "."))
            furthest = (bert.encode(own) @ centre).argsort()[: len(own) // 2]
            yield id, "|".join(own[n] for n in furthest)


if __name__ == "__main__":
    source, output = sys.argv[1:]
    with Path(output).open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("id", "remove"), *edits(read_aila(source))])
