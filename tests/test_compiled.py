import subprocess
import sys

import numpy as np
import pytest

from nazeer import cache
from nazeer.compiled import I64, Kernel


def total(values: I64, size: int) -> int:
    result = 0
    for at in range(size):
        result += values[at]
    return result


def test_a_damaged_cache_is_compiled_again(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "folder", lambda: tmp_path)
    assert Kernel(total)(np.arange(5), 5) == 10
    (cached,) = tmp_path.iterdir()
    whole = cached.read_bytes()
    cached.write_bytes(whole[:100])
    assert Kernel(total)(np.arange(4), 4) == 6
    assert len(cached.read_bytes()) > 100


@pytest.mark.parametrize("array", [np.arange(4, dtype=np.int32), np.arange(8)[::2]])
def test_an_array_of_the_wrong_shape_never_reaches_a_kernel(array):
    with pytest.raises(TypeError):
        Kernel(total)(array, 4)


def test_a_later_process_does_not_import_numba():
    script = "import sys, nazeer.index.terms as t; t.tokens('rent'); print('numba' in sys.modules)"
    for _ in range(2):
        printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed == "False\n"
