"""Exact search gives the same answers as reading every text."""

import os
import random
import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from writing import ids, judgment, prose, write

from nazeer import Collection
from nazeer.read.paragraphs import paragraphs
from nazeer.text.sentences import ends_between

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


@pytest.fixture(scope="module")
def jumble(place, tmp_path_factory):
    chance = random.Random(1)
    gaps = [" "] * 6 + [", ", "-", "’", " “", "” ", "—", "। ", ". ", "? "]

    def text(n):
        few = chance.sample(WORDS, 6)
        lines = [
            "".join(chance.choice(few) + chance.choice(gaps) for _ in range(chance.randint(1, 5)))
            for _ in range(chance.randint(2, 8))
        ]
        lines = [f"{at // 2 + 1}. " * (n % 2 > at % 2) + f"{x}." for at, x in enumerate(lines)]
        return "\n".join(lines) + f" unique{n}"

    files = write(tmp_path_factory.mktemp("jumble"), **{f"j{n}": text(n) for n in range(90)})
    with place() as location:
        collection = Collection(location)
        collection.add(*sorted(files.iterdir()))
        assert collection.status().copies == 0
        yield collection, {each.id: read(each) for each in collection.documents("cases")}


def read(judgment):
    """Each word, with its paragraph and its sentence."""
    text, body = judgment.text, judgment.body
    starts = [m.end() for m in re.finditer("\n", text[:body])]
    starts += [each.start for each in paragraphs(text, body)]
    stops = [at for at in range(len(text)) if ends_between(text, at, at + 1)]
    return [
        (
            unicodedata.normalize("NFKC", m[0]).casefold(),
            {
                "/p": sum(at <= m.start() for at in starts),
                "/s": sum(at < m.start() for at in stops),
            },
        )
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
        if operator in ("/p", "/s"):
            return distance > 0 and len({words[at][1][operator] for at in (*a, *b)}) == 1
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
    lambda inner: st.tuples(st.sampled_from(["OR", "/p", "/s", "/1", "/3", "/21"]), inner, inner),
    max_leaves=4,
)
EXPRESSIONS = st.recursive(
    PLACED,
    lambda inner: (
        st.tuples(st.sampled_from(["AND", "OR"]), inner, inner) | st.tuples(st.just("NOT"), inner)
    ),
    max_leaves=3,
)


@settings(max_examples=int(os.environ.get("NAZEER_TEST_EXAMPLES", 150)))
@given(EXPRESSIONS)
def test_agrees_with_a_naive_search(jumble, node):
    collection, judgments = jumble
    expected = {id for id, words in judgments.items() if meets(node, words)}
    found = collection.find(typed(node), top=100)
    assert {case.id for case in found.cases} == expected
    assert found.total == len(expected)


def found(collection, expression, **options):
    result = collection.find(expression, **options)
    assert result.total == len(result.cases)
    return sorted(ids(result))


def test_a_lettered_number_is_found_in_every_spelling(empty, tmp_path):
    spellings = {"a": "120B", "b": "120-B", "c": "120 B", "d": "120", "e": "1120B", "f": "120BB"}
    texts = {
        id: f"{prose(ord(id))} Section {each} read with 498-A." for id, each in spellings.items()
    }
    empty.add(write(tmp_path, **texts))
    for typed in ("120B", "120-b", '"120 B"', '"section 120B read with 498A"', "120B /3 498A"):
        assert found(empty, typed) == ["a", "b", "c"]
    assert found(empty, "NOT 120B") == ["d", "e", "f"]
    passages = [case.passages[0] for case in empty.find("120B").cases]
    assert {each.text[slice(*each.marks[0])] for each in passages} == {"120B", "120-B", "120 B"}


def test_an_abbreviation_does_not_end_a_sentence(empty, tmp_path):
    texts = {
        "one": "Bail was sought by Mr. Rao under S. 439 Cr.P.C. and was refused.",
        "two": "Bail was sought under section 439. It was refused.",
        "lines": "Bail was sought:\nIt was refused.",
    }
    empty.add(write(tmp_path, **texts))
    assert found(empty, "bail /s refused") == ["one"]
    assert found(empty, "439 /s refused") == ["one"]
    assert found(empty, "bail NOT bail /s refused") == ["lines", "two"]


def test_titles_and_judges_follow_a_correction(empty, tmp_path):
    texts = {
        "a": judgment("Quokka v State", "1 May 2001", prose(1), "Wombat is cited. Bail is given."),
        "b": judgment("Wombat v State", "1 May 2002", prose(2), "Bail is given."),
    }
    empty.add(write(tmp_path, **texts))
    empty.edit("a", judges="A.B. Numbat; C. Dingo")
    empty.edit("b", judges="X.Y. Numbat")
    assert (found(empty, "wombat"), found(empty, "title:wombat")) == (["a", "b"], ["b"])
    assert found(empty, 'title:"quokka v sta*" OR title:zzqx') == ["a"]
    assert found(empty, "judge:numbat") == ["a", "b"]
    assert found(empty, 'judge:"X.Y. Numbat"') == found(empty, "NOT judge:din*") == ["b"]
    assert found(empty, "bail /s given judge:dingo") == ["a"]
    assert found(empty, "bail /s given NOT judge:dingo") == ["b"]
    assert "No judge" in empty.find("bail judge:emu").notes[0]
    empty.edit("b", title="Emu v State")
    assert (found(empty, "title:wombat"), found(empty, "title:emu")) == ([], ["b"])


def test_sorting(web):
    def order(sort):
        result = web.find("NOT zzqx", top=50, sort=sort)
        assert ids(web.find("NOT zzqx", top=1, offset=1, sort=sort)) == ids(result)[1:2]
        return result

    *dated, last = [case.date for case in order("oldest").cases]
    assert (dated, last) == (sorted(dated), None)
    assert [case.date for case in order("newest").cases] == [*reversed(dated), None]
    counts = list(order("cited").cited_by.values())
    assert counts == sorted(counts, reverse=True)
    assert counts[0] > counts[-1]


def test_a_prefix_of_very_many_words_in_a_phrase(empty, tmp_path):
    many = " ".join(f"and the court said w{n}" for n in range(17_000))
    texts = {"a": f"{many} last.", "b": "Last word.", "c": "The word is last."}
    assert empty.add(write(tmp_path, **texts)).added == 3
    assert found(empty, '"w* last"') == ["a"]
    assert found(empty, "w* /1 last") == ["a", "b"]
    assert found(empty, 'NOT "last w*"') == ["a", "c"]
