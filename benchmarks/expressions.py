"""Expressions for timing exact search, made from the words of judgments."""

import random
import re
from typing import NamedTuple

from nazeer.index.analyser import STOP_WORDS

SHAPES = {
    "{a}": "{a}",
    "{a} {b}": "+{a} +{b}",
    '"{two}"': '"{two}"',
    '"{three}"': '"{three}"',
    '"{two}" {a}': '+"{two}" +{a}',
    '"{two}" ({a} OR {b}) NOT {c}': '+"{two}" +({a} {b}) -{c}',
    "{a} /5 {b}": '"{a} {b}"~5',
}
"""Each in Nazeer's syntax and in tantivy's."""


class Expression(NamedTuple):
    nazeer: str
    tantivy: str


def expressions(judgments, count, seed=0):
    """The shapes take turns. An expression's words stand close together in one judgment."""
    chance, shapes, made = random.Random(seed), list(SHAPES.items()), []
    while len(made) < count:
        judgment = chance.choice(judgments)
        at = chance.randrange(len(judgment))
        words = re.findall("[a-z]+", judgment[at : at + 300].lower())[1:-1]
        telling = [word for word in words if len(word) > 3 and word not in STOP_WORDS]
        if len(set(telling[:7])) < 7 or words[:2] != telling[:2]:
            continue
        parts = dict(zip("abc", telling[4:7], strict=True))
        parts |= {"two": " ".join(words[:2]), "three": " ".join(words[:3])}
        made.append(Expression(*(each.format(**parts) for each in shapes[len(made) % len(shapes)])))
    return made
