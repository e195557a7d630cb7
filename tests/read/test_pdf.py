import re
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import date, datetime
from pathlib import Path

import pytest
from printing import pdf, picture

from nazeer.errors import ReadError
from nazeer.read import ocr
from nazeer.read.formats import extract
from nazeer.read.judgment import read_judgment
from nazeer.read.pdf import pages

LOCKED_OUT = "The tenant was locked out of the shop."
LET_IN = "The landlord must hand back the keys."
LONG = "\n".join(
    f"The {n}th witness said that the shop was locked all that week." for n in range(4, 20)
)
needs_tesseract = pytest.mark.skipif(not ocr.find_tesseract(), reason="needs Tesseract")


def test_pages_are_raw_and_extract_rebuilds_them():
    first = (
        "Page 1 of 2\n1. The tenant had held the shop for years before his convic-\ntion, and the"
    )
    second = "Page 2 of 2\nlandlord locked it.\n2. Allowed."
    assert pages(pdf(first, second)) == [first, second]
    assert extract(".PDF", pdf(first, second)) == (
        "1. The tenant had held the shop for years before his conviction, and the landlord "
        "locked it.\n2. Allowed."
    )


def test_threads_can_read_at_once():
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(pages, [pdf(LONG)] * 16)) == [[LONG]] * 16


ENCRYPTED = b"/Encrypt<</Filter/Standard/V 1/R 2/P -1/O<%s>/U<%s>>>" % (b"11" * 32, b"22" * 32)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (pdf(""), "empty"),
        (b"<!DOCTYPE html><title>Just a moment...</title>", "HTML web page"),
        (b"Tenant v Landlord", "not a PDF"),
        (pdf(LONG)[:200], "damaged"),
        (pdf(LONG, trailer=ENCRYPTED), "encrypted"),
        (pdf("Access Denied\nYou have no permission."), "block page"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_pdf_is_refused_with_its_cause(data, cause):
    with pytest.raises(ReadError, match=cause):
        extract(".pdf", data)


@needs_tesseract
def test_a_stamp_does_not_hide_a_scan():
    scan = pdf(
        ("Certified copy, page 1", picture(LOCKED_OUT)), ("Certified copy, page 2", picture(LET_IN))
    )
    assert extract(".pdf", scan).split() == f"{LOCKED_OUT} {LET_IN}".split()


@needs_tesseract
def test_a_scan_that_is_upside_down():
    width, height, grey = picture(LONG)
    assert pages(pdf(("", (width, height, grey[::-1]))))[0].split()[:8] == LONG.split()[:8]


@needs_tesseract
def test_a_scanned_page_among_typed_ones():
    assert pages(pdf(LONG, ("", picture(LET_IN)))) == [LONG, LET_IN]


@pytest.mark.parametrize("typed", [(), (LONG,)])
def test_a_scan_without_tesseract_names_it(monkeypatch, tmp_path, typed):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(ocr, "_USUAL_FOLDERS", {})
    with pytest.raises(ReadError, match="install Tesseract"):
        pages(pdf(*typed, ("Certified copy, page 1", picture(LET_IN))))


@needs_tesseract
def test_tesseract_is_found_where_it_installs(monkeypatch, tmp_path):
    monkeypatch.setattr(
        ocr, "_USUAL_FOLDERS", {sys.platform: [str(Path(ocr.find_tesseract()).parent)]}
    )
    monkeypatch.setenv("PATH", str(tmp_path))
    assert pages(pdf(("", picture(LET_IN)))) == [LET_IN]


FURNITURE = re.compile(
    r"Page \d+ of \d+|\d \| Page|Indian Kanoon|indiankanoon|Signature Not|^\d+$|^PART [A-Z]$"
    r"| vs .{0,60} on \d+ \w+, \d{4}$|[\f\r\ufffe\ufb00-\ufb06]",
    re.M,
)
# File, date, a word of the first party, a word of the second, and the neutral citation's number.
COURT_COPIES = """
1 2024-01-02 kanwar gejo 1; 140 2024-02-22 vikas uttar 261;
182 2024-03-07 jagjit bureau 185; 223 2024-03-20 satyanand union 236;
265 2024-04-08 karim laskar 282; 306 2024-04-19 babu karnataka 320;
348 2024-05-01 union asket 409; 39 2024-01-12 rajaseekaran union 37;
430 2024-05-17 rajesh anand 444; 472 2024-07-09 muthyala union 499;
513 2024-07-16 meghalaya sailo 537; 555 2024-08-02 vanshika union 568;
597 2024-08-22 girish uttar 617; 638 2024-09-05 gupta dogra 705;
68 2024-01-29 jain singh 67; 720 2024-09-27 sanjay uttar 745;
762 2024-10-18 asim bengal 794; 803 2024-11-05 noida manish 839;
845 2024-11-19 haryana amin 875; 887 2024-11-28 suresh uttarakhand 907;
96 2024-02-07 kishore punjab 91; 11 2025-02-24 grid assistant;
13 2025-02-21 maruti deputy; 15 2025-02-18 bansal deputy;
17 2025-02-13 commissioner expeditors; 18 2025-02-07 legacy deputy;
3 2025-03-11 vodafone deputy; 6 2025-03-07 pcit beam;
9 2025-03-03 commissioner dairy
"""


def read(path):
    judgment = read_judgment(path.stem, extract(".pdf", path.read_bytes()))
    assert FURNITURE.findall(judgment.text, judgment.body) == [], path
    return judgment.header


@pytest.mark.parametrize("row", [row.strip() for row in COURT_COPIES.split(";")])
def test_the_courts_own_pdfs(shared, row):
    name, day, first, second, *number = row.split()
    folder = "supreme-court-2024" if number else "delhi-high-court"
    header = read(shared / f"data/judgments/{folder}/{name}.pdf")
    assert re.search(f"{first}.* v .*{second}", header.title.lower())
    assert header.court == ("Supreme Court of India" if number else "Delhi High Court")
    assert header.date == date.fromisoformat(day)
    assert header.citations == tuple(f"2024 INSC {each}" for each in number)
    assert len(header.judges) >= 2


def test_indian_kanoons_pdfs(shared):
    paths = list((shared / "data/judgments/indian-kanoon").glob("*.pdf"))
    assert len(paths) == 25
    for path in paths:
        header = read(path)
        title, day = path.stem.replace("M-S", "M/S").rsplit(" on ", 1)
        assert re.fullmatch(re.escape(title).replace(r"\ \.\.\.", ".*"), header.title)
        assert header.court == "Supreme Court of India"
        # The publisher dates one judgment of 2014 to 1947.
        assert header.date == datetime.strptime(day.replace("1947", "2014"), "%d %B, %Y").date()
        printed = re.search(
            r"Equivalent citations: .*?(\d+)(?: SC)?(?:,|\n)", pages(path.read_bytes())[0]
        )
        assert not printed or header.citations[0].endswith(f" {printed[1]}")


def test_failed_downloads(shared):
    for path in (shared / "data/judgments/failed-downloads").iterdir():
        with pytest.raises(ReadError, match=r"empty|block"):
            extract(".pdf", path.read_bytes())
