import pytest
from command_line import nazeer
from writing import write

from nazeer import Collection
from nazeer.index import encoder
from nazeer.index.analyser import tokens
from nazeer.law.hindi import glossary
from nazeer.rank.contract import Situation
from nazeer.rank.language import in_english

DEVANAGARI = "मेरे पति दहेज के लिए मारपीट करते हैं"


@pytest.mark.parametrize(
    ("spellings", "meaning"),
    [
        ("zameen jamin zaameen ज़मीन जमीन", "land"),
        ("dhamki dhamkee धमकी", "threat"),
        ("muavza muaawja मुआवज़ा", "compensation"),
        ("bechna becha bechkar बेचा", "sold"),
    ],
)
def test_spellings_of_one_word(spellings, meaning):
    assert {glossary().by_sound([word]) for word in spellings.split()} == {meaning}


def test_romanised_hindi_finds_cases_and_provisions(invented):
    results = invented.search(
        "mera makan malik ne tala tod kar mujhe ghar se nikal diya, I am tenant"
    )
    assert results.cases[0].id == "invented-tenant"
    assert {"6", "106"} & {each.number for each in results.statutes[:3]}
    assert ("makan malik", "landlord") in [
        (each.words, each.meaning) for each in results.understood
    ]


def test_the_terminal_shows_what_was_understood(invented):
    shown = nazeer("search", "pati dahej maangta hai", "--collection", invented.location).out
    assert "Read as Hindi: pati = husband; dahej = dowry" in shown


@pytest.mark.parametrize(
    "text",
    [
        "the main issue is to do with my pet",
        "papa passed away leaving no will",
        "Prem Lal v. Sona Devi",
        "dying declaration conviction sole basis corroboration magistrate",
    ],
)
def test_english_is_left_alone(invented, text):
    situation = Situation(text, tokens(text).terms)
    with invented.reading() as store:
        read = in_english(store, situation)
    assert (read.situation.text, read.understood, read.refusal) == (text, (), None)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (DEVANAGARI, "nazeer fetch model --hindi"),
        ("என் கணவர் என்னை அடிக்கிறார்", "English or Hindi"),
        ("माझा नवरा मला रोज मारतो आणि सासरचे लोक हुंडा मागतात, मी काय करावे", "English or Hindi"),
        ("माझा भाऊ जमिनीत हिस्सा देत नाही", "English or Hindi"),
        ("मलाई घरबाट निकालियो", "English or Hindi"),
        ("en kanavar ennai adikkirar", "English or Hindi"),
        ("majha navra mala marto", "English or Hindi"),
        ("Mon mari refuse de payer la pension pour nos enfants", "English or Hindi"),
        ("en kanavar ennai thinamum adikkirar naan enna seiya vendum", "English or Hindi"),
    ],
)
def test_what_cannot_be_read_gets_a_message_and_no_results(invented, text, message):
    results = invented.search(text)
    assert (results.cases, results.authorities, results.statutes) == ((), (), ())
    assert message in results.notes[0]


def test_devanagari_is_kept_for_its_model_and_glossed_for_words(invented, monkeypatch):
    monkeypatch.setattr(encoder, "hindi_installed", lambda: True)
    with invented.reading() as store:
        situation = in_english(store, Situation(DEVANAGARI, tokens(DEVANAGARI).terms)).situation
    assert (situation.text, situation.gloss) == (DEVANAGARI, "my husband dowry beating assault")


def test_judgments_in_another_script_are_found_by_their_words(tmp_path):
    collection = Collection(tmp_path / "collection")
    texts = write(tmp_path / "files", hindi=DEVANAGARI, english="The tenant was locked out.")
    collection.add(texts, kind="cases")
    assert [case.id for case in collection.search("दहेज मारपीट").cases] == ["hindi"]
