"""Provisions for people's own words, from the built-in tables and without the encoder."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from writing import write

from nazeer import Collection
from nazeer.index import encoder
from nazeer.index.analyser import tokens
from nazeer.law.acts import act_slug
from nazeer.law.catalogue import heading_of
from nazeer.law.matters import matters
from nazeer.rank import background
from nazeer.rank.contract import Situation
from nazeer.rank.loose_citations import scan_question
from nazeer.rank.settings import SETTINGS
from nazeer.rank.wording import everyday_share, windows

RAMBLE = "It was a Tuesday, I think, and I had just come home from my aunt's place by the bus. "
QUESTIONS = {
    "nia 138": "The cheque that my friend gave me bounced for insufficient funds. ",
    "tpa 106": "Also my tenant is not paying rent and refuses to vacate. How do I evict him? ",
    "ipc 506": "And my neighbour is threatening to kill me, so that we fear for our life. ",
}


def top(collection, text, count=5):
    found = collection.search(text, count).statutes
    return [f"{act_slug(each.act)} {each.number}" for each in found]


def test_every_matter_cites_provisions_that_the_catalogue_has():
    assert [each for m in matters() for each in m.provisions if not heading_of(*each)] == []


@pytest.mark.parametrize("padding", [0, 2, 6, 25])
def test_each_question_of_a_story_gets_its_law_at_any_length(invented, padding):
    story = "".join(RAMBLE * padding + question for question in QUESTIONS.values())
    found = top(invented, story, 10)
    assert set(QUESTIONS) <= set(found)
    assert not {"constitution 32", "constitution 136", "constitution 226"} & set(found[:5])


FAMILY = (
    "Sir please help. My father is retired and my mother is not well. My sister is married and "
    "my wife stays at home with our son and daughter. We already spent 5 lakhs and took a loan "
    "from my uncle, and gave all the money last year. He is not picking the phone. "
)


@pytest.mark.parametrize(
    ("trouble", "expected"),
    [
        ("The police caught my brother with ganja. ", "Narcotic Drugs"),
        ("The builder has not given possession of our flat. ", "Real Estate"),
        ("The government took our land for a highway without compensation. ", "Constitution"),
    ],
)
def test_relatives_and_money_do_not_outweigh_the_trouble(invented, trouble, expected):
    found = invented.search(FAMILY + trouble + FAMILY, 3).statutes
    assert any(each.act.startswith(expected) for each in found)


def test_the_background_is_taken_out_of_a_vector(toy_encoder):
    story, trouble, family = encoder.encode([FAMILY + "ganja seized", "ganja seized", FAMILY])
    rest = background.discount_meaning(story[None], 0.75)[0]
    assert rest @ trouble > story @ trouble
    assert rest @ family < story @ family


def test_a_question_on_a_crime_gets_no_civil_procedure(invented):
    question = "does res judicata bar a second suit"
    assert any(each.startswith("cpc") for each in top(invented, question, 10))
    assert not any(each.startswith("cpc") for each in top(invented, question + " in 498A IPC", 10))


def test_the_wording_and_not_the_length_chooses_the_model():
    def share(text):
        return everyday_share(Situation(text, tokens(text).terms), SETTINGS)

    formal = "The appellant, aggrieved by the impugned order, sued the respondent for rent. "
    assert (share(RAMBLE * 40), share(formal * 40), share(formal)) == (1, 0, 1)


@given(st.integers(1, 3000))
def test_windows_cover_every_word_and_are_few(length):
    words = [f"w{at}" for at in range(length)]
    parts = windows(" ".join(words), SETTINGS)
    assert {word for part in parts for word in part.split()} == set(words)
    assert len(parts) <= SETTINGS.most_story_windows


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("498A", ["ipc 498A"]),
        ("she filed a 498-a case", ["ipc 498A"]),
        ("accused in 498 A and 406", ["ipc 498A", "ipc 406"]),
        ("is 498(a) bailable", ["ipc 498A"]),
        ("wife filed 498a and 125 crpc", ["ipc 498A", "crpc 125"]),
        ("booked u/s 420", ["ipc 420"]),
        ("my 138 case is pending", ["nia 138"]),
        ("Bail in a PMLA case: do the twin conditions under section 45 apply?", ["pmla 45"]),
        ("he took 420 rupees from me at flat 304B", []),
        ("I paid Rs. 125 and waited under 120 days", []),
        ("what does section 9 say", []),
        ("section 420 of the said Rules, and the PMLA", []),
    ],
)
def test_a_section_in_any_spelling(text, expected):
    found = scan_question(text).provisions
    assert [f"{act_slug(each.act)} {each.number}" for each in found if each.act] == expected


def test_a_named_section_leads_and_brings_its_matter(invented):
    found = top(invented, "can a High Court quash a 498A FIR after settlement", 4)
    assert found[0] == "ipc 498A"
    assert {"crpc 482", "crpc 320"} <= set(found)
    assert invented.search("498a").direct == "provision"


@pytest.mark.parametrize(
    "text", ["my father died last month", "my grandmother died in hospital and we miss her"]
)
def test_a_death_is_not_murder(invented, text):
    assert not {"ipc 302", "ipc 304", "ipc 307"} & set(top(invented, text, 50))


def test_a_killing_is(invented):
    assert "ipc 302" in top(invented, "my father was stabbed and killed by his partner")


def test_a_close_provision_names_its_matter(invented):
    results = invented.search(QUESTIONS["nia 138"])
    first, *_, last = results.statutes
    assert (first.number, first.fit, first.matter) == ("138", "close", "A bounced cheque")
    assert (last.fit, last.matter, results.nothing_close) == ("loose", None, False)


def test_nothing_close_is_said_first(invented):
    results = invented.search("We had a picnic by the lake and flew kites all evening")
    assert {each.fit for each in results.statutes} == {"loose"}
    assert results.nothing_close
    assert results.notes[0].startswith("Nothing close:")


@pytest.fixture(scope="module")
def with_sections(tmp_path_factory):
    """Invented wording, under the numbers of sections that the catalogue lists."""
    root = tmp_path_factory.mktemp("sections")
    files = write(
        root / "files",
        a="A magistrate may vary an order of maintenance once the wife has obtained a divorce.",
        b="Whoever has agreed to supply what helpless persons want, and omits to, shall be fined.",
        c="Gang rape. Each member of the group shall be punished for the rape.",
    )
    (root / "names.csv").write_text("id,act,number\na,CrPC,127\nb,IPC,491\nc,IPC,376D\n")
    collection = Collection(root / "collection")
    collection.add(files, kind="statutes", metadata=root / "names.csv")
    return collection


@pytest.mark.parametrize(
    ("request_", "expected"),
    [
        ("I want a divorce", "hma 13"),
        ("I want maintenance", "crpc 125"),
        ("I want alimony", "hma 25"),
        ("I was raped", "ipc 376"),
        ("gang rape", "ipc 376D"),
        ("supply what helpless persons want, and omits to, shall be fined", "ipc 491"),
    ],
)
def test_a_word_or_two_is_no_quotation_unless_it_is_the_heading(with_sections, request_, expected):
    assert top(with_sections, request_, 1) == [expected]


def test_land_taken_by_the_state_is_not_cheating(invented):
    found = invented.search("they took my farm and never paid me, it was the government").statutes
    close = [each.number for each in found if each.fit == "close"]
    assert close[0] == "300A"
    assert "420" not in close


def test_an_unstamped_arbitration_agreement_gets_both_acts(invented):
    found = top(invented, "Is an unstamped arbitration agreement enforceable?")
    assert "stamp 35" in found
    assert any(each.startswith("arbitration") for each in found)


def test_land_sold_and_not_paid_for_is_no_acquisition(invented):
    (first,) = top(invented, "I sold my land to a dealer and he never paid me", 1)
    assert first in {"tpa 55", "ipc 420"}
