"""Tells a party's paper from the court's, though both have a cause title.

A party names its paper, addresses the court, prays and signs. A judgment may recite any of these,
so they count only where no court speaks.
"""

import re

from nazeer.records import Header

_PARTY = r"(?:petitioner|appellant|applicant|plaintiff|defendant|respondent|complainant|accused)s?"
_CERTAIN = r"(?im)respectfully\s(?:showeth|sheweth)|^\W*vakalatnama\W*$|^\W*deponent\W*$"
_NAMED = r"""(?mx)
    ^\W* (?:[A-Z]+[ ]){0,3}
      (?:PETITION|APPLICATION|APPEAL|PLAINT|SUIT|COMPLAINT|REPLY|REJOINDER|AFFIDAVIT|OBJECTIONS)
      [ ] (?:FILED[ ])? (?:UNDER|U/S|FOR|ON[ ]BEHALF|TO|AGAINST)\b
    | ^\W* (?i: (?:sub(?:ject)?\W+)? (?: written[ ](?:statement|submissions?|arguments)
        | memo(?:randum)?[ ]of[ ](?:\w+[ ]){0,2}(?:appeal|petition) | (?:legal|demand)[ ]notice
        | counter[ -]affidavit | plaint )
      (?: \W*$ | [ ](?:under|u/s|for|of|on[ ]behalf|filed)\b [^.\n]{0,40} ) )
"""
_ADDRESSES = rf"""(?ix)
    (?:respectfully|humbly) \s (?:submit|state|sh[oe]weth) | may\sit\splease | humble\spetition
    | this\shon\W?ble\s(?:court|tribunal|commission|forum) | begs?\sto\s(?:submit|state|prefer)
    | {_PARTY}\s above\W?named | solemnly\saffirm | instructions\s(?:from|of)\s.{{0,30}}client
"""
_PRAYS = rf"""(?imx)
    ^\W* (?:main[ ])? prayers? \W*$ | it\sis\W+ (?:\w+\W+){{0,3}} prayed
    | {_PARTY}\W+ (?:\w+\W+){{0,3}} prays?\b | call\supon\syou
"""
_SIGNED = rf"""(?imx)
    ^\W* (?: (?:advocates?|counsel)[ ]for[ ](?:the[ ])?{_PARTY} (?:\(s\)|[ ]nos?\W[\d ,&]+)?
        | {_PARTY} | deponent | verification | through(?:[ ]counsel)?
        | yours[ ](?:faithfully|truly|sincerely) ) \W*$
    | ^\W* (?:drawn|filed|settled)[ ](?:by|on) [ ]?(?::|$) | ever\spray | ^verified[ ]at
"""
_COURT_SPEAKS = r"""(?mx)
    ^\W* (?i: (?:oral[ ]|common[ ])? (?:j[ ]?u[ ]?d[ ]?g[ ]?e?[ ]?m[ ]?e[ ]?n[ ]?t
        | o[ ]?r[ ]?d[ ]?e[ ]?r|award) | p\.[ ]?c | per[ ]court ) \W*$
    | [,.…][ ]? (?:JJ?\.|C\.?J\.?I?\b) \W*$ | ^\W* (?:JUDGE|Judge) \W*$
    | ^[\W\d]* Heard\b
    | \b(?:We|I)[ ](?:have[ ](?:heard|perused)|find|hold|direct|a[mr]e?[ ]of[ ]the)\b
    | (?i: (?:pronounced|announced|dictated)[ ]in[ ](?:the[ ])?open | made[ ]the[ ]following )
"""
_QUOTATION = r"“[^“”]*”|\"[^\"\n]*\""
_ENDS = 6000
_SIGNATURE = 400


def is_pleading(text: str, header: Header) -> bool:
    """Whether it is a pleading, an affidavit, written submissions or a lawyer's notice."""
    is_signed = bool(re.search(_SIGNED, text[-_SIGNATURE:]))
    # A pleading may name a judge, or tell how an earlier case ended.
    seems_decided = bool(header.outcome or header.judges)
    if seems_decided and not is_signed:
        return False
    if len(text) > 2 * _ENDS:
        text = f"{text[:_ENDS]}\n{text[-_ENDS:]}"
    if not seems_decided and re.search(_CERTAIN, text):
        return True
    is_named = bool(re.search(_NAMED, text[:_ENDS]))
    if not (is_named or is_signed):
        return False
    marks = is_named + is_signed + sum(bool(re.search(each, text)) for each in (_ADDRESSES, _PRAYS))
    return marks >= 2 + seems_decided and not re.search(_COURT_SPEAKS, re.sub(_QUOTATION, "", text))
