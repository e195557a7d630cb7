import subprocess
import sys

import numpy as np
import pytest

from nazeer import cache
from nazeer.kernels import I64, Kernel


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


@pytest.mark.parametrize(
    "given",
    [
        (np.arange(4, dtype=np.int32), 4),
        (np.arange(4, dtype=">i8"), 4),
        (np.arange(8)[::2], 4),
        ([0, 1, 2, 3], 4),
        (np.arange(4), 4.0),
        (np.arange(4),),
    ],
)
def test_arguments_of_the_wrong_kind_never_reach_a_kernel(given):
    with pytest.raises(TypeError):
        Kernel(total)(*given)


def test_numpys_own_integers_and_other_spellings_of_a_type_do():
    assert Kernel(total)(np.arange(4, dtype=np.longlong), np.uint8(4)) == 6


def test_a_later_process_does_not_import_numba():
    script = (
        "import sys, nazeer.index.analyser as t; t.tokens('rent'); print('numba' in sys.modules)"
    )
    for _ in range(2):
        printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed == "False\n"
