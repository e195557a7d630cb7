"""The tables and word lists that ship in data/."""

from functools import cache
from pathlib import Path

from nazeer.text.words import any_of, word_lists

_DATA = Path(__file__).parent / "data"


def rows(name: str) -> list[list[str]]:
    """Every line but comments and blanks, split at its tabs."""
    lines = (_DATA / name).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if line and not line.startswith("#")]


@cache
def word_list(name: str) -> frozenset[str]:
    """One of the lists in words.txt."""
    return word_lists(_DATA / "words.txt")[name]


@cache
def speech_cues(*speakers: str) -> str:
    """A pattern for the words in speech.txt that show one of these speakers, such as "counsel"."""
    return any_of(cue for each in speakers for cue in word_lists(_DATA / "speech.txt")[each])
