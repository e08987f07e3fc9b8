"""The settings for sessions, starts, byes, Swiss groups, Gibsons and boards."""

from collections import Counter
from dataclasses import fields, replace
from typing import get_args

import pytest
from directing import Run
from hypothesis import given, settings
from hypothesis import strategies as st

from tilewright import IllegalError
from tilewright.tournament import action_log, models, stage
from tilewright.tournament.director import event_setup, registration, results, rounds
from tilewright.tournament.draft import NeedsConfirmationError
from tilewright.tournament.models import EventSettings, RoundPlan
from tilewright.tournament.pairing.field import Entrant, PairingField
from tilewright.tournament.pairing.gibson import pair_gibsons
from tilewright.tournament.pairing.matching import min_repeat_limit
from tilewright.tournament.pairing.starts import Meeting, choose_starters
from tilewright.tournament.setting_text import MEANINGS

seeds = st.integers(0, 10**6)
rules = st.fixed_dictionaries(
    {
        "start_rule": st.sampled_from(get_args(models.StartRule)),
        "bye_order": st.sampled_from(get_args(models.ByeOrder)),
        "swiss_groups": st.sampled_from(get_args(models.SwissGroups)),
        "bye_among": st.integers(0, 3),
        "session_breaks": st.sampled_from([(), (2,), (3, 4)]),
        "gibson": st.booleans(),
    }
    | dict.fromkeys(
        [
            "last_round_draw",
            "forfeit_starts",
            "bye_is_unplayed",
            "swiss_by_class",
            "stay_at_boards",
        ],
        st.booleans(),
    )
)


def byes(run, last):
    return [
        run.seed(x.players[0])
        for n in range(1, last + 1)
        for x in stage.byes(run.event, run.division, n)
    ]


def test_every_setting_can_be_typed():
    assert set(MEANINGS) == {field.name for field in fields(EventSettings)} - {"tsh_lines"}


@settings(max_examples=settings().max_examples // 2)
@given(
    st.integers(4, 17),
    seeds,
    rules,
    st.sampled_from(["swiss", "chew"]),
    st.sampled_from(get_args(models.SwissOrder)),
)
def test_under_any_rules_everyone_present_plays_once_at_a_board(count, seed, rules, method, order):
    run = Run(count, 6, RoundPlan(method, swiss_order=order), seed=seed, **rules)
    for round in range(1, 7):
        run.meddle()
        for earlier in range(1, round):
            if stage.unpaired(run.event, run.division, earlier):
                return
            run.play(earlier)
        if not stage.unpaired(run.event, run.division, round):
            return
        run.pair()
        games = run.games(round)
        assert sorted(id for game in games for id in game.players) == sorted(run.event.players)
        boards = [game.board for game in games if game.kind == "game"]
        assert len(set(boards)) == len(boards) and all(boards) and all(x.reason for x in games)
        run.play(round)
    stored = action_log.encode_log(map(action_log.encode_action, run.actions))
    assert action_log.read_log(stored)[0].settings == run.event.settings


def test_a_proposal_lags_within_sessions_but_not_after_a_break_or_near_the_end():
    run = Run(30, session_breaks=(4, 8))
    proposed = event_setup.propose_schedule(run.event, run.division, 16)
    assert [n for n, plan in enumerate(proposed, 1) if plan.lag] == [4, 6, 7, 8, 10, 11, 12]
    run = Run(30)
    assert not any(x.lag for x in event_setup.propose_schedule(run.event, run.division, 16))


def test_a_lag_does_not_reach_back_past_a_break():
    run = Run(8, 5, RoundPlan("koth", lag=2), session_breaks=(2,)).finish(1)
    run.pair()
    with pytest.raises(IllegalError, match="does not reach back past the break after round 2"):
        run.pair()
    run.play(2)
    order = [seed for seed, *_ in run.table(2)]
    by_standings = sorted(tuple(sorted(order[n : n + 2])) for n in range(0, 8, 2))
    assert run.pair() == by_standings and "lagged" not in run.actions[-1].summary
    assert run.pair() == by_standings and "lagged by 1 round" in run.actions[-1].summary


def test_chew_offers_not_to_wait_within_a_session():
    run = Run(12, 6, "chew", session_breaks=(3,)).finish(1)
    run.pair()
    with pytest.raises(NeedsConfirmationError, match="round 3 will be paired from the standings"):
        rounds.pair_next_round(run.event, run.division)
    run.pair()
    assert run.division.schedule[2].lag == 1
    run.play(2)
    with pytest.raises(IllegalError, match="round 3 still lacks 6 results"):
        run.pair()


def starter(history, **rules):
    """Say who starts when 1 and 2 meet. Each round of history is a first, a second or a bye."""
    meetings = [Meeting(len(history[0]) + 1, 1, 2, True)]
    for player, turns in enumerate(history, 1):
        for round, turn in enumerate(turns, 1):
            seats = {"1": (player, player + 2), "2": (player + 2, player), "F": (player, 0)}
            meetings += [Meeting(round, *seats[turn], False)] if turn in seats else []
    choose_starters(meetings, EventSettings(**rules), {1: 1, 2: 2}, 9, meetings[0].round)
    return "draw" if meetings[0].is_drawn else meetings[0].first


@pytest.mark.parametrize(
    ("history", "rules", "starts"),
    [
        (["112", "122"], {"start_rule": "draw"}, 2),
        (["1-", "12"], {"start_rule": "draw"}, 2),
        (["12", "21"], {"start_rule": "draw"}, "draw"),
        (["211", "121"], {"start_rule": "alternate"}, 2),
        (["121", "211"], {"start_rule": "alternate"}, 1),
        (["21-", "2-1"], {"start_rule": "alternate"}, 1),
        (["2-1", "21-"], {"start_rule": "alternate"}, 2),
        (["12", "21"], {"start_rule": "alternate", "last_round_draw": True}, 1),
        (["12", "21"], {"start_rule": "toss", "last_round_draw": True}, "draw"),
        (["F2", "-2"], {"start_rule": "draw"}, 2),
        (["FF", "12"], {"start_rule": "draw"}, "draw"),
    ],
)
def test_who_starts(history, rules, starts):
    assert starter(history, **rules) == starts


def test_a_toss_depends_on_the_seed():
    assert {starter(["12", "21"], start_rule="toss", seed=seed) for seed in range(20)} == {1, 2}


@pytest.mark.parametrize(("counted", "start"), [(True, "fixed"), (False, "draw")])
def test_a_forfeit_counts_as_a_first_only_where_that_is_set(counted, start):
    run = Run(2, 2, start_rule="draw", forfeit_starts=counted)
    run.pair()
    assert run.games(1)[0].start == "draw"
    run.do(results.forfeit, 1, run[1], sure=True)
    run.pair()
    [game] = run.games(2)
    assert game.start == start and (not counted or game.players[0] == run[2].id)


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ({}, [7, 6, 5, 4]),
        ({"bye_order": "highest"}, [1, 2, 3, 4]),
        ({"bye_order": "countdown"}, [4, 5, 6, 7]),
        ({"bye_among": 1}, [7, 7, 7, 7]),
        ({"bye_among": 2}, [7, 6, 7, 6]),
    ],
)
def test_who_has_the_bye(rules, expected):
    run = Run(7, 4, "koth", **rules)
    for round in range(4):
        run.pair(RoundPlan("koth", lag=round))  # always from the seeds
    assert byes(run, 4) == expected


def test_a_bye_may_be_unplayed_or_have_a_divisions_own_spread():
    run = Run(3, 2, bye_is_unplayed=True).finish(1)
    assert (3, 0, 0, 0) in run.table() and byes(run, 1) == [3]
    with pytest.raises(IllegalError, match="cannot count both"):
        run.do(event_setup.change_settings, {"bye_is_tie": True})
    run.do(event_setup.change_settings, {"bye_is_unplayed": False})
    run.set(bye_spread=75)
    run.pair()
    assert [x.scores for x in stage.byes(run.event, run.division, 2)] == [(75,)]


@pytest.mark.parametrize("groups", get_args(models.SwissGroups))
def test_the_order_within_a_swiss_group(groups):
    def pairs(order, count, *played):
        return (
            Run(count, 3, RoundPlan(swiss_order=order), swiss_groups=groups).given(*played).pair()
        )

    assert (pairs("halves", 8)[0], pairs("neighbours", 8)[0]) == ((1, 5), (1, 2))
    level = [(1, 3, 100), (2, 4, 100)], [(4, 1, 10), (3, 2, 20)]  # which leaves them in seed order
    assert pairs("halves", 4, *level) == [(1, 2), (3, 4)]
    assert pairs("strict-halves", 4, *level) == [(1, 3), (2, 4)]


@pytest.mark.parametrize("groups", get_args(models.SwissGroups))
def test_swiss_can_keep_to_classes(groups):
    run = Run(8, 1, swiss_groups=groups, swiss_by_class=True)
    for seed in range(1, 9):
        run.do(registration.change_player, run[seed], {"band": "AB"[seed > 4]})
    assert all((a > 4) == (b > 4) for a, b in run.pair())


@given(st.integers(2, 7), seeds, st.sampled_from(["ends-first", "top-down"]))
def test_swiss_by_groups_allows_no_more_meetings_than_it_must(games, seed, groups):
    run = Run(2 * games, 7, seed=seed, swiss_groups=groups)
    for round in range(1, 8):
        field = run.field()
        least, before = (
            min_repeat_limit(field, field.standings),
            Counter(pair for n in range(1, round) for pair in run.pairs(n)),
        )
        assert max(before[pair] for pair in run.pair()) <= least
        run.play(round)


def test_a_gibsons_opponent_may_be_a_repeat_or_of_one_class():
    def opponent(limit=None, **rules):
        players = [
            Entrant(n, place=n + 1, rank=n, wins=wins) for n, wins in enumerate((9, 5, 4, 3))
        ]
        players[0].met[1] = players[1].met[0] = 1
        players[3].band = "C"
        field = PairingField(players, 10, 9, 10, settings=replace(EventSettings(), **rules))
        [game] = pair_gibsons(field, players, limit)
        return game.players[1].place

    assert (opponent(), opponent(gibson_repeats=True), opponent(0, gibson_repeats=True)) == (
        3,
        2,
        2,
    )
    assert (opponent(gibson_class="c"), opponent(gibson_class="Z")) == (4, 3)


def test_players_stay_at_their_boards_until_a_break():
    run = Run(20, 3, stay_at_boards=True, session_breaks=(2,)).finish(2)
    before = {id: game.board for game in run.games(1) for id in game.players}
    stayed = [game for game in run.games(2) if game.board in map(before.get, game.players)]
    assert len(stayed) >= 7 and [game.board for game in run.games(2)] == list(range(1, 11))
    places = {seed: place for place, (seed, *_) in enumerate(run.table())}
    run.pair()
    best = [min(places[run.seed(id)] for id in game.players) for game in run.games(3)]
    assert best == sorted(best)
