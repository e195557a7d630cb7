import datetime

import pytest
from bulk_set import write_bench

from nazeer.collection import Collection
from nazeer.errors import NazeerError, UsageError
from nazeer.fetch.high_court import fetch_high_court, high_court, high_courts, plan_fetch


@pytest.fixture
def collection(tmp_path):
    return Collection(tmp_path / "collection")


@pytest.fixture
def plan(server, collection, model_calls):
    write_bench(server.folder, 2020, "27_1", "newas", ["tenant", "clerk"])
    write_bench(server.folder, 2020, "27_1", "opened_lately", ["wife"])
    write_bench(server.folder, 2020, "7_26", "dhcdb", ["patient"])
    return lambda: plan_fetch(collection, "Bombay", [2019, 2020], base_url=server.url)


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("27_1", ["bombay", "27~1", "BHC", "High Court of Judicature at Bombay", "Nagpur Bench"]),
        ("7_26", ["Delhi High Court", "New Delhi", "dhc", " Delhi  HC "]),
        ("3_22", ["P&H", "Punjab & Haryana", "P & H High Court", "Chandigarh"]),
        ("1_12", ["J&K", "Jammu and Kashmir"]),
        ("9_13", ["UP", "Lucknow", "U.P."]),
        ("36_29", ["High Court for the State of Telangana"]),
        ("21_11", ["Odisha", "Orissa"]),
        ("23_23", ["MP", "Madhya Pradesh"]),
    ],
)
def test_a_court_as_a_lawyer_names_it(code, names):
    assert [high_court(name).code for name in names] == [code] * len(names)


def test_every_court_is_known_by_its_own_name():
    assert [high_court(name).name for name in high_courts()] == list(high_courts())
    assert len({court.code for court in high_courts().values()}) == 25


@pytest.mark.parametrize("text", ["", "Supreme Court", "Lahore", "99_9", "Bombay, Delhi", "all"])
def test_a_name_that_is_not_one_high_court(text):
    with pytest.raises(UsageError, match="Give one"):
        high_court(text)


def test_every_bench_is_fetched_with_its_metadata(plan, collection):
    planned = plan()
    assert (planned.judgments, planned.missing_years, planned.notes) == (3, (2019,), ())
    assert not collection.folder.exists()
    assert fetch_high_court(collection, planned).report.added == 3
    header = {each.id: each.header for each in collection.documents("cases")}["wife_1_2020-03-02"]
    assert (header.court, header.date) == ("Bombay High Court", datetime.date(2020, 3, 2))
    assert (header.case_number, len(header.judges)) == ("WP/12/2020", 2)
    assert (plan().archives, plan().finished) == ((), 2)


def test_a_mirror_that_cannot_list_gives_the_known_benches_and_says_so(plan, server):
    server.is_bucket = False
    assert plan().judgments == 2
    assert "only these benches were looked for" in plan().notes[0]


def test_a_broken_download_resumes(plan, server, collection):
    server.cut_at["part-1.tar"] = 700
    with pytest.raises(NazeerError, match="again to resume"):
        fetch_high_court(collection, plan())
    server.cut_at.clear()
    assert fetch_high_court(collection, plan()).report.added == 1
    assert server.requests[-1][1] == "bytes=700-"


def test_two_benches_may_use_one_file_name(server, collection):
    write_bench(server.folder, 2020, "27_1", "newas", ["tenant"], stem="order_1")
    write_bench(server.folder, 2020, "27_1", "newos", ["clerk"], stem="order_1")
    assert collection.add(server.folder).added == 2


def test_a_synced_archive_that_was_repacked_is_not_read_again(server, collection):
    write_bench(server.folder, 2020, "27_1", "newas", ["tenant"])
    collection.add(server.folder)
    write_bench(server.folder, 2020, "27_1", "newas", ["tenant", "clerk"])
    report = collection.add(server.folder)
    assert (report.added, report.unchanged, report.missing) == (1, 1, [])
