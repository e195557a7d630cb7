import pytest
from drafting import FERRY, STRANGER
from writing import collect, judgment, prose

BENCH = "\nBench: A. Bhimsen, C. Dalvi, E. Fonseca\n\n"
MAJORITY = ("BHIMSEN, J.", f"See {STRANGER}.", prose(0), "The appeal is dismissed.")
DISSENT = ("FONSECA, J. (dissenting)", prose(1), "I would allow the appeal.")


def ferry(folder, *paragraphs):
    text = judgment(FERRY.partition(",")[0], "1 May 1990", *paragraphs)
    metadata = "id,citations\nferry,(1990) 2 SCC 145\n"
    return collect(folder, metadata, ferry=text.replace("\n\n", BENCH, 1))


@pytest.fixture(scope="module")
def divided(tmp_path_factory):
    return ferry(tmp_path_factory.mktemp("divided"), *MAJORITY, *DISSENT)


@pytest.fixture(scope="module")
def agreed(tmp_path_factory):
    return ferry(tmp_path_factory.mktemp("agreed"), *MAJORITY)


def checked(collection, draft):
    return collection.check(draft.replace("CASE", FERRY), 0)


@pytest.mark.parametrize(
    "draft",
    [
        "CASE ({}, J., dissenting) applies.",
        "CASE (per {} J. dissenting in part) applies.",
        "CASE (Dalvi, J., concurring; {}, J., partly dissenting) applies.",
        "In CASE, {}, J., dissenting, observed so.",
        "The dissenting opinion of Justice {} in CASE applies.",
        "In CASE, {}, J. dissented.",
        "The dissent of {}, J. in CASE applies.",
        "The minority view of {}, J. in CASE applies.",
        "{}, J., in his dissent in CASE, says so.",
    ],
)
def test_a_judge_said_to_dissent_must_have_dissented(divided, agreed, draft):
    assert not checked(divided, draft.format("Fonseca")).problems
    [problem] = checked(divided, draft.format("Bhimsen")).problems
    assert problem.message == "In the stored copy, Bhimsen, J. is with the majority."
    [problem] = checked(agreed, draft.format("Fonseca")).problems
    assert problem.message == "No dissent was found in the stored copy."


@pytest.mark.parametrize(
    "draft",
    [
        "In CASE, {}, J., speaking for the majority, held so.",
        "CASE ({}, J., concurring) applies.",
        "The majority opinion of {}, J. in CASE applies.",
        "In CASE, {}, J. (as he then was) speaking for the majority reviewed the cases.",
        "See CASE, wherein {}, J., in a separate but concurring judgment, had said so.",
        "CASE (majority per {}, J.) applies.",
    ],
)
def test_a_dissenter_is_not_of_the_majority(divided, draft):
    assert checked(divided, draft.format("Bhimsen")).clear
    [problem] = checked(divided, draft.format("Fonseca")).problems
    assert problem.message == "In the stored copy, Fonseca, J. dissents."


def test_a_bench_is_unanimous_or_has_a_dissent(divided, agreed):
    unanimous, dissent = "The unanimous decision in CASE applies.", "See the dissent in CASE."
    assert checked(agreed, unanimous).clear
    assert checked(divided, dissent).clear
    assert [each.text for each in checked(divided, unanimous).problems] == ["unanimous"]
    assert [each.text for each in checked(agreed, dissent).problems] == ["dissent"]


def test_each_judge_in_a_list_is_checked(divided):
    draft = "CASE (Bhimsen and {}, JJ.; Fonseca, J., dissenting) applies."
    assert checked(divided, draft.format("Dalvi")).clear
    assert [each.text for each in checked(divided, draft.format("Gokhale")).problems] == ["Gokhale"]


@pytest.mark.parametrize("draft", ["CASE (Dalvi, J., dissenting).", f"The dissent in {STRANGER}."])
def test_an_unknown_side_is_not_passed(divided, draft):
    found = checked(divided, draft)
    assert not found.problems
    assert [each.text[:7] for each in found.unchecked] == ["dissent"]


@pytest.mark.parametrize(
    "draft",
    [
        "The Court upheld the right to dissent in CASE.",
        "The Court upheld the rights of the minority in CASE.",
        "The majority in CASE held so.",
        "CASE applies. It has never been dissented from.",
    ],
)
def test_other_uses_of_the_words_are_left_alone(agreed, draft):
    assert checked(agreed, draft).clear


@pytest.mark.parametrize(
    "draft",
    [
        "CASE applies. Fonseca, J. dissented.",
        "CASE applies.\n\n" + "The toll was paid. " * 90 + "There was a dissent.",
        "CASE applies. Dalvi, J. wrote for the majority.",
        "CASE applies. The Court was unanimous.",
        "On Article 14 of the Constitution, Fonseca, J. dissented.",
        "CASE (on tolls; Fonseca, J., concurring) applies.",
        "In CASE, Fonseca, J. dissented from that view.",
        "In CASE, Gokhale, J., dissenting in Lakeside, was proved right.",
        "In CASE, the dissenting opinion of Gokhale, J. was approved.",
    ],
)
def test_a_side_that_was_not_read_is_not_passed(agreed, draft):
    found = checked(agreed, draft)
    assert not found.problems
    assert any("which side" in each.message for each in found.unchecked)
