import lzma
import sys
from itertools import islice

import numpy as np
import pytest
from printing import pdf
from writing import collect, ids, prose, write

from nazeer import Collection, paths, processes
from nazeer.errors import NotFoundError, UsageError
from nazeer.index.encoder import DIMENSIONS
from nazeer.ingest import prepare, workers


def test_unchanged_files_are_passed_over_and_changed_ones_updated(tmp_path):
    collection = collect(tmp_path, a="The tenant left.", b="The cheque bounced.")
    report = collection.add(write(tmp_path / "files", b="The lorry overturned.", c="Bail."))
    assert (report.added, report.updated, report.unchanged) == (1, 1, 1)
    assert ids(collection.search("cheque")) == []
    assert ids(collection.search("lorry")) == ["b"]


TOLLS = "1. Tolls.—Pay.\n2. Carts.—Pay double.\n3. Boats.—Go free.\n"


def test_a_source_keeps_its_kind_and_act(tmp_path):
    collection, folder = Collection(tmp_path / "collection"), tmp_path / "files"
    write(folder, act=TOLLS, one="Pay the toll.", case="Title: Tolls\nDesc: Pay.")
    collection.add(folder / "act.txt", act="Tolls Act")
    collection.add(folder / "one.txt", kind="statutes")
    collection.add(folder / "case.txt", kind="cases")
    assert collection.add(folder).unchanged == 3
    assert collection.add(folder / "act.txt", kind="statutes").unchanged == 1
    collection.remove("tolls-1")
    write(folder, one="Pay a toll.", case="Title: Tolls\nDesc: Pay now.")
    report = collection.add(folder)
    assert (report.added, report.updated, report.removed) == (1, 4, 0)
    assert (collection.status().cases, collection.status().statutes) == (1, 4)


def test_an_act_of_records_is_not_added_again_as_judgments(tmp_path):
    collection, table = Collection(tmp_path / "collection"), tmp_path / "act.csv"
    table.write_text("id,text\n1,Pay.\n2,Pay double.")
    collection.add(table, act="Tolls Act")
    (skipped,) = collection.add(table).skipped
    assert "stored as a bare Act" in skipped.cause
    assert (collection.status().cases, collection.status().statutes) == (0, 2)


def test_what_an_update_drops_is_counted(tmp_path):
    collection, folder = Collection(tmp_path / "collection"), write(tmp_path / "files", act=TOLLS)
    collection.add(folder, act="Tolls Act")
    report = collection.add(write(folder, act=TOLLS.partition("3.")[0]))
    assert (report.updated, report.removed) == (2, 1)
    assert collection.add(folder, kind="cases").removed == 2


def test_two_files_of_one_name_are_both_kept_under_lasting_ids(tmp_path):
    collection = Collection(tmp_path / "collection")
    folders = [write(tmp_path / name, one=text) for name, text in zip("xyz", "abc", strict=True)]
    report = collection.add(*folders, folders[0])
    stored = [each.id for each in collection.documents("cases")]
    assert stored == ["one", *(each.id for each in report.renamed)]
    assert len(set(stored)) == 3
    collection.add(write(folders[1], one="The lorry overturned."))
    assert ids(collection.search("lorry")) == [stored[1]]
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
    write(collection.folder / paths.PAPER_CACHES, cache="Zanzibarwala")
    collection.remove("quixotry")
    stored = b"".join(p.read_bytes() for p in collection.folder.rglob("*") if p.is_file()).lower()
    assert b"zanzibarwala" not in stored
    assert b"quixotry" not in stored


def test_a_collection_leaves_the_users_folders_alone(tmp_path):
    folder = write(tmp_path / "files", a="The tenant left.")
    with pytest.raises(UsageError, match="a folder of its own"):
        Collection(folder).add(folder)
    assert [each.name for each in folder.iterdir()] == ["a.txt"]
    collection = Collection(tmp_path)
    draft = write(tmp_path / "paper", draft="My own.") / "draft.txt"
    collection.add(folder)
    collection.remove("a")
    assert draft.exists()


FAULTY = """
import os, time
from nazeer.read import documents
read = documents.read_source
def faulty(source, warn):
    if source.id == "crashes":
        os.kill(os.getpid(), 9)
    if source.id == "hangs":
        time.sleep(600)
    if source.id == "raises":
        raise KeyError("odd")
    return read(source, warn)
documents.read_source = faulty
"""


@pytest.mark.parametrize(
    ("bad", "cause"), [("crashes", "crashed"), ("hangs", "still at work"), ("raises", "KeyError")]
)
def test_a_parser_that_fails_costs_only_its_own_file(tmp_path, monkeypatch, bad, cause):
    collection = collect(tmp_path, first=prose(0))  # so that no time goes on compiling
    monkeypatch.setattr(
        processes, "COMMAND", (sys.executable, "-c", FAULTY + processes.COMMAND[-1])
    )
    monkeypatch.setattr(workers, "_CHUNK_SOURCES", 2)
    monkeypatch.setenv("NAZEER_READ_SECONDS", "5" if bad == "hangs" else "60")
    report = collection.add(write(tmp_path / "more", a="Rent.", **{bad: "Bad."}, y="Ay.", z="Oh."))
    (skipped,) = report.skipped
    assert skipped.source.endswith(f"{bad}.txt")
    assert cause in skipped.cause
    assert collection.status().cases == 4


def test_a_document_that_cannot_be_prepared_costs_only_its_own_file(tmp_path, monkeypatch):
    def faulty(text, *rest):
        return 1 / 0 if "Bad" in text else scan(text, *rest)

    scan = prepare.scan
    monkeypatch.setattr(prepare, "scan", faulty)
    collection = Collection(tmp_path / "collection")
    report = collection.add(write(tmp_path / "files", a="Rent.", b="Bad.", c="Bail."))
    assert [each.source[-5:] for each in report.skipped] == ["b.txt"]
    assert [each.id for each in collection.documents("cases")] == ["a", "c"]


def test_judgments_with_positions_and_vectors_take_under_1_5_times_their_text(
    tmp_path, shared, toy_encoder
):
    """Of the Supreme Court's whole judgments. AILA's are shorter, and take about 1.6 times."""
    toy_encoder.vector = lambda _: np.full(DIMENSIONS, DIMENSIONS**-0.5)
    with lzma.open(shared / "data/judgments/supreme-court-6000.jsonl.xz") as lines:
        (tmp_path / "some.jsonl").write_bytes(b"".join(islice(lines, 0, None, 10)))
    collection = Collection(tmp_path / "collection")
    assert collection.add(tmp_path / "some.jsonl").added == collection.status().encoded == 600
    stored = sum(path.stat().st_size for path in collection.folder.rglob("*"))
    assert stored <= 1.5 * sum(len(each.text.encode()) for each in collection.documents("cases"))


@pytest.mark.parametrize("few", [2, 128])
def test_pdfs_are_all_added_wherever_they_are_analysed(tmp_path, monkeypatch, few):
    monkeypatch.setattr(workers, "_FEW_PDFS", few)
    (folder := tmp_path / "files").mkdir()
    for name in ("a", "b", "c", "crashes"):
        (folder / f"{name}.pdf").write_bytes(pdf(f"The tenant of shop {name} paid the rent."))
    monkeypatch.setattr(
        processes, "COMMAND", (sys.executable, "-c", FAULTY + processes.COMMAND[-1])
    )
    collection = Collection(tmp_path / "c")
    report = collection.add(folder)
    assert (report.added, [each.cause for each in report.skipped]) == (3, ["its parser crashed"])
    assert collection.find("rent").total == 3
