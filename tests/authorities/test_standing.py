import pytest
from msgspec.structs import replace
from writing import collect, judgment

from nazeer.authorities.standing import within_its_power
from nazeer.formatting import verdict_of
from nazeer.records import Treatment
from nazeer.store.authorities import AuthorityInfo

SUPREME, DELHI, BOMBAY = "Supreme Court of India", "Delhi High Court", "Bombay High Court"
NAMED = "Alpha Ferries v. Beta Tollkeeper, (1990) 2 SCC 145"
LATER = "Kappa Barges v. Lambda Port, (1995) 3 SCC 20"
FOLLOWS = ("Gamma Bridges v Delta Carters", "4 April 1992", f"We follow {NAMED} on tolls.")
OVERRULES = ("Kappa Barges v Lambda Port", "5 May 1995", "Dues.", f"We overrule {NAMED} in part.")
REPORTS = ("Omega Mills v Sigma Weavers", "6 June 2001", f"{NAMED} was overruled in {LATER}.")


def case(court, bench):
    fields = dict.fromkeys(AuthorityInfo.__struct_fields__)
    return replace(AuthorityInfo(**fields), court=court, bench=bench)


@pytest.mark.parametrize(
    ("doer", "cited", "kind"),
    [
        ((SUPREME, 2), (DELHI, 3), "overruled"),
        ((SUPREME, 5), (SUPREME, 3), "overruled"),
        ((SUPREME, None), (SUPREME, 3), "overruled"),
        ((SUPREME, 2), (SUPREME, None), "overruled"),
        ((None, None), (SUPREME, 3), "overruled"),
        ((DELHI, 1), (None, None), "overruled"),
        ((SUPREME, 2), (SUPREME, 2), "disapproved"),
        ((DELHI, 5), (BOMBAY, 1), "disapproved"),
        ((DELHI, 5), (SUPREME, 2), "doubted"),
    ],
)
def test_who_can_overrule(doer, cited, kind):
    assert within_its_power(Treatment("overruled", 0, 9), case(*doer), case(*cited)) == kind


@pytest.fixture
def collection(holding):
    return holding(gamma=FOLLOWS, kappa=OVERRULES, omega=REPORTS)


def test_a_case_without_text_has_its_warnings(collection):
    own, report = collection.show("(1990) 2 SCC 145").warnings
    assert (own.by, own.kind, own.reported, own.partly) == ("kappa", "overruled", False, True)
    assert (report.by, report.reported, report.partly) == ("omega", True, True)
    assert report.quote == f"{NAMED} was overruled in {LATER}."
    assert own.overruler_key == report.overruler_key == collection.show("kappa").key
    assert collection.show("kappa").warnings == ()


def test_a_draft_is_warned_of_a_case_without_text(collection):
    [cited] = collection.check(f"We rely on {NAMED}.").cases
    assert (cited.id, [each.by for each in cited.warnings]) == (None, ["kappa", "omega"])


def test_a_case_that_relied_on_it_gets_only_a_caution(collection):
    shown = collection.show("gamma")
    [caution] = shown.cautions
    assert (shown.warnings, caution.warning.by) == ((), "kappa")
    assert caution.passage.text.endswith("on tolls.")
    assert collection.show("omega").cautions == ()


def test_the_citator_gives_the_decisive_passage(holding):
    listed = f"Counsel cited {NAMED}, and much else."
    applied = "In our view the tolls are barred, as Alpha Ferries (supra) held."
    collection = holding(mu=("Mu Docks v Nu Wharves", "1 May 1999", listed, "Boats sank.", applied))
    [citing] = collection.show("(1990) 2 SCC 145").citing
    assert citing.passage.text.endswith(applied)


def test_a_reports_citator_info_warns_of_the_judgment_itself(tmp_path):
    text = judgment("Alpha Ferries v Beta Tollkeeper", "3 March 1980", "No toll is due.")
    collection = collect(tmp_path, alpha=f"{text}\nCITATOR INFO :\n O 1988 SC 584 (2)\nACT:")
    [warning] = collection.show("alpha").warnings
    assert (warning.kind, warning.by, warning.reported) == ("overruled", None, True)
    assert (warning.quote, warning.overruler) == ("O 1988 SC 584 (2)", "AIR 1988 SC 584")


def test_a_case_is_not_overruled_by_one_decided_before_it(holding):
    earlier = ("Kappa Barges v Lambda Port", "5 February 1990", "Dues are payable.")
    later = ("Alpha Ferries v Beta Tollkeeper", "5 March 1990", "Tolls are payable.")
    report = f"{NAMED} was overruled in Kappa Barges v. Lambda Port, (1990) 1 SCC 20."
    collection = holding(kappa=earlier, alpha=later, omega=(*REPORTS[:2], report))
    assert collection.show("alpha").cited_by == ("omega",)
    assert collection.show("alpha").warnings == ()


REFERS = ("Gamma Bridges v Delta Carters", "4 April 1992", f"We refer {NAMED} to a larger Bench.")


def after_a_referral(folder, date, bench, *paragraphs):
    judges = ", ".join(["A. Bhimsen", "C. Dalvi", "E. Fonseca", "G. Hegde", "I. Joshi"][:bench])
    later = judgment("Kappa Barges v Lambda Port", date, *paragraphs)
    later = later.replace("\n\n", f"\nBench: {judges}\n\n", 1)
    return collect(folder, gamma=judgment(*REFERS), kappa=later).show(NAMED).warnings


@pytest.mark.parametrize(
    ("date", "bench", "said"),
    [
        ("5 May 1995", 5, "since discussed it, in Kappa Barges v. Lambda Port (5 judges, 1995)"),
        ("5 May 1995", 2, "no answer was found here"),
        ("5 May 1991", 5, "no answer was found here"),
    ],
)
def test_a_referral_says_what_became_of_it(tmp_path, date, bench, said):
    discussed = f"Tolls came up in {NAMED}.", "Alpha Ferries (supra) was about bridges."
    [warning] = after_a_referral(tmp_path, date, bench, *discussed)
    assert said in verdict_of(warning, "Gamma")


@pytest.mark.parametrize(("verb", "kinds"), [("follow", []), ("overrule", ["overruled"])])
def test_an_answered_referral_is_no_warning(tmp_path, verb, kinds):
    warnings = after_a_referral(tmp_path, "5 May 1995", 5, f"We {verb} {NAMED}.")
    assert [each.kind for each in warnings] == kinds


@pytest.mark.parametrize(("court", "count"), [("the High Court", 0), ("this Court", 1)])
def test_judges_of_a_court_below_do_not_disapprove_the_supreme_court(holding, court, count):
    account = f"The question then came before {court}. The Judges were divided."
    verdict = f"Dalvi and Hegde, JJ. did not agree with the view taken in {NAMED}."
    collection = holding(omega=(*REPORTS[:2], f"{account} {verdict}"))
    assert len(collection.show(NAMED).warnings) == count


@pytest.mark.parametrize(("day", "kinds"), [("3 March", ["recalled"]), ("9 March", [])])
def test_a_review_recalls_the_judgment_of_that_day(holding, day, kinds):
    title = "Alpha Ferries v Beta Tollkeeper"
    order = f"We allow the review petition and recall the judgment dated {day} 1990."
    collection = holding(
        alpha=(title, "3 March 1990", "Tolls."), review=(title, "5 May 1992", order)
    )
    assert [each.kind for each in collection.show("alpha").warnings] == kinds
    assert collection.show("review").warnings == ()


def test_a_draft_must_not_rely_on_a_recalled_judgment(holding):
    order = "We allow the review petition and recall the judgment dated 3 March 1990."
    title = "Alpha Ferries v Beta Tollkeeper"
    collection = holding(review=(title, "5 May 1992", f"Review is sought of {NAMED}.", order))
    [problem] = [x for x in collection.check(f"See {NAMED}.").problems if x.kind == "standing"]
    assert (problem.level, problem.message.split(",")[0]) == ("correct", "Recalled")


def test_a_whole_overruling_by_another_case_comes_before_a_limited_one(holding):
    report = f"{NAMED} was overruled in Mu Docks v. Nu Wharves, (1999) 1 SCC 9."
    warnings = holding(kappa=OVERRULES, omega=(*REPORTS[:2], report)).show(NAMED).warnings
    assert [(each.by, each.partly) for each in warnings] == [("omega", False), ("kappa", True)]


@pytest.mark.parametrize(
    ("report", "count"),
    [
        (f"{NAMED} case was later referred to a larger Bench, which spoke of tolls.", 0),
        (f"The decision in {NAMED} was later referred to a larger Bench.", 1),
    ],
)
def test_a_case_that_answers_its_own_referral(tmp_path, report, count):
    answer = judgment(
        "Alpha Ferries v Beta Tollkeeper", "3 March 1990", "The reference is answered accordingly."
    ).replace("\n\n", "\nBench: A. Bhimsen, C. Dalvi, E. Fonseca, G. Hegde, I. Joshi\n\n", 1)
    shown = collect(tmp_path, alpha=answer, omega=judgment(*REPORTS[:2], report)).show("alpha")
    assert (shown.cited_by, len(shown.warnings)) == (("omega",), count)


def test_a_stray_name_without_a_citation_does_not_name_the_case(holding):
    collection = holding(
        gamma=(*FOLLOWS[:2], "See K. Vellodi Rao v. Beta Tollkeeper, (1990) 2 SCC 145."),
        omega=(*REPORTS[:2], "See Vellodi v. Beta Tollkeeper on this."),
    )
    [case] = collection.lookup("(1990) 2 SCC 145").authorities
    assert (case.name, case.cited_by_count) == ("K. Vellodi Rao v. Beta Tollkeeper", 2)
