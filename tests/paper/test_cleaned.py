import pytest
from paper_runs import Stages, Texts, needs_spacy

from nazeer.paper.cleaned import clean
from nazeer.records import no_progress

pytestmark = needs_spacy

TEXTS = {"a": "John Smith paid the rent.", "b": "The suit failed.", "c": "Bail was refused."}


def cleaned(corpus, progress=no_progress):
    done = clean(corpus.digests, corpus.texts, corpus.cache / "texts.sqlite", progress)
    return dict(zip(corpus.ids, done.texts(done.keys), strict=True))


def test_the_second_time_no_text_is_read(tmp_path):
    assert cleaned(Texts(TEXTS, tmp_path)) == {**TEXTS, "a": "paid the rent."}
    again = Texts(TEXTS, tmp_path)
    assert cleaned(again) == {**TEXTS, "a": "paid the rent."}
    assert again.readings == 0


def test_only_new_content_is_worked_on(tmp_path):
    cleaned(Texts(TEXTS, tmp_path))
    changed = {"x": "The  suit\r\nfailed.", "y": "The suit failed.", "z": "The appeal is allowed."}
    stages = Stages()
    assert cleaned(Texts(changed, tmp_path), stages) == {**changed, "x": "The suit failed."}
    assert [(done, total) for _, done, total in stages] == [(1, 2), (2, 2)]


def test_an_interruption_loses_nothing(tmp_path):
    def interrupt(stage, done, total):
        if done == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cleaned(Texts(TEXTS, tmp_path), interrupt)
    stages = Stages()
    assert len(cleaned(Texts(TEXTS, tmp_path), stages)) == 3
    assert [done for _, done, _ in stages] == [2, 3]
