import pytest
from hypothesis import given
from hypothesis import strategies as st

from nazeer.errors import ReadError
from nazeer.evaluate.queries import format_queries, parse_queries, read_queries

QUERIES = {"q1": 'He said "later", twice', "q2": "A café; closed"}
CELL = '"He said ""later"", twice"'


@pytest.mark.parametrize(
    "text",
    [
        'q1||He said "later", twice\nq2||A café; closed\n',
        '\ufeffMy queries\r\n\r\nID||Text\r\nq1 || He said "later", twice\r\nq2||A café; closed',
        f"Queries||\n||\nq1||{CELL}|\nq2||A\xa0café; closed|\n",
        'q1\tHe said "later", twice\nq2\tA café; closed\n',
        f"q1,{CELL}\nq2,A café; closed\n",
        f'q1;;{CELL}\nq2;;"A café; closed"\n',
        f'Queries, 2024;;\n;;\nText;Notes;Query ID\n{CELL};;q1\n"A café; closed";new;q2\n',
        f"No.,Facts\nq1,{CELL}\nq2,A café; closed\n",
        '{"_id": "q1", "text": "He said \\"later\\", twice", "metadata": {}}\n\n'
        '{"QID": "q2", "Query": "A caf\\u00e9; closed"}\n',
        '[\n {"id": "q1", "text": "He said \\"later\\", twice"},\n'
        ' {"id": "q2", "text": "A café; closed"}\n]',
    ],
)
def test_queries_as_people_save_them(text, tmp_path):
    (tmp_path / "queries.txt").write_bytes(text.encode())
    assert read_queries(tmp_path / "queries.txt") == QUERIES


@pytest.mark.parametrize(
    ("text", "queries"),
    [
        ("q1||a || b\tc", {"q1": "a || b\tc"}),
        ("q1\ta || b", {"q1": "a || b"}),
        ('q1||"Bail" was "refused"', {"q1": '"Bail" was "refused"'}),
        ('q1\t"Bail" was refused\nq2\tx', {"q1": '"Bail" was refused', "q2": "x"}),
        ("rent||locked out\nbail||in jail", {"rent": "locked out", "bail": "in jail"}),
        ('{"id": 0, "text": "x"}', {"0": "x"}),
    ],
)
def test_separators_in_the_text_stay_text(text, queries):
    assert parse_queries(text, "queries") == queries


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n", "no queries"),
        ("cheque bounced\tq1", "line 1 has its id last"),
        ("q1||a\nq1||b", "line 2 uses the id q1 a second time"),
        ("q1||\nq2||b", "line 1 is not one id and one text"),
        ("q1 the tenant\nq2||b", "line 1 is not one id and one text"),
        ("first|the tenant\nq2||b", "line 1 is not one id and one text"),
        ("q1||the tenant\nwas evicted", "line 2 is not one id and one text"),
        ("The tenant was locked out, and sued.", "line 1 is not one id and one text"),
        ("id,text\nq1,the tenant, evicted", "line 2: more cells"),
        ('{"id": "q1", "text": "a"}\n{"id": "q2",}', "line 2 is not valid JSON"),
        ('{"id": "q1", "text": null}', "record 1 has no text"),
    ],
)
def test_bad_queries_name_the_cause(text, cause):
    with pytest.raises(ReadError, match=f"^queries: .*{cause}"):
        parse_queries(text, "queries")


def test_a_folder_gives_one_query_a_file(tmp_path):
    (tmp_path / "my draft.txt").write_text("locked out")
    (tmp_path / "b.TXT").write_text("in jail")
    (tmp_path / ".DS_Store").write_bytes(b"\0")
    assert read_queries(tmp_path) == {"b": "in jail", "my draft": "locked out"}
    (tmp_path / "b.md").write_text("another")
    with pytest.raises(ReadError, match="already gives the id b"):
        read_queries(tmp_path)


def test_an_empty_folder_and_a_missing_file(tmp_path):
    with pytest.raises(ReadError, match="no text, PDF"):
        read_queries(tmp_path)
    with pytest.raises(ReadError, match="no such file"):
        read_queries(tmp_path / "gone.txt")


@given(
    st.dictionaries(
        st.from_regex(r"Q[0-9]{1,3}", fullmatch=True),
        st.from_regex(r"[a-z][a-z,;|\"#{]{0,8}( [a-z,;|\"]{1,8}){0,4}\.", fullmatch=True),
        min_size=1,
    )
)
def test_written_queries_read_back(queries):
    assert parse_queries(format_queries(queries), "queries") == queries
