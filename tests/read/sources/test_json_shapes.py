import json

import pytest
from packing import inside, outline

A = {"id": "a", "title": "A v B", "description": "The tenant left."}
Z = {"id": "z", "title": "Y v Z", "description": "Cited."}


def read(value):
    return inside("x.json", json.dumps(value))


@pytest.mark.parametrize(
    "lists", [{"cites": [Z]}, {"cases": [Z]}, {"judges": [{"name": "A"}]}, {"tags": [{"n": 1}]}]
)
def test_a_list_does_not_replace_the_record_that_has_it(lists):
    assert [(each.id, each.data) for each in read(A | lists)] == [("a", b"The tenant left.")]


@pytest.mark.parametrize(
    "value",
    [
        {"id": "set", "title": "Rent", "description": "One case", "cases": [Z]},
        {"description": "One case", "of_2020": [Z], "authors": [{"name": "A"}]},
        {"title": "Rent", "description": "One case", "parts": [{"title": "I", "items": [Z]}]},
    ],
)
def test_a_described_set_gives_its_records(value):
    assert outline(read(value)) == ["z"]


def test_a_doubtful_list_is_named_and_the_other_records_go_on():
    doubtful, other = outline(read([A | {"title": "Rent", "others": [Z]}, Z]))
    assert ("items under 'others'" in doubtful, other) == (True, "z")


@pytest.mark.parametrize(
    "table",
    [
        {"id": ["a", "b"], "title": ["A", "B"], "text": ["One.", "Two."]},
        {"source": "mine", "id": ["a", "b"], "title": ["A", "B"], "text": ["One.", "Two."]},
        {"id": {0: "a", 1: "b"}, "title": {0: "A", 1: "B"}, "text": {0: "One.", 1: "Two."}},
        {"title": {"a": "A", "b": "B"}, "text": {"a": "One.", "b": "Two."}},
        {"columns": ["id", "title", "text"], "data": [["a", "A", "One."], ["b", "B", "Two."]]},
    ],
)
def test_a_table_saved_by_columns(table):
    assert [(each.id, each.fields["title"], each.data) for each in read(table)] == [
        ("a", "A", b"One."),
        ("b", "B", b"Two."),
    ]


def test_columns_of_different_lengths_are_refused():
    assert "differ in length" in outline(read({"id": ["a", "b"], "text": ["One."]}))[0]


def test_paragraphs_and_judges_are_not_columns():
    (source,) = read({"id": "a", "judges": ["A", "B"], "text": ["One.", "Two."]})
    assert source.data == b"One.\nTwo."
