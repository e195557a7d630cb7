import pytest
from writing import collect, judgment, prose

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


@pytest.mark.parametrize(
    ("cited", "known"),
    [
        ("(1991) 2 SCC 100", None),
        ("AIR 1991 SC 5", None),
        ("(1991) 2 SCC 101", "(1991) 2 SCC 100"),
        ("(1991) 3 SCC 100", "(1991) 2 SCC 100"),
        ("(1992) 7 SCC 777", "(1991) 2 SCC 100"),
        ("AIR 1991 SC 5 : (1992) 7 SCC 777", "(1991) 2 SCC 100"),
        ("[1991] 1 SCR 40", None),
        ("[1991] 1 SCR 900", "1 SCR 40"),
    ],
)
def test_a_citation_that_differs_from_the_known_one(tmp_path, cited, known):
    """The SCC citation is the header's, and the SCR one is that of citing courts."""
    title = "Zorawar Bhimsen Ferries v Quilon Tollkeepers Guild"
    citing = f"We follow {title}, [1991] 1 SCR 40."
    collection = collect(
        tmp_path,
        "id,citations\nferry,(1991) 2 SCC 100\n",
        ferry=judgment(title, "1 May 1991", prose(0)),
        **{f"later{n}": judgment(f"A{n} v B", "1 May 1999", citing, prose(n)) for n in (1, 2, 3)},
    )
    [case] = collection.check(f"See {title}, {cited}.", top=0).cases
    assert case.id == "ferry"
    assert f"{known}, not " in case.doubt if known else case.doubt is None


@pytest.mark.parametrize(
    ("quotation", "verdict"),
    [
        ("must paint his tolls; Secondly, he must light", "exact"),
        ("must paint his tolls; 3. Secondly, he must light", "exact"),
        ("2. First, he must paint his tolls; Secondly, he must light", "exact"),
        ("First, he … his tolls; Secondly, he must light", "abridged"),
        ("7. First, he must paint his tolls; Secondly, he must light", "exact"),
        ("he must light lamps at the landing", "altered"),
    ],
)
def test_a_quotation_across_a_paragraph_number(holding, quotation, verdict):
    title, duties = "Zorawar Ferries v Quilon Tollkeepers", "A ferryman has two duties."
    second = "Secondly, he must light 4 lamps at the landing."
    collection = holding(
        ferry=(title, "1 May 1990", duties, "First, he must paint his tolls;", second)
    )
    [found] = collection.check(f'{title} (1990) held: "{quotation}".', top=0).quotations
    assert found.verdict == verdict
