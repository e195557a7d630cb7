import os
import subprocess
import sys

import numpy as np
import pytest

from nazeer import cache, kernels
from nazeer.kernels import I64, Kernel, Matrix, Out


def add_rows(rows: Matrix[I64], total: Out[I64]) -> int:
    for row in range(len(rows)):
        for at in range(len(total)):
            total[at] += rows[row, at]
    return int(total[0])


ROWS = np.arange(6).reshape(3, 2)
ADD_ROWS = Kernel(add_rows)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "folder", lambda: tmp_path / "cache")
    return tmp_path / "cache"


def run(kernel):
    return kernel(ROWS, np.zeros(2, np.int64))


def test_a_kernel_is_loaded_from_the_cache_unless_that_is_damaged(folder):
    assert run(Kernel(add_rows)) == 6
    assert Kernel(add_rows).compiled.stats.cache_hits
    (code,) = folder.rglob("*.nbc")
    code.write_bytes(code.read_bytes()[:100])
    assert run(Kernel(add_rows)) == 6
    assert not code.exists()


def test_a_cache_that_cannot_be_written_is_reported_once(folder, capsys):
    folder.write_text("a file is in the way")
    assert run(Kernel(add_rows)) == 6
    assert cache.cached_arrays("a", b"", lambda: {"rows": ROWS})["rows"] is ROWS
    assert capsys.readouterr().err.count("Cannot write to the cache") == 1


def test_only_entries_unused_for_a_month_are_removed(folder):
    old, used, recent = (cache.entry_folder("a", recipe) for recipe in (b"1", b"2", b"3"))
    for each in (old, used):
        os.utime(each, (0, 0))
    cache.entry_folder("a", b"2")
    new = cache.entry_folder("a", b"4")
    assert set(folder.iterdir()) == {used, recent, new}


def test_arrays_are_made_again_only_if_their_file_is_damaged(folder):
    def first(value):
        return cache.cached_arrays("a", b"", lambda: {"a": np.full(500, value)})["a"][0]

    assert (first(1), first(2)) == (1, 1)
    (file,) = folder.rglob("*.npz")
    data = bytearray(file.read_bytes())
    data[2000] ^= 1
    file.write_bytes(data)
    assert first(3) == 3


def test_code_with_bounds_checks_is_cached_apart(folder, monkeypatch):
    folders = set()
    for checked in (0, 1):
        monkeypatch.setattr("numba.config.BOUNDSCHECK", checked)
        folders.add(kernels._cache_folder(add_rows))
    assert len(folders) == 2


@pytest.mark.parametrize(
    "given",
    [
        (ROWS.astype(np.int32), np.zeros(2, np.int64)),
        (ROWS.ravel(), np.zeros(2, np.int64)),
        (ROWS, np.zeros(4, np.int64)[::2]),
        (ROWS, np.frombuffer(bytes(16), np.int64)),
        (ROWS, np.zeros(2, np.int64), 2),
        (ROWS,),
    ],
)
def test_wrong_arguments_never_reach_a_kernel(given):
    with pytest.raises(TypeError):
        ADD_ROWS(*given)


def test_numba_is_not_imported_until_a_kernel_runs(invented):
    script = (
        "import sys, nazeer.cli; collection = nazeer.Collection(sys.argv[1]); "
        "print(collection.status().cases > 0, 'numba' in sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script, invented.folder], text=True)
    assert printed.split() == ["True", "False"]
