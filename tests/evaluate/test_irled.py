import pytest

from nazeer.errors import ReadError
from nazeer.evaluate.irled import Irled, read_irled


def test_markers_become_spaces(tmp_path):
    files = {"Current_Cases/q.txt": "See[?CITATION?]too.", "Prior_Cases/p.txt": "Held."}
    for name, text in files.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(text)
    with pytest.raises(ReadError, match="not the IRLeD set"):
        read_irled(tmp_path)
    (tmp_path / "qrels.txt").write_text("q 0 p 1\n")
    assert read_irled(tmp_path) == Irled({"p": "Held."}, {"q": "See too."}, {"q": {"p": 1}})


def test_the_published_set(shared):
    irled = read_irled(shared / "data/irled/irled-2017.zip")
    assert (len(irled.cases), len(irled.queries)) == (2000, 100)
    assert irled.labels.keys() == irled.queries.keys()
    assert not any("CITATION?" in text for text in irled.queries.values())
