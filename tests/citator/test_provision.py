import pytest

from nazeer import Collection
from nazeer.errors import UsageError
from nazeer.memo.draft_list import draft_list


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


def edition(year, words):
    return (
        f"THE FERRY TOLLS ACT, 1901\n(As on 1st May, {year})\nAn Act to levy tolls.\n"
        "1. Short title.—This Act may be called the Ferry Tolls Act, 1901.\n"
        f"2. Tolls.—{words}\n3. [Old tolls.] Rep. by the Repealing Act, 1914.\n"
    )


@pytest.mark.parametrize("order", [1, -1])
def test_the_later_whole_text_is_shown_and_the_others_offered(tmp_path, order):
    later = "(1) A cart pays two coins under sub-section (2).\n(2) A boat pays ten coins."
    files = {
        "old.txt": edition(1950, "(1) A cart pays one coin.\n(2) A boat pays seven coins."),
        "new.txt": edition(2018, later),
        "cut.csv": "act,section,text\nFerry Tolls Act,2,(1) A cart pays two coins",
        "undated.csv": "act,section,text\nFerry Tolls Act,2,Every passenger shall ride free.",
    }
    collection = Collection(tmp_path / "collection")
    for name in list(files)[::order]:
        (tmp_path / name).write_text(files[name], encoding="utf-8")
        collection.add(tmp_path / name, act="Ferry Tolls Act, 1901")
    shown = collection.provision("section 2(2) of the Ferry Tolls Act, 1901")
    assert (shown.text, shown.as_of.year) == (later, 2018)
    assert shown.clause_text == "(2) A boat pays ten coins."
    relations = sorted(each.relation for each in shown.other_texts)
    assert relations == ["cut short", "earlier", "order unknown"]
    card = collection.search("section 2 of the Ferry Tolls Act, 1901").statutes[0]
    assert (card.id, card.cut_off) == (shown.id, False)
    cut = next(each.id for each in shown.other_texts if each.relation == "cut short")
    assert collection.show(cut).cut_off
    [note] = collection.provision("section 3 of the Ferry Tolls Act, 1901").standing
    assert (note.kind, note.quote) == ("repealed", "Rep. by the Repealing Act, 1914.")


def test_an_edition_is_not_cut_short_by_a_copy_with_notes(tmp_path):
    (tmp_path / "a.txt").write_text(edition(2018, "A cart pays two coins."), encoding="utf-8")
    noted = "act,section,text\nFerry Tolls Act,2,A cart pays two coins. Note: carts are rare now."
    (tmp_path / "b.csv").write_text(noted, encoding="utf-8")
    collection = Collection(tmp_path / "collection")
    collection.add(tmp_path / "a.txt", tmp_path / "b.csv", act="Ferry Tolls Act, 1901")
    shown = collection.provision("section 2 of the Ferry Tolls Act, 1901")
    assert (shown.text, shown.cut_off) == ("A cart pays two coins.", False)


def test_a_case_older_than_the_act_does_not_lead_on_it(holding):
    cites = (
        "On Article 65 of the Limitation Act, 1963 see Kappa v. Lambda, AIR 1950 SC 5 and "
        "Rho Mills v. Tau Dyer, AIR 1970 SC 9."
    )
    collection = holding(new=("Gamma Carts v Delta Smith", "1 May 1990", cites))
    years = {each.year for each in collection.provision("Article 65 Limitation Act").authorities}
    assert years - {1990} == {1970}


def test_only_the_courts_own_ruling_strikes_a_provision_down(holding):
    ruling = "We accordingly strike down Section 379 IPC as unconstitutional."
    collection = holding(
        struck=("Alpha Goats v Beta Herder", "1 May 1990", "A goat strayed.", ruling),
        read=("Kappa v Lambda", "1 May 1991", "Section 381 IPC is read down to exclude oars."),
        urged=("Gamma v Delta", "1 May 1992", "Counsel urged that Section 380 IPC is void."),
        quoting=(
            "Rho v Tau",
            "1 May 1994",
            "It was so. We strike down Section 380 IPC.” We agree.",
        ),
        upheld=("Sigma v Omega", "1 May 1993", "We hold that Section 380 IPC is not void."),
    )
    [note] = collection.provision("379 IPC").standing
    assert (note.kind, note.by, note.partly) == ("struck down", "struck", False)
    assert note.quote.endswith(ruling)
    assert [each.kind for each in collection.provision("381 IPC").standing] == ["read down"]
    assert collection.provision("380 IPC").standing == ()


def test_a_ruling_shows_wherever_the_provision_does(holding):
    ruling = "We accordingly strike down Section 379 IPC as unconstitutional."
    collection = holding(struck=("Alpha Goats v Beta Herder", "1 May 1990", "A goat.", ruling))
    card = collection.search("section 379 IPC").statutes[0]
    assert [(each.kind, each.by) for each in card.standing] == [("struck down", "struck")]
    draft = "He is charged under Section 379 IPC."
    [problem] = collection.check(draft).problems
    assert problem.message.startswith("Struck down in Alpha Goats")
    assert "Struck down in Alpha" in draft_list(draft, collection.check(draft), "md", None).decode()
    assert "| Struck down |" in collection.memo([], "md", provisions=["379 IPC"]).decode()


def test_a_ruling_that_was_overruled_says_so(holding):
    collection = holding(
        struck=("Alpha Goats v Beta Herder", "1 May 1990", "We strike down Section 379 IPC."),
        later=(
            "Kappa Mills v Lambda Dyer",
            "1 May 1995",
            "In Alpha Goats v. Beta Herder, AIR 1990 SC 5, this Court struck down Section 379 IPC.",
            "We overrule Alpha Goats v. Beta Herder, AIR 1990 SC 5.",
        ),
    )
    [note] = collection.provision("379 IPC").standing
    assert (note.by, note.since) == ("struck", "overruled")
    assert not collection.check("He is charged under Section 379 IPC.").problems


def test_talk_of_validity_is_offered_but_is_no_warning(holding):
    urged = "Counsel urged that Section 380 IPC is unconstitutional."
    collection = holding(urged=("Gamma v Delta", "1 May 1992", "A goat strayed.", urged))
    shown = collection.provision("380 IPC")
    assert shown.standing == ()
    assert [each.quote.endswith(urged) for each in shown.discussions] == [True]


def test_check_does_not_pass_over_a_possible_ruling(holding):
    said = "The High Court heard many such cases. Section 380 IPC has been struck down."
    urged = "Counsel urged that Section 380 IPC is unconstitutional."
    collection = holding(
        said=("Gamma v Delta", "1 May 1992", "A goat strayed.", said),
        urged=("Rho v Tau", "1 May 1994", "A cart broke.", urged),
    )
    shown = collection.provision("380 IPC")
    assert shown.standing == ()
    assert [each.kind for each in shown.discussions] == ["possible", "discussed"]
    [problem] = collection.check("He is charged under Section 380 IPC.").problems
    assert problem.message.startswith("It may have been struck down or read down. See Gamma")


def test_a_judgment_has_the_heading_of_its_time(holding):
    cites = "Section 20 of the Specific Relief Act, 1963 applies."
    collection = holding(
        old=("Alpha Goats v Beta Herder", "1 May 1990", cites, cites),
        new=("Gamma Carts v Delta Smith", "1 May 2022", cites),
    )
    headings = [collection.show(id).provisions[0].heading.split()[0] for id in ("old", "new")]
    assert headings == ["Discretion", "Substituted"]
    assert collection.provision("20 Specific Relief Act").cited_by == ("new", "old")


def act_with(tmp_path, *sections):
    """Each section is its heading's line, its text and a footnote, on a page of its own."""
    pages = [f"{line}\n____________\n1. {note}\n" for line, note in sections]
    opening = "THE FERRY TOLLS ACT, 1901\nAn Act to levy tolls.\n1. Short title.—It is so called.\n"
    (tmp_path / "act.txt").write_text(opening + "\f".join(pages), encoding="utf-8")
    collection = Collection(tmp_path / "collection")
    collection.add(tmp_path / "act.txt", act="Ferry Tolls Act, 1901")
    return collection


def test_an_editions_footnote_that_a_court_struck_it_down(tmp_path):
    fell = "(w.e.f. 1-4-1950). This amendment has been struck down by the Supreme Court."
    collection = act_with(
        tmp_path,
        ("2. Tolls.—A cart pays 1[ten coins].", f"Subs. by Act 4 of 1950, s. 2 {fell}"),
        ("1[2A. Oars.—An oar pays one coin.]", f"Ins. by Act 4 of 1950, s. 3 {fell}"),
    )
    for number, verdict in (("2", "Struck down in part"), ("2A", "Struck down")):
        name = f"section {number} of the Ferry Tolls Act, 1901"
        assert collection.provision(name).standing[0].verdict == verdict
        [problem] = collection.check(f"We rely on {name}.").problems
        assert problem.message.startswith(f"{verdict}, according to the stored edition.")


def test_an_omitted_clause_is_repealed(tmp_path):
    note = "Sub-section (2) omitted by Act 4 of 1950, s. 2 (w.e.f. 1-4-1950)."
    words = "2. Tolls.—(1) A cart pays.\n1[(2)* * * * *]\n(3) A boat pays."
    collection = act_with(tmp_path, (words, note))
    draft = "We rely on section 2({}) of the Ferry Tolls Act, 1901. "
    assert not collection.check(draft.format(1)).problems
    [problem] = collection.check(draft.format(1) + draft.format(2)).problems
    assert problem.message == f"Repealed, according to the stored edition. “{note}”"


def test_a_ruling_on_one_sub_section_leaves_the_others(holding):
    ruling = "We accordingly strike down Section 125(3) CrPC as unconstitutional."
    collection = holding(struck=("Alpha Goats v Beta Herder", "1 May 1990", "A goat.", ruling))
    flagged = [
        any(x.kind == "standing" for x in collection.check(f"See Section 125{c} CrPC.").problems)
        for c in ("(1)", "(3)", "")
    ]
    assert flagged == [False, True, True]
