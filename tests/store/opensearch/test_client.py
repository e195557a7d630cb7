import base64
import ssl

import pytest

pytest.importorskip("distributed", reason="needs the cluster extra")

import trustme
from command_line import nazeer
from store.opensearch.mock_node import answering

from nazeer import Collection
from nazeer.errors import NazeerError
from nazeer.store.opensearch.address import Address
from nazeer.store.opensearch.client import Action, Client, ClusterError

WHOLE = {"hits": {"hits": []}, "timed_out": False, "_shards": {"total": 2, "successful": 2}}
NO_INDEX = 404, {"error": {"type": "index_not_found_exception", "reason": "no such index"}}


def client(*hosts, patience=0.1):
    return Client(Address("http", hosts, "c"), None, patience)


def items(*statuses):
    error = {"error": {"type": "some_exception", "reason": "a reason"}}
    results = [{"_id": str(n), "status": s, **(error if s > 404 else {})} for n, s in statuses]
    return 200, {"items": [{"index": each} for each in results]}


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ((200, WHOLE | {"timed_out": True}), "ran out of time"),
        ((200, WHOLE | {"_shards": {"total": 2, "successful": 1, "failed": 1}}), "1 of its 2"),
        ((200, WHOLE | {"_shards": {"total": 2, "successful": 1, "failed": 0}}), "1 of its 2"),
        ((429, {"error": {"type": "rejected_execution_exception"}}), "unavailable: rejected"),
        ((403, "403 Request throttled due to too many requests /c/_search"), "throttling"),
        ((403, {"message": "Request throttled due to too many requests"}), "throttling"),
        ((502, "<html>Bad gateway</html>"), "HTTP 502"),
    ],
)
def test_a_partial_answer_is_retried_and_never_returned(reply, cause):
    with answering(reply) as node, pytest.raises(ClusterError, match=cause):
        client(node.host).send("POST", "c/_search", {})
    with answering(reply, (200, WHOLE)) as node:
        assert client(node.host).send("POST", "c/_search", {}) == WHOLE


def test_only_the_items_that_failed_are_sent_again():
    actions = [Action("index", str(n), {}) for n in range(4)]
    with answering(items((0, 201), (1, 429), (2, 409), (3, 404)), items((1, 201))) as node:
        assert client(node.host).bulk("c", actions) == {"2"}
    assert node.requests[1][1] == b'{"index":{"_id":"1"}}\n{}\n'


@pytest.mark.parametrize("status", [500, 503, 405])
def test_an_item_that_keeps_failing_is_an_error(status):
    with answering(items((0, status))) as node, pytest.raises(ClusterError, match="a reason"):
        client(node.host).bulk("c", [Action("index", "0", {})])


@pytest.mark.parametrize("docs", [[{"_id": "a", "error": {"type": "no_shard"}}], []])
def test_a_document_that_could_not_be_read_is_not_taken_for_absent(docs):
    with answering((200, {"docs": docs})) as node, pytest.raises(ClusterError):
        client(node.host).get("c", ["a"])


def test_the_next_node_is_tried(dead_host):
    with answering((200, WHOLE)) as node:
        assert client(dead_host, node.host).send("GET", "c") == WHOLE


def test_a_cluster_that_is_down_is_one_line_without_the_password(dead_host, monkeypatch):
    monkeypatch.setattr("nazeer.store.opensearch.backend.READ_PATIENCE", 0.1)
    for command in (["search", "rent"], ["status"], ["add", __file__]):
        code, out, err = nazeer(*command, "--collection", f"http://me:hunter2@{dead_host}/c")
        assert (code, out, err.count("\n")) == (1, "", 1)
        assert err.startswith(f"nazeer: Cannot reach OpenSearch at http://{dead_host}/c: ")


@pytest.mark.parametrize("reply", [(200, "<html>Hello</html>"), (200, {}), (404, "Not found")])
def test_another_kind_of_server_is_an_error(reply):
    with answering(reply) as node, pytest.raises(NazeerError, match="answered"):
        Collection(f"http://{node.host}/c").status()


@pytest.mark.parametrize("status", [401, 403])
def test_a_refused_login_is_not_echoed(status, monkeypatch, caplog):
    caplog.set_level("DEBUG")
    monkeypatch.setenv("NAZEER_OPENSEARCH_USER", "registrar")
    monkeypatch.setenv("NAZEER_OPENSEARCH_PASSWORD", "hunter2")
    with answering((status, {"error": {"reason": "no rights for [registrar]"}})) as node:
        code, _, err = nazeer("status", "--collection", f"http://{node.host}/c")
    token = base64.b64encode(b"registrar:hunter2").decode()
    assert (code, node.requests[0][0], len(node.requests)) == (1, f"Basic {token}", 1)
    assert "denied access" in err
    assert not any(secret in err + caplog.text for secret in ("registrar", "hunter2", token))


@pytest.mark.parametrize(
    ("name", "trusted", "cause"),
    [
        ("127.0.0.1", True, None),
        ("127.0.0.1", False, "is not trusted"),
        ("other.example", True, "is not trusted .*mismatch"),
    ],
)
def test_certificates_are_verified(name, trusted, cause, tmp_path, monkeypatch):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert(name).configure_cert(tls)
    if trusted:
        authority.cert_pem.write_to_path(tmp_path / "ca.pem")
        monkeypatch.setenv("NAZEER_OPENSEARCH_CA", str(tmp_path / "ca.pem"))
    with answering(NO_INDEX, tls=tls) as node:
        collection = Collection(f"https://me:hunter2@{node.host}/c")
        if cause:
            with pytest.raises(NazeerError, match=cause):
                collection.exists()
        else:
            assert not collection.exists()
    assert bool(node.requests) == (cause is None)


def test_a_missing_authority_is_an_error(dead_host, tmp_path, monkeypatch):
    monkeypatch.setenv("NAZEER_OPENSEARCH_CA", str(tmp_path / "absent.pem"))
    with pytest.raises(NazeerError, match="NAZEER_OPENSEARCH_CA does not name"):
        Collection(f"https://{dead_host}/c")
