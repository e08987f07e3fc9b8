from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from tilewright.rating.glicko2 import GlickoRating, after_games, after_rest

ratings = st.builds(GlickoRating, st.floats(0, 3000), st.floats(30, 350), st.floats(0.03, 0.1))


def test_the_example_in_glickmans_paper():
    games = [
        (GlickoRating(1400, 30), 1),
        (GlickoRating(1550, 100), 0),
        (GlickoRating(1700, 300), 0),
    ]
    after = after_games(GlickoRating(1500, 200), games)
    assert (after.rating, after.deviation) == approx((1464.06, 151.52), abs=0.01)
    assert after.volatility == approx(0.05999, abs=1e-5)


@given(ratings, ratings)
def test_a_better_result_gives_a_better_rating(player, opponent):
    lost, tied, won = (after_games(player, [(opponent, x)]).rating for x in (0, 0.5, 1))
    assert lost < tied < won
    assert lost < player.rating < won


def test_rest_makes_a_rating_less_sure_up_to_a_limit():
    assert after_rest(GlickoRating(1700, 50), 1).deviation == approx(51.07, abs=0.01)
    assert after_rest(GlickoRating(1700, 50), 10**6) == GlickoRating(1700, 350)
