"""The entries of a memo: each chosen authority, with its quotations and the user's note."""

from msgspec import Struct
from msgspec.structs import replace

from nazeer.authorities.describe import describe
from nazeer.authorities.resolve import by_key
from nazeer.authorities.statements import Citers
from nazeer.citator.provision import named, show_provision, show_statute
from nazeer.citator.results import ShownProvision
from nazeer.citator.stored import MOST_IDS, infos_of
from nazeer.errors import NotFoundError, UsageError
from nazeer.memo.choices import Choices, Origin
from nazeer.memo.naming import authority_of
from nazeer.memo.quotations import Quotation, Quoter, extracts, finder_for
from nazeer.records import Statute
from nazeer.results import Authority
from nazeer.store.protocol import Store


class CaseEntry(Struct, frozen=True):
    case: Authority
    case_number: str | None
    judges: tuple[str, ...]
    quotations: tuple[Quotation, ...]
    note: str
    origin: Origin | None


class ProvisionEntry(Struct, frozen=True):
    provision: ShownProvision
    note: str
    origin: Origin | None


def resolve(store: Store, id: str) -> Authority | ShownProvision:
    """What a document's id or an authority's key means. A name is too loose to file on."""
    if not store.lookup([id]):
        number = by_key(store, id)
        if not number or not (found := describe(store, [number]).get(number)):
            raise NotFoundError(f"The collection has no document or authority {id[:200]}.")
        if not found.id:
            return found
        id = found.id
    [info] = infos_of(store, [id])
    if isinstance(info.document, Statute):
        return show_statute(store, info, 0, 0)
    return authority_of(store, info)


def entries(store: Store, chosen: Choices) -> tuple[list[CaseEntry], list[ProvisionEntry]]:
    """Each once, however many of its ids or names are given."""
    _check(chosen)
    finder = finder_for(store, chosen.situation)
    found = [(id, resolve(store, id)) for id in dict.fromkeys(chosen.ids)]
    found += [(name, show_provision(store, named(name), 0, 0)) for name in chosen.provisions]
    cases: dict[str, CaseEntry] = {}
    provisions: dict[str, ProvisionEntry] = {}
    for id, each in found:
        choices, note = chosen.passages.get(id), chosen.notes.get(id, "").strip()
        if isinstance(each, ShownProvision):
            if choices:
                each = replace(each, text=extracts(each.title, each.text or "", choices))
            same = each.title if each.number else each.text or id
            provisions.setdefault(same, ProvisionEntry(each, note, chosen.origins.get(id)))
            continue
        quoter, first = Quoter(store, each), cases.get(same := each.key or id)
        if choices is not None:
            quotations = tuple(map(quoter.chosen, choices))
        else:
            quotations = () if first else tuple(quoter.picked(finder))
        entry = first or _entry(store, each, chosen.origins.get(id))
        notes = "\n".join(filter(None, [entry.note, note]))
        cases[same] = replace(entry, quotations=entry.quotations + quotations, note=notes)
    return list(cases.values()), list(provisions.values())


def _check(chosen: Choices) -> None:
    given = {*chosen.ids, *chosen.provisions}
    if not given:
        raise UsageError("A memo needs at least one authority.")
    if len(given) > MOST_IDS:
        raise UsageError(f"A memo has at most {MOST_IDS:,} authorities, not {len(given):,}.")
    for what, ids in (("Passages are", chosen.passages), ("A note is", chosen.notes)):
        if unlisted := [id for id in ids if id not in given]:
            raise UsageError(f"{what} given for {unlisted[0]}, which is not among the ids.")


def _entry(store: Store, case: Authority, origin: Origin | None) -> CaseEntry:
    if case.id:
        header = infos_of(store, [case.id])[0].header
        return CaseEntry(case, header.case_number, header.judges, (), "", origin)
    citers = Citers(store, by_key(store, case.key) or 0)
    case = replace(case, statements=citers.statements(1), pinpoints=citers.pinpoints())
    return CaseEntry(case, None, (), (), "", origin)
