"""Whatever is sent to any route, the answer is never a 500, and what is valid gets through."""

import json
import re
from collections import defaultdict
from urllib.parse import quote

import pytest
from events import Event
from helpers import CAT
from hypothesis import given, settings
from hypothesis import strategies as st
from live_boards import LiveBoard

from tilewright.lexicon import registry
from tilewright.site.core.web.application import build_app

API = build_app().openapi()
ROUTES = defaultdict(list)
for _path, _methods in API["paths"].items():
    for _method, _about in _methods.items():
        if _path != "/api/sign-out":
            ROUTES[_about["tags"][0]].append((_method, _path))
PAGES = ["standings", "boards", "wall-chart", "prizes", "ratings"]
NIGHT = "2031-03-04"
POSITIONS = [f"{CAT} AB/ 0/0 0", f"{CAT} / 0/0 9 ld x;", "15/15 A/B/C 0"]
TYPED = ["", " ", "\0", "\ud800", "../x", "%", "-", "--", "(", "(QQ)", "8G CAT", "cat", "?", "["]
TYPED += ["length:2", "A:B:C"]
ODD = st.sampled_from([*TYPED, *POSITIONS, "open", "uk", "static", "0001-01-01", "9" * 30])
ANYTHING = (
    ODD | st.text(max_size=8) | st.sampled_from([None, [], {}, -1, 2**70, 1.5, float("nan"), True])
)


def values(schema, games):
    """Mostly of the right type, so that they get past the validation and into the services."""
    schema = API["components"]["schemas"].get(schema.get("$ref", "").split("/")[-1], schema)
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        return st.one_of([values(one, games) for one in choices])
    if "const" in schema:
        return st.just(schema["const"])
    if "enum" in schema:
        return st.sampled_from(schema["enum"])
    parts = {
        name: values(one, games)
        for name, one in schema.get("properties", {}).items()
        if name != "seconds"
    }
    needed = {name: parts.pop(name) for name in schema.get("required", ()) if name in parts}
    if "seconds" in schema.get("properties", ()):
        is_whole = schema["properties"]["seconds"].get("type") == "integer"
        needed["seconds"] = st.just(1 if is_whole else 0.1)
    return {
        "object": st.fixed_dictionaries(needed, optional=parts),
        "array": st.deferred(
            lambda: (
                st.tuples(*(values(one, games) for one in schema["prefixItems"]))
                if "prefixItems" in schema
                else st.lists(
                    values(schema["items"], games), min_size=schema.get("minItems", 0), max_size=3
                )
            )
        ),
        "string": st.sampled_from(games) if "pattern" in schema else ODD | st.text(max_size=8),
        "integer": st.integers(0, 3) | st.sampled_from([-1, 2**31, 2**70]),
        "number": st.sampled_from([0, -1, float("inf")]),
        "boolean": st.booleans(),
        "null": st.none(),
    }[schema["type"]]


@pytest.fixture(scope="module")
def owner(host):
    visitor = host.owner()
    _, _, live = host.pair(visitor)
    _, _, finished = host.pair(visitor)
    visitor.act(finished, "resign")
    visitor.games = [
        live,
        finished,
        visitor.upload(b">A: CAT 8G CAT +10 10\n>B: QQQ H8 .QQ +21 21\n"),
        "x",
    ]
    visitor.board = LiveBoard(host, Event(visitor, 5, 3).pair())
    visitor.event = visitor.board.event.id
    visitor.ratings = visitor.ask("POST", "/ratings", {"events": [visitor.event]})["id"]
    visitor.club = visitor.ask("POST", "/clubs", {"name": "Ours"})["id"]
    games = [{"names": names, "scores": [400, 300]} for names in (["A", "B"], ["C", "D"])]
    visitor.ask("POST", f"/clubs/{visitor.club}/nights/{NIGHT}/results", {"games": games})
    return visitor


@pytest.fixture(scope="module")
def student(host, owner):
    """An owner who is at no board, since words are closed to one who is."""
    visitor = host.member()
    owner.ask("PATCH", f"/settings/accounts/{visitor.name}", {"owner": True})
    visitor.quiz = visitor.ask("POST", "/study/quizzes", {"query": "length:3"})["id"]
    yield visitor
    for card in registry.list_installed()[1:]:
        registry.remove(card.name)


@pytest.mark.parametrize("tag", sorted(ROUTES))
@pytest.mark.slow
def test_no_request_is_a_server_error_and_many_get_through(host, owner, student, tag):
    accepted = set()
    for method, path in ROUTES[tag]:

        @settings(max_examples=settings().max_examples // 6)
        @given(data=st.data())
        def send(method, path, data):
            answer = send_odd_request(host, owner, student, method, path, data)
            assert answer.status_code < 500, (method, path)
            assert answer.is_success or answer.json()["error"]
            if answer.is_success:
                accepted.add((method, path))

        send(method, path)
    # Or a site that refused everything would pass.
    assert len(accepted) >= len(ROUTES[tag]) / 8


def send_odd_request(host, owner, student, method, path, data):
    host.forget_limits()
    about = API["paths"][path][method]
    asked = {
        x["name"]: data.draw(values(x["schema"], owner.games)) for x in about.get("parameters", ())
    }
    asked = {
        name: quote(str(value), safe="", errors="surrogatepass")
        for name, value in asked.items()
        if value is not None
    }
    if "game" in asked:
        asked["game"] = data.draw(st.sampled_from(owner.games))
    known = {"event": owner.event, "ratings": owner.ratings, "other": owner.ratings}
    known |= {"club": owner.club, "date": data.draw(st.sampled_from([NIGHT, NIGHT, "0001-01-01"]))}
    known |= {"quiz": student.quiz} if method == "POST" else {}
    if path.startswith("/api/live"):
        known |= {"game": owner.board.id, "board": "1"}
        asked |= {"key": owner.board.annotator} if "key" in asked else {}
    # A subject to publish is never a real one, or the site would connect to invented hosts.
    asked |= {name: id for name, id in known.items() if f"{{{name}}}" in path}
    address = re.sub(r"{(\w+)}", lambda part: asked.pop(part[1]), path)
    query = "&".join(f"{name}={value}" for name, value in asked.items() if data.draw(st.booleans()))
    bodies = about.get("requestBody", {}).get("content", {})
    body = data.draw(
        st.one_of([*(values(x["schema"], owner.games) for x in bodies.values()), ANYTHING])
    )
    sent = {"content": json.dumps(body), "headers": {"Content-Type": "application/json"}}
    asker = student if path.startswith(("/api/words", "/api/study", "/api/judge")) else owner
    answer = asker.request(method, f"{host.url}{address}?{query}", **sent)
    asker.cookies.delete(f"tilewright-judge-{host.site.id}")
    return answer


@pytest.mark.slow
def test_no_run_of_commands_at_a_desk_is_a_server_error_and_many_are_done(host, owner):
    [body] = API["paths"]["/api/events/{event}/actions"]["post"]["requestBody"]["content"].values()
    small = {"round": st.integers(1, 4), "player": st.integers(1, 6), "opponent": st.integers(1, 6)}
    small |= {"division": st.just(1), "number": st.integers(1, 50), "sure": st.just(True)}
    event, done, shown = Event(owner, 5, 3).pair().id, set(), set()

    @settings(max_examples=3 * settings().max_examples)
    @given(data=st.data())
    def send(data):
        host.forget_limits()
        command = data.draw(values(body["schema"], owner.games))
        command |= {name: data.draw(kind) for name, kind in small.items() if name in command}
        sent = {"content": json.dumps(command), "headers": {"Content-Type": "application/json"}}
        answer = owner.post(f"/events/{event}/actions", **sent)
        assert answer.status_code < 500
        done.update([command["action"]] if answer.is_success else [])
        page = data.draw(st.sampled_from(PAGES))
        answer = owner.get(f"/events/{event}/pages/{page}")
        assert answer.status_code in (200, 404)
        shown.update([page] if answer.is_success else [])

    send()
    assert len(done) >= 5 and len(shown) >= 3


@pytest.mark.parametrize(
    "content",
    [b"{", b"\xff\xfe", b"[" * 100_000, b'{"level": 1e999}', b'{"\\ud800": 1}', b" " * 600_000],
    ids=range(6),
)
def test_a_body_that_is_not_what_it_should_be_is_named(host, content):
    status, cause = host.guest().refused(
        "POST", "/games", content=content, headers={"Content-Type": "application/json"}
    )
    assert status in (400, 413, 422) and cause
