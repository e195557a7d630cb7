"""A provision's standing: struck down or read down by a court, repealed, or amended."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from functools import cache, partial
from itertools import chain, islice

import numpy as np

from nazeer.authorities.provision_texts import Text, clause_of
from nazeer.authorities.standing import warnings
from nazeer.index.analyser import key_groups
from nazeer.index.provisions import provision_id, ruling_key
from nazeer.records import Judgment, Provision
from nazeer.results import StandingNote
from nazeer.store.entry import DocInfo
from nazeer.store.protocol import Store

_REPEALED = r"\W*(?:\[[^\[\]]{0,300}\]\W*)?(?:Rep\b\.?|[Rr]epealed|[Oo]mitted),? (?:by|vide|ibid)\b"
_OMITTED_CLAUSE = r"\(\w+\)\W*(?:(?:\*\s?){3}\W*$|(?:Omitted|Rep\.)(?: by|\W*$))"
_FELL = (
    r"(?<!not )(?<!not been )(?:struck down|declared (?:invalid|void|ultra vires|unconstitutional))"
)
_AMENDED = r"(?i)\b(?:subs|ins|rep)\b|substituted|inserted|omitted|added|re-?numbered|re-?lettered"
_AMENDING_ACT = r"(?:Act,? \d+ of|Act,) (\d{4})"
_MOST_RULINGS = 3
_MOST_DISCUSSIONS = 5
"""Each judgment is parsed again to find its sentence, so only the latest few are."""


def standing(store: Store, provision: Provision, texts: Sequence[Text]) -> tuple[StandingNote, ...]:
    """The gravest first. `texts` are its stored texts, with the one that is shown first."""
    return (*grave_notes(store, [(provision, texts)])[0], *_amendments(texts))


def grave_notes(
    store: Store, provisions: Sequence[tuple[Provision, Sequence[Text]]]
) -> list[tuple[StandingNote, ...]]:
    """For each, that it was struck down, read down or repealed."""
    keys = [(ruling_key(each, "own"), ruling_key(each, "reported")) for each, _ in provisions]
    ruled = _judgments_with(store, [key for pair in keys for key in pair])
    found = []
    for (provision, texts), (own, reported) in zip(provisions, keys, strict=True):
        notes = []
        # A report adds nothing to the ruling itself, and could revive one that was overruled.
        if docs := ruled.get(own) or ruled.get(reported):
            group = "own" if own in ruled else "reported"
            notes = list(islice(_notes(store, provision, texts, group, docs), _MOST_RULINGS))
        found.append((*notes, *_noted_rulings(texts), *_repeal(provision, texts)))
    return found


def _noted_rulings(texts: Sequence[Text]) -> Iterator[StandingNote]:
    """An edition still prints what a court struck down, and says so only in a footnote."""
    for statute in (each.statute for each in texts):
        if note := next((each for each in statute.history if re.search(_FELL, each)), None):
            # A number with a letter was put in whole, by the amendment in its first footnote.
            is_inserted = note == statute.history[0] and note.startswith("Ins")
            partly = not (is_inserted and (statute.number or "")[-1:].isalpha())
            yield StandingNote("struck down", note, statute.id, partly=partly, by_edition=True)
            return


def _repeal(provision: Provision, texts: Sequence[Text]) -> Iterator[StandingNote]:
    """Of the whole provision, or of the clause that was asked for."""
    for statute, words, _ in texts:
        clause = clause_of(words, provision.clause)
        if re.match(_REPEALED, words):
            quote = words[:500]
        elif clause and re.match(_OMITTED_CLAUSE, clause):
            omitted = rf"{re.escape(clause.partition(')')[0])}\) (?:omitted|rep)"
            quote = next((each for each in statute.history if re.search(omitted, each)), clause)
        else:
            continue
        yield StandingNote("repealed", quote, statute.id, by_edition=True)
        return


def possible_rulings(store: Store, provision: Provision) -> Iterator[StandingNote]:
    """Sentences that say it fell, in words that may not be a court's ruling. The latest first."""
    return _notes_of(store, provision, "possible")


def discussions(store: Store, provision: Provision) -> tuple[StandingNote, ...]:
    """Possible rulings, and then other sentences on its validity. One from each judgment."""
    found: dict[str, StandingNote] = {}
    for note in chain(possible_rulings(store, provision), _notes_of(store, provision, "discussed")):
        found.setdefault(note.by, note)
        if len(found) == _MOST_DISCUSSIONS:
            break
    return tuple(found.values())


def _notes_of(store: Store, provision: Provision, group: str) -> Iterator[StandingNote]:
    key = ruling_key(provision, group)
    if docs := _judgments_with(store, [key]).get(key):
        yield from _notes(store, provision, (), group, docs)


def _judgments_with(store: Store, keys: Sequence[int]) -> dict[int, list[int]]:
    """For each filter key that any judgment has, those judgments. All in one reading."""
    halves = {key: [half for [half] in key_groups([[key]])] for key in keys}
    postings = store.postings({half for pair in halves.values() for half in pair})
    found = {
        key: sorted(set.intersection(*(set(postings.get(half, ())) for half in pair)))
        for key, pair in halves.items()
    }
    return {key: docs for key, docs in found.items() if docs}


def _amendments(texts: Sequence[Text]) -> list[StandingNote]:
    if not (noted := next((each.statute for each in texts if each.statute.history), None)):
        return []
    notes = [note for note in noted.history if re.search(_AMENDED, note)]
    return [StandingNote("amended", note, noted.id, by_edition=True) for note in notes]


def _notes(
    store: Store, provision: Provision, texts: Sequence[Text], group: str, docs: Sequence[int]
) -> Iterator[StandingNote]:
    # The parsers take longer to load than a search takes to run.
    from nazeer.cite.provisions.validity import rulings
    from nazeer.cite.scan import scan
    from nazeer.voices.tag import voices

    wanted = provision_id(provision.act or "", provision.number)
    years = re.findall(_AMENDING_ACT, " ".join(each.quote for each in _amendments(texts)))
    last_amended = max(map(int, years), default=0)
    for info in _latest_first(store, docs):
        judgment, header = info.document, info.header
        assert isinstance(judgment, Judgment)
        text = store.texts([info.doc])[info.doc].decode()
        spans = cache(partial(voices, text, judgment.body))
        mentions = scan(text, header, judgment.body, spans).provisions
        found = [
            each
            for each in rulings(text, mentions, spans, header.date)
            if each.group == group
            and provision_id(each.provision.act or "", each.provision.number) == wanted
        ]
        # The last is the operative order.
        for ruling in found[-1:]:
            is_own = group == "own"
            yield StandingNote(
                ruling.kind,
                text[ruling.start : ruling.end],
                judgment.id,
                header.title,
                header.court,
                header.date,
                ruling.partly,
                ruling.reported,
                _undoing(store, info) if is_own else None,
                bool(is_own and header.date and header.date.year < last_amended),
            )


def _latest_first(store: Store, docs: Sequence[int]) -> list[DocInfo]:
    """Copies count once."""
    infos = sorted(store.doc_infos(docs).values(), key=lambda x: (x.doc == x.original, x.digest))
    once = {each.original: each for each in infos}.values()
    return sorted(once, key=lambda x: (x.header.date or date.min, x.digest), reverse=True)


def _undoing(store: Store, info: DocInfo) -> str | None:
    """The gravest warning on the judgment that made a ruling."""
    numbers = store.authority_of(np.array([info.original], np.int64)).tolist()
    found = warnings(store, store.authorities(numbers).values()).get(numbers[0], ())
    return next((each.kind + " in part" * each.partly for each in found), None)
