"""Who is who: spellings, merges, and what each keeps."""

import pytest
from clubs import id_of, imported, shown, state_of, typed_result

from tilewright import InputError
from tilewright.club import members, merging, pairing, results
from tilewright.club.club import Club
from tilewright.club.files import exporter
from tilewright.club.models import (
    Attendance,
    ClubChange,
    ClubMember,
    ClubNight,
    ClubState,
    day_number,
)
from tilewright.sheets.writer import xlsx_bytes

HEAD = "Date,Player 1,Score 1,Player 2,Score 2\n"
DATE = "2020-01-07"


def names_of(state):
    return sorted(one.name for one in state.people.values())


def offered(state):
    return [
        sorted(map(state.name, pair)) for pair in merging.find_similar_members(Club(state).stats)
    ]


@pytest.mark.parametrize(
    ("name", "other"),
    [
        ("Zoë Müller", "Zoe Muller"),
        ("Pat O'Neil", "Pat ONeil"),
        ("Cy Okoro-Vane", "Cy Okoro Vane"),
        ("Wei Chen", "Chen, Wei"),
        ("Wei Chen", "Chen Wei"),
    ],
)
def test_another_spelling_is_the_same_member_unless_the_two_play_each_other(name, other):
    first, second = f'{DATE},"{name}",412,Bo,377\n', f'2020-01-14,"{other}",400,Bo,300\n'
    state = imported(HEAD + first)[0]
    at_the_desk = state.apply(
        results.enter_results(state, DATE, [typed_result(other, 400, "Bo", 300)])
    )
    for one in (imported(HEAD + first + second)[0], imported(HEAD + second, state)[0], at_the_desk):
        assert names_of(one) == ["Bo", name] and shown(one, other)["figures"]["Won"] == "2"
        apart = one.apply(merging.unmerge(one, id_of(one, other)))
        assert [shown(apart, x)["figures"]["Won"] for x in (name, other)] == ["1", "1"]
        assert imported(HEAD + first, apart)[2].change == ClubChange()
    rivals = state.apply(results.enter_results(state, DATE, [typed_result(other, 400, name, 300)]))
    assert len(rivals.people) == 3 and offered(rivals) == []


def test_a_match_is_kept_though_a_namesake_joins_and_a_doubtful_one_is_not_made():
    state = state_of(
        [(DATE, typed_result(x, 400, "Bo", 300)) for x in ("Zoë Müller", "Zoe Muller")]
    )
    state = state.apply(ClubChange([ClubMember(4, "Zoé Muller")]))
    state = imported(
        HEAD + "2020-01-14,Zoe Muller,401,Bo,302\n2020-01-14,Muller Zoe,403,Bo,304\n", state
    )[0]
    assert [state.name(state.result(id).players[0]) for id in (3, 4)] == [
        "Zoë Müller",
        "Muller Zoe",
    ]


def test_a_list_of_members_and_an_export_keep_like_names_apart():
    listed = [["Name", "Rating"], ["Wei Chen", 1500], ["Chen Wei", 1200]]
    state = imported(xlsx_bytes({"Members": listed}))[0]
    assert offered(state) == [["Chen Wei", "Wei Chen"]]
    state = state.apply(merging.keep_apart(state, 1, 2))
    copy = imported(exporter.export_workbook(state))[0]
    assert names_of(copy) == ["Chen Wei", "Wei Chen"] and offered(state) == offered(copy) == []


JON = ClubMember(1, "Jon", "B", 1400, visitor=True, former_names=("Jonny",), claimant=7)
JONATHAN = ClubMember(2, "Jonathan", "A", 1950, sheet=True)


@pytest.fixture
def two():
    night = ClubNight(DATE, (Attendance(1, sat_out=1), Attendance(2), Attendance(3)))
    return ClubState().apply(ClubChange([JON, JONATHAN, ClubMember(3, "Bo")], nights=[night]))


def test_a_merge_keeps_each_fact_as_chosen_and_undoing_it_gives_all_back(two):
    assert merging.differing_facts(two, 2, 1) == {
        **{"rating": "into", "division": "into"},
        **{"sheet": "member", "visitor": "member"},
    }
    state = two.apply(merging.merge(two, 2, 1, {"rating": "member"}))
    for one in (state, imported(exporter.export_csv_zip(state))[0]):
        assert one.member(2)[1:7] == ("Jon", "B", 1950, True, False, ("Jonny",))
        assert one.apply(merging.unmerge(one, 2)).member(1)[:7] == JON[:7]
    state = state.apply(pairing.start_games(Club(state).stats, DATE, [(1, 3)]))
    state = state.apply(merging.unmerge(state, 2))
    assert (state.members, state.nights) == (two.members, two.nights)


def test_a_merge_in_the_middle_of_a_chain_takes_its_facts_away_with_it(two):
    state = two.apply(merging.merge(two, 2, 1, {"rating": "member"}))
    state = state.apply(merging.merge(state, 1, 3))
    assert (state.member(3).rating, state.member(3).claimant) == (1950, 7)
    assert state.apply(merging.unmerge(state, 2)).member(3).rating == 1400
    assert state.apply(merging.unmerge(state, 1)).member(3) == two.member(3)
    with pytest.raises(InputError, match="Undo the merge of Jon or Jonathan"):
        merging.unmerge(state, 3)


@pytest.mark.parametrize("rating", [0, 1600])
def test_a_merged_persons_fact_can_be_changed_or_cleared(two, rating):
    state = two.apply(merging.merge(two, 2, 1, {"rating": "member"}))
    assert state.apply(members.set_facts(state, 1, {"rating": rating})).member(2).rating == rating


def test_a_person_can_take_the_name_that_was_merged_into_them(two):
    merged = two.apply(merging.merge(two, 2, 1, {"rating": "member"}))
    state = merged.apply(members.rename_member(merged, 1, "Jonathan"))
    for one in (state, imported(exporter.export_workbook(state))[0]):
        assert one.member(1)[1:6] == ("Jonathan", *merged.member(1)[2:6])
    assert state.apply(merging.unmerge(state, 1)).members == two.members
    with pytest.raises(InputError, match="merge them"):
        members.rename_member(state, 3, "jonny")


def test_of_a_game_under_both_names_the_entry_that_says_more_counts():
    cards = [
        typed_result("Jon", 400, "Bo", 300),
        typed_result("Jack", 400, "Bo", 300, note="close"),
    ]
    state = state_of([(DATE, one) for one in cards])
    merged = state.apply(merging.merge(state, 3, 1))
    assert [game.note for game in merged.results.values() if game.stands] == ["close"]
    assert merged.apply(merging.unmerge(merged, 3)).results == state.results


def test_undoing_a_merge_restores_no_game_that_was_deleted_by_hand():
    state = state_of([(DATE, typed_result(name, 400, "Bo", 300)) for name in ("Jon", "Jack")])
    state = state.apply(results.delete_result(state.result(2)))
    state = state.apply(merging.merge(state, 3, 1))
    assert merging.unmerge(state, 3).results == []


def test_rated_games_are_counted_up_to_a_day():
    club = Club(
        state_of([(date, typed_result("Ada", 400, "Bo", 300)) for date in (DATE, "2020-01-14")])
    )
    assert [club.ratings.games_until(day_number(DATE) + n)[1] for n in (-1, 0, 7)] == [0, 1, 2]
    assert club.ratings.records[1].games == 2


def test_a_new_clubs_table_is_in_order_of_merit():
    games = [
        typed_result("Ada", 400, "Bo", 300),
        typed_result("Bo", 400, "Cy", 390),
        typed_result("Cy", 400, "Bo", 300),
    ]
    state = state_of([(DATE, one) for one in games])
    for rows in (
        shown(state, "season")["With fewer than 20 games"],
        [*shown(state, "home").values()][-1],
    ):
        assert [row["Player"] for row in rows] == ["Ada", "Cy", "Bo"]
