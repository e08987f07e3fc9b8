from xml.etree import ElementTree

from helpers import ask
from pytest import approx

from tilewright.rating import naspa
from tilewright.tournament import odds
from tilewright.tournament.fairness import simulate_fairness

FIELD = [2000 - 50 * n for n in range(16)]


def test_simulated_games_follow_the_rating_curve():
    assert all(abs(odds.win_chance(x) - naspa.chance(x)) < 0.01 for x in range(-400, 401, 20))


def test_speed_pairing_favours_the_top_quarter_by_what_can_be_worked_out():
    [speed] = simulate_fairness(FIELD, 3, ["speed"], [(4, 5)], 10, 1, 1)
    twin = (FIELD[3] + FIELD[4]) / 2
    expected = [
        sum(odds.win_chance(twin - FIELD[x - 1]) for x in met) for met in ((8, 12, 16), (1, 9, 13))
    ]
    assert speed.advantages[0] == approx([expected[0] - expected[1]] * 3)


def test_a_round_robin_favours_nobody_and_beats_a_draw_at_finding_the_order():
    robin, drawn = (
        simulate_fairness(FIELD[:8], n, [x], [(2, 7)], 150, 1, 1)[0]
        for x, n in (("round-robin", 14), ("random", 2))
    )
    assert robin.advantages[0] == approx([0] * 3) and robin.order.low > drawn.order.high
    assert drawn.strongest_wins.low < drawn.strongest_wins.value < robin.strongest_wins.value


def test_the_command_answers_alike_on_any_number_of_processes_and_draws_a_chart(tmp_path):
    asked = ("fairness", "--players=9", "--rounds=4", "--events=20", "--output", tmp_path / "f.svg")
    one, two = (ask(*asked, "--threads", threads) for threads in (1, 2))
    assert one == two and len(one["designs"]) == 7
    assert "Balanced speed" in "".join(ElementTree.parse(tmp_path / "f.svg").getroot().itertext())
