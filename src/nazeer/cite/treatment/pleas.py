"""Tells whether a bare sentence, such as "Alpha is per incuriam.", goes on from counsel's plea.

A wrong warning misleads more than a wrong label on a passage does, so treatment asks this even
where the voices are the court's.
"""

import re

from nazeer.law.tables import speech_cues

_LONGEST_PLEA = 2500

_TURN = re.compile(
    r"(?P<court>\b(?:[Ww]e\s(?!should|ought|note)|[Ii]n\s(?:our|my)\s|[Oo]ur\s(?:conclusion|"
    r"answer))"
    r"[^.\n]{0,200}|\b(?:Held|HELD)\b|\b(?:no\s(?:merit|force|substance)|be\saccepted)\b|"
    r"\n\W*(?i:analysis|discussion|findings?|conclusions?|judgment)\W*\n)|"
    rf"\b(?:{speech_cues('counsel')}\b|{speech_cues('argument')}(?:\sthat|:)|stand\sof\sthe|"
    r"(?:made|raised|advanced)\s(?:\w+\s){1,2}(?:points|grounds)|High\sCourt\sheld\sas\s|"
    r"[Ff]or\sthe\s(?:appell|petition|respond)\w+,)"
)
_NEW_PARAGRAPH = re.compile(r"\n\d{1,3}\.(?!\d)")
_ANSWER = re.compile(
    rf"\s*(?:\d{{1,3}}\.\s+)?(?:We\sdisagree\.|[^.\n]{{0,60}}\bth(?:is|"
    rf"at)\s{speech_cues('argument')})"
)


def is_part_of_a_plea(text: str, start: int, end: int, across_paragraphs: bool) -> bool:
    """Whether a party spoke last before the sentence, or the next sentence answers one."""
    turns = list(_TURN.finditer(text, max(start - _LONGEST_PLEA, 0), start))
    if turns and not turns[-1]["court"]:
        return across_paragraphs or not _NEW_PARAGRAPH.search(text, turns[-1].end(), start)
    return bool(_ANSWER.match(text, end))
