from store.opensearch.trial import name_of, new_url, opensearch

from nazeer import Collection
from nazeer.evaluate.aila import read_aila, split
from nazeer.evaluate.measures import score
from nazeer.fetch.aila import fetch_aila


def test_two_nodes_and_four_shards_rank_as_one_machine_does(aila_folder, tmp_path):
    aila = read_aila(aila_folder)
    queries = split(aila.queries, "test")

    def mean_average_precision(collection, task):
        run = {id: dict(collection.run(text, task)) for id, text in queries.items()}
        return score(split(aila.labels[task], "test"), run).means["MAP"]

    with new_url(shards=4) as url:
        local, cluster = Collection(tmp_path), Collection(url)
        for each in (local, cluster):
            fetch_aila(each, aila_folder)
        shards = opensearch("GET", f"_cat/shards/{name_of(cluster)}?format=json").json()
        assert {shard["node"] for shard in shards} == {"node1", "node2"}
        assert cluster.status().links == local.status().links
        for task in ("cases", "statutes"):
            here, there = (mean_average_precision(each, task) for each in (local, cluster))
            print(f"AILA {task}: MAP {here:.4f} in a folder, {there:.4f} on OpenSearch")
            assert here > {"cases": 0.23, "statutes": 0.58}[task]
            assert abs(here - there) <= 0.001
