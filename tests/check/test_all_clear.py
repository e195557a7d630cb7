"""Nothing that a reader would take for a quotation or a citation passes in silence."""

import pytest
from drafting import FERRY, MADE_UP, MILLS, RULE, SECOND, STRANGER, problems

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
        (f"{FERRY} calls a ferry a “sacred birthright”.", ("quotation", "confirm")),
        (f"{FERRY} applies. In Malhotra, the Court held so.", ("unread", "confirm")),
        (f"{FERRY} applies. The ratio of Malhotra governs.", ("unread", "confirm")),
        (f"{FERRY} applies. So does *Alpha Oars* v. *Beta Sails*.", ("citation", "confirm")),
        (f"{FERRY} applies. So does 2019 XYZ 44.", ("unread", "confirm")),
        (f"{FERRY} applies. The Supreme Court held so in SLP No. 9/2011.", ("unread", "confirm")),
        (f"{FERRY} applies. Ibid., para 94.", ("pinpoint", "confirm")),
        (f"{FERRY} applies. In paragraph 94 the Court held so.", ("pinpoint", "confirm")),
        (f"{FERRY} was followed in {MILLS}.", ("standing", "confirm")),
        (f"{MILLS} approved {FERRY}.", ("standing", "confirm")),
        (f"1. {FERRY} applies.\nAlpha Oars\nversus\nBeta Sails\n", ("citation", "confirm")),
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
        (f"{STRANGER} speaks of a “sacred birthright”.", "sacred birthright"),
        (f"{FERRY} applies. Harish Malhotra holds that it is so.", "Harish Malhotra"),
        (f"{FERRY} applies. So does Malhotra (2019).", "Malhotra"),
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
        f"{FERRY} concerns the Ferries Board (“the Owner”).",
        f"{FERRY} applies. In Zorawar, the Court held so. Each case turns on its facts.",
        f"{FERRY} applies. In Delhi, the Court held otherwise, as noted in paragraph 94 above.",
        f"{MILLS} was followed in {FERRY}.",
        f"1. {FERRY} applies.\nIN THE HIGH COURT OF DELHI\nHari Lal\nversus\nThe State\nAFFIDAVIT",
    ],
)
def test_still_clear(library, draft):
    assert library.check(draft, 0).clear


def test_the_true_date_is_clear(library):
    decided = library.check(FERRY, 0).cases[0].held.date
    assert library.check(f"See {FERRY}, decided on {decided:%d %B %Y}.", 0).clear
