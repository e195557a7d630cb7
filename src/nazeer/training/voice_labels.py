"""Labelled segments for the voice tagger: people's, a model's, and those that cues give away."""

import re
import zipfile
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from xxhash import xxh32_hexdigest

from nazeer.kernels import U32, Mask
from nazeer.voices import features as cues
from nazeer.voices.chain import STATES
from nazeer.voices.features import Features, features
from nazeer.voices.opinions import opinions
from nazeer.voices.segments import QUOTATION, Segments, segment

COURT, COUNSEL, LOWER_COURT, QUOTED = range(len(STATES))
_ROLES = {
    "Argument": (COUNSEL,),
    "Ruling by Lower Court": (LOWER_COURT,),
    "Precedent": (COURT, QUOTED),
    "Statute": (COURT, QUOTED),
    "Facts": (COURT, COUNSEL, LOWER_COURT, QUOTED),
}
"""The states that a rhetorical role allows; any other role is the court's. "Facts"
takes in what was argued and decided below, so it says nothing of voice."""
_PLEA = re.compile(
    r"\b(?:submit(?:s|ted)|conten(?:ds|ded)|argue[sd]|urge[sd]),? (?:\w+ ){0,3}that\b"
)
_FINDING = re.compile(
    r"^\W*(?:\d+\.\s*)?The (?:learned )?(?:High Court|[Tt]rial Court|Tribunal|Division Bench"
    r"|[Ss]ingle Judge|Sessions Judge)[\w, ]{0,30} (?:held|found|concluded|opined|observed) that"
)
_COMMENT = re.compile(r"\b(?:rightly|cannot be|could not be|[Tt]hough|[Aa]lthough|this Court|v\.)")


class Example(NamedTuple):
    """One opinion."""

    features: Features
    allowed: Mask
    """The states that each segment may have: all of them where it is not labelled."""


def fingerprint(words: str) -> str:
    """Names a segment without quoting it, whatever becomes of its spacing and punctuation."""
    return xxh32_hexdigest(re.sub(r"[^a-z]", "", words.lower()).encode())


def read_labels(path: Path) -> dict[str, dict[str, str]]:
    """Each judgment's id -> a segment's fingerprint -> its voice."""
    labels: dict[str, dict[str, str]] = {}
    for line in path.read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            id, voice, prints = line.split("\t")
            labels.setdefault(id, {}).update(dict.fromkeys(prints.split(), voice))
    return labels


def texts_of(text: str, segments: Segments) -> list[str]:
    bounds = segments.bounds.tolist()
    return [text[start:end] for start, end in pairwise(bounds)]


def from_labels(text: str, body: int, labels: Mapping[str, str], lexicon: U32) -> Iterator[Example]:
    for opinion in opinions(text, body):
        segments = segment(text, opinion.start, opinion.end, lexicon)
        prints = [fingerprint(words) for words in texts_of(text, segments)]
        allowed, uses = np.ones((segments.size, len(STATES)), np.bool_), Counter(prints)
        for at, each in enumerate(prints):
            if each in labels and uses[each] == 1:
                allowed[at] = [state == labels[each] for state in STATES]
        if not allowed.all():
            yield Example(features(segments), allowed)


def from_cues(text: str, body: int, lexicon: U32) -> Iterator[Example]:
    """Labels for the segments that name their speaker, and for a plain one between two alike."""
    for opinion in opinions(text, body):
        segments = segment(text, opinion.start, opinion.end, lexicon)
        found, states = features(segments), np.full(segments.size, -1)
        for at, words in enumerate(texts_of(text, segments)):
            cue = found.cues[at]
            if segments.rows[at, QUOTATION]:
                states[at] = QUOTED if _is_set_off(text, segments, at) else -1
            elif (
                cue == cues.COUNSEL_CUE and _PLEA.search(words) and not _COMMENT.search(words[:90])
            ):
                states[at] = COUNSEL
            elif cue == cues.FORUM_CUE and _FINDING.match(words) and not _COMMENT.search(words):
                states[at] = LOWER_COURT
            elif cue == cues.COURT_CUE:
                states[at] = COURT
        cued = np.flatnonzero(found.cues).tolist()
        for last, at in pairwise(cued):
            if states[last] == states[at] and not found.breaks[last + 1 : at].any():
                states[last:at] = states[at]
        allowed = (states[:, None] == np.arange(len(STATES))) | (states[:, None] < 0)
        # An opinion's own next paragraph is no quotation.
        allowed[
            (found.breaks == cues.NUMBERED) & (segments.rows[: segments.size, QUOTATION] == 0),
            QUOTED,
        ] = False
        yield Example(found, allowed)


def _is_set_off(text: str, segments: Segments, at: int) -> bool:
    """Whether a segment's quotation is short, follows a colon, and ends its line."""
    start, end = segments.quotations[segments.rows[at, QUOTATION] - 1] + segments.shift
    is_led_in = text[start - 4 : start].rstrip().endswith((":", "-"))
    return bool(is_led_in and end - start < 3000 and "\n" in text[end : end + 2])


def roles(archive: Path) -> Iterator[tuple[str, list[tuple[int, str]]]]:
    """Each judgment of the rhetorical roles set, with each sentence's end and role."""
    with zipfile.ZipFile(archive) as files:
        for name in sorted(each for each in files.namelist() if each.endswith(".txt")):
            text, ends = "", []
            for line in files.read(name).decode().splitlines():
                words, _, role = line.rpartition("\t")
                text += f"{words}. "
                ends.append((len(text), role))
            yield text, ends


def role_of_each(text: str, ends: list[tuple[int, str]], lexicon: U32) -> list[str]:
    """The role at the middle of each segment."""
    bounds = segment(text, 0, len(text), lexicon).bounds
    sentences = np.searchsorted([end for end, _ in ends], (bounds[:-1] + bounds[1:]) // 2)
    return [ends[sentence][1] for sentence in sentences]


def from_roles(text: str, ends: list[tuple[int, str]], lexicon: U32) -> Example:
    segments = segment(text, 0, len(text), lexicon)
    allowed = np.zeros((segments.size, len(STATES)), np.bool_)
    for at, role in enumerate(role_of_each(text, ends, lexicon)):
        allowed[at, _ROLES.get(role, (COURT,))] = True
    allowed[segments.rows[:-1, QUOTATION] > 0, QUOTED] = True
    return Example(features(segments), allowed)
