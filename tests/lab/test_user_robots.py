import os
import shlex
import subprocess
import sys

import pytest
from helpers import COMMAND, run, written

from tilewright import Game, InputError, Position, match
from tilewright.lab import program_robot


def side(*arguments):
    return "run:" + (shlex.join if os.name == "posix" else subprocess.list2cmdline)(arguments)


def program(folder, body):
    code = f"import sys, time\nfor line in sys.stdin:\n    {body}\n    sys.stdout.flush()\n"
    return side(sys.executable, str(written(folder, "bot.py", code)))


def test_tilewright_itself_can_be_the_outside_program(engine, monkeypatch):
    monkeypatch.setattr(program_robot, "START_UP_SECONDS", 60)
    played = match(side(*COMMAND, "best", "-"), "static", 2, engines=(engine, engine), seed=1)
    assert (played.win_rate, played.forfeits) == (0.5, (0, 0))
    assert played.mean_scores[0] == played.mean_scores[1] > 300


def test_it_is_sent_only_its_own_rack(engine, tmp_path):
    log = tmp_path / "log"
    passer = program(tmp_path, f"open({str(log)!r}, 'a').write(line); print('{{\"move\": \"-\"}}')")
    played = match(passer, "static", 2, engines=(engine, engine), seed=1, seconds=60)
    positions = [Position.from_cgp(line) for line in log.read_text().splitlines()]
    assert (played.win_rate, played.forfeits) == (0, (0, 0)) and len(positions) > 20
    assert {tuple(map(len, position.racks)) for position in positions} == {(7, 0)}
    assert any(position._clues.play for position in positions)
    assert all(" lex " in line for line in log.read_text().splitlines())


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("time.sleep(600)", "did not answer"),
        ("sys.stdout.write('x' * 10**8)", "more than 10,000 bytes"),
        ("print('8H CAT')", "not a line like"),
        ("print('[' * 5000)", "not a line like"),
        ('print(\'{"move": "-"}\'); sys.exit()', "ended without an answer"),
        ('print(\'{"move": "A1 QQQQQQQQ"}\')', "illegal move"),
        ('print(\'{"move": "-ZZ"}\')', "illegal move"),
    ],
)
def test_a_bad_answer_forfeits_the_game(engine, tmp_path, caplog, monkeypatch, body, cause):
    monkeypatch.setattr(program_robot, "START_UP_SECONDS", 0 if "sleep" in body else 60)
    played = match(
        "static", program(tmp_path, body), 2, engines=(engine, engine), seconds=0, seed=1
    )
    assert (played.win_rate, played.forfeits) == (1, (0, 2)) and cause in caplog.text


@pytest.mark.parametrize(
    ("body", "cause"),
    [("sys.exit(1)", "keeps ending without an answer"), ("print('hello')", "forfeited every game")],
)
def test_a_program_that_never_plays_fails_the_command(engine, tmp_path, body, cause):
    done = run("match", program(tmp_path, body), "static", "--games", 2, "--json")
    assert done.returncode == 2 and cause in done.stderr and "win_rate" not in done.stdout


def test_a_phony_forfeits_the_game(engine, tmp_path, caplog):
    body = "print('{\"move\": \"8H %s\"}' % line.split()[1][:7].replace('?', 'q'))"
    played = match(program(tmp_path, body), "static", 2, engines=(engine, engine), seed=1)
    assert played.forfeits == (2, 0) and "played a phony" in caplog.text


@pytest.mark.parametrize("name", ["run:", "run:no-such-program-anywhere", 'run:"open'])
def test_a_command_that_cannot_start_is_bad_input(engine, name):
    with pytest.raises(InputError):
        match(name, "static", 2, engines=(engine, engine))


def test_a_function_plays_as_the_level_that_it_copies(engine):
    copied = match(engine.best, "static", 6, engines=(engine, engine), seed=1)
    assert (copied.win_rate, copied.forfeits) == (0.5, (0, 0))
    assert copied.mean_scores[0] == copied.mean_scores[1] > 300


def test_a_function_forfeits_by_a_bad_move_and_its_own_errors_are_raised(engine, caplog):
    def forgetful(position):
        engine.best(position)

    assert match("static", forgetful, 2, engines=(engine, engine)).forfeits == (0, 2)
    assert "forgetful forfeits a game. It returned" in caplog.text
    with pytest.raises(ZeroDivisionError):
        match(lambda _: 1 / 0, "static", 2, engines=(engine, engine))


def test_the_record_of_a_forfeit_says_why(tmp_path):
    match(lambda _: "1A AT", "static", 2, seed=1, records=tmp_path / "games")
    first, second = (tmp_path / "games").iterdir()
    for file in (first, second):
        assert "forfeits. It made an illegal move: " in file.read_text()
        game = Game.read(file)
        assert game.winners == (game.players.index("static"),) and not game.warnings


def test_a_match_keeps_each_game_for_review(engine, tmp_path):
    result = match(engine.best, "greedy", 4, records=tmp_path / "games", seed=1)
    games = [Game.read(file) for file in sorted((tmp_path / "games").iterdir())]
    assert [game.players[0] for game in games] == ["best", "greedy"] * 2
    own = [game.scores[game.players.index("best")] for game in games]
    assert sum(own) / 4 == result.mean_scores[0] and not any(game.warnings for game in games)
    with pytest.raises(InputError, match="another match"):
        match(engine.best, "greedy", 2, records=tmp_path / "games")
