import pytest
from writing import prose

from nazeer.results import to_json
from nazeer.voices.holdings import Reasons

QUESTION = "The short question for our decision is whether a ferry can be seized without notice."
BELOW = "The High Court held that a ferry can be seized without notice for an unpaid toll."
PLEA = "Learned counsel for the council submitted that a ferry can always be seized for a toll."
RULE = "We therefore hold that a ferry cannot be seized for a toll unless its owner has had notice."
FACTS = "The owner moored the ferry at the jetty, where the bailiff chained it at midnight."
STATUTE = (
    '"4. Seizure.-(1) Where a toll is unpaid, the bailiff shall seize the ferry at the jetty."'
)
CONTENTS = "A. Seizure of a ferry at the jetty by the bailiff at midnight ............ 4"
ASIDE = (
    "A river is a highway which the poorest traveller has a right to cross at any hour of the day."
)
ORDER = "The appeal is accordingly allowed."
ALPHA = "Alphaville Ferries v Betagram Council"
CITED = "Alphaville Ferries v. Betagram Council"


@pytest.fixture
def collection(holding):
    reasons = [QUESTION, FACTS, f"The index reads:\n{CONTENTS}", f"Section 4 reads:\n{STATUTE}"]
    reasons += [BELOW, PLEA, f"We cannot agree. {ASIDE}", RULE, ORDER]
    quoting = f'In {CITED} this Court said:\n"{ASIDE}"'
    return holding(
        alpha=(ALPHA, "1 May 1990", *reasons),
        beta=("Gamma v Delta", "1 May 1995", prose(1), quoting),
        gamma=(
            "Epsilon v Zeta",
            "1 May 1996",
            prose(2),
            f"Counsel relied on {CITED}, and submitted that the toll was void.",
        ),
    )


def passages(collection, text):
    return next(each.passages for each in collection.search(text).cases if each.id == "alpha")


def test_a_result_shows_the_rule_and_the_matching_facts(collection):
    rule, facts = passages(collection, "the bailiff seized my ferry at the jetty at midnight")
    assert (rule.text, rule.voice, rule.holding) == (RULE, "court", True)
    assert (facts.text, facts.paragraph, facts.holding) == (FACTS, "2", False)
    assert [facts.text[start:end] for start, end in facts.marks][:2] == ["ferry", "jetty"]


def test_the_court_below_never_passes_for_the_rule(collection):
    rule, *others = passages(collection, BELOW)
    assert rule.text == RULE
    assert all(each.voice == "lower court" for each in others if each.text == BELOW)


@pytest.mark.parametrize("words", [STATUTE, CONTENTS])
def test_no_statute_or_contents_page_is_shown(collection, words):
    shown = passages(collection, words)
    assert shown
    assert not any(words[5:-5] in each.text for each in shown)


def test_a_judgment_opens_with_its_question_and_holding(collection):
    shown = collection.show("alpha")
    assert shown.question.text == QUESTION
    assert RULE in [each.text for each in shown.holdings]
    assert [(each.passage.text, each.quoted_by) for each in shown.much_quoted] == [(ASIDE, 1)]
    assert b'"voice":"lower court"' in to_json(shown.voices)


def test_find_and_the_citator_say_whose_words_they_show(collection):
    [hit] = collection.find('"always be seized"').cases
    assert [each.voice for each in hit.passages] == ["counsel"]
    voices = {each.id: each.passage.voice for each in collection.show("alpha").citing}
    assert voices == {"beta": "court", "gamma": "counsel"}


def test_a_reference_that_only_counsel_makes_is_marked(collection):
    with collection.reading() as store:
        docs = store.lookup(["beta", "gamma"])
        parses = store.parses(docs.values())
    marked = {id: [cite.reference.aside for cite in parses[docs[id]].cites] for id in docs}
    assert marked == {"beta": [False], "gamma": [True]}


def test_a_memo_quotes_the_holding_and_labels_the_words_of_others(collection):
    picked = collection.memo(["alpha"], "md", "a ferry was seized for an unpaid toll").decode()
    assert RULE in picked
    assert BELOW not in picked
    chosen = collection.memo(["alpha"], "md", passages={"alpha": [PLEA]}).decode()
    assert "Counsel's argument" in chosen
    assert (
        "counsel"
        in collection.memo(["alpha"], "csv", passages={"alpha": [PLEA]}).decode().split(PLEA)[1]
    )


@pytest.mark.parametrize(
    "lead",
    [
        "The following are our conclusions",
        "From this discussion, the following conclusions emerge",
        "The answers to the reference may be summarised in these terms",
    ],
)
def test_a_list_of_conclusions_is_the_courts_and_is_its_holding(lead):
    items = [
        "A toll on a ferry is a fee, and is not a tax on the river.",
        "No ferry shall be seized until its owner has had thirty days of notice.",
    ]
    listed = f"a. {items[0]}\nb. {items[1]}"
    text = f"1. {FACTS}\n2. {prose(1)}\n3. {lead}:\n{listed}\n4. {ORDER}"
    assert [text[start:end] for start, end in Reasons(text, 0).summary()] == items
