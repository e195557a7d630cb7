"""The paper's experiment: its six runs and our rankers on AILA, beside the published figures."""

import os
import platform
import shutil
import time
from collections.abc import Callable, Mapping
from importlib.metadata import version
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct, field

from nazeer import paths
from nazeer.collection import Collection
from nazeer.errors import ReadError
from nazeer.evaluate import measures
from nazeer.evaluate.aila import Aila, read_aila, split
from nazeer.evaluate.trec import Labels, falling, format_labels, format_run
from nazeer.fetch.aila import fetch_aila
from nazeer.index import encoder
from nazeer.paper import bert, entities, phrases
from nazeer.paper.cache import fingerprint, locked
from nazeer.paper.options import PAPER_WEIGHTS, Options, parse_options, shares
from nazeer.paper.rankers import RECIPES, STAND_IN
from nazeer.paper.sent2vec_file import read_sent2vec
from nazeer.rank.registry import OURS, PAPERS
from nazeer.records import Progress, Task, no_progress

MEASURES = ("P@10", "MAP", "BPREF", "RR")
PUBLISHED = {
    "sent2vec": (0.0250, 0.0478, 0.0284, 0.131),
    "fasttext": (0.0175, 0.0228, 0.0163, 0.065),
    "vote": (0.0200, 0.0181, 0.0060, 0.044),
    "bert-top2": (0.0600, 0.0767, 0.0309, 0.146),
    "bert-mean": (0.0600, 0.0918, 0.0402, 0.201),
    "bert-product": (0.0600, 0.0831, 0.0285, 0.162),
}
TRACKS_BEST: dict[Task, tuple[str, tuple[float, ...]]] = {
    "cases": ("HLJIT2019", (0.0700, 0.1492, 0.1286, 0.288)),
    "statutes": ("thuir_legal", (0.0975, 0.1566, 0.0961, 0.281)),
}
DEPTH = 1000

# The documents and test queries that the published figures are for.
_WHOLE_SET: dict[Task, tuple[int, int]] = {"cases": (2914, 40), "statutes": (197, 40)}


class Row(Struct, frozen=True):
    """One ranker on one task."""

    ranker: str
    task: Task
    queries: int
    p_at_10: float = field(name="P@10")
    map: float = field(name="MAP")
    bpref: float = field(name="BPREF")
    rr: float = field(name="RR")
    intervals: dict[str, tuple[float, float] | None]
    published: dict[str, float] | None
    stand_in: bool
    """Whether a Sent2Vec trained on the collection took the place of the pretrained one."""
    file: str
    seconds: float

    @property
    def means(self) -> tuple[float, ...]:
        return self.p_at_10, self.map, self.bpref, self.rr


class Experiment(Struct, frozen=True):
    runs: list[Row]
    notes: list[str]
    output: str
    collection: str
    """The experiment's own collection, which contains the cache."""
    data: dict[str, Any]
    versions: dict[str, str]
    settings: dict[str, Any]


def reproduce(
    source: str | os.PathLike[str],
    output: str | os.PathLike[str] | None = None,
    *,
    options: Mapping[str, str] | None = None,
    progress: Progress = no_progress,
    tell: Callable[[str], None] = lambda line: None,
) -> Experiment:
    """Run everything in a collection of its own, and write the runs and `record.json`.

    BERT is downloaded if it is not on this computer; `tell` reports that, and each run.
    """
    given = dict(options or {})
    allowed = dict.fromkeys(key for _, keys in RECIPES.values() for key in keys)
    chosen = parse_options(given, allowed, "The experiment")
    aila = read_aila(source)
    tested, notes = _test_labels(aila, source)
    # Imported here, since it loads gensim; a missing extra is then found before any slow step.
    from nazeer.paper import record

    _get_ready(chosen, tell)
    settings = record.settings(chosen)
    digest = fingerprint([sorted(texts.items()) for texts in aila.documents.values()])
    home = paths.home() / "paper" / digest[:12]
    folder = Path(output or home / "runs").absolute()
    folder.mkdir(parents=True, exist_ok=True)
    with locked(home, progress):
        code = _code_digest()
        collection = _collection(source, home, code, progress)
        runner = _Runner(collection, aila, given, progress, tell)
        if "cases" in tested:
            settings["vote"] = runner.set_weights(chosen, tested["cases"], notes)
        rows = []
        for task, labels in tested.items():
            (folder / f"{task}.qrels").write_text(format_labels(labels), encoding="utf-8")
            rankers = [*(name for name in PAPERS if PAPERS[name] == task), *OURS]
            rows += [runner.row(ranker, task, labels, folder) for ranker in rankers]
        if any(row.stand_in for row in rows):
            notes.append(STAND_IN)
        if "statutes" in tested:
            notes.append(
                "Our statute rankers use each text's Act and number, which the track hid, "
                "and the judgments that cite it. The paper's runs have the text alone."
            )
        result = Experiment(
            rows,
            notes,
            str(folder),
            collection.location,
            data={task: len(texts) for task, texts in aila.documents.items()} | {"digest": digest},
            versions={
                "python": platform.python_version(),
                "nazeer": version("nazeer"),
                "nazeer_source": code,
                "ir-measures": version("ir-measures"),
                **record.versions(),
            },
            settings={
                **settings,
                "depth": DEPTH,
                "resamples": measures.RESAMPLES,
                "encoder": encoder.MODEL if encoder.installed() else None,
            },
        )
        (folder / "record.json").write_bytes(msgspec.json.format(msgspec.json.encode(result)))
    return result


class _Runner(Struct, frozen=True):
    collection: Collection
    aila: Aila
    options: dict[str, str]
    progress: Progress
    tell: Callable[[str], None]

    def set_weights(self, chosen: Options, tested: Labels, notes: list[str]) -> dict[str, Any]:
        """Weight the vote by each encoder's share of their BPREF on the training queries."""
        labels = self.aila.labels["cases"]
        training = {q: labels[q] for q in split(self.aila.queries, "train") if q in labels}
        bpref = None
        weights, reason = PAPER_WEIGHTS, "the paper's, as there are no training queries to spare"
        if chosen.weights:
            weights, reason = chosen.weights, "as given"
        elif training and training.keys().isdisjoint(tested):
            bpref = [
                measures.score(training, self._rank(name, "cases", training)).means["BPREF"]
                for name in ("sent2vec", "fasttext")
            ]
            if any(bpref):
                self.options["weights"] = ",".join(map(repr, bpref))
                weights, reason = shares(*bpref), "their shares of BPREF on the training queries"
            else:
                reason = "the paper's, as both have a BPREF of 0 on the training queries"
        notes.append(
            f"The vote weights Sent2Vec {weights[0]:.2f} and FastText {weights[1]:.2f}: {reason}."
        )
        return {"weights": weights, "training_bpref": bpref}

    def row(self, ranker: str, task: Task, labels: Labels, folder: Path) -> Row:
        began = time.perf_counter()
        run = self._rank(ranker, task, labels)
        path = folder / f"{task}-{ranker}.run"
        lines = (format_run(query, ranking.items(), ranker) for query, ranking in run.items())
        path.write_text("".join(lines), encoding="utf-8")
        scores = measures.score(labels, run)
        intervals = measures.intervals(scores)
        published = PUBLISHED.get(ranker)
        return Row(
            ranker,
            task,
            len(labels),
            scores.means["P@10"],
            scores.means["MAP"],
            scores.means["BPREF"],
            scores.means["RR"],
            intervals={name: intervals[name] for name in MEASURES},
            published=dict(zip(MEASURES, published, strict=True)) if published else None,
            stand_in=ranker in ("sent2vec", "vote") and "sent2vec" not in self.options,
            file=str(path),
            seconds=round(time.perf_counter() - began, 1),
        )

    def _rank(self, ranker: str, task: Task, labels: Labels) -> dict[str, dict[str, float]]:
        part = "test" if split(labels, "test") else "training"
        stage = f"Ranking {task} by {ranker} for the {part} queries"
        self.tell(f"{stage}.")
        takes = RECIPES[ranker][1] if ranker in RECIPES else ()
        options = {key: value for key, value in self.options.items() if key in takes}
        run = {}
        for query in labels:
            text = self.aila.queries[query]
            ranking = self.collection.run(
                text, task, ranker, DEPTH, options=options, progress=self.progress
            )
            run[query] = falling(ranking)
            self.progress(stage, len(run), len(labels))
        return run


def _test_labels(aila: Aila, source: object) -> tuple[dict[Task, Labels], list[str]]:
    """The queries to score for each task that the set can serve, and notes on what is unusual."""
    tested: dict[Task, Labels] = {}
    notes = []
    for task, labels in aila.labels.items():
        asked = {query: labels[query] for query in aila.queries if query in labels}
        if not asked or not aila.documents[task]:
            lacking = "labelled queries" if aila.documents[task] else "texts"
            notes.append(f"Nothing was run for {task}: the set has no {lacking} for them.")
            continue
        tested[task] = split(asked, "test") or asked
        if not split(asked, "test"):
            notes.append(
                f"The set has no test queries for {task}, so its training ones are scored."
            )
        if (len(aila.documents[task]), len(tested[task])) != _WHOLE_SET[task]:
            notes.append(f"These are not all AILA's {task}: the published figures do not compare.")
    if not tested:
        raise ReadError(
            f"{source}: no query in Query_doc.txt has labels for its texts in "
            "relevance_judgments_priorcases.txt or relevance_judgments_statutes.txt"
        )
    return tested, notes


def _get_ready(options: Options, tell: Callable[[str], None]) -> None:
    """Fail now on anything that would otherwise fail after the slow steps."""
    if options.sent2vec:
        read_sent2vec(options.sent2vec)
    if options.phrases:
        phrases.read_edits(options.phrases)
    entities.model_version()
    phrases.key_phrases("")
    if bert.locate(options.bert) is None:
        tell(f"Downloading {options.bert} from Hugging Face. This is done once.")
        bert.download(options.bert)


def _collection(
    source: str | os.PathLike[str], home: Path, code: str, progress: Progress
) -> Collection:
    """The set as a collection, read again if Nazeer has changed. The paper's cache is kept."""
    folder, stamp = home / "collection", home / "read-by"
    collection = Collection(folder)
    if stamp.is_file() and stamp.read_bytes() == code.encode() and collection.exists():
        return collection
    stamp.unlink(missing_ok=True)
    for path in folder.glob("*"):
        if path.is_file():
            path.unlink()
        elif path.name != paths.PAPER_CACHES:
            shutil.rmtree(path)
    if skipped := fetch_aila(collection, source, progress=progress).report.skipped:
        raise ReadError(
            f"{source}: the figures would mislead, as {len(skipped)} of its texts cannot be read. "
            f"The first is {Path(skipped[0].source).name}: {skipped[0].cause}"
        )
    stamp.write_bytes(code.encode())
    return collection


def _code_digest() -> str:
    files = sorted(Path(__file__).parents[1].rglob("*"))
    return fingerprint([f.read_bytes() for f in files if f.suffix in (".py", ".csv", ".txt")])[:12]
