"""Matches between teams."""

from directing import Run
from hypothesis import given
from hypothesis import strategies as st

from tilewright.tournament.pages.index import get_page
from tilewright.tournament.standings import standings, team_standings
from tilewright.tournament.team_matches import match_standings


def table(run, through):
    lines = match_standings(run.event, run.division, through)
    return [(x.rank, x.team, x.match_wins, x.match_losses, x.wins, x.spread) for x in lines]


def test_a_match_is_won_on_games_and_then_on_spread():
    run = Run(8, 3, teams="ABCD", team_matches=True)
    run.given([(1, 2, 10), (6, 5, 30), (3, 4, 20), (8, 7, 20)])
    assert table(run, 1) == [
        (1, "B", 1, 0, 1, 20),
        (2, "C", 0.5, 0.5, 1, 0),
        (2, "D", 0.5, 0.5, 1, 0),
        (4, "A", 0, 1, 1, -20),
    ]
    run.given([(1, 2, 99), (5, 3, 99), (6, 4, 99), (7, 8, 99)])  # each team meets two others
    assert table(run, 2) == table(run, 1)
    run.meet(3, 5, 7)
    run.given([(1, 3, 5)])
    assert (4, "A", 0, 1, 2, -15) in table(run, 3)
    matches, totals = get_page(run.event, "standings").sections[-2:]
    assert (matches.title, totals.title) == (
        "Teams, by matches",
        "Teams, by their players' records",
    )
    assert matches.rows[3][1].note == "Playing C: 1–0, +5"


@given(st.integers(0, 10**6), st.sampled_from([(), (40,)]))
def test_in_a_team_round_robin_the_games_of_the_matches_are_the_teams_records(seed, caps):
    run = Run(12, 9, "team-round-robin", teams="ABCD", seed=seed, spread_caps=caps).finish(4)
    lines = match_standings(run.event, run.division, 4)
    teams = team_standings(standings(run.event, run.division, 4), run.event.settings)
    assert {(x.team, x.wins, x.spread) for x in lines} == {
        (x.team, x.wins, x.spread) for x in teams
    }
    assert {x.match_wins + x.match_losses for x in lines} == {4}
    assert sum(x.match_wins for x in lines) == 8
