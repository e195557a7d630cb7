"""A judgment's text -> whose words each stretch of it is."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from nazeer.kernels import F64, I64
from nazeer.records import Opinion, OpinionKind, Voice, VoiceSpan
from nazeer.voices.chain import STATES, Model, probabilities
from nazeer.voices.conclusions import conclusions
from nazeer.voices.features import Features, features
from nazeer.voices.opinions import opinions
from nazeer.voices.segments import Segments, segment

MODEL_FILE = Path(__file__).with_name("tagger.npz")
OWN, UNSURE = 0, len(STATES)
_SURE_OF_COURT, _SURE_OF_OTHER = 0.77, 0.5
"""Giving another's words as the court's is the worse mistake, so that takes more evidence."""
_OWN: dict[OpinionKind | None, Voice | None] = {
    "majority": "court",
    "concurrence": "concurrence",
    "dissent": "dissent",
    None: None,
}


class Tagged(NamedTuple):
    """One opinion, with the state of each of its segments: an index into STATES, or UNSURE."""

    opinion: Opinion
    segments: Segments
    features: Features
    states: I64


def voices(text: str, body: int = 0) -> list[VoiceSpan]:
    """In order and without gaps, from `body` to the end."""
    return spans(tag(text, body), body)


def tag(text: str, body: int = 0, model: Model | None = None) -> list[Tagged]:
    return tag_opinions(text, opinions(text, body), model)


def tag_opinions(text: str, divided: list[Opinion], model: Model | None = None) -> list[Tagged]:
    model, tagged = model or shipped(), []
    for opinion in divided:
        segments = segment(text, opinion.start, opinion.end, model.lexicon)
        found = features(segments)
        states = decide(probabilities(model, found))
        states[conclusions(text, segments, found)] = OWN
        tagged.append(Tagged(opinion, segments, found, states))
    return tagged


def spans(tagged: list[Tagged], body: int) -> list[VoiceSpan]:
    start = tagged[0].opinion.start
    found = [VoiceSpan("headnote", body, start)] if start > body else []
    for opinion, segments, _, states in tagged:
        names = _names(opinion)
        changes = np.flatnonzero(states[1:] != states[:-1]) + 1
        voiced = [names[state] for state in [*states[:1].tolist(), *states[changes].tolist()]]
        ends = [*segments.bounds[changes].tolist(), opinion.end]
        for voice, end in zip(voiced or [None], ends, strict=True):
            if found and found[-1].voice == voice and start > opinion.start:
                found[-1] = VoiceSpan(voice, found[-1].start, end)
            elif end > start:
                found.append(VoiceSpan(voice, start, end))
            start = end
    return found


def decide(chances: F64) -> I64:
    states: I64 = chances[:, 1:].argmax(axis=1) + 1
    states[chances[np.arange(len(states)), states] < _SURE_OF_OTHER] = UNSURE
    states[chances[:, OWN] >= _SURE_OF_COURT] = OWN
    return states


@cache
def shipped() -> Model:
    with np.load(MODEL_FILE) as arrays:
        return Model(arrays["lexicon"], arrays["weights"].astype(np.float32), arrays["transitions"])


def _names(opinion: Opinion) -> tuple[Voice | None, ...]:
    own = _OWN[opinion.kind]
    # Whatever else it may be, nothing in a dissent is the court's.
    return own, "counsel", "lower court", "quoted", own if own == "dissent" else None
