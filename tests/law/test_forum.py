import pytest

from nazeer.errors import UsageError
from nazeer.law.forum import Forum, current_forum, forum_named, set_forum

BOMBAY, SUPREME = "Bombay High Court", "Supreme Court of India"


@pytest.mark.parametrize(
    ("typed", "name", "above"),
    [
        *[(each, BOMBAY, BOMBAY) for each in ("bombay", "Bom HC", "High Court of Bombay at Goa")],
        ("New Delhi", "Delhi High Court", "Delhi High Court"),
        ("supreme court", SUPREME, None),
        ("Sessions Court, Satara, Maharashtra", "Sessions Court, Satara, Maharashtra", BOMBAY),
        ("NCLT Mumbai", "NCLT Mumbai", BOMBAY),
        ("Rent Tribunal", "Rent Tribunal", None),
    ],
)
def test_a_forum_and_its_high_court(typed, name, above):
    assert forum_named(typed) == Forum(name, above)


@pytest.mark.parametrize("typed", ["zzz", "High Court", "Atlantis High Court"])
def test_an_unknown_forum_is_refused(typed):
    with pytest.raises(UsageError, match="not a court"):
        forum_named(typed)


def test_what_binds():
    courts = SUPREME, BOMBAY, "Rent Court, Pune", "Delhi High Court", None
    marks = [forum_named("Rent Court, Pune").binding(court) for court in courts]
    assert marks == ["supreme court", "forum", "forum", "persuasive", None]
    assert [Forum().binding(court) for court in courts] == ["supreme court", *[None] * 4]


def test_the_setting_lasts_until_cleared(tmp_path, monkeypatch):
    monkeypatch.setenv("NAZEER_HOME", str(tmp_path / "home"))
    set_forum("Bombay")
    assert current_forum().name == BOMBAY
    set_forum(None)
    assert current_forum() == Forum()
