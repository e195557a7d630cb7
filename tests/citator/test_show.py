import pytest
from writing import add_records, judgment

from nazeer.errors import NotFoundError, UsageError

FERRY = "A ferryman may take no toll above the sum that is painted on his board at the landing."
ALPHA = ("Alpha Ferries v Beta Tollkeeper", "3 March 1990", FERRY, "The appeal is dismissed.")
NAMED = "Alpha Ferries v. Beta Tollkeeper, (1990) 2 SCC 145"
GAMMA = (
    "Gamma Bridges v Delta Carters",
    "4 April 2001",
    f"We follow {NAMED} : AIR 1990 SC 10 on tolls for bullock carts crossing a swollen river.",
    "Omega Mills v. Sigma Weavers, AIR 1970 SC 77 turned on Section 420 IPC, and does not help.",
)
KAPPA = ("Kappa Barges v Lambda Port", "5 May 1995", "Dues were paid.", f"{NAMED} is overruled.")


def test_a_judgment_with_its_citator(invented):
    [text] = [each.text for each in invented.documents("cases") if each.id == "invented-tenant"]
    shown = invented.show("invented-tenant")
    assert [each.number for each in shown.paragraphs] == ["1", "2", "3", "4", "5"]
    assert all(text[each.start : each.end] == each.text for each in shown.paragraphs)
    [cited] = shown.cited
    assert (shown.cites, cited.treatment) == (("invented-lodger",), "overruled")
    assert (cited.passage.paragraph, cited.held.warnings[0].by) == ("4", "invented-tenant")
    assert [text[a:b][:6] for a, b in cited.spans] == ["Lodger", "Lodger"]
    assert [(each.id, each.number) for each in shown.provisions] == [
        ("invented-sra-6", "6"),
        (None, "108"),
        ("invented-tpa-106", "106"),
    ]
    assert shown.scope.cases == 18


def test_copies_count_once_and_show_the_same(holding, tmp_path):
    collection = holding(kappa=KAPPA)
    alpha, gamma = judgment(*ALPHA), judgment(*GAMMA)
    add_records(collection, tmp_path, alpha=alpha, alpha2=alpha, gamma=gamma, gamma2=gamma)
    one, two = collection.show("alpha"), collection.show("alpha2")
    assert one.cited_by == two.cited_by == ("kappa", "gamma")
    assert one.warnings == two.warnings
    assert [(each.kind, each.by) for each in one.warnings] == [("overruled", "kappa")]
    assert (one.copies, one.citations) == (("alpha2",), ())
    assert one.cited_as == ("(1990) 2 SCC 145", "AIR 1990 SC 10")
    assert [(c.treatment, c.passage.paragraph) for c in one.citing] == [
        ("overruled", "2"),
        ("followed", "1"),
    ]
    page = collection.show("alpha", offset=1, limit=1)
    assert (page.cited_by, page.citing) == (one.cited_by, one.citing[1:])
    graph = collection.graph(["gamma2", "alpha2", "alpha", "kappa"])
    assert [each.id for each in graph.cases] == ["alpha2", "kappa", "gamma2"]
    assert [(each.citing, each.cited, each.treatment) for each in graph.edges] == [
        ("kappa", "alpha2", "overruled"),
        ("gamma2", "alpha2", None),
    ]
    assert collection.provision("420 IPC").cited_count == 1


def test_a_case_that_is_not_stored_is_listed(holding):
    shown = holding(gamma=GAMMA).show("gamma")
    assert shown.cites == ()
    assert [(each.id, each.passage.paragraph) for each in shown.cited] == [(None, "1"), (None, "2")]


def test_a_judgment_does_not_cite_itself(holding):
    shown = holding(alpha=(*ALPHA, f"This is reported as {NAMED}.")).show("alpha")
    assert (shown.cited, shown.cited_by) == ((), ())


def test_bad_requests(invented):
    with pytest.raises(NotFoundError, match="nothing"):
        invented.show("nothing")
    with pytest.raises(UsageError):
        invented.show("invented-tenant", offset=-1)
    assert invented.graph([]).cases == ()
