import pytest
from packing import write

from nazeer import Collection
from nazeer.errors import ReadError
from nazeer.read.sources.walk import walk


def described(folder, table, *names):
    write(folder, {"about.csv": table} | dict.fromkeys(names, "text"))
    return walk([folder], metadata=folder / "about.csv")


@pytest.mark.parametrize(
    "table",
    [
        "id,title,date,court\nC1,Alpha v Beta,1971-03-05,",
        "\ufeffMy cases\r\n\r\nID;Case Name;Decision Date\r\nc1;Alpha v Beta;05-Mar-71\r\n;;",
        "File\tTitle\tDate\tCourt\nC1.txt\tAlpha  v Beta\t5/3/1971\tN/A",
    ],
)
def test_a_row_is_joined_and_the_file_is_no_document(tmp_path, table):
    (source,) = described(tmp_path, table, "C1.txt")
    assert source.fields == {"title": "Alpha v Beta", "date": "1971-03-05"}


@pytest.mark.parametrize(
    ("table", "names", "titles"),
    [
        ("7,A", ["007.txt"], ["A"]),
        ("7.txt,A", ["007.txt", "7.txt"], [None, "A"]),
        ("7,A\n007,B", ["007.txt", "7.txt"], ["B", "A"]),
        ("a/1.txt,A\nb\\1,B", ["a/1.txt", "b/1.txt", "c/1.txt"], ["A", "B", None]),
        ("1.pdf,A", ["1.pdf", "1.txt"], ["A", None]),
    ],
)
def test_which_document_a_row_names(tmp_path, table, names, titles):
    found = described(tmp_path, f"id,title\n{table}", *names)
    assert [source.fields.get("title") for source in found] == titles


def test_one_row_never_describes_two_documents(tmp_path):
    first, second, fault = described(tmp_path, "id,title\n1,A", "a/1.txt", "b/1.txt")
    assert (first.fields, second.fields) == ({"title": "A"}, {})
    assert "end of each path" in fault.cause


def test_a_file_that_describes_nothing_is_reported(tmp_path):
    assert "none of its ids" in list(described(tmp_path, "id,title\n2,A", "1.txt"))[-1].cause


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("name,title\n1,A", "'id' column"),
        ("id,colour\n1,red", "one of title, court"),
        (
            "id,date\n1,01/02/1971\n2,03/25/1971",
            "line 3: the date '03/25/1971' has the month first",
        ),
        ("id,act\n1,Arms Act, 1959", "line 2: more cells"),
        ("id,title\n1,A\n1,B", "lines 2 and 3"),
        ("id,title\n,A", "line 2: the row has no id"),
        ("id,title\n1,Tenant’s ₹".encode()[:-1], "CSV UTF-8"),
    ],
)
def test_a_bad_file_raises_before_anything_is_yielded(tmp_path, table, cause):
    with pytest.raises(ReadError, match=cause):
        described(tmp_path, table, "1.txt")


@pytest.mark.parametrize("is_metadata", [True, False])
@pytest.mark.parametrize(("other", "is_said"), [("03/04/1971", True), ("25/03/1971", False)])
def test_a_column_whose_dates_all_read_both_ways_is_said_once(
    tmp_path, is_metadata, other, is_said
):
    table = tmp_path / "m.csv"
    table.write_text(f"id,date,text\na,01/02/1971,Allowed.\nb,{other},Dismissed.\n")
    files = [tmp_path / "a.txt", tmp_path / "b.txt"]
    for file in files:
        file.write_text(f"Order {file.stem}.")
    collection = Collection(tmp_path / "c")
    report = collection.add(*files, metadata=table) if is_metadata else collection.add(table)
    assert (report.added, report.skipped) == (2, [])
    said = ["'01/02/1971' was read as 1 February" in each.cause for each in report.incomplete]
    assert said == [True] * is_said
