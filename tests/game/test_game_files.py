"""Files of several games, their encodings and their limits."""

import json
import subprocess
import sys

import pytest
from helpers import CAT, ask, run, written

from tilewright import Game, MalformedError, Rules

HEAD = "#player1 ann Ann Lee\n#player2 bo Bo Ray\n"
FIRST = HEAD + ">ann: ACHIRST 8G CAT +10 10\n#note The first.\n"
SECOND = HEAD + ">ann: DEGOUWZ 8G WOE +12 12\n"
UTF8 = "#character-encoding UTF-8\n"


@pytest.mark.parametrize(
    "content",
    [
        f"#title One\n{FIRST}#title Two\n{SECOND}",
        f"{UTF8}#title One\n{FIRST}\n\n\ufeff{UTF8}#title Two\n{SECOND}",
        f"#title One\n{FIRST}#rack2 AB{UTF8}#title Two\n{SECOND}",
        f"#title One\n{FIRST}{SECOND.replace('ann', 'cy')}#title Two\n",
    ],
)
def test_each_game_of_a_file_is_read_with_its_own_heading(tmp_path, content):
    file = written(tmp_path, "games.gcg", content)
    games = Game.read_all(file)
    assert [(game.scores, game._state.started.details, game.warnings) for game in games] == [
        ((10, 0), (("title", "One"),), ()),
        ((12, 0), (("title", "Two"),), ()),
    ]
    assert games[0]._state.sheet[0].notes == ("The first.",)
    with pytest.raises(MalformedError, match=r"games\.gcg: this file holds 2 games"):
        Game.read(file)


def test_a_fault_in_a_later_game_has_its_line_in_the_file(tmp_path):
    file = written(tmp_path, "games.gcg", FIRST + SECOND + ">bo: DGO 8G DOG +5 5\n")
    with pytest.raises(ValueError, match="line 8: G8 already holds W"):
        Game.read_all(file)


def test_a_second_game_without_a_heading_is_named_as_one(tmp_path):
    content = FIRST + ">ann: (Q) +20 30\n" + SECOND.removeprefix(HEAD)
    with pytest.raises(MalformedError, match="line 6: another game begins here"):
        Game.read(written(tmp_path, "games.gcg", content))


@pytest.mark.slow
def test_the_terminal_reviews_them_all_and_replays_one(tmp_path):
    file = written(tmp_path, "games.gcg", FIRST + SECOND)
    assert ask("replay", file, "--game", 2)["players"][0]["score"] == 12
    assert "there is no game 3" in run("replay", file, "--game", 3).stderr
    assert "holds 2 games" in run("moves", file).stderr
    found = ask("review", file, "--iterations", 5, "--output", tmp_path / "out")
    assert [game["report"] for game in found["games"]] == [
        "games (game 1).review.html",
        "games (game 2).review.html",
    ]


@pytest.mark.slow
def test_a_folder_counts_a_saved_game_and_its_record_once(tmp_path):
    game = Game(racks=["ACHIRST"], seed=1)
    game.play("8G CAT")
    game.save(tmp_path / "game.json")
    game.write(tmp_path / "game.gcg")
    written(tmp_path, "other.json", "{}")
    found = ask("review", tmp_path, "--iterations", 5)
    assert [one["file"] for one in found["games"]] == ["game.gcg"]
    assert "JSON is not a game" in found["errors"][0]["error"]


@pytest.mark.parametrize(
    "command",
    [
        ["replay"],
        ["diagram"],
        ["moves", "--rack", "AE"],
        pytest.param(["review"], marks=pytest.mark.slow),
    ],
)
def test_a_command_reads_a_game_in_the_encoding_that_it_is_given(tmp_path, command):
    file = written(tmp_path, "game.gcg", (UTF8 + FIRST.replace("Ann Lee", "Żak")).encode("cp1250"))
    assert "--encoding" in run(*command, file).stderr
    done = run(*command, file, "--encoding", "cp1250")
    assert done.returncode == 0 and "read as cp1250, so that line 2 has" in done.stderr


def test_a_position_on_the_command_line_needs_no_search_for_its_encoding():
    command = [sys.executable, "-X", "importtime", "-m", "tilewright", "diagram", f"{CAT} A/ 0/0 0"]
    imported = subprocess.run(command, capture_output=True, check=True).stderr
    assert b"tilewright.game.cgp" in imported and b"chardet" not in imported


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_saved_game_opens_in_any_form_of_unicode(tmp_path, encoding):
    Game(["Zoë", "Bo"]).save(tmp_path / "game.json")
    text = json.dumps(json.loads((tmp_path / "game.json").read_bytes()), ensure_ascii=False)
    assert Game.read(written(tmp_path, "game.json", text.encode(encoding))).players[0] == "Zoë"


def test_a_rule_set_and_a_saved_game_open_in_latin_1(tmp_path, caplog):
    file = written(tmp_path, "club.toml", 'minutes = 5\nabout = "Café"\n'.encode("cp1252"))
    assert Rules.load(file).about == "Café" and "club.toml: the file is not Unicode" in caplog.text
    Game(["Zoë", "Bo"]).save(tmp_path / "game.json")
    text = json.dumps(json.loads((tmp_path / "game.json").read_bytes()), ensure_ascii=False)
    assert Game.read(written(tmp_path, "game.json", text.encode("latin-1"))).players[0] == "Zoë"


@pytest.mark.parametrize("name", ["Søren Åberg", "José Núñez", "Hélène Lefèvre", "Ólafur Þór"])
def test_gcg_that_declares_nothing_is_unicode_or_latin_1(tmp_path, name):
    file = written(tmp_path, "game.gcg", FIRST.replace("Ann Lee", name).encode("latin-1"))
    assert Game.read(file).players[0] == name


def test_gcg_that_names_a_language_is_in_the_code_page_of_that_language(tmp_path):
    text = f"{HEAD}#lexicon OSPS49\n>ann: ŁĄKAŻÓW 8G ŁĄKA +22 22\n"
    game = Game.read(written(tmp_path, "game.gcg", text.encode("cp1250")))
    assert str(game.turns[0].move) == "8G ŁĄKA"


def test_each_game_of_a_file_has_its_own_encoding(tmp_path):
    parts = [
        ("#character-encoding ISO-8859-1\n", "Zoë Müller", "latin-1"),
        (UTF8, "Solà Żak", "utf-8"),
        ("", "José Núñez", "latin-1"),
        ("#character-encoding cp1250\n", "Łucja Żak", "cp1250"),
        ("", "Paweł Wąs", "cp1250"),
        ("#character-encoding cp1250\n", "Łucja Wąs", "utf-8-sig"),
    ]
    content = b"".join((head + FIRST.replace("Ann Lee", x)).encode(to) for head, x, to in parts)
    games = Game.read_all(written(tmp_path, "games.gcg", content))
    assert [game.players[0] for game in games] == [name for _, name, _ in parts]
    assert games[1].warnings == () and "on line 15" in games[3].warnings[0]
    assert "line 16 has “#player1 ann Łucja Żak”" in games[3].warnings[0]


def test_a_stray_player_line_is_no_game(tmp_path):
    game = Game.read(written(tmp_path, "game.gcg", f"{FIRST}#player1 x\n"))
    assert game.players[0] == "Ann Lee" and "skipped, at line 5" in game.warnings[0]


def test_one_game_is_not_written_over_the_file_that_holds_others(tmp_path):
    file = written(tmp_path, "games.gcg", FIRST + SECOND)
    done = run("replay", file, "--game", "1", "--write", tmp_path / "." / "games.gcg")
    assert done.returncode and "would lose the rest" in done.stderr
    assert len(Game.read_all(file)) == 2


@pytest.mark.parametrize(
    ("heading", "play", "tiles"),
    [
        (UTF8, "HUS +12 12", "english"),
        (UTF8, "SET +6 6", "english"),
        (UTF8, "HUS +16 16", "norwegian"),
        ("", "SET +6 6", "norwegian"),
    ],
)
def test_the_first_release_left_english_tiles_unnamed(tmp_path, heading, play, tiles):
    text = f"{heading}{HEAD}#lexicon NSF23\n>ann: EEEHSTU 8G {play}\n"
    game = Game.read(written(tmp_path, "game.gcg", text))
    assert (game.rules.tiles.name, game.warnings) == (tiles, ())


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (FIRST + "\n" * 100_000 + "more", "at most 100,000 lines"),
        (FIRST + "#note again\n" * 20_000, "at most 20,000 events"),
        (FIRST * 1001, "at most 1,000 games"),
        ("[" + "[]," * 200_000 + "[]]", "at most 200,000 objects"),
    ],
    ids=range(4),
)
def test_a_file_past_a_limit_is_refused(tmp_path, content, message):
    with pytest.raises(MalformedError, match=message):
        Game.read_all(written(tmp_path, "game.gcg", content))


@pytest.mark.parametrize("declaration", ["", "#character-encoding ISO-8859-1\n"])
def test_a_file_of_several_games_gets_one_encoding_notice(tmp_path, declaration):
    game = declaration + "#player1 ann Zoé\n#player2 bo Bo\n>ann: ACT 8G CAT +10 10\n"
    path = written(tmp_path, "games.gcg", (game * 3).encode("latin-1"))
    assert [len(game.warnings) for game in Game.read_all(path)] == [1, 0, 0]
    assert "Zoé" in ask("replay", path, "--game", 3)["warnings"][0]
