"""The cases that a draft cites, each once, with the status of every way in which it is cited."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from nazeer.authorities.describe import describe
from nazeer.check.attestation import WORST_FIRST, Attestation, Printed, attest
from nazeer.check.results import CheckedCase
from nazeer.citator.citing import merged
from nazeer.citator.stored import cases_of
from nazeer.records import Citation, Header, Reference
from nazeer.results import CaseWarning
from nazeer.store.authorities import AuthorityInfo
from nazeer.store.protocol import Store
from nazeer.text.sentences import Span
from nazeer.text.titles import tidy_name

_LONGEST_GAP = 60


class DraftCase(NamedTuple):
    checked: CheckedCase
    info: AuthorityInfo | None
    faults: tuple[tuple[Span, Attestation], ...]
    """Each mention that is in conflict or unverified."""
    called_bad_law: bool
    """The draft itself says that it was overruled or the like."""
    header: Header | None
    """That of its text, where it is stored."""


def draft_cases(
    store: Store, text: str, references: Sequence[Reference], mentions: Sequence[Citation]
) -> list[DraftCase]:
    """In order of first mention. A case has the worst status of its mentions."""
    by_start = {each.start: each for each in mentions}
    printings = [_printings(each, by_start) for each in references]
    parted = _parted(text, mentions)
    every = [printed for each in (*printings, parted) for printed in each.values()]
    attested = attest(store, every)
    rejoined = {span: printed for span, printed in parted.items() if not attested[printed].doubt}
    printings = [{span: rejoined.get(span, x) for span, x in each.items()} for each in printings]
    groups: dict[tuple[bool, int], list[int]] = {}
    infos: dict[int, AuthorityInfo] = {}
    for at, each in enumerate(printings):
        best = sorted((attested[x] for x in each.values()), key=_rank, reverse=True)
        if info := next((x.case for x in best if x.case), None):
            infos[info.number] = info
        groups.setdefault((True, info.number) if info else (False, at), []).append(at)
    authorities = describe(store, infos)
    docs = [info.doc for info in infos.values() if info.doc]
    stored, headers = cases_of(store, docs), store.doc_infos(docs)
    found = []
    for (is_known, number), group in groups.items():
        info, authority = (infos[number], authorities.get(number)) if is_known else (None, None)
        reference = merged([references[at] for at in group])
        judged = sorted((span, attested[x]) for at in group for span, x in printings[at].items())
        worst = min((each for _, each in judged), key=_rank)
        held = stored.get(info.doc) if info and info.doc else None
        if held and info:
            held = replace(held, title=info.name or held.title)
        checked = CheckedCase(
            id=held.id if held else None,
            name=reference.name,
            citations=reference.citations,
            spans=reference.spans,
            held=held,
            warnings=tuple(map(_tidied, authority.warnings)) if authority else (),
            doubt=_doubt(store, worst),
            status=worst.status,
            authority=authority,
            correction=worst.correction,
        )
        faults = tuple((span, each) for span, each in judged if each.doubt)
        header = headers[info.doc].header if info and info.doc else None
        is_bad = bool(reference.treatment and reference.treatment.adverse)
        found.append(DraftCase(checked, info, faults, is_bad, header))
    return found


def _tidied(warning: CaseWarning) -> CaseWarning:
    return replace(warning, title=warning.title and tidy_name(warning.title))


def _doubt(store: Store, worst: Attestation) -> str | None:
    """What speaks against a citation, and the id of the judgment that shows it."""
    if worst.status != "conflict" and not worst.correction:
        return None
    docs = [worst.rival.doc] if worst.rival and worst.rival.doc else []
    return " ".join([worst.doubt or "", *(f"[{id}]" for id in store.ids(docs))])


def _rank(attestation: Attestation) -> int:
    return WORST_FIRST.index(attestation.status)


def _parted(text: str, mentions: Sequence[Citation]) -> dict[Span, Printed]:
    """Names that an odd word may have parted from their citations, with both halves as one."""
    found: dict[Span, Printed] = {}
    for first, second in pairwise(mentions):
        is_whole = " v. " in (second.name or "")
        if (
            " v. " in (first.name or "")
            and not first.citations
            and second.citations
            and not is_whole
        ):
            between = text[first.end : min(second.start, first.end + _LONGEST_GAP)]
            if len(between) < _LONGEST_GAP and "\n" not in between:
                halves = [(each.start, each.end) for each in (first, second)]
                found |= dict.fromkeys(halves, Printed(first.name, second.citations, None))
    return found


def _printings(reference: Reference, by_start: dict[int, Citation]) -> dict[Span, Printed]:
    """Each mention with a citation, since one may be wrong where another is right.

    Where none has one, the first mention stands for them all.
    """
    found = {}
    for span in reference.spans:
        if (mention := by_start.get(span[0])) and mention.citations:
            found[span] = Printed(mention.name or reference.name, mention.citations, reference.year)
    whole = Printed(reference.name, reference.citations, reference.year)
    return found or {reference.spans[0]: whole}
