import sys

import pytest
from paper_runs import needs_extra, needs_spacy

from nazeer.errors import NazeerError
from nazeer.paper import entities


@needs_spacy
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("John Smith hired three clerks in India.", "hired clerks in India."),
        ("The second notice raised\nthe rent by 40%.", "The notice raised the rent by ."),
        ("He carried 20 kilograms of rice on 5 May 1990.", "He carried of rice on 5 May 1990."),
        (" \n", ""),
    ],
)
def test_only_the_papers_types_go(text, expected):
    assert entities.remove_entities(text) == expected


@needs_spacy
def test_a_text_past_spacys_limit_is_read_in_pieces(monkeypatch):
    monkeypatch.setattr(entities._load(entities.model_name()), "max_length", 10_002)
    text = "the tenant paid the rent. " * 500 + "and then the rent " * 700
    assert entities.remove_entities(text) == text.strip()


@needs_spacy
def test_workers_give_the_same_result(monkeypatch):
    monkeypatch.setattr(entities, "_WORTH_WORKERS", 0)
    monkeypatch.setattr(entities, "_LOT", 3)
    texts = {str(n): f"John Smith paid the rent{' again' * n}." for n in range(5)}
    expected = {key: entities.remove_entities(text) for key, text in texts.items()}
    assert dict(entities.remove_from_all(texts.items())) == expected


@needs_extra
@pytest.mark.parametrize("model", ["no_such_model", "no/such/folder", "json"])
def test_a_missing_model_gives_the_command(monkeypatch, model):
    monkeypatch.setenv("NAZEER_SPACY_MODEL", model)
    with pytest.raises(NazeerError, match="python -m spacy download en_core_web_sm"):
        entities.model_version()


def test_a_missing_extra_gives_the_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy", None)
    with pytest.raises(NazeerError, match=r'pip install "\.\[paper\]"'):
        entities.remove_entities("text", "never_loaded")
