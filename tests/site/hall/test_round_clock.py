"""The round clock's rules, and its API."""

import time
from concurrent.futures import ThreadPoolExecutor

from events import Event
from serving import hosted

from tilewright.site.hall.round_clock import RoundClock


def test_a_round_is_started_paused_adjusted_and_started_again_when_it_is_over():
    running = RoundClock(minutes=10).start(1000)
    assert running.seconds_left(1100) == 500 and running.start(1100) == running
    paused = running.pause(1100)
    assert paused.seconds_left(5000) == 500 and paused.pause(5000) == paused
    resumed = paused.adjust(60, 5000).start(6000).adjust(-10, 6050)
    assert [resumed.seconds_left(now) for now in (6050, 6550, 9000)] == [500, 0, 0]
    assert resumed.adjust(60, 9000).seconds_left(9000) == 60
    assert paused.adjust(-900, 5000).seconds_left(5000) == 0
    assert resumed.start(9000).seconds_left(9000) == resumed.reset().seconds_left(9999) == 600


def test_a_countdown_cannot_be_paused_and_gives_way_to_a_whole_round():
    lunch = RoundClock(minutes=10).count_down(3600, "Lunch", 1000)
    assert lunch.pause(2000).seconds_left(3000) == 1600
    assert lunch.start(2000) == RoundClock("round", 10, "", 2600, 600)
    assert lunch.hide().adjust(60, 2000).pause(2000) == RoundClock(minutes=10)


def test_the_clock_starts_once_and_runs_on_through_a_restart(tmp_path):
    with hosted(tmp_path) as host:
        event = Event(host.member())
        director, path = event.director, f"{event.path}/clock"
        assert director.ask("GET", path)["kind"] == "hidden"
        director.ask("POST", path, {"action": "set", "minutes": 25})
        revision, before = director.ask("GET", event.path)["revision"], time.time()
        with ThreadPoolExecutor() as devices:
            list(devices.map(lambda _: director.ask("POST", path, {"action": "start"}), "abc"))
        started = time.time()
        assert director.ask("GET", event.path)["revision"] == revision + 1
    with hosted(tmp_path) as host:
        asked = time.time()
        clock = host.stranger().ask("GET", path)
        assert clock["running"] and clock["minutes"] == 25
        assert asked - started <= 1500 - clock["seconds_left"] <= time.time() - before


def test_only_a_director_sets_the_clock_and_only_to_a_possible_time(host):
    event = Event(host.member())
    path, assistant = f"{event.path}/clock", event.invite(host.guest(), "Sam")
    assert assistant.refused("POST", path, {"action": "start"})[0] == 403
    for command, field in (
        ({"action": "set", "minutes": 0}, "minutes"),
        ({"action": "count-down", "seconds": 90_000}, "seconds"),
        ({"action": "count-down", "seconds": 60, "message": "x" * 61}, "message"),
    ):
        assert field in event.director.refused("POST", path, command)[1]
    assert assistant.ask("GET", path)["kind"] == "hidden"
