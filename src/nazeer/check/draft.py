"""A draft's citations and quotations, against the collection."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from nazeer.check import summary
from nazeer.check.bare_names import bare_names
from nazeer.check.cases import DraftCase, draft_cases
from nazeer.check.cause_title import cause_titles, is_own_case
from nazeer.check.descriptions import doubted_descriptions
from nazeer.check.history import doubted_history
from nazeer.check.missed import missed
from nazeer.check.pinpoints import Pinpoints
from nazeer.check.plain import PlainDraft
from nazeer.check.problems import Problems
from nazeer.check.provisions import checked_provisions
from nazeer.check.quotations import Quotations
from nazeer.check.results import CheckedPinpoint, DraftCheck, Problem, Quotation
from nazeer.check.sources import Sources
from nazeer.check.spans import Spans
from nazeer.check.unread import unread
from nazeer.cite.scan import scan
from nazeer.errors import UsageError
from nazeer.formatting import day
from nazeer.rank.contract import Ranker
from nazeer.rank.search import LONGEST_SITUATION
from nazeer.rank.statute_cache import StatuteCache
from nazeer.store.protocol import Store
from nazeer.text.sentences import Span
from nazeer.text.titles import title_of

_Placed = TypeVar("_Placed", Problem, Quotation, CheckedPinpoint)


def check(
    store: Store, statute_cache: StatuteCache, ranker: Ranker, given: str, top: int
) -> DraftCheck:
    """The draft's cases, quotations and provisions, and the `top` authorities that it omits."""
    if len(given) > LONGEST_SITUATION:
        raise UsageError(f"The draft is longer than {LONGEST_SITUATION:,} characters.")
    if top < 0:
        raise UsageError(f"The number of authorities must be at least 0, not {top}.")
    plain = PlainDraft(given)
    if not (text := plain.text).strip():
        raise UsageError("The draft is empty.")
    found, (titles, other_titles), sources = scan(text), cause_titles(text), Sources(store)
    own = Spans(titles)
    references = [each for each in found.references if not is_own_case(each, own)]
    cases = draft_cases(store, text, references, found.citations)
    provisions, doubts = checked_provisions(store, text, found.provisions)
    quotes = list(Quotations(store, sources, text, cases, provisions))
    cases = _with_pinpoints(cases, Pinpoints(store, sources, text, cases).check(quotes))
    read = [*titles, *(span for each in found.references for span in each.spans)]
    quoted = [each.span for each in quotes]
    names = [text[slice(*span)] for span in read]
    doubts += unread(text, Spans(read), Spans(quoted), other_titles)
    doubts += bare_names(text, Spans([*read, *quoted]), names)
    doubts += doubted_descriptions(sources, text, cases, [*read, *quoted])
    doubts += doubted_history(text, cases)
    quotations = [each.checked for each in quotes if each.checked]
    unascribed = [each.span for each in quotes if not each.checked]
    problems = Problems(text, _titles(store, quotations), sources.usage).all(cases, quotes, doubts)
    checked = [each.checked for each in cases]
    scanned = replace(found, references=references)
    results = missed(store, statute_cache, ranker, text, scanned, checked, provisions, top)
    has_anything = bool(cases or quotes or provisions)
    result = DraftCheck(
        clear=has_anything and not problems,
        summary=(
            summary.outcome(problems, has_anything),
            summary.tally(checked, quotations, len(unascribed)),
            summary.limits(results.scope),
        ),
        problems=tuple(each for each in problems if each.level != "unchecked"),
        unchecked=tuple(each for each in problems if each.level == "unchecked"),
        cases=tuple(checked),
        quotations=tuple(quotations),
        unascribed=tuple(unascribed),
        provisions=provisions,
        missed=results.cases,
        missed_provisions=results.statutes,
        scope=results.scope,
        notes=results.notes,
        missed_authorities=results.authorities,
    )
    return result if text == given else _as_given(result, plain, given)


def _with_pinpoints(
    cases: Sequence[DraftCase], pinpoints: Sequence[tuple[CheckedPinpoint, ...]]
) -> list[DraftCase]:
    return [
        case._replace(checked=replace(case.checked, pinpoints=own))
        for case, own in zip(cases, pinpoints, strict=True)
    ]


def _titles(store: Store, quotations: Iterable[Quotation]) -> dict[str, str]:
    docs = store.lookup(list({each.id for each in quotations if each.id})).values()
    titles = {}
    for info in store.doc_infos(docs).values():
        name = title_of(info.header.title, "an untitled judgment")
        titles[info.document.id] = f"{name} ({day(info.header.date)})"
    return titles


def _as_given(result: DraftCheck, plain: PlainDraft, given: str) -> DraftCheck:
    """With every offset into the draft as the user gave it."""

    def spans(own: Iterable[Span]) -> tuple[Span, ...]:
        return tuple(plain.as_given(*span) for span in own)

    def placed(items: Sequence[_Placed]) -> tuple[_Placed, ...]:
        moved = zip(items, spans((each.start, each.end) for each in items), strict=True)
        return tuple(replace(each, start=start, end=end) for each, (start, end) in moved)

    return replace(
        result,
        problems=placed(result.problems),
        unchecked=placed(result.unchecked),
        cases=tuple(
            replace(each, spans=spans(each.spans), pinpoints=placed(each.pinpoints))
            for each in result.cases
        ),
        quotations=tuple(
            replace(x, text=given[x.start : x.end]) for x in placed(result.quotations)
        ),
        unascribed=spans(result.unascribed),
        provisions=tuple(replace(each, spans=spans(each.spans)) for each in result.provisions),
    )
