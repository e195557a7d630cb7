from nazeer.text.numerals import from_roman, to_roman


def test_numerals_are_written_and_read_back():
    assert [to_roman(n) for n in (4, 14, 49, 399)] == ["IV", "XIV", "XLIX", "CCCXCIX"]
    assert all(from_roman(to_roman(n).lower()) == n for n in range(1, 400))
    assert from_roman("21") == 21
