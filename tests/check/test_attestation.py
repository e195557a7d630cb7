import pytest
from drafting import FERRY, MILLS, STRANGER, problems
from writing import collect, judgment, prose


@pytest.mark.parametrize(
    ("cited", "status", "correction"),
    [
        (FERRY, "verified", None),
        ("(1990) 2 SCC 145", "verified", None),
        ("Ram Singh & Ors. vs State of Uttar Pradesh, 1985 (1) SCC 61", "verified", None),
        ("ZORAWAR FERRIES v QUILON TOLLKEEPERS THR. LRS., (1990) 2 SCC 145", "verified", None),
        (FERRY.replace(", (", ".(With Connected Appeal A, ("), "verified", None),
        (STRANGER, "attested", None),
        (MILLS.replace("Ram", "Mohan"), "conflict", MILLS),
        (MILLS.replace("U.P.", "Punjab"), "conflict", MILLS),
        (FERRY.replace("145", "154"), "conflict", FERRY),
        (FERRY.replace("1990", "1999"), "conflict", FERRY),
        (STRANGER.replace("SCC 20", "SCC 200"), "conflict", STRANGER),
        (f"{FERRY} : AIR 1990 SC 9999", "unverified", None),
        ("Zorawar Ferries v. Quilon Tollkeepers, AIR 2002 SC 9999", "unverified", None),
        ("Alpha Oars v. Beta Sails, (2001) 4 SCC 77", "unverified", None),
        ("Alpha Oars v. Beta Sails", "unverified", None),
    ],
)
def test_status(library, cited, status, correction):
    checked = library.check(f"See {cited}.", 0)
    [case] = checked.cases
    assert (case.status, case.correction) == (status, correction)
    assert checked.clear == (status in ("verified", "attested")) == (not checked.problems)


def test_a_right_mention_does_not_hide_a_wrong_one(library):
    wrong = MILLS.replace("Ram", "Mohan")
    checked = library.check(f"1. See {MILLS}.\n2. See also {wrong}.", 0)
    [problem] = checked.problems
    assert (problem.place, problem.text, problem.correction) == ("paragraph 2", wrong, MILLS)
    assert [problem.text[a:b] for a, b in problem.marks] == ["Mohan"]
    assert [problem.correction[a:b] for a, b in problem.correction_marks] == ["Ram"]


def test_a_bare_state_does_not_bear_out_a_named_one(tmp_path):
    cited = "State of Assam v. Zorawar Ferries, (1970) 3 SCC 20"
    texts = [cited, cited, cited.replace(" of Assam", "")]
    later = {
        f"later{n}": judgment(f"A{n} v B", "1 May 1999", f"We follow {text}.", prose(n))
        for n, text in enumerate(texts)
    }
    [case] = collect(tmp_path, **later).check(cited.replace("Assam", "Kerala"), 0).cases
    assert (case.status, case.correction) == ("conflict", cited)


def test_one_judgments_word_is_only_a_doubt(library):
    assert problems(library.check(STRANGER + "0", 0)) == [("citation", "confirm")]
    assert problems(library.check(FERRY + "0", 0)) == [("citation", "correct")]


@pytest.mark.parametrize(
    "title",
    [
        "IN THE HIGH COURT OF DELHI\nCRL.A. 5 of 2025\nHari Lal ... Appellant\nVersus\n"
        "The State ... Respondent",
        "Appellant v. The State",
        "Hari Lal\nVERSUS\nNilgiri Council",
    ],
)
def test_the_drafts_own_cause_title_is_no_citation(library, title):
    checked = library.check(f"{title}\n1. See {FERRY}.", 0)
    assert [each.id for each in checked.cases] == ["ferry"]
    assert checked.clear


def test_a_list_of_names_is_no_cause_title(library):
    checked = library.check("Alpha Oars v. Beta Sails\nGamma Nets v. Delta Hooks\n", 0)
    assert [each.status for each in checked.cases] == ["unverified"] * 2


def test_one_judgments_misprint_of_a_well_known_case_attests_nothing(tmp_path):
    name = "Kaveri Boatmen v. Nilgiri Council"
    pages = [597] * 5 + [1978]
    texts = {
        f"j{at}": judgment(f"Party{'x' * at} v Port", f"1 May 200{at}", prose(at), f"See {cited}.")
        for at, cited in enumerate(f"{name}, AIR 1978 SC {page}" for page in pages)
    }
    [case] = collect(tmp_path, **texts).check(f"See {name}, AIR 1978 SC 1978.", 0).cases
    assert (case.status, case.correction) == ("conflict", f"{name}, AIR 1978 SC 597")


def test_a_citation_with_its_year_fits_one_known_without(holding):
    known = "See Alpha Ferries v. Beta Tollkeeper, 128 ITR 294."
    collection = holding(gamma=("Gamma v Delta", "1 May 1995", known))
    assert collection.check("Alpha Ferries v. Beta Tollkeeper, (1981) 128 ITR 294.", 0).clear


def test_a_name_that_leaves_out_the_state_does_not_bear_out_another_state(holding):
    parties = ["State", "State", "State", "State of J. & K."]
    cited = "Zorawar Quilon v. {}, AIR 1972 SC 102"
    collection = holding(
        **{
            f"c{n}": (f"Barge{n} v Port{n}", "1 May 1995", prose(n), f"See {cited.format(each)}.")
            for n, each in enumerate(parties)
        }
    )
    assert collection.check(cited.format("State of Jammu and Kashmir"), 0).clear
    assert not collection.check(cited.format("State of Punjab"), 0).clear
