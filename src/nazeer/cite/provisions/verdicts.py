"""Reads whether a sentence says that a provision in it is struck down or read down.

The sentence comes in two halves, before and after the provision. In them, `§` stands for each other
list of sections or rules, and `¶` for articles of the Constitution. Who says it is not asked here.
"""

import re
from typing import Literal, NamedTuple, TypeAlias

THEN = (
    r"(?:[ ,]+(?:therefore|accordingly|hereby|thus|also|further|consequently|hence|\w+ly|already"
    r"|in consequence|since|as such|so|then|later|itself|to that extent|for th\w+ reasons?"
    r"|in its entirety|in our \w+))*[ ,]+"
)
_PIECE = (
    r"(?:provisos?|explanations?|sub-? ?(?:s|ss|sec|section|rule|clause)s?|clauses?|cls?|part"
    r"|portions?|amendments?)\b"
)
_PART = (
    rf"(?:(?:the |this |that |a )?(?:(?!(?:in|of|by|to|under|with)\b)\w+ )?{_PIECE}"
    r"(?:[ .,]|\(\w+\)|\b(?:\w{1,3}|made|introduced)\b){0,16}?(?:of|to|in) "
    r"|the (?:words?|expression) [\"“‘'`][^;]{1,120}?[\"”’'] (?:occurring )?in )"
)
OBJECT = (
    r"(?:(?:the )?(?:\w+ )?provisions? (?:of|(?:contained )?in) |the whole of |both )?"
    rf"{_PART}{{0,3}}(?:the )?(?:said |impugned |(?:un)?amended )?$"
)
"""The words that may stand between a verb and the provision that is its object."""
_PLAINLY_VOID = r"unconstitutional\b|ultra.vires|constitutionally (?:invalid|bad)"
_VOID = (
    r"(?:(?:(?!(?:is|are|was|were|not?)\b)[\w-]+,? ){1,3}and(?:,? \w+,)? )?"
    rf"(?:{_PLAINLY_VOID}|void\b|invalid\b)"
)
_DOWN = r"(?:struck down|(?P<read>read down))"
_FOUND = rf"(?P<found>(?:declared|held)(?: by [^,;]{{1,40}}?)?(?: to be| as)?{THEN})"
_FALLS = rf"(?:{_DOWN}|{_FOUND}?{_VOID})"
_BE = (
    rf"(?:(?P<past>was|were|(?:has|have|had|having){THEN}been|had to be|came to be)"
    r"|being(?= declared| struck)|is|are|stands?"
    rf"|(?P<must>(?:must|should|(?:(?:will|would){THEN})?(?:has|have|deserves?|needs?) to){THEN}be)"
    rf"){THEN}(?P<liable>liable to be )?"
)
_ITS_ACT = (
    r"(?:,? ?(?:[(\[][\w-]+[)\]] ?)*'?of (?:the|that) (?:[\w()&.,'-]+ ){0,14}?"
    r"(?:Act|Code|Rules|Regulations?)(?:,? \d{4})?)?"
    r"(?: ?\([^()]{1,50}\)| \w+ of \d{4}| sub-section| thereof| as a whole| itself)*"
)
_ASIDE = (
    r"(?:in ?so ?far as|so far as|to the extent|as (?:amended|inserted|introduced|it \w+|being)"
    r"|which|inasmuch|[a-z]{3,}ing|(?:framed|made|enacted|added) (?:by|under)|read with"
    r"|along ?with|prior to|introduced|inserted|in its|and (?:the (?:explanation|proviso)|§|rule)"
    r"|§)"
)
_OWN_CLAUSE = (
    r"(?i)(?:\band|\bbut|\bthat|\bso|\bhence|\btherefore|\bas|\bsince|\bbecause|,),? "
    r"(?:(?:the|an?|any|such|all|this|that|its|their|his) (?:[\w()-]+ ){0,9}|§,? |they |it )$"
    r"|\b(?:which|who|that|what),? $"
)
"""Straight before a verb, these show that it has a subject of its own."""
_OPENS = (
    r"(?:^[\W\d]*|[,:;)\]-] ?|\b(?:that|as|since|where\w*|which|when|case|and|therefore|thus|hence"
    r"|accordingly|consequently|similarly|held|decision|opinion|view|result|reasons?) )"
)
_HOLDS = r"\b(?:h[eo]ld|holding|declar(?:e|ed|ing))(?: by [^,;]{1,60}?)?"
_STRIKES = (
    r"(?:(?P<past>struck)|striking|(?P<read>read(?:ing)?)"
    r"|(?:\bwe\b.{0,120}|\bno option but to )strike) down"
    r"(?: as (?:unconstitutional|ultra vires|void)| of| the (?:\w+ )?(?:validity|vires) of)?,?"
)
_DENIED = (
    r"(?i)\b(?:not|no|cannot|never|impossible|short|without|refus\w+|declin\w+|instead|rather"
    r"|save\w*|avoid\w*)\b"
)
_SUPPOSED = (
    r"(?i)\b(?:if|whether|unless|until|unable|assum\w+|suppos\w+|s(?:eek\w*|ought)|neither|nor"
    r"|otherwise|question|for (?:an? )?(?:declar|strik|hold)\w+|ask\w*|invit\w+)\b"
)
_TAKEN_BACK = (
    r"(?i)^.{0,80}\b(?:if|unless)\b|\b(?:is|was|be) (?:\w+ly )?(?:incorrect|unsustainable|untenable"
    r"|rejected|repelled|negatived|misconceived|without (?:any )?(?:substance|merit|force))"
    r"|\bcannot be (?:accepted|upheld)|\b(?:has|have) no (?:substance|merit|force)|\bmust fail"
)
_ENACTS = (
    r"(?i),? ?(?:which )?(?:\w+ly )?(?:provide|declare|render|make|made|lay|laid|say|enact|state)"
)
_PARTLY = (
    r"(?i)so ?far as|to (?:the|that|this) extent"
    r"|\b(?:only|partly|qua|words?|expression|(?:un)?amended)\b"
)


_Kind: TypeAlias = Literal["struck down", "read down"]
_Mood: TypeAlias = Literal["order", "opinion", "past"]


class Verdict(NamedTuple):
    kind: _Kind
    mood: _Mood
    """An order is "is struck down" or "we declare". An opinion, "is void", anyone might give."""
    partly: bool
    reach: int
    """How much of the second half it takes up."""


def verdict(before: str, after: str, is_article: bool) -> Verdict | None:
    """An article is usually the test of validity, so the words must be next to it."""
    # "25-0" is a misprint for "25-O", and not section 25.
    if re.search(_SUPPOSED, before[-300:]) or re.match(r"-\d", after):
        return None
    tail = before[-260:]
    found = _as_object(tail, after) or _as_subject(tail, after, is_article)
    if not found or re.search(_TAKEN_BACK, after[found.reach :]):
        return None
    in_part = re.search(_PARTLY, f"{tail[-80:]} {after}") or re.search(rf"(?i){_PART}$", tail)
    return found._replace(partly=bool(in_part))


def _as_object(before: str, after: str) -> Verdict | None:
    """As in "struck down section 4" and "declared section 4 void"."""
    if verb := re.search(rf"(?i){_STRIKES} {OBJECT}", before):
        lead = before[: verb.start() + verb[0].lower().rindex(" down")]
        if re.search(_DENIED, lead[-45:].replace("no hesitation", "").replace("no option", "")):
            return None
        is_ours = re.search(r"(?i)\bwe\b|\b(?:necessary|imperative) to read", lead)
        if not is_ours and re.search(r"(?i)\b(?:to|by|of|for|be|can|may) read(?:ing)?$", lead):
            return None
        kind: _Kind = "read down" if verb["read"] else "struck down"
        return Verdict(kind, "order" if is_ours and not verb["past"] else "past", False, 0)
    if verb := re.search(rf"(?i){_HOLDS} {OBJECT}", before):
        rest = re.match(
            rf"(?i){_ITS_ACT}(?:,? {_ASIDE}[^;]{{0,300}}?)??(?<! not),? "
            rf"(?:(?:[tl]o be|as being|as){THEN})?{_VOID}",
            after,
        )
        if rest and not re.search(_DENIED, before[: verb.start()][-45:]):
            if re.search(r"\b(?:not|no|is|are|was|were)\b", rest[0][-40:]):
                return None
            is_past = re.match("(?i)held|declared", verb[0])
            return Verdict("struck down", "past" if is_past else "order", False, rest.end())
    return None


def _as_subject(before: str, after: str, is_article: bool) -> Verdict | None:
    """As in "section 4, which ..., is void" and "section 4 offends ... and was struck down"."""
    if not (opening := re.search(rf"(?i){_OPENS}{OBJECT}", before)):
        return None
    lead = re.split(r",? and |, but |[;:]", before[: opening.start() + 6])[-1]
    if re.search(r"(?i)\b(?:not|no|cannot|unable|(?:reject|declin|refus)\w*)\b", lead[-50:]):
        return None
    after = re.sub(r"\b(struck|read) it down", r"was \1 down", after)
    after = re.sub(r"\b(?:declared|held) it\b", "was declared", after)
    name = re.match(rf"(?i){_ITS_ACT}", after)
    assert name
    for rest in re.finditer(rf"(?i)(?:\b{_BE}|\band{THEN}){_FALLS}", after[:600]):
        gap = after[name.end() : rest.start()]
        if not _is_predicate(gap, rest, is_article):
            continue
        if not (re.search(f"{_PLAINLY_VOID}|down", rest[0])) and not _is_of_the_constitution(
            gap, after, rest
        ):
            continue
        is_done = "down" in rest[0] or rest["found"]
        is_order = is_done and not (rest["must"] or rest["liable"])
        is_past = rest["past"] or (
            rest[0].startswith("and") and re.search(r"\b(?:was|were)\b", gap)
        )
        mood: _Mood = "order" if is_order else "opinion"
        kind: _Kind = "read down" if rest["read"] else "struck down"
        return Verdict(kind, "past" if is_past else mood, False, rest.end())
    return None


def _is_predicate(gap: str, rest: re.Match[str], is_article: bool) -> bool:
    """Whether the provision is still the subject, after the words of `gap`."""
    if re.search(r"(?i)\bno[rt]\b", rest[0]) or ";" in gap:
        return False
    if re.fullmatch(THEN, f" {gap}"):
        return True
    if is_article or re.search(r"(?i)\b(?:if|whether|unless|neither|nor|valid)\b", gap):
        return False
    if rest[0].startswith("and"):
        return bool(re.match(r",? (?:is|are|was|were) ", gap)) and not re.search(
            r"\b(?:not|no|cannot|that)\b", gap
        )
    is_it = "§" not in gap and "down" in rest[0] and re.search(rf"(?:,|\band){THEN}it $", gap)
    if is_it or re.search(rf"\band{THEN}$", gap):
        return not re.search(r"\band(?:,? therefore,| that)? (?:the|any|an?) \w+ (?:is|was) ", gap)
    return bool(re.match(rf"(?i)(?:{THEN}|-){_ASIDE}", gap)) and not re.search(_OWN_CLAUSE, gap)


def _is_of_the_constitution(gap: str, after: str, rest: re.Match[str]) -> bool:
    """Sections make contracts and marriages void far more often than they are void themselves."""
    is_tested = re.search(r"¶|onstitution|fundamental right", after[: rest.end() + 120])
    enacts = re.match(_ENACTS, gap) and not re.search(
        r"(?:violat|contraven|offend|hit by).{0,30}¶", gap
    )
    return bool((is_tested or rest["found"]) and not enacts and "notwithstanding" not in gap)
