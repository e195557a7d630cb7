import hashlib

import pytest

from nazeer.errors import NazeerError
from nazeer.fetch import model
from nazeer.index import encoder

FILES = {remote: remote.encode() for remote in model.CHECKSUMS}


@pytest.fixture
def hub(monkeypatch, tmp_path):
    """What the hub serves, by address, and the addresses asked for."""
    prefix = f"http://mirror.invalid/{encoder.MODEL}/resolve/main/"
    served = {prefix + remote: content for remote, content in FILES.items()}
    asked = []

    def download(url, target, progress, stage):
        asked.append(url)
        target.write_bytes(served[url])

    monkeypatch.setenv("NAZEER_HOME", str(tmp_path))
    monkeypatch.setattr(
        "nazeer.rank.catalogue_index.vectors", list
    )  # these files are no real model
    monkeypatch.setenv("HF_ENDPOINT", "http://mirror.invalid/")
    monkeypatch.setattr(model, "download", download)
    checksums = {remote: hashlib.sha256(content).hexdigest() for remote, content in FILES.items()}
    monkeypatch.setattr(model, "CHECKSUMS", checksums)
    return served, asked


def test_only_missing_or_damaged_files_are_fetched(hub, tmp_path):
    _, asked = hub
    folder = model.fetch_model()
    assert folder.is_relative_to(tmp_path)
    assert encoder.installed()
    model.fetch_model()
    assert len(asked) == 2
    (folder / encoder.WEIGHTS).write_bytes(b"cut short")
    model.fetch_model()
    assert len(asked) == 3
    assert {path.read_bytes() for path in folder.iterdir()} == set(FILES.values())


def test_a_block_page_is_not_installed(hub):
    served, _ = hub
    served[list(served)[-1]] = b"<html>Blocked</html>"
    with pytest.raises(NazeerError, match="checksum"):
        model.fetch_model()
    assert not encoder.installed()
    assert [path.name for path in encoder.folder().iterdir()] == [encoder.TOKENIZER]
