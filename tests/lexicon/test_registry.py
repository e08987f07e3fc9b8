import subprocess

import pytest
from helpers import CAT, COMMAND, EMPTY, ask, run, written

from tilewright import Game, InputError, Lexicon, MalformedError
from tilewright.lexicon import registry
from tilewright.tiles.catalogue import load_tile_set


def test_the_bundled_list(lexicon):
    assert len(lexicon) == len(list(lexicon)) == 269_870
    assert all(word in lexicon for word in list(lexicon)[::97])
    assert lexicon.judge("qi", "ZYZZYVA")
    assert not any(lexicon.judge("QI", word) for word in ("SEX", "OK", "ZYZZYV", "A", "ЖА"))
    with pytest.raises(MalformedError, match="letters only"):
        lexicon.judge("QI?")


def test_a_list_is_installed_chosen_and_removed(bare_home, tmp_path):
    assert (
        ask("lexicon", "add", written(tmp_path, "CSW19.txt", "OK\nCATS\n"), "--default")["total"]
        == 2
    )
    assert ask("judge", "ok") == {"acceptable": True, "lexicon": "CSW19"}
    assert ask("lexicon", "stats", "csw2019")["by_length"] == {"2": 1, "4": 1}
    assert [one["name"] for one in ask("lexicon", "list")["lexicons"]] == ["open", "CSW19"]
    ask("lexicon", "remove", "CSW19")
    assert ask("lexicon", "default") == {"default": "open"}


@pytest.mark.slow
def test_a_list_brings_its_tiles_unless_the_position_names_others(home, tmp_path):
    ask("lexicon", "add", written(tmp_path, "mots.txt", "WU\n"), "--tiles", "french", "--default")
    scores = [
        ask("best", f"{EMPTY} WU/ 0/0 0 {more}", "--level", "greedy")["score"]
        for more in ("", "ld english;")
    ]
    assert scores == [22, 10]
    assert Game(lexicon="mots").rules.tiles.name == "french"


def test_a_name_is_not_taken_from_another_list_unasked(bare_home, tmp_path):
    Lexicon.add(written(tmp_path, "club.txt", "AA\nAB\n"))
    Lexicon.add(tmp_path / "club.txt")
    for name, cause in (("club", "--replace"), ("Open", "bundled"), ("../up", "cannot name")):
        with pytest.raises(InputError, match=cause):
            Lexicon.add(written(tmp_path, "other.txt", "ZA\nZO\n"), name=name)
    assert list(Lexicon.load("club")) == ["AA", "AB"]


def test_a_games_own_list_is_used_or_a_notice_says_what_stands_in(home, tmp_path):
    Lexicon.add(written(tmp_path, "CSW19.txt", "SCAT\nCAT\n"))
    ask("lexicon", "add", written(tmp_path, "mine.txt", "CATS\nCAT\n"), "--default")
    record = "#player1 a A\n#player2 b B\n#lexicon {}\n>a: ACT 8G CAT +10 10\n#rack2 SVVQJXZ\n"

    def answer(name, *more):
        done = run(
            "best", written(tmp_path, "game.gcg", record.format(name)), "--level=greedy", *more
        )
        return done.stdout.split("  ")[0], done.stderr

    assert answer("CSW2019") == ("8F S...", "")
    assert answer("CSW2019", "--lexicon", "mine") == ("8G ...S", "")
    assert answer("NWL23") == (
        "8G ...S",
        "The word list 'NWL23' is not installed: mine stands in.\n",
    )
    assert "stands in" in answer(tmp_path / "CSW19.txt")[1], "a record must not name a file to read"


@pytest.mark.parametrize(
    "damage",
    [
        pytest.param(lambda content: b"", marks=pytest.mark.slow),
        pytest.param(lambda content: content[: len(content) // 2], marks=pytest.mark.slow),
        lambda content: content[:-70] + bytes([content[-70] ^ 1]) + content[-69:],
        pytest.param(
            lambda content: content[:8] + b"\xff" * 8 + content[16:], marks=pytest.mark.slow
        ),
    ],
)
def test_damaged_tables_are_rebuilt(bare_home, tmp_path, damage):
    command = (
        "moves",
        f"{CAT} S/ 0/0 0",
        "--lexicon",
        written(tmp_path, "list.txt", "CATS\nCAT\n"),
    )
    before = ask(*command)
    tables = {
        path: path.read_bytes() for path in (bare_home / "cache").iterdir() if not path.suffix
    }
    assert len(tables) == 5
    for path, content in tables.items():
        path.write_bytes(damage(content))
    assert ask(*command) == before
    assert all(path.read_bytes() == content for path, content in tables.items())


@pytest.mark.slow
def test_processes_that_start_together_share_one_build(bare_home):
    command = [*COMMAND, "best", f"{CAT} ?DEGOUW/ 0/10 0", "--json"]
    started = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(3)]
    answers = {process.communicate(timeout=120)[0] for process in started}
    assert [process.returncode for process in started] == [0, 0, 0]
    assert len(answers) == 1 and "move" in answers.pop()
    assert not list((bare_home / "cache").glob("*.part"))


def test_a_cache_that_cannot_be_written_only_costs_time(bare_home, tmp_path):
    bare_home.mkdir()
    written(bare_home, "cache", "a file where the folder should be")
    assert Lexicon.load(written(tmp_path, "list.txt", "AA\nAB\n")).judge("AB")


def test_damaged_words_are_reported(bare_home, tmp_path):
    Lexicon.add(written(tmp_path, "club.txt", "AA\nAB\n"))
    next((bare_home / "lexicons" / "store").iterdir()).write_bytes(b"junk")
    with pytest.raises(MalformedError, match="damaged or missing"):
        Lexicon.load("club").judge("AA")
    assert Lexicon.add(tmp_path / "club.txt").judge("AA")


def test_a_list_in_the_language_of_a_records_tiles_stands_in_for_its_own(
    bare_home, tmp_path, caplog
):
    def stand_in(tiles):
        return registry.load_for_record(None, None, load_tile_set(tiles)).name

    assert stand_in("polish") == "open"
    assert "No word list for Polish tiles is installed" in caplog.text
    for name in ("OSPS49", "OSPS50"):
        Lexicon.add(written(tmp_path, f"{name}.txt", "ŻAL\nKOT\n"))
    assert (stand_in("polish"), stand_in("english")) == ("OSPS49", "open")
    registry.set_default("OSPS50")
    assert stand_in("polish") == stand_in("english") == "OSPS50"


def test_quackles_files_are_named_as_players_spell_them():
    files = ("nwl23.dawg", "csw19.dawg.gz", "french.dawg", "MyList.dawg", "house.txt")
    names = ["NWL23", "CSW19", "French", "MyList", "house"]
    assert list(map(registry.name_from_file, files)) == names
