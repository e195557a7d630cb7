import pytest

from nazeer.read.footnotes import Note, set_down
from nazeer.read.judgment import from_pages, read_judgment

ONE = "1. The tenant had held the shop for many years when the landlord came"
TWO = "and locked it, and he has been kept out of it from that day to"
THREE = "this one without any order of a court."
WHOLE = f"{ONE} {TWO} {THREE}"
HEAD = "Tenant v Landlord\nSupreme Court of India\n\n12 March 1990\n"
TEXT = f"{HEAD}1.  An affidavit.  \n\n2. Allowed.\n"


def body(judgment):
    return judgment.text[judgment.body :]


@pytest.mark.parametrize(
    "saved",
    [
        TEXT,
        "\ufeff" + TEXT,
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        TEXT.replace("ffi", "ﬃ"),
    ],
)
def test_a_paragraph_a_line_is_kept_exactly(saved):
    assert read_judgment("a", saved).text == TEXT


def test_ligatures_and_line_end_hyphens():
    judgment = read_judgment("a", "The aﬃdavit led to a convic-\ntion under s. 120-\nB IPC.")
    assert judgment.text == "The affidavit led to a conviction under s. 120-B IPC."


@pytest.mark.parametrize(
    ("head", "foot"),
    [
        ("Civil Appeal No. 7 of 1989 Page {n} of 3\n", ""),
        ("{n} | Page\n", ""),
        ("PART {letter}\n-{n}-\n", ""),
        ("", "\n{n}"),
        ("20{n}\n", ""),
        ("wp-7-22.doc\n", "\nTypist {n}/3"),
        ("", "\n::: Uploaded on - 05/06/2023 ::: Downloaded on - 06/06/2023 10:00:00 :::"),
        (
            "",
            "\nDigitally signed by\nCLERK\nDate: 2024.01.02\n17:01:11 IST\nReason:\n"
            "Signature Not Verified",
        ),
        (
            "",
            "\nSignature Not Verified\nDigitally Signed\nBy:CLERK\nSigning Date:24.02.2025\n"
            "17:33:12",
        ),
        (
            "",
            "\nTenant vs Landlord on 12 March, 1990\n"
            "Indian Kanoon - http://indiankanoon.org/doc/1/ {n}",
        ),
    ],
)
def test_page_headers_is_dropped(head, foot):
    pages = [
        f"{head}{line}{foot}".format(n=n, letter="ABC"[n - 1])
        for n, line in enumerate([ONE, TWO, THREE], 1)
    ]
    assert from_pages("a", pages).text == WHOLE
    assert read_judgment("a", "\f".join(pages)).text == WHOLE


def test_page_lines_stand_in_for_form_feeds():
    pages = [f"Appeal 7 Page {n} of 3\n{line}" for n, line in enumerate([ONE, TWO, THREE], 1)]
    assert read_judgment("a", "\n".join(pages)).text == WHOLE


def test_a_running_citation_is_kept_once_as_the_judgments_own():
    head = "2023:DHC:41\n"
    judgment = from_pages(
        "a", [f"{head}IN THE HIGH COURT OF DELHI\n{ONE}", head + TWO, head + THREE]
    )
    assert (judgment.header.citations, body(judgment)) == (("2023:DHC:41",), WHOLE)


def test_pages_that_repeat_their_text_lose_none_of_it():
    page = "\n".join(
        f"The witness number {n} said that the shop was locked." for n in "abcdefghijklmnopq"
    )
    assert from_pages("a", [page, page]).text.split() == page.split() * 2


def test_footnotes_follow_the_paragraph_that_refers_to_them():
    pages = [
        f"{ONE} under the Rent Act, 19611\nas in Alpha v. Beta2\n, and he came\n1 Act\n2\n"
        f"(1990) 2 SCC 145",
        f"{TWO}\n{THREE}\n2. Allowed.",
    ]
    assert from_pages("a", pages).text.split("\n") == [
        f"{ONE} under the Rent Act, 1961[1] as in Alpha v. Beta[2], and he came {TWO} {THREE}",
        "[1] Act",
        "[2] (1990) 2 SCC 145",
        "2. Allowed.",
    ]


def test_notes_stay_in_their_opinion_though_numbers_restart():
    first, between = "Alpha[1] and Gamma.\n", "Words.\n" * 20_000
    notes = [
        Note(1, "A", True),
        Note(2, "Its marker was lost"),
        Note(1, "Z", True),
        Note(2, "I", True),
    ]
    assert set_down(f"{first}{between}Zeta[1]\nIota[2]", notes, 0) == (
        f"{first}[1] A\n[2] Its marker was lost\n{between}Zeta[1]\n[1] Z\nIota[2]\n[2] I"
    )


@pytest.mark.parametrize("line", ["1 January 1990 was the day.", "1 Main Road is the shop."])
def test_a_line_that_opens_with_a_number_is_not_a_footnote(line):
    text = f"{ONE} with respondent No.1 and PW-1 to\n{TWO}\n{line}"
    assert from_pages("a", [text]).text == text.replace("\n", " ")


def test_a_count_at_a_lines_end_is_not_a_marker():
    text = f"{ONE} with respondents 1 and 2\n{TWO}\n2 years have passed."
    assert from_pages("a", [text]).text == text.replace("\n", " ")


def test_aila_is_kept_exactly_and_its_headers_read(aila_folder):
    undated, flagged = [], 0
    for path in (aila_folder / "Object_casedocs").iterdir():
        text = path.read_text(encoding="utf-8")
        judgment = read_judgment(path.stem, text)
        assert judgment.text == text
        assert judgment.header.title == " ".join(text.partition("\n")[0].split())
        assert judgment.header.court == "Supreme Court of India"
        undated += [path.stem] * (judgment.header.date is None)
        flagged += judgment.header.status is not None
    # These two are dated before the year in which their cases were filed.
    assert (sorted(undated), flagged) == (["C2200", "C469"], 10)


def test_a_paragraphs_number_is_no_footnote_marker():
    page = (
        "Tenant v Landlord\n1. The point was settled in Alpha v Beta\n1\n, by this Court.\n"
        "2. It is allowed.\n1\n(1990) 2 SCC 145"
    )
    text = from_pages("a", [page]).text
    assert "\n1. The point" in text
    assert "Beta[1], by" in text
