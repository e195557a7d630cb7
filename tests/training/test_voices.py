from nazeer.training import voice_labels, voices
from nazeer.voices.chain import STATES
from nazeer.voices.tag import shipped, tag

LABELLED = {
    "The boatman rowed the ferry across the river.": "court",
    "A quibble was then raised about the oars.": "counsel",
    "The bailiff chained the ferry to the jetty.": "court",
    "Another quibble was raised about the tolls.": "counsel",
}


def test_the_tagger_learns_what_it_is_shown():
    text = "\n".join(LABELLED)
    labels = {voice_labels.fingerprint(words): voice for words, voice in LABELLED.items()}
    examples = list(voice_labels.from_labels(text, 0, labels, voices.lexicon()))
    [tagged] = tag(text, model=voices.fit([(examples, 50)], rounds=10))
    assert [STATES[state] for state in tagged.states] == list(LABELLED.values())


def test_the_shipped_tagger_was_trained_with_todays_word_lists():
    assert shipped().lexicon.tolist() == voices.lexicon().tolist()
