import json

from command_line import nazeer
from writing import collect

TEXT = """Tenant v Landlord
Delhi High Court
5 March 2010
Coram: A. Alpha and C. Beta, JJ.
1. The quokka paid rent.
2. The appeal is allowed.
"""


def test_the_forum_lasts_and_marks_results(tmp_path, monkeypatch):
    monkeypatch.setenv("NAZEER_HOME", str(tmp_path / "home"))
    place = "--collection", collect(tmp_path, a=TEXT).location
    assert "No forum is set" in nazeer("forum").out
    assert nazeer("forum", "zzz").code == 2
    assert "Bombay High Court" in nazeer("forum", "Rent", "Court,", "Pune").out
    assert json.loads(nazeer("forum", "--json").out)["name"] == "Rent Court, Pune"
    for command in (["show", "a"], ["find", "quokka", "--bench", 2, "--outcome", "allowed"]):
        assert "2 judges | allowed | persuasive only" in nazeer(*command, *place).out
    nazeer("forum", "--clear")
    assert "persuasive" not in nazeer("show", "a", *place).out
