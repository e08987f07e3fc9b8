import json
import os

import pytest
from helpers import DATA, rigged, written

from tilewright import Game, InputError, Lexicon


def test_a_game_saved_in_the_first_format_opens_whole():
    game = Game.read(DATA / "saved-game-1.json")
    assert (game.players, game.scores, game.on_turn) == (("Ann", "Bo"), (10, 19), 0)
    assert (game.clocks, game.rules.challenge) == ((1470.0, 1500.0), "5-a-word")
    assert game.play("G8 .EE") == 13


def test_a_saved_game_keeps_the_list_that_it_was_played_with(home, tmp_path):
    Lexicon.add(written(tmp_path, "club.txt", "TAC\nDOG\n"))
    game = rigged("CATEEEE", lexicon="club")
    game.play("8G TAC")
    game.save(tmp_path / "game.json")
    Lexicon.add(written(tmp_path, "club.txt", "CAT\nDOG\n"), replace=True)
    assert not Game.read(tmp_path / "game.json").challenge()


def test_a_list_given_as_a_file_travels_with_its_game(home, tmp_path):
    game = rigged("CATEEEE", lexicon=written(tmp_path, "odd.txt", "TAC\nDOG\n"))
    game.play("8G TAC")
    game.save(tmp_path / "game.json")
    (tmp_path / "odd.txt").unlink()
    assert not Game.read(tmp_path / "game.json").challenge()


def test_a_failed_save_leaves_the_last_one_whole(tmp_path, monkeypatch):
    game = rigged("CATEEEE")
    game.save(tmp_path / "game.json")
    game.play("8G CAT")

    def full_disk(_):
        raise OSError("no space left")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="no space"):
        game.save(tmp_path / "game.json")
    assert Game.read(tmp_path / "game.json").scores == (0, 0)
    assert os.listdir(tmp_path) == ["game.json"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "later version"),
        ({"events": [{"event": "drew", "seat": 5, "tiles": "A"}]}, "event 1 is damaged"),
        ({"events": [{"event": "drew", "seat": 0, "tiles": "QQ"}]}, "2 of Q"),
        ({"events": [{"event": "teleported"}]}, "not a kind of event"),
        ({"events": []}, "no tiles"),
    ],
)
def test_a_damaged_save_is_refused(tmp_path, change, cause):
    content = json.loads((DATA / "saved-game-1.json").read_text()) | change
    with pytest.raises(InputError, match=rf"game\.json.*{cause}"):
        Game.read(written(tmp_path, "game.json", json.dumps(content)))
