"""A stored ranking of the sample for each kind of query, to notice any change to the ranker."""

import pytest

from nazeer import sample
from nazeer.index.analyser import tokens
from nazeer.rank.contract import Situation
from nazeer.rank.retrieve import QueryKind, query_kind

JUDGMENTS = [path.read_text("utf-8") for path in sorted((sample.FOLDER / "judgments").iterdir())]
QUERIES = {
    QueryKind.SHORT: sample.SITUATION,
    QueryKind.FACTS: "\n".join(JUDGMENTS[:3]),
    QueryKind.DRAFT: "\n".join(JUDGMENTS[:12]),
}


@pytest.mark.parametrize("kind", QueryKind)
def test_the_kind_of_query(kind):
    assert query_kind(Situation(QUERIES[kind], tokens(QUERIES[kind]).terms)) is kind


@pytest.mark.parametrize(
    ("kind", "task", "expected"),
    [
        (QueryKind.SHORT, "cases", {"tenant": 7.57, "pensioner": 4.12, "shopkeeper": 3.73}),
        (QueryKind.SHORT, "statutes", {"sra-6": 9.47, "tpa-106": 8.93, "nia-138": 6.34}),
        (QueryKind.FACTS, "cases", {"clerk": 5.92, "accountant": 4.67, "anaesthetist": 4.0}),
        (
            QueryKind.FACTS,
            "statutes",
            {"constitution-311": -0.46, "crpc-438": -1.04, "sra-6": -4.88},
        ),
        (QueryKind.DRAFT, "cases", {"clerk": 5.45, "patient": 5.34, "conductor": 5.21}),
        (QueryKind.DRAFT, "statutes", {"sra-6": 1.0, "nia-138": -0.81, "constitution-311": -1.17}),
    ],
)
def test_the_top_three(invented, kind, task, expected):
    found = invented.run(QUERIES[kind], task, depth=3)
    assert [id.removeprefix("invented-") for id, _ in found] == list(expected)
    assert [score for _, score in found] == pytest.approx(list(expected.values()), abs=0.02)
