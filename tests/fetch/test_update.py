import shutil

import pytest
from bulk_set import write_bench, write_year

from nazeer.collection import Collection
from nazeer.errors import NazeerError
from nazeer.fetch import high_court, supreme_court
from nazeer.fetch.bulk import fetch_archives
from nazeer.fetch.update import fetch_update, plan_update


@pytest.fixture
def collection(tmp_path, server, model_calls, monkeypatch):
    """Has the Supreme Court's 2020 and Delhi's 2021, both fetched in 2021."""
    monkeypatch.setattr("nazeer.fetch.history.this_year", lambda: 2021)
    collection = Collection(tmp_path / "collection")
    write_year(server.folder, 2020, ["tenant"])
    write_bench(server.folder, 2021, "7_26", "dhcdb", ["clerk"])
    for plan in (
        supreme_court.plan_fetch(collection, [2020], base_url=server.url),
        high_court.plan_fetch(collection, "Delhi", [2021], base_url=server.url),
    ):
        fetch_archives(collection, plan)
    monkeypatch.setattr("nazeer.fetch.history.this_year", lambda: 2022)
    return collection


def test_new_archives_and_the_years_after_one_that_was_current(collection, server):
    assert plan_update(collection).size == 0
    write_year(server.folder, 2020, ["tenant"], ["wife"])
    write_year(server.folder, 2021, ["lender"])
    write_bench(server.folder, 2022, "7_26", "dhcdb", ["patient"])
    update = plan_update(collection)
    assert [plan.title for plan in update.plans] == [
        "Delhi High Court, 2021-2022",
        "Supreme Court of India, 2020",
    ]
    assert (update.judgments, fetch_update(collection, update).report.added) == (2, 2)
    assert plan_update(collection).size == 0


def test_the_first_release_left_only_receipts(collection, server, monkeypatch):
    (collection.folder / "fetched/sets.json").unlink()
    monkeypatch.setenv("NAZEER_SUPREME_COURT_URL", server.url)
    write_year(server.folder, 2020, ["tenant"], ["wife"])
    [plan] = plan_update(collection).plans
    assert (plan.years, plan.finished, plan.judgments) == ((2020,), 1, 1)


def test_one_set_that_fails_does_not_stop_the_others(collection, server):
    shutil.rmtree(server.folder / "data/tar/year=2021")
    write_year(server.folder, 2020, ["tenant"], ["wife"])
    update = plan_update(collection)
    assert update.failures[0].startswith("Delhi High Court was not checked.")
    assert fetch_update(collection, update).report.added == 1


def test_a_damaged_record_is_named(collection):
    (collection.folder / "fetched/sets.json").write_text("[")
    with pytest.raises(NazeerError, match=r"sets\.json is damaged"):
        plan_update(collection)
