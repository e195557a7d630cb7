import pytest
from file_server import serving


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setattr("nazeer.fetch.download.PAUSE", 0)
    with serving(tmp_path / "served") as running:
        yield running
