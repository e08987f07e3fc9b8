from serving import deal, eventually, non_word, play_out

from tilewright import Rules
from tilewright.site.play.game_service import GameService


def guests(host, count):
    return [host.guest() for _ in range(count)]


def test_two_people_and_two_robots_play_by_the_box_rules_to_the_end(host):
    game, people = host.table(guests(host, 2), ["static", "static"], challenge="void")
    view = play_out(game, *people)
    names = sorted(one["name"] for one in view["players"] if one["kind"] == "robot")
    assert (view["rules"]["name"], names) == ("box", ["Static 1", "Static 2"])
    closing = [
        line["points"] for line in view["sheet"] if line["kind"] in ("went-out", "rack-left")
    ]
    assert sum(closing) == 0 or view["how"] == "scoreless"
    assert people[0].get(f"/games/{game}/gcg").text.count("#player") == 4
    again = [person.act(game, "rematch") for person in people][-1]["rematch"]
    order = [
        [one["name"].replace("Static 2", "Static 1") for one in people[0].game(x)["players"]]
        for x in (game, again)
    ]
    assert order[1] == order[0][1:] + order[0][:1]


def test_a_seek_waits_for_every_seat_and_one_can_be_given_up(host):
    maker, second, third = guests(host, 3)
    path = "/seeks/" + maker.ask("POST", "/seeks", {"terms": {"players": 3}})["id"]
    for _ in range(2):
        assert second.ask("POST", f"{path}/accept")["joined"] == [second.name]
    second.ask("DELETE", path)
    assert third.ask("POST", f"{path}/accept")["game"] is None
    assert len(maker.game(second.ask("POST", f"{path}/accept")["game"])["players"]) == 3
    rated = {"terms": {"players": 3, "rated": True}}
    assert "for two" in host.member().refused("POST", "/seeks", rated)[1]
    assert "no room" in maker.refused("POST", "/seeks", {"robots": ["club"] * 2})[1]


def test_whoever_leaves_cannot_win_and_their_tiles_go_back(host):
    deal("JOUSTAB")
    game, (first, second, third) = host.table(guests(host, 3))
    bag = first.move(game, "8D JOUST")["bag"]
    view = first.act(game, "resign")
    assert (view["live"], view["players"][0]["left"], view["bag"]) == (True, True, bag + 7)
    assert "has left" in first.refused("POST", f"/games/{game}/actions", {"action": "agree"})[1]
    second.move(game, "-")
    assert third.move(game, "-")["on_turn"] == 1
    second.act(game, "agree")
    assert 0 not in third.act(game, "agree")["winners"]


def test_each_has_three_scoreless_turns_and_a_leaver_strands_no_offer(host):
    game, people = host.table(guests(host, 4))
    for turn in range(11):
        assert people[turn % 4].move(game, "-")["live"]
    for person in people[:3]:
        person.act(game, "agree")
    view = people[3].act(game, "resign")
    assert (view["how"], view["bag"]) == ("cancelled", 79)


def test_one_who_runs_out_of_time_is_out_and_the_others_go_on(host, monkeypatch):
    game, (first, second, *_) = host.table(guests(host, 4), minutes=1, overtime_limit=0)
    monkeypatch.setattr(host.site[GameService], "_end_if_overdue", bool)
    host.wind_on(61)
    late = first.refused("POST", f"/games/{game}/actions", {"action": "move", "move": "-"})
    view = second.game(game)
    assert (late[1], view["sheet"], view["on_turn"]) == ("the time ran out first", [], 1)
    monkeypatch.undo()
    host.pass_time(61)
    view = second.game(game)
    assert view["live"] and [one["left"] for one in view["players"]] == [1, 1, 0, 0]
    host.pass_time(61)
    assert second.game(game)["winners"] == [3]


def test_robots_do_not_play_on_when_every_person_has_left(host):
    guest, terms = host.guest(), {"players": 3, "first": "me"}
    game = guest.ask("POST", "/games", {"level": "static", "terms": terms})["id"]
    view = guest.act(game, "resign")
    assert (view["live"], view["how"]) == (False, "resigned") and 0 not in view["winners"]


def test_anyone_may_challenge_and_a_robot_gives_them_time(host):
    tables = (host.table(guests(host, 2), ["static"]) for _ in range(50))  # seated at random
    game, (first, third) = next(x for x in tables if x[1][1].game(x[0])["you"] == 2)
    first.move(game, "8G " + non_word(first.game(game)["players"][0]["rack"]))
    assert third.game(game)["challengeable"] and not first.game(game)["challengeable"]
    view = third.act(game, "challenge")
    assert view["sheet"][0]["ruling"]["challenger"] == 2 and view["sheet"][0]["withdrawn"]
    eventually(lambda: third.game(game)["on_turn"] == 2)


def test_a_failed_challenge_of_the_last_play_ends_a_game_for_four(host):
    game, people = host.table(guests(host, 4))
    view = people[0].game(game)
    while view["live"] and not view["awaiting_acceptance"]:
        view = people[view["on_turn"]].move(game)
    if not view["live"]:  # all were stuck, as seldom happens
        return test_a_failed_challenge_of_the_last_play_ends_a_game_for_four(host)
    before = [one["score"] for one in view["players"]]
    view = people[view["on_turn"]].act(game, "accept")
    assert view["live"] and view["ends_in"] <= 120_000
    view = people[(view["on_turn"] + 1) % 4].act(game, "challenge")
    left = [Rules().tiles.value(one["rack"]) for one in view["players"]]
    changes = [one["score"] - was for one, was in zip(view["players"], before, strict=True)]
    held = [bool(one["rack"]) for one in view["players"]]
    assert changes == [-x if has else sum(left) for x, has in zip(left, held, strict=True)]
    return None
