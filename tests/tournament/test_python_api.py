"""The public `Tournament`, checked against the commands."""

import numpy as np
import pytest
from helpers import DATA, ask, written

from tilewright import AmbiguousError, IllegalError, InputError, MalformedError, Tournament

FIELD = "Quill, Ada 1800 ;\nMarsh, Bo 1700 ;\nTern, Cy 1600 ;\nFay, Di 1500 ;\nWren, Ed 0 ;\n"


@pytest.fixture
def event(tmp_path):
    made = Tournament.read(written(tmp_path, "a.t", FIELD))
    made.schedule(3)
    return made


def test_an_event_that_a_program_runs_is_ranked_and_rated_as_the_commands_do(event, tmp_path):
    for round in (1, 2, 3):
        games = event.pair("swiss")
        assert sorted(game.kind for game in games) == ["bye", "game", "game"]
        for first, second in (game.players for game in games if game.kind == "game"):
            event.score(first, np.int64(400 + round), second, 350 + len(first))
    event.write(file := tmp_path / "spring.event")
    table = ask("standings", file)["divisions"][0]["standings"]
    assert [vars(line) for line in event.standings()] == [
        {key: row[key] for key in ("rank", "name", "wins", "losses", "spread")} for row in table
    ]
    rated = {x["name"]: x["new"] for x in ask("rate", file, "--system", "nsa")["players"]}
    assert {x.name: x.new for x in event.ratings("nsa")} == rated
    assert sum(line.wins for line in event.standings(1)) == 3
    assert Tournament.read(file).games(3) == event.games(3)
    assert (tmp_path / "a.t").read_text() == FIELD


def test_a_mistake_is_refused_and_changes_nothing(event):
    first, second = event.pair("koth")[0].players
    event.score(first, 400, second, 300)
    before = event.games(1)
    with pytest.raises(IllegalError, match="give correct=True"):
        event.score(first, 410, second, 300, round=1)
    with pytest.raises(IllegalError, match="give sure=True"):
        event.score(first, 4100, second, 300, correct=True)
    with pytest.raises(MalformedError, match="whole number"):
        event.score(first, 400.5, second, 300, correct=True)
    for wrong in (
        lambda: event.score(first, 400, "Tern", 300, round=1, correct=True),
        lambda: event.score("Nobody", 400, second, 300),
        lambda: event.pair("swiss"),  # a result is missing
        lambda: event.pair("best"),
        lambda: event.standings(10**9),
        lambda: event.ratings("none"),
    ):
        with pytest.raises(InputError):
            wrong()
    assert event.games(1) == before and event.games(2) == []
    event.score(second, 300, first, 410, correct=True)
    assert event.games(1)[0].scores == (410, 300)


def test_with_several_divisions_one_must_be_named(tmp_path):
    text = f"#division A\n{(DATA / 'events/a.t').read_text()}#division B\nLee 1 ;\nMo 2 ;\n"
    event = Tournament.read(written(tmp_path, "both.t", text))
    assert event.divisions == ("A", "B")
    assert [line.name for line in event.standings(division="b")] == ["Mo", "Lee"]
    with pytest.raises(AmbiguousError):
        event.standings()


def test_settings_are_changed_and_checked_as_in_the_terminal(event):
    event.set(session_breaks=[2], bye_order="highest", gibson=False)
    event.set(division="A", bye_spread=75)
    assert (event.settings()["session_breaks"], event.settings()["bye_spread"]) == ((2,), 50)
    assert event.settings(division="A")["bye_spread"] == 75
    bye = event.pair("koth", repeats=0)[-1]
    assert (bye.players, bye.scores) == (("Quill, Ada",), (75,))
    event.score(2, 400, 3, 300)
    assert event.pair("koth", lag=1)[-1].players == ("Marsh, Bo",)
    for wrong in ({"bye_order": "top"}, {"bye_spread": 1.5}, {"bye_sprad": 1}, {"gibson": 2}):
        with pytest.raises(InputError, match=r"bye-|gibson"):
            event.set(**wrong)
    for call in (event.schedule, event.games, event.standings):
        with pytest.raises(MalformedError, match="is a whole number"):
            call("3")


def test_teams_are_ranked_by_their_records_or_by_their_matches(tmp_path):
    games = ("3; 400", "4; 300", "1; 390", "2; 350")
    lines = (f"{'ABCD'[n]}x 1500 {x}; team {'NNSS'[n]}\n" for n, x in enumerate(games))
    event = Tournament.read(written(tmp_path, "a.t", "".join(lines)))
    assert [(x.name, x.wins, x.spread) for x in event.team_standings()] == [
        ("S", 1, 40),
        ("N", 1, -40),
    ]
    event.set(team_matches=True)
    assert [(x.name, x.wins, x.losses) for x in event.team_standings()] == [
        ("S", 1, 0),
        ("N", 0, 1),
    ]
