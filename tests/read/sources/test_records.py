import gzip
import json
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st
from packing import inside, outline, parquet_of, zip_of

from nazeer.read import text
from nazeer.read.documents import read_source

ROWS = [
    {"id": "a", "text": "Rent, unpaid.\nEvicted.", "date": "5/3/1971"},
    {"id": "b", "text": "Bail “granted”.", "date": None},
]
LINES = "\n".join(map(json.dumps, ROWS))
TABLE = 'Cases\n\nID;Full Text;Date\na;"Rent, unpaid.\nEvicted.";5 Mar 1971\nb;Bail “granted”.;N/A'


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("x.jsonl", LINES),
        ("x.jsonl", "\ufeff" + LINES.replace("\n", "\r\n\r\n")),
        ("x.jsonl", LINES.encode("utf-16")),
        ("x.jsonl", LINES.replace('"id"', '"_id"').replace("null", "NaN")),
        ("x.jsonl.gz", gzip.compress(LINES.encode())),
        ("x.jsonl", json.dumps(ROWS, indent=2)),
        ("x.jsonl", LINES.replace("\n", ",\n").replace("Rent", "Rent\\u0000")),
        ("x.json", LINES),
        ("x.json", json.dumps(ROWS, indent=2)),
        ("x.json", json.dumps({"description": "Two cases", "cases": ROWS})),
        ("x.json", json.dumps({row["id"]: row | {"id": row["id"]} for row in ROWS})),
        ("x.json", json.dumps([{"text": row["text"].split("\n"), "meta": row} for row in ROWS])),
        ("x.csv", TABLE),
        ("x.tsv", TABLE.replace(";", "\t").encode("utf-16")),
        ("x.parquet", parquet_of([ROWS[0] | {"date": date(1971, 3, 5)}, ROWS[1]])),
        ("x.zip", zip_of({"x.parquet": parquet_of(ROWS)})),
    ],
    ids=lambda value: value if len(value) < 12 else "",
)
def test_every_format_gives_the_same_records(name, data):
    assert [(each.id, each.data.decode(), each.fields) for each in inside(name, data)] == [
        ("a", "Rent, unpaid.\nEvicted.", {"date": "1971-03-05"}),
        ("b", "Bail “granted”.", {}),
    ]


def test_the_order_of_rows_changes_nothing():
    backwards = "\n".join(reversed(LINES.split("\n")))
    assert inside("x.jsonl", backwards)[::-1] == inside("x.jsonl", LINES)


def test_repeated_and_missing_ids_lose_nothing():
    found = inside("x.csv", "id,text\n7,one\n7.0,two\n,three")
    assert outline(found) == ["7", "7", "x-3"]
    assert len({each.key for each in found}) == 3
    assert outline(inside("C4.json", '{"text": "one"}')) == ["C4"]
    assert outline(inside("x.csv", "act,section,text\nIPC,498-A,Whoever")) == ["ipc-498a"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"id": "c", "te', "not valid JSON"),
        (b"[" * 100_000, "not valid JSON"),
        (b"7", "not a record"),
        (b'{"id": "c", "text": " "}', "no text"),
        (b'{"text": "tenant\\ud800s"}', "save it as UTF-8"),
        (b'{"text": "one", "date": "soon"}', "'soon' is not a full date"),
    ],
    ids=range(6),
)
def test_a_bad_line_is_named_and_the_rest_go_on(line, cause):
    first, bad, last = inside("x.jsonl", LINES.encode().replace(b"\n", b"\n" + line + b"\n"))
    assert (first.id, bad.source, last.id) == ("a", "x.jsonl, line 2", "b")
    assert cause in bad.cause


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("x.csv", "id,title\n1,Alpha", "'text' column"),
        ("x.json", '[{"id": 1, "name": "Alpha"}]', "the fields are: id, name"),
        ("x.json", "[]", "no records"),
        ("x.csv", "id,text,date\n1,one,01/02/1971\n2,two,03/25/1971", "has the month first"),
        ("x.parquet", "id,text", "not a Parquet file"),
        ("x.jsonl", b"\0\1\2", "binary data"),
    ],
)
def test_a_fault_of_the_whole_file_gets_one_message(name, data, cause):
    (skipped,) = inside(name, data)
    assert cause in skipped.cause


def test_json_cut_short_gives_its_whole_records():
    assert outline(inside("x.json", json.dumps(ROWS, indent=0)[:-20])) == [
        "a",
        "the JSON is cut short at line 9",
    ]


def test_month_first_dates_that_show_late_stop_the_doubtful_ones_after():
    table = "text,date\n" + "one,1971-01-01\n" * 300 + "two,03/25/1971\nthree,01/02/1971\nfour,"
    *_, shown, doubtful, undated = outline(inside("x.csv", table))
    assert ("month first" in shown, "month first" in doubtful, undated) == (True, True, "x-303")


@given(st.lists(st.text('a"\\]},é').map("x{}".format), min_size=1), st.integers(1, 30))
def test_json_is_read_wherever_the_stream_is_cut(texts, size):
    data = json.dumps([{"text": each, "n": -1.5e10, "ok": False} for each in texts])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(text, "_CHUNK", size)
        assert [each.data.decode() for each in inside("x.json", data)] == texts


@pytest.mark.parametrize("cell", ["Bail “granted”.", "<p>Bail “granted”.</p>"])
def test_a_table_as_excel_saves_it(cell):
    (source,) = inside("x.csv", f"id,title,text\né,D’Souza v State,{cell}".encode("cp1252"))
    (judgment,) = read_source(source)
    assert (judgment.id, judgment.text) == ("é", "D’Souza v State\nBail “granted”.")


def test_doubtful_dates_wait_for_one_that_shows_their_order():
    table = "text,date\n" + "one,01/02/1971\n" * 300
    (skipped,) = inside("x.csv", table + "two,01/13/1971")
    assert "month first" in skipped.cause
    assert len(inside("x.csv", table + "two,13/02/1971")) == 301
