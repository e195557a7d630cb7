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
        ("one\nthe tenant’s rent".encode("cp1252"), "line 2 is not UTF-8 text; save it again"),
        ("rent".encode("utf-16-le"), "binary data"),
        ("rent".encode("utf-32"), "binary data"),
        (b"\x89PNG\r\n\x1a\n\0\0", "binary data"),
    ],
)
def test_what_is_not_utf8_is_refused_and_never_guessed(data, cause):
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
