"""A user's note stays text, whatever it says."""

import re

import pytest
from helpers import DATA, random_steps, written
from hypothesis import given
from hypothesis import strategies as st

from tilewright import Game, Rules
from tilewright.game.events import Noted

OURS = "#character-encoding UTF-8\n#player1 Ann Ann\n#player2 Bo Bo\n"
THREE = OURS + "#player3 Cy Cy\n"
CAT, WAG = ">Ann: ACHIRST 8G CAT +10 10\n", ">Bo: ?DEGOUW H7 W.g +5 5\n"
NO_RACKS = ">Ann: JOSTU 8D JOUST +40 40\n>Bo: Z - +0 0\n#note #rack-unknown\n"
LIKE_MARKS = [
    *("#ended resigned 2", "#ended agreed", "#left 2", "#rack 1 QZ", "#rack 2 1!", "#rack-unknown"),
    *("#lexicon OSPS49", "#lexicon open", "#director me", "#challenge-penalty", "#stand-in"),
    *("#unsuccessful-challenge", "#exact 1 (time) -50 0", "#tilewright 00000000", "#name 1 Eve"),
    *("#\\ended resigned 2", "#note again", "#- more", "see #title and #player1 x y", "#rack1 AB"),
    *(">A: ACT 8G CAT +10 10", "not >A:\\ ACT - +0 0", "A: ACT 8G CAT +10 10", "plain words"),
]
# What MAGPIE or Macondo takes for a pragma or a move, wherever in a line it is.
FOUND_ANYWHERE = re.compile(r"#(player\d|title|description|id|rack\d|character-encoding)|>\S+:\s")


@pytest.fixture
def read(tmp_path):
    return lambda content: Game.read(written(tmp_path, "game.gcg", content))


def notes_of(game):
    state = game._state
    return [*state.opening_notes, *(note for entry in state.sheet for note in entry.notes)]


def without_notes(game):
    state = game._state
    lines = [(entry.event, entry.total) for entry in state.sheet]
    return game.players, state.started.lexicon, lines, state.gone, state.ended


@given(
    notes=st.lists(st.lists(st.sampled_from(LIKE_MARKS), min_size=1, max_size=3), max_size=6),
    players=st.integers(2, 3),
    seed=st.integers(0, 10**6),
    as_scored=st.booleans(),
)
def test_no_note_changes_a_written_game(engine, tmp_path_factory, notes, players, seed, as_scored):
    rules = Rules(challenge="5-once", challenge_points="deducted")
    game = Game(list("ABC")[:players], rules=rules, lexicon=engine._lexicon, seed=seed)
    steps = random_steps(game, engine, seed)
    for number, lines in enumerate(notes):
        for _ in range(2 if number else 0):
            next(steps, None)
        game._record([Noted("\n".join(lines))])
    file = tmp_path_factory.mktemp("notes") / "game.gcg"
    game.write(file, as_scored=as_scored)
    copy = Game.read(file)
    assert (without_notes(copy), copy.warnings) == (without_notes(game), ())
    assert "\n".join(notes_of(copy)) == "\n".join(notes_of(game))
    for line in file.read_text("utf-8").splitlines():
        assert not FOUND_ANYWHERE.search(line, len(line) - len(line.lstrip()) + 1)


@pytest.mark.parametrize(
    "note", ["#ended resigned 2", "#left 2", "#rack 1 QZ", "#lexicon OSPS49", "#director me"]
)
def test_a_note_where_the_release_put_no_mark_stays_text(read, note):
    game = read(f"{OURS}{CAT}#note {note}\n{WAG}")
    assert (notes_of(game), game.warnings) == ([note], ())
    assert without_notes(game) == without_notes(read(OURS + CAT + WAG))


def test_an_ending_before_the_racks_of_an_unfinished_game_stays_text(read):
    game = read(f"{OURS}{CAT}{WAG}#note #ended resigned 1\n#note #rack 2 DEGOU\n#rack1 HIRS\n")
    assert (game.over, notes_of(game), game.warnings) == (False, ["#ended resigned 1"], ())


def test_only_the_last_of_two_endings_is_the_games(read):
    game = read(f"{OURS}{CAT}{WAG}#note #ended resigned 1\n#note #ended resigned 2\n")
    assert (game.winners, notes_of(game), game.warnings) == ((1,), ["#ended resigned 1"], ())


def test_an_ending_that_may_be_a_note_is_weighed_against_the_scores(read):
    game = read(f"{OURS}{NO_RACKS}#note #ended resigned 2\n")
    assert (game.over, notes_of(game)) == (False, ["#ended resigned 2"])
    assert "would give the game to Bo, who is behind" in game.warnings[0]
    game = read(f"{OURS}{NO_RACKS}#note #ended resigned 1\n")
    assert (game.winners, notes_of(game)) == ((0,), [])
    assert "was taken as the ending" in game.warnings[0]


def test_a_note_does_not_overturn_a_game_that_was_played_out(read):
    text = (DATA / "gcg" / "released" / "out-double.gcg").read_text("utf-8")
    game = read(f"{text}#note #ended resigned 2\n")
    assert (game.winners, notes_of(game)) == ((0,), ["#ended resigned 2"])


def test_another_programs_file_has_no_ending_in_a_note(read):
    game = read(f"#player1 Ann Ann\n#player2 Bo Bo\n{CAT}#note #ended resigned 1\n")
    assert (game.over, notes_of(game)) == (False, ["#ended resigned 1"])


def test_a_player_who_moves_again_has_not_left(read):
    game = read(f"{THREE}{CAT}#note #left 2\n{WAG}")
    assert (game._state.gone, notes_of(game), game.warnings) == ({}, ["#left 2"], ())


def test_a_note_that_is_typed_under_a_sealed_record_stays_text(read):
    text = (DATA / "gcg" / "portable" / "overtime.gcg").read_text("utf-8")
    for typed in ("#note Well played.", "Well played."):
        game = read(f"{text}{typed}\n")
        assert (game.scores, notes_of(game), game.warnings) == ((511, 367), ["Well played."], ())
    game = read(f"{text}#note #ended resigned 2\n")
    assert (game.scores, game.winners, notes_of(game)) == ((511, 367), (0,), ["#ended resigned 2"])


def test_an_edited_record_is_read_as_its_lines_stand_and_says_so(read):
    text = (DATA / "gcg" / "portable" / "overtime.gcg").read_text("utf-8")
    assert read(text.replace("Ann_Lee", "ann")).scores == (511, 367)
    game = read(text.replace("(challenge) +20 387", "(challenge) +10 377"))
    assert (game.scores, notes_of(game)) == ((531, 377), [])
    assert "changed since Tilewright wrote it" in game.warnings[0]
    cut_short = read(text[: text.index("#note #tilewright")])
    assert "changed since Tilewright wrote it" in cut_short.warnings[0]
