from collections import Counter

import pytest
from clubs import DATES, state_of, typed_result
from hypothesis import given
from hypothesis import strategies as st

from tilewright import InputError
from tilewright.club import pairing, results
from tilewright.club.models import Attendance, ClubChange, ClubMember, ClubNight, ClubState
from tilewright.club.statistics import ClubStats

DATE = DATES[2]


def present(count, state=None, divisions=""):
    """The first is the strongest."""
    people = [
        ClubMember(n, f"P{n}", divisions[n - 1 : n], rating=2000 - 10 * n)
        for n in range(1, count + 1)
    ]
    night = ClubNight(DATE, tuple(Attendance(one.id) for one in people))
    return (state or ClubState()).apply(ClubChange(people, nights=[night]))


def paired(state, method="strength", odd="sit-out", chosen=None):
    change = pairing.pair_free(ClubStats(state), DATE, {}, method, odd, chosen)
    return state.apply(change), sorted(tuple(sorted(x.players)) for x in change.results)


def played(state, pairs):
    """The weaker wins, by more the weaker they are."""
    cards = [typed_result(f"P{one}", 300, f"P{other}", 300 + other) for one, other in pairs]
    return state.apply(results.enter_results(state, DATE, cards))


@given(
    st.integers(2, 11),
    st.text("AB", max_size=11),
    st.sampled_from(["strength", "record", "variety"]),
    st.sampled_from(["sit-out", "two-boards"]),
    st.randoms(use_true_random=False),
)
def test_whoever_is_free_gets_a_game_and_nobody_else(count, divisions, method, odd, chance):
    state, playing = present(count, divisions=divisions), []
    for _ in range(4):
        free = set(range(1, count + 1)) - {id for pair in playing for id in pair}
        if len(free) < 2:
            with pytest.raises(InputError, match="fewer than two"):
                paired(state, method, odd)
        else:
            state, pairs = paired(state, method, odd)
            boards = Counter(id for pair in pairs for id in pair)
            assert boards.keys() <= free and all(one != other for one, other in pairs)
            assert len(pairs) == (len(free) + (odd == "two-boards")) // 2
            assert len(boards) == len(free) - len(free) % 2 * (odd == "sit-out")
            sizes = Counter(state.members[id].division for id in free)
            across = [x for x in pairs if len({state.members[id].division for id in x}) == 2]
            lone = odd == "two-boards" and 1 in sizes.values()
            assert len(across) <= sum(size % 2 for size in sizes.values()) // 2 + 2 * lone
            playing += pairs
        chance.shuffle(playing)
        cut = chance.randint(0, len(playing))
        state, playing = played(state, playing[:cut]), playing[cut:]


@pytest.mark.parametrize("method", ["strength", "record", "variety"])
def test_sitting_out_goes_round_and_nobody_meets_twice_until_they_must(method):
    state, sat, met = present(7), [], []
    for _ in range(7):
        state, pairs = paired(state, method)
        sat += set(range(1, 8)) - {id for pair in pairs for id in pair}
        state, met = played(state, pairs), met + pairs
    assert sorted(sat) == list(range(1, 8)) and len(set(met[:12])) == 12


def test_each_method_pairs_as_it_says():
    state, pairs = paired(present(8))
    assert pairs == [(1, 2), (3, 4), (5, 6), (7, 8)]
    state = played(state, pairs)
    assert paired(state, "strength")[1] == [(1, 3), (2, 4), (5, 7), (6, 8)]
    assert {one % 2 == other % 2 for one, other in paired(state, "record")[1]} == {True}

    last_week = state_of(
        [(DATES[1], typed_result("P1", 400, "P2", 300)), (DATES[1], typed_result("P3", 1, "P4", 2))]
    )
    assert paired(present(4, last_week))[1] == [(1, 3), (2, 4)]
    history = [(DATES[0], typed_result("P1", 400, "P3", 300))] * 2
    for date, one in history:
        last_week = last_week.apply(results.enter_results(last_week, date, [one]))
    assert paired(present(4, last_week), "variety")[1] == [(1, 4), (2, 3)]


def test_the_odd_one_can_be_named_and_the_starts_even_out():
    assert paired(present(3), chosen=1)[1] == [(2, 3)]
    assert paired(present(3), odd="two-boards", chosen=3)[1] == [(1, 3), (2, 3)]
    state = present(2, state_of([(DATES[1], typed_result("P1", 400, "P2", 300, starter=0))]))
    game = paired(state)[0].results_on(DATE)[0]
    assert game.players[game.starter] == 2
