"""The services that `scripts/cluster start` runs. Tests use no others."""

import os
import secrets
import subprocess
import sys
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple

import httpx
import pytest

SCRIPT = Path(__file__).parents[3] / "scripts/cluster"


class Services(NamedTuple):
    first: str
    second: str
    scheduler: str


def script(*arguments):
    environment = {**os.environ, "PYTHON": sys.executable}
    return subprocess.run([SCRIPT, *arguments], capture_output=True, text=True, env=environment)


@cache
def _addresses():
    return script("addresses").stdout.split() if sys.platform == "linux" else []


def services():
    if not _addresses():
        stop = pytest.fail if os.environ.get("NAZEER_REQUIRE_CLUSTER") else pytest.skip
        stop("needs: scripts/cluster start")
    return Services(*_addresses())


def opensearch(method, path, body=None):
    url = f"http://{services().first}/{path}"
    return httpx.request(method, url, json=body, timeout=150, trust_env=False).raise_for_status()


def name_of(collection):
    return collection.location.rpartition("/")[2]


@contextmanager
def new_url(shards=2, replicas=0):
    """Of a collection that does not exist yet, and is deleted afterwards."""
    name, host = f"nazeer-test-{secrets.token_hex(6)}", services().first
    with pytest.MonkeyPatch.context() as patch:
        for each in ("USER", "PASSWORD", "CA"):
            patch.delenv(f"NAZEER_OPENSEARCH_{each}", raising=False)
        patch.setenv("NAZEER_SHARDS", str(shards))
        patch.setenv("NAZEER_REPLICAS", str(replicas))
        try:
            yield f"http://{host}/{name}"
        finally:
            opensearch("DELETE", f"{name},{name}.links?ignore_unavailable=true")
