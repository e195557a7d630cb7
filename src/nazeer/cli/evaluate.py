from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from nazeer.cli import options
from nazeer.cli.terminal import plain, some, tell
from nazeer.errors import UsageError
from nazeer.formatting import count

if TYPE_CHECKING:
    from nazeer.evaluate.aila import Split
    from nazeer.evaluate.measures import Report
    from nazeer.evaluate.trec import Labels


@click.command()
@click.argument("qrels")
@click.argument("runs", metavar="RUN...", nargs=-1, required=True)
@click.option(
    "--split",
    "part",
    type=click.Choice(["test", "train"]),
    help="Only AILA's 40 test queries, or its 10 training ones.",
)
@click.option("--queries", metavar="FILE", help="Only the queries in this file or folder.")
@click.option("--per-query", is_flag=True, help="List each query's scores. JSON always does.")
@options.json_option
@options.collection_option
def command(
    qrels: str,
    runs: tuple[str, ...],
    part: "Split | None",
    queries: str | None,
    per_query: bool,
    as_json: bool,
    location: str | None,
) -> None:
    """Score TREC runs against relevance labels.

    Gives P@10, MAP, BPREF, RR, nDCG@10 and recall, with 95% confidence intervals, and tests each
    later run against the first. The mean is over the labelled queries: one that a run lacks
    scores 0. QRELS is in TREC's or BEIR's form. No collection is needed.

    \b
      nazeer evaluate cases.qrels bm25.run default.run --split test
    """
    from nazeer.evaluate.measures import report, score
    from nazeer.evaluate.trec import read_labels, read_run

    every = read_labels(qrels)
    labels = _chosen(every, part, queries)
    scored = []
    for name in runs:
        run = read_run(name)
        # A labelled query that was not chosen needs no warning.
        scores = score(labels, {q: run[q] for q in run if q in labels or q not in every})
        scored.append((name, scores))
        if ignored := scores.ignored:
            tell(f"Warning: {name}: ignored {_queries(ignored)} with no labels: {some(ignored)}")
        if lacking := scores.unanswered:
            tell(f"Warning: {name}: 0 for {_queries(lacking)} with no results: {some(lacking)}")
    reports = report(scored)
    if as_json:
        options.print_json({"queries": len(labels), "runs": reports})
        return
    for each in reports:
        _print(each, reports[0].run, per_query)


def _chosen(labels: "Labels", part: "Split | None", queries: str | None) -> "Labels":
    from nazeer.evaluate.aila import split
    from nazeer.evaluate.queries import read_queries

    if part:
        if not any(query.startswith("AILA_Q") for query in labels):
            raise UsageError("--split is for AILA's labels. For another set, use --queries.")
        labels = split(labels, part)
    if queries:
        labels = {query: labels[query] for query in read_queries(queries) if query in labels}
    return labels


def _queries(queries: Sequence[str]) -> str:
    return count(len(queries), "query", "queries")


def _print(report: "Report", baseline: str, per_query: bool) -> None:
    click.secho(plain(f"{report.run}: {_queries(list(report.per_query))}"), bold=True)
    table = [["Measure", "Mean", "95% interval"]]
    if report.against_first:
        table[0] += [f"Less {baseline}", "95% interval", "p"]
    for name, mean in report.means.items():
        table.append([name, f"{mean:.4f}", _range(report.intervals[name])])
        if gain := report.against_first.get(name):
            p = "" if gain.p is None else f"{gain.p:.4f}"
            table[-1] += [f"{gain.mean:+.4f}", _range(gain.interval, "+"), p]
    _print_table(table)
    if per_query:
        rows = [
            [query, *(f"{value:.4f}" for value in values.values())]
            for query, values in report.per_query.items()
        ]
        _print_table([["Query", *report.means], *rows])


def _range(interval: tuple[float, float] | None, sign: str = "") -> str:
    return " to ".join(f"{end:{sign}.4f}" for end in interval or ())


def _print_table(rows: list[list[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        click.echo(plain("  ".join(map(str.ljust, row, widths)).rstrip()))
    click.echo()
