import json
from urllib.parse import unquote

import pytest
from serving import deal, eventually, hosted

GAME = "#player1 Zoë Zoë Ōta\n#player2 Bo Bo\n>Zoë: JOUSTAB 8D JOUST +40 40\n#note a 100% play\n"
GAME += ">Bo: ADEGOW? E7 W.OD +8 8\n"


def found(keeper, **wanted):
    return [game["id"] for game in keeper.ask("GET", "/library", params=wanted)["games"]]


def test_games_are_found_by_player_word_event_date_and_note(host):
    keeper = host.guest()
    game = keeper.upload(GAME.encode("utf-16"), event="Été Open", date="2012-08-15")
    other = keeper.upload(b">A: CAT 8G CAT +10 10\n")
    for search in ("ZOË", "wood joust", "éTÉ", "2012-08", "100%"):
        assert found(keeper, search=search) == [game]
    assert (found(keeper, search="c%t"), found(keeper, event="")) == ([], [other])
    keeper.ask("DELETE", f"/library/games/{game}")
    assert (found(keeper), keeper.refused("GET", f"/games/{game}/record")[0]) == ([other], 404)


def test_an_events_games_stay_together_in_the_order_of_their_rounds(host):
    keeper = host.guest()
    added = [("Open", "10"), ("", ""), ("Cup", "1"), ("Open", "1"), ("Open", "2"), ("", "")]
    games = [
        keeper.upload(f"{GAME}#note {n}\n".encode(), event=event, round=round)
        for n, (event, round) in enumerate(added)
    ]
    wanted = [games[n] for n in (5, 3, 4, 0, 2, 1)]
    assert found(keeper) == wanted
    assert [found(keeper, offset=n, count=1)[0] for n in range(6)] == wanted


def test_the_same_file_is_kept_once(host):
    keeper = host.guest()
    game = keeper.upload(GAME.encode())
    assert keeper.upload(GAME.encode(), event="Open") == game
    assert found(keeper, event="Open") == found(keeper) == [game]
    keeper.upload(GAME.encode(), word_list="open")
    assert keeper.ask("GET", f"/games/{game}/record")["about"]["word_list"] == "open"


@pytest.mark.parametrize(
    ("content", "status", "cause"),
    [
        (
            b">A: CAT 8G CAT +10 10\n>B: DOG 8G DOG +10 10\n",
            422,
            "final.gcg, line 2: G8 already holds C",
        ),
        (b"\x89PNG\x00\x01", 422, "not a game"),
        (b"", 422, "final.gcg"),
        (b">A: CAT - +0 0\n" * 4000, 422, "at most 3,000 lines"),
        (b"#" * 300_000, 413, "the 256 kB"),
    ],
    ids=["clash", "picture", "empty", "long", "large"],
)
def test_a_bad_file_is_refused_by_name_and_place(host, content, status, cause):
    refusal = host.guest().refused("POST", "/library/files?name=final.gcg", content=content)
    assert refusal[0] == status and cause in refusal[1]


def test_an_earlier_turn_is_corrected_and_the_totals_follow(host):
    keeper = host.guest()
    rows = [
        {"move": "joust", "score": 40, "note": "nice"},
        {"move": "E7 WORD", "rack": "wrd"},
        {"move": "8D JOUSTS"},
    ]
    game = keeper.ask("POST", "/library/sheets", {"players": ["Ann", "Bo"], "rows": rows})["game"][
        "id"
    ]
    keeper.ask("POST", f"/games/{game}/review", {"seconds": 0.05})
    eventually(lambda: keeper.ask("GET", f"/games/{game}/review")["status"] == "done")
    sheet = keeper.ask("GET", f"/library/sheets/{game}")
    sheet["rows"][0]["move"] = "8D jOUST"
    sides = keeper.ask("PUT", f"/library/sheets/{game}", sheet)["game"]["players"]
    assert [side["score"] for side in sides] == [8 + 5, 8]
    assert keeper.ask("GET", f"/games/{game}/record")["sheet"][0]["notes"] == ["nice"]
    assert keeper.ask("GET", f"/games/{game}/review")["status"] == "none"
    assert keeper.refused("PUT", f"/library/sheets/{game}", sheet)[0] == 409


def test_a_correction_that_breaks_a_later_turn_names_it_and_saves_nothing(host):
    keeper = host.guest()
    game = keeper.upload(GAME.encode())
    sheet = keeper.ask("GET", f"/library/sheets/{game}")
    sheet["rows"][0]["move"] = "8D JUST"
    assert keeper.ask("POST", f"/library/preview?game={game}", sheet)["problem"]["row"] == 1
    assert keeper.refused("PUT", f"/library/sheets/{game}", sheet)[1].startswith("row 2: ")
    assert "8D JOUST" in keeper.get(f"/games/{game}/gcg").text


def test_the_owner_adds_a_list_and_a_game_keeps_it_after_it_is_removed(home):
    with hosted(home) as host:
        owner, adding = host.owner(), "/settings/word-lists?file=../Club list.txt"
        status, cause = owner.refused("POST", adding, content=b"CAT\nJOTSU\nA1\n")
        assert (
            status == 422
            and "line 3" in cause
            and "Skip bad entries" in cause
            and str(home) not in cause
        )
        added = owner.ask("POST", f"{adding}&skip_bad=1&name=Club", content=b"CAT\nJOTSU\nA1\n")
        assert (added["word_list"]["words"], len(added["notes"])) == (2, 1)
        owner.ask("PUT", "/settings/default-word-list", {"name": "club"})
        deal("JOUSTAB")
        first, second, game = host.pair()
        owner.ask("DELETE", "/settings/word-lists/Club")
        first.move(game, "8D JOTSU")
        view = second.act(game, "challenge")
        assert (view["word_list"], view["sheet"][0]["ruling"]["acceptable"]) == ("Club", True)


def test_a_sheet_is_read_with_the_tiles_of_its_word_list(home):
    with hosted(home) as host:
        owner = host.owner()
        owner.ask(
            "POST", "/settings/word-lists?file=es.txt&tiles=spanish", content="AÑO\nAL\n".encode()
        )
        rows = [{"move": "8H AÑO", "rack": "A Ñ O L L"}]
        sheet = {"players": ["A", "B"], "word_list": "es", "rows": rows}
        game = owner.ask("POST", "/library/sheets", sheet)["game"]["id"]
        owner.ask("PUT", f"/library/sheets/{game}", owner.ask("GET", f"/library/sheets/{game}"))
        [line] = owner.ask("GET", f"/games/{game}/record")["sheet"]
        assert (line["points"], line["rack"]) == (20, list("ALLÑO"))


def test_pages_merge_played_and_kept_games_and_leave_out_live_and_cancelled_ones(host):
    keeper, shown = host.member(), []
    cancelled = host.pair(keeper, host.member(), rated=True)[2]
    host.pass_time(301)
    assert host.stranger().game(cancelled)["how"] == "cancelled"
    for number in range(3):
        shown.append(keeper.upload(f">A{number}: CAT 8G CAT +10 10\n".encode()))
        shown.append(host.pair(keeper)[2])
        keeper.act(shown[-1], "resign")
    live = host.pair(keeper)[2]
    pages = [found(keeper, offset=offset, count=2) for offset in (0, 2, 4, 6)]
    assert [game for page in pages for game in page] == shown[::-1]
    assert keeper.ask("GET", "/library")["total"] == 6
    assert keeper.ask("GET", "/library?search=cat")["total"] == 3
    assert [game["id"] for game in keeper.ask("GET", "/lobby")["your_games"]] == [live]


def test_every_game_of_a_file_is_added_once_unless_one_game_is_wanted(host):
    keeper = host.guest()
    second = {"position": "8G", "playedTiles": "CAT", "score": 10}
    woogles = {"players": [{"nickname": "cy"}, {"nickname": "di"}], "events": [second]}
    keeper.upload(json.dumps(woogles).encode())
    both = (GAME + GAME.replace("Bo", "Al")).encode()
    refusal = keeper.refused("POST", "/library/files?single=true", content=both)
    assert refusal[0] == 422 and "holds 2 games" in refusal[1]
    answers = [keeper.ask("POST", "/library/files", content=both) for _ in range(2)]
    assert [(one["games"], one["added"]) for one in answers] == [(2, 2), (2, 0)]
    assert (len(found(keeper)), len(found(keeper, search="cat"))) == (3, 1)


def test_a_file_that_was_misread_is_put_right_by_giving_its_encoding(host):
    keeper, content = host.guest(), GAME.replace("Zoë Ōta", "Łucja Żak").encode("cp1250")
    first = keeper.ask("POST", "/library/files?encoding=cp1252", content=content)
    assert "read as cp1252, so that line 1 has “#player1 Zoë £ucja ¯ak”" in first["notices"][0]
    again = keeper.ask("POST", "/library/files?encoding=cp1250", content=content)
    assert again["game"]["players"][0]["name"] == "Łucja Żak"
    assert found(keeper, search="łucja") == found(keeper) == [first["game"]["id"]]


def test_a_download_says_what_other_programs_will_not_get(host):
    keeper = host.guest()
    game = keeper.upload(f"{GAME}>Zoë: AB (time) -10 30\n".encode())
    usual = keeper.get(f"/games/{game}/gcg")
    assert "(challenge) +10 18" in usual.text
    assert "will show 40–18 for 30–8" in json.loads(unquote(usual.headers["X-Notes"]))[0]
    assert ">Zoë: AB (time) -10 30" in keeper.get(f"/games/{game}/gcg?as_scored=true").text


def test_what_is_no_game_is_left_out_of_a_file_with_a_notice(host):
    for scrap in ("#player1 x\n", "#player1 x X\n#player2 y Y\n"):
        kept = host.guest().ask("POST", "/library/files", content=(GAME + scrap).encode())
        assert kept["games"] == 1 and "no moves" in kept["notices"][0]


def test_a_doubt_about_the_encoding_is_flagged_for_scripts(host):
    keeper = host.guest()
    record = "#player1 a Łucja\n#player2 b Bo\n>a: AEINRST 8G SAT +6 6\n"

    def answer(content):
        return keeper.post("/library/files", content=content).json()

    assert not answer(record.encode())["encoding_in_doubt"]
    assert answer(record.encode("cp1250"))["encoding_in_doubt"]
    assert answer(b"#character-encoding UTF-8\n" + record.encode("cp1250"))["option"] == "encoding"
    assert answer(b"#character-encoding wrong\n" + record.encode())["option"] == "encoding"
    assert answer(record.replace("8G", "8Z").encode("cp1250"))["option"] == "encoding"
    assert "option" not in answer(record.replace("8G", "8Z").encode())


def test_the_library_names_a_game_whose_review_has_failed(host):
    keeper = host.guest()
    game = keeper.upload(b"#player1 A A\n#player2 B B\n" + b">A: Q - +0 0\n>B: Z - +0 0\n" * 101)
    assert keeper.ask("GET", "/library")["failed"] == []
    keeper.ask("POST", "/library/reviews", {})
    eventually(lambda: keeper.ask("GET", "/library")["failed"] == [game])
