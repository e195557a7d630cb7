import click

from nazeer.citator.results import (
    CitedCase,
    CitingCase,
    Shown,
    ShownAuthority,
    ShownJudgment,
    ShownProvision,
)
from nazeer.cli import listing, options
from nazeer.cli.terminal import some, write
from nazeer.errors import UsageError
from nazeer.formatting import count, day, particulars, treated
from nazeer.records import Opinion, voice_at
from nazeer.text.titles import title_of


@click.command()
@click.argument("id", required=False)
@click.option("--provision", help='Instead of an id: a provision, such as "498A IPC".')
@click.option("--brief", is_flag=True, help="Leave out the judgment's text.")
@click.option("--limit", type=click.IntRange(0), default=20, metavar="N", help="Citing cases (20).")
@click.option("--offset", type=click.IntRange(0), default=0, metavar="N", help="Skip this many.")
@options.json_option
@options.collection_option
def command(
    id: str | None,
    provision: str | None,
    brief: bool,
    limit: int,
    offset: int,
    as_json: bool,
    location: str | None,
) -> None:
    """Read a judgment with what it cites and what cites it, or a provision with its cases.

    ID is a document's id, or a key, citation or name that fits one case.

    \b
      nazeer show C14 --brief
      nazeer show "(2006) 4 SCC 1"
      nazeer show --provision "498A IPC"
    """
    if (id is None) == (provision is None):
        raise UsageError("Give an id or --provision, one of the two.")
    collection = options.open_collection(location)
    if id is None:
        shown: Shown = collection.provision(provision or "", offset, limit)
    else:
        shown = collection.show(id, offset, limit)
    if as_json:
        options.print_json(shown)
    elif isinstance(shown, ShownJudgment):
        _print_judgment(shown, brief)
    elif isinstance(shown, ShownAuthority):
        _print_authority(shown)
    else:
        _print_provision(shown)


def _print_judgment(shown: ShownJudgment, brief: bool) -> None:
    write(f"{title_of(shown.title)}  [{shown.id}]", bold=True)
    decided = particulars(shown.bench, shown.outcome, shown.binding)
    write(" | ".join(filter(None, [shown.court, day(shown.date), shown.case_number, *decided])))
    lists = {
        "Judges named": shown.judges,
        "Citations": shown.citations,
        "Later courts cite it as": shown.cited_as,
        "Also in the collection as": shown.copies,
    }
    for name, values in lists.items():
        if values:
            write(f"{name}: {'; '.join(values)}")
    listing.print_warnings(shown.warnings)
    for each in shown.cautions:
        since = listing.warning_line(each.warning)
        write(f"Note: it relies on {each.name or each.key}, since {since}.", fg="yellow")
    _print_opening(shown)
    _print_statements(shown)
    if not brief:
        _print_text(shown)
    _print_cited(shown)
    _print_citing(shown)


def _print_authority(shown: ShownAuthority) -> None:
    listing.print_authority(shown)
    lists = {"Citations": shown.citations, "Also cited as": shown.also_named}
    for name, values in lists.items():
        if values:
            write(f"{name}: {'; '.join(values)}")
    _print_statements(shown)
    _print_citing(shown)


def _print_statements(shown: ShownJudgment | ShownAuthority) -> None:
    if shown.statements or shown.pinpoints:
        listing.print_heading("What later courts say it stands for")
        listing.print_statements(shown)


def _print_opening(shown: ShownJudgment) -> None:
    if len(shown.opinions) > 1 or shown.opinions[0].kind != "majority":
        write(f"Opinions: {'; '.join(map(_opinion, shown.opinions))}")
    parts = {
        "The question": [shown.question],
        "The holding, as picked by program": shown.holdings,
        "The order": [shown.order],
    }
    for heading, passages in parts.items():
        if any(passages):
            listing.print_heading(heading)
        for passage in filter(None, passages):
            listing.print_passage(passage)


def _opinion(opinion: Opinion) -> str:
    return f"{opinion.author or 'Unsigned'} ({opinion.kind or 'side not clear'})"


def _print_text(shown: ShownJudgment) -> None:
    """Each opinion has a heading, and a line that is mostly another's says whose."""
    waiting = list(shown.opinions)
    if shown.paragraphs and shown.paragraphs[0].start < waiting[0].start:
        listing.print_heading("The reporter's headnote")
    page = None
    for paragraph in shown.paragraphs:
        if paragraph.page and paragraph.page != page:
            write()
            write(f"[Page {(page := paragraph.page)} of the report]", dim=True)
        at = paragraph.start
        for line in paragraph.text.split("\n"):
            while waiting and waiting[0].start < at + len(line):
                listing.print_heading(f"Opinion: {_opinion(waiting.pop(0))}")
            write()
            voice = voice_at(shown.voices, at, at + len(line))
            if voice in ("counsel", "lower court", "quoted"):
                write(f"[{voice}] {line}", 4)
            else:
                write(line)
            at += len(line) + 1


def _print_cited(shown: ShownJudgment) -> None:
    if shown.provisions:
        listing.print_heading("Provisions cited")
    for provision in shown.provisions:
        write(
            listing.provision_title(provision) + (f"  [{provision.id}]" if provision.id else ""),
            4,
            lead="- ",
        )
    listing.print_heading(f"Cites {count(len(shown.cited), 'case')} ({len(shown.cites):,} stored)")
    for cited in shown.cited:
        name = ", ".join(filter(None, [cited.name, *cited.citations]))
        key = f"[{cited.authority.key}] " if cited.authority else ""
        where = f"[{cited.id}]" if cited.id else f"{key}(not in the collection)"
        write(f"{name}  {where}{_treated(cited)}", 4, lead="- ", bold=True)
        listing.print_warnings(cited.authority.warnings if cited.authority else (), 4)
        listing.print_passage(cited.passage)


def _print_citing(shown: ShownJudgment | ShownAuthority) -> None:
    listing.print_heading(f"Cited by {count(len(shown.cited_by), 'judgment')}")
    if shown.citations_by_year:
        years = (
            f"{each.year}: {each.count}" + (f" ({each.adverse} adverse)" if each.adverse else "")
            for each in shown.citations_by_year
        )
        write(f"By year: {', '.join(years)}", dim=True)
    for citing in shown.citing:
        name = f"{title_of(citing.title)}, {day(citing.date)}  [{citing.id}]"
        write(name + _treated(citing), 4, lead="- ", bold=True)
        listing.print_warnings(citing.warnings, 4)
        listing.print_passage(citing.passage)
    if rest := shown.cited_by[(seen := shown.offset + len(shown.citing)) :]:
        write(f"Also {some(rest)}. For their passages, add --offset {seen}.", 4)
    write()
    if not shown.warnings:
        write("Adverse treatment: none found in this collection, which may be incomplete.")
    listing.print_scope(shown.scope)


def _treated(case: CitedCase | CitingCase) -> str:
    if not case.treatment:
        return ""
    return f": {treated(case.treatment, case.partly)}" + " (reported)" * case.reported


def _print_standing(shown: ShownProvision) -> None:
    if shown.replaced:
        write("This Act was replaced on 1 July 2024.", fg="yellow")
    grave = [note for note in shown.standing if note.kind != "amended"]
    listing.print_standing(grave)
    if not grave:
        write("Struck down, read down or repealed: none found in this collection.")
    if shown.discussions:
        write("Its validity is discussed here. Read these: any may uphold it.", fg="yellow")
    for note in shown.discussions:
        doubt = "A possible ruling: " * (note.kind == "possible")
        write(f"{doubt}{listing.source_of(note)}  [{note.by}]", 2)
        write(note.quote, 4, lead="> ")
    if earlier := shown.earlier_heading:
        write(
            f'Until {day(earlier.until)} its subject was "{earlier.heading}" (model-written). '
            "Judgments before that day concern the earlier section, and are listed last.",
            fg="yellow",
        )


def _print_texts(shown: ShownProvision) -> None:
    from nazeer.authorities.provision_texts import clause_of

    if shown.as_of:
        write(f"This edition states the law down to {day(shown.as_of)}.", dim=True)
    elif shown.text:
        write("This text is undated, and may lack later amendments.", dim=True)
    if shown.cut_off:
        write("This text is cut short: it is not the whole provision.", fg="yellow")
    if shown.other_texts:
        write("The stored texts differ. That in force at the time usually governs.", fg="yellow")
    if shown.clause and shown.text:
        whole = f"For the whole section, run: nazeer show {shown.id}"
        lacking = f"{shown.clause} was not found in this text. The whole section follows."
        write(whole if shown.clause_text else lacking, dim=bool(shown.clause_text))
    _print_lines(shown.clause_text or shown.text or "")
    amendments = [note for note in shown.standing if note.kind == "amended"]
    if notes := shown.history or [note.quote for note in amendments]:
        write()
        source = shown.id if shown.history else amendments[0].by
        write(f"{'Amended. ' * bool(amendments)}Footnotes of {source}:", bold=True)
        for words in notes:
            write(words, 4, lead="- ")
    for other in shown.other_texts:
        dated = f", as of {day(other.as_of)}" if other.as_of else ""
        write()
        write(f"Another text ({other.relation}{dated}): nazeer show {other.id}", bold=True)
        if other.relation == "order unknown":
            _print_lines(clause_of(other.text, shown.clause) or other.text)


def _print_lines(text: str) -> None:
    for line in text.splitlines():
        write()
        write(line)


def _print_provision(shown: ShownProvision) -> None:
    write(
        f"{shown.title}  " + (f"[{shown.id}]" if shown.id else "(text not in the collection)"),
        bold=True,
    )
    if shown.identified:
        write("The Act and number were recognised from the heading.", dim=True)
    if shown.copies:
        write(f"Also in the collection as {some(shown.copies)}", dim=True)
    listing.print_counterparts(shown.corresponds_to)
    if shown.plain_words:
        write(f"In plain words (model-written): {shown.plain_words}")
    _print_standing(shown)
    _print_texts(shown)
    write()
    if shown.number:
        more = shown.counterpart_count
        others = f", of which {more:,} cite only its counterpart" if more else ""
        write(f"Cited in {count(shown.cited_count + more, 'judgment')}{others}.")
        write()
    listing.print_authorities(shown.authorities, "Leading cases")
    listing.print_cases(shown.cases)
    listing.print_scope(shown.scope)
