import json
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import unquote

import pytest
from events import Event
from helpers import DATA
from serving import PASSWORD, eventually, play_out
from websockets.sync.client import connect


@pytest.fixture(scope="module")
def director(host):
    return host.member()


def test_only_its_own_staff_reach_a_desk_and_an_assistant_only_enters_results(host, director):
    event = Event(director, 4, 2).pair()
    assistant, outsider = event.invite(host.guest(), "Sam"), host.owner()
    asks = [
        ("GET", x, None)
        for x in ("desk", "history", "divisions/1/rounds/1", "divisions/1/proposal/3")
    ]
    orders = [
        ("GET", "staff", None),
        ("GET", "export/t", None),
        ("PATCH", "publicity", {}),
        ("DELETE", "passes/1", None),
    ]
    orders += [
        ("POST", "staff", {"name": "x"}),
        ("POST", "sheets/roster", {}),
        ("POST", "boards", {"division": 1, "round": 1}),
    ]
    orders += [
        ("POST", "actions", {"action": "unpair", "division": 1, "round": 1}),
        ("POST", "actions", {"action": "undo", "number": 4}),
    ]
    for method, path, body in [*asks, *orders, ("POST", "codes", None), ("GET", "my-game", None)]:
        assert outsider.refused(method, f"{event.path}/{path}", body)[0] == 403
    for method, path, body in orders:
        assert assistant.refused(method, f"{event.path}/{path}", body)[0] == 403
    assert (
        outsider.ask("GET", "/events") == []
        and assistant.ask("GET", "/events")[0]["role"] == "assistant"
    )
    assert (
        outsider.refused("POST", f"{event.path}/join", {"code": assistant.helper["code"]})[0] == 404
    )
    done = event.act("score", assistant, round=1, player=2, score=400, against=380)
    assert event.act("undo", assistant, number=done["number"])["done"]
    director.ask("DELETE", f"{event.path}/passes/{assistant.helper['id']}")
    assert assistant.refused("GET", f"{event.path}/desk")[0] == 403


def test_assistants_enter_at_once_and_never_overwrite_each_other(host, director):
    event = Event(director, 24, 1).pair()
    helpers = [event.invite(host.guest(), name) for name in ("Sam", "Tam", "Val")]

    def enter_all(number):
        results = (
            {"round": 1, "player": x["players"][0], "score": 400 + number, "against": 350}
            for x in event.games()
        )
        answers = [
            helpers[number].post(f"{event.path}/actions", json={"action": "score"} | x)
            for x in results
        ]
        assert all(x.is_success or "entered it" in x.json()["error"] for x in answers)
        return [answer.is_success for answer in answers]

    with ThreadPoolExecutor(3) as pool:
        taken = list(zip(*pool.map(enter_all, range(3)), strict=True))
    assert [sum(game) for game in taken] == [1] * 12
    assert [game["scores"] for game in event.games()] == [[400 + x.index(True), 350] for x in taken]
    [game, *_] = event.games()
    correction = {"round": 1, "player": game["players"][0], "score": 300, "against": 350}
    assert event.refused("score", replacing=[1, 2], **correction)[0] == 409
    assert event.act("score", replacing=game["scores"], **correction)["records"][0]["spread"] == -50


def test_a_request_sent_twice_is_done_once_and_a_slip_is_only_questioned(director):
    event = Event(director, 4, 2)
    first, again = (event.act("pair", division=1, round=1, request_id="a") for _ in "12")
    assert first == again and event.refused("pair", division=1, round=1)[0] == 409
    unlikely = {"round": 1, "player": 2, "score": 41, "against": 380}
    assert not event.act("score", **unlikely)["done"] and len(event.history()) == 4
    assert event.act("score", sure=True, **unlikely)["number"] == 5


def test_a_players_result_counts_once_the_opponent_or_the_desk_confirms_it(host, director):
    event = Event(director, 4, 1).pair()
    ada, cy, bo = (event.hand_code(host.guest(), player) for player in (2, 4, 3))
    path = f"{event.path}/my-game"
    ada.ask("POST", path, {"round": 1, "score": 400, "against": 380, "word": "quizzed 118"})
    assert cy.ask("POST", path, {"round": 1, "score": 38, "against": 400})["question"]
    disputed = cy.ask("POST", path, {"round": 1, "score": 390, "against": 400})["game"]
    assert not disputed["scores"] and len(disputed["claims"]) == 2
    assert cy.ask("POST", path, {"round": 1, "score": 380, "against": 400})["losses"] == 1
    assert event.history()[0]["who"] == "Player, Aa, confirmed by Player, Ac"
    assert "QUIZZED 118" in event.games()[0]["words"]
    assert (
        "see the director"
        in cy.refused("POST", path, {"round": 1, "score": 500, "against": 400})[1]
    )
    bo.ask("POST", path, {"round": 1, "score": 400, "against": 300})
    number = event.act("score", round=1, player=3, score=400, against=310, sure=True)["number"]
    event.act("undo", number=number)
    assert event.games()[1]["claims"] == []


def test_a_code_follows_its_player_to_an_account_and_guessing_is_limited(host, director):
    event, member, guest = Event(director, 2), host.member(), host.guest()
    event.hand_code(guest, 2).ask("POST", "/sign-in", {"name": member.name, "password": PASSWORD})
    assert member.ask("GET", f"{event.path}/my-game")["name"] == "Player, Aa"
    tries = [member.refused("POST", f"{event.path}/join", {"code": "AAAAAA"})[0] for _ in range(21)]
    assert tries == [404] * 20 + [429]


def test_a_round_on_the_sites_boards_fills_in_its_results(host, director):
    event = Event(director, 8, 1, "koth").pair()
    players = {id: event.hand_code(host.guest(), id) for id in range(2, 9)}
    asked = {"division": 1, "round": 1, "terms": {"minutes": 0}}
    assert director.ask("POST", f"{event.path}/boards", asked) == {
        "games": 3,
        "waiting": ["Player, Ah"],
    }
    assert director.refused("POST", f"{event.path}/boards", asked)[0] == 422
    played, unplayed, resigned = (
        players[id].ask("GET", f"{event.path}/my-game")["game"]["table"] for id in (2, 4, 6)
    )
    ended = play_out(played, players[2], players[3])
    players[5].act(unplayed, "resign")
    starter = players[next(x for x in event.games() if 6 in x["players"])["players"][0]]
    points = starter.move(resigned)["players"][0]["score"]
    starter.act(resigned, "resign")
    eventually(lambda: sum(bool(game["scores"]) for game in event.games()) == 4)
    [first, given_up, _, *alone] = event.games()
    assert given_up["scores"] == [points, points + 50]
    assert first["scores"] == [one["score"] for one in ended["players"]] and all(first["words"])
    assert {(x["players"][0], x["kind"]) for x in alone} == {(4, "bye"), (5, "forfeit")}


def test_pages_are_public_tell_of_changes_and_close_when_put_away(host, director):
    event, visitor = Event(director, 4, 2).pair(), host.stranger()
    event.act("change-player", player=2, name="<b>Ada</b>", membership="SECRET7")
    with connect(f"{host.url.replace('http', 'ws')}/api{event.path}/socket", proxy=None) as socket:
        before = json.loads(socket.recv(30))["version"]
        event.act("score", round=1, player=2, score=400, against=380)
        assert json.loads(socket.recv(30))["version"] == before + 1
    names = "standings pairings-1 boards-1-d1 wall-chart prizes chances ratings statistics slips"
    for name in [*names.split(), "player-2", "rating-2"]:
        text = visitor.get(f"{host.url}{event.path}/{name}").text
        assert "&lt;b&gt;Ada" in text and "<b>Ada" not in text and "SECRET7" not in text
    assert visitor.refused("GET", f"{event.path}/pages/pairings-3")[0] == 404
    director.ask("PATCH", f"{event.path}/publicity", {"listed": True})
    assert [x["id"] for x in visitor.ask("GET", "/events")] == [event.id]
    director.ask("PATCH", f"{event.path}/publicity", {"archived": True})
    assert visitor.refused("GET", f"{event.path}/pages/standings")[0] == 404
    assert visitor.ask("GET", "/events") == [] and event.rows()[0][1] == "<b>Ada</b>"


def test_an_event_moves_in_from_tsh_and_on_with_its_history(director):
    files = {
        "config.tsh": b"division A a.t\nconfig max_rounds = 3\n",
        "a.t": (DATA / "events/a.t").read_bytes(),
    }
    sent = {
        "params": {"name": [*files], "size": [*map(len, files.values())]},
        "content": b"".join(files.values()),
    }
    made = director.ask("POST", "/events/import", **sent)
    event = Event(director, id=made["id"]).pair(3)
    assert "passwords" in made["warnings"][0] and [x["kind"] for x in event.games(3)] == [
        "game",
        "forfeit",
    ]
    assert "no plan" not in unquote(director.get(f"{event.path}/export/tsh").headers["X-Notes"])
    whole = director.get(f"{event.path}/export/event").content
    moved = Event(director, id=director.ask("POST", "/events/import", content=whole)["id"])
    told = [[(x["who"], x["when"], x["summary"]) for x in one.history()] for one in (moved, event)]
    assert told[0] == told[1] and moved.rows() == event.rows()
    count = len(director.ask("GET", "/events"))
    assert "line 1" in director.refused("POST", "/events/import?name=a.t", content=b"Aa 1 2; 3")[1]
    assert len(director.ask("GET", "/events")) == count


def test_a_rating_list_follows_a_correction_and_fills_in_the_next_event(host, director):
    event = Event(director, 4, 1).pair()
    for player in (2, 3):
        event.act("score", round=1, player=player, score=400, against=380)
    ours, theirs = (
        director.ask("POST", "/ratings", {"system": x, "events": [event.id]})["id"]
        for x in ("classic", "naspa")
    )

    def top():
        [rank, name, rating, *_] = host.stranger().ask("GET", f"/ratings/{ours}/pages/list")[
            "sections"
        ][0]["rows"][0]
        return rank, name["text"], rating

    assert top() == ("1", "Player, Aa", "2004")
    event.act("score", round=1, player=2, score=300, against=380, replacing=[400, 380])
    assert top() == ("1", "Player, Aa", "1994")
    later = Event(director, 5)
    assert later.director.ask("POST", f"{later.path}/ratings-from/{ours}")["notes"][0].startswith(
        "Player, Ae is not"
    )
    assert later.rows()[0][-1] == "1994"
    assert director.ask("GET", f"/ratings/{ours}/offset/{theirs}")["players"] == 4
    assert "1994" in director.get(f"/ratings/{ours}/export/csv").text
    assert director.get(f"/ratings/{ours}/export/site").content.startswith(b"PK")
    other = host.member()
    assert other.refused("POST", "/ratings", {"events": [event.id]})[0] == 403
    assert other.refused("PATCH", f"/ratings/{ours}", {"name": "Mine"})[0] == 403
    assert event.id not in other.get(f"{host.url}/ratings/{ours}").text
