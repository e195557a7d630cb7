"""Finds the noun phrases that name cases, as in "the view of the Full Bench in § and §"."""

import re
from typing import Literal, TypeAlias

from msgspec import Struct

from nazeer.cite.treatment.outline import Outline, Slot
from nazeer.cite.treatment.verdicts import ADVERB

Role: TypeAlias = Literal["subject", "setting", "other"]
"""As in "The view in § is wrong", "In §, the Court held" and "contrary to §"."""

_RULING = (
    r"(?:decision|judge?ment|view|ruling|observation|opinion|case|proposition|principle|"
    r"conclusion|holding|pronouncement|"
    r"statement|interpretation|test|direction|finding|precedent|order|part|portion)s?|"
    r"passages?(?: from)?|"
    r"ratio|decidendi|law|dict(?:um|a)|reasoning|construction|rule|authorit(?:y|ies)|approach|"
    r"line|position|theory|"
    r"doctrine|guidelines|aspects?|premise|scheme|verdict|correctness|effect|basis|what(?: (?:was|"
    r"is|"
    r"ha[sd] been) (?:held|"
    r"said))?"
)
_QUALITY = (
    r"the|an?|this|these|those|its|their|our|own|any|some|certain|all|both|said|aforesaid|above|"
    r"earlie(?:r|st)|previous|prior|later|subsequent|recent|former|latter|contrary|different|"
    r"opposite|"
    r"extreme|broad|wide|general|majority|unreported|following(?= (?:dec|jud|dic|cas))|two|three|"
    r"four|five|seven|nine|same|"
    r"other|another|legal|learned|single|larger|smaller|co-?ordinate|co-?equal|full|division|constitution|"
    r"\w{1,6}-[Jj]udges?|judges?['’]?|bench(?:es)?|high|courts?['’]?s?|that(?= (?:High )?[Cc]ourt|"
    r" part)|"
    r"paras?|paragraphs?|matter|(?:namely|viz\.?|i\.e\.),?"
)
_LINK = (
    r"taken|expressed|laid|down|made|rendered|reported|enunciated|propounded|declared|stated|"
    r"given|adopted|reached|arrived|delivered|contained|recorded|formulated|placed|passed|decided|"
    r"(?:(?:that|which) (?:was|were|ha[sd] been))(?= (?:applied|laid|taken|expressed|made) )|"
    r"applied(?= in)|framed(?= (?:in|by) )|"
    r"contra|[a-z]+ly(?= (?:taken|expressed|laid|made))|pronounced|issued|evolved|as(?= \w+(?:ed|"
    r"id) )|to the contrary|of|in,?|by|at|"
    r"on th(?:is|at) (?:point|question|aspect)"
)
_OPENS_A_SENTENCE = (
    r"We|I|It|But|While|Since|As|Once|Though|Although|However|Therefore|Thus|Hence|Accordingly|"
    r"Consequently|Whereas|When|If|Whether|"
    r"Following|Relying|Applying|Reliance|Unlike|After|Despite|Held|HELD|Even|Similarly|Nothing|"
    r"Neither|With|To|For|From|\w+ing(?= (?:the|an?|§))"
)
_NAME = (
    rf"(?!(?:{_OPENS_A_SENTENCE})\b)[A-Z][\w'’.-]*(?:, (?:C\.? ?)?JJ?\.,?|,(?= [A-Z][a-z]))?|"
    r"&|(?<=[a-z] )and(?= [A-Z][a-z]+ )|(?<=\d )(?:and|to)(?= \d)|\d[\d.-]*"
)
_SPACE = (
    r", (?:therefore|however|thus), (?=in |of )|"
    r"(?:,(?= (?:viz|namely|i\.e)))? |:-? (?:\(\w{1,3}\) )?(?=§)"
)
_PHRASE = re.compile(
    rf"(?:(?<![\w-])(?:{_RULING}|{_QUALITY}|{_LINK}|{_NAME})(?:{_SPACE})){{0,28}}+§"
)
_SEPARATOR = re.compile(
    r"(?: ?[,;:.])? ?['‘]?(?P<last>(?:and|&|as well as|as also|or) )?(?:also )?(?:that (?=in|of))?"
    r"(?:\(?(?:[ivx]{1,4}|[a-h]|\d\d?)\) ?)?"
)
_OWN_OPINION = re.compile(
    r"(?i)\bof the (?:view|opinion)(?= §)|"
    r"\bin (?:(?:our|my) (?:\w+ )?(?:view|opinion|judge?ment)|the (?:result|circumstances|"
    r"first place))"
)
_NO_PART_OF_IT = re.compile(
    rf"(?i)(?:{ADVERB}|declared|stated|in that view of the matter)[, ]+(?!in )"
)
_OPENS_A_CLAUSE = re.compile(
    r"(?i)(?:^|[,;:(\]\"“'‘.§-]|\b(?:that|and|but|since|as|because|whereas|while|once|although|"
    r"though|"
    r"when|where(?:in)?|which|if|whether|until|till|hold|held|holding|think|declared?|treat(?:ed)?|"
    rf"such|consider|declaring|opinion|view|feel|found|observed|\w{{1,4}}\)|{ADVERB})) ?$"
)
_NO_SUBJECT = re.compile(
    r"(?i)in (?:view|(?:the )?light) of|(?:of|by|at|as|to|on) |in (?:the )?(?:face|terms)|"
    r".*\b(?:(?:interpretation|construction) of (?:the \w+ in )?|view of (?:the (?:decision|"
    r"judg)\w+ .*)?)§$"
)
_FINITE_VERB = re.compile(
    r",? (?:(?P<singular>is|was|has|does)|are|were|have|had|stands?|must|do|did|can|cannot)\b"
)


class Phrase(Struct, frozen=True):
    start: int
    end: int
    role: Role


class Sentence:
    """An outline, with its phrases. A list of cases is one phrase."""

    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self.text = outline.text
        # "In our judgment § is wrong" has no "judgment §" in it.
        self.phrases = _phrases(_OWN_OPINION.sub(lambda words: "," * len(words[0]), self.text))

    def slots(self, phrase: Phrase) -> list[Slot]:
        return self.outline.slots_in(phrase.start, phrase.end)

    def before(self, offset: int) -> list[Phrase]:
        """The phrases before an offset, the nearest first."""
        return [each for each in reversed(self.phrases) if each.end <= offset]


def _phrases(outline: str) -> list[Phrase]:
    found: list[Phrase] = []
    is_closed = False
    for each in _PHRASE.finditer(outline):
        start, end = each.span()
        if lead := _NO_PART_OF_IT.match(outline, start, end - 1):
            start = lead.end()
        joint = _SEPARATOR.fullmatch(outline, found[-1].end, start) if found else None
        if joint and joint[0].strip(". ") and _is_listed(outline, found[-1], joint, end, is_closed):
            found[-1], is_closed = Phrase(found[-1].start, end, found[-1].role), bool(joint["last"])
        else:
            found.append(Phrase(start, end, _role(outline, start, end)))
            is_closed = False
    return found


def _is_listed(
    outline: str, earlier: Phrase, joint: re.Match[str], end: int, is_closed: bool
) -> bool:
    """Whether the next case is one more of a list, and not the subject of a new clause.

    A list `is_closed` once it has had its "and".
    """
    has_own_words = end - joint.end() > 1
    verb = _FINITE_VERB.match(outline, end)
    if earlier.role == "subject":
        return bool(joint["last"]) or not (is_closed and has_own_words)
    if joint["last"]:
        # In "We overrule §, and § is restored", the list ends at the first.
        starts_afresh = verb and (joint[0][0] in ",;" or verb["singular"] or has_own_words)
        has_a_verb = re.search(r"\b(?:[Ww]e|is|was|has|[a-z]+ed|held)\b", outline[: earlier.start])
        return not (starts_afresh and has_a_verb)
    is_a_preface = earlier.role == "setting" or re.match(
        r"(?i)in (?:view|the light)|follow", outline
    )
    return not (is_closed or verb or (has_own_words and is_a_preface))


def _role(outline: str, start: int, end: int) -> Role:
    if not _OPENS_A_CLAUSE.search(outline, max(start - 40, 0), start) or _NO_SUBJECT.match(
        outline, start, end
    ):
        return "other"
    return "setting" if outline[start : start + 3].lower() == "in " else "subject"
