"""A judgment's text -> whose words each stretch of it is."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from nazeer.kernels import F64, I64
from nazeer.read.opinions.split import opinions
from nazeer.read.voices.chain import STATES, Model, probabilities
from nazeer.read.voices.features import features
from nazeer.read.voices.records import Opinion, OpinionKind, Voice, VoiceSpan
from nazeer.read.voices.segments import segment

MODEL_FILE = Path(__file__).with_name("tagger.npz")
UNSURE = len(STATES)
_SURE_OF_COURT, _SURE_OF_OTHER = 0.7, 0.5
"""Giving another's words as the court's is the worse mistake, so that takes more evidence."""
_OWN: dict[OpinionKind | None, Voice | None] = {
    "majority": "court",
    "concurrence": "concurrence",
    "dissent": "dissent",
    None: None,
}


def voices(
    text: str, body: int = 0, parts: Sequence[Opinion] = (), model: Model | None = None
) -> list[VoiceSpan]:
    """In order and without gaps, from `body` to the end. `parts` are its opinions, if known."""
    parts, model = parts or opinions(text, body), model or shipped()
    spans = [VoiceSpan("headnote", body, parts[0].start)] if parts[0].start > body else []
    for opinion in parts:
        spans += _of_opinion(text, opinion, model)
    return spans


def decide(chances: F64) -> I64:
    """Each segment's state, or UNSURE."""
    other = chances[:, 1:].argmax(axis=1) + 1
    other[chances[:, 1:].max(axis=1) < _SURE_OF_OTHER] = UNSURE
    other[chances[:, 0] >= _SURE_OF_COURT] = 0
    return other  # type: ignore[no-any-return]


@cache
def shipped() -> Model:
    with np.load(MODEL_FILE) as arrays:
        return Model(arrays["lexicon"], arrays["weights"].astype(np.float32), arrays["transitions"])


def _of_opinion(text: str, opinion: Opinion, model: Model) -> list[VoiceSpan]:
    own = _OWN[opinion.kind]
    segments = segment(text, opinion.start, opinion.end, model.lexicon)
    if not segments.size:
        return [VoiceSpan(None, opinion.start, opinion.end)] if opinion.end > opinion.start else []
    states = decide(probabilities(model, features(segments)))
    # Whatever else it may be, nothing in a dissent is the court's.
    unsure = own if own == "dissent" else None
    names: tuple[Voice | None, ...] = (own, "counsel", "lower court", "quoted", unsure)
    if own is unsure:
        states[states == UNSURE] = 0
    firsts = [0, *(np.flatnonzero(states[1:] != states[:-1]) + 1).tolist()]
    starts = segments.bounds[firsts].tolist()
    return [
        VoiceSpan(names[state], start, end)
        for state, start, end in zip(
            states[firsts].tolist(), starts, [*starts[1:], opinion.end], strict=True
        )
    ]
