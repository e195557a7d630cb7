"""Every ranker's name, and the tasks that it serves."""

from nazeer.errors import UsageError
from nazeer.records import Task

OURS = ("default", "similar", "bm25", "most-cited")
PAPERS: dict[str, Task] = {
    "sent2vec": "cases",
    "fasttext": "cases",
    "vote": "cases",
    "bert-top2": "statutes",
    "bert-mean": "statutes",
    "bert-product": "statutes",
}
NAMES = (*OURS, *PAPERS)


def check_ranker(name: str, task: Task | None = None) -> None:
    if name not in NAMES:
        raise UsageError(f"There is no ranker '{name}'. Choose from: {', '.join(NAMES)}.")
    if task not in (None, "cases", "statutes"):
        raise UsageError(f"The task is 'cases' or 'statutes', not '{task}'.")
    if task and PAPERS.get(name, task) != task:
        raise UsageError(f"The {name} ranker ranks {PAPERS[name]}, not {task}.")
