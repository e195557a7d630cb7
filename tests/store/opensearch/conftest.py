import socket

import pytest
from store.opensearch.trial import new_url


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
