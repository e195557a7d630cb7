from collections.abc import Sequence
from pathlib import Path

import click

from nazeer.check.results import CheckedCase, CheckedProvision, DraftCheck, Problem, Quotation
from nazeer.cli import listing, options
from nazeer.cli.terminal import tell, write
from nazeer.errors import UsageError
from nazeer.formatting import count, day, whose
from nazeer.results import Results
from nazeer.text.titles import title_of

_VERDICTS = {
    "exact": "Exact",
    "repunctuated": "The same words, punctuated or spaced differently",
    "abridged": "Found, with marked omissions or insertions",
    "altered": "ALTERED",
    "elsewhere": "NOT IN THE CASE CITED, but in another",
    "not found": "NOT FOUND",
    "not held": "Not checked, as the case's text is not in the collection",
}
_STATUSES = {
    "verified": ("Verified", "green"),
    "attested": ("Attested: its text is not here, but it is cited or listed so", "green"),
    "conflict": ("IN CONFLICT", "red"),
    "unverified": ("UNVERIFIED", "yellow"),
}
_HEADINGS = {"correct": "To correct", "confirm": "To confirm", "unchecked": "Not checked"}
_BRIEF = 90
"""Characters of a quotation that are enough to find it by."""


@click.command()
@click.argument("file")
@click.option(
    "--top", type=click.IntRange(0), default=10, metavar="N", help="Uncited authorities (10)."
)
@click.option("--output", metavar="F", help="Save a Word draft with a comment at each problem.")
@click.option("--force", is_flag=True, help="Replace the output file if it exists.")
@click.option(
    "--strict", is_flag=True, help="Exit with 1 on a problem, or an unverified para or provision."
)
@options.json_option
@options.collection_option
def command(
    file: str,
    top: int,
    output: str | None,
    force: bool,
    strict: bool,
    as_json: bool,
    location: str | None,
) -> None:
    """Check a draft's citations and quotations, and list what it does not cite.

    FILE is PDF, DOCX, ODT, RTF, HTML, Markdown or text; - for stdin. "Unverified" means that
    nothing in the collection confirms it, not that it is wrong.

    \b
      nazeer check petition.docx --output petition-checked.docx
    """
    if output:
        _refuse_output(Path(file), Path(output), force)
    text = options.given_text((), file)
    checked = options.open_collection(location).check(text, top)
    if output:
        from nazeer.check.comments import commented

        Path(output).write_bytes(commented(Path(file).read_bytes(), text, checked))
    if as_json:
        options.print_json(checked)
    else:
        _print_check(checked)
    if output:
        tell(f"Wrote {output}, with comments on {count(len(checked.problems), 'problem')}.")
    if strict and (failing := sum(x.fails_strict for x in (*checked.problems, *checked.unchecked))):
        if not checked.problems:
            tell(f"--strict: nothing here confirms {failing:,} of the paragraphs and provisions.")
        click.get_current_context().exit(1)


def _refuse_output(draft: Path, output: Path, force: bool) -> None:
    if draft.suffix.lower() != ".docx" or output.suffix.lower() != ".docx":
        raise UsageError("--output puts comments in a Word file: both names must end in .docx.")
    if output.exists() and output.samefile(draft):
        raise UsageError("--output would replace the draft itself. Give another name.")
    if output.exists() and not force:
        raise UsageError(f"{output} exists. Give another name, or --force to replace it.")


def _print_check(checked: DraftCheck) -> None:
    outcome, *rest = checked.summary
    write(outcome, bold=True, fg="green" if checked.clear else None)
    for line in rest:
        write(line)
    _print_problems([*checked.problems, *checked.unchecked])
    _print_cases(checked.cases)
    _print_quotations(checked.quotations)
    _print_provisions(checked.provisions)
    if checked.missed_authorities or checked.missed_provisions:
        listing.print_heading("Not cited in the draft")
        write()
        missed = Results(
            (), checked.missed_provisions, checked.scope, (), checked.missed_authorities
        )
        listing.print_results(missed)


def _print_problems(problems: Sequence[Problem]) -> None:
    level = None
    for number, each in enumerate(problems, 1):
        if each.level != level:
            listing.print_heading(_HEADINGS[level := each.level])
        write()
        words = _marked(each.text, each.marks) if each.marks else _brief(each.text, 3 * _BRIEF)
        write(f"{each.place.capitalize()}: {words}", 5, lead=f"{number}. ", bold=True)
        source = f"  [{each.source}]" if each.source else ""
        write(each.message + source, 5, fg="red" if level == "correct" else "yellow")
        if each.correction:
            write(each.correction, 14, lead="To copy: ", marks=each.correction_marks)
        elif each.passage and each.kind == "quotation" and each.source:
            write("The nearest passage:", 5, dim=True)
            listing.print_passage(each.passage)


def _marked(text: str, marks: Sequence[tuple[int, int]]) -> str:
    """With signs around the words that differ, since colour is lost in a pipe."""
    for start, end in reversed(marks):
        text = f"{text[:start]}>>{text[start:end]}<<{text[end:]}"
    return text


def _brief(text: str, most: int = _BRIEF) -> str:
    text = " ".join(text.split())
    return text if len(text) <= most else f"{text[:most].rpartition(' ')[0]} ..."


def _print_cases(cases: Sequence[CheckedCase]) -> None:
    if cases:
        listing.print_heading("Cases cited")
    for case in cases:
        write(", ".join(filter(None, [case.name, *case.citations])), 4, lead="- ", bold=True)
        status, colour = _STATUSES[case.status]
        if found := case.held:
            status += f": {title_of(found.title)}, {day(found.date)}  [{found.id}]"
        elif case.authority:
            status += f"  [{case.authority.key}]"
        write(status, 4, fg=colour)
        listing.print_warnings(case.warnings, 4)


def _print_quotations(quotations: Sequence[Quotation]) -> None:
    if quotations:
        listing.print_heading("Quotations")
    for each in quotations:
        write(f'"{_brief(each.text)}" ({each.case})', 4, lead="- ")
        said, passage = [_VERDICTS[each.verdict]], each.passage
        if each.secondhand:
            said[0] += ", by another court's quotation of the case"
        elif passage and each.verdict != "not found" and each.cited is not None:
            said[0] += f", at para {passage.paragraph} of this copy" * bool(passage.paragraph)
            said.append(whose(each.voice, passage.author) or "The court's own words")
        colour = {True: "green", False: "red", None: "yellow"}[each.found]
        source = f"  [{each.id}]" if each.id else ""
        write(f"{'. '.join(said)}.{source}", 4, fg="red" if each.caution else colour)
        for change in each.differences if each.verdict == "abridged" else ():
            if change.judgment:
                write(f'It leaves out "{change.judgment}".', 4, dim=True)


def _print_provisions(provisions: Sequence[CheckedProvision]) -> None:
    if provisions:
        listing.print_heading("Provisions cited")
    for each in provisions:
        write(listing.provision_title(each), 4, lead="- ", bold=True)
        if each.doubt:
            write(each.doubt, 4, fg=_STATUSES[each.status][1])
        elif each.replaced:
            unknown = "" if each.corresponds_to else " No successor to this section is listed."
            write(f"This Act was replaced on 1 July 2024.{unknown}", 4, fg="yellow")
        listing.print_counterparts(each.corresponds_to, 4)
