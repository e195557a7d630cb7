"""Decides whose ruling it is, when a sentence says that a provision is struck down or read down.

The same words are used by counsel, by the court below and by a dissent. What a lower court did
counts only where this one agrees, since it is usually the very ruling under appeal.
"""

import re
from itertools import accumulate
from typing import Literal, NamedTuple, TypeAlias

from nazeer.cite.provisions.verdicts import THEN, Verdict
from nazeer.records import Voice

Whose: TypeAlias = Literal["own", "reported", "unsure"]

_THIS_COURT = (
    r"\b(?:[Tt]his|Supreme|Apex)\s(?:Hon'ble\s)?[Cc]ourt\b(?!\s[Oo]f\sIndia)|\bConstitution\sBench\b"
    r"|\bS\.?\s?C\.?\s?[CR]\b|\bSC\b|\bS\.\s?C\."
)
_ANOTHER_COURT = (
    r"Tribunal|(?:High|Federal|[Tt]rial)\s[Cc]ourts?|Privy|Lords\b|(?:Division|Full)\sBench"
    r"|[Ll]earned\s[Ss]ingle|(?:[Ss]ingle|[Ll]earned|District)\sJudges?|Judicial\sCommi"
    r"|learned\sChief(?!\sJustice\sdissent)"
)
_BY_ANOTHER = (
    rf"(?:{_ANOTHER_COURT}),? (?:declaring|striking|holding)"
    rf"|\bby [^,;]{{0,30}}J\.,? of the (?:\w+ )?(?:{_ANOTHER_COURT})"
)
_ABROAD = r"U\.\s?S\.|\bUS\b|United\sStates|America|Canad|Australia|South\sAfrica|Congress"
_PLEA = (
    r"(?i:\b(?:conten[dt]\w*|submi(?:t\w*|ssions?)|argu\w+|urge[ds]|pray\w*|plea[ds]?|pleaded"
    r"|according\sto(?!\sthe\smajority)|alleg\w+|claim(?:ed|s|ing)|counsel|(?:is|was)\ssaid"
    r"|rais(?:e|es|ed)|attack\w*|assail\w*|writs?,\sorder)\b|^\W*\w{1,3}\)\sto\s)"
)
_GROUNDS = r"(?i:\bgrounds?\b|challeng|\bpoints?\b|\bquestions?\b|\bissues?\b)"
_OVERRULED = r"(?i)over-?rul|recall"
_UNDONE = rf"{_OVERRULED}|wrongly|\berr(?:ed|or|oneous)|minority\s(?:view|opinion|judg)"
_AGREES = (
    r"(?i)\b(?:was|is|were)(?: \w+ly|,? therefore,?)? (?:right|justified|correct) in "
    rf"(?:striking|holding|declaring)|\brightly\b|\bwe{THEN}(?:agree|uphold|affirm|accept"
    r"|are in (?:\w+ )?agreement)"
)
_WE = (
    r"(?i)\bwe\b|\bour (?:\w+ )?(?:opinion|view|judgment)|\bit (?:is|must be)\W+(?:\w+\W+)?"
    r"(?:held|declared)|\ballowed\b|\bentitled to an? \w+ declar|\b(?:necessary|imperative) to read"
)
_FOUND = r"(?i)\b(?:held|holding|declar(?:ed|ing|ation)|struck|striking|read down|decision that)\b"
_ARGUMENTS = r"ARGUMENTS|\bArguments\s(?:for|on)\b|\bFor\sthe\s(?:[Pp]etitioner|[Aa]ppellant)s?\b"
_LEAD_IN = 700
"""How far back the words that make a bare assertion a party's, or another court's, may stand."""
_QUOTATION_ENDS = 2000


class Sentence(NamedTuple):
    """A sentence of a judgment, and its words either side of a provision."""

    text: str
    """The whole judgment."""
    start: int
    end: int
    before: str
    after: str

    def lead_in(self, length: int = _LEAD_IN) -> str:
        return self.text[max(self.start - length, 0) : self.start]

    def sequel(self) -> str:
        return self.text[self.end : self.end + _LEAD_IN]


def ruled_by(sentence: Sentence, said: Verdict, voice: Voice | None) -> Whose | None:
    """None where it is no ruling at all, such as a plea."""
    whose = _speaker(sentence, said, voice)
    return "unsure" if whose == "reported" and _is_contradicted(sentence) else whose


def _is_contradicted(sentence: Sentence) -> bool:
    """Whether the judgment says that the provision was upheld, or undoes the case it reports."""
    if re.search(r"(?:was|been|were) upheld", sentence.lead_in(_LEAD_IN + _LEAD_IN // 2)):
        return True
    later = sentence.text[sentence.end :]
    if re.search(r"\brecall\sthe\s(?:judgment|order)", later):
        return True
    case = re.search(r"\b[Ii]n ([A-Z]\w{3,})[^;]{0,60} vs?\b", sentence.before)
    undone = r"(?:overruled|not\s[^.]{0,30}(?:correct|good)\s(?:view|law))"
    return bool(case and re.search(rf"{case[1]}[^.]{{0,80}}{undone}", later))


def _speaker(sentence: Sentence, said: Verdict, voice: Voice | None) -> Whose | None:
    text, start, end, before, after = sentence
    words = f"{before}§{after[: said.reach + 40]}"
    if (
        "?" in after
        or re.search(_UNDONE, before + after)
        or re.search(_OVERRULED, sentence.sequel())
        or re.search(_ABROAD, sentence.lead_in() + words)
    ):
        return None
    is_quoted = voice == "quoted" or _is_quoted(text, end - 2)
    speaks = voice in ("court", None) and not is_quoted
    is_headnote = voice == "headnote" or (voice is None and start < len(text) / 5)
    is_holding = is_headnote and _is_holding(text, end)
    if re.search(_AGREES, words) and not re.search(r"(?i)\b(?:not|cannot|unable)\b", before):
        return "own" if speaks or is_holding else "unsure"

    is_found, is_anothers = re.search(_FOUND, words), re.search(_ANOTHER_COURT, words)
    is_plea = re.search(_PLEA, words) or re.search(r"on the grounds?\b", before)
    if is_found and not is_anothers and re.search(_THIS_COURT, words):
        return "reported" if said.mood == "past" or not is_plea else None
    is_ours = said.mood != "past" and re.search(_WE, before)
    is_our_order = is_ours and (said.mood == "order" or re.search(r"and declare\b", before))
    if is_plea or (is_anothers and not is_our_order) or re.search(_BY_ANOTHER, before + after):
        return None
    is_history = said.mood == "past" and re.search(_ANOTHER_COURT, sentence.lead_in(200))
    if is_holding and not is_history:
        return "own"
    if not is_ours and (said.mood == "past" or re.search(r"\b(?:held|declared)\b", before)):
        is_past = is_found and not re.search(r"\b(?:should|would)(?: also)? be held", words)
        return _of_a_report(sentence, voice) if is_past and voice != "headnote" else None
    if is_quoted:
        return _of_a_quotation(sentence, said.mood == "order" or bool(is_ours))
    if re.search(r"\bI\b|\bmy\b|\bto me\b", before):
        return None
    if voice == "concurrence":
        return "unsure"
    if not speaks:
        return None
    return "own" if said.mood == "order" or is_ours else _of_an_assertion(sentence)


def _of_a_report(sentence: Sentence, voice: Voice | None) -> Whose | None:
    """As in "it was held void", where the sentence does not say by which court."""
    before = sentence.before
    court = _last_court(sentence.lead_in(2 * _LEAD_IN))
    if voice in ("counsel", "lower court"):
        is_precedent = re.search(r"\b(?:that case|there held)", before)
        return None if court != "this" else "reported" if is_precedent else "unsure"
    is_one_judges = re.search(r"\bJ\.|Justice", before) and not re.search(
        r"speaking|majority|Bench|JJ|Judges", before
    )
    is_abroad = re.search(_ABROAD, sentence.lead_in(3 * _LEAD_IN) + sentence.sequel())
    if is_one_judges or is_abroad:
        return None
    return "unsure" if court == "another" else "reported"


def _of_a_quotation(sentence: Sentence, is_order: bool) -> Whose | None:
    court = _last_court(sentence.lead_in(3 * _LEAD_IN))
    if is_order:
        return "reported" if court == "this" else "unsure"
    return "unsure" if court == "this" and not re.search(_PLEA, sentence.lead_in()) else None


def _of_an_assertion(sentence: Sentence) -> Whose | None:
    """A bare "section 4 is void" is the words of whoever was last speaking."""
    cues = rf"(?P<we>\b[Ww]e\b|\bour\b)|(?P<party>{_PLEA}|{_GROUNDS})|(?P<court>{_ANOTHER_COURT})"
    speakers = [each.lastgroup for each in re.finditer(cues, sentence.lead_in() + sentence.before)]
    if re.search(r"\b(?:basis|reason)\b.*\b(?:to hold|for holding)\b", sentence.before):
        return "unsure"  # an account of someone's reasoning
    place = sentence.end / len(sentence.text)
    if not speakers or speakers[-1] == "we":
        # The first part of a judgment sets out the parties' cases, and so may a numbered list.
        is_listed = re.search(r"\s\(?\d\W+$", sentence.lead_in(8))
        is_plea = is_listed and re.search(rf"{_PLEA}|{_GROUNDS}", sentence.sequel())
        return "own" if place > 0.35 and not is_plea else "unsure"
    if place < 0.9:
        return None
    return "unsure" if speakers[-1] == "party" else "own"


def _is_holding(text: str, offset: int) -> bool:
    """Whether a headnote is giving the majority's decision, and not the pleas or a dissent."""
    if not (opening := re.compile(r"HELD|\bHeld\b").search(text, 0, offset)):
        return False
    # The old reports print counsel's arguments after the holdings.
    if re.compile(_ARGUMENTS).search(text, opening.end(), offset):
        return False
    # "Held (A J. dissenting)" opens the majority's. Further on, "Per A J." opens one judge's.
    parts = re.split(
        r"\b[Pp]er\s(?=[A-Z]|majority|curiam)|\bJJ?\.\s?--|Held,?\s(?=by\sthe)",
        text[opening.end() + 130 : offset],
    )
    if len(parts) > 1:
        return bool(re.search(r"(?i)majority|curiam|concurring|^by\sthe", parts[-1][:120]))
    return not re.search(r"(?i)dissent|\bcontra\b", parts[0][80:])


def _last_court(words: str) -> Literal["this", "another"] | None:
    """The court last named: the speaker's own or the Supreme Court, or another."""
    found = re.findall(rf"({_THIS_COURT})|{_ANOTHER_COURT}", words)
    return None if not found else "this" if found[-1] else "another"


def _is_quoted(text: str, offset: int) -> bool:
    """Whether a quotation closes soon after. A long one may have opened pages earlier."""
    marks = re.findall("[“”]", text[offset : offset + _QUOTATION_ENDS])
    return -1 in accumulate(1 if mark == "“" else -1 for mark in marks)
