import pytest

from nazeer.errors import UsageError


def test_each_way_of_asking_gives_one_page(invented):
    shown = invented.show("invented-ipc-498a")
    assert invented.provision("u/s. 498-A I.P.C.") == shown
    assert invented.provision(act="IPC", number="498-a") == shown
    assert "cruel" in shown.text
    assert shown.plain_words
    assert "85" in [each.number for each in shown.corresponds_to]
    assert shown.cited_count == len(shown.cases) == 2
    for case in shown.cases:
        [passage] = case.passages
        assert "498" in passage.text[slice(*passage.marks[0])]


def test_a_new_section_has_the_cases_of_the_old(invented):
    shown = invented.provision("85 BNS")
    assert (shown.id, shown.text, shown.cited_count, shown.counterpart_count) == (None, None, 0, 2)
    assert shown.via_counterpart == tuple(case.id for case in shown.cases)
    assert all(case.passages for case in shown.cases)


def test_dwelling_on_it_and_being_cited_both_count(holding):
    once = "He was charged under Section 379 IPC."
    collection = holding(
        passing=("Alpha Goats v Beta Herder", "1 May 1990", once, "A goat strayed."),
        dwelling=("Gamma Carts v Delta Smith", "1 May 1991", once, "Section 379 IPC needs intent."),
        followed=("Kappa Mills v Lambda Dyer", "1 May 1992", once, "Cloth went missing."),
        follower=("Sigma v Omega", "1 May 2000", "See Kappa Mills v. Lambda Dyer, AIR 1992 SC 5."),
    )
    ids = [case.id for case in collection.provision("379 IPC").cases]
    assert (set(ids[:2]), ids[2:]) == ({"dwelling", "followed"}, ["passing"])
    assert collection.provision("380 IPC").cases == ()


@pytest.mark.parametrize("typed", ["", "theft", "section 302", "sections 302 and 34 IPC"])
def test_what_names_no_one_provision(invented, typed):
    with pytest.raises(UsageError):
        invented.provision(typed)
