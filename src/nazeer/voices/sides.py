"""Which opinion is the majority's, and whether each of the others agrees with it."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from nazeer.records import OpinionKind
from nazeer.voices.bylines import Byline, surname

_COLLEAGUE = (
    r"(?:brother|sister|brethren|colleague|chief justice|my lord|majority|lordships?"
    r"|(?:said|proposed|draft) (?:opinion|judgment)|(?:opinion|judgment|order) (?:just "
    r"|pro\w+|pre\w+))"
)
_DIFFER = (
    r"(?:(?:unable|inability|not (?:been |being )?able|cannot|can not|could not|do not|difficult"
    r"|not (?:find it )?possible)(?: \w+,?){0,6}? (?:agree|concur|subscribe|share|persuade|accept)"
    r"|dissent\b(?! from the (?:view|decision) (?:of|in|taken))|disagree(?:ment)?\b|differ\b"
    r"|(?:different|contrary) (?:view|conclusion))"
)
_DISAGREES = re.compile(rf"(?i)\b(?:I|my|we|our)\b[^.]{{0,100}}?\b{_DIFFER}")
_REGRETS = re.compile(r"(?i)\b(?:regret|dissent\b|beg to differ)")
# A pattern that is run over a whole opinion opens with a set of characters, which is far quicker.
_DIFFERS_RESPECTFULLY = re.compile(
    r"[IWw](?:(?<=I) (?:regret[^.]{0,60}(?:agree|concur|persuade)"
    r"|respectfully (?:dissent|disagree|differ)"
    r"|(?:am|find myself)(?: \w+,?){0,3} unable to (?:agree|concur|subscribe|accept)"
    r"|must (?:respectfully )?dissent)"
    r"|(?:(?<=I)|(?<=[Ww])e) (?:also )?(?:respectfully (?:disagree|differ)|cannot (?:agree|accept))"
    r"(?= (?:\w+ ){0,2}(?:opinion|finding|view|conclusion)s? of [^.]{0,24}Chief Justice))"
)
_AGREES = re.compile(
    r"(?i)\b(?:I|we)(?:,? (?!not|cannot|unable)\w+,?){0,5}? (?:agree|concur|agreement"
    r"|share|endorse)\b"
    r"|\b(?:concurring|agreeing) with"
)
_AGREES_IN_RESULT = re.compile(
    r"(?i)\b(?:I|we|while|though)(?:,? (?!not|cannot|unable|inability)\w+,?){0,5}? "
    r"(?:agree|concur)\w* (?:that th\w+ (?:appeal|petition|writ)|(?:with|in|to) (?:\w+ ){1,3}"
    r"(?:conclusions?|orders?|result))"
)
_MENTIONS_COLLEAGUE = re.compile(rf"(?i)\b{_COLLEAGUE}")
_CASE = r"(?:appeals?|petitions?|application)"
RESULT = re.compile(
    rf"(?i)\b{_CASE}\b(?:[^.\n]|\.(?! [A-Z])){{0,70}}?\b(allowed|succeeds?|dismissed"
    rf"|fails?|rejected)\b"
    rf"|\b(allow|dismiss)(?:ing)?,? (?:\w+,? ){{0,4}}{_CASE}"
)
_OF_AN_APPEAL = re.compile(r"(?i)^(?!\w+ing|.*(?:petition|application)).*appeal")
_SIGNATURE = re.compile(r"[.…][.…]{2}[\s,]{0,2}(?:C\.?J|J)")
_NAMES = r"(?:(?:[A-Z][\w'’]*|and|&)[\s.,]{1,3})"
_DISSENT_NOTED = re.compile(
    rf"({_NAMES}{{1,9}}?)(?:C\.? ?)?JJ?\b[\s.,:]{{0,4}}\(?(?:(?:delivered|gave) (?:a |his )?)?"
    r"(?:partly |partially )?(?:[Dd]issent(?:ing\b|ed\b(?! from))|[Cc]ontra\b|[Mm]inority)"
)
_BEFORE_LAST_NAMES = re.compile(r"\bJJ\b|(?:,|\w\w) ?(?:C\. ?)?\bJ\b(?!\.?,? and)|[a-z]{4}\.")
_DELIVERED_FOR = re.compile(
    r"(?i)judge?ment of (.{3,200}?) was,? deli\S*"
    r"(?: ?vered)? by[\s:]+(.{3,40}?)[\s,]+(?:C\.? ?)?J\b"
)
_OPENING, _CLOSING, _AFTER_CONTENTS, _ONE_ORDER = 1200, 1500, 9000, 200


class _Signs(NamedTuple):
    """What an opinion and the report say of its side."""

    labelled: OpinionKind | None
    judges: int
    """How many are known to have joined in it, its author included."""
    plural: bool
    """It says "we" more often than "I"."""
    disagrees: bool
    regrets: bool
    """It has the set words of a dissent."""
    answers: bool
    """It opens by speaking of a colleague's opinion."""
    agrees: bool
    agrees_in_result: bool
    allows: bool | None
    length: int


def sides(text: str, body: int, bylines: Sequence[Byline]) -> list[OpinionKind | None]:
    """The kind of each opinion."""
    if len(bylines) == 1:
        return [_alone(text, bylines[0])]
    ends = [each.start for each in bylines[1:]] + [len(text)]
    report = " ".join(text[body : bylines[0].words].split())
    judged = [(each, end) for each, end in zip(bylines, ends, strict=True) if not each.is_order]
    dissents = _dissents_noted(report)
    signs = [_signs(text, each, end, report, dissents) for each, end in judged]
    has_order = bylines[-1].is_order
    result = _allows(text[bylines[-1].start :]) if has_order else _reported_result(text)
    authors = [surname(each.author or "?") for each, _ in judged]
    followers = Counter(
        name
        for (byline, end), each in zip(judged, signs, strict=True)
        if each.agrees and not each.disagrees
        for name in _agreed_with(text, byline, end, authors)
    )
    lead = max(
        range(len(signs)), key=lambda at: _claim_to_lead(signs[at], followers[authors[at]], result)
    )
    result = signs[lead].allows if result is None else result
    kinds = [
        each.labelled or ("majority" if at == lead else _side(each, signs[lead], result, has_order))
        for at, each in enumerate(signs)
    ]
    if has_order and len(kinds) == 2 and "dissent" not in kinds:
        kinds[1 - lead] = "dissent"  # The court speaks of a majority only where it was divided.
    elif len(report) > _OPENING and not has_order and not re.search("(?i)dissent|minority", report):
        kinds = [kind or "concurrence" for kind in kinds]  # A headnote would note a dissent.
    for at, (byline, end) in enumerate(judged):
        if at == lead or signs[at].allows is result is not None:
            continue
        # "I agree with my brother Alpha" is a dissent if Alpha's is.
        opening = _opening(text, byline, end)[:150].lower()
        joined = {kinds[n] for n, name in enumerate(authors) if n != at and name in opening}
        if joined == {"dissent"} and signs[at].agrees and not signs[at].disagrees:
            kinds[at] = "dissent"
    return [*kinds, "majority"] if has_order else kinds


def _agreed_with(text: str, byline: Byline, end: int, authors: Sequence[str]) -> set[str]:
    """The colleagues whom an opinion names just after words of agreement, as it opens or ends."""
    words = f"{_opening(text, byline, end)} {text[max(end - _CLOSING, byline.words) : end]}"
    named = " ".join(words[each.end() : each.end() + 130] for each in _AGREES.finditer(words))
    return set(authors).intersection(re.findall(r"\w+", named.lower())) - {
        surname(byline.author or "?")
    }


def _alone(text: str, byline: Byline) -> OpinionKind:
    """A separate opinion can be a file of its own."""
    if labelled := _label(byline.note):
        return labelled
    opening = _opening(text, byline, len(text))
    if "I " not in opening or not re.search(
        r"(?i)\b(?:my|learned|esteemed) " + _COLLEAGUE, opening
    ):
        return "majority"
    signs = _signs(text, byline, len(text), "", ())
    if signs.plural or signs.judges > 1:
        return "majority"
    if signs.disagrees and not signs.agrees_in_result:
        return "dissent"
    return "concurrence" if signs.agrees else "majority"


def _label(note: str) -> OpinionKind | None:
    note = note.lower()
    if "dissent" in note or "minority" in note:
        return "dissent"
    if note.startswith(("concurring", "supplementing")):
        return "concurrence"
    return "majority" if "majority" in note or "for the court" in note else None


def _opening(text: str, byline: Byline, end: int) -> str:
    start = byline.words
    if re.search(r"(?i)contents|index|divided into|\.{9}", text[start : start + 200]):
        first = re.search(
            r"\bI (?:have|had|am|re)", text[start : min(start + _AFTER_CONTENTS, end)]
        )
        start += first.start() if first else 0
    return text[start : min(start + _OPENING, end)]


def _signs(
    text: str, byline: Byline, end: int, report: str, dissents: Sequence[re.Match[str]]
) -> _Signs:
    opening = _opening(text, byline, end)
    closing = text[max(end - _CLOSING, byline.words) : end]
    closing = closing[: trailer.start()] if (trailer := _trailer(closing)) else closing
    name = surname(byline.author or "?")
    own = text[byline.words : end]
    plural = own.count(" we ") + own.count(" We ") > 2 * len(re.findall(r" I (?=[a-z])", own))
    answers = bool(_MENTIONS_COLLEAGUE.search(opening[:400]))
    agrees = bool(_AGREES.search(opening) or _AGREES.search(closing))
    # Reports print "The Judgment of the Court was delivered by" above whichever comes first.
    only_follows = answers and agrees and not plural
    labelled = None if only_follows and byline.note == "for the court" else _label(byline.note)
    if any(name in _last_names(noted[1]).replace(" ", "") for noted in dissents):
        labelled = labelled or "dissent"
    judges = max(len(_SIGNATURE.findall(text, byline.words, end)), 1)
    if re.search(r"(?i)\b(?:for|behalf of)\b.*(?:self|J\b)", byline.note):
        judges = max(judges, _count_names(byline.note))
    for joined, author in _DELIVERED_FOR.findall(report[-1500:]):
        if name in author.lower() and not (only_follows and "court" in joined.lower()):
            judges = max(judges, 99 if "court" in joined.lower() else _count_names(joined))
    return _Signs(
        labelled,
        judges,
        plural,
        _disagrees(opening) or _disagrees(closing),
        (bool(_REGRETS.search(opening[:600])) and _disagrees(opening)) or _differs_later(own),
        answers,
        agrees,
        bool(_AGREES_IN_RESULT.search(opening) or _AGREES_IN_RESULT.search(closing[-500:])),
        _allows(closing),
        len(own),
    )


def _dissents_noted(report: str) -> list[re.Match[str]]:
    found = (
        _DISSENT_NOTED.search(report, max(word.start() - 110, 0), word.end() + 12)
        for cue in ("issent", r"ontra\b", "inority")
        for word in re.finditer(cue, report)
    )
    return [each for each in found if each]


def _last_names(names: str) -> str:
    """Of "Alpha and Beta, JJ., Gamma", only Gamma is said to dissent."""
    return _BEFORE_LAST_NAMES.split(names)[-1].lower()


def _count_names(names: str) -> int:
    parts = re.split(r",|\band\b|&", names)
    return sum(bool(re.search(r"[A-Za-z]{3}", part.replace("CJI", ""))) for part in parts)


def _disagrees(words: str) -> bool:
    """With a colleague: judges also differ from counsel and from the court below."""
    return any(
        _MENTIONS_COLLEAGUE.search(words, max(found.start() - 250, 0), found.end() + 120)
        or (found.start() < 60 and words[found.end() : found.end() + 1] == ".")
        for found in _DISAGREES.finditer(words)
        if not re.match(r"[^.]{0,50}(?:High Court|counsel|contention|submi)", words[found.end() :])
    )


def _differs_later(own: str) -> bool:
    """A dissent can give the facts, or what it agrees with, before it says that it is one."""
    return any(
        _MENTIONS_COLLEAGUE.search(own, found.start(), found.end() + 130)
        and not re.search(
            r"(?i)High Court|\bin [A-Z][\w ]+ v\.", own[found.end() : found.end() + 130]
        )
        and own.rfind("“", 0, found.start()) <= own.rfind("”", 0, found.start())
        for found in _DIFFERS_RESPECTFULLY.finditer(own)
    )


def _allows(words: str) -> bool | None:
    """An appeal is often allowed by dismissing the petition from which it arose."""
    if not (results := list(RESULT.finditer(words))):
        return None
    closing = (each for each in results if results[-1].start() - each.end() < _ONE_ORDER)
    of_appeals = [each for each in closing if _OF_AN_APPEAL.search(each[0])]
    last = (of_appeals or results)[-1]
    return (last[1] or last[2]).lower().startswith(("allow", "succ"))


def _trailer(words: str) -> re.Match[str] | None:
    """A report ends with the result in two or three words."""
    return re.search(r"\b(?:Appeals?|Petitions?) (?:partly )?(?:allowed|dismissed)\W*$", words)


def _reported_result(text: str) -> bool | None:
    return _allows(trailer[0]) if (trailer := _trailer(text[-80:])) else None


def _claim_to_lead(signs: _Signs, followers: int, result: bool | None) -> tuple[int, ...]:
    return (
        signs.labelled == "majority",
        signs.labelled is None,
        signs.judges,
        signs.length > 3000,
        signs.plural or not (signs.answers and signs.agrees),
        result is None or signs.allows in (result, None),
        signs.plural,
        followers,
        not signs.disagrees,
        not signs.agrees,
        not signs.answers,
        signs.length,
    )


def _side(signs: _Signs, lead: _Signs, result: bool | None, has_order: bool) -> OpinionKind | None:
    if has_order and None not in (signs.allows, result) and signs.allows != result:
        return "dissent"
    if (
        signs.regrets
        and not signs.agrees_in_result
        and not (signs.agrees and signs.allows is result is not None)
    ):
        return "dissent"
    if signs.allows is not None and result is not None:
        if signs.allows != result and not (signs.agrees_in_result and not signs.disagrees):
            return "dissent" if signs.disagrees or signs.answers or not lead.agrees else None
        return "concurrence"
    if signs.disagrees and not signs.agrees_in_result:
        return "dissent"
    if signs.agrees or signs.agrees_in_result:
        return "concurrence"
    return "dissent" if lead.disagrees else None
