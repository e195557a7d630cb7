import json
from datetime import date
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nazeer.cite.cases.match import choose, reference_keys, title_keys
from nazeer.cite.scan import scan
from nazeer.records import Header

PIECES = [
    "section", "s.", "u/s", "art", "Order", "Rule", "rule 1 of Order", "IX", "302", "1", "498-A",
    "(1)", "of", "the", "said", "Act", "Code", "IPC", "to", "and", ",", "/", "thereof", "1947",
    "(1990)", "SCC", "AIR", "SC", "Indlaw", "JT", "v.", "V", "In re", "Alpha", "State", "(supra)",
    "'s case", "is overruled", "We overrule", ".", "\n", '"', "(", ")", "§", "(in short 'Act')",
    "ı", "٣", "²", "\ud800", "\xa0", "-", " ", " ", " ",
]  # fmt: skip
TEXTS = st.builds(str.join, st.sampled_from(["", " "]), st.lists(st.sampled_from(PIECES)))


def test_the_shared_examples(shared):
    for line in (shared / "examples/citations.jsonl").read_text(encoding="utf-8").splitlines():
        example = json.loads(line)
        found = scan(example["text"])
        wanted = {number: act for act, number in (p.split("|") for p in example["provisions"])}
        assert {p.number for p in found.provisions} == set(wanted), line
        assert all(wanted[p.number] in (p.act or "?") for p in found.provisions), line
        assert [c for case in found.citations for c in case.citations] == example["cases"], line


def test_only_the_text_from_start_is_parsed():
    head = "Alpha v Beta, s. 1 IPC, 34 "
    found = scan(f"{head}IPC and s. 302 IPC; Gamma v. Delta", start=len(head))
    assert [(p.number, p.start) for p in found.provisions] == [("302", len(head) + 8)]
    assert [case.name for case in found.references] == ["Gamma v. Delta"]


@settings(max_examples=400)
@given(TEXTS, st.integers(0, 5))
def test_any_text_gives_true_spans(text, start):
    header = Header(title=text, date=date(1980, 1, 1), citations=(text,))
    found = scan(text, header, start)
    for each in (*found.provisions, *found.citations):
        assert start <= each.start < each.end <= len(text)
        assert text[each.start : each.end] == each.text
    assert all(a.end <= b.start for a, b in pairwise(found.citations))
    assert sum(len(case.spans) for case in found.references) == len(found.citations)
    for case in found.references:
        assert reference_keys(case) | title_keys(header)
        assert choose(case, Header(), [header]) in ([], [0])


@pytest.mark.parametrize(
    "unit",
    ["Alpha v. ", "1/", "s. 1 of the Act ", "(", "Aa Bb ", "Alpha is overruled ", "AIR 1970 "],
)
def test_no_mention_swallows_a_hostile_text(unit):
    found = scan(f"Alpha v. Beta, s. 1 {unit * 3000} IPC v. Gamma")
    assert max(each.end - each.start for each in (*found.provisions, *found.citations)) < 400
