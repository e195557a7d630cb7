import pytest

from nazeer.errors import UsageError

TENANT = "Tenant v Landlord (Invented), (2004) 0 SCC 3"
CLERK = "Clerk v Revenue Department (Invented), (1996) 0 SCC 1"
UNHELD = "Alpha Ferries v. Beta Tollkeeper, AIR 1990 SC 10"
BAILIFF = "He may not be his own bailiff"
HEARING = "An order that takes away a livelihood without a hearing offends natural justice"
MADE_UP = "every landlord must keep a spare key at the police station"


@pytest.mark.parametrize(
    ("draft", "expected"),
    [
        (f'In {TENANT}, the Court said: "{BAILIFF}."', [("exact", "tenant", "3")]),
        (f"In {TENANT} it was held:\n\n“{BAILIFF}.”", [("exact", "tenant", "3")]),
        (f"In {TENANT} it was held that ‘{BAILIFF}’.", [("exact", "tenant", "3")]),
        (f"In {TENANT} it was held:\n{HEARING}.", []),
        (f"In {CLERK} it was held:\n{HEARING}.", [("exact", "clerk", "3")]),
        (f'"{BAILIFF}" (see {TENANT}).', [("exact", "tenant", "3")]),
        (f'{CLERK} is apt. "{BAILIFF}": {TENANT}.', [("exact", "tenant", "3")]),
        (
            f'{TENANT} held "{BAILIFF}." {CLERK} held "{HEARING}".',
            [("exact", "tenant", "3"), ("exact", "clerk", "3")],
        ),
        (f'{TENANT} held: "He may be his own bailiff."', [("altered", "tenant", "3")]),
        (f'{TENANT} held: "A tenant … is entitled to be put back"', [("abridged", "tenant", "3")]),
        (f'{TENANT} held: "{HEARING}".', [("elsewhere", "clerk", "3")]),
        (f'{UNHELD} held: "{BAILIFF}".', [("not held", None, None)]),
        (f'{TENANT} applies. The notice said "{MADE_UP}".', []),
        (f'{TENANT} applies.\nThe witness said "{MADE_UP}".', []),
        (f'The High Court, following {TENANT}, held "{MADE_UP}".', []),
        (f'{TENANT} speaks of a "padlock".', []),
        (f"{TENANT} is on the tenant's side, not on the landlords' side.", []),
    ],
)
def test_quotations(invented, draft, expected):
    quotations = invented.check(draft, top=0).quotations
    assert all(draft[each.start : each.end] == each.text for each in quotations)
    assert [
        (q.verdict, q.id and q.id.removeprefix("invented-"), q.passage and q.passage.paragraph)
        for q in quotations
    ] == expected


@pytest.mark.parametrize(
    "draft",
    [
        f'{TENANT} held that "{MADE_UP}".',
        f'We rely on {TENANT}. It is in point.\nThe Court there observed:\n"{MADE_UP}."',
        f"“{MADE_UP}” ({TENANT})",
    ],
)
def test_an_invented_quotation_is_caught(invented, draft):
    [quotation] = invented.check(draft, top=0).quotations
    assert (quotation.verdict, quotation.found) == ("not found", False)


def test_cases_sections_and_what_was_missed(invented):
    checked = invented.check(
        "The landlord locked out the tenant, who owed rent, and removed her furniture. See "
        f"Lodger v Householder (Invented), (1998) 0 SCC 2. See also {UNHELD}. He cheated her "
        "under Section 420 IPC. Section 6 of the Specific Relief Act, 1963 applies.",
        top=3,
    )
    assert [(c.id, [w.kind for w in c.warnings]) for c in checked.cases] == [
        ("invented-lodger", ["overruled"]),
        (None, []),
    ]
    cheating, relief = checked.provisions
    assert (cheating.replaced, cheating.corresponds_to[0].number) == (True, "318")
    assert (relief.replaced, relief.id) == (False, "invented-sra-6")
    assert checked.missed[0].id == "invented-tenant"
    assert "invented-lodger" not in [case.id for case in checked.missed]
    assert "invented-sra-6" not in [each.id for each in checked.missed_provisions]


def test_a_real_citation_under_another_name(invented):
    [case] = invented.check("See Alpha Ferries v. Beta Tollkeeper, (2004) 0 SCC 3.").cases
    assert case.id is None
    assert "invented-tenant" in case.doubt


def test_a_real_name_under_another_citation(invented):
    [case] = invented.check("See Lodger v Householder (Invented), (1975) 0 SCC 99.").cases
    assert case.id is None
    assert "(1998) 0 SCC 2" in case.doubt


def test_other_quoted_words_are_listed_as_unchecked(invented):
    draft = f'The notice said "{MADE_UP}".'
    assert [draft[a:b] for a, b in invented.check(draft).unascribed] == [MADE_UP]


@pytest.mark.parametrize("draft", ["", " \n", "a" * 5_000_001], ids=["empty", "blank", "long"])
def test_refused(invented, draft):
    with pytest.raises(UsageError):
        invented.check(draft)
