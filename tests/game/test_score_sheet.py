from dataclasses import replace

import pytest
from helpers import random_steps, static_game

from tilewright import Game, IllegalError, MalformedError, Rules
from tilewright.game import events as ev
from tilewright.game.game import seated
from tilewright.game.placing import PlacementError
from tilewright.game.score_sheet import Row, Scribe
from tilewright.game.sheet_rows import rows_of


def written(*rows, started=None, lexicon=None):
    scribe = Scribe(started or ev.Started(seated("AB"), Rules(), refereed=False), lexicon)
    scribe.warnings = [text for row in rows for text in scribe.write(row)] + scribe.finish()
    return scribe


def plays(state):
    return [str(entry.event.play) for entry in state.sheet if isinstance(entry.event, ev.Played)]


def test_a_word_and_its_score_find_the_square():
    assert plays(written(Row("joust", score=40), Row("word", score=8)).state) == [
        "8D JOUST",
        "E7 W.RD",
    ]


def test_a_word_that_fits_in_several_places_offers_them():
    with pytest.raises(PlacementError) as refused:
        written(Row("cat", score=10))
    assert list(map(str, refused.value.choices)) == ["8F CAT", "8G CAT", "8H CAT"]


def test_a_blank_is_offered_but_taken_only_if_the_rack_shows_it():
    with pytest.raises(PlacementError) as refused:
        written(Row("joust", score=38))
    assert "8D JOUSt" in map(str, refused.value.choices)
    assert plays(written(Row("joust", "JOUS?", 38)).state) == ["8D JOUSt"]
    assert plays(written(Row("8D JOUST", "JO?STAB")).state) == ["8D JOuST"]


def test_what_was_written_stands_with_a_warning():
    scribe = written(Row("8D JOUST", "ABCDEFG", 38, total=39))
    assert scribe.state.scores == (39, 0)
    assert scribe.warnings == [
        "it scores 40, not 38",
        "the rack ABCDEFG lacks JOUST",
        "the total is 38, not 39",
    ]


def test_a_row_that_is_refused_leaves_nothing_behind():
    scribe = written(Row("8D JOUST"))
    before = scribe.state, list(scribe.events)
    with pytest.raises(IllegalError, match="already holds"):
        scribe.write(Row("8D CAT", "ACT"))
    assert (scribe.state, scribe.events) == before


def test_six_passes_are_counted_again_when_the_last_racks_are_corrected():
    def scores(rack):
        return written(*[Row("-")] * 4, Row("-", "CDDPRRV"), Row("pass", rack)).state.scores

    assert scores("BDFGHNQ") == (-16, -26)
    assert scores("AEINRST") == (-16, -7)
    assert "Give the last racks" in written(*[Row("-")] * 6).warnings[0]


@pytest.mark.parametrize("seed", range(3))
def test_a_whole_game_goes_in_from_words_and_scores_alone(engine, lexicon, seed):
    game, scribe = static_game(engine, seed), written(lexicon=lexicon)
    asked = 0
    for turn in game.turns:
        board, text = turn.position.board, str(turn.move)
        word = "".join(board.words(turn.move)[0]) if turn.move.kind == "play" else text
        try:
            scribe.write(Row(word, score=turn.score))
        except PlacementError:
            asked += 1
            scribe.write(Row(text, score=turn.score))
    scribe.finish()
    assert plays(scribe.state) == plays(game._state)
    assert scribe.state.scores == game.scores
    assert asked < len(game.turns) / 2


@pytest.mark.parametrize("seed", range(12))
def test_any_record_comes_back_from_its_rows(engine, tmp_path, seed):
    rules = ("north-america", "uk", "kenya", "world-championship")[seed % 4]
    game = Game(list("ABC")[: 2 + (seed > 8)], rules=rules, seed=seed)
    for _ in random_steps(game, engine, seed):
        pass
    game.write(tmp_path / "game.gcg")
    for state in (Game.read(tmp_path / "game.gcg")._state, game._state):
        again = written(*rows_of(state), started=replace(state.started, refereed=False)).state
        assert [(x.event, x.total) for x in again.sheet] == [
            (x.event, x.total) for x in state.sheet
        ]
        assert again.ended == state.ended


@pytest.mark.parametrize(
    ("mark", "scores", "how"),
    [
        ("(Resign)", (10, 0), "resigned"),
        ("(CHALLENGE)", (15, 0), None),
        ("(Time)", (10, -10), None),
    ],
)
def test_a_mark_is_known_in_any_case(mark, scores, how):
    state = written(Row("8G CAT"), Row(mark)).state
    assert (state.scores, state.ended and state.ended.how) == (scores, how)


def test_another_word_in_brackets_does_not_end_the_game():
    with pytest.raises(MalformedError, match="nobody has gone out"):
        written(Row("8G CAT"), Row("(oops)"))
