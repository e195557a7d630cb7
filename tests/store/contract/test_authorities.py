import datetime
import random

import numpy as np
import pytest
from store.contract.cases import assert_alike, docs_of, portrait
from writing import collect, judgment, prose, write

from nazeer import Collection
from nazeer.errors import NotFoundError
from nazeer.records import Header
from nazeer.store.authorities import ADVERSE, PLAIN, number_of

NAME = "Quillon Ferries v. Varnhagen Stores"
SCC, AIR = "(1981) 2 SCC 145", "AIR 1981 SC 770"
COURT = "Supreme Court of India"
LISTED = Header(NAME.upper(), COURT, datetime.date(1981, 3, 5), citations=("(1981) 3 SCR 9",))


def citing(n, words):
    return judgment(f"Tenant {n} v Landlord {n}", f"1 May {1990 + n}", prose(n), words)


TEXTS = {
    "c1": citing(1, f"See the decision of the Constitution Bench in {NAME}, {SCC} : {AIR}."),
    "c2": citing(2, f"See Quilon Ferries v. Varnhagen Stores, {AIR}."),
    "c3": citing(3, f"See {SCC}. See also Omberlay Mills v. Pendragon Bank, (1985) 1 SCC 7."),
    "c4": citing(4, f"{NAME}, {SCC} is overruled."),
    "c5": citing(5, f"See Omberlay Mills v. Pendragon Bank, (1985) 1 SCC 7 : {AIR}."),
    "c6": citing(6, f"See {NAME}."),
    "text": judgment(NAME, "5 March 1981", prose(7)),
    "copy": judgment(NAME, "5 March 1981", f"Headnote. {prose(8, 40)}", prose(7)),
}


def test_a_case_is_one_authority_before_and_after_its_text_is_added(empty, tmp_path):
    empty.add(write(tmp_path / "a", **{id: TEXTS[id] for id in TEXTS if id[1].isdigit()}))
    (found,) = empty.lookup("Quillon Ferries").authorities
    assert (found.id, found.name, found.citations) == (None, NAME, (SCC, AIR))
    assert (found.year, found.court, found.bench, found.cited_by_count) == (1981, COURT, 5, 5)
    assert [(each.kind, each.by) for each in found.warnings] == [("overruled", "c4")]
    shown = empty.show(found.key)
    assert shown.cited_by == ("c4", "c6", "c3", "c2", "c1")
    assert [(y.year, y.count, y.adverse) for y in shown.citations_by_year][-2:] == [
        (1994, 1, 1),
        (1996, 1, 0),
    ]
    empty.add(write(tmp_path / "b", text=TEXTS["text"]))
    (stored,) = empty.lookup(AIR).authorities
    assert (stored.key, stored.id, stored.cited_by_count) == (found.key, "text", 5)
    assert empty.show(found.key).cited_by == shown.cited_by
    empty.remove("text")
    assert empty.lookup("Quillon Ferries").authorities == (found,)


def test_what_a_ranker_asks(empty, tmp_path):
    empty.add(write(tmp_path, **TEXTS))
    with empty.reading() as store:
        quillon, again = store.authority_of(docs_of(store, "text", "copy")).tolist()
        omberlay = number_of("1985-1-scc-7")
        edges = store.authority_edges(docs_of(store, "c3", "text", "c4"))
        assert (quillon, edges.starts.tolist()) == (again, [0, 2, 2, 3])
        assert edges.targets.tolist() == [quillon, omberlay, quillon]
        assert edges.treatments.tolist() == [PLAIN, PLAIN, ADVERSE]
        assert edges.weights.tolist() == [1, 1, 0]
        numbers = np.array([quillon, omberlay, 12345])
        features = store.authority_features(numbers)
        assert (features.docs > 0).tolist() == [True, False, False]
        assert features.years.tolist() == [1981, 1985, 0]
        assert features.courts.tolist() == [number_of(COURT)] * 2 + [0]
        assert (features.citers.tolist(), features.adverse.tolist()) == ([5, 2, 0], [1, 0, 0])
        assert features.mean_day[1] == datetime.date(1994, 5, 1).toordinal()
        earlier = store.authority_features(numbers, datetime.date(1993, 5, 1))
        assert earlier.citers.tolist() == [2, 0, 0]
        assert earlier.latest.tolist() == [datetime.date(1992, 5, 1).toordinal(), 0, 0]
        assert len(store.authority_features(numbers[:0]).citers) == 0


def test_any_history_gives_the_same_authorities(empty, tmp_path):
    rng, stored = random.Random(4), {}
    for step in range(14):
        id = rng.choice(sorted(TEXTS))
        if id in stored and len(stored) > 1:
            empty.remove(id)
            del stored[id]
        else:
            stored[id] = TEXTS[id]
            empty.add(write(tmp_path / "files", **{id: stored[id]}) / f"{id}.txt")
        assert_alike(portrait(empty), portrait(collect(tmp_path / str(step), **stored)))


def test_the_register_joins_citations_and_outlasts_a_rebuild(empty, tmp_path):
    from nazeer.ingest.rebuild import rebuild

    assert empty.add_register([LISTED]).added == 1
    (listed,) = empty.lookup("[1981] 3 S.C.R. 9").authorities
    assert (listed.name, listed.date, listed.listed) == (NAME, LISTED.date, True)
    empty.add(write(tmp_path, c1=TEXTS["c1"]))
    with empty._backend.writing(lambda *_: None) as writer:
        rebuild(writer, lambda *_: None)
    shown = Collection(empty.location).show(listed.key)
    assert (shown.citations, shown.cited_by) == ((SCC, AIR, "(1981) 3 SCR 9"), ("c1",))
    assert empty.add_register([LISTED]).unchanged == 1
    assert empty.verify() == []


def test_a_removed_judgment_takes_its_cases_with_it(empty, tmp_path):
    empty.add(write(tmp_path, c1=TEXTS["c1"], c5=TEXTS["c5"]))
    empty.remove("c5")
    assert empty.lookup("Omberlay").authorities == ()
    with pytest.raises(NotFoundError):
        empty.show("1985-1-scc-7")


@pytest.mark.parametrize(
    ("citers", "before", "expected"),
    [
        (2, None, {"c4", "twin", "c6"}),
        (1, datetime.date(1994, 5, 1), {"c2"}),
        (9, datetime.date(1994, 5, 1), {"c1", "c2"}),
        (6, None, {"c1", "c2", "c4", "twin", "c6", "undated"}),
        (1, datetime.date(1900, 1, 1), set()),
    ],
)
def test_the_latest_citers_include_all_of_the_last_date(empty, tmp_path, citers, before, expected):
    words = f"See {NAME}, {SCC}."
    texts = {f"c{n}": citing(n, words) for n in (1, 2, 4, 6)}
    texts["twin"] = judgment("Lodger v Host", "1 May 1994", prose(11), words)
    empty.add(write(tmp_path / "a", **texts, undated=f"{prose(12)}\n\n{words}"))
    (found,) = empty.lookup(SCC).authorities
    with empty.reading() as store:
        links = store.latest_links_to(number_of(found.key), citers, before)
        assert set(store.ids([link.citing for link in links])) == expected
