"""Bench, outcome and what binds: on every result, and as filters."""

import pytest

from nazeer.errors import UsageError

FIVE = "B Sinha, K Subbarao, J Shah, K Wanchoo, M Hidayatullah"
TEXTS = {
    "five": f"Supreme Court of India\nOruvan vs Palakat on 5 March, 1962\nBench: {FIVE}\n"
    "JUDGMENT\n1. The ferry toll is void.\n2. The appeal is allowed.",
    "two": "Supreme Court of India\nQuereshi vs Dhan on 5 March, 2005\nBench: S Sinha, Ruma Pal\n"
    "JUDGMENT\n1. A Constitution Bench in Velankar Mills v. Thimmaiah Traders, (1990) 2 SCC 145 "
    "upheld a ferry toll. So did a bench of seven judges in Zutshi v. Yagnik, (1980) 1 SCC 9.\n"
    "2. The appeal is dismissed.",
    "cited": "Velankar Mills v Thimmaiah Traders\nSupreme Court of India\n5 March 1990\n"
    "(1990) 2 SCC 145\nThe Judgment was delivered by: K. Ramaswamy, J.\n"
    "1. A ferry toll may be levied in moderation.\n2. The appeal is allowed in part.",
    "high": "Kohli v Sundaram\nDelhi High Court\n5 March 2010\nCoram: A. Alpha, J.\n"
    "1. The ferry toll was paid.\n2. The petition is dismissed.",
}


@pytest.fixture
def tolls(empty, tmp_path, monkeypatch):
    monkeypatch.setenv("NAZEER_HOME", str(tmp_path / "home"))
    for id, text in TEXTS.items():
        (tmp_path / f"{id}.txt").write_text(text)
    empty.add(*tmp_path.glob("*.txt"))
    return empty


def test_results_give_them_and_filters_use_them(tolls):
    tolls.set_forum("Bombay")
    expected = {
        "five": (5, "allowed", "supreme court"),
        "two": (2, "dismissed", "supreme court"),
        "cited": (5, "partly allowed", "supreme court"),
        "high": (1, "dismissed", "persuasive"),
    }
    results = tolls.search("ferry toll")
    stored = [each for each in results.authorities if each.id]
    for cases in (results.cases, stored, tolls.find("ferry").cases, map(tolls.show, TEXTS)):
        assert {c.id: (c.bench, c.outcome, c.binding) for c in cases} == expected
    assert tolls.show("five").order.text == "The appeal is allowed."

    for filters, ids in [
        ({"bench": 5}, {"five", "cited"}),
        ({"bench": 6}, set()),
        ({"outcome": "Dismissed"}, {"two", "high"}),
        ({"outcome": "partly-allowed", "bench": 3}, {"cited"}),
        ({"judge": "Justice S.B. Sinha"}, {"two"}),
        ({"judge": "Sinha"}, {"two", "five"}),
    ]:
        assert {case.id for case in tolls.search("ferry toll", **filters).cases} == ids
        assert {case.id for case in tolls.find("ferry", **filters).cases} == ids
    largest = tolls.search("ferry toll", bench=6).authorities
    assert [(each.name, each.bench) for each in largest] == [("Zutshi v. Yagnik", 7)]
    for filters in ({"bench": 0}, {"outcome": "won"}):
        with pytest.raises(UsageError):
            tolls.search("ferry toll", **filters)
