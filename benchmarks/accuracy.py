"""Our rankers on the published sets. Prints Markdown tables.

    python benchmarks/accuracy.py DATA WORK [--refit] [--queries FILE]

DATA holds aila/AILA_2019_dataset.zip, irled/irled-2017.zip, judgments/supreme-court-6000.jsonl.xz
and -2024.jsonl.xz, and statutes/*.json. The collections are built in WORK. First run:
nazeer fetch model --hindi
"""

import argparse
import os
import random
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path
from unittest.mock import patch

import known_judgments

from nazeer import Collection
from nazeer.evaluate.aila import read_aila, split
from nazeer.evaluate.irled import read_irled
from nazeer.evaluate.measures import intervals, score
from nazeer.evaluate.trec import falling
from nazeer.fetch.aila import fetch_aila
from nazeer.index import encoder
from nazeer.rank.registry import OURS

AILA, IRLED = "aila/AILA_2019_dataset.zip", "irled/irled-2017.zip"
KANOON = "judgments/supreme-court-6000.jsonl.xz"
SITUATIONS = Path(__file__).with_name("situations.csv")
BARE_ACTS = {
    "ipc": "IPC",
    "crpc": "CrPC",
    "cpc": "CPC",
    "iea": "Evidence Act",
    "nia": "Negotiable Instruments Act",
    "MVA": "Motor Vehicles Act, 1988",
    "constitution_of_india": "Constitution",
}


def stored(work, name, texts):
    collection, folder = Collection(work / name), work / f"{name}-files"
    if not folder.exists():
        folder.mkdir(parents=True)
        for id, text in texts.items():
            (folder / f"{id}.txt").write_text(text, encoding="utf-8")
    collection.add(folder)
    return collection


def measured(collection, queries, labels, task, measure, ranker):
    run = {id: falling(collection.run(text, task, ranker)) for id, text in queries.items()}
    scores = score(labels, run)
    low, high = intervals(scores)[measure]
    return f"{scores.means[measure]:.3f}" + f" ({low:.2f} to {high:.2f})" * (ranker == "default")


def from_150_words(collection, ranker):
    """How often 150 words from a judgment bring it, or a copy, into the top three."""
    rng, right = random.Random(0), []
    for judgment in rng.sample(list(collection.documents("cases")), 500):
        words = judgment.text.split()
        start = rng.randrange(max(len(words) - 150, 1))
        text = " ".join(words[start : start + 150])
        right.append(known_judgments.rank(collection, text, [judgment.id], ranker) <= 3)
    return f"{sum(right) / len(right):.1%}"


def whole(work, data):
    """AILA, the Kanoon set, the judgments of 2024 and the bare Acts."""
    collection = Collection(work / "all")
    fetch_aila(collection, data / AILA)
    collection.add(data / KANOON, data / "judgments/supreme-court-2024.jsonl.xz")
    return with_acts(collection, data)


def with_acts(collection, data):
    for stem, act in BARE_ACTS.items():
        collection.add(data / f"statutes/{stem}.json", kind="statutes", act=act)
    return collection


def refit(data, work, aila, named):
    Collection(work / "6000").add(data / KANOON)
    larger, everything = stored(work, "6000", aila.documents["statutes"]), whole(work, data)
    lay = with_acts(stored(work, "lay", aila.documents["cases"]), data)
    fit = [sys.executable, "-m", "nazeer", "fit", named.folder, larger.folder]
    fit += ["--vectors", everything.folder] * encoder.hindi_installed()
    fit += ["--cases", named.folder, "--cases", everything.folder, "--lay", lay.folder]
    for name in ("stories", "situations", "off-topic"):
        fit += ["--situations", SITUATIONS.with_stem(name)]
    fit += ["--authorities", everything.folder]
    return subprocess.call([*fit, "--aila", data / AILA, "--irled", data / IRLED])


def as_in_mteb(work, aila, task):
    """All 50 queries, against only the documents that are relevant to one of them."""
    labels = aila.labels[task]
    relevant = {id for each in labels.values() for id, grade in each.items() if grade}
    texts = {id: text for id, text in aila.documents[task].items() if id in relevant}
    labels = {q: {id: g for id, g in each.items() if id in texts} for q, each in labels.items()}
    collection = stored(work, f"mteb-{task}", texts)
    return partial(measured, collection, aila.queries, labels, task, "nDCG@10")


def print_table(rows):
    names = [f"`{OURS[0]}`", "Without the encoder", *(f"`{ranker}`" for ranker in OURS[1:])]
    print("| |", " | ".join(names), "|\n|---|---|--:|--:|--:|--:|")
    for name, measure in rows.items():
        first, *others = map(measure, OURS)
        without = known_judgments.without_encoder(measure, OURS[0]).partition(" ")[0]
        print(f"| {name} |", " | ".join([first, without, *others]), "|", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--refit", action="store_true", help="refit the ranker, with its ablation")
    parser.add_argument("--queries", help="more queries for known_judgments.py")
    given = parser.parse_args()
    data, work = given.data, given.work
    if not encoder.installed():
        raise SystemExit("Run: nazeer fetch model")
    aila, irled = read_aila(data / AILA), read_irled(data / IRLED)
    named, unnamed = Collection(work / "aila"), Collection(work / "aila-unnamed")
    fetch_aila(named, data / AILA)
    if given.refit:
        raise SystemExit(refit(data, work, aila, named))
    if not unnamed.exists():  # a copy, so that the judgments are encoded only once
        shutil.copytree(named.folder, unnamed.folder)
        unnamed.remove(*aila.documents["statutes"])
        stored(work, "aila-unnamed", aila.documents["statutes"])
    with patch.dict(os.environ, NAZEER_VECTORS="later"):  # a draft is matched by words alone
        prior = stored(work, "irled", irled.cases)

    def on_aila(collection, task):
        queries, labels = split(aila.queries, "test"), split(aila.labels[task], "test")
        return partial(measured, collection, queries, labels, task, "MAP")

    print_table(
        {
            "AILA cases, MAP": on_aila(named, "cases"),
            "AILA statutes with names, MAP": on_aila(named, "statutes"),
            "AILA statutes, no names given, MAP": on_aila(unnamed, "statutes"),
            "MTEB's AILA cases, nDCG@10": as_in_mteb(work, aila, "cases"),
            "MTEB's AILA statutes, nDCG@10": as_in_mteb(work, aila, "statutes"),
            "IRLeD, markers removed, MAP": partial(
                measured, prior, irled.queries, irled.labels, "cases", "MAP"
            ),
            "150 words of a judgment, top three": partial(from_150_words, named),
        }
    )
    everything = whole(work, data)
    for path in [None, *filter(None, [given.queries])]:
        print()
        known_judgments.print_table(everything, known_judgments.read_queries(path))


if __name__ == "__main__":
    main()
