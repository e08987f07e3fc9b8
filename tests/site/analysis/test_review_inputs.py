"""A stored review is redone when what it came from changes, and never counts meanwhile."""

import pytest
from helpers import EMPTY, written
from serving import eventually, hosted
from sqlalchemy import select, update

from tilewright import Lexicon, Rules
from tilewright.engine.identity import trained_leaves_file
from tilewright.engine.leaves import zero_leaves
from tilewright.site.analysis.review_queue import ReviewQueue
from tilewright.site.analysis.tables import reviews

MOVES = b"#player1 a Ann Lee\n#player2 b Bo\n>a: AEINRST 8G SAT +6 6\n>b: DEGOUVW H7 W.G +7 7\n"
WORDS = "SAT WAG AT TA DOG GOD DEW WED VOW DUE RAT TAN NET TEN SIT ITS"


@pytest.fixture
def host(database, home):
    with hosted(home) as running:
        yield running


def install(folder, *bingos):
    (file := folder / "house.txt").write_text("\n".join([*WORDS.split(), *bingos]))
    Lexicon.add(file, replace=True)


def reviewed(visitor, game):
    path = f"/games/{game}/review"
    eventually(lambda: visitor.ask("GET", path)["status"] == "done")
    view = visitor.ask("GET", path)
    assert not view["outdated"]
    return view


def review(visitor, game):
    visitor.ask("POST", f"/games/{game}/review", {"seconds": 0.1})
    return reviewed(visitor, game)


def best_word(view):
    return view["result"]["turns"][0]["best"]["move"].split()[-1]


def puzzle_words(visitor):
    cards = visitor.ask("GET", "/study/cards?kind=puzzles")["cards"]
    own = (x["lesson"] for x in cards if x["kind"] == "puzzles")
    return {answer.split()[-1] for lesson in own for answer in lesson["answers"]}


def test_a_review_and_its_cards_follow_the_list_that_the_record_names(host, tmp_path):
    ann = host.member("Lee Ann")
    game = ann.upload(b"#lexicon house\n" + MOVES)
    view = review(ann, game)
    assert "house" in view["result"]["doubt"] and view["totals"][0]["turns"] == 0
    assert {(x["grade"], x["conditional"]) for x in view["result"]["turns"]} == {("unsettled", 1)}
    learned = ann.ask("POST", "/study/lessons", {"game": game, "seat": 0, "words": True})
    assert "word list" in learned["summary"] and ann.ask("GET", "/study/cards")["cards"] == []

    install(tmp_path, "RETSINA")
    assert ann.ask("GET", f"/games/{game}/review")["outdated"]
    view = reviewed(ann, game)
    assert (view["result"]["doubt"], best_word(view)) == ("", "RETSINA")
    assert puzzle_words(ann) == {"RETSINA"}
    uploaded_since = ann.upload(b"#lexicon house\n" + MOVES + b"#note again\n")

    install(tmp_path, "NASTIER")
    insights = ann.ask("GET", "/library/insights")
    assert (insights["outdated"], insights["overall"]["games"]) == (1, 0)
    assert ann.refused("POST", "/study/lessons", {"game": game, "seat": 0})[0] == 409
    assert best_word(reviewed(ann, game)) == "NASTIER" and puzzle_words(ann) == {"NASTIER"}
    assert ann.ask("GET", "/library/insights")["overall"]["missed_bingos"] == 1

    install(tmp_path)
    assert best_word(reviewed(ann, game)) != "NASTIER"
    assert "NASTIER" not in puzzle_words(ann)
    assert best_word(review(ann, uploaded_since)) != "RETSINA"


@pytest.mark.slow
def test_other_leave_values_have_reviews_redone_unasked_and_one_at_a_time(host, lexicon):
    keeper = host.guest()
    games = [keeper.upload(MOVES + note, word_list="open") for note in (b"", b"#note x\n")]
    before, twin = (review(keeper, game)["result"] for game in games)
    assert before == twin

    def statuses():
        with host.site.database.reading() as db:
            return sorted(db.scalars(select(reviews.c.status)))

    trained_leaves_file(lexicon, Rules().tiles).parent.mkdir(exist_ok=True)
    zero_leaves(Rules().tiles).write(trained_leaves_file(lexicon, Rules().tiles))
    eventually(lambda: statuses() == ["outdated", "outdated"])
    host.site[ReviewQueue]._next_redo = 0

    def are_redone():
        assert statuses().count("waiting") < 2
        return statuses() == ["done", "done"]

    eventually(are_redone)
    assert reviewed(keeper, games[0])["result"] != before


@pytest.mark.slow
def test_a_keeper_says_which_list_it_was(host):
    keeper, other = host.guest(), host.guest()
    game = keeper.upload(MOVES)
    review(keeper, game)
    insights = keeper.ask("GET", "/library/insights?player=ann lee")
    assert (insights["conditional"], insights["without_word_list"]) == (1, [game])
    assert (insights["overall"]["games"], insights["faults"]) == (0, [])
    answer = {"games": [game], "word_list": "open"}
    assert other.refused("POST", "/library/word-list", answer)[0] == 403
    assert keeper.refused("POST", "/library/word-list", answer | {"word_list": "CSW99"})[0] == 404
    assert keeper.ask("POST", "/library/word-list", answer) == {"queued": 1}
    assert reviewed(keeper, game)["result"]["turns"][0]["grade"] == "blunder"
    assert keeper.ask("GET", "/library")["games"][0]["word_list"] == "open"
    assert keeper.ask("POST", "/library/word-list", answer) == {"queued": 0}
    reviewed(keeper, game)

    with host.site.database.writing() as db:  # as it was stored before reviews had keys
        db.execute(update(reviews).values(inputs=None))
    old = keeper.ask("GET", f"/games/{game}/review")
    assert old["outdated"] and old["status"] != "done" and len(old["result"]["turns"]) == 2
    assert reviewed(keeper, game)["result"] == old["result"]


def test_a_position_is_analysed_in_the_language_of_its_tiles(host, tmp_path):
    visitor, polish = host.member(), {"cgp": f"{EMPTY} KOT/ 0/0 0 ld polish;"}
    found = visitor.ask("POST", "/analysis/position", polish)
    assert (found["word_list"], found["missing_language"]) == ("open", "Polish")
    Lexicon.add(written(tmp_path, "OSPS49.txt", "ŻAL\nKOT\n"))
    found = visitor.ask("POST", "/analysis/position", polish)
    assert (found["word_list"], found["missing_language"]) == ("OSPS49", "")
