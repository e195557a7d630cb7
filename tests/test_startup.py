import subprocess
import sys

import pytest

SCRIPT = """
import sys
import numpy as np
from nazeer import startup
from nazeer.index.hash_table import Table
{}
assert Table(np.array([5, 7, 5])).places.tolist() == [0, 1, 0]
print("scipy.linalg" in sys.modules)
from scipy.linalg import det
assert det(np.eye(2)) == 1
"""


@pytest.mark.parametrize(("first", "loaded"), [("startup.own_process()", False), ("", True)])
def test_only_our_own_process_loads_kernels_without_linear_algebra(first, loaded):
    command = [sys.executable, "-c", SCRIPT.format(first)]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert done.stdout.strip() == str(loaded)
