import pytest
from events import Event
from live_boards import LiveBoard, played_game, row
from websockets.exceptions import ConnectionClosed

from tilewright import Game
from tilewright.site.live_boards.entry import LiveEntry


@pytest.fixture
def board(host):
    return LiveBoard(host)


def racks(view):
    return [None if x["rack"] is None else "".join(x["rack"]) for x in view["players"]]


def scores(view):
    return [player["score"] for player in view["players"]]


def test_viewers_get_each_move_at_once_and_only_commentators_get_racks(board):
    with board.watching(board=1) as public, board.watching(board.commentator) as commentary:
        assert public()["state"] == commentary()["state"] == "waiting"
        board.add("8D JOUST", "JOUSTAB")
        seen = public()
        assert (seen["state"], scores(seen), racks(seen)) == ("playing", [40, 0], [None, None])
        assert seen["last_play"]["text"] == "8D JOUST" and len(seen["unseen"]) == 95
        assert racks(commentary()) == ["AB", ""]
        board.add(rack="AEINRST")
        advised = board.advised_view()
        assert advised["best_moves"][0]["score"] > 50 and len(advised["unseen"]) == 88
        assert sum(player["win"] for player in advised["players"]) == pytest.approx(1)
        board.save([board.rows[0], row("-AEI", "AEINRST")])
        # The rack and the advice sent the public nothing, so its next view has the exchange.
        assert [line["text"] for line in public()["sheet"]] == ["8D JOUST", "exchange 3"]
    assert board.moves(board.commentator)[1] == "exchange AEI"


def test_only_commentators_learn_what_the_last_player_could_have_played(board):
    board.add("8G JOT", "JOUSTAB")
    assert board.advised_view()["last_best_moves"][0]["score"] > 20
    assert board.view()["last_best_moves"] == []
    for unjudged in (row("pass", "AEINRST"), row("H7 C(O)T")):
        board.save([board.rows[0], unjudged])
        assert board.advised_view()["last_best_moves"] == []


def test_the_editors_messages_name_the_players(board):
    body = board.body([row("--")], first=board.players[1])
    read = board.anyone.ask("POST", f"{board.sheet_path}/preview?key={board.annotator}", body)
    assert read["problem"]["message"].startswith(board.view()["players"][1]["name"])


def test_a_sheet_may_have_unknown_racks_challenges_misscores_and_corrections(board):
    board.save([row("8D JOUST", score=42), row("8D JOUSTZ"), row("--"), row("E7 COT"), row("+5")])
    assert [line["total"] for line in board.view()["sheet"]] == [42, 22, 0, 47, 52]
    assert board.advised_view()["best_moves"] == []
    board.save([row("8D JOUST"), *board.rows[1:]])
    assert scores(board.view()) == [50, 0]
    board.save(board.rows, first=board.players[1])
    assert [player["id"] for player in board.view()["players"]] == board.players[::-1]


def test_viewers_see_no_guess_and_keep_the_game_while_an_earlier_row_is_wrong(board):
    board.add("cat", score=10)
    assert board.moves() == []
    status, cause = board.anyone.refused(
        "POST", f"{board.sheet_path}/ending?key={board.annotator}", {"version": 1}
    )
    assert (status, cause) == (422, "row 1: where did CAT go?")
    board.save([row("8G CAT"), row("8G CATS")])
    board.save([row("8Z CAT"), row("8G CATS")])
    assert board.moves() == ["8G CAT", "8G (CAT)S"]
    stored = board.anyone.ask("GET", f"{board.sheet_path}?key={board.annotator}")
    assert stored["rows"][0]["move"] == "8Z CAT"


def test_a_rack_that_is_typed_as_a_move_is_never_shown_and_earlier_words_stay(board):
    rows, _ = played_game()
    for count, turn in enumerate(rows):
        if len(turn["rack"]) == 7 and count % 3 == 0:
            board.save([*rows[:count], row(turn["rack"].replace("?", "E"))])
            assert len(board.moves()) == count
    # Only the second word says where the first went, and the third is in doubt.
    board.save([])
    board.save([row("windy", score=32), row("7C GALE", score=16), row("at")])
    assert board.moves() == ["8D WINDY", "7C GALE"]


def test_a_repeat_is_harmless_and_a_second_device_overwrites_nothing(board):
    stale = board.body([row("8G CAT")])
    board.add("8G CAT")
    path = f"{board.sheet_path}?key={board.annotator}"
    assert board.anyone.ask("PUT", path, stale)["version"] == 1
    assert board.anyone.refused("PUT", path, stale | {"rows": [row("8G DOG")]})[0] == 409
    assert board.anyone.refused("PUT", path, board.body([], first=99))[0] == 422
    assert board.moves() == ["8G CAT"]


def test_with_a_delay_each_move_and_its_racks_come_when_it_has_passed(board):
    board.set_up(delay=600)
    board.add("8D JOUST", "JOUSTAB")
    board.pass_time(400)
    board.add("E7 COT", "CTZ")
    assert board.moves() == [] and len(board.moves(board.commentator)) == 2
    with board.watching() as public:
        assert public()["delay"] == 600
        board.pass_time(201)
        assert racks(seen := public()) == ["AB", ""] and len(seen["sheet"]) == 1
    board.set_up(delay=0)
    assert len(board.moves()) == 2 and racks(board.view()) == [None, None]
    # What was shown stays shown, but a new delay opens no rack before its time.
    board.set_up(delay=300)
    assert len(board.moves()) == 2 and racks(board.view()) == [None, None]
    board.pass_time(100)
    assert racks(board.view()) == ["AB", "Z"]


def test_a_finished_game_is_offered_to_the_desk_and_stays_to_replay(board):
    (rows, final), event = played_game(), board.event
    board.set_up(delay=600)
    board.save(rows, first=board.players[1])
    assert board.anyone.refused("GET", f"{board.path}/boards/1/gcg")[0] == 403
    assert board.moves() == [] and event.rows("games")[0][2] == "Watch"
    assert board.end()["game"]["result"] == final[::-1]
    view = board.view()
    assert scores(view) == final and all(x["rack"] for x in view["sheet"] if x["turn"])
    assert event.games()[0]["scores"] == [] and event.rows("games")[0][2] == "Replay"
    page = board.anyone.get(f"{board.host.url}{event.path}/game-{board.id}", follow_redirects=True)
    assert page.status_code == 200 and page.url.path == f"{board.path}/{board.id}"
    file = board.host.site.folder / "downloaded.gcg"
    file.write_bytes(board.anyone.get(f"{board.path}/boards/1/gcg").content)
    game = Game.read(file)
    assert list(game.scores) == final and game.players[0] == view["players"][0]["name"]

    board.save([row(rows[0]["move"], score=1000), *rows[1:]], first=board.players[1])
    assert board.anyone.ask("GET", board.path)["games"][0]["result"][1] > 1000
    board.set_up(delay=0)
    board.end(is_over=False)
    assert racks(board.view()) == [None, None]
    assert board.anyone.ask("GET", board.path)["games"][0]["result"] is None


def test_a_game_that_its_annotator_left_ends_only_once_the_desk_has_its_result(board):
    board.add("8D JOUST", "JOUSTAB")
    end_abandoned = board.host.site[LiveEntry].end_abandoned
    board.host.wind_on(601)
    end_abandoned()
    assert board.view()["state"] == "playing"
    board.add("E7 COT")
    board.event.act("score", round=1, player=board.players[0], score=400, against=350)
    end_abandoned()
    assert board.view()["state"] == "playing"
    board.host.wind_on(601)
    end_abandoned()
    assert (board.view()["state"], racks(board.view())) == ("over", ["AB", ""])


def test_a_boards_number_follows_it_from_round_to_round(board):
    event = board.event
    board.add("8D JOUST")
    for game in event.games():
        event.act("score", round=1, player=game["players"][0], score=400, against=350)
    event.pair(2)
    later = LiveBoard(board.host, event, round=2)
    with board.watching(board=1) as stream:
        assert stream()["round"] == 1
        later.add("8G CAT")
        seen = stream()
    assert (seen["id"], [x["wins"] for x in seen["players"]]) == (later.id, [1, 1])
    assert board.view(board=2)["state"] == "waiting" and board.moves() == ["8D JOUST"]
    top = board.anyone.ask("GET", f"{board.path}/boards/1/standings?count=3")
    assert [(x["rank"], x["spread"]) for x in top["standings"]] == [(1, 50), (1, 50), (3, -50)]
    for address in ("3", "0", "1-1-1", "9-1-2", "x"):
        assert board.anyone.refused("GET", f"{board.path}/boards/{address}")[0] == 404


def test_a_board_belongs_to_its_pairing_and_comes_back_with_it(board):
    event = board.event
    board.add("8D JOUST")
    event.act("change-player", player=board.players[0], name="<b>New</b> Name")
    assert board.view()["players"][0]["name"] == "<b>New</b> Name"
    unpaired = event.act("unpair", division=1, round=1, sure=True)
    assert board.anyone.ask("GET", board.path)["games"] == []
    assert board.anyone.refused("GET", f"{board.path}/boards/{board.id}")[0] == 404
    event.act("undo", number=unpaired["number"])
    assert board.moves() == ["8D JOUST"]
    board.director.ask("DELETE", board.sheet_path)
    assert board.view()["state"] == "waiting" and board.moves(board.commentator) == []
    assert board.anyone.ask("GET", board.path)["games"] == []


def test_only_the_links_open_racks_and_only_a_director_has_the_links(board):
    host, event = board.host, board.event
    board.add("8D JOUST", "JOUSTAB")
    assistant = event.invite(host.guest(), "An assistant")
    for method, path in (("POST", "setup"), ("PATCH", "setup"), ("POST", "setup/keys")):
        assert assistant.refused(method, f"{board.path}/{path}", {})[0] == 403
    assert assistant.refused("DELETE", board.sheet_path)[0] == 403
    assert assistant.get(f"{host.url}{board.path}/links/annotator").status_code == 403
    assert racks(board.director.ask("GET", f"{board.path}/boards/1")) == [None, None]
    elsewhere = LiveBoard(host)
    for key in ("", board.commentator, elsewhere.annotator, "é"):
        assert board.anyone.refused("GET", f"{board.sheet_path}?key={key}")[0] == 403
        for method, path, body in (
            ("PUT", "", board.body([])),
            ("POST", "/preview", board.body([])),
            ("POST", "/ending", {"version": 1}),
        ):
            assert (
                board.anyone.refused(method, f"{board.sheet_path}{path}?key={key}", body)[0] == 403
            )


@pytest.mark.parametrize("how", ["replaced", "director removed", "put away"])
def test_an_open_link_is_closed_at_once(board, how):
    colleague = board.event.invite(board.host.guest(), "A colleague", "director")
    with board.watching(board.commentator) as commentary:
        commentary()
        if how == "replaced":
            board.director.ask("POST", f"{board.path}/setup/keys")
        elif how == "director removed":
            board.director.ask("DELETE", f"{board.event.path}/passes/{colleague.helper['id']}")
        else:
            board.director.ask("PATCH", f"{board.event.path}/publicity", {"archived": True})
        with pytest.raises(ConnectionClosed) as closed:
            commentary()
    assert closed.value.rcvd.code == (4404 if how == "put away" else 4403)


def test_the_rules_decide_the_final_scores_and_bad_settings_are_refused(board):
    rows, final = played_game()
    board.save(rows)
    assert board.set_up(rule_set="uk") == board.set_up()
    board.save(rows)
    first, second = board.end()["game"]["result"]
    assert first - second == final[0] - final[1] and first + second < sum(final)
    for settings in ({"rule_set": "../none"}, {"delay": -1}, {"delay": 3601}):
        assert board.director.refused("PATCH", f"{board.path}/setup", settings)[0] in (404, 422)


def test_the_last_play_has_its_definition_and_the_endgame_is_solved(host):
    event = Event(host.member(), 4, 1).pair()
    board, (rows, _) = LiveBoard(host, event), played_game()
    board.save([*rows[:-1], row(rack=rows[-1]["rack"])])
    view = board.advised_view()
    assert view["bag"] == 0 and view["best_moves"][0]["proven"]
    words = b"CAT\ta small furred animal\nCATS\tmore than one\nAT\tin the place of\n"
    host.owner().ask(
        "POST", "/settings/word-lists", content=words, params={"name": "Pets", "file": "p.txt"}
    )
    event.act("settings", word_list="Pets")
    board.save([row("8G CAT")])
    assert board.view()["last_play"]["words"] == [
        {"word": "CAT", "definition": "a small furred animal", "phony": None}
    ]
    board.add("8G CATZ")
    assert board.view(board.commentator)["last_play"]["words"][0]["phony"]
