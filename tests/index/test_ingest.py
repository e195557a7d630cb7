import sys

import pytest
from writing import collect, ids, prose, write

from nazeer import Collection
from nazeer.errors import NotFoundError
from nazeer.index import workers


def test_unchanged_files_are_passed_over_and_changed_ones_updated(tmp_path):
    collection = collect(tmp_path, a="The tenant left.", b="The cheque bounced.")
    report = collection.add(write(tmp_path / "files", b="The lorry overturned.", c="Bail."))
    assert (report.added, report.updated, report.unchanged) == (1, 1, 1)
    assert ids(collection.search("cheque")) == []
    assert ids(collection.search("lorry")) == ["b"]


def test_two_files_of_one_name_are_both_kept_under_lasting_ids(tmp_path):
    collection = Collection(tmp_path / "collection")
    folders = [write(tmp_path / name, one=text) for name, text in zip("xyz", "abb", strict=True)]
    report = collection.add(*folders, folders[0])
    held = [each.id for each in collection.documents("cases")]
    assert held == ["one", *(each.id for each in report.renamed)]
    assert len(set(held)) == 3
    collection.add(write(folders[1], one="The lorry overturned."))
    assert ids(collection.search("lorry")) == [held[1]]
    assert collection.status().cases == 3


def test_remove_is_all_or_nothing_and_add_brings_a_document_back(tmp_path):
    collection = collect(tmp_path, a="The tenant left.", b="The cheque bounced.")
    with pytest.raises(NotFoundError, match="nope"):
        collection.remove("a", "nope")
    assert collection.status().cases == 2
    collection.remove("a")
    assert ids(collection.search("tenant")) == []
    assert collection.add(tmp_path / "files").added == 1


def test_nothing_of_a_removed_document_stays_on_disk(tmp_path):
    collection = collect(tmp_path, a="The tenant left.", quixotry="Zanzibarwala confessed.")
    collection.remove("quixotry")
    stored = b"".join(p.read_bytes() for p in collection.folder.rglob("*") if p.is_file()).lower()
    assert b"zanzibarwala" not in stored
    assert b"quixotry" not in stored


FAULTY = """
import os, time
from nazeer.index import workers
from nazeer.read import documents
read = documents.read_source
def faulty(source):
    if source.id == "crashes":
        os.abort()
    if source.id == "hangs":
        time.sleep(600)
    if source.id == "raises":
        raise KeyError("odd")
    return read(source)
documents.read_source = faulty
workers.serve()
"""


@pytest.mark.parametrize(
    ("bad", "cause"), [("crashes", "crashed"), ("hangs", "still at work"), ("raises", "KeyError")]
)
def test_a_parser_that_fails_costs_only_its_own_file(tmp_path, monkeypatch, bad, cause):
    collection = collect(tmp_path, first=prose(0))  # so that no time goes on compiling
    monkeypatch.setattr(workers._Worker, "command", (sys.executable, "-c", FAULTY))
    monkeypatch.setattr(workers, "_CHUNK_SOURCES", 2)
    monkeypatch.setenv("NAZEER_READ_SECONDS", "5" if bad == "hangs" else "60")
    report = collection.add(write(tmp_path / "more", a="Rent.", **{bad: "Bad."}, y="Ay.", z="Oh."))
    (skipped,) = report.skipped
    assert skipped.source.endswith(f"{bad}.txt")
    assert cause in skipped.cause
    assert collection.status().cases == 4
