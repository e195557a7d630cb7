import pytest
from file_server import serving

from nazeer.errors import NazeerError


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setattr("nazeer.fetch.download.PAUSE", 0)
    for name in ("NAZEER_AILA_URL", "NAZEER_SUPREME_COURT_URL", "NAZEER_HIGH_COURT_URL"):
        monkeypatch.delenv(name, raising=False)
    with serving(tmp_path / "served") as running:
        yield running


@pytest.fixture
def model_calls(monkeypatch):
    """Stands in for the encoder's download, which fails."""
    calls = []

    def fetch_model(progress):
        calls.append(progress)
        raise NazeerError("The hub is down.")

    monkeypatch.setattr("nazeer.fetch.model.fetch_model", fetch_model)
    return calls
