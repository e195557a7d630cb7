import pytest
from file_server import serving

from nazeer.errors import NazeerError


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setattr("nazeer.fetch.download.PAUSE", 0)
    with serving(tmp_path / "served") as running:
        for source in ("aila", "supreme_court", "high_court"):
            monkeypatch.delenv(f"NAZEER_{source.upper()}_URL")
            monkeypatch.setattr(f"nazeer.fetch.{source}.BASE_URL", f"{running.url}/public")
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
