"""Prints results at a terminal."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from nazeer.citator.results import CitedProvision, ShownJudgment
from nazeer.cli.terminal import some, write
from nazeer.formatting import count, day, particulars, verdict_of, whose
from nazeer.law.acts import label, with_clause
from nazeer.results import (
    Authority,
    CaseResult,
    CaseWarning,
    Counterpart,
    Passage,
    RankedAuthority,
    Results,
    Scope,
    StandingNote,
    StatuteResult,
)
from nazeer.text.titles import title_of

_INDENT = 4
_LOOSE = "A loose fit: it may have nothing to do with the situation."
_BASES = {
    "named": "You named it.",
    "text": "Its text shares words with the situation.",
    "catalogue": "It covers this kind of situation.",
    "statistics": "Suggested by built-in statistics from public judgments.",
}


def print_results(results: Results) -> None:
    """A search that was only a name, a citation or a provision leads with that."""
    authorities, statutes = results.authorities, results.statutes
    if results.understood:
        read = "; ".join(f"{each.words} = {each.meaning}" for each in results.understood)
        write(f"Read as Hindi: {read}", dim=True)
        write()
    if results.direct == "unknown":
        write("Not known here. To look for the very words, use: nazeer find")
    elif results.direct == "provision":
        _print_statutes(statutes[:1])
        print_authorities(authorities, "Leading cases")
    elif results.direct == "case":
        named = [each for each in authorities if each.named]
        print_authorities(named)
        write(f"For all who cite it: nazeer show {named[0].id or named[0].key}")
    elif authorities or results.cases or statutes:
        print_authorities(authorities)
        listed = {id for each in authorities for id in (each.id, *each.copies)}
        _print_briefly([case for case in results.cases if case.id not in listed])
        _print_statutes(statutes)
    else:
        write("No match. Try other words, or fewer filters.")
    print_scope(results.scope)


def print_authorities(authorities: Sequence[RankedAuthority], heading: str = "Authorities") -> None:
    if authorities:
        write(heading, bold=True, underline=True)
        write()
    for rank, authority in enumerate(authorities, 1):
        print_authority(authority, f"{rank}. ")
        _print_reasons(authority)
        for passage in authority.passages:
            print_passage(passage)
        print_statements(authority, 1 if authority.passages else 2)
        write()


def print_statements(authority: Authority | ShownJudgment, most: int | None = None) -> None:
    """What courts say that it stands for, and which of its paragraphs they refer to."""
    for each in authority.statements[:most]:
        if label := whose(each.voice, each.author):
            write(f"[{label}]", _INDENT + 10, fg="yellow" if each.voice else None)
        write(each.text, _INDENT + 10, lead=">  ", marks=each.marks)
        place = f", para {each.paragraph}" if each.paragraph else ""
        source = f"{title_of(each.title)}, {day(each.date)} [{each.by}]{place}"
        others = f"; also in {some(each.repeated_by, most=3)}" if each.repeated_by else ""
        verb = "quoted" if each.quoted else "stated"
        write(f"As {verb} in {source}{others}", _INDENT + 10, dim=True)
    if authority.pinpoints:
        paragraphs = (f"{each.paragraph} (by {each.count})" for each in authority.pinpoints)
        write(f"Paragraphs that courts refer to: {', '.join(paragraphs)}", _INDENT, dim=True)


def _print_briefly(cases: Sequence[CaseResult]) -> None:
    if cases:
        write("Other similar judgments", bold=True, underline=True)
        write()
        for case in cases:
            title = f"{title_of(case.title)}, {day(case.date)}  [{case.id}]"
            write(title + "  (a loose fit)" * (case.fit == "loose"), _INDENT, lead="- ")
            print_warnings(case.warnings, _INDENT)
        write()


def _print_reasons(case: CaseResult | RankedAuthority) -> None:
    if case.named:
        write("You named it.", _INDENT, fg="cyan")
    if case.fit == "loose":
        write(_LOOSE, _INDENT, fg="yellow")
    if citers := case.cited_by_similar:
        reason = f"Cited by {len(citers)} of the most similar judgments: {some(citers)}"
        write(reason, _INDENT, fg="cyan")
    if case.copies:
        write(f"Also in the collection as {some(case.copies)}", _INDENT, dim=True)


def _print_statutes(statutes: Sequence[StatuteResult]) -> None:
    if statutes:
        write("Provisions", bold=True, underline=True)
        write()
        _print_by_act([each for each in statutes if each.fit == "close"])
    for rank, statute in enumerate(statutes, 1):
        _print_statute(rank, statute)


def _print_by_act(statutes: Sequence[StatuteResult]) -> None:
    """A summary, where several Acts bear on the situation and some in more than one place."""
    numbers = defaultdict[str, list[str]](list)
    for each in statutes:
        if each.act and each.number:
            numbers[each.act].append(each.number)
    if 1 < len(numbers) < len(statutes):
        for act, same in numbers.items():
            write(f"{act}: {', '.join(same)}", _INDENT, lead="- ")
        write()


def print_cases(
    cases: Sequence[CaseResult], heading: str = "Cases that apply it", first: int = 1,
    cited_by: Mapping[str, int] = {},
) -> None:  # fmt: skip
    if cases:
        write(heading, bold=True, underline=True)
        write()
    for rank, case in enumerate(cases, first):
        write(f"{title_of(case.title)}  [{case.id}]", _INDENT, lead=f"{rank}. ", bold=True)
        decided = particulars(case.bench, case.outcome, case.binding)
        known = [case.court, day(case.date), *decided, *case.citations[:3]]
        if citers := cited_by.get(case.id):
            known.append(f"cited by {count(citers, 'judgment')} here")
        write(" | ".join(filter(None, known)), _INDENT, dim=True)
        print_warnings(case.warnings, _INDENT)
        _print_reasons(case)
        for passage in case.passages:
            print_passage(passage)
        write()


def print_authority(authority: Authority, lead: str = "") -> None:
    """Its name, particulars and warnings."""
    indent, name = _INDENT if lead else 0, authority.name or "Name unknown"
    write(f"{name}  [{authority.id or authority.key}]", indent, lead=lead, bold=True)
    when = day(authority.date) if authority.date else str(authority.year or "")
    decided = particulars(authority.bench, authority.outcome, authority.binding)
    known = [authority.court, when, *decided, *authority.citations[:3]]
    if any(known):
        write(" | ".join(filter(None, known)), indent, dim=True)
    notes = [f"Cited by {count(authority.cited_by_count, 'judgment')} here."]
    if not authority.id:
        source = "the register" if authority.listed else "the judgments that cite it"
        notes.append(f"Its text is not in the collection: it is known from {source}.")
    write(" ".join(notes), indent, fg="cyan")
    print_warnings(authority.warnings, indent)


def print_heading(heading: str) -> None:
    write()
    write(heading, bold=True, underline=True)


def print_passage(passage: Passage, *, labelled: bool = True) -> None:
    unnumbered = f"p. {passage.page}  " if passage.page else ">  "
    lead = f"para {passage.paragraph}  " if passage.paragraph else unnumbered
    write(passage.text, _INDENT + 10, lead=lead, marks=passage.marks)
    if labelled and (label := whose(passage.voice, passage.author)):
        write(f"[{label}]", _INDENT + 10, fg="yellow" if passage.voice else None)
    elif passage.author:
        write(f"[Per {passage.author}]", _INDENT + 10, dim=True)


def provision_title(provision: CitedProvision) -> str:
    name = label(provision.act, provision.number) + ("" if provision.act else " (Act unknown)")
    return ": ".join(filter(None, [name, provision.heading]))


def print_warnings(warnings: Sequence[CaseWarning], indent: int = 0) -> None:
    """In a list, which is indented, only the gravest two are quoted."""
    shown = warnings[:2] if indent else warnings
    for each in shown:
        write(f'Warning: {warning_line(each)}: "{each.quote}"', indent, fg="red")
    if rest := len(warnings) - len(shown):
        write(f"And {count(rest, 'more warning')}, which `nazeer show` gives.", indent, fg="red")


def warning_line(warning: CaseWarning) -> str:
    return verdict_of(warning, f"{title_of(warning.title)} [{warning.by}], {day(warning.date)}")


def print_counterparts(counterparts: Sequence[Counterpart], indent: int = 0) -> None:
    if counterparts:
        first, *rest = [with_clause(each.number, each.clause) for each in counterparts]
        numbers = some([first, *rest])
        write(f"Corresponds to {label(counterparts[0].act, numbers)}", indent)


def print_scope(scope: Scope) -> None:
    sizes = f"{count(scope.cases, 'judgment')} and {count(scope.statutes, 'statute text')}"
    dates = f"; the latest judgment is of {day(scope.latest)}" if scope.latest else ""
    write(f"Searched {sizes}{dates}.", dim=True)
    if scope.forum:
        write(f"Your forum: {scope.forum}.", dim=True)
    if scope.undated_left_out:
        write(f"The date filter left out {count(scope.undated_left_out, 'undated judgment')}.")


def _reason(statute: StatuteResult, basis: str) -> str:
    if basis == "catalogue" and statute.matter:
        return f'Usually cited in matters of this kind: "{statute.matter}".'
    return _BASES[basis]


def source_of(note: StandingNote) -> str:
    named = [title_of(note.title, ""), note.court, day(note.date) if note.date else None]
    return ", ".join(filter(None, named)) or "a judgment"


def print_standing(notes: Sequence[StandingNote], indent: int = 0) -> None:
    for note in notes:
        write(f"{note.described(source_of(note))}  [{note.by}]", indent, fg="red", bold=True)
        write(note.quote, indent + 4, lead="> ")


def _print_statute(rank: int, statute: StatuteResult) -> None:
    number = statute.number and with_clause(statute.number, statute.clause)
    name = label(statute.act, number) if number else statute.act
    title = ": ".join(filter(None, [name, statute.heading])) or "Unnamed provision"
    where = f"[{statute.id}]" if statute.id else "(text not in the collection)"
    write(f"{title}  {where}", _INDENT, lead=f"{rank}. ", bold=True)
    print_standing(statute.standing[:1], _INDENT)
    if statute.cut_off:
        write("The stored text is cut short.", _INDENT, fg="yellow")
    if statute.identified:
        write("The Act and number were recognised from the heading.", _INDENT, dim=True)
    if statute.plain_words and "catalogue" in statute.basis:
        write(f"In plain words (model-written): {statute.plain_words}", _INDENT)
    if total := statute.applied_count:
        ids = [f"{id}*" if id in statute.via_counterpart else id for id in statute.applied_in]
        key = " (* as its counterpart)" if statute.via_counterpart else ""
        reason = f"Applied in {total} of the most similar judgments: {some(ids, total)}{key}"
        write(reason, _INDENT, fg="cyan")
    if statute.fit == "loose":
        write(_LOOSE, _INDENT, fg="yellow")
    elif reasons := [_reason(statute, basis) for basis in statute.basis if basis in _BASES]:
        write(" ".join(reasons), _INDENT, fg="cyan")
    print_counterparts(statute.corresponds_to, _INDENT)
    if statute.copies:
        write(f"Also in the collection as {some(statute.copies)}", _INDENT, dim=True)
    write()
