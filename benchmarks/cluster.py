"""Measure adding, disk use, searching and exact search on the trial cluster, at two sizes.

    scripts/cluster start
    python benchmarks/cluster.py AILA_2019_dataset.zip [--sizes 2000 8000]

The judgments are generated from AILA's, and the situations are AILA's queries. It prints the
tables of docs/cluster.md, and deletes the collections that it made.
"""

import argparse
import os
import secrets
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import distributed
import httpx
import msgspec
import numpy as np
from expressions import Expression, expressions

from nazeer import Collection
from nazeer.evaluate.aila import read_aila

HERE = Path(__file__).parent
ARCHIVE = 1000  # Judgments in each file that generate.py writes.
HIGH_COURTS = 17_800_000
QUERIES, ROUNDS = 14, 3
SETTLING = 65  # Seconds until OpenSearch lets a merge drop what it kept for recovering replicas.
WORKERS, NODES = "Worker CPU for each, ms", "OpenSearch CPU for each, ms"
WRITTEN, MERGED = "Disk for each after the add, kB", "Disk for each once merged, kB"
MEASURES = ("time, ms", "client CPU, ms", "OpenSearch CPU, ms")
Question = Callable[[Collection], None]


class Trial:
    """One collection on the trial cluster."""

    def __init__(self) -> None:
        found = subprocess.run([HERE.parent / "scripts/cluster", "addresses"], capture_output=True)
        if found.returncode:
            sys.exit("Start the trial cluster first: scripts/cluster start")
        host, _, self.scheduler = found.stdout.decode().split()
        self.name = f"nazeer-benchmark-{secrets.token_hex(4)}"
        self.url, self.indexes = f"http://{host}/{self.name}", f"{self.name},{self.name}.links"
        self._http = httpx.Client(base_url=f"http://{host}", timeout=300, trust_env=False)

    def ask(self, method: str, path: str) -> dict:
        return self._http.request(method, path).raise_for_status().json()

    def cpu_seconds(self) -> np.ndarray:
        """Of the Dask workers with their readers, and of the OpenSearch nodes."""
        with distributed.Client(self.scheduler) as dask:
            workers = sum(sum(times[:4]) for times in dask.run(os.times).values())
        return np.array([workers, self.node_seconds()])

    def node_seconds(self) -> float:
        time.sleep(1.1)  # OpenSearch repeats its last answer for a second
        nodes = self.ask("GET", "_nodes/stats/process")["nodes"].values()
        return sum(each["process"]["cpu"]["total_in_millis"] for each in nodes) / 1000

    def kilobytes(self) -> float:
        self.ask("POST", f"{self.indexes}/_flush")
        self.ask("POST", f"{self.indexes}/_refresh")
        segments = self.ask("GET", f"_cat/segments/{self.indexes}?format=json&bytes=b")
        return sum(int(each["size"]) for each in segments if each["searchable"] == "true") / 1000


def add(trial: Trial, files: list[Path]) -> dict[str, float]:
    before, start = trial.cpu_seconds(), time.perf_counter()
    report = Collection(trial.url).add(*files, scheduler=trial.scheduler)
    seconds, count = time.perf_counter() - start, ARCHIVE * len(files)
    if report.skipped or report.added != count:
        sys.exit(f"The add went wrong: {report}")
    workers, nodes = (trial.cpu_seconds() - before) / count * 1000
    return {
        "Judgments added a second": count / seconds,
        WORKERS: workers,
        NODES: nodes,
        WRITTEN: trial.kilobytes() / count,
    }


def search(text: str, collection: Collection) -> None:
    if not [case.passages[:] for case in collection.search(text).cases]:
        sys.exit("A search found nothing.")


def find(expression: Expression, collection: Collection) -> None:
    collection.find(expression.nazeer)


def timed(trial: Trial, questions: list[Question]) -> np.ndarray:
    """The MEASURES for each question, asked by a client that remembers nothing."""
    collections = [Collection(trial.url) for _ in questions]
    nodes, client, wall = trial.node_seconds(), time.process_time(), time.perf_counter()
    for question, collection in zip(questions, collections, strict=True):
        with collection.reading():
            question(collection)
    ends = time.perf_counter(), time.process_time(), trial.node_seconds()
    return 1000 * (np.array(ends) - (wall, client, nodes)) / len(questions)


def measure(
    trials: dict[int, Trial], files: list[Path], questions: dict[str, list[Question]]
) -> list[dict[str, float]]:
    # The larger goes first, so that Java's warming up weighs least.
    figures = {size: add(trials[size], files[: size // ARCHIVE]) for size in sorted(trials)[::-1]}
    time.sleep(SETTLING)
    for size, trial in trials.items():
        trial.ask("POST", f"{trial.indexes}/_flush")
        trial.ask("POST", f"{trial.indexes}/_forcemerge?max_num_segments=1")
        figures[size][MERGED] = trial.kilobytes() / size
    # The sizes take turns, and the best round counts, since they differ by less than the noise.
    for kind, own in questions.items():
        rounds = [[timed(trial, own) for trial in trials.values()] for _ in range(ROUNDS)]
        for size, means in zip(trials, np.min(rounds, axis=0), strict=True):
            figures[size] |= {f"{kind}: {name}": x for name, x in zip(MEASURES, means, strict=True)}
    return [figures[size] for size in trials]


def estimates(large: dict[str, float]) -> dict[str, float]:
    return {
        "Worker CPU to add, core-hours": large[WORKERS] * HIGH_COURTS / 3.6e6,
        "OpenSearch CPU to add, core-hours": large[NODES] * HIGH_COURTS / 3.6e6,
        "Disk before merging, GB": large[WRITTEN] * HIGH_COURTS / 1e6,
        "Disk once merged, GB": large[MERGED] * HIGH_COURTS / 1e6,
    }


def table(heads: list[str], columns: list[dict[str, float]]) -> None:
    print(f"\n| | {' | '.join(heads)} |\n|---|{'--:|' * len(heads)}")
    for name in columns[0]:
        cells = (f"{each[name]:,.{int(each[name] < 20)}f}" for each in columns)
        print(f"| {name} | {' | '.join(cells)} |")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("aila", type=Path, help="the AILA set's zip or folder")
    parser.add_argument("--sizes", type=int, nargs=2, default=[2000, 8000])
    options = parser.parse_args()
    os.environ["NAZEER_VECTORS"] = "later"  # encoding is measured apart
    small, large = options.sizes
    if small % ARCHIVE or large % ARCHIVE or not 0 < small < large:
        parser.error(f"--sizes takes two rising multiples of {ARCHIVE}")
    trials, aila = {small: Trial(), large: Trial()}, read_aila(options.aila)
    os.environ.update(NAZEER_SHARDS="4", NAZEER_REPLICAS="0")
    with tempfile.TemporaryDirectory() as folder:
        seeds, made = Path(folder, "seeds.jsonl"), Path(folder, "generated")
        records = [{"id": id, "text": text} for id, text in aila.documents["cases"].items()]
        seeds.write_bytes(msgspec.json.Encoder().encode_lines(records))
        generate = [sys.executable, HERE / "generate.py", seeds, made, "--count", str(large)]
        subprocess.run(generate, check=True)
        files, texts = sorted(made.iterdir()), list(aila.queries.values())[:QUERIES]
        exact = expressions([each["text"] for each in records], QUERIES)
        questions = {
            "Search": [partial(search, text) for text in texts],
            "Find": [partial(find, each) for each in exact],
        }
        text_size = sum(file.stat().st_size for file in files) / large
        try:
            columns = measure(trials, files, questions)
        finally:
            for trial in trials.values():
                trial.ask("DELETE", f"{trial.indexes}?ignore_unavailable=true")
    print(f"A judgment has {text_size / 1000:.0f} kB of text.")
    table([f"{size:,} judgments" for size in options.sizes], columns)
    table([f"{HIGH_COURTS:,} judgments"], [estimates(columns[-1])])


if __name__ == "__main__":
    main()
