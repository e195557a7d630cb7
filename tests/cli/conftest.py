import pytest
from command_line import nazeer

from nazeer import Collection, sample


@pytest.fixture(scope="module")
def location(tmp_path_factory):
    collection = Collection(tmp_path_factory.mktemp("desk") / "collection")
    sample.add_to(collection)
    return collection.location


@pytest.fixture
def desk(location):
    def run(*arguments):
        code, out, err = nazeer(*arguments, "--collection", location)
        return code, " ".join((out or err).split())

    return run
