"""Trains and scores the voice tagger and the holdings model.

    python benchmarks/voices.py train COLLECTION ROLES.zip [--without ROWS.jsonl ...]
    python benchmarks/voices.py folds COLLECTION ROLES.zip [--without ROWS.jsonl ...]
    python benchmarks/voices.py voices COLLECTION VOICES.jsonl
    python benchmarks/voices.py holdings COLLECTION QUERIES.jsonl
    python benchmarks/voices.py speed COLLECTION

COLLECTION has the judgments that labelled/voices.tsv names. ROLES.zip is the rhetorical roles set,
labelled by law students for Bhattacharya et al., JURIX 2019 (Law-AI/semantic-segmentation, MIT).
`train` rewrites the models in the package, and `folds` cross-validates the tagger by judgment.
`--without` keeps the judgments of test rows (`id` or `ids`) out of training. A row for `voices`
has `id`, `quote` and `voice`; one for `holdings` has `ids`, `question` and `holding`.

Most sentences in voices.tsv lie next to a change of speaker. Of the rhetorical roles, in five
folds, 90% of "Ratio" is given as the court's, and 74% of "Argument" and 37% of "Ruling by Lower
Court" are not; that set has lost its paragraphs, and its roles are not quite voices. Holdings are
found for 11 of the 20 questions that were used in tuning.
"""

import argparse
import json
import re
import time
from collections import Counter
from pathlib import Path

import numpy as np
from xxhash import xxh32_intdigest

from nazeer.collection import Collection
from nazeer.records import voice_at
from nazeer.training import holdings as holdings_training
from nazeer.training import voice_labels, voices
from nazeer.voices import holdings, tag
from nazeer.voices.chain import STATES, probabilities

LABELS = Path(__file__).parent / "labelled" / "voices.tsv"
ROLES_WEIGHT, CUES_WEIGHT, CUED_JUDGMENTS, FOLDS = 0.04, 0.1, 400, 5
"""The roles were labelled for another purpose, and cues teach little that is new."""


def rows_of(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def judgments(collection, ids=None):
    """Each id -> its text and where its header ends."""
    with collection.reading() as store:
        docs = store.docs("cases").tolist() if ids is None else store.lookup(ids).values()
        infos, texts = store.doc_infos(docs), store.texts(docs)
        return {i.document.id: (texts[doc].decode(), i.document.body) for doc, i in infos.items()}


def for_training(collection, without):
    """In an order that depends on the texts alone."""
    tested = {
        id for path in without for row in rows_of(path) for id in row.get("ids") or [row["id"]]
    }
    with collection.reading() as store:
        infos = store.doc_infos(store.lookup(sorted(tested)).values()).values()
        tested.update(store.ids([doc for info in infos for doc in (info.original, *info.copies)]))
    found = [each for each in judgments(collection).items() if each[0] not in tested]
    return dict(sorted(found, key=lambda each: xxh32_intdigest(each[1][0][-2000:].encode())))


def examples(texts, roles):
    lexicon, labels = voices.lexicon(), voice_labels.read_labels(LABELS)
    labelled = [
        list(voice_labels.from_labels(*texts[id], labels[id], lexicon))
        for id in texts
        if id in labels
    ]
    others = [each for id, each in texts.items() if id not in labels and len(each[0]) < 40_000]
    cued = [e for each in others[:CUED_JUDGMENTS] for e in voice_labels.from_cues(*each, lexicon)]
    people = [(voice_labels.from_roles(*each, lexicon), each) for each in voice_labels.roles(roles)]
    return labelled, people, cued


def fitted(labelled, people, cued):
    own = [example for each in labelled for example in each]
    return voices.fit([(own, 1), ([e for e, _ in people], ROLES_WEIGHT), (cued, CUES_WEIGHT)])


def train(collection, roles, without):
    texts = for_training(collection, without)
    voices.save(fitted(*examples(texts, roles)), tag.MODEL_FILE)
    reported = (
        holdings.Reasons(*each) for each in texts.values() if "HEADNOTE" in each[0][each[1] :]
    )
    holdings_training.save(holdings_training.fit(reported), holdings.MODEL_FILE)


def folds(collection, roles, without):
    labelled, people, cued = examples(for_training(collection, without), roles)
    names, by_model, by_people = [*STATES, None], Counter(), Counter()
    for fold in range(FOLDS):
        rest = [[e for n, e in enumerate(each) if n % FOLDS != fold] for each in (labelled, people)]
        model = fitted(*rest, cued)
        for found, allowed in (e for each in labelled[fold::FOLDS] for e in each):
            known = allowed.sum(axis=1) == 1
            states = tag.decide(probabilities(model, found))[known]
            pairs = zip(allowed[known].argmax(axis=1), states, strict=True)
            by_model.update((names[wanted], names[given]) for wanted, given in pairs)
        for example, judgment in people[fold::FOLDS]:
            states = tag.decide(probabilities(model, example.features))
            wanted = voice_labels.role_of_each(*judgment, model.lexicon)
            by_people.update(zip(wanted, [names[state] for state in states], strict=True))
    print("Model-labelled segments:")
    report(by_model)
    print("Rhetorical roles, labelled by people:")
    for role in sorted({role for role, _ in by_people}):
        given = Counter({voice: n for (each, voice), n in by_people.items() if each == role})
        shares = ", ".join(f"{voice} {n / given.total():.0%}" for voice, n in given.most_common())
        print(f"  {role} ({given.total()}): {shares}")


def report(pairs):
    """From a count of each pair of the right voice and the one given."""

    def share(counted, among):
        part, whole = (sum(n for p, n in pairs.items() if test(*p)) for test in (counted, among))
        return f"{part / max(whole, 1):.0%} ({part}/{whole})"

    for voice in sorted({wanted for wanted, _ in pairs}):
        right = lambda wanted, given, voice=voice: wanted == given == voice  # noqa: E731
        recall = share(right, lambda wanted, _, voice=voice: wanted == voice)
        precision = share(right, lambda _, given, voice=voice: given == voice)
        print(f"  {voice}: recall {recall}, precision {precision}")
    kept_out = share(lambda *pair: "court" not in pair, lambda wanted, _: wanted != "court")
    print(f"  others' words not given as the court's: {kept_out}")


def locate(text, quote):
    found = re.search(r"\s*".join(map(re.escape, "".join(quote.split()))), text)
    return found and found.span()


def score_voices(collection, path):
    rows, pairs = rows_of(path), Counter()
    texts = judgments(collection, sorted({row["id"] for row in rows}))
    for row in rows:
        text, body = texts[row["id"]]
        if span := locate(text, row["quote"]):
            pairs[row["voice"], voice_at(tag.voices(text, body), *span)] += 1
    print(f"{pairs.total()} of {len(rows)} sentences were found.")
    report(pairs)


def score_holdings(collection, path):
    """A passage has the holding if it has half of it. A judgment that is not found is a miss."""
    shown = []
    for row in rows_of(path):
        cases = collection.search(row["question"], 100).cases
        case = next((c for c in cases if {c.id, *c.copies} & set(row["ids"])), None)
        words = re.findall(r"\w+", row["holding"].lower())
        runs = [" ".join(words[at : at + 3]) for at in range(len(words) - 2)]
        texts = [
            " ".join(re.findall(r"\w+", p.text.lower())) for p in (case.passages if case else ())
        ]
        shown.append(any(np.mean([run in text for run in runs]) >= 0.5 for text in texts))
    for name, part in (("tuned on (odd rows)", shown[::2]), ("set aside (even rows)", shown[1::2])):
        print(f"{name}: {np.mean(part):.0%} ({sum(part)}/{len(part)})")


def speed(collection):
    """The time that `add` spends on voices. It tags only the judgments that cite a case."""
    with collection.reading() as store:
        docs = store.docs("cases")[::10].tolist()
        citing = [doc for doc, parse in store.parses(docs).items() if parse.cites]
        texts = list(judgments(collection, store.ids(citing)).values())
    tag.voices(*texts[0])
    start = time.process_time()
    for each in texts:
        tag.voices(*each)
    each = (time.process_time() - start) / len(docs)
    print(f"{1000 * each:.2f} ms of CPU a judgment, over {len(docs):,} judgments")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("job", choices=["train", "folds", "voices", "holdings", "speed"])
    parser.add_argument("collection", type=Collection)
    parser.add_argument("labels", type=Path, nargs="?")
    parser.add_argument("--without", type=Path, nargs="*", default=[])
    given = parser.parse_args()
    if given.job == "speed":
        speed(given.collection)
    elif not given.labels:
        parser.error("give the file of labels")
    elif given.job in ("train", "folds"):
        (train if given.job == "train" else folds)(given.collection, given.labels, given.without)
    else:
        (score_voices if given.job == "voices" else score_holdings)(given.collection, given.labels)


if __name__ == "__main__":
    main()
