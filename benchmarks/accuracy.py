"""Our rankers on the published sets. Prints a Markdown table.

    python benchmarks/accuracy.py DATA WORK [--refit]

DATA holds aila/AILA_2019_dataset.zip, irled/irled-2017.zip, judgments/supreme-court-6000.jsonl.xz
and statutes/*.json. The collections are built in WORK. Run `nazeer fetch model` first.
"""

import argparse
import random
import subprocess
import sys
from pathlib import Path

from nazeer import Collection
from nazeer.evaluate.aila import read_aila, split
from nazeer.evaluate.irled import read_irled
from nazeer.evaluate.measures import intervals, score
from nazeer.evaluate.trec import falling
from nazeer.fetch.aila import fetch_aila
from nazeer.index import encoder
from nazeer.rank.registry import OURS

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


def mean_average_precision(collection, queries, labels, task, ranker):
    run = {id: falling(collection.run(text, task, ranker)) for id, text in queries.items()}
    scores = score(labels, run)
    low, high = intervals(scores)["MAP"]
    return f"{scores.means['MAP']:.3f}" + f" ({low:.2f} to {high:.2f})" * (ranker == "default")


def known_judgments(collection, ranker):
    """How often 150 words from a judgment bring it, or a copy, into the top three."""
    rng, right = random.Random(0), []
    for judgment in rng.sample(list(collection.documents("cases")), 500):
        words = judgment.text.split()
        start = rng.randrange(max(len(words) - 150, 1))
        found = collection.search(" ".join(words[start : start + 150]), 3, ranker=ranker).cases
        right.append(any(judgment.id in (case.id, *case.copies) for case in found))
    return f"{sum(right) / len(right):.1%}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--refit", action="store_true", help="refit the ranker, with its ablation")
    given = parser.parse_args()
    data, work = given.data, given.work
    if not encoder.installed():
        raise SystemExit("Run: nazeer fetch model")
    aila_zip, irled_zip = data / "aila/AILA_2019_dataset.zip", data / "irled/irled-2017.zip"
    aila, irled = read_aila(aila_zip), read_irled(irled_zip)
    named, unnamed = Collection(work / "aila"), Collection(work / "aila-unnamed")
    fetch_aila(named, aila_zip)
    lay = stored(work, "lay", aila.documents["cases"])
    for stem, act in BARE_ACTS.items():
        lay.add(data / f"statutes/{stem}.json", kind="statutes", act=act)
    if given.refit:
        Collection(work / "6000").add(data / "judgments/supreme-court-6000.jsonl.xz")
        larger = stored(work, "6000", aila.documents["statutes"])
        fit = [sys.executable, "-m", "nazeer", "fit", named.folder, larger.folder]
        fit += ["--lay", lay.folder]
        for name in ("stories", "situations", "off-topic"):
            fit += ["--situations", SITUATIONS.with_stem(name)]
        raise SystemExit(subprocess.call([*fit, "--aila", aila_zip, "--irled", irled_zip]))
    fetch_aila(unnamed, aila_zip, names=False)
    prior, queries = stored(work, "irled", irled.cases), split(aila.queries, "test")

    def on_aila(collection, task):
        labels = split(aila.labels[task], "test")
        return lambda ranker: mean_average_precision(collection, queries, labels, task, ranker)

    rows = {
        "AILA cases, MAP": on_aila(named, "cases"),
        "AILA statutes with names, MAP": on_aila(named, "statutes"),
        "AILA statutes, no names given, MAP": on_aila(unnamed, "statutes"),
        "IRLeD, markers removed, MAP": lambda ranker: mean_average_precision(
            prior, irled.queries, irled.labels, "cases", ranker
        ),
        "A known judgment, top three": lambda ranker: known_judgments(named, ranker),
    }
    print("| |", " | ".join(f"`{ranker}`" for ranker in OURS), "|\n|---|---|--:|--:|--:|")
    for name, measure in rows.items():
        print(f"| {name} |", " | ".join(map(measure, OURS)), "|", flush=True)


if __name__ == "__main__":
    main()
