"""Measure adding, disk use and searching on the trial cluster, at two sizes.

    scripts/cluster start
    python benchmarks/cluster.py AILA_2019_dataset.zip [--sizes 2000 8000]

The judgments are generated from AILA's, and the situations are AILA's queries. It prints the
tables of docs/cluster.md, and deletes the collection that it made.
"""

import argparse
import os
import secrets
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import distributed
import httpx
import msgspec

from nazeer import Collection
from nazeer.evaluate.aila import read_aila

HERE = Path(__file__).parent
ARCHIVE = 1000  # Judgments in each file that generate.py writes.
HIGH_COURTS = 17_800_000
SITUATIONS = 15


class Cluster:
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

    def node_seconds(self) -> float:
        time.sleep(1.1)  # OpenSearch keeps these figures for a second
        nodes = self.ask("GET", "_nodes/stats/process")["nodes"].values()
        return sum(node["process"]["cpu"]["total_in_millis"] for node in nodes) / 1000

    def worker_seconds(self) -> float:
        with distributed.Client(self.scheduler) as dask:
            return sum(sum(times[:4]) for times in dask.run(os.times).values())

    def bytes(self) -> int:
        self.ask("POST", f"{self.indexes}/_flush")
        self.ask("POST", f"{self.indexes}/_refresh")
        shards = self.ask("GET", f"_cat/segments/{self.indexes}?format=json&bytes=b")
        return sum(int(each["size"]) for each in shards if each["searchable"] == "true")


def add(cluster: Cluster, files: list[Path]) -> dict[str, float]:
    nodes, workers, start = cluster.node_seconds(), cluster.worker_seconds(), time.perf_counter()
    report = Collection(cluster.url).add(*files, scheduler=cluster.scheduler)
    seconds = time.perf_counter() - start
    if report.skipped or report.added != ARCHIVE * len(files):
        sys.exit(f"The add went wrong: {report}")
    return {
        "Judgments added a second": report.added / seconds,
        "Worker CPU for each, ms": (cluster.worker_seconds() - workers) / report.added * 1000,
        "OpenSearch CPU for each, ms": (cluster.node_seconds() - nodes) / report.added * 1000,
    }


def search(cluster: Cluster, name: str, texts: list[str]) -> dict[str, float]:
    """With passages, and by a client that remembers nothing of the last search."""

    def seconds(text: str) -> float:
        start = time.perf_counter()
        results = Collection(cluster.url).search(text)
        if not [case.passages[:] for case in results.cases]:
            sys.exit("A search found nothing.")
        return time.perf_counter() - start

    for text in texts[SITUATIONS : 2 * SITUATIONS]:  # lets Java compile
        seconds(text)
    before = cluster.node_seconds()
    times = [seconds(text) for text in texts[:SITUATIONS]]
    return {
        f"{name}: median, ms": statistics.median(times) * 1000,
        f"{name}: slowest of {SITUATIONS}, ms": max(times) * 1000,
        f"{name}: OpenSearch CPU, ms": (cluster.node_seconds() - before) / len(times) * 1000,
    }


def measure(cluster: Cluster, files: list[Path], texts: list[str]) -> dict[str, float]:
    figures = add(cluster, files)
    held, written = Collection(cluster.url).status().cases, cluster.bytes()
    figures |= search(cluster, "Search by a page of facts", texts)
    cluster.ask("POST", f"{cluster.indexes}/_flush")
    cluster.ask("POST", f"{cluster.indexes}/_forcemerge?max_num_segments=1")
    figures["Disk for each after the add, kB"] = written / held / 1000
    figures["Disk for each after a merge, kB"] = cluster.bytes() / held / 1000
    return figures


def estimates(large: dict[str, float]) -> dict[str, float]:
    return {
        "Worker CPU, core-hours": large["Worker CPU for each, ms"] * HIGH_COURTS / 3.6e6,
        "OpenSearch CPU, core-hours": large["OpenSearch CPU for each, ms"] * HIGH_COURTS / 3.6e6,
        "Disk while adding, GB": large["Disk for each after the add, kB"] * HIGH_COURTS / 1e6,
        "Disk once merged, GB": large["Disk for each after a merge, kB"] * HIGH_COURTS / 1e6,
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
    small, large = options.sizes
    if small % ARCHIVE or large % ARCHIVE or not 0 < small < large:
        parser.error(f"--sizes takes two rising multiples of {ARCHIVE}")
    cluster, aila = Cluster(), read_aila(options.aila)
    os.environ.update(NAZEER_SHARDS="4", NAZEER_REPLICAS="0")
    with tempfile.TemporaryDirectory() as folder:
        seeds, made = Path(folder, "seeds.jsonl"), Path(folder, "generated")
        records = [{"id": id, "text": text} for id, text in aila.documents["cases"].items()]
        seeds.write_bytes(msgspec.json.Encoder().encode_lines(records))
        generate = [sys.executable, HERE / "generate.py", seeds, made, "--count", str(large)]
        subprocess.run(generate, check=True)
        files, texts = sorted(made.iterdir()), list(aila.queries.values())
        text_size = sum(file.stat().st_size for file in files) / large
        try:
            parts = files[: small // ARCHIVE], files[small // ARCHIVE :]
            columns = [measure(cluster, part, texts) for part in parts]
        finally:
            cluster.ask("DELETE", f"{cluster.indexes}?ignore_unavailable=true")
    print(f"A judgment has {text_size / 1000:.0f} kB of text.")
    table([f"{size:,} judgments" for size in options.sizes], columns)
    table([f"{HIGH_COURTS:,} judgments"], [estimates(columns[1])])


if __name__ == "__main__":
    main()
