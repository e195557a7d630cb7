"""Whether a situation is in everyday words or a judgment's, and its division into windows."""

import math
from functools import cache

from nazeer.law.tables import word_list
from nazeer.rank.contract import Situation
from nazeer.rank.settings import Settings
from nazeer.text.words import first_words, stems

_SAMPLED_WORDS = 2000


def everyday_share(situation: Situation, settings: Settings) -> float:
    """How far the everyday model scores the provisions, from 0 to 1. The rest is the facts model's.

    A few sentences count as everyday whatever their words, as they give the voters little to go
    on. Anything longer does unless it speaks of appellants and respondents more than of "me".
    """
    if situation.like:
        return 0.0
    shortfall = settings.short_terms - len(situation.terms)
    brevity = shortfall / (settings.short_terms - settings.very_short_terms)
    if brevity >= 1:
        return 1.0
    words = _first_words(situation.english)
    formal = sum(map(word_list("judgment").__contains__, words))
    personal = sum(map(word_list("personal").__contains__, words))
    # Anyone may say "accused" or "appeal" once or twice.
    formality = 100 * (formal - personal - 2) / max(len(words), 1)
    least, most = settings.formality
    share = min((most - formality) / (most - least), 1)
    if 100 * personal < len(words):
        # Told of others, it is a caseworker's note if it is brief, and a court's account if long.
        share *= min(max(2 - len(situation.terms) / settings.short_terms, 0), 1)
    return min(max(brevity, share, 0), 1)


def is_personal(text: str) -> bool:
    return not word_list("personal").isdisjoint(_first_words(text))


def speaks_of_violence(text: str) -> bool:
    return not _stems_of_violence().isdisjoint(stems(set(_first_words(text))))


@cache
def _stems_of_violence() -> frozenset[str]:
    return frozenset(stems(word_list("violence")))


def _first_words(text: str) -> list[str]:
    return " ".join(first_words(text, _SAMPLED_WORDS)).lower().split()


def windows(text: str, settings: Settings) -> list[str]:
    """Stretches that overlap by half, so that each question of a long story has one of its own."""
    words = text.split(maxsplit=settings.most_story_words)[: settings.most_story_words]
    size = max(settings.story_window, math.ceil(2 * len(words) / (settings.most_story_windows + 1)))
    if len(words) <= size * 1.25:
        return [text]
    count = math.ceil(2 * len(words) / size) - 1
    starts = (round(nth * (len(words) - size) / (count - 1)) for nth in range(count))
    return [" ".join(words[start : start + size]) for start in starts]
