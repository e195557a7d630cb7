"""The parts of the exact index."""

import os

from writing import collect, ids, prose, write

from nazeer import Collection
from nazeer.find.search import find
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
