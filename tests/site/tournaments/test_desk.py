"""Several desks and the players' phones, all working on one event."""

import json
import sqlite3
import zipfile
from contextlib import closing

import pytest
import serving
from events import Event
from helpers import DATA, ask
from serving import PASSWORD, hosted
from sqlalchemy import select
from websockets.exceptions import ConnectionClosed

from tilewright.site.tournaments.tables import passes

SLIP = {"round": 1, "player": 2, "score": 400, "against": 380}  # Aa against Ac, whose id is 4


@pytest.fixture(scope="module")
def director(host):
    return host.member()


@pytest.fixture(autouse=True)
def without_limits(host):
    host.forget_limits()


def version_of(event):
    return event.director.ask("GET", f"{event.path}/desk")["version"]


def words_of(event):
    game = event.games()[0]
    return dict(zip(game["players"], game["words"], strict=True))


def test_a_second_desk_adds_a_high_word_but_never_replaces_or_erases_one(host, director):
    event = Event(director, 4, 1).pair()
    sam = event.invite(host.guest(), "Sam")
    event.act("score", sam, word="quizzed 118", **SLIP)
    event.act("penalty", round=1, player=4, points=10)
    for word in ("QUIZZED 108", "JINXED 70", "-"):
        assert event.refused("score", word=word, **SLIP) == (
            409,
            "round 1 already has QUIZZED 118 as the high word of Player, Aa, as Sam entered it",
        )
    assert event.act("score", word="Quizzed, 118", **SLIP)["number"] == 0
    event.act("score", their_word="OX 52", **SLIP)
    assert words_of(event) == {2: "QUIZZED 118", 4: "OX 52"}

    seen = {"replacing": [400, 380], "replacing_words": ["QUIZZED 118", "OX 52"]}
    event.act("score", sam, word="QUIZZED 108", **SLIP, **seen)
    assert event.refused("score", word="QUIZZED 128", **SLIP, **seen)[0] == 409
    event.act("score", word="QUIZZED 118", their_word="OX 53", **SLIP, **seen)
    assert words_of(event) == {2: "QUIZZED 108", 4: "OX 53"}
    event.act("score", word="-", replacing=[400, 380], **SLIP)
    assert words_of(event) == {2: "", 4: "OX 53"}


def test_the_desk_keeps_a_players_high_word_and_is_asked_about_any_difference(host, director):
    event = Event(director, 4, 1).pair()
    ada, cy = (event.hand_code(host.guest(), player) for player in (2, 4))
    path, sent = f"{event.path}/my-game", {"round": 1, "score": 400, "against": 380}
    ada.ask("POST", path, sent | {"word": "quizzed 118"})
    ada.ask("POST", path, sent)
    asked = event.act("score", word="JINXED 70", **SLIP)
    assert not asked["done"] and "sent QUIZZED 118 as their high word" in asked["message"]
    asked = event.act("score", **SLIP | {"against": 38})
    assert "is unlikely" in asked["message"] and "sent another result" in asked["message"]
    assert event.act("score", **SLIP)["message"].endswith("; QUIZZED for 118")

    theirs = {"round": 1, "score": 380, "against": 400}
    cy.ask("POST", path, theirs | {"word": "OX 52"})
    assert cy.refused("POST", path, theirs | {"word": "OX 62"})[0] == 409
    assert words_of(event) == {2: "QUIZZED 118", 4: "OX 52"}


@pytest.mark.parametrize(
    ("action", "of", "first", "clashing", "apart"),
    [
        ("settings", {}, {"bye_spread": 75}, {"bye_spread": 100}, {"seed": 5}),
        ("change-player", {"player": 2}, {"rating": 1}, {"rating": 2}, {"team": "North"}),
        (
            "change-division",
            {"division": 1},
            {"prizes": [{"kind": "upset"}]},
            {"prizes": [{"kind": "place"}]},
            {"schedule": [{"method": "koth"}] * 3},
        ),
        (
            "penalty",
            {"round": 1},
            {"player": 2, "points": 10},
            {"player": 2, "points": 20},
            {"player": 4, "points": 5},
        ),
    ],
)
def test_overwriting_a_change_that_was_not_seen_is_questioned(
    host, director, action, of, first, clashing, apart
):
    event = Event(director, 4, 2).pair()
    kim, seen = event.invite(host.guest(), "Kim", "director"), {"version": version_of(event)}
    theirs = event.act(action, kim, **of, **first, **seen)
    assert event.act(action, **of, **first, **seen)["done"]
    asked = event.act(action, **of, **clashing, **seen)
    assert (
        not asked["done"]
        and f"Kim made while you had it open: {theirs['message']}" in asked["message"]
    )
    event.act("undo", number=event.act(action, **of, **apart, **seen)["number"])
    assert event.act(action, **of, **apart, **seen)["number"]
    assert event.act(action, **of, **clashing, **seen, sure=True)["number"]


def test_a_players_result_is_for_one_game_and_is_safe_to_send_again(host, director):
    event = Event(director, 4, 3, "round-robin").pair()
    [[first, second], _] = (game["players"] for game in event.games())
    one, other = (event.hand_code(host.guest(), player) for player in (first, second))
    path = f"{event.path}/my-game"
    other.ask("POST", path, {"round": 1, "opponent": first, "score": 380, "against": 400})
    sent = {"round": 1, "opponent": second, "score": 400, "against": 380}
    answer, again = (one.ask("POST", path, sent) for _ in "12")
    assert answer == again and answer["round"] == 2 and len(event.history()) == 5
    assert answer["counted"].items() >= {"round": 1, "score": 400, "against": 380}.items()

    assert one.refused("POST", path, sent | {"round": 2})[0] == 409
    repeated = {"round": 2, "score": 400, "against": 380}
    assert "already has 400 to 380 in round 1" in one.ask("POST", path, repeated)["question"]
    assert one.ask("POST", path, repeated | {"sure": True})["game"]["claims"]
    assert not one.ask("DELETE", f"{path}/2")["game"]["claims"]
    assert one.refused("DELETE", f"{path}/1")[0] == 422


def test_the_room_is_not_moved_on_by_an_early_result_or_held_back_by_a_late_one(director):
    event = Event(director, 6, 5, "round-robin").pair()

    def enter(round, *boards):
        for game in (event.games(round)[board] for board in boards):
            event.act("score", round=round, player=game["players"][0], score=400, against=380)
        return director.ask("GET", f"{event.path}/pages/pairings")["sections"][0]["title"]

    assert enter(2, 0) == "Round 1"
    assert enter(1, 0, 1) == "Round 1"
    assert enter(2, 1) == "Round 2"


def test_an_assistant_under_the_directors_name_undoes_only_their_own_actions(host, director):
    event = Event(director, 4, 1).pair()
    double, namesake = (event.invite(host.guest(), director.name) for _ in "12")
    forfeit = event.act("forfeit", round=1, player=3)["number"]
    own = event.act("score", double, **SLIP)["number"]
    assert event.refused("undo", double, number=forfeit)[0] == 403
    assert event.refused("clear", double, round=1, player=3)[0] == 403
    assert event.refused("undo", namesake, number=own)[0] == 403
    seen = double.ask("GET", f"{event.path}/history")[:2]
    assert [(x["role"], x["yours"]) for x in seen] == [("assistant", True), ("director", False)]

    double.ask("POST", "/sign-in", {"name": host.member().name, "password": PASSWORD})
    undone = event.act("undo", double, number=own)
    assert undone["is_undo"] and not event.act("undo", double, number=undone["number"])["is_undo"]


def test_every_part_but_a_directors_ends_while_the_event_is_put_away(host, director):
    event = Event(director, 4, 1).pair()
    sam, ada = event.invite(host.guest(), "Sam"), event.hand_code(host.guest(), 2)
    link = director.ask("POST", f"{event.path}/staff", {"name": "Tam"})["code"]
    with sam.socket(event.id, "events") as socket, pytest.raises(ConnectionClosed) as closed:
        socket.recv(30)
        director.ask("PATCH", f"{event.path}/publicity", {"archived": True})
        for _ in range(3):
            socket.recv(30)
    assert closed.value.rcvd.code == 4404
    for visitor, method, path, body in [
        (sam, "POST", "actions", {"action": "score", **SLIP}),
        (sam, "GET", "desk", None),
        (sam, "POST", "codes", None),
        (ada, "GET", "my-game", None),
        (ada, "POST", "my-game", {"round": 1, "score": 400, "against": 380}),
        (host.guest(), "POST", "join", {"code": link}),
        (host.guest(), "POST", "join", {"code": event.code(3)}),
    ]:
        assert "put away" in visitor.refused(method, f"{event.path}/{path}", body)[1]
    director.ask("PATCH", f"{event.path}/publicity", {"archived": False})
    assert event.act("score", sam, **SLIP)["done"]


def test_someone_who_is_removed_keeps_no_second_pass_and_no_spare_link(host, director):
    event = Event(director, 2)
    kim = event.invite(event.invite(host.guest(), "Kim"), "Kim", "director")
    spare = kim.ask("POST", f"{event.path}/staff", {"name": "Spare", "role": "director"})
    director.ask("DELETE", f"{event.path}/passes/{kim.helper['id']}")
    assert kim.refused("GET", f"{event.path}/desk")[0] == 403
    assert kim.refused("POST", f"{event.path}/join", {"code": spare["code"]})[0] == 404
    [_, invited] = director.ask("GET", f"{event.path}/staff")
    host.guest().ask("POST", f"{event.path}/join", {"code": invited["code"]})


def test_an_assistant_cannot_see_the_players_codes(host, director):
    event = Event(director, 2)
    sam, code = event.invite(host.guest(), "Sam"), event.code(2)
    assert sam.refused("POST", f"{event.path}/codes")[0] == 403
    assert sam.get(f"{host.url}{event.path}/codes").status_code == 403
    director.ask("DELETE", f"{event.path}/passes/{sam.helper['id']}")
    assert event.code(2) == code


def test_codes_that_a_removed_director_saw_stop_working_and_players_carry_on(host, director):
    event = Event(director, 4, 1).pair()
    kim, lee = (event.invite(host.guest(), name, "director") for name in ("Kim", "Lee"))
    noted = {x["player"]: x["code"] for x in kim.ask("POST", f"{event.path}/codes")}
    first, second = event.games()[0]["players"]
    player = event.hand_code(host.guest(), first)
    event.hand_code(kim, second)
    director.ask("POST", f"{event.path}/boards", {"division": 1, "round": 1})
    game = event.games()[0]["table"]

    director.ask("DELETE", f"{event.path}/passes/{lee.helper['id']}")
    assert event.code(first) == noted[first]
    director.ask("DELETE", f"{event.path}/passes/{kim.helper['id']}")
    for code in noted.values():
        assert kim.refused("POST", f"{event.path}/join", {"code": code})[0] == 404
    assert [x.game(game)["you"] for x in (player, kim)] == [0, None]
    assert event.hand_code(host.guest(), second).game(game)["you"] == 1


def test_an_assistant_from_the_release_undoes_only_what_is_known_to_be_theirs(home, tmp_path):
    release, backup = DATA / "releases/0.1.0", tmp_path / "backup.zip"
    with zipfile.ZipFile(release / "backup.zip") as old, zipfile.ZipFile(backup, "w") as new:
        with closing(sqlite3.connect(old.extract("site.db", tmp_path))) as db, db:
            [(id, person)] = db.execute("SELECT event, person FROM passes WHERE player = 2")
            db.execute(
                "INSERT INTO passes (event, role, label, person) VALUES (?, 'assistant', ?, ?)",
                (id, "The Owner", person),
            )
            db.execute("UPDATE actions SET request = ? WHERE number = 5", (f"{person} 17-4",))
            db.execute("UPDATE actions SET request = ? WHERE number = 6", (f"{person}0 17-4",))
        for name in old.namelist():
            new.writestr(
                name, (tmp_path / name).read_bytes() if name == "site.db" else old.read(name)
            )
    ask("restore", backup)
    if url := serving.database_for(home):
        ask("move-site", url)
    with hosted(home) as host:
        token = json.loads((release / "expected.json").read_text("utf-8"))["token"]
        event = Event(host.stranger(token), id=id)
        assert [x["number"] for x in event.history() if x["yours"]] == [5]
        assert event.refused("undo", number=6)[0] == 403
        assert event.act("undo", number=5)["done"]
        with host.site.database.reading() as db:
            saw = db.execute(select(passes.c.role).where(passes.c.saw_codes)).scalars()
            assert sorted(saw) == ["assistant", "director"]


def test_a_roster_is_previewed_from_only_one_file(host):
    path = "/events/preview?kind=roster&name=a&name=b&size=2&size=2"
    shown = host.member().ask("POST", path, content=b"AlBo")
    assert shown["sheet"]["problem"] == "choose one file"


def test_importing_an_event_again_is_warned_of_before_and_after(host):
    director, sent = host.member(), {"content": (DATA / "events/a.t").read_bytes()}

    def warnings(visitor):
        shown = visitor.ask("POST", "/events/preview?kind=event&name=a.t", **sent)["sheet"]
        made = visitor.ask("POST", "/events/import?name=a.t", **sent)
        Event(visitor, id=made["id"]).act("settings", name="Renamed")
        return [x for x in shown["warnings"] + made["warnings"] if "already have" in x]

    assert warnings(director) == warnings(host.member()) == []
    before, after = warnings(director)
    assert before == after and "the same players and results: Renamed" in before
    own = Event(director, 4)
    whole = director.get(f"{own.path}/export/event").content
    assert "Spring Open" in director.ask("POST", "/events/import", content=whole)["warnings"][0]
