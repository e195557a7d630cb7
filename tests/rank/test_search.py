"""Searching small invented collections, with the faults that users have met in similar tools."""

import datetime
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from writing import collect, ids, judgment, prose, write

from nazeer import Collection, NazeerError, sample
from nazeer.errors import NotFoundError, UsageError
from nazeer.rank.registry import OURS

ALPHA = "Alphaville Mills v Betagram Traders"
CITE = "See Alphaville Mills v. Betagram Traders, (1990) 2 SCC 145."


@pytest.fixture(scope="module")
def invented(tmp_path_factory):
    collection = Collection(tmp_path_factory.mktemp("sample"))
    sample.add_to(collection)
    return collection


def names(results):
    return [(each.act, each.number) for each in results.statutes]


def test_a_case_and_a_provision_are_found_through_those_that_cite_them(tmp_path):
    applies = "Section 4 of the Ferry Tolls Act, 1950 governs."
    collection = collect(
        tmp_path,
        alpha=judgment(ALPHA, "5 March 1990", prose(1)),
        b=judgment(
            "Boatman v Council", "1 May 1995", "The boatman raised his fare.", CITE, applies
        ),
        other=judgment("Tenant v Landlord", "1 May 1995", prose(2)),
    )
    results = collection.search("a boatman raised his fare")
    assert [(c.id, c.cited_by_similar) for c in results.cases] == [("b", ()), ("alpha", ("b",))]
    (passage,) = results.cases[0].passages
    assert (passage.paragraph, passage.text) == ("1", "The boatman raised his fare.")
    (tolls,) = [each for each in results.statutes[:5] if each.act == "Ferry Tolls Act, 1950"]
    assert (tolls.id, tolls.number, tolls.applied_in) == (None, "4", ("b",))
    assert ids(collection.search("a boatman raised his fare", ranker="similar")) == ["b"]
    assert ids(collection.search("anything", ranker="most-cited")) == ["alpha"]


def test_a_statute_that_nobody_cites_is_found_by_its_text(tmp_path):
    text = "Title: Lamps on ferries\nDesc: Every ferry shall carry a green lamp after sunset."
    collection = collect(
        tmp_path, lamps=text, a="He was killed after sunset. Convicted under s. 302 IPC."
    )
    (first, *_) = collection.search("the ferry carried no green lamp").statutes
    assert (first.id, first.basis) == ("lamps", ("text",))
    assert collection.run("the ferry carried no green lamp", "statutes")[0][0] == "lamps"


@pytest.mark.parametrize("ranker", ["default", "similar", "bm25"])
def test_a_tiny_collection_gives_no_filler(tmp_path, ranker):
    collection = collect(tmp_path, a="The rent was paid.", b="The rent was due.")
    assert sorted(ids(collection.search("rent", ranker=ranker))) == ["a", "b"]
    for nonsense in ("zzqx", "zzqx qqzz", "the of and", "?!"):
        results = collection.search(nonsense, ranker=ranker)
        assert results.cases == results.statutes == ()


def test_prose_is_not_parsed_as_syntax(invented):
    assert invented.search("Facts: tenant's rent (Rs. 900/-) was NOT paid; he said \"later").cases


def test_a_long_query_is_not_cut(tmp_path):
    collection = collect(tmp_path, a="The lighthouse.", b="The harbour.")
    assert ids(collection.search(prose(1, 6000) + " lighthouse")) == ["a"]


def test_each_issue_in_a_draft_finds_its_own_authority(tmp_path):
    main = {f"main{n}": prose(1, 900)[n * 200 :] + prose(50 + n, 900) for n in range(12)}
    rest = {f"rest{n}": prose(100 + n, 900) for n in range(12)}
    collection = collect(tmp_path, side=prose(2, 24) + prose(3, 900), **main, **rest)
    draft = prose(1, 900) + prose(2, 24)
    assert "side" not in ids(collection.search(draft, ranker="similar"))
    assert "side" in ids(collection.search(draft))


def test_filters_apply_before_the_cut_off(tmp_path):
    strong = {
        f"new{n}": judgment(f"Tenant {n} v Landlord", "1 May 2015", "Eviction for arrears. " * 5)
        for n in range(300)
    }
    old = judgment("Lodger v Owner", "1 May 1970", prose(1), "Arrears.", court="Delhi High Court")
    collection = collect(tmp_path, old=old, undated="Eviction for arrears.", **strong)
    results = collection.search("eviction for arrears", before="1980")
    assert (ids(results), results.scope.undated_left_out) == (["old"], 1)
    assert ids(collection.search("eviction for arrears", court="delhi HC")) == ["old"]
    assert ids(collection.search("arrears", before=datetime.date(1970, 5, 1))) == []
    assert ids(collection.search("arrears", after="01/05/1970", before="2 May 1970")) == ["old"]
    assert "Madras" in collection.search("arrears", court="Madras").notes[0]


def test_before_limits_who_votes_and_after_does_not(tmp_path):
    collection = collect(
        tmp_path,
        alpha=judgment(ALPHA, "5 March 1990", prose(1), "A fare."),
        b=judgment("Boatman v Council", "1 May 1995", "A fare under s. 420 IPC.", CITE),
    )
    earlier = collection.search("fare", before="1992-01-01")
    assert [(c.id, c.cited_by_similar) for c in earlier.cases] == [("alpha", ())]
    assert not any(each.applied_in for each in earlier.statutes)
    assert ids(collection.search("fare", after="1992-01-01")) == ["b"]


@pytest.mark.parametrize(
    ("typed", "found"),
    [("beta", ["a"]), ("Justice P.N. Alpha", []), ("K. Alpha, J.", ["a"]), ("ALPHA", ["a"])],
)
def test_a_judge_is_matched_one_name_at_a_time(tmp_path, typed, found):
    collection = collect(tmp_path, "id,judges\na,P. N. Beta; K. Alpha\n", a="Rent.", b="Rent due.")
    assert ids(collection.search("rent", judge=typed)) == found


@pytest.mark.parametrize("typed", ["498A IPC", "u/s. 498-A I.P.C.", "IPC 498 a", "section 85 BNS"])
def test_a_provision_in_any_spelling(tmp_path, typed):
    spellings = [
        "u/s. 498-A IPC",
        "Section 498A of the Indian Penal Code",
        "S. 498 A I.P.C.",
        "Rs. 498",
        "s. 498 IPC",
    ]
    texts = {f"j{n}": f"The husband was charged, {each}." for n, each in enumerate(spellings)}
    found = collect(tmp_path, **texts).search("husband", provision=typed)
    assert sorted(ids(found)) == ["j0", "j1", "j2"]


def test_votes_and_filters_cross_the_codes_by_clause(tmp_path):
    def decided(year, law):
        return judgment(f"State {year} v Accused", f"1 August {year}", f"The quarrel: {law}.")

    collection = collect(
        tmp_path,
        'id,act,number\nbns3,"Bharatiya Nyaya Sanhita, 2023",3\n',
        old=decided(2000, "Section 34 IPC and Section 482 CrPC"),
        new=decided(2025, "Section 3(5) BNS and Section 482 BNSS"),
        clause=decided(2024, "Section 3(1) BNS"),
        older=decided(1961, "s. 439 Cr.P.C."),
        bns3="Title: General explanations\nDesc: A summary.",
    )
    for typed, found in {
        "34 IPC": ["new", "old"],
        "3(5) BNS": ["new", "old"],
        "482 CrPC": ["old"],
        "482 BNSS": ["new"],
        "483 BNSS": [],
    }.items():
        assert sorted(ids(collection.search("quarrel", provision=typed))) == found
    shown = {(s.act[:10], s.number): s for s in collection.search("quarrel", 30).statutes}
    old, new = shown["Indian Pen", "34"], shown["Bharatiya ", "3"]
    assert (sorted(old.applied_in), old.via_counterpart) == (["new", "old"], ("new",))
    assert [(each.number, each.clause) for each in old.corresponds_to] == [("3", "(5)")]
    assert (new.id, new.via_counterpart) == ("bns3", ("old",))
    assert [each.number for each in shown["Bharatiya ", "482"].corresponds_to] == ["438"]


def test_a_new_section_finds_the_cases_on_its_forerunner_not_its_namesake(tmp_path):
    collection = collect(
        tmp_path,
        bail="Bail was sought under Section 438 CrPC.",
        quashing="Under Section 482 CrPC, and again Section 482, the case was quashed.",
    )
    results = collection.search("Section 482 BNSS")
    assert ids(results)[0] == "bail"
    assert names(results)[1] == ("Code of Criminal Procedure, 1973", "438")
    first = collection.search("Section 3(5) BNS").statutes[0]
    assert (first.clause, [each.number for each in first.corresponds_to]) == ("(5)", ["34"])


@pytest.mark.parametrize("typed", ["Section 302 IPC", "Section 302 of the Indian Penal Code"])
def test_the_words_of_a_citation_suggest_no_other_provisions(tmp_path, typed):
    assert names(Collection(tmp_path).search(typed)) == [("Indian Penal Code, 1860", "302")]


@pytest.mark.parametrize(
    ("typed", "found"),
    [("Supreme Court of India", "a"), ("Delhi", "b"), ("P&H", "c"), ("Pat HC", "d"), ("SC", "a")],
)
def test_a_court_is_matched_however_either_side_spells_it(tmp_path, typed, found):
    courts = "id,court\na,SC\nb,Del HC\nc,High Court of Punjab & Haryana\nd,Patna High Court\n"
    collection = collect(tmp_path, courts, **{id: f"Rent {id}{id}." for id in "abcd"})
    assert ids(collection.search("rent", court=typed)) == [found]


def test_an_appeal_that_quotes_the_judgment_below_is_no_copy_of_it(tmp_path):
    below = judgment(ALPHA, "5 March 1990", prose(1), court="Delhi High Court")
    above = judgment(ALPHA, "5 March 1995", prose(1), "We set it aside.")
    collection = collect(tmp_path, below=below, above=above)
    assert sorted(ids(collection.search(prose(1, 24)))) == ["above", "below"]
    assert ids(collection.search(prose(1, 24), before=1991)) == ["below"]


def test_the_current_version_of_a_section_is_shown_and_alone_explained(tmp_path):
    names = "id,act,number\nold,IPC,376D\nnew,IPC,376D\n"
    collection = collect(
        tmp_path,
        names,
        old="Title: Intercourse by hospital staff\nDesc: One.",
        new="Title: Gang rape\nDesc: Two.",
    )
    first = collection.search("376D IPC").statutes[0]
    assert (first.id, first.copies, bool(first.plain_words)) == ("new", ("old",), True)
    collection.remove("new")
    first = collection.search("376D IPC").statutes[0]
    assert (first.id, first.plain_words) == ("old", None)


def test_what_the_user_names_comes_first(tmp_path):
    rivals = {f"r{n}": f"The tenant was evicted. {prose(n, 50)}" for n in range(12)}
    collection = collect(tmp_path, alpha=judgment(ALPHA, "5 March 1990", prose(99)), **rivals)
    results = collection.search(f"The tenant was evicted, despite s. 53A of the TP Act. {CITE}")
    assert (results.cases[0].id, results.cases[0].named) == ("alpha", True)
    assert (results.statutes[0].number, results.statutes[0].basis[0]) == ("53A", "named")


def test_like_steers_towards_a_judgment(tmp_path):
    collection = collect(
        tmp_path,
        liked=prose(1, 100),
        kin="Rent. " + prose(1, 40) + prose(2),
        **{f"r{n}": "Rent, rent. " + prose(10 + n, 30) for n in range(5)},
    )
    assert ids(collection.search("rent"))[-1] == "kin"
    assert set(ids(collection.search("rent", like="liked"))[:2]) == {"liked", "kin"}
    assert ids(collection.search(like="liked"))[:2] == ["liked", "kin"]
    with pytest.raises(NotFoundError, match="nope"):
        collection.search("rent", like="nope")


def test_a_new_install_suggests_provisions_and_says_from_where(tmp_path):
    results = Collection(tmp_path).search("I lent a friend money and his cheque bounced.")
    assert names(results)[0] == ("Negotiable Instruments Act, 1881", "138")
    assert results.statutes[0].basis == ("catalogue",)
    assert "built-in" in results.notes[0]
    facts = " ".join(
        [
            "The accused, armed with lathis and knives, formed an unlawful assembly near the",
            "village well and attacked the deceased, who died of his injuries on the spot.",
            "The eye witnesses supported the prosecution. The sessions court convicted them and",
            "sentenced them to imprisonment for life, and the High Court dismissed their appeal.",
        ]
        * 4
    )
    first = Collection(tmp_path).search(facts).statutes[0]
    assert (first.number, first.basis) == ("302", ("statistics",))
    assert list(tmp_path.iterdir()) == []


def test_a_stored_section_of_the_new_code_follows_the_old_one(tmp_path):
    collection = collect(
        tmp_path, "id,act,number\nbns85,BNS,85\n", bns85="Title: Summary\nDesc: Invented."
    )
    numbers = [number for _, number in names(collection.search("my in-laws beat me for dowry"))]
    assert numbers[numbers.index("498A") + 1] == "85"
    old, new, *_ = collection.search("a case under section 498A IPC").statutes
    assert ("named" in old.basis, new.id, "named" in new.basis) == (True, "bns85", False)


def test_the_courts_words_come_before_counsels(tmp_path):
    plea = "Counsel submitted that the ferry toll was void for want of notice."
    holding = f"{prose(1, 120)} We hold that the ferry toll is void for want of sanction."
    collection = collect(tmp_path, a=judgment(ALPHA, "5 March 1990", plea, holding))
    passages = collection.search("ferry toll void for want of notice").cases[0].passages
    assert [each.paragraph for each in passages] == ["2", "1"]


def test_only_the_matched_word_is_marked(tmp_path):
    (passage,) = (
        collect(tmp_path, a="“₹500” धारा 420 — cheating").search("cheated").cases[0].passages
    )
    assert [passage.text[start:end] for start, end in passage.marks] == ["cheating"]


@given(st.text(max_size=60), st.sampled_from(["rent", "cheque notice", "inquiry", "bail"]))
def test_passages_are_word_for_word_under_their_own_numbers(invented, noise, words):
    for case in invented.search(f"{noise} {words}", top=3).cases:
        paragraphs = invented.show(case.id).paragraphs
        for passage in case.passages:
            assert any(p.number == passage.paragraph and passage.text in p.text for p in paragraphs)


def test_passages_of_a_judgment_changed_since_the_search_are_withheld(tmp_path):
    collection = collect(tmp_path, a="The rent was paid.")
    (case,) = collection.search("rent").cases
    collection.add(write(tmp_path / "files", a="The rent was never paid."))
    assert case.passages == []


@pytest.mark.parametrize("ranker", OURS)
def test_no_ranker_depends_on_ids_or_order(tmp_path, invented, ranker):
    texts = [each.text for each in invented.documents("cases")] + ["Rent. a1", "Rent. b1"]

    def ranking(seed):
        random.Random(seed).shuffle(texts)
        collection = collect(tmp_path / str(seed), **{f"x{n:02}": t for n, t in enumerate(texts)})
        run = collection.run(sample.SITUATION, "cases", ranker)
        statutes = collection.search(sample.SITUATION, ranker=ranker).statutes
        return [(texts[int(id[1:])], score) for id, score in run], [s.score for s in statutes]

    assert ranking(1) == ranking(2)


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"text": " \n"}, "empty"),
        ({"text": "rent " * 1_000_001}, "longer than"),
        ({"text": "rent", "top": 0}, "at least 1"),
        ({"text": "rent", "ranker": "best"}, "no ranker"),
        ({"text": "rent", "before": "soon"}, "soon"),
        ({"text": "rent", "before": "1990", "after": "2000"}, "No date"),
        ({"text": "rent", "provision": "rent"}, "rent"),
    ],
)
def test_a_bad_request_names_its_cause(invented, asked, cause):
    with pytest.raises(UsageError, match=cause):
        invented.search(**asked)


def test_a_mistyped_collection_is_an_error_and_is_not_created(tmp_path):
    with pytest.raises(NazeerError, match="no collection"):
        Collection(tmp_path / "typo").search("my cheque bounced")
    assert not (tmp_path / "typo").exists()


def test_warming_up_changes_no_result_and_leaves_errors_to_the_search(tmp_path, capsys):
    cold = collect(tmp_path, a="The tenant was locked out.", b="The workman was dismissed.")
    warm, missing = Collection(cold.location), Collection(tmp_path / "missing")
    warm.warm_up()
    assert warm.search("tenant locked out") == cold.search("tenant locked out")
    missing.warm_up()
    assert not capsys.readouterr().err
    with pytest.raises(NazeerError, match="no collection"):
        missing.search("tenant")
