"""Raw text in any layout -> a judgment: clean text, its header, and where the body starts."""

from nazeer.read import footnotes, law_report, report_pages
from nazeer.read.headers.parse import read_header
from nazeer.read.outcome import with_outcome
from nazeer.read.page_headers import (
    has_page_headers,
    is_from_kanoon,
    pages_of,
    without_page_headers,
    without_stamps,
)
from nazeer.read.reflow import has_long_lines, is_wrapped, reflow
from nazeer.records import Judgment
from nazeer.text.characters import plain_characters


def read_judgment(id: str, text: str) -> Judgment:
    """Text with a paragraph on each line is kept as it is; a PDF's raw text is rebuilt."""
    text = plain_characters(text)
    if not has_long_lines(text, 0) and has_page_headers(text):
        return from_pages(id, pages_of(text))
    header, body = read_header(text)
    if is_wrapped(text, body):
        text = text[:body] + reflow(without_stamps(text[body:]))
    return Judgment(id, text, with_outcome(header, text, body), body, report_pages.marked(text))


def from_pages(id: str, pages: list[str]) -> Judgment:
    """A judgment from a PDF's pages. The header is not reflowed, as its lines part its fields."""
    report = law_report.read(pages)
    bare = report.pages if report else without_page_headers(pages)
    turns: list[report_pages.Turn] = []
    if is_from_kanoon(pages) or any("JUDIS.NIC" in page for page in pages[:1]):
        bare[0], turns = report_pages.lift(bare[0])
    # Indian Kanoon sets the text afresh, so its pages have no notes at their feet.
    bare, notes = (bare, []) if is_from_kanoon(pages) else footnotes.lift(bare)
    if report and report.first_page:
        turns = report_pages.numbered(bare, report.first_page)
    text = "\n".join(filter(None, bare))
    header, body = read_header(text)
    text = footnotes.set_down(text[:body] + reflow(text[body:]), notes, body)
    header = with_outcome(header, text, body)
    located = report_pages.located(turns, text, sum(len(note.text) for note in notes))
    return Judgment(id, text, header, body, located or report_pages.marked(text))
