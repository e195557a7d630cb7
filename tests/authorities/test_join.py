import datetime
import random

import pytest
from writing import collect, judgment, prose, write

from nazeer import Collection, processes
from nazeer.records import Header

QUILLON, OMBERLAY = "Quillon Ferries v. Varnhagen Stores", "Omberlay Mills v. Pendragon Bank"
SCC, AIR = "(1981) 2 SCC 145", "AIR 1981 SC 770"


def citing(references):
    return {
        f"c{n}": judgment(f"Tenant {n} v Landlord {n}", "1 May 2020", prose(n), f"See {each}.")
        for n, each in enumerate(references)
    }


def keys(collection, ids):
    found = (collection.show(id, limit=0).cited[0].authority for id in ids)
    return [each and each.key for each in found]


@pytest.mark.parametrize(
    ("references", "groups"),
    [
        ([f"{QUILLON}, {SCC}", f"{QUILLON}, {AIR}", AIR, QUILLON], "aaaa"),
        ([f"{QUILLON}, {SCC} : {AIR}", SCC, AIR], "aaa"),
        # A slip in the page, a pinpoint, and a misprinted year.
        ([f"{QUILLON}, {SCC}"] * 2 + [f"{QUILLON}, (1981) 2 SCC 146"], "aaa"),
        ([f"{QUILLON}, {SCC}"] * 2 + [f"{QUILLON}, (1981) 2 SCC 171"], "aaa"),
        ([f"{QUILLON}, {SCC}", f"{QUILLON}, (1991) 2 SCC 145"], "aa"),
        # The same parties in another round, another court or another year.
        ([f"{QUILLON}, {SCC}", f"{QUILLON}, (1981) 4 SCC 602", f"{QUILLON}, {AIR}"], "abc"),
        ([f"{QUILLON}, {SCC}", f"{QUILLON}, AIR 1981 Bom 12"], "ab"),
        ([f"{QUILLON}, {SCC}", f"{QUILLON}, AIR 1988 SC 12", QUILLON], "ab-"),
        # One court gives a case its neighbour's citation.
        ([f"{QUILLON}, {SCC}"] * 2 + [f"{OMBERLAY}, {AIR}", f"{OMBERLAY}, {AIR} : {SCC}", SCC],
         "aabba"),
        ([f"{QUILLON}, {SCC}", f"{OMBERLAY}, {SCC}", SCC], "ab-"),
        # Common names prove nothing.
        ([f"Ram Singh v. State of Bihar, {SCC}", f"Ram Singh v. State of Bihar, {AIR}"], "ab"),
        (["State v. Kumar", "State v. Kumar"], "--"),
    ],
)  # fmt: skip
def test_which_references_are_one_case(tmp_path, references, groups):
    texts = citing(references)
    found = keys(collect(tmp_path, **texts), texts)
    letters = dict(zip(dict.fromkeys(filter(None, found)), "abc", strict=False))
    assert "".join(letters.get(key, "-") for key in found) == groups


def test_one_odd_name_does_not_join_a_case_to_a_stored_namesake(tmp_path):
    texts = citing(
        [f"Zorabel Quillon v. Union of India, {SCC}"] * 5 + [f"Zorabel Quillon's case, {SCC}"]
    )
    other = judgment("Zorabel Quillon v Thistlewood Bank", "1 May 1981", prose(30))
    collection = collect(tmp_path, **texts, other=other)
    assert (collection.show(SCC).id, collection.show("other").cited_by) == (None, ())


def test_a_key_by_name_outlasts_a_better_one(tmp_path):
    collection = collect(tmp_path, **citing([QUILLON]))
    [key] = keys(collection, ["c0"])
    collection.add(write(tmp_path / "more", c1=citing([QUILLON, f"{QUILLON}, {SCC}"])["c1"]))
    assert collection.show(key).key == "1981-2-scc-145"
    collection.remove("c0")
    assert collection.show(key).key == "1981-2-scc-145"


def test_a_judgment_joins_its_row_in_the_register(tmp_path):
    collection = collect(tmp_path, text=judgment(QUILLON, "5 March 1981", prose(1)))
    rows = [
        Header(QUILLON, "Supreme Court of India", datetime.date(1981, 3, day), citations=(cited,))
        for day, cited in ((5, "1981 INSC 50"), (20, "1981 INSC 61"))
    ]
    collection.add_register(rows)
    assert (collection.show("1981 INSC 50").id, collection.show("1981 INSC 61").id) == (
        "text",
        None,
    )


@pytest.mark.parametrize("seed", range(3))
def test_misprints_in_any_order_give_the_same_authorities(tmp_path, seed):
    rng = random.Random(seed)
    names = [QUILLON, QUILLON.replace("ll", "l"), OMBERLAY, "Quillon Ferries' case"]
    places = [SCC, AIR, "(1981) 2 SCC 146", "(1982) 4 SCC 602", "AIR 1982 SC 31", "(1981) 3 SCR 9"]
    texts = citing(
        ", ".join([rng.choice(names), *rng.sample(places, rng.randrange(1, 3))]) for _ in range(14)
    )
    texts["text"] = judgment(QUILLON, "5 March 1981", prose(40))
    grown, ids = Collection(tmp_path / "grown"), rng.sample(sorted(texts), len(texts))
    for id in ids:
        grown.add(write(tmp_path / "files", **{id: texts[id]}) / f"{id}.txt")
    for id in ids[:4]:
        grown.remove(id)
        del texts[id]
    fresh = collect(tmp_path / "fresh", **texts)
    for typed in ("Quillon", "Omberlay", *places):
        assert grown.lookup(typed).authorities == fresh.lookup(typed).authorities
    citers = sorted(texts.keys() - {"text"})
    assert keys(grown, citers) == keys(fresh, citers)


def test_helpers_make_the_same_authorities(tmp_path, monkeypatch):
    places = [SCC, AIR, f"{SCC} : {AIR}", "(1981) 2 SCC 146", "(1982) 4 SCC 602", "(1981)", ""]
    texts = citing(f"{name}, {place}" for name in (QUILLON, OMBERLAY) for place in places)
    texts["text"] = judgment(QUILLON, "5 March 1981", prose(40))
    alone, helped = collect(tmp_path / "alone", **texts), []

    def by_a_helper(team, function, pieces):
        helped.append(len(pieces))
        return (each for piece in pieces for each in team._in_helper(function, piece))

    monkeypatch.setattr(processes, "cores", lambda: 2)
    monkeypatch.setattr(processes, "_LEAST_SHARED", 1)
    monkeypatch.setattr(processes.Team, "map", by_a_helper)
    shared = collect(tmp_path / "shared", **texts)
    assert max(helped) > 1
    for typed in ("Quillon", "Omberlay", SCC, AIR):
        assert shared.lookup(typed).authorities == alone.lookup(typed).authorities
    citers = sorted(texts.keys() - {"text"})
    assert keys(shared, citers) == keys(alone, citers)


@pytest.mark.parametrize(
    ("stray", "is_joined"),
    [("2 SCC 770", True), ("2 SCC 1", True), ("2 SCC 1981", True), ("4 SCC 602", False)],
)
def test_a_garbled_citation_of_a_much_cited_case_makes_no_second_one(tmp_path, stray, is_joined):
    references = [f"{QUILLON}, {SCC} : {AIR}"] * 10 + [f"{QUILLON}, (1981) {stray}"]
    usual, odd = keys(collect(tmp_path, **citing(references)), ["c0", "c10"])
    assert (usual == odd) == is_joined


def test_a_neighbour_in_a_list_does_not_become_part_of_a_name(tmp_path):
    references = [f"{QUILLON}, {SCC}"] * 3 + [f"Omberlay and {QUILLON}, {SCC}"]
    collection = collect(tmp_path, **citing([*references, f"{OMBERLAY}, {AIR}"]))
    assert [each.name for each in collection.lookup("Omberlay").authorities] == [OMBERLAY]
