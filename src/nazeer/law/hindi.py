"""A glossary from Hindi to English, which allows for the many ways of spelling a word."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, cached_property

from nazeer.law.tables import rows

LONGEST_PHRASE = 4
_ENDINGS = "- a e i o ya ye yi na ne ni ta te ti kar ke ega egi enge unga ungi wa wana waya"
_LETTERS = """अa आa इi ईi उu ऊu ऋri एe ऐe ओo औo ऑo ाa िi ीi ुu ूu ृri ेe ैe ोo ौo ॉo ंn ँn कk खkh गg घgh
    ङn चch छch जj झjh ञn टt ठth डd ढdh णn तt थth दd धdh नn पp फf बb भbh मm यy रr लl वv शs षs सs
    हh ्  ़  ः ०0 १1 २2 ३3 ४4 ५5 ६6 ७7 ८8 ९9"""
_TO_LATIN = {ord(each[0]): each[1:] for each in _LETTERS.split()}
_ALIKE = [
    (re.compile(spelling), sound)
    for spelling, sound in [
        ("ee", "i"),
        ("oo", "u"),
        (r"([a-z])\1+", r"\1"),
        ("c+h", "c"),
        ("ph", "f"),
        ("sh", "s"),
        ("(?<=.[bdgjkt])h", ""),
        ("m(?=[bp])", "n"),
        ("ai|ei|ay$", "e"),
        ("au", "o"),
        ("(?<=.)a(?=.)", ""),
    ]
]
_SAME_LETTERS = str.maketrans("wzq", "vjk")


class Glossary:
    """A meaning is "" for a word that only serves the grammar."""

    def __init__(self) -> None:
        self._listed = [
            (spelling, "" if meaning == "-" else meaning)
            for meaning, spellings in rows("hindi.tsv")
            for spelling in spellings.split()
        ]
        self.words = {
            word.rstrip("?"): meaning for word, meaning in self._listed[::-1] if "*" not in word
        }
        """By the listed spellings alone."""
        self.also_english = {word[:-1] for word, _ in self._listed if word.endswith("?")}

    def by_sound(self, words: Sequence[str]) -> str | None:
        """The meaning of a word or phrase in either script, however it is spelt."""
        return self._sounds.get(tuple(map(sound_of, words)))

    @cached_property
    def _sounds(self) -> dict[tuple[str, ...], str]:
        """Of words that sound alike, one that is listed whole wins, and then the earliest."""
        spelt = [(word.rstrip("?"), meaning) for word, meaning in self._listed if "*" not in word]
        spelt += [
            (word[:-1] + ending.strip("-"), meaning)
            for word, meaning in self._listed
            if "*" in word
            for ending in _ENDINGS.split()
        ]
        return {tuple(map(sound_of, word.split("_"))): meaning for word, meaning in spelt[::-1]}


@cache
def glossary() -> Glossary:
    return Glossary()


def in_latin(word: str) -> str:
    """Devanagari in Latin letters, without the unwritten "a" or a final nasal."""
    return unicodedata.normalize("NFD", word).rstrip("ंँ").translate(_TO_LATIN)


def sound_of(word: str) -> str:
    """The same for "zameen", "jamin" and "ज़मीन"."""
    word = (word if word.isascii() else in_latin(word)).lower().translate(_SAME_LETTERS)
    for spelling, sound in _ALIKE:
        word = spelling.sub(sound, word)
    return word
