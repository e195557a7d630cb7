from nazeer.ingest.supplied import from_format_1
from nazeer.read.documents import read_again
from nazeer.records import Header, Judgment

HEAD = "Supreme Court of India\nTenant vs Landlord on 12 March, 1962\nBench: B Sinha, K S Rao\n"
BENCH = ("B.P. Sinha", "K. Subba Rao")


def migrated(judges, source="/cases/a.txt"):
    stored = Judgment("a", f"{HEAD}JUDGMENT\n1. Rent.", Header(judges=judges), len(HEAD))
    return read_again(stored, from_format_1(stored, source, "").fields).header.judges


def test_judges_that_format_1_parsed_are_read_again():
    assert migrated(("B Sinha", "K S Rao")) == BENCH


def test_judges_that_the_user_gave_are_kept():
    assert migrated(("A. Alpha",)) == ("A. Alpha",)


def test_a_listings_author_gives_way_to_the_whole_bench():
    source = "/downloads/data/tar/year=1962/english/english.tar/a_EN.pdf"
    assert migrated(("BHUVNESHWAR PRASAD SINHA",), source) == BENCH
