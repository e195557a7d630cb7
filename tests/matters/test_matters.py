import json
import shutil
import stat
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from writing import collect, judgment, write

from nazeer import Collection
from nazeer.errors import NazeerError, NotFoundError, UsageError
from nazeer.matters import changes as do
from nazeer.matters.records import Search
from nazeer.matters.shelves import Memory

FACTS = "Zorblat's landlord changed the locks and acted as his own bailiff."
TENANT, LODGER, STATUTE = "invented-tenant", "invented-lodger", "invented-sra-6"
RULE = "A ferryman may not seize a cart for a toll unless a statute clearly gives him that power."
ALPHA = judgment("Alpha v Beta\nEquivalent citations: (1990) 0 SCC 7", "1 May 1990", RULE)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("NAZEER_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


def on_disk(home):
    return b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())


def ids(shown):
    return [each.id for each in shown.items]


def test_a_matter_keeps_everything_across_restarts(invented):
    search = Search(FACTS, filters={"after": "1990"})
    invented.matters().create("Rao", do.Facts(FACTS)).change(
        do.Add(STATUTE),
        do.Add(TENANT, ["his own bailiff"], search),
        do.Add("420 IPC", is_provision=True),
        do.Note(TENANT, "Our best case."),
    )
    shown = Collection(invented.folder).matters()["  rao "].show()
    assert (shown.name, shown.facts, shown.searches) == ("Rao", FACTS, (search,))
    assert ids(shown) == [TENANT, STATUTE, "Section 420, Indian Penal Code, 1860"]
    assert [each.passage.text for each in shown.items[0].passages] == ["his own bailiff"]
    assert shown.items[0].note == "Our best case."


_IDS = st.sampled_from([TENANT, LODGER, STATUTE])
_WORDS = st.sampled_from(["", "rent", "locks"])
_CHANGES = st.one_of(
    *(st.builds(each, _IDS) for each in (do.Add, do.Add, do.Remove, do.Raise)),
    st.builds(do.Note, _IDS, _WORDS),
    st.builds(do.Facts, _WORDS),
    st.builds(do.Title, _WORDS),
    st.just(do.Add(TENANT, ["keys"])),
    st.just(do.Clear()),
)


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(_CHANGES, min_size=3, max_size=8))
def test_undo_retraces_every_change(invented, changes):
    matter = invented.matters().create("Rao")
    states = [matter.show()]
    for change in changes:
        if isinstance(change, do.Remove | do.Raise | do.Note) and change.id not in ids(states[-1]):
            continue
        if (shown := matter.change(change)).revision != states[-1].revision:
            states.append(shown)
    for earlier in reversed(states[:-1]):
        now = matter.undo()
        assert (now.items, now.facts, now.title) == (earlier.items, earlier.facts, earlier.title)
    with pytest.raises(UsageError, match="nothing to undo"):
        matter.undo()
    invented.matters().delete("Rao")


def test_the_holding_is_added_once_to_a_chosen_passage(invented):
    matter = invented.matters().create("Rao")
    chosen = matter.change(do.Add(TENANT, ["keys"], with_holding=True)).items[0].passages
    assert any(each.passage.holding for each in chosen)
    assert any("keys" in each.passage.text for each in chosen)
    assert matter.change(do.Add(TENANT, with_holding=True)).items[0].passages == chosen


def test_two_writers_lose_nothing(invented):
    matter = invented.matters().create("Rao")
    cases = [each.id for each in invented.documents("cases")][:8]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda id: invented.matters()["Rao"].change(do.Add(id, [])), cases))
    assert sorted(ids(matter.show())) == sorted(cases)
    step = matter.change(do.Note(cases[0], "Mine.", was="")).undo.step
    shown = matter.change(do.Note(cases[0], "Theirs.", was=""))
    note = shown.items[ids(shown).index(cases[0])].note
    assert "Mine." in note and "Theirs." in note
    with pytest.raises(UsageError, match="Nothing was undone"):
        matter.undo(step)


def test_a_refused_change_changes_nothing(invented):
    matter = invented.matters().create("Rao")
    for wrong in (
        do.Add(TENANT, ["not his words"]),
        do.Keep(Search("rent", filters={"after": "someday"})),
        do.Keep(Search("rent", kind="other")),
        do.Facts("a" * 200_001),
        do.Facts("\udc80"),
    ):
        with pytest.raises(UsageError):
            matter.change(do.Add(LODGER), wrong)
    assert matter.show().revision == 0


def test_the_memo_has_a_true_scope_and_only_its_own_facts(invented):
    matter = invented.matters().create("Rao")
    [passage] = (
        matter.change(
            do.Add(TENANT, ["his own bailiff"], Search(FACTS, filters={"after": "1990"})),
            do.Add(LODGER, None, Search("lodger", "exact", {"before": "2000"})),
            do.Add(STATUTE),
        )
        .items[0]
        .passages
    )
    matter.change(do.Unquote(TENANT, passage.chosen.start, passage.chosen.end))
    memo = matter.memo("md").decode()
    first, second, third = (line for line in memo.split("\n") if line.startswith("Authority "))
    assert "on or after 1 January 1990" in first and "before" not in first
    assert "exact search “lodger”" in second and "before 1 January 2000" in second
    assert "did not come from" in third and "Zorblat" not in memo
    assert ">" not in memo.split("### 1.")[1].split("### 2.")[0]


def test_facts_reach_the_disk_only_under_a_name_and_deleting_erases_them(invented, home):
    matters, shortlist = invented.matters(), Memory()
    unnamed = matters.at(shortlist)
    unnamed.change(do.Facts(FACTS), do.Add(TENANT, None, Search(FACTS)), do.Keep(Search(FACTS)))
    assert "Zorblat" not in repr(shortlist.read()) and not home.exists()
    matter = matters.create("Quuxley", do.Facts(FACTS), shortlist=shortlist)
    assert (ids(matter.show()), ids(unnamed.show())) == ([TENANT], [])
    matter.change(do.Facts("Others."))
    assert b"Zorblat" in on_disk(home)
    matters.delete("Quuxley")
    assert on_disk(home) == b"" and b"Zorblat" not in on_disk(invented.folder)
    with pytest.raises(NotFoundError):
        matter.change(do.Facts(FACTS))
    assert on_disk(home) == b""


@pytest.mark.skipif(sys.platform == "win32", reason="has no file modes")
def test_matters_are_private_and_names_are_only_text(invented, home):
    for user in (None, "own", "../asha"):
        assert invented.matters(user).list() == ()
        invented.matters(user).create("../../Rao <b>")
    made = list(home.rglob("*"))
    assert not [path for path in made if stat.S_IMODE(path.stat().st_mode) & 0o077]
    assert not [path for path in made if "Rao" in str(path) or "asha" in str(path)]
    with pytest.raises(NotFoundError):
        invented.matters("ravi")[invented.matters().list()[0].id]
    for name in ("../../rao <B>", " ", "a" * 201):
        with pytest.raises(UsageError):
            invented.matters().create(name)


def test_a_newer_or_damaged_file_is_named_and_left_alone(invented, home):
    matters = invented.matters()
    id = matters.create("Rao").show().id
    [path] = home.rglob("*.json")
    newer = json.dumps(json.loads(path.read_text()) | {"format": 2})
    for content, cause in ((newer, "newer Nazeer"), ("{", "damaged")):
        path.write_text(content)
        assert cause in matters.list()[0].error
        with pytest.raises(NazeerError, match=cause):
            matters[id].change(do.Facts("Rent."))
        assert path.read_text() == content
    matters.delete(id)
    assert matters.list() == ()


def test_what_is_new_is_told_once(tmp_path):
    collection = collect(tmp_path, alpha=ALPHA)
    facts = "A ferryman seized a cart for a toll."
    matter = collection.matters().create("Rao", do.Facts(facts), do.Add("alpha"))
    news = matter.open().news
    assert (news.treatments, news.judgments) == ((), ())
    overruling = "Alpha v Beta, (1990) 0 SCC 7 was wrongly decided and is hereby overruled."
    following = "We respectfully follow Alpha v Beta, (1990) 0 SCC 7."
    write(
        tmp_path / "later",
        gamma=judgment("Gamma v Delta", "1 May 2001", "Heard.", overruling),
        eta=judgment("Eta v Theta", "1 May 1995", "Heard.", following),
        iota=judgment("Iota v Kappa", "1 May 2005", f"{facts} The seizure was unlawful."),
    )
    collection.add(tmp_path / "later")
    assert matter.show(with_news=True).news.treatments  # looking does not use it up
    news = matter.open().news
    told = [(each.treatment.kind, each.treatment.by, each.adverse) for each in news.treatments]
    assert told == [("overruled", "gamma", True), ("followed", "eta", False)]
    assert "iota" in [each.id for each in news.judgments]
    news = matter.open().news
    assert (news.treatments, news.judgments) == ((), ())


def test_a_matter_outlasts_its_collection(tmp_path):
    old = collect(tmp_path / "old", one=ALPHA)
    old.matters().create("Rao", do.Add("one", ["seize a cart"]))
    shutil.rmtree(tmp_path / "old")
    other = judgment("Eta v Theta", "1 May 1995", "The rent was due.")
    new = collect(tmp_path / "new", one=other, two=ALPHA.replace("1. A", "1. Heard. A"))
    matter = new.matters()["Rao"]
    [item] = matter.show().items
    assert (item.case.id, item.passages[0].passage.text) == ("two", "seize a cart")
    assert "Alpha v. Beta" in matter.memo("md").decode()
    assert len(matter.change(do.Add("two", ["a toll"])).items[0].passages) == 2
    new.remove("two")
    assert matter.show().items[0].case is None
    with pytest.raises(NazeerError, match=r"no longer has Alpha v\. Beta"):
        matter.memo()


def test_an_unchanged_collection_is_not_searched_for_news(tmp_path, monkeypatch):
    collection = collect(tmp_path, alpha=ALPHA)
    collection.matters().create("Rao", do.Facts(FACTS), do.Add("alpha"))
    monkeypatch.setattr(Collection, "search", lambda *_, **__: pytest.fail("It searched."))
    news = collection.matters()["Rao"].open().news
    assert (news.treatments, news.judgments) == ((), ())
