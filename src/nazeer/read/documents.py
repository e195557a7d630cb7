"""A Source -> its judgment or statutes. This is the work that is done in parallel."""

import re
from collections.abc import Callable
from datetime import date
from typing import Any

from msgspec.structs import replace

from nazeer.cite.cases.reporters import find_citations
from nazeer.errors import ReadError
from nazeer.law.acts import canonical_act, normal_number
from nazeer.law.courts import SUPREME_COURT, canonical_court
from nazeer.read import formats, limits, screening
from nazeer.read.acts import bare_act, detect
from nazeer.read.headers.bench import bench_of
from nazeer.read.headers.judges import names_listed
from nazeer.read.headers.parse import read_header
from nazeer.read.judgment import read_judgment
from nazeer.read.outcome import with_outcome
from nazeer.read.report_pages import marked
from nazeer.read.sources.source import SOME_JUDGES, Source
from nazeer.read.text import read_bytes
from nazeer.records import Document, Header, Judgment, Statute

_TITLED = r"(?i)\s*title[ \t]*:(?P<heading>.*(?:\n.*){0,3}?)\n\s*desc(?:ription)?[ \t]*:"
_UNSUPPORTED = (".doc", ".pages", ".eml", ".msg", ".webarchive", ".xls", ".xlsx", ".ods")


def read_source(source: Source, warn: Callable[[str], None] | None = None) -> list[Document]:
    """Raises ReadError, whose message is the cause without the source's name.

    `warn` is told of any part that could not be read, when the rest could, or was in doubt.
    """
    if source.stored:
        return [read_again(source.stored, source.fields)]
    if source.doubt and warn:
        warn(source.doubt)
    data = source.data
    if data is None:
        data = read_bytes(source.path or source.key, limits.size_limit(source.suffix))
    if not data:
        raise ReadError("the file is empty")
    is_one = source.is_record or "number" in source.fields
    is_printed_act = source.act and source.suffix == ".pdf" and not is_one
    if is_printed_act or source.suffix not in formats.SUFFIXES:
        return _sections(source, data, warn)
    printed = None
    if source.suffix == ".pdf":
        from nazeer.read import pdf

        # Reading an Act as a judgment first would take as long again, and can lose its cover.
        may_be_an_act = source.kind != "cases" and not is_one
        pages = pdf.pages(data, unless=detect.printed_title if may_be_an_act else None)
        if not pages and may_be_an_act and (found := _sections(source, data, warn)):
            return found
        printed = formats.printed_judgment(pages or pdf.pages(data))
    text = printed.text if printed else formats.extract(source.suffix, data)
    if source.kind != "cases" and (titled := re.match(_TITLED, text[:2000])):
        return [_statute(source, text[titled.end() :], titled["heading"])]
    if bare_act.is_provision(source.fields, source.kind):
        if source.kind and not detect.is_plainly_an_act(text):
            detect.refuse_judgment(read_judgment("", text).header)
        return (not is_one and _sections(source, data, warn)) or [_statute(source, text, "")]
    judgment = _judgment(source, printed or read_judgment("", text))
    if source.kind:
        return [judgment]
    if is_one:
        screening.screen_record(judgment, source.fields)
        return [judgment]
    if not detect.is_plainly_an_act(text) and (
        detect.has_cause_title(judgment.header) or not detect.is_an_act(text)
    ):
        screening.screen_file(judgment)
        return [judgment]
    if not (sections := _sections(source, data, warn)):
        raise ReadError(detect.UNCLEAR)
    return sections


def read_again(document: Document, fields: dict[str, str]) -> Document:
    """A stored document with its header parsed afresh, and then overridden by these fields."""
    if isinstance(document, Judgment):
        text, number = document.text, document.header.case_number
        header, body = read_header(text)
        if not header.case_number and number and number in text:
            # It was found by line breaks that the stored text no longer has.
            header = replace(header, case_number=number)
        if "title" in fields and text.startswith(f"{fields['title']}\n"):
            body = max(body, len(fields["title"]) + 1)
        header, pages = with_outcome(header, text, body), document.pages or marked(text)
        document = replace(document, header=header, body=body, pages=pages)
    return with_fields(document, fields)


def with_fields(document: Document, fields: dict[str, str]) -> Document:
    """The document, with what the user supplied in place of what was parsed."""
    if isinstance(document, Judgment):
        return _described(document, fields)
    if document.identified and not fields.keys().isdisjoint(("act", "number")):
        document = replace(document, identified=False)
    act, number = fields.get("act", document.act), fields.get("number", document.number)
    return replace(
        document,
        heading=fields.get("title", document.heading) or None,
        act=act if "act" not in fields else canonical_act(act) if act else None,
        number=number if "number" not in fields else normal_number(number)[0] if number else None,
    )


def text_of(name: str, data: bytes) -> str:
    """The text of a draft or a situation. A name with no known suffix is taken for plain text."""
    suffix = f".{name.rpartition('.')[2].lower()}"
    if suffix in _UNSUPPORTED:
        raise ReadError(f"{name}: {suffix} files are not supported; save it as DOCX or PDF")
    suffix = suffix if suffix in formats.SUFFIXES else ".txt"
    try:
        if len(data) > limits.size_limit(suffix):
            raise limits.too_large(limits.size_limit(suffix))
        return formats.extract(suffix, data, indented=True)
    except ReadError as error:
        raise ReadError(f"{name}: {error}") from error


def _sections(source: Source, data: bytes, warn: Callable[[str], None] | None) -> list[Document]:
    act = source.fields.get("act", source.act)
    found = bare_act.split_act(act, source.suffix, data, warn, source.id)
    if source.act and not found:
        raise ReadError(
            "no numbered sections were found, such as '302. Heading.—Text'; "
            "if it is one section, give its number with --metadata"
        )
    return [*found]


def _statute(source: Source, text: str, heading: str) -> Document:
    if not (text + heading).strip():
        raise ReadError("the title and the text are both empty")
    text = f"{text.strip()}\n{source.further}".strip()
    named = {"act": source.act or ""} | source.fields
    return with_fields(Statute(source.id, text, " ".join(heading.split())), named)


def _judgment(source: Source, judgment: Judgment) -> Judgment:
    judgment, text = replace(judgment, id=source.id), judgment.text
    title = source.fields.get("title")
    if source.is_record and title and not judgment.header.title and title not in text[:2000]:
        # A record's title is part of the document, as BEIR has it, and must be searchable.
        added = len(title) + 1
        judgment = replace(
            judgment,
            text=f"{title}\n{judgment.text}",
            body=judgment.body + added,
            pages=tuple((start + added, page) for start, page in judgment.pages),
        )
    return _described(judgment, source.fields)


def _described(judgment: Judgment, fields: dict[str, str]) -> Judgment:
    """The judgment, with metadata in place of what was parsed."""
    if not fields:
        return judgment
    said: dict[str, Any] = {
        name: fields[name] for name in ("title", "case_number") if name in fields
    }
    if "court" in fields:
        said["court"] = canonical_court(fields["court"])
    if "date" in fields:
        said["date"] = date.fromisoformat(fields["date"])
    if citations := _citations(fields.get("citations", "")):
        said["citations"] = citations
    return replace(judgment, header=_with_judges(replace(judgment.header, **said), fields))


def _with_judges(header: Header, fields: dict[str, str]) -> Header:
    """A list of judges replaces the parsed one, unless it is known to be partial."""
    given = names_listed(_items(fields.get("judges") or fields.get(SOME_JUDGES, "")))
    if not given:
        return header
    judges, size = bench_of([given], (), header.court, header.date)
    if not fields.get("judges"):
        judges = max(header.judges, judges, key=len)
        return replace(header, judges=judges)
    if size == 1 and header.court == SUPREME_COURT:
        # One name is usually the author's, and says nothing of the bench's size.
        size = header.bench if judges[0] in header.judges else None
    return replace(header, judges=judges, bench=size)


def _items(cell: str) -> list[str]:
    """The parts of "a; b", "a | b", or a list that a program printed as "['a', 'b']"."""
    if re.fullmatch(r"""\[(?:['"].*['"])?\]""", cell):
        cell = re.sub(r"""['"], ?['"]""", ";", cell[2:-2])
    return [item for part in re.split("[;|]", cell) if (item := part.strip())]


def _citations(cell: str) -> tuple[str, ...]:
    # One from a reporter that we do not know is still the user's word.
    found = (each for item in _items(cell) for each in find_citations(item) or [item])
    return tuple(dict.fromkeys(found))
