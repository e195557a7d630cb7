"""Looks just around a verdict for signs that it is counsel's, or a quotation.

A wrong warning misleads more than a wrong label on a passage does, so treatment asks this even
where the voice is given as the court's.
"""

import re

from nazeer.law.tables import speech_cues
from nazeer.records import Voice

_LONGEST_PLEA = 2500
_LONGEST_SECTION = 8000

_TURN = re.compile(
    r"(?P<court>\b(?:[Ww]e\s(?!should|ought|note)|[Ii]n\s(?:our|my)\s|[Oo]ur\s(?:conclusion|"
    r"answer))"
    r"[^.\n]{0,200}|\b(?:Held|HELD)\b|\b(?:no\s(?:merit|force|substance)|be\saccepted)\b|"
    r"\n\W*(?i:analysis|discussion|findings?|conclusions?|judgment)\W*\n)|"
    r"(?P<heading>\n[^a-z\n]{0,20}(?:SUBMISSIONS|ARGUMENTS|CONTENTIONS)[^a-z\n]{0,60}\n)|"
    rf"\b(?:{speech_cues('counsel')}\b|{speech_cues('argument')}(?:\sthat|:)|stand\sof\s|"
    r"(?:made|raised|advanced)\s(?:\w+\s){1,2}(?:points|grounds)|High\sCourt\sheld\sas\s|"
    r"[Ff]or\sthe\s(?:appell|petition|respond)\w+,)"
)
_NEW_PARAGRAPH = re.compile(r"\n\d{1,3}\.(?!\d)")
_QUOTATION_MARK = re.compile(r'(?P<opens>“|(?<![^\s(\[:-])"(?=\S))|["”]')
_LEADS_IN = re.compile(r":[\s—-]*$")
_ANSWER = re.compile(
    rf"\s*(?:\d{{1,3}}\.\s+)?(?:We\sdisagree\.|[^.\n]{{0,60}}\bth(?:is|"
    rf"at)\s{speech_cues('argument')})"
)


def is_part_of_a_plea(text: str, start: int, end: int, across_paragraphs: bool) -> bool:
    """Whether a party spoke last before the sentence, or the next sentence answers one."""
    turns = list(_TURN.finditer(text, max(start - _LONGEST_SECTION, 0), start))
    if turns and not (last := turns[-1])["court"]:
        if last["heading"]:
            return True
        if start - last.end() < _LONGEST_PLEA:
            return across_paragraphs or not _NEW_PARAGRAPH.search(text, last.end(), start)
    return bool(_ANSWER.match(text, end))


def is_quoted(text: str, start: int, end: int, voice: Voice | None) -> bool:
    """Marks are often lost, so either one of a pair is enough, as is a lead-in with a colon."""
    paragraph = _NEW_PARAGRAPH.split(text[max(start - _LONGEST_PLEA, 0) : start + 1])[-1]
    opened = _QUOTATION_MARK.findall(paragraph)
    following = _QUOTATION_MARK.search(text, end - 1, end + _LONGEST_PLEA)
    if (opened and opened[-1]) or (following and not following["opens"]):
        return True
    lead = next((line for line in paragraph.split("\n")[-2::-1] if _LEADS_IN.search(line)), None)
    if lead and re.search(r"\b(?:[Ww]e|[Oo]ur|I(?= [a-z]))\b[^.]*$", lead):
        return False
    return voice == "quoted" or bool(lead and paragraph.split("\n")[-2] == lead)
