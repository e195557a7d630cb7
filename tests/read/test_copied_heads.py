import pytest

from nazeer.read.copied_heads import without_copied_heads
from nazeer.read.page_headers import without_page_headers

OPENINGS = ["ferry", "toll", "oar", "river", "bank", "rope", "boat", "pier"]


def pages(head):
    """Each breaks off in mid-sentence, before the next one's head."""
    bodies = [f"{word} was seen. " + "It was paid for. " * 60 + f"The {word}" for word in OPENINGS]
    heads = [head.format(page) for page in range(1, len(bodies) + 1)]
    return bodies, " ".join(f"{a} {b}" for a, b in zip(heads, bodies, strict=True))


@pytest.mark.parametrize("head", ["{} FA_12_2018", "Appeal No. 7/19 {} of 8", "- {} -"])
def test_heads_leave_the_sentences(head):
    bodies, text = pages(head)
    assert without_copied_heads(text).split() == " ".join([head.format(1), *bodies]).split()


def test_prose_that_counts_up_stays():
    _, text = pages("Then witness {} said that")
    assert without_copied_heads(text) == text


def test_raised_letters_stay_with_their_number():
    assert without_page_headers(["It was heard on 21\nst May."]) == ["It was heard on 21st May."]
