"""The library finds a game by what it shows of it, and keeps each game once."""

from serving import PASSWORD

MOVES = ">a: AEINRST 8G SAT +6 6\n>b: DEGOUVW H7 W.G +7 7\n"


def record(first, second="Bo", more=""):
    return f"#player1 a {first}\n#player2 b {second}\n{MOVES}{more}".encode()


def found(visitor, search):
    page = visitor.ask("GET", "/library", params={"search": search})
    assert page["total"] == len(page["games"])
    return {game["id"] for game in page["games"]}


def test_a_guests_games_are_found_by_the_name_of_their_account(host):
    member = host.member("Ines Okoro-Vane")
    for path, name in (("/accounts", "Zoë Müller"), ("/sign-in", member.name)):
        guest, opponent, game = host.pair()
        guest.move(game)
        opponent.move(game)
        guest.act(game, "resign")
        assert found(opponent, guest.name) == {game}
        guest.ask("POST", path, {"name": name, "password": PASSWORD})
        assert found(guest, name) == found(opponent, name.upper()) == {game}
    assert found(member, "okoro vane") == {game}


def test_names_are_found_without_their_accents_or_punctuation(host):
    keeper = host.guest()
    zoe, sean = (keeper.upload(record(name)) for name in ("Zoë Müller", "Seán O’Neil"))
    assert found(keeper, "muller, zoe") == found(keeper, "ZOË sat") == {zoe}
    assert found(keeper, "oneil") == found(keeper, "o'neil") == {sean}
    assert found(keeper, "zoe oneil") == found(keeper, "%") == set()


def test_a_date_is_found_as_it_is_printed(host):
    keeper = host.guest()
    fifth = keeper.upload(record("Ann"), date="2031-03-05")
    later = keeper.upload(record("May"), date="2031-03-15")
    for typed in ("Mar 5, 2031", "5 Mar 2031", "5th March", "ann march 5", "2031-03-05"):
        assert found(keeper, typed) == {fifth}, typed
    assert found(keeper, "March 2031") == {fifth, later}
    assert found(keeper, "may") == found(keeper, "may mar 15") == {later}
    assert found(keeper, "Mar 5, 2032") == set()


def test_a_game_is_kept_once_whichever_file_it_comes_in(host):
    keeper = host.guest()
    alone = keeper.upload(record("Ann"))
    several = record("Ann") + record("Cy") + record("Ann", more="#note mine\n")
    kept = keeper.ask("POST", "/library/files", content=several)
    assert (kept["added"], kept["every"][0]["id"]) == (2, alone)
    assert keeper.upload(record("Cy").replace(b"\n", b"\r\n")) == kept["every"][1]["id"]


def test_a_score_sheet_of_an_unknown_list_is_not_placed_by_the_sites_own(host):
    keeper, rows = host.guest(), [{"move": "8G ZAP"}, {"move": "ear", "score": 11}]

    def problem(word_list):
        sheet = {"players": ["Ann", "Bo"], "word_list": word_list, "rows": rows}
        return keeper.ask("POST", "/library/preview", sheet)["problem"]

    assert problem("open") is None  # since 7H EAR would form EA and AP
    for name in ("", "CSW21"):
        assert [x["move"] for x in problem(name)["choices"]] == ["9H EAR", "7H EAR"]
