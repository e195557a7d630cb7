import json

import pytest
from printing import pdf

from nazeer.errors import ReadError
from nazeer.read.documents import read_source
from nazeer.read.sources.source import Source

ACT = "1. Short title.--This Act may be called the {}.\n2. Tolls.--All shall pay.\n"
TOLLS = ACT.format("Ferry Tolls Act, 1901")
CAUSE = "Tenant v Landlord\nSupreme Court of India\n5 March 1971\n"


def ids(text, suffix=".txt", **options):
    data = pdf(text) if suffix == ".pdf" else text.encode()
    return [each.id for each in read_source(Source("k", "D", "", 1, suffix, data=data, **options))]


@pytest.mark.parametrize("suffix", [".txt", ".pdf"])
@pytest.mark.parametrize(
    "top",
    [
        "",
        "THE FERRY TOLLS ACT, 1901\n[5th March, 1901.]\nAn Act to let appellants cross a river.\n",
        "ARRANGEMENT OF SECTIONS\n1. Short title.\n2. Tolls.\nBE it enacted as follows:\n",
        "The following Act of Parliament received the assent of the President:\n",
        "This copy is free.\nWe advise you to ask counsel.\nACT NO. 5 OF 1901\nAn Act to levy.\n",
    ],
)
def test_an_act_that_names_itself_needs_no_options(top, suffix):
    assert ids(top + TOLLS, suffix) == ["ferry-tolls-1", "ferry-tolls-2"]
    assert ids(top + TOLLS, suffix, kind="cases") == ["D"]


@pytest.mark.parametrize(
    "text",
    [
        CAUSE + TOLLS,
        f"The appellant relies on these words:\n{TOLLS}",
        f"1. Leave granted.\n2. The appellant keeps a ferry.\n{TOLLS}",
        "It opens with 'This Act may be called the Ferry Tolls Act, 1901'.\n1. Rent.\n2. Tolls.",
    ],
)
def test_a_judgment_may_quote_an_act(text):
    assert ids(text) == ["D"]


@pytest.mark.parametrize(
    "text",
    [
        f"The ferry was run by a keeper.\n{TOLLS}",
        f"1. The petitioner keeps a ferry.\n{TOLLS}",
        f"{TOLLS}We hold that it is void.",
    ],
)
def test_a_doubtful_text_is_refused(text):
    with pytest.raises(ReadError, match="give --as statutes or --as cases"):
        ids(text)


@pytest.mark.parametrize("suffix", [".txt", ".pdf"])
@pytest.mark.parametrize("act", [None, "IPC"])
def test_a_judgment_is_no_bare_act(suffix, act):
    with pytest.raises(ReadError, match=r"a judgment \(Tenant v Landlord\)"):
        ids(f"{CAUSE}1. Rent was due.\n2. It was not paid.", suffix, kind="statutes", act=act)


def test_records_of_judgments_are_no_bare_act():
    with pytest.raises(ReadError, match="record 1: this is a judgment"):
        ids(json.dumps({"id": 1, "text": f"{CAUSE}Rent."}), ".json", kind="statutes", act="IPC")


@pytest.mark.parametrize("own", ["Bharatiya Sakshya Adhiniyam, 2023", "Ferry Tolls Act, 1901"])
def test_an_act_is_not_filed_under_another(own):
    with pytest.raises(ReadError, match=f"calls itself the {own}, not the Indian Penal Code"):
        ids(ACT.format(own), kind="statutes", act="IPC")


def test_of_acts_that_share_a_name_the_text_says_which():
    text = ACT.format("Code of Criminal Procedure, 1898")
    assert ids(text, kind="statutes", act="CrPC")[0] == "crpc-1898-1"


def test_a_records_own_act_is_honoured():
    table = "act,section,text\nCrPC,438,Bail.\n,302,Murder.\n45 of 1860,303,Death."
    assert ids(table, ".csv", kind="statutes", act="IPC") == ["crpc-438", "ipc-302", "ipc-303"]
    nested = json.dumps({"act": "CrPC", "sections": [{"section": 438, "text": "Bail."}]})
    assert ids(nested, ".json", kind="statutes", act="IPC") == ["crpc-438"]
