"""Provisions for everyday wording, with the encoder and without. Prints a Markdown table.

    python benchmarks/stories.py COLLECTION [--split dev]

COLLECTION has AILA, the Kanoon set, the judgments of 2024 and seven bare Acts. Run
`nazeer fetch model --hindi` on it first.
"""

import argparse
import random
from pathlib import Path
from statistics import mean
from unittest.mock import patch

from nazeer import Collection
from nazeer.evaluate.situations import read_situations
from nazeer.index import encoder
from nazeer.index.provisions import provision_id


def rows(name, split, language="English"):
    every = read_situations(Path(__file__).with_name(f"{name}.csv"))
    return [each for each in every if (each.split, each.language) == (split, language)]


def listed(collection, text):
    """The id and the fit of each of the top ten provisions."""
    found = collection.search(text, 10).statutes
    return [(provision_id(each.act or "", each.number or ""), each.fit) for each in found]


def has_answer(situation, found, top):
    return any(id in situation.provision_ids for id, _ in found[:top])


def figures(collection, split):
    def searched(situations):
        return [(each, listed(collection, each.text)) for each in situations]

    def in_top(pairs, top=5):
        return [has_answer(each, found, top) for each, found in pairs]

    stories = rows("stories", split)
    told = searched(stories)
    yield "Stories: a right provision in the top five", in_top(told)
    yield "In first place", in_top(told, 1)
    yield "In the top five, over 150 words", in_top(p for p in told if len(p[0].text.split()) > 150)
    for part, name in ("dev", "fitted on"), ("test", "not fitted on"):
        asked = searched(rows("forum", part))
        yield f"Forum-like questions {name}, top five", in_top(asked)
        yield f"Forum-like questions {name}, first place", in_top(asked, 1)
    shuffled = random.Random(0).sample(stories, len(stories))
    threes = list(zip(*[iter(shuffled)] * 3, strict=False))
    joined = [listed(collection, " ".join(each.text for each in three)) for three in threes]
    yield (
        "Three stories as one: each answered in the top ten",
        [has_answer(each, joined[at], 10) for at, three in enumerate(threes) for each in three],
    )
    for language in ("romanised Hindi", "Hindi"):
        yield f"In {language}, top five", in_top(searched(rows("stories", split, language)))
    yield "One-line situations, top five", in_top(searched(rows("situations", split)))
    shown = [(fit, id in each.provision_ids) for each, found in told for id, fit in found]
    for wanted in ("close", "loose"):
        yield (
            f"Of {wanted} provisions, labelled right",
            [is_right for fit, is_right in shown if fit == wanted],
        )
    for name, pairs in ("Stories", told), ("Off-topic texts", searched(rows("off-topic", split))):
        yield (
            f"{name} with a close provision",
            ["close" in dict(found).values() for _, found in pairs],
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("collection", type=Path)
    parser.add_argument("--split", default="test")
    given = parser.parse_args()
    collection = Collection(given.collection)
    print("| | With the encoder | Without |\n|---|--:|--:|")
    with_encoder = list(figures(collection, given.split))
    with patch.object(encoder, "installed", bool):
        without = dict(figures(collection, given.split))
    for name, values in with_encoder:
        cells = (f"{mean(each or [0]):.0%} of {len(each)}" for each in (values, without[name]))
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
