"""The words in which courts overrule, disapprove and doubt cases, as patterns."""

from typing import Literal, TypeAlias

from nazeer.law.tables import speech_cues

Kind: TypeAlias = Literal["overruled", "disapproved", "per incuriam", "referred to a larger bench"]
Rule: TypeAlias = tuple[Kind, str, str]


# In a sentence's outline each case is one "§", so that its name cannot be read as prose.
CASES = (
    r"§(?:[\s,;)\]]{0,4}(?:(?:[A-Z]\w{1,20}+\s?){1,4},\s){0,4}"
    r"(?:(?:and|&|as\swell\sas)\s(?:also\s)?(?:that\s)?(?:in\s|of\s)?)?(?:the\s)?§){0,12}"
)
_ADVERB = (
    r"(?:hereby|accordingly|therefore|thus|hence|also|expressly|respectfully|clearly|now|"
    r"partly|partially|prospectively|formally|impliedly|"
    r"specifically|consequently|must(?!\sbe\b)|do|to\sthat\sextent|with\s(?:\w+\s)?respect|"
    r"in\sour\s(?:\w+\s)?(?:view|opinion))\b"
)
_ASIDE = rf"(?:,?\s{_ADVERB}){{0,4}},?\s"
RULING = (
    r"(?:(?:the|this|these|those|its|our|said|aforesaid|earlier|contrary(?!\sto\b)|two|three|"
    r"majority|decisions?|judge?ments?|views?|rulings?|ratio|law|dictum|observations?|reasoning|opinion|"
    r"(?:\w{3,6}[- ])?[Jj]udges?|bench|"
    r"cases?|taken|expressed|laid|down|made|rendered|reported|of|in|by|to|with|from|&|"
    r"[A-Z][\w-]{0,20}+(?:,\sC?\.?JJ?\.)?)\s){0,16}"
)
_WE = (
    rf"\b(?:[Ww]e|I),?{_ASIDE}"
    r"(?:(?:have\sno\s\w+\s(?:in|but\sto)|(?:are|am)\s\w+\sto|have\sto)\s)?"
)
_IS = (
    r"\b(?:is|are|stands?|(?:must|has\sto|have\sto|deserves?\sto|shall)(?:,\s\w+,)?\s(?:be|stand))"
)
_HELD = r"(?:(?:held|declared|treated|regarded|taken)\s(?:to\s(?:be|have\sbeen)\s|as\s)?)?"
_IS_HELD = rf"{_IS}{_ASIDE}{_HELD}"
_IS_OR_WAS = rf"(?:{_IS_HELD}|\b(?:was|were|ha(?:s|ve)\sbeen){_ASIDE})"
_GOOD_LAW = (
    r"(?:(?:a|the)\s)?(?:good\slaw|correct\s(?:law|position|proposition|view)|law\scorrectly)"
)
_DOES_NOT = r"\b(?:do(?:es)?\snot|did\snot|cannot\sbe\s(?:said|held|treated|regarded)\s(?:to|as))"
DISAGREES = (
    rf"{_WE}(?:disapprov(?:e|ing)|(?:do\snot|cannot)\s(?:approve|agree)|disagree|dissent|"
    rf"(?:are|am){_ASIDE}unable\sto\s(?:agree|approve|subscribe))\s"
)

# Each rule is a kind, a cue that spares most sentences the rest, and the words of the verdict.
# The case is the object of the first rules, and the subject of the others.
ACTIVE: tuple[Rule, ...] = (
    (
        "overruled",
        r"over-?\s?rul(?:es?|ing)\s",
        rf"(?:{_WE}|\b[Ww]e\b[^§]{{0,90}}(?:§[^§]{{0,60}})?\sand{_ASIDE})over-?\s?rul(?:e|ing)\s"
        rf"|(?:^|,\s)[Tt]h(?:e|is)\s(?:Court|Bench){_ASIDE}overrules\s",
    ),
    (
        "per incuriam",
        "incuriam",
        rf"{_WE}(?:hold|declare|treat)\s"
        r"(?=[^§]{0,60}§,?\s(?:to\s(?:be|have\sbeen\s\w+)\s|as\s)?per\sinc)",
    ),
    (
        "disapproved",
        r"\b(?:[Ww]e|I)\b.{0,60}(?:approv|agree|dissent|subscribe)",
        DISAGREES,
    ),
    (
        "referred to a larger bench",
        r"larger\s[Bb]ench",
        rf"{_WE}(?:refer|doubt)\s(?:the\s(?:question\sof\s(?:the\s)?)?correctness\s)?",
    ),
)
PASSIVE: tuple[Rule, ...] = (
    (
        "overruled",
        r"over-?\s?ruled",
        rf"(?:{_IS_HELD}(?:set\saside\sand\s)?|(?<=§)\s(?=overruled\.$))over-?\s?ruled\b"
        r"(?![^.;]{0,30}\b(?:by(?!\s(?:us|this\s(?:judge?ment|order))\b)|in\s(?:§|view|the\s(?:case|decision|judg))))",
    ),
    (
        "per incuriam",
        "incuriam",
        rf"{_IS_OR_WAS}(?:(?:rendered|decided|given|a\s\w+)\s)?\W?per\sinc",
    ),
    (
        "disapproved",
        "approved",
        rf"{_IS_HELD}(?:dis|not\s)approved\b(?![^.;]{{0,30}}\b(?:by|in\s§))",
    ),
    (
        "disapproved",
        r"good\slaw|correct",
        rf"{_IS_HELD}(?:not|no\slonger|no\smore)\s{_GOOD_LAW}|{_DOES_NOT}{_ASIDE}"
        rf"(?:(?:lay|laying|state|represent|be|have\slaid)\s(?:down\s)?{_GOOD_LAW}"
        r"|correctly\s(?:lay\sdown|state)\sthe\slaw)",
    ),
    (
        "disapproved",
        r"ly\sdecided",
        rf"(?:{_IS_OR_WAS}(?:wrongly|incorrectly|not\s(?:been\s)?(?:correctly|rightly))"
        r"|\bha(?:s|ve)\snot\sbeen\s(?:correctly|rightly))\sdecided",
    ),
    (
        "disapproved",
        r"^With\s(?:\w+\s){0,2}respect\b(?!\sto\s(?!the\slearned))",
        r"\b(?:is|are|runs?)\s(?:(?!not\b)\w+\s){0,3}?"
        r"(?:inconsistent|erroneous|not\scorrect|incorrect|counter\sto)\b",
    ),
    (
        "referred to a larger bench",
        r"re-?consider|larger\s[Bb]ench",
        r"\b(?:requires?|needs?|deserves?|calls?\sfor)\s(?:to\sbe\s)?re-?consider"
        rf"|{_IS}{_ASIDE}referred\sto\sa\slarger\s[Bb]ench",
    ),
)

NOT_A_HOLDING = (
    r"(?i)\b(?:conten[dt]|submi[ts]|urge|argu|suggest|counsel|according\sto|canvass|pray|objection|"
    r"can\sbe\s(?:held|said)|^\W*(?:no\s(?!doubt)|nothing\s)|"
    r"(?:refuse|decline)\sto|(?:appellant|respondent|petitioner|plaintiff|defendant)s?['’]s?\sview|"
    r"(?:nothing\sin|none\sof|neither)\s(?:\w+\s){0,3}§|"
    r"(?:plea|if|in\scase|whether|unless|until|till|would|could|might|assuming|merely|say|saying)\b|"
    r"(?:held|observed|opined|declared|stated|said|found|felt|concluded|ruled|holding|was\sof),?\s"
    r"(?:\w+\s){0,3}that|reasons?\b[^§]{0,40}to\shold|"
    r"(?:view|opinion|conclusion|ground)\sthat|"
    r"(?:not|no|unable|difficult|wrong|preposterous|erred|cannot)\b[^§,;]{0,60}"
    r"\b(?:that|hold|think|mean))"
)
OWN_WORDS = (
    r"\b[Ww]e\b[^§]{0,30}?no\s(?:hesitation|doubt|manner|option)[^§]{0,50}?that|"
    r"(?:must|has\sto)\sbe\sheld\sthat|§,?\sholding\sthat|"
    r"(?:far\sas|extent|which)\s(?:\w+\s){0,3}held\sthat|"
    r"\b(?:[Ww]e|[Oo]ur|I)\b[^§]{0,50}?(?:view|opinion|conclusion)\sthat"
)
"""Words that look like a report or a denial, but are neither."""
LARGER_BENCH = r"(?i)larger\sbench|constitution\sbench|bench\sof\s\w+\s\w*\s?judges"
IN_PASSING = (
    r"(?:view\sof|light\sof|follow\w+|rel\w+\s(?:up)?on|applied|\bby|\bwith|\bto|\bfrom|than|"
    rf"ignorance\sof|notic\w+|\bafter|^In(?!\sthe\sresult))\s(?:the\s(?:rule\senunciated\s)?{RULING})?$"
)
AUTHOR = (
    r"\s(?:(?:taken|expressed|down|rendered|made|pronounced|delivered)\sby|to\sthe\scontrary)\s"
)
"""In "the view taken by the Full Bench in", these words lead to the subject, not away from it."""
OWN_VOICE = (
    r"\b(?:[Ww]e|[Oo]ur|us|I|be(?:,\s\w+,)?\sheld|follows|result|manifest|clear|obvious|evident)\b"
)
OPENS_A_CLAUSE = (
    r"(?:^|that\s|[,)]\s|^(?:Held|HELD):\s|\bthe\sresult\s|\band\s|which\s|§\s(?=the)|"
    r"(?:opinion|judgment|view|[Tt]herefore|[Hh]ence|[Ww]e\s(?:think|hold|feel))\s)"
    rf"(?:(?:[Tt]he|That)\s(?:\w+\s)?)?{RULING}$"
)
ASIDES = (
    rf",?\s(?:{_ADVERB}|however|too|then|(?:we|I)\s(?:\w+\s)?(?:hold|think|feel)\b|"
    r"it\s(?:seems|appears)\sto\sus|in\s(?:our|my)\s(?:\w+\s)?(?:view|opinion|judge?ment)|"
    r"in\sthe\scircumstances|to\sthe\scontrary|on\sth(?:is|at)\s(?:point|question|aspect)|"
    r"\([^()]{0,60}\)|\[[^\]]{0,60}\]),?(?=\s)"
)
"""Words that may stand anywhere in a clause without changing its subject."""
_JOINER = r"and|but|so|that|which|whose|when|where|whereas|while|why|how|whether|if"
_WORDS = rf"(?:\s(?!(?:{_JOINER})\b)[^\s,;:]+){{1,30}}"
_PREDICATE = rf"\s[a-z]+(?:\s(?!(?:{_JOINER}|is|are|was|were)\b)[^\s,;:]+){{0,30}}"
_LIMITING = r"(?:(?:up)?on\s)?which|(?:in\s?)?so\s?far\sas|to\sthe\sextent(?:\sthat|\sto\swhich)?"
_RELATIVE = rf"(?:{_LIMITING}|in\swhich|where(?:in)?|holding|taking|laying)"
SAME_SUBJECT = (
    r"\d{0,3}"
    # "Alpha of the Patna High Court", "Alpha and the other cases that follow it"
    r"(?:,?\s(?:of|by|decided\sby)\s(?:the|this)(?:\s[A-Z]\w+){1,5})?"
    r"(?:,?\s(?:and|as\swell\sas)\s(?:(?:all|the|other|similar|such)\s){1,3}"
    rf"(?:cases|decisions|judge?ments|rulings)(?:\s(?:that|which)|(?=\s\w+(?:ing|ed)\s)|(?=\s$))"
    rf"(?:{_WORDS})?)?"
    # "Alpha, which holds that no notice is due,". With no closing comma, the verdict may be
    # the clause's own verb, as in "which hardly needs reconsideration".
    rf"(?:,?\s{_RELATIVE}(?:(?:{_WORDS})?\sthat)?{_WORDS},|"
    rf"\s(?:{_LIMITING})(?!.*\b(?:hardly|scarcely|not?|never)\b){_WORDS})?"
    # "Alpha is wrong and", "Alpha does not lay down the law and it"
    rf"(?:,?{_PREDICATE},?\sand(?=\s(?:$|is\s|are\s|does\s|cannot\s))|"
    r",?(?:(?![Cc]ourt|[Bb]ench|[Jj]udge|[Tt]ribunal|judg|decision|order|view)[^,;:]){1,90}?"
    r"(?:,?\sand|(?<=[a-z]),(?=\sit\s$))\s(?:it|they|the\ssame)(?=\s$)){0,2}"
    r"(?:\s(?:must|has\sto)\sbe\s(?:held|taken)\sto)?,?\s?"
)
"""All that may stand between a case and its verdict, once the asides are out."""
UNSAID = (
    r"^\w*\W+(?:only\s)?(?:if|unless|when)\b|^\s(?:being|having)\b|"
    r"\b(?:according\sto\s(?!us\b|law\b)|(?<!it\s)says\b|(?:he|she|they|is|was|are|counsel)\s"
    r"(?:said|say|told)\b|,\ssaid\b|(?:insist|maintain|assert)(?:s|ed)\b|"
    rf"{speech_cues('counsel')}(?<=[sd])\b|"
    r"in\s(?:his|her|their|the\s\S+|counsel['’]s)\s(?:submission|view)\b|"
    r"as\sper\sthe\s[a-z]|in\sthe\s(?:view|opinion)\sof\b|(?:held|observed|thought)\.$|"
    r"(?:runs|ran|goes|went|is|was)\sthe\s(?:argument|contention|submission))"
)
"""After a verdict, these words make it a condition, or give it to someone else."""
RELIED_ON = r"\b(?:[Rr]el(?:ie[sd]|iance)\b[^§,]{0,40}\s(?:up)?on|cite[sd]|referred\sus\sto)\s"
RIVAL = (
    r"(?i)(?<!this\s)\bcourts?\b|\b(?:bench|judge|tribunal|impugned|order|contrary|"
    r"judge?ment|decision)s?\b|"
    r"\b(?:overlooked|ignored|not\s(?:been\s)?(?:followed|cited|noticed|considered|brought))\b"
)
"""Something other than the cited case that a later "it" or "that decision" could mean."""
DECISION = (
    r"(?:[Tt]h(?:at|is|ese|ose)|[Tt]he\s(?:said|aforesaid))\s"
    r"(?:decision|judge?ment|view|case|ruling)s?"
)
IT = rf"(?:[Ii]t|[Tt]hey|them|[Tt]he\ssame|{DECISION})\b"
ANOTHERS_VIEW = (
    r"(?i)\b(?:conten[dt]|submi[ts]|urge|argu|suggest|according\sto|objection|plea\b|"
    r"high\scourt|tribunal|trial\s|courts?\sbelow|learned\s(?:single\s)?judge)"
)
"""After these, "that view" may be counsel's or the lower court's, not the cited case's."""
