"""Whether the provisions that a draft cites exist."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from msgspec.structs import asdict, replace

from nazeer.authorities.provision_standing import grave_notes, possible_rulings
from nazeer.authorities.provision_texts import Text, is_partial, texts_of
from nazeer.check.clauses import (
    PART_BEFORE,
    Presence,
    presence_of_clause,
    presence_of_part,
    whole_clause,
)
from nazeer.check.doubts import Doubt
from nazeer.check.results import CheckedProvision, Level, Status
from nazeer.citator.provision import cited_provisions
from nazeer.citator.results import CitedProvision
from nazeer.cite.provisions.lists import LAST_ORDER
from nazeer.cite.provisions.old_code import OLD_CRPC, OLD_LIMITATION
from nazeer.formatting import day
from nazeer.index.provisions import filter_keys
from nazeer.law import catalogue
from nazeer.law.acts import CONSTITUTION, figure_of, label, split_year
from nazeer.law.codes import CRPC, corresponds_to
from nazeer.law.tables import word_list
from nazeer.records import Provision
from nazeer.results import StandingNote
from nazeer.store.protocol import Store
from nazeer.text.sentences import Span, sentence_around
from nazeer.text.titles import tidy_name

_NO_LONGER_LAW = re.compile(
    r"(?i)struck down|read down|unconstitutional|repeal|omitted|deleted|erstwhile|as it stood"
)
_ACTS_YEAR = re.compile(r"(?:Act|Code|Procedure|Sanhita|Adhiniyam),? ((?:1[89]|20)\d\d)\b")
_NAME_END = len("Adhiniyam, 2023")
_ATTESTING = 2
"""Judgments that must cite a provision which its Act's list lacks, as a State's amendment."""


def checked_provisions(
    store: Store, text: str, mentions: Sequence[Provision]
) -> tuple[tuple[CheckedProvision, ...], list[Doubt]]:
    """Each provision once, and the doubts, each at the first mention that raises it."""
    by_span = {(x.act, x.number, x.start): x for x in mentions}
    found, doubts = [], list[Doubt]()
    for each in cited_provisions(store, mentions):
        status, doubt = _status(store, each, text)
        doubts += (x for x in _of_year(text, each) if x not in doubts)
        if doubt:
            level: Level = "correct" if status == "conflict" else "unchecked"
            doubts.append(
                Doubt("provision", level, each.spans[0], doubt, fails_strict=bool(each.act))
            )
        else:
            texts = texts_of(store, each.act, each.number)
            places = ((each.act, each.number, at) for at, _ in each.spans)
            own = [by_span[place] for place in places if place in by_span]
            parts = {x.message: x for x in reversed([*_of_parts(store, text, own, texts)])}
            doubts += [*parts.values(), *_of_standing(store, text, own, texts)]
            if missing := [x.message for x in parts.values() if x.level == "confirm"]:
                status, doubt = "unverified", missing[0]
        found.append(CheckedProvision(**asdict(each), status=status, doubt=doubt))
    return tuple(found), doubts


def _of_year(text: str, cited: CitedProvision) -> Iterator[Doubt]:
    """The parser forgives a well-known Act its year, as a judgment's misprint. A draft must not."""
    year = split_year(cited.act)[1] if cited.act else None
    for start, end in cited.spans if year else ():
        stated = _ACTS_YEAR.search(text, max(start, end - _NAME_END), end + len(", 1973") + 1)
        if stated and stated[1] != str(year):
            message = f"This was read as the {cited.act}."
            yield Doubt("provision", "confirm", stated.span(1), message, str(year))


def _of_parts(
    store: Store, text: str, mentions: Iterable[Provision], texts: Sequence[Text]
) -> Iterator[Doubt]:
    """Acts are amended, so a clause that several judgments cite stands, whatever the text has."""
    seen: set[str] = set()
    whole = [each.words for each in texts if not is_partial(each, texts)]
    for each in mentions:
        if part := PART_BEFORE.search(text, max(each.start - 30, 0), each.start):
            presences = {presence_of_part(words, part) for words in whole}
            yield from _unless_present(presences, part[0][:-4], (part.start(), each.end))
        if (clause := whole_clause(text, each)) and clause not in seen:
            seen.add(clause)
            presences = {presence_of_clause(words, clause) for words in whole}
            if "present" not in presences and not _is_known_clause(
                store, replace(each, clause=clause)
            ):
                yield from _unless_present(presences, f"clause {clause}", (each.start, each.end))


def _unless_present(presences: set[Presence], part: str, span: Span) -> Iterator[Doubt]:
    if presences == {"missing"}:
        message = f"The stored text has no {part}, though an amendment may have added it."
        yield Doubt("provision", "confirm", span, message)
    elif "present" not in presences:
        yield Doubt("provision", "unchecked", span, f"No text here shows its {part}.")


def _is_known_clause(store: Store, provision: Provision) -> bool:
    """The index and the official table of the codes know only a clause's first level."""
    act, number, clause = provision.act, provision.number, provision.clause
    if (clause or "").count("(") > 1:
        return False
    others = corresponds_to(act, number, clause)
    listed = (x for each in others for x in corresponds_to(each.act, each.number, each.clause))
    if any((x.act, x.number, x.clause) == (act, number, clause) for x in listed):
        return True
    return len(store.docs_matching([filter_keys(provision)[:1]])) >= _ATTESTING


def _of_standing(
    store: Store, text: str, mentions: Sequence[Provision], texts: Sequence[Text]
) -> Iterator[Doubt]:
    """That it was, or may have been, struck down, read down or repealed, unless the draft says."""
    sentences = (text[slice(*sentence_around(text, each.start))] for each in mentions)
    if any(map(_NO_LONGER_LAW.search, sentences)):
        return
    firsts = {each.clause: each for each in reversed(mentions)}.values()
    asked, told = [(each, texts) for each in sorted(firsts, key=lambda x: x.start)], set[str]()
    for (mention, _), notes in zip(asked, grave_notes(store, asked), strict=True):
        standing = (
            each
            for each in notes or possible_rulings(store, mention)
            if each.since not in ("overruled", "reversed", "recalled") and _may_reach(each, mention)
        )
        if (note := next(standing, None)) and note.quote not in told:
            told.add(note.quote)
            decided = f", {day(note.date)}" if note.date else ""
            case = (tidy_name(note.title) if note.title else note.by) + decided
            message = f"{note.described(case)} “{' '.join(note.quote.split())}”"
            span = mention.start, mention.end
            yield Doubt("standing", "confirm", span, message, source=note.by)


def _may_reach(note: StandingNote, mention: Provision) -> bool:
    """False where the ruling is plainly on another sub-section."""
    mark = re.match(r"\(\w+\)", mention.clause or "")
    if not mark or not note.partly or note.by_edition:
        return True
    is_on_one = re.search(rf"\b{re.escape(mention.number)}\s?\(\w+\)(?!\sto\b)", note.quote)
    return not is_on_one or mark[0] in note.quote


def _status(store: Store, cited: CitedProvision, text: str) -> tuple[Status, str | None]:
    act, number = cited.act, cited.number
    if not act:
        return "unverified", "The draft does not say of which Act."
    if act == OLD_LIMITATION and not re.search(r"Limitation Act\W+(?:of )?1908", text):
        return "conflict", (
            f"The Limitation Act, 1963 has no Article {number}. If that of 1908 is meant, name it."
        )
    if act == OLD_CRPC and "1898" not in text:
        if number in _listed()[CRPC]:
            return "unverified", (
                f"The words around it fit section {number} of the Code of 1898, not that of 1973."
            )
        return "conflict", (
            f"The Code of Criminal Procedure, 1973 has no section {number}. "
            "If the Code of 1898 or the Sanhita of 2023 is meant, name it."
        )
    # The official table of the two criminal codes has sections that the listed texts predate.
    if cited.id or cited.corresponds_to or number in _listed().get(act, ()):
        return "verified", None
    if (order := re.match(r"Order (\d+)", number)) and int(order[1]) > LAST_ORDER:
        return "conflict", f"Unless a High Court added it, the last Order is {LAST_ORDER}."
    citers = len(store.docs_matching([filter_keys(Provision(act, number))[:1]]))
    last = max(map(figure_of, _listed().get(act, ())), default=0) if number[0].isdigit() else 0
    if not last or cited.heading or (act == CONSTITUTION and number in word_list("later articles")):
        unlisted = "Its text is not stored, and no judgment here cites it."
        return ("attested", None) if citers else ("unverified", unlisted)
    if figure_of(number) > last:
        return "conflict", f"There is no such provision: the last is {label(act, str(last))}."
    if citers >= _ATTESTING:
        return "attested", None
    return "conflict", (
        f"{label(act, number)} is not in Nazeer's list of that Act's provisions. "
        "Unless a State or a recent amendment added it, it does not exist."
    )


@cache
def _listed() -> dict[str, set[str]]:
    """The provisions of each Act that the catalogue has whole, from an official text."""
    listed: dict[str, set[str]] = {}
    for entry in catalogue.entries():
        if entry.source in ("bare Act", "NCRB"):
            listed.setdefault(entry.act, set()).add(entry.number)
    return listed
