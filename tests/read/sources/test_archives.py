import bz2
import gzip
import io
import lzma
import random
import zipfile

import pytest
import zstandard
from hypothesis import given
from hypothesis import strategies as st
from packing import Pipe, inside, outline, tar_of, zip_of

from nazeer.read import limits
from nazeer.read.sources.archives import DAMAGED
from nazeer.read.sources.contents import sources_in
from nazeer.read.sources.options import Options
from nazeer.read.sources.source import Source

FILES = {"a/1.txt": b"one", "b/1.txt": b"two"}
LARGE = {f"{n}.txt": random.Random(n).randbytes(150_000).hex().encode() for n in range(4)}
PACKERS = {
    "x.zip": zip_of,
    "stored.ZIP": lambda files: zip_of(files, zipfile.ZIP_STORED),
    "streamed.zip": lambda files: zip_of(files, file=Pipe()),
    "x.tar": tar_of,
    "x.tgz": lambda files: gzip.compress(tar_of(files), 1),
    "misnamed.tar": lambda files: gzip.compress(tar_of(files), 1),
    "x.tar.bz2": lambda files: bz2.compress(tar_of(files), 1),
    "x.tar.xz": lambda files: lzma.compress(tar_of(files), preset=0),
    "x.tar.zst": lambda files: zstandard.compress(tar_of(files)),
}


@pytest.mark.parametrize("name", PACKERS)
def test_members_are_read_from_a_stream_that_cannot_seek(name):
    found = list(sources_in(name, "key", Pipe(PACKERS[name](FILES)), Options()))
    assert [(each.key, each.id, each.data) for each in found] == [
        ("key!/a/1.txt", "1", b"one"),
        ("key!/b/1.txt", "1", b"two"),
    ]


@pytest.mark.parametrize("name", PACKERS)
def test_an_archive_cut_short_gives_its_whole_members_and_says_so(name):
    data = PACKERS[name](LARGE)
    found = inside(name, data[: len(data) * 7 // 10])
    assert [each.data for each in found if isinstance(each, Source)] == [*LARGE.values()][:2]
    assert (found[-1].source, found[-1].cause) == (name, DAMAGED)


def test_a_tar_cut_between_members_is_noticed():
    assert outline(inside("x.tar", tar_of(FILES)[:1024])) == ["1", DAMAGED]


def test_a_damaged_member_does_not_stop_the_rest():
    data = zip_of(FILES, zipfile.ZIP_STORED).replace(b"one", b"eno")
    assert outline(inside("x.zip", data)) == [DAMAGED, "1"]


def test_a_password_is_named():
    data = bytearray(zip_of({"1.txt": b"one"}))
    data[data.index(b"PK\1\2") + 8] |= 1
    assert "password" in inside("x.zip", data)[0].cause


def test_compressed_files_joined_end_to_end():
    data = zstandard.compress(b"one ") + zstandard.compress(b"two")
    assert inside("1.txt.zst", data)[0].data == b"one two"
    assert outline(inside("1.txt.zst", data[:-2])) == [DAMAGED]


def test_nesting_and_its_limit():
    data = zip_of({"in.tar": tar_of({"in.zip": zip_of({"C1.txt.gz": gzip.compress(b"one")})})})
    (source,) = inside("x.zip", data)
    assert (source.key, source.id) == ("x.zip!/in.tar!/in.zip!/C1.txt.gz", "C1")
    for _ in range(limits.NESTING):
        data = zip_of({"x.zip": data})
    assert "nested over the limit" in inside("x.zip", data)[0].cause


def test_expansion_is_limited(monkeypatch):
    monkeypatch.setattr(limits, "FREE_EXPANSION", 10_000)
    blank = b" " * 5_000_000
    refused, kept = inside("x.zip", zip_of({"big.pdf": blank, "1.txt": b"one"}))
    assert ("200 times" in refused.cause, kept.id) == (True, "1")
    (refused,) = inside("x.tar.bz2", bz2.compress(tar_of({"big.jpg": blank[:1_000_000]})))
    assert "200 times" in refused.cause


def test_a_member_over_the_size_limit_does_not_stop_the_rest(monkeypatch):
    monkeypatch.setattr(limits, "TEXT_BYTES", 5)
    refused, kept = inside("x.tar", tar_of({"0.txt": b"too long", "1.txt": b"one"}))
    assert ("too large" in refused.cause, kept.id) == (True, "1")


def test_odd_names_lose_nothing_and_write_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = ["./1.txt", "1.txt", "../2.txt", "a\\3.txt", "\udce9.txt", "__MACOSX/4.txt", "._5.txt"]
    found = inside("x.tar", tar_of([(name, b"text") for name in names]))
    assert outline(found) == ["1", "1", "2", "3", "\\udce9"]
    assert len({each.key for each in found}) == 5
    assert not [*tmp_path.iterdir()]


@given(st.sampled_from(sorted(PACKERS)), st.lists(st.tuples(st.integers(0), st.integers(0, 255))))
def test_damage_anywhere_is_reported_rather_than_raised(name, changes):
    data = bytearray(PACKERS[name](FILES))
    for at, byte in changes:
        data[at % len(data)] = byte
    assert inside(name, data)


@pytest.mark.parametrize("method", [zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_member_that_lies_about_its_size_is_never_unpacked_whole(monkeypatch, method):
    monkeypatch.setattr(limits, "FREE_EXPANSION", 1000)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        archive.writestr("true.txt", "Rent.")
        archive.writestr("false.txt", bytes(1 << 23))
        archive.getinfo("false.txt").file_size = 10
    true, false = inside("x.zip", packed.getvalue())
    assert true.data == b"Rent."
    assert ("limit" if method == zipfile.ZIP_BZIP2 else "damaged") in false.cause
