"""A programmer's robot on the site."""

import html
import re
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import ask, run
from serving import Served, eventually, play_out

import tilewright
from tilewright import InputError, connect

DATABASES = ["sqlite"]  # it is the client that is tested


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")


def token_of(member):
    return member.ask("POST", "/me/tokens", {})["secret"]


@pytest.mark.slow
def test_the_robot_on_the_reference_page_is_matched_and_plays(host, capsys, monkeypatch):
    member = host.member()
    page = member.get(f"{host.url}/reference/robots").text
    code = html.unescape(re.search("<pre.*?>(.*?)</pre>", page, re.S)[1])
    exec(code.replace("TOKEN", token_of(member)).replace("games=200", "games=10, seed=1"), {})
    win_rate, played = capsys.readouterr().out.splitlines()
    assert 0 < float(win_rate) < 1 and "opponent='Club robot'" in played
    assert member.ask("GET", f"/players/{member.name}/games")["total"] == 1


def test_a_person_takes_up_its_offer(host):
    robot, person = host.member(), host.member()
    with ThreadPoolExecutor() as threads:
        command = "connect", "static", host.url, "--rated"
        playing = threads.submit(ask, *command, TILEWRIGHT_TOKEN=token_of(robot))
        [seek] = eventually(lambda: person.ask("GET", "/lobby")["seeks"])
        taken = person.ask("POST", f"/seeks/{seek['id']}/accept")["game"]
        person.ask("POST", f"/games/{taken}/actions", {"action": "pause"})
        eventually(lambda: not any(side["offer"] for side in person.game(taken)["players"]))
        view = play_out(taken, person)
        [game] = playing.result()["games"]
    own, other = (view["players"][seat]["score"] for seat in (1 - view["you"], view["you"]))
    assert (game["opponent"], game["scores"], view["rated"]) == (person.name, [own, other], True)
    assert game["result"] == ((own > other) + (own >= other)) / 2


@pytest.mark.slow
def test_it_plays_on_through_a_restart(tmp_path, engine):
    with Served(tmp_path) as server, ThreadPoolExecutor() as threads:
        restarts = []

        def robot(position):
            if position.bag < 50 and not restarts:
                server.kill()
                restarts.append(threads.submit(server.start))
            return engine.best(position)

        [game] = connect(robot, server.url, token_of(server.member()), against="static")
    assert restarts and game.how in ("went-out", "scoreless")


def test_a_robot_that_fails_resigns(host, caplog):
    member, moves = host.member(), iter(["-", "8H QQ"])
    [game] = connect(lambda _: next(moves), host.url, token_of(member), against="static")
    assert (game.result, game.how) == (0, "resigned") and "illegal move" in caplog.text
    with pytest.raises(InputError, match="cannot play"):
        connect(lambda _: "8H QQ", host.url, token_of(member), against="static", games=50)
    with pytest.raises(ZeroDivisionError):
        connect(lambda _: 1 / 0, host.url, token_of(member), against="static")
    assert member.ask("GET", "/lobby")["your_games"] == []


def test_a_wrong_address_token_or_level_is_named(host):
    token = token_of(host.member())
    for url, secret, level, cause in (
        ("club.example.org", token, "static", "not an address"),
        (host.url, "a\nb", "static", "no token"),
        (host.url, "wrong", "static", "does not know this token"),
        (host.url, token, "statik", "static"),
    ):
        with pytest.raises(InputError, match=cause):
            tilewright.connect("static", url, secret, against=level)
    refused = run("connect", "statik", host.url, "--token", token)
    assert refused.returncode == 2 and "static" in refused.stderr


def test_a_site_that_does_not_answer_is_no_fault_of_the_input():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unused.getsockname()[1]}"
        refused = run("connect", "static", url, "--token", "any")
    assert refused.returncode == 3 and "cannot be reached" in refused.stderr
