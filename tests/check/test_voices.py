import pytest
from writing import collect

NOTE = "No council may take a boat away from a man who lives by it"
RULE = "a ferry cannot be seized until its owner has had notice"
PLEA = "every toll on a river is void for want of sanction"
MINORITY = "the toll is a charge on the ferry itself"
TEXT = f"""Alphaville Ferries v Betagram Council
Supreme Court of India
1 May 1990
HEADNOTE:
HELD: {NOTE}, and {RULE}.
JUDGMENT:
The Judgment of the Court was delivered by ALPHA, J.
1. The council seized the ferry.
2. Learned counsel for the appellant submitted that {PLEA}.
3. We reject this submission. We hold that {RULE}. The appeal is allowed.
BETA, J. (dissenting)
4. In my view {MINORITY}. I would dismiss the appeal.
"""
CASE = "In Alphaville Ferries v. Betagram Council"


@pytest.fixture(scope="module")
def collection(tmp_path_factory):
    return collect(tmp_path_factory.mktemp("voices"), alpha=TEXT)


@pytest.mark.parametrize(
    ("lead", "words", "voice", "whose"),
    [
        ("this Court held that", RULE, "court", None),
        ("this Court held that", NOTE, "headnote", "the reporter's headnote"),
        ("this Court held that", PLEA, "counsel", "Counsel's argument"),
        ("it is submitted that this Court held that", PLEA, "counsel", "Counsel's argument"),
        ("this Court held that", MINORITY, "dissent", "a dissent by Beta"),
        ("Beta J., dissenting, held that", MINORITY, "dissent", None),
        ("counsel argued that", PLEA, "counsel", None),
    ],
)
def test_the_words_of_others_do_not_pass_as_the_courts(collection, lead, words, voice, whose):
    [quotation] = collection.check(f'{CASE}, {lead} "{words}".', 0).quotations
    assert (quotation.verdict, quotation.voice) == ("exact", voice)
    assert whose in quotation.caution if whose else quotation.caution is None
