import json

import pytest
from command_line import nazeer
from writing import add_records, judgment, prose, write

from nazeer import Collection
from nazeer.errors import UsageError
from nazeer.library.folders import folder_of, is_under

ACT = "1. Short title.--This is the Act.\n2. Tolls.--A toll is due.\n10. Fines.--A fine is due.\n"
TOLLS = "Ferry Tolls Act, 1901"


@pytest.fixture
def library(tmp_path):
    root, collection = tmp_path, Collection(tmp_path / "collection")
    old = judgment("Alpha v Beta", "1 May 1990", prose(1), court="Delhi High Court")
    write(root / "old", alpha=old, blank=prose(2))
    write(root / "old/appeals", gamma=judgment("Gamma v Delta", "2 June 2001", prose(3)))
    write(root / "older", zeta=judgment("Zeta v Eta", "3 July 1980", prose(4)))
    collection.add(root / "old", root / "older")
    add_records(collection, root, again=old + "2. Costs follow.\n")
    collection.add(write(root / "acts", tolls=ACT), kind="statutes", act=TOLLS)
    return collection


def ids(listing):
    return [each.id for each in listing.documents]


def test_order_paging_acts_and_folders(library):
    listing = library.list()
    assert ids(listing)[:5] == ["gamma", "again", "alpha", "zeta", "blank"]
    assert [each.number for each in listing.documents[5:]] == ["1", "2", "10"]
    assert [(each.name, each.count) for each in listing.acts] == [(TOLLS, 3)]
    sizes = {each.name: each.count for each in listing.folders}
    assert sizes == {"acts": 3, "old": 2, "appeals": 1, "older": 1, "records.json": 1}
    for folder in listing.folders:
        assert library.list(folder_key=folder.key).total == folder.count
    page = library.list(top=2, offset=2)
    assert (page.total, ids(page)) == (8, ["alpha", "zeta"])


def test_each_condition(library, tmp_path):
    assert ids(library.list("DELTA gam")) == ["gamma"]
    assert ids(library.list(undated=True)) == ["blank"]
    assert [each.copies for each in library.list(copies=True).documents] == [("alpha",), ("again",)]
    assert ids(library.list(court="Supreme Court", after=1990)) == ["gamma"]
    assert ids(library.list(folder=tmp_path / "old")) == ["gamma", "alpha", "blank"]
    assert ids(library.list(folder=tmp_path / "records.json")) == ["again"]
    assert library.list(act="ferry tolls act").total == library.list(kind="statutes").total == 3
    assert library.list(act="Ferry").total == 0
    assert "No judge" in library.list(judge="Nobody").notes[0]


def test_an_act_that_could_be_either_is_not_guessed(library, tmp_path):
    later = write(tmp_path / "later", tolls=ACT.replace("due", "payable"))
    library.add(later, kind="statutes", act="Ferry Tolls Act, 1950")
    with pytest.raises(UsageError, match="Give its year"):
        library.list(act="Ferry Tolls Act")
    assert library.list(act=TOLLS).total == 3


def test_counts_leave_out_their_own_filter(library):
    counts = library.counts(court="Delhi", after=1985)
    assert counts.total == 2
    assert counts.court == {"Delhi High Court": 2, "Supreme Court of India": 1}
    library.edit("gamma", judges=["A. One", "B. Two", "C. Three"])
    counts = library.counts(bench=5)
    assert (counts.total, counts.bench, counts.judge) == (0, {2: 1, 3: 1}, {})


def test_the_commands(library, tmp_path):
    def run(*arguments):
        return nazeer(*arguments, "--collection", library.location)

    assert run("list", "--undated").out == "blank | Untitled | date unknown\n1 document\n"
    assert run("list", "--acts").out == f"{TOLLS}: 3 texts\n1 Act\n"
    assert json.loads(run("list", "zeta", "--json").out)["documents"][0]["date"] == "1980-07-03"
    assert run("remove").code == run("remove", "zeta", "--act", TOLLS).code == 2
    assert run("remove", "--act", "Ferry").err == "nazeer: Nothing of 'Ferry' is stored.\n"
    assert run("remove", "--act", TOLLS).err == "Removed 3 documents.\n"
    assert "still stored: again" in run("remove", "--folder", tmp_path / "old").err
    assert ids(library.list()) == ["again", "zeta"]


@pytest.mark.parametrize(
    ("source", "folder"),
    [
        ("/cases/odd #1.txt", "/cases"),
        ("C:\\cases\\a.pdf", "C:\\cases"),
        ("/cases/all.zip!/2020/more.zip!/a.pdf", "/cases/all.zip"),
        ("/cases/all.jsonl.xz#12/2020", "/cases/all.jsonl.xz"),
        ("/cases/all.csv[3]", "/cases/all.csv"),
    ],
)
def test_where_a_source_came_from(source, folder):
    assert folder_of(source) == folder
    assert not is_under(source, folder[:-1])


@pytest.mark.parametrize("beside", ["/cases/2020[old]", "/cases/2020#2", "/cases/2020!"])
def test_a_folder_does_not_take_in_its_neighbour(beside):
    assert is_under(f"{beside}/a.pdf", beside) and not is_under(f"{beside}/a.pdf", "/cases/2020")
