"""However an add ends, the collection opens, and each document is whole or absent."""

import os
import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import pytest
from writing import collect, ids, judgment, links, prose, write

from nazeer import Collection, NazeerError
from nazeer.ingest import add, workers
from nazeer.store.local import arrays

TEXTS = {
    f"j{n}": judgment(
        f"{prose(100 + n, 2)[:-1].title()} v {prose(200 + n, 2)[:-1].title()}",
        f"1 May {1980 + n}",
        prose(n),
        f"See {prose(99 + n, 2)[:-1].title()} v. {prose(199 + n, 2)[:-1].title()}, "
        f"AIR {1979 + n} SC 5.",
    )
    for n in range(6)
}

# Commits every two documents, and dies as if killed at the nth statement or sync.
DYING = """
import os, sqlite3, sys
from nazeer import Collection
from nazeer.ingest import add, workers
from nazeer.index.analyser import Analyser
left = int(sys.argv[3])
def tick(*_):
    global left
    if not (left := left - 1):
        os._exit(9)
connect, sync = sqlite3.connect, os.fsync
def traced(*args, **options):
    connection = connect(*args, **options)
    connection.set_trace_callback(tick)
    return connection
sqlite3.connect, os.fsync = traced, lambda file: (tick(), sync(file))
add.BATCH_SECONDS, workers._CHUNK_SOURCES, words = -1, 2, Analyser()
add.read_all = lambda found: (workers.parsed_batch(c, words) for c in workers._chunks(found))
Collection(sys.argv[1]).add(sys.argv[2])
print(-left)
"""


def opening(text):
    """A phrase that only this text has."""
    return '"' + " ".join(text.split()[:12]) + '"'


def outcome(collection):
    query = " ".join(prose(n, 24) for n in range(6))
    return collection.run(query, "cases"), links(collection), ids(collection.find("see"))


def assert_whole(collection):
    for each in collection.documents("cases"):
        assert each.text == TEXTS.get(each.id, each.text)
        assert each.id in ids(collection.search(each.text))
    assert collection.verify() == []


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    result = outcome(collect(tmp_path_factory.mktemp("fresh"), **TEXTS))
    assert len(result[1]) == 5
    return result


def test_killed_at_many_points(tmp_path, expected):
    start = collect(tmp_path, j0=TEXTS["j0"], j1="An older text.")
    files = write(tmp_path / "files", **{id: text for id, text in TEXTS.items() if id != "j0"})

    def die_at(step):
        folder = shutil.copytree(start.folder, tmp_path / f"at{step}")
        command = [sys.executable, "-c", DYING, folder, files, str(step)]
        return Collection(folder), subprocess.run(command, capture_output=True, text=True)

    steps, resumed = int(die_at(0)[1].stdout), set()
    for step in [*range(1, steps, steps // 16), steps - 4, steps - 1]:
        collection, process = die_at(step)
        assert process.returncode == 9
        held = {each.id: each.text for each in collection.documents("cases")}
        assert held["j0"] == TEXTS["j0"]
        assert held["j1"] in ("An older text.", TEXTS["j1"])
        assert all(TEXTS[id] == text for id, text in held.items() if id != "j1")
        for id, text in held.items():
            assert [case.id for case in collection.find(opening(text)).cases] == [id]
        assert collection.find("NOT zzqx").total == len(held)
        assert collection.verify() == []
        report = collection.add(files)
        assert report.unchanged == sum(TEXTS[id] == text for id, text in held.items())
        assert outcome(collection) == expected
        resumed.add(report.unchanged)
    assert len(resumed) >= 3


def test_an_interrupt_keeps_what_was_read(tmp_path, monkeypatch, expected):
    def interrupt(stage, done, total):
        if done >= 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(workers, "_CHUNK_SOURCES", 2)
    monkeypatch.setattr(add, "BATCH_SECONDS", 1000)
    collection, files = Collection(tmp_path / "collection"), write(tmp_path / "files", **TEXTS)
    with pytest.raises(KeyboardInterrupt):
        collection.add(files, progress=interrupt)
    assert "not finished" in collection.search(prose(0)).notes[0]
    assert collection.add(files).unchanged == 2
    assert outcome(collection) == expected


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on file size")
@pytest.mark.parametrize(
    ("room", "batch_seconds", "kept"),
    [(1000, 1000, ["j0"]), (40_000, 1000, ["j0"]), (70_000, 1000, ["j0"]), (70_000, -1, [*TEXTS])],
)
def test_a_full_disk(tmp_path, expected, room, batch_seconds, kept):
    """In the last case, what was read is committed, and the disk fills while it is linked."""
    collection = collect(tmp_path, j0=TEXTS["j0"])
    files = write(tmp_path / "files", **{id: text for id, text in TEXTS.items() if id != "j0"})
    script = (
        "import resource, nazeer.cli, nazeer.ingest.add; "
        f"nazeer.ingest.add.BATCH_SECONDS = {batch_seconds}; "
        f"resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room})); nazeer.cli.main()"
    )
    command = [sys.executable, "-B", "-c", script, "add", files, "--collection", collection.folder]
    process = subprocess.run(command, capture_output=True, text=True)
    assert process.returncode == 1
    assert process.stderr.startswith("nazeer: Cannot use the collection")
    assert process.stderr.count("\n") == 1
    assert [each.id for each in collection.documents("cases")] == kept
    assert_whole(collection)
    collection.add(files)
    assert outcome(collection) == expected


def test_no_space_is_named_and_leaves_no_litter(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    collection = collect(tmp_path, j0=TEXTS["j0"])
    before = sorted((collection.folder / "index").iterdir())
    monkeypatch.setattr(arrays.os, "fsync", full)
    with pytest.raises(NazeerError, match="No space left"):
        collection.add(write(tmp_path / "more", j1=TEXTS["j1"]))
    assert sorted((collection.folder / "index").iterdir()) == before


def test_two_writers_and_a_reader(tmp_path, expected):
    collection = collect(tmp_path, j0=TEXTS["j0"])
    script = "import sys, nazeer; [nazeer.Collection(sys.argv[1]).add(p) for p in sys.argv[2:]]"
    paths = [write(tmp_path / id, **{id: text}) for id, text in TEXTS.items() if id != "j0"]
    writers = [
        subprocess.Popen([sys.executable, "-c", script, collection.folder, *paths[n::2]])
        for n in range(2)
    ]
    pause = threading.Event()
    while any(writer.poll() is None for writer in writers):
        assert collection.search(prose(0)).cases[0].passages
        assert ids(collection.find(opening(TEXTS["j0"]))) == ["j0"]
        pause.wait(0.003)
    assert [writer.returncode for writer in writers] == [0, 0]
    assert outcome(collection) == expected


def flip(path):
    data = bytearray(path.read_bytes())
    data[200::97] = bytes(byte ^ 0xFF for byte in data[200::97])
    path.write_bytes(data)


HARMS = {"lost": os.unlink, "cut": lambda path: os.truncate(path, 100), "flipped": flip}


@pytest.mark.parametrize("suffix", ["segment", "graph", "pos"])
@pytest.mark.parametrize("harm", HARMS)
def test_verify_finds_and_rebuilds_a_damaged_file(tmp_path, expected, suffix, harm):
    folder = collect(tmp_path, **TEXTS).folder
    HARMS[harm](next(folder.rglob(f"*.{suffix}")))
    (damage,) = Collection(folder).verify()
    assert damage.repaired
    assert suffix.replace("pos", "exact") in damage.what
    assert outcome(Collection(folder)) == expected


def test_a_lost_index_is_rebuilt_unasked_and_without_the_files(tmp_path, expected):
    folder = collect(tmp_path, **TEXTS).folder
    shutil.rmtree(folder / "index")
    shutil.rmtree(tmp_path / "files")
    assert outcome(Collection(folder)) == expected


def test_a_damaged_text_is_named_and_adding_again_restores_it(tmp_path, expected):
    collection = collect(tmp_path, **TEXTS)
    with closing(sqlite3.connect(collection.folder / "collection.sqlite")) as database, database:
        database.execute("UPDATE texts SET text = substr(text, 1, 50) WHERE doc = 3")
    (damage,) = collection.verify()
    assert not damage.repaired
    assert "j2.txt" in damage.what
    assert collection.add(tmp_path / "files").added == 1
    assert outcome(collection) == expected


def test_a_newer_format_is_refused_by_name(tmp_path):
    folder = collect(tmp_path, j0=TEXTS["j0"]).folder
    with closing(sqlite3.connect(folder / "collection.sqlite")) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(NazeerError, match="format 99"):
        Collection(folder).status()
