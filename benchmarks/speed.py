"""Nazeer beside bm25s and tantivy, on the same cores in one run. Prints a Markdown table.

    python benchmarks/speed.py DATA WORK [--sizes aila,6000,10000,100000]

DATA holds aila/AILA_2019_dataset.zip, irled/irled-2017.zip and
judgments/supreme-court-6000.jsonl.xz. WORK needs 15 GB for the largest size.

The rows with the encoder need `nazeer fetch model`. Encoding 100,000 judgments takes hours, and
a search's time hardly depends on the vectors' values, so both engines are given those of 100
judgments over and over.
"""

import argparse
import csv
import lzma
import os
import shutil
import statistics
import subprocess
import sys
import time
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from unittest.mock import patch

import numpy as np
import psutil
from engines import ENGINES, ExactTantivy, HybridBm25s, Nazeer, texts
from expressions import expressions

from nazeer import paths
from nazeer.cite.scan import scan
from nazeer.evaluate import masking
from nazeer.evaluate.aila import read_aila
from nazeer.evaluate.irled import read_irled
from nazeer.index import encoder
from nazeer.index.vectors import SCALE
from nazeer.ingest.rebuild import writing
from nazeer.ingest.vectors import vectors_of
from nazeer.records import Judgment, no_progress
from nazeer.store.local.backend import LocalBackend

HERE = Path(__file__).parent
NAZEER = [sys.executable, "-m", "nazeer"]
USUAL_HOME = paths.home()
ENCODED = 100


def corpus(size, data, work):
    place = work / ("6000.jsonl" if size == "6000" else size)
    if place.exists():
        return place
    if size == "aila":
        place.mkdir()
        for id, text in read_aila(data / "aila/AILA_2019_dataset.zip").documents["cases"].items():
            (place / f"{id}.txt").write_text(text, encoding="utf-8")
    elif size == "6000":
        with lzma.open(data / "judgments/supreme-court-6000.jsonl.xz") as packed:
            place.write_bytes(packed.read())
    else:
        seeds = corpus("6000", data, work)
        unfinished = place.with_suffix(".part")
        shutil.rmtree(unfinished, ignore_errors=True)
        command = [sys.executable, HERE / "generate.py", seeds, unfinished, "--count", size]
        subprocess.run(command, check=True, stdout=sys.stderr)
        unfinished.rename(place)
    return place


def queries(data):
    """From IRLeD's judgments, which are in none of the collections."""
    drafts = list(read_irled(data / "irled/irled-2017.zip").queries.values())
    words = [draft.split() for draft in drafts]
    facts = [masking.facts(Judgment("", draft), scan(draft)) for draft in drafts]
    return {
        "warm-up": [
            " ".join(w[at : at + 500]) for w in words for at in range(1500, len(w) - 500, 500)
        ][:300],
        "500 words of facts": [each for each in facts if len(each.split()) >= 450],
        "8 words": [" ".join(w[at : at + 8]) for w in words for at in (300, 700) if len(w) > 720],
        "500 words of a judgment": [
            " ".join(w[at : at + 500]) for w in words for at in (0, 500) if len(w) > at + 500
        ],
        "to be read": [" ".join(w[1000:1500]) for w in words if len(w) > 1500],
        "whole judgment": drafts[:30],
        "exact": expressions(drafts[len(drafts) // 2 :], 350),
    }


def add(name, source, folder):
    """Seconds, and the peak memory of the process and its children together."""
    shutil.rmtree(folder, ignore_errors=True)
    command = [sys.executable, HERE / "engines.py", name, "add", folder, source]
    process, peak = psutil.Popen(command, stdout=subprocess.PIPE), 0
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(each.memory_info().rss for each in family))
        time.sleep(0.1)
    return float(process.communicate()[0]), peak


def warm(calls, asked):
    """Median milliseconds, less the first fifth. Engines take turns, thirty queries at a time."""
    first, times = len(asked) // 5, {name: [] for name in calls}
    for start in range(0, len(asked), 30):
        for name, call in calls.items():
            for at, text in enumerate(asked[start : start + 30], start):
                began = time.perf_counter()
                call(text)
                if at >= first:
                    times[name].append(time.perf_counter() - began)
    return {name: 1000 * statistics.median(each) for name, each in times.items()}


def exact(nazeer, source, folder, asked):
    """Ten results with excerpts, and a total."""
    shutil.rmtree(folder, ignore_errors=True)
    ExactTantivy(folder).add(source)
    return warm({"nazeer": nazeer.find, "tantivy": ExactTantivy(folder).open().find}, asked)


def deal_vectors(folder):
    """Give every judgment the vectors of one of a few. Returns each one's, as floats."""
    with writing(LocalBackend(folder), no_progress) as writer:
        docs = writer.without_vectors()
        some = list(vectors_of(writer, docs[:: max(len(docs) // ENCODED, 1)]).values())
        writer.set_vectors(dict(zip(docs, cycle(some))))
        writer.commit()
    rows = [np.frombuffer(each, np.int8).reshape(-1, encoder.DIMENSIONS) for each in some]
    floats = [each / np.float32(SCALE) for each in rows]
    return [floats[at % len(floats)] for at in range(len(docs))]


def with_encoder(folders, asked):
    with (HERE / "stories.csv").open(encoding="utf-8") as lines:
        stories = [
            row["situation"] for row in csv.DictReader(lines) if row["language"] == "English"
        ]
    peer = HybridBm25s(folders["bm25s"]).open(deal_vectors(folders["nazeer"]))
    calls = {"nazeer": Nazeer(folders["nazeer"]).search, "bm25s": peer.search}
    warm(calls, [*asked["warm-up"][:100], stories.pop()])
    kinds = {kind: asked[kind][:60] for kind in ("500 words of facts", "8 words")}
    for kind, some in (kinds | {"a lay story": stories[:30]}).items():
        yield f"with the encoder, {kind}, ms", warm(calls, some)


def process(command):
    began = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - began


def measure(size, data, work, asked):
    """Yields a measure's name and each engine's figure."""
    source, folders = corpus(size, data, work), {name: work / f"{size}-{name}" for name in ENGINES}
    rounds = 3 if size in ("aila", "6000") else 1
    runs = [{name: add(name, source, folders[name]) for name in ENGINES} for _ in range(rounds)]
    yield "add, s", {name: statistics.median(run[name][0] for run in runs) for name in ENGINES}
    yield "add, peak GB", {name: max(run[name][1] for run in runs) / 1e9 for name in ENGINES}
    given = sum(len(text.encode()) for text in texts(source))
    stored = sum(path.stat().st_size for path in folders["nazeer"].rglob("*"))
    yield "on disk / input text", {"nazeer": stored / given}
    statutes = work / "statutes"
    statutes.mkdir(exist_ok=True)
    for id, text in read_aila(data / "aila/AILA_2019_dataset.zip").documents["statutes"].items():
        (statutes / f"{id}.txt").write_text(text, encoding="utf-8")
    process([*NAZEER, "add", statutes, "--collection", folders["nazeer"]])
    engines = {name: engine(folders[name]).open() for name, engine in ENGINES.items()}
    kinds = dict(asked)
    yield "find, ms", exact(engines["nazeer"], source, work / f"{size}-exact", kinds.pop("exact"))
    to_be_read = kinds.pop("to be read")
    for text in kinds.pop("warm-up"):
        for engine in engines.values():
            engine.search(text)
    for kind, some in kinds.items():
        yield f"search, {kind}, ms", warm({n: e.search for n, e in engines.items()}, some)
    calls = {name: engines[name].with_passages for name in ("nazeer", "tantivy")}
    yield "with passages, 500 words, ms", warm(calls, to_be_read[:50])
    in_full = {"nazeer": engines["nazeer"].in_full}
    yield "with passages and statements, 500 words, ms", warm(in_full, to_be_read[50:80])
    cold = {
        "nazeer": lambda text: [*NAZEER, "search", text, "--collection", folders["nazeer"]],
        "bm25s": lambda text: [
            sys.executable, HERE / "engines.py", "bm25s", "search", folders["bm25s"], text,
        ],
    }  # fmt: skip
    calls = {name: lambda text, make=make: process(make(text)) for name, make in cold.items()}
    yield "cold process, 500 words, ms", warm(calls, asked["500 words of a judgment"][-12:])
    del engines, calls, in_full  # their memory
    with patch.dict(os.environ, NAZEER_HOME=str(USUAL_HOME)):
        if encoder.installed():
            yield from with_encoder(folders, asked)
        else:
            print("For the rows with the encoder, run: nazeer fetch model", file=sys.stderr)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--sizes", default="aila,6000,10000,100000")
    given = parser.parse_args()
    given.work.mkdir(parents=True, exist_ok=True)
    os.environ["NAZEER_HOME"] = str(given.work / "home")  # so, without the encoder
    # Every engine's Python is compiled once, as it is when installed.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ["PYTHONPYCACHEPREFIX"] = str(given.work.absolute() / "bytecode")
    process([*NAZEER, "demo"])  # compiles the kernels, once for each computer
    asked = queries(given.data)
    print("| Judgments | Measure | Nazeer | bm25s | tantivy | Best peer / Nazeer |")
    print("|---|---|--:|--:|--:|--:|")
    for size in given.sizes.split(","):
        for name, figures in measure(size, given.data, given.work, asked):
            cells = [f"{figures[each]:.3g}" if each in figures else "" for each in ENGINES]
            peers = [figure for each, figure in figures.items() if each != "nazeer"]
            ratio = f"{min(peers) / figures['nazeer']:.2f}" if peers else ""
            print("|", " | ".join([size, name, *cells, ratio]), "|", flush=True)


if __name__ == "__main__":
    main()
