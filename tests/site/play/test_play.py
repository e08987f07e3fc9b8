import gc
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event, Semaphore

import pytest
from serving import deal, eventually, play_out
from websockets.server import ServerProtocol

from tilewright import Game
from tilewright.engine.levels import LEVELS
from tilewright.game.rule_sets import built_in_names
from tilewright.site.play.game_repository import GameRepository
from tilewright.site.play.lobby import Lobby
from tilewright.site.play.presence import Presence
from tilewright.site.play.schemas import GameUpdate


def test_a_bot_plays_a_whole_game_with_a_token_and_is_rated(host, tmp_path):
    account = host.member()
    bot = host.stranger(account.ask("POST", "/me/tokens", {"label": "bot"})["secret"])
    game = bot.ask("POST", "/games", {"level": "static", "terms": {"rated": True}})["id"]
    view = play_out(game, bot)
    you = view["players"][view["you"]]
    (tmp_path / "game.gcg").write_bytes(bot.get(f"/games/{game}/gcg").content)
    record = Game.read(tmp_path / "game.gcg")
    assert (list(record.scores), record.warnings) == ([x["score"] for x in view["players"]], ())
    assert (you["rating_change"] > 0) == (view["you"] in view["winners"])
    assert bot.ask("GET", f"/players/{account.name}")["ratings"] == [
        1500,
        1500 + you["rating_change"],
    ]
    assert bot.ask("GET", f"/players/{account.name}/games")["games"][0]["id"] == game


@pytest.mark.parametrize("level", [level for level in LEVELS if level not in ("beginner", "club")])
def test_a_robot_moves_first_by_itself(host, level):
    guest = host.guest()
    game = guest.ask(
        "POST", "/games", {"level": level, "terms": {"first": "opponent", "minutes": 1}}
    )
    assert [line["seat"] for line in guest.wait_for_turn(game["id"])["sheet"]] == [0]


@pytest.mark.slow
def test_every_rule_set_can_be_played_under(host):
    for name in built_in_names():
        first, _, game = host.pair(rules=name)
        assert first.move(game)["rules"]["name"] == name


@pytest.mark.slow
def test_the_large_board_brings_its_own_tiles(host):
    first, _, game = host.pair(board="super")
    view = first.game(game)
    assert (len(view["board"]), view["bag"]) == (21, 186)


def test_a_challenge_rules_only_on_the_words_that_it_names(host):
    deal("JOUSTAB", "ZAXEEIN", "EEIRR")
    first, second, game = host.pair(rules="world-championship")
    first.move(game, "8D JOUST")
    second.move(game, "9G ZA")
    assert first.game(game)["challengeable"] == ["ZA", "SZ", "TA"]
    view = first.act(game, "challenge", words=["ZA", "TA"])
    assert view["sheet"][1]["ruling"] == {
        "challenger": 0,
        "words": ["ZA", "TA"],
        "acceptable": True,
    }
    assert (view["sheet"][2]["points"], view["challengeable"]) == (10, [])


def test_tiles_dealt_for_one_game_do_not_go_to_another(host):
    earlier, _, other_game = host.pair()
    deal("QZXJKVV")
    earlier.move(other_game)
    first, _, game = host.pair()
    assert first.game(game)["players"][0]["rack"] == sorted("QZXJKVV")


def test_the_robot_challenges_a_phony_off(host):
    deal("JOUSTAB")
    guest = host.guest()
    game = guest.ask("POST", "/games", {"level": "static", "terms": {"first": "me"}})["id"]
    guest.move(game, "8D JOTSU")
    view = guest.wait_for_turn(game)
    assert [line["kind"] for line in view["sheet"][:2]] == ["play", "withdrawal"]
    assert (view["players"][0]["score"], view["players"][0]["rack"]) == (0, list("ABJOSTU"))


def test_a_turn_that_is_sent_twice_is_taken_once(host):
    first, second, game = host.pair()
    sent = {"move": "-", "version": 1, "request_id": "a"}
    first.act(game, "move", **sent)
    second.move(game, "-", request_id="a")
    assert len(first.act(game, "move", **sent)["sheet"]) == 2
    stale = {"action": "move", **sent, "request_id": "b"}
    assert first.refused("POST", f"/games/{game}/actions", stale)[0] == 409
    assert first.act(game, "resign", request_id="a")["how"] == "resigned"


def test_a_refused_move_changes_nothing(host):
    first, second, game = host.pair(challenge="void")
    for player, move, status in ((second, "-", 409), (first, "1A XX", 422), (first, "??", 422)):
        asked = {"action": "move", "move": move}
        assert player.refused("POST", f"/games/{game}/actions", asked)[0] == status
    assert first.game(game)["revision"] == 1


def test_a_seek_is_listed_and_an_invitation_is_not_and_each_is_taken_once(host):
    maker, taker, late = host.guest(), host.guest(), host.guest()
    seek, invitation = (maker.ask("POST", "/seeks", {"listed": x})["id"] for x in (True, False))
    listed = [one["id"] for one in taker.ask("GET", "/lobby")["seeks"]]
    assert seek in listed and invitation not in listed
    assert maker.refused("POST", f"/seeks/{seek}/accept")[0] == 422
    assert taker.refused("DELETE", f"/seeks/{seek}")[0] == 403
    game = taker.ask("POST", f"/seeks/{invitation}/accept")["game"]
    assert late.refused("POST", f"/seeks/{invitation}/accept")[0] == 409
    assert maker.ask("GET", f"/seeks/{invitation}?wait=30")["game"] == game
    maker.ask("DELETE", f"/seeks/{seek}")
    assert late.refused("POST", f"/seeks/{seek}/accept")[0] == 404


def test_a_rematch_needs_both_and_swaps_the_seats(host):
    first, second, game = host.pair(rules="uk", minutes=7)
    first.act(game, "resign")
    assert first.act(game, "rematch")["rematch"] is None
    again = first.game(second.act(game, "rematch")["rematch"])
    assert (again["you"], again["rules"]["name"], again["rules"]["minutes"]) == (1, "uk", 7)
    assert first.act(game, "rematch")["rematch"] == again["id"]


def test_an_offer_to_stop_lapses_when_the_other_moves_on(host):
    deal("JOUSTAB")
    first, second, game = host.pair()
    second.act(game, "agree")
    first.move(game, "8D JOUST")
    assert first.act(game, "agree")["live"]
    assert second.act(game, "agree")["how"] == "agreed"


def test_players_hear_the_spectators_only_after_the_end(host):
    first, second, game = host.pair()
    watcher = host.guest()

    def heard(person):
        return [remark["text"] for remark in person.ask("GET", f"/games/{game}/chat")]

    with second.socket(game) as socket:
        watcher.ask("POST", f"/games/{game}/chat", {"text": "play QI"})
        first.ask("POST", f"/games/{game}/chat", {"text": "good \x1b[2J luck"})
        assert eventually(lambda: json.loads(socket.recv(30))["chat"])[0]["text"] == "good [2J luck"
        assert (heard(second), heard(watcher)) == (["good [2J luck"], ["play QI"])
        first.act(game, "resign")
        assert eventually(lambda: json.loads(socket.recv(30))["chat"])[0]["text"] == "play QI"
    assert heard(watcher) == ["play QI"]


def test_each_player_has_a_notepad_of_their_own(host):
    first, second, game = host.pair()
    first.ask("PUT", f"/games/{game}/notepad", {"text": "QI\nZA"})
    pads = [player.ask("GET", f"/games/{game}/notepad")["text"] for player in (first, second)]
    assert pads == ["QI\nZA", ""]
    assert host.guest().refused("GET", f"/games/{game}/notepad")[0] == 403


def test_the_manuals_bot_plays(host):
    manual = (Path(__file__).parents[3] / "docs/reference/api.md").read_text("utf-8")
    token = host.member().ask("POST", "/me/tokens", {})["secret"]
    said = subprocess.check_output(
        [sys.executable, "-c", re.search(r"```python\n(.*?)```", manual, re.S)[1]],
        env=os.environ | {"SITE": host.url, "TOKEN": token, "NO_PROXY": "127.0.0.1"},
        text=True,
    )
    assert re.fullmatch(r"(went-out|scoreless) \[\d+, \d+\]\n", said)


def test_a_move_that_must_wait_for_a_writer_holds_nobody_else_up(host):
    first, second, game = host.pair()
    with ThreadPoolExecutor() as threads:
        with host.site[GameRepository].writing() as writing:
            writing.get(game)
            moving = threads.submit(first.move, game, "-")
            with pytest.raises(TimeoutError):
                moving.result(0.3)
            assert second.game(game)["sheet"] == []
        assert len(moving.result()["sheet"]) == 1


def test_a_closed_socket_is_freed_without_the_collector(host):
    def left():
        return sum(type(x) in (ServerProtocol, GameUpdate) for x in gc.get_objects())

    first, _, game = host.pair()
    gc.disable()
    try:
        before = left()
        for _ in range(5):
            with first.socket(game) as socket:
                socket.recv(30)
        eventually(lambda: left() <= before)
    finally:
        gc.enable()


def test_a_game_is_followed_while_ordinary_requests_are_held_up(host, monkeypatch):
    first, second, game = host.pair()
    first.ask("POST", f"/games/{game}/chat", {"text": "Good luck"})
    held, go_on, view = Semaphore(0), Event(), host.site[Lobby].view
    monkeypatch.setattr(
        host.site[Lobby], "view", lambda who: (held.release(), go_on.wait(60), view(who))[-1]
    )
    with ThreadPoolExecutor() as others:
        try:
            for _ in range(3 if host.site.database.shared else 1):
                others.submit(host.stranger().ask, "GET", "/lobby")
                assert held.acquire(timeout=30)
            with second.socket(game) as socket:
                news = json.loads(socket.recv(30))
        finally:
            go_on.set()
    assert news["game"]["id"] == game
    assert [remark["text"] for remark in news["chat"]] == ["Good luck"]


def test_whoever_stays_at_a_table_stays_among_those_present(host):
    stays, leaves, game = host.pair()
    other, *_, other_game = host.pair()
    leaves.game(game)
    for _ in range(9):
        host.wind_on(10)
        stays.game(game)
        other.game(other_game)
        host.site[Presence].store()
    present = host.site[Presence].list_playing()
    assert {stays.name, other.name} <= set(present)
    assert leaves.name not in present


@pytest.mark.parametrize("passes", [0, 1])
def test_a_game_that_is_stopped_on_an_empty_board_is_cancelled_and_not_rated(host, passes):
    one, other, game = host.pair(host.member(), host.member(), rated=True)
    for _ in range(passes):
        (one if one.game(game)["cgp"] else other).move(game, "-")
    one.act(game, "agree")
    view = other.act(game, "agree")
    assert (view["how"], view["winners"]) == ("cancelled", [])
    assert [(x["score"], x["rating_change"]) for x in view["players"]] == [(0, None)] * 2


def test_two_who_offered_to_stop_cancel_the_game_when_the_third_resigns(host):
    game, (first, second, third) = host.table([host.guest() for _ in range(3)])
    first.act(game, "agree")
    second.act(game, "agree")
    assert third.act(game, "resign")["how"] == "cancelled"


def test_resigning_on_the_opening_rack_is_a_loss(host):
    one, _, game = host.pair(host.member(), host.member(), rated=True)
    view = one.act(game, "resign")
    assert view["how"] == "resigned" and view["players"][view["you"]]["rating_change"] < 0


def test_the_pages_of_players_show_their_ratings_and_records(host):
    loser, winner, game = host.pair(host.member(), host.member(), rated=True)
    loser.act(game, "resign")
    rating = winner.ask("GET", f"/players/{winner.name}")["rating"]
    assert rating > 1500 and f">{rating}?<" in winner.get(f"{host.url}/players").text
    profile = winner.get(f"{host.url}/players/{winner.name}").text
    assert "<dd>1–0</dd>" in profile and f"Rating, from 1500 to {rating}" in profile
