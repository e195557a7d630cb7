import pytest
from hypothesis import given
from hypothesis import strategies as st

from nazeer.read.reflow import is_wrapped, reflow

FULL = "The tenant had held the shop for many years when the landlord"


@pytest.mark.parametrize(
    ("ending", "opening", "joint"),
    [
        (" came", "and locked it.", " "),
        (" came.", "He locked it and went away to the next town for the winter.", " "),
        (" came.", "2. He locked it.", "\n"),
        (" said:", "“Go away.”", "\n"),
        (" came; and", "(b) he locked it.", "\n"),
        (" cited Section", "2. He lost.", " "),
        (" was within this clause", "2. He lost.", "\n"),
        (" cited s.", "14. He lost.", " "),
        (" cited sub-section", "(1) of it.", " "),
        (" came in May,", "1990. He locked it.", " "),
        (" came.", "2 He locked it.", "\n"),
    ],
)
def test_after_a_full_line(ending, opening, joint):
    text = f"{FULL} and his\n{FULL}{ending}\n{opening}"
    assert reflow(text) == f"{FULL} and his {FULL}{ending}{joint}{opening}"


@pytest.mark.parametrize(
    ("wrapped", "blocks"),
    [
        (f"{FULL}\ncame.\n{FULL}\nleft.", f"{FULL} came.\n{FULL} left."),
        (f"THE FACTS\n{FULL}\ncame.", f"THE FACTS\n{FULL} came."),
        (f"{FULL}\n\ncame.\n\n\n{FULL}", f"{FULL} came.\n{FULL}"),
        (f"1.\n{FULL}\ncame.\n2.\n{FULL}", f"1. {FULL} came.\n2. {FULL}"),
    ],
)
def test_short_and_blank_lines(wrapped, blocks):
    assert reflow(wrapped) == blocks


@pytest.mark.parametrize(
    ("split", "whole"),
    [
        ("convic-\ntion", "conviction"),
        ("wor-\nship", "worship"),
        ("sub-\nsection", "sub-section"),
        ("sub-\nmitted", "submitted"),
        ("sub-\ntenant", "sub-tenant"),
        ("co-\naccused", "co-accused"),
        ("cross-\nexamination", "cross-examination"),
        ("120-\nB IPC", "120-B IPC"),
        ("PW-\n1", "PW-1"),
        ("Attorney-\nGeneral", "Attorney-General"),
        ("father-\nin-law", "father-in-law"),
        ("blood-\nstained and blood-stained", "blood-stained and blood-stained"),
    ],
)
def test_hyphens(split, whole):
    assert reflow(f"{FULL} {split}") == f"{FULL} {whole}"


@pytest.mark.parametrize(
    ("text", "wrapped"),
    [
        (f"{FULL}\ncame.", True),
        ("A convic-\ntion.", True),
        (f"{FULL} came.\n{FULL} left.", False),
        (f"{FULL * 5}\ncame.", False),
        (f"{FULL} asked for\na) rent\nb) costs", False),
    ],
)
def test_is_wrapped(text, wrapped):
    assert is_wrapped(text, 0) is wrapped


@given(st.text('abAB12.,:-()" \n\n', max_size=200))
def test_only_space_and_hyphens_change(text):
    def kept(words):
        return "".join(words.split()).replace("-", "")

    assert kept(reflow(text)) == kept(text)


@pytest.mark.parametrize(
    ("last", "opening"),
    [
        (f"{FULL} paid 2,000/-", "17. Thus the appeal must be allowed, and the award is enhanced."),
        (f"{FULL} came.", "8 PW1 is the daughter of the tenant, and she saw him lock it."),
    ],
)
def test_a_paragraph_opens_below_a_total_or_with_a_witness(last, opening):
    assert reflow(f"{FULL} and his\n{last}\n{opening}") == f"{FULL} and his {last}\n{opening}"
