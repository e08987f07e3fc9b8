from serving import deal, play_out

HOUR, DAY = 3600, 86_400


def hours_left(view):
    return [
        round(x / 3_600_000) for x in (view["allowance"], *(p["clock"] for p in view["players"]))
    ]


def test_each_move_has_its_days_and_only_more_than_that_comes_from_the_bank(host):
    first, second, game = host.pair(days=2, bank=3)
    host.pass_time(DAY)
    assert hours_left(second.game(game)) == [24, 72, 72]
    assert hours_left(first.move(game, "-")) == [48, 72, 72]
    host.pass_time(3 * DAY)
    assert hours_left(second.move(game, "-")) == [48, 72, 48]
    host.pass_time(5 * DAY - HOUR)
    view = second.game(game)
    assert view["live"] and not view["players"][0]["away"]
    host.pass_time(2 * HOUR)
    view = second.game(game)
    assert (view["how"], view["winners"], view["players"][0]["score"]) == ("out-of-time", [1], 0)


def test_a_failed_challenge_from_inside_the_bank_leaves_the_turn_and_the_true_bank(host):
    deal("JOUSTAB")
    first, second, game = host.pair(days=1, bank=2, challenge="5-once")
    first.move(game, "8D JOUST")
    host.pass_time(DAY + 6 * HOUR)
    view = second.act(game, "challenge")
    assert (view["live"], view["on_turn"], hours_left(view)) == (True, 1, [0, 48, 42])
    host.pass_time(2 * HOUR)
    assert hours_left(second.move(game, "-")) == [24, 48, 40]


def test_the_games_that_await_you_come_first_and_words_stay_open(host):
    me = host.member()
    waiting = host.pair(second=me, days=1)[2]
    later, sooner = (host.pair(me, days=days)[2] for days in (7, 3))
    listed = me.ask("GET", "/lobby")["your_games"]
    assert [one["id"] for one in listed] == [sooner, later, waiting]
    assert [any(x["you"] and x["on_turn"] for x in one["players"]) for one in listed] == [1, 1, 0]
    assert round(listed[0]["ends_in"] / 1000 / DAY) == 3
    assert me.ask("GET", "/words/about/QI")


def test_without_mail_it_is_played_on_the_site_to_its_end(host):
    first, second, game = host.pair(host.member(), days=3, bank=0)
    assert "sends no mail" in first.refused("PUT", "/mail", {"address": "a@b.example"})[1]
    assert play_out(game, first, second)["how"] in ("went-out", "scoreless")
    assert "goes with days" in first.refused("POST", "/seeks", {"terms": {"bank": 2}})[1]
