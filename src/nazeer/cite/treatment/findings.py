"""Reads one verdict in one sentence: on which cases it falls, of what kind, and who passed it."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain, islice

from msgspec import Struct

from nazeer.cite.cases.references import Case
from nazeer.cite.cases.reporters import report_of
from nazeer.cite.treatment import stance
from nazeer.cite.treatment.antecedents import antecedent, last_named
from nazeer.cite.treatment.grammar import Named, agent_of, target_of
from nazeer.cite.treatment.outline import Described, Outline, Outliner, Slot
from nazeer.cite.treatment.phrases import Sentence
from nazeer.cite.treatment.stance import Scope
from nazeer.cite.treatment.verdicts import Verdict
from nazeer.records import (
    ADVERSE_KINDS,
    Treatment,
    TreatmentKind,
)

_LONGEST_PASSAGE = 1500

_STATUTE = re.compile(
    r"(?i)\b(?:legislat\w+|statutorily|amend\w+|parliament|ordinance|enact\w+|(?:insert|"
    r"introduc)\w+ (?:of )?(?:sub-)?(?:section|article|clause))\b"
)
_NOT_THE_STATUTE = re.compile(r"(?i)\b(?:we|bench|court|because|since|and|as(?! a result))\b")
_BY_A_LARGER_BENCH = re.compile(
    r"(?i)(?:by|to|before) (?:an?|the) (?:larger|constitution|\w+[- ]judges?) bench"
)
_BARE_SUBJECT = re.compile(r"§(?:, however,)? (?:was|has|had|stands|stood) ")
_ON_A_PETITION = re.compile(r"(?i)\b(?:(?<!judicial )review|curative|allow\w+|hereby)\b")
_THE_JUDGMENT = re.compile(r"(?:judge?ment|decision) (?:\w+ ){1,5}§|^§ (?:stands|has|was \w+ )")
_REMEMBERS = re.compile(r"(?i)\b(?:counsel|observations?|words|may recall)\b")
_INCLINED = re.compile(r"\b(?:was|were) inclined to\b")
_LOWER_COURT = re.compile(r"(?i)high court|full bench|single judge|tribunal|trial (?:court|judge)")
_OF_A_HIGH_COURT = re.compile(r"§ of the (?:[A-Z]\w+,? (?:and )?){0,4}High Court")
"""As in "The said decisions of the Bombay High Court are wrong, and they are overruled"."""
_OPENS_A_QUOTATION = re.compile(r"[a-z],? [\"“][A-Z][^\"”]*$")
_SUPREME_COURT = re.compile(r"(?i)(?:this|supreme|apex) court|constitution bench")
_ANY_COURT = re.compile(rf"{_SUPREME_COURT.pattern}|high court|full bench|single judge")
_JUDGES = re.compile(r"\b(?:C?JJ?|learned Judges?|Division Bench)\b")
_ACCOUNT = 8
"""Sentences for which the court that was last named is taken to be still the one spoken of."""


class Finding(Struct, frozen=True):
    """What one passage says of one case."""

    case: Case
    kind: TreatmentKind
    start: int
    end: int
    reported: bool = False
    scope: Scope = "whole"
    overruler: Case | None = None
    by_lower_court: bool = False
    inferred: bool = False
    """The passage calls the case "it" or "that decision"."""
    headnote: bool = False
    concurring: bool = False

    @property
    def partly(self) -> bool:
        return self.scope != "whole" and self.kind in ADVERSE_KINDS

    def treatment(self, places: Mapping[Case, int]) -> Treatment:
        """`places` gives each case's place among the text's references."""
        overruler = places.get(self.overruler) if self.overruler else None
        return Treatment(
            self.kind,
            self.start,
            self.end,
            self.reported,
            self.partly,
            overruler,
            self.by_lower_court,
        )


def findings_of(verdict: Verdict, sentence: Sentence, outliner: Outliner) -> Iterator[Finding]:
    words, outline = sentence.text, sentence.outline
    target = target_of(sentence, verdict)
    if not target or not any(target.slots) or not stance.is_asserted(words, verdict, target.start):
        return
    agent = agent_of(sentence, verdict, target)
    if not (kind := _kind(verdict, words, agent)):
        return
    reported = kind == "superseded" or stance.is_reported(words, verdict, target.start, bool(agent))
    is_below = reported and kind in ADVERSE_KINDS and _is_by_a_lower_court(words, verdict)
    if reported and kind in ADVERSE_KINDS and not (agent or is_below):
        is_below = _is_by_judges_below(words[: verdict.start], outliner.before(outline.start))
    if is_below and re.search("impugned|under appeal", words[: target.start]):
        return
    # A High Court's decision has the same name as the appeal from it.
    naming = words[target.start : target.end]
    is_of_below = "High Court" in naming and not _SUPREME_COURT.search(naming)
    if isinstance(target.slots[0], str) and _OF_A_HIGH_COURT.search(words, 0, verdict.start):
        is_of_below = True
    scope = stance.scope_of(words)
    if scope == "whole" and "view" in target.slots and outline.names_a_remark:
        scope = "remark"

    def earlier() -> Iterator[Sentence]:
        return map(Sentence, outliner.before(outline.start))

    def meant(slot: Slot, offset: int, other: Slot) -> tuple[list[Case], int]:
        if isinstance(slot, str):
            cases, start = antecedent(slot, sentence, offset, earlier(), other)
            is_overruled = kind in ("overruled", "disapproved") and offset == target.start
            is_bare = _BARE_SUBJECT.match(words, offset)
            if not cases and is_overruled and is_bare and isinstance(other, Case):
                return last_named(sentence, offset, earlier(), other)
            return cases, start
        if isinstance(slot, Described):
            named = max(each.start for each in slot.case.mentions if each.start < outline.start)
            return [slot.case], named if outline.end - named <= _LONGEST_PASSAGE else outline.start
        return [slot] if slot else [], outline.start

    for slot in target.slots:
        inferred = isinstance(slot, str | Described)
        if inferred and verdict.everyday and not _means_a_case(slot, verdict, agent):
            continue
        cases, start = meant(slot, target.start, agent.slots[0] if agent else None)
        if start < outline.start and _OPENS_A_QUOTATION.search(words, 0, target.start):
            continue  # The "that decision" of a quoted judge is not the one that was last cited.
        for case in cases if outline.end - start <= _LONGEST_PASSAGE else ():
            named = (
                meant(agent.slots[0], agent.start, None if inferred else case)[0] if agent else []
            )
            if case not in named and not ((is_below or is_of_below) and _is_supreme(case)):
                overruler = named[0] if named and kind in ADVERSE_KINDS else None
                yield Finding(
                    case, kind, start, outline.end, reported, scope, overruler, is_below, inferred
                )


def _means_a_case(anaphor: Slot, verdict: Verdict, agent: Named | None) -> bool:
    """Whether an anaphor is sure enough. "It was reversed" is most often said of a decree."""
    by_a_case = agent is not None and isinstance(agent.slots[0], Case)
    if isinstance(anaphor, Described):
        return by_a_case and verdict.kind != "reversed"
    if anaphor in ("it", "they"):
        is_passive = agent is not None and agent.start > verdict.start
        return (
            by_a_case
            and is_passive
            and verdict.kind in ADVERSE_KINDS
            and verdict.kind != "reversed"
        )
    if verdict.kind in ("reversed", "recalled"):
        return by_a_case and anaphor != "view"
    return by_a_case or anaphor != "view"


def _kind(verdict: Verdict, outline: str, agent: Named | None) -> TreatmentKind | None:
    """The verdict's kind, in the light of who passed it."""
    by_a_case = agent is not None and agent.start > verdict.start
    if verdict.kind == "superseded":
        return "superseded" if _STATUTE.search(outline) and not by_a_case else None
    if verdict.kind == "recalled":
        return "recalled" if _is_a_recall(verdict, outline) else None
    if verdict.kind in ("overruled", "reversed", "disapproved") and not by_a_case:
        doer = outline[verdict.start : verdict.end + 70].partition("§")[0]
        if verdict.form == "active":
            doer = outline[max(verdict.start - 120, 0) : verdict.start].rpartition("§")[2]
        if _STATUTE.search(doer) and not _NOT_THE_STATUTE.search(doer):
            return "superseded"
    if (
        verdict.kind == "doubted"
        and verdict.form != "passive"
        and _BY_A_LARGER_BENCH.search(outline)
    ):
        return "referred to a larger bench"
    if verdict.kind == "disapproved" and _INCLINED.search(outline, 0, verdict.start):
        return "doubted"
    return verdict.kind


def _is_a_recall(verdict: Verdict, outline: str) -> bool:
    """To recall a case is more often to remember it."""
    if _REMEMBERS.search(outline):
        return False
    if verdict.form == "active":
        return bool(_ON_A_PETITION.search(outline, 0, verdict.start))
    return bool(_ON_A_PETITION.search(outline) or _THE_JUDGMENT.search(outline, 0, verdict.start))


def _is_by_a_lower_court(outline: str, verdict: Verdict) -> bool:
    """Whether the sentence gives the verdict to a High Court or a tribunal."""
    doer = outline[verdict.end : verdict.end + 70].partition("§")[0].partition(")")[0]
    if verdict.form != "passive":
        doer = re.sub(r"(?:decision|judge?ment|view)s? [^§,]{0,80}§", "", outline[: verdict.start])
    return bool(_LOWER_COURT.search(doer) and not _SUPREME_COURT.search(doer))


def _is_by_judges_below(lead: str, earlier: Iterator[Outline]) -> bool:
    """Whether judges of no stated court passed the verdict, in an account of a lower court."""
    if not _JUDGES.search(lead.partition("§")[0]) or _SUPREME_COURT.search(lead):
        return False
    for words in chain([lead], (each.text for each in islice(earlier, _ACCOUNT))):
        if courts := _ANY_COURT.findall(words):
            return not _SUPREME_COURT.match(courts[-1])
    return False


def _is_supreme(case: Case) -> bool:
    return any(report_of(citation).supreme for citation in case.citations)
