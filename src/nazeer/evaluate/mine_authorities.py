"""Queries whose answers are authorities, with or without text, drawn from a collection's judgments.

Rank with `before=query.date`, which hides the source and everything later.
"""

import datetime
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace
from xxhash import xxh3_64_intdigest

from nazeer.cite.scan import scan
from nazeer.collection import Collection
from nazeer.evaluate import masking
from nazeer.evaluate.mine import MIN_WORDS, Overlaps, split_of
from nazeer.read.reading import Reading
from nazeer.records import Judgment, Progress, no_progress
from nazeer.store.authorities import Link
from nazeer.store.protocol import Store
from nazeer.text.sentences import Span, sentence_around, sentence_spans

Form: TypeAlias = Literal["facts", "question", "rule", "draft"]

_RULES = 4
"""The most that one judgment gives."""
_SHORTEST_QUESTION = 20
"""In words. A shorter one seldom names its subject."""
_SHORTEST_RULE, _USUAL_RULE, _LONGEST_RULE = 200, 300, 1000
_STATES = re.compile(
    r"\b(?:held|observed|laid down|ruled|opined|explained|reiterated|clarified|stated|"
    r"summari[sz]ed)\b"
)


class AuthorityQuery(Struct, frozen=True):
    id: str
    """The id of the judgment that the query was taken from."""
    date: datetime.date
    split: Literal["train", "dev"]
    form: Form
    text: str
    answers: frozenset[int]
    """For a rule, its authority. For the rest, every authority that the source cites."""


def mine_authorities(
    collection: Collection,
    since: datetime.date,
    *,
    exclude: Iterable[str] = (),
    progress: Progress = no_progress,
) -> list[AuthorityQuery]:
    """From each judgment since a date that cites a case. `exclude` is as in `mine`."""
    overlaps, queries = Overlaps(exclude), list[AuthorityQuery]()
    with collection.reading() as store:
        infos = store.doc_infos(store.docs("cases").tolist())
        dates = {
            doc: min(filter(None, (infos[each].header.date for each in (doc, *info.copies))))
            for doc, info in infos.items()
            if info.original == doc and info.header.date
        }
        docs = [doc for doc, date in dates.items() if date >= since]
        for done, doc in enumerate(sorted(docs, key=lambda d: (dates[d], infos[d].digest)), 1):
            progress("Mining queries", done, len(docs))
            if (links := store.links_from([doc])) and isinstance(
                j := infos[doc].document, Judgment
            ):
                judgment = replace(j, text=store.texts([doc])[doc].decode())
                if not overlaps.found_in(judgment.text):
                    queries += _queries(store, doc, judgment, dates[doc], links)
    return queries


def _queries(
    store: Store, doc: int, judgment: Judgment, date: datetime.date, links: Sequence[Link]
) -> Iterator[AuthorityQuery]:
    def query(form: Form, text: str, answers: Iterable[int]) -> AuthorityQuery:
        return AuthorityQuery(judgment.id, date, split_of(date), form, text, frozenset(answers))

    found, cited = scan(judgment.text, judgment.header, judgment.body), {k.authority for k in links}
    if len((facts := masking.facts(judgment, found)).split()) >= MIN_WORDS:
        yield query("facts", facts, cited)
        yield query("draft", masking.draft(judgment, found), cited)
    names = sorted(span for each in store.parses([doc])[doc].cites for span in each.reference.spans)
    asked = Reading(judgment.text, judgment.body).question()
    if asked and not any(asked[0] <= start < asked[1] for start, _ in names):
        question = judgment.text[asked[0] : asked[1]]
        if "whether" in question.lower() and len(question.split()) >= _SHORTEST_QUESTION:
            yield query("question", question, cited)
    rules: dict[int, str] = {}
    for link in links:
        stated = (_rule(judgment.text, span, link.spans, names) for span in link.spans)
        if rule := next(filter(None, stated), None):
            rules.setdefault(link.authority, rule)
    for number in sorted(rules, key=lambda number: xxh3_64_intdigest(rules[number].encode()))[
        :_RULES
    ]:
        yield query("rule", rules[number], [number])


def _rule(text: str, mention: Span, own: Sequence[Span], names: Sequence[Span]) -> str | None:
    """The sentences that say what the case held, without its name, if they name no other case."""
    start, end = sentence_around(text, mention[0], unbroken=names)
    if not _STATES.search(text, mention[1], end):
        return None
    name_length = mention[1] - mention[0]
    for _, next_end in sentence_spans(text, end, end + 2 * _LONGEST_RULE, unbroken=names):
        if end - start - name_length >= _USUAL_RULE:
            break
        end = next_end
    inside = [span for span in names if start <= span[0] < end]
    if not _SHORTEST_RULE + name_length <= end - start <= _LONGEST_RULE or set(inside) - set(own):
        return None
    return masking.without(text[:end], start, [(*span, " ") for span in inside])
