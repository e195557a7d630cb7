"""Finding a case by its name, nickname, citation or key, however it is typed."""

import math
import re
from functools import cache
from typing import NamedTuple

import numpy as np

from nazeer.authorities import typed_names
from nazeer.authorities.neighbours import Neighbours
from nazeer.authorities.resolve import authority_of_claim, by_key, identify
from nazeer.authorities.typed_names import Word
from nazeer.cite.cases.name_similarity import compare_names
from nazeer.cite.cases.parties import word_weight
from nazeer.cite.cases.reporters import next_citation, report_of
from nazeer.errors import NotFoundError, UsageError
from nazeer.index.analyser import analyser
from nazeer.law.tables import rows
from nazeer.records import Reference
from nazeer.store.authorities import AuthorityInfo
from nazeer.store.protocol import Store

LONGEST = 300
"""Characters in what is looked up."""
MOST_RESULTS = 100
_CANDIDATES = 40
_LEAST_FIT, _SURE_FIT, _CLOSE_FIT = 0.68, 0.8, 0.93
_NAME_BONUS = 0.13
"""A name that fits by this much less than another cannot outscore it."""
_CERTAIN = 9.0
"""The score of a key or a nickname. A citation scores about 2, and a name about 1."""
_CLEAR_LEAD = 0.1
"""The first match is the only one meant if its score leads by this much."""
_PINPOINT = re.compile(r"(?i)\b(?:at\s)?(?:paras?|paragraphs?|pages?|pp?)\b\.?\s?[\d\s,-]+$")


class Match(NamedTuple):
    score: float
    authority: int
    fit: float = 1.0
    """How much of what was typed it accounts for."""


class _Nickname(NamedTuple):
    case: Reference
    is_a_subject: bool
    """Without the word "case", as in "habeas corpus", a search means the subject."""


class _Query(NamedTuple):
    citations: list[str]
    name: str
    words: list[Word]
    year: int | None


def lookup(store: Store, text: str, top: int = 10) -> list[int]:
    """The authorities that fit, best first. The last word may be unfinished."""
    if len(text) > LONGEST:
        raise UsageError(f"A name or citation has at most {LONGEST} characters, not {len(text):,}.")
    if not 0 <= top <= MOST_RESULTS:
        raise UsageError(f"Ask for 0 to {MOST_RESULTS} cases, not {top}.")
    return [match.authority for match in _matches(store, text, top, unfinished=True)[:top]]


def the_case(store: Store, text: str) -> int:
    """The one authority that a key, citation or name means. Raises if none or several do."""
    matches = _matches(store, text, 5, unfinished=False) if len(text) <= LONGEST else []
    if not matches or matches[0].fit < _SURE_FIT or _may_be_an_id(text, matches[0]):
        raise NotFoundError(f"The collection has no document {text[:LONGEST]}, nor such a case.")
    close = [each.authority for each in matches if each.score > matches[0].score - _CLEAR_LEAD]
    if len(close) > 1:
        infos = store.authorities(close)
        some = "; ".join(f"{infos[each].name} [{infos[each].key}]" for each in close[:3])
        raise NotFoundError(f"Several cases fit {text}, such as {some}. Give one's key.")
    return close[0]


def named_case(store: Store, text: str) -> list[int] | None:
    """The cases that a query means, if it is only a name or citation; otherwise None.

    The list is empty if it is plainly a name or citation, but of no case that is known.
    """
    if len(text) > LONGEST or len(text.split()) > 30:
        return None
    query = _parse(text)
    if query.citations and not query.words:
        return [match.authority for match in _by_citations(store, query)]
    has_sides = any(word.side for word in query.words)
    if not has_sides and len(query.words) > 6:
        return None
    if _is_only_a_subject(query):
        return None
    if found := _by_nickname(store, query):
        return [match.authority for match in found]
    is_cited = has_sides or bool(query.citations)
    has_initials = len(query.words) > 1 and query.words[0].may_be_initials
    has_capitals = len(query.words) > 1 and _telling(query) and _is_written_as_a_name(query.name)
    most = store.stats().cases // 20
    if not (is_cited or has_initials or has_capitals or _has_rare_word(store, query, most)):
        return None
    matches = [m for m in _matches(store, text, 10, False, _SURE_FIT) if m.fit >= _SURE_FIT]
    numbers = _by_usual_name(store, query, [match.authority for match in matches])
    if is_cited:
        return numbers if numbers or _is_written_as_a_name(query.name) else None
    if not numbers:
        return None
    best = store.authorities(numbers)[numbers[0]]
    fit = typed_names.fit(query.words, best.name or "", unfinished=False)
    is_a_party = fit and fit.party == 1 and has_capitals and best.popularity > 2
    if fit and fit.typed >= _CLOSE_FIT and (has_initials or is_a_party):
        return numbers
    # A word such as "wakf" is in parties' names, but far more often means the subject.
    most = (4 if len(query.words) == 1 else 10) * (best.popularity + 1)
    return numbers if _has_rare_word(store, query, most) else None


def _by_usual_name(store: Store, query: _Query, numbers: list[int]) -> list[int]:
    """If the first case's usual name fits, drop any that fits only by another of its names.

    "See Asha and Usha v. State" gives the second case a name that has the first's words.
    """
    infos = store.authorities(numbers)
    fits = (typed_names.fit(query.words, infos[n].name or "", unfinished=False) for n in numbers)
    usual = [n for n, fit in zip(numbers, fits, strict=True) if fit and fit.typed >= _SURE_FIT]
    return usual if usual[:1] == numbers[:1] else numbers


def _matches(
    store: Store, text: str, top: int, unfinished: bool, least: float = _LEAST_FIT
) -> list[Match]:
    if number := by_key(store, text.strip()):
        return [Match(_CERTAIN, number)]
    query = _parse(text)
    found = _by_citations(store, query)
    if not found or (query.words and found[0].fit < _LEAST_FIT):
        found = [
            *_by_nickname(store, query),
            *_by_name(store, query, top, unfinished, least),
            *found,
        ]
    best: dict[int, Match] = {}
    for match in found:
        best.setdefault(match.authority, match)
    return list(best.values())


def _parse(text: str) -> _Query:
    text = _PINPOINT.sub("", " ".join(text.split()))
    text = re.sub(r"(?<=\d)(?=[A-Za-z])|(?<=[A-Za-z])(?=\d)", " ", text)
    shouted = "".join(each.upper() if each.isascii() else each for each in text)
    citations, name, position = [], "", 0
    while hit := next_citation(shouted, position, len(text)):
        citations.append(hit[0])
        name, position = f"{name} {text[position : hit[1]]}", hit[2]
    name = f"{name} {text[position:]}".strip(" ,;:()[]")
    years = [report_of(each).year for each in citations]
    years += map(int, re.findall(r"\b(?:1[89]|20)\d\d\b", name))
    return _Query(citations, name, typed_names.words_of(name), next(filter(None, years), None))


def _by_citations(store: Store, query: _Query) -> list[Match]:
    neighbours, shares = Neighbours(store), dict[int, float]()
    for citation in query.citations:
        claims = neighbours.claims_on(citation)
        for claim in claims:
            if (number := authority_of_claim(claim)) and (query.words or not claim.lost):
                shares[number] = shares.get(number, 0) + claim.weight / claims[0].weight
    matches = []
    for number, info in store.authorities(shares).items():
        named = _name_match(query._replace(year=None), info, True) if query.words else None
        fit = named.fit if named else 0.0 if query.words else 1.0
        matches.append(Match(2 * fit + min(shares[number], 1) / 4, number, fit))
    return sorted(matches, reverse=True)


def _by_nickname(store: Store, query: _Query) -> list[Match]:
    known = _nicknames().get(_nickname_key(query.words))
    numbers = identify(store, [known.case]) if known else []
    return [Match(_CERTAIN, number) for number in numbers if number]


def _by_name(store: Store, query: _Query, top: int, unfinished: bool, least: float) -> list[Match]:
    if sum(len(word.letters) for word in query.words) < 3:
        return []
    numbers = store.authorities_named(typed_names.prefixes(query.words), _CANDIDATES + top)
    infos = store.authorities(numbers)
    found = (_name_match(query, info, unfinished, least) for info in infos.values())
    kept: list[Match] = []
    for match in sorted([each for each in found if each and each.fit >= _LEAST_FIT], reverse=True):
        if not any(_is_a_scrap_of(infos[match.authority], infos[k.authority]) for k in kept[:3]):
            kept.append(match)
    return kept


def _is_a_scrap_of(info: AuthorityInfo, better: AuthorityInfo) -> bool:
    """A bare name that was too loose to join a case would only repeat it in a list."""
    if info.year or info.citations or info.doc or not info.name or not better.name:
        return False
    return compare_names(info.name, better.name).worst >= _SURE_FIT


def _name_match(
    query: _Query, info: AuthorityInfo, unfinished: bool, least: float = 0
) -> Match | None:
    """The words decide. Among names that fit as well, the most cited case is the one meant."""
    best = None
    for at, name in enumerate(info.names):
        if fit := typed_names.fit(query.words, name, unfinished, least - _NAME_BONUS):
            # Beyond the usual name, a case's names include misprints and its neighbours' words.
            score = fit.typed + 0.06 * fit.party + 0.03 * fit.first - 0.04 * bool(at)
            best = max(best or (0.0, 0.0), (score, fit.typed))
            if fit.typed == 1:
                break
    if not best:
        return None
    score, typed = best
    # Sounds and words in any order find a name, but the very spelling and order count for more.
    if len(query.words) > 1 and any(_opens_with(name, query.words) for name in info.names):
        score += 0.1
    score += 0.07 * math.log1p(info.popularity) + 0.03 * bool(info.doc or info.listed)
    # A name that came with no citation, or with one party, is often a scrap of a fuller one.
    score -= 0.04 * (not info.year) + 0.03 * (" v. " not in (info.name or ""))
    if query.year and info.year:
        if query.year - info.year in (0, 1) or query.year in (
            report_of(c).year for c in info.citations
        ):
            score += 0.3 + 0.05 * (query.year == info.year)
        else:
            typed = min(typed, _LEAST_FIT)
    return Match(score, info.number, typed)


def _opens_with(name: str, words: list[Word]) -> bool:
    theirs = typed_names.words_of(name)[: len(words)]
    return [each.letters for each in theirs] == [each.letters for each in words]


def _may_be_an_id(text: str, match: Match) -> bool:
    """A mistyped id, such as "sharma2", must not open a case of that name."""
    return match.score < 2 and " " not in text.strip() and not text.strip().isalpha()


def _is_written_as_a_name(name: str) -> bool:
    """Unlike "murder vs culpable homicide", or a question about a case."""
    words = [word for word in re.findall(r"[^\W\d_]{4,}", name) if word.lower() != "versus"]
    spelt = [word for word in words if typed_names.words_of(word)]
    return all(word[0].isupper() for word in spelt)


def _telling(query: _Query) -> list[str]:
    """Its words, other than those that are common in names."""
    long = (word for word in query.words if len(word.letters) > 2)
    return [word.letters for word in long if max(map(word_weight, word.sounds)) >= 1]


def _has_rare_word(store: Store, query: _Query, most: int) -> bool:
    """Whether a telling word is in at most this many judgments."""
    terms = np.array([term for term in analyser().terms_of(_telling(query)) if term], np.uint32)
    return bool(len(terms) and store.doc_freqs("cases", terms).min() <= max(most, 3))


def _is_only_a_subject(query: _Query) -> bool:
    known = _nicknames().get(_nickname_key(query.words))
    says_case = re.search(r"(?i)\b(?:case|judge?ment|verdict|ruling)$", query.name)
    return bool(known and known.is_a_subject and not says_case)


def _nickname_key(words: list[Word]) -> str:
    return "".join(word.letters for word in words).removesuffix("s")


@cache
def _nicknames() -> dict[str, _Nickname]:
    return {
        _nickname_key(typed_names.words_of(nickname)): _Nickname(
            Reference(name, (citation,), ()), nickname.endswith(" case")
        )
        for nicknames, name, citation in rows("nicknames.tsv")
        for nickname in nicknames.split("; ")
    }
