"""The robot's client, against a local server that is no Tilewright site."""

from contextlib import closing
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from tilewright import InputError, MalformedError
from tilewright.lab import site_client
from tilewright.lab.site_client import SiteClient, StaleGameError


@pytest.fixture
def stub(monkeypatch):
    """Yield a client, the answers that its server will give in turn, and the paths asked for."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    answers, paths = [], []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, content = answers.pop(0)
            paths.append(self.path)
            self.send_response(status)
            self.send_header("Location", "/elsewhere")
            self.end_headers()
            self.wfile.write(content)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        with closing(SiteClient(f"http://127.0.0.1:{server.server_port}", "token")) as client:
            yield client, answers, paths
        server.shutdown()


@pytest.mark.parametrize(
    ("status", "content", "error", "cause"),
    [
        (302, b"", InputError, "answered 302"),
        (200, b"<html>", MalformedError, "not a Tilewright site"),
        (200, b'"' + b"x" * 200 + b'"', MalformedError, "not a Tilewright site"),
        (409, b'{"error": "too late"}', StaleGameError, "too late"),
    ],
    ids=["redirect", "page", "too long", "conflict"],
)
def test_a_bad_answer_is_refused_and_not_followed(stub, monkeypatch, status, content, error, cause):
    monkeypatch.setattr(site_client, "_MAX_ANSWER_BYTES", 100)
    client, answers, paths = stub
    answers.append((status, content))
    with pytest.raises(error, match=cause):
        client.request("GET", "/games/1?wait=0")
    assert paths == ["/api/games/1?wait=0"]


def test_a_busy_site_is_asked_again_only_if_that_is_safe(stub):
    client, answers, _ = stub
    answers += [(200, b"1"), (503, b""), (200, b"2"), (503, b"")]
    assert [client.request("GET", "/me"), client.request("GET", "/me")] == [1, 2]
    with pytest.raises(InputError, match="answered 503"):
        client.request("GET", "/me", retry=False)
