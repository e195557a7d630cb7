"""Messages written for the terminal name options and commands. The page has fields and views."""

import re

_TERMS = {
    r"--act takes .*": "Under Options, an Act's name goes only with “Statutes”.",
    r"--as statutes or --as cases": "“Statutes” or “Judgments” under Options",
    r"--as cases": "“Judgments” chosen under Options",
    r"(--as statutes )?--act NAME": "the Act's name under Options",
    r", as in: --act ": " under Options, as in ",
    r"with --act": "under Options",
    r"(with|as) --metadata": "as the CSV under Options",
    r" \(nazeer fetch model\)": "",
    r"Run: nazeer fetch \w+( --hindi)?\.?": "Download it in the Library.",
    r"run: nazeer fetch model( --hindi)?\.?": "download the model in the Library.",
    r"( with)?: nazeer (add PATH(, or nazeer fetch aila)?|forum NAME)": " in the Library.",
}


def in_page_terms(message: str) -> str:
    for pattern, words in _TERMS.items():
        message = re.sub(pattern, words, message)
    return message
