import io
import zipfile

from printing import pdf
from writing import judgment, prose

from nazeer import Collection


def text(number):
    return judgment(f"Alpha {number} v Beta", "1 May 2001", prose(number, 40))


def upload(client, finished, *files, metadata=None, **data):
    parts = [("files", each) for each in files] + ([("metadata", metadata)] if metadata else [])
    assert client.post("/api/add", files=parts, data=data).json()["state"] == "running"
    return finished(client)


def test_files_of_one_name_are_both_kept_and_none_is_doubled(serve, finished, tmp_path):
    client = serve(tmp_path / "new")
    first, second, third = (("1.pdf", pdf(f"The appeal of {prose(n, 5)}")) for n in range(3))
    report = upload(client, finished, first, second, first)["report"]
    assert (report["added"], report["skipped"]) == (2, [])
    assert [(each["source"], each["wanted"]) for each in report["renamed"]] == [("1.pdf", "1")]
    report = upload(client, finished, second, third)["report"]
    assert (report["added"], report["updated"], report["unchanged"]) == (1, 0, 1)
    assert len({each.text for each in Collection(tmp_path / "new").documents("cases")}) == 3
    assert client.get("/api/status").json()["cases"] == 3
    assert not list(tmp_path.rglob("*.zip"))


def test_names_archives_metadata_and_bad_files(serve, finished, tmp_path):
    client, packed = serve(tmp_path / "new"), io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("inner/zipped.txt", text(1))
    job = upload(
        client,
        finished,
        ("more.zip", packed.getvalue()),
        ("../../climber.txt", text(2).encode()),
        ("C:\\cases\\निर्णय.txt", text(3).encode("utf-16")),
        ("broken.pdf", b"%PDF-1.4 and no more"),
        ("old.doc", b"words"),
        metadata=("list.csv", b"id;title\nclimber;Gamma v Delta\n"),
    )
    stored = {
        each.id: each.header.title for each in Collection(tmp_path / "new").documents("cases")
    }
    assert stored == {
        "zipped": "Alpha 1 v Beta",
        "climber": "Gamma v Delta",
        "निर्णय": "Alpha 3 v Beta",
    }
    skipped = sorted(each["source"] for each in job["report"]["skipped"])
    assert skipped == ["broken.pdf", "old.doc"]
    assert [each.name for each in tmp_path.iterdir()] == ["new"]


def test_a_bare_act(serve, finished, tmp_path):
    client = serve(tmp_path)
    act = b"1. Short title.--This is the Ferry Tolls Act.\n2. Tolls.--A toll is due on crossing.\n"
    upload(client, finished, ("act.txt", act), kind="statutes", act="Ferry Tolls Act, 1901")
    shown = client.get("/api/provision", params={"act": "Ferry Tolls Act, 1901", "number": "2"})
    assert "A toll is due" in shown.json()["text"]


def test_metadata_cannot_be_a_path(serve, tmp_path):
    (tmp_path / "list.csv").write_text("id,title\na,Gamma v Delta\n")
    data = {"metadata": str(tmp_path / "list.csv")}
    answer = serve(tmp_path / "new").post("/api/add", files={"files": ("a.txt", b"a")}, data=data)
    assert answer.json() == {"error": "Send the metadata as a file."}


def test_bad_metadata_is_named(serve, finished, tmp_path):
    table = ("list.csv", b"colour,size\nred,9\n")
    job = upload(serve(tmp_path), finished, ("a.txt", text(1).encode()), metadata=table)
    assert job["error"].startswith("list.csv: no header row")
