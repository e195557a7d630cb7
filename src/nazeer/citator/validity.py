"""A provision's standing: struck down or read down by a court, repealed, or amended."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from functools import cache, partial

from nazeer.citator.results import StandingNote
from nazeer.citator.versions import Text
from nazeer.cite.provisions.validity import rulings
from nazeer.cite.scan import scan
from nazeer.index.provisions import provision_id, ruling_key
from nazeer.records import Judgment, Provision
from nazeer.store.protocol import Store
from nazeer.voices.tag import voices

_REPEALED = r"\W*(?:\[[^\[\]]{0,300}\]\W*)?(?:Rep\b\.?|[Rr]epealed|[Oo]mitted),? (?:by|vide|ibid)\b"
_AMENDED = r"(?i)\b(?:subs|ins|rep)\b|substituted|inserted|omitted|added|re-?numbered|re-?lettered"


def standing(store: Store, provision: Provision, texts: Sequence[Text]) -> tuple[StandingNote, ...]:
    """The gravest first. `texts` are its stored texts, with the one that is shown first."""
    found = sorted(_by_courts(store, provision), key=lambda each: each.date or date.min)[::-1]
    for statute, words in texts:
        if re.match(_REPEALED, words):
            return (*found, StandingNote("repealed", words[:500], statute.id))
    if noted := next((each.statute for each in texts if each.statute.history), None):
        notes = [note for note in noted.history if re.search(_AMENDED, note)]
        found += [StandingNote("amended", note, noted.id) for note in notes]
    return tuple(found)


def _by_courts(store: Store, provision: Provision) -> Iterator[StandingNote]:
    if not provision.act or not provision.number:
        return
    wanted = provision_id(provision.act, provision.number)
    infos = store.doc_infos(store.docs_matching([[ruling_key(provision)]]).tolist())
    seen = set()
    for info in sorted(infos.values(), key=lambda each: (each.doc != each.original, each.digest)):
        judgment, header = info.document, info.header
        if info.original in seen or not isinstance(judgment, Judgment):
            continue
        seen.add(info.original)
        text = store.texts([info.doc])[info.doc].decode()
        spans = cache(partial(voices, text, judgment.body))
        cited = scan(text, header, judgment.body, spans).provisions
        own = [each for each in cited if each.act and provision_id(each.act, each.number) == wanted]
        # The last is the operative order.
        for ruling in rulings(text, own, spans)[-1:]:
            quote, where = text[ruling.start : ruling.end], (header.title, header.court)
            yield StandingNote(ruling.kind, quote, judgment.id, *where, header.date, ruling.partly)
