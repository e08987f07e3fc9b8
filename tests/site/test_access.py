import json
import re

import pytest
from fastapi.routing import APIWebSocketRoute
from fastapi.staticfiles import StaticFiles
from serving import hosted
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tilewright.site.core.web import auth
from tilewright.site.core.web.address import SiteAddress, public_url
from tilewright.site.core.web.application import build_app

RANKS = ["stranger", "guest", "token", "member", "owner"]
# Each route of the API that is not open to everyone, under the least that it takes.
NEEDS = {
    "guest": """
        POST /games, POST /games/{game}/actions, POST /games/{game}/chat, POST /games/{game}/review,
        GET /games/{game}/notepad, PUT /games/{game}/notepad, POST /seeks, DELETE /seeks/{seek},
        POST /seeks/{seek}/accept, POST /analysis/try, POST /analysis/moves, POST /analysis/search,
        POST /analysis/search/live, POST /analysis/picture, GET /library, POST /library/files,
        POST /library/preview, POST /library/sheets, GET /library/sheets/{game},
        PUT /library/sheets/{game}, DELETE /library/games/{game}, POST /library/reviews,
        POST /library/word-list, GET /ratings/{ratings}/questions/{event},
        GET /library/insights, POST /sign-out, POST /events/{event}/join,
        DELETE /events/{event}/my-game/{round},
        GET /events/{event}/my-game, POST /events/{event}/my-game, GET /events/{event}/desk,
        POST /events/{event}/actions, GET /events/{event}/divisions/{division}/rounds/{round},
        GET /events/{event}/divisions/{division}/proposal/{rounds}, GET /events/{event}/history,
        POST /events/{event}/sheets/{kind}, POST /events/{event}/ratings-from/{ratings},
        POST /events/{event}/players-from/{club}, POST /events/preview,
        GET /events/{event}/export/{kind}, PATCH /events/{event}/publicity,
        GET /events/{event}/staff, POST /events/{event}/staff, POST /events/{event}/codes,
        DELETE /events/{event}/passes/{id}, POST /events/{event}/boards, GET /study/settings,
        PUT /study/settings, GET /study/progress, GET /study/cards, POST /study/cards,
        POST /study/cards/set-aside, POST /study/cards/take-up, POST /study/puzzles,
        POST /study/lessons, GET /study/quizzes, POST /study/quizzes, GET /study/quizzes/{quiz},
        DELETE /study/quizzes/{quiz}, POST /study/quizzes/{quiz}/guess,
        POST /study/quizzes/{quiz}/reveal, POST /study/quizzes/{quiz}/mark,
        POST /study/quizzes/{quiz}/next, GET /study/lists, POST /study/lists, DELETE /study/lists,
        POST /study/lists/file, GET /study/lists/file, GET /study/anamonics,
        PUT /study/anamonics/{stem}, DELETE /study/anamonics/{stem}, POST /study/import,
        GET /study/export, POST /judge/stations, DELETE /judge/stations/{station}, GET /judge/log,
        GET /judge/log/file, GET /designs, POST /designs, POST /designs/check,
        PUT /designs/{design}, DELETE /designs/{design}, POST /duplicate,
        POST /duplicate/{sitting}/steps, GET /me/belongings, POST /analysis/compare,
        POST /analysis/search/stored, DELETE /games/{game}/annotations, GET /me/annotated,
        PUT /games/{game}/annotations/note, PUT /games/{game}/annotations/sharing,
        POST /games/{game}/annotations/variations,
        DELETE /games/{game}/annotations/variations/{step},
        POST /games/{game}/annotations/variations/{step}/promote, POST /live/{event}/setup,
        PATCH /live/{event}/setup, POST /live/{event}/setup/keys,
        DELETE /live/{event}/sheets/{game}, POST /events/{event}/clock, PUT /events/{event}/logo,
        DELETE /events/{event}/logo, POST /events/{event}/photo-matches,
        PUT /events/{event}/photos/{player}, DELETE /events/{event}/photos/{player},
        GET /publishing/{kind}/{subject}, POST /publishing/{kind}/{subject}/requests""",
    "token": """
        POST /events, POST /events/import, POST /ratings, PATCH /ratings/{ratings},
        GET /ratings/{ratings}/people, POST /ratings/{ratings}/people,
        GET /ratings/{ratings}/people/{id}, GET /ratings/{ratings}/questions,
        PUT /ratings/{ratings}/start, POST /clubs, PUT /clubs/{club},
        PUT /clubs/{club}/organisers/{name}, DELETE /clubs/{club}/organisers/{name},
        GET /clubs/{club}/members, POST /clubs/{club}/members, PATCH /clubs/{club}/members/{id},
        DELETE /clubs/{club}/members/{id}, POST /clubs/{club}/members/{id}/merge,
        POST /clubs/{club}/members/{id}/claim, GET /clubs/{club}/imports,
        POST /clubs/{club}/imports, DELETE /clubs/{club}/imports/{batch},
        GET /clubs/{club}/export/{kind}, GET /clubs/{club}/nights/{date},
        POST /clubs/{club}/nights/{date}/attendance, POST /clubs/{club}/nights/{date}/pairings,
        POST /clubs/{club}/nights/{date}/results, PUT /clubs/{club}/nights/{date}/notes,
        POST /clubs/{club}/nights/{date}/played-here/{game}, PATCH /clubs/{club}/results/{id},
        POST /clubs/{club}/member-matches, GET /clubs/{club}/members/{id}/differences/{into},
        PUT /clubs/{club}/members/{id}/apart/{other}, GET /clubs/{club}/imports/{batch}/undoing,
        GET /clubs/{club}/my-games, POST /clubs/{club}/my-games/{id}""",
    "member": """
        PUT /me/password, GET /me/tokens, POST /me/tokens, DELETE /me/tokens/{token}, GET /mail,
        PUT /mail, DELETE /mail""",
    "owner": """
        GET /settings, PUT /settings, POST /settings/word-lists, PUT /settings/default-word-list,
        DELETE /settings/word-lists/{name}, GET /settings/accounts, POST /settings/accounts,
        PATCH /settings/accounts/{name}, POST /settings/accounts/{name}/password-link,
        POST /settings/backup, POST /words/editions, POST /words/editions/{name}/remake,
        GET /words/editions/{name}/file, POST /words/corrections/file, GET /metrics,
        PUT /settings/word-lists/{name}/leaves, DELETE /settings/word-lists/{name}/leaves,
        GET /welcome/files, POST /welcome/word-lists/{id}, POST /welcome/cardboxes/{id},
        GET /welcome/progress, POST /welcome/finish,
        GET /mail/status, GET /settings/backups, GET /publishing,
        PUT /publishing/{kind}/{subject}, DELETE /publishing/{kind}/{subject}""",
    # These are refused to all on a site that is not on its owner's own computer, as this is not.
    "nobody": """
        POST /launcher/links, POST /launcher/quit, POST /computer/start, PUT /computer/network,
        POST /computer/data-folder, POST /computer/quit""",
    "stranger": """
        GET /engine/progress, POST /judge/stations/{station}/join,
        GET /health, GET /me, POST /guests, POST /accounts, POST /sign-in, POST /links/check,
        POST /links/use, GET /players, GET /players/{name}, GET /players/{name}/games, GET /choices,
        GET /lobby, GET /games/{game}, GET /games/{game}/chat, GET /games/{game}/record,
        GET /games/{game}/gcg, GET /games/{game}/review, GET /seeks/{seek},
        POST /analysis/position, GET /events, GET /events/{event}, GET /events/{event}/pages/{page},
        GET /ratings, GET /ratings/{ratings}/pages/{page}, GET /ratings/{ratings}/offset/{other},
        GET /ratings/{ratings}/export/{kind}, GET /words/search, GET /words/search/file,
        GET /words/about/{word}, GET /words/stems, GET /words/stems/{stem},
        GET /words/stems/{stem}/anamonic, GET /words/corrections, GET /words/comparison,
        GET /words/editions/{name}, POST /judge/stations/{station}/challenges,
        POST /judge/stations/{station}/leave, GET /clubs, GET /clubs/{club},
        GET /clubs/{club}/pages/{page}, GET /clubs/{club}/nights/{date}/report,
        GET /designs/{design}/file, GET /live/{event}, GET /live/{event}/boards/{board},
        GET /live/{event}/boards/{board}/standings, GET /live/{event}/boards/{board}/gcg,
        GET /events/{event}/hall, GET /events/{event}/scoreboard, GET /events/{event}/clock,
        GET /events/{event}/pictures,
        GET /live/{event}/sheets/{game}, PUT /live/{event}/sheets/{game},
        POST /live/{event}/sheets/{game}/preview, POST /live/{event}/sheets/{game}/ending,
        GET /designs/patterns, GET /designs/{design}, GET /duplicate, GET /duplicate/{sitting},
        POST /mail/confirm, POST /mail/stop, POST /analysis/estimate, GET /study/daily-puzzle,
        GET /games/{game}/annotations, GET /games/{game}/report""",
}
LEAST = {route.strip(): rank for rank, listed in NEEDS.items() for route in listed.split(",")}


def api_routes():
    for route in build_app().routes:
        if route.path.startswith("/api/"):
            yield from (f"{method} {route.path[4:]}" for method in getattr(route, "methods", ()))


def test_every_route_says_whom_it_serves():
    def asks_who(dependant):
        checks = (auth.optional_person, auth.require_person)
        return dependant.call in checks or any(map(asks_who, dependant.dependencies))

    assert sorted(api_routes()) == sorted(LEAST)
    unchecked = [
        route.path
        for route in build_app().routes
        if not (hasattr(route, "dependant") and asks_who(route.dependant))
        and not isinstance(getattr(route, "app", None), StaticFiles)
    ]
    followed = "duplicate/{sitting} events/{event} games/{game} live/{event}/boards/{board}"
    sockets = [f"/api/{x}/socket" for x in followed.split()]
    assert sorted(unchecked) == [*sockets, "/openapi.json"]
    assert sum(isinstance(route, APIWebSocketRoute) for route in build_app().routes) == 4


@pytest.mark.parametrize("rank", RANKS)
def test_every_route_lets_in_just_those_that_it_should(host, rank):
    def owners_token():
        return host.stranger(host.owner().ask("POST", "/me/tokens", {})["secret"])

    visitor = owners_token() if rank == "token" else getattr(host, rank)()
    for route in sorted(api_routes(), key=lambda route: route == "POST /sign-out"):
        method, path = re.sub(r"{\w+}", "1", route).split()
        asker = host.stranger() if rank == "stranger" else visitor
        status = asker.request(method, path, json={}).status_code
        allowed = RANKS.index(rank) >= [*RANKS, "nobody"].index(LEAST[route])
        is_monitoring = route in ("GET /metrics", "GET /mail/status")
        allowed |= rank == "token" and is_monitoring  # for the token is the owner's
        assert (status in (401, 403)) != allowed, (route, status)
        assert status < 500


def test_no_route_acts_for_another_sites_page(host):
    owner = host.owner()
    for route in api_routes():
        method, path = re.sub(r"{\w+}", "1", route).split()
        assert host.stranger("tw_unknown").request(method, path, json={}).status_code == 401
        if method != "GET":
            elsewhere = {"Origin": "http://127.0.0.1:1"}
            assert owner.refused(method, path, {}, headers=elsewhere)[0] == 403
            unmarked = owner.build_request(method, path, json={})
            del unmarked.headers["X-Tilewright"]
            assert owner.send(unmarked).status_code == 403, route


def test_nobody_acts_on_what_is_anothers(host):
    _, _, game = host.pair()
    keeper, other = host.member(), host.owner()
    record = keeper.upload(b">A: CAT 8G CAT +10 10\n")
    sheet, token = (
        keeper.ask("GET", f"/library/sheets/{record}"),
        keeper.ask("POST", "/me/tokens", {}),
    )
    for action in (
        "move",
        "challenge",
        "accept",
        "resign",
        "pause",
        "resume",
        "agree",
        "rematch",
        "decline",
    ):
        assert other.refused("POST", f"/games/{game}/actions", {"action": action})[0] == 403
    assert other.refused("PUT", f"/library/sheets/{record}", sheet)[0] == 403
    assert other.refused("DELETE", f"/library/games/{record}")[0] == 403
    assert other.refused("DELETE", f"/me/tokens/{token['id']}")[0] == 404
    assert other.ask("GET", "/library")["total"] == 0


def closed_with(socket):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            socket.recv(30)
    return closed.value.rcvd.code


def test_the_socket_checks_its_origin_and_its_viewer_and_takes_no_orders(host):
    first, second, game = host.pair(host.member())
    with pytest.raises(InvalidStatus), first.socket(game, origin="http://127.0.0.1:1"):
        pass
    with host.stranger("tw_unknown").socket(game) as socket:
        assert closed_with(socket) == 4401
    with second.socket(game) as socket:
        socket.send('{"action": "resign"}')
        assert closed_with(socket) == 1003
    with first.socket(game, origin=host.url) as socket:
        assert json.loads(socket.recv(30))["game"]["players"][0]["rack"]
        first.ask("POST", "/sign-out")
        assert closed_with(socket) == 4401
    assert second.game(game)["live"]


def test_an_unknown_host_is_refused_and_pages_allow_no_outside_script(host):
    visitor = host.stranger()
    assert visitor.refused("GET", "/health", headers={"Host": "rebound.example"})[0] == 400
    policy = visitor.get(host.url).headers["content-security-policy"]
    assert "default-src 'none'; script-src 'self';" in policy and "unsafe" not in policy
    cookie = visitor.post("/guests").headers["set-cookie"]
    assert "HttpOnly" in cookie and "SameSite=lax" in cookie and "Secure" not in cookie


def test_only_the_lan_takes_other_addresses_and_never_other_names():
    hosts = ("127.0.0.1:80", "LOCALHOST", "[::1]:80", "192.168.1.9:80", "rebound.example", "[", "")
    assert [SiteAddress(80).knows(host) for host in hosts] == [True] * 3 + [False] * 4
    assert [SiteAddress(80, lan=True).knows(host) for host in hosts] == [True] * 4 + [False] * 3


def test_behind_a_proxy_the_cookie_is_secure(tmp_path):
    with hosted(tmp_path, url=public_url("HTTPS://Club.example:443/")) as host:
        proxied = {"Host": "club.example", "Origin": "https://club.example"}
        assert "Secure" in host.stranger().post("/guests", headers=proxied).headers["set-cookie"]
        plain = proxied | {"Origin": "http://club.example"}
        assert host.stranger().refused("POST", "/guests", headers=plain)[0] == 403


def test_routes_that_load_on_demand_answer_their_first_request(tmp_path):
    routes = [route for route in build_app().routes if hasattr(route, "endpoint")]
    features = {id(route): route.endpoint.__module__.rpartition(".")[0] for route in routes}
    for route in routes:
        # A path that two features match would answer 405 until both had been loaded.
        path = re.sub("{.*?}", "1", route.path)
        assert {features[id(x)] for x in routes if x.path_regex.match(path)} == {
            features[id(route)]
        }
    with hosted(tmp_path / "posted") as host:
        assert host.member().ask("POST", "/clubs", {"name": "Ours"})["id"]
    with hosted(tmp_path / "first") as host:
        assert host.stranger().ask("GET", "/ratings") == []
        assert host.stranger().get("/nowhere").status_code == 404
    with hosted(tmp_path / "reference") as host:
        assert "/api/ratings" in host.stranger().get(f"{host.url}/reference/api").text
    with hosted(tmp_path) as host:
        described = host.stranger().get(f"{host.url}/openapi.json").json()
        assert described["paths"].keys() == build_app().openapi()["paths"].keys()
