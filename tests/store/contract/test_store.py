import datetime

import numpy as np
from store.contract.cases import STATUTES, WEB, docs_of, ids_of, query

from nazeer.index.analyser import tokens
from nazeer.index.provisions import provision_id
from nazeer.store.entry import name_key
from nazeer.store.protocol import NO_FILTER, CollectionStats, IndexFilter

IPC = "Indian Penal Code, 1860"
MURDER, CHEATING = provision_id(IPC, "302"), provision_id(IPC, "420")
NONE = np.empty(0, np.int64)


def day(year, month=1, number=1):
    return datetime.date(year, month, number)


def key(word):
    return int(tokens(word).terms[0])


def court(store, word):
    return (tuple(name_key("court", name) for name in store.names("court") if word in name),)


def original(store):
    (info,) = store.doc_infos(docs_of(store, "alpha").tolist()).values()
    return ids_of(store, [info.original])[0]


def test_the_census(store):
    assert store.stats() == CollectionStats(7, 2, 1, 4, 1, day(1990, 3, 5), day(2010, 6), 0)


def test_documents_come_back_as_they_were_added(store):
    assert ids_of(store, store.docs("cases")) == sorted(WEB, key=lambda id: f"{id}.txt")
    assert ids_of(store, store.docs("statutes")) == sorted(STATUTES)
    assert list(store.lookup(["gamma", "Gamma", "absent", ""])) == ["gamma"]
    docs = docs_of(store, "undated-ü", "lease", "gamma").tolist()
    infos = store.doc_infos([*docs, 987654])
    assert [info.document.id for info in infos.values()] == ["undated-ü", "lease", "gamma"]
    assert infos[docs[2]].header.date == day(1995, 6)
    texts = store.texts([*docs, 987654])
    assert texts.keys() == set(docs)
    assert texts[docs[0]].decode().strip() == WEB["undated-ü"]
    assert list(store.parses([*docs, 987654]).keys() - {docs[0]}) == [docs[2]]


def test_copies_name_each_other(store):
    first, second = store.doc_infos(docs_of(store, "alpha", "alpha-again").tolist()).values()
    assert first.original == second.original in (first.doc, second.doc)
    assert (first.copies, second.copies) == ((second.doc,), (first.doc,))


def test_frequencies(store):
    keys = np.array([key("rent"), key("zeppelin"), key("absent"), key("rent")], np.uint32)
    assert store.doc_freqs("cases", keys).tolist() == [5, 1, 0, 5]
    assert store.doc_freqs("statutes", keys).tolist() == [1, 0, 0, 1]


def test_holds(store):
    docs = docs_of(store, "follows", "alpha-again")
    keys = np.array([key("rent"), key("zeppelin"), key("absent"), key("withheld")], np.uint32)
    assert store.term_matrix(docs, keys).tolist() == [[1, 1], [0, 1], [0, 0], [1, 0]]
    assert store.term_matrix(NONE, keys).shape == (4, 0)


def test_having_needs_a_key_from_each_group(store):
    def docs_matching(groups, limits=NO_FILTER):
        return set(ids_of(store, store.docs_matching(groups, limits)))

    rent, either = [key("rent")], [key("zeppelin"), key("withheld"), key("tenancy")]
    assert docs_matching([rent, either]) == {"alpha-again", "follows"}
    assert docs_matching([rent], IndexFilter(after=day(1995, 6))) == {"gamma", "follows"}
    assert docs_matching([rent], IndexFilter(before=day(1995, 6))) == {"alpha", "alpha-again"}
    assert docs_matching([], IndexFilter(terms=court(store, "Delhi"))) == {"bare"}
    assert docs_matching([]) == set(WEB)
    assert docs_matching([[]]) == docs_matching([rent], IndexFilter(terms=((),))) == set()
    assert docs_matching([rent] * 1100 + [either]) == {"alpha-again", "follows"}
    assert docs_matching([[*range(1, 140_000, 2), key("withheld")]]) == {"follows"}


def test_holders(store):
    (parse,) = store.parses(docs_of(store, "gamma").tolist()).values()
    keys = [parse.bands[0], key("tenancy"), key("zeppelin"), key("absent")]
    found = {key: sorted(ids_of(store, docs)) for key, docs in store.postings(keys).items()}
    assert found == {keys[0]: ["gamma"], keys[1]: ["bare"], keys[2]: ["alpha-again"]}


def test_a_judgment_passes_a_limit_if_any_copy_does(store):
    copy = ({"alpha", "alpha-again"} - {original(store)}).pop()
    docs = docs_of(store, original(store), copy, "bare", "undated-ü", "lease")
    for limits, expected in [
        (NO_FILTER, [1, 0, 1, 1, 0]),
        (IndexFilter(terms=court(store, "Kerala")), [1, 0, 0, 0, 0]),
        (IndexFilter(terms=court(store, "Supreme")), [1, 0, 0, 0, 0]),
        (IndexFilter(after=day(1991)), [0, 0, 1, 0, 0]),
    ]:
        assert store.allowed(docs, limits).tolist() == expected


def test_citers_and_what_they_cite(store):
    docs = docs_of(store, original(store), "gamma", "follows", "overrules", "murder")
    ties, citers = store.doc_features(docs)
    assert citers.tolist() == [3, 1, 0, 0, 0]
    assert ties[-1] == MURDER
    assert store.doc_features(docs, day(1999, 6)).citers.tolist() == [1, 0, 0, 0, 0]
    starts, targets, mentions = store.cited(docs)
    assert starts.tolist() == [0, 0, 1, 3, 3, 3]
    assert ids_of(store, targets) == [original(store), "gamma", original(store)]
    assert (mentions >= 1).all()


def test_links(store):
    gamma, bare = docs_of(store, "gamma", "bare").tolist()
    incoming = store.links_to([gamma])
    assert {(ids_of(store, [k.citing])[0], k.kind) for k in incoming} == {
        ("follows", "followed"),
        ("overrules", "overruled"),
    }
    (against,) = store.adverse_to_authorities(store.authority_of(np.array([gamma, bare])).tolist())
    assert "is overruled" in against.quote
    (link,) = store.links_from([bare])
    assert ids_of(store, [link.cited]) == [original(store)]
    assert link in store.links_to_authorities([link.authority])


def test_provisions(store):
    starts, provision_ids, mentions = store.applied(docs_of(store, "bare", "gamma"))
    assert starts[:2].tolist() == [0, 0]
    assert set(provision_ids[mentions > 0].tolist()) == {MURDER, CHEATING}
    assert store.provisions([CHEATING, *range(1, 90), MURDER]) == {
        CHEATING: (IPC, "420"),
        MURDER: (IPC, "302"),
    }
    assert ids_of(store, store.statutes()[MURDER]) == ["murder"]
    assert len(store.statutes()) == 2


def test_most_cited(store):
    def most(kind, count, limits=NO_FILTER):
        docs, counts = store.most_cited(kind, count, limits)
        names = ids_of(store, docs) if kind == "cases" else docs.tolist()
        return list(zip(names, counts.tolist(), strict=True))

    assert most("cases", 5) == [(original(store), 3), ("gamma", 1)]
    assert most("cases", 1, IndexFilter(after=day(1991))) == [("gamma", 1)]
    assert most("cases", 5, IndexFilter(before=day(2000))) == [(original(store), 2)]
    assert most("statutes", 5) == [(MURDER, 2), (CHEATING, 1)]
    assert most("statutes", 5, IndexFilter(before=day(1991))) == [(MURDER, 1)]
    assert most("statutes", 5, IndexFilter(before=day(1900))) == most("cases", 0) == []


def test_each_document_has_its_source(store):
    docs = [*store.docs("cases").tolist(), *store.docs("statutes").tolist()]
    assert store.ids_under("").keys() == set(store.ids(docs))
    assert not store.ids_under("/nowhere/")


def test_names(store):
    assert store.names("judge") == {"One": 1, "Two": 2}
    assert sorted(store.names("court").values()) == [1, 1, 4]


def test_a_match_takes_the_best_of_the_copies(store):
    match = store.match("cases", query("zeppelin"))
    for limits in (NO_FILTER, IndexFilter(terms=court(store, "Supreme"))):
        docs, scores = match.top(5, limits)
        assert ids_of(store, docs) == [original(store)]
    both = match.scores(docs_of(store, "alpha", "alpha-again", "gamma"))
    assert sorted(both.tolist()) == [0, 0, scores[0]]


def test_questions_about_nothing_have_empty_answers(store):
    match = store.match("cases", query("unheard words"))
    assert len(match.top(5).docs) == len(match.scores(NONE)) == 0
    assert len(store.match("statutes", query("")).top(5).docs) == 0
    assert len(store.match("cases", query("rent")).top(0).docs) == 0
    assert store.cited(NONE).starts.tolist() == store.applied(NONE).starts.tolist() == [0]
    assert len(store.doc_features(NONE).ties) == len(store.allowed(NONE, NO_FILTER)) == 0
    assert len(store.doc_freqs("cases", np.empty(0, np.uint32))) == 0
    for ask in (store.doc_infos, store.texts, store.parses, store.postings, store.authorities):
        assert ask([]) == {}
    assert (
        store.links_to([]) == store.links_from([]) == store.variants_with([]) == store.ids([]) == []
    )
