import json
import shutil
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from printing import pdf

from nazeer import Collection
from nazeer.errors import ReadError
from nazeer.read import ocr, screening
from nazeer.read.documents import read_source
from nazeer.read.pdf import pages
from nazeer.read.sources.source import Source
from nazeer.records import Judgment

TITLE = "IN THE HIGH COURT OF DELHI AT NEW DELHI\nW.P.(C) 7/2022\nTENANT\nversus\nLANDLORD\n"
REASONS = (
    "The tenant had held the shop for many years, and had paid his rent on the first day of\n"
    "each month. He came one morning and found that the owner had put a lock on the door.\n"
    "The owner says that the rent was in arrears, but he gave no notice. The appeal is allowed."
)
MENU = "Home\nCase Status\nCourt Orders\nCause List\nJudges\nAdvocates\nContact Us\n"
WEBSITE = "login, error or block page|login or error page"
SECTION = "Whoever locks a shop shall be punished with fine which may extend to ten rupees."

OTHER = [
    ("Session expired\nYour session has expired. Please log in again.", WEBSITE),
    (f"High Court of Delhi\n{MENU}Session Timeout\nClick here to go to the home page", WEBSITE),
    (f"{MENU}Advocate Login\nUser ID\nPassword\nForgot password?", WEBSITE),
    ("Tenant v Landlord\nSubscribe to read the full text of this judgment.", WEBSITE),
    ("Sorry! The portal is currently under maintenance.", WEBSITE),
    (
        "INVOICE No. 42\nBill to: Tenant Mills\n10 reams of paper Rs. 2,500\nTotal Rs. 2,500",
        "invoice",
    ),
    (
        "Alpha & Co., Advocates\nTax Invoice\nRe: Tenant v Landlord, Delhi High Court\n"
        "Professional fees for hearing on 5 May 2023: Rs. 50,000\nCGST 9%\nSGST 9%\nTotal 59,000",
        "invoice",
    ),
    (
        f"{TITLE}MOST RESPECTFULLY SHOWETH:\n1. That the petitioner is a tenant of the respondent.",
        "pleading",
    ),
    ("".join(f"Q1 Q0 C{n} 0\n" for n in range(99)), "data"),
    ("".join(f"Q{n}||The appellant was dismissed by the respondent.\n" for n in range(9)), "table"),
    (
        "This folder holds a data set for a shared task in legal search. Each file in the first "
        "directory is one case, named by its number, and each in the second is a statute with a "
        "title line. The queries are in a single file, one to a row. To score a run, install the "
        "evaluation tool, give it your ranking and the labels, and read the mean at the end of its "
        "output. Please cite our overview paper if you use these files in research, and write to "
        "the organisers about any mistake that you notice.",
        "manual",
    ),
    ("अपीलार्थी को धारा 302 के अंतर्गत दोषी ठहराया गया। अपील स्वीकार की जाती है।", "Devanagari"),
    ("மேல்முறையீடு அனுமதிக்கப்படுகிறது. தண்டனை ரத்து செய்யப்படுகிறது.", "Tamil"),
    (f"7. Locks.—{SECTION}", "part of an Act"),
]

JUDGMENTS = [
    "List on 12.03.2024. Interim order to continue.",
    f"{TITLE}ORDER\n05.06.2023\nAt request, adjourned to 7 August 2023.",
    f"{TITLE}Access denied to the shop shall be restored. Learned counsel was heard.",
    "Heard learned counsel. The petitioner could not log in, as his password and OTP had lapsed "
    "and the session expired. The portal shall be opened again. The petition is disposed of.",
    "The assessee claimed credit of CGST and SGST on an invoice that lacked the supplier's GSTIN. "
    "The total amount is small. We find no merit in the appeal.",
    f"{TITLE}ORDER\nThe portal says: please log in again. List tomorrow.",
    "Before the Rent Tribunal\nBetween:\n"
    + "".join(f"{n}. Tenant{n} Kumar, Shop No.{n}, Rampur\n" for n in range(40))
    + "ORDER\nList on Monday.",
    f"We have read section 7, which says: “{SECTION}” It does not apply.",
    f"The complaint reads: “दुकान पर ताला लगा दिया और सामान बाहर फेंक दिया”. {REASONS}",
]


def read(text, suffix=".txt", **options):
    data = text if isinstance(text, bytes) else text.encode()
    return read_source(Source("key", "D1", "stamp", 1, suffix, data=data, **options))


@pytest.mark.parametrize(("text", "name"), OTHER, ids=range(len(OTHER)))
@pytest.mark.parametrize("suffix", [".txt", ".html"])
def test_what_is_not_a_judgment_is_named(text, name, suffix):
    with pytest.raises(ReadError, match=name):
        read(text if suffix == ".txt" else text.replace("\n", "<p>"), suffix)


@pytest.mark.parametrize("text", [text for text, _ in OTHER], ids=range(len(OTHER)))
def test_a_user_can_insist(text):
    assert isinstance(read(text, kind="cases")[0], Judgment)


@pytest.mark.parametrize("text", JUDGMENTS, ids=range(len(JUDGMENTS)))
def test_a_short_order_is_a_judgment_whatever_it_is_about(text):
    assert isinstance(read(text)[0], Judgment)


@given(st.sampled_from([text for text, name in OTHER if text.isascii()]))
def test_a_judgment_may_quote_anything(quoted):
    text = f"{TITLE}CORAM:\nJUSTICE A.B. ALPHA\nJUDGMENT\n1. It read:\n{quoted[:600]}\n{REASONS}"
    assert isinstance(
        read(text + "\nLearned counsel agreed. The petition is allowed.")[0], Judgment
    )


def test_a_record_may_be_about_anything_but_may_not_be_a_section_or_a_block_page(tmp_path):
    rows = [
        {"id": "ferries", "text": OTHER[-4][0]},
        {"id": "tagged", "act": "Locks Act", "text": f"Tenant v Landlord\n{REASONS}"},
        {"id": "s7", "act": "Locks Act", "section": "7", "text": SECTION},
        {"id": "blank", "act": "Locks Act", "section": " ", "text": SECTION},
        {"id": "no-act", "section": "8", "title": "Keys", "text": "Keys are to be kept."},
        {"id": "blocked", "text": "Checking your browser before accessing the site."},
    ]
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, rows)))
    report = Collection(tmp_path / "c").add(tmp_path / "a.jsonl")
    causes = {each.source.rpartition("#")[2]: each.cause for each in report.skipped}
    assert (report.added, set(causes)) == (3, {"blank", "no-act", "blocked"})
    assert "its section's number" in causes["blank"] and "name of its Act" in causes["no-act"]


def with_a_broken_font_map(*printed):
    """Each letter is drawn rightly, but copies as the one three places on."""
    table = b"".join(b"<%02x> <%04x> " % (code, code + 3) for code in range(65, 123))
    mapping = (
        b"begincmap 1 begincodespacerange <00> <ff> endcodespacerange "
        b"58 beginbfchar %s endbfchar endcmap" % table
    )
    return pdf(*printed, to_unicode=mapping)


@pytest.mark.skipif(not ocr.find_tesseract(), reason="needs Tesseract")
def test_a_broken_font_is_read_by_ocr():
    assert pages(with_a_broken_font_map(REASONS))[0].split() == REASONS.split()


def test_without_tesseract_a_broken_font_is_named(monkeypatch):
    monkeypatch.setattr(ocr, "find_tesseract", lambda: None)
    with pytest.raises(ReadError, match=r"font whose letters cannot be copied.*install Tesseract"):
        pages(with_a_broken_font_map(REASONS))
    names = "".join(f"{n}. RAM KUMAR S/O MOHAN LAL, RAMPUR\n" for n in range(20))
    assert len(pages(pdf(TITLE + REASONS, names))) == 2


def test_a_page_in_another_script_is_marked_and_a_whole_scan_is_refused(monkeypatch):
    monkeypatch.setattr(ocr, "find_tesseract", lambda: "tesseract")
    monkeypatch.setattr(ocr, "read", lambda image: "afterreff ada es Bfear")
    monkeypatch.setattr(ocr, "other_script", lambda image: "Tamil")
    scan = ("", (1, 1, b"\0"))
    assert pages(pdf(REASONS, scan))[1] == "[Page 2 is in Tamil script, and was not read.]"
    with pytest.raises(ReadError, match="Tamil script"):
        pages(pdf(scan, scan))


@pytest.mark.skipif(not ocr.find_tesseract(), reason="needs Tesseract")
def test_a_real_scan_in_hindi(shared):
    with pytest.raises(ReadError, match="Devanagari"):
        read((shared / "examples/faults/hindi-scan.pdf").read_bytes(), ".pdf", kind="cases")


def test_only_ailas_side_files_are_refused(shared):
    refused = set()
    with zipfile.ZipFile(shared / "data/aila/AILA_2019_dataset.zip") as archive:
        for name in filter(lambda name: name.endswith(".txt"), archive.namelist()):
            try:
                read(archive.read(name))
            except ReadError:
                refused.add(name.rpartition("/")[2])
    labels = {f"relevance_judgments_{each}.txt" for each in ("priorcases", "statutes")}
    assert refused == {"README.txt", "Query_doc.txt", *labels}


def test_what_is_stored_stays_though_it_would_now_be_refused(tmp_path, monkeypatch):
    file, collection = tmp_path / "bill.txt", Collection(tmp_path / "c")
    file.write_text(OTHER[5][0])
    with monkeypatch.context() as earlier:
        earlier.setattr(screening, "screen_file", lambda judgment: None)
        assert collection.add(file).added == 1
    shutil.rmtree(tmp_path / "c/index")
    assert collection.find("reams").total == 1
    file.write_text(OTHER[5][0] + " only")
    assert "--as cases" in collection.add(file).skipped[0].cause
    assert collection.find("reams").total == 1
    assert collection.add(file, kind="cases").updated == 1
    file.write_text(OTHER[5][0] + " in all")
    assert collection.add(file).updated == 1
