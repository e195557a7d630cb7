import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nazeer.errors import ReadError
from nazeer.read import limits, text
from nazeer.read.text import decode, read_text, stream_lines

PROSE = "“₹500” धारा 420 — cheating\nA second line\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_marks_and_line_ends_change_nothing(monkeypatch, encoding, end):
    data = ("\ufeff" + PROSE.replace("\n", end)).encode(encoding)
    assert decode(data) == PROSE
    monkeypatch.setattr(text, "_CHUNK", 1)
    assert list(stream_lines(io.BytesIO(data))) == PROSE.splitlines(keepends=True)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("the tenant’s rent ₹".encode()[:-1], "save it as UTF-8"),
        ("It held “no toll is due”.".encode("mac_roman"), "save it as UTF-8"),
        ("धारा ".encode() + "tenant’s".encode("cp1252"), "save it as UTF-8"),
        (b"rent \x81\x8d\x90", "save it as UTF-8"),
        (PROSE.encode("utf-16")[:-1], "binary data"),
        ("rent".encode("utf-16-le"), "binary data"),
        (b"\x89PNG\r\n\x1a\n\0\0", "binary data"),
    ],
)
def test_what_would_come_out_garbled_is_refused(data, cause):
    with pytest.raises(ReadError, match=cause):
        decode(data)


def test_a_stray_null_is_dropped():
    assert decode((PROSE * 2 + "\0").encode()) == PROSE * 2


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(ReadError, match=r"gone\.txt: no such file"):
        read_text(tmp_path / "gone.txt")


def test_an_endless_line_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "TEXT_BYTES", 100)
    with pytest.raises(ReadError, match="too large"):
        list(stream_lines(io.BytesIO(b"a" * 200)))


@given(st.text("aé₹\r\n"), st.integers(1, 5))
def test_a_stream_gives_the_same_text_wherever_it_is_cut(sample, size):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(text, "_CHUNK", size)
        assert "".join(stream_lines(io.BytesIO(sample.encode()))) == decode(sample.encode())


@pytest.mark.parametrize("sample", ["the tenant’s rent", "“Café” – § 302…", "£5\xa0½", "é"])
def test_windows_1252_is_read(sample):
    assert decode(sample.encode("cp1252")) == sample


@pytest.mark.parametrize("data", [b"", b"\xef\xbb\xbf"])
def test_no_text_is_no_fault(data):
    assert decode(data) == ""


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\ufeff")))
def test_utf8_is_never_misread(sample):
    assert decode(sample.encode()) == sample
