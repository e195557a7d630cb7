"""The sentences in which a court states its rule, its question and its order."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from itertools import groupby
from pathlib import Path

import numpy as np

from nazeer.kernels import F32, F64, I32, I64, U32, Mask
from nazeer.records import Opinion, VoiceSpan
from nazeer.text.sentences import Span, sentence_spans
from nazeer.voices.conclusions import conclusions
from nazeer.voices.features import COURT_CUE
from nazeer.voices.opinions import opinions
from nazeer.voices.segments import FIRST_WORD, LINE, NUMBER, Segments, segment
from nazeer.voices.sides import RESULT
from nazeer.voices.tag import OWN, Tagged, shipped, spans, tag_opinions

MODEL_FILE = Path(__file__).with_name("holdings.npz")
REPEATED = 0.45
"""A segment is repeated elsewhere if this share of its runs of words is."""
_RUN, _MOST_ITEMS = 4, 12
_SHORTEST, _LONGEST = 5, 160
"""In words. Less is no rule, and more is a list."""
_IN_HEADNOTE, _QUOTED_LATER, _HELD, _DECLARED, _CONCLUDING = 1.5, 1.2, 2.0, 1.0, 1.0
_LISTED, _CITATIONS = 3.0, 6.0
"""What each sign adds to a segment's log odds. A string of citations takes away from them."""
_DECLARES = re.compile(
    r"\b(?:[Ww]e|I),? (?:\w+,? ){0,4}?(?:hold|holding|conclude|declare|answer|of (?:the )?"
    r"(?:\w+ )?(?:view|opinion))\b|[Ii]n (?:our|my) (?:\w+ )?(?:view|opinion|judgment)"
    r"|(?:must|has to) (?:\w+,? ){0,2}be held"
)
_DECLARING_WORDS = ("hold", "conclude", "declare", "answer", "view", "opinion", "judgment", "held")
"""Every match of _DECLARES has one of these, and they are far quicker to find."""
_QUESTION = re.compile(
    r"(?i)\b(?:questions?|issues?|points?|controversy)\b.{0,200}?\b(?:whether|as to|is:|is :)"
    r"|^\W*(?:\w{1,3}\W+)?whether\b.*\?"
)
_ASKED = re.compile(r"(?i)aris|consider|determin|deci[ds]|involve|short|only|main|sole|core|raise")
_REFERS_BACK = re.compile(r"^\s*(?:Such|That|This|These|They|It (?!is|has|must|cannot|would))\b")
_ELSEWHERE = re.compile(
    r"(?i) vs?\.? |supra|that case|\b(?:considered|arose|was) (?:the )?(?:question|whether)"
)
_OTHER_ORDER = re.compile(r"(?i)\b(?:disposed of|set aside|quashed|answered|acquitted|remanded)\b")
_ANCILLARY = re.compile(
    r"(?i)\bpending\b|\bapplications?\b|\bif any\b|High Court (?:dis|all)|\bwas\b"
)
_BYLINE = re.compile(r"\s*[A-Z][A-Z .]{2,40},? ?(?:C\. ?)?J[.:-]+\s*(?=[A-Z])")
_CONTENTS = re.compile(
    r"^\s*\[\d{1,3}\] |\.{6}|…{3}|(?i:table of contents)|\D \d{1,3}(?:-\d{1,3})?\s*$"
)
_STATUTE = re.compile(
    r"^\W*(?:\(?\d+[A-Z-]{0,2}\)?\.? ?)?(?:Provided (?:further |also )?that"
    r"|Explanation\W{2}|Whoever\b)"
    r"|^\W*\d+-?[A-Z]{0,2}\. ?[A-Z][^.]{3,90}\. ?[-—–]|^\W*\(\w{1,2}\) .*\bshall\b"
    r"|[:—–-] ?[\"“'‘]?\(1\) .*\bshall\b"
)


class Reasons:
    """A judgment, cut into segments that each have a voice. All of it is worked out on demand."""

    def __init__(self, text: str, body: int) -> None:
        self.text, self.body = text, body

    @cached_property
    def divided(self) -> list[Opinion]:
        return opinions(self.text, self.body)

    @cached_property
    def tagged(self) -> list[Tagged]:
        return tag_opinions(self.text, self.divided)

    @cached_property
    def voices(self) -> list[VoiceSpan]:
        return spans(self.tagged, self.body)

    @cached_property
    def bounds(self) -> I32:
        """Where each segment starts, and where the last ends."""
        starts = [each.segments.bounds[:-1] for each in self.tagged]
        return np.concatenate([*starts, [len(self.text)]]).astype(np.int32)

    @cached_property
    def lines(self) -> I64:
        """A number for each segment, which those on one line share."""
        return np.concatenate(
            [each.segments.rows[:-1, LINE] + np.int64(each.opinion.start) for each in self.tagged]
        )

    @cached_property
    def is_own(self) -> Mask:
        """Whether each segment is the words of the judge who wrote its opinion."""
        return np.concatenate([each.states == OWN for each in self.tagged])

    @cached_property
    def is_courts(self) -> Mask:
        return np.concatenate(
            [(each.states == OWN) & (each.opinion.kind == "majority") for each in self.tagged]
        )

    @cached_property
    def rule_odds(self) -> F64:
        """The log odds that each segment states the rule, from this judgment alone."""
        weights = _shipped()
        odds = np.concatenate([_sums(weights[f.indexes], f.offsets) for _, _, f, _ in self.tagged])
        odds += _CONCLUDING * np.concatenate([_lateness(each) for each in self.tagged])
        odds -= np.maximum(3 * _SHORTEST - self._lengths, 0) / 3
        odds -= _CITATIONS * np.concatenate([_share_of_numbers(each) for each in self.tagged])
        odds += _LISTED * self._is_listed
        odds += _IN_HEADNOTE * (self.repeated(self.held_points()) >= REPEATED)
        cues = np.concatenate([each.features.cues for each in self.tagged])
        may_declare = self.is_courts & (cues <= COURT_CUE) & self._has_any(_DECLARING_WORDS)
        for at in np.flatnonzero(may_declare).tolist():
            if declares := _DECLARES.search(self.text, *self.bounds[at : at + 2]):
                odds[at] += _HELD if "hold" in declares[0] else _DECLARED
        return np.where(self.is_courts & self.is_sentence, odds, -np.inf)

    @cached_property
    def is_sentence(self) -> Mask:
        return (self._lengths >= _SHORTEST) & (self._lengths <= _LONGEST)

    @cached_property
    def _lengths(self) -> I32:
        return np.concatenate([np.diff(e.segments.rows[:, FIRST_WORD]) for e in self.tagged])

    def held_points(self) -> U32:
        """The runs of words in what the headnote says was held."""
        end = self.tagged[0].opinion.start
        held = re.compile(r"\bH(?:ELD|eld)\b").search(self.text, self.body, end)
        return runs_in(self.text, held.start() if held else end, end)

    def repeated(self, runs: U32) -> F64:
        """The share of each segment's runs of words that are among these, which are sorted."""
        if not len(runs):
            return np.zeros(len(self.bounds) - 1)
        own, homes, sizes = self._runs
        # A judgment is compared with many, and has far more runs than they repeat of it.
        distinct = runs[np.append(True, runs[1:] != runs[:-1])]
        first = own.searchsorted(distinct)
        counts = own.searchsorted(distinct, "right") - first
        places = np.repeat(first - counts.cumsum() + counts, counts) + np.arange(counts.sum())
        return np.bincount(homes[places], minlength=len(sizes)) / sizes

    @cached_property
    def _runs(self) -> tuple[U32, I64, I64]:
        """Its runs of words, sorted; the segment of each; and each segment's number of them."""
        runs = np.concatenate([_runs(each.segments) for each in self.tagged])
        words = np.concatenate([np.diff(each.segments.rows[:, FIRST_WORD]) for each in self.tagged])
        order = runs.argsort()
        homes = np.repeat(np.arange(len(words)), words)[order]
        return runs[order], homes, np.maximum(words - _RUN + 1, 1, dtype=np.int64)

    def span(self, first: int, last: int | None = None) -> Span:
        """From one segment to another, without white space or a paragraph's number."""
        start, end = self.bounds.item(first), self.bounds.item((last or first) + 1)
        byline = _BYLINE.match(self.text, start, end)
        start = byline.end() if byline else start
        start = next(sentence_spans(self.text, start, end), (start, end))[0]
        return start, start + len(self.text[start:end].rstrip())

    def is_prose(self, at: int) -> bool:
        """Not a table of contents, a footnote, a heading or the words of a statute."""
        words = self.text[self.bounds[at] : self.bounds[at + 1]]
        plain = sum(word[0].islower() for word in words.split())
        if 4 * plain < words.count(" ") - 1 or _CONTENTS.search(words):
            return False
        return not (_STATUTE.search(words) or (not self.is_courts[at] and " shall " in words))

    def may_state_rule(self, at: int) -> bool:
        return self.is_prose(at) and not self._says(at, _QUESTION)

    def odds_given(self, quoted: F64 | None) -> F64:
        """`rule_odds`, given how many later judgments quote each segment."""
        return self.rule_odds + (0 if quoted is None else _QUOTED_LATER * np.log2(1 + quoted))

    def holdings(self, quoted: F64 | None = None, most: int = 3) -> list[Span]:
        """The likeliest statements of the rule, in the order of the text."""
        odds = self.odds_given(quoted)
        likely = np.argsort(-odds, kind="stable")[: 5 * most].tolist()
        best = [at for at in likely if np.isfinite(odds[at]) and self.may_state_rule(at)][:most]
        runs: list[list[int]] = []
        for at in sorted(at for at in best if odds[at] > odds[best[0]] - 2):
            follows_on = at > 0 and self.lines[at - 1] == self.lines[at] and self.is_courts[at - 1]
            first = at - 1 if follows_on and self._says(at, _REFERS_BACK) else at
            if runs and follows_on and first <= runs[-1][1] + 1:
                runs[-1][1] = at
            else:
                runs.append([first, at])
        return [self.span(first, last) for first, last in runs]

    def summary(self) -> list[Span]:
        """The items of the list of conclusions with which a court ends, if it does."""
        late = np.concatenate([_lateness(each) for each in self.tagged]) == 1
        listed = np.flatnonzero(self._is_listed & self.is_courts & late).tolist()
        listed = [at for at in listed if self.may_state_rule(at)]
        items = [list(run) for _, run in groupby(listed, key=lambda at: self.lines[at])]
        return [self.span(item[0], item[-1]) for item in items[:_MOST_ITEMS] if len(items) > 1]

    @cached_property
    def _is_listed(self) -> Mask:
        return np.concatenate([conclusions(self.text, e.segments, e.features) for e in self.tagged])

    def question(self) -> Span | None:
        """The first sentence in which the court says what it has to decide."""
        for at in np.flatnonzero(self.is_courts & self.is_sentence).tolist():
            asked = self._says(at, _ASKED) or self.text[: self.span(at)[1]].endswith("?")
            is_ours = asked and not self._says(at, _ELSEWHERE)
            if is_ours and self._says(at, _QUESTION) and self.is_prose(at):
                return self.span(at)
        return None

    def order(self) -> Span | None:
        """The sentence that disposes of the case."""
        last = np.flatnonzero(self.is_courts)[:-40:-1].tolist()
        last = [at for at in last if not self._says(at, _ANCILLARY)]
        # A report repeats the result in two words, which are the reporter's.
        last.sort(key=lambda at: self.bounds[at + 1] - self.bounds[at] < 22)
        found = (at for words in (RESULT, _OTHER_ORDER) for at in last if self._says(at, words))
        return next(map(self.span, found), None)

    def _has_any(self, words: Iterable[str]) -> Mask:
        """Whether each segment contains any of them."""
        places = []
        for word in words:
            at = self.bounds.item(0) - 1
            while (at := self.text.find(word, at + 1)) >= 0:
                places.append(at)
        found = np.zeros(len(self.bounds) - 1, np.bool_)
        found[self.bounds[1:].searchsorted(places, "right")] = True
        return found

    def _says(self, at: int, words: re.Pattern[str]) -> bool:
        return bool(words.search(self.text[self.bounds[at] : self.bounds[at + 1]]))


def runs_in(text: str, start: int, end: int) -> U32:
    """A hash of each run of a few words, sorted."""
    return np.sort(_runs(segment(text, start, end, shipped().lexicon)))


def runs_near(text: str, mentions: Iterable[Sequence[int]], reach: int = 6000) -> U32:
    """The runs of words around a case's mentions, where quotations from it stand."""
    stretches: list[list[int]] = []
    for start, end in sorted(map(tuple, mentions)):
        if stretches and start - reach // 4 <= stretches[-1][1]:
            stretches[-1][1] = end + reach
        else:
            stretches.append([max(start - reach // 4, 0), end + reach])
    runs = [runs_in(text, start, min(end, len(text))) for start, end in stretches]
    return np.sort(np.concatenate([*runs, np.empty(0, np.uint32)]))


def _lateness(tagged: Tagged) -> F64:
    """From 0 to 1 over the last third of an opinion, where a court sums up."""
    opinion = tagged.opinion
    share = (tagged.segments.bounds[1:] - opinion.start) / max(opinion.end - opinion.start, 1)
    return np.clip((share - 0.65) * 5, 0, 1)


def _share_of_numbers(tagged: Tagged) -> F64:
    offsets = tagged.segments.rows[:, FIRST_WORD]
    numbers = _sums(tagged.segments.words == NUMBER, offsets)
    return np.maximum(numbers - 3, 0) / np.maximum(np.diff(offsets), 1)


def _runs(segments: Segments) -> U32:
    """One for each word: the run that it starts."""
    runs = segments.words.copy()
    for step in range(1, _RUN):
        runs *= np.uint32(0x9E3779B1)
        runs[:-step] += segments.words[step:]
    return runs


def _sums(values: F32 | Mask, offsets: I32) -> F64:
    return np.diff(np.concatenate([[0.0], np.cumsum(values, dtype=np.float64)])[offsets])


@cache
def _shipped() -> F32:
    with np.load(MODEL_FILE) as arrays:
        weights: F32 = arrays["weights"].astype(np.float32)
        return weights
