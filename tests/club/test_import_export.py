"""Sheets in, and everything out and in again."""

import pytest
from clubs import (
    DATES,
    GAMES,
    NAMES,
    SETTINGS,
    id_of,
    imported,
    read,
    shown,
    state_of,
    typed_result,
    with_settings,
)
from helpers import ask, static_game
from hypothesis import given, settings
from hypothesis import strategies as st

from tilewright import InputError
from tilewright.club import members, merging, results
from tilewright.club.bingos import BingoChecker, format_bingos, parse_bingos
from tilewright.club.club import Club
from tilewright.club.files import exporter, importer, undo
from tilewright.club.models import Attendance, ClubChange, ClubNight, ClubSettings, ClubState
from tilewright.errors import AmbiguousError
from tilewright.sheets.writer import xlsx_bytes

HEAD = "Date,Player 1,Score 1,Player 2,Score 2\n"
CLEAN = HEAD + "2031-03-04,Ada,412,Bo,377\n2031-03-04,Cy,300,Ada,300\n2031-03-18,Bo,351,Cy,402\n"


def games_of(state):
    return [
        (x.date, *map(state.name, x.players), *x.scores) for x in state.results.values() if x.stands
    ]


def all_of(state):
    """With names in the place of ids."""
    name = {id: one.name for id, one in state.members.items()}
    games = [
        x._replace(id=0, players=[name[n] for n in x.players], batch=0, version=0, original=None)
        for date in sorted(state.by_date)
        for x in state.results_on(date)
    ]
    people = [
        x._replace(id=0, batch=0, same_as=name.get(x.same_as)) for x in state.members.values()
    ]
    nights = [
        x._replace(visits=[(name[visit.member], visit.sat_out) for visit in x.visits])
        for x in sorted(state.nights.values())
    ]
    return state.settings, games, people, nights


@pytest.mark.parametrize(
    "sheet",
    [
        "Our club\n\nWINNER;WINNER SCORE;LOSER;LOSER SCORE;NIGHT\nAda;412;Bo;377;04/03/2031\n\n"
        "Cy;300; ADA ;300;4/3/31\nbo;351;cy;402;18/03/2031\n",
        "3/4/2031\tAda\tBo\t412\t377\n3/4/2031\tCy\tAda\t300\t300\n3/18/2031\tBo\tCy\t351\t402\n",
        HEAD + "4 March 2031,Ada,412,Bo,377\n,Cy,300,Ada,300\n,Bo,50,Bye,0\n"
        "18 Mar 2031,Bo,351,Cy,402\n,Total,1063,,1079\n",
        "Date,Player,Opponent,For,Against\n2031-03-04,Ada,Bo,412,377\n2031-03-04,Cy,Ada,300,300\n"
        "2031-03-04,Bo,Ada,377,412\n2031-03-04,Ada,Cy,300,300\n2031-03-18,Bo,Cy,351,402\n"
        "2031-03-18,Cy,Bo,402,351\n",
        "Date,Game,Name,Score\n2031-03-04,1,Ada,412\n2031-03-04,1,Bo,377\n2031-03-04,2,Cy,300\n"
        "2031-03-04,2,Ada,300\n2031-03-18,1,Bo,351\n2031-03-18,1,Cy,402\n",
        CLEAN.encode("utf-16"),
        xlsx_bytes(
            {
                date: [HEAD.strip().split(",")[1:]]
                + [x.split(",")[1:] for x in CLEAN.splitlines() if x.startswith(date)]
                for date in ("2031-03-04", "2031-03-18")
            }
        ),
    ],
    ids=["title", "no headings", "bye and total", "sides", "one name", "utf-16", "tab a night"],
)
def test_a_sheet_as_people_keep_it_gives_the_clean_ones_games(sheet):
    state, history, _ = imported(sheet)
    assert games_of(state) == games_of(imported(CLEAN)[0]) and len(games_of(state)) == 3
    assert (len(state.people), history.faults) == (3, [])


def test_the_order_of_day_and_month_is_asked_for_only_if_no_row_settles_it():
    sheet = HEAD + "4/3/2031,Ada,412,Bo,377\n"
    with pytest.raises(AmbiguousError, match="day or the month first"):
        imported(sheet)
    assert games_of(imported(sheet, order="mdy")[0])[0][0] == "2031-04-03"
    assert games_of(imported(sheet + "13/3/2031,Ada,412,Bo,377\n")[0])[0][0] == "2031-03-04"


def test_each_bad_row_is_listed_with_its_number_and_cause():
    bad = ["2031-02-30,Ada,1,Bo,2", "2031-03-04,Ada,4l2,Bo,377", "2031-03-04,Ada,400,ada,300"]
    bad += ["2031-03-04,Ada,41200,Bo,377", "2031-03-04,Ada,412,Bo,"]
    _, history, plan = imported(CLEAN + "\n".join(bad))
    causes = ["2031-02-30", "'4l2'", "both sides", "41,200", "score of Bo"]
    for number, (fault, cause) in enumerate(zip(history.faults, causes, strict=True), 5):
        assert fault.startswith(f"row {number}: ") and cause in fault
    assert plan.new == 3


def test_columns_can_be_named_where_the_headings_say_nothing():
    sheet = "a,b,c,d,e,f\n2031-03-04,7,Ada,Bo,41,37\n"
    with pytest.raises(InputError, match="needs headings"):
        imported(sheet)
    columns = {"date": 0, "first": 3, "score": 5, "second": 2, "against": 4}
    assert games_of(imported(sheet, columns=columns)[0]) == [("2031-03-04", "Bo", "Ada", 37, 41)]


def test_a_sheet_adds_nothing_twice_though_its_own_identical_rows_all_count():
    again = "2031-03-04,Ada,412,Bo,377\n"
    state, _, plan = imported(CLEAN + again)
    assert (plan.new, imported(CLEAN + again, state)[2].change) == (4, ClubChange())
    assert imported(CLEAN + again + "2031-03-04,BO,377,ada,412\n", state, shape="games")[2].new == 1

    state = state.apply(
        results.correct_result(
            state, state.result(1), "2031-03-05", typed_result("Ada", 421, "Bo", 377)
        )
    )
    state = state.apply(results.delete_result(state.result(2)))
    state = state.apply(members.rename_member(state, id_of(state, "Bo"), "Bo Marsh"))
    assert imported(CLEAN + again, state)[2].change == ClubChange()


def test_an_import_is_undone_whole_and_can_then_be_made_again():
    before = state_of([("2031-03-04", typed_result("Ada", 500, "Di", 200))])
    state, _, plan = imported(CLEAN + "2031-03-18,Ed,50,BYE,0\n", before)
    assert shown(state, "night")["figures"]["Players"] == "3"
    state = state.apply(undo.plan_undo(state, plan.batch))
    assert (state.people, shown(state, "all-time")) == (before.people, shown(before, "all-time"))
    assert imported(CLEAN, state)[2].new == 3


def test_like_names_are_offered_unless_they_have_played_each_other():
    names = ["Chris Lee", "Christopher Lee", "Léa Moreau", "Lea Moraeu", "Jon Kettle", "Ada Quill"]
    games = [(DATES[0], typed_result(name, 400, "Gus Hale", 300)) for name in names]
    state = state_of([*games, (DATES[0], typed_result("Jon Kettle", 400, "Jan Kettle", 300))])
    offered = {
        frozenset(map(state.name, pair)) for pair in merging.find_similar_members(Club(state).stats)
    }
    assert offered == {frozenset(names[:2]), frozenset(names[2:4])}
    with pytest.raises(InputError, match="so they are two people"):
        merging.merge(state, id_of(state, "Jon Kettle"), id_of(state, "Jan Kettle"))


@pytest.fixture(scope="module")
def game(engine):
    return static_game(engine, 1)


@settings(max_examples=settings().max_examples // 3)
@given(GAMES, SETTINGS, st.sampled_from([exporter.export_workbook, exporter.export_csv_zip]))
def test_an_export_imports_again_without_loss(game, games, rules, export):
    odd = [
        typed_result("=Ann", game.scores[0], "Bo, Jr", game.scores[1]),
        typed_result("@da", 1, NAMES[0], 2),
    ]
    state = state_of([*((DATES[1], one) for one in odd), *games], rules)
    recorded = results.attach_record(state, state.result(1), game, "abc")
    ann = state.member(1)._replace(division="A", rating=1500, sheet=True, visitor=True)
    night = ClubNight(DATES[3], (Attendance(2, sat_out=1),), "QI", "-QO", "Two lines,\n“quoted”")
    state = state.apply(ClubChange([ann], [recorded], [night]))
    state = state.apply(members.rename_member(state, 1, "+Anne"))
    state = state.apply(results.delete_result(state.result(3))).apply(merging.merge(state, 3, 2))
    again, history, _ = imported(export(state), ClubState())
    assert (all_of(again), history.faults) == (all_of(state), [])
    assert imported(export(state), state)[2].change == ClubChange()


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("retains 74; quixote (101)", "RETAINS 74, QUIXOTE 101"),
        ("RETA[I]NS-74 QUiXOTE", "RETA(I)NS 74, QUiXOTE"),
        ("BLORTED 80, NASTIER* 66", "BLORTED* 80, NASTIER* 66"),
    ],
)
def test_bingos_are_read_as_written_and_marked_by_the_list(typed, told):
    assert (
        format_bingos(
            BingoChecker(ClubSettings(word_list="open")).marked(parse_bingos(typed, 0), ""), 0
        )
        == told
    )


def test_a_word_that_the_other_list_lacks_is_marked(home, tmp_path):
    (tmp_path / "small.txt").write_text("RETAINS\nCAT\n")
    ask("lexicon", "add", tmp_path / "small.txt", "--name", "small")
    checker = BingoChecker(ClubSettings(word_list="open", mark="small"))
    bingos = parse_bingos("RETAINS, NASTIER", 0)
    assert format_bingos(checker.marked(bingos, ""), 0) == "RETAINS, NASTIER#"
    assert format_bingos(checker.marked(bingos, "small"), 0) == "RETAINS, NASTIER*"


def test_a_sheet_that_has_only_some_games_twice_is_asked_about():
    sheet = CLEAN + "2031-03-04,Bo,377,Ada,412\n"
    assert isinstance(read(sheet).doubt, AmbiguousError)
    assert [len(read(sheet, shape=shape).games) for shape in ("games", "sides")] == [4, 3]


@pytest.mark.parametrize(
    "sheet",
    [
        "Date,First name,Surname,Score,Opponent,Opp score\n2031-03-04,Ada,Quill,412,Bo,377\n",
        "Date,Player,Opponent,Score\n2031-03-04,Ada Quill,Bo,412-377\n",
        HEAD + "2031-03-04,Ada Quill,412,Bo,377\n2031-03-04,Cy,0,Di,0\n",
        HEAD.replace("\n", ",Bingos\n") + "2031-03-04,Ada Quill,412,Bo,377,two?\n",
    ],
)
def test_split_names_joined_scores_and_stray_cells_give_the_game(sheet):
    history = read(sheet)
    assert [(*x.names, *x.scores) for x in history.games] == [("Ada Quill", "Bo", 412, 377)]
    assert history.faults == []


def test_a_stray_year_is_warned_of():
    assert "row 2: 2013-03-18 is years" in read(weekly("2013-03-18", *WEEKS)).warnings[0]


def test_an_export_remembers_what_a_corrected_game_was():
    state = ClubState().apply(importer.plan_import(ClubState(), read(CLEAN)).change)
    mended = results.ResultInput(("Ada", "Bo"), (421, 377))
    state = state.apply(results.correct_result(state, state.results[1], "2031-03-04", mended))
    copy = ClubState().apply(
        importer.plan_import(ClubState(), read(exporter.export_workbook(state))).change
    )
    assert importer.plan_import(copy, read(CLEAN)).new == 0


def test_a_night_to_come_among_past_ones_is_a_bad_row():
    rows = [f"{year}-03-04,Ada,412,Bo,377\n" for year in (2020, 2091, 2021)]
    history = read((HEAD + "".join(rows)).encode())
    assert history.faults == ["row 3: 2091-03-04 has not come yet"] and len(history.games) == 2


def weekly(*dates):
    rows = (f"{x},Ada,{400 + n},Bo,300\n{x},Cy,{350 + n},Di,320\n" for n, x in enumerate(dates))
    return HEAD + "".join(rows)


WEEKS = [f"2020-10-{day:02}" for day in (1, 8, 15, 22, 29)]


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("year", ["2019", "2021"])
@pytest.mark.parametrize("at", range(5))
def test_a_mistyped_year_is_warned_of_wherever_it_is(at, year, step):
    dates = [x.replace("2020", year) if n == at else x for n, x in enumerate(WEEKS)]
    [warning] = read(weekly(*dates[::step])).warnings
    assert f": {dates[at]} is " in warning


def test_a_year_among_others_is_warned_of_but_not_a_break_or_a_sheet_in_no_order():
    earlier = [x.replace("2020", "2019") for x in WEEKS]
    [warning] = read(weekly(*earlier, *WEEKS[:2], "2019-10-16", *WEEKS[3:])).warnings
    assert warning == "row 16: 2019-10-16 is out of sequence, between 2020-10-08 and 2020-10-22"
    assert read(weekly(*earlier, *WEEKS)).warnings == []
    assert (
        read(weekly(*(x for two in zip(WEEKS, earlier, strict=True) for x in two))).warnings == []
    )


def test_a_night_that_repeats_another_is_warned_of():
    state, _, _ = imported(weekly(*WEEKS))
    again = weekly("2020-11-05").removeprefix(HEAD)
    [warning] = imported(weekly(*WEEKS) + again, state)[1].warnings
    assert "row 12: 2020-11-05 has 2 games with the same players and scores as on 2020" in warning


def test_a_corrected_column_is_for_the_sheets_that_are_like_the_one_shown():
    head, game = [*HEAD.strip().split(","), "Good ones"], ["Ada", 412, "Bo", 377, "RETAINS 70"]
    sheets = {
        "Subs": [["Paid", "Who", "Pounds", "To"], ["2031-03-04", "Ada", 5, "Bo"]],
        "Spring": [head, ["2031-03-04", *game]],
        "Summer": [head, ["2031-06-04", *game]],
        "Autumn": [
            ["Player", "Opponent", "For", "Against", "Date"],
            ["Cy", "Di", 300, 200, "2031-09-04"],
        ],
    }
    assert "this column was not read: F ('Good ones')" in imported(xlsx_bytes(sheets))[1].warnings
    columns = {"date": 0, "first": 1, "score": 2, "second": 3, "against": 4, "bingos": 5}
    state, history, _ = imported(xlsx_bytes(sheets), columns=columns)
    assert [len(x.bingos) for x in state.results.values()] == [1, 1, 0] and history.faults == []
    assert "the tab Subs was not read: it has no results" in history.warnings
    too_few = read(xlsx_bytes(sheets), columns={"first": 1})
    assert too_few.doubt and too_few.file.layouts[0][1].sheet.name == "Spring"


@pytest.mark.parametrize("heading", ["Bonus", "Bonuses", "Bonus words", "Bingos"])
def test_bonus_words_are_bingos(heading):
    sheet = f"{HEAD.strip()},{heading},Opponent's {heading},Empty\n"
    history = read(sheet + "2031-03-04,Ada,412,Bo,377,RETAINS 70,NASTIER,\n")
    assert [x.seat for x in history.games[0].bingos] == [0, 1] and history.warnings == []


def test_a_clubs_own_list_of_members_gives_names_and_ratings():
    listed = [["Name", "Phone", "Rating"], ["Ada", "07700 900001", 170], ["Ed", "", "high"]]
    games = [line.split(",") for line in CLEAN.splitlines()]
    content = xlsx_bytes({"Members": listed, "Results": games, "Table": listed})
    state, history, plan = imported(content)
    assert [(x.name, x.rating) for x in state.people.values()][:2] == [("Ada", 0), ("Bo", 0)]
    said = "\n".join(history.warnings)
    for part in (
        "ABSP",
        "row 3: the rating of Ed",
        "not read: B ('Phone')",
        "a tab called Members",
    ):
        assert part in said
    assert state.apply(undo.plan_undo(state, plan.batch)).people == {}
    for before in (state, ClubState()):
        after = imported(content, with_settings(before, system="absp"))[0]
        assert after.member(id_of(after, "Ada")).rating == 170
        assert imported(content, after)[2].change == ClubChange()


SIDES = "Date,Player,Opponent,For,Against\n2031-03-04,Jon Marsh,Ada Quill,366,291\n"


def test_a_game_whose_two_sides_spell_a_name_differently_counts_once():
    state, history, _ = imported(SIDES + "2031-03-04,Ada Quill,John Marsh,291,366\n")
    assert games_of(state) == [("2031-03-04", "Jon Marsh", "Ada Quill", 366, 291)]
    assert "'John Marsh' is taken for Jon Marsh" in history.warnings[0] and len(state.people) == 2


@pytest.mark.parametrize(
    ("old", "new"), [("Jon", "John"), ("Jon Marsh", "J Marsh"), ("Quill", "Quil")]
)
def test_a_sheet_in_which_a_name_was_respelt_adds_nothing_again(old, new):
    state = imported(SIDES)[0]
    state, history, plan = imported(SIDES.replace(old, new), state)
    assert (plan.change.results, plan.known, len(state.people)) == ([], 1, 2)
    assert " is taken for " in history.warnings[0]
    later = SIDES.replace(old, new).replace("03-04", "03-11").replace("366", "400")
    assert len(imported(later, state)[0].people) == 2


def test_another_name_in_a_known_night_is_a_correction_but_otherwise_another_game():
    state = imported(CLEAN)[0]
    assert imported(CLEAN.replace("Cy,300", "Peggy,300"), state)[2].new == 0
    plan = imported(HEAD + "2031-03-04,Ada,412,Peggy,377\n", state)[2]
    assert plan.new == 1 and "Peggy 377 on 2031-03-04 is like" in plan.similar[0]


def test_merging_two_spellings_counts_their_shared_game_once_until_it_is_undone():
    games = [typed_result(name, 366, "Ada", 291) for name in ("Jon", "Jack")] + [
        typed_result("Jack", 1, "Ada", 2)
    ]
    state = state_of([(DATES[0], one) for one in games])
    jack = id_of(state, "Jack")
    merged = state.apply(merging.merge(state, jack, id_of(state, "Jon")))
    assert [game[1:] for game in games_of(merged)] == [
        ("Jon", "Ada", 366, 291),
        ("Jon", "Ada", 1, 2),
    ]
    assert games_of(merged.apply(merging.unmerge(merged, jack))) == games_of(state)


def test_tabs_named_by_day_and_month_ask_once_for_the_year():
    head = HEAD.strip().split(",")[1:]
    tabs = {x: [head, ["Ada", 400 + n, "Bo", 377]] for n, x in enumerate(["22 Dec", "5 Jan"])}
    assert read(xlsx_bytes(tabs)).doubt.setting == "year"
    assert [x.date for x in read(xlsx_bytes(tabs), year=2020).games] == ["2020-12-22", "2021-01-05"]


def test_tabs_with_no_dates_are_not_taken_for_one_night():
    head = HEAD.strip().split(",")[1:]
    content = xlsx_bytes({f"Week {n}": [head, ["Ada", 400 + n, "Bo", 377]] for n in (1, 2)})
    assert [read(content, date=x).doubt.setting for x in ("", "2020-12-22")] == ["date", "tab"]
    assert len(read(content, date="2020-12-22", tabs=("week 2",)).games) == 1


def test_rows_under_a_remark_with_another_date_do_not_take_the_date_above():
    history = read(CLEAN + "Moved to 25 March for the snow\n,Ada,400,Di,300\n")
    assert history.faults == ["row 6: it has no date"]


GAME = "Ada,412,Bo,377"


@pytest.mark.parametrize(
    "sheet",
    [
        f"Day,Month,Year,Player 1,Score 1,Player 2,Score 2\n7,3,2024,{GAME}\n",
        f"Day,Month,Year,Player 1,Score 1,Player 2,Score 2\n7,March,2024,{GAME}\n",
        f"Timestamp,When did you play?,{HEAD[5:]}2024-05-01 10:00,7 March 2024,{GAME}\n",
        f'{HEAD}w/c 7 Mar 2024,Cy,300,Di,301\n"""",{GAME}\n',
        xlsx_bytes(
            {"2023": [["x"]], "2024": [HEAD.strip().split(","), ["7 Mar", *GAME.split(",")]]}
        ),
        xlsx_bytes({"2023-24": [HEAD.strip().split(","), ["7 Mar", *GAME.split(",")]]}),
        xlsx_bytes({"7 Mar 2024 AGM": [HEAD[5:].strip().split(","), GAME.split(",")]}),
        f"Year,{HEAD}2024,7 Mar,{GAME}\n",
    ],
    ids=range(8),
)
def test_a_date_in_parts_or_by_other_means(sheet):
    assert games_of(imported(sheet)[0])[-1] == ("2024-03-07", "Ada", "Bo", 412, 377)


def test_a_section_whose_date_cannot_be_read_does_not_go_to_the_night_before():
    history = read(f"{HEAD[5:]}7 March 2024\n{GAME}\n14 Marhc 2024\nCy,300,Di,301\n")
    assert history.faults == ["row 5: it has no date"]


def test_days_and_months_that_a_spreadsheet_swapped_are_put_back_once_the_order_is_given():
    sheet = weekly("2024-04-03", "2024-11-03", "18/03/2024", "2024-01-04")
    assert read(sheet).doubt.setting == "date-order"
    dates = sorted({line.date[5:] for line in read(sheet, order="dmy").games})
    assert dates == ["03-04", "03-11", "03-18", "04-01"]


def test_a_member_whose_name_changed_in_the_sheet_gets_its_new_games_too():
    later = CLEAN.replace("Ada", "Mrs Brown") + "2031-03-25,Mrs Brown,390,Bo,380\n"
    state, _, plan = imported(later, imported(CLEAN)[0])
    assert plan.new == 1 and games_of(state)[-1][1] == "Ada" and len(state.people) == 3


def test_a_game_of_another_member_with_a_like_name_is_added():
    state = imported(SIDES + "2031-03-11,Jan Marsh,Bo,300,301\n")[0]
    assert imported(SIDES.replace("Jon", "Jan"), state)[2].new == 1


def test_seats_and_flags_may_be_written_as_decimals():
    """Some programs save every number in a column that has gaps with a decimal point."""
    head = "Date,Player 1,Score 1,Player 2,Score 2,Starter,Counts,Word sheet\n"
    rows = "2020-01-07,Ada,412,Bo,377,2.0,0.0,1.0\n2020-01-14,Ada,400,Bo,390,1.0,1.0,0.0\n"
    games = imported(head + rows)[0].results.values()
    found = [(game.starter, game.counts, game.sheets) for game in games]
    assert found == [(1, False, (True, False)), (0, True, (False, False))]
