import socket
from importlib.util import find_spec

import pytest
from store.opensearch.trial import new_url

collect_ignore_glob = [] if find_spec("distributed") else ["test_*.py"]  # the cluster extra


@pytest.fixture(autouse=True)
def without_the_users_login(monkeypatch):
    for each in ("USER", "PASSWORD", "CA"):
        monkeypatch.delenv(f"NAZEER_OPENSEARCH_{each}", raising=False)


@pytest.fixture
def url():
    with new_url() as url:
        yield url


@pytest.fixture
def dead_host():
    """A port that this test holds, and where nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{held.getsockname()[1]}"
