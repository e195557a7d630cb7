"""How many sections of India Code's PDFs are read with the right text, with no options given.

    python benchmarks/acts.py FOLDER [--all] [--errors]

The reader sees only characters. The answers come from the type: a section starts at a bold
heading whose number is in the table of contents, and footnotes lie below the rule. A section
is right if its words match but for 2%, or for 3 words in a short one. Every fourth file, from the
third, was set aside while the reader was written; --all scores the others too.
"""

import argparse
import ctypes
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as raw

from nazeer.errors import ReadError
from nazeer.read.documents import read_source
from nazeer.read.sources.walk import walk
from nazeer.records import Statute

NUMBER = re.compile(r"(?:\d*\W*\[)*\W*(\d{1,3}(?:[- ]?[A-Z]{1,3}){0,2}) ?\.(?!\d+\W)\W*")
END = re.compile(r"[\W\d]*(?:(?:THE )?(?:[A-Z]+ )?SCHEDULE\b|APPENDIX|STATEMENT OF OBJ)")


class Line(NamedTuple):
    text: str
    size: float
    y: float
    is_bold: bool
    is_title: bool


def lines_of(page: pypdfium2.PdfPage) -> Iterator[Line]:
    font, matrix = ctypes.create_string_buffer(200), raw.FS_MATRIX()
    text = page.get_textpage()
    for line in re.finditer(r"[^\r\n]+", text.get_text_range()):
        if word := re.search(r"[A-Za-z](?=[a-z])|[A-Z](?=[A-Z]{3})", line[0]):
            at = raw.FPDFText_GetCharIndexFromTextIndex(text, line.start() + word.start())
            left, y, _, _ = text.get_charbox(at, loose=True)
            raw.FPDFText_GetFontInfo(text, at, font, len(font), None)
            raw.FPDFText_GetMatrix(text, at, matrix)
            size = raw.FPDFText_GetFontSize(text, at) * matrix.a
            is_title = left > page.get_width() / 4 or b"Italic" in font.value or line[0].isupper()
            is_bold = b"Bold" in font.value or raw.FPDFText_GetFontWeight(text, at) >= 700
            yield Line(line[0].strip(), size, y, is_bold, is_title)


def enacted_lines(path: Path) -> Iterator[Line]:
    """Without footnotes: those below a page's short rule, or from a numbered line in small type."""
    pages = [(page, list(lines_of(page))) for page in pypdfium2.PdfDocument(path)]
    sizes = [x.size for _, lines in pages for x in lines if x.is_bold and NUMBER.match(x.text)]
    heads = Counter(line.text for _, lines in pages for line in lines[:2] if line.is_title)
    has_begun = False
    for page, lines in pages if len(sizes) > 2 else ():
        small = sorted(sizes)[len(sizes) // 2] * 0.88
        # The contents may be in small type too.
        has_begun = has_begun or any(x.is_bold and NUMBER.match(x.text) for x in lines)
        plain = [x for x in lines if has_begun and x.size < small and not x.is_bold]
        feet = [line.y + 2 for line in plain if re.match(r"\d\d? ?\. ?\w", line.text)]
        for drawn in page.get_objects([raw.FPDF_PAGEOBJ_PATH]):
            left, bottom, right, top = drawn.get_bounds()
            if top - bottom < 3 and 140 < right - left < 148 and left < page.get_width() / 4:
                feet = [top]
        body = [line for line in lines[:2] if heads[line.text] < 6] + lines[2:]
        yield from (line for line in body if line.y > max(feet, default=0))


def answers(path: Path) -> dict[str, list[Line]]:
    lines = list(enacted_lines(path))
    listed: set[str] = set()
    found: dict[str, list[Line]] = {}
    current: list[Line] = []
    for line, after in pairwise([*lines, *lines[-1:]]):
        match = NUMBER.match(line.text)
        number = re.sub(r"\W", "", match[1]) if match else ""
        if found and END.match(line.text) and len(found) > len(listed) * 0.8:
            break
        is_gone = re.search(r"(?i)\[.*\b(?:rep\b|repealed|omitted)", line.text + after.text)
        is_start = line.is_bold or (found and is_gone)
        is_new = number and number not in found and (number in listed or not listed)
        if is_new and is_start and (found or number == "1"):
            current = found[number] = []
        elif number and not found:
            listed.add(number)
        current.append(line)
    # Where headings are not in bold, the type gives no answers.
    return found if len(found) * 2 > len(listed) else {}


def words(text: str) -> Counter[str]:
    return Counter(re.findall(r"[a-z]{3,}", re.sub(r"[\ufffe-]\s*", "", text.lower())))


def is_right(lines: list[Line], statute: Statute | None) -> bool:
    # A chapter's title is no part of the section above it. Other centred lines may be.
    titles = (at for at, line in enumerate(lines) if re.match(r"\W*(CHAPTER|PART) ", line.text))
    lines = lines[: next((at for at in titles if len(lines) - at < 9), None)]
    end = len(lines)
    while end > 1 and lines[end - 1].is_title:
        end -= 1
    wanted = words("\n".join(line.text for line in lines[:end]))
    allowed = words("\n".join(line.text for line in lines))
    got = words(f"{statute.heading or ''} {statute.text}" if statute else "")
    wrong = (wanted - got).total() + (got - allowed).total()
    return statute is not None and wrong <= max(wanted.total() * 0.02, 3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--all", action="store_true")
    parser.add_argument("--errors", action="store_true")
    options = parser.parse_args()
    paths = sorted(options.folder.glob("*.pdf"))
    right = total = 0
    for path in paths if options.all else paths[2::4]:
        warnings: list[str] = []
        try:
            documents = read_source(next(iter(walk([path]))), warnings.append)
        except ReadError as error:
            documents, warnings = [], [str(error)]
        read = {each.number: each for each in reversed(documents) if isinstance(each, Statute)}
        wanted = answers(path)
        wrong = [each for each, lines in wanted.items() if not is_right(lines, read.get(each))]
        right, total = right + len(wanted) - len(wrong), total + len(wanted)
        score = f"{len(wanted) - len(wrong)}/{len(wanted)}" if wanted else "not scored"
        print(path.stem, f"{len(read)} read", score, *warnings, *(wrong if options.errors else ()))
    print(f"{right} of {total} sections right ({right / max(total, 1):.1%})")


if __name__ == "__main__":
    main()
