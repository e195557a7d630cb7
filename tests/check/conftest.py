import pytest
from drafting import FERRY, MILLS, RULE, SECOND, STRANGER, TOLL
from writing import collect, judgment, prose


@pytest.fixture(scope="session")
def library(tmp_path_factory):
    """Two stored cases, and a judgment that quotes one of them and a case without text."""
    later = judgment(
        "Pravara Bargemen v Jhelum Port Trust",
        "1 May 2005",
        f"In {STRANGER}, this Court held as under:\n“23. {TOLL}.”",
        f"In {FERRY}, it was observed:\n“14. {SECOND}.”",
        "We think that every bargeman must carry a lantern when he crosses after dark.",
    )
    return collect(
        tmp_path_factory.mktemp("library"),
        "id,citations\nferry,(1990) 2 SCC 145\nmills,(1985) 1 SCC 61\n",
        ferry=judgment(
            "Zorawar Ferries v Quilon Tollkeepers",
            "1 May 1990",
            "The council seized the ferry without a word of warning to its owner.",
            f"We hold that {RULE}.",
            f"{SECOND}.",
            "The power under Art. 226 is as wide as Bhimsen[1] says it is.\n[1] An old case.",
        ),
        mills=judgment(MILLS.partition(",")[0], "1 May 1985", prose(0)),
        later=later,
    )
