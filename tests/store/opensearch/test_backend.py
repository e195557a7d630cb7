import threading

import pytest

pytest.importorskip("distributed", reason="needs the cluster extra")

from store.contract.cases import WEB, assert_alike, portrait
from store.opensearch.trial import name_of, opensearch
from writing import collect, ids, write

from nazeer import Collection
from nazeer.errors import NazeerError
from nazeer.find.expression import parse
from nazeer.index.analyser import Analyser
from nazeer.ingest.prepare import prepare
from nazeer.records import Judgment, no_progress
from nazeer.store.opensearch import documents, lock
from nazeer.store.opensearch.backend import ClusterBackend
from nazeer.store.opensearch.client import Action, Client

SOME = {id: WEB[id] for id in ("alpha", "alpha-again", "gamma", "bare")}


class Crash(Exception):
    pass


def test_an_add_that_stops_after_any_write_is_finished_by_the_next(url, tmp_path, monkeypatch):
    """Each try gets a little further, and its last bulk request is only half done."""
    collection, bulk = Collection(url), Client.bulk
    collection.add(write(tmp_path / "files", **{id: SOME[id] for id in ("alpha", "bare")}))
    changed = SOME | {"alpha": SOME["alpha"] + "Dismissed."}
    write(tmp_path / "files", **{id: text for id, text in changed.items() if id != "bare"})
    stopped, current = set(), set()

    def crashing(self, index, actions):
        actions = list(actions)
        kind = index, actions[0].verb, (actions[0].body or {}).get("type")
        # Each kind of write is stopped once.
        if actions[0].id != lock.LOCK and kind not in stopped and not current:
            stopped.add(kind)
            current.add(kind)
            bulk(self, index, actions[: len(actions) // 2])
            raise Crash
        return bulk(self, index, actions)

    monkeypatch.setattr(Client, "bulk", crashing)
    while True:
        current.clear()
        try:
            collection.add(tmp_path / "files")
            break
        except Crash:
            assert "bare" in ids(collection.search("tenancy"))
    assert len(stopped) > 8
    assert_alike(portrait(collection), portrait(collect(tmp_path / "local", **changed)))


def test_a_dead_writers_lock_is_taken_over_and_it_can_write_no_more(url, tmp_path, monkeypatch):
    stages = set()
    with ClusterBackend(url).writing(no_progress) as stalled:
        monkeypatch.setattr(lock, "LEASE", 0.5)  # too short for the first writer's heartbeat
        Collection(url).add(write(tmp_path, a="Rent."), progress=lambda s, *_: stages.add(s))
        with pytest.raises(NazeerError, match="lost its lock"):
            stalled.enqueue("documents", [1])
    assert "Waiting for another writer" in stages


def test_a_live_writer_keeps_its_lock_past_the_lease(url, tmp_path, monkeypatch):
    monkeypatch.setattr(lock, "LEASE", 3.0)
    second = threading.Thread(target=Collection(url).add, args=[write(tmp_path, a="Rent.")])
    with ClusterBackend(url).writing(no_progress) as first:
        second.start()
        second.join(4.5)
        assert first.state().version
    second.join()
    assert Collection(url).status().cases == 1


def test_verify_rebuilds_from_the_stored_text(url, tmp_path):
    collection = Collection(url)
    collection.add(write(tmp_path / "files", **SOME, spoilt="Rent."))
    body = documents.body("spoilt.txt", prepare(Judgment("spoilt", "Rent."), Analyser()), 0)
    with ClusterBackend(url).writing(no_progress) as writer:
        spoilt = Action("index", str(body["doc"]), body | {"text": b"noise"})
        writer.write([spoilt], writer.view.documents)
        writer.commit()
    opensearch("DELETE", f"{name_of(collection)}.links")
    with pytest.raises(NazeerError, match="status --verify"):
        collection.search("rent")
    assert [each.repaired for each in collection.verify()] == [False, True]
    assert_alike(portrait(collection), portrait(collect(tmp_path / "local", **SOME)))


def test_an_index_that_is_not_ours_is_left_alone(url, tmp_path):
    collection = Collection(url)
    opensearch("PUT", name_of(collection))
    with pytest.raises(NazeerError, match="is not Nazeer's"):
        collection.add(write(tmp_path, a="Rent."))
    assert list(opensearch("GET", f"{name_of(collection)}*").json()) == [name_of(collection)]


def test_pages_join_up_and_a_lost_point_in_time_is_taken_again(url, tmp_path, monkeypatch, caplog):
    collection = Collection(url)
    collection.add(write(tmp_path, **{f"j{n}": f"Rent word{n}." for n in range(7)}))
    monkeypatch.setattr("nazeer.store.opensearch.view.PAGE", 2)
    caplog.set_level("DEBUG")
    with collection.reading() as store:
        store.view._release(list(store.view._points.values()))
        assert len(store.docs("cases")) == len(store.exact("cases", parse("word*"))) == 7
        assert len(collection.search("Rent of a quokka").cases) == 7
        assert "quokka" not in caplog.text
        store.view._release(list(store.view._points.values()))
        Collection(url).remove("j0")
        with pytest.raises(NazeerError, match="changed while it was read"):
            store.docs("cases")
