import pytest
from hypothesis import given
from hypothesis import strategies as st

from nazeer.read.paragraphs import numbering, paragraphs


def text_of(plan):
    """Each word opens a line: "-" with no number, and with ":" leading into the next."""
    return "\n".join(
        f"{word.strip(':-')} The court so held{':' if word[-1] == ':' else '.'}".lstrip()
        for word in plan.split()
    )


@pytest.mark.parametrize(
    ("plan", "lines"),
    [
        ("1. 2. 3.", "0 1 2"),
        ("- 2. 3.", "1 2"),
        ("1. 2. 4. 5.", "0 1 2 3"),
        ("1. 2. 2. 3.", "0 1 2 3"),
        ("1. 2.: 1. 2. 3. 4. 5. 3. 4.", "0 1 7 8"),
        ("1. 2.: 1. 2. 3. 4.", "0 1 4 5"),
        ("1. 2.: 1. 2. 3. 3. 4.", "0 1 5 6"),
        ("1. 2.: 302. 3.", "0 1 3"),
        ('1. 2.: "3. 4. 3. 4.', "0 1 4 5"),
        ("1. 2.: 3. 4. 3. 4.", "0 1 4 5"),
        ("1. 2.: 3. 3.", "0 1 3"),
        ("1. 2.: 23. 24. 25.", "0 1"),
        ('1. 2.: "23. 24. 28. 3.', "0 1 5"),
        ("1. 2. 4. 5. 6.: 3. 7.", "0 1 2 3 4 6"),
        ("1. 2. 3. - 1. 2.", "0 1 2 4 5"),
        ("1. 2. 1990. 3.", "0 1 3"),
        ("1. 2. 2.1 2.2. 5.1 3.", "0 1 2 3 5"),
        ("1. 2. 12.3.1990 3.", "0 1 3"),
        (r"1\. 2\.", "0 1"),
        ("1) 2): (1) (2) (3) 3)", "0 1 5"),
        ("[1] [2] [3]", "0 1 2"),
        ("1 2: 14. 15. 16. 3 4", "0 1 5 6"),
        ("- - - - -: 1. 2. - - - - - -", ""),
        ("-: (1) (2) - -", ""),
        ("- - -", ""),
    ],
)
def test_which_lines_open_a_paragraph(plan, lines):
    text = text_of(plan)
    assert [text.count("\n", 0, at) for at, _ in numbering(text)] == list(map(int, lines.split()))


def test_unnumbered_lines_continue_the_paragraph_above():
    text = "Title\nLeave granted.\n\n 1. It reads:\n“No one may.”\n\n2. Allowed.\n"
    assert [(each.number, each.text) for each in paragraphs(text, 6)] == [
        (None, "Leave granted."),
        ("1", "1. It reads:\n“No one may.”"),
        ("2", "2. Allowed."),
    ]


def test_a_headnotes_points_are_not_paragraph_numbers():
    text = "HEADNOTE:\n1. Held.\n2. Held.\nJUDGMENT:\n" + text_of("1. 2. 3.")
    assert [each.number for each in paragraphs(text)] == [None] * 4 + ["1", "2", "3"]


def test_footnotes_are_not_paragraph_numbers():
    assert numbering("The Act[1] and Rules[2] apply.\n[1] Rent Act\n[2] Rent Rules") == []


@given(st.text('12345.)( "\n\n\n:aB', max_size=80), st.integers(0, 10))
def test_paragraphs_cover_the_body_exactly_once(text, start):
    found = paragraphs(text, start)
    assert all(each.text and text[each.start : each.end] == each.text for each in found)
    assert "".join("".join(each.text for each in found).split()) == "".join(text[start:].split())


def test_a_quotation_that_follows_on_and_then_leaps_stays_in_its_paragraph():
    numbers = [1, 2, 3, 4, 5, 152, 153, 154, 4, 5, 6]
    text = "\n".join(f"{number}. The tenant was locked out of the shop." for number in numbers)
    found = paragraphs(text)
    assert [each.number for each in found] == list("123456")
    assert "154. The tenant" in found[2].text


def test_a_count_that_leaps_is_kept_if_it_goes_on_after_a_quotation():
    numbers = [1, 2, 3, 4, 78, 79, 80, 3, 4, 81, 82]
    text = "\n".join(f"{number}. The tenant was locked out of the shop." for number in numbers)
    assert [int(each.number) for each in paragraphs(text)] == [1, 2, 3, 4, 78, 79, 80, 81, 82]


def test_a_number_in_another_style_fills_a_gap():
    numbers = ["1.", "2.", "3.", "4", "5)", "6.", "7."]
    text = "\n".join(f"{number} The tenant was locked out of the shop." for number in numbers)
    assert [each.number for each in paragraphs(text)] == list("1234567")


def test_an_order_quoted_in_the_first_paragraph_does_not_set_the_style():
    numbers = ["1", "1.", "2.", "3.", "4.", "2", "3", "4", "5", "6"]
    text = "\n".join(f"{number} The tenant was locked out of the shop." for number in numbers)
    found = paragraphs(text)
    assert [each.number for each in found] == list("123456")
    assert found[0].text.count("\n") == 4
