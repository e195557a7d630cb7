import datetime
import json
import shutil
from types import SimpleNamespace

import pytest
from bulk_set import write_year

from nazeer.collection import Collection
from nazeer.errors import NazeerError, UsageError
from nazeer.fetch.supreme_court import fetch_supreme_court, plan_fetch
from nazeer.fetch.years import format_years, parse_years

FIRST = "/data/tar/year=2020/english/english.tar"
INDEX = "data/tar/year=2020/english/english.index.json"


@pytest.fixture
def collection(tmp_path):
    return Collection(tmp_path / "collection")


@pytest.fixture
def fetch(server, collection, model_calls):
    write_year(server.folder, 2020, ["tenant", "clerk"], ["wife"])
    write_year(server.folder, 2021, ["patient"])

    def fetch(years=(2020, 2021), into=collection, **options):
        server.requests.clear()
        return fetch_supreme_court(into, plan_fetch(into, years, base_url=server.url, **options))

    return fetch


def archives(server):
    return [request for request in server.requests if request[0].endswith(".tar")]


@pytest.mark.parametrize(
    ("text", "years"),
    [
        ("2024", [2024]),
        ("2020-2022", [2020, 2021, 2022]),
        (" 2020 – 21", [2020, 2021]),
        ("2021, 1973,2020 to 2021", [1973, 2020, 2021]),
    ],
)
def test_years(text, years):
    assert parse_years(text) == years == parse_years(format_years(years))


@pytest.mark.parametrize("text", ["", "24", "1949", "2024-2020", "2020-", "2020-9999", "recent"])
def test_bad_years(text):
    with pytest.raises(UsageError):
        parse_years(text)


def test_a_plan_gives_the_size_and_changes_nothing(fetch, server, collection):
    plan = plan_fetch(collection, [2019, 2020, 2021], base_url=server.url)
    assert plan.size == sum(file.stat().st_size for file in server.folder.rglob("*.tar"))
    assert (len(plan.archives), plan.judgments, plan.missing_years) == (3, 4, (2019,))
    assert not archives(server) and not collection.folder.exists()
    with pytest.raises(NazeerError, match="no judgments for those years"):
        plan_fetch(collection, [2019], base_url=server.url)


def test_judgments_come_with_their_metadata_one_archive_at_a_time(
    fetch, server, collection, model_calls
):
    on_disk = []
    server.on_request = lambda path: (
        path.endswith(".tar") and on_disk.extend((collection.folder / "downloads").rglob("*.tar*"))
    )
    report = fetch().report
    assert (report.added, report.skipped, on_disk, model_calls) == (4, [], [], [])
    header = {each.id: each.header for each in collection.documents("cases")}["2020_wife_EN"]
    assert (header.title, header.date) == ("Listed wife", datetime.date(2020, 3, 2))
    assert not list((collection.folder / "downloads" / "supreme-court").iterdir())


def test_finished_archives_are_fetched_once_for_each_collection(fetch, server, tmp_path):
    fetch()
    assert (fetch().report.added, archives(server)) == (0, [])
    assert fetch(again=True).report.unchanged == 4
    assert fetch(into=Collection(tmp_path / "other")).report.added == 4
    write_year(server.folder, 2021, ["patient", "lender"])
    assert (fetch().report.added, len(archives(server))) == (1, 1)


def test_a_pdf_in_two_years_is_one_judgment(fetch, server, collection, tmp_path):
    write_year(server.folder, 2021, ["wife", "patient"], named_for=2020)
    assert plan_fetch(collection, [2020, 2021], base_url=server.url).judgments == 4
    synced = Collection(tmp_path / "synced")
    for report in (fetch().report, synced.add(server.folder)):
        assert (report.added, report.renamed, report.duplicates) == (4, [], [])
    again = synced.add(server.folder)
    assert (again.unchanged, again.updated, again.missing) == (5, 0, [])


def test_a_broken_download_resumes(fetch, server, collection):
    server.cut_at["part-1.tar"] = 700
    with pytest.raises(NazeerError, match="again to resume"):
        fetch()
    assert collection.status().cases == 2
    server.cut_at.clear()
    assert fetch([2020]).report.added == 1
    assert archives(server) == [("/data/tar/year=2020/english/part-1.tar", "bytes=700-")]


def test_an_interrupted_add_does_not_download_again(fetch, server, collection, monkeypatch):
    def interrupt(*paths, **options):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(collection, "add", interrupt)
        fetch()
    assert fetch().report.added == 4
    assert (FIRST, None) not in archives(server)


@pytest.mark.parametrize(
    "damage", [lambda data: b"<html>Slow down</html>", lambda data: data[:900]]
)
def test_a_damaged_archive_is_reported_and_tried_again(fetch, server, collection, damage):
    archive = server.folder / FIRST[1:]
    whole = archive.read_bytes()
    archive.write_bytes(damage(whole))
    report = fetch().report
    assert report.added == 2 and report.skipped
    archive.write_bytes(whole)
    assert (fetch().report.added, archives(server)) == (2, [(FIRST, None)])


def test_a_year_without_metadata_is_still_added(fetch, server):
    shutil.rmtree(server.folder / "metadata")
    fetched = fetch([2020])
    assert fetched.report.added == 3
    assert fetched.notes == ("2020 has no metadata; its headers come from the PDFs.",)


@pytest.mark.parametrize(
    ("index", "cause"),
    [
        ("<html>", "not an index"),
        (json.dumps({"parts": [{"name": "../out.tar"}]}), "not the name of a file"),
    ],
)
def test_a_bad_index_is_refused(fetch, server, index, cause):
    (server.folder / INDEX).write_text(index)
    with pytest.raises(NazeerError, match=cause):
        fetch()


def test_a_full_disk_is_found_before_the_download(fetch, server, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=100))
    with pytest.raises(NazeerError, match="short of room"):
        fetch()
    assert not archives(server)
