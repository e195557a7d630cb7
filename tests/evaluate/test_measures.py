import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nazeer.errors import UsageError
from nazeer.evaluate.measures import compare, intervals, score
from nazeer.evaluate.trec import falling


def ranked(*documents):
    return falling((document, 0.0) for document in documents)


def at_ranks(ranks):
    """Scores for a run that puts each query's one relevant document at the given rank."""
    labels = {f"q{n}": {"right": 1} for n in range(len(ranks))}
    run = {f"q{n}": ranked(*map(str, range(rank - 1)), "right") for n, rank in enumerate(ranks)}
    return score(labels, run)


def test_each_measure_by_its_definition():
    labels = {"q": {"a": 1, "b": 1, "c": 1, "x": 0, "y": 0, "z": 0}}
    ideal = 1 + 1 / math.log2(3) + 1 / 2
    assert score(labels, {"q": ranked("x", "a", "y", "b")}).means == pytest.approx(
        {
            "P@10": 0.2,
            "MAP": (1 / 2 + 2 / 4) / 3,
            "BPREF": (2 / 3 + 1 / 3) / 3,
            "RR": 0.5,
            "nDCG@10": (1 / math.log2(3) + 1 / math.log2(5)) / ideal,
            "R@100": 2 / 3,
            "R@1000": 2 / 3,
        }
    )


def test_the_mean_is_over_the_labelled_queries():
    scores = score({"a": {"d": 1}, "b": {"d": 1}}, {"a": ranked("d"), "c": ranked("d")})
    assert (scores.means["MAP"], scores.unanswered, scores.ignored) == (0.5, ("b",), ("c",))


@pytest.mark.parametrize("grades", [{"d": 0}, {"d": -1}, {"d": -2}, {}])
def test_a_query_with_nothing_relevant_scores_zero(grades):
    run = {"a": ranked("d"), "b": ranked("d")}
    assert score({"a": grades, "b": {"d": 1}}, run).values("MAP") == [0, 1]
    assert score({"a": grades}, run).values("MAP") == [0]


@given(st.permutations("abcdef"))
def test_ties_are_scored_in_the_rankers_order(order):
    assert score({"q": {"c": 1}}, {"q": ranked(*order)}).means["RR"] == 1 / (order.index("c") + 1)


def test_intervals_are_repeatable_and_near_the_normal_ones():
    low, high = intervals(at_ranks([1, 2] * 50))["RR"]
    assert (low, high) == intervals(at_ranks([2, 1] * 50))["RR"]
    assert (low, high) == pytest.approx((0.75 - 0.049, 0.75 + 0.049), abs=0.007)


def test_the_paired_test_is_exact_for_a_few_queries():
    better, worse = at_ranks([1] * 6), at_ranks([2] * 6)
    assert (compare(better, worse).mean, compare(better, worse).p) == (0.5, 2 / 2**6)
    assert (compare(worse, better).mean, compare(better, better).p) == (-0.5, 1)


def test_one_query_has_no_interval_or_test():
    assert intervals(at_ranks([1]))["MAP"] is None
    assert compare(at_ranks([1]), at_ranks([2])).p is None


def test_what_cannot_be_scored_is_refused():
    with pytest.raises(UsageError, match="no labelled queries"):
        score({}, {})
    with pytest.raises(UsageError, match="same queries"):
        compare(at_ranks([1]), at_ranks([1, 1]))
