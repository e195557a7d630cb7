"""Each download from start to search, with the real encoder behind a local stand-in for the hub."""

import shutil

import pytest
from bulk_set import write_year
from small_aila import write_small_aila

from nazeer import Collection, sample
from nazeer.cli import main
from nazeer.fetch.aila import ARCHIVE
from nazeer.fetch.model import CHECKSUMS
from nazeer.index import encoder

# Read before the tests are given an empty home.
FETCHED = encoder.folder() if encoder.installed() else None
pytestmark = pytest.mark.skipif(FETCHED is None, reason="needs the encoder: nazeer fetch model")


@pytest.mark.parametrize(
    "arguments", [["aila"], ["supreme-court", "--years", "2020", "--yes"], ["model"]]
)
def test_a_download_ends_with_every_judgment_encoded(server, tmp_path, monkeypatch, arguments):
    for remote in CHECKSUMS:
        target = server.folder / encoder.MODEL / "resolve/main" / remote
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(FETCHED / target.name, target)
    small = write_small_aila(tmp_path / "set/AILA")
    shutil.make_archive(server.folder / ARCHIVE.removesuffix(".zip"), "zip", small.parent)
    write_year(server.folder, 2020, ["tenant", "clerk", "wife", "patient"])
    monkeypatch.setenv("NAZEER_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("HF_ENDPOINT", server.url)
    for source in ("aila", "supreme_court"):
        monkeypatch.setattr(f"nazeer.fetch.{source}.BASE_URL", server.url)
    collection = Collection(tmp_path / "collection")
    if arguments == ["model"]:
        sample.add_to(collection)
    assert not encoder.installed()

    with pytest.raises(SystemExit) as ended:
        main(["fetch", *arguments, "--collection", collection.location])

    status = collection.status()
    assert (ended.value.code, status.encoded) == (0, status.cases)
    found = collection.search("the doctor left cotton inside my mother after her surgery").cases
    assert "patient" in found[0].id
