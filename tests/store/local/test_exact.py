"""The parts of the exact index."""

import os
import random

import pytest
from writing import collect, ids, prose, write

from nazeer import Collection
from nazeer.find.search import find
from nazeer.index.analyser import Analyser
from nazeer.ingest import add, workers
from nazeer.records import Filters
from nazeer.store.local import exact


def parts(collection):
    return sorted((collection.folder / "index").glob("*.exact"))


def test_the_order_does_not_depend_on_how_the_texts_were_added(tmp_path, monkeypatch):
    texts = {f"j{n}": prose(n) + " Rent due." * (n % 5 + 1) for n in range(20)}
    whole = collect(tmp_path / "whole", **texts)
    monkeypatch.setattr(exact, "_TINY", 0)
    piecemeal, counts = Collection(tmp_path / "piecemeal"), []
    for id in reversed(texts):
        piecemeal.add(write(tmp_path / id, **{id: texts[id]}))
        counts.append(len(parts(piecemeal)))
    assert 3 <= max(counts) <= 7
    assert piecemeal.find('"rent due"', top=20) == whole.find('"rent due"', top=20)


@pytest.fixture
def written(monkeypatch):
    """The docs of each part written, with a commit for every document and small parts."""
    log, write_part = [], exact.write

    def logged(folder, texts):
        log.append(list(texts))
        return write_part(folder, texts)

    monkeypatch.setattr(exact, "write", logged)
    monkeypatch.setattr(exact, "MOST_BYTES", 4 * len(prose(0)))
    monkeypatch.setattr(exact, "_TINY", 0)
    monkeypatch.setattr(add, "BATCH_SECONDS", -1)
    monkeypatch.setattr(add, "read_all", one_at_a_time)
    return log


def one_at_a_time(sources):
    yield from (workers.parsed_batch([each], Analyser()) for each in sources)


def unwritten(collection):
    with collection.reading() as store:
        return [part for part in store.exact_index().parts["cases"] if not part.name]


def test_a_long_add_indexes_each_text_once_and_can_be_searched_meanwhile(tmp_path, written):
    files = write(tmp_path / "files", **{f"j{n}": f"{prose(n)} Rent." for n in range(14)})
    collection, totals = Collection(tmp_path / "collection"), []

    def watch(stage, *_):
        if stage == "Reading":
            totals.append(Collection(collection.folder).find("rent").total)

    collection.add(files, progress=watch)
    assert totals == list(range(14))
    assert sorted(doc for docs in written for doc in docs) == list(range(1, 15))
    assert len(parts(collection)) == len(written) > 2
    assert not unwritten(collection)


def test_a_change_that_leaves_the_words_alone_writes_nothing(tmp_path, written):
    collection = collect(tmp_path, a="Rent of a quokka.")
    collection.edit("a", date="2001-05-01")
    assert len(written) == 1
    collection.edit("a", title="Emu v State")
    assert (len(written), ids(collection.find("rent title:emu"))) == (2, ["a"])


def test_any_mix_of_adds_removals_and_interruptions(tmp_path, written):
    chance, collection = random.Random(0), collect(tmp_path, j0="Turn0.")

    def interrupt(stage, done, _):
        if stage == "Reading" and done == limit:
            raise KeyboardInterrupt

    for turn in range(1, 13):
        numbers, limit = chance.sample(range(12), 7), chance.randint(2, 14)
        write(tmp_path / "files", **{f"j{n}": f"{prose(n)} Turn{turn // 3}." for n in numbers})
        try:
            collection.add(tmp_path / "files", progress=interrupt)
            assert not unwritten(collection)
        except KeyboardInterrupt:
            pass
        if chance.random() < 0.4:
            collection.remove(chance.choice(list(collection.documents("cases"))).id)
        stored = {each.id: each.text for each in collection.documents("cases")}
        for word in (f"Turn{n}" for n in range(5)):
            expected = {id for id, text in stored.items() if word in text}
            assert set(ids(collection.find(word, top=20))) == expected


def test_the_part_that_had_a_removed_text_is_deleted(tmp_path):
    collection = collect(tmp_path, a="Rent of a quokka.", b="Rent of a wombat.")
    before = parts(collection)
    collection.remove("a")
    assert not set(before) & set(parts(collection))
    assert (collection.find("quokka").total, ids(collection.find("rent"))) == (0, ["b"])


def test_a_reader_outlasts_the_parts_that_a_writer_sweeps_away(tmp_path):
    collection = collect(tmp_path, a="Rent of a quokka.", b="Rent of a wombat.")
    with Collection(collection.folder).reading() as store:
        collection.remove("a")
        assert ids(find(store, "quokka", 10, 0, Filters())) == ["a"]


def test_a_folder_that_cannot_be_written_to(tmp_path, monkeypatch):
    collection = collect(tmp_path, a="Rent.")
    (part,) = parts(collection)
    for lock in part.glob("*.lock"):
        lock.unlink()
    monkeypatch.setattr(os, "access", lambda *_: False)
    assert ids(Collection(collection.folder).find("rent")) == ["a"]
    assert not list(part.glob("*.lock"))
