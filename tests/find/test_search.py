import json

import pytest

from nazeer import Collection, sample
from nazeer.errors import UsageError


def collection_of(folder, texts):
    records = [json.dumps({"id": id, "text": text}) for id, text in texts.items()]
    (folder / "records.jsonl").write_text("\n".join(records))
    collection = Collection(folder / "collection")
    collection.add(folder / "records.jsonl")
    return collection


@pytest.fixture(scope="module")
def invented(tmp_path_factory):
    collection = Collection(tmp_path_factory.mktemp("invented") / "collection")
    sample.add_to(collection)
    return collection


def test_passages_are_word_for_word_and_warnings_show(invented):
    texts = {each.id: each.text for each in invented.documents("cases")}
    [case] = invented.find('"owner\'s indulgence" peaceabl*').cases
    [passage] = case.passages
    assert texts[case.id][passage.start : passage.end] == passage.text
    assert [passage.text[a:b] for a, b in passage.marks] == ["owner's indulgence", "peaceably"]
    assert (passage.paragraph, [each.kind for each in case.warnings]) == ("3", ["overruled"])


def test_marks_count_characters(tmp_path):
    collection = collection_of(tmp_path, {"a": "“₹500” धारा 420 — cheating, and more cheating."})
    [passage] = collection.find("cheating OR धारा").cases[0].passages
    assert [passage.text[a:b] for a, b in passage.marks] == ["धारा", "cheating", "cheating"]


def test_a_case_comes_first_for_its_own_name(invented):
    assert invented.find('"Lodger v Householder"').cases[0].id == "invented-lodger"


def test_pages_and_filters(invented):
    everything = invented.find("appeal", top=50)
    page = invented.find("appeal", top=3, offset=2)
    assert (page.total, page.cases) == (18, everything.cases[2:5])
    assert invented.find("appeal", offset=99).cases == ()
    assert invented.find("appeal", before="2004-08-16").total == 2
    assert invented.find("NOT zzqx", after="2020-01-01").total == 1
    assert invented.find("appeal", court="Nowhere").total == 0
    with pytest.raises(UsageError):
        invented.find("appeal", offset=-1)


def test_a_small_or_is_explained(invented):
    assert "operator is OR" in invented.find("rent or lease").notes[0]
    assert invented.find('"rent or lease"').notes == ()


def test_copies_count_once_and_the_matching_one_is_shown(tmp_path):
    text = (sample.FOLDER / "judgments/invented-tenant.txt").read_text()
    collection = collection_of(tmp_path, {"a": text + "Certified.", "b": text + "Stamped."})
    assert collection.find("padlock").total == 1
    for word, id, copy in (("certified", "a", "b"), ("stamped", "b", "a")):
        [case] = collection.find(word).cases
        assert (case.id, case.copies, bool(case.passages)) == (id, (copy,), True)


def test_provisions_come_with_the_first_page_or_alone(invented):
    found = invented.find("cheque")
    [statute] = found.statutes
    assert (statute.number, found.statute_total) == ("138", 1)
    [passage, *_] = statute.passages
    assert passage.text[slice(*passage.marks[0])].lower() == "cheque"
    assert (passage.voice, passage.paragraph) == (None, None)
    assert invented.find("cheque", kind="cases").statutes == ()
    later = invented.find("cheque", offset=1)
    assert (later.statutes, later.statute_total) == ((), 1)
    assert len(invented.find("NOT zzqx").statutes) == 3
    alone = invented.find("NOT zzqx", offset=1, kind="statutes")
    assert (len(alone.statutes), alone.statute_total, alone.cases) == (5, 6, ())
    assert "provisions were not searched" in invented.find("cheque", after=1990).notes[0]


@pytest.mark.parametrize(
    "options", [{"sort": "date"}, {"kind": "acts"}, {"kind": "statutes", "after": 1990}]
)
def test_a_wrong_option_is_refused(invented, options):
    with pytest.raises(UsageError):
        invented.find("cheque", **options)


def test_a_phrase_in_a_bare_act(shared, tmp_path):
    collection = Collection(tmp_path)
    collection.add(shared / "data/statutes/bsa.pdf", act="Bharatiya Sakshya Adhiniyam")
    assert collection.find('"computer output"').statutes[0].number == "63"
