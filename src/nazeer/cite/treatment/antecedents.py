"""Finds the case that "it" or "that decision" means."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from nazeer.cite.cases.references import Case
from nazeer.cite.treatment.outline import Anaphor, Described, Slot
from nazeer.cite.treatment.phrases import Phrase, Sentence

_REACH: dict[Anaphor, int] = {
    "it": 2, "they": 2, "view": 3, "decision": 10, "decisions": 4, "former": 1, "latter": 1,
}  # fmt: skip
"""How many sentences back each may point."""

_ARGUMENT = re.compile(r"(?i)\b(?:objection|contention|plea|argument|submission|demurrer)s?\b")
_UNDER_APPEAL = re.compile(r"(?i)\b(?:impugned|under appeal|courts? below|trial (?:court|judge))")
_LOWER_COURT = re.compile(
    r"(?i)\b(?:tribunal|high courts?|(?:full|division) bench|(?:single|district|learned) judges?)\b"
)
_CITED = re.compile(
    r"(?i)\b(?:rel(?:ie[sd]|iance|ying)\b[^§]{0,60} (?:up)?on|cite[sd]?|refer\w* (?:\w+ ){0,3}to|"
    r"(?:attention|came) [^§]{0,30}(?:to|before)|is|was|agree with|approve|considered|decided|"
    r"^(?:\d+\W+)?(?:as (?:to|regards|for)|coming to|turning to)) $"
)
_AS_A_YARDSTICK = re.compile(
    r"(?i)contrary to|counter to|against|inconsistent|conflict|view of (?:the (?:dec|jud)|§)|"
    r"light of|ignor|overlook|to (?:take )?not|follow|citing|(?:ruled|approved|doubted|questioned|"
    r"criticised|rejected) (?:in|by)"
)
_IN_VIEW_OF = re.compile(r"(?i)(?:in (?:view|the light) of|keeping in view) [^,§]{0,70}§$")
_UNNAMED_RULINGS = re.compile(r"High Courts\b")
_ANOTHER_NOUN = re.compile(r"\bthe (?:order|judge?ment|decree|award) (?!in |of |rendered )[a-z]")
_DREW_ON = re.compile(
    r"\bthe (?:[Cc]ourt|learned Judges) (?:\w+ ){0,3}(?:relied (?:up)?on|not \w+ appreciated) $"
)
_PASSED_OVER = re.compile(
    r",? the contrary view|,? (?:was|were) (?:\w+ )?(?:ignored|overlooked|not (?:noticed|shown|"
    r"cited|considered))"
)


def antecedent(
    anaphor: Anaphor, sentence: Sentence, offset: int, earlier: Iterator[Sentence], agent: Slot
) -> tuple[list[Case], int]:
    """The cases meant at an offset in a sentence's outline, and where their sentence starts.

    `earlier` gives the sentences before it, the nearest first. The `agent` passed the verdict, so
    it is not what is meant.
    """
    if anaphor in ("it", "they"):
        # In "That decision stood until it was overruled", both mean the same.
        subject = next((each for each in sentence.before(offset) if each.role == "subject"), None)
        if subject and isinstance(slot := sentence.slots(subject)[0], str):
            anaphor, offset = slot, subject.start
        elif subject and isinstance(sentence.slots(subject)[0], Described):
            described = (each for each in sentence.slots(subject) if isinstance(each, Described))
            return [each.case for each in described], sentence.outline.start
    is_vague = anaphor in ("it", "they", "view")
    for distance, each in zip(range(_REACH[anaphor] + 1), chain([sentence], earlier), strict=False):
        words = each.text if distance else each.text[:offset]
        phrases = [p for p in each.before(len(words)) if _names_another(each.slots(p), agent)]
        if anaphor == "it" and not distance and _ANOTHER_NOUN.search(words.partition("§")[0]):
            break
        if phrases:
            if distance and anaphor == "decision" and _is_a_source(each, phrases):
                continue
            topic = _topic(each, phrases, is_nearest=not distance, is_vague=is_vague)
            rest = words[topic.end :] if topic and not distance else words
            if not topic or (is_vague and _ARGUMENT.search(rest)):
                break
            if not distance and is_vague and "§" in rest and ";" in rest:
                break
            if (
                anaphor == "decisions"
                and distance
                and _UNNAMED_RULINGS.search(sentence.text, 0, offset)
            ):
                break
            return _meant(anaphor, each, phrases, topic), each.outline.start
        if is_vague and _ARGUMENT.search(words):
            break
        # A ruling that has no name of its own may be what is meant.
        rival = _LOWER_COURT.search(words) and "§" not in words and anaphor != "decision"
        if _UNDER_APPEAL.search(words) or (rival and (distance or not is_vague)):
            break
    return [], 0


def last_named(
    sentence: Sentence, offset: int, earlier: Iterator[Sentence], agent: Case
) -> tuple[list[Case], int]:
    """For "That view was overruled in Gamma": the only case named just before, in any role.

    What one case overrules is another, so less is asked than of a view that the court rejects.
    """
    for distance, each in enumerate(islice(chain([sentence], earlier), 2)):
        words = each.text if distance else each.text[:offset]
        slots = {x for x in each.outline.slots_in(0, len(words)) if not isinstance(x, str)}
        if _UNDER_APPEAL.search(words) or _ARGUMENT.search(words):
            break
        if slots := slots - {agent}:
            lead = words.partition("§")[0]
            is_sure = len(slots) == 1 and not _AS_A_YARDSTICK.search(lead[-40:])
            return [x for x in slots if is_sure and isinstance(x, Case)], each.outline.start
    return [], 0


def _names_another(slots: list[Slot], agent: Slot) -> bool:
    return any(slot is None or (isinstance(slot, Case) and slot is not agent) for slot in slots)


def _is_a_source(sentence: Sentence, phrases: list[Phrase]) -> bool:
    """Whether its cases are only what the ruling under discussion drew on or overlooked."""
    return bool(
        _PASSED_OVER.match(sentence.text, phrases[-1].end)
        or _DREW_ON.search(sentence.text, 0, phrases[-1].start)
    )


def _meant(
    anaphor: Anaphor, sentence: Sentence, phrases: list[Phrase], topic: Phrase
) -> list[Case]:
    slots = list(dict.fromkeys(sentence.slots(topic)))
    is_plural = anaphor in ("they", "decisions")
    if anaphor in ("former", "latter") or (is_plural and len(slots) == 1):
        alike = (each for each in reversed(phrases) if each.role == topic.role)
        slots = list(dict.fromkeys(slot for each in alike for slot in sentence.slots(each)))
    if anaphor in ("former", "latter"):
        slots = [slots[anaphor == "latter"]] if len(slots) == 2 else []
    elif anaphor in ("it", "decision") and len(slots) > 1:
        return []
    return [slot for slot in slots if isinstance(slot, Case)]


def _topic(
    sentence: Sentence, phrases: list[Phrase], is_nearest: bool, is_vague: bool
) -> Phrase | None:
    """The phrase that the words are about. `phrases` has the last first.

    Within the anaphor's own sentence that is the nearest subject; in an earlier one, the first.
    "That decision" may also mean the nearest or only case, whatever its role; "it" may not.
    """
    ordered = (
        sorted(phrases, key=lambda each: each.role != "subject") if is_nearest else phrases[::-1]
    )
    for phrase in ordered:
        lead, words = sentence.text[: phrase.start], sentence.text[phrase.start : phrase.end]
        if _PASSED_OVER.match(sentence.text, phrase.end):
            return None
        if phrase.role != "other" and not _IN_VIEW_OF.search(lead + words):
            return phrase
        if _AS_A_YARDSTICK.search(lead[-24:] + words[:16]) or _IN_VIEW_OF.search(lead + words):
            continue
        if words.startswith(("in ", "by ")) or ((is_nearest or len(phrases) == 1) and not is_vague):
            return phrase
        # "The High Court relied on §. That view is wrong" faults the High Court.
        if (_CITED.search(lead[-90:]) or " in " in words) and not _LOWER_COURT.search(lead):
            return phrase
    return None
