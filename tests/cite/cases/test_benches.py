import pytest

from nazeer.cite.cases.benches import stated_bench

CASE = "Alpha v. Beta"


@pytest.mark.parametrize(
    ("words", "bench"),
    [
        ("A three-Judge Bench of this Court in {} held so.", 3),
        ("See the 7 Judge Bench decision in the case of {}.", 7),
        ("It was settled by a Bench of nine learned Judges in {}.", 9),
        ("The five-Judge Constitution Bench in {} agreed.", 5),
        ("We follow the Constitution Bench judgment of this Court in {}.", "constitution"),
        ("In {}, a Constitution Bench of seven Judges held so.", 7),
        ("In {}, a two-Judge Bench held so.", 2),
        ("Approving {}, a Constitution Bench held so.", None),
        ("In {}, the Constitution Bench in Gamma v. Delta was followed.", None),
        ("The Constitution Bench overruled the decision in {}.", None),
        ("The order in {} referred the point to a Bench of seven Judges.", None),
    ],
)
def test_only_a_bench_that_decided_the_case_counts(words, bench):
    start = words.index("{}")
    assert stated_bench(words.format(CASE), [(start, start + len(CASE))]) == bench
