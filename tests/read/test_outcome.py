import pytest
from hypothesis import given
from hypothesis import strategies as st

from nazeer.read.outcome import outcome

FACTS = "1. The suit was dismissed, and the High Court allowed the tenant's appeal.\n"
ORDERS = [
    ("The appeal is, accordingly, allowed.", "allowed"),
    ("We, therefore, dismiss these appeals with costs.", "dismissed"),
    ("The petition fails.", "dismissed"),
    ("The appeal stands allowed in part.", "partly allowed"),
    ("The appeals are allowed to the extent indicated above.", "partly allowed"),
    ("The appeal is allowed and the writ petition stands dismissed.", "allowed"),
    ("The appeal is disposed of in these terms.", "disposed of"),
    ("Appeal No. 1 of 1990 is allowed and Appeal No. 2 of 1990 is dismissed.", "mixed"),
    ("The papers be placed before a larger bench.", "referred"),
    ("The petition is dismissed as withdrawn.", "withdrawn"),
    ("The rule is made absolute.", "allowed"),
    ("We set aside the impugned order.", "allowed"),
]


@pytest.mark.parametrize(("order", "kind"), ORDERS)
def test_the_order_and_its_sentence(order, kind):
    text = f"{FACTS}2. That is the law. {order} Pending applications, if any, are dismissed."
    found = outcome(text)
    assert (found.kind, text[found.start : found.end]) == (kind, order)


@pytest.mark.parametrize(
    "words",
    [
        "List the matter next week.",
        "In default of payment the appeal shall stand dismissed.",
        "The appeal cannot be allowed to linger.",
        "I would dismiss the appeal.",
        "The challenge in this case cannot, therefore, be accepted.",
        "The Collector shall dispose of the application within a month.",
        "The contention in this appeal is rejected.",
    ],
)
def test_what_is_no_order(words):
    assert outcome(FACTS + words) is None


def test_a_dissent_that_comes_last_does_not_decide():
    signed = "The appeal is allowed.\n……J.\n(A. ALPHA)\n……J.\n(C. BETA)\n"
    dissent = FACTS * 9 + "I am unable to agree. The appeal is dismissed.\n"
    assert outcome(f"{FACTS}{signed}{dissent}……J.\n(D. GAMMA)").kind == "allowed"
    assert outcome(f"{dissent}A.B. Appeal allowed.").kind == "allowed"


def test_the_courts_words_outweigh_a_reporters_slip():
    assert outcome(f"{FACTS}2. We allow the appeal.\nAppeal dismissed").kind == "allowed"


@given(st.lists(st.sampled_from([order for order, _ in ORDERS]) | st.text(max_size=9), max_size=6))
def test_the_span_is_within_the_body(parts):
    text = FACTS + " ".join(parts)
    if found := outcome(text, len(FACTS)):
        assert len(FACTS) <= found.start < found.end <= len(text)


REASONS = "The ferry was seized for unpaid tolls, and we think that this was wrong. " * 70
DISSENT = (
    f"\nBETA, J. (dissenting)\n{'The toll was due. ' * 300}In my view, the appeal is dismissed."
)


@pytest.mark.parametrize(
    ("ending", "kind"),
    [
        (f"We allow the appeal.{DISSENT}", "allowed"),
        (
            f"We allow the appeal.{DISSENT.replace('In my view, the', 'I agree with none. The')}",
            "allowed",
        ),
        (
            "These are our conclusions. The Registry shall take steps for placing the matters "
            f"before an appropriate Bench.{DISSENT}",
            "answered",
        ),
        (
            f"It fails.{DISSENT} In accordance with the opinion of the majority, the appeal is "
            "allowed and the respondent's application for a writ is dismissed.",
            "allowed",
        ),
    ],
    ids=["my view", "plain", "sent back", "by the court"],
)
def test_a_dissent_at_the_end_does_not_give_the_outcome(ending, kind):
    assert outcome(f"ALPHA, J.\n{REASONS}{ending}").kind == kind
