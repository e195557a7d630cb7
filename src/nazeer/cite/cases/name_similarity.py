"""Measures how alike two names of a case are, and how much that proves."""

from functools import lru_cache

from msgspec import Struct
from rapidfuzz.distance import Indel, Levenshtein

from nazeer.cite.cases.parties import Party, consonants, parties_of, sound, word_weight

_LONGEST = 14
"""How many of a party's words are compared by spelling."""


class Similarity(Struct, frozen=True, gc=False):
    worst: float
    """How well the less alike side fits, from 0 to 1."""
    mean: float
    evidence: float
    """The total weight of the words that the names share. One rare word gives 2."""
    one_sided: bool = False
    """Whether one of the names has no "v."."""


@lru_cache(maxsize=8192)
def compare_names(cited: str, title: str) -> Similarity:
    ours, theirs = parties_of(cited), parties_of(title)
    if len(ours) == 1 or len(theirs) == 1:
        fit, evidence = max(compare_parties(a, b) for a in ours for b in theirs)
        both = len(ours) == len(theirs) or cited.lower().startswith("in re")
        return Similarity(fit, fit, evidence, one_sided=not both)
    (left, left_evidence), (right, right_evidence) = map(compare_parties, ours, theirs)
    return Similarity(min(left, right), (left + right) / 2, left_evidence + right_evidence)


def could_fit(ours: tuple[Party, ...], theirs: tuple[Party, ...], least: float) -> bool:
    """Whether both sides fit at least so well. A government, the quicker, is compared first."""
    if len(ours) == 1 or len(theirs) == 1:
        return True
    first = int(ours[1].public or theirs[1].public)
    return (
        compare_parties(ours[first], theirs[first])[0] >= least
        and compare_parties(ours[1 - first], theirs[1 - first])[0] >= least
    )


@lru_cache(maxsize=16384)
def compare_parties(a: Party, b: Party) -> tuple[float, float]:
    """How well two parties fit, from 0 to 1, and the weight of the words that they share."""
    if not a.words or not b.words or (a.states and b.states and a.states.isdisjoint(b.states)):
        return 0.0, 0.0
    in_a, in_b = shared_words(a, b)
    shared = in_a if in_a == in_b else min(in_a, in_b, key=_weight)
    if not shared and not (a.public and b.public):
        return 0.0, 0.0
    if a.public or b.public:
        evidence = min(sum(word_weight(word) for word in shared if word_weight(word) < 1), 0.5)
        evidence *= 1 if a.states & b.states or len(shared) > 1 else 0.5
        evidence += sum(word_weight(word) for word in shared if word_weight(word) >= 1)
    else:
        evidence = _weight(shared)
    # "R.D. Shetty" leaves out nothing of "Ramana Dayaram Shetty".
    rest_a = [
        word for word in a.words if word not in in_a and not (shared and word[0] in b.initials)
    ]
    rest_b = [
        word for word in b.words if word not in in_b and not (shared and word[0] in a.initials)
    ]
    share = min(_share(a, rest_a), _share(b, rest_b))
    fit = share * 0.7 if rest_a and rest_b else 0.7 + 0.3 * share
    if a.public and b.public:
        return max(fit, _fit_of_governments(a, b, rest_a, rest_b)), evidence
    if rest_a and rest_b and _is_misprint(a, b, rest_a + rest_b):
        fit, evidence = max(fit, 0.8), evidence + 0.5
    if rest_a and rest_b and max(_share(a, rest_a), _share(b, rest_b)) >= 0.75:
        fit = max(fit, 0.7)
    for one, other, rest in ((a, b, rest_b), (b, a, rest_a)):
        if one.initials and (other.initials or rest):
            letters = other.initials + other.acronym
            if not any(initial in letters for initial in one.initials):
                return fit * 0.5, evidence
    if a.initials and b.initials and set(a.initials) != set(b.initials):
        return fit * 0.85, evidence
    spelt_out = len(a.words) + len(b.words) - len(in_a) - len(in_b) - len(rest_a) - len(rest_b)
    return fit, evidence + 0.5 * min(min(len(a.initials), len(b.initials)) + spelt_out, 2)


def shared_words(a: Party, b: Party) -> tuple[set[str], set[str]]:
    """The words of each party that the other has too, however spelt, joined or shortened."""
    in_a = set(a.words).intersection(b.words)
    in_b = set(in_a)
    if in_a.issuperset(a.words) and in_b.issuperset(b.words):
        return in_a, in_b
    for one, two, in_one, in_two in ((a, b, in_a, in_b), (b, a, in_b, in_a)):
        others = two.words[:_LONGEST]
        for word in one.words[:_LONGEST]:
            if word in in_one:
                continue
            initial, stem = word[0], word[1:4]
            for index, other in enumerate(others):
                if initial != other[0] and stem != other[1:4]:
                    continue
                # "Umadevi" is also "Uma Devi".
                pair = others[index : index + 2]
                if (
                    len(pair) == 2
                    and len(word) > len(other) + 1
                    and _alike(word, sound("".join(pair)), 0.88)
                ):
                    in_one.add(word)
                    in_two.update(pair)
                elif other not in in_two and _alike(word, other, 0.82):
                    in_one.add(word)
                    in_two.add(other)
        for word in (*one.words[:_LONGEST], one.initials) if len(two.acronym) > 2 else ():
            if len(word) > 2 and word not in in_one and (spelt := _stands_for(word, two)):
                in_one.add(word)
                in_two.update(spelt)
    return in_a, in_b


def _stands_for(letters: str, party: Party) -> tuple[str, ...]:
    """The words whose first letters these are, as in "BSNL", where the L is for "Limited"."""
    for acronym in (letters, letters.removesuffix("l")):
        start = party.acronym.find(acronym)
        if start >= 0 and len(acronym) > 2:
            return party.words[start : start + len(acronym)]
    return ()


def _alike(a: str, b: str, least: float) -> bool:
    if a == b:
        return True
    shorter = min(len(a), len(b))
    if shorter < 4:
        return False
    similarity = Indel.normalized_similarity(a, b)
    if shorter > 4 and similarity >= least - 0.1 and consonants(a) == consonants(b):
        return True
    # Two well-known names are two names, however close: Rajinder and Ravinder.
    return similarity >= least and max(word_weight(a), word_weight(b)) == 2


def _is_misprint(a: Party, b: Party, rest: list[str]) -> bool:
    """Whether two names differ by a slip or two, or a long one is cut short."""
    one, other = "".join(a.words), "".join(b.words)
    shorter = min(len(one), len(other))
    if shorter >= 12 and one[:shorter] == other[:shorter]:
        return True
    if shorter > 14:
        return Indel.normalized_similarity(one, other) >= 0.9
    unknown = max(map(word_weight, rest)) == 2
    return shorter >= 7 and unknown and one[0] == other[0] and Levenshtein.distance(one, other) == 1


def _fit_of_governments(a: Party, b: Party, rest_a: list[str], rest_b: list[str]) -> float:
    """How well two governments fit, allowing for "State by Inspector of Police, Madras"."""
    if (a.states and "union" in b.words and not b.states) or (
        b.states and "union" in a.words and not a.states
    ):
        return 0.0
    if a.states and b.states:
        return 0.9 if rest_a and rest_b else 0.95
    return 0.5 if rest_a and rest_b else 0.85


def _share(party: Party, rest: list[str]) -> float:
    """How much of a party is accounted for. What follows "alias" or "through" need not be."""
    main = party.words[: party.main]
    return 1 - _weight({word for word in rest if word in main}) / _weight(set(main))


def _weight(words: set[str]) -> float:
    return sum(map(word_weight, words))
