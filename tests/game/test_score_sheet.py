from dataclasses import replace

import pytest
from helpers import random_steps, static_game

from tilewright import Game, IllegalError, Rules
from tilewright.game import events as ev
from tilewright.game.game import create_players
from tilewright.game.score_sheets.reader import read_score_sheet
from tilewright.game.score_sheets.recorder import ScoreSheetRow
from tilewright.game.score_sheets.writer import score_sheet_rows


def read(*rows, started=None, lexicon=None):
    started = started or ev.Started(create_players("AB"), Rules(), refereed=False)
    return read_score_sheet(started, rows, lexicon)


def written(*rows, **more):
    reading = read(*rows, **more)
    assert reading.doubt is None
    scribe = reading.recorder
    scribe.warnings = [text for row in reading.rows for text in row.warnings] + scribe.finish()
    return scribe


def plays(state):
    return [str(entry.event.play) for entry in state.sheet if isinstance(entry.event, ev.Played)]


def test_a_word_and_its_score_find_the_square():
    assert plays(
        written(ScoreSheetRow("joust", score=40), ScoreSheetRow("word", score=8)).state
    ) == [
        "8D JOUST",
        "E7 W.RD",
    ]


def test_a_word_that_fits_in_several_places_is_asked_about_until_a_later_one_settles_it(lexicon):
    doubt = read(ScoreSheetRow("cat", score=10)).doubt
    assert list(map(str, doubt.choices)) == ["8F CAT", "8G CAT", "8H CAT"]
    rows = ScoreSheetRow("windy", score=32), ScoreSheetRow("7C GALE", score=16)
    assert len(read(rows[0]).doubt.choices) == 2
    assert plays(written(*rows, lexicon=lexicon).state)[0] == "8D WINDY"


def test_a_later_row_can_show_that_an_earlier_word_had_a_blank(lexicon):
    reading = read(
        ScoreSheetRow("craaled", score=74), ScoreSheetRow("E2 ENDOWE.S", score=74), lexicon=lexicon
    )
    assert (reading.doubt.row, reading.doubt.cause) == (0, "which letter of CRAALED was a blank?")
    assert "8D CRAAlED" in map(str, reading.doubt.choices)


def test_a_blank_is_taken_from_the_rack():
    assert plays(written(ScoreSheetRow("joust", "JOUS?", 38)).state) == ["8D JOUSt"]
    assert plays(written(ScoreSheetRow("8D JOUST", "JO?STAB")).state) == ["8D JOuST"]


def test_a_score_that_fits_nowhere_is_asked_about():
    doubt = read(ScoreSheetRow("joust", score=41)).doubt
    assert (doubt.cause, str(doubt.choices[0])) == (
        "JOUST scores 41 nowhere. Where did it go?",
        "8D JOUST",
    )


def test_a_rack_that_was_never_written_does_not_come_back_as_if_it_were():
    state = written(ScoreSheetRow("8D JOUST"), ScoreSheetRow("E7 WORD", "WRDQ")).state
    assert [row.rack for row in score_sheet_rows(state)] == ["", "DQRW"]


def test_what_was_written_stands_with_a_warning():
    scribe = written(ScoreSheetRow("8D JOUST", "ABCDEFG", 38, total=39))
    assert scribe.state.scores == (39, 0)
    assert scribe.warnings == [
        "it scores 40, not 38",
        "the rack ABCDEFG lacks JOUST",
        "the total is 38, not 39",
    ]


def test_a_row_that_is_refused_leaves_nothing_behind():
    scribe = written(ScoreSheetRow("8D JOUST"))
    before = scribe.state, list(scribe.events)
    with pytest.raises(IllegalError, match="already holds"):
        scribe.write(ScoreSheetRow("8D CAT", "ACT"))
    assert (scribe.state, scribe.events) == before


def test_six_passes_are_counted_again_when_the_last_racks_are_corrected():
    def scores(rack):
        return written(
            *[ScoreSheetRow("-")] * 4, ScoreSheetRow("-", "CDDPRRV"), ScoreSheetRow("pass", rack)
        ).state.scores

    assert scores("BDFGHNQ") == (-16, -26)
    assert scores("AEINRST") == (-16, -7)
    assert "Give the last racks" in written(*[ScoreSheetRow("-")] * 6).warnings[0]


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.slow), 2])
def test_a_whole_game_goes_in_from_words_and_scores_alone(engine, lexicon, seed):
    game, rows, asked = static_game(engine, seed), [], 0
    for turn in game.turns:
        word = (
            turn.position.board.words(turn.move)[0] if turn.move.kind == "play" else str(turn.move)
        )
        rows.append(ScoreSheetRow("".join(word), score=turn.score))
    while doubt := read(*rows, lexicon=lexicon).doubt:
        move = game.turns[doubt.row].move
        assert move in doubt.choices
        rows[doubt.row], asked = replace(rows[doubt.row], move=str(move)), asked + 1
    scribe = written(*rows, lexicon=lexicon)
    assert scribe.state.scores == game.scores
    assert asked < len(game.turns) / 3


@pytest.mark.parametrize("seed", range(12))
def test_any_record_comes_back_from_its_rows(engine, tmp_path, seed):
    rules = ("north-america", "uk", "kenya", "world-championship")[seed % 4]
    game = Game(list("ABC")[: 2 + (seed > 8)], rules=rules, seed=seed)
    for _ in random_steps(game, engine, seed):
        pass
    game.write(tmp_path / "game.gcg")
    for state in (Game.read(tmp_path / "game.gcg")._state, game._state):
        again = written(
            *score_sheet_rows(state), started=replace(state.started, refereed=False)
        ).state
        assert [(x.event, x.total) for x in again.sheet] == [
            (x.event, x.total) for x in state.sheet
        ]
        assert again.ended == state.ended


@pytest.mark.parametrize(
    ("mark", "scores", "how"),
    [
        ("(Resign)", (10, 0), "resigned"),
        ("(CHALLENGE)", (15, 0), None),
        ("+10", (20, 0), None),
        ("(Time)", (10, -10), None),
    ],
)
def test_a_mark_is_known_in_any_case(mark, scores, how):
    state = written(ScoreSheetRow("8G CAT"), ScoreSheetRow(mark)).state
    assert (state.scores, state.ended and state.ended.how) == (scores, how)


def test_another_word_in_brackets_does_not_end_the_game():
    assert (
        "nobody has gone out" in read(ScoreSheetRow("8G CAT"), ScoreSheetRow("(oops)")).doubt.cause
    )


@pytest.mark.parametrize(
    ("typed", "rack"),
    [("+CDEFG", "ABCDEFG"), ("+CD", "ABCD"), ("+ABCDEF", "ABCDEF"), ("+EEIIOOU", "EEIIOOU")],
)
def test_a_plus_sign_adds_the_drawn_tiles_to_the_leave(typed, rack):
    rows = ScoreSheetRow("8D JOUST", "JOUSTAB"), ScoreSheetRow("-"), ScoreSheetRow("-", typed)
    assert "".join(written(*rows).state.sheet[-1].rack) == rack


@pytest.mark.parametrize(
    ("typed", "rack", "warnings"),
    [("+EIRW", "CEIRSW", []), ("+HOT", "HOT", ["the rack has no room for CEISW from the leave"])],
)
def test_a_plus_sign_never_makes_a_rack_too_long(typed, rack, warnings):
    rows = ScoreSheetRow("8D WICES", "WICES"), ScoreSheetRow("--"), ScoreSheetRow("-")
    sheet = written(*rows, ScoreSheetRow(rack=typed))
    assert ("".join(sorted(sheet.state.racks[0])), sheet.warnings) == (rack, warnings)


def test_racks_that_are_typed_ahead_of_their_moves_go_to_the_players_in_turn():
    ahead = ScoreSheetRow(rack="AEINRST"), ScoreSheetRow(rack="+CDEFG")
    state = written(ScoreSheetRow("8D JOUST", "JOUSTAB"), *ahead).state
    assert list(map("".join, state.racks)) == ["ABCDEFG", "AEINRST"] and state.on_turn == 1
    assert written(*score_sheet_rows(state)).state.racks == state.racks
