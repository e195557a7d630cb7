"""What the user supplied lasts, and one text is one judgment wherever its file goes."""

import io
import os
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest
from msgspec.structs import replace
from store import supplied
from writing import ids, judgment, links, prose, write

from nazeer import Collection
from nazeer.errors import NotFoundError, UsageError
from nazeer.index import analyser
from nazeer.read import documents

TEXT = judgment("Tenant v Landlord", "5 March 1990", "The quokka paid rent.")
COLLIDING = "cmldtypj"


def header(collection, id):
    return next(each.header for each in collection.documents("cases") if each.id == id)


@pytest.fixture
def better_reader(monkeypatch):
    """Installs a release that finds a case number in every header."""

    def install():
        read = documents.read_header
        monkeypatch.setattr(
            documents, "read_header", lambda t: (replace(read(t)[0], case_number="7"), read(t)[1])
        )
        for name, module in list(sys.modules.items()):
            if name.startswith("nazeer.store") and hasattr(module, "SIGNATURE"):
                monkeypatch.setattr(module, "SIGNATURE", "newer")
        monkeypatch.setattr("nazeer.read.sources.options.READER_VERSION", 1000)

    return install


def test_it_outlasts_adding_again_and_a_better_reader(empty, tmp_path, better_reader):
    supplied.fill(empty, tmp_path / "in")
    assert empty.add(tmp_path / "in/files").unchanged == 4
    for path in (tmp_path / "in/files").iterdir():
        path.write_text(f"{path.read_text()} Corrected.")
    assert empty.add(tmp_path / "in/files", tmp_path / "in/tolls.txt").updated == 6
    supplied.assert_kept(empty)
    better_reader()
    stages, upgraded = set(), Collection(empty.location)
    upgraded.search("toll", progress=lambda stage, *_: stages.add(stage))
    assert "Rebuilding the index" in stages
    assert header(upgraded, "dated").case_number == "7"
    assert upgraded.add(tmp_path / "in/files").updated == 4
    supplied.assert_kept(upgraded)


def test_a_collection_of_the_first_release_opens_whole(empty, tmp_path, better_reader):
    repository = Path(__file__).parents[3]
    old = subprocess.run(
        ["git", "-C", repository, "archive", "325fcec", "src"], capture_output=True
    )
    if old.returncode:
        pytest.skip("needs the project's git history")
    with tarfile.open(fileobj=io.BytesIO(old.stdout)) as archive:
        archive.extractall(tmp_path, filter="data")
    command = [sys.executable, "-P", supplied.__file__, empty.location, tmp_path / "in"]
    subprocess.run(command, env={**os.environ, "PYTHONPATH": str(tmp_path / "src")}, check=True)
    supplied.assert_kept(empty)
    report = empty.add(*(tmp_path / "in" / n for n in ("files", "tolls.txt", "records.jsonl")))
    assert (report.added, report.updated, report.removed) == (1, 7, 0)
    better_reader()
    supplied.assert_kept(upgraded := Collection(empty.location))
    assert header(upgraded, "benched").case_number == "7"


def test_a_correction_lasts_until_it_is_changed_or_reset(empty, tmp_path):
    citing = judgment("Gamma v Delta", "1 May 1999", prose(1), "See AIR 1990 SC 77.")
    files, table = write(tmp_path / "files", a=TEXT, b=citing), tmp_path / "m.csv"
    table.write_text("id,date\na,1/1/1980")
    empty.add(files, metadata=table)
    empty.edit("a", date="2/3/1990", judges=["Justice A. Alpha"], citations="AIR 1990 SC 77")
    assert empty.add(files, metadata=table).unchanged == 2
    empty.add(write(files, a=f"{TEXT}2. Dismissed."), metadata=table)
    assert str(header(empty, "a").date) == "1990-03-02"
    assert (ids(empty.search("rent", judge="Alpha")), links(empty)) == (["a"], {("b", "a")})
    table.write_text("id,date\na,1/1/1981")
    empty.add(files, metadata=table)
    assert (header(empty, "a").date.year, header(empty, "a").judges) == (1981, ("A. Alpha",))
    assert empty.reset(all=True) == 1
    assert (str(header(empty, "a").date), links(empty)) == ("1990-03-05", set())


def test_one_section_of_an_act_is_corrected_and_reset(empty, tmp_path):
    def headings():
        return sorted(each.heading for each in empty.documents("statutes"))

    files = write(tmp_path / "files", act=supplied.FILES["tolls.txt"])
    empty.add(files, act="Tolls Act")
    empty.edit("tolls-2", title="Wagons")
    empty.add(write(files, act=supplied.FILES["tolls.txt"].replace("Carts", "Cars")))
    assert headings() == ["Boats", "Tolls", "Wagons"]
    for bad in ({}, {"court": "Delhi"}, {"title": " "}, {"date": "soon"}):
        with pytest.raises(UsageError):
            empty.edit("tolls-2", **bad)
    with pytest.raises(NotFoundError):
        empty.edit("absent", title="Wagons")
    empty.reset("tolls-2")
    assert headings() == ["Boats", "Cars", "Tolls"]


def test_one_text_is_one_judgment_wherever_its_file_goes(empty, tmp_path):
    first = write(tmp_path / "first", a=TEXT, b=TEXT)
    report = empty.add(first)
    assert (report.added, [each.id for each in report.duplicates]) == (1, ["a"])
    empty.edit("a", title="Kept v Kept")
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr("inner/c.txt", TEXT)
    assert empty.add(tmp_path / "all.zip").added == 0
    shutil.rmtree(first)
    assert empty.add(moved := write(tmp_path / "moved", renamed=TEXT)).added == 0
    assert empty.add(write(moved, renamed=f"{TEXT}2. A wombat appealed.")).updated == 1
    assert (ids(empty.search("wombat")), empty.status().cases) == (["a"], 1)
    assert header(empty, "a").title == "Kept v Kept"


def test_one_text_with_other_parties_is_another_judgment(empty, tmp_path):
    (table := tmp_path / "m.csv").write_text("id,title\na,One v State\nb,Two v State")
    assert empty.add(write(tmp_path / "files", a="Bail.", b="Bail."), metadata=table).added == 2


def test_deleted_files_and_remaining_copies_are_named(empty, tmp_path):
    long = judgment("Tenant v Landlord", "5 March 1990", prose(1))
    files = write(tmp_path / "files", a=long, b=f"{long}2. Costs.")
    empty.add(files, write(tmp_path / "files-2", c="Bail."))
    (files / "a.txt").unlink()
    shutil.rmtree(tmp_path / "files-2")
    assert [each.id for each in empty.add(files).missing] == ["a"]
    assert empty.remove("a") == ["b"]
    assert empty.add(files).missing == []


def test_a_word_with_a_courts_key_does_not_pass_its_filter(empty, tmp_path):
    key = analyser.filter_key("court:Delhi High Court") & 0xFFFFFFFF
    assert analyser.tokens(COLLIDING).terms.tolist() == [key]
    delhi = judgment("A v B", "1 May 1990", "Rent.", court="High Court of Delhi")
    empty.add(write(tmp_path / "files", delhi=delhi, other=f"{TEXT}2. {COLLIDING}."))
    assert ids(empty.search("rent", court="Delhi")) == ["delhi"]
