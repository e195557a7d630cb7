import random

import pytest

from nazeer.cite.scan import scan

CITED = (
    "1. Two cases are cited: Alpha v. Beta, AIR 1970 SC 10, and Gamma v. Delta, AIR 1980 SC 2.\n"
)
PAGES = "It was late. " * 300
REFERRED = "referred to a larger bench"


def flags(text):
    return {
        case.name.split()[0]: (case.treatment.kind, text[case.treatment.start : case.treatment.end])
        for case in scan(text).references
        if case.treatment and case.treatment.adverse and not case.treatment.reported
    }


def treatments(words):
    """Each treated case's kind, marks and overruler."""
    cases = scan(f"{CITED}2. {words}").references
    found = {}
    for case in cases:
        if each := case.treatment:
            marks = ["reported"] * each.reported + ["partly"] * each.partly
            by = [] if each.overruler is None else [f"by {cases[each.overruler].name.split()[0]}"]
            found[case.name.split()[0]] = ", ".join([each.kind, *marks, *by])
    return found


@pytest.mark.parametrize(
    ("words", "kind"),
    [
        ("Alpha is overruled.", "overruled"),
        ("We, therefore, overrule the decision of this Court in Alpha's case.", "overruled"),
        ("In view of Gamma (supra), Alpha (supra) stands overruled.", "overruled"),
        ("The decision in Alpha, which followed Gamma, must be overruled.", "overruled"),
        ("Alpha (supra) does not lay down good law. It is over-ruled accordingly.", "overruled"),
        ("Counsel relied on Alpha. That decision is hereby overruled.", "overruled"),
        ("In Alpha, this Court held that no notice is due. We overrule that view.", "overruled"),
        ("Alpha held that no notice is due. We disagree. That case is overruled.", "overruled"),
        ("Alpha held that no notice is due. That view is wrong and is overruled.", "overruled"),
        ("In the result Alpha is prospectively overruled.", "overruled"),
        ("Alpha is expressly overruled by this judgment.", "overruled"),
        ("The two-Judge Bench decision in Alpha is partly overruled.", "overruled"),
        ("Alpha is OVERRULED.", "overruled"),
        ("This Court hereby overrules Alpha.", "overruled"),
        ("Alpha v. Beta, overruled.", "overruled"),
        ("We hold Alpha to be per incuriam.", "per incuriam"),
        ("We hold that Alpha was wrongly decided.", "disapproved"),
        ("We have no hesitation in holding that Alpha is not good law.", "disapproved"),
        ("With respect, we are unable to agree with the view taken in Alpha.", "disapproved"),
        ("Alpha v. Beta must be held to have been rendered per incuriam.", "per incuriam"),
        ("In our view Alpha requires reconsideration by a larger Bench.", REFERRED),
        ("We refer the correctness of Alpha to a larger Bench.", REFERRED),
        ("Alpha stands impliedly overruled.", "overruled"),
        ("Alpha is set aside and overruled.", "overruled"),
        ("Alpha cannot be sustained and is overruled.", "overruled"),
        ("Alpha misreads the section and it is overruled.", "overruled"),
        ("Alpha and all other decisions following it are overruled.", "overruled"),
        ("Alpha, in so far as it holds that no notice is due, is overruled.", "overruled"),
        ("To the extent that Alpha holds otherwise, it is overruled.", "overruled"),
        ("Alpha is overruled in so far as it says otherwise.", "overruled"),
        ("We overrule Alpha, and Gamma is restored.", "overruled"),
        ("We do not approve Alpha and overrule it.", "overruled"),
        ("Alpha, we respectfully hold, was wrongly decided.", "disapproved"),
        ("Alpha must be taken to have not been correctly decided.", "disapproved"),
    ],
)
def test_holdings(words, kind):
    assert flags(f"{CITED}2. It is late. {words} The appeal fails.") == {"Alpha": (kind, words)}


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Alpha was overruled in Gamma.", "overruled, reported, by Gamma"),
        ("Gamma overruled Alpha.", "overruled, reported, by Gamma"),
        ("Gamma, while overruling Alpha, held so.", "overruled, reported, by Gamma"),
        ("The overruling of Alpha by Gamma changed the law.", "overruled, reported, by Gamma"),
        (
            "The High Court cited Alpha, which was overruled in Gamma.",
            "overruled, reported, by Gamma",
        ),
        ("Alpha held so. That view was overruled in Gamma.", "overruled, reported, by Gamma"),
        ("He cited Alpha, but that decision has since been overruled.", "overruled, reported"),
        (
            "Alpha (overruled on another point in Gamma) says so.",
            "overruled, reported, partly, by Gamma",
        ),
        (
            "In Gamma, a Bench held that Alpha was wrongly decided.",
            "disapproved, reported, by Gamma",
        ),
        ("Alpha was held to be per incuriam in Gamma.", "per incuriam, reported, by Gamma"),
        ("That Bench held as under:\n“Alpha is hereby overruled.”", "overruled, reported"),
        ("It cites Alpha or other cases, all of which were overruled.", "overruled, reported"),
        ("He applied the rule of Alpha. That decision is hereby overruled.", "overruled"),
        ("We note the judgment in Gamma overruling Alpha.", "overruled, reported, by Gamma"),
        ("Alpha v. Beta, referred to as overruled.", "overruled, reported"),
        ("We overrule Alpha in part.", "overruled, partly"),
        ("The observations in paragraph 9 of Alpha are overruled.", "overruled, partly"),
        ("Alpha was reversed on appeal by this Court in Gamma.", "reversed, reported, by Gamma"),
        ("Alpha has been superseded by the 2015 amendment.", "superseded, reported"),
        ("Alpha was legislatively overruled in 2015.", "superseded, reported"),
        ("Parliament amended the Act to nullify the effect of Alpha.", "superseded, reported"),
        ("We doubt the correctness of Alpha.", "doubted"),
        ("Alpha was doubted in Gamma.", "doubted, reported, by Gamma"),
        ("Alpha is distinguishable on its facts.", "distinguished"),
        ("Following Alpha, we allow the appeal.", "followed"),
        ("We follow Alpha. On reflection, we overrule Alpha.", "overruled"),
        ("Alpha was distinguished in Gamma. We follow Alpha.", "followed"),
        ("Alpha was doubted in Gamma. We hold that Alpha is per incuriam.", "per incuriam"),
        (
            "We have read the reasoning in Alpha (supra). We disagree with and overrule the "
            "judgment of the majority on this aspect.",
            "overruled, partly",
        ),
        (
            f"{PAGES}We are unable to concur with the directions issued in paragraphs 6 and 7 of "
            "the decision in Alpha.",
            "disapproved, partly",
        ),
        ("A coequal bench in Alpha erred by relying on a dissent.", "disapproved, partly"),
        ("Two judges were inclined to the view that Alpha is not good law.", "doubted, reported"),
        ("The view taken by Omega, J. in Alpha is not correct.", "disapproved, partly"),
        (
            "Alpha held that no notice is due. This proposition stands overruled in Gamma.",
            "overruled, reported, partly, by Gamma",
        ),
    ],
    ids=lambda words: words[-60:],
)
def test_kinds_and_marks(words, expected):
    assert treatments(words) == {"Alpha": expected}


@pytest.mark.parametrize(
    "words",
    [
        "Gamma did not overrule Alpha.",
        "Alpha was not overruled in Gamma.",
        "A petition was filed seeking reconsideration and overruling of the decision in Alpha.",
        "The way in which the Tribunal has tried to ignore the decision in Alpha is not correct.",
        "Alpha was cited. The High Court distinguishes that case and said that it was not "
        "rightly decided.",
        'Alpha has been read. Their Lordships went on, "We do not agree with that decision".',
        "We affirm Alpha's case. The said decisions of the High Court of Bombay and Assam are "
        "incorrect and they stand overruled.",
        "We are not persuaded by the request made by Mr. Omega that Alpha has to be reconsidered.",
        "It is the stand of a few petitioners that the test is old. Alpha is per incuriam.",
        "The judge who applied Alpha erred in dismissing the suit.",
        "See Alpha. I cannot agree with the view of the majority.",
        "We see no reason to overrule Alpha.",
        "We have not held Alpha to be per incuriam.",
        "Counsel submitted that Alpha was overruled in Gamma.",
        "The High Court held that Alpha is per incuriam.",
        "Alpha was cited. The objection was raised again. It was overruled.",
        "In Alpha the decree was for rent. It was reversed on appeal.",
        "He read the following passage from Alpha.",
        "That omission does not render the decision in Alpha per incuriam.",
        "The doctrine was questioned in Alpha, and it was overruled.",
        "Then came Alpha. There it was held, overruling the earlier decision, that none is due.",
        "That was the gap found in Alpha. As the order overlooks the rule, it is per incuriam.",
        "We refrain from declaring Alpha per incuriam.",
        "We are not in disagreement with the view in Alpha.",
        "The much doubted decision in Alpha says so.",
        "The decision of the Delhi High Court in Alpha was overruled.",
        "Alpha did not endorse the liberty granted by Gamma; on the contrary, it was overruled.",
        "The old rule fell in view of the recent decision in Alpha. That view is not good law.",
    ],
)
def test_no_treatment_even_as_a_report(words):
    assert treatments(words) == {}


def test_a_case_that_is_known_only_by_a_short_name():
    words = "Thimmappa (supra) was overruled in Gamma. Venkatappa (supra) was followed in Gamma."
    assert treatments(words) == {"Thimmappa": "overruled, reported, by Gamma"}


def test_a_ruling_that_is_named_only_by_its_court():
    words = (
        "See Kappa v. Mu, AIR 1950 Bom 3, and Sigma v. Tau, AIR 1951 Mad 4. "
        "The decision of the Bombay High Court was overruled in Gamma."
    )
    assert treatments(words) == {"Kappa": "overruled, reported, by Gamma"}


def test_a_misprinted_citation_does_not_take_the_short_name():
    right = "See Kappa Mills v. State of Goa, (2005) 1 SCC 9. " * 4
    text = f"{right}See Kappa Mills v. State of Goa, AIR 1951 SC 2. We overrule Kappa Mills."
    [case] = scan(text).references
    assert (case.citations, case.treatment.kind) == (("(2005) 1 SCC 9",), "overruled")


def test_two_cases_with_one_name():
    text = (
        "1. See Kappa Mills v. State of Goa, (1990) 1 SCC 9 (“Kappa Mills (7J)”) and "
        "Kappa Mills v. State of Goa, (1980) 2 SCC 4 (“Kappa Mills (2J)”).\n"
        "2. We overrule Kappa Mills (7J)."
    )
    treated = [each.citations for each in scan(text).references if each.treatment]
    assert treated == [("(1990) 1 SCC 9",)]


def test_any_mixture_of_the_words_gives_passages_within_the_text():
    names = ["Alpha", "Gamma (supra)", "that decision", "it", "the latter case", "AIR 1990 SC 5"]
    verdicts = ["overruled", "followed", "per incuriam", "good law", "held that"]
    words = [*names, *verdicts, "is", "was", "not", "by", "in", "and", "we", *",.()\n§\ue000“"]
    chance = random.Random(1)
    texts = [CITED + " ".join(chance.choices(words, k=40)) for _ in range(150)]
    found = [(text, scan(text).references) for text in texts]
    treated = [(text, cases, x.treatment) for text, cases in found for x in cases if x.treatment]
    assert treated
    for text, cases, each in treated:
        assert 0 <= each.start < each.end <= len(text)
        assert each.overruler is None or cases[each.overruler].treatment is not each


def test_a_list_of_cases():
    listed = "The following decisions are overruled: (i) Alpha (supra); and (ii) Gamma (supra)."
    assert treatments(listed) == {"Alpha": "overruled", "Gamma": "overruled"}
    assert set(flags(f"{CITED}2. Alpha and Gamma are hereby overruled.")) == {"Alpha", "Gamma"}


@pytest.mark.parametrize(
    "words",
    [
        "The objection based on Gamma is overruled.",
        "The argument that rests on Gamma (supra) is, therefore, overruled.",
        "I would overrule Gamma.",
        "No case was shown to us on which it can be held that Gamma (supra) is not good law.",
        "Nothing before us shows that Gamma (supra) is not good law.",
        "Counsel submitted that Gamma is per incuriam.",
        "It is said that Gamma is not good law.",
        "Alpha was overruled in Gamma.",
        "Alpha stands overruled by Gamma.",
        "Gamma overruled Alpha.",
        "Gamma binds us till it is overruled.",
        "If Gamma is overruled, much will follow.",
        "It cannot be said that Gamma is wrongly decided.",
        "Gamma is not overruled.",
        "Whether Gamma v. Delta is overruled is left open.",
        "Neither Gamma v. Delta nor any other case is overruled.",
        "Nothing in Gamma is overruled.",
        "We refuse to hold that Gamma is overruled.",
        "Gamma applies and the demurrer is overruled.",
        "In the appellant's view, Gamma is no longer good law.",
        "The High Court, citing Gamma, held that no notice is due. That view is overruled.",
        "The House of Lords seemed to be of the view that Gamma was wrongly decided.",
        "That decision is contrary to Alpha (1) and Gamma (2) and is not correct law.",
        "The ruling failed to take note of Gamma and does not represent the correct law.",
        "Counsel relies on the submission of Mr.\nOmega that the view in\nGamma is not good law.",
        "Is it true that Gamma is overruled?",
        "The High Court held that Gamma does not lay down the correct law.",
        "Nothing has been shown, and we do not think that Gamma needs reconsideration.",
        'That Bench said: "The matter is plain. Gamma is overruled."',
        "That Bench held as under:\nGamma is overruled.",
        "It ends here.\nOmega, J. (dissenting)\n3. Gamma is wrongly decided.",
    ],
)
def test_words_that_are_not_the_courts_holding(words):
    assert flags(f"{CITED}2. {words}") == {}


@pytest.mark.parametrize(
    "words",
    [
        "Gamma does not require reconsideration by a larger Bench.",
        "Gamma hardly needs reconsideration by a larger Bench.",
        "Gamma is affirmed and all contrary decisions are overruled.",
        "Gamma is good law and judgments taking a contrary view stand overruled.",
        "Gamma binds us and the later rulings are wrong and are overruled.",
        "Gamma was not shown to the Division Bench and its judgment is therefore per incuriam.",
        "Gamma was overlooked by the Division Bench and it is per incuriam.",
        "Gamma explains when a decision is per incuriam.",
        "Gamma, which holds that a ruling that ignores a statute is per incuriam, applies.",
        "The Full Bench declined to follow Gamma. That decision is overruled.",
        "Gamma was ignored by the Full Bench. That decision is overruled.",
        "In Gamma the contrary view was noticed. That view is overruled.",
        "The High Court failed to notice Gamma. It is per incuriam.",
        "It is per incuriam, since it overlooks Gamma.",
        "Gamma was overlooked below. It is per incuriam.",
        "Gamma, which hardly needs reconsideration by a larger Bench, applies.",
        "Gamma, in which the older view is overruled, binds us.",
        "Gamma shows the older ruling is wrong and is per incuriam.",
        "We overrule the decisions contrary to Gamma.",
        "We find that the Full Bench ignored Gamma and overrule it.",
        "We do not agree with Gamma being applied here.",
        "Gamma is per incuriam only if it missed the section.",
    ],
)
def test_a_verdict_on_something_else(words):
    assert flags(f"{CITED}2. {words}") == {}


@pytest.mark.parametrize(
    "words",
    [
        "Counsel submitted that the notice was bad. Gamma is per incuriam.",
        "He raised two points. Gamma is per incuriam.",
        "She advanced three further grounds. Gamma is per incuriam.",
        "It is the stand of the petitioners that the notice was bad. Gamma is per incuriam.",
        "For the appellant, Mr. Omega made two points. First, Gamma is per incuriam.",
        "We note the contention that the notice was bad. Gamma is per incuriam.",
        "We do not repeat all that was argued. Counsel contends thus. Gamma is per incuriam.",
        "Counsel submitted as follows:\n(i) The notice was bad.\n(ii) Gamma is per incuriam.",
        "The High Court held as follows:\n(i) The notice was bad.\n(ii) Gamma is per incuriam.",
        f"Heard.\nSUBMISSIONS OF THE APPELLANT\n4.1. {PAGES}\n4.2. Gamma is not good law.",
        "Gamma was wrongly decided.\n3. We are unable to uphold this contention.",
        "Gamma was wrongly decided. We disagree.",
        "Gamma is per incuriam according to learned counsel, but we cannot agree.",
        "Gamma was wrongly decided, says the learned Attorney General.",
        "Gamma is overruled, he said.",
        "Gamma is per incuriam, the High Court held.",
        "Counsel argues that we should interfere. Gamma is per incuriam.",
        "Counsel submitted that Class I officers are exempt. Gamma is per incuriam.",
        "Ms. Omega, for the petitioner, read the record. Gamma is per incuriam.",
        "Gamma is not good law, it is urged.",
    ],
    ids=lambda words: words[:60],
)
def test_what_counsel_says(words):
    assert flags(f"{CITED}2. {words}") == {}


@pytest.mark.parametrize(
    "words",
    [
        "We reject the submission. Alpha is overruled.",
        "The contention has no merit. Alpha is overruled.",
        "In our view Alpha is per incuriam.",
        "Alpha is hereby overruled.",
        "Dismissing the appeal, HELD: (1) Alpha was wrongly decided.",
        "\nANALYSIS\n3. Alpha is overruled.",
        "\n3. Our conclusions are:\na. Alpha is overruled;\nb. The appeal fails.",
        "\nHeld, the notice was good.\nAlpha v. Beta overruled.",
        f"{PAGES}Alpha is overruled.",
    ],
    ids=lambda words: words[:60],
)
def test_the_court_speaks_again_after_counsel(words):
    assert set(flags(f"{CITED}2. Counsel submitted that the notice was bad. {words}")) == {"Alpha"}


def test_the_majority_may_follow_the_dissent():
    dissent = f"OMEGA, J. (dissenting)\n2. {PAGES}Gamma is overruled.\n"
    order = "ORDER\n3. In view of the opinion of the majority, Alpha is overruled."
    text = f"SIGMA, J.\n{CITED}{PAGES}\n{dissent}{order}"
    assert set(flags(text)) == {"Alpha"}


@pytest.mark.parametrize(
    ("id", "expected"),
    [
        ("C28", {("State of Haryana and Ors v. Piara Singh and Ors.", "disapproved")}),
        ("C597", {("V.K. Jain and others v. Pratap V. Padode and another", "overruled")}),
        *[(id, set()) for id in ("C250", "C2444", "C1717", "C2367", "C2869")],
    ],
)
def test_real_judgments(aila_folder, id, expected):
    text = (aila_folder / f"Object_casedocs/{id}.txt").read_text(encoding="utf-8")
    cases = scan(text).references
    adverse = [case for case in cases if case.treatment and case.treatment.adverse]
    assert {(x.name, x.treatment.kind) for x in adverse if not x.treatment.reported} == expected


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("The Alpha Case was wrongly decided.", "disapproved"),
        ("Alpha held that no notice is due. This case does not lay down good law.", "disapproved"),
        ("The test that was applied in Alpha is no longer good law.", "disapproved"),
        ("Alpha laid down the rule per incuriam.", "per incuriam"),
        ("That is why we overrule Alpha.", "overruled"),
        ("Alpha can be said to have been overruled by Gamma.", "overruled, reported, by Gamma"),
        (
            "Alpha held that no notice is due. Gamma was not noticed. That decision is overruled.",
            "overruled",
        ),
        (
            "The Full Bench in Alpha v. Beta held that no notice is due. "
            "The decision of the Full Bench was overruled in Gamma.",
            "overruled, reported, by Gamma",
        ),
    ],
)
def test_indirect_ways_to_name_the_case(words, found):
    assert treatments(words) == {"Alpha": found}


def test_a_consequence_of_a_rejected_view_is_no_verdict():
    assert not treatments("If that were correct then Alpha must be held to be wrongly decided.")


@pytest.mark.parametrize(
    "verdict",
    [
        "The view to the contrary by the Patna High Court does not lay down the correct law.",
        "The Patna decision is wrongly decided.",
        "We overrule the view taken by the Patna High Court.",
    ],
)
def test_a_court_stands_for_its_only_case_however_far_back(verdict):
    one = "The Patna High Court in Kappa v. Sigma, 12 ITR 40, held that no notice is due. "
    other = "The Patna High Court in Omega v. Theta, 14 ITR 90, held otherwise. "
    appeal = "This appeal is from the Patna High Court. "
    assert list(flags(PAGES + one + PAGES + verdict)) == ["Kappa"]
    assert not flags(PAGES + one + other + PAGES + verdict)
    assert not flags(appeal + PAGES + one + PAGES + verdict)


def test_a_stray_full_stop_does_not_cut_a_headnote_list():
    listed = "Alpha v. Beta, AIR 1970 Pat 1 and Gamma v. Delta. Rawt and others, AIR 1971 Pat 2"
    assert set(flags(f"No notice is due. [12 A-B] {listed}, overruled.")) >= {"Alpha", "Gamma"}


@pytest.mark.parametrize(
    ("words", "treatment"),
    [
        ("With great deference the majority decision in Alpha is not good law.", "disapproved"),
        ("By majority the decision in Alpha has been overruled.", "overruled, reported"),
        ("As to Alpha's case, we think that it was not correctly decided.", "disapproved"),
        ("No more need be said since Alpha has been overruled.", "overruled, reported"),
        ("Alpha is wrongly decided. [Was any appeal filed?]", "disapproved"),
        (
            "The High Court relied on Alpha. The relied upon judgment was overruled in Gamma.",
            "overruled, reported, by Gamma",
        ),
        (
            "No toll was thought due: Alpha. This view was overruled in Gamma.",
            "overruled, reported, by Gamma",
        ),
        ("Alpha, in so far as it held that no toll was due, disapproved.", "disapproved, partly"),
        ("Alpha v. Beta of orissa, AIR 1970 SC 10, overruled, because none was due.", "overruled"),
        ("Alpha was referred to a larger Bench in Gamma.", f"{REFERRED}, reported, by Gamma"),
        (
            "Another Bench has expressed the view that Alpha requires reconsideration.",
            "doubted, reported",
        ),
        ("The order was contrary to Alpha. This view was overruled in Gamma.", None),
        ("See the Disapproval of Alpha Ordinance.", None),
    ],
)
def test_verdicts_in_looser_sentences(words, treatment):
    assert treatments(words).get("Alpha") == treatment


@pytest.mark.parametrize(
    "words",
    [
        "An amendment overruled the above aspects of the holding in Alpha (supra).",
        "The scheme framed in Alpha (supra) was overruled in Gamma (supra).",
        "Gamma (supra) overruled Alpha (supra). The Bench held that Alpha (supra), in so far as it "
        "fixed tolls, was not correct.",
    ],
)
def test_limited_treatment(words):
    assert "partly" in treatments(words)["Alpha"]
