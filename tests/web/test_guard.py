import http.client
import re

import httpx
import pytest

from nazeer.errors import UsageError
from nazeer.web import bodies
from nazeer.web.api import CALLS
from nazeer.web.guard import Guard


@pytest.mark.parametrize(
    ("headers", "alone", "proxied"),
    [
        ({}, 200, 200),
        ({"Host": "LOCALHOST:9000", "Origin": "http://localhost:9000"}, 200, 200),
        ({"Host": "[::1]:9000"}, 200, 200),
        ({"Host": "law.example", "Origin": "https://law.example"}, 403, 200),
        ({"Origin": "https://law.example"}, 403, 200),
        ({"Host": "law.example", "Origin": "https://law.example:8443"}, 403, 403),
        ({"Host": "other.example"}, 403, 403),
        ({"Host": "other.example", "X-Forwarded-Host": "localhost"}, 403, 403),
        ({"Host": "localhost.other.example"}, 403, 403),
        ({"Host": "other.example@localhost"}, 403, 403),
        ({"Host": "localhost:80.other.example"}, 403, 403),
        ({"Host": "["}, 403, 403),
        ({"Origin": "https://other.example"}, 403, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403, 403),
        ({"Origin": "null"}, 403, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403, 403),
    ],
)
def test_host_and_origin(client, behind_proxy, headers, alone, proxied):
    assert client.get("/api/status", headers=headers).status_code == alone
    assert behind_proxy.get("/api/status", headers=headers).status_code == proxied


@pytest.mark.parametrize("name", ["*", "*.example", "", "a b:c"])
def test_a_proxy_is_named_in_full(name):
    with pytest.raises(UsageError, match="one host name"):
        Guard(None, [], [name])


def test_a_link_from_another_site_opens_the_page(client):
    assert client.get("/", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 200


@pytest.mark.parametrize("path", ["/", "/static/main.js", "/api/status", "/absent"])
def test_nothing_is_cached_or_loaded_from_elsewhere(client, path):
    headers = client.get(path).headers
    sources = set(re.findall(r"(?<=\w )[^ ;]+", headers["content-security-policy"]))
    assert sources == {"'none'", "'self'", "'script'"}
    assert headers["cache-control"] == "no-store"
    assert "access-control-allow-origin" not in headers and "set-cookie" not in headers


@pytest.mark.parametrize("path", ["/api/add", "/api/fetch", "/api/plan", "/api/stop"])
def test_a_read_only_server_changes_nothing(behind_proxy, path):
    answer = behind_proxy.post(path, json={})
    assert (answer.status_code, answer.json()) == (403, {"error": "This server is read-only."})


@pytest.mark.parametrize("path", ["/api/search", "/api/text", "/api/add"])
def test_too_large_a_request_is_refused_unread(client, path):
    connection = http.client.HTTPConnection(client.base_url.host, client.base_url.port, timeout=20)
    connection.request(
        "POST", path, headers={**client.headers, "Content-Length": str(bodies.UPLOAD_BYTES + 1)}
    )
    answer = connection.getresponse()
    assert answer.status == 413 and b"limit of" in answer.read()
    connection.close()


@pytest.mark.parametrize(
    ("path", "limit"), [("/api/search", bodies.JSON_BYTES), ("/api/text", bodies.DRAFT_BYTES)]
)
def test_a_chunked_request_is_refused_before_it_ends(client, path, limit):
    connection = http.client.HTTPConnection(client.base_url.host, client.base_url.port, timeout=20)
    headers = {"Transfer-Encoding": "chunked", "Content-Type": "multipart/form-data; boundary=b"}
    connection.request("POST", path, headers={**client.headers, **headers})
    part = b'--b\r\nContent-Disposition: form-data; name="file"; filename="a.txt"\r\n\r\n'
    chunk = part + b"a" * limit
    connection.send(b"%x\r\n%s\r\n" % (len(chunk), chunk))
    assert connection.getresponse().status == 413
    connection.close()


def test_a_client_that_sends_everything_first_still_gets_its_answer(client):
    connection = http.client.HTTPConnection(client.base_url.host, client.base_url.port, timeout=20)
    connection.request(
        "POST",
        "/api/search",
        bytes(5 * bodies.JSON_BYTES),
        {**client.headers, "connection": "close"},
    )
    assert connection.getresponse().status == 413
    connection.close()


@pytest.mark.parametrize(
    "header", [None, "Bearer", "Bearer a-token", "Basic {}", "{}", "Bearer {}é"]
)
def test_every_call_needs_the_token(client, behind_proxy, header):
    token = client.headers["authorization"].split()[1]
    headers = {"Authorization": header.format(token).encode()} if header else {}
    headers |= {"X-Forwarded-User": "asha", "Cookie": f"token={token}"}
    with httpx.Client(headers=headers, params={"token": token}, trust_env=False) as stranger:
        for server in (client, behind_proxy):
            for call in CALLS:
                answer = stranger.request(call.method, server.base_url.join(call.path))
                assert (answer.status_code, list(answer.json())) == (401, ["error"])
        assert stranger.get(client.base_url).status_code == 200


@pytest.mark.parametrize(
    ("names", "user"),
    [([], None), ([""], None), (["asha"], "asha"), (["आशा"], "आशा"), (["asha", "ravi"], None)],
)
def test_only_a_proxy_names_the_user(client, behind_proxy, names, user):
    headers = [(b"X-Forwarded-User", name.encode()) for name in names]
    proxied, alone = (each.get("/api/user", headers=headers) for each in (behind_proxy, client))
    assert proxied.json() == {"name": user, "behind_proxy": True}
    assert alone.json() == {"name": None, "behind_proxy": False}
