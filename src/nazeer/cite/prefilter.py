"""One quick pass over a text for the spots that are worth parsing.

The text is folded first (lower case, each digit a zero, all else a space), so that a few
hundred literals cover every spelling. An anchor is only a hint: the parsers check it.
"""

import re
from functools import cache

from msgspec import Struct

from nazeer.cite.keyword_trie import KeywordTrie
from nazeer.law.courts import neutral_codes
from nazeer.law.reporters import reporters
from nazeer.law.tables import word_list
from nazeer.text.words import VERSUS_SPELLINGS

_HEADS = "s,ss,sec,secs,sect,section,sections,section s,art,arts,article,articles,article s"
_HEADS += ",sec  tion,sec  tions"
_CODES = (
    "ipc,i p c,crpc,cr p c,cr pc,cpc,c p c,bns,bnss,b n s,bsa,ni act,n i act,ndps,pocso,hma,"
    "indian penal code"
)
_OTHER_REPORTS = (
    " manu , scc on, scc  cr, scc  l, scc su, scr su, indlaw , scc  su, scr  su, s c r  su,"
    "0000 air , livelaw ,0scc,0scr,0s c c,0s c r, ilr , i l r , wlc "
)
_BEFORE_A_PAGE = (" page 0", "  page 0", " p  0", "  c", " sc page 0")


class Anchors(Struct, frozen=True):
    """Offsets into the text, in order, by what may start there."""

    start: int
    """Where the search began."""
    heads: list[int]
    """The words "section", "art.", "order" and the like."""
    codes: list[int]
    """Names that stand beside a bare number, as in "302 IPC"."""
    acts: list[int]
    """The last word of an Act's name."""
    versus: list[int]
    reporters: list[int]
    short_names: list[int]
    """"Supra" and "case"."""
    terms_of_art: list[int]
    """"Overruled", "per incuriam" and the like."""
    everyday_words: list[int]
    """"Followed", "reversed" and other words of treatment that have other uses."""
    headnote_labels: list[int]


def find_anchors(text: str, start: int = 0) -> Anchors:
    return Anchors(start, *_finder().find(text, start))


def _literals() -> list[list[str]]:
    """The folded literals for each list in Anchors."""
    numbered = ("0", " 0", "  0", "   0")
    heads = [f" {head}{gap}" for head in _HEADS.split(",") for gap in numbered]
    heads += [f" {word}{gap}" for word in ("order", "o", "or") for gap in ("0", "  0")]
    heads += [" order   0", " order 0", " o 0"]
    heads += [f" {word} 0" for word in ("rule", "rules", "regulation", "regulations")]
    heads += [f" {word}{gap}0" for word in ("r", "rr", "reg", "regn") for gap in (" ", "  ")]
    for first in "ivxl":
        heads += [f" o  {first}", f" o {first}", f" or  {first}"]
        heads += [f" or {first}{next}" for next in ("i ", "ii", "v ", "vi", "x", "l ", " ")]
        heads += [f" order{gap}{first}{next}" for gap in (" ", "  ", "   ") for next in "ivxl "]
    codes = [f"{before}{code}" for code in _CODES.split(",") for before in " 0"]
    reports = _OTHER_REPORTS.split(",")
    reports += [f"0000 {code.lower()} " for code in neutral_codes()]
    for reporter in dict.fromkeys(reporters().values()):
        for spelling in _folded_spellings(reporter.spellings):
            reports += [f" {spelling}{gap}" for gap in (*numbered, *_BEFORE_A_PAGE)]
    return [
        heads,
        codes,
        [" act ", " code ", " sanhita ", " adhiniyam ", " ordinance "],
        [f" {words} " for words in (*VERSUS_SPELLINGS, "in re") if "/" not in words],
        reports,
        [" supra ", " case ", " case0"],
        [f" {words}" for words in sorted(word_list("terms of treatment"))],
        [f" {words}" for words in sorted(word_list("everyday words of treatment"))],
        sorted(word_list("headnote labels")),
    ]


def _folded_spellings(spellings: tuple[str, ...]) -> set[str]:
    """Each spelling with and without its dots and spaces: "Cri LJ", "CriLJ", "Cri. L.J."."""
    found = set()
    for spelling in spellings:
        dotted = re.sub(r"(?<=[A-Z])(?=[A-Z])", " ", spelling)
        found |= {spelling, spelling.replace(" ", ""), dotted, dotted.replace(" ", "  ", 1)}
    return {spelling.lower() for spelling in found}


@cache
def _finder() -> KeywordTrie:
    return KeywordTrie(_literals())
