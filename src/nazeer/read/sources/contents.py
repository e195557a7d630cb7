"""What one open file holds: itself, its members or its records, each as a Source."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import IO, TYPE_CHECKING

from msgspec.structs import replace

from nazeer.errors import ReadError
from nazeer.read import formats, limits
from nazeer.read.sources import bulk, records
from nazeer.read.sources.options import Options, distinct_key
from nazeer.read.sources.record_sources import sources_of_records
from nazeer.read.sources.source import Source
from nazeer.read.text import read_whole
from nazeer.records import Skipped

if TYPE_CHECKING:
    from nazeer.read.sources.archives import Unpacker

_ARCHIVES = (".zip", ".tar")
_COMPRESSED = (".gz", ".bz2", ".xz", ".zst")
_SHORT_FORMS = {".tgz": ".gz", ".tbz": ".bz2", ".tbz2": ".bz2", ".txz": ".xz", ".tzst": ".zst"}
_CLUTTER = frozenset({"__macosx", "thumbs.db", "desktop.ini", "$recycle.bin", "icon\r"})
_ADVICE = {".doc": "save it as DOCX or PDF"}
_ADVICE[".xlsx"] = "give a table of titles and dates as --metadata, or save texts as 'CSV UTF-8'"
_ADVICE |= dict.fromkeys((".xls", ".ods"), "save it as 'CSV UTF-8'")
_ADVICE |= dict.fromkeys((".rar", ".7z"), "unpack it first")
_ADVICE |= dict.fromkeys((".jpg", ".jpeg", ".png", ".tif", ".tiff"), "save a scan as PDF")


def sources_in(
    name: str, key: str, opened_file: IO[bytes], options: Options
) -> Iterator[Source | Skipped]:
    """Everything in a binary file, which need not be local or able to seek.

    The name gives its format and its id, and every key begins with `key`.
    """
    from nazeer.read.sources.archives import ExpansionError, Unpacker

    unpacker = Unpacker(opened_file)
    try:
        yield from _inside(name, key, unpacker.outermost, options, unpacker, 0)
    except ExpansionError as error:
        yield Skipped(key, str(error))


def split_name(name: str) -> tuple[str, str]:
    """A file's stem, and its suffix in lower case."""
    stem, dot, suffix = name.rpartition("/")[2].rpartition(".")
    if not stem:
        return dot + suffix, ""
    if (suffix := dot + suffix.lower()) in _SHORT_FORMS:
        return f"{stem}.tar", _SHORT_FORMS[suffix]
    return stem, suffix


def check_format(suffix: str) -> None:
    known = (formats.SUFFIXES, records.SUFFIXES, _ARCHIVES, _COMPRESSED)
    if not any(suffix in each for each in known):
        named = f"{suffix} files" if re.fullmatch(r"\.\w{1,10}", suffix) else "files with no suffix"
        advice = _ADVICE.get(suffix, "use PDF, DOCX, HTML, .txt, JSON, CSV, Parquet, zip or tar")
        raise ReadError(f"{named} are not supported; {advice}")


def is_clutter(name: str) -> bool:
    """Whether a file or folder is hidden, or was left by a program rather than a person."""
    return (name.startswith((".", "~$")) and name not in (".", "..")) or name.lower() in _CLUTTER


def is_side_file(path: str) -> bool:
    """Whether it only accompanies a data set's documents, as BEIR's queries and labels do."""
    beir = r"[/\\](?:queries|qrels)(?:[/\\][^/\\]*)?\.(?:jsonl|tsv|parquet)(?:\.\w+)?$"
    return (("queries" in path or "qrels" in path) and bool(re.search(beir, path))) or (
        bulk.is_side_file(path)
    )


def printable(name: str) -> str:
    """A file's name may hold bytes that are not text, which could not be stored or shown."""
    return name if name.isascii() else name.encode(errors="backslashreplace").decode()


def _inside(
    name: str, key: str, opened: IO[bytes], options: Options, unpacker: "Unpacker", depth: int
) -> Iterator[Source | Skipped]:
    stem, suffix = split_name(name)
    try:
        check_format(suffix)
        if options.is_whole(suffix):
            yield options.source(key, stem, suffix, read_whole(opened, limits.size_limit(suffix)))
        elif suffix in records.SUFFIXES:
            yield from sources_of_records(stem, key, records.records(suffix, opened), options)
        elif depth >= limits.NESTING:
            raise ReadError(f"archives are nested over the limit of {limits.NESTING} deep")
        elif suffix in _COMPRESSED:
            inner = unpacker.decompress(suffix, opened)
            yield from _inside(stem, key, inner, options, unpacker, depth + 1)
        else:
            yield from _members(suffix, key, opened, options, unpacker, depth + 1)
    except ReadError as error:
        yield Skipped(key, str(error))


def _members(
    suffix: str, key: str, opened: IO[bytes], options: Options, unpacker: "Unpacker", depth: int
) -> Iterator[Source | Skipped]:
    seen: Counter[str] = Counter()
    listings = bulk.PackedListings()
    for member in unpacker.members(suffix, opened, bulk.is_listing_file):
        parts = [part for part in re.split(r"[/\\]", member.name) if part not in ("", ".")]
        name = printable("/".join(parts))
        if any(map(is_clutter, parts)):
            continue
        if is_side_file(f"/{name}"):
            try:
                if bulk.is_listing_file(name):
                    listings.keep(name, member.open())
            except ReadError as error:
                yield Skipped(f"{key}!/{name}", str(error))
            continue
        inner_key = distinct_key(key, f"!/{name}", seen)
        inner_suffix = split_name(name)[1]
        try:
            if options.is_whole(inner_suffix) and member.size > limits.size_limit(inner_suffix):
                raise limits.too_large(limits.size_limit(inner_suffix))
            inner = member.open()
        except ReadError as error:
            yield Skipped(inner_key, str(error))
        else:
            listed = replace(options, listing=listings.about(name) or options.listing)
            yield from _inside(name, inner_key, inner, listed, unpacker, depth)
    if not seen:
        raise ReadError("the archive holds no documents")
