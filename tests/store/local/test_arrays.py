import sys

import numpy as np
import psutil
import pytest

from nazeer.store.local import arrays


@pytest.mark.skipif(sys.platform != "linux", reason="others may keep the pages, or not list them")
def test_released_arrays_leave_memory_and_can_still_be_read(tmp_path):
    def resident():
        maps = psutil.Process().memory_maps()
        return sum(each.rss for each in maps if each.path.endswith(file.name))

    file = arrays.write(tmp_path, ".segment", {"numbers": np.arange(100_000)})
    mapped = arrays.read(tmp_path, file)
    assert resident() >= 800_000
    arrays.release(mapped)
    assert resident() == 0
    assert np.array_equal(mapped["numbers"], np.arange(100_000))
