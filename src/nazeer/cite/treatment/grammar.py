"""Works out which cases a verdict falls on, and which case passed it."""

import re

from msgspec import Struct

from nazeer.cite.treatment.outline import Slot
from nazeer.cite.treatment.phrases import Phrase, Sentence
from nazeer.cite.treatment.verdicts import ADVERB, Verdict

_LONGEST_SUBJECT = 480

_ASIDE = re.compile(
    rf"^\)|,? (?:(?!so\b|since\b|all\b|and\b){ADVERB}|in the circumstances|to the contrary|"
    r"(?:as )?we have (?:\w+ed|seen|said)(?: earlier| above)?(?=,)|"
    r"it (?:seems|appears) to us|if we may say so[^,]{0,30}|\([^()§]{0,80}\)|"
    r"\[[^\]§]{0,80}\]),?(?= |$)"
)
_SUBJECT_PRONOUN = re.compile(
    r"(?i)(?:(?:^|[ ,(])(?:(?P<they>they|these)|(?P<it>it|the same)|(?P<view>the (?:decision|"
    r"judge?ment|ruling|view)))|"
    r"(?:^|\b(?:that|but|and) )(?:this|that))[, ]*$"
)
_OBJECT_PRONOUN = re.compile(r",? (?:(?P<they>them)|it|the same)\b(?! (?:is|was|has|[a-z]+ed)\b)")
_WHICH = re.compile(
    r"[, ]*(?:(?:namely|that|to the effect|where(?:in)?|holding)\b.*, (?=which))?"
    r"(?:(?:(?:or|and) [a-z ]{1,30}, )?(?:all|both) of )?(?:which|that)(?: (?:decision|view|"
    r"judgment))?[, ]*"
)
_WHICH_WE = re.compile(r",? which (?:we|th(?:is|e) Court) (?:\w+ ){0,2}")
_ITS_COURT = re.compile(
    r",? (?:the|this) (?:\w+ ){0,2}(?:[Jj]udges?|Court|Bench)(?: of the(?: [A-Z]\w+)+)?"
)
_ANOTHER_VERB = re.compile(r"(?:\b(?:and|but)(?: (?:as such|so|for that reason))?[, ]*|[a-z],)$")
_MODIFIER = re.compile(
    r"[, ]*(?:$|\(|(?:that|which|where(?:in|by)?|in|insofar|inasmuch|so far|to|on|upon|of|by|with|"
    r"as|at|"
    r"about|regarding|according|although|though|and (?:the|other|all|similar|such|in|\w+ed (?:in|"
    r"by))|"
    r"itself|ratio|view|decision|judge?ment|observations?|[a-z]+ing|"
    r"decided|rendered|relied|referred|cited|quoted|noticed|mentioned|reported|delivered|based|"
    r"given|taken|made|laid|"
    r"[a-z]+ed (?:in|by|above|earlier)|we (?:have )?\w+ed)\b)"
)
"""How words begin that describe a subject, and are not yet its verb."""
_NEW_SUBJECT = re.compile(
    r"(?:;|\b(?:and|but|because|since|when|while|whereas),?) (?:the|an?|all|its|his|their|this|"
    r"any|such) "
    r"(?!(?:other|similar|observations|decisions|cases|judgments|"
    r"view)\b)(?:[^ ,§]+ ){0,6}(?=[^ ,§]+$)"
)
_SUBORDINATOR = re.compile(r"\b(?:that|which|where(?:in)?|when|if|as (?=it|they))\b")
_VERB = re.compile(
    r"\b(?:is|are|was|were|has|have|had|does|do|did|can|cannot|could|would|should|must|may|will|"
    r"shall|"
    r"held|took|laid|said|made|[a-z]{2,}ed|(?:(?<=it )|(?<=^ ))[a-z]+s|"
    r"(?:hold|lay|say|mean|include|amount|require|run|take|conflict)s?|applies|go)\b"
)
_SAYS = re.compile(
    r"\b(?<!be )(?:held|holds|holding|declared|observed|opined|ruled|concluded|found|noted|stated|"
    r"said|pointed|clarified)\b"
)
_NOT_SPEAKING = re.compile(r",? (?:is|was|were|ha\w+ been)\b|.*\b[Ww]e\b")
_BEFORE_AN_OBJECT = re.compile(rf"(?:,? (?:{ADVERB}|by (?:a )?majority(?: of \S+)?)){{0,3}},? ")
_BEFORE_AN_AGENT = re.compile(
    rf"(?:,? (?:{ADVERB}|on (?:\w+ ){{1,2}}(?:point|aspect|question|grounds?)|on appeal|"
    rf"any ?(?:more|longer))){{0,4}},? "
    r"(?:by|in|vide|after|since|having regard to) (?!so far|as much|terms)"
    r"(?:(?!that (?![CH])|which|and [a-z])[^ ;§]+ ){0,22}"
)
_NO_OBJECT = re.compile(r"(?:in|by|at|as|on|decision|judge?ment) ")
"""As in "overruled by §" and "the much doubted decision in §"."""
_THE_FOLLOWING = re.compile(r"[Tt]he following (?:decisions|judge?ments|cases)[^§]{0,60}$")
_GOVERNS = re.compile(
    r"(?i)\b(?:of|in|by|on|upon|to|with|from|for|at|than|under|against|after|"
    r"to \w+|\w+(?:ed|ing|s)) $"
)
_ITS_RULE = re.compile(r",? (?:to the effect|holding|laying down|which (?:had )?held) that ")
_OVERRULED_BY = re.compile(r"(?:\w+ ){1,4}overruled (?:by|in) [^§]{0,70}§")
_THE_SAID_RULING_IN = re.compile(r" the (?:said|aforesaid) \w+ in ")
_A_RULING_IN = re.compile(
    r"(?<!view of )\bthe (?:\w+ ){0,2}(?:decision|judge?ment)s? (?:[^§]{0,70} )?in [^§]{0,16}§"
    r"(?:(?:,| and) §)*$"
)
_AFTER_A_CLAUSE = re.compile(r"\b(?:matter|true|doubt|clear) §$")
"""In "It is true that decision was overruled", the outline has lost the "that"."""
_BARE_VERDICT = re.compile(r", (?:overruled|disapproved)(?:\.?|[.,] JUDGMENT.*)")
_OPENS_A_NOTE = re.compile(
    r"(?:The )?(?:(?:[Oo]bservation|[Vv]iew|[Dd]ecision|[Dd]ict)[^§]{1,60})?§"
)
_DESCRIBES = re.compile(r",? (?:that|in ?so ?far|to the e[fx]|holding|which)")


class Named(Struct, frozen=True):
    """Some cases, and the stretch of the outline that names them."""

    slots: list[Slot]
    start: int
    end: int


def target_of(sentence: Sentence, verdict: Verdict) -> Named | None:
    if verdict.form == "active":
        return _object(sentence, verdict)
    if sentence.text.startswith("its ", verdict.start):
        return Named(["it"], verdict.start, verdict.start)
    if _THE_FOLLOWING.search(sentence.text, 0, verdict.start):
        listed = next((each for each in sentence.phrases if each.start >= verdict.end), None)
        return _named(sentence, listed) if listed and listed.start - verdict.end < 12 else None
    return _subject(sentence, verdict.start) or _heading(sentence, verdict)


def agent_of(sentence: Sentence, verdict: Verdict, target: Named) -> Named | None:
    """The one case that passed the verdict."""
    text, after = sentence.text, max(verdict.end, target.end)
    mark = text.find("§", after)
    if mark >= 0 and _BEFORE_AN_AGENT.fullmatch(text, after, mark):
        return Named(sentence.outline.slots_in(mark, mark + 1), mark, mark + 1)
    for phrase in sentence.before(verdict.start):
        if phrase.start != target.start and _passes_it(sentence, phrase, verdict, target):
            return Named(sentence.slots(phrase)[-1:], phrase.start, phrase.end)
    return None


def _passes_it(sentence: Sentence, phrase: Phrase, verdict: Verdict, target: Named) -> bool:
    """As the first does in "In §, § was overruled" and "The Bench in § held that § is wrong"."""
    text = sentence.text
    if phrase.role == "setting" and not re.search(
        r"\bwe\b|§", text[phrase.end : min(target.start, verdict.start)]
    ):
        return True
    between = text[phrase.end : verdict.start]
    opens = phrase.role == "setting" and phrase.start == 0
    if verdict.form == "active" and (between == " " or (opens and " we " not in between)):
        return True
    says = _SAYS.search(between) and (target.start < target.end or " that " in between)
    speaks = (verdict.form == "active" or says) and not _NOT_SPEAKING.match(between)
    is_a_bench = re.search(r"(?i)bench|court|majority", text[phrase.start : phrase.end])
    return bool(speaks and (phrase.role == "subject" or is_a_bench))


def _object(sentence: Sentence, verdict: Verdict) -> Named | None:
    text, earlier = sentence.text, sentence.before(verdict.start)
    # In "§ came before a Bench that overruled the said decision in §", the second did it.
    if earlier and (said := _THE_SAID_RULING_IN.match(text, verdict.end)):
        return Named(["decision"], verdict.start, said.end() - len(" in "))
    phrase = next((each for each in sentence.phrases if each.end > verdict.end), None)
    if phrase and phrase.start <= verdict.end:
        phrase = Phrase(verdict.end + 1, phrase.end, phrase.role)
    if phrase and _BEFORE_AN_OBJECT.fullmatch(text, verdict.end, phrase.start):
        is_object = not _NO_OBJECT.match(text, phrase.start)
        return (
            _named(sentence, phrase)
            if is_object and not text.startswith(" being", phrase.end)
            else None
        )
    if pronoun := _OBJECT_PRONOUN.match(text, verdict.end):
        return Named(["they" if pronoun["they"] else "it"], verdict.start, pronoun.end())
    if earlier and _WHICH_WE.fullmatch(text, earlier[0].end, verdict.start):
        return _named(sentence, earlier[0])
    return None


def _subject(sentence: Sentence, verb: int) -> Named | None:
    text, earlier = sentence.text, sentence.before(verb)

    def since(offset: int) -> str:
        return _ASIDE.sub("", text[offset:verb].rstrip())

    nearest = since(earlier[0].end if earlier else 0)
    if pronoun := _SUBJECT_PRONOUN.search(nearest):
        return Named(
            ["they" if pronoun["they"] else "view" if pronoun["view"] else "it"], verb, verb
        )
    if earlier and (_WHICH.fullmatch(nearest) or (not nearest.strip(", ") and text[verb] in " ([")):
        # In "§ and §, which was overruled", only the last was.
        is_plural = text.startswith(("are", "were", "have"), verb)
        return Named(
            sentence.slots(earlier[0])[0 if is_plural else -1 :], earlier[0].start, earlier[0].end
        )
    if earlier and not nearest and _stands_free(text, earlier[0]):
        return _named(sentence, earlier[0])
    if earlier and not nearest and (own := _after_a_preface(sentence, earlier[0])):
        return own
    for phrase in earlier:
        if phrase.role == "setting" and _ITS_COURT.fullmatch(since(phrase.end)):
            return _named(sentence, phrase)
        if phrase.role == "subject":
            if _keeps_its_subject(since(phrase.end)):
                return _named(sentence, phrase)
            if not _SUBORDINATOR.search(text[max(phrase.start - 12, 0) : phrase.start]):
                break
    # In "the position after the decision in §, to the effect that no suit lies, was overruled"
    if earlier and _ITS_RULE.match(nearest) and _OVERRULED_BY.match(text, verb):
        return _named(sentence, earlier[0]) if _keeps_its_subject(nearest) else None
    return None


def _after_a_preface(sentence: Sentence, phrase: Phrase) -> Named | None:
    """The end of a phrase that is a subject after all, as in "By majority the decision in §"."""
    text, slots = sentence.text, sentence.slots(phrase)
    if isinstance(slots[-1], str) and _AFTER_A_CLAUSE.search(text, 0, phrase.end):
        return Named(slots[-1:], phrase.end - 1, phrase.end)
    head = _A_RULING_IN.search(text, phrase.start, phrase.end)
    if not head or _GOVERNS.search(text[max(head.start() - 24, 0) : head.start()]):
        return None
    return Named(sentence.outline.slots_in(*head.span()), *head.span())


def _heading(sentence: Sentence, verdict: Verdict) -> Named | None:
    """The one case in a headnote's "Observations in §, that no notice is due, disapproved."."""
    text = sentence.text
    if len(sentence.phrases) != 1 or not _BARE_VERDICT.fullmatch(text, verdict.start):
        return None
    [phrase] = sentence.phrases
    is_described = _DESCRIBES.match(text, phrase.end) and _OPENS_A_NOTE.match(text)
    return _named(sentence, phrase) if is_described else None


def _stands_free(text: str, phrase: Phrase) -> bool:
    """Whether no verb or preposition has the phrase for its object."""
    lead, words = text[: phrase.start], text[phrase.start : phrase.end]
    if re.match(r"One of § [^§]{0,40}(?:viz\.?|namely),? §", text):
        return True
    return not _GOVERNS.search(lead[-24:]) and bool(
        re.match(r"§|i\.e|viz|namely|the (?:decision|judge?ment|view|verdict)s? (?!of §)", words)
    )


def _named(sentence: Sentence, phrase: Phrase) -> Named:
    return Named(sentence.slots(phrase), phrase.start, phrase.end)


def _keeps_its_subject(between: str) -> bool:
    """Whether the words between a subject and a verb leave it the subject of that verb."""
    if len(between) > _LONGEST_SUBJECT or between.startswith((". ", ", referred to §")):
        return False
    # "§ applies and the objection is overruled"
    if (clause := _NEW_SUBJECT.search(between)) and not _VERB.search(clause[0]):
        return False
    if not _MODIFIER.match(between):
        # "§ cannot be sustained and is overruled", but not "§ shows that the rule is old and is"
        return bool(_ANOTHER_VERB.search(between)) and not re.search(
            r"\b(?:that|which|and the|shows?)\b", between
        )
    if _ANOTHER_VERB.search(between) or between.endswith(","):
        return True
    # In "§, which holds that such an order is per incuriam", the verb is the inner clause's.
    inner = list(_SUBORDINATOR.finditer(between))
    if between.startswith(",") and between.count(",") == 1 and len(inner) > 1:
        return False
    return not inner or bool(_VERB.search(between[inner[-1].end() :]))
