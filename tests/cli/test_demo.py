import json

from command_line import nazeer


def test_the_demo_warns_and_says_what_to_do_next(tmp_path, monkeypatch):
    monkeypatch.setenv("NAZEER_COLLECTION", str(tmp_path / "mine"))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    result = nazeer("demo")
    assert result.code == 0
    assert "1. Tenant v. Landlord (Invented)  [invented-tenant]" in result.out
    assert "Warning: overruled" in result.out
    assert "nazeer fetch aila" in result.out.partition("do not cite them")[2]
    assert not list(tmp_path.iterdir())


def test_another_situation_as_json():
    results = json.loads(nazeer("demo", "The cheque bounced", "--json").out)
    assert results["statutes"][0]["number"] == "138"
