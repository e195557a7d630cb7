import io
import json
import re
from pathlib import Path

import docx
import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st
from writing import collect

from nazeer import Collection, sample
from nazeer.results import to_json
from nazeer.web.api import CALLS

SECRET = "my client Zorblat"
DRAFT = (
    'In Tenant v Landlord (Invented), (2004) 0 SCC 3 it was held: "He may not be his own bailiff '
    'at any time at all." See Lodger v Householder (Invented), (1998) 0 SCC 2 and s. 498A IPC.'
)


@pytest.mark.parametrize(
    "asked",
    [
        {},
        {"top": 2},
        {"before": "1-1-2005", "court": "Invented"},
        {"provision": "106 Transfer of Property Act"},
        {"like": "invented-wife"},
        {"ranker": "bm25"},
    ],
)
def test_search_answers_as_the_library_does(client, stored, asked):
    answer = client.post("/api/search", json={"text": sample.SITUATION, **asked})
    assert answer.json()["cases"]
    assert answer.content == to_json(stored.search(sample.SITUATION, **asked))


@pytest.mark.parametrize(
    ("path", "request_"),
    [
        ("/api/search", {"json": {"text": sample.SITUATION}}),
        ("/api/find", {"json": {"expression": "tenant /p lock*"}}),
        ("/api/show", {"params": {"id": "invented-lodger"}}),
        ("/api/show", {"params": {"id": "odd #1 é", "limit": 0}}),
        ("/api/show", {"params": {"id": "invented-sra-6"}}),
        ("/api/provision", {"params": {"text": "420 IPC"}}),
        ("/api/graph", {"json": {"ids": ["invented-tenant", "invented-lodger"]}}),
        ("/api/check", {"json": {"text": DRAFT}}),
        ("/api/cite", {"json": {"text": DRAFT}}),
        ("/api/text", {"files": {"file": ("facts.txt", b"The facts.")}}),
        ("/api/status", {}),
        ("/api/names", {}),
        ("/api/job", {}),
        ("/api/stop", {}),
    ],
)
def test_answers_are_as_described(client, path, request_):
    described = client.get("/api/openapi.json").json()
    for schema in described["components"]["schemas"].values():
        schema["additionalProperties"] = False
    ((method, operation),) = described["paths"][path].items()

    def validate(value, part):
        schema = part["content"]["application/json"]["schema"]
        jsonschema.validate(value, schema | {"components": described["components"]})

    answer = client.request(method, path, **request_)
    assert answer.status_code == 200, answer.text
    validate(answer.json(), operation["responses"]["200"])
    if "json" in request_:
        validate(request_["json"], operation["requestBody"])
    assert set(request_.get("params", ())) <= {e["name"] for e in operation.get("parameters", ())}


def test_every_call_is_in_the_manual():
    manual = (Path(__file__).parents[2] / "docs/web.md").read_text("utf-8")
    assert [call.path for call in CALLS if f"{call.method} {call.path}`" not in manual] == []


@pytest.mark.parametrize(
    ("body", "status", "said"),
    [
        ({"text": " "}, 400, "empty"),
        ({"text": SECRET, "top": 0}, 400, "`top`"),
        ({"text": SECRET, "top": 10**30}, 400, "`top`"),
        ({"text": [SECRET]}, 400, "`text`"),
        ({"text": SECRET, "before": "someday"}, 400, "someday"),
        ({"text": SECRET, "like": ["absent"]}, 404, "absent"),
        ({"text": SECRET, "ranker": "sent2vec"}, 400, "one of: bm25, default"),
        ({"text": SECRET, "options": {"model": "model.bin"}}, 400, "unknown field"),
        ({"text": SECRET, "file": "facts.txt"}, 400, "unknown field"),
        ({"ranker": SECRET}, 400, "one of"),
        ({SECRET: 1}, 400, "It takes: text, top"),
        (SECRET.encode(), 400, "JSON"),
        (b'{"text": "\\ud800 Zorblat"}', 400, "JSON"),
        (b'{"text": "\xff Zorblat"}', 400, "UTF-8"),
        (b"[" * 100_000, 400, "object"),
        (b"", 400, "JSON"),
        (b'\xef\xbb\xbf{"text": ""}', 400, "empty"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_search_gets_one_line_without_the_situation(client, body, status, said):
    content = body if isinstance(body, bytes) else json.dumps(body)
    answer = client.post("/api/search", content=content)
    assert answer.status_code == status
    assert said in answer.json()["error"]
    assert "Zorblat" not in answer.text and "\n" not in answer.json()["error"]


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [
        ("GET", "/api/search", 405),
        ("GET", "/api/show", 400),
        ("GET", "/api/show?id=absent", 404),
        ("GET", "/api/show?id=invented-wife&offset=-1", 400),
        ("GET", "/api/provision?text=nothing", 400),
        ("GET", "/api/status/", 404),
        ("GET", "/static/%2e%2e/app.py", 404),
        ("POST", "/api/text", 400),
        ("POST", "/api/add", 400),
    ],
)
def test_other_failures_are_json_too(client, method, path, status):
    answer = client.request(method, path)
    assert (answer.status_code, list(answer.json())) == (status, ["error"])


_VALUES = st.none() | st.integers() | st.text(max_size=12) | st.lists(st.text(max_size=3))
_FIELDS = {
    "/api/search": ("text", "top like before court judge provision"),
    "/api/find": ("expression", "top offset after provision"),
    "/api/check": ("text", "top"),
    "/api/cite": ("text", "text"),
    "/api/memo": ("situation", "ids provisions title passages"),
}


@pytest.mark.parametrize("path", _FIELDS)
@given(data=st.data())
def test_no_request_is_a_fault(client, path, data):
    first, others = _FIELDS[path]
    rest = data.draw(st.dictionaries(st.sampled_from(others.split()), _VALUES, max_size=1))
    assert client.post(path, json={first: data.draw(st.text()), **rest}).status_code < 500


def test_a_fault_is_logged_without_the_situation(client, monkeypatch, caplog):
    def fail(self, text, **asked):
        raise KeyError(text)

    monkeypatch.setattr(Collection, "search", fail)
    answer = client.post("/api/search", json={"text": SECRET})
    assert answer.status_code == 500
    assert "KeyError" in answer.text and "KeyError" in caplog.text
    assert "Zorblat" not in answer.text + caplog.text


def test_no_answer_shows_a_path(serve, client, stored, tmp_path):
    folder = tmp_path / "the firm's folder"
    missing = serve(folder)
    assert missing.get("/api/status").json()["cases"] == 0
    assert missing.get("/api/names").json() == {"courts": [], "judges": []}
    assert missing.post("/api/cite", json={"text": "s. 302 IPC"}).json()["provisions"]
    answers = [missing.post("/api/search", json={"text": "bail"})]
    assert not folder.exists()
    folder.mkdir()
    (folder / "collection.sqlite").write_bytes(b"not a database" * 100)
    answers.append(missing.get("/api/status"))
    assert [each.status_code for each in answers] == [409, 409]
    assert not [each.text for each in answers if re.search(r"[/\\]|firm", each.text)]
    assert stored.folder.parent.name not in client.get("/api/status").text


def test_memo(client):
    words = "He may not be his own bailiff."
    asked = {"ids": ["invented-tenant"], "passages": {"invented-tenant": [words]}}
    answer = client.post("/api/memo", json=asked)
    assert answer.headers["content-disposition"] == 'attachment; filename="memo.docx"'
    assert any(words in each.text for each in docx.Document(io.BytesIO(answer.content)).paragraphs)
    answer = client.post("/api/memo", json=asked | {"format": "csv"})
    assert answer.headers["content-type"] == "text/csv; charset=utf-8" and words in answer.text


def test_a_folder_is_named_and_removed_without_its_path(serve, tmp_path):
    collection = collect(tmp_path, a="Rent was due.", b="Bail was refused.")
    client = serve(collection.folder)
    listing = client.post("/api/list", json={})
    assert tmp_path.name not in listing.text
    (folder,) = listing.json()["folders"]
    assert (folder["name"], folder["count"]) == ("files", 2)
    for asked, status in (
        ({}, 400),
        ({"ids": ["a"], "act": "IPC"}, 400),
        ({"folder": str(tmp_path)}, 400),
        ({"folder_key": str(tmp_path / "files")}, 404),
        ({"ids": ["a", "absent"]}, 404),
    ):
        assert client.post("/api/remove", json=asked).status_code == status
    closed = serve(collection.folder, can_add=False)
    assert closed.post("/api/remove", json={"ids": ["a"]}).status_code == 403
    assert client.post("/api/edit", json={"id": "a", "title": "A v B"}).json()["title"] == "A v B"
    assert client.post("/api/reset", json={"id": "a"}).json()["title"] is None
    removed = client.post("/api/remove", json={"folder_key": folder["key"]})
    assert removed.json() == {"removed": 2, "copies": []}
