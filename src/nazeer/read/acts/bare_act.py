"""A bare Act, in any format -> one Statute for each section or article."""

import re
from itertools import pairwise

from nazeer.errors import ReadError
from nazeer.law.acts import act_slug, canonical_act, normal_number
from nazeer.read import formats
from nazeer.read.acts.detect import named_act, one_act, refuse_judgment, short_title
from nazeer.read.acts.rows import sections_in
from nazeer.read.acts.sections import Section, sections
from nazeer.read.judgment import from_pages
from nazeer.read.page_headers import without_page_headers
from nazeer.records import Statute, Task

_FEWEST_SECTIONS = 5
"""With fewer headings and no short title, a text is one provision that contains a list."""


def statute_id(act: str, number: str) -> str:
    """A readable id: "ipc-302", "ipc-498a", "cpc-order-9-rule-13"."""
    return "-".join([act_slug(act), *re.findall(r"\w+", normal_number(number)[0].lower())])


def is_provision(fields: dict[str, str], kind: Task | None) -> bool:
    """Whether the user, or else the metadata, says that a document is a statute."""
    if kind:
        return kind == "statutes"
    of_a_case = ("court", "date", "judges", "citations", "case_number")
    return "act" in fields and "number" in fields and fields.keys().isdisjoint(of_a_case)


def split_act(act: str | None, suffix: str, data: bytes) -> list[Statute]:
    """Its sections in order, or none if it has no numbers. A repeated number repeats its id.

    With no name given, the Act's own short title is taken. A record's own Act overrides both.
    """
    found = _sections(suffix, data)
    title = short_title(found[0].text) if found else None
    if not act:
        if len(found) < 2:
            return []
        if not title:
            if sum(section.heading is not None for section in found) < _FEWEST_SECTIONS:
                return []
            raise ReadError("this is a bare Act that does not name itself; give --act NAME")
        act = title
    names_itself = found and normal_number(found[0].number)[0] == "1" and not found[0].act
    usual = named_act(act, title if names_itself else None)
    statutes = []
    for section in found:
        own = (one_act(act, section.act) or canonical_act(section.act)) if section.act else usual
        number = normal_number(section.number)[0]
        statutes.append(
            Statute(statute_id(own, number), section.text, section.heading, own, number)
        )
    return statutes


def _sections(suffix: str, data: bytes) -> list[Section]:

    if suffix == ".pdf":
        return _sections_of_pdf(data)
    if suffix in formats.SUFFIXES:
        return sections(_bare(formats.extract(suffix, data).split("\f")))

    return sections_in(suffix, data)


def _sections_of_pdf(data: bytes) -> list[Section]:
    from nazeer.read.acts.margins import pages_with_headings
    from nazeer.read.pdf import pages

    def headed(found: list[Section]) -> int:
        return sum(section.heading is not None for section in found)

    printed = pages(data)
    refuse_judgment(from_pages("", printed).header)
    plain = sections(_bare(printed))
    if headed(plain) >= 0.9 * len(plain):
        return plain
    return max(plain, sections(_bare(pages_with_headings(data))), key=headed)


def _bare(pages: list[str]) -> list[str]:

    bare = without_page_headers(pages) if len(pages) > 1 else pages
    # A number alone on a line is a page's or a footnote's, wherever the PDF has put it.
    alone = re.compile(r"(?m)^ *(\d{1,4}) *$")
    numbers = [int(number) for number in alone.findall(pages[0])] if pages else []
    is_paged = len(pages) > 1 or sum(b - a == 1 for a, b in pairwise(numbers)) > 10
    return [alone.sub("", page) for page in bare] if is_paged else bare
