import pytest

ADD = [{"do": "add", "id": "invented-tenant", "search": {"text": "Zorblat's rent"}}]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("NAZEER_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def call(serve, stored):
    client = serve(stored.folder, proxies=["law.example"], can_add=False)

    def call(user, path, status=200, **body):
        headers = {"X-Forwarded-User": user} if user else {}
        answer = client.post(f"/api/{path}", json=body, headers=headers)
        assert answer.status_code == status, answer.text
        return answer.json()

    return call


def test_each_user_behind_a_proxy_has_their_own(call):
    id = call("asha", "matter/new", name="Rao", changes=ADD)["id"]
    call("asha", "matter/change", changes=ADD)
    assert call("ravi", "matters")["matters"] == call("ravi", "matter")["items"] == []
    for path in ("matter", "matter/undo", "matter/memo", "matter/mark-read", "matter/delete"):
        call("ravi", path, 404, id=id)
    assert call("asha", "matter", id=id)["searches"][0]["text"] == "Zorblat's rent"
    assert call("asha", "matter/rename", id=id, name="Rau")["matters"][0]["name"] == "Rau"
    assert call("asha", "matter/delete", id=id)["matters"] == []


def test_without_a_named_user_there_is_only_a_shortlist(call, stored, home):
    assert call(None, "matters") == {"enabled": False, "matters": []}
    call(None, "matter/new", 403, name="Rao")
    call(None, "matter", 400)
    assert "Zorblat" not in str(call(None, "matter/change", guest="a" * 32, changes=ADD))
    assert len(call(None, "matter", guest="a" * 32)["items"]) == 1
    assert call(None, "matter", guest="b" * 32)["items"] == [] and not home.exists()
    call(None, "matter", 403, id=stored.matters().create("The owner's").show().id)


def test_no_call_takes_or_shows_a_path(call, home):
    call("asha", "matter", 400, id="../own/" + "a" * 25)
    call("asha", "matter/new", name="Rao")
    next(home.rglob("*.json")).write_text("{")
    [listed] = call("asha", "matters")["matters"]
    assert "damaged" in listed["error"] and "/" not in listed["error"]
