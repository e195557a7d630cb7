import pytest

pytest.importorskip("distributed", reason="needs the cluster extra")

import fsspec
from bulk_set import write_year
from file_server import serving
from systems import posix_only
from writing import write

from nazeer.errors import ReadError
from nazeer.ingest.dask.files import files_in
from nazeer.read.sources.options import Options
from nazeer.read.sources.walk import walk


@posix_only
def test_local_files_have_the_keys_that_an_ordinary_add_gives_them(tmp_path, monkeypatch):
    write(tmp_path / "in", **{"a [1]": "Rent.", ".hidden": "Rent."})
    write(tmp_path / "in/deeper", b="Rent.")
    write(tmp_path / "in/__MACOSX", c="Rent.")
    (tmp_path / "link").symlink_to(tmp_path / "in")
    monkeypatch.chdir(tmp_path)
    paths = ["link", "in/a [1].txt"]
    assert [each.key for each in files_in(paths)] == [each.key for each in walk(paths)]


def test_a_remote_file_is_known_by_its_url(tmp_path):
    folder = f"memory://{tmp_path.name}"
    fsspec.filesystem("memory").pipe(f"{folder}/2020/a.txt", b"Rent.")
    (file,) = files_in([f"{folder}/"])
    (source,) = file.sources(Options(), {})
    assert (source.key, source.id, source.data) == (f"{folder}/2020/a.txt", "a", b"Rent.")


def test_a_password_or_signature_is_kept_out_of_keys_and_errors(tmp_path):
    with serving(write(tmp_path, a="Rent.")) as server:
        server.ranges = False
        secret = server.url.replace("://", "://me:hunter2@")
        (file,) = files_in([f"{secret}/a.txt"])
        assert [(s.key, s.data) for s in file.sources(Options(), {})] == [
            (f"{server.url}/a.txt", b"Rent.")
        ]
        with pytest.raises(ReadError, match=r"b\.txt: no such file") as error:
            files_in([f"{secret}/b.txt?signature=hunter2"])
    assert "hunter2" not in str(error.value)


def test_a_bulk_sets_listing_is_found_on_a_server_that_lists_no_folders(tmp_path):
    write_year(tmp_path, 2020, ["tenant"])
    with serving(tmp_path) as server:
        server.ranges = False
        (file,) = files_in([f"{server.url}/data/tar/year=2020/english/english.tar"])
        (source,) = file.sources(Options(), file.listing())
    assert source.fields == {"title": "Listed tenant", "date": "2020-03-02"}


@pytest.mark.parametrize("path", ["", "absent", "unheard://a/b"])
def test_a_bad_path_stops_the_add(path):
    with pytest.raises(ReadError):
        files_in([path])
