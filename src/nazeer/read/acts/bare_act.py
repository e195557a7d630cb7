"""A bare Act, in any format -> one Statute for each section or article."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from nazeer.errors import ReadError
from nazeer.law.acts import act_slug, acts_named, canonical_act, normal_number
from nazeer.read import formats
from nazeer.read.acts.detect import (
    is_plainly_an_act,
    named_act,
    one_act,
    printed_title,
    refuse_judgment,
    short_title,
)
from nazeer.read.acts.edition import edition_date
from nazeer.read.acts.rows import sections_in
from nazeer.read.acts.sections import Section, sections
from nazeer.read.judgment import from_pages
from nazeer.records import Statute, Task

_FEWEST_SECTIONS = 5
"""With fewer headings and no short title, a text is one provision that contains a list."""
_COVER = 4000
_MOST_NAMED = 30


def statute_id(act: str, number: str) -> str:
    """A readable id: "ipc-302", "ipc-498a", "cpc-order-9-rule-13"."""
    return "-".join([act_slug(act), *re.findall(r"\w+", normal_number(number)[0].lower())])


def is_provision(fields: dict[str, str], kind: Task | None) -> bool:
    """Whether the user, or else the metadata, says that a document is a statute."""
    if kind:
        return kind == "statutes"
    of_a_case = ("court", "date", "judges", "citations", "case_number")
    return "act" in fields and "number" in fields and fields.keys().isdisjoint(of_a_case)


def split_act(
    act: str | None,
    suffix: str,
    data: bytes,
    warn: Callable[[str], None] | None = None,
    stem: str = "",
) -> list[Statute]:
    """Its sections in order, or none if it has no numbers. A repeated number repeats its id.

    With no name given, the Act's own short title is taken, or else a listed Act that the file's
    `stem` names. A record's own Act overrides them all.
    `warn` is told of sections that its table of contents lists and that were not found.
    """
    found, cover = _sections(suffix, data)
    missing = [section.number for section in found if section.is_missing]
    found = [section for section in found if not section.is_missing]
    title = _own_title(found) or printed_title(cover)
    if not act:
        is_text = suffix in formats.SUFFIXES
        headed = sum(section.heading is not None for section in found)
        if is_text and (len(found) < 2 or (not title and headed < _FEWEST_SECTIONS)):
            return []
        if not (act := title or _named_by_file(stem)):
            raise ReadError(
                "this is a bare Act that does not name itself; add it alone, with its name and "
                'year, as in: --act "Limitation Act, 1963"'
            )
    names_itself = found and normal_number(found[0].number)[0] == "1" and not found[0].act
    usual = named_act(act, title if names_itself else None)
    as_of = edition_date(cover, (note for section in found for note in section.history))
    statutes = []
    for section in found:
        own = (one_act(act, section.act) or canonical_act(section.act)) if section.act else usual
        number = normal_number(section.number)[0]
        statute = Statute(statute_id(own, number), section.text, section.heading, own, number)
        statutes.append(replace(statute, history=section.history, as_of=as_of))
    if missing and statutes and warn:
        listed = ", ".join(missing[:_MOST_NAMED]) + (" ..." if missing[_MOST_NAMED:] else "")
        warn(
            f"{len(missing)} of the sections in its table of contents could not be found "
            f"({listed}). The rest of the Act was added; look for them in the section before"
        )
    return statutes


def _own_title(found: list[Section]) -> str | None:
    """Old Acts and the Constitution give their short title near the end."""
    titled = (each for each in found if "short title" in (each.heading or "").lower())
    return next(filter(None, (short_title(each.text) for each in (*found[:1], *titled))), None)


def _named_by_file(stem: str) -> str | None:
    """Only where it can mean one Act: "mva" could be that of 1939 or of 1988."""
    acts = acts_named(re.sub(r"[\s_-]+|(?<=[a-z])(?=\d{4})", " ", stem))
    return acts[0].title if len(acts) == 1 else None


def _sections(suffix: str, data: bytes) -> tuple[list[Section], str]:
    """With the text at the head of the Act."""
    if suffix == ".pdf":
        return _sections_of_pdf(data)
    if suffix in formats.SUFFIXES:
        text = formats.extract(suffix, data)
        return sections(text.split("\f")), text[:_COVER]
    return sections_in(suffix, data), ""


def _sections_of_pdf(data: bytes) -> tuple[list[Section], str]:
    from nazeer.read.acts.margins import pages_with_headings
    from nazeer.read.pdf import pages

    def headed(found: list[Section]) -> int:
        return sum(section.heading is not None and not section.is_missing for section in found)

    printed = pages(data)
    cover = "\n".join(printed[:3])[:_COVER]
    if not is_plainly_an_act("\n".join(printed)):
        refuse_judgment(from_pages("", printed).header)
    plain = sections(printed)
    if headed(plain) >= 0.9 * sum(not each.number.startswith("Schedule") for each in plain):
        return plain, cover
    return max(plain, sections(pages_with_headings(data)), key=headed), cover
