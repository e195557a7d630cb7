import shutil

import pytest
from small_aila import write_small_aila

from nazeer.collection import Collection
from nazeer.errors import NazeerError, ReadError
from nazeer.evaluate.queries import read_queries
from nazeer.evaluate.trec import read_labels
from nazeer.fetch import job
from nazeer.fetch.aila import ARCHIVE, fetch_aila, name_of


@pytest.fixture
def small(tmp_path):
    return write_small_aila(tmp_path / "set" / "AILA")


@pytest.fixture
def collection(tmp_path):
    return Collection(tmp_path / "collection")


@pytest.fixture
def served(server, small):
    shutil.make_archive(server.folder / ARCHIVE.removesuffix(".zip"), "zip", small.parent)
    return server.url


def counts(fetched):
    return fetched.report.added, fetched.report.updated, fetched.report.unchanged


def test_a_local_copy_is_added_with_its_queries_and_labels(collection, small, model_calls):
    fetched = fetch_aila(collection, small)
    saved = collection.folder / "aila"
    assert (collection.status().cases, collection.status().statutes) == (18, 6)
    assert list(read_queries(saved / "queries.txt")) == ["AILA_Q1", "AILA_Q11"]
    assert list(read_queries(saved / "test-queries.txt")) == ["AILA_Q11"]
    assert read_labels(saved / "test-cases.qrels") == {"AILA_Q11": {"invented-tenant": 1}}
    assert str(saved) in fetched.notes[-1]
    assert not model_calls


def test_nothing_is_added_twice_from_any_source(collection, small, served, tmp_path, model_calls):
    assert counts(fetch_aila(collection, base_url=served)) == (24, 0, 0)
    assert counts(fetch_aila(collection, small)) == (0, 0, 24)
    (small / "Object_casedocs" / "invented-clerk.txt").write_text("A corrected judgment.")
    assert counts(fetch_aila(collection, small)) == (0, 1, 23)
    moved = Collection(shutil.copytree(collection.folder, tmp_path / "moved"))
    assert counts(fetch_aila(moved, small)) == (0, 0, 24)
    assert {file.name for file in (collection.folder / "downloads").iterdir()} <= {"fetch.lock"}
    assert not model_calls


def test_the_encoder_comes_with_the_public_source_and_may_fail(
    collection, served, monkeypatch, model_calls
):
    monkeypatch.setattr("nazeer.fetch.aila.BASE_URL", served)
    fetched = fetch_aila(collection)
    assert (len(model_calls), fetched.report.added) == (1, 24)
    assert "encoder" in fetched.notes[0]


def test_a_block_page_is_named_and_not_kept(collection, server):
    (server.folder / ARCHIVE).write_text("<html>Too many requests</html>")
    with pytest.raises(ReadError, match=f"{server.url}/{ARCHIVE}: not a folder or a readable zip"):
        fetch_aila(collection, base_url=server.url)
    assert not collection.exists() and not list(collection.folder.rglob("*.zip"))


def test_one_fetch_at_a_time(collection, small):
    with job.downloads(collection), pytest.raises(NazeerError, match="Another fetch"):
        fetch_aila(collection, small)


def test_another_text_under_an_aila_id_gets_no_name(collection, small):
    statutes = small / "Object_statutes"
    (statutes / "invented-sra-6.txt").rename(statutes / "S2.txt")
    fetch_aila(collection, small)
    assert {each.id: each.act for each in collection.documents("statutes")}["S2"] is None


def test_names_follow_the_text_and_can_be_left_out(collection, small, aila_folder):
    def given_name():
        (statute,) = (each for each in collection.documents("statutes") if each.id == "S1")
        return None if statute.identified or not statute.act else (statute.act, statute.number)

    texts = [file.read_text("utf-8") for file in (aila_folder / "Object_statutes").iterdir()]
    assert sum(name_of(text) is not None for text in texts) == 191
    shutil.copy(aila_folder / "Object_statutes/S2.txt", small / "Object_statutes/S1.txt")
    fetch_aila(collection, small)
    assert given_name() == ("Indian Penal Code, 1860", "302")
    assert counts(fetch_aila(collection, small, names=False)) == (0, 1, 24)
    assert given_name() is None
