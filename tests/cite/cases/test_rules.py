"""The sentences that say what a cited case stands for, and the paragraphs that are pinpointed."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nazeer.cite.cases.pinpoints import pinpoints_of
from nazeer.cite.cases.rules import stated_rules

A, B = "Ferryman Guild v. Tollgate Council", "Lampwright Mills v. Harbour Warden"
RULE = "a boatman cannot raise his toll without notice to all of those who cross the river daily"
SAID = f"{RULE.capitalize()}."


def spans(text):
    return [[found.span() for found in re.finditer(re.escape(name), text)] for name in (A, B)]


def rules(text):
    return [text[each.start : each.end] for each in stated_rules(text, *spans(text), 8)]


@pytest.mark.parametrize(
    ("before", "rule", "after"),
    [
        ("The toll was raised. ", f"In {A}, this Court held that {RULE}.", " We agree."),
        ("", f"It was laid down in {A} that {RULE}.", ""),
        (f"{A} concerned a ferry. ", f"It was held that {RULE}.", ""),
        (f"In {A}, this Court observed as under:\n", f'"12. {SAID}"', "\nThe appeal must fail."),
        ("The law is plain. ", SAID, f" (See {A}.)"),
        ("", SAID[:-1], f" (vide {A})."),
        ("", SAID[:-1], f" [{A}]."),
        (
            "",
            f"{A} laid down two tests:\n(i) notice of the toll;\n(ii) a fair rate.",
            "\nWe agree.",
        ),
        ("", f"We may refer to {A}, where it was held that {RULE}.", ""),
    ],
)
def test_a_rule_is_given_word_for_word(before, rule, after):
    assert rules(before + rule + after) == [rule]


@pytest.mark.parametrize(
    "text",
    [
        f"See also {A} and {B}.",
        f"Learned counsel relied on {A}, where it was held that {RULE}.",
        f"It was submitted that in {A} this Court held that {RULE}.",
        f"The High Court, following {A}, held that {RULE}.",
        f'After referring to {A}, the larger Bench observed thus:\n"{SAID}"',
        f"{A} was considered by a later Bench, which sat for a week and held that {RULE}.",
        f"{A} concerned a ferry. In {B} it was held that {RULE}.",
        f"{A} concerned a ferry.\nIt was held that {RULE}.",
        f'{A} turned on section 4, which reads as under:\n"4. {SAID}"',
        f"Whatever {A} may say, we have already held that {RULE}.",
    ],
)
def test_lists_and_the_words_of_others_are_not_its_rule(text):
    assert rules(text) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"See {A}, para 12.", ["12"]),
        (f"{A} (at paras 7-9 and 14) is in point.", ["7", "8", "9", "14"]),
        (f"In paragraph 21.3 of the judgment in {A} it is said.", ["21.3"]),
        (f'In {A} it was held: (SCC p. 150, para 102)\n"102. {SAID}"', ["102"]),
        (f'In {A} it was held as under:\n"15. {SAID}"', ["15"]),
        (f"{A} and {B}, para 12.", []),
        (f"As in {A}, para 4 of the plaint is vague.", []),
        (f"{A} is in point.\n16. The appeal fails.", []),
        (f'{A} turned on the section, which reads:\n"4. {SAID}"', []),
    ],
)
def test_pinpoints(text, expected):
    assert pinpoints_of(text, *spans(text)) == expected


PIECES = [A, B, SAID, "held that", "as under:", "\n", '"', "(See", "para 3", ".", "It was", "12."]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map(" ".join))
def test_any_text_gives_spans_inside_it(text):
    for each in stated_rules(text, *spans(text), 8):
        assert 0 <= each.start < each.end <= len(text)
        assert each.strength > 0
    assert all(float(each) > 0 for each in pinpoints_of(text, *spans(text)))
