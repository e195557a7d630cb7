import threading

import numpy as np
import pytest

from nazeer.errors import NazeerError
from nazeer.paper.cache import fingerprint, load_arrays, locked, open_shelf, save_arrays
from nazeer.records import no_progress


def test_parts_do_not_run_together():
    assert fingerprint("ab", "c") != fingerprint("a", "bc")


def test_arrays_come_back_only_under_their_key(tmp_path):
    path = tmp_path / "a.npz"
    assert load_arrays(path, "one") is None
    save_arrays(path, "one", {"x": np.arange(3)})
    assert load_arrays(path, "one")["x"].tolist() == [0, 1, 2]
    assert load_arrays(path, "two") is None
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    "damage", [lambda b: b"", lambda b: b[:-30], lambda b: b[:5000] + b"\xff" + b[5001:]]
)
def test_damaged_arrays_count_as_absent(tmp_path, damage):
    path = tmp_path / "a.npz"
    save_arrays(path, "one", {"x": np.zeros(2000)})
    path.write_bytes(damage(path.read_bytes()))
    assert load_arrays(path, "one") is None


def test_a_shelf_keeps_what_was_put_and_wipes_the_rest(tmp_path):
    path = tmp_path / "s.sqlite"
    with open_shelf(path) as shelf:
        shelf.put([("a", b"kept"), ("b", b"a client's secret")])
    with open_shelf(path) as shelf:
        shelf.keep_only(["a", "c"])
        assert (shelf.stored_keys(), shelf["a"]) == ({"a"}, b"kept")
    assert b"secret" not in path.read_bytes()


def test_a_damaged_shelf_is_named(tmp_path):
    (path := tmp_path / "s.sqlite").write_text("not a database" * 100)
    with pytest.raises(NazeerError, match=r"s\.sqlite.*safe to delete"), open_shelf(path):
        pass


def test_a_second_worker_says_that_it_waits(tmp_path):
    waiting, order = threading.Event(), []

    def second():
        with locked(tmp_path, lambda *_: waiting.set()):
            order.append("second")

    with locked(tmp_path, no_progress):
        (thread := threading.Thread(target=second)).start()
        assert waiting.wait(30)
        order.append("first")
    thread.join()
    assert order == ["first", "second"]
