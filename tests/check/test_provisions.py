import pytest
from writing import collect


@pytest.mark.parametrize(
    ("cited", "status"),
    [
        ("Section 498A IPC", "verified"),
        ("Article 21A of the Constitution", "verified"),
        ("Section 41A CrPC", "verified"),
        ("Article 279A of the Constitution", "unverified"),
        ("Section 498Z IPC", "conflict"),
        ("Section 999 Cr.P.C.", "conflict"),
        ("Section 528 CrPC", "conflict"),
        ("Article 144 of the Limitation Act", "conflict"),
        ("Article 144 of the Limitation Act, 1908", "unverified"),
        ("Section 420 BNS", "conflict"),
        ("Section 561A of the Code of Criminal Procedure, 1898", "unverified"),
        ("Section 4 of the Ferries Act, 1878", "unverified"),
    ],
)
def test_whether_a_provision_exists(library, cited, status):
    checked = library.check(f"{cited} applies.", 0)
    assert [each.status for each in checked.provisions] == [status]
    assert bool(checked.problems) == (status == "conflict")
    assert checked.clear == (status == "verified")


NUMBERED = "(1) A toll is due from (a) each cart; (b) each ox. (2) None at night: Provided so."
UNNUMBERED = "A toll is due.\nOr not."


@pytest.mark.parametrize(
    ("text", "levels"),
    [
        (
            NUMBERED,
            {
                "Section 6(2)": None,
                "Section 6(1)(b)": None,
                "The proviso to section 6": None,
                "Section 6(9)": "confirm",
                "Section 6(1)(c)": "confirm",
                "Section 6(2)(a)": "confirm",
                "Clause (k) of section 6(1)": "confirm",
                "The second proviso to section 6": "confirm",
                "The Explanation to section 6": "unchecked",
            },
        ),
        (UNNUMBERED, {"Section 6(2)": "unchecked", "Section 6(k)": "confirm"}),
        (
            "Repealed by the Bridges Act, 1950.",
            {"Section 6": "confirm", "Repealed section 6": None},
        ),
    ],
)
def test_what_the_stored_text_must_bear_out(tmp_path, text, levels):
    library = collect(
        tmp_path,
        'id,act,number\ntolls,"Ferries Act, 1878",6\n',
        tolls=f"Title: Tolls\nDesc: {text}",
    )
    for cited, level in levels.items():
        checked = library.check(f"{cited} of the Ferries Act, 1878 applies.", 0)
        found = [each.level for each in (*checked.problems, *checked.unchecked)]
        assert found == [level] * bool(level), cited


@pytest.mark.parametrize(
    ("draft", "corrections"),
    [
        ("Section 438 of the Code of Criminal Procedure, 1983 applies.", ["1973"]),
        ("Sections 302 and 34 of the Indian Penal Code, 1960 apply.", ["1860"]),
        ("Section 438 of the Code of Criminal Procedure, 1973 applied in 1983.", []),
    ],
)
def test_a_wrong_year_for_an_act_is_a_problem(library, draft, corrections):
    assert [each.correction for each in library.check(draft, 0).problems] == corrections
