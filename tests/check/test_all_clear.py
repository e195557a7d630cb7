"""Nothing that a reader would take for a quotation or a citation passes in silence."""

import pytest
from drafting import FERRY, MADE_UP, RULE, SECOND, problems
from writing import collect

INVENTED = f"{MADE_UP.capitalize()}."
WRAPPED = MADE_UP.replace(" ", "\n", 1)


@pytest.mark.parametrize(
    ("draft", "expected"),
    [
        (f"In {FERRY} the Court observed\n\t{INVENTED}", ("quotation", "correct")),
        (f"{FERRY} held as under:\n“{SECOND}.”\n“{INVENTED}”", ("quotation", "correct")),
        (f"{FERRY} held that ‘{WRAPPED}’.", ("quotation", "correct")),
        (f'{FERRY} held " {MADE_UP} ".', ("quotation", "correct")),
        (f"{FERRY} held ‘{SECOND}.\n{INVENTED}’", ("unread", "confirm")),
        (f"{FERRY} applies. See also Gamma Netmaker's case.", ("unread", "confirm")),
        (f"{FERRY} applies. See Crl. Appeal No. 99 of 2011.", ("unread", "confirm")),
        (f"{FERRY} applies under Order 99 Rule 1 CPC.", ("provision", "correct")),
        (f"See {FERRY} (decided on 9 August 1961).", ("citation", "confirm")),
        (f"See {FERRY}, dated 09.08.1961.", ("citation", "confirm")),
    ],
)
def test_a_problem(library, draft, expected):
    assert problems(library.check(draft, 0)) == [expected]


@pytest.mark.parametrize(
    ("draft", "words"),
    [
        (f"{FERRY} is clear.\n\t{INVENTED}\nSo we win.", INVENTED),
        (f"{FERRY} held as under:\n\t“{SECOND}.”\n\t{INVENTED}", INVENTED),
        (f"See {FERRY}, ¶ 941.", "¶ 941"),
        (f"See {FERRY} at [941].", "at [941]"),
        (f"See {FERRY} at 9416.", "at 9416"),
    ],
)
def test_listed_as_unchecked(library, draft, words):
    checked = library.check(draft, 0)
    assert (checked.problems, [each.text for each in checked.unchecked]) == ((), [words])


@pytest.mark.parametrize(
    "draft",
    [
        f"{FERRY} held as under:\n\t“{SECOND}.”\n\t(emphasis supplied by us)",
        f"{FERRY} held as under:\n“{RULE}.”\n“{SECOND}.”",
        f"1. In {FERRY} the Court held that\n   a ferry is not to be seized in this way.",
        f"{FERRY} applies. We rely on Petitioner's case as pleaded.",
        f"{FERRY} speaks of a ‘ferry’ and of nothing else that the council may seize.",
    ],
)
def test_still_clear(library, draft):
    assert library.check(draft, 0).clear


def test_the_true_date_is_clear(library):
    decided = library.check(FERRY, 0).cases[0].held.date
    assert library.check(f"See {FERRY}, decided on {decided:%d %B %Y}.", 0).clear


@pytest.mark.parametrize(
    "text", ["(1) A toll is due from (a) each cart. (2) None at night.", "A toll is due.\nOr not."]
)
def test_a_clause_must_be_in_the_stored_text(tmp_path, text):
    library = collect(
        tmp_path,
        'id,act,number\ntolls,"Ferries Act, 1878",6\n',
        tolls=f"Title: Tolls\nDesc: {text}",
    )
    for clause, status in {"(2)": "verified", "(1)(a)": "verified", "(9)": "unverified"}.items():
        checked = library.check(f"Section 6{clause} of the Ferries Act, 1878 applies.", 0)
        assert [each.status for each in checked.provisions] == [status]
