import pytest
from hypothesis import given
from hypothesis import strategies as st
from office import saved_by_libreoffice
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
        (
            ".md",
            "".join(f"{'  ' * depth}- {depth}\n" for depth in range(50)) + "\nHeld.",
            "\n".join([*map(str, range(50)), "Held."]),
        ),
        (
            ".rtf",
            r"{\rtf1\ansi{\pntext 1.\tab}Section \strike 302\strike0 304 \'93applies\'94\par "
            r"{\deleted No. }{\v Never. }\u8377?5 {\strike0 is due}}",
            "1. Section 304 “applies”\n₹5 is due",
        ),
        (".md", "#\xa0Order\n\n1.\xa0Held.", "Order\n1. Held."),
        (".rtf", "{\\rtf1 A café}\r\n\0", "A café"),
        (
            ".mhtml",
            'MIME-Version: 1.0\r\nContent-Type: multipart/related;\r\n\tboundary="b"\r\n\r\n--b\r\n'
            "Content-Type: text/html\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n"
            "<p class=3Da>=E2=80=9CHe=\r\nld=E2=80=9D\r\n--b\r\nContent-Type: text/html\r\n\r\n"
            "<p>Buy\r\n--b--",
            "“Held”",
        ),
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
        (".md", b"- " * 60 + b"Held.\n\nAllowed.", "nested over the limit of 50"),
        (".rtf", b"Held.", "not an RTF"),
        (".rtf", b"{\\rtf1 Held {\\b that", "cut short"),
        (".odt", docx("<p/>"), "not an OpenDocument"),
        (".mhtml", b"<p>Held.", "not a web archive"),
        (".xyz", b"a", "not a format"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(suffix, data, cause):
    with pytest.raises(ReadError, match=cause):
        extract(suffix, data)


SPACES = ("office", "text", "table", "style")
TYPED = f"""<?xml version="1.0" encoding="UTF-8"?>
<office:document office:mimetype="application/vnd.oasis.opendocument.text" office:version="1.3"
{" ".join(f'xmlns:{each}="urn:oasis:names:tc:opendocument:xmlns:{each}:1.0"' for each in SPACES)}>
<office:automatic-styles>
<style:style style:name="S" style:family="text">
<style:text-properties style:text-line-through-style="solid"/></style:style>
<text:list-style style:name="L">
<text:list-level-style-number text:level="1" style:num-suffix="." style:num-format="1"/>
<text:list-level-style-number text:level="2" style:num-prefix="(" style:num-suffix=")"
 style:num-format="a"/></text:list-style></office:automatic-styles>
<office:body><office:text>
<table:table><table:table-column table:number-columns-repeated="2"/><table:table-row>
<table:table-cell><text:p>Tenant</text:p></table:table-cell>
<table:table-cell><text:p>Appellant</text:p></table:table-cell></table:table-row></table:table>
<text:list xml:id="one" text:style-name="L"><text:list-item>
<text:p>See “Alpha”<text:note text:note-class="footnote"><text:note-citation>1</text:note-citation
><text:note-body><text:p>(1990) 2 SCC 145 – so held.</text:p></text:note-body></text:note> on ₹5
and धारा <text:span text:style-name="S">302</text:span>304.</text:p>
<text:list><text:list-item><text:p>One<office:annotation><text:p>Check</text:p></office:annotation
></text:p></text:list-item><text:list-item><text:p>Two</text:p></text:list-item></text:list>
</text:list-item></text:list><text:p>A quotation.</text:p>
<text:list text:continue-list="one" text:style-name="L"><text:list-item><text:p>Allowed.</text:p>
</text:list-item></text:list></office:text></office:body></office:document>"""


@pytest.mark.parametrize("suffix", ["docx", "odt", "rtf"])
def test_a_document_reads_the_same_however_libreoffice_saves_it(tmp_path, suffix):
    (tmp_path / "a.fodt").write_text(TYPED, "utf-8")
    saved = saved_by_libreoffice(tmp_path / "a.fodt", suffix)
    assert extract(saved.suffix, saved.read_bytes()) == (
        "Tenant Appellant\n1. See “Alpha”[1] on ₹5 and धारा 304.\n[1] (1990) 2 SCC 145 – so held.\n"
        "(a) One\n(b) Two\nA quotation.\n2. Allowed."
    )


@given(st.sampled_from(sorted(SUFFIXES)), st.binary(max_size=60))
def test_any_bytes_give_text_or_a_read_error(suffix, data):
    try:
        assert extract(suffix, data).strip()
    except ReadError as error:
        assert "\n" not in str(error)
