"""A sheet that is imported again after it or the club has changed, and imports that are undone."""

import pytest
from clubs import id_of, imported, state_of, typed_result

from tilewright.club import members, merging, results
from tilewright.club.bingos import format_bingos
from tilewright.club.files import exporter
from tilewright.club.files.undo import plan_undo
from tilewright.club.models import ClubChange, ClubMember
from tilewright.sheets.writer import xlsx_bytes

HEAD = "Date,Player 1,Score 1,Player 2,Score 2\n"
JANUARY = "2020-01-07,Ada,412,Bo,377\n2020-01-07,Cy,350,Di,340\n2020-01-14,Ada,390,Cy,380\n"
FEBRUARY = "2020-02-04,Ada,400,Di,300\n"


def games_of(state):
    games = (x for x in state.results.values() if x.stands)
    return [
        f"{x.date},{results.describe_result(state, x)}".replace(", ", ",").replace(" ", ",")
        for x in games
    ]


def after(*sheets, state=None):
    for sheet in sheets:
        state = imported(HEAD + sheet, state)[0]
    return state


def undone(state, *batches):
    for batch in batches:
        state = state.apply(plan_undo(state, batch))
    return state


def corrected(state, id, *sides, date=None, **more):
    game = state.result(id)
    return state.apply(
        results.correct_result(state, game, date or game.date, typed_result(*sides, **more))
    )


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("412", "421"),
        ("412,Bo,377", "377,Bo,412"),
        ("412,Bo,377", "500,Bo,250"),
        ("Ada,412", "Ed,412"),
        ("Bo,377", "Di,377"),
        ("01-14", "01-21"),
        ("01-07", "01-06"),
    ],
)
def test_a_sheet_corrects_its_own_games_until_that_is_undone(old, new):
    state, _, plan = imported(HEAD + JANUARY.replace(old, new), after(JANUARY))
    assert games_of(state) == JANUARY.replace(old, new).split()
    assert (plan.new, len(plan.corrected)) == (0, JANUARY.count(old))
    assert games_of(undone(state, 2)) == JANUARY.split()
    assert games_of(undone(state, 1)) == games_of(state)
    assert undone(state, 1, 2).people == undone(state, 2, 1).people == {}


def test_a_growing_sheet_corrects_its_latest_game_and_notes_the_others_briefly():
    later = JANUARY + FEBRUARY.replace("400,Di,300", "410,Di,310")
    state = after(JANUARY, JANUARY + FEBRUARY, later)
    assert games_of(state) == later.split() and state.imports[3].games == ((1, 4),)


def test_a_sheet_of_other_games_corrects_nothing():
    rematch, by_chance = "2020-01-07,Ada,377,Bo,301\n", "2020-03-03,Cy,350,Di,340\n"
    assert len(games_of(after(JANUARY, rematch + by_chance))) == 5


@pytest.mark.parametrize(
    "later",
    [
        "2020-01-07,Ada,412,Bo,301\n",
        "2020-01-07,Ada,377,Bo,412\n",
        "2020-01-07,Ada,412,Bo,301\n2020-01-14,Ada,390,Cy,380\n",
        "2020-01-07,Cy,350,Di,340\n2020-01-07,Ada,333,Bo,444\n",
    ],
)
def test_a_row_that_may_be_a_second_game_is_added_unless_the_organiser_says_otherwise(later):
    state, _, plan = imported(HEAD + later, after(JANUARY))
    assert sorted(games_of(state)) == sorted({*JANUARY.split(), *later.split()})
    assert plan.similar[0].endswith("is like Ada 412, Bo 377 on 2020-01-07")
    assert imported(HEAD + later, state)[2].change.results == []
    state, _, plan = imported(HEAD + later, after(JANUARY), "correct")
    assert len(games_of(state)) == 3 and set(later.split()) <= set(games_of(state))


def test_a_second_game_is_not_taken_for_one_from_the_desk():
    state = state_of([("2020-01-07", typed_result("Ada", 412, "Bo", 377))])
    assert len(games_of(after("2020-01-07,Ada,412,Bo,301\n", state=state))) == 2


def test_a_growing_sheet_gains_a_rematch_and_an_organiser_can_refuse_a_correction():
    rematch = "2020-01-07,Ada,412,Bo,301\n"
    state, _, plan = imported(HEAD + rematch + JANUARY, after(JANUARY))
    assert games_of(state) == (JANUARY + rematch).split() and not plan.similar
    state = imported(HEAD + JANUARY.replace("377", "301"), after(JANUARY), "add")[0]
    assert games_of(state) == (JANUARY + rematch).split()


def test_a_rematch_does_not_take_the_place_of_a_game_whose_date_was_corrected():
    later = JANUARY.replace("01-07,Ada", "01-14,Ada") + "2020-01-07,Ada,333,Bo,444\n"
    assert games_of(after(JANUARY, later)) == later.split()


def test_a_sheet_in_which_every_game_has_a_correction_adds_none():
    night = "2020-01-07,Ada,412,Bo,377\n2020-01-07,Cy,350,Di,340\n"
    later = night.replace("412", "421").replace("Di", "Peggy")
    assert games_of(after(night, later)) == later.split()


def test_a_sheet_corrects_details_but_an_empty_cell_takes_nothing_away():
    head = HEAD.replace("\n", ",Bingos 1,Bingos 2,Note,Starter\n")
    state = imported(head + "2020-01-07,Ada,412,Bo,377,RETAINS 70,NASTIER 66,close,Ada\n")[0]
    state, _, plan = imported(head + "2020-01-07,Bo,377,Ada,412,NASTIER 76,,,\n", state)
    game = state.result(1)
    assert [format_bingos(game.bingos, seat) for seat in (0, 1)] == ["RETAINS 70", "NASTIER 76"]
    assert (game.note, game.starter) == ("close", 0) and "the bingos" in plan.corrected[0]


@pytest.mark.parametrize("in_sheet", ["412", "415"])
def test_a_score_that_was_corrected_by_hand_outlives_any_undo_and_any_sheet(in_sheet):
    state = corrected(after(JANUARY), 1, "Ada", 421, "Bo", 377, note="recounted")
    state = undone(after(JANUARY + FEBRUARY, state=state), 1)
    assert games_of(state) == (JANUARY + FEBRUARY).replace("412", "421").split()
    state = undone(state, 2)
    assert games_of(state) == ["2020-01-07,Ada,421,Bo,377"] and len(state.people) == 2
    state, _, plan = imported(HEAD + JANUARY.replace("412", in_sheet), state, "correct")
    assert games_of(state) == JANUARY.replace("412", "421").split()
    assert state.result(1).note == "recounted"
    assert plan.kept == [
        f"row 2: Ada 421, Bo 377 on 2020-01-07 stays, though the sheet has Ada {in_sheet}, Bo 377"
    ]


def test_a_sheet_corrects_the_score_of_a_game_with_a_note_but_not_one_from_the_desk():
    state = corrected(after(JANUARY), 1, "Ada", 412, "Bo", 377, note="close")
    game = after(JANUARY.replace("412", "421"), state=state).result(1)
    assert (game.scores, game.note) == ((421, 377), "close")
    state = state_of([("2020-01-07", typed_result("Ada", 421, "Bo", 377))])
    state = state.apply(
        results.enter_results(state, "2020-01-07", [typed_result("Cy", 350, "Di", 340)])
    )
    state, _, plan = imported(HEAD + JANUARY, state)
    assert games_of(state) == JANUARY.replace("412", "421").split() and len(plan.kept) == 1


def test_a_deleted_game_stays_deleted_and_the_import_says_so():
    state = after(JANUARY)
    state, _, plan = imported(
        HEAD + JANUARY, undone(state.apply(results.delete_result(state.result(1))), 1)
    )
    assert games_of(state) == JANUARY.split()[1:] and "stays deleted" in plan.kept[0]


def test_a_sheet_that_gathers_earlier_ones_keeps_their_games_but_a_repeat_is_no_import():
    state = after(JANUARY, FEBRUARY, JANUARY, JANUARY + FEBRUARY, FEBRUARY + JANUARY)
    assert list(state.standing_imports) == [3, 2, 1]
    assert games_of(undone(state, 1, 2)) == (JANUARY + FEBRUARY).split()


def test_a_bye_stays_while_any_import_has_it():
    bye = "2020-01-07,Ed,50,Bye,0\n"
    state = undone(after(JANUARY + bye, JANUARY + bye + FEBRUARY), 1)
    assert [state.name(visit.member) for visit in state.night("2020-01-07").visits] == ["Ed"]
    assert undone(state, 2).night("2020-01-07").visits == ()


def test_what_a_list_of_members_filled_in_goes_with_the_last_import_that_has_it():
    def workbook(games):
        rows = [line.split(",") for line in (HEAD + games).split("\n")]
        return xlsx_bytes({"Games": rows, "Members": [["Name", "Rating"], ["Ada", 1950]]})

    state = state_of([("2019-12-03", typed_result("Ada", 300, "Bo", 301))])
    state = imported(workbook(FEBRUARY), imported(workbook(JANUARY), state)[0])[0]
    assert [undone(state, *x).member(1).rating for x in ([1], [2], [1, 2])] == [1950, 1950, 0]
    chosen = state.apply(ClubChange([ClubMember(9, "Ada Q", rating=1400)]))
    chosen = chosen.apply(merging.merge(chosen, 1, 9, {"rating": "member"}))
    assert undone(chosen, 1, 2).member(9).rating == 1950
    state = state.apply(members.set_facts(state, 1, {"rating": 1800}))
    assert undone(state, 1, 2).member(1).rating == 1800


def test_a_game_that_a_merge_counted_once_is_left_when_its_twin_is_undone():
    state = after("2020-01-07,Jon,412,Bo,377\n", "2020-01-07,Peggy,412,Bo,377\n")
    state = state.apply(merging.merge(state, id_of(state, "Peggy"), id_of(state, "Jon")))
    assert games_of(state) == games_of(undone(state, 1)) == ["2020-01-07,Jon,412,Bo,377"]
    assert games_of(undone(state, 1, 2)) == []


def test_an_export_tells_typed_marks_from_those_that_a_list_gave():
    state = state_of(
        [("2020-01-07", typed_result("Ada", 412, "Bo", 377, bingos=("BLORTED, RETAINS*", "")))]
    )
    copy = imported(exporter.export_workbook(state))[0]
    assert [x.marked_by for x in copy.result(1).bingos] == ["list", "hand"]
    assert imported(exporter.export_workbook(state), state)[2].change == ClubChange()
