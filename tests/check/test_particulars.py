import pytest
from drafting import FERRY, STRANGER
from writing import collect, judgment, prose


@pytest.fixture(scope="module")
def benches(tmp_path_factory):
    return collect(
        tmp_path_factory.mktemp("benches"),
        "id,citations,judges\nferry,(1990) 2 SCC 145,A. Bhimsen; C. Dalvi; E. Fonseca\n",
        ferry=judgment(FERRY.partition(",")[0], "1 May 1990", f"See {STRANGER}.", prose(0)).replace(
            "\n\n", "\nBench: A. Bhimsen, C. Dalvi, E. Fonseca\n\n", 1
        ),
    )


@pytest.mark.parametrize(
    ("draft", "false", "true"),
    [
        ("A {} of this Hon’ble Court has held in CASE that", "Constitution Bench", "Full Bench"),
        ("In CASE, a {} held so.", "two-Judge Bench", "Bench of three Judges"),
        ("CASE was decided by a {}.", "Single Judge", "Division Bench"),
        ("CASE ({}) applies.", "5 Judges", "3J"),
        ("CASE ({}) applies.", "Bom", "SC"),
        ("The {} in the case of CASE held so.", "Bombay High Court", "Supreme Court"),
        ("In CASE, the {} observed so.", "High Court of Delhi", "Apex Court"),
        ("CASE (per {}) applies.", "Gokhale, J.", "Dalvi, J."),
        ("In CASE, {}, speaking for the Court, held so.", "Justice H. Gokhale", "Justice Dalvi"),
        ("In CASE, {} spoke of tolls.", "Gokhale J.", "Dalvi J."),
        ("CASE (per Dalvi, J.), decided on {}, applies.", "9 May 1990", "1 May 1990"),
        ("The {} decision in CASE applies.", "2005", "1990"),
        ("By judgment dated {} in CASE, it was held so.", "02.05.1990", "01.05.1990"),
    ],
)
def test_what_is_said_of_a_case_must_be_true(benches, draft, false, true):
    draft = draft.replace("CASE", FERRY)
    assert [each.text for each in benches.check(draft.format(false), 0).problems] == [false]
    assert benches.check(draft.format(true), 0).clear


@pytest.mark.parametrize(
    "draft",
    [
        "The Bombay High Court relied on the decision in {}.",
        "The Bombay High Court held that the decision in {} applies.",
        "After {}, a Constitution Bench held so.",
        "In {}, the Delhi High Court had dismissed the suit.",
    ],
)
def test_what_is_said_of_another_court_is_left_alone(benches, draft):
    assert benches.check(draft.format(FERRY), 0).clear


def test_an_unknown_bench_is_not_passed(benches):
    checked = benches.check(f"A Constitution Bench in {STRANGER} held so.", 0)
    assert (checked.problems, [x.text for x in checked.unchecked]) == ((), ["Constitution Bench"])


@pytest.mark.parametrize(
    ("draft", "false", "true"),
    [
        ("CASE applies. It was decided by a {}.", "Constitution Bench", "Full Bench"),
        ("CASE is a case in which a {} sat.", "Constitution Bench", "Full Bench"),
        ("A {} laid down the rule, which is in CASE.", "Constitution Bench", "Full Bench"),
        ("CASE ({}, on tolls) applies.", "Bombay High Court", "Supreme Court"),
        ("CASE applies. There the {} held so.", "Bombay High Court", "Supreme Court"),
        ("CASE applies. It is a decision of the {}.", "Bombay High Court", "Supreme Court"),
        ("CASE applies. It was decided on {}.", "9 May 1995", "1 May 1990"),
        ("CASE applies.\n\nIts author was {} and no other.", "Gokhale, J.", "Dalvi, J."),
    ],
)
def test_what_may_be_said_of_a_case_is_not_passed_if_false(benches, draft, false, true):
    draft = draft.replace("CASE", FERRY)
    checked = benches.check(draft.format(false), 0)
    assert (checked.problems, [x.text for x in checked.unchecked]) == ((), [false])
    assert benches.check(draft.format(true), 0).clear


def test_the_drafts_own_facts_are_left_alone(benches):
    facts = "The notice was sent on 5 May 2020. The Bombay High Court ignored it."
    assert benches.check(f"{FERRY} applies. {facts}", 0).clear
