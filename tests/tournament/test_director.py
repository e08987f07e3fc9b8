"""Standings, corrections and undoing."""

from collections import Counter

import pytest
from directing import Run
from hypothesis import given, settings
from hypothesis import strategies as st

from tilewright import AmbiguousError, IllegalError, InputError
from tilewright.tournament import stage
from tilewright.tournament.director import (
    attendance,
    manual_pairing,
    rating_fill_in,
    registration,
    results,
    rounds,
    undo,
)
from tilewright.tournament.director.event_setup import change_settings
from tilewright.tournament.draft import NeedsConfirmationError, StaleError
from tilewright.tournament.files.tsh.t_file import t_lines
from tilewright.tournament.lookup import find_player
from tilewright.tournament.models import Prize
from tilewright.tournament.prizes import prize_awards, prize_title
from tilewright.tournament.ratings import division_period
from tilewright.tournament.roster import RosterEntry
from tilewright.tournament.standings import final_warning, is_over, standings, team_standings

FEW = settings(max_examples=settings().max_examples // 3)
seeds = st.integers(0, 10**6)


def unruly(seed, count=7, **settings):
    run = Run(count, 5, seed=seed, **settings)
    for _ in range(15):
        try:
            run.chance.choice([run.meddle, run.meddle, run.pair, run.play, run.play])()
        except InputError:
            continue
    return run


def state(event):
    games = {x for games in event.rounds.values() for x in games.values()}
    return event.settings, event.divisions, event.players, event.seedings, games


@FEW
@given(seed=seeds, caps=st.sampled_from([(), (60,), (30, 0, 90)]))
def test_standings_are_a_plain_count_of_the_games(seed, caps):
    run = unruly(seed, teams="ABC", spread_caps=caps, team_counts=2)
    wins, losses, spread = Counter(), Counter(), Counter()
    for game in (game for round in range(1, 6) for game in run.games(round)):
        cap = (*caps, *caps[-1:] * 5, *[0] * 5)[game.round - 1] or 9999
        for seat, id in enumerate(game.players):
            spread[id] += game.penalty(id)
            if game.scores and game.kind != "unplayed":
                margin = 2 * game.scores[seat] - sum(game.scores) if game.played else game.scores[0]
                wins[id] += (margin > 0) + (margin == 0) / 2
                losses[id] += (margin < 0) + (margin == 0) / 2
                spread[id] += max(min(margin, cap), -cap)
    table = standings(run.event, run.division, 5)
    keys = [(-wins[x.player.id], losses[x.player.id], -spread[x.player.id]) for x in table]
    assert [(-x.wins, x.losses, -x.spread) for x in table] == keys == sorted(keys)
    assert [x.rank for x in table] == [keys.index(key) + 1 for key in keys]
    for team in team_standings(table, run.event.settings):
        best = [x.player.id for x in table if x.player.team == team.team][:2]
        assert (team.wins, team.spread) == (
            sum(map(wins.__getitem__, best)),
            sum(map(spread.__getitem__, best)),
        )


@FEW
@given(seed=seeds)
def test_undoing_everything_retraces_every_step_and_redoing_restores_it(seed):
    run = unruly(seed)
    done, end = list(run.actions), state(run.event)
    for count in range(len(done) - 1, 0, -1):
        run.undo(undo.latest_undoable(run.actions))
        assert state(run.event) == state(type(run.event)(done[:count]))
    for number in range(len(run.actions), len(done), -1):
        run.undo(number)
    assert state(run.event) == end


@FEW
@given(seed=seeds)
def test_any_undo_is_done_whole_or_says_what_is_in_its_way(seed):
    run = unruly(seed)
    for number in run.chance.sample(range(2, len(run.actions) + 1), min(len(run.actions) - 1, 6)):
        try:
            run.undo(number)
        except IllegalError as error:
            assert (
                "came after it" in str(error)
                or "paired in round" in str(error)
                or "not in the event" in str(error)
            )
        for round, games in run.event.rounds.items():
            assert all(
                games[id] is x and x.round == round for x in games.values() for id in x.players
            )
            assert games.keys() <= run.event.players.keys()


@FEW
@given(seed=seeds)
def test_comings_and_goings_change_no_number_and_no_played_game(seed):
    run = Run(8, 5, seed=seed).finish(2)
    run.pair()
    numbers, played = run.event.numbers(run.division), [run.games(1), run.games(2)]
    one = run[run.chance.randint(1, 8)]
    run.do(attendance.withdraw, one, None, 5)
    run.do(registration.enter_players, [RosterEntry("Late, Lee", 2400)], None, None, 4)
    run.finish()
    assert run.event.numbers(run.division).items() > numbers.items() and run[9].name == "Late, Lee"
    assert [[x for x in run.games(n) if x.played] for n in (1, 2)] == played
    assert [game.kind == "forfeit" for game in run.event.games_of(one.id)] == [0, 0, 1, 1, 0]
    assert [game.scores for game in run.event.games_of(run[9].id)[:3]] == [(-50,)] * 3
    assert len(division_period(run.event, run.division).games) == 4 + 4 + 3 + 4 + 4


def test_a_correction_changes_the_standings_and_not_the_pairings():
    run = Run(4, 2).given([(1, 3, 50), (2, 4, 20)])
    announced = run.pair()
    run.score(1, 3, 400, 300)
    assert run.pairs(2) == announced and run.table()[0] == (3, 1, 0, 100)


def test_moving_the_bye_leaves_one_bye_and_no_stale_win():
    run = Run(5, 2)
    assert run.pair() == [(1, 3), (2, 4), (5,)]
    run.meet(1, 4)
    assert run.pairs(1) == [(1, 3), (2, 5), (4,)]
    run.do(manual_pairing.unpair, run.division, 1, run[1])
    run.do(manual_pairing.unpair, run.division, 1, run[2])
    assert [pair for pair in run.pair() if len(pair) == 1] == [(4,)]
    assert [line for line in run.table(1) if line[1]] == [(4, 1, 0, 50)]


def test_a_late_arrival_takes_on_whoever_had_the_bye():
    run = Run(5, 2)
    run.pair()
    run.do(registration.enter_players, [RosterEntry("Late, Lee")])
    assert run.pair() == [(1, 3), (2, 4), (5, 6)]


def test_a_removed_entrant_leaves_no_gap_in_the_numbers():
    run = Run(5, 3, "round-robin")
    run.pair()
    run.do(manual_pairing.unpair, run.division, 1)
    run.do(registration.remove_player, run[2])
    lines = t_lines(run.finish().event, run.division, plain=True)
    assert [line.split(";")[0].split()[3:] for line in lines] == [
        list(x) for x in ("432", "341", "214", "123")
    ]
    with pytest.raises(IllegalError, match="Withdraw them"):
        run.do(registration.remove_player, run[2])


def test_a_bye_in_a_round_to_come_does_not_count_yet():
    run = Run(5, 5, "round-robin").finish(1)
    assert sum(line[1] + line[2] for line in run.table()) == 5


def test_two_forfeits_lose_for_both_and_can_be_taken_back():
    run = Run(2, 1)
    run.pair()
    game = run.games(1)
    run.do(results.forfeit, 1, run[1])
    assert run.table() == [(2, 1, 0, 50), (1, 0, 1, -50)]
    run.do(results.forfeit, 1, run[2])
    assert run.table() == [(1, 0, 1, -50), (2, 0, 1, -50)]
    run.do(results.clear_result, 1, run[2])
    assert run.games(1) == game


def test_a_penalty_never_changes_who_won():
    run = Run(2, 1).given([(1, 2, 10)])
    run.do(results.penalise, 1, run[1], 100)
    assert run.table() == [(1, 1, 0, -90), (2, 0, 1, -10)]


@pytest.mark.parametrize(
    ("ranking", "order"),
    [
        ("spread", [1, 4, 2, 3]),
        ("score", [1, 2, 4, 3]),
        ("credits", [4, 1, 2, 3]),
        ("high-score", [2, 3, 4, 1]),
    ],
)
def test_each_ranking(ranking, order):
    run = Run(4, 2, ranking=ranking).given([(1, 2, 9), (4, 3, 150)], [(1, 4, 9), (2, 3, 9)])
    run.score(2, 2, 460, 451)
    assert [line[0] for line in run.table()] == order


def test_opponents_wins_come_before_spread_when_asked():
    run = Run(6, 2, ranking="opponents")
    run.given([(1, 2, 5), (3, 4, 200), (5, 6, 1)], [(2, 6, 5), (5, 1, 5), (4, 3, 1)])
    assert [(x.opponents_wins, run.seed(x.player.id)) for x in standings(run.event, run.division)][
        :3
    ] == [(1, 5), (3, 1), (2, 3)]


def test_a_final_decides_first_place_and_ends_when_it_cannot_be_lost():
    run = Run(4, 1).given([(1, 3, 90), (2, 4, 20)])
    run.set(final=3)
    for round in (2, 3):
        assert not is_over(run.event, run.division) and run.pair() == [(1, 2)]
        run.score(round, 2, 400, 399)
    assert run.games(2)[0].players == run.games(3)[0].players[::-1]
    assert run.table() == [(2, 1, 0, 20), (1, 1, 0, 90), (4, 0, 1, -20), (3, 0, 1, -90)]
    with pytest.raises(IllegalError, match="final is over"):
        run.pair()
    assert not final_warning(run.event, run.division)
    run.score(1, 3, 400, 300)
    assert "Player, Ac should be in the final" in final_warning(run.event, run.division)
    assert [line.rank for line in standings(run.event, run.division)] == [1, 2, 3, 4]


def test_a_finalist_who_has_withdrawn_forfeits():
    run = Run(2, 1).given([(1, 2, 9)])
    run.set(final=3)
    run.pair()
    run.score(2, 1, 400, 300)
    run.do(attendance.withdraw, run[1])
    assert run.pair() == run.pair() == [(1,), (2,)] and run.table()[0][0] == 2


def test_a_whole_word_of_a_name_comes_before_the_start_of_one():
    run = Run(1)
    run.do(
        registration.enter_players,
        [RosterEntry("Jo King"), RosterEntry("Ivy Jones"), RosterEntry("Cy O'Neil")],
    )
    found = [find_player(run.event, typed).name for typed in ("jo", "jon", "neil", "onei")]
    assert found == ["Jo King", "Ivy Jones", "Cy O'Neil", "Cy O'Neil"]


@pytest.mark.parametrize(("both", "class_winner"), [(False, "Player, Ac"), (True, "Player, Ad")])
def test_prizes_follow_the_policy(both, class_winner):
    run = Run(4, 1, both_prizes=both).given([(4, 1, 90), (2, 3, 20)])
    run.do(registration.assign_classes, run.division, 2)
    run.score(1, 3, 330, 350, words=("quizzed 118", ""))
    kinds = ("place", "high-win", "high-loss", "high-word", "upset")
    run.set(prizes=(Prize("class", 1, "B"), *map(Prize, kinds)))
    found = {
        prize_title(x.prize): [who.name for who, _ in x.winners]
        for x in prize_awards(run.event, run.division)
    }
    assert found == {
        "Class B": [class_winner],
        "1st place": ["Player, Ad"],
        "High win": ["Player, Ad"],
        "High loss": ["Player, Ac"],
        "High word": ["Player, Ac"],
        "Upset": ["Player, Ad"],
    }


def test_only_a_place_that_pays_rules_out_a_class_prize():
    run = Run(4, 1).given([(4, 1, 90), (3, 2, 20)])
    run.do(registration.assign_classes, run.division, 2)
    run.set(prizes=(Prize("class", 1, "B"), Prize(place=4)))
    assert prize_awards(run.event, run.division)[0].winners[0][0] == run[4]


def test_a_fixed_board_is_kept_and_no_two_games_share_a_board_across_divisions():
    run = Run(11, 4)
    run.do(registration.split_divisions, registration.even_sizes(11, 2))
    assert [len(run.event.field(x)) for x in run.event.all_divisions()] == [6, 5]
    run.do(registration.change_player, find_player(run.event, "ag"), {"board": 2})
    for division in run.event.all_divisions():
        run.do(rounds.pair_next_round, division)
    games = {game for game in run.event.seats(1).values() if game.kind == "game"}
    assert len({game.board for game in games}) == 5
    assert run.event.seats(1)[find_player(run.event, "ag").id].board == 2


def test_a_fixed_board_moves_games_that_are_planned_and_not_begun():
    run = Run(6, 5, "round-robin").finish(1)
    run.do(registration.change_player, run[1], {"board": 3})
    assert [game.board for game in run.event.games_of(run[1].id)] == [1, 3, 3, 3, 3]
    assert all([game.board for game in run.games(round)] == [1, 2, 3] for round in range(1, 6))


def test_equal_ratings_share_a_class():
    run = Run(6)
    run.do(registration.change_player, run[4], {"rating": run[3].rating})
    run.do(registration.assign_classes, run.division, 2)
    assert "".join(run[seed].band for seed in range(1, 7)) == "AAAABB"


def test_a_rating_list_fills_in_by_number_or_name_and_flags_the_rest():
    run = Run(1)
    roster = [
        RosterEntry("Léa Moreau"),
        RosterEntry("Jon Smith"),
        RosterEntry("Kim Lee"),
        RosterEntry("Bo", membership="x7"),
    ]
    run.do(registration.enter_players, roster)
    listed = [
        RosterEntry("MOREAU, LEA", 1650, 320, "AA1"),
        RosterEntry("Smith, John", 1400),
        *(RosterEntry("Lee, Kim", rating, line=rating) for rating in (3, 4)),
        RosterEntry("Marsh, Robert", 1200, membership="X7"),
    ]
    action, notes = rating_fill_in.fill_in(run.event, listed)
    run.keep(action)
    found = {x.name: (x.rating, x.career_games, x.unmatched) for x in run.event.players.values()}
    assert found["Léa Moreau"] == (1650, 320, False) and found["Bo"] == (1200, None, False)
    assert found["Jon Smith"] == found["Kim Lee"] == (0, None, True)
    assert "Is it Smith, John" in notes[1] and "lines 3 and 4" in notes[2]
    assert action.summary.endswith("2 not found, and 1 on it more than once")


@pytest.mark.parametrize(
    ("given", "error", "cause"),
    [
        ({"score": 4120}, NeedsConfirmationError, "very high"),
        ({"against": 38}, NeedsConfirmationError, "very low"),
        ({"spread": 42}, IllegalError, "spread of 24, not 42"),
        ({"opponent": 3}, StaleError, "plays Player, Ac"),
        ({"words": ("QUIZZED", "")}, InputError, "with its score"),
        ({"score": 10**6}, InputError, "must be from"),
    ],
)
def test_a_doubtful_result_is_questioned(given, error, cause):
    run = Run(4, 1)
    run.pair()
    result = results.ScoreEntry(
        **{"round": 1, "player": run[1], "score": 412, "against": 388} | given
    )
    with pytest.raises(error, match=cause):
        results.enter_score(run.event, result)


def test_pairing_asks_about_those_who_have_not_checked_in():
    run = Run(4, 1)
    run.do(registration.check_in, [run[1], run[2], run[4]], True)
    with pytest.raises(NeedsConfirmationError, match="Player, Ac has not checked in"):
        run.do(rounds.pair_next_round, run.division)
    run.do(registration.close_check_in)
    assert run.pair() == [(1, 2), (3,), (4,)] and len(stage.byes(run.event, run.division, 1)) == 1


def test_names_must_differ_and_settings_must_be_in_range():
    run = Run(30, teams=["North"])
    run.do(registration.enter_players, [RosterEntry("Late, Lee", team="NORTH")])
    assert {player.team for player in run.event.players.values()} == {"North"}
    with pytest.raises(IllegalError, match="in the event already"):
        run.do(registration.enter_players, [RosterEntry("AA  PLAYER")])
    with pytest.raises(AmbiguousError, match="could be"):
        find_player(run.event, "pl b")
    with pytest.raises(InputError, match="no rating system"):
        run.do(change_settings, {"rating_system": "wespa"})
