"""A club's entries as version 0.1.0 stored them."""

from clubs import imported, rows_of_release

from tilewright.club import merging
from tilewright.club.bingos import BingoChecker, format_bingos
from tilewright.club.club import Club
from tilewright.club.files.undo import plan_undo
from tilewright.club.models import Bingo, ClubSettings, ClubState
from tilewright.club.statistics import ALL_TIME
from tilewright.site.clubs.serialization import deserialize_change

STATE, TWO_IMPORTS = (
    ClubState(ClubSettings(word_list="open")).apply(deserialize_change(rows_of_release(name)))
    for name in ("entries", "two-imports")
)


def left_after(state, *batches, **more):
    for batch in batches:
        state = state.apply(plan_undo(state, batch, **more))
    games = [game.id for game in state.results.values() if game.stands]
    return games, len(state.night("2020-01-07").visits), len(state.people)


def test_its_figures_stand_and_two_spellings_are_offered_as_one():
    club = Club(STATE)
    assert club.ratings.as_of(ALL_TIME.last) == {1: 1691, 2: 1244, 4: 1604}
    assert [set(pair) for pair in merging.find_similar_members(club.stats)] == [{1, 4}]
    assert STATE.member(3).account == 7


def test_its_merge_is_undone_and_can_be_made_again_in_full():
    state = STATE.apply(merging.unmerge(STATE, 3))
    assert state.member(3).account == 8
    assert state.apply(merging.merge(state, 3, 2, {"account": "into"})).member(2).rating == 1950


def test_undoing_its_import_leaves_the_game_that_was_corrected():
    state = STATE.apply(plan_undo(STATE, 1))
    assert [game.scores for game in state.results.values() if game.stands] == [(410, 300)]


def test_undoing_its_import_leaves_all_that_a_later_one_may_have_had():
    """The second sheet had January's two games and its bye again, and added game 3."""
    assert left_after(TWO_IMPORTS, 1) == ([1, 2, 3], 1, 5)
    assert left_after(TWO_IMPORTS, 2) == ([1, 2], 1, 5)
    assert left_after(TWO_IMPORTS, 1, 2) == left_after(TWO_IMPORTS, 2, 1) == ([], 0, 0)
    assert left_after(TWO_IMPORTS, 1, remove_uncertain=True) == ([3], 0, 2)


def test_undoing_a_newer_import_leaves_what_one_of_its_own_may_have_had():
    sheet = "Date,Player 1,Score 1,Player 2,Score 2\n2020-01-07,Ada,412,Bo,377\n"
    state = imported(sheet + "2020-03-03,Ada,300,Bo,301\n", TWO_IMPORTS)[0]
    assert left_after(state, 1, 3)[0] == [1, 2, 3]
    assert left_after(state, 1, 2)[0] == [1, 4]


def test_its_marks_stand_until_a_list_can_judge_them():
    checker, bingos = BingoChecker(STATE.settings), [Bingo(0, "RETAINS", 0, "*")]
    assert format_bingos(checker.marked(STATE.result(3).bingos, "Collins"), 0) == "BLORTED* 80"
    assert format_bingos(checker.marked(bingos, ""), 0) == "RETAINS"
