from datetime import date

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nazeer.read.headers import tagger
from nazeer.read.headers.decision_date import decision_dates
from nazeer.read.headers.parties import title_of
from nazeer.read.judgment import from_pages, read_judgment
from nazeer.voices import chain

REASONS = "1. The tenant was locked out of the shop that he had held for years.\n2. He is let in."
DAY = date(2023, 6, 5)
PARTIES = "Tenant Mills Ltd. ... Appellant\nVersus\nLandlord Bank ... Respondent\n"
TITLE = "Tenant Mills Ltd. v Landlord Bank"
BOMBAY = (
    f"IN THE HIGH COURT OF JUDICATURE AT BOMBAY\nWRIT PETITION NO. 7 OF 2022\n{PARTIES}"
    "CORAM : A.B. ALPHA &\nC. BETA, JJ.\nDATE : 5th JUNE 2023.\nJUDGMENT\n"
)
TWO = ("A.B. Alpha", "C. Beta")
HEADS = {
    "an annexure's cover": (
        f"ANNEXURE P-2\nDate: 11.11.2024\nTrue copy filed with the petition\n{BOMBAY}",
        "Bombay High Court",
        TWO,
    ),
    "a publisher's cover": (
        "Locked Out\nCase Name: Tenant v. Landlord\nMore in our book:\n"
        f"Delhi High Court Cases\nThis copy is given as it is, with no promise.\n{BOMBAY}",
        "Bombay High Court",
        TWO,
    ),
    "a stamp among the parties": (
        BOMBAY.replace("Versus", "Digitally signed by A CLERK\nDate: 2023.06.09 16:52:52\nVersus"),
        "Bombay High Court",
        TWO,
    ),
    "a stamp down the margin": (
        BOMBAY.replace("Tenant", "CLERK\nSIGNER Tenant").replace(
            "CORAM", "Digitally signed by\nCLERK\nSIGNER\nDate: 2023.06.09\nCORAM"
        ),
        "Bombay High Court",
        TWO,
    ),
    "per curiam": (BOMBAY.replace("JUDGMENT", "P.C. :"), "Bombay High Court", TWO),
    "a tribunal with no preamble": (
        f"DEBTS RECOVERY APPELLATE TRIBUNAL, PUNE\nAppeal No. 7 of 2022\n{PARTIES}"
        "Date of decision: 05.06.2023\nJUDGMENT\n",
        "Debts Recovery Appellate Tribunal, Pune",
        (),
    ),
    "a tribunal's members": (
        "NATIONAL COMPANY LAW TRIBUNAL\nJAIPUR BENCH, COURT-II\nAppeal No. 7 of 2022\n"
        f"{PARTIES}Order delivered on: 05.06.2023\nCoram:\n"
        "Hon'ble Shri A.B. Alpha, Member (Judicial)\nHon'ble Smt. C. Beta, Member (Technical)\n"
        "ORDER\n",
        "National Company Law Tribunal, Jaipur Bench",
        TWO,
    ),
    "a trial court is not named after its judge": (
        "IN THE COURT OF SH. A.B. ALPHA, ADDITIONAL DISTRICT JUDGE,\nSAKET COURTS, NEW DELHI\n"
        f"Suit No. 7/2022\nIn the matter of:\n{PARTIES}Date of institution : 01.02.2022\n"
        "Date of reserving judgment : 02.05.2023\nDate of judgment : 05.06.2023\nJUDGMENT\n",
        "Additional District Judge, Saket Courts, New Delhi",
        TWO[:1],
    ),
    "a daily order": (
        f"IN THE HIGH COURT OF JUDICATURE AT PATNA\nCr.Misc. No.7 of 2022\n{PARTIES}"
        "CORAM: HONOURABLE MR. JUSTICE A.B. ALPHA\nORAL ORDER\n3 05-06-2023 ",
        "Patna High Court",
        TWO[:1],
    ),
    "a record of proceedings": (
        "ITEM NO.4 COURT NO.3 SECTION II\nS U P R E M E C O U R T O F I N D I A\n"
        f"RECORD OF PROCEEDINGS\nCivil Appeal No(s). 7/2022\n{PARTIES}"
        "Date : 05-06-2023 This appeal was called on for hearing today.\nCORAM :\n"
        "HON'BLE MR. JUSTICE A.B. ALPHA\nHON'BLE MR. JUSTICE C. BETA\n"
        "UPON hearing the counsel the Court made the following\nO R D E R\n",
        "Supreme Court of India",
        TWO,
    ),
    "on one line": (BOMBAY.replace("\n", " ") + "\n", "Bombay High Court", TWO),
}


@pytest.mark.parametrize(("head", "court", "judges"), HEADS.values(), ids=HEADS)
def test_any_courts_cause_title(head, court, judges):
    judgment = read_judgment("a", head + REASONS)
    header = judgment.header
    assert (header.title, header.court, header.date, header.judges) == (TITLE, court, DAY, judges)
    assert judgment.text[judgment.body :] == REASONS


def test_a_cover_sheet_is_a_page_of_its_own():
    header = from_pages("a", ["ANNEXURE P-2\nDate: 11.11.2024", BOMBAY + REASONS]).header
    assert (header.title, header.date) == (TITLE, DAY)


def test_a_party_keeps_its_name_and_loses_its_address():
    parties = (
        "1) Tenant Mills Ltd., ]\n4, Station Road, ]\nPune 411 001. ] ...Petitioner\nV/s.\n"
        "1) Landlord Bank\nhaving its office at Market Road\n2) Agent ...Respondents\n"
    )
    assert read_judgment("a", BOMBAY.replace(PARTIES, parties) + REASONS).header.title == TITLE


def test_spaces_before_stops_do_not_cut_a_name():
    head = BOMBAY.replace("Tenant Mills Ltd.", "1 . Smt . Asha Tenant , W / o Sh . Ram")
    assert read_judgment("a", head + REASONS).header.title == "Smt. Asha Tenant v Landlord Bank"


def test_a_retired_judge_who_is_a_party_is_not_on_the_bench():
    head = BOMBAY.replace("Bank ...", "Bank\n2. Mr. Justice D. Gamma (Retd.) ...")
    assert read_judgment("a", head + REASONS).header.judges == TWO


def test_a_chief_justice_who_is_not_named_still_sits():
    coram = "CORAM: HON'BLE THE CHIEF JUSTICE\nHON'BLE MR. JUSTICE C. BETA"
    head = BOMBAY.replace("CORAM : A.B. ALPHA &\nC. BETA, JJ.", coram)
    header = read_judgment("a", head + REASONS).header
    assert (header.judges, header.bench) == (("C. Beta",), 2)


def test_a_publishers_title_that_names_no_party_gives_way():
    text = f"Witness Has Deposed vs Written Statement on 5 June, 2023\n{BOMBAY}{REASONS}"
    assert read_judgment("a", text).header.title == TITLE


@pytest.mark.parametrize("gap", ["\n", " "])
def test_text_copied_from_indian_kanoons_web_page(gap):
    title = "Tenant vs Landlord on 5 June, 2023"
    lines = [title, "Search", "[Cites 3, Cited by 0]", "Patna High Court", title]
    text = gap.join([*lines, "Bench: A.B. Alpha", "JUDGMENT", REASONS])
    header = read_judgment("a", text).header
    assert (header.title, header.court) == ("Tenant vs Landlord", "Patna High Court")
    assert (header.date, header.judges) == (DAY, TWO[:1])


@pytest.mark.parametrize(
    "text",
    [
        "Reserved on: 2.5.2023\nPronounced on: 5.6.2023",
        "Date of filing : 1.2.2022 Date of order : 5.6.2023",
        "Date on which judgment was reserved : 2.5.2023\nDate of pronouncement\n: 5.6.2023",
        "AGAINST THE ORDER\nDATED 01.02.2022 IN SUIT NO.3\nDated this the 5th day of June, 2023",
        "Signed by a clerk\nDate: 2023.06.09 16:52:52\nDATED : 5\nth\n JUNE, 2023",
    ],
)
def test_only_the_day_of_decision_counts(text):
    assert decision_dates(text) == [DAY]


@given(st.lists(st.sampled_from([*BOMBAY.split(), "\n"]), min_size=1, max_size=300))
def test_the_taggers_arithmetic_is_the_chains(words):
    found, shipped = tagger.tokens("In " + " ".join(words)), tagger.shipped()
    expected = chain.probabilities(shipped.model, tagger.features(found, shipped.vocabulary))
    assert np.allclose(tagger.probabilities(found, shipped), expected, atol=1e-4)


def test_a_byline_below_the_coram_does_not_double_the_name():
    head = (
        f"IN THE HIGH COURT OF DELHI AT NEW DELHI\nCS(COMM) 7/2022\n{PARTIES}"
        "CORAM:\nHON'BLE MS. JUSTICE MIRA ALPHANA\nMIRA ALPHANA, J (ORAL)\n"
    )
    assert read_judgment("", head + REASONS).header.judges == ("Mira Alphana",)


@pytest.mark.parametrize("is_repeated", [True, False])
def test_a_wrapped_name_is_whole_if_it_is_printed_so_elsewhere(is_repeated):
    name = "Funds and Properties of the Ferry"
    text = f"{name}\nPunchayet, Bombay, who are vested\nwith the boats.\n"
    text += f"Trustee of the {'Ferry' if is_repeated else 'Docks'} Punchayet\nVersus\nBank"
    title = title_of(text, [(0, len("Funds"))], [(len(text) - len("Bank"), len(text))])
    assert title == f"{name}{' Punchayet' * is_repeated} v Bank"
