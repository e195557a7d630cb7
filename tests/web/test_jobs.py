import shutil
import sys
import threading

import pytest
from faulty import faulty_parser
from file_server import serving
from printing import pdf
from small_aila import write_small_aila

from nazeer import processes


def read(client, name, data):
    return client.post("/api/text", files={"file": (name, data)}).json()


def test_a_draft_is_read(client):
    assert read(client, "Draft.PDF", pdf("The lock was changed.")) == {
        "text": "The lock was changed."
    }
    assert read(client, "draft.docx", b"not Word")["error"].startswith("draft.docx: ")


@pytest.mark.parametrize(
    ("script", "seconds", "said"),
    [
        ("import os; os._exit(9)", "60", "a.pdf: its parser crashed"),
        (
            "import time; time.sleep(600)",
            "1",
            "a.pdf: its parser was still at work after 1 seconds",
        ),
    ],
)
def test_a_lost_parser_costs_only_its_request(client, monkeypatch, script, seconds, said):
    monkeypatch.setattr(processes, "COMMAND", faulty_parser(script))
    monkeypatch.setenv("NAZEER_READ_SECONDS", seconds)
    assert read(client, "a.pdf", bytes(1_000_000)) == {"error": said}
    assert client.post("/api/search", json={"text": "bail"}).json()["cases"]


def test_a_crashed_add_is_reported(serve, finished, monkeypatch, tmp_path):
    monkeypatch.setattr(processes, "COMMAND", (sys.executable, "-c", "import os; os._exit(9)"))
    client = serve(tmp_path)
    client.post("/api/add", files={"files": ("a.txt", b"words")})
    assert "crashed" in finished(client)["error"]


def test_a_fetch_can_be_stopped_and_run_again(serve, finished, monkeypatch, tmp_path):
    asked, released = threading.Event(), threading.Event()
    with serving(tmp_path / "mirror") as mirror:
        shutil.make_archive(mirror.folder / "aila", "zip", write_small_aila(tmp_path / "set"))
        monkeypatch.setenv("NAZEER_AILA_URL", f"{mirror.url}/aila.zip")
        mirror.on_request = lambda path: asked.set() or released.wait(60)
        client = serve(tmp_path / "new")
        client.post("/api/fetch", json={"source": "aila"})
        assert asked.wait(60)
        assert client.post("/api/fetch", json={"source": "aila"}).status_code == 409
        assert client.post("/api/stop").json()["state"] == "stopped"
        released.set()
        client.post("/api/fetch", json={"source": "aila"})
        job = finished(client)
    assert job["report"]["added"] == 24
    assert tmp_path.name not in str(job)
