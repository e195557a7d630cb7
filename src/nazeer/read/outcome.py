"""What the court did with the case, and the sentence that says so."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from nazeer.read.headers.body_bounds import end_of_order
from nazeer.records import Header, OutcomeKind
from nazeer.text.sentences import sentence_around
from nazeer.voices.opinions import opinions

_REACHES = (1200, 4000, 12_000)
"""How far above the end to look. Most orders are in the last few lines."""
_CASE = (
    r"(?:appeals?|petitions?|applications?|revisions?|suits?|slps?|matters?|references?|cases?"
    r"|proceedings)"
)
_STANDS = r"(?:is|are|stands?|be|being|deserves?|succeeds?|fails?|accordingly|hereby)"
_ADVERBS = (
    r"(?:[ ,]*(?:accordingly|therefore|hereby|thus|also|consequently|both|all|partly|partially|"
    r"finally|to be|liable|made|and|so|however|in part|in the result|as such)\b){0,5}[ ,]*"
)
_VERB = re.compile(
    r"\b(?:allow(?:ed|ing)?|dismiss(?:ed|ing)?|dispos(?:ed?|ing) off?|succeeds?|fails?"
    r"|reject(?:ed|ing)?|accept(?:ed|ing)?|remand(?:ed)?|remit(?:ted)?|answer(?:ed)?"
    r"|set(?:ting)?[ -]aside|quash(?:ed)?"
    r"|affirm|confirm|uphold|reverse|absolute|larger bench|constitution bench|appropriate bench)\b"
)
_PASSIVE = re.compile(rf"\b{_STANDS}{_ADVERBS}$")
_ACTIVE = re.compile(
    rf"\b(?:we|i)\b(?:.*(?:\band|,|\bbut to|\bconstrained to))?{_ADVERBS}(?:would|must|shall|do)?"
    rf"{_ADVERBS}$"
)
_PARTICIPLE = re.compile(rf"(?:^[\W\d]*|\bwhile|\bthus|\border[^.]{{0,40}}){_ADVERBS}$")
_OBJECT = re.compile(rf"[ ,]+(?:(?:the|th[ie]se?|both|all|of|in part|[\w.']+) ){{0,4}}?({_CASE})\b")
_SUBJECT = re.compile(rf"\b({_CASE}|[cs]\.? ?[al]\.(?= ?(?:p\b|no))|w\.p\.|m\.a\.|ita\b)")
_PRONOUN = re.compile(rf"\b(?:it|they|the same|same)[ ,]+(?:\w+[ ,]+){{0,2}}{_STANDS}\b")
_ANCILLARY = re.compile(
    r"\b(?:pending|interlocutory|interim|miscellaneous|i\.a\.|impleadment|intervention|if any"
    r"|condonation|cross.objection)"
)
_NOT_AN_ORDER = re.compile(
    r"\b(?:if|unless|whether|cannot|not|should have|ought to have|in case|in the event|failing"
    r"|contend\w*|submit\w*|urged|pray\w*)\b[^;]{0,60}$"
)
_DENIED = re.compile(rf"\b(?:can)?not{_ADVERBS}be{_ADVERBS}$")
_APPEAL_DECIDED = re.compile(r"\bappeal.{0,40}\b(?:allowed|dismissed)")
_ONE_JUDGE = re.compile(r"\bi,? (?:\w+,? ){0,2}would\b|\bin my\b")
_BELOW = re.compile(
    r"(?:before|in) the (?:\w+ ){0,2}(?:high court|tribunal)|filed by the (?:\w+ )?respondent"
)
_IN_PART = re.compile(r"\bpartly|\bpartially|\bin part\b|\bto (?:th\w+|a|an) (?:\w+ ){0,2}extent")
_REPORTERS_NOTE = re.compile(
    r"(?=[AMPRW])(?:^|(?<=[.\n)] )|(?<=[.\n])|(?<=[a-z] )(?=.{10,30}\s*$))"
    r"(?:Appeals?|(?:Writ |Review )?Petitions?|Applications?|Matters?|Partly(?= allowed\W*$))"
    r" (?i:(?:partly |partially )?(?:allowed|dismissed|disposed of|remanded)(?: in part)?)\b"
)
_SEPARATE_OPINION = re.compile(
    r"[IMmd](?<!\w.)(?:(?<=I),? (?:would|am|agree|have|therefore|accordingly|hold)\b"
    r"|(?<=[Mm])y (?:opinion|view|learned)|(?<=m)ajority\b|(?<=d)issent)"
)
"""Words such as "I would" and "majority". Their first letters come first, for speed."""
_RETURNS_THE_PAPERS = re.compile(r"(?i)\bplacing [^.]{0,40}(?:appropriate|regular) bench")
_CONDITIONAL = re.compile(r"\b(?:in default|failing (?:which|that)|in the event)\b.*\bshall\b")
_PERMITTED = re.compile(r" (?:an? |to (?!th\w+ (?:\w+ ){0,2}extent|an? (?:\w+ )?extent))")
"""What follows "allowed" when it means "permitted"."""
_CONCLUDING = re.compile(r"(?i)\b(?:we|accordingly|therefore|hereby|result\w*|reasons|stands?)\b")
_SIGNATURE = re.compile(r" (?:\.*…|\.{4}|\([A-Z. ]+, J\b)")
_IMPUGNED = re.compile(r"\b(?:impugned|under appeal|high court|conviction)")
_NUMBERED = re.compile(
    r"\bnos?\b|\d of \d{4}|(?:filed|preferred|appeals?) (?:by|of)\b|(?:cross|state).appeal"
    r"|\b(?:other|remaining)\b"
)
_SENTENCE_END = re.compile(r"\n|\.(?<=[a-z]{4}\.)(?<!misc\.) |\.(?= (?:the|we|in|it|there|all)\b)")
"""Good enough for text in lower case, where the shared splitter has no capitals to go by."""
_NOT_A_CASE = re.compile(
    r"\b(?:contention|submission|argument|plea|objection|prayer|time|cost|month)s?\b"
    r"(?!.*(?<! in this )(?<! in the )(?:appeal|petition))"
)
_KINDS: dict[str, OutcomeKind] = {
    **dict.fromkeys(("allo", "succ", "acce", "abso"), "allowed"),
    **dict.fromkeys(("dism", "fail", "reje"), "dismissed"),
    **dict.fromkeys(("rema", "remi"), "remanded"),
    **dict.fromkeys(("larg", "cons", "appr"), "referred"),
    "disp": "disposed of",
    "answ": "answered",
}
# What an order speaks of, the weakest evidence first.
_IMPLIED, _OTHER_CASE, _APPEAL, _MAJORITY = range(4)


class Outcome(NamedTuple):
    kind: OutcomeKind
    start: int
    end: int


class _Order(NamedTuple):
    weight: int
    kind: OutcomeKind
    at: int
    is_one_of_several: bool = False


def outcome(text: str, body: int = 0) -> Outcome | None:
    """None if the judgment does not say, or only a dissent says what it would do."""
    order = _order(text, body)
    if not order:
        return None
    if _REPORTERS_NOTE.match(text, order.at):
        # The court's own words are below the headnote, and above any separate opinions.
        earlier = _orders(text, body, max(body, text.find("\nJUDGMENT:", body)), order.at)
        same = [each for each in earlier if each.kind == order.kind and each.weight >= _APPEAL]
        order = same[-1] if same else order
    start, end = sentence_around(text, order.at)
    start = order.at if _REPORTERS_NOTE.match(text, order.at) else max(start, body)
    signature = _SIGNATURE.search(text, order.at, end)
    return Outcome(order.kind, start, signature.start() if signature else end)


def with_outcome(header: Header, text: str, body: int) -> Header:
    order = _order(text, body)
    return replace(header, outcome=order.kind if order else None)


def _order(text: str, body: int) -> _Order | None:
    """The order at the end, unless separate opinions follow the one that has the court's."""
    end = end_of_order(text, body)
    last = _order_above(text, body, end)
    if last and not _SEPARATE_OPINION.search(text, max(body, end - _REACHES[1]), end):
        return last
    if last and (last.weight == _MAJORITY or _REPORTERS_NOTE.search(text, end - 400, end)):
        return last
    *earlier, final = opinions(text, body)
    leading = [each for each in earlier if each.kind == "majority"]
    if not leading or final.kind == "majority" or (last and final.kind != "dissent"):
        return last
    start, end = leading[-1].start, leading[-1].end
    own = _decisive(_orders(text, start, max(start, end - _REACHES[0]), end))
    return own if own and own.weight >= _OTHER_CASE else _sent_back(text, start, end)


def _sent_back(text: str, start: int, end: int) -> _Order | None:
    """A larger bench may end by listing its conclusions and returning the papers."""
    start = max(start, end - _REACHES[-1])
    returned = _RETURNS_THE_PAPERS.search(text, max(start, end - _REACHES[0]), end)
    has_answered = returned and "our conclusions" in text[start:end].lower()
    return _Order(_IMPLIED, "answered", returned.start()) if returned and has_answered else None


def _order_above(text: str, body: int, end: int) -> _Order | None:
    noted = _reporters_note(text, max(body, end - 400), end)
    orders: list[_Order] = []
    stop = end
    for reach in _REACHES:
        start = max(body, end - reach)
        more = _orders(text, body, start, stop)
        orders[:0] = more if reach < _REACHES[-1] else [o for o in more if _concludes(text, o)]
        if noted or any(order.weight >= _OTHER_CASE for order in orders):
            break
        stop = start
    found = _decisive([order for order in orders if not noted or order.at < noted.at])
    if not noted:
        at = text.rfind("Order accordingly", max(body, end - 60), end)
        return found or (_Order(_IMPLIED, "disposed of", at) if at >= 0 else None)
    if not found or found.kind.endswith(noted.kind):
        return found or noted
    # Reporters slip, and one gives "Appeal dismissed" under "we allow the appeal". But they know
    # which opinion was the majority's, and when a dismissal was only of what remained.
    is_divided = _SEPARATE_OPINION.search(text, max(body, end - _REACHES[0]), end)
    is_plain = found.weight >= _APPEAL and found.kind != "disposed of" and not is_divided
    return (
        found if is_plain and (noted.kind != "partly allowed" or found.kind == "mixed") else noted
    )


def _concludes(text: str, order: _Order) -> bool:
    """Far from the end, "the appeal is dismissed" is as likely to be said of another case."""
    cue = _CONCLUDING.search(text, max(order.at - 100, 0), order.at + 40)
    return order.weight >= _APPEAL and cue is not None


def _reporters_note(text: str, start: int, end: int) -> _Order | None:
    """The "Appeal allowed." that law reports print below a judgment."""
    notes = [
        _Order(
            _APPEAL if note[0][:6] == "Appeal" else _OTHER_CASE,
            _kind(note[0].lower()),
            note.start(),
            True,
        )
        for note in _REPORTERS_NOTE.finditer(text, start, end)
    ]
    return _decisive(notes)


def _kind(words: str) -> OutcomeKind:
    verb = _VERB.search(words)
    kind = _KINDS[verb[0][:4]] if verb else "disposed of"
    return "partly allowed" if kind == "allowed" and _IN_PART.search(words) else kind


def _decisive(orders: list[_Order]) -> _Order | None:
    """The order that speaks for the whole case, of those on the weightiest subject."""
    weight = max((order.weight for order in orders), default=0)
    last = {order.kind: order for order in orders if order.weight == weight}
    won, lost = last.get("partly allowed") or last.get("allowed"), last.get("dismissed")
    if won and lost:
        if weight == _IMPLIED:
            return won._replace(kind="partly allowed")
        if weight == _OTHER_CASE and not (won.is_one_of_several and lost.is_one_of_several):
            return min(
                won, lost, key=lambda order: order.at
            )  # the second is the fate of the case below
        if won.is_one_of_several and lost.is_one_of_several:
            return max(won, lost, key=lambda order: order.at)._replace(kind="mixed")
        return max(won, lost, key=lambda order: (not order.is_one_of_several, order.at))
    return won or lost or last.get("referred") or next(iter(last.values()), None)


def _orders(text: str, body: int, start: int, end: int) -> list[_Order]:
    base = max(body, start - 400)
    # A few letters grow when lowered, which would shift the offsets.
    window = text[base : end + 120].replace("İ", "I").replace("\xa0", " ").lower()
    found = []
    for verb in _VERB.finditer(window, start - base):
        if verb.start() >= end - base:
            break
        before = _SENTENCE_END.split(window[max(verb.start() - 300, 0) : verb.start()])[-1]
        after = _SENTENCE_END.split(window[verb.end() : verb.end() + 120], 1)[0]
        if read := _read(before, verb[0], after):
            weight, kind = read
            several = _NUMBERED.search(before[-130:] + after[:50]) is not None
            found.append(_Order(weight, kind, base + verb.start(), several))
    return found


def _read(before: str, verb: str, after: str) -> tuple[int, OutcomeKind] | None:
    """The weight and kind of the order that a verb gives, if it gives one."""
    is_passive = _PASSIVE.search(before[-60:]) is not None
    if _CONDITIONAL.search(before) or (not is_passive and _NOT_AN_ORDER.search(before)):
        return None
    if _DENIED.search(before[-60:]):
        return None
    if after.endswith((".”", '."')):  # another court's order, at the end of a quotation
        return None
    if verb == "allowed" and _PERMITTED.match(after):
        return None
    if verb.endswith("bench"):
        refers = re.search(
            r"\b(?:(?:be|is|are) (?:placed|laid|referred)|we (?:\w+,? ){0,3}refer|to place)", before
        )
        return (_OTHER_CASE, "referred") if refers else None
    if verb in ("affirm", "confirm", "uphold"):
        is_upheld = _ACTIVE.search(before[-150:]) and _IMPUGNED.search(after[:50])
        return (_IMPLIED, "dismissed") if is_upheld else None
    if verb.startswith(("set", "quash", "reverse")):
        is_order = is_passive or re.search(r"\bwe\b", before)
        return (_IMPLIED, "allowed") if is_order and _IMPUGNED.search(before + after) else None
    kind = _KINDS[verb[:4]]
    if kind in ("answered", "remanded"):
        is_order = is_passive or re.search(r"\bwe\b[^.]{0,20}$", before)
        weight = _OTHER_CASE if kind == "answered" and "reference" in before + after else _IMPLIED
        return (weight, kind) if is_order else None
    subject = _subject(before, verb, after, is_passive=is_passive)
    is_majority = re.search(r"\bmajority\b", before)
    if not subject or (_ONE_JUDGE.search(before) and not is_majority):
        return None
    if kind == "allowed" and _IN_PART.search(f"{before[-70:]} {after[:70]}"):
        kind = "partly allowed"
    elif kind == "dismissed" and after.startswith(" as withdrawn"):
        kind = "withdrawn"
    # "By a majority the appeal is allowed, and the petition is dismissed" allows the appeal.
    if is_majority and (subject.startswith("appeal") or not _APPEAL_DECIDED.search(before)):
        return _MAJORITY, kind
    if subject.startswith(("appeal", "c.", "ca", "matter")) and not _BELOW.search(before[-70:]):
        return _APPEAL, kind
    return _OTHER_CASE, kind


def _subject(before: str, verb: str, after: str, *, is_passive: bool) -> str | None:
    """The kind of case that the verb disposes of."""
    if not verb.endswith(("ed", "ed of", "ed off", "absolute")) and verb[:4] not in (
        "succ",
        "fail",
    ):
        named = _OBJECT.match(after) or (
            re.match(r" (?:it|them|the same)\b", after) and _SUBJECT.search(before)
        )
        is_ours = (_PARTICIPLE if "ing" in verb else _ACTIVE).search(before[-200:])
        is_ours = None if _ANCILLARY.search(after[:40]) else is_ours
        return named[1] if named and is_ours else None
    if verb[:4] in ("succ", "fail"):
        named = re.search(rf"({_CASE}){_ADVERBS}(?:must|should)?{_ADVERBS}$", before[-60:])
        return named[1] if named and not named[1].startswith("case") else None
    if not is_passive and not re.search(rf"^\W*(?:\w+ ){{0,2}}{_CASE}{_ADVERBS}$", before):
        return None
    if _ANCILLARY.search(before[-110:]) and "appeal" not in before[-50:]:
        return None
    subjects: list[str] = _SUBJECT.findall(before)
    if verb == "absolute":
        return "petition" if "rule" in before else None
    if not subjects:
        return "petition" if _PRONOUN.search(before) and verb.endswith(("wed", "ssed")) else None
    if verb[:4] in ("reje", "acce", "allo") and _NOT_A_CASE.search(before[-70:]):
        return None
    return subjects[-1] if subjects[-1][:4] not in ("case", "matt") else subjects[0]
