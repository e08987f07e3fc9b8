"""GCG between versions and programs.

`data/gcg/released` has a record of each kind of ending and event, as version 0.1.0 wrote it.
`data/gcg/portable` has the same games as they are written now. Those files were loaded in Quackle,
MAGPIE and Macondo, and `expected.json` has the scores that each showed, or null where it showed
none. If the writer changes one of them, load it in those programs again.
"""

import json
import re

import pytest
from helpers import CAT, DATA, ask, rigged, run

from tilewright import Game, Lexicon, Position, Rules

EXPECTED = json.loads((DATA / "gcg" / "expected.json").read_text("utf-8"))
each_game = pytest.mark.parametrize("name", EXPECTED)


def read(folder, name):
    rules = Rules(**EXPECTED[name]["rules"]) if "rules" in EXPECTED[name] else None
    return Game.read(DATA / "gcg" / folder / f"{name}.gcg", rules=rules)


def whole_record(game):
    state = game._state
    lines = [(entry.event, entry.rack, entry.total, entry.notes) for entry in state.sheet]
    racks = None if game.over else game.racks
    return state.started, state.opening_notes, lines, state.gone, state.ended, racks


@each_game
def test_a_record_of_the_release_reads_back(name):
    game, expected = read("released", name), EXPECTED[name]
    state = game._state
    found = {
        "players": list(game.players),
        "scores": list(game.scores),
        "ending": state.ended and state.ended.how,
        "winners": list(game.winners),
        "left": sorted(state.gone),
        "lexicon": state.started.lexicon,
        "warnings": len(game.warnings),
    }
    assert found == {key: expected[key] for key in found}
    notes = [note for entry in state.sheet for note in entry.notes]
    assert not [note for note in notes if re.match("#[a-z]", note)]


@each_game
def test_a_game_is_written_as_the_other_programs_loaded_it(name, tmp_path):
    read("released", name).write(tmp_path / "game.gcg")
    accepted = DATA / "gcg" / "portable" / f"{name}.gcg"
    assert (tmp_path / "game.gcg").read_text("utf-8") == accepted.read_text("utf-8")


@each_game
def test_the_exact_record_comes_back_from_either_form(name, tmp_path):
    game = read("released", name)
    assert whole_record(read("portable", name)) == whole_record(game)
    game.write(tmp_path / "game.gcg", as_scored=True)
    assert whole_record(Game.read(tmp_path / "game.gcg", rules=game.rules)) == whole_record(game)


@each_game
def test_each_program_shows_the_true_spread_or_the_export_names_it(name, tmp_path, caplog):
    game = read("released", name)
    game.write(tmp_path / "game.gcg")
    for program, shown in EXPECTED[name]["shown"].items():
        if not shown or len({a - b for a, b in zip(shown, game.scores, strict=True)}) > 1:
            assert program in caplog.text
        elif tuple(shown) != game.scores:
            assert f"will show {shown[0]}–{shown[1]} for" in caplog.text
    if EXPECTED[name]["ending"] in ("resigned", "out-of-time", "challenge"):
        assert "GCG has no line for" in caplog.text


@pytest.mark.parametrize("name", ["out-double", "six-passes", "last-play-challenged", "lost-turn"])
def test_a_game_that_they_show_as_it_was_needs_no_notice(name, tmp_path, caplog):
    read("released", name).write(tmp_path / "game.gcg")
    assert not caplog.text


def test_a_spread_that_cannot_be_held_is_named(tmp_path, caplog):
    game = rigged("CATEEEE", "QZXJKVW")
    game.play("8G CAT")
    game.adjust("A", -15)
    game.write(tmp_path / "game.gcg")
    assert "will show 10–0, which is not the true spread of -5–0" in caplog.text
    assert Game.read(tmp_path / "game.gcg").scores == (-5, 0)


def test_a_tie_that_the_rules_break_is_read_back_without_them(tmp_path, caplog):
    game = rigged("CATEEEE", "QZXJKVW", ties="lead-before-racks")
    game.play("8G CAT")
    racks = [game.rules.tiles.value(rack) for rack in game.racks]
    game.adjust("B", 10 + racks[1] - racks[0])
    game.end_by_agreement()
    game.write(tmp_path / "game.gcg")
    copy = Game.read(tmp_path / "game.gcg")
    assert (copy.scores[0], copy.winners) == (copy.scores[1], (1,))


def test_the_terminal_says_what_an_export_could_not_hold(tmp_path):
    source, copy = DATA / "gcg" / "released" / "overtime.gcg", tmp_path / "copy.gcg"
    assert "will show 531–387 for 511–367" in run("replay", source, "--write", copy).stderr
    assert "as the game was scored" in run("replay", source, "--write", copy, "--as-scored").stderr
    assert ">Ann_Lee:  (time) -20 511\n" in copy.read_text("utf-8")
    assert [player["score"] for player in ask("replay", copy)["players"]] == [511, 367]


@pytest.mark.parametrize(
    ("name", "pragmas"),
    [("nwl23", ["#lexicon NWL23"]), ("CSW24", ["#lexicon CSW24"]), ("club", [])],
)
def test_only_a_published_list_is_named_to_other_programs(tmp_path, name, pragmas):
    Game(lexicon=Lexicon.from_words(["CAT"], name=name)).write(tmp_path / "game.gcg")
    lines = (tmp_path / "game.gcg").read_text("utf-8").splitlines()
    assert [line for line in lines if line.startswith("#lexicon")] == pragmas
    assert Game.read(tmp_path / "game.gcg").position().lexicon == name


@pytest.mark.parametrize(("name", "portable"), [("open", "wordlist open"), ("nwl23", "lex NWL23")])
def test_only_an_exported_position_names_its_list_for_other_programs(tmp_path, name, portable):
    text = f"{CAT} ?DEGOUW/ 0/10 0 lex {name};"
    position = Position.from_cgp(text)
    assert position.to_cgp() == text
    position.write(tmp_path / "position.cgp")
    exported = (tmp_path / "position.cgp").read_text("utf-8").strip()
    assert exported.endswith(f" 0 {portable};")
    assert Position.from_cgp(exported).lexicon.lower() == name


def test_a_position_is_never_silently_scored_with_english_tiles(caplog):
    assert Position.from_cgp(f"{CAT} E/ 0/0 0 lex NSF23;").rules.tiles.name == "norwegian"
    assert not caplog.text
    Position.from_cgp(f"{CAT} E/ 0/0 0 lex Kotus;")
    assert "'Kotus' are not known, so the position is scored with the english set" in caplog.text


def test_a_position_of_three_players_is_written_with_a_notice(tmp_path, caplog):
    Game(["A", "B", "C"]).position().write(tmp_path / "position.cgp")
    assert "more than two players" in caplog.text
