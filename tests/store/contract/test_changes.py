import json
import random
import threading

import pytest
from store.contract.cases import WEB, assert_alike, portrait
from writing import collect, ids, judgment, links, prose, write

from nazeer import Collection
from nazeer.errors import NazeerError, NotFoundError


def version(collection):
    with collection.reading() as store:
        return store.version


def test_nothing_is_made_until_add(empty):
    for call in (empty.status, empty.verify, lambda: empty.search("rent")):
        with pytest.raises(NazeerError, match="There is no collection"):
            call()
    assert not empty.exists()


def test_adding_updating_and_removing(empty, tmp_path):
    folder = write(tmp_path, a="A quokka paid rent.", b="A wombat paid rent.")
    assert empty.add(folder).added == 2
    first = version(empty)
    assert (empty.add(folder).unchanged, version(empty)) == (2, first)
    report = empty.add(write(folder, a="A numbat paid no rent."))
    assert (report.added, report.updated, report.unchanged) == (0, 1, 1)
    assert (ids(empty.search("numbat")), ids(empty.search("quokka"))) == (["a"], [])
    second = version(empty)
    with pytest.raises(NotFoundError):
        empty.remove("b", "absent")
    empty.remove("b")
    assert len({first, second, version(empty)}) == 3
    assert [empty.find(each).total for each in ("quo*", "wom*", "num*")] == [0, 0, 1]
    assert ids(empty.search("rent")) == ["a"]
    assert empty.add(folder).added == 1
    assert empty.verify() == []


def test_an_id_that_is_in_use_gets_a_suffix_and_keeps_it(empty, tmp_path):
    first, second = write(tmp_path / "1", a="Rent one."), write(tmp_path / "2", a="Rent two.")
    (renamed,) = empty.add(first, second).renamed
    assert empty.add(write(second, a="Rent three.")).updated == 1
    held = {each.id: each.text.strip() for each in empty.documents("cases")}
    assert held == {"a": "Rent one.", renamed.id: "Rent three."}


def test_a_section_that_leaves_an_act_is_dropped(empty, tmp_path):
    sections = [{"section": n, "section_title": f"Toll {n}", "section_desc": "Pay."} for n in "123"]
    for kept in (sections, sections[::2]):
        (tmp_path / "act.json").write_text(json.dumps(kept))
        assert empty.add(tmp_path / "act.json", act="Ferry Tolls Act, 1950").skipped == []
    assert [each.number for each in empty.documents("statutes")] == ["1", "3"]


def test_a_reader_keeps_its_view(empty, tmp_path):
    empty.add(write(tmp_path, a="A quokka paid rent.", b="A wombat paid rent."))
    with empty.reading() as store:
        Collection(empty.location).remove("a")
        assert list(store.texts(store.lookup(["a"]).values()).values()) == [b"A quokka paid rent."]
        assert store.stats().cases == 2
    assert empty.status().cases == 1


def test_two_writers_take_turns(empty, tmp_path):
    folders = [write(tmp_path / name, **{name: WEB[name]}) for name in ("alpha", "gamma")]
    threads = [threading.Thread(target=Collection(empty.location).add, args=[f]) for f in folders]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert links(empty) == {("gamma", "alpha")}


def test_any_history_ends_as_a_fresh_local_build_would(empty, tmp_path):
    rng, held = random.Random(1), dict(WEB)
    empty.add(write(tmp_path / "files", **held))
    changes = ["alpha", "gamma", "alpha-again", "alpha", "gamma", "alpha", "alpha-again", "follows"]
    for step, id in enumerate(changes):
        if id in held and step % 3 != 1:
            empty.remove(id)
            del held[id]
        else:
            held[id] = WEB[id] + prose(rng.random(), 5)
            empty.add(write(tmp_path / "files", **{id: held[id]}) / f"{id}.txt")
        assert_alike(portrait(empty), portrait(collect(tmp_path / str(step), **held)))


def test_odd_documents_are_kept(empty, tmp_path):
    records = [
        {"id": "x" * 900, "text": "the of and"},
        {"id": 'a/b "c" #d*', "text": judgment("Tenant v Landlord", "1 May 1865", "q" * 40_000)},
        {"id": "heavy", "text": "rent " * 1000, "judges": "J" * 40_000},
    ]
    (tmp_path / "odd.json").write_text(json.dumps(records))
    assert empty.add(tmp_path / "odd.json").added == 3
    assert [each.id for each in empty.documents("cases")] == [each["id"] for each in records]
    assert ids(empty.search("rent")) == ["heavy"]
