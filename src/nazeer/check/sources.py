"""Looks for a quotation's words in stored texts: a case's own, or those of courts that quote it."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from nazeer.check.quote_match import Comparison, Wording, blanked, compare
from nazeer.find.excerpts import Excerpts, excerpts_of
from nazeer.index.analyser import pair_keys, tokens
from nazeer.kernels import U32
from nazeer.rank import build_results
from nazeer.records import Opinion
from nazeer.results import Passage
from nazeer.store.protocol import Store
from nazeer.text.sentences import Span

FOUND = ("exact", "repunctuated", "abridged")
_MOST_SOURCES = 5
"""Words that occur in more judgments than this are a stock phrase, with no one source."""
_MOST_PAIRS, _LEAST_SHARE = 48, 0.4
"""A citing judgment is read if it has this share of a sample of the quotation's pairs of words."""
_AS_SOURCE = re.compile(r"""(?i)[.…"”’' ]{0,6}[(\[:–—-]? ?(?:see|per|vide)?:? ?""")
"""What stands between a quotation and a case that is named after it as its source."""
_IN_ONE_LIST = re.compile(r'[^“”"\n]{0,200}')
_LONGEST_EXTRACT = 12_000


class Match(NamedTuple):
    comparison: Comparison
    doc: int


class Sources:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._read = lru_cache(maxsize=32)(self._load)
        self.compare = cache(self._compare)
        self._read_courts = lru_cache(maxsize=4)(self._load_courts)
        self._citers = lru_cache(maxsize=32)(self._load_citers)

    def text(self, doc: int) -> Excerpts:
        return self._read(doc)[1]

    def words(self, doc: int) -> str:
        return self._store.texts([doc])[doc].decode()

    def usage(self, words: str) -> int:
        """How many judgments have the rarest of these words."""
        terms = np.array([term for term in tokens(words).terms if term], np.uint32)
        counts = self._store.doc_freqs("cases", terms)
        return int(counts.min(initial=self._store.stats().cases))

    def passage(self, match: Match) -> Passage | None:
        span = match.comparison.span
        return self.text(match.doc).around(*span, [span]) if span else None

    def copies(self, doc: int) -> list[int]:
        """The judgment, and then its other copies."""
        infos = self._store.doc_infos(self._store.doc_infos([doc])[doc].copies).values()
        return [doc, *(each.doc for each in sorted(infos, key=lambda each: each.digest))]

    def opinions(self, doc: int) -> list[Opinion]:
        """Those of the fullest copy, since a copy may leave out the separate opinions."""
        return max((self.text(each).opinions for each in self.copies(doc)), key=len)

    def in_copies(self, words: str, doc: int) -> list[Match]:
        """The comparison with each copy of a judgment, the best first."""
        tried = [self._as_the_courts(words, each) for each in self.copies(doc)]
        return sorted(tried, key=lambda x: (x.comparison.rank, self._is_courts(x)), reverse=True)

    def quoted_from(self, words: str, authority: int, at_least: int = 1) -> list[Match]:
        """Where judgments give these words, or nearly these, as that case's. The best first.

        None is read unless `at_least` so many may have them.
        """
        citers, keys = self._citers(authority), _sample(words)
        if not citers or not len(keys):
            return []
        docs = np.array(sorted(citers), np.int64)
        shares = self._store.term_matrix(docs, keys).mean(axis=0)
        order = np.lexsort((self._store.doc_features(docs).ties, -shares))[:_MOST_SOURCES]
        likely = docs[order[shares[order] >= _LEAST_SHARE]].tolist()
        tried = [self.compare(words, doc) for doc in likely if len(likely) >= at_least]
        found = [
            each
            for each in tried
            if each.comparison.verdict != "not found" and self._is_quoted(each, citers[each.doc])
        ]
        return sorted(found, key=lambda each: each.comparison.rank, reverse=True)

    def as_courts_quote(self, words: str, own: Match, authority: int) -> Match | None:
        """The wording on which several courts agree, where it shows the stored copy to be faulty.

        It is looked for only if the words differ from the copy's, and are not a party's or a
        dissent's there. A rule that the court adopts may be nearest to a passage that it quotes.
        """
        verdict, span = own.comparison.verdict, own.comparison.span or (0, 0)
        if verdict != "altered" or self.text(own.doc).voice(*span) not in ("court", "quoted"):
            return None
        quoting = self.quoted_from(words, authority, at_least=2)
        infos = self._store.doc_infos([each.doc for each in quoting])
        by_wording: dict[tuple[str, ...], dict[int, Match]] = {}
        for each in quoting:
            if each.comparison.similarity >= own.comparison.similarity:
                courts = by_wording.setdefault(self._found(each), {})
                courts.setdefault(infos[each.doc].original, each)
        copied = len(by_wording.pop(self._found(own), ()))
        agreed = max(by_wording.values(), key=len, default={})
        return next(iter(agreed.values())) if len(agreed) > copied + 1 else None

    def containing(self, words: str) -> list[int]:
        """The judgments that have all of a sample of these words' pairs."""
        keys = _sample(words).tolist()
        return self._store.docs_matching([[key] for key in keys]).tolist() if len(keys) > 2 else []

    def origins(self, words: str) -> list[int]:
        """The few judgments that these words may come from, the earliest first."""
        docs = self.containing(words)
        infos = self._store.doc_infos(docs).values() if len(docs) <= _MOST_SOURCES else ()
        return [info.doc for info in sorted(infos, key=build_results.by_date)]

    def _compare(self, words: str, doc: int) -> Match:
        return Match(compare(words, self._read(doc)[0]), doc)

    def _as_the_courts(self, words: str, doc: int) -> Match:
        """A headnote, or counsel, often has the very words that the court goes on to use."""
        first = self.compare(words, doc)
        if first.comparison.verdict == "not found" or self._is_courts(first):
            return first
        courts = Match(found := compare(words, self._read_courts(doc)), doc)
        is_as_good = found.rank >= first.comparison.rank or found.verdict in FOUND
        return courts if is_as_good and self._is_courts(courts) else first

    def _found(self, match: Match) -> tuple[str, ...]:
        start, end = match.comparison.span or (0, 0)
        return tuple(Wording(self.text(match.doc).text[start:end]).words)

    def _is_courts(self, match: Match) -> bool:
        span = match.comparison.span
        return span is not None and self.text(match.doc).voice(*span) == "court"

    def _is_quoted(self, match: Match, mentions: Sequence[Span]) -> bool:
        """Whether the words are a quotation, and of the case that has these mentions."""
        text, (start, end) = self.text(match.doc), match.comparison.span or (0, 0)
        if text.voice(start, end) not in ("quoted", None) and not _within_marks(text.text, start):
            return False
        if any(end <= at and _AS_SOURCE.fullmatch(text.text, end, at) for at, _ in mentions):
            return True
        if not (at := bisect_right(mentions, (start, 0))):
            return False
        named = mentions[at - 1][1]
        between = (
            span
            for link in self._store.links_from([match.doc])
            for span in link.spans
            if named < span[0] < start and not _IN_ONE_LIST.fullmatch(text.text, named, span[0])
        )
        is_near = start - named < _LONGEST_EXTRACT
        return is_near and all(text.voice(*span) == "quoted" for span in between)

    def _load(self, doc: int) -> tuple[Wording, Excerpts]:
        excerpts = excerpts_of(self._store, self._store.doc_infos([doc]).values())[doc]
        return Wording(excerpts.text, [at for at, _ in excerpts.numbers]), excerpts

    def _load_courts(self, doc: int) -> Wording:
        excerpts = self.text(doc)
        others = [(each.start, each.end) for each in excerpts.voices if each.voice != "court"]
        text = blanked(excerpts.text, [(0, excerpts.body), *others])
        return Wording(text, [at for at, _ in excerpts.numbers])

    def _load_citers(self, authority: int) -> dict[int, list[Span]]:
        mentions: dict[int, list[Span]] = {}
        for link in self._store.links_to_authorities([authority]):
            mentions.setdefault(link.citing, []).extend(link.spans)
        return {doc: sorted(spans) for doc, spans in mentions.items()}


def _sample(words: str) -> U32:
    keys = pair_keys(tokens(words).terms)
    return np.unique(keys[:: len(keys) // _MOST_PAIRS + 1])


def _within_marks(text: str, offset: int) -> bool:
    before = text[text.rfind("\n", 0, offset) + 1 : offset]
    return before.count("“") > before.count("”") or before.count('"') % 2 == 1
