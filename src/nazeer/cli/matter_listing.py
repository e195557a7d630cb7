"""A matter, printed for a person at a terminal."""

from nazeer.cli import listing
from nazeer.cli.terminal import write
from nazeer.formatting import day, whose
from nazeer.matters.results import News, ShownItem, ShownMatter
from nazeer.memo.naming import cited, name_of, place_of, warning_of
from nazeer.text.titles import title_of


def print_matter(matter: ShownMatter) -> None:
    write(matter.name or "", bold=True)
    if matter.news:
        _print_news(matter.news)
    if matter.facts:
        listing.print_heading("Facts")
        write(matter.facts)
    if matter.searches:
        listing.print_heading("Searches")
    for number, each in enumerate(matter.searches, 1):
        words = each.text if len(each.text) <= 200 else f"{each.text[:200]}…"
        limits = "".join(f" [{name} {value}]" for name, value in each.filters.items())
        write("Exact: " * (each.kind == "exact") + words + limits, 4, lead=f"{number}. ")
    listing.print_heading("Shortlist" if matter.items else "The shortlist is empty")
    for number, item in enumerate(matter.items, 1):
        _print_item(number, item)


def _print_news(news: News) -> None:
    since = f"since it was last opened, on {day(news.since)}"
    if not news.treatments and not news.judgments:
        write(f"Nothing new was found in this collection {since}.")
        return
    listing.print_heading(f"New {since}")
    for each in news.treatments:
        words = f"{name_of(each.case)}: {warning_of(each.treatment)}: “{each.treatment.quote}”"
        write(words, 2, fg="red" if each.adverse else None)
    for case in news.judgments:
        fits = "Fits loosely" if case.fit == "loose" else "Fits"
        write(f"{fits}: {title_of(case.title)}, {day(case.date)} [{case.id}]", 2)


def _print_item(number: int, item: ShownItem) -> None:
    write(f"{cited(item.case) if item.case else item.name} [{item.id}]", 4, lead=f"{number}. ")
    if not item.case and not item.provision:
        write("The collection no longer has it.", 4, fg="yellow")
    elif item.case and not item.case.id:
        write("Its text is not in the collection.", 4)
    for warning in item.case.warnings if item.case else ():
        write(warning_of(warning), 4, fg="red")
    for at, each in enumerate(item.passages, 1):
        if passage := each.passage:
            place = cited(each.by, place_of(passage)) if each.by else place_of(passage)
            remarks = "; ".join(filter(None, [place, whose(passage.voice, passage.author)]))
        else:
            remarks = "no longer in the collection"
        write(f"“{each.chosen.text}”" + f" ({remarks})" * bool(remarks), 8, lead=f"({at}) ")
    if item.note:
        write(f"Note: {item.note}", 4)
