from writing import collect


def test_a_name_lists_only_its_case_those_that_cite_it_and_its_provisions(tmp_path):
    def judgment(title, year, text):
        return f"{title}\nSupreme Court of India\n\n4 March {year}\n\n{text}"

    collection = collect(
        tmp_path,
        named=judgment("Oarsman v Estuary Board", 1990, "Section 304A IPC applies to a ferry."),
        citing=judgment(
            "Pontoon v Tollkeeper", 1999, "We follow Oarsman v. Estuary Board. See Section 34 IPC."
        ),
        namesake=judgment(
            "Wicker v Reed", 2001, "An oarsman on the estuary broke Section 420 IPC."
        ),
    )
    results = collection.search("Oarsman v Estuary Board")
    assert [each.id for each in results.cases] == ["named", "citing"]
    assert [each.id for each in results.authorities] == ["named", "citing"]
    assert [(each.number, each.applied_in) for each in results.statutes] == [("304A", ("named",))]
