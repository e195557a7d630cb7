import random
import re

import pytest

from nazeer.cite.cases.parties import parties_of
from nazeer.cite.scan import scan
from nazeer.read.judgment import read_judgment
from nazeer.text.words import VERSUS_SPELLINGS, WORD, any_of, first_words, stems, word_lists


@pytest.mark.parametrize("versus", VERSUS_SPELLINGS)
def test_every_reader_knows_every_spelling_of_versus(versus):
    title = f"Alpha {versus} Beta"
    assert [case.name for case in scan(f"See {title}, AIR 1970 SC 10.").references] == [
        "Alpha v. Beta"
    ]
    assert len(parties_of(title)) == 2
    assert read_judgment("a", f"{title}\nDelhi High Court\n5 March 1971\n1. Rent.").header.title


def test_a_word_keeps_its_vowel_signs():
    assert WORD.findall("धारा 420, co\xadaccused_x") == ["धारा", "420", "co\xadaccused", "x"]


def test_inflections_share_a_stem():
    assert len(set(stems(["apply", "applied", "applies"]))) == 1


def test_lists_and_their_patterns(tmp_path):
    path = tmp_path / "lists.txt"
    path.write_text("# [not a list]\n[one]\nlaid laid_down\ni.e\n[two]\nx\n", encoding="utf-8")
    assert word_lists(path) == {"one": {"laid", "laid down", "i.e"}, "two": {"x"}}
    assert re.findall(any_of(word_lists(path)["one"]), "laid\ndown ice") == ["laid\ndown"]


def test_the_first_words_are_those_of_the_pattern():
    rng = random.Random(0)
    pieces = [
        *"ab1 _-.\n",
        "é",
        "e\u0301",
        "\xad",
        "’",
        "\xa0",
        "कि",
        "।",
        "\ud800",
        "longword" * 3,
    ]
    for _ in range(500):
        text, count = "".join(rng.choices(pieces, k=rng.randrange(60))), rng.randrange(1, 12)
        assert first_words(text, count) == WORD.findall(text)[:count]
