"""What an authority stands for, word for word, in the judgments that cite it."""

import datetime
import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from nazeer.authorities.citers import by_citer
from nazeer.cite.cases.pinpoints import pinpoints_of
from nazeer.cite.cases.rules import StatedRule, stated_rules
from nazeer.index.analyser import pair_keys, tokens
from nazeer.read.reading import Reading
from nazeer.results import Authority, Pinpoint, Statement
from nazeer.store.authorities import Link
from nazeer.store.entry import DocInfo, Layout, Parse
from nazeer.store.protocol import Store
from nazeer.text.sentences import Span

Relevance: TypeAlias = Callable[[str], tuple[float, Sequence[Span]]]
"""How well some words match a query, and which of them do."""

STATEMENTS, PINPOINTS = 3, 3
SHOWN_STATEMENTS = 6
"""On a case's own page."""
_MOST_READ, _MOST_SIMILAR = 24, 12
"""How many citing judgments are read, and how many of those for being like the query."""
_LATEST = 5
"""Those read are chosen from this many times as many of the latest, however many there are."""
_MOST_MENTIONS = 8
_MOST_TRIED = 12
"""How many statements' voices are checked for each that is wanted."""
_REPEAT = 0.5
"""Near repeats share over this much of the shorter one's pairs of words."""
_UNMATCHED = 0.25
"""What a statement is worth if it matches nothing of the query, where the best match adds 1."""
_COURTS = ("court", "concurrence", "quoted", None)


class _Citer:
    """A judgment, with its mentions of the authority and of other cases."""

    def __init__(
        self, info: DocInfo, text: bytes, parse: Parse, layout: Layout, own: Sequence[Link]
    ) -> None:
        self.info, self.text = info, text.decode()
        self.mentions = sorted(span for link in own for span in link.spans)
        named = {span for each in parse.cites for span in each.reference.spans}
        self.others = sorted(named.difference(self.mentions))
        self.reading = Reading.of(info.document, self.text)
        layout.fill(self.reading)

    def is_courts(self, rule: StatedRule) -> bool:
        """Counsel's account of a case is no authority, nor are the words that counsel quotes."""
        spans = rule.mention, (rule.start, rule.end)
        return all(self.reading.voice(*span) in _COURTS for span in spans)


class _Candidate(NamedTuple):
    citer: _Citer
    rule: StatedRule
    pairs: frozenset[int]

    @property
    def text(self) -> str:
        return self.citer.text[self.rule.start : self.rule.end]

    def repeats(self, other: "_Candidate") -> bool:
        overlaps = self.rule.start < other.rule.end and other.rule.start < self.rule.end
        if self.citer is other.citer and overlaps:
            return True
        return len(self.pairs & other.pairs) > _REPEAT * min(len(self.pairs), len(other.pairs))


class Citers:
    """Some of the judgments that cite one authority, read for what they say of it."""

    def __init__(
        self,
        store: Store,
        number: int,
        before: datetime.date | None = None,
        similar: Sequence[str] = (),
        most_read: int = _MOST_READ,
    ) -> None:
        """`similar` are the ids of citing judgments to read first. The latest come next."""
        first = list(store.lookup(similar[:_MOST_SIMILAR]).values())
        links = store.latest_links_to(number, _LATEST * most_read, before)
        earlier = set(first).difference(link.citing for link in links)
        links += [link for link in store.links_from(earlier) if link.authority == number]
        own = {group[0].citing: group for group in by_citer(store, links, before)}
        # A judgment that names a case only once seldom explains it.
        rest = sorted(own, key=lambda doc: (own[doc][0].adverse, own[doc][0].mentions < 2))
        docs = [doc for doc in dict.fromkeys([*first, *rest]) if doc in own][:most_read]
        infos, texts, parses = store.doc_infos(docs), store.texts(docs), store.parses(docs)
        layouts = store.layouts(docs)
        self._citers = [
            _Citer(infos[doc], texts[doc], parses[doc], layouts[doc], own[doc]) for doc in docs
        ]

    def statements(
        self, most: int = STATEMENTS, relevance: Relevance | None = None
    ) -> tuple[Statement, ...]:
        """The most relevant first; or, with no query, the plainest and most repeated."""
        candidates = list(self._candidates())
        matches = [relevance(each.text) if relevance else (0.0, ()) for each in candidates]
        best = max((score for score, _ in matches), default=0) or 1
        repeats = _repeats_among(candidates)
        merits = [
            each.rule.strength * (_UNMATCHED + score / best) * (1 + math.log1p(len(others)) / 2)
            for each, (score, _), others in zip(candidates, matches, repeats, strict=True)
        ]
        chosen: list[int] = []
        tried = 0
        for at in sorted(range(len(candidates)), key=lambda at: -merits[at]):
            each = candidates[at]
            if len(chosen) == most or tried == most * _MOST_TRIED:
                break
            if not any(each.repeats(candidates[other]) for other in chosen):
                tried += 1
                chosen += [at] if each.citer.is_courts(each.rule) else []
        return tuple(_statement(candidates[at], matches[at][1], repeats[at]) for at in chosen)

    def pinpoints(self, most: int = PINPOINTS) -> tuple[Pinpoint, ...]:
        """The authority's paragraphs that most of these judgments refer to or quote by number."""
        by: defaultdict[str, list[str]] = defaultdict(list)
        for citer in self._citers:
            for paragraph in pinpoints_of(citer.text, citer.mentions, citer.others):
                by[paragraph].append(citer.info.document.id)
        order = sorted(by, key=lambda paragraph: (-len(by[paragraph]), float(paragraph)))
        return tuple(Pinpoint(each, len(by[each]), tuple(by[each])) for each in order[:most])

    def _candidates(self) -> Iterator[_Candidate]:
        for citer in self._citers:
            for rule in stated_rules(citer.text, citer.mentions, citer.others, _MOST_MENTIONS):
                # After the case's name, which every statement of it would share.
                name_end = rule.mention[1]
                start = name_end if rule.start < name_end < rule.end else rule.start
                words = citer.text[start : rule.end]
                yield _Candidate(citer, rule, frozenset(pair_keys(tokens(words).terms).tolist()))


def with_statements(
    store: Store,
    authorities: Mapping[int, Authority],
    most: int = STATEMENTS,
    before: datetime.date | None = None,
    relevance: Relevance | None = None,
    most_read: int = _MOST_READ,
) -> dict[int, Authority]:
    """Each authority, by its number, with its statements and pinpoints filled in."""
    citers = ((number, Citers(store, number, before, (), most_read)) for number in authorities)
    return {
        number: replace(
            authorities[number],
            statements=each.statements(most, relevance),
            pinpoints=each.pinpoints(),
        )
        for number, each in citers
    }


def _repeats_among(candidates: Sequence[_Candidate]) -> list[list[_Candidate]]:
    """For each, one near repeat from each other judgment that has any."""
    found: list[dict[_Citer, _Candidate]] = [{} for _ in candidates]
    for (at, one), (other_at, other) in combinations(enumerate(candidates), 2):
        may_repeat = one.citer is not other.citer and not one.pairs.isdisjoint(other.pairs)
        if may_repeat and one.repeats(other):
            found[at][other.citer], found[other_at][one.citer] = other, one
    return [list(each.values()) for each in found]


def _statement(
    candidate: _Candidate, marks: Sequence[Span], repeats: Sequence[_Candidate]
) -> Statement:
    citer, rule, _ = candidate
    passage, header = citer.reading.exactly(rule.start, rule.end), citer.info.header
    return Statement(
        by=citer.info.document.id,
        paragraph=passage.paragraph,
        text=passage.text,
        start=rule.start,
        end=rule.end,
        title=header.title,
        court=header.court,
        date=header.date,
        quoted=rule.quoted,
        repeated_by=tuple(
            each.citer.info.document.id for each in repeats if each.citer.is_courts(each.rule)
        ),
        marks=tuple(marks),
        voice=citer.reading.voice(*rule.mention),
        author=passage.author,
    )
