"""Vectors on both stores: their scores, and when they are made, kept and dropped."""

import datetime

import numpy as np
import pytest
from writing import add_records, ids, judgment, prose, write

from nazeer.index import encoder, vectors
from nazeer.ingest import vectors as encoding
from nazeer.ingest.rebuild import rebuild
from nazeer.records import no_progress
from nazeer.store.protocol import IndexFilter

TEXTS = {
    f"j{n}": judgment(f"Alpha{n} v Beta", f"1 May {1990 + n}", prose(n, 60 + 50 * n))
    for n in range(8)
}
LABOUR = judgment(
    "Mill v Hand", "2 May 2001", "The employer dismissed the weaver from service yesterday."
)


@pytest.fixture
def filled(empty, tmp_path, toy_encoder):
    empty.add(write(tmp_path / "files", **TEXTS))
    toy_encoder.seen.clear()
    return empty


def query(text):
    return vectors.quantised(encoder.encode([text])[0])


def nearest(collection, text, count=20, limits=IndexFilter()):  # noqa: B008
    with collection.reading() as store:
        docs, scores = store.match_vectors(query(text)).top(count, limits)
        return dict(zip(store.ids(docs.tolist()), scores.tolist(), strict=True))


def test_scores_follow_the_formula(filled):
    asked, expected = prose(3, 100), {}
    with filled.reading() as store:
        docs = store.docs("cases").tolist()
        for doc, own in encoding.vectors_of(store, docs).items():
            rows = np.frombuffer(own, np.int8).reshape(-1, encoder.DIMENSIONS)
            cosines = rows.astype(float) @ query(asked) / vectors.SCALE**2
            mixed = 0.35 * cosines.max() + 0.4 * cosines.mean() + 0.25 * cosines[0]
            expected[store.ids([doc])[0]] = vectors.OFFSET + mixed
    found = nearest(filled, asked)
    assert found == pytest.approx(expected, abs=1e-5)
    assert list(found) == sorted(expected, key=expected.get, reverse=True)
    assert list(nearest(filled, asked, 1)) == ["j3"]
    assert set(nearest(filled, asked, 5, IndexFilter(datetime.date(1992, 1, 1)))) == {"j0", "j1"}


def test_copies_stand_under_their_original(filled, tmp_path):
    add_records(filled, tmp_path, again=TEXTS["j7"])
    assert len(nearest(filled, prose(7, 100))) == len(TEXTS)


def test_only_new_or_changed_text_is_encoded(filled, tmp_path, toy_encoder):
    before = nearest(filled, prose(1, 50))
    toy_encoder.seen.clear()
    filled.edit("j1", title="Gamma v Delta")
    with filled._writing(no_progress) as writer:
        rebuild(writer, no_progress)
    filled.add(tmp_path / "files")
    assert (filled.encode(), toy_encoder.seen) == (0, [])
    assert nearest(filled, prose(1, 50)) == before
    toy_encoder.seen.clear()
    filled.add(write(tmp_path / "files", j2=LABOUR))
    assert toy_encoder.seen
    assert all("weaver" in text for text in toy_encoder.seen)
    assert next(iter(nearest(filled, "boss sacked job"))) == "j2"


def test_a_removed_judgment_leaves_no_vectors(filled):
    filled.remove("j4")
    assert filled.status().encoded == 7
    assert "j4" not in nearest(filled, prose(4, 100))


def test_a_judgment_with_nothing_to_encode_counts_as_done(filled, tmp_path):
    filled.add(write(tmp_path / "more", bare=judgment("A v B", "3 May 2001", "Leave granted.")))
    assert filled.status().encoded == 9
    assert "bare" not in nearest(filled, "leave granted")


def test_an_interrupted_run_resumes_and_search_works_meanwhile(
    empty, tmp_path, toy_encoder, monkeypatch
):
    monkeypatch.setenv("NAZEER_VECTORS", "later")
    monkeypatch.setattr(encoding, "_BATCH", 3)
    empty.add(write(tmp_path / "files", **TEXTS))
    assert empty.status().encoded == 0

    def stop(stage, done, total):
        if stage == "Encoding judgments" and done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        empty.encode(stop)
    assert empty.status().encoded == 3
    for n in range(8):
        results = empty.search(prose(n, 48))
        assert ids(results)[0] == f"j{n}"
        assert "found only by their words: 5 judgments" in results.notes[0]
    assert empty.encode() == 5
    assert empty.search(prose(0, 48)).notes == ()


def test_a_story_finds_a_judgment_that_shares_no_word_with_it(filled, tmp_path, monkeypatch):
    cook = judgment("Inn v Cook", "2 May 2002", f"A cook {prose(20, 60)}")
    filled.add(write(tmp_path / "more", labour=LABOUR, cook=cook))
    story = "I am a cook and my boss sacked me from my job"
    assert "labour" in ids(filled.search(story, 2))
    monkeypatch.setattr(encoder, "installed", bool)
    assert ids(filled.search(story, 2)) == ["cook"]
