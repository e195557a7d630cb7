import pytest
from drafting import FERRY, MADE_UP, MILLS, RULE, SECOND, STRANGER, TOLL, problems
from hypothesis import given
from hypothesis import strategies as st

from nazeer.errors import ReadError, UsageError
from nazeer.read.documents import text_of

CHANGED = SECOND.replace("week", "month")


def verdicts(checked):
    return [each.verdict for each in checked.quotations]


@pytest.mark.parametrize("indent", ["      ", "\t", "> "])
@pytest.mark.parametrize(
    ("paragraphs", "expected"),
    [
        ([RULE, SECOND], ["exact"]),
        ([RULE, CHANGED], ["exact", "altered"]),
        ([RULE, MADE_UP], ["exact", "not found"]),
        ([MADE_UP, TOLL], ["not found"]),
    ],
)
def test_an_indented_block(library, indent, paragraphs, expected):
    block = "".join(f"{indent}{each[0].upper()}{each[1:]}.\n" for each in paragraphs)
    checked = library.check(f"1. In {FERRY} it was held as under:-\n{block}2. So we win here.", 0)
    assert verdicts(checked) == expected
    assert checked.clear == (expected == ["exact"])


def test_a_block_without_an_indent_is_followed_as_far_as_it_matches(library):
    checked = library.check(f"{FERRY} held as under:-\n{RULE}.\n{CHANGED}.\n{MADE_UP}.", 0)
    assert verdicts(checked) == ["exact", "altered"]
    assert [each.text for each in checked.unchecked] == [f"{MADE_UP}."]


@pytest.mark.parametrize(
    "words",
    [
        f"17. {SECOND}.",
        f"{SECOND}. (Emphasis Supplied)",
        f"{SECOND} [emphasis ours]",
        "The power under Art. 226 is as wide as Bhimsen says it is",
        "The power under Article 226 is as wide as Bhimsen says it is",
    ],
)
def test_what_differs_between_reports_is_no_alarm(library, words):
    assert library.check(f"In {FERRY} it was held: “{words}”", 0).clear


@pytest.mark.parametrize(
    "draft",
    [
        f"In {FERRY} the Court considered Section 6 of the Ferries Act, which reads: “{MADE_UP}”.",
        f'So it is.[1] The Act agrees.[2] It says "{MADE_UP}".[3]\n'
        f"[1] {FERRY}.\n[2] Ferries Act, 1878.\n[3] Ibid.",
    ],
)
def test_a_statutes_words_are_not_the_cases(library, draft):
    checked = library.check(draft, 0)
    assert (checked.problems, len(checked.unascribed), checked.clear) == ((), 1, False)


def test_a_stored_provision_is_compared(invented):
    words = " ".join(invented.show("invented-sra-6").text.split()[2:20])
    lead = "Section 6 of the Specific Relief Act, 1963 reads:"
    assert verdicts(invented.check(f"{lead} “{words}”", 0)) == ["exact"]
    changed = invented.check(f"{lead} “{words.replace(' ', ' seldom ', 1)}”", 0)
    assert (verdicts(changed), problems(changed)) == (["altered"], [("quotation", "confirm")])


@pytest.mark.parametrize(
    ("words", "verdict"),
    [
        (TOLL, "exact"),
        (TOLL.replace("cannot", "can"), "altered"),
        (MADE_UP, "not held"),
        ("every bargeman must carry a lantern when he crosses after dark", "not held"),
        (SECOND, "not held"),
    ],
)
def test_a_case_without_text_is_compared_with_courts_quotations(library, words, verdict):
    """The last two are the quoting court's own words, and its quotation of another case."""
    checked = library.check(f"In {STRANGER} it was held: “{words}”.", 0)
    [quotation] = checked.quotations
    assert (quotation.verdict, quotation.secondhand) == (verdict, verdict != "not held")
    assert checked.clear == (verdict == "exact") == (not checked.problems)


def test_the_right_wording_is_given_with_the_change_marked(library):
    [problem] = library.check(f"{FERRY} held: “{CHANGED}”.", 0).problems
    assert problem.correction == SECOND
    assert [problem.text[a:b] for a, b in problem.marks] == ["month"]


def test_sentences_that_stand_apart_need_an_ellipsis(library):
    first = "The council seized the ferry without a word of warning to its owner."
    [quotation] = library.check(f"{FERRY} held: “{first} {SECOND}.”", 0).quotations
    assert quotation.verdict == "altered"
    assert RULE in quotation.differences[0].judgment


@pytest.mark.parametrize("marks", ["«{}»", "« {} »", "”{}”", "„{}“", "“{}“", "‘‘{}’’", "``{}''"])
def test_odd_quotation_marks(library, marks):
    assert verdicts(library.check(f"{FERRY} held {marks.format(CHANGED)}.", 0)) == ["altered"]


@given(st.lists(st.tuples(st.integers(0, 150), st.sampled_from("\u200b\u2060\ufeff\xad"))))
def test_invisible_characters_change_nothing(library, insertions):
    draft = f"In {FERRY}, para 3, it was held: “{SECOND}”."
    for at, character in insertions:
        draft = draft[:at] + character + draft[at:]
    checked = library.check(draft, 0)
    [quotation] = checked.quotations
    assert checked.clear and quotation.text == draft[quotation.start : quotation.end]
    assert "".join(filter(str.isascii, quotation.text)) == SECOND


def test_the_source_of_a_mail_is_refused(library):
    source = "MIME-Version: 1.0\nContent-Transfer-Encoding: quoted-printable\n\n=E2=80=9CNo"
    with pytest.raises(ReadError, match="save it as DOCX"):
        text_of("a.eml", source.encode())
    with pytest.raises(UsageError, match="Save it as DOCX"):
        library.check(source)


@pytest.mark.parametrize(
    ("draft", "kind"),
    [
        (f"The Supreme Court has held that “{MADE_UP}”.", "quotation"),
        (f"{MILLS} applies. So does Gamma Nets (supra).", "unread"),
        (f"{MILLS} applies, as does (1994) 19 QQQR 553.", "unread"),
        (f"{MILLS} held that “{MADE_UP}.", "unread"),
    ],
)
def test_what_could_not_be_read_is_a_problem(library, draft, kind):
    assert problems(library.check(draft, 0)) == [(kind, "confirm")]


def test_an_all_clear_states_its_limits(library):
    outcome, tally, limits = library.check(f"{FERRY} held that “{RULE}”.", 0).summary
    assert outcome.startswith("All clear")
    assert tally == "1 case: 1 verified. 1 quotation: 1 found."
    assert "not whether a case is still good law" in limits and "1 May 2005" in limits


def test_a_draft_that_cites_nothing_gets_no_all_clear(library):
    checked = library.check("The ferry was seized.", 0)
    assert not checked.clear and checked.summary[0].startswith("Nothing was checked")
