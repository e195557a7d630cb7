"""Damage is noticed on use, and never answered from."""

import os
import random
import shutil
import sqlite3
import stat
import subprocess
import sys
from collections import Counter
from contextlib import closing

import pytest
from store.contract.cases import CITE_GAMMA, fill
from writing import collect, ids, judgment, prose, write

from nazeer import Collection, NazeerError
from nazeer.results import to_json

QUESTIONS = (
    lambda c: c.search(f"The tenant paid no rent. {CITE_GAMMA}"),
    lambda c: c.search("murder rent", court="Supreme", judge="Two", provision="302 IPC"),
    lambda c: c.find("ten* AND rent"),
    lambda c: c.find("tenant /p rent OR murder", sort="newest"),
    lambda c: c.show("gamma"),
    lambda c: c.cite("AIR 1990 SC 77"),
)


def test_each_answer_is_right_or_says_that_the_collection_is_damaged(tmp_path):
    whole = fill(Collection(tmp_path / "whole"), tmp_path).folder
    expected = [to_json(ask(Collection(whole))) for ask in QUESTIONS]
    rng, outcomes = random.Random(1), Counter()
    derived = [each for each in (whole / "index").rglob("*") if each.is_file()]
    for path in [whole / "collection.sqlite", *sorted(derived)]:
        data = path.read_bytes()
        used = [at for at, byte in enumerate(data) if byte]  # most of a small database is blank
        trials = int(os.environ.get("NAZEER_TEST_FLIPS", 150)) if path.suffix == ".sqlite" else 3
        for at in rng.sample(used, min(trials, len(used))):
            folder = shutil.copytree(whole, tmp_path / "flipped")
            flipped = data[:at] + bytes([data[at] ^ 1 << rng.randrange(8)]) + data[at + 1 :]
            (folder / path.relative_to(whole)).write_bytes(flipped)
            collection = Collection(folder)
            for ask, right in zip(QUESTIONS, expected, strict=True):
                try:
                    outcome = "right" if to_json(ask(collection)) == right else "wrong"
                except NazeerError as error:
                    outcome = "damaged" if "damaged" in str(error) else str(error)
                outcomes[outcome] += 1
            del collection
            shutil.rmtree(folder)
    assert outcomes.keys() == {"right", "damaged"}, outcomes


HARMS = {
    "deleted": os.unlink,
    "emptied": lambda path: os.truncate(path, 0),
    "halved": lambda path: os.truncate(path, path.stat().st_size // 2),
}


@pytest.mark.parametrize("harm", HARMS)
def test_a_lost_database_is_reported_and_nothing_more_is_lost(tmp_path, harm):
    folder = collect(tmp_path, a="Rent.").folder
    index = sorted((folder / "index").iterdir())
    HARMS[harm](folder / "collection.sqlite")
    (damage,) = Collection(folder).verify()
    assert not damage.repaired
    assert "Restore the folder from a backup" in damage.what
    for use in (lambda c: c.search("rent"), lambda c: c.add(tmp_path / "files")):
        with pytest.raises(NazeerError, match="damaged"):
            use(Collection(folder))
    assert sorted((folder / "index").iterdir()) == index


def test_a_changed_date_is_reported(tmp_path):
    path = collect(tmp_path, "id,date\na,25/03/1971", a="Rent.").folder / "collection.sqlite"
    path.write_bytes(path.read_bytes().replace(b"1971-03-25", b"1971-03-24", 1))
    with pytest.raises(NazeerError, match="damaged"):
        Collection(path.parent).search("rent")
    assert "a.txt" in Collection(path.parent).verify()[0].what


def test_a_lost_link_is_noticed_and_rebuilt(tmp_path):
    folder = fill(Collection(tmp_path / "collection"), tmp_path).folder
    with closing(sqlite3.connect(folder / "collection.sqlite")) as database, database:
        database.execute("DELETE FROM links")
    with pytest.raises(NazeerError, match="damaged"):
        Collection(folder).show("gamma")
    assert [each.repaired for each in Collection(folder).verify()] == [True]
    assert Collection(folder).show("gamma").warnings


@pytest.mark.skipif(os.name != "posix", reason="needs file modes")
def test_only_the_user_can_read_a_collection(tmp_path):
    (tmp_path / "collection").mkdir(mode=0o755)
    folder = collect(tmp_path, a="Rent.").folder
    assert {stat.S_IMODE(p.stat().st_mode) for p in (folder, *folder.rglob("*"))} == {0o600, 0o700}


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on file size")
def test_a_disk_that_cannot_be_written_can_be_searched(tmp_path):
    folder = collect(tmp_path, a="Rent.").folder
    script = (
        "import resource, sys, nazeer; resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)); "
        "own = nazeer.Collection(sys.argv[1]); "
        "print(own.search('rent').cases[0].id, own.find('rent').total)"
    )
    process = subprocess.run([sys.executable, "-B", "-c", script, folder], capture_output=True)
    assert process.stdout == b"a 1\n", process.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_file_name_that_is_not_utf_8(tmp_path):
    files = write(tmp_path / "files", **{os.fsdecode(b"caf\xe9"): "Rent."})
    (files / "page.html").write_text("<p>Bail.</p>")  # so that a worker reads both
    collection = Collection(tmp_path / "collection")
    assert collection.add(files).added == 2
    again = collection.add(files)
    assert (again.unchanged, again.missing, len(ids(collection.search("rent")))) == (2, [], 1)


def test_damaged_vectors_are_refused_and_then_made_again(tmp_path, toy_encoder):
    texts = {f"j{n}": judgment(f"A{n} v B", "1 May 2001", prose(n, 60)) for n in range(3)}
    folder = collect(tmp_path, **texts).folder
    with closing(sqlite3.connect(folder / "collection.sqlite")) as connection, connection:
        connection.execute("UPDATE vectors SET vectors = zeroblob(384) WHERE doc = 2")
    collection = Collection(folder)
    with pytest.raises(NazeerError, match=r"vectors fails its checksum.*--verify"):
        collection.search(prose(1, 24))
    toy_encoder.seen.clear()
    assert [each.repaired for each in collection.verify()] == [True]
    assert 1 <= len(toy_encoder.seen) <= 2
    assert collection.search(prose(1, 24)).cases[0].id == "j1"
