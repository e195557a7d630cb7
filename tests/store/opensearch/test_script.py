import os
import sys

import pytest
from store.opensearch.trial import script

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the script is for Linux")


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.setenv("NAZEER_CLUSTER_DIR", str(tmp_path))


def test_a_reused_process_id_is_not_taken_for_a_service(tmp_path):
    (tmp_path / "worker1.pid").write_text(f"{os.getpid()} 1\n")
    outcome = script("addresses")
    assert (outcome.returncode, outcome.stderr) == (1, "scripts/cluster: worker1 is not running\n")


def test_a_wrong_install_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("NAZEER_OPENSEARCH_ENV", str(tmp_path / "absent"))
    outcome = script("start")
    assert outcome.returncode == 1
    assert f"there is no OpenSearch in {tmp_path}/absent" in outcome.stderr


def test_an_unknown_command_shows_the_usage():
    outcome = script("restart")
    assert (outcome.returncode, "scripts/cluster stop" in outcome.stderr) == (2, True)
