"""What a text cites, and which of its cases are stored."""

from msgspec.structs import replace

from nazeer.authorities.resolve import trace
from nazeer.cite.scan import scan
from nazeer.errors import UsageError
from nazeer.rank.search import LONGEST_SITUATION
from nazeer.records import Header
from nazeer.results import Citations
from nazeer.store.protocol import Store


def citations(store: Store | None, text: str) -> Citations:
    if len(text) > LONGEST_SITUATION:
        raise UsageError(f"The text is longer than {LONGEST_SITUATION:,} characters.")
    found = scan(text)
    ids: dict[int, str] = {}
    if store and found.references:
        docs = trace(store, found.references, Header())
        for reference, doc in zip(found.references, docs, strict=True):
            if doc:
                ids.update(dict.fromkeys((at for at, _ in reference.spans), store.ids([doc])[0]))
    cases = tuple(replace(each, id=ids.get(each.start)) for each in found.citations)
    return Citations(tuple(found.provisions), cases)
