import json
import random
import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nazeer import Collection, sample
from nazeer.errors import UsageError
from nazeer.read.paragraphs import paragraphs

WORDS = [
    "the",
    "of",
    "a",
    "bail",
    "Bails",
    "BAILED",
    "jail",
    "court",
    "café",
    "aﬃdavit",
    "धारा",
    "7",
]
SOUGHT = [*WORDS[:8], "CAFÉ", "affidavit", "धारा", "7", "bai*", "th*", "a*", "caf*", "ध*", "zzqx"]


def collection_of(folder, texts):
    records = [json.dumps({"id": id, "text": text}) for id, text in texts.items()]
    (folder / "records.jsonl").write_text("\n".join(records))
    collection = Collection(folder / "collection")
    collection.add(folder / "records.jsonl")
    return collection


@pytest.fixture(scope="module")
def jumble(tmp_path_factory):
    chance = random.Random(1)
    gaps = [" "] * 6 + [", ", "-", "’", " “", "” ", "—", "। "]

    def text(n):
        few = chance.sample(WORDS, 6)
        lines = [
            "".join(chance.choice(few) + chance.choice(gaps) for _ in range(chance.randint(1, 5)))
            for _ in range(chance.randint(2, 8))
        ]
        lines = [f"{at // 2 + 1}. " * (n % 2 > at % 2) + f"{x}." for at, x in enumerate(lines)]
        return "\n".join(lines) + f" unique{n}"

    collection = collection_of(
        tmp_path_factory.mktemp("jumble"), {f"j{n}": text(n) for n in range(90)}
    )
    assert collection.status().copies == 0
    return collection, {each.id: read(each) for each in collection.documents("cases")}


def read(judgment):
    """Each word, with its paragraph."""
    text, body = judgment.text, judgment.body
    starts = [m.end() for m in re.finditer("\n", text[:body])]
    starts += [each.start for each in paragraphs(text, body)]
    return [
        (unicodedata.normalize("NFKC", m[0]).casefold(), sum(at <= m.start() for at in starts))
        for m in re.finditer(r"[\wा]+", text)
    ]


def places(node, words):
    """The naive reading of a phrase, an OR or a nearness: where each hit starts and ends."""
    if isinstance(node, list):
        sought = [unicodedata.normalize("NFKC", w).casefold().replace("*", ".*") for w in node]
        return {
            (at, at + len(node) - 1)
            for at in range(len(words) - len(node) + 1)
            if all(re.fullmatch(w, words[at + n][0]) for n, w in enumerate(sought))
        }
    operator, left, right = node[0], places(node[1], words), places(node[2], words)
    if operator == "OR":
        return left | right

    def near(a, b):
        distance = max(b[0] - a[1], a[0] - b[1])
        if operator == "/p":
            return distance > 0 and len({words[at][1] for at in (*a, *b)}) == 1
        return 0 < distance <= int(operator[1:])

    return {hit for a in left for b in right if near(a, b) for hit in (a, b)}


def meets(node, words):
    if node[0] == "NOT":
        return not meets(node[1], words)
    if node[0] in ("AND", "OR"):
        return (all if node[0] == "AND" else any)(meets(each, words) for each in node[1:])
    return bool(places(node, words))


def typed(node):
    if isinstance(node, list):
        return '"' + " ".join(node) + '"'
    if node[0] == "NOT":
        return f"(NOT {typed(node[1])})"
    return f"({typed(node[1])} {node[0]} {typed(node[2])})"


PLACED = st.recursive(
    st.lists(st.sampled_from(SOUGHT), min_size=1, max_size=1)
    | st.lists(st.sampled_from(SOUGHT), min_size=2, max_size=3),
    lambda inner: st.tuples(st.sampled_from(["OR", "/p", "/p", "/1", "/3"]), inner, inner),
    max_leaves=4,
)
EXPRESSIONS = st.recursive(
    PLACED,
    lambda inner: (
        st.tuples(st.sampled_from(["AND", "OR"]), inner, inner) | st.tuples(st.just("NOT"), inner)
    ),
    max_leaves=3,
)


@settings(max_examples=150)
@given(EXPRESSIONS)
def test_agrees_with_a_naive_search(jumble, node):
    collection, judgments = jumble
    expected = {id for id, words in judgments.items() if meets(node, words)}
    found = collection.find(typed(node), top=100)
    assert {case.id for case in found.cases} == expected
    assert found.total == len(expected)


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
