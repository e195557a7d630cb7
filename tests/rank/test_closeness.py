import pytest
from writing import collect, judgment

from nazeer import sample

DOWRY = (
    "The bride was harassed by her husband and his mother for a motorcycle and gold. "
    "She was found burnt in the kitchen within a year of the wedding."
)
TAX = [
    "The assessee claimed depreciation on machinery that was leased out within the year.",
    "Gold found in a search was added to the income of the assessee as unexplained.",
    "The firm paid interest to its partners, and the officer disallowed the deduction.",
]
STORY = "My sister was harassed by her husband and his mother for a motorcycle, and was burnt"


@pytest.fixture(params=["by words", "by meaning too"])
def mixed(request, tmp_path):
    if request.param != "by words":
        request.getfixturevalue("toy_encoder")
    texts = {
        f"tax{n}": judgment(f"Firm{n} v Revenue", "1 May 2001", text, court="Bombay High Court")
        for n, text in enumerate(TAX)
    }
    return collect(tmp_path, dowry=judgment("State v Groom", "2 May 2001", *[DOWRY] * 3), **texts)


def test_only_the_like_case_is_close(mixed):
    results = mixed.search(STORY + " within a year")
    for ranked in (results.cases, results.authorities):
        assert len(ranked) > 1
        assert [each.id for each in ranked if each.fit == "close"] == ["dowry"]
    assert not any(note.startswith("Nothing close: no case") for note in results.notes)


def test_a_filter_that_leaves_only_other_subjects_says_so_first(mixed):
    results = mixed.search(STORY + " within a year", court="Bombay")
    assert {each.fit for each in (*results.cases, *results.authorities)} == {"loose"}
    assert results.notes[0].startswith("Nothing close")


def test_a_baseline_does_not_judge_fit(mixed):
    assert {case.fit for case in mixed.search(STORY, ranker="bm25").cases} == {None}


def test_the_samples_tenancy_cases_are_close_and_its_bail_case_is_not(invented):
    fits = {case.id: case.fit for case in invented.search(sample.SITUATION, 18).cases}
    assert (fits["invented-tenant"], fits["invented-undertrial"]) == ("close", "loose")


@pytest.mark.parametrize("top", [4, 18])
def test_in_a_small_collection_no_close_authority_is_below_a_loose_one(invented, top):
    for path in sorted((sample.FOLDER / "judgments").iterdir()):
        facts = " ".join(path.read_text(encoding="utf-8").split()[40:100])
        fits = [each.fit for each in invented.search(facts, top).authorities]
        assert fits == sorted(fits), path.stem
