import re
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.request import url2pathname

import httpx
import pytest
from systems import posix_only
from writing import judgment, prose, write

from nazeer import Collection, sample
from nazeer.errors import NazeerError
from nazeer.web.login import new_tokens
from nazeer.web.server import listen

NAZEER = [sys.executable, "-m", "nazeer"]


def test_it_listens_on_loopback_and_says_if_the_port_is_taken():
    with listen(0) as listener:
        address, port = listener.getsockname()
        assert address == "127.0.0.1"
        with pytest.raises(NazeerError, match=f"port {port}: it is in use"):
            listen(port)


def test_no_telemetry_is_loaded():
    script = (
        "import sys, nazeer.web.app, nazeer.web.server\n"
        "print([name for name in sys.modules if 'telemetry' in name or 'sentry' in name])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


@pytest.fixture
def running(tmp_path, monkeypatch):
    monkeypatch.setenv("NAZEER_TOKEN", "chosen")
    sample.add_to(Collection(tmp_path / "stored"))
    command = [*NAZEER, "serve", "--port", "0", "--collection", tmp_path / "stored"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, **pipes) as process:
        try:
            yield process, process.stdout.readline()
        finally:
            process.kill()


@posix_only
def test_32_clients_during_an_add_see_it_and_leave_no_log(running, tmp_path):
    process, line = running
    url, headers = re.search(r"http://\S+", line)[0], {"Authorization": "Bearer chosen"}
    texts = {
        f"n{n}": judgment(f"Alpha {n} v Beta", "1 May 2001", prose(n), "Zorblat.")
        for n in range(300)
    }
    added, together = threading.Event(), threading.Barrier(33)

    def ask(client):
        """Until the add has ended, and once more."""
        together.wait(60)
        sizes, last = [], False
        while not last:
            last = added.is_set()
            found = client.post("/api/search", json={"text": "Zorblat cheque"})
            results = found.raise_for_status().json()
            client.get("/api/show", params={"id": results["cases"][0]["id"]}).raise_for_status()
            sizes.append(results["scope"]["cases"])
            time.sleep(0.1)
        assert any(each["id"] in texts and each["passages"] for each in results["cases"])
        return sizes

    add = [*NAZEER, "add", write(tmp_path / "new", **texts), "--collection", tmp_path / "stored"]
    limits = httpx.Limits(max_keepalive_connections=32)
    with (
        httpx.Client(
            base_url=url, headers=headers, trust_env=False, timeout=120, limits=limits
        ) as client,
        ThreadPoolExecutor(32) as pool,
    ):
        clients = [pool.submit(ask, client) for _ in range(32)]
        together.wait(60)
        try:
            subprocess.run(add, check=True, capture_output=True, timeout=120)
        finally:
            added.set()
        for sizes in (each.result() for each in clients):
            assert sizes == sorted(sizes) and sizes[-1] == 318
        form = {"Content-Type": "multipart/form-data; boundary=b"}
        assert client.post("/api/text", content="Zorblat", headers=form).status_code == 400
    process.send_signal(signal.SIGINT)
    assert (process.communicate(timeout=30)[0], process.returncode) == ("", 0)


@pytest.mark.skipif(sys.platform == "win32", reason="needs file modes and SIGTERM")
def test_the_browsers_token_is_only_in_a_private_file(running):
    process, line = running
    page = Path(url2pathname(re.search(r"file://(\S+)", line)[1]))
    assert page.stat().st_mode & 0o077 == page.parent.stat().st_mode & 0o077 == 0
    url, token = re.search(r'url=(\S+)#token=([\w-]+)"', page.read_text()).groups()
    assert token not in line and "chosen" not in line + page.read_text()
    with httpx.Client(base_url=url, trust_env=False, timeout=120) as client:
        assert client.get("/api/status").status_code == 401
        assert client.get("/api/status", headers={"Authorization": f"Bearer {token}"}).is_success
    process.terminate()
    process.wait(60)
    assert not page.parent.exists()


def test_tokens_are_never_empty_or_unsendable(monkeypatch):
    monkeypatch.setenv("NAZEER_TOKEN", " ")
    (first,), (second,) = new_tokens(), new_tokens()
    assert first != second and len(first) > 40
    monkeypatch.setenv("NAZEER_TOKEN", "two words")
    with pytest.raises(NazeerError, match="without spaces"):
        new_tokens()
