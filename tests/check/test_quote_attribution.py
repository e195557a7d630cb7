import io
import time
import zipfile

import pytest
from printing import pdf
from writing import collect, judgment

from nazeer.read.documents import text_of

TENANT = "Tenant v Landlord (Invented), (2004) 0 SCC 3"
CLERK = "Clerk v Revenue Department (Invented), (1996) 0 SCC 1"
UNHELD = "Alpha Ferries v. Beta Tollkeeper, AIR 1990 SC 10"
BAILIFF = '"He may not be his own bailiff"'
HEARING = '"An order that takes away a livelihood without a hearing offends natural justice"'
MADE_UP = '"every landlord must keep a spare key at the police station"'


def verdicts(collection, draft):
    """As "exact Tenant", with "unascribed" for each that is left unchecked."""
    checked = collection.check(draft, top=0)
    assert all(draft[each.start : each.end] == each.text for each in checked.quotations)
    found = [(each.start, f"{each.verdict} {each.case.split()[0]}") for each in checked.quotations]
    found += [(start, "unascribed") for start, _ in checked.unascribed]
    return ", ".join(verdict for _, verdict in sorted(found))


@pytest.mark.parametrize(
    ("draft", "expected"),
    [
        (
            f"In {TENANT} it was held {BAILIFF} and in {CLERK} that {HEARING}.",
            "exact Tenant, exact Clerk",
        ),
        (
            f"In {TENANT} it was held {BAILIFF}, in {CLERK} that {HEARING}.",
            "exact Tenant, exact Clerk",
        ),
        (f"{TENANT} held {BAILIFF}; {CLERK} held {HEARING}.", "exact Tenant, exact Clerk"),
        (f"{BAILIFF}: {TENANT}; {HEARING}: {CLERK}.", "exact Tenant, exact Clerk"),
        (
            f"{CLERK} held {BAILIFF} and in {TENANT} we read {HEARING}.",
            "elsewhere Clerk, elsewhere Tenant",
        ),
        (f"In {TENANT} and {CLERK}, it was held: {BAILIFF}.", "exact Tenant"),
        (f"In {TENANT} and in {CLERK}, it was held: {HEARING}.", "exact Clerk"),
        (f"In {TENANT}, which was followed in {CLERK}, it was held: {BAILIFF}.", "exact Tenant"),
        (f"In {TENANT} it was held {BAILIFF}, a view followed in {CLERK}.", "exact Tenant"),
        (f"{BAILIFF} (see {CLERK}; {TENANT}).", "exact Tenant"),
        (f"In {TENANT} and {CLERK}, it was held: {MADE_UP}.", "not found Tenant"),
        (f"In {TENANT} and {UNHELD}, it was held: {MADE_UP}.", "not held Alpha"),
        (f"{TENANT} is apt. In {CLERK}, it was held: {BAILIFF}.", "elsewhere Clerk"),
    ],
)
def test_several_cases(invented, draft, expected):
    assert verdicts(invented, draft) == expected


@pytest.mark.parametrize(
    "lead",
    [
        "The plaintiff meets the test in {}. The locksmith deposed that",
        "The plaintiff meets the test in {}. The doctor observed that",
        "The plaintiff meets the test in {}. Her neighbour shouted",
        "{} applies. The High Court nevertheless held that",
        "{} applies. The High Court held that",
        "{} applies. The trial court, however, said that",
        "{} applies. It was held by the learned Magistrate that",
        "{} applies.\nThe relevant portion of the notice is reproduced below:\n",
        "{} applies.\nThe relevant part of the judgment of the High Court reads:\n",
        "{} applies.\nIn Locksmith's Digest it is stated:\n",
        "Despite {}, the Sessions Judge held that",
        "The Sessions Judge ignored {} and held that",
        "{} was cited, but the learned Additional District Judge held that",
        "{} is beside the point, as Ramesh testified that",
    ],
)
def test_anothers_words_are_not_the_cases(invented, lead):
    assert verdicts(invented, f"{lead.format(TENANT)} {MADE_UP}.") == "unascribed"


def test_a_speaker_named_after_the_words(invented):
    assert verdicts(invented, f"{TENANT} applies. {MADE_UP}, the witness said.") == "unascribed"


@pytest.mark.parametrize(
    "lead",
    [
        "In {}, the Court considered evictions.\n\nThe relevant extract is reproduced below:\n\n",
        "{} is on evictions. The relevant portion of the judgment on Section 6 reads:",
        "{} is on evictions. The plea was rejected, observing:",
        "{} is on evictions. The test is that",
        "{} is on evictions. It was further held that",
        "{} is on evictions. The Court, reversing the High Court, held that",
        "In {}, where the trial court had dismissed the suit, this Court held that",
        "In {}, the Court, while acquitting the accused, held that",
        "In {}, it was held that the defendant must know that",
        "The appellant relies on {}, which held that",
        "Counsel submits that {} held that",
        "In {}, the Court, after a survey\nof the law on the\npoint of keys,\nlaid down that\n",
    ],
)
def test_the_cases_own_words(invented, lead):
    assert verdicts(invented, f"{lead.format(TENANT)} {MADE_UP}.") == "not found Tenant"


def test_a_high_court_speaks_in_its_own_case(tmp_path):
    title = "Zorawar Ferries v Quilon Tollkeepers"
    text = judgment(title, "1 May 1990", "A toll is owed.", court="Delhi High Court")
    draft = f"In {title} (1990), the High Court held that {MADE_UP}."
    assert verdicts(collect(tmp_path, ferry=text), draft) == "not found Zorawar"


@pytest.mark.parametrize(
    ("draft", "expected"),
    [
        (
            f"{MADE_UP}.[1]\n\n{HEARING}.[2]\n\n[1] {TENANT}.\n[2] {CLERK}.",
            "not found Tenant, exact Clerk",
        ),
        (
            f"{BAILIFF}[1] and {HEARING}.[2]\n[1] {TENANT}.\n[2] {CLERK}.",
            "exact Tenant, exact Clerk",
        ),
        (f"{BAILIFF}.[^1]\n\n[^1]: {TENANT}.", "exact Tenant"),
        (f"{BAILIFF}.¹\n\n¹ {TENANT}.", "exact Tenant"),
        (f'"He may not[1] be his own bailiff.[2]"\n[1] Sic.\n[2] {TENANT}.', "exact Tenant"),
        (f"{BAILIFF}.[1]\n[1] See {CLERK}; {TENANT}.", "exact Tenant"),
        (f"{HEARING}.[1]\n[1] {TENANT}.", "elsewhere Tenant"),
        (f"It was held that {MADE_UP} in such suits.[1]\n[1] {TENANT}.", "not found Tenant"),
        (f"This Court has held:[1]\n{MADE_UP}\n[1] {TENANT}.", "not found Tenant"),
        (f"So it is.[1] {MADE_UP}.[2]\n[1] {TENANT}.\n[2] Ibid., para 3.", "not found Tenant"),
        (
            f"So[1] it is.[2] {MADE_UP}.[3]\n[1] {TENANT}.\n[2] {CLERK}.\n[3] Supra note 1.",
            "not found Tenant",
        ),
        (f"{TENANT} held {BAILIFF}.[1]\n[1] Followed in {CLERK}.", "exact Tenant"),
        (f"{TENANT} held:[1]\n{BAILIFF}.[2]\n[1] On appeal.\n[2] Para 3.", "exact Tenant"),
        (f"So it is.[1]\n[1] {TENANT} held {MADE_UP}.", "not found Tenant"),
        (f"So it is.[1]\n[1] {TENANT}.\nThe Court has said {MADE_UP}.", "unascribed"),
        (f"So it is.[1] Her neighbour shouted {MADE_UP}.\n[1] {TENANT}.", "unascribed"),
        (f"The words {MADE_UP} in the lease are void.[1]\n[1] {TENANT}.", "unascribed"),
        (f"{MADE_UP}.[1]\n[1] But see {TENANT}.", "unascribed"),
        (f"[1] The facts follow.\n[2] {TENANT} held:\n{BAILIFF}.", "exact Tenant"),
    ],
)
def test_footnotes(invented, draft, expected):
    assert verdicts(invented, draft) == expected


def test_footnotes_in_word_and_pdf(invented):
    first, second = f"1. It is settled that {MADE_UP}.", f"2. This Court has said, {BAILIFF}."
    marked = '<p><r><t>{}</t><footnoteReference id="{}"/></r></p>'
    note = '<footnote id="{}"><p><r><t>{}.</t></r></p></footnote>'
    with zipfile.ZipFile(word := io.BytesIO(), "w") as archive:
        body = marked.format(first, 2) + marked.format(second, 3)
        archive.writestr("word/document.xml", f"<document>{body}</document>")
        notes = note.format(2, CLERK) + note.format(3, TENANT)
        archive.writestr("word/footnotes.xml", f"<footnotes>{notes}</footnotes>")
    printed = pdf(f"{first}1\n{second}2\n3. The suit must fail.\n1 {CLERK}.\n2 {TENANT}.")
    for draft in (text_of("a.docx", word.getvalue()), text_of("a.pdf", printed)):
        assert verdicts(invented, draft) == "not found Clerk, exact Tenant"


@pytest.mark.parametrize(
    "piece", [f"The doctor said {MADE_UP}.[1] ", f"So[1]\n[1] Ibid; {UNHELD}.\n", f"{UNHELD} and "]
)
def test_a_long_draft(invented, piece):
    began = time.process_time()
    invented.check(f"{piece * 3000}{MADE_UP}\n[1] {UNHELD}.", top=0)
    assert time.process_time() - began < 10
