import io
import tarfile
import threading
import time

import pytest

pytest.importorskip("distributed", reason="needs the cluster extra")

from bulk_set import write_year
from command_line import nazeer
from file_server import serving
from store.contract.cases import WEB, assert_alike, portrait
from store.opensearch.trial import name_of, new_url, opensearch, script, services
from writing import collect, prose, write

from nazeer import Collection
from nazeer.errors import NazeerError
from nazeer.index.analyser import Analyser
from nazeer.ingest.add import store
from nazeer.ingest.dask import tasks
from nazeer.ingest.report import AddReport
from nazeer.ingest.workers import ParsedBatch, parsed_batch
from nazeer.read.sources.source import Source
from nazeer.records import no_progress
from nazeer.store.opensearch.backend import ClusterBackend
from nazeer.store.protocol import ParsedSource


def pack(path, texts):
    path.parent.mkdir(exist_ok=True)
    with tarfile.open(path, "w") as archive:
        for id, text in texts:
            member = tarfile.TarInfo(f"{id}.txt")
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))
    return path


def test_archives_are_linked_across_and_not_fetched_twice(url, tmp_path):
    web, collection = list(WEB.items()), Collection(url)
    for part in range(3):
        pack(tmp_path / f"served/{part}.tar", web[part::3])
    with serving(tmp_path / "served") as server:
        server.ranges = False
        paths = [f"{server.url}/{part}.tar" for part in range(3)]

        def add():
            return collection.add(*paths, scheduler=services().scheduler)

        assert add() == AddReport(added=7)
        collection.remove("gamma")
        server.requests.clear()
        assert add() == AddReport(added=1, unchanged=6)
    asked = [path for path, _ in server.requests]
    assert asked.count("/0.tar") == asked.count("/1.tar") < asked.count("/2.tar")
    assert_alike(portrait(collection), portrait(collect(tmp_path / "local", **WEB)))


def test_listings_metadata_and_bad_files_on_the_command_line(url, tmp_path):
    write_year(tmp_path / "set", 2020, ["tenant"], ["clerk"])
    write(tmp_path / "set/loose", a="Rent.", empty="")
    (tmp_path / "set/names.csv").write_text("id,title\na,Tenant v Landlord\n")
    code, _, err = nazeer(
        "add", tmp_path / "set", "--metadata", tmp_path / "set/names.csv",
        "--scheduler", services().scheduler, "--collection", url,
    )  # fmt: skip
    assert (code, err.splitlines()[1:]) == (1, ["Added 3 documents, 1 skipped."])
    titles = {each.header.title for each in Collection(url).documents("cases")}
    assert titles == {"Listed tenant", "Listed clerk", "Tenant v Landlord"}


def test_of_two_workers_that_want_one_id_neither_loses_its_judgment(url):
    def reading(name) -> list[ParsedSource]:
        source = Source(name, "same", "stamp", 0, data=f"Rent of {name}.".encode())
        return parsed_batch([source], Analyser()).readings

    backend, report = ClusterBackend(url), AddReport()
    with backend.writing(no_progress) as writer:
        with backend.joining(writer.token) as first, backend.joining(writer.token) as second:
            second.owners(["same"])
            first.put(reading("one"), [])  # the second has not seen this
            store(second, [ParsedBatch(reading("two"))], report, no_progress)
            tasks._put_displaced(second, report)
            second.commit()
        writer.commit()
    held = {each.id: each.text.strip() for each in Collection(url).documents("cases")}
    assert held == {"same": "Rent of one.", report.renamed[0].id: "Rent of two."}


def test_a_worker_with_another_version_is_refused(url, monkeypatch):
    backend = ClusterBackend(url)
    with backend.writing(no_progress) as writer:
        monkeypatch.setattr("nazeer.store.opensearch.backend.SIGNATURE", "older")
        with pytest.raises(NazeerError, match="worker has another version"):
            tasks.step(tasks.Job(url, writer.token), "documents", [1])


def test_a_scheduler_that_cannot_be_used(dead_host, tmp_path, monkeypatch):
    monkeypatch.setattr("nazeer.ingest.dask.spread._CONNECT_SECONDS", 0.3)
    add = "add", write(tmp_path, a="Rent."), "--scheduler"
    for scheduler, collection, code, cause in [
        (f"tcp://{dead_host}", tmp_path / "local", 2, "needs a collection on OpenSearch"),
        (f"tcp://{dead_host}", f"http://{dead_host}/c", 1, "Cannot reach the Dask scheduler"),
        (f"unheard://{dead_host}", f"http://{dead_host}/c", 2, "an address like"),
    ]:
        outcome = nazeer(*add, scheduler, "--collection", collection)
        assert (outcome.code, outcome.err.count("\n")) == (code, 1)
        assert cause in outcome.err


@pytest.fixture
def restarted():
    services()
    yield
    assert script("start").returncode == 0


def test_a_worker_and_a_node_are_killed_during_an_add(restarted, tmp_path):
    """Every archive has a judgment named "order", too."""
    texts = list(WEB.items()) + [(f"j{n}", prose(100 + n, 100)) for n in range(400)]
    orders = [prose(n, 50) for n in range(1000, 1008)]
    for part, order in enumerate(orders):
        pack(tmp_path / f"archives/{part}.tar", [*texts[part::8], ("order", order)])
    first, second, scheduler = services()
    with new_url(shards=2, replicas=0) as fragile_url, new_url(shards=2, replicas=1) as url:
        collection = Collection(url.replace(first, f"{second},{first}"))
        name, fragile = name_of(collection), Collection(fragile_url)
        collection.add()
        opensearch("GET", f"_cluster/health/{name}*?wait_for_status=green&timeout=120s")
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("NAZEER_REPLICAS", "0")
            fragile.add(write(tmp_path / "few", a="Rent one.", b="Rent two.", c="Rent three."))
        held_at_kill = []

        def kill():
            for _ in range(1200):
                opensearch("POST", f"{name}/_refresh")
                if count := opensearch("GET", f"{name}/_count").json()["count"]:
                    held_at_kill.append(count)
                    break
                time.sleep(0.1)
            script("kill", "node2")
            script("kill", "worker1")

        killer = threading.Thread(target=kill)
        killer.start()
        report = collection.add(tmp_path / "archives", scheduler=scheduler)
        assert not killer.is_alive()
        assert held_at_kill[0] < len(texts)
        assert not report.skipped
        held = {each.id: each.text for each in collection.documents("cases")}
        assert sorted(map(str.strip, held.values())) == sorted(
            [t.strip() for _, t in texts] + orders
        )
        assert_alike(portrait(collection), portrait(collect(tmp_path / "local", **held)))
        with pytest.raises(NazeerError, match="unavailable"):
            fragile.search("rent")
        assert nazeer("search", "rent", "--collection", fragile_url)[:2] == (1, "")
