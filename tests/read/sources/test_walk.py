import os

import pytest
from packing import outline, parquet_of, tar_of, write, zip_of
from systems import posix_only

from nazeer.errors import ReadError, UsageError
from nazeer.read import limits
from nazeer.read.sources.walk import walk

BEIR = {
    "set/corpus.jsonl": b'{"_id": "d1", "title": "Alpha v Beta", "text": "one"}',
    "set/queries.jsonl": b'{"_id": "q1", "text": "rent"}',
    "set/qrels/test.tsv": b"query-id\tcorpus-id\tscore\nq1\td1\t1",
}


def test_a_folder_is_walked_in_order_and_nothing_is_read(tmp_path):
    write(tmp_path, {"b/1.PDF": "two", "a/1.pdf": "one", "A v. B.txt": "three"})
    found = list(walk([tmp_path, tmp_path / "b/../a", str(tmp_path / "a/1.pdf")]))
    assert [(each.key, each.id, each.suffix, each.data) for each in found] == [
        (str(tmp_path / "A v. B.txt"), "A v. B", ".txt", None),
        (str(tmp_path / "a/1.pdf"), "1", ".pdf", None),
        (str(tmp_path / "b/1.PDF"), "1", ".pdf", None),
    ]


@posix_only
def test_what_is_not_the_users_is_passed_over(tmp_path):
    clutter = [".DS_Store", ".git/a.txt", "__MACOSX/a.txt", "~$a.docx", "Thumbs.db", "1_files/a.js"]
    clutter += ["held/collection.sqlite", "held/index/a.json", "../neighbour.txt"]
    folder = write(tmp_path / "in", dict.fromkeys(["1.html", "sub/2.txt", *clutter], "text"))
    (folder / "sub/loop").symlink_to(folder)
    (folder / "sub/up").symlink_to(tmp_path)
    assert outline(walk([folder])) == ["1", "2"]


@posix_only
def test_what_cannot_be_read_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "TEXT_BYTES", 5)
    write(tmp_path, {"a.doc": "text", "b": "text", "c.zip": "", "d.txt": "too long"})
    (tmp_path / "e.txt").symlink_to("gone")
    (tmp_path / "f.txt").symlink_to("f.txt")
    os.mkfifo(tmp_path / "g.txt")
    causes = ["save it as DOCX", "no suffix", "empty", "too large", "no such", "links", "ordinary"]
    for skipped, cause in zip(walk([tmp_path]), causes, strict=True):
        assert cause in skipped.cause


def test_an_empty_folder_says_so(tmp_path):
    assert outline(walk([tmp_path])) == ["the folder holds no documents"]


@pytest.mark.parametrize("path", ["gone", ""])
def test_a_missing_path_raises_at_once(tmp_path, path):
    with pytest.raises(ReadError, match="no such file"):
        walk([tmp_path, path])


@pytest.mark.parametrize("options", [{"kind": "cases", "act": "IPC"}, {"kind": "x"}, {"act": " "}])
def test_wrong_options(tmp_path, options):
    with pytest.raises(UsageError):
        walk([tmp_path], **options)


def test_the_stamp_follows_the_content_and_what_is_supplied_stands_apart(tmp_path):
    write(tmp_path, {"1.txt": "one", "a.csv": "id,court\n1,A"})
    (plain,) = walk([tmp_path / "1.txt"])
    (told,) = walk([tmp_path / "1.txt"], act="IPC", metadata=tmp_path / "a.csv")
    assert told.stamp == plain.stamp
    assert (told.metadata, told.kind, told.act) == ({"court": "A"}, "statutes", "IPC")
    write(tmp_path, {"1.txt": "two"})
    os.utime(tmp_path / "1.txt", (1, 1))
    assert next(walk([tmp_path / "1.txt"])).stamp != plain.stamp


def test_a_member_is_stamped_by_its_own_content(tmp_path):
    before = list(walk([write(tmp_path, {"x.zip": zip_of({"1.txt": "one", "2.txt": "two"})})]))
    after = list(walk([write(tmp_path, {"x.zip": zip_of({"1.txt": "one", "2.txt": "owt"})})]))
    assert [a.stamp == b.stamp for a, b in zip(before, after, strict=True)] == [True, False]


@pytest.mark.parametrize("files", [BEIR, {"set.zip": zip_of(BEIR)}])
def test_beir_queries_and_labels_are_not_documents(tmp_path, files):
    (source,) = walk([write(tmp_path, files)])
    assert (source.id, source.fields) == ("d1", {"title": "Alpha v Beta"})


SUPREME = {
    "title": "TENANT versus LANDLORD",
    "description": "An excerpt",
    "judge": "A. ALPHA, B. BETA",
    "citation": "[2020] 1 S.C.R. 5",
    "case_id": "2020 INSC 7",
    "decision_date": "05-03-2020",
    "court": "Supreme Court of India",
    "path": "2020_1_5_9",
}


@pytest.mark.parametrize(
    ("archive", "listing"),
    [
        ("data/tar/year=2020/english/english.tar", "metadata/parquet/year=2020/metadata.parquet"),
        ("english.tar", "metadata.parquet"),
    ],
)
def test_the_supreme_court_bulk_set(tmp_path, archive, listing):
    files = {
        archive: tar_of({"2020_1_5_9_EN.pdf": b"one"}),
        listing: parquet_of([SUPREME]),
        "data/tar/year=2020/english/english.index.json": "{}",
        "data/tar/year=2020/regional/regional.tar": tar_of({"2020_1_5_9_HIN.pdf": b"one"}),
    }
    (source,) = walk([write(tmp_path, files)])
    assert source.fields == {
        "title": "TENANT versus LANDLORD",
        "court": "Supreme Court of India",
        "date": "2020-03-05",
        "some_judges": "A. ALPHA, B. BETA",
        "citations": "[2020] 1 S.C.R. 5; 2020 INSC 7",
    }
    assert list(walk([tmp_path / archive])) == [source]
    moved = (tmp_path / listing).rename(tmp_path / "list.parquet")
    (described,) = walk([tmp_path / archive], metadata=moved)
    assert (described.id, described.fields) == (source.id, source.fields)
    assert "give it as --metadata" in next(walk([moved])).cause


def test_a_bulk_set_in_one_archive_keeps_its_metadata(tmp_path):
    data = {"b/data/tar/year=2020/english/english.tar": tar_of({"2020_1_5_9_EN.pdf": b"one"})}
    listing = {"b/metadata/parquet/year=2020/metadata.parquet": parquet_of([SUPREME])}
    write(tmp_path, {"a.zip": zip_of(data | listing), "b.tar": tar_of(listing | data)})
    assert [each.fields["date"] for each in walk([tmp_path])] == ["2020-03-05"] * 2
    _, late = walk([write(tmp_path, {"c.tar": tar_of(data | listing)}) / "c.tar"])
    assert "comes after its judgments" in late.cause


def test_records_are_not_taken_for_a_listing(tmp_path):
    write(tmp_path, {"metadata.parquet": parquet_of([SUPREME | {"id": "a", "text": "one"}])})
    assert outline(walk([tmp_path])) == ["a"]


def test_the_high_court_bulk_set(tmp_path):
    part = "year=2020/court=7_26/bench=one"
    row = {
        "title": "CRL.A./12/2019 of TENANT Vs LANDLORD",
        "pdf_link": "court/orders/AB01_1_2020-03-05.pdf",
        "decision_date": "not known",
        "court_name": "High Court of Delhi",
    }
    files = {
        f"data/tar/{part}/data.tar": tar_of({"AB01_1_2020-03-05.pdf": b"one", "B.pdf": b"two"}),
        f"metadata/parquet/{part}/metadata.parquet": parquet_of([row]),
    }
    assert [source.fields for source in walk([write(tmp_path, files)])] == [
        {
            "title": "TENANT Vs LANDLORD",
            "case_number": "CRL.A./12/2019",
            "court": "Delhi High Court",
        },
        {},
    ]
    write(tmp_path, {f"metadata/parquet/{part}/metadata.parquet": "cut"})
    assert outline(walk([tmp_path]))[1:] == ["B", "not a Parquet file, or damaged"]


def test_the_whole_bench_is_taken_from_the_listings_html(tmp_path):
    html = '<br><strong>Coram : A. ALPHA<sup data-tooltip="Author">*</sup>, C. GAMMA</strong><br>'
    files = {
        "english.tar": tar_of({"2020_1_5_9_EN.pdf": b"one"}),
        "metadata.parquet": parquet_of([SUPREME | {"judge": "A. ALPHA", "raw_html": html}]),
    }
    (source,) = walk([write(tmp_path, files)])
    assert source.fields["judges"] == "A. ALPHA, C. GAMMA"
