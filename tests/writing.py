"""Invented judgments for tests."""

import json
import random

from nazeer import Collection

_SYLLABLES = [a + b for a in "bdfgklmnprstvz" for b in ("a", "o", "u", "ar", "om")]


def prose(seed, words=400):
    """Made-up words, so that no two seeds give texts that are alike."""
    rng = random.Random(seed)
    made = ["".join(rng.choices(_SYLLABLES, k=3)) for _ in range(words)]
    return " ".join(" ".join(made[at : at + 12]).capitalize() + "." for at in range(0, words, 12))


def judgment(title, date, *paragraphs, court="Supreme Court of India"):
    numbered = "".join(f"{number}. {text}\n" for number, text in enumerate(paragraphs, 1))
    return f"{title}\n{court}\n\n{date}\n{numbered}"


def write(folder, **texts):
    folder.mkdir(parents=True, exist_ok=True)
    for id, text in texts.items():
        (folder / f"{id}.txt").write_text(text, encoding="utf-8")
    return folder


def collect(root, metadata=None, **texts):
    collection, options = Collection(root / "collection"), {}
    folder = write(root / "files", **texts)
    if metadata:
        (root / "metadata.csv").write_text(metadata, encoding="utf-8")
        options["metadata"] = root / "metadata.csv"
    assert not collection.add(folder, **options).skipped
    return collection


def add_records(collection, root, **texts):
    """Unlike files, records that repeat a text are stored under their own ids."""
    path = root / "records.json"
    path.write_text(json.dumps([{"id": id, "text": text} for id, text in texts.items()]))
    assert collection.add(path).added == len(texts)


def ids(results):
    return [case.id for case in results.cases]


def links(collection):
    """Every (citing, cited) pair of ids that votes."""
    with collection.reading() as store:
        docs = store.docs("cases")
        starts, targets, _ = store.cited(docs)
        return {
            (id, cited)
            for at, id in enumerate(store.ids(docs.tolist()))
            for cited in store.ids(targets[starts[at] : starts[at + 1]].tolist())
        }
