"""The words in which courts pass a verdict on a case, as patterns over a sentence's outline."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Literal, TypeAlias

from msgspec import Struct

from nazeer.records import TreatmentKind

Form: TypeAlias = Literal["active", "passive", "predicate"]
"""As in "We overrule §", "§ was overruled" and "§ is not good law"."""


class Verdict(Struct, frozen=True):
    kind: TreatmentKind
    form: Form
    start: int
    end: int
    everyday: bool
    """Its words are said of much besides cases, so "it" does not show that a case is meant."""


class _Rule(Struct, frozen=True):
    kind: TreatmentKind
    form: Form
    cue: str
    """A short pattern, which spares most sentences the long one."""
    pattern: str
    everyday: bool


ADVERB = (
    r"(?:(?!(?:only|hardly|scarcely|wrongly|incorrectly|correctly|rightly decided)\b)[a-z]{3,}ly|"
    r"hereby|therefore|thus|hence|"
    r"also|now|since|later(?: on)?|then|thereafter|already|itself|too|however|so|all|both|again|"
    r"indeed|in (?:fact|effect|terms|part|turn|substance)|of course|no doubt|"
    r"by (?:necessary )?implication|"
    r"to (?:that|this|some|a \w+) extent|with (?:\w+ ){0,2}respect|"
    r"in (?:our|my) (?:\w+ )?(?:view|opinion|judge?ment)|we (?:\w+ )?(?:think|hold|feel|"
    r"say)(?: with respect)?|"
    r"(?:and|or)(?= [a-z]{3,}ly ))\b"
)
"""Words that may stand anywhere in a verb's group without changing its sense."""

_GAP = rf"(?:,? {ADVERB}){{0,5}},? "
_HELD = (
    r"(?:held|declared|treated|regarded|taken|deemed|considered|found|said|stated|accepted|"
    r"construed|recogni[sz]ed|read|understood)"
)
_TO_BE = r"(?:(?:to (?:be|have been|have|stand)|as(?: having been| being)?) )"
_MUST = (
    r"(?:must|shall|will|would|should|(?:came|deserves?|requires?|needs?|appears?|"
    r"seems?|ought|(?:is|are)(?: liable| fit)?) to)"
)
_AUXILIARY = (
    rf"\b(?:is|are|was|were|stands?|stood|being|(?:ha[sd]|have|having){_GAP}(?:been|come to be|"
    r"to be)|"
    rf"{_MUST}{_GAP}(?:be|stand|have been)|can{_GAP}be(?= {_HELD} to have been))"
)
_IS = (
    rf"(?:{_AUXILIARY}{_GAP}(?:{_HELD}{_GAP}{_TO_BE}?(?:{ADVERB} )?)?|"
    rf"(?<=§ ){_TO_BE}|(?<=and ){_HELD} {_TO_BE})"
)
"""Up to the verdict's own word: "is ", "must, with respect, be held to have been ", "§ as "."""
_NOT = r"(?:not|no longer|no more)"
_IS_NOT = (
    rf"(?:{_IS}{_NOT}|(?<=\band ){_NOT}(?= (?:a )?good)|\b(?:cannot|no longer)|"
    rf"\b(?:do|does|did|can|could|would|will|may|has|have|had){_GAP}{_NOT}){_GAP}"
    rf"(?:(?:(?:be|been){_GAP})?(?:{_HELD}|appear|seem){_GAP})?(?:to us )?{_TO_BE}?(?:to |be |"
    r"been )?"
)
_STATES = (
    r"(?:(?:lay|laid|stat|represent|reflect|express|enunciat|declar|hold|remain|contain)"
    r"(?:e|es|s|ed|ing)?(?: down)? )"
)
_A = r"(?:(?:an?|the|any) )?"
_GOOD_LAW = r"(?:(?:good|sound|valid) (?:in )?(?:law|precedent|authority)|law correctly)"
_RULE = (
    r"(?:legal )?(?:law|position|proposition|view|statement|principle|exposition|"
    r"enunciation|test|interpretation)"
)
_CORRECT_RULE = rf"{_A}(?:(?:correct|right) {_RULE}|binding precedent)"
_LAST = r"(?=\.?$|[.,] JUDGMENT)"
_RENDERED = r"(?:(?:rendered|decided|given|passed|delivered|made|in|an? \w+(?: \w+ed)?) )?"
_RECONSIDERATION = r"(?:re-? ?consider|re-?examin|re-?visit|a (?:re-?|fresh |second )look)\w*"
_LARGER_BENCH = r"(?:an?|the) (?:[Ll]arger|[Cc]onstitution|\w+[- ][Jj]udges?|[Bb]ench of)"
_CANNOT = (
    rf"(?:(?:are|am|is|was|were|(?:find|found) \w+sel\w+|regret){_GAP}(?:unable|not able|"
    r"not inclined) to|"
    rf"(?:find it difficult|inability) to|(?:do|does|did|has|have|could) not|cannot){_GAP}"
)


def _passive(kind: TreatmentKind, words: str, everyday: bool = True) -> _Rule:
    pattern = rf"{_IS}(?:(?:set aside|[a-z]+ed(?: from| to)?) and{_GAP})?(?:{words})\b"
    if kind not in ("followed", "distinguished"):
        # "§ (since overruled)", "§, overruled in §"
        pattern += rf"|(?<=§) \([^()§]{{1,80}} since (?:{words})(?=\))"
        pattern += (
            rf"|(?<=[§,]) ?[(\[]?(?:(?:though|as|but) )?(?:{ADVERB} ){{0,3}}(?:{words})"
            rf"(?=[)\]]| (?:{ADVERB} |on \w+ \w+ )?(?:in|by) )"
        )
    if kind in ("overruled", "disapproved"):
        # A headnote's "The view in § that no notice is due, disapproved."
        pattern += rf"|(?<!\bnot)(?<!\band)(?<!\bbe)(?<!been)(?<!\bor)(?<!ly),? (?:{words}){_LAST}"
    return _Rule(kind, "passive", words, pattern, everyday)


def _active(kind: TreatmentKind, cue: str, words: str, everyday: bool = True) -> _Rule:
    return _Rule(kind, "active", f"(?i){cue}", rf"\b(?i:{words})(?=,? )", everyday)


def _predicate(kind: TreatmentKind, cue: str, pattern: str, everyday: bool = True) -> _Rule:
    return _Rule(kind, "predicate", cue, pattern, everyday)


_RULES = (
    _passive("overruled", "overruled", everyday=False),
    _active("overruled", "overrul", r"overrul(?:e[sd]?|ing(?: of)?)", everyday=False),
    _Rule("overruled", "passive", "overruling", r"\bits (?:\w+ )?overruling(?= (?:in|by) )", False),
    _passive("overruled", "overturned"),
    _active("overruled", "overturn", r"overturn(?:s|ed|ing)?"),
    _passive("reversed", r"reversed|set aside(?= (?:on|in) appeal)"),
    _active("reversed", "revers", r"revers(?:e[sd]?|ing)"),
    _Rule(
        "recalled",
        "passive",
        "recalled",
        rf"\b(?:was|were|stands?|stood|(?:ha[sd]|have|having){_GAP}been|(?:is|are)(?= hereby))"
        rf"{_GAP}recalled\b(?!,? (?:that|how|to|as|with|[\"“]))",
        everyday=True,
    ),
    _active("recalled", "recall", r"recall(?:ed|ing)?(?= (?:the|its|our) (?:\w+ )?judge?ment)"),
    _predicate(
        "per incuriam",
        "incuriam",
        rf"(?:{_IS}|(?<=§ )|(?:was|were) not followed as (?:being )?){_RENDERED}per incuriam",
        everyday=False,
    ),
    _predicate(
        "per incuriam",
        "incuriam",
        r"(?<=§ )(?:ha[sd] )?(?:laid(?: down)?|decided|stated) (?:[a-z]+ ){1,4}per incuriam",
        everyday=False,
    ),
    _passive("superseded", r"superseded|nullified|abrogated|neutrali[sz]ed|undone|removed"),
    _active(
        "superseded",
        "nullif|supersed|get over|overcome|undo |neutrali|the basis",
        r"(?:nullif(?:y|ie[sd])|supersede[sd]?|get over|overcome|undo|neutrali[sz]ed?|"
        r"remove[sd]? the basis of)(?: the effects? of)?",
    ),
    _predicate(
        "disapproved",
        "good|sound|valid|correctly",
        rf"{_IS_NOT}(?:{_STATES}?{_A}{_GOOD_LAW}|correctly {_STATES}the (?:law|legal|position)|"
        r"holds? good)|"
        rf"\bceased?s? to be {_A}good law",
        everyday=False,
    ),
    _predicate(
        "disapproved",
        "correct|right|binding",
        rf"{_IS_NOT}(?:{_STATES}{_CORRECT_RULE}|{_A}correct (?:\w+ of (?:the )?)?law)",
        everyday=False,
    ),
    _predicate(
        "disapproved",
        "decided",
        rf"(?:{_IS}(?:wrongly|incorrectly|erroneously)|{_IS_NOT}(?:correctly|rightly)) decided",
        everyday=False,
    ),
    _predicate(
        "disapproved",
        "bad law|field",
        rf"{_IS}bad law|\bno longer holds? the field",
        everyday=False,
    ),
    _predicate("disapproved", "correct|right|binding", rf"{_IS_NOT}(?:{_CORRECT_RULE}|correct\b)"),
    _predicate(
        "disapproved",
        "erroneous|incorrect|wrong",
        rf"{_IS}(?:erroneous|incorrect|wrong)\b(?! (?:in|to|when) (?!law|so))|"
        rf"\b{_STATES}{_A}(?:erroneous|incorrect|wrong) {_RULE}",
    ),
    _predicate(
        "disapproved",
        r"^With (?:\w+ ){0,2}respect\b(?! to (?!the learned))",
        r"\b(?:is|are|runs?) (?:(?!not\b)\w+ ){0,3}?(?:inconsistent|counter to)\b",
    ),
    _predicate("disapproved", "erred", rf"(?<=§ )(?:ha[sd] )?(?:{ADVERB} )?erred (?:in|by)\b"),
    _predicate("disapproved", "approved|subscribed", rf"{_IS_NOT}(?:approved|subscribed to)"),
    _predicate("disapproved", "contrary view", rf"{_IS_NOT}(?:sustained|supported|upheld)"),
    _passive("disapproved", "disapproved|dissented from"),
    _active(
        "disapproved",
        "disapprov|dissent|disagree",
        r"(?:disapprov(?:e[sd]?|ing)|(?-i:disapproval))(?: of)?|"
        r"dissent(?:s|ed|ing)? from|disagree(?:s|d|ing|"
        r"ment)? with",
    ),
    _active(
        "disapproved",
        "agree|approve|subscribe|concur|endorse|accept",
        rf"{_CANNOT}(?:persuade ourselves to )?(?:agreed? with|approved?(?: of)?|subscribe to|"
        r"concur (?:with|in)|endorse|accept(?= the (?:reasoning|view) (?:\w+ )?in))",
    ),
    _active(
        "disapproved",
        "good law|correct|rightly decided",
        rf"{_CANNOT}(?:accept|regard|treat|think|consider|hold)(?: that)?"
        rf"(?=[^;]{{1,160}}\b(?:(?:as|is|was|be) {_STATES}?|{_STATES}){_A}(?:good law|"
        r"correct(?:ly decided| law|\W*$)|rightly decided))",
        everyday=False,
    ),
    _passive(
        "referred to a larger bench", rf"referred (?:for \w+ )?to {_LARGER_BENCH}(?: [Bb]ench)?"
    ),
    _active(
        "referred to a larger bench",
        "refer",
        r"refer(?:red|s|"
        r"ring)?(?: the (?:question of (?:the )?)?correctness of)?"
        rf"(?= [^.;]{{1,90}} to {_LARGER_BENCH})",
    ),
    _passive("doubted", "doubted|doubtful|open to (?:\\w+ )?doubt"),
    _active(
        "doubted",
        "doubt",
        r"doubt(?:s|ed|ing)?(?: (?:about|on|over|as to|regarding))? the (?:correctness|"
        r"soundness) of|doubt(?:ed|ing)?",
    ),
    _predicate(
        "doubted",
        _RECONSIDERATION,
        r"\b(?:require[sd]?|needs?|deserves?|calls? for|merits?|(?:has|have|"
        rf"ought)(?= to)) (?:to be |\w+ )?{_RECONSIDERATION}",
    ),
    _active("doubted", "to follow", r"(?:declined?|unable|refused?) to follow"),
    _passive("distinguished", "distinguished|distinguishable|inapplicable|not applicable"),
    _active("distinguished", "distinguish", r"distinguish(?:ed|ing)?"),
    _predicate("distinguished", "no application", rf"\b(?:has|have|can have){_GAP}no application"),
    _passive("followed", r"followed(?! by (?:an?|the [a-z]))"),
    _active("followed", "follow", r"(?<!the )follow(?:ed|ing)?"),
    _active(
        "followed",
        "rely|agree|approve",
        r"rely(?:ing)? (?:up)?on|(?<=we )(?:respectfully )?(?:agree with|approve(?: of)?)|"
        r"(?<=we are )in (?:\w+ )?agreement with",
    ),
)


def verdicts_in(outline: str) -> Iterator[Verdict]:
    folded = outline.casefold()
    for rule, cue, is_any_case in _cues():
        if cue.search(folded if is_any_case else outline):
            for found in re.finditer(rule.pattern, outline):
                yield Verdict(rule.kind, rule.form, found.start(), found.end(), rule.everyday)


@cache
def _cues() -> list[tuple[_Rule, re.Pattern[str], bool]]:
    """Folding the text is many times quicker than a pattern that ignores case."""
    return [
        (rule, re.compile(rule.cue.removeprefix("(?i)")), rule.cue.startswith("(?i)"))
        for rule in _RULES
    ]
