from serving import deal, eventually, hosted

from tilewright.site.core.engine_pool.pool import EnginePool
from tilewright.site.core.uptime import Uptime


def minutes_left(view):
    return [round(player["clock"] / 60_000) for player in view["players"]]


def wait_at_the_table(host, player, game, minutes):
    for _ in range(minutes):
        player.game(game)
        host.pass_time(60)


def test_only_the_player_on_turn_is_charged_and_gets_the_increment(host):
    first, second, game = host.pair(minutes=10, increment=60)
    wait_at_the_table(host, first, game, 3)
    assert minutes_left(second.game(game)) == [7, 10]
    assert minutes_left(first.move(game, "-")) == [8, 10]


def test_the_flag_falls_by_itself_and_overtime_is_capped(host):
    first, second, game = host.pair(minutes=1, overtime_limit=1)
    first.game(game)
    host.pass_time(3600)
    view = second.game(game)
    assert (view["how"], view["winners"], view["players"][0]["score"]) == ("out-of-time", [1], -10)


def test_a_move_that_comes_too_late_is_not_made(tmp_path):
    with hosted(tmp_path) as host:
        host.site.scheduler.stop()
        first, _, game = host.pair(minutes=1, overtime_limit=0)
        host.wind_on(61)
        late = {"action": "move", "move": "-"}
        assert first.refused("POST", f"/games/{game}/actions", late) == (
            409,
            "the time ran out first",
        )
        assert first.game(game)["sheet"] == []


def test_a_pause_needs_both_and_outlasts_a_reload_and_a_restart(tmp_path):
    with hosted(tmp_path) as host:
        first, second, game = host.pair()
        assert first.act(game, "pause")["clock_runs"]
        assert second.act(game, "pause")["paused"]
    with hosted(tmp_path) as host:
        first.base_url = f"{host.url}/api"
        host.pass_time(3600)
        view = first.game(game)
        assert (view["paused"], view["clock_runs"], minutes_left(view)) == (True, False, [25, 25])
        assert (
            first.refused("POST", f"/games/{game}/actions", {"action": "move", "move": "-"})[0]
            == 409
        )
        assert minutes_left(first.act(game, "resume")) == [25, 25]


def test_a_restart_keeps_the_time_that_was_used_and_a_gap_costs_nothing(tmp_path):
    with hosted(tmp_path) as host:
        first, _, game = host.pair()
        wait_at_the_table(host, first, game, 2)
    with hosted(tmp_path) as host:
        assert minutes_left(host.stranger().game(game)) == [23, 25]
        asleep = iter([0, 8 * 3600])
        uptime = Uptime(host.site.database, lambda: next(asleep))
        assert uptime.now() - uptime.started == 3000


def test_whoever_leaves_a_timed_game_loses_it_but_not_one_who_sits_and_thinks(host):
    first, second, game = host.pair()
    wait_at_the_table(host, first, game, 8)
    assert second.game(game)["live"]
    host.pass_time(120)
    assert 0 < second.game(game)["ends_in"] <= 120_000
    host.pass_time(121)
    view = second.game(game)
    assert (view["how"], view["winners"]) == ("abandoned", [1])


def test_a_game_that_one_side_never_came_to_is_not_rated(host):
    _, _, game = host.pair(host.member(), host.member(), rated=True)
    host.pass_time(301)
    view = host.stranger().game(game)
    assert (view["how"], view["winners"], view["players"][0]["rating_change"]) == (
        "cancelled",
        [],
        None,
    )


def test_a_game_with_no_clock_ends_after_three_idle_days(host):
    guest = host.guest()
    game = guest.ask("POST", "/games", {"level": "static", "terms": {"minutes": 0, "first": "me"}})[
        "id"
    ]
    host.pass_time(2 * 86_400)
    assert guest.game(game)["live"]
    host.pass_time(86_401)
    assert guest.game(game)["how"] == "abandoned"


def test_going_out_stops_the_clock_and_is_accepted_in_the_end(host):
    players = host.pair()
    game, view = players[2], players[0].game(players[2])
    while view["live"] and not view["awaiting_acceptance"]:
        view = players[view["on_turn"]].move(game)
    if not view["live"]:  # both were stuck, as happens once in a few hundred games
        return test_going_out_stops_the_clock_and_is_accepted_in_the_end(host)
    assert not view["clock_runs"]
    host.pass_time(121)
    assert players[0].game(game)["how"] == "went-out"
    return None


def test_a_robots_wait_for_the_engine_costs_it_no_time(host, monkeypatch):
    deal("JOUSTAB")
    guest, held = host.guest(), []
    terms = {"first": "me", "minutes": 2, "overtime_limit": 0}
    game = guest.ask("POST", "/games", {"level": "static", "terms": terms})["id"]
    monkeypatch.setattr(host.site.pool, "submit", held.append)
    guest.move(game, "8D JOUST")
    host.pass_time(600)
    EnginePool.submit(host.site.pool, eventually(lambda: held)[0])
    view = guest.wait_for_turn(game)
    assert (view["live"], minutes_left(view)) == (True, [2, 2])
