"""Every test here runs on a folder and on OpenSearch."""

from contextlib import nullcontext

import pytest
from store.contract.cases import fill
from store.opensearch.trial import new_url

from nazeer import Collection


@pytest.fixture(scope="session", params=["local", "opensearch"])
def place(request, tmp_path_factory):
    """Gives the location of a new collection, for a `with` block."""
    if request.param == "local":
        return lambda: nullcontext(tmp_path_factory.mktemp("place") / "collection")
    return new_url


@pytest.fixture
def empty(place):
    with place() as location:
        yield Collection(location)


@pytest.fixture(scope="session")
def web(place, tmp_path_factory):
    """Not to be changed."""
    with place() as location:
        yield fill(Collection(location), tmp_path_factory.mktemp("web"))


@pytest.fixture
def store(web):
    with web.reading() as store:
        yield store
