"""A collection stored by each released format opens whole. Never regenerate one of these."""

import zipfile
from pathlib import Path

import pytest
from msgspec.structs import replace
from store.supplied import assert_kept
from writing import ids, links, write

from nazeer import Collection
from nazeer.read import documents
from nazeer.read.headers.parse import read_header
from nazeer.store.local.database import FORMAT


def unpacked(name, tmp_path):
    with zipfile.ZipFile(Path(__file__).with_name("formats") / f"{name}.zip") as stored:
        stored.extractall(tmp_path / "collection")
    return Collection(tmp_path / "collection")


@pytest.mark.parametrize("format", range(1, FORMAT + 1))
def test_only_what_the_user_supplied_overrides_a_better_reader(tmp_path, monkeypatch, format):
    def better(text):
        header, body = read_header(text)
        return replace(header, title="Better v Title"), body

    monkeypatch.setattr(documents, "read_header", better)
    monkeypatch.setattr("nazeer.store.local.snapshot.SIGNATURE", "newer")
    monkeypatch.setattr("nazeer.store.local.writer.SIGNATURE", "newer")
    collection = unpacked(f"{format}-supplied", tmp_path)
    assert_kept(collection)
    assert collection.show("dated").title == collection.show("plain").title == "Better v Title"


def test_a_stored_collection_opens_whole_and_takes_more(tmp_path):
    collection = unpacked("1", tmp_path)
    alpha, gamma = collection.documents("cases")
    assert alpha.text.endswith(
        "1. The ferry toll of ₹5 is void under s. 4 of the Ferry Tolls Act.\n"
    )
    assert (alpha.header.judges, alpha.header.citations) == (("A. Alpha",), ("(1990) 0 SCC 1",))
    assert (gamma.id, gamma.header.date.isoformat()) == ("gamma", "1995-06-01")
    (tolls,) = collection.documents("statutes")
    assert (tolls.act, tolls.number, tolls.heading) == ("Ferry Tolls Act", "4", "Tolls")
    assert links(collection) == {("gamma", "alpha")}
    assert ids(collection.search("ferry toll"))[0] == "alpha"
    assert collection.add(write(tmp_path / "more", delta="A lighthouse.")).added == 1
    assert collection.status().cases == 3
    assert collection.verify() == []
