import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nazeer.errors import ReadError
from nazeer.read.sources.tables import named_rows, rows


@pytest.mark.parametrize(
    "text",
    [
        'id,case title\nC1,"Alpha, Ltd v Beta"\n',
        "ID;Case Title\r\nC1;Alpha, Ltd v Beta\r\n",
        " Id \tcaseTitle\t\t\rC1\tAlpha, Ltd v Beta\t\t",
        "id | CASE_TITLE\nC1 | Alpha, Ltd v Beta",
        'id, case title\nC1, "Alpha, Ltd v Beta" \n',
        "sep=;\nid;case title\nC1;Alpha, Ltd v Beta",
        "Cases, by id; March\nID\n\n;\nid;case title\n;\n\nC1;Alpha, Ltd v Beta\nid;case title\n;",
        ',id,case title\n0,C1,"Alpha, Ltd v Beta"',
    ],
)
def test_a_table_as_people_save_it(text):
    found = [(row.cells, row.fault) for row in named_rows(text, ["id"])]
    assert found == [({"id": "C1", "case_title": "Alpha, Ltd v Beta"}, None)]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("id,act\n\nS1,Arms Act, 1959", "more cells"),
        ('id,act\n\nS1,"Arms Act\nS2,Tolls Act', "not closed by line 4"),
        ("id,act,Act\n\nS1,Arms Act,Tolls Act", "two columns are named 'act'"),
    ],
)
def test_a_doubtful_row_has_a_fault_and_its_line(text, fault):
    (row,) = named_rows(text, ["id"])
    assert fault in row.fault
    assert row.line == 3


def test_a_missing_column_is_named():
    with pytest.raises(ReadError, match="'id' column"):
        named_rows("name,act\na,b", ["id"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Queries, 2020\nq1\ta, b; c\nq2\td, e",
            [["Queries, 2020"], ["q1", "a, b; c"], ["q2", "d, e"]],
        ),
        ('q1\t"Rent was due\nq2\t"No" he said', [["q1", '"Rent was due'], ["q2", '"No" he said']]),
        ("q1,a; b; c", [["q1", "a; b; c"]]),
        ('q1;"a\nb, c\nd, e"', [["q1", "a\nb, c\nd, e"]]),
        ("", []),
    ],
)
def test_rows_without_a_header(text, expected):
    assert [row.cells for row in rows(text)] == expected


def test_a_huge_cell():
    (row,) = named_rows("id,text\n1," + "a" * 3_000_000, ["text"])
    assert len(row.cells["text"]) == 3_000_000


@given(st.lists(st.text('a,;|\t"\n ').map("x{}x".format), max_size=4), st.sampled_from(",;|\t"))
def test_what_a_spreadsheet_writes_comes_back(cells, separator):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([("id", "text"), *enumerate(cells)])
    assert [row.cells["text"] for row in named_rows(file.getvalue(), ["id"])] == cells
