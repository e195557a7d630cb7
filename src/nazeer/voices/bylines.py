"""Where each opinion opens: at a byline such as "ALPHA, J.-", after any headnote."""

import re
from collections.abc import Iterator
from itertools import islice, zip_longest
from typing import NamedTuple

# Each pattern that is run over a whole judgment opens with a fixed letter, which is far quicker.
_TITLE = re.compile(
    r"J(?:(?<=[\s,.]J)|(?<=[\s,.]CJ)|(?<=[A-Z]{3}[B-Z]J)(?=\.-))I?\b(?:\.I\b)?"
    r"(?:\.{0,2},(?=-| I ?h| I a)|\.{0,2})"
    r"(?P<note>[\s,:]{0,3}[(\[][^()\[\]\n]{4,200}[)\]])?"
    r"(?:(?P<dash>[\s.]{0,2}[-—–:]+)|(?P<alone>\)?[^\S\n]*(?=\n))|(?=\s+(?:[A-Z]|l |\d{1,4}\.)))"
)
_INITIALS = r"(?:(?:[A-Z]|D[Rr]|M[Rr][Ss]?|M[Ss])\.[^\S\n]{0,2}|[A-Z][^\S\n])"
_CAPITALS = r"(?!JUDGE?MENT|ORDER|ON\b|REFERENCE)[A-Z]{2}[A-Za-z'’]{0,20}"
_CAPITALISED = r"(?!Per\b)[A-Z][a-z][A-Za-z'’]{0,20}"
_NAME = re.compile(
    rf"\b(?P<name>(?P<capitals>(?:{_INITIALS}|{_CAPITALS}[^\S\n]){{0,5}}{_CAPITALS}?)"
    rf"|(?:{_INITIALS}|{_CAPITALISED}[^\S\n]){{0,5}}{_CAPITALISED})"
    r"\.?\s?(?P<comma>[,.]?)\s{0,2}(?:(?:ACTG\.\s|A\.?)?C\.?\s?)?$"
)
# What a name can seem to start with: the last judge's title, or the end of a spaced heading.
_NOT_INITIALS = re.compile(
    r"(?:(?<=[A-Za-z]{2}[ ,])|(?<=[a-zA-Z], ))(?:C\. ?)?J\.?\s+(?=\S{2})"
    r"|(?:[UDGMENORT]\s)*?[NE]\s[TR]\s"
)
_HEADING = re.compile(
    r"(?:J\s?U\s?D\s?G\s?E?\s?M\s?E\s?N\s?T|O\s?R\s?D\s?E\s?R)(?:\sON\sREFERENCE)?[\s:]+"
    r"(?:\(Per\W{1,3})?$"
)
_STOP = re.compile(r"(?:[.:\"”\d]|\sJ)\s*$")
_IN_A_SENTENCE = re.compile(r"(?i)(?<!delivered)\s(?:by|of|and|per|brother|with|from|to|in)\s$")
_NOT_A_NAME = re.compile(r"(?i)\b(?:in|as|the|see|but|and|thus|also|held|to|by|even|for|of)\b")
_OF_ANOTHER_CASE = re.compile(r"(?i)then was|then he was|speaking for")
_QUOTED = re.compile(r"J[\s.]{0,3}:\s?[\"“]")
"""As in `Alpha, J.: "There is no merit"`, which quotes an earlier order."""
_CLOSES = re.compile(
    r"(?i)\b(?:costs?|dismiss\w*|allow(?:ed)?|disposed?|set aside|liberty|forthwith|accordingly"
    r"|affirmed|concur|agree|proposed|discharged|vacated|acquitted|released|fails?|quashed"
    r"|separate (?:opinion|judgment)|dissenting (?:opinion|judgment)s?|delivered|larger bench)\b"
    r"[^\n\"”]{0,120}\s*(?:\d{1,4}\.\s+)?$"
)
_OPENS = re.compile(
    r"\W{0,8}(?:\d{1,4}\.\s+)?(?:[^.\n\"“]{0,90}?\b(?:I|[Mm]y|[Oo]ur learned|[Bb]rother)\s"
    r"|We (?:have had|have read|agree|regret|also|have perused|concur)|(?:Special )?[Ll]eave "
    r"|Th(?:is|ese|e)\s(?:[\w,.()-]+\s){0,6}?(?i:appeals?|petitions?|references?|facts|question)"
    r"|(?i:table of contents|index\b))"
)
_UNSIGNED_OPENING = re.compile(
    r"I (?<=[\n ]I )(?:had the|have (?:had|the|read|perused|gone through|carefully)"
    r"|regret|respectfully"
    r"|(?:entirely |fully )?(?:agree|concur))"
    r"[^\n]{0,160}?\b(?:[Bb]rother|[Ss]ister|[Bb]rethren|[Cc]olleague|Chief Justice)"
)
_PARAGRAPH_START = re.compile(r"\n\s*(?:\d{1,4}\.\s+)?$")
_COURTS_ORDER = re.compile(
    r"(?i)(?:\b(?:order|by (?:the )?court|per curiam)(?: of the court)?\W{1,8}(?:\d{1,4}\.\s+)?)?"
    r"\b(?:in (?:view of|accordance with|the light of|conformity with)|following"
    r"|according to|as per"
    r"|having regard to) (?:the )?(?:(?:opinion|judge?ment|decision|view)s? of (?:the )?)?$"
)
_JURISDICTION = re.compile(
    r"(?:(?:CIVIL|CRIMINAL|APPELLATE?|ORIGINAL|ADVISORY|REVIEW)\W{1,2}){1,2}JURISDICTION"
)
_OF_THE_REPORTS = re.compile(r"\[\d{4}\] .{0,12}S\.C\.R\. |SUPREME COURT REPORTS\n")
"""How the text of a PDF from the Supreme Court Reports opens."""
_DELIVERED = re.compile(
    r"(?i)(?:(?:judge?ment|opinion|order)s? (?:of the court )?|JJ?\W{1,4})(?:was"
    r"|were) (?:deliver(?:ed)?|passed(?= ?:))"
    r"(?: by)?[\s:.-]{0,4}|Judgment / Order of the Supreme Court\s"
)
_COVER = re.compile(r"(?i:(?:non-?)?reportable\s+)?IN\sTHE\s(?:SUPREME|HIGH)\sCOURT")
_HONORIFICS = re.compile(r"(?i)^(?:(?:hon\W?ble|chief|justice|mrs?|ms|dr|per)\b\W*)+")
_MOST_OPINIONS, _MOST_TITLES = 40, 5000
"""More than any judgment has. They keep a hostile text from taking minutes."""
_REACH = 90
_LONGEST_COVER = 8000
_LONGEST_APPEARANCES = 40_000


class Byline(NamedTuple):
    start: int
    """Where the opinion starts."""
    words: int
    """Where its own words start."""
    author: str | None = None
    note: str = ""
    """What stands in brackets after the name, such as "dissenting"."""
    is_order: bool = False
    """It is the order that the whole court makes after its judges have differed."""


def bylines(text: str, body: int) -> list[Byline]:
    """One for each opinion, in order. What comes before the first is the reporter's."""
    floor = _end_of_headnote(text, body)
    told = text.find("eliver", floor, floor + _LONGEST_APPEARANCES) if floor > body else -1
    announced = text[max(told - 200, floor) : told + 300].lower() if told >= 0 else ""
    signed = _without_announcements(text, list(_signed(text, max(floor - 200, 0), announced)))
    found = [_first(text, body, floor, signed)]
    later = [each for each in signed if each.start > found[0].words]
    # A name at the very end is a signature.
    later = [
        e for e in later if len(text) - e.words > 80 or "agree" in text[e.words :].lower() or e.note
    ]
    later += _unsigned(text, found[0].words, signed)
    for each in sorted(later, key=lambda each: each.start):
        if len(found) < _MOST_OPINIONS and not _same_judge(each.author, found[-1].author):
            found.append(each._replace(start=_start_of_cover(text, found[-1].words, each.start)))
    if len(found) > 1 and (order := _courts_order(text, found[-1].words)):
        found.append(order)
    return found


def _same_judge(one: str | None, other: str | None) -> bool:
    return bool(one and other and surname(one) == surname(other))


def surname(name: str) -> str:
    return re.split(r"[\s.]+", name.lower())[-1]


def _end_of_headnote(text: str, body: int) -> int:
    """Where a report's case number and counsel's names start, or `body` if it has no headnote."""
    limit = body + (len(text) - body) * 9 // 10
    if text.find("HEADNOTE", body, limit) >= 0 or text.startswith("ACT:", body):
        # JUDIS sometimes prints "JUDGMENT:" in the middle of the headnote.
        label = text.find("JUDGMENT:", body)
        after = _JURISDICTION.search(text, max(label, body), max(label, body) + 100_000)
        if label >= 0 or after:
            return after.start() if after else label + len("JUDGMENT:")
    if _OF_THE_REPORTS.match(text) and (after := _JURISDICTION.search(text, body, limit)):
        return after.start()
    for words in ("Court was delivered by", "Order of the Supreme Court\n"):
        at = text.find(words, body, limit)
        reported = at >= 0 and re.search(r"HELD|Held ?:|JURISDICTION", text[body:at])
        if reported and re.search(r"(?i)for the|adv", text[max(at - 500, 0) : at]):
            return max(at - 30, body)
    return body


def _first(text: str, body: int, floor: int, signed: list[Byline]) -> Byline:
    if floor > body:
        delivered = _DELIVERED.search(text, floor, floor + _LONGEST_APPEARANCES)
        limit = delivered.end() + 800 if delivered else floor + _LONGEST_APPEARANCES
        first = next((each for each in signed if floor <= each.words <= limit), None)
        if delivered and not first:
            return Byline(delivered.end(), delivered.end(), _named_at(text, delivered.end()))
        if first and (delivered or _is_front_matter(text[floor : first.start], 12)):
            return first._replace(start=max(first.start, floor))
        return Byline(floor, floor)
    below = next((each for each in signed if each.start >= body), None)
    if below and below.start - body < _LONGEST_COVER and _is_front_matter(text[body : below.start]):
        return below._replace(start=body)
    if above := [each for each in signed if each.start < body]:
        return above[-1]._replace(start=body, words=body)
    delivered = _DELIVERED.search(text, max(body - 250, 0), body)
    return Byline(body, body, _named_at(text, delivered.end()) if delivered else None)


def _is_front_matter(words: str, most: int = 2) -> bool:
    """Lists of parties, counsel and case numbers have hardly any verbs."""
    return len(re.findall(r"\b(?:is|are|was|that|be|I|[Ww]e|have|has)\s", words)) < most


def _named_at(text: str, at: int) -> str | None:
    name = re.match(
        r"[\s:]*([^\n,]{3,50}?)(?:,? ?C?\.? ?J\b\.?(?! ?[A-Z]\.)|\n)", text[at : at + 70]
    )
    return _tidy(name[1]) if name and name[1][0].isupper() else None


def _tidy(name: str) -> str:
    name = " ".join(_HONORIFICS.sub("", name).split())
    return name.title() if re.search(r"[A-Z]{4}|\b[A-Z]{3}$", name) else name


def _signed(text: str, start: int, announced: str) -> Iterator[Byline]:
    """A judge's name opens an opinion only with two more signs: judgments also cite judges."""
    for title in islice(_TITLE.finditer(text, start), _MOST_TITLES):
        at, note = title.start(), (title["note"] or "").strip(" ,:\n()[]")
        named = _NAME.search(text, max(at - _REACH, 0), at)
        if not named or _OF_ANOTHER_CASE.search(note) or _QUOTED.match(text, at):
            continue
        stray = _NOT_INITIALS.match(text, named.start(), named.end("name"))
        first = stray.end() if stray else named.start()
        name, before = text[first : named.end("name")], text[max(first - 200, 0) : first]
        heading, line = _HEADING.search(before[-40:]), _PARAGRAPH_START.search(f"\n{before}"[-16:])
        is_delivered = "delivered by" in before[-20:] and (at < start + 200 or announced)
        is_apart = heading or line or is_delivered or _STOP.search(before[-4:])
        if _NOT_A_NAME.search(name) or not (is_apart or named["capitals"]):
            continue
        stands_out = title["dash"] is not None or title["alone"] is not None or bool(note)
        signs = (
            2 * bool(heading)
            + bool(named["capitals"])
            + bool(stands_out and (line or named["capitals"]))
            + bool(is_apart and named["comma"] and not stands_out and not named["capitals"])
            + bool(_OPENS.match(text, title.end()))
            + bool(_CLOSES.search(before) or at < start + 200)
            + (surname(name) in announced)
            - 2 * bool(_IN_A_SENTENCE.search(before[-20:]) and not line)
        )
        if signs >= 2 and len(surname(name)) > 2:
            first -= len(heading[0]) if heading else len(line[0]) - 1 if line else 0
            is_courts = "Court was delivered by" in before[-30:]
            yield Byline(
                first, title.end(), _tidy(name), note or ("for the court" if is_courts else "")
            )


def _without_announcements(text: str, signed: list[Byline]) -> list[Byline]:
    """A report first says who delivered what, in words that look like bylines."""
    return [
        each
        for each, after in zip_longest(signed, signed[1:])
        if not after
        or after.start - each.words > 500
        or re.search(r"\b(?:I|[Ww]e) (?!\.)", text[each.words : after.start])
    ]


def _unsigned(text: str, start: int, signed: list[Byline]) -> Iterator[Byline]:
    """Some copies drop the byline, and go straight from one order to "I have read my brother's"."""
    for opening in islice(_UNSIGNED_OPENING.finditer(text, start + 1000), _MOST_OPINIONS):
        at = opening.start()
        line = _PARAGRAPH_START.search(text, at - 12, at)
        if line and not any(-600 < at - each.words < 4000 for each in signed):
            before = text[line.start() - 200 : line.start()]
            is_set_phrase = at - start > 5000 and re.match(r"I (?:have )?had the", opening[0])
            # A judge who writes separately may mention a colleague's opinion at any point.
            is_in_first = not any(start < each.start < at for each in signed)
            if _HEADING.search(f"{before}\n") or (
                is_in_first and (is_set_phrase or _CLOSES.search(before))
            ):
                yield Byline(line.start() + 1, at)


def _start_of_cover(text: str, after: int, at: int) -> int:
    """Each opinion of a recent judgment repeats the cause title."""
    start = max(after, at - _LONGEST_COVER)
    covers = _COVER.finditer(text, start, at) if text.find("COURT", start, at) >= 0 else ()
    return next((each.start() for each in covers if _is_front_matter(text[each.end() : at])), at)


def _courts_order(text: str, after: int) -> Byline | None:
    at = max(after, len(text) - 4000)
    while (at := text.find("ajority", at + 1)) >= 0:
        if order := _COURTS_ORDER.search(text, max(at - 120, after), at - 1):
            return Byline(order.start(), order.start(), is_order=True)
    return None
