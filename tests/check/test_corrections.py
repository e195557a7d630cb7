from nazeer.check.corrections import without_misprints


def test_a_copys_misprint_is_not_offered_to_copy():
    usage = {"tenant": 90, "tenent": 1, "possession": 90, "posession": 1}
    drafted = "the tenant may keep posession between the parties"
    printed = "the tenent may not keep possession between the par- ties"
    mended = without_misprints(drafted, printed, lambda words: usage[words])
    assert mended == "the tenant may not keep possession between the parties"
