"""Authorities' keys, such as "1978-1-scc-248".

A key is the case's best-known citation, or else its name and year. Which that is may change as
judgments are added, so a key says enough to find its case again.
"""

from functools import lru_cache

import numpy as np

from nazeer.authorities.variants import slug
from nazeer.cite.cases.reporters import report_of

_FIRST_SERIES = ("SCC", "Supp SCC", "AIR SC", "SCR", "Supp SCR", "INSC")
_LONGEST_NAME = 60
_TAG_LENGTH = 13


@lru_cache(maxsize=1024)
def citation_order(citation: str) -> tuple[int, str]:
    """As a lawyer would list them."""
    series = report_of(citation).series
    if series in _FIRST_SERIES:
        return _FIRST_SERIES.index(series), citation
    return len(_FIRST_SERIES) + (not series.startswith("AIR")) + ("Indlaw" in series), citation


def key_by_name(name: str | None, year: int | None, variant: int) -> str:
    """The number of one of its variants tells it from its namesakes."""
    tag = np.base_repr(variant, 36).lower().zfill(_TAG_LENGTH)
    words = slug(name or "")[:_LONGEST_NAME].strip("-")
    return "-".join(filter(None, [words or "untitled", str(year or ""), tag]))


def parts_of_key(key: str) -> tuple[str, int | None, int] | None:
    """The name, year and variant that `key_by_name` was given."""
    *words, tag = key.split("-")
    if not words or len(tag) != _TAG_LENGTH or slug(key) != key or int(tag, 36) >> 63:
        return None
    year = int(words.pop()) if len(words[-1]) == 4 and words[-1].isdecimal() else None
    return " ".join(words), year, int(tag, 36)
