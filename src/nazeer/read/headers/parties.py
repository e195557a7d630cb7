"""The first party on each side of a cause title, and the marks that tell the sides apart."""

import re
from collections.abc import Sequence
from typing import Literal, TypeAlias

from nazeer.read.headers.fields import VERSUS, is_prose, joined
from nazeer.text import words
from nazeer.text.sentences import Span

Mark: TypeAlias = Literal["lead-in", "first role", "versus", "second role"]

_FIRST = r"appell?ant|petitioner|applicant|plaintiff|complainant|revisionist|claimant"
_SECOND = r"respondent|defendant|opp(?:osite|\.)[ ]?part(?:y|ie)|opponent|non-applicant|contemnor"
_ROLE = re.compile(
    rf"""(?<![a-z])                      # as in: ...Appellant(s) / Accused No. 2
    (?: (?P<first>{_FIRST}) | {_SECOND} | accused )
    (?: [ ]?[(\[]s[ ]?[)\]] | /?s )?
    (?: [ /(-]{{1,3}}
        (?:accused|state\b|nos?\b|in\b|[a-z]{{3,9}}(?:ant|ent|er|iff)s?\b|\d) .{{0,40}} )?
    [\s.:)-]{{0,5}}$""",
    re.I | re.VERBOSE,
)
_LABEL = re.compile(rf"(?i)(?:(?P<first>{_FIRST})|{_SECOND})(?:/?s|\(s ?\))? ?:")
_VERSUS = re.compile(
    rf"(?i)[\W_]{{0,12}}(?:{words.VERSUS}|v ?/ ?s|v ?e ?r ?s? ?[ue] ?s)[\W_]{{0,12}}|a ?n ?d ?:"
)
_SIDE_HEADING = re.compile(
    rf"(?i)b ?e ?t ?w ?e ?e ?n\W{{0,4}}|\W*(?:revi\w+ )?(?:{_FIRST}|(?P<second>{_SECOND}))"
    r"(?:[s( )]*(?:/[^:]{0,90})?:[ -]*|[s( )]*/[^:]{0,40} in .{0,50})"
)
_LEADER = re.compile(r"…|\.{2,}|_{2,}|-{2,}|:{2,}| \. ")
_ADDRESS = re.compile(
    r",?\s(?:[sdwrc]/o|son of|wife of|daughter of|aged?\b|resident of|residing|having its"
    r"|rep(?:resented|\.)? by|occ(?:upation)?\b|\d{1,2}[.)]\s?(?=[a-z]))",
    re.I,
)
_SERIAL = re.compile(r"^(?:[AR]-?)?\W{0,2}\d{1,2}(?:[.)\]]\s*|\s+(?=[A-Za-z]))")
_STYLE = re.compile(
    r"(?i)(?<![^\s.(])(?:(?:the|m/s|messrs|dr|mrs?|ms|smt|sh|s?h?ri|km|kum)\b\.? ?|[a-z](?:\. ?"
    r"| )){1,4}$"
    r"|\bm/$"
)
_FIRST_WORDS = re.compile(
    rf"(?i)(?!.*\b(?:vs?|v/s|versus|between|and|by|{_FIRST}|{_SECOND})s?\b)[a-z][a-z./ ]{{0,40}}"
)
_CARRIES_ON = re.compile(r"(?i)(?:under|of|on|for|its)\b")
_AFTER_HYPHEN = re.compile(r"-?\n(?<=\w-\n)[a-z][^\n,\d]*")
_WRAPPED = re.compile(r"\n([A-Z][A-Za-z]+(?: [A-Za-z]+){0,3})(?=,)")
_CAPITALS_FIRST = re.compile(r"([A-Z]{3,}) (?:[A-Z]{3,} )*(?=[A-Z][a-z])")
_LEAD_IN = re.compile(r"(?is).*?\nin re ?:(?:(?!\nv(?:ersu)?s\b).)*?\nin the matter of")
_ROLE_AFTER = re.compile(rf"(?i)\s(?:{_FIRST}|{_SECOND})(?:s?\b(?! *[a-z])| ?\(s)")
_NAME_ENDS = re.compile(
    rf"(?i){_LEADER.pattern}|(?:^|\s)[(\[.]?(?:{_FIRST}|{_SECOND}|accused\b|versus\b|v/?s\b"
    rf"|(?-i:v)\b|v\.?\n|through ?:)"
)
_PLACE = (
    r"(?:\d{3} ?\d{3}|\b(?:floor|road(?! tra)|street|marg|lane|plot|bldg|near|behind|opp|r/at"
    r"|taluka?|village|office at|(?<=, )dist(?:rict|t)?(?! [cjm]))\b)"
)
_NEXT_LINE = re.compile(
    rf"(?i)\n(?:\(?\d[.)\]]|an? (?:\w+ )?(?:company|limited|society|firm)\b"
    r"|[sdwrc]/o\b|(?:age|counsel|dated?|coram|present|before)\b"
    rf"|(?![^,\n]*\b(?:ltd|limited)\b).*{_PLACE})"
    rf"|,(?! ?\n)(?: ?(?:no\.? ?)?\d|[^,\n]*{_PLACE})"
)
"""The next party or field, or an address."""
_OTHERS = r"(?:(?:&|and)\s*(?:\w+\s)??(?:ors|others?|anr|another)\b\.?|etc\b\.?)"
_WITH_OTHERS = re.compile(rf"(?is)[^\d]{{0,120}}?{_OTHERS}(?:[\s,]*{_OTHERS})*")
_GOES_ON = re.compile(
    r"(?i)[^\n,\d\]}]{0,40}(?![^\n,\d\]}])(?:\n(?:[(&@]|(?:thr|by|and|of|alias|l\.?rs|ltd"
    r"|limited|pvt|private)\b)[^\n,\d]*)*"
)


def mark_in(line: str, *, in_prose: bool) -> Mark | None:
    """Whether the line opens a side, as "Between" and "versus" do, or has a party's role."""
    if _VERSUS.fullmatch(line):
        return "versus"
    if heading := _SIDE_HEADING.fullmatch(line):
        return "versus" if heading["second"] else "lead-in"
    role = _LABEL.match(line) or (len(line) <= 200 and _ROLE.search(line, max(len(line) - 70, 0)))
    if not role:
        return None
    name = line[: role.start()].rstrip()
    is_set_off = not name or _LEADER.search(f"{name[-4:]} ")
    if not is_set_off and (in_prose or is_prose(line) or role[0].islower()):
        return None
    return "first role" if role["first"] else "second role"


def title_of(text: str, first: Sequence[Span], second: Sequence[Span]) -> str | None:
    """From the names that were tagged on each side."""
    if not first or not second:
        return None
    # An application "In re" one person may be made in the matter of others.
    lead_in = _LEAD_IN.match(text, 0, second[0][0])
    first = [span for span in first if lead_in and span[0] >= lead_in.end()] or first
    other = next((span for span in second if span[0] >= first[0][1]), second[0])
    stop = other[0] if other > first[0] else len(text)
    return joined(_unsigned(_printed(text[:stop], *first[0]), text), _printed(text, *other))


def title_on_one_line(line: str) -> str | None:
    sides = VERSUS.split(line, 1)
    return joined(_bare(sides[0]), _bare(sides[1])) if len(sides) == 2 else line


def _printed(text: str, start: int, end: int) -> str:
    """A name with the words that a title keeps round it: "M/s", "(Dead) by LRs", "& Ors."."""
    line_start = text.rfind("\n", 0, start) + 1
    if _FIRST_WORDS.fullmatch(text, line_start, start):
        start = line_start
    elif style := _STYLE.search(text, max(start - 12, line_start), start):
        start = style.start()
    above = text.rfind("\n", 0, max(start - 1, 0)) + 1
    if start == line_start and _CARRIES_ON.match(text, start):
        start = above if re.fullmatch(r"[^\d:]+", text[above:start]) else start
    if past := _NEXT_LINE.search(text, start, end) or _ROLE_AFTER.search(text, start + 1, end + 4):
        end = min(end, past.start())
    elif hyphen := _AFTER_HYPHEN.match(text, end):
        end = hyphen.end()
    rest = text[end : end + 200]
    stop = _NAME_ENDS.search(rest)
    rest = rest[: stop.start()] if stop else rest
    rest = _NEXT_LINE.split(rest, 1)[0]
    if stop and stop.start() == len(rest) < 130 and not re.search(r"(?:\n.*){3}\w|,.*\d", rest):
        end += len(rest)
    elif kept := (rest.count("\n") < 4 and _WITH_OTHERS.match(rest)) or _GOES_ON.match(rest):
        end += kept.end()
        end += _wrapped_words(text, start, end)
    # A brace that was drawn down the margin is left as a bracket on each line.
    name = re.sub(r"(?m)^([^(\[\n]*?) ?[)\]}]$", r"\1", text[start:end])
    return _bare(" ".join(re.sub(r"(?<=\w-)\n", "", name).split()))


def _wrapped_words(text: str, start: int, end: int) -> int:
    """The length of a name's end on the next line, if the two are printed together elsewhere."""
    last, below = text[start:end].split()[-3:], _WRAPPED.match(text, end)
    if len(last) < 3 or not below or not last[-1].isalpha() or _NEXT_LINE.match(text, end):
        return 0
    return len(below[0]) if " ".join([*last, below[1]]) in text else 0


def _unsigned(name: str, text: str) -> str:
    """Without a signer's name, which a stamp repeats down the margin in capitals."""
    stamp = _CAPITALS_FIRST.match(name) if "igitally" in text else None
    return name[stamp.end() :] if stamp and text.count(f"\n{stamp[1]}\n") > 1 else name


def _bare(name: str) -> str:
    """Without its serial number, address or leader dots."""
    name = _LEADER.split(_ADDRESS.split(_SERIAL.sub("", name), 1)[0], 1)[0]
    name = re.sub(
        r"(?i) (?:through|thr\.?|by|and|rep\.?)$", "", name.removesuffix(",.").strip(" ,-:}[{(")
    )
    name = re.sub(r"\[\d+\]?$|(?<=[A-Za-z]{5})\.$", "", name)
    is_odd = name.count(")") + name.count("]") > name.count("(") + name.count("[")
    return name.rstrip(")] ") if is_odd else name
