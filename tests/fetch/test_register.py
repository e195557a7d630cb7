import datetime
import lzma

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from command_line import nazeer

from nazeer import Collection
from nazeer.errors import NazeerError
from nazeer.fetch.register import fetch_register
from nazeer.fetch.update import plan_update

CSV = """title,decision_date,case_id,citation
"QUILLON FERRIES & ORS. versus STATE OF BIHAR",05-03-1950,1950 INSC 7,[1950] 1 S.C.R. 594
OMBERLAY MILLS versus PENDRAGON BANK,not a date,1995 INSC 8,[1995] SUPP. 6 S.C.R. 359
NO CITATION versus NOBODY,01-01-2000,,
"""


def write_listing(server, year, title):
    path = server.folder / f"metadata/parquet/year={year}/metadata.parquet"
    path.parent.mkdir(parents=True, exist_ok=True)
    row = {"title": title, "decision_date": f"02-03-{year}", "case_id": f"{year} INSC 5"}
    row |= {"citation": f"[{year}] 2 S.C.R. 10", "path": "x", "raw_html": "<p>A page</p>"}
    pq.write_table(pa.Table.from_pylist([row]), path)


def test_the_listings_of_all_years_are_fetched_and_a_corrected_row_replaces_the_old(
    server, tmp_path
):
    collection = Collection(tmp_path / "collection")
    write_listing(server, 1999, "QUILLON FERRIES versus STATE OF BIHAR")
    write_listing(server, 2024, "OMBERLAY MILLS versus PENDRAGON BANK")
    fetched = fetch_register(collection, base_url=server.url)
    assert (fetched.added, 1998 in fetched.missing_years) == (2, True)
    assert all("/metadata/parquet/" in path for path, _ in server.requests)
    (found,) = collection.lookup("2024INSC5").authorities
    assert (found.name, found.date) == (
        "Omberlay Mills v. Pendragon Bank",
        datetime.date(2024, 3, 2),
    )
    assert (found.id, found.citations) == (None, ("(2024) 2 SCR 10", "2024 INSC 5"))
    write_listing(server, 2024, "ZORABEL DAIRY versus THISTLEWOOD BANK")
    assert plan_update(collection).register.mirror == server.url
    again = fetch_register(collection, base_url=server.url)
    assert (again.added, again.updated, again.unchanged) == (0, 1, 1)
    assert collection.lookup("Omberlay").authorities == ()
    assert not list(collection.folder.rglob("*.parquet"))


@pytest.mark.parametrize("name", ["listing.csv", "listing.csv.xz"])
def test_a_local_listing(tmp_path, name):
    data = CSV.encode()
    (tmp_path / name).write_bytes(lzma.compress(data) if name.endswith("xz") else data)
    place = tmp_path / "collection"
    code, out, err = nazeer("fetch", "register", "--from", tmp_path / name, "--collection", place)
    assert (code, "2 added" in out, "Left out 1 row" in err) == (0, True, True)
    assert Collection(place).show("[1950] S.C.R. 594").name == "Quillon Ferries v. State of Bihar"
    assert Collection(place).show("Omberlay Mills").year == 1995


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("absent.csv", None),
        ("other.csv", b"id,amount\n1,2\n"),
        ("empty.csv", b""),
        ("cut.csv.xz", lzma.compress(CSV.encode())[:60]),
        ("plain.csv.xz", CSV.encode()),
        ("plain.csv.gz", CSV.encode()),
        ("plain.csv.zst", CSV.encode()),
        ("broken.parquet", b"PAR1"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_bad_listing_is_named_and_changes_nothing(tmp_path, name, data):
    if data is not None:
        (tmp_path / name).write_bytes(data)
    collection = Collection(tmp_path / "collection")
    with pytest.raises(NazeerError, match=name):
        fetch_register(collection, tmp_path / name)
    assert not collection.exists()


def test_the_letters_of_a_reports_margin_are_no_part_of_a_title(server, tmp_path):
    collection = Collection(tmp_path / "collection")
    write_listing(server, 2024, "G H OMBERLAY MILLS versus PENDRAGON BANK")
    fetch_register(collection, base_url=server.url)
    assert collection.show("2024 INSC 5").name == "Omberlay Mills v. Pendragon Bank"
