"""Finds where a judgment says that a provision is struck down or read down.

It may be the court's own ruling, a headnote's account of that, or an account of what the court or
the Supreme Court did in an earlier case. `verdicts` reads the words, `ruled_by` says whose they
are, and `impugned` finds the Act. Where the speaker is in doubt, the ruling is only "possible".
Any other sentence on a provision's validity is "discussed".
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from datetime import date
from typing import Literal, NamedTuple, TypeAlias

from msgspec.structs import replace

from nazeer.cite.provisions.delegated import bare_rules
from nazeer.cite.provisions.impugned import Impugned, names_its_act
from nazeer.cite.provisions.ruled_by import Sentence, ruled_by
from nazeer.cite.provisions.verdicts import OBJECT, verdict
from nazeer.law.acts import CONSTITUTION
from nazeer.records import LazyVoices, Provision, voice_at
from nazeer.text.sentences import Span, sentence_around

_CUES = ("constitutional", "vires", " down", " void", " invalid")
_OF_VALIDITY = (
    r"(?i)un-?\s?consti|constitutional(?:ity|ly\s(?:in)?valid|ly\sbad|\svalidity)|vires"
    r"|(?:struck|strik\w+|read\w*)\sdown|(?:declar|held)\w*\s[^.]{0,30}void"
    r"|^(?s:(?=.*\b(?:void|invalid)\b).*\b(?:Art(?:icle)?s?\b|Constitution))"
)
_IS_THE_TEST = (
    r"(?i)(?:vires|under|u/|by|with|against|upon|view of|meaning of|(?:violat|contraven|offend)\w*)"
    rf"(?: of)? ?{OBJECT}"
)
"""The words before a provision by which something else is done or judged."""
_FRESH_START = r"HELD|\bHeld\b|(?<=[;:]\s)\(\w+\)\s"
_AMONG_RUN = r"(?: as a whole)?,? ?(?:and|&|and also|as well as)? ?"
_POINTER = (
    r"\b(?:[Tt]he\s(?:said|aforesaid|(?P<impugned>impugned))|[Tt]h(?:is|at|e))\s"
    r"(?:(?:sub-)?section|provision)\b(?!\s?[\d(]|\s(?:of|in|for|relating|regarding|contained)\b)"
)

Kind: TypeAlias = Literal["struck down", "read down", "possible", "discussed"]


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
        if self.kind in ("possible", "discussed"):
            return self.kind
        return "reported" if self.reported else "own"


def rulings(
    text: str, provisions: Sequence[Provision], voices: LazyVoices, on: date | None = None
) -> list[Ruling]:
    """`provisions` are all that the text mentions, in order, and `on` is its date."""
    impugned = Impugned(text, provisions, on)
    found: list[Ruling] = []
    for sentence in _sentences_on_validity(text):
        runs = _runs(text, _mentions(text, sentence, provisions, impugned))
        for run in runs:
            # Before a headnote's "HELD" are the pleas. Each numbered conclusion stands alone.
            breaks = re.compile(_FRESH_START).finditer(text, sentence[0], run[0].start)
            start = max([sentence[0], *(each.start() for each in breaks)])
            span = start, max(sentence[1], run[-1].end)
            found += _of_run(text, span, run, runs, voices, impugned)
    return found


def _sentences_on_validity(text: str) -> Iterator[Span]:
    cues = []
    for cue in _CUES:
        at = -1
        while (at := text.find(cue, at + 1)) >= 0:
            if cue != " down" or text.endswith(("uck", "ike", "king", "read", "ding"), 0, at):
                cues.append(at + 1)
    end = 0
    for at in sorted(cues):
        if at >= end:
            start, end = sentence_around(text, at)
            if re.search(_OF_VALIDITY, text[start:end]):
                yield start, end


def _mentions(
    text: str, sentence: Span, provisions: Sequence[Provision], impugned: Impugned
) -> list[Provision]:
    """Those in the sentence, with rules whose Rules it does not name, and "the said section"."""
    first, last = (bisect_left(provisions, at, key=lambda each: each.start) for at in sentence)
    known = provisions[first:last]
    more = [replace(each, text="rule") for each in bare_rules(text, *sentence)]
    for words in re.compile(_POINTER).finditer(text, *sentence):
        if meant := impugned.provision(words.start(), bool(words["impugned"])):
            more.append(replace(meant, start=words.start(), end=words.end()))
    more = [x for x in more if not any(y.start < x.end and x.start < y.end for y in known)]
    return sorted([*known, *more], key=lambda each: each.start)


def _runs(text: str, provisions: Sequence[Provision]) -> list[list[Provision]]:
    """Those that are listed together, as in "sections 4 and 7"."""
    runs: list[list[Provision]] = []
    for each in provisions:
        last = runs[-1][-1] if runs else None
        if (
            last
            and (last.act == CONSTITUTION) == (each.act == CONSTITUTION)
            and re.fullmatch(_AMONG_RUN, text[last.end : each.start])
        ):
            runs[-1].append(each)
        else:
            runs.append([each])
    return runs


def _of_run(
    text: str,
    span: Span,
    run: Sequence[Provision],
    runs: Sequence[Sequence[Provision]],
    voices: LazyVoices,
    impugned: Impugned,
) -> Iterator[Ruling]:
    before = _outline(text, span[0], run[0].start, runs)
    after = _outline(text, run[-1].end, span[1], runs)
    is_article = run[0].act == CONSTITUTION
    is_test = re.search(_IS_THE_TEST, before[-200:]) or run[0].text.lower().startswith("u/")
    said = None if is_test else verdict(before, after, is_article)
    # Whole articles that have fallen were all put in by amendment, and so have a letter.
    if said and is_article and not (said.partly or run[0].clause or run[0].number[-1].isalpha()):
        return
    sentence = Sentence(text, *span, before, after)
    whose = said and ruled_by(sentence, said, voice_at(voices(), run[0].start, run[-1].end))
    for each in run:
        is_named = any(names_its_act(x) for x in run if x.act == each.act)
        act = impugned.act(each, is_named, whose != "own", after) if whose else None
        if said and act and whose != "unsure":
            partly = said.partly or bool(each.clause)
            yield Ruling(replace(each, act=act), said.kind, partly, whose == "reported", *span)
        elif act:
            yield Ruling(replace(each, act=act), "possible", False, False, *span)
        elif each.act and not is_article and not is_test:
            yield Ruling(each, "discussed", False, False, *span)


def _outline(text: str, start: int, end: int, runs: Sequence[Sequence[Provision]]) -> str:
    """The words, with a sign for each run of provisions, and those broken across lines joined."""
    pieces = []
    for run in runs:
        if start <= run[0].start and run[-1].end <= end:
            pieces += [text[start : run[0].start], "¶" if run[0].act == CONSTITUTION else "§"]
            start = run[-1].end
    words = re.sub(r"\s+", " ", "".join([*pieces, text[start:end]]))
    return re.sub(r"(?<=[a-z])(?<!sub)- (?=[a-z])|(?<=\bun)-", "", words)
