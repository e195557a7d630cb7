import pytest
from hypothesis import given
from hypothesis import strategies as st

from nazeer.errors import UsageError
from nazeer.store.opensearch.address import parse


@pytest.mark.parametrize(
    ("url", "shown", "login"),
    [
        ("https://search.example:9200/courts", "https://search.example:9200/courts", None),
        (" HTTPS://Search.Example/high-courts/", "https://search.example/high-courts", None),
        ("http://a.example:1,b.example:2/c", "http://a.example:1,b.example:2/c", None),
        ("https://me:p%40ss@a.example/c", "https://a.example/c", ("me", "p@ss")),
        ("https://me:p@/#?s@a.example/c", "https://a.example/c", ("me", "p@/#?s")),
        ("http://me:pass@[::1]:9200/c", "http://[::1]:9200/c", ("me", "pass")),
    ],
)
def test_a_url_is_parted_from_its_secrets(url, shown, login):
    address, found = parse(url)
    assert (str(address), found) == (shown, login)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("s3://me:hunter2@bucket/c", "a URL like"),
        ("https://me:hunter2/c", "a URL like"),
        ("https://me:hunter2@a.example:99999/c", "a URL like"),
        ("https://me:hunter2@a.example", "ends with its name"),
        ("https://a.example/c?password=hunter2", "ends with its name"),
        ("https://a.example/_all", "ends with its name"),
        ("https://a.example/c*", "ends with its name"),
        ("https://a.example/c,d", "ends with its name"),
        ("https://a.example/c.links", "ends with its name"),
        ("https://:hunter2@a.example/c", "no user"),
        ("http://me:hunter2@localhost,a.example/c", "Use https"),
    ],
)
def test_a_bad_url_is_refused_without_being_quoted(url, cause):
    with pytest.raises(UsageError, match=cause) as refusal:
        parse(url)
    assert "hunter2" not in str(refusal.value)


@given(st.text())
def test_no_password_reaches_the_address(password):
    assert str(parse(f"https://me:{password}@a.example/c")[0]) == "https://a.example/c"
