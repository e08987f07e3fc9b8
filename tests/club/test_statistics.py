"""Each figure on each page, beside a plain calculation from the typed results."""

import datetime
import re
from collections import Counter, namedtuple
from dataclasses import replace
from itertools import groupby, pairwise

import pytest
from clubs import DATES, GAMES, NAMES, SETTINGS, id_of, shown, state_of, typed_result, with_settings
from helpers import rigged, static_game
from hypothesis import given, settings
from hypothesis import strategies as st

from tilewright import Play
from tilewright.club import merging, results
from tilewright.club.club import Club
from tilewright.club.game_stats import count_game_stats, list_bingos
from tilewright.club.models import ClubChange
from tilewright.club.pages import contents
from tilewright.club.pages.night import night_text
from tilewright.club.ratings import RatingBlock
from tilewright.rating import period
from tilewright.rating.systems import get_system

Side = namedtuple("Side", "date name other score against bingos started counts typed")
half = settings(max_examples=settings().max_examples // 2)


def sides_of(games, rules):
    sides, so_far = [], Counter()
    for date, one in sorted(games, key=lambda game: game[0]):
        for n in (0, 1):
            so_far[date, one.names[n]] += one.details.get("counts", True)
            counts = one.details.get("counts", True) and so_far[date, one.names[n]] <= (
                rules.games_counted or 99
            )
            told = (one.names[n], one.names[1 - n], one.scores[n], one.scores[1 - n])
            bingos = [text.split() for text in one.bingos[n].split(", ") if text]
            sides.append(Side(date, *told, bingos, one.details.get("starter") == n, counts, one))
    return sides


def season_of(date, rules):
    return int(date[:4]) - (int(date[5:7]) < rules.season_start)


def wins(sides):
    return sum(1 if x.score > x.against else 0.5 if x.score == x.against else 0 for x in sides)


def mean(values):
    values = list(values)
    return sum(values) / len(values) if values else 0


def number(text):
    return float(text.replace(",", "").replace("½", ".5").rstrip("%") or 0)


def check_totals(row, own):
    """Whichever of these columns the row has."""
    assert [number(x) for x in row["W–L"].split("–")] == [wins(own), len(own) - wins(own)]
    both = sum(x.score + x.against for x in own)
    expected = {
        "Games": len(own),
        "Won": 100 * wins(own) / (len(own) or 1),
        "Spread": sum(x.score - x.against for x in own),
        "Average": mean(x.score for x in own),
        "Share of points": 100 * sum(x.score for x in own) / (both or 1),
        "High": max((x.score for x in own), default=0),
        "Bingos": sum(len(x.bingos) for x in own),
    }
    for name in expected.keys() & row.keys():
        assert_rounds_to(row[name], expected[name])


def assert_rounds_to(text, exact):
    assert number(text) == pytest.approx(exact, abs=0.0501 if "." in text else 0.501)


def feats_of(sides):
    """For each kind, its best side and how it is written. Of equals, the first three."""

    def best_bingo(x):
        phony = "BLORTED" * (x.typed.details.get("word_list") is None)
        return max((int(b[1]) for b in x.bingos if b[1:] and b[0] != phony), default=0)

    won, not_lost = ([x for x in sides if x.score - x.against >= lead] for lead in (1, 0))
    kinds = {
        "High win": (won, lambda x: x.score),
        "Low win": ([x for x in won if x.against], lambda x: -x.score),
        "High loss": ([x for x in sides if x.score < x.against], lambda x: x.score),
        "Biggest win": (won, lambda x: x.score - x.against),
        "Closest game": (not_lost, lambda x: x.against - x.score),
        "Highest total": (not_lost, lambda x: x.score + x.against),
        "Best bingo": ([x for x in sides if best_bingo(x)], best_bingo),
        "Most bingos": ([x for x in sides if len(x.bingos) > 1], lambda x: len(x.bingos)),
    }
    found = []
    for name, (able, figure) in kinds.items():
        best = [x for x in able if figure(x) == max(map(figure, able))]
        if name in ("Closest game", "Highest total"):  # a tie is one game, and not two sides
            best = [x for n, x in enumerate(best) if not (n and best[n - 1].typed is x.typed)]
        for x in best[:3]:
            line = f"{x.score}{'–' if x.against >= 0 else ' to '}{x.against}"
            found.append((name, x, str(figure(x)) if "ingo" in name else line))
    return found


def check_feats(rows, sides):
    for row, (name, side, figure) in zip(rows, feats_of(sides), strict=True):
        told = row["Record"], row.get("Player", side.name), row["Against"]
        assert told == (name, side.name, side.other)
        assert figure in (row["Figure"].split(",")[0], row["Figure"].split()[-1])


def ratings_of(sides, rules, starts=None):
    """After each night, with everyone's whole record."""
    records, after = {}, {}
    pairs = zip(sides[::2], sides[1::2], strict=True)
    rated = [one for one, other in pairs if one.counts and other.counts]
    for date, tonight in groupby(rated, lambda x: x.date):
        games = tuple(period.RatedGame(1, x.name, x.other, x.score, x.against) for x in tonight)
        day, names = datetime.date.fromisoformat(date), [n for x in games for n in x[1:3]]
        start = {n: (starts or {}).get(n) or rules.newcomer_rating or None for n in names}
        players = {n: records.get(n, period.RatingRecord(start[n])) for n in names}
        for name, change in get_system(rules.system)(
            period.Period("", players, games, 1, day)
        ).items():
            records[name] = replace(change.after, last_played=day)
        after[date] = {n: period.round_half_up(x.rating) for n, x in records.items() if x.rating}
    return after


def latest(after, date="9"):
    return ([{}] + [ratings for day, ratings in after.items() if day <= date])[-1]


@half
@given(GAMES, SETTINGS)
def test_a_season_and_all_time(games, rules):
    club, everything = Club(state_of(games, rules)), sides_of(games, rules)
    for year in {None, *(season_of(date, rules) for date, _ in games)}:
        sides = [x for x in everything if year in (None, season_of(x.date, rules))]
        counted, visits = [x for x in sides if x.counts], {(x.date, x.name) for x in sides}
        page = shown(club, f"season-{year}" if year else "all-time")
        nights = len({x.date for x in sides})
        figures = [nights, len({x.name for x in sides}), len(sides) / 2, len(visits) / nights]
        figures += [len(sides) / len(visits), mean(x.score for x in counted)]
        for text, exact in zip(page["figures"].values(), figures, strict=True):
            assert_rounds_to(text, exact)

        ranked = page.get("Table", [])
        short = next((rows for title, rows in page.items() if title.startswith("With fewer")), [])
        assert sorted(row["Player"] for row in ranked + short) == sorted({x.name for x in sides})
        ratings, order = latest(ratings_of(everything, rules), sides[-1].date), []
        for row in ranked + short:
            name = row["Player"]
            own = [x for x in counted if x.name == name]
            check_totals({"Bingos": "", "High": ""} | row, own)
            came = sum(who == name for _, who in visits)
            assert (row in ranked) == (len(own) >= max(rules.minimum, 1))
            assert (int(row["Nights"]), row.get("Rating", "")) == (came, str(ratings.get(name, "")))
            assert_rounds_to(row["Games a visit"], sum(x.name == name for x in sides) / came)
            earlier = [x for x in everything if x.counts and season_of(x.date, rules) + 1 == year]
            before = [x.score for x in earlier if x.name == name]
            gain = mean(x.score for x in own) - mean(before) if own and before else 0
            assert_rounds_to(row.get("On last season", ""), gain)
            if row in ranked:
                order.append((wins(own) / len(own), mean(x.score - x.against for x in own)))
        assert order == sorted(order, reverse=True)
        check_feats(page.get("Records", []), counted)
        records = shown(club, f"records-{year}" if year else "records")
        held = Counter(name for name, _, _ in feats_of(counted))
        check_feats(
            [{"Record": x} | row for x in records for row in records[x][: held[x]]], counted
        )


@half
@given(GAMES, SETTINGS)
def test_a_night(games, rules):
    club, everything = Club(state_of(games, rules)), sides_of(games, rules)
    after = ratings_of(everything, rules)
    for date in {date for date, _ in games}:
        sides, page = [x for x in everything if x.date == date], shown(club, f"night-{date}")
        counted, order = [x for x in sides if x.counts], []
        assert len(page["Games"]) == int(page["figures"]["Games"]) == len(sides) // 2
        assert len(page["Standings"]) == len({x.name for x in sides})
        for row in page["Standings"]:
            check_totals(row, own := [x for x in counted if x.name == row["Player"]])
            order.append((bool(own), wins(own), sum(x.score - x.against for x in own)))
            assert row["Rating"].split(" ")[0] == str(latest(after, date).get(row["Player"], ""))
            assert row["Player"] in night_text(club, date)
        assert order == sorted(order, reverse=True)
        check_feats(page.get("Best of the night", []), counted)
        bingos = Counter(
            (
                x.name,
                word + "*" * (word == "BLORTED" and not x.typed.details.get("word_list")),
                "".join(score),
            )
            for x in sides
            for word, *score in x.bingos
        )
        listed = page.get("Bingos", [])
        assert Counter((x["Player"], x["Word"], x["Score"]) for x in listed) == bingos
        [row] = [
            x
            for x in shown(club, f"nights-{season_of(date, rules)}")[""]
            if str(datetime.datetime.strptime(x["Night"], "%d %b %Y").date()) == date
        ]
        assert (int(row["Players"]), int(row["Games"])) == (len(order), len(sides) // 2)


@half
@given(GAMES, SETTINGS)
def test_a_player(games, rules):
    club, sides = Club(state_of(games, rules)), sides_of(games, rules)
    after = ratings_of(sides, rules)
    for name in {x.name for x in sides}:
        page, own = shown(club, name), [x for x in sides if x.name == name and x.counts]
        runs = [len(list(run)) for won, run in groupby(own, lambda x: x.score > x.against) if won]
        expected = {
            "Rating": latest(after).get(name, 0),
            "Best rating": max((x[name] for x in after.values() if name in x), default=0),
            "Won": wins(own),
            "Lost": len(own) - wins(own),
            "Spread": sum(x.score - x.against for x in own),
            "Average": mean(x.score for x in own),
            "Opponents' average": mean(x.against for x in own),
            "Nights": len({x.date for x in sides if x.name == name}),
            "Most wins in a row": max(runs, default=0),
            "Went first": sum(x.started for x in own),
            "Bingos": sum(len(x.bingos) for x in own),
        }
        for told, title in ((None, "open"), ("Collins", "Collins")):
            pool = ratings_of([x for x in sides if x.typed.details.get("word_list") == told], rules)
            expected[f"Rating in {title}"] = latest(pool).get(name, 0) * rules.rating_by_list
        assert page["figures"].keys() <= expected.keys()
        for title, exact in expected.items():
            assert_rounds_to(page["figures"].get(title, ""), exact)
        check_feats(page.get("Personal bests", []), own)
        rivals = page.get("Head to head", [])
        assert {row["Opponent"] for row in rivals} == {x.other for x in own}
        for row in rivals:
            check_totals(row, [x for x in own if x.other == row["Opponent"]])
        for row in page["By season"]:
            check_totals(
                row, [x for x in own if season_of(x.date, rules) == int(row["Season"][:4])]
            )


@half
@given(GAMES, SETTINGS, st.integers(500, 2000))
def test_the_ratings_and_the_ladder(games, rules, start):
    state, sides, first = state_of(games, rules), sides_of(games, rules), games[0][1].names[0]
    state = state.apply(ClubChange([state.member(id_of(state, first))._replace(rating=start)]))
    rows = [row for table in shown(state, "ratings").values() for row in table]
    expected = latest(ratings_of(sides, rules, {first: start}))
    assert {row["Player"]: int(row["Rating"]) for row in rows} == expected

    ladder, last = [], {}
    for one, other in zip(sides[::2], sides[1::2], strict=True):
        if one.counts and other.counts:
            ladder += [x for x in (one.name, other.name) if x not in ladder]
            last |= dict.fromkeys((one.name, other.name), datetime.date.fromisoformat(one.date))
            for x in (one, other):
                if x.score > x.against and ladder.index(x.name) > (rung := ladder.index(x.other)):
                    ladder = [*ladder[:rung], x.name, *(n for n in ladder[rung:] if n != x.name)]
    today = datetime.date.fromisoformat(sides[-1].date)
    active = [name for name in ladder if (today - last[name]).days < 365]
    assert [row["Player"] for row in shown(state, "ladder")[""]] == active


def all_pages(club):
    names = ["all-time", "ratings", "ladder", "records", "home"]
    return [shown(club, name) for name in names]


@half
@given(GAMES, GAMES, SETTINGS, st.data())
def test_everything_follows_a_correction_a_deletion_and_a_restoring(games, others, rules, data):
    """With the ratings that were worked out before, as they come back from the cache."""
    games = [(DATES[2], typed_result(a, 400, b, 300)) for a, b in pairwise(NAMES[:5])] + games
    state, at = state_of(games, rules), data.draw(st.integers(4, len(games) - 1))
    known = {
        key: RatingBlock.from_bytes(x.to_bytes()) for key, x in Club(state).ratings.blocks.items()
    }
    date, other = others[0]
    details = {name: x for name, x in other.details.items() if name != "word_list"}
    details |= {name: x for name, x in games[at][1].details.items() if name == "word_list"}
    other = other._replace(details=details)

    corrected = state.apply(results.correct_result(state, state.result(at + 1), date, other))
    as_if = state_of([*games[:at], (date, other), *games[at + 1 :]], rules)
    assert all_pages(Club(corrected, known)) == all_pages(as_if)
    deleted = state.apply(results.delete_result(state.result(at + 1)))
    assert all_pages(Club(deleted, known)) == all_pages(
        state_of(games[:at] + games[at + 1 :], rules)
    )
    restored = deleted.apply(results.restore_result(deleted.result(at + 1)))
    assert all_pages(Club(restored, known)) == all_pages(state)


@half
@given(GAMES, SETTINGS, st.randoms(use_true_random=False))
def test_a_merge_makes_two_spellings_one_person_until_it_is_undone(games, rules, chance):
    def misspelt(names):
        return tuple("Ada Quil" if x == NAMES[0] and chance.random() < 0.5 else x for x in names)

    # Two games that are alike but for the spelling would be taken for one.
    games = [(x, y._replace(scores=(y.scores[0], 701 + n))) for n, (x, y) in enumerate(games)]
    clean = [(DATES[0], typed_result(NAMES[0], 400, other, 300)) for other in NAMES[1:6]] + games
    typed = [*clean[:4], (DATES[0], typed_result("Ada Quil", 400, NAMES[5], 300))]
    state = state_of(typed + [(x, y._replace(names=misspelt(y.names))) for x, y in games], rules)
    pair = id_of(state, "Ada Quil"), id_of(state, NAMES[0])
    assert [set(x) for x in merging.find_similar_members(Club(state).stats)] == [set(pair)]
    merged = state.apply(merging.merge(state, *pair))
    assert all_pages(merged) == all_pages(state_of(clean, rules))
    assert all_pages(merged.apply(merging.unmerge(merged, pair[0]))) == all_pages(state)


def test_every_link_of_the_web_site_leads_to_one_of_its_files():
    names = ["<b>Ada</b>", *NAMES[1:]]
    state = state_of([(x, typed_result(a, 400, names[6], 300)) for x in DATES for a in names[:6]])
    files = contents.build_static_site(
        Club(with_settings(state, rating_by_list=True, about="<script>"))
    )
    text = b"".join(files.values()).decode()
    linked = set(re.findall(r'(?:href|src)="([^"]+)"', text)) - {"data:,"}
    assert linked == files.keys() - {"index.html", "version.js"}
    assert "<b>Ada" not in text and "<script>" not in text and "&lt;b&gt;Ada" in text


@pytest.mark.parametrize("seed", range(4))
def test_the_figures_of_a_whole_record(engine, lexicon, seed):
    game = static_game(engine, seed)
    state = state_of([(DATES[0], typed_result("Bo", game.scores[1], "Ann", game.scores[0]))])
    state = state.apply(
        ClubChange(results=[results.attach_record(state, state.result(1), game, "g")])
    )
    club = Club(state, mistakes={"g": [(3, 12), (1, 10)]})
    rows = {row["Player"]: row for row in shown(club, "all-time")["From full game records"]}
    for seat, name in enumerate(game.players):
        turns = [x for x in game.turns if x.player == seat]
        plays = [x for x in turns if isinstance(x.move, Play)]
        bingos = [x for x in plays if len(x.move.tiles) == 7]
        laid = [tile for x in plays for tile in x.move.tiles]
        squares = [[game.rules.board.premiums(at) for at in x.move.placed()] for x in plays]
        expected = {
            "Score a turn": sum(x.score for x in plays) / len(turns),
            "Went first": int(seat == game.turns[0].player),
            "Exchanges": sum(str(x.move).startswith("-") and str(x.move) != "-" for x in turns),
            "Bingos a game": len(bingos),
            "Triple-triples": sum([word for _, word in x].count(3) > 1 for x in squares),
            "Nines or longer": sum(len(x.move.word) > 8 for x in plays),
            "Power tiles a game": sum(tile.islower() or tile in "SJQXZ" for tile in laid),
            "Power tiles stuck with": sum(tile in "?SJQXZ" for tile in game.racks[seat]),
            "Phonies": 0,
            "Letter premiums a game": sum(x > 1 for one in squares for x, _ in one),
            "Word premiums a game": sum(x > 1 for one in squares for _, x in one),
            "Mistakes a turn": (3 / 12, 1 / 10)[seat],
        }
        for title, exact in expected.items():
            assert_rounds_to(rows[name][title], exact)
        listed = [x for x in shown(club, "night").get("Bingos", []) if x["Player"] == name]
        assert sorted(int(x["Score"]) for x in listed) == sorted(x.score for x in bingos)


def test_phonies_and_challenges_are_counted_for_both_players(lexicon):
    game = rigged("AEINRST", "BCDEFGS", challenge="5-once", lexicon=lexicon)
    game.play("8D TSRNIEA")
    game.challenge()
    game.play("8G BCD")
    game.play("J2 RETAINS")
    game.challenge()
    (first, second), bingos = count_game_stats(game, lexicon), list_bingos(game)
    told = ("phonies", "caught", "upheld", "challenges_won", "challenges_lost")
    assert [first.get(name, 0) for name in told] == [2, 2, 0, 0, 0]
    assert [second.get(name, 0) for name in told] == [1, 0, 0, 2, 0]
    assert bingos == []

    game = rigged("AEINRST", "BCDEFGS", challenge="5-once", lexicon=lexicon)
    game.play("8D NASTIER")
    game.challenge()
    (first, second), [bingo] = count_game_stats(game, lexicon), list_bingos(game)
    assert (first["upheld"], second["challenges_lost"], bingo.text) == (1, 1, "NASTIER")
    assert 1 <= first["bingo_ranks"] < 100
