"""What must hold of any pairing, over random events with corrections and withdrawals."""

from collections import Counter

import pytest
from directing import Run, every_pairing
from hypothesis import given, settings
from hypothesis import strategies as st

from tilewright import IllegalError
from tilewright.tournament import action_log, stage
from tilewright.tournament.director import rounds
from tilewright.tournament.director.event_setup import change_settings
from tilewright.tournament.models import RoundPlan
from tilewright.tournament.pairing import one_round
from tilewright.tournament.pairing.gibson import find_gibsons
from tilewright.tournament.pairing.schedule import METHODS, default_schedule

AUTOMATIC = [name for name in METHODS if name not in ("manual", "team-round-robin")]
FEW = settings(max_examples=settings().max_examples // 4)
seeds = st.integers(0, 10**6)


@pytest.mark.parametrize("method", AUTOMATIC)
@FEW
@given(count=st.integers(4, 15), seed=seeds, gibson=st.booleans())
def test_everyone_present_plays_once_and_what_was_announced_stays(method, count, seed, gibson):
    run = Run(count, 6, method, seed=seed, gibson=gibson, gibson_margins=(100,))
    for round in range(1, 7):
        run.meddle()
        run.meddle()
        while (due := stage.next_to_pair(run.event, run.division)) <= round:
            waiting = stage.unpaired(run.event, run.division, due)
            if not waiting:
                return
            if len(waiting) > 3 and run.chance.random() < 0.3:
                run.meet(due, *(run.seed(one.id) for one in run.chance.sample(waiting, 2)))
            for earlier in range(1, due):
                run.play(earlier)
            before, action = run.event, rounds.pair_next_round(run.event, run.division, sure=True)
            assert rounds.pair_next_round(before, run.division, sure=True) == action
            run.keep(action)
            announced = {x for games in before.rounds.values() for x in games.values()}
            assert {x.kind for x in announced if x not in run.games(x.round)} <= {"bye"}
            check_round(run, due, fresh=not before.seats(due))
        run.play(round)
    stored = action_log.encode_log(map(action_log.encode_action, run.actions))
    assert action_log.read_log(stored)[0].rounds == run.event.rounds


def check_round(run, round, fresh):
    field, games = run.event.field(run.division), run.games(round)
    assert Counter(id for game in games for id in game.players) == Counter(x.id for x in field)
    playing = [id for game in games if game.kind == "game" for id in game.players]
    assert not any(run.event.players[id].absence(round) for id in playing)
    boards = [game.board for game in games if game.kind == "game"]
    assert len(set(boards)) == len(boards) and all(boards)
    assert all(game.reason for game in games)
    if fresh:
        present = sum(not player.absence(round) for player in field)
        assert len(stage.byes(run.event, run.division, round)) == present % 2


@pytest.mark.parametrize("method", [x for x in AUTOMATIC if x != "round-robin"])
@FEW
@given(
    count=st.integers(4, 8),
    seed=seeds,
    limit=st.integers(0, 1),
    teams=st.sampled_from(["", "", "ABC", "AAB", "ABCD"]),
)
def test_a_legal_pairing_is_found_whenever_there_is_one(method, count, seed, limit, teams):
    run = Run(count, 12, "random", teams=teams, seed=seed, gibson=True, gibson_margins=(0,))
    played = run.chance.randint(2, 9)
    for _ in range(played):
        run.pair(run.chance.choice(["random", "koth"]))
        run.play()
    run.set(schedule=run.division.schedule[: played + 1])
    run.do(change_settings, {"teams_apart": True})
    field = run.field()
    legal = [
        {frozenset(run.seed(one.id) for one in game) for game in games}
        for games in every_pairing(field.standings)
        if all(len(x) == 1 or (x[0].met[x[1].id] <= limit and not mates(*x)) for x in games)
    ]
    if legal:
        assert set(map(frozenset, run.pair(RoundPlan(method, limit)))) in legal
    else:
        with pytest.raises(
            IllegalError, match=r"Allowing \d+ repeats? would do|Let teammates meet"
        ):
            run.pair(RoundPlan(method, limit))


def mates(one, other):
    return one.team and one.team == other.team


@pytest.mark.parametrize("method", one_round.METHODS)
@FEW
@given(half=st.integers(1, 6), seed=seeds)
def test_only_a_gibson_has_a_bye_while_someone_has_had_fewer(method, half, seed):
    run = Run(2 * half + 1, 8, method, seed=seed, gibson=True, gibson_margins=(50,))
    for round in range(1, 9):
        field = run.field(RoundPlan(method))
        clinched = find_gibsons(field)
        run.pair()
        [bye] = stage.byes(run.event, run.division, round)
        [one] = (one for one in field.standings if one.id == bye.players[0])
        assert one in clinched or one.byes == min(
            x.byes for x in field.standings if x not in clinched
        )
        run.play()


@pytest.mark.parametrize("method", one_round.METHODS)
@given(seed=seeds)
@settings(max_examples=5)
def test_a_lagged_round_does_not_depend_on_the_one_before(method, seed):
    run = Run(11, 6, "swiss", seed=seed).finish(3)
    run.pair()
    unscored = run.pair(RoundPlan(method, lag=1)), run.games(5)
    run.undo()
    run.play(4)
    assert (run.pair(RoundPlan(method, lag=1)), run.games(5)) == unscored
    if method == "swiss":  # the round that has no results yet still counts as a meeting
        assert not {x for x in run.pairs(5) if len(x) == 2} & set(run.pairs(4))


@given(count=st.integers(2, 60), length=st.integers(1, 31))
def test_a_proposal_has_whole_round_robins_if_they_fit(count, length):
    methods = [step.method for step in default_schedule(count, length)]
    cycle = count - 1 + count % 2
    assert len(methods) == length and methods.count("round-robin") == length // cycle * cycle
    assert methods.count("fontes") in (0, 3)


@pytest.mark.parametrize("teams", ["", "AB"])
def test_a_field_that_is_paired_in_blocks_has_no_repeat_and_keeps_to_its_groups(teams):
    run = Run(260, 4, teams=teams, teams_apart=True)
    for round in range(1, 5):
        wins = {seed: won for seed, won, _, _ in run.table()}
        pairs = run.pair()
        assert len(pairs) == 130 and not any(
            set(pairs) & set(run.pairs(x)) for x in range(1, round)
        )
        if teams:
            assert all((a + b) % 2 for a, b in pairs)
        else:
            assert sum(wins[a] != wins[b] for a, b in pairs) < len(set(wins.values()))
        run.play()
