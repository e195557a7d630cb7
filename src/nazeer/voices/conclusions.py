"""The list in which a court sums up. It is laid out like a quotation, but is its own words."""

import re

import numpy as np

from nazeer.kernels import Mask
from nazeer.voices.features import LED_IN, NUMBERED, Features
from nazeer.voices.segments import QUOTATION, Segments

_ANNOUNCES = re.compile(
    r"\b(?:[Oo]ur (?:\w+ )?conclusions|[Tt]o (?:sum up|summari[sz]e|conclude)\b"
    r"|[Ww]e,? (?:\w+,? ){0,3}"
    r"(?:conclude|summari[sz]e|sum up|hold|declare|answer the (?:reference|questions?))"
    r"|following conclusions (?:emerge|follow)"
    r"|(?:answers|conclusions) [^.]{0,70}(?:may|can) be summ(?:ari[sz]ed|ed up))\b"
)
_MOST_ITEMS = 40


def conclusions(text: str, segments: Segments, features: Features) -> Mask:
    """Whether each segment is in a list that follows words such as "Our conclusions are:"."""
    found, bounds = np.zeros(segments.size, np.bool_), segments.bounds
    is_quoted = segments.rows[:-1, QUOTATION] > 0
    for at in np.flatnonzero((features.breaks == LED_IN) & ~is_quoted).tolist():
        if not is_quoted[at - 1] and _ANNOUNCES.search(text, bounds[at - 1], bounds[at]):
            ahead = slice(at, at + _MOST_ITEMS)
            stops = (features.breaks[ahead] == NUMBERED) | is_quoted[ahead]
            found[at : at + np.append(stops, True).argmax()] = True
    return found
