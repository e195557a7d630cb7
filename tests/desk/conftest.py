import pytest

from nazeer import Collection, sample


@pytest.fixture(scope="session")
def invented(tmp_path_factory):
    collection = Collection(tmp_path_factory.mktemp("invented") / "collection")
    sample.add_to(collection)
    return collection


@pytest.fixture
def holding(tmp_path):
    """Makes a collection of judgments, each given as its title, date and paragraphs."""

    def make(**judgments):
        folder = tmp_path / "judgments"
        folder.mkdir()
        for id, (title, date, *paragraphs) in judgments.items():
            body = "\n".join(f"{n}. {text}" for n, text in enumerate(paragraphs, 1))
            text = f"{title}\nSupreme Court of India\n\n{date}\nC.A. No. 0 of 1990\n{body}\n"
            (folder / f"{id}.txt").write_text(text, encoding="utf-8")
        collection = Collection(tmp_path / "collection")
        collection.add(folder)
        return collection

    return make
