"""A passage with its citation, to paste into a draft."""

from nazeer.errors import UsageError
from nazeer.formatting import printable, whose
from nazeer.memo.choices import Choice
from nazeer.memo.entries import resolve
from nazeer.memo.naming import cited, place_of
from nazeer.memo.outline import standing_of
from nazeer.memo.quotations import Quoter, with_ellipses
from nazeer.results import Authority
from nazeer.store.protocol import Store


def with_citation(store: Store, id: str, choice: Choice) -> str:
    """Whose words they are, and any warning, go with them, since a draft shows neither."""
    case = resolve(store, id)
    if not isinstance(case, Authority):
        raise UsageError(f"{id} is a provision, not a case.")
    passage, by, _ = Quoter(store, case).chosen(choice)
    voice = whose(passage.voice, passage.author) or (passage.author and f"per {passage.author}")
    remarks = [voice, (by or case).warnings and standing_of(by or case)]
    said = "; ".join(each[0].lower() + each[1:] for each in remarks if each)
    words = with_ellipses(" ".join(passage.text.split()))
    source = cited(by or case, place_of(passage)) + (f" ({said})" if said else "")
    return printable(f"“{words}”\n{source}")
