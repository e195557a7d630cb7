import pytest
from bulk_set import write_bench, write_year
from command_line import nazeer
from file_server import serving
from small_aila import write_small_aila

from nazeer import Collection, sample


@pytest.fixture(autouse=True)
def collection(tmp_path, monkeypatch):
    monkeypatch.setenv("NAZEER_COLLECTION", str(tmp_path / "collection"))
    return tmp_path / "collection"


def test_aila_says_where_the_queries_are(tmp_path, collection):
    result = nazeer("fetch", "aila", "--from", write_small_aila(tmp_path / "set"))
    assert (result.code, result.out) == (0, "")
    assert f"Queries and labels are in {collection / 'aila'}" in result.err
    assert result.err.endswith("Added 24 documents.\n")


def test_a_missing_copy_makes_no_collection(tmp_path, collection):
    result = nazeer("fetch", "aila", "--from", tmp_path / "gone.zip")
    assert (result.code, result.err.count("\n"), collection.exists()) == (1, 1, False)


def test_the_supreme_court_says_the_size_first(tmp_path, collection, monkeypatch):
    size = "To download: 10.2 kB, with 2 judgments in 1 archive. The largest is 10.2 kB.\n"
    asked = "fetch", "supreme-court", "--years", "2020"
    with serving(tmp_path / "served") as server:
        write_year(server.folder, 2020, ["tenant", "clerk"])
        monkeypatch.setenv("NAZEER_SUPREME_COURT_URL", server.url)
        assert (nazeer(*asked, "--dry-run").err, collection.exists()) == (size, False)
        assert nazeer(*asked).err == f"{size}Added 2 documents.\n"
        assert nazeer(*asked).err == "Already in the collection: 1 archive.\n"


def test_a_high_court_and_its_update(tmp_path, monkeypatch):
    assert "No public set has been fetched" in nazeer("fetch", "update").err
    with serving(tmp_path / "served") as server:
        write_bench(server.folder, 2020, "7_26", "dhcdb", ["tenant"])
        asked = "--court", "Delhi HC", "--years", "2018-20", "--base-url", server.url
        said = nazeer("fetch", "high-court", *asked).err.splitlines()
        assert said[:2] == ["Delhi High Court, 2018-2020:", "The set has nothing for 2018-2019."]
        assert said[2].startswith("To download: 10.2 kB") and said[3] == "Added 1 document."
        # With no mirror in the environment, an update goes where the set last came from.
        monkeypatch.setattr("nazeer.fetch.high_court.BASE_URL", f"{server.url}/public")
        monkeypatch.delenv("NAZEER_HIGH_COURT_URL")
        assert nazeer("fetch", "update").err.endswith("Nothing new to fetch.\n")
        write_bench(server.folder, 2020, "7_26", "dhcdb", ["tenant", "clerk"])
        assert "Added" not in nazeer("fetch", "update", "--dry-run").err
        assert nazeer("fetch", "update").err.endswith("Added 1 document, 1 unchanged.\n")


def test_the_model(monkeypatch, tmp_path):
    monkeypatch.setattr("nazeer.fetch.model.fetch_model", lambda progress, hindi: tmp_path)
    assert nazeer("fetch", "model").err == f"The encoder is in {tmp_path}.\n"


def test_the_model_completes_the_collections_vectors(monkeypatch, tmp_path, toy_encoder):
    monkeypatch.setattr("nazeer.fetch.model.fetch_model", lambda progress, hindi: tmp_path)
    monkeypatch.setenv("NAZEER_VECTORS", "later")
    collection = Collection(tmp_path / "collection")
    sample.add_to(collection)
    said = nazeer("fetch", "model", "--collection", collection.folder).err
    assert said.endswith("Encoded 18 judgments.\n")
    assert collection.status().encoded == 18
