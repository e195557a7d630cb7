from writing import collect, prose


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


def test_a_case_once_run_together_with_the_named_one_is_not_named(tmp_path):
    oarsman = "Oarsman Quillon v. Estuary Board, (1973) 4 SCC 225"
    pontoon = "Pontoon Varnhagen v. Tollkeeper, (1976) 2 SCC 159"
    texts = {
        f"citing{n}": f"Wicker{n} v Reed\n\n4 March 2001\n\n{prose(n)} {text}"
        for n, text in enumerate(
            [*[f"See {oarsman}. See also {pontoon}."] * 3, f"See Oarsman Quillon and {pontoon}."]
        )
    }
    results = collect(tmp_path, **texts).search("Oarsman Quillon")
    assert [each.key for each in results.authorities if each.named] == ["1973-4-scc-225"]
