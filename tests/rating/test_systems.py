"""The published and worked examples of each system."""

import datetime
import math
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from tilewright import InputError
from tilewright.rating import absp, elo, glicko2, naspa
from tilewright.rating.identify import identify_people
from tilewright.rating.offset import estimate_offset
from tilewright.rating.people import RatingListing
from tilewright.rating.period import Period, RatedGame, RatingRecord
from tilewright.rating.rating_list import RatingList
from tilewright.rating.systems import SYSTEMS, get_system

DAY = datetime.date(2031, 3, 14)


def event(me, *games, date=DAY):
    """Each game is an opponent, or their rating, and my spread."""
    players = {
        f"P{n}": x if isinstance(x, RatingRecord) else RatingRecord(x, 100)
        for n, (x, _) in enumerate(games)
    }
    played = (
        RatedGame(n + 1, "Me", f"P{n}", 400 + spread, 400) for n, (_, spread) in enumerate(games)
    )
    return Period("Open", {"Me": me, **players}, tuple(played), len(games), date)


def after(name, me, *games):
    return get_system(name)(event(me, *games))["Me"].after


def steps(name, me, *games, of="Me"):
    return " ".join(get_system(name)(event(me, *games))[of].steps)


@pytest.mark.parametrize(
    ("lead", "faq", "exact"),
    [
        (50, 0.569, 0.5702),
        (100, 0.637, 0.6382),
        (200, 0.758, 0.7602),
        (300, 0.853, 0.8556),
        (400, 0.919, 0.9214),
    ],
)
def test_the_normal_curve(lead, faq, exact):
    assert elo.classic_chance(lead) == approx(exact, abs=5e-5) == approx(faq, abs=0.003)


@pytest.mark.parametrize(("career", "exact"), [(100, "1800.54"), (10, "1800.81")])
def test_the_faqs_example(career, exact):
    example = RatingRecord(1800, career), (1900, 10), (1725, -10)
    assert after("classic", *example).rating == after("nsa", *example).rating == 1801
    assert "0.966 were expected" in steps("classic", *example) and exact in steps(
        "classic", *example
    )


def test_naspa_crosses_a_band_accelerates_and_feeds_back():
    assert (naspa.chance(100), naspa.chance(400)) == approx((0.579, 0.782), abs=5e-4)
    example = RatingRecord(1790, 100), *[(1850, 10)] * 5, (1850, -10)
    assert after("naspa", *example) == RatingRecord(1837, 106)
    assert all(x in steps("naspa", *example) for x in ("2.714", "1828.58", "bonus of 8.58"))
    assert "adds 0.43" in steps("naspa", *example, of="P0")
    assert after("naspa-club", *example).rating == 1803


def test_the_2024_revision_counts_a_career_again_after_each_segment():
    # Level for nine rounds, and then one win above what is expected: K is 30 under 50 games.
    example = RatingRecord(1500, 45), *[(1500, 0)] * 16, *[(1500, 10)] * 2
    systems = ("naspa", "naspa2024", "naspa-club", "naspa2024-club", "nsa-club")
    assert [after(name, *example).rating for name in systems] == [1530, 1520, 1510, 1507, 1510]


def test_a_falling_rating_changes_band_below_the_edge():
    # 1810 to 1799 takes 11/16 of the two wins that were lacking, and the rest goes at 20.
    assert after("naspa", RatingRecord(1810, 100), *[(1810, -10)] * 4).rating == round(
        1799 - 20 * (2 - 11 / 16)
    )


@pytest.mark.parametrize(
    ("rounds", "ends"),
    [(16, [16]), (17, [9, 17]), (35, [18, 35]), (36, [12, 24, 36]), (37, [13, 25, 37])],
)
def test_long_events_are_rated_in_segments(rounds, ends):
    assert [part[-1] for part in naspa.segments(rounds)] == ends


def test_each_segment_starts_from_the_one_before():
    games = [(1500, 10)] * 18
    half = after("naspa", RatingRecord(1500, 100), *games[:9]).rating
    assert (
        after("naspa", RatingRecord(1500, 100), *games).rating
        == after("naspa", RatingRecord(half, 100), *games[9:]).rating
    )


@pytest.mark.parametrize(
    ("games", "rating"),
    [
        ([(1500, 9), (1500, -9)], 1500),
        ([(1500, 9), (1400, 9)], 1900),
        ([(900, -9)] * 2, 500),
        ([(2000, -9)], math.ceil(2000 - math.log(19) / 0.0031879)),
    ],
)
def test_a_newcomer_gets_their_performance_within_limits(games, rating):
    assert after("naspa", RatingRecord(), *games).rating == rating


def test_the_british_examples():
    twelve = [(158, 9)] * 7 + [(159, -9)] * 5
    assert (
        sum(rating for rating, _ in twelve) == 1901
        and after("absp", RatingRecord(), *twelve).rating == 167
    )
    veteran = RatingRecord(160, 150, recent=(160,) * 150)
    played = after("absp", veteran, (160, 9), (170, 9), (160, -9))
    assert played.recent[-3:] == (210, 220, 110)
    assert absp.weighted_mean(played.recent) == approx(160.59, abs=0.005)
    assert after("absp", veteran, (60, 9)).recent[-1] == 170
    assert "rated again" in steps("absp", RatingRecord(100, 5), *[(140, 9)] * 5)


def test_the_australian_example():
    example = RatingRecord(1453, 100), *[(1393, 9)] * 5, *[(1393, -9)] * 2
    assert after("australia", *example).rating == 1476 and "3.850" in steps("australia", *example)


def test_cocos_example_and_its_idle_days():
    games = (RatingRecord(1700, 100, 70), 50), (RatingRecord(1500, 100, 100), -20)
    assert after("coco", RatingRecord(1600, 100, 80), *games) == RatingRecord(1605, 102, 77.67)
    rested = RatingRecord(1600, 100, 80, last_played=DAY - datetime.timedelta(36))
    assert "Starts at 1600 ± 100.00" in steps("coco", rested, *games)
    assert after("coco", RatingRecord(1600, 2000, 80), *games).rating == 1602
    assert after("coco", RatingRecord(1), *games) == after("coco", RatingRecord(), *games)


def test_woogles_examples():
    idle = RatingRecord(1600, 100, 80, last_played=DAY - datetime.timedelta(4))
    won = after("glicko2", idle, (RatingRecord(1700, 100, 70), 50))
    assert (won.rating, won.deviation) == approx((1621.12, 78.82), abs=0.005)
    assert glicko2.win_value(glicko2.GlickoRating(1600), glicko2.GlickoRating(1700), 50) == approx(
        0.9679, abs=5e-5
    )
    narrow = after("glicko2", RatingRecord(1900, 100, 60), (RatingRecord(1200, 100, 60), 10))
    assert narrow.rating == approx(1899.02, abs=0.005)


def test_plain_glicko_on_a_scale_of_250_is_the_case_with_no_volatility():
    unit = 173.7178 / 250
    me, strong, weak = (
        glicko2.GlickoRating(r * unit, s * unit, 1e-6)
        for r, s in ((1600, 80), (1700, 70), (1500, 100))
    )
    new = glicko2.after_games(me, [(strong, 1), (weak, 0)])
    assert (new.rating / unit, new.deviation / unit) == approx((1600.20, 78.16), abs=0.005)


ratings = st.none() | st.integers(100, 2400) | st.just(999_999_999)


@pytest.mark.parametrize("name", SYSTEMS)
@given(own=ratings, games=st.lists(st.tuples(ratings, st.integers(-300, 300)), max_size=5))
def test_any_event_is_rated_and_explained_and_a_win_beats_a_loss(name, own, games):
    changes = get_system(name)(event(RatingRecord(own, 60), *games))
    assert all(
        change.steps and math.isfinite(change.after.rating or 0) for change in changes.values()
    )
    assert changes["Me"].after.games == 60 + len(games)
    if own and all(rating for rating, _ in games):
        lost, won = (
            after(name, RatingRecord(own, 60), *games, (own, x)).rating for x in (-100, 100)
        )
        assert lost <= won


def test_a_list_follows_its_events_by_date_and_knows_a_name_either_way_round():
    first = event(RatingRecord(1500, 100), (1500, 50))
    later = event(RatingRecord(1000, 100), (1500, 50), date=DAY + datetime.timedelta(7))
    later = replace(
        later,
        players={"ME": later.players["Me"], "P0": RatingRecord()},
        games=(RatedGame(1, "ME", "P0", 400, 300),),
    )
    rated = RatingList(
        "classic",
        *identify_people([later, first], [RatingListing("Idle, Ivy", RatingRecord(1505))])[:2],
    )
    assert [(x.name, x.record.rating) for x in rated.ranked()] == [
        ("Me", 1519),
        ("Idle, Ivy", 1505),
        ("P0", 1481),
    ]
    assert [entry.change.after.rating for entry in rated.career("me").entries] == [1510, 1519]
    assert rated.career("ivy idle").entries == []


def test_the_offset_between_two_lists():
    first = [
        RatingListing("Quill, Ada", RatingRecord(1000, 90), "1"),
        RatingListing("Zoë Müller", RatingRecord(1000, 90), "2"),
        RatingListing("Bob Marsh", RatingRecord(1000, 90), "3"),
        RatingListing("Kate Lowe", RatingRecord(1000, 5), aliases=("Kate Reed",)),
    ]
    second = [
        RatingListing("Ada Quill", RatingRecord(1090, 90), "5"),  # another association's number
        RatingListing("Muller, Zoe", RatingRecord(1100, 90)),
        RatingListing("Robert Marsh", RatingRecord(1110, 90), "003"),
        RatingListing("Kate Reed", RatingRecord(1900, 90)),
        RatingListing("Someone Else", RatingRecord(9, 90), "1"),
    ]
    assert len(estimate_offset(first, second).players) == 4
    found = estimate_offset(first, second, least_games=30)
    assert (found.mean, found.low, found.high) == approx((100, 75.16, 124.84), abs=0.01)
    with pytest.raises(InputError, match="there are 0"):
        estimate_offset(first, second, least_games=100)


def test_a_list_says_when_cocos_newcomers_start_low_and_when_an_event_has_no_date():
    def notes(*periods):
        return " ".join(RatingList("coco", *identify_people(periods, [])[:2]).notes)

    games = (RatingRecord(), 50), (RatingRecord(), 20), (1800, -40)
    assert "from a start of 450" in steps("coco", RatingRecord(), *games)
    assert "lowers the ratings in Open." in notes(event(RatingRecord(), *games))
    assert notes(event(RatingRecord(), *games[:2])) == ""
    undated = replace(event(RatingRecord(1500, 100), (1500, 30), date=None), name="Old")
    assert notes(undated) == ""
    assert notes(undated, event(RatingRecord(), (1500, 50))).endswith("for lack of a date: Old.")
