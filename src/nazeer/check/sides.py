"""Whether a judge dissented, or a court was unanimous, as a draft says."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from rapidfuzz import fuzz

from nazeer.check.results import Level
from nazeer.records import Opinion
from nazeer.voices.bylines import surname

Side: TypeAlias = Literal["dissent", "concurrence", "majority", "unanimous"]
Finding: TypeAlias = tuple[Level, str]

SAME_SURNAME = 80
"""Out of 100. Reports spell one judge's name in several ways."""


def against(stated: Side, judge: str | None, given: Sequence[Opinion]) -> Finding | None:
    """None if the opinions bear out the draft. `given` is empty if the text is not stored."""
    if stated == "majority" and not judge:
        return None
    if not given:
        return "unchecked", "Its text is not here, so nothing shows who took which side."
    if stated == "unanimous" or not judge:
        return _of_the_bench(stated, given)
    own = [x for x in given if fuzz.ratio(surname(judge), surname(x.author or "")) >= SAME_SURNAME]
    # Where each judge writes, which opinion leads is arguable. Only dissent is told from agreement.
    if dissents := {each.kind == "dissent" for each in own if each.kind}:
        if (stated == "dissent") in dissents:
            return None
        side = "is with the majority" if stated == "dissent" else "dissents"
        return "confirm", f"In the stored copy, {own[0].author}, J. {side}."
    if all(each.kind in ("majority", "concurrence") for each in given):
        return _of_the_bench("dissent", given) if stated == "dissent" else None
    return "unchecked", f"Nazeer could not tell which side {judge}, J. took."


def _of_the_bench(stated: Side, given: Sequence[Opinion]) -> Finding | None:
    kinds = [each.kind for each in given]
    if stated in kinds:
        return None
    if stated == "unanimous" and "dissent" in kinds:
        return "confirm", "The stored copy has a dissent."
    if None in kinds:
        return "unchecked", "Nazeer could not tell which side one of its opinions takes."
    if stated == "unanimous":
        return None
    return "confirm", f"No {stated} was found in the stored copy."
