from datetime import date

import pytest
from printing import pdf

from nazeer.errors import ReadError
from nazeer.read.acts.bare_act import split_act
from nazeer.read.documents import read_source, text_of
from nazeer.read.sources.source import Source
from nazeer.records import Judgment, Statute

JUDGMENT = (
    "Tenant v Landlord\nSupreme Court of India\n\n5 March 1971\nC.A. No. 1 of 1970\n1. Rent.\n"
)


def read(text, **options):
    return read_source(Source("key", "D1", "stamp", 1, data=text.encode(), **options))


@pytest.mark.parametrize(
    "text", ["Title: Tolls\nDesc: Pay.\n", "\ufeff\r\nTITLE : Tolls\r\n\r\ndescription:\r\nPay."]
)
def test_a_titled_file_is_a_statute(text):
    assert read(text) == [Statute("D1", "Pay.", "Tolls")]
    assert read(text, fields={"act": "I.P.C.", "number": "498-a"}) == [
        Statute("D1", "Pay.", "Tolls", "Indian Penal Code, 1860", "498A")
    ]
    assert isinstance(read(text, kind="cases")[0], Judgment)


def test_other_text_is_a_judgment_unless_the_user_says_otherwise():
    assert read("Pay the toll.") == [Judgment("D1", "Pay the toll.")]
    assert read("Pay the toll.", kind="statutes") == [Statute("D1", "Pay the toll.")]
    assert read("Pay.", fields={"act": "Tolls Act", "number": "3"})[0].number == "3"


def test_a_records_title_heads_its_text():
    (judgment,) = read("Pay the toll.", fields={"title": "Ferries"}, is_record=True)
    assert judgment.text[: judgment.body] == "Ferries\n"
    assert judgment.text[judgment.body :] == "Pay the toll."


def test_metadata_overrides_only_what_it_gives():
    fields = {"date": "1972-01-02", "citations": "A.I.R. 1972 S.C. 10, (1972) 2 S.C.C. 5; Own 7"}
    header = read(JUDGMENT, fields=fields)[0].header
    assert (header.title, header.date) == ("Tenant v Landlord", date(1972, 1, 2))
    assert header.citations == ("AIR 1972 SC 10", "(1972) 2 SCC 5", "Own 7")


@pytest.mark.parametrize(
    "cell",
    [
        "A. Alpha; B. Beta",
        "A. Alpha, J. and B. Beta, C.J.",
        "HON'BLE MR. JUSTICE A. Alpha*, Justice B. Beta",
        "['A. Alpha', 'B. Beta']",
        "A. Alpha | B. Beta JJ.",
        "Alpha, A.; Judge B. Beta; JJ.",
    ],
)
def test_judges(cell):
    assert read("Rent.", fields={"judges": cell})[0].header.judges == ("A. Alpha", "B. Beta")


def test_a_judge_whom_the_parser_cannot_read_is_kept_as_typed():
    assert read("Rent.", fields={"judges": "Member 2"})[0].header.judges == ("Member 2",)


@pytest.mark.parametrize("text", ["", " \n", "\ufeff", "Title:\nDesc:\n"])
def test_an_empty_file_is_refused(text):
    with pytest.raises(ReadError, match="empty"):
        read(text)


def test_a_file_that_has_gone_is_refused(tmp_path):
    with pytest.raises(ReadError, match="no such file"):
        read_source(Source("key", "D1", "stamp", 1, path=str(tmp_path / "gone.txt")))


def test_the_text_of_a_draft():
    assert text_of("draft.PDF", pdf("The rent was unpaid.")).strip() == "The rent was unpaid."
    assert text_of("draft", b"The rent\r\n") == "The rent\n"
    with pytest.raises(ReadError, match=r"draft\.doc: .* save it as DOCX"):
        text_of("draft.doc", b"\xd0\xcf\0")


def test_a_word_processors_markup_is_not_taken_for_a_draft():
    assert text_of("draft.RTF", rb"{\rtf1\ansi The tenant}") == "The tenant"


@pytest.mark.parametrize("cell", ["NaN", "n/a", "#DIV/0!"])
def test_a_spreadsheets_gap_is_no_section_number(cell):
    with pytest.raises(ReadError, match="line 2: the section has no number"):
        split_act("Ferry Tolls Act", ".csv", f"section,text\n{cell},All shall pay.".encode())
