import shutil

import pytest
from small_aila import write_small_aila

from nazeer.errors import ReadError
from nazeer.evaluate.aila import read_aila, split


def test_a_folder_its_parent_and_a_zip_give_one_set(tmp_path):
    folder = write_small_aila(tmp_path / "outer" / "set")
    (folder / "Object_casedocs" / "._C1.txt").write_bytes(b"\0")
    aila = read_aila(folder)
    assert [len(texts) for texts in aila.documents.values()] == [18, 6]
    assert list(split(aila.queries, "train")) == ["AILA_Q1"]
    assert split(aila.labels["cases"], "test") == {"AILA_Q11": {"invented-tenant": 1}}
    assert read_aila(folder.parent) == aila
    assert read_aila(shutil.make_archive(tmp_path / "set", "zip", folder.parent)) == aila


def test_missing_parts_are_empty(tmp_path):
    (tmp_path / "Object_casedocs").mkdir()
    (tmp_path / "Object_casedocs" / "C1.txt").write_text("A judgment.")
    aila = read_aila(tmp_path)
    assert aila.documents == {"cases": {"C1": "A judgment."}, "statutes": {}}
    assert (aila.queries, aila.labels) == ({}, {"cases": {}, "statutes": {}})


@pytest.mark.parametrize(
    ("name", "cause"),
    [(".", "not the AILA set"), ("gone.zip", "no such file"), ("page.zip", "readable zip")],
)
def test_anything_else_is_named(name, cause, tmp_path):
    (tmp_path / "page.zip").write_text("<html>Too many requests</html>")
    with pytest.raises(ReadError, match=cause):
        read_aila(tmp_path / name)


def test_the_published_set(shared):
    aila = read_aila(shared / "data/aila/AILA_2019_dataset.zip")
    assert [len(texts) for texts in aila.documents.values()] == [2914, 197]
    assert list(split(aila.queries, "test")) == [f"AILA_Q{n}" for n in range(11, 51)]
    assert sum(grades.get("S58", 0) for grades in aila.labels["statutes"].values()) == 4
