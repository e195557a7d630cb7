import pytest

from nazeer.cite.scan import scan

ALPHA, GAMMA = "Alpha v. Beta, [1970] 1 S.C.R. 10", "Gamma v. Delta, A.I.R. 1960 All. 2"
POINT = "HELD: No notice is due. [401B-D] "


def kinds(text):
    return {
        case.name.split()[0]: case.treatment.kind + ", partly" * case.treatment.partly
        for case in scan(text).references
        if case.treatment
    }


@pytest.mark.parametrize(
    ("words", "alpha", "gamma"),
    [
        (f"{ALPHA} and {GAMMA}, over-ruled.", "overruled", "overruled"),
        (f"{ALPHA}, 99 Law Weekly 965; {GAMMA}, disapproved.", "disapproved", "disapproved"),
        (f"{ALPHA}, approved.\n{GAMMA}, overruled.", "followed", "overruled"),
        (f"{ALPHA}, referred to. {GAMMA}, held no longer good law.", None, "disapproved"),
        (f"{ALPHA}, relied on. {GAMMA}, held inapplicable.", "followed", "distinguished"),
        (f"{ALPHA}, overruled in part.\n{GAMMA}, followed.", "overruled, partly", "followed"),
        (f"Observations in {ALPHA}, dissented from.", "disapproved, partly", None),
        (f"That is the rule in {ALPHA}. {GAMMA}, overruled.", None, "overruled"),
        (f"{ALPHA} – overruled.\n{GAMMA} – referred to.", "overruled", None),
    ],
)
def test_lists(words, alpha, gamma):
    found = kinds(POINT + words)
    assert (found.get("Alpha"), found.get("Gamma")) == (alpha, gamma)


def test_a_dissenters_list_is_not_the_courts():
    text = f"Per majority. {POINT}{ALPHA}, overruled.\nPer Omega J. (Dissenting) {POINT}"
    assert kinds(f"{text}{GAMMA}, dissented from.") == {"Alpha": "overruled"}
