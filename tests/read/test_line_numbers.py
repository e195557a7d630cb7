import pytest
from hypothesis import given
from hypothesis import strategies as st
from printing import pdf

from nazeer.read.documents import read_source
from nazeer.read.line_numbers import without_line_numbers
from nazeer.read.sources.source import Source

LINES = [f"The tenant paid {n * 37} rupees on the day, as" for n in range(60)]


def numbered(lines, first, step, place):
    marks = [str(n) if n % step == 0 else "" for n in range(first, first + len(lines))]
    if place == "column":
        return "\n".join([*lines, *filter(None, marks)])
    order = 1 if place == "left" else -1
    return "\n".join(" ".join(pair[::order]).strip() for pair in zip(marks, lines, strict=True))


@pytest.mark.parametrize("place", ["left", "right", "column"])
@given(step=st.sampled_from([1, 5]), height=st.integers(15, 45), restarts=st.booleans())
def test_they_are_taken_out(place, step, height, restarts):
    pages = [LINES[:height], LINES[height:]]
    printed = [
        numbered(pages[0], 1, step, place),
        numbered(pages[1], 1 if restarts else height + 1, step, place),
    ]
    assert without_line_numbers(printed) == ["\n".join(page) for page in pages]


def test_a_list_of_parties_keeps_its_numbers():
    parties = "\n".join(f"{n} Tenant of shop {n}" for n in range(1, 30))
    for pages in ([f"{parties}\n" + "\n".join(LINES)], [parties, *["\n".join(LINES)] * 2]):
        assert without_line_numbers(pages) == pages


def test_a_numbered_copy_reads_as_a_plain_one():
    lines = [
        *("IN THE HIGH COURT OF DELHI AT NEW DELHI", "W.P.(C) 7/2022", "TENANT", "versus"),
        *("LANDLORD", "JUDGMENT", *LINES[:8], "agreed. The petition is allowed."),
    ]
    plain, copy = (
        read_source(Source("key", "D1", "stamp", 1, ".pdf", data=pdf(text)))
        for text in ("\n".join(lines), numbered(lines, 1, 1, "left"))
    )
    assert copy == plain and copy[0].header.title == "TENANT v LANDLORD"
