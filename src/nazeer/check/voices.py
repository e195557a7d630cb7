"""Whether a draft gives the words of a dissent, of counsel or of an editor as the court's."""

import re

from nazeer.formatting import whose
from nazeer.law.tables import speech_cues
from nazeer.records import Voice
from nazeer.results import Passage
from nazeer.text.sentences import sentence_around
from nazeer.voices.bylines import surname

_ACKNOWLEDGED: dict[Voice | None, str] = {
    "concurrence": r"concurr\w+|separate (?:opinion|judgment)",
    "dissent": r"dissent\w*|minority",
    "lower court": r"high court|trial (?:court|judge)|tribunal|courts? below|division bench",
    "headnote": r"head-? ?note",
    "quoted": r"quot\w+|cit(?:ing|ed)|extract\w+|reproduc\w+|approv\w+|adopt\w+",
}


def caution(draft: str, start: int, end: int, passage: Passage) -> str | None:
    """None if the words are the court's, or the draft's sentence says whose they are."""
    voice = passage.voice
    if voice in ("court", None):
        return None
    lead = sentence_around(draft, max(len(draft[:start].rstrip("\"“‘' \n>")) - 1, 0))[0]
    sentence = f"{draft[lead:start]} {draft[end : sentence_around(draft, end - 1)[1]]}"
    words = _ACKNOWLEDGED.get(voice) or f"{speech_cues('counsel')}|{speech_cues('argument')}"
    if voice == "concurrence" and passage.author:
        words += f"|{re.escape(surname(passage.author))}"
    # "It is submitted that" is the drafter's own argument.
    sentence = re.sub(r"(?i)\bit is (?:\w+ ){0,2}submitted\b", "", sentence)
    if re.search(rf"(?i)\b(?:{words})\b", sentence):
        return None
    return f"NOT THE COURT'S OWN WORDS. {whose(voice, passage.author)}."
