import json
import shlex
import subprocess
import sys

import pytest
import typer
from helpers import CAT, COMMAND, EMPTY, ask, run, running, written

from tilewright import Leaves, Position, Rules
from tilewright.cli.main import _app

POSITION = f"{CAT} ?DEGOUW/ 0/10 0"
RECORD = "#player1 ann Ann Lee\n#player2 bo Bo\n>ann: ACT 8G CAT +10 10\n>bo: ?DEGOUW H7 W.g +9 9\n"
COMMANDS = [
    "serve",
    "backup",
    "restore",
    "play",
    "moves",
    "best",
    "sim",
    "pre-endgame",
    "endgame",
    "review",
    "judge",
    "replay",
    "diagram",
    "selfplay",
    "match",
    "train",
    "rules",
]
COMMANDS += ["event", "standings", "pair", "rate", "ratings", "fairness", "words", "study", "club"]
COMMANDS += [
    "lexicon",
    *(f"lexicon {x}" for x in ("add", "list", "default", "remove", "stats", "define")),
]


@pytest.mark.parametrize("command", COMMANDS)
def test_help_shows_an_example(tilewright, command):
    assert f"  tilewright {command}" in tilewright(f"{command} --help").partition("Example")[2]


def test_every_subcommand_has_examples_that_it_accepts():
    def leaves(command, path):
        for name, inner in getattr(command, "commands", {}).items():
            yield from leaves(inner, f"{path} {name}")
        if not hasattr(command, "commands"):
            yield path, command

    for path, command in leaves(typer.main.get_command(_app("")), "tilewright"):
        examples = command.help.partition("Example")[2].split(f"  {path}")[1:]
        assert examples, path
        for example in examples:
            command.make_context(path, shlex.split(example.partition(" > ")[0]))


def test_an_option_before_its_subcommand_is_refused():
    assert "options go after list" in run("lexicon", "--json", "list").stderr


@pytest.mark.parametrize(("words", "code"), [(["qi", "ZYZZYVA"], 0), (["QI", "CRABABBLE"], 1)])
def test_judge_gives_one_verdict_and_names_its_list(words, code):
    done = run("judge", *words)
    assert done.returncode == code
    assert done.stdout.startswith("NOT " * code + "ACCEPTABLE in the open word list")


def test_moves_takes_a_cgp_a_text_board_or_a_turn_of_a_game(tmp_path):
    expected = ask("moves", POSITION, "--top", 3)["moves"]
    assert [sorted(move) for move in expected] == [["equity", "kind", "leave", "move", "score"]] * 3
    board = written(tmp_path, "board.txt", str(Position.from_cgp(f"{CAT} / 0/0 0")))
    for source in (
        [written(tmp_path, "position.cgp", POSITION + "\r\n")],
        [board, "--rack", "degouw?"],
        [written(tmp_path, "game.gcg", RECORD), "--turn", 2],
    ):
        assert ask("moves", *source, "--top", 3)["moves"] == expected
    assert ask("best", POSITION, "--level", "static", "--seconds", 1)["move"] == expected[0]["move"]


def test_a_stream_answers_each_line_at_once_and_survives_bad_ones():
    with subprocess.Popen(
        [*COMMAND, "best", "-", "--json"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:
        for line, key in [
            (b"nonsense", "error"),
            (POSITION.encode(), "move"),
            (b"\xff\0", "error"),
            (b"", "error"),
            (b"9" * 300_000, "error"),
            (POSITION.encode(), "move"),
        ]:
            process.stdin.write(line + b"\n")
            process.stdin.flush()
            assert key in json.loads(process.stdout.readline())
    assert process.returncode == 0


def test_replay_reports_and_rewrites(tmp_path):
    result = ask("replay", written(tmp_path, "game.gcg", RECORD), "--write", tmp_path / "copy.gcg")
    assert result["players"][0] == {"nickname": "ann", "name": "Ann Lee", "score": 10}
    assert (result["plays"], result["warnings"]) == (
        2,
        ["line 4: H7 W.g is recorded as 9, but scores 5"],
    )
    assert ask("replay", tmp_path / "copy.gcg")["players"] == result["players"]


def test_a_record_cannot_steer_the_terminal(tmp_path):
    hostile = "#title \x1b]0;x\n" + RECORD.replace("Ann Lee", "\x1b[2J[red]\x9bAnn")
    done = run("replay", written(tmp_path, "game.gcg", hostile))
    assert "[red]" in done.stdout
    assert not set("\x1b\x9b") & set(done.stdout + done.stderr)


def test_diagram_turns_a_text_board_into_each_kind_of_file(tmp_path):
    board = run("diagram", POSITION).stdout
    for ending, start in (("png", b"\x89PNG"), ("svg", b"<svg"), ("cgp", POSITION.encode())):
        assert run("diagram", "-", "-o", tmp_path / f"out.{ending}", stdin=board).returncode == 0
        assert (tmp_path / f"out.{ending}").read_bytes().startswith(start)


def test_rules_can_be_printed_edited_and_used(tmp_path):
    assert "5 points a word" in run("rules", "Sri", "Lanka").stdout
    file = written(tmp_path, "mine.toml", run("rules", "uk", "--toml").stdout)
    assert Rules.load(file) == Rules.load("uk")
    assert ask("selfplay", "--games", 4, "--rules", file)["games"] == 4


@pytest.mark.slow
def test_train_installs_only_values_that_are_no_worse(home, tmp_path):
    small = ("--games", 400, "--generations", 1, "--seed", 1)
    worse = ask("train", *small)
    assert not worse["installed"] and Leaves.read(worse["file"])["?"] > 0
    tiles = written(
        tmp_path, "t.csv", "?,?,2,0,0\nA,a,20,1,1\nE,e,20,1,1\nS,s,9,1,0\nT,t,20,2,0\nV,v,9,1,0\n"
    )
    trained = ask("train", "--games", 3000, "--generations", 4, "--seed", 1, "--tiles", tiles)
    assert trained["installed"] == (trained["win_rate"] >= 0.5) and trained["win_rate"] > 0.48
    told = ask("lexicon", "leaves", "open", "--tiles", tiles)["leaves"]
    assert told == ("trained" if trained["installed"] else "quick")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["moves", f"{EMPTY} / 0/0 0"], "--rack"),
        (["moves", POSITION, "--turn", 3], "needs a game"),
        (["moves", POSITION, "--lexicon", "nope"], "no word list called 'nope'"),
        (["moves", POSITION, "--leaves", "absent.klv2"], "absent.klv2: there is no such file"),
        (["moves", "absent.gcg"], "absent.gcg: there is no such file"),
        (["best", POSITION, "--level", "wizard"], "levels are"),
        (["diagram", POSITION, "-o", "out.bmp"], "must end in"),
        (["diagram", POSITION, "-o", "no/such/out.png"], "folder does not exist"),
        (["selfplay", "--games", 0], "games must be from 1"),
        (["play", "--players", "Ann"], "2 to 4 players"),
        (["rules", "atlantis"], "no rule set"),
    ],
)
def test_bad_input_exits_2_with_its_cause(arguments, cause):
    done = run(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr and "Traceback" not in done.stderr


@pytest.mark.parametrize("arguments", [["judge", "QI"], ["moves", POSITION]])
def test_quick_commands_load_no_heavy_library(arguments):
    run(*arguments)
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], *arguments],
        capture_output=True,
        text=True,
    )
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in loaded and not loaded & {"numpy", "PIL", "prompt_toolkit", "filelock"}


def test_a_wrong_option_is_told_as_other_bad_input_is():
    refused = run("event", "edit", "--nope")
    assert (refused.returncode, refused.stderr.count("\n")) == (2, 1)
    assert refused.stderr.startswith("tilewright: no such option: --nope")
    assert "tilewright event edit --help" in refused.stderr
    assert "Commands:" in run("event").stderr


@pytest.mark.parametrize("top", ["1", "5000"])
def test_a_reader_that_has_gone_is_no_verdict_and_no_error(top):
    with running("moves", POSITION, "--top", top) as process:
        process.stdout.close()
        assert (process.wait(60), process.stderr.read()) == (141, "")
