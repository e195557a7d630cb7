import json

import pytest
from packing import inside, outline

from nazeer.read.documents import read_source


def text_of(record, **options):
    (source,) = inside("x.json", json.dumps(record), **options)
    (document,) = read_source(source)
    return document.text


@pytest.mark.parametrize(
    "table",
    [
        "id,judgment,content\n1,Allowed,The tenant left.\n2,Allowed,",
        "id,document,description\n1,a.pdf,The tenant left.\n2,b.pdf,",
    ],
)
def test_the_longest_column_is_the_text(table):
    found = inside("x.csv", table)
    assert (found[0].data, outline(found)) == (b"The tenant left.", ["1", "the record has no text"])


@pytest.mark.parametrize(
    "page",
    [
        "<center><b>A v B</b></center><p>The tenant</p>",
        '<span class="x">A v B<br>The tenant</span>',
        "<article><h1>A v B</h1>The tenant</article>",
        "<table><tr><td>A v B</td></tr><tr><td>The tenant</td></tr></table>",
        "<!-- saved -->\n<p>A v B</p>\nThe tenant",
        "A v B<br><br>The tenant",
    ],
)
def test_html_loses_its_markup(page):
    assert text_of({"text": page}) == "A v B\nThe tenant"
    assert text_of({"section": 1, "text": f"<i>{page}</i>".replace(" v ", " ")}, act="IPC") == (
        "A B\nThe tenant"
    )


@pytest.mark.parametrize(
    "text", ["He typed <b>rent</b>\nand <p>due</p>", "<illegible> paid\nrent", "<a b> if 1 < 2"]
)
def test_text_with_a_tag_in_it_stays_text(text):
    assert text_of({"text": text}) == text


@pytest.mark.parametrize("options", [{}, {"act": "IPC"}])
@pytest.mark.parametrize(
    ("parts", "text"),
    [
        ({"clauses": [{"number": "a", "text": "carts;"}, "(b) boats."]}, "(a) carts;\n(b) boats."),
        ({"subsections": {"1": "Carts.", "2": "Boats."}}, "(1) Carts.\n(2) Boats."),
        (
            {"subSections": [{"no": 1, "text": "For:", "clauses": [{"id": "a", "text": "carts"}]}]},
            "(1) For:\n(a) carts",
        ),
        (
            {"proviso": "Provided it is day.", "explanation": "A raft is a boat."},
            "Provided it is day.\nExplanation.—A raft is a boat.",
        ),
        (
            {"exceptions": ["Exception 1.—Mail."], "illustrations": ["A pays."], "proviso": "due"},
            "Exception 1.—Mail.\nIllustration.—A pays.",
        ),
    ],
)
def test_a_sections_parts_are_in_its_text(parts, text, options):
    section = {"act": "IPC", "section": 3, "description": "A toll is due."}
    assert text_of(section | parts, **options) == f"A toll is due.\n{text}"


def test_a_section_may_be_all_parts_and_a_judgment_has_none():
    assert text_of({"section": 3, "subsections": ["(1) Pay."]}, act="IPC") == "(1) Pay."
    assert text_of({"text": "Rent.", "explanation": "A summary."}) == "Rent."
