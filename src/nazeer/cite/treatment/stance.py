"""Tells whether a sentence asserts its verdict, or only denies it, supposes it or pleads for it."""

import re
from typing import Literal, TypeAlias

from nazeer.cite.treatment.verdicts import ADVERB, Verdict
from nazeer.law.tables import speech_cues

Scope: TypeAlias = Literal["limited", "remark", "whole"]
"""A verdict is expressly limited, or falls on a case's observations, or is unqualified."""

_PLEADS = re.compile(
    rf"(?i)\b(?:{speech_cues('counsel')}|{speech_cues('argument')}(?![^§]{{0,40}}(?:rejected|"
    rf"repelled) and)(?=.*\bthat\b|.{{0,3}}[,:])|"
    r"(?:contend|submitt|urg|argu)ing|"
    r"suggest(?:s|ed|ion)|canvass\w*|aver(?:s|red)|pleaded|plea|pray\w+|complain(?:s|ed)|"
    r"assert(?:s|ed)|insist\w+|request(?:s|ed)?|seek(?:s|ing)(?= (?:\w+ ){0,3}$)|"
    r"(?:counsel|general|mr\.? \w+|shri \w+) (?:\w+ ){0,5}?(?:sa(?:ys|id)|made a point|"
    r"maintain\w*|claim\w*|point\w+ out)|"
    r"according to (?:him|her|them|mr|ms|shri|sri|(?:the )?(?:learned|counsel|appell|respond|"
    r"petition))\w*|"
    r"it (?:is|was) said|(?:stand|case) (?:of the \w+ )?(?:is|was) that|endeavou?r\w*|attempt(?:s|"
    r"ed) to|sought to (?:argue|contend|be)|invited?|persuade us|criticism\b.{0,30}\bthat|"
    r"(?:appellant|respondent|petitioner|plaintiff|defendant|counsel)s?['’]s? view)\b"
)
_CONCEDED = re.compile(
    r"\bas (?:has been |was )?(?:rightly )?\w+ed by\b|^(?:[Ww]e|I) (?:\w+ ){0,2}(?:agree|accept).*"
)
"""A plea that the court adopts."""
_OWN_VIEW = re.compile(
    r"(?<!\bif )(?<!whether )\b(?:(?:[Ww]e|I)\b(?:(?!\b(?:not|unable|cannot|reject|whether|"
    r"if)\b)[^§]){0,60}?"
    r"\b(?:hold|holding|declare|conclude|conclusion|opinion|view|satisfied|find|think|agree|"
    r"accept|hesitation)|"
    r"[Ii]n (?:our|my) (?:\w+ )?(?:view|opinion|judge?ment)|(?:must|has to) be held|hereby)\b"
)
_SUPPOSES = re.compile(
    r"(?i)\b(?:if(?! we may)|whether|unless|(?:until|till)(?! it (?:was|came))|"
    r"when(?:ever)?(?= § is)|assum\w+|suppos\w+|in case(?! of)|(?<!that is )why|how|"
    r"far from|rather than|once(?!.*\b(?:was|has|had)\b)|merely because|"
    r"would (?:\w+ ){0,2}(?:mean|entail|amount)|proposed)\b"
)
_REDUCTIO = re.compile(r"If [^§,;]{1,100} (?:were|be) (?:correct|right|accepted|sound)\b")
"""As in "If that were correct, § must be held to be wrongly decided"."""
_NEGATIVE = (
    r"\b(?:not|no|never|cannot|unable|difficult|wrong|incorrect|preposterous|erred|error|"
    r"reject\w*|repel\w*|refus\w+|declin\w+|nothing)\b"
    r"(?! (?:doubt|hesitation|manner|option|alternative|escape|only|in dispute|disputed|"
    r"be (?:disputed|denied|doubted)))"
)
_SAYING = (
    r"\b(?:say|said|saying|stated?|be held|hold|held|holding|think|means?|read|"
    r"follow|shows?|accept|agree|suggest|expressed|persuaded|treat\w*)"
)
_DENIES = re.compile(
    rf"(?i){_NEGATIVE}(?! and )(?:[^§,;]{{0,60}}{_SAYING}(?: \w+){{0,3}}?| \w+) (?:that|"
    rf"as) [^§;]{{0,50}}$|"
    r"\b(?:neither|nor|none of|nothing(?: \w+)?) (?!.* and )[^§,]{0,30}$|"
    r"\b(?:not|never|nor could have|(?<!have )(?<!constrained )to) (?:declared?|hold|held|render|"
    r"make) $|"
    r"\bfrom (?:declaring|holding) (?:that )?$|"
    r"^(?:\d+\. )?no (?!doubt).* that $"
)
"""Ends where the case is named: "It cannot be said that", "We have not held"."""
_TAKEN_BACK = re.compile(
    r"\?\W*$|^\w*\W+(?:only )?(?:if(?! we may)|unless|when|or not)\b|"
    r"\b(?:according to (?:the )?(?:learned|counsel|him|her|Mr|Shri|appell|respond|petition)|"
    r"says (?:the|Mr|counsel|learned)|"
    r"(?:he|she|they|it is|it was|counsel|High Court) (?:said|says?|held|submit\w*|contend\w*|"
    r"argue\w*|urge\w*)\W*$|"
    r"(?:runs|ran|goes|went|is|was) the (?:argument|contention|submission))"
)
"""After a verdict, these words make it a question or a condition, or give it to someone else."""
_MISSED_FULL_STOP = re.compile(r"(?:§\.|[.?][\"”]\d*|[A-H]\]|HELD ?:) (?=[A-Z§(])|\?(?=[A-Z])")
_NOT_DONE = re.compile(
    r"(?i)\b(?:not(?: in)?|never|without|cannot|nor|hardly|scarcely|no|for|of|from|against|"
    r"would|should|could|may|might|can|"
    r"prospective|be|been|is|are|was|were|stands?|being|as|an?|to)(?: (?:having|have|the|"
    rf"{ADVERB})){{0,3}},? $"
)
"""Before an active verb, these words leave the act undone."""
_DONE_ALL_THE_SAME = re.compile(
    r"(?i)(?:constrained|compelled|bound|obliged|have|had|but|proceed(?:ed)?|went on|"
    r"(?<!not )inclined|"
    r"(?<!not )(?:deem|consider|think|thought|f[io]u?nd)\w* it \w+) to (?:\w+ly )?$|(?:effect of|"
    r"no hesitation in|as having) $"
)
_FIRST_PERSON = re.compile(r"\b(?:[Ww]e|[Oo]ur|us|I(?=,? [a-z])|my|hereby|HELD)\b")
_REPORTING = re.compile(
    r"\b(?<!be )(?<!is )(?<!are )(?<!\w, )(?:held|observed|opined|declared|concluded|ruled|noted|"
    r"found|stated|felt|"
    r"(?:came|come) to the conclusion|(?:was|were) of the (?:view|opinion)|took the view|"
    r"(?<=Bench )ha[sd] (?:now )?expressed|"
    r"(?:seemed|inclined) to|(?<!hesitation in )holding|saying)\b|"
    r"(?<!be )(?<!is )\bsaid that\b"
)
_LIMITED = re.compile(
    r"(?i)\bonly (?:with regard|as regards|in relation)|"
    r"\bin part\b|\bpart(?:ly|ial|ially)\b|\bto (?:that|this|the|some|a) (?:\w+ )?extent|"
    r"\bin ?so ?far as|\bso far as (?:it|they|§|the same)|"
    r"\bon (?:th(?:is|at)|an? \w+|another|other) (?:point|aspect|question|issue|grounds)|"
    r"\b(?:part|portion|aspect|limb)s? of (?:the \w+ (?:in|of) [^§,]{0,40})?§|"
    r"\b(?:scheme|guidelines) (?:(?:framed|formulated|evolved|laid down|issued) )?"
    r"(?:by this Court )?in §"
)
_A_REMARK = re.compile(
    r"(?i)\b(?:observations?|proposition|interpretation|directions|paras?|"
    r"paragraphs?)\b(?:[^§,]{0,40}§|.{0,20}\bparas?)|"
    r"\b(?:view|opinion) (?:\w+ )?(?:of|by) [\w. ]{3,30},? (?-i:C?\.?J)\.,? in §|§ erred\b"
)


def is_asserted(outline: str, verdict: Verdict, target: int) -> bool:
    """`target` is where the outline names what the verdict falls on."""
    rest = re.sub(r"\[[^\[\]]*\]", "", outline[verdict.end :])
    if _TAKEN_BACK.search(rest) or not _is_done(outline, verdict):
        return False
    if _REDUCTIO.match(outline, 0, verdict.start):
        return False
    subject = min(target, verdict.start)
    start = max((each.end() for each in _MISSED_FULL_STOP.finditer(outline, 0, subject)), default=0)
    # What the court says for itself sets aside whatever led up to it.
    start = max(
        (each.start() for each in _OWN_VIEW.finditer(outline, start, verdict.end)), default=start
    )
    lead = outline[start : verdict.start]
    return not (
        _PLEADS.search(_CONCEDED.sub("", lead))
        or _is_supposed(_last_clause(outline[start : verdict.start + len("was")]))
        or _DENIES.search(_last_clause(outline[start:subject])[-300:])
    )


def is_own(outline: str, verdict: Verdict) -> bool:
    """Whether the sentence speaks in the first person, and then of no other court's holding."""
    lead = outline[: verdict.end]
    last = max((each.end() for each in _FIRST_PERSON.finditer(lead)), default=None)
    return last is not None and not _REPORTING.search(lead, last + len(" have held"))


def is_reported(outline: str, verdict: Verdict, target: int, has_agent: bool) -> bool:
    """Whether the sentence says that another court passed the verdict."""
    lead, words = outline[: verdict.start], outline[verdict.start : verdict.end]
    if verdict.form == "active":
        if not lead.endswith("§ ") and re.search(
            r"\b(?:[Ww]e|I)\b(?![^§]*\bthat\b)|(?:Court|Bench),? (?:hereby|therefore)", lead
        ):
            return False
        return has_agent or not (words.endswith("ing") and _FIRST_PERSON.search(outline))
    if "hereby" in words or re.match(
        r" by (?:us|this (?:judge?ment|order))", outline[verdict.end :]
    ):
        return False
    if _REPORTING.search(outline, 0, min(target, verdict.start)) and not is_own(outline, verdict):
        return True
    is_past = bool(re.match(r"(?!must|appear|seem).*\b(?:was|were|been|came|stood)\b", words))
    if verdict.form == "predicate":
        # "§ was wrongly decided" is the court's own view; "§ was held to be per incuriam" is not.
        return is_past and bool(
            re.search(r"held|declared|treated|found|approved|accepted|regarded|stated", words)
        )
    is_aside = words.lstrip().startswith(("(", "[", "its "))
    return is_past or has_agent or is_aside


def scope_of(outline: str) -> Scope:
    if _LIMITED.search(outline):
        return "limited"
    return "remark" if _A_REMARK.search(outline) else "whole"


def _is_done(outline: str, verdict: Verdict) -> bool:
    lead = outline[max(verdict.start - 60, 0) : verdict.start]
    if verdict.form == "active":
        # "Parliament amended the Act to nullify §"
        is_purpose = verdict.kind == "superseded" and lead.endswith("to ")
        return is_purpose or not _NOT_DONE.search(lead) or bool(_DONE_ALL_THE_SAME.search(lead))
    if verdict.form == "passive" and outline.startswith(
        ("would", "should", "ought"), verdict.start
    ):
        return bool(_OWN_VIEW.search(outline, 0, verdict.start))
    return not re.search(r"\b(?:hardly|scarcely|not|never|to) $", lead)


def _last_clause(words: str) -> str:
    return re.split(
        r";|\bbut\b|\b(?:since|(?<!merely )because)(?= (?:$|§))|\([ivx]{1,4}\) ", words
    )[-1]


def _is_supposed(clause: str) -> bool:
    """A condition within the case's own rule, as in "§, which held that if", supposes nothing."""
    found = _SUPPOSES.search(clause)
    return bool(
        found and not re.search(r"§.{0,60}\b(?:that|which|wherein)\b", clause[: found.start()])
    )
