"""Gibsons, Chew, COP and the chances of prizes."""

from dataclasses import replace
from itertools import product

import pytest
from directing import Run, every_pairing
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from tilewright.tournament.director import attendance, registration
from tilewright.tournament.models import EventSettings, Prize, RoundPlan
from tilewright.tournament.pairing import cop, cop_simulation
from tilewright.tournament.pairing.field import Entrant, PairingField
from tilewright.tournament.pairing.gibson import can_catch, find_gibsons, recoverable_spread
from tilewright.tournament.pairing.matching import min_cost_pairs, min_repeat_limit
from tilewright.tournament.pairing.one_round import METHODS, pair_round
from tilewright.tournament.prize_chances import prize_chances
from tilewright.tournament.prizes import prize_awards

FEW = settings(max_examples=settings().max_examples // 4)
seeds = st.integers(0, 10**6)
NSA = EventSettings(gibson_margins=(250, 175, 150))


def field_of(records, left, played=10, rules=NSA, **more):
    entrants = [
        Entrant(rank, str(rank), rank + 1, rank, wins, played - wins, spread)
        for rank, (wins, spread) in enumerate(sorted(records, reverse=True))
    ]
    return PairingField(entrants, played + 1, played, played + left, RoundPlan(), rules, **more)


def places(pairings):
    return sorted(tuple(sorted(one.place for one in pairing.players)) for pairing in pairings)


@pytest.mark.parametrize(("left", "limit"), [(1, 500), (2, 700), (3, 900)])
def test_a_lead_at_the_limit_can_be_caught_and_one_more_point_cannot(left, limit):
    def clinched(wins, spread):
        return bool(find_gibsons(field_of([(5 + wins, spread), (5, 0), (0, 0)], left)))

    assert recoverable_spread(field_of([], left)) == limit
    assert [clinched(left, limit), clinched(left, limit + 1)] == [False, True]
    assert [clinched(left + 0.5, -999), clinched(left - 0.5, 9999)] == [True, False]


def test_a_cap_narrows_what_can_be_made_up_and_other_tie_breaks_widen_it():
    records = [(6, 300), (5, 0), (0, 0)]
    assert find_gibsons(field_of(records, 1, rules=replace(NSA, spread_caps=(100,))))
    assert not find_gibsons(
        field_of([(6, 900), (5, 0), (0, 0)], 1, rules=replace(NSA, ranking="opponents"))
    )


@given(
    st.lists(
        st.tuples(st.integers(10, 18).map(lambda x: x / 2), st.integers(-9, 9)),
        min_size=4,
        max_size=4,
    ),
    st.sampled_from([(1,), (2,), (1, 2, 3), (1, 3)]),
)
def test_no_outcome_moves_a_gibson_out_of_their_places(records, bands):
    field = field_of(records, 1, rules=EventSettings(gibson_margins=(3,)), bands=bands)
    for gibson in find_gibsons(field):
        band = next(n for n, bottom in enumerate(bands) if gibson.place <= bottom)
        for margins in product((-3, -1, 0, 1, 3), repeat=4):
            ends = [
                (x.wins + (m > 0) + (m == 0) / 2, x.spread + m)
                for x, m in zip(field.standings, margins, strict=True)
            ]
            own = ends[gibson.rank]
            best, worst = 1 + sum(x > own for x in ends), sum(x >= own for x in ends)
            assert (0, *bands)[band] < best and worst <= bands[band]


def test_a_gibson_meets_the_best_player_with_nothing_at_stake_or_has_the_bye():
    records = [(10, 0), (7, 9), (7, 5), (7, 0), (4, 0), (3, 0)]
    field = field_of(records, 1, bands=(1, 2))
    pairings = pair_round(field, field.standings, METHODS["koth"])
    assert places(pairings) == [(1, 5), (2, 3), (4, 6)] and "Gibsonized" in pairings[0].reason
    odd = field_of(records[:5], 1, bands=(1, 2))
    assert places(pair_round(odd, odd.standings, METHODS["koth"])) == [(1,), (2, 3), (4, 5)]


def test_with_a_final_the_two_who_cannot_miss_it_meet_and_a_correction_clears_that():
    run = Run(6, 3, gibson=True, gibson_margins=(10,))
    run.set(final=1)
    run.given([(1, 3, 99), (2, 4, 98), (5, 6, 1)], [(1, 4, 99), (2, 3, 98), (6, 5, 1)])
    assert [one.place for one in find_gibsons(run.field())] == [1, 2]
    run.score(1, 1, 300, 301)
    assert [run.seed(one.id) for one in find_gibsons(run.field())] == [2]


@FEW
@given(half=st.integers(2, 9), seed=seeds, length=st.integers(2, 9))
def test_chew_ends_with_first_against_second(half, seed, length):
    run = Run(2 * half, length, "chew", seed=seed).finish(length - 1)
    assert tuple(sorted(line[0] for line in run.table()[:2])) in run.pair()


@FEW
@given(seed=seeds, played=st.integers(3, 9))
def test_chew_gives_leaders_opponents_who_can_catch_them_with_the_fewest_repeats(seed, played):
    run = Run(12, played + 2, "chew", seed=seed).finish(played)
    field = run.field(RoundPlan("chew"))
    count = sum(can_catch(field, one, field.standings[0]) for one in field.standings[:4])
    top = field.standings[: count + count % 2]
    ids = {one.id: one for one in top}
    run.pair()
    made = [
        sorted((ids[id] for id in x.players), key=lambda one: one.rank)
        for x in run.games(played + 1)[: len(top) // 2]
    ]

    def repeats(way):
        return max(a.met[b.id] for a, b in way)

    fewest = min(map(repeats, every_pairing(top)))
    assert repeats(made) == fewest == min_repeat_limit(field, top)
    ways = [way for way in every_pairing(top) if repeats(way) == fewest]
    hopeless = [sum(not can_catch(field, b, a) for a, b in way) for way in (made, *ways)]
    assert hopeless[0] == min(hopeless)


@FEW
@given(seed=seeds, played=st.integers(1, 7), limit=st.sampled_from([None, 3]))
def test_cop_finds_the_least_cost_and_its_chances_sum_to_one(seed, played, limit):
    run = Run(9, 8, "swiss", seed=seed).finish(played)
    leader = run[run.table()[0][0]]
    run.do(attendance.withdraw, leader)
    field = run.field()
    assert leader.id not in {one.id for one in field.standings}
    chances = cop_simulation.place_chances(field, 8)
    assert [*chances.sum(axis=0), *chances.sum(axis=1)] == approx([1] * 16)
    cost = cop.cost_function(field, cop.find_hopes(field), limit)
    totals = ([cost(*pair) for pair in way] for way in every_pairing(field.standings))
    least = min(sum(prices) for prices in totals if None not in prices)
    assert sum(cost(*pair) for pair in min_cost_pairs(field.standings, cost)) == least


def test_cop_ends_with_king_of_the_hill_for_places_and_classes():
    field = field_of(
        [(8, 90), (8, 50), (7, 9), (7, 5), (3, 9), (3, 8), (3, 7), (3, 6)],
        1,
        bands=(1, 2, 3),
        prize_classes=frozenset("B"),
    )
    field.standings[4].band = field.standings[7].band = "B"
    field.standings[0].met[1] = field.standings[1].met[0] = 3
    assert places(cop.pair_cop(field, field.standings, None)) == [(1, 2), (3, 4), (5, 8), (6, 7)]


def test_cop_gives_the_leader_to_whoever_would_otherwise_need_help():
    field = field_of([(9, 500), (7.5, 300), *((n, 0) for n in (4, 4, 3, 3, 2, 2))], 2)
    field.standings[0].met[1] = field.standings[1].met[0] = 4
    [first, *_] = cop.pair_cop(field, field.standings, None)
    assert (
        places([first]) == [(1, 2)] and "100% of the time if they play the leader" in first.reason
    )


def test_cop_opens_the_race_to_six_with_two_rounds_left():
    field = field_of([(8, 10 * n) for n in range(6)] + [(1, 0), (1, 1)], 2)
    assert places(cop.pair_cop(field, field.standings, None)) == [(1, 4), (2, 5), (3, 6), (7, 8)]


def test_cop_keeps_apart_groups_that_cannot_overtake_each_other():
    field = field_of([(9, 9), (9, 0), (4, 9), (4, 5), (4, 0), (3, 0)], 3, bands=(1, 2, 3))
    field.standings[0].met[1] = field.standings[1].met[0] = 5
    assert (1, 2) in places(cop.pair_cop(field, field.standings, None))


@pytest.mark.parametrize("ranking", ["spread", "opponents", "score", "credits", "high-score"])
def test_each_prize_has_chances_that_sum_to_one_and_end_as_certainties(ranking):
    run = Run(9, 4, ranking=ranking, seed=5)
    run.do(registration.assign_classes, run.division, 2)
    run.set(
        prizes=(
            Prize(),
            Prize(place=2),
            Prize("class", 1, "B"),
            Prize("high-win"),
            Prize("high-loss"),
        )
    )
    run.finish(2).pair()
    chances = prize_chances(run.event, run.division)[0]
    assert [sum(shares.values()) for shares in chances.values()] == approx([1] * 5)
    assert len(chances[Prize()]) > 2
    chances = prize_chances(run.finish().event, run.division)[0]
    for award in prize_awards(run.event, run.division):
        assert [*chances[award.prize].values()] == [1]
        assert chances[award.prize].keys() <= {who.id for who, _ in award.winners}


def test_the_chance_of_winning_one_game_follows_the_ratings():
    run = Run(2, 1)
    run.do(registration.change_player, run[1], {"rating": 2195})
    assert prize_chances(run.event, run.division)[0][Prize()][run[1].id] == approx(0.654, abs=0.025)
