"""Finds where a judgment says that a provision is struck down or read down.

It may be the court's own ruling, a headnote's account of that, or the court's account of what it
or the Supreme Court did in an earlier case. What a lower court did is left out: it is usually the
very ruling under appeal. Any other sentence on a provision's validity is "discussed", since the
patterns miss most rulings. Each pattern reads the words before or after a run of provisions.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate
from typing import Literal, NamedTuple, TypeAlias

from nazeer.law.acts import CONSTITUTION
from nazeer.records import LazyVoices, Provision, Voice, voice_at
from nazeer.text.sentences import sentence_around

_CUES = (
    *("constitutional", "vires", "ck down", "ike down", "king down", "read down"),
    *(" void", " invalid"),
)
_QUOTATION_ENDS = 2000
_AMONG_RUN = r"(?: as a whole)?,? ?(?:and|&|and also|as well as)? ?"

_THEN = (
    r"(?:[ ,]+(?:therefore|accordingly|hereby|thus|also|further|consequently|hence|clearly"
    r"|in consequence|already|since|partly|rightly|unanimously))*[ ,]+"
)
_PIECE = r"(?:provisos?|explanations?|sub-? ?(?:s|sec|section|rule|clause)s?|clauses?|cls?|part)\b"
_PART = (
    rf"(?:(?:the |this |that |a )?(?:\w+ )?(?:{_PIECE}|portion|amendment)[^;]{{0,30}}? (?:of|to) "
    r"|the (?:words?|expression) [\"“‘'][^;]{1,120}?[\"”’'] (?:occurring )?in )"
)
_OBJECT = (
    r"(?:(?:the )?(?:impugned |core )?provisions? (?:of|(?:contained )?in) )?"
    rf"{_PART}{{0,2}}(?:the (?:said |impugned |amended )?)?$"
)
_VOID = (
    r"(?:(?:[\w-]+,? ){1,3}and )?(?:un-? ?constitutional\b|ultra vires|void\b"
    r"|constitutionally (?:invalid|bad)|invalid(?=,? ?(?:as|being|on the ground)\b.{0,60}\bArt))"
)
_ITS_ACT = (
    r"(?:,? ?(?:\(\w+\) ?)*of the (?:[\w()&.,'-]+ ){0,14}?"
    r"(?:Act|Code|Rules|Regulations)(?:,? \d{4})?)?"
)
_ASIDE = (
    rf"{_ITS_ACT}(?: ?\([^()]{{1,40}}\))?(?: thereof| as a whole)?"
    r"(?:,? (?:in ?so ?far as|to the extent|as (?:amended|inserted|it stood)|which|providing"
    r"|read with|along ?with|prior to|introduced|inserted|and the (?:explanation|proviso))"
    r"\b[^;]{0,300}?)?,?"
)
_AND_SO = (
    rf"(?:(?P<reasons>[^;]{{0,160}}?),? and{_THEN}(?:as such |so )?"
    rf"(?:(?:is|are|was|were){_THEN})?)?"
)
_DOWN = r"(?:struck down|(?P<read>read down))"
_FOUND_VOID = rf"(?:{_DOWN}|(?:declared|held)(?: to be| as)?{_THEN}{_VOID})"
_MUST = (
    rf"(?:is|are|stands?|(?:must|should|(?:has|have|deserves?) to){_THEN}be){_THEN}"
    r"(?:liable to be )?"
)
_IS = rf"(?:is|are|was|were|[tl]o be|as|as being){_THEN}"
_EARLIER_COURT = r"\b(?:this|the Supreme|the Apex) Court\b|\bConstitution Bench\b"
_WE = rf"\bwe{_THEN}(?:(?:would|must|have no hesitation (?:to|in)) |[^.;]{{0,80}}? and{_THEN})?"
_HOLDS = (
    rf"(?:{_WE}(?:hold|holding|declare|(?:are|have come)(?: \w+)? (?:of|to)(?: the)? "
    rf"(?:opinion|view|conclusion))|\bit (?:is|must be){_THEN}(?:held|declared)"
    r"|\b(?:allowed|of) by declaring|\bentitled to an? \w+ declaring|\bon the footing"
    r"|\bin our (?:opinion|view|judgment),?)(?: that)?"
)
_AGREES = r"\bHigh Court (?:was|is)(?: \w+ly|, therefore,)? (?:right|justified) in striking down"
_OPENS = (
    r"(?:^[\W\d]*(?:\(\w+\) )?|\bHELD\b.{0,80}?[:,)] (?:that )?|\b(?:result(?: is)?|reasons?"
    r"|therefore|accordingly|consequently|hence|thus|similarly|follows),? (?:that )?)"
)


class _Form(NamedTuple):
    before: str
    after: str
    whose: Literal["we", "unsaid", "earlier"]
    """Whose ruling its words make it."""


_FORMS = (
    _Form(rf"{_WE}(?:(?P<read>read)|strike|striking) down {_OBJECT}", "", "we"),
    _Form(rf"\b(?:necessary|imperative) to (?P<read>read) down {_OBJECT}", "", "we"),
    _Form(rf"{_AGREES} {_OBJECT}", "", "we"),
    _Form(
        rf"{_HOLDS} {_OBJECT}",
        rf"{_ASIDE} {_AND_SO}(?:{_IS})?(?:{_VOID}|{_MUST}{_FOUND_VOID})",
        "we",
    ),
    _Form(
        _OPENS + _OBJECT,
        rf"{_ASIDE} {_AND_SO}(?:{_MUST}{_FOUND_VOID}|(?:is|are){_THEN}{_VOID})",
        "unsaid",
    ),
    _Form(
        rf"(?:\b(?:Court|Bench)\b.{{0,200}}? {_DOWN}|while striking down) {_OBJECT}", "", "earlier"
    ),
    _Form(
        rf"\b(?:held|declared)(?: by [^,;]{{1,60}}?)?(?:.{{0,300}}? and)?(?: that)? {_OBJECT}",
        rf"{_ASIDE} {_AND_SO}(?:{_IS})?{_VOID}",
        "earlier",
    ),
    _Form(
        rf"(?:^[\W\d]*|, |\b(?:that|as|since|where|wherein|in which|case) ){_OBJECT}",
        rf"{_ASIDE} (?:was|were|(?:has|have|had|having){_THEN}been){_THEN}{_FOUND_VOID}",
        "earlier",
    ),
)
_VOICES: dict[str, tuple[Voice | None, ...]] = {
    "we": ("court", None),
    "unsaid": ("court", "headnote", None),
    "earlier": ("court", "concurrence", "dissent", "headnote", "quoted", None),
}
_ANOTHERS_VIEW = (
    r"(?i)conten[dt]|submi[ts]|argu[em]|urged|\bgrounds?\b|challeng|pray|High\sCourt|Tribunal"
    r"|\bheld\sthat|dissent|minority"
)
_LEAD_IN = 700
"""How far back the words that make a bare assertion a party's, or another court's, may stand."""
_CONSTITUTIONS = (CONSTITUTION, "Government of India Act, 1935")
"""Often named in a case on validity, but as the test of it."""
_SEQUEL = 600
_COMMON_WORDS = r"(?i)sub|sections?|secs?|ss?|arts?|articles?|rules?|clauses?|cls?|acts?|code|the"
_ANOTHER_COURT = (
    r"Tribunal|(?:High|Federal|[Tt]rial)\sCourts?|Privy|Lords\b|(?:Division|Full)\sBench"
    r"|(?:[Ss]ingle|[Ll]earned)\sJudges?|U\.\s?S\.|United\sStates|America|Canad|Australia"
)
_ANOTHERS = (
    r"(?i)\b(?:conten[dt]\w*|submi(?:t\w*|ssions?)|argu\w+|urged|pray\w*|plea\w*|overrul\w+|wrongly"
    r"|err(?:ed|or|oneous\w*)|according to|constitutionally valid|minority (?:view|opinion|judg))"
    rf"|\?|(?-i:{_ANOTHER_COURT})"
)
"""Anywhere in a sentence, these show that it may not be this court's ruling."""
_DENIED = r"(?i)\b(?:not|no|never|refus\w+|declin\w+|reject\w+|uph[eo]ld\w*)\b"
_SUPPOSED = (
    r"(?i)\b(?:if|whether|unless|until|cannot|unable|assum\w+|s(?:eek\w*|ought)|neither|nor)\b"
)
_CONDITION = r"(?i)\b(?:if|unless)\b"
_PARTLY = r"(?i)so ?far as|to (?:the|that|this) extent|\b(?:only|partly|qua|words?|expression)\b"
_NAMES_THE_COURT = rf"(?i){_EARLIER_COURT}|\bS\.? ?C\.? ?[CR]\b|\bAIR \d+ SC\b"


_OF_VALIDITY = (
    r"(?i)un-?\s?consti|constitutional(?:ity|ly\s(?:in)?valid|ly\sbad|\svalidity)|vires"
    r"|(?:struck|strik\w+|read\w*)\sdown|(?:declar|held)\w*\s[^.]{0,30}void"
    r"|^(?s:(?=.*\b(?:void|invalid)\b).*\b(?:Art(?:icle)?s?\b|Constitution))"
)
_IS_THE_TEST = (
    r"(?i)(?:vires|under|u/|by|with|against|upon|view of|meaning of|(?:violat|contraven|offend)\w*)"
    rf"(?: of)? ?{_OBJECT}"
)
"""The words before a provision by which something else is done or judged."""

Kind: TypeAlias = Literal["struck down", "read down", "discussed"]


class _Place(NamedTuple):
    """The offsets of a sentence, and of a run of provisions inside it."""

    start: int
    first: int
    last: int
    end: int


class Ruling(NamedTuple):
    provision: Provision
    kind: Kind
    """Where its validity is "discussed", the words could mean anything, even that it is valid."""
    partly: bool
    reported: bool
    """The sentence gives it as an earlier case's ruling."""
    start: int
    end: int
    """The span of its sentence."""

    @property
    def group(self) -> str:
        """Judgments are indexed by this, so that the weightiest can be read first."""
        return "discussed" if self.kind == "discussed" else "reported" if self.reported else "own"


def rulings(text: str, provisions: Sequence[Provision], voices: LazyVoices) -> list[Ruling]:
    """`provisions` are all that the text mentions, in order."""
    if not provisions or not (cues := [cue for cue in _CUES if cue in text]):
        return []
    found = []
    for run in _runs(text, provisions):
        first, last = run[0].start, run[-1].end
        near = text[max(first - 150, 0) : last + 450]
        if not any(map(near.__contains__, cues)) or not any(each.act for each in run):
            continue
        start, end = sentence_around(text, first)[0], sentence_around(text, last - 1)[1]
        # Before a headnote's "HELD" is the parties' case. Each numbered conclusion stands alone.
        fresh = re.compile(r"HELD|(?<=;\s)\(\d+\)\s").finditer(text, start, first)
        place = _Place(max([start, *(each.start() for each in fresh)]), first, last, end)
        sentence = text[place.start : end]
        if not re.search(_OF_VALIDITY, sentence):
            continue
        before = _squeezed(text[place.start : first])
        kind, is_reported = _verdict(text, place, run[0], voices)
        for each in run:
            is_sure = kind != "discussed" and _is_sure_of_act(each, run, provisions, is_reported)
            if is_sure:
                in_part = re.search(_PARTLY, sentence) or re.search(rf"(?i){_PART}$", before)
                partly = bool(each.clause or in_part)
                found.append(Ruling(each, kind, partly, is_reported, place.start, end))
            elif each.act not in (None, CONSTITUTION) and not re.search(_IS_THE_TEST, before):
                found.append(Ruling(each, "discussed", False, False, place.start, end))
    return found


def _verdict(text: str, place: _Place, first: Provision, voices: LazyVoices) -> tuple[Kind, bool]:
    """What the sentence says of the run that `first` opens, and whether of an earlier case."""
    before, after = (_squeezed(text[a:b]) for a, b in (place[:2], place[2:]))
    sentence = _squeezed(text[place.start : place.end])
    if re.search(_ANOTHERS, re.sub(_AGREES, "", sentence)) or re.search(_SUPPOSED, before):
        return "discussed", False
    for form, (opening, closing) in zip(_FORMS, _compiled(), strict=True):
        if not (rest := closing.match(after)) or not (lead := opening.search(before)):
            continue
        voice = voice_at(voices(), place.first, place.last)
        if _is_denied(first, before, rest) or voice not in _VOICES[form.whose]:
            continue
        if form.whose == "earlier":
            stands = _is_standing_precedent(text, place, sentence)
        else:
            stands = form.whose == "we" or _is_own_view(text, place, voice)
            stands = stands and not _is_quoted(text, place.last)
        if stands:
            is_read_down = lead.groupdict().get("read") or rest.groupdict().get("read")
            return "read down" if is_read_down else "struck down", form.whose == "earlier"
    return "discussed", False


def _squeezed(text: str) -> str:
    return re.sub(r"\s+", " ", text)


@cache
def _compiled() -> list[tuple[re.Pattern[str], re.Pattern[str]]]:
    return [(re.compile(form.before, re.I), re.compile(form.after, re.I)) for form in _FORMS]


def _runs(text: str, provisions: Sequence[Provision]) -> Iterator[list[Provision]]:
    """Those that are listed together, as in "sections 4 and 7"."""
    run: list[Provision] = []
    for each in provisions:
        if run and not (
            each.start - run[-1].end < 25
            and re.fullmatch(_AMONG_RUN, text[run[-1].end : each.start])
        ):
            yield run
            run = []
        run.append(each)
    yield run


def _is_standing_precedent(text: str, place: _Place, sentence: str) -> bool:
    """Whether it is the speaker's own court's or the Supreme Court's, and not said to be undone."""
    if re.search(r"(?i)over-?rul|recall", text[place.end : place.end + _SEQUEL]):
        return False
    if re.search(_NAMES_THE_COURT, sentence):
        return True
    lead_in = text[max(place.start - _LEAD_IN // 2, 0) : place.start]
    is_precedent = re.search(r"\b[Tt]he Court\b|\bvs?\. |\b[Ii]n that case|['’]s case", sentence)
    return bool(is_precedent and not re.search(_ANOTHER_COURT, lead_in))


def _is_own_view(text: str, place: _Place, voice: Voice | None) -> bool:
    """Whether a bare "section 4 is void" is the decision, and not an item in a list of pleas."""
    start, end = place.start, place.end
    if voice == "headnote":
        held = text.upper().rfind("HELD", 0, end)
        return held >= 0 and not re.search(r"(?i)dissent|minority|contra\b", text[held:end])
    # Only a court says "is struck down". Anyone says "is void", but at the end only the court.
    is_order = re.search(r"(?:is|are)\W+(?:\w+\W+)?(?:struck|read|declared)\s", text[start:end])
    is_verdict = re.search(r"struck\sdown|read\sdown|declared", text[start:end])
    if not is_verdict and (voice is None or end < len(text) * 0.9):
        return False
    reach = 150 if is_order else _LEAD_IN
    return not re.search(_ANOTHERS_VIEW, text[max(start - reach, 0) : start])


def _is_sure_of_act(
    one: Provision, run: Sequence[Provision], provisions: Sequence[Provision], is_reported: bool
) -> bool:
    """What "the Act" means is a guess, and a wrong one would put the warning on a sound provision.

    In an account of another case it is often some other Act, so it must be named. In the court's
    own ruling it may be the only one that the judgment names with that number.
    """
    if not one.act or any(_names_its_act(each) for each in run if each.act == one.act):
        return bool(one.act)
    same = [each for each in provisions if each.number == one.number]
    named = {each.act for each in same if _names_its_act(each)}
    if is_reported:
        return named == {one.act}
    if one.act in _CONSTITUTIONS:
        return False
    acts = Counter(each.act for each in provisions if each.act not in _CONSTITUTIONS)
    return named == {one.act} or (not named and acts[one.act] * 2 > acts.total())


def _names_its_act(provision: Provision) -> bool:
    words = re.findall(r"(?<![\d(-])\b[A-Z][A-Za-z.]+", provision.text)
    return provision.act == CONSTITUTION or any(
        not re.fullmatch(_COMMON_WORDS, word.rstrip(".")) for word in words
    )


def _is_denied(first: Provision, before: str, rest: re.Match[str]) -> bool:
    """A "not" in an aside ("in so far as it does not apply ...") denies nothing."""
    reasons = rest.groupdict().get("reasons") or ""
    # An article is usually the test of validity: "Article 13 renders such laws null and void".
    if reasons and first.act == CONSTITUTION:
        return True
    verdict, sequel = f"{reasons} {rest[0][-45:]}", rest.string[rest.end() :][:80]
    return bool(
        re.search(_DENIED, f"{before[-120:]} {verdict}")
        or re.search(_SUPPOSED, verdict)
        or re.search(_CONDITION, sequel)
    )


def _is_quoted(text: str, offset: int) -> bool:
    """Whether a quotation closes soon after. A long one may have opened pages earlier."""
    marks = re.findall("[“”]", text[offset : offset + _QUOTATION_ENDS])
    return -1 in accumulate(1 if mark == "“" else -1 for mark in marks)
