"""Fits the tagger of cause titles to labelled preambles."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from nazeer.kernels import Mask
from nazeer.read.headers import tagger
from nazeer.read.headers.tagger import Tagger, Tokens
from nazeer.training import voices
from nazeer.training.invented_titles import invented_titles
from nazeer.training.preambles import Entity, Preamble
from nazeer.training.voice_labels import Example

_STATES = {
    "PETITIONER": tagger.FIRST_PARTY,
    "RESPONDENT": tagger.SECOND_PARTY,
    "JUDGE": tagger.JUDGE,
}
_INVENTED = 240
_FEWEST_PREAMBLES = 6
_MOST_TOKENS = 700
"""Of a long list of parties, the middle teaches nothing new."""


def fit(preambles: Sequence[Preamble], *, penalty: float = 1.0, rounds: int = 120) -> Tagger:
    """Every third preamble is also shown without its line breaks, as a web page's text may be."""
    texts = [each.rendered() for each in preambles] + invented_titles(_INVENTED)
    vocabulary = tagger.numbered(_common_words(texts))
    examples = []
    for text, entities in texts + [each.rendered(lines=False) for each in preambles[::3]]:
        found = tagger.tokens(text)
        examples.append(Example(tagger.features(found, vocabulary), _allowed(found, entities)))
    model = voices.fit([(examples, 1)], penalty=(penalty,) * 3, stay_penalty=2, rounds=rounds)
    return Tagger(vocabulary, model)


def save(fitted: Tagger, path: Path) -> None:
    weights = (np.round(fitted.model.weights * 32) / 32).astype(np.float16)
    np.savez_compressed(
        path, words=list(fitted.vocabulary), weights=weights, transitions=fitted.model.transitions
    )


def _allowed(found: Tokens, entities: list[Entity]) -> Mask:
    """The states that each token may have. A kind of name with no label may have been missed."""
    allowed = np.zeros((len(found.words), 4), bool)
    labelled = {entity.label for entity in entities}
    allowed[:, [tagger.OTHER, *(_STATES[each] for each in _STATES.keys() - labelled)]] = True
    if "JUDGE" not in labelled and tagger.BENCH_CUE not in found.cues:
        allowed[:, tagger.JUDGE] = False
    for label, start, end in entities:
        first, last = np.searchsorted(found.starts, [start, end])
        allowed[first:last] = np.arange(4) == _STATES.get(label, tagger.OTHER)
    allowed[_MOST_TOKENS // 2 : -_MOST_TOKENS // 2] = True
    return allowed


def _common_words(texts: Sequence[tuple[str, list[Entity]]]) -> list[str]:
    """Those of many preambles, but for any that are ever much used in a judge's or lawyer's name.

    Names of parties include offices and companies, so a word may be common in those.
    """
    outside, in_persons, in_parties = Counter[str](), Counter[str](), Counter[str]()
    for text, entities in texts:
        found = tagger.tokens(text)
        labels = {
            at: label
            for label, start, end in entities
            for at in range(*np.searchsorted(found.starts, [start, end]))
        }
        for counts, wanted in (
            (outside, (None, "COURT")),
            (in_persons, ("JUDGE", "LAWYER")),
            (in_parties, ("PETITIONER", "RESPONDENT")),
        ):
            counts.update({w for at, w in enumerate(found.words) if labels.get(at) in wanted})
    return sorted(
        word
        for word, count in outside.items()
        if count >= _FEWEST_PREAMBLES
        and word
        and not word.isdigit()
        and (len(word) == 1 or in_persons[word] * 12 < count)
    )
