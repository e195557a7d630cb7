from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nazeer.errors import NazeerError, ReadError
from nazeer.evaluate.trec import format_labels, format_run, parse_labels, read_labels, read_run

LABELS = {"q1": {"C1": 1, "C2": 0}, "q2": {"C1": 2}}


@pytest.mark.parametrize(
    "text",
    [
        "q1 0 C1 1\nq1 0 C2 0\nq2 0 C1 2\n",
        "q1 Q0 C1 1\r\n\r\nq1  Q0  C2  0\r\nq2 Q0 C1 2",
        "\ufeffq1\t0\tC1\t1\rq1\t0\tC2\t0\rq2\t0\tC1\t2\r",
        "q1 0\tC1\t1\nq1 0\tC2\t0\nq2 0\tC1\t2\n",
        "query-id\tcorpus-id\tscore\nq1\tC1\t1\nq1\tC2\t0\nq2\tC1\t2\n",
        "Labels for 2024;;\n;;\nRelevance;Doc ID;Query ID\n1,0;C1;q1\n0;C2;q1\n;;\n2.0;C1;q2\n",
        "Relevance labels for 2024\nqid iter doc rel\nq1 0 C1 1\nq1 0 C2 0\nq2 0 C1 2\n",
        "AILA labels 2019\nq1 C1 1\nq1 C2 0\nq2 C1 2\n",
        '# pooled\n"q1","0","C1","1"\nq1, 0, C2, 0\nq2,0,C1,2,\nq2,0,C1,2\n',
    ],
)
def test_labels_as_people_save_them(text, tmp_path):
    (tmp_path / "labels").write_bytes(text.encode())
    assert read_labels(tmp_path / "labels") == LABELS


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("q 1\t0\tAlpha v Beta, 1990\t1", {"q 1": {"Alpha v Beta, 1990": 1}}),
        ("q 1 0 Alpha v Beta, Gamma, 1990 1", {"q 1": {"Alpha v Beta, Gamma, 1990": 1}}),
        ("q1\t2024 INSC\t1", {"q1": {"2024 INSC": 1}}),
        ("Q 0\tA\t1\nQ 1\tA\t1\nQ 2\tA\t1\n", {f"Q {n}": {"A": 1} for n in range(3)}),
        ("q1 0 Alpha%20v%20Beta%2C 1", {"q1": {"Alpha v Beta%2C": 1}}),
    ],
)
def test_ids_with_blanks(text, labels):
    assert parse_labels(text, "labels") == labels


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no labels"),
        ("q1 0 C1 1\nq1 0 C2\n", "line 2 is not"),
        ("q1 0 C1 yes\nq2 0 C2 1\n", "line 1 is not"),
        ("a,d1,\nb,d2,1\n", "line 1 is not"),
        ("q1 0 C1 0.5\n", "line 1 is not"),
        ("q1 Q0 C1 1 2.5 run\n", "line 1 is not"),
        ("q1 0 C1 1\nq1 0 C1 0\n", "line 2 gives C1 a second value for q1"),
    ],
)
def test_bad_labels_name_the_line(text, cause):
    with pytest.raises(ReadError, match=f"^labels: .*{cause}"):
        parse_labels(text, "labels")


def test_labels_are_not_taken_for_a_run(tmp_path):
    (tmp_path / "labels").write_text(format_labels(LABELS))
    with pytest.raises(ReadError, match="line 1 is not 'query Q0"):
        read_run(tmp_path / "labels")


def test_a_run_has_six_columns_and_keeps_scores_that_differ():
    assert format_run("q 1", [("Alpha v Beta", 2.5), ("C2", -1.0)], "bm25") == (
        "q%201 Q0 Alpha%20v%20Beta 1 2.5 bm25\nq%201 Q0 C2 2 -1 bm25\n"
    )


@given(st.lists(st.floats(allow_nan=False) | st.sampled_from([0.0, 1.0, 1 + 1e-12]), max_size=40))
def test_scores_fall_strictly_in_single_precision(scores):
    lines = format_run("q", [(f"d{n}", score) for n, score in enumerate(scores)]).splitlines()
    assert [line.split()[2] for line in lines] == [f"d{n}" for n in range(len(scores))]
    written = [np.float32(float(line.split()[4])) for line in lines]
    assert all(a > b for a, b in pairwise(written))


def test_a_score_that_is_not_a_number_is_refused():
    with pytest.raises(NazeerError, match="not a number"):
        format_run("q", [("d", float("nan"))])


IDS = st.from_regex(r"[A-Za-z0-9ध][a-z0-9 ,;|&'\"%.()\t\xa0]{0,12}[a-z.]", fullmatch=True)


@given(IDS, st.lists(IDS.filter(lambda id: "%" not in id), min_size=1, max_size=5, unique=True))
def test_any_ids_survive_a_run_and_its_labels(tmp_path_factory, query, documents):
    path = tmp_path_factory.getbasetemp() / "round.run"
    path.write_text(format_run(query, [(each, 1.0) for each in documents]), encoding="utf-8")
    labels = parse_labels(format_labels({query: dict.fromkeys(documents, 1)}), "labels")
    run = read_run(path)
    assert run.keys() == labels.keys()
    assert [list(ranked) for ranked in (*run.values(), *labels.values())] == [documents] * 2
