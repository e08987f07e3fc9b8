"""Each method's own shape."""

from collections import Counter
from itertools import combinations

import pytest
from directing import Run, every_pairing
from hypothesis import given, settings
from hypothesis import strategies as st

from tilewright import IllegalError
from tilewright.tournament.director import attendance, manual_pairing, registration, rounds
from tilewright.tournament.draft import NeedsConfirmationError
from tilewright.tournament.models import RoundPlan
from tilewright.tournament.roster import RosterEntry

FEW = settings(max_examples=settings().max_examples // 4)
seeds = st.integers(0, 10**6)


def by_place(run, step):
    places = {line[0]: place for place, line in enumerate(run.table(), 1)}
    return sorted(tuple(sorted(map(places.get, pair))) for pair in run.pair(step))


def balances(run, last):
    games = [x for round in range(1, last + 1) for x in run.games(round) if x.kind == "game"]
    firsts, seconds = (Counter(game.players[seat] for game in games) for seat in (0, 1))
    return [firsts[id] - seconds[id] for id in run.event.players]


@pytest.mark.parametrize("count", range(2, 16))
def test_a_round_robin_meets_everyone_and_shares_the_starts(count):
    cycle = count - 1 + count % 2
    run = Run(count, 2 * cycle, "round-robin")
    run.pair()
    everyone = range(1, count + 1)
    wanted = sorted([*combinations(everyone, 2), *((x,) for x in everyone if count % 2)])
    for start in (1, cycle + 1):
        assert sorted(x for n in range(start, start + cycle) for x in run.pairs(n)) == wanted
    assert max(map(abs, balances(run, cycle))) <= 1 and not any(balances(run, 2 * cycle))
    assert run.pairs(cycle) == [tuple(everyone[n : n + 2]) for n in range(0, count, 2)]
    assert run.pairs(1)[0] == ((1,) if count % 2 else (1, count))


def test_a_round_robin_that_was_begun_in_another_order_is_finished():
    table = Run(8, 7, "round-robin")
    table.pair()
    run = Run(8, 7, "round-robin").given(*([(*x, 10) for x in table.pairs(n)] for n in (5, 2, 7)))
    run.pair()
    assert sorted(x for n in range(1, 8) for x in run.pairs(n)) == [*combinations(range(1, 9), 2)]


def test_a_game_paired_by_hand_does_not_spoil_a_round_robin():
    run = Run(6, 5, "round-robin")
    run.meet(1, 1, 2)
    run.meet(3, 3, 6)
    run.pair()
    assert sorted(x for n in range(1, 6) for x in run.pairs(n)) == [*combinations(range(1, 7), 2)]


def test_a_late_arrival_takes_over_each_planned_bye_and_is_not_given_them_all_unasked():
    odd, even = Run(5, 5, "round-robin"), Run(6, 5, "round-robin")
    for run in (odd, even):
        run.pair()
        run.do(registration.enter_players, [RosterEntry("Late, Lee")])
    assert "not have the bye" in odd.do(rounds.pair_next_round, odd.division).summary
    assert sorted(x for n in range(1, 6) for x in odd.pairs(n)) == [*combinations(range(1, 7), 2)]
    with pytest.raises(NeedsConfirmationError, match="would have the bye in 5 rounds"):
        even.do(rounds.pair_next_round, even.division)


def test_a_round_robin_that_no_longer_fits_its_field_has_no_repeat():
    run = Run(6, 5, "round-robin").finish(2)
    run.do(registration.enter_players, [RosterEntry("Late, Lee")])
    run.do(manual_pairing.unpair, run.division, 3)
    assert "outside its plan" in run.do(rounds.pair_next_round, run.division).summary
    games = [x for round in range(1, 6) for x in run.pairs(round) if len(x) == 2]
    assert len(set(games)) == len(games) == 15


def test_halving_swiss_halves_its_groups():
    run = Run(64, 3, "halving-swiss")
    assert run.pair() == [(n, n + 32) for n in range(1, 33)]
    run.play()
    assert by_place(run, None) == [(n, n + 16) for n in (*range(1, 17), *range(33, 49))]
    run.play()
    exact = by_place(run, RoundPlan("halving-swiss", repeats=9))
    assert exact == [(n, n + 8) for start in (1, 17, 33, 49) for n in range(start, start + 8)]


@FEW
@given(half=st.integers(2, 10), factor=st.integers(1, 5), seed=seeds)
def test_factor_and_king_of_the_hill_are_exact_with_no_limit(half, factor, seed):
    run = Run(2 * half, 5, "koth", seed=seed).finish(4)
    neighbours = [(n, n + 1) for n in range(1, 2 * half, 2)]
    for step in (RoundPlan("koth"), RoundPlan("factor", factor=1)):
        assert by_place(run, step) == neighbours
        run.undo()
    whole = 2 * half // (2 * factor) * 2 * factor
    found = [x for x in by_place(run, RoundPlan("factor", factor=factor)) if x[0] <= whole]
    assert found == [(n, n + factor) for n in range(1, whole + 1) if (n - 1) // factor % 2 == 0]


def test_the_reason_names_the_repeat_that_was_avoided():
    run = Run(6, 4).given([(2, 1, 9), (5, 3, 1), (6, 4, 1)], [(1, 2, 9), (3, 5, 1), (4, 6, 1)])
    run.given([(1, 6, 99), (2, 5, 500), (3, 4, 1)])
    assert [line[0] for line in run.table()][:3] == [2, 1, 3]
    assert (2, 3) in run.pair(RoundPlan("koth", repeats=1))
    assert run.games(4)[0].reason == "1st and 2nd have met twice, so 1st meets 3rd."


@FEW
@given(count=st.integers(3, 30), seed=seeds, method=st.sampled_from(["fontes", "speed"]))
def test_groups_partition_the_field_and_span_its_quarters(count, seed, method):
    run = Run(count, 3, method, seed=seed)
    run.pair()
    pairs = [pair for round in (1, 2, 3) for pair in run.pairs(round)]
    assert len(set(pairs)) == len(pairs)
    for one in range(1, count + 1) if count % 4 == 0 else ():
        group = {seed for pair in pairs if one in pair for seed in pair}
        assert sorted((seed - 1) * 4 // count for seed in group) == [0, 1, 2, 3]
        assert set(combinations(sorted(group), 2)) <= set(pairs)
    assert max(map(abs, balances(run, 3))) <= 1


def test_speed_pairing_and_its_balancing_round():
    run = Run(64, 4, "balanced-speed")
    run.pair()
    assert [run.pairs(round)[0] for round in (1, 2, 3)] == [(1, 49), (1, 33), (1, 17)]
    assert all((b - a) % 16 == 0 for round in (1, 2, 3) for a, b in run.pairs(round))
    assert all((a - 1) // 16 == (b - 1) // 16 for a, b in run.pairs(4))


def test_snaked_fontes_deals_the_seeds_back_and_forth():
    run = Run(16, 3, "snaked-fontes")
    run.pair()
    pairs = {pair for round in (1, 2, 3) for pair in run.pairs(round)}
    groups = [(1, 8, 9, 16), (2, 7, 10, 15), (3, 6, 11, 14), (4, 5, 12, 13)]
    assert pairs == {pair for group in groups for pair in combinations(group, 2)}


@pytest.mark.parametrize(
    ("count", "games"),
    [
        (9, [[(1, 9), (4, 5), (6,)], [(1, 6), (4, 9), (5,)], [(1, 4), (5, 6), (9,)]]),
        (10, [[(1, 10), (4, 6), (5, 7)], [(1, 7), (4, 5), (6, 10)], [(1, 4), (5, 10), (6, 7)]]),
        (11, [[(1, 7), (6,)], [(1, 6), (7,)], [(1,), (6, 7)]]),
    ],
)
def test_the_odd_group_of_snaked_fontes_is_the_top_seeds(count, games):
    run = Run(count, 3, "snaked-fontes")
    run.pair()
    group = {seed for game in games[0] for seed in game}
    assert [[x for x in run.pairs(n) if group & set(x)] for n in (1, 2, 3)] == list(
        map(sorted, games)
    )


def test_groups_come_out_the_same_when_their_later_rounds_are_paired_again():
    run = Run(14, 6, "fontes").finish(4)
    planned = [run.pairs(5), run.pairs(6)]
    run.do(manual_pairing.unpair, run.division, 5)
    assert [run.pair(), run.pairs(6)] == planned


def test_groups_are_formed_afresh_after_a_round_that_was_paired_another_way():
    run = Run(16, 3, "speed").given([(n, n + 1, 50 - n) for n in range(1, 16, 2)])
    assert by_place(run, None) == [
        (n, n + gap) for gap, start in ((12, 1), (4, 5)) for n in range(start, start + 4)
    ]


@FEW
@given(half=st.integers(1, 20))
def test_swiss_opens_with_the_top_half_against_the_bottom(half):
    assert Run(2 * half, 1).pair() == [(n, n + half) for n in range(1, half + 1)]


@pytest.mark.parametrize("method", ["swiss", "record"])
@FEW
@given(count=st.sampled_from([8, 12, 16]), seed=seeds, limit=st.sampled_from([None, 0, 1]))
def test_no_game_leaves_its_group_if_every_group_can_be_paired(method, count, seed, limit):
    run = Run(count, 4, RoundPlan(method, limit), seed=seed)
    for _ in range(4):
        field = run.field()
        groups = [
            [x for x in field.standings if x.wins == n] for n in {x.wins for x in field.standings}
        ]
        pairable = all(
            any(
                all(len(x) == 2 and x[0].met[x[1].id] <= (limit or 0) for x in way)
                for way in every_pairing(group)
            )
            for group in groups
        )
        wins = {seed: won for seed, won, _, _ in run.table()}
        pairs = run.pair()
        assert not pairable or all(wins[a] == wins[b] for a, b in pairs)
        run.play()


@pytest.mark.parametrize(
    ("teams", "count", "length"), [("AB", 8, 4), ("ABC", 9, 9), ("ABCD", 8, 6)]
)
def test_in_a_team_round_robin_everyone_meets_every_opposing_player(teams, count, length):
    run = Run(count, length, "team-round-robin", teams=teams)
    run.pair()
    games = sorted(x for round in range(1, length + 1) for x in run.pairs(round) if len(x) == 2)
    assert games == [
        (a, b) for a, b in combinations(range(1, count + 1), 2) if (b - a) % len(teams)
    ]


@pytest.mark.parametrize(
    ("run", "step", "cause"),
    [
        (
            lambda: Run(4, 4).finish(3),
            RoundPlan(repeats=0),
            "nobody is left for .* Allowing 1 repeat",
        ),
        (lambda: Run(6, 1, teams="AAB", teams_apart=True), None, "A has 4 of the 6"),
        (lambda: Run(5, 1, "team-round-robin", teams="AB"), None, "A has 3 and B has 2"),
        (lambda: Run(4, 3, "round-robin", teams="AB", teams_apart=True), None, "teammates must"),
        (lambda: Run(4), None, "no schedule"),
        (lambda: Run(4, 1, "manual"), None, "by hand"),
        (lambda: Run(4, 1).finish(), None, "lengthen the schedule"),
    ],
)
def test_an_impossible_request_names_the_obstacle(run, step, cause):
    with pytest.raises(IllegalError, match=cause):
        run().pair(step)


def test_missing_results_are_named_and_a_lag_is_offered():
    run = Run(4, 3)
    run.pair()
    run.score(1, 1, 400, 300)
    with pytest.raises(IllegalError, match=r"round 1 still lacks 1 result: .*Ab.* lag of 1"):
        run.pair()


@FEW
@given(order=st.randoms(use_true_random=False))
def test_starts_by_hand_do_not_depend_on_the_order_of_entry(order):
    table = Run(8, 7, "round-robin")
    table.pair()
    games = [(round, *pair) for round in range(1, 8) for pair in table.pairs(round)]
    starters = []
    for entered in (games, order.sample(games, len(games))):
        run = Run(8, 7, "manual")
        for round, *pair in entered:
            run.meet(round, *order.sample(pair, 2))
        starters.append([sorted(x.players for x in run.games(round)) for round in range(1, 8)])
    assert starters[0] == starters[1]


def test_seventeen_rounds_entered_a_player_at_a_time_give_eight_or_nine_firsts():
    table, run = Run(18, 17, "round-robin"), Run(18, 17, "manual")
    table.pair()
    for pair, round in sorted((x, n) for n in range(1, 18) for x in table.pairs(n)):
        run.meet(round, *pair)
    for id in run.event.players:
        turns = "".join(str(game.seat(id)) for game in run.event.games_of(id))
        assert turns.count("0") in (8, 9) and "0000" not in turns and "1111" not in turns


@FEW
@given(seed=seeds, count=st.integers(4, 11))
def test_whoever_has_had_fewer_firsts_starts(seed, count):
    run, turns = Run(count, 7, "random", seed=seed).finish(), Counter()
    for round in range(1, 8):
        for first, second in (game.players for game in run.games(round) if game.kind == "game"):
            assert (turns[first, 0], -turns[first, 1]) <= (turns[second, 0], -turns[second, 1])
            turns.update([(first, 0), (second, 1)])


def test_an_absentee_is_taken_out_of_a_round_robin_and_put_back_on_returning():
    run = Run(6, 5, "round-robin").finish(1)
    planned = [run.games(round) for round in (4, 5)]
    run.do(attendance.withdraw, run[2])
    assert all((2,) in run.pairs(round) for round in (2, 3, 4, 5))
    run.do(attendance.bring_back, run[2], 4)
    assert [run.games(round) for round in (4, 5)] == planned
    assert [game.kind for game in run.event.games_of(run[2].id)[1:3]] == ["forfeit"] * 2
