import os
import zipfile
from pathlib import Path

import pytest
from file_server import serving
from hypothesis import settings
from toy_encoder import ToyEncoder
from writing import collect, judgment

from nazeer import Collection, sample

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_configure(config):
    config.addinivalue_line("markers", "shared: needs the public data sets, and is slow")


def pytest_itemcollected(item):
    if "shared" in item.fixturenames:
        item.add_marker("shared")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """With NAZEER_REQUIRE_SHARED, a test of the public data that skips, for any reason, fails."""
    report = yield
    is_required = os.environ.get("NAZEER_REQUIRE_SHARED") and "shared" in item.fixturenames
    if is_required and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"NAZEER_REQUIRE_SHARED is set. {report.longrepr[-1]}"
    return report


@pytest.fixture(autouse=True, scope="session")
def away_from_the_users_files(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NAZEER_HOME", str(tmp_path_factory.mktemp("home")))
        patch.delenv("NAZEER_COLLECTION", raising=False)
        patch.delenv("NAZEER_VECTORS", raising=False)
        yield


@pytest.fixture(autouse=True, scope="session")
def away_from_the_public_sets(tmp_path_factory):
    """A test that fetches without a mirror of its own gets an empty one on this computer."""
    with serving(tmp_path_factory.mktemp("mirror")) as empty, pytest.MonkeyPatch.context() as patch:
        for name in ("NAZEER_AILA_URL", "NAZEER_SUPREME_COURT_URL", "NAZEER_HIGH_COURT_URL"):
            patch.setenv(name, empty.url)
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


@pytest.fixture
def toy_encoder(monkeypatch):
    return ToyEncoder().install(monkeypatch)
