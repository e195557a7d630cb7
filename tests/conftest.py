import zipfile
from pathlib import Path

import pytest
from hypothesis import settings
from writing import collect, judgment

from nazeer import Collection, sample

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def away_from_the_users_files(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NAZEER_HOME", str(tmp_path_factory.mktemp("home")))
        patch.delenv("NAZEER_COLLECTION", raising=False)
        yield


@pytest.fixture(scope="session")
def shared():
    """The public data sets, which are not part of the project."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("needs the data sets in ../shared")
    return folder


@pytest.fixture(scope="session")
def aila_folder(shared, tmp_path_factory):
    folder = tmp_path_factory.mktemp("aila")
    with zipfile.ZipFile(shared / "data/aila/AILA_2019_dataset.zip") as archive:
        archive.extractall(folder)
    return folder / "AILA_2019_dataset"


@pytest.fixture(scope="session")
def invented(tmp_path_factory):
    collection = Collection(tmp_path_factory.mktemp("invented") / "collection")
    sample.add_to(collection)
    return collection


@pytest.fixture
def holding(tmp_path):
    """Makes a collection of judgments, each given as its title, date and paragraphs."""

    return lambda **given: collect(tmp_path, **{id: judgment(*each) for id, each in given.items()})
