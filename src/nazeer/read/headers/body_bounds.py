"""The two edges of a judgment's reasons: the words that open them, and the signatures below."""

import re
from datetime import date

from nazeer.read.headers.fields import DATE, Found, date_in, is_date, only_citations
from nazeer.read.headers.judges import names_in

_HEADING = (
    r"(?:(?:ORAL|COMMON|FINAL|CAV|C\.A\.V\.|Oral|Common)\s){0,2}"
    r"(?:J ?U ?D ?G ?(?:E ?)?M ?E ?N ?T"
    r"|A ?W ?A ?R ?D(?=\W{0,4}(?:\n|$))|P\. ?C(?=\.?[ :.-]{0,4}(?:\n|$|\(| ?(?i:per)\b))"
    r"|(?!ORDER [\dIVXL]{1,7}[ ,])O ?R ?D ?E ?R"
    r"|(?i:judge?ment|order)(?=\W{0,4}(?:\n|$|(?<=\()(?i:per)\b)))\b"
    r"(?:\s?(?:/|&|AND)\s?ORDER(?: OF THE SUPREME COURT)?| / Order of the Supreme Court)?"
    r"(?: ?\((?i:oral|cav|open court)\))?"
)
HEADING = re.compile(rf"[\W_]{{0,6}}{_HEADING}(?:[ :.*_−-]{{1,6}}|(?=\n)|$)")
DELIVERED = re.compile(
    r"(?i)the\s(?:following\s)?(?:judge?ments?|order)\s(?:of\sthe\scourt\s)?(?:was|were|is)\s"
    r"(?:(?:delivered|pronounced|passed)(?:\sby)?|as\sfollows?)[ :.-]{0,4}"
)
_REPORTABLE = re.compile(r"(?i)\(?(?:non-?)?reportable\)? *(?=\n)")
_WORD = r"[A-Z][A-Za-z'’`-]{0,24}"
_AUTHOR = re.compile(
    rf"(?:\(\w{{2,3}}\.\) )?(?:[(\[] ?)?(?:(?i:per)\W{{1,3}})?"
    rf"((?:{_WORD}(?:\.\s{{0,2}}|\s{{1,2}})){{0,7}}{_WORD})"
    r"(?:\s?[,.]\s{0,2}|\s)(?:A?C\.?\s?J\.?(?:I\b\.?)?|JJ?\b\.?)(?![A-Za-z]| [A-Z]\.)"
    r"(?: ?\((?i:oral|open court)\))?[)\]]?[ :.,—–-]{0,5}"
)
_OWN_CITATIONS = re.compile(
    r"(?:(?i:(?:equivalent |neutral )?citations?): ?|(?=[(\[]?\d{4}\b|AIR ))([^\n]{8,200})(?<!\.)\n"
)
_NOT_A_NAME = re.compile(r"(?:In|As|The|See|Heard|Mr|Shri)\b")
_SPACE = re.compile(r"\s{0,200}")
_SIGNED_ABOVE = re.compile(
    r"\n ?[(\[]([A-Z][^\n()\[\]]{3,50})[)\]]\s{1,4}(?:JUDGE|Judge|CHIEF JUSTICE)"
)
_SIGNED_BELOW = re.compile(
    r"(?:\.?I)?\b(?:[^()\[\]…]{0,24}[(\[]([^()\[\]]{4,50})[)\]]"
    r"|[.\s]{1,4}([A-Z](?:[A-Z\xa0 ]|\.(?!\.)){4,40})[)\]]?[ ]?\n)"
)
_RULED = re.compile(r"(?:…|(?:\.\s?){3}|__)[.,\s]{0,4}(?:C\.?\s?)?$")
_PLACE_AND_DATE = re.compile(
    rf"(?:new\s?delhi|\bdated?|(?:J\.|JUDGE|[)\]])(?=\s))\W{{0,8}}(?:(?:dt|dated?|the)\W{{1,4}})?"
    rf"({DATE})",
    re.I,
)
_SIGNATURE = re.compile(r"[.…_,] ?(?:C\.?J\.?I?|J)\b|JUDGE\b|[Ss]d/-")
_SIGNING_LINE = re.compile(r"J(?![A-HK-Za-z])(?:(?<=[….\s_,]J)|(?<=[….\s_,]CJ))")
_TAIL = 700
_ANNEXED = 30_000
"""Notes and schedules below the signatures are seldom longer than this."""


def skip_opening(text: str, found: Found) -> None:
    """Move the header's end past "JUDGMENT", "The Judgment was delivered by" and "Alpha, J."."""
    author = None
    for _ in range(8):
        at = _after_space(text, found.end)
        match = HEADING.match(text, at) or DELIVERED.match(text, at) or _REPORTABLE.match(text, at)
        if match:
            found.end = match.end()
            _take_citations(text, found)
            line = text[found.end : found.end + 200].partition("\n")[0]
            if match.re is DELIVERED and _only_names(line):
                author = line
                found.end += len(line)
        elif not author and (match := _AUTHOR.match(text, at)) and not _NOT_A_NAME.match(match[1]):
            found.end, author = match.end(), match[1]
        elif not found.citations and (match := _OWN_CITATIONS.match(text, at)):
            found.citations += only_citations(match[1])
            if not found.citations:
                break
            found.end = match.end()
        else:
            break
    found.end = _after_space(text, found.end)
    if author:
        found.authors += names_in(author)


def signed_on(text: str, body: int) -> date | None:
    """The date under the judges' signatures."""
    end = _end_of_reasons(text, body)
    tail = text[max(body, end - _TAIL) : end]
    if signature := _SIGNATURE.search(tail):
        # Other dates may follow, in footnotes; dates above the signatures are the reasons' own.
        for match in _PLACE_AND_DATE.finditer(tail, signature.start()):
            if _SIGNATURE.search(tail, max(match.start() - 150, 0), match.end()):
                return date_in(match[1])
    alone = [line for line in tail.split("\n")[-6:] if is_date(line.strip())]
    return date_in(alone[-1]) if alone else None


def signed_by(text: str, body: int) -> list[str]:
    """Every judge who signs, under any of the opinions."""
    below = (_SIGNED_BELOW.match(text, end) for end in _signing_lines(text, body))
    signed = [name[1] or name[2] for name in below if name]
    signed = signed or _SIGNED_ABOVE.findall(text, max(body, len(text) - 2 * _TAIL))
    return [name for each in signed for name in names_in(each)]


def end_of_order(text: str, body: int) -> int:
    """Where the court's order ends: above the most signatures, or else with the text."""
    blocks: list[list[int]] = []
    for end in _signing_lines(text, body):
        if _SIGNED_BELOW.match(text, end):
            if not blocks or end - blocks[-1][-1] > 250:
                blocks.append([])
            blocks[-1].append(end)
    return max(reversed(blocks), key=len)[0] if blocks else len(text)


def _signing_lines(text: str, start: int) -> list[int]:
    """The offset after the "J" of each "......J."."""
    ends = (line.end() for line in _SIGNING_LINE.finditer(text, start))
    return [end for end in ends if _RULED.search(text, max(end - 14, start), end - 1)]


def _end_of_reasons(text: str, body: int) -> int:
    """Where the reasons end, before any footnotes, schedules or record of proceedings."""
    ends = _signing_lines(text, max(body, len(text) - _ANNEXED))
    return min(ends[-1] + 250, len(text)) if ends else len(text)


def _take_citations(text: str, found: Found) -> None:
    """Reads the citations that JUDIS prints between "JUDGMENT" and the author's name."""
    at = found.end
    if text[at : at + 4].isdigit() and (delivered := DELIVERED.search(text, at, at + 200)):
        citations = only_citations(text[at : delivered.start()])
        if citations:
            found.citations += citations
            found.end = delivered.start()


def _only_names(line: str) -> bool:
    """Whether the rest of the line is a whole name; a wrapped one has yet to reach its "J."."""
    plain = any(word.islower() and word != "and" for word in line.split())
    whole = line.rstrip(" .:-").endswith("J") or "ustice" in line or not line.isupper()
    return 3 < len(line) < 200 and whole and not plain and not re.search(r"\d", line)


def _after_space(text: str, at: int) -> int:
    space = _SPACE.match(text, at)
    return space.end() if space else at
