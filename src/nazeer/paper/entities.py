"""The paper's first step: spaCy finds entities of seven types, and they are dropped."""

import functools
import os
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING

from nazeer.errors import NazeerError, needs_extra

if TYPE_CHECKING:
    from spacy.language import Language

TYPES = ("PERSON", "ORDINAL", "CARDINAL", "WORK_OF_ART", "TIME", "PERCENT", "QUANTITY")
DEFAULT_MODEL = "en_core_web_sm"

# spaCy's memory grows with the text, so it gets pieces that end at a full stop where they can.
_PIECE = r"(?s).{1,10000}(?:\Z|\. )|.{1,10000} |.{1,10000}"
# Starting workers costs about as much as reading this many characters.
_WORTH_WORKERS = 1_000_000
_LOT = 1000


def model_name() -> str:
    return os.environ.get("NAZEER_SPACY_MODEL") or DEFAULT_MODEL


def model_version() -> str:
    """Identifies the spaCy model, whether it was named as a package or as a folder."""
    meta = _load(model_name()).meta
    return f"{meta['lang']}_{meta['name']} {meta['version']}"


def remove_entities(text: str, model: str | None = None) -> str:
    """The text on one line, with a space where each entity was."""
    recognise = _load(model or model_name())
    kept = []
    for piece in re.findall(_PIECE, " ".join(text.split())):
        start = 0
        for entity in recognise(piece).ents:
            if entity.label_ in TYPES:
                kept.append(piece[start : entity.start_char])
                start = entity.end_char
        kept.append(piece[start:])
    return " ".join(" ".join(kept).split())


@functools.lru_cache(maxsize=128)
def clean_situation(situation: str) -> str:
    """`remove_entities`, remembered in memory, as several runs may ask about one situation."""
    return remove_entities(situation)


def remove_from_all(texts: Iterable[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """Remove entities on all cores, yielding each key and text as it is finished."""
    with needs_extra("paper"):
        import joblib

    model = model_name()
    # The texts are drawn here, a batch at a time: joblib would draw them on a thread of its own,
    # which the collection's database does not allow.
    waiting = iter(texts)
    while lot := list(islice(waiting, _LOT)):
        lot.sort(key=lambda item: len(item[1]), reverse=True)
        characters = sum(len(text) for _, text in lot)
        workers = joblib.cpu_count() if characters > _WORTH_WORKERS else 1
        pool = joblib.Parallel(
            workers, return_as="generator_unordered", batch_size=1, idle_worker_timeout=5
        )
        yield from pool(joblib.delayed(_keyed)(key, text, model) for key, text in lot)


def _keyed(key: str, text: str, model: str) -> tuple[str, str]:
    return key, remove_entities(text, model)


@functools.cache
def _load(model: str) -> "Language":
    with needs_extra("paper"):
        import spacy
        from thinc.api import use_ops

    try:
        # NumPy's BLAS finds the same entities as spaCy's own, a third faster.
        with use_ops("numpy", use_blis=False):
            pipeline = spacy.load(model, exclude=["tagger", "parser", "senter", "lemmatizer"])
    except OSError as error:
        unset = "" if model == DEFAULT_MODEL else ", and unset NAZEER_SPACY_MODEL"
        raise NazeerError(
            f"spaCy has no model '{model}'. Run: python -m spacy download {DEFAULT_MODEL}{unset}"
        ) from error
    if "ner" not in pipeline.pipe_names:
        raise NazeerError(f"The spaCy model '{model}' does not recognise entities.")
    shared = [
        name
        for name, part in pipeline.pipeline
        if "ner" in getattr(part, "listening_components", ())
    ]
    pipeline.select_pipes(enable=[*shared, "ner"])
    return pipeline
