import pytest
from hypothesis import given
from hypothesis import strategies as st
from word_files import docx

from nazeer.errors import ReadError
from nazeer.read.formats import SUFFIXES, extract


@pytest.mark.parametrize(
    ("suffix", "source", "text"),
    [
        (".txt", "a  b\r\nc", "a  b\nc"),
        (
            ".html",
            "<title>T</title><nav>Home</nav><p>A <b>ten</b>ant\n"
            "&amp; ₹5<script>x</script><p>B<br>C",
            "A tenant & ₹5\nB\nC",
        ),
        (
            ".htm",
            "<table><tr><td>Tenant<td>Appellant<tr><td>Landlord</table>",
            "Tenant Appellant\nLandlord",
        ),
        (".html", "<ol start=3><li><p>A</p><li value=7>B<li>C</ol>", "3. A\n7. B\n8. C"),
        (
            ".html",
            "<p>The Act, 1961<sup>2</sup> of 5<sup>th</sup> May",
            "The Act, 1961[2] of 5th May",
        ),
        (
            ".html",
            "<div>Search</div><div class=judgments><div class=ad_doc>Buy</div><p>Held.</div>",
            "Held.",
        ),
        (
            ".html",
            "<pre>The tenant had held the shop for years\nwhen it was locked.</pre>",
            "The tenant had held the shop for years when it was locked.",
        ),
        (
            ".html",
            "<h1>A v B</h1><p>1 May 1990<main>Held.</main>Log in",
            "A v B\n1 May 1990\nHeld.",
        ),
        (".html", "<p>Log in<main>Held.<i style='display: none'>No.</i></main>", "Held."),
        (".html", "<div class=judgments>For.</div><div class=judgments>Against.", "For.\nAgainst."),
        (".html", "<div>" * 3000 + "Held.", "Held."),
        (
            ".md",
            "# Tenant v *Landlord*\n\n**Court**\nDate\n\n> See [Alpha](http://a.example).",
            "Tenant v Landlord\nCourt\nDate\nSee Alpha.",
        ),
        (".md", "1. A\n\n3. B\n\n4\\. C\n\n[1]: AIR", "1. A\n3. B\n4. C\n[1]: AIR"),
        (".md", "| A | B |\n|---|---|\n| 1 | 2 |\n\n<p>Held.</p>", "A B\n1 2\nHeld."),
    ],
    ids=lambda value: value[:20],
)
def test_markup_is_dropped(suffix, source, text):
    assert extract(suffix, source.encode()) == text


@pytest.mark.parametrize("declared", ["<meta charset=windows-1252>", ""])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16"])
def test_a_web_page_is_read_as_it_was_saved(declared, encoding):
    assert extract(".html", f"{declared}<p>“Held”".encode(encoding)) == "“Held”"


@pytest.mark.parametrize(
    ("suffix", "data", "cause"),
    [
        (".txt", b"", "empty"),
        (".md", b" \n", "empty"),
        (
            ".html",
            b"<title>Just a moment...</title><noscript>Wait</noscript><script></script>",
            "block page",
        ),
        (".html", b"<h1>403 Forbidden</h1><hr>nginx", "block page"),
        (".html", b"<p>Verify you are human to continue.", "block page"),
        (".docx", b"\xd0\xcf\x11\xe0", "encrypted"),
        (".docx", b"PK\x03\x04", "damaged"),
        (".docx", docx("<p>"), "damaged"),
        (".xyz", b"a", "not a format"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(suffix, data, cause):
    with pytest.raises(ReadError, match=cause):
        extract(suffix, data)


@given(st.sampled_from(sorted(SUFFIXES)), st.binary(max_size=60))
def test_any_bytes_give_text_or_a_read_error(suffix, data):
    try:
        assert extract(suffix, data).strip()
    except ReadError as error:
        assert "\n" not in str(error)
