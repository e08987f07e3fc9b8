"""A tournament's games on the site's own boards, when things do not go to plan."""

import json

import pytest
from events import Event
from serving import eventually

from tilewright.site.tournaments.online_rounds import OnlineRounds


@pytest.fixture(scope="module")
def director(host):
    return host.member()


class Round:
    """One game, begun online. `first` and `second` are the players' browsers."""

    def __init__(self, host, director):
        host.forget_limits()
        self.event = event = Event(director, 2, 1).pair()
        self.ids = event.games()[0]["players"]
        self.first, self.second = (event.hand_code(host.guest(), id) for id in self.ids)
        self.start()

    def start(self):
        asked = {"division": 1, "round": 1, "terms": {"minutes": 25}}
        self.event.director.ask("POST", f"{self.event.path}/boards", asked)
        self.game = self.event.games()[0]["table"]

    def ending(self):
        return eventually(lambda: self.event.director.game(self.game)["how"])

    def shown_as_live(self):
        own = self.first.ask("GET", f"{self.event.path}/my-game")["game"]
        return any(x and x["table"] and not x["scores"] for x in (own, *self.event.games()))


@pytest.fixture
def round(host, director):
    return Round(host, director)


@pytest.mark.parametrize(
    ("first_does", "second_opens", "results"),
    [
        ("nothing", True, ["forfeit", "bye"]),
        ("move", False, ["bye", "forfeit"]),
        ("nothing", False, ["forfeit", "forfeit"]),
        ("look", False, ["forfeit", "forfeit"]),
    ],
)
def test_whoever_never_opens_the_board_forfeits(host, round, first_does, second_opens, results):
    if first_does != "nothing":
        (round.first.move if first_does == "move" else round.first.game)(round.game)
    if second_opens:
        round.second.game(round.game)
    host.pass_time(301)
    eventually(lambda: round.event.games()[0]["scores"])
    kinds = {game["players"][0]: game["kind"] for game in round.event.games()}
    assert [kinds[id] for id in round.ids] == results and not round.shown_as_live()


def test_a_game_that_both_leave_paused_is_still_to_be_played(host, round):
    for player in (round.first, round.second):
        player.act(round.game, "pause")
    host.pass_time(4 * 86_400)
    assert round.ending() == "cancelled" and not round.shown_as_live()
    host.site[OnlineRounds].record_results()
    round.start()
    assert round.shown_as_live() and round.first.game(round.game)["live"]


@pytest.mark.parametrize(
    "command",
    [
        {"action": "unpair", "division": 1, "round": 1},
        {"action": "undo", "number": 4},
        {"action": "withdraw", "player": 2},
        {"action": "forfeit", "round": 1, "player": 2},
        {"action": "meet", "round": 1, "player": 2, "opponent": None},
        {"action": "score", "round": 1, "player": 2, "score": 400, "against": 380},
        {"action": "score", "round": 1, "player": 2, "score": 40, "against": 380},
    ],
    ids=lambda command: command["action"],
)
def test_settling_a_live_game_at_the_desk_asks_and_then_ends_it(round, command):
    round.first.move(round.game)
    asked = round.event.act(**command)
    assert not asked["done"] and "ends 1 game that is being played online" in asked["message"]
    assert round.shown_as_live()
    number = round.event.act(**command, sure=True)["number"]
    assert not round.shown_as_live() and round.ending() == "cancelled"
    round.event.act("undo", number=number)
    assert not round.shown_as_live() and not round.event.games()[0]["scores"]


def test_other_changes_and_a_sent_result_leave_a_live_game_alone(round):
    assert round.event.act("penalty", round=1, player=2, points=10)["done"]
    assert round.event.act("rearrange", round=1, player=round.ids[1], starts=True)["done"]
    sent = {"round": 1, "score": 400, "against": 380}
    assert "online" in round.first.refused("POST", f"{round.event.path}/my-game", sent)[1]
    assert round.shown_as_live()


def test_a_sheet_of_results_asks_before_it_ends_a_live_game(director, round):
    sheet = b'Round,Winner,Score,Opponent,Score\n1,"Player, Aa",400,"Player, Ab",38\n'
    path = f"{round.event.path}/sheets/results"
    asked = director.ask("POST", path, content=sheet)["message"]
    assert "is unlikely" in asked and "being played online" in asked
    assert director.ask("POST", f"{path}?sure=true", content=sheet)["done"]
    assert round.ending() == "cancelled"


def test_putting_the_event_away_asks_and_then_ends_its_games(director, round):
    path = f"{round.event.path}/publicity"
    assert director.refused("PATCH", path, {"archived": True})[0] == 409 and round.shown_as_live()
    director.ask("PATCH", path, {"archived": True, "sure": True})
    assert round.ending() == "cancelled"


def test_a_seat_goes_wherever_the_players_code_goes(host, director, round):
    event, game, old = round.event, round.game, round.first
    rack = old.game(game)["players"][0]["rack"]
    with old.socket(game) as socket:
        assert json.loads(socket.recv(30))["game"]["you"] == 0
        new = event.hand_code(host.guest(), round.ids[0])
        while (news := json.loads(socket.recv(30))) == {} or news["game"]["you"] is not None:
            assert not news or news["game"]["revision"] == 1
    assert new.game(game)["players"][0]["rack"] == rack and new.move(game)["on_turn"] == 1
    assert old.game(game)["players"][0]["rack"] is None

    opponents = {"code": event.code(round.ids[1])}
    assert "opponent's code" in new.refused("POST", f"{event.path}/join", opponents)[1]
    assert [x.game(game)["you"] for x in (new, round.second)] == [0, 1]

    codes = director.ask("POST", f"{event.path}/codes")
    taken = next(one["id"] for one in codes if one["player"] == round.ids[0])
    director.ask("DELETE", f"{event.path}/passes/{taken}")
    assert new.game(game)["you"] is None
    assert round.second.ask("GET", "/lobby")["your_games"][0]["id"] == game
    round.second.move(game)
    assert event.hand_code(old, round.ids[0]).move(game)["you"] == 0
