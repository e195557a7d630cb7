from collections.abc import Sequence

import click

from nazeer.check.results import CheckedCase, DraftCheck, Quotation
from nazeer.citator.results import CitedProvision
from nazeer.cli import listing, options
from nazeer.cli.terminal import write
from nazeer.formatting import count, day
from nazeer.results import Results

_VERDICTS = {
    "exact": "Exact",
    "repunctuated": "The same words, punctuated or spaced differently",
    "abridged": "Found, with marked omissions or insertions",
    "altered": "ALTERED",
    "elsewhere": "NOT IN THE CASE CITED, but in another",
    "not found": "NOT FOUND",
    "not held": "Not checked, as the case is not in the collection",
}


@click.command()
@click.argument("file")
@click.option(
    "--top", type=click.IntRange(0), default=10, metavar="N", help="Uncited authorities (10)."
)
@options.json_option
@options.collection_option
def command(file: str, top: int, as_json: bool, location: str | None) -> None:
    """Check a draft's citations and quotations, and list what it does not cite.

    FILE is PDF, DOCX, HTML, Markdown or text; - for stdin. A case that is not stored cannot be
    checked, which does not mean that it is wrong.

    \b
      nazeer check petition.docx
    """
    checked = options.open_collection(location).check(options.given_text((), file), top)
    if as_json:
        options.print_json(checked)
    else:
        _print_check(checked)


def _print_check(checked: DraftCheck) -> None:
    stored = sum(bool(each.id) for each in checked.cases)
    warned = sum(bool(each.warnings) for each in checked.cases)
    wrong = sum(each.found is False or bool(each.caution) for each in checked.quotations)
    doubted = sum(bool(each.doubt) for each in checked.cases)
    quoted = len(checked.quotations) + len(checked.unascribed)
    unchecked = sum(each.found is None for each in checked.quotations) + len(checked.unascribed)
    write(
        f"{count(len(checked.cases), 'case')} cited: {stored:,} stored, {doubted:,} in doubt, "
        f"{warned:,} with warnings. "
        f"{count(quoted, 'quotation')}: {wrong:,} to correct, {unchecked:,} not checked.",
        bold=True,
    )
    _print_cases(checked.cases)
    _print_quotations(checked.quotations)
    if checked.unascribed:
        write()
        write(f"Not checked: {count(len(checked.unascribed), 'quotation')} tied to no case.")
    _print_provisions(checked.provisions)
    if checked.missed_authorities or checked.missed_provisions:
        listing.print_heading("Not cited in the draft")
        write()
        missed = Results(
            (), checked.missed_provisions, checked.scope, (), checked.missed_authorities
        )
        listing.print_results(missed)
    else:
        write()
        listing.print_scope(checked.scope)


def _print_cases(cases: Sequence[CheckedCase]) -> None:
    if cases:
        listing.print_heading("Cases cited")
    for case in cases:
        write(", ".join(filter(None, [case.name, *case.citations])), 4, lead="- ", bold=True)
        if found := case.held:
            title = found.title or "Untitled"
            write(f"In the collection: {title}, {day(found.date)}  [{found.id}]", 4)
        else:
            write("Its text is not in the collection.", 4, fg="yellow")
        if case.doubt:
            write(case.doubt, 4, fg="red")
        listing.print_warnings(case.warnings, 4)


def _print_quotations(quotations: Sequence[Quotation]) -> None:
    if quotations:
        listing.print_heading("Quotations")
    for each in quotations:
        write(f'"{each.text}" ({each.case})', 4, lead="- ")
        source = f"  [{each.id}]" if each.id else ""
        colour = {True: "green", False: "red", None: "yellow"}[each.found]
        write(_VERDICTS[each.verdict] + source, 4, fg=None if each.caution else colour, bold=True)
        if each.caution:
            write(each.caution, 4, fg="red", bold=True)
        for change in each.differences:
            if change.draft and change.judgment:
                write(f'The draft has "{change.draft}" for "{change.judgment}".', 4)
            else:
                verb = "adds" if change.draft else "leaves out"
                write(f'The draft {verb} "{change.draft or change.judgment}".', 4)
        if each.passage:
            if each.verdict == "not found":
                write("The nearest passage:", 4)
            listing.print_passage(each.passage, labelled=not each.caution)


def _print_provisions(provisions: Sequence[CitedProvision]) -> None:
    if provisions:
        listing.print_heading("Provisions cited")
    for each in provisions:
        write(listing.provision_title(each), 4, lead="- ", bold=True)
        if each.replaced:
            unknown = "" if each.corresponds_to else " No successor to this section is listed."
            write(f"This Act was replaced on 1 July 2024.{unknown}", 4, fg="yellow")
        listing.print_counterparts(each.corresponds_to, 4)
