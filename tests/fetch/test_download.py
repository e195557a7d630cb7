import pytest

from nazeer.errors import NazeerError, UsageError
from nazeer.fetch.download import ATTEMPTS, MissingError, download, get

DATA = bytes(range(256)) * 40


@pytest.fixture
def target(server, tmp_path):
    (server.folder / "file").write_bytes(DATA)
    return tmp_path / "saved" / "file"


@pytest.fixture
def broken_off(server, target):
    server.cut_at["file"] = 1000
    with pytest.raises(NazeerError, match="run this again to resume"):
        download(f"{server.url}/file", target)
    assert not target.exists()
    server.cut_at.clear()
    server.requests.clear()


def test_a_download_reports_progress_and_leaves_only_the_file(server, target):
    seen = []
    download(f"{server.url}/file", target, lambda *step: seen.append(step), "Getting")
    assert (target.read_bytes(), list(target.parent.iterdir())) == (DATA, [target])
    assert seen[-1] == ("Getting", len(DATA), len(DATA))


def test_it_resumes_where_it_broke_off(server, target, broken_off):
    assert download(f"{server.url}/file", target).read_bytes() == DATA
    assert server.requests == [("/file", "bytes=1000-")]


@pytest.mark.parametrize("changed", [DATA[::-1], b"short"])
def test_a_file_that_changed_meanwhile_is_fetched_whole(server, target, broken_off, changed):
    (server.folder / "file").write_bytes(changed)
    assert download(f"{server.url}/file", target).read_bytes() == changed


def test_a_server_without_ranges_is_read_from_the_start(server, target, broken_off):
    server.ranges = False
    assert download(f"{server.url}/file", target).read_bytes() == DATA


def test_a_part_that_is_too_long_is_dropped(server, target, broken_off):
    target.with_name("file.part").write_bytes(DATA * 2)
    assert download(f"{server.url}/file", target).read_bytes() == DATA


def test_a_busy_server_is_asked_again_but_not_for_ever(server, target):
    server.refusals = [503] * (ATTEMPTS - 1)
    assert download(f"{server.url}/file", target).read_bytes() == DATA
    server.refusals = [503] * ATTEMPTS
    with pytest.raises(NazeerError, match="503 Service Unavailable"):
        download(f"{server.url}/file", target)


def test_a_missing_file_and_a_bad_address(server):
    with pytest.raises(MissingError, match="404"):
        get(f"{server.url}/gone")
    with pytest.raises(UsageError, match="not an http"):
        get("no address")
