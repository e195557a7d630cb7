"""Costs of adding that no peer sets the bar for.

    python benchmarks/adding.py pdfs FOLDER [--repeat N]
    python benchmarks/adding.py one JUDGMENT PLACE [PLACE ...]
    python benchmarks/adding.py upgrade COLLECTION

`pdfs` adds a folder's PDFs to a new collection, beside bare text extraction by pypdfium2 on as
many processes. `one` adds one judgment to each PLACE: a collection, which is copied and not
changed, or else a corpus from which to make one. `upgrade` opens a copy of a collection that an
earlier release stored, once. The other times are medians. All are of whole processes.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from nazeer import Collection
from nazeer.store.local.database import NAME

ROUNDS = 5
NAZEER = [sys.executable, "-m", "nazeer"]
ADD = [*NAZEER, "add"]
EXTRACT = """
import multiprocessing, pathlib, sys, pypdfium2
def extract(path):
    with pypdfium2.PdfDocument(path) as document:
        return sum(len(page.get_textpage().get_text_range()) for page in document)
if __name__ == "__main__":
    with multiprocessing.Pool(int(sys.argv[2])) as pool:
        sum(pool.imap_unordered(extract, pathlib.Path(sys.argv[1]).iterdir()))
"""


def timed(*command):
    """Seconds on the clock, and of CPU in the process and its children."""
    before, began = os.times(), time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - began, sum(os.times()[2:4]) - sum(before[2:4])


def show(name, runs):
    clock, cpu = map(statistics.median, zip(*runs, strict=True))
    print(f"{name}: {clock:.2f} s, {cpu:.2f} s of CPU")
    return clock, cpu


def pdfs(given, work):
    found = [p for p in sorted(given.folder.rglob("*.pdf")) if b"%PDF" in p.read_bytes()[:1024]]
    files, script = work / "files", work / "extract.py"
    files.mkdir()
    for number, path in enumerate(found * given.repeat):
        shutil.copy(path, files / f"{number}.pdf")
    script.write_text(EXTRACT)
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    ours, bare = [], []
    for turn in range(ROUNDS):
        ours.append(timed(*ADD, files, "--collection", work / f"collection{turn}"))
        bare.append(timed(sys.executable, script, files, str(cores)))
    clock, cpu = show(f"add, {len(found) * given.repeat} PDFs", ours)
    bare_clock, bare_cpu = show("bare extraction", bare)
    print(f"{clock / bare_clock:.2f} times as long, and {cpu / bare_cpu:.2f} times the CPU")


def one(given, work):
    for place in given.places:
        folder, runs = work / "collection", []
        if (place / NAME).exists():
            shutil.copytree(place, folder)
        else:
            Collection(folder).add(place)
        stored = Collection(folder).status().cases
        for turn in range(ROUNDS):
            file = shutil.copy(given.judgment, work / f"added-{turn}{given.judgment.suffix}")
            runs.append(timed(*ADD, file, "--collection", folder))
        show(f"one more with {stored:,} stored", runs)
        shutil.rmtree(folder)


def upgrade(given, work):
    folder = shutil.copytree(given.collection, work / "collection")
    run = timed(*NAZEER, "search", "bail", "--collection", folder)
    show(f"upgrade of {Collection(folder).status().cases:,} judgments", [run])


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    commands = parser.add_subparsers(required=True)
    command = commands.add_parser("pdfs")
    command.add_argument("folder", type=Path)
    command.add_argument("--repeat", type=int, default=1, help="copies of each PDF")
    command.set_defaults(run=pdfs)
    command = commands.add_parser("one")
    command.add_argument("judgment", type=Path)
    command.add_argument("places", type=Path, nargs="+")
    command.set_defaults(run=one)
    command = commands.add_parser("upgrade")
    command.add_argument("collection", type=Path)
    command.set_defaults(run=upgrade)
    given = parser.parse_args()
    os.environ["NAZEER_VECTORS"] = "later"  # encoding is measured apart
    with tempfile.TemporaryDirectory() as work:
        given.run(given, Path(work))


if __name__ == "__main__":
    main()
