from drafting import FERRY
from writing import collect, judgment, prose

from nazeer.check.corrections import without_misprints


def test_a_copys_misprint_is_not_offered_to_copy():
    usage = {"tenant": 90, "tenent": 1, "possession": 90, "posession": 1}
    drafted = "the tenant may keep posession between the parties"
    printed = "the tenent may not keep possession between the par- ties"
    mended = without_misprints(drafted, printed, lambda words: usage[words])
    assert mended == "the tenant may not keep possession between the parties"


def test_courts_that_agree_on_a_passage_outweigh_a_faulty_copy(tmp_path):
    rule = "the toll that a ferry owner has paid {} returned to him within a month of his demand"
    right, quoting = rule.format("should be"), f"In {FERRY}, it was held:\n“{{}}.”"
    texts = {
        f"c{n}": judgment(f"Barge{n} v Port{n}", "1 May 2005", prose(n), quoting.format(right))
        for n in range(2)
    }
    own = judgment(FERRY.partition(",")[0], "1 May 1990", f"We hold that {rule.format('')}.")
    collection = collect(tmp_path, "id,citations\nferry,(1990) 2 SCC 145\n", ferry=own, **texts)
    sound = collection.check(quoting.format(right))
    assert (sound.problems, sound.quotations[0].secondhand) == ((), True)
    [problem] = collection.check(quoting.format(rule.format("need not be"))).problems
    assert problem.correction == right
