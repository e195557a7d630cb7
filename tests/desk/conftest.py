import pytest
from writing import collect, judgment

from nazeer import Collection, sample


@pytest.fixture(scope="session")
def invented(tmp_path_factory):
    collection = Collection(tmp_path_factory.mktemp("invented") / "collection")
    sample.add_to(collection)
    return collection


@pytest.fixture
def holding(tmp_path):
    """Makes a collection of judgments, each given as its title, date and paragraphs."""

    return lambda **given: collect(tmp_path, **{id: judgment(*each) for id, each in given.items()})
