import pytest
from drafting import FERRY, RULE, SECOND, STRANGER, TOLL


@pytest.mark.parametrize(
    ("draft", "status", "correction"),
    [
        (f"In {FERRY}, at para 2, it was held “{RULE}”.", "verified", None),
        (f"In {FERRY}, at para 41, it was held “{RULE}”.", "conflict", "para 2"),
        (f"In {FERRY}, paras 1-3, it was held “{RULE}”.", "verified", None),
        (f"In {FERRY} it was held “{RULE}” (para 3).", "conflict", "para 2"),
        (f"In paragraph 3 of {FERRY} it was held “{RULE}”.", "conflict", "para 2"),
        (f"See {FERRY}, para 3. The Court held: “{RULE}”.", "conflict", "para 2"),
        (f"“{RULE}”.[1]\n[1] {FERRY}, para 4.", "conflict", "para 2"),
        (f"In {FERRY}, para 14, it was held “{SECOND}”.", "attested", None),
        (f"In {FERRY}, para 9, it was held “9. {SECOND}”.", "unverified", None),
        (f"In {STRANGER}, para 23, it was held “{TOLL}”.", "attested", None),
        (f"In {STRANGER}, para 32, it was held “{TOLL}”.", "conflict", "para 23"),
        (f"See {FERRY}, para 4.", "verified", None),
        (f"See {FERRY}, para 41.", "conflict", None),
        (f"See {STRANGER}, para 90.", "unverified", None),
        (f"See {FERRY} at p. 99.", "conflict", None),
        (f"See {FERRY} at p. 150.", "unverified", None),
    ],
)
def test_pinpoints(library, draft, status, correction):
    checked = library.check(draft, 0)
    [pinpoint] = checked.cases[0].pinpoints
    assert (pinpoint.status, pinpoint.correction) == (status, correction)
    assert bool(checked.problems) == (status == "conflict")
    assert checked.clear == (status in ("verified", "attested"))


def test_a_paragraph_of_the_plaint_is_no_pinpoint(library):
    draft = f"Against para 9 of the plaint, {FERRY} held that “{RULE}”."
    assert library.check(draft, 0).cases[0].pinpoints == ()
